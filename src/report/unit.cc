#include "report/unit.h"

#include <fstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "support/hash.h"

namespace superopt::report {

NLOHMANN_JSON_SERIALIZE_ENUM(Kind, {{Kind::result, "result"},
                                    {Kind::note, "note"},
                                    {Kind::refusal, "refusal"}})

namespace {

using Json = nlohmann::ordered_json;

Json finding_json(const Finding &finding) {
  Json facts = Json::object();
  for (const auto &[name, fact] : finding.facts)
    facts[name] = std::visit([](const auto &value) { return Json(value); }, fact);
  return {{"kind", finding.kind},
          {"pass", finding.pass},
          {"tag", finding.tag},
          {"function", finding.function},
          {"file", finding.location.file},
          {"line", finding.location.line},
          {"column", finding.location.column},
          {"message", finding.message},
          {"details", finding.details},
          {"facts", facts}};
}

Json unit_json(const Unit &unit) {
  Json findings = Json::array();
  for (const Finding &finding : unit.findings)
    findings.push_back(finding_json(finding));
  return {{"format", format_version},  {"superopt", SUPEROPT_VERSION}, {"compiler", unit.compiler},
          {"source", unit.source},     {"directory", unit.directory},  {"output", unit.output},
          {"counters", unit.counters}, {"findings", findings}};
}

std::string file_name(const Unit &unit) {
  constexpr std::size_t longest_stem = 100;
  const std::string identity = unit.directory + '\0' + unit.source + '\0' + unit.output;
  const std::string stem = std::filesystem::path(unit.source).filename().string();
  return fmt::format("{}-{:016x}.json", stem.substr(0, longest_stem), hash_bytes(identity));
}

} // namespace

std::filesystem::path write_unit(const Unit &unit, const std::filesystem::path &folder) {
  std::filesystem::create_directories(folder);
  std::filesystem::path path = folder / file_name(unit);
  const std::filesystem::path partial = fmt::format("{}.{}.partial", path.string(), getpid());
  std::ofstream file(partial);
  file << unit_json(unit).dump(1, ' ', false, Json::error_handler_t::replace) << '\n';
  file.close();
  if (!file) {
    const std::error_code cause(errno, std::generic_category());
    std::error_code ignored;
    std::filesystem::remove(partial, ignored);
    throw std::filesystem::filesystem_error("cannot write", path, cause);
  }
  std::filesystem::rename(partial, path);
  return path;
}

} // namespace superopt::report
