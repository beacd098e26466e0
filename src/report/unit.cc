#include "report/unit.h"

#include <algorithm>
#include <span>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "support/files.h"
#include "support/hash.h"

namespace superopt::report {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view kind_names[] = {"result", "note", "refusal"};
constexpr std::string_view stage_names[] = {"compile", "awaits-link", "link"};

Json finding_json(const Finding &finding) {
  Json facts = Json::object();
  for (const auto &[name, fact] : finding.facts)
    facts[name] = std::visit([](const auto &value) { return Json(value); }, fact);
  return {{"kind", kind_names[std::size_t(finding.kind)]},
          {"pass", finding.pass},
          {"tag", finding.tag},
          {"function", finding.function},
          {"file", finding.location.file},
          {"line", finding.location.line},
          {"column", finding.location.column},
          {"message", finding.message},
          {"bare", finding.bare},
          {"details", finding.details},
          {"facts", std::move(facts)}};
}

Json unit_json(const Unit &unit) {
  Json findings = Json::array();
  for (const Finding &finding : unit.findings)
    findings.push_back(finding_json(finding));
  return {{"format", format_version},
          {"superopt", SUPEROPT_VERSION},
          {"compiler", unit.compiler},
          {"stage", stage_names[std::size_t(unit.stage)]},
          {"source", unit.source},
          {"directory", unit.directory},
          {"output", unit.output},
          {"part", unit.part},
          {"linked_sources", unit.linked_sources},
          {"counters", unit.counters},
          {"findings", std::move(findings)}};
}

template <class Type> void take(const Json &object, const char *key, Type &field) {
  try {
    object.at(key).get_to(field);
  } catch (const Json::exception &) {
    throw std::runtime_error(fmt::format("\"{}\" is missing or has the wrong type", key));
  }
}

template <class Enum>
void take(const Json &object, const char *key, Enum &field,
          std::span<const std::string_view> names) {
  std::string name;
  take(object, key, name);
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw std::runtime_error(fmt::format("\"{}\" must be one of {}", key, fmt::join(names, ", ")));
  field = Enum(found - names.begin());
}

Finding finding_from(const Json &json) {
  Finding finding;
  take(json, "kind", finding.kind, kind_names);
  take(json, "pass", finding.pass);
  take(json, "tag", finding.tag);
  take(json, "function", finding.function);
  take(json, "file", finding.location.file);
  take(json, "line", finding.location.line);
  take(json, "column", finding.location.column);
  take(json, "message", finding.message);
  take(json, "bare", finding.bare);
  take(json, "details", finding.details);
  const Json &facts = json.at("facts");
  for (const auto &item : facts.items()) {
    Fact fact = item.value().is_string()  ? Fact(std::string())
                : item.value().is_array() ? Fact(std::vector<std::string>())
                                          : Fact(std::int64_t());
    std::visit([&](auto &value) { take(facts, item.key().c_str(), value); }, fact);
    finding.facts.emplace(item.key(), std::move(fact));
  }
  return finding;
}

Unit unit_from(const Json &json) {
  if (!json.contains("superopt"))
    throw std::runtime_error("this is not one of superopt's reports");
  int format = 0;
  take(json, "format", format);
  if (format != format_version)
    throw std::runtime_error(
        fmt::format("it has format {}, and this superopt reads format {}", format, format_version));
  Unit unit;
  take(json, "compiler", unit.compiler);
  take(json, "stage", unit.stage, stage_names);
  take(json, "source", unit.source);
  take(json, "directory", unit.directory);
  take(json, "output", unit.output);
  take(json, "part", unit.part);
  take(json, "linked_sources", unit.linked_sources);
  take(json, "counters", unit.counters);
  for (const Json &finding : json.at("findings"))
    unit.findings.push_back(finding_from(finding));
  return unit;
}

/// What the names of a unit's file and of its parts' files start with.
std::string name_prefix(const Unit &unit) {
  constexpr std::size_t longest_stem = 100;
  const std::string identity = unit.directory + '\0' + unit.source + '\0' + unit.output;
  const std::string stem = std::filesystem::path(unit.source).filename().string();
  return fmt::format("{}-{:016x}.", stem.substr(0, longest_stem), hash_bytes(identity));
}

} // namespace

std::filesystem::path write_unit(const Unit &unit, const std::filesystem::path &folder) {
  std::filesystem::create_directories(folder);
  const std::string prefix = name_prefix(unit);
  // This link may have fewer parts than the last.
  if (unit.stage == Stage::link && unit.part.empty())
    for (const auto &entry : std::filesystem::directory_iterator(folder))
      if (entry.path().filename().string().starts_with(prefix + "ltrans"))
        std::filesystem::remove(entry);

  std::filesystem::path path =
      folder / (prefix + unit.part + (unit.part.empty() ? "json" : ".json"));
  replace_file(path, unit_json(unit).dump(1, ' ', false, Json::error_handler_t::replace) + '\n');
  return path;
}

Unit read_unit(const std::filesystem::path &file) {
  const std::string text = read_file(file);
  try {
    return unit_from(Json::parse(text));
  } catch (const std::exception &failure) {
    throw std::runtime_error(fmt::format("{}: {}", file.string(), failure.what()));
  }
}

} // namespace superopt::report
