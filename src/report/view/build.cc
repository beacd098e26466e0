#include "report/view/build.h"

#include <algorithm>
#include <memory>

#include <cxxabi.h>
#include <fmt/format.h>

namespace superopt::report {
namespace {

namespace fs = std::filesystem;

struct DatedUnit {
  Unit unit;
  fs::file_time_type written;
};

std::vector<DatedUnit> read_units(const fs::path &folder) {
  std::error_code failure;
  std::vector<fs::path> files;
  for (const fs::directory_entry &entry : fs::directory_iterator(folder, failure))
    if (entry.path().extension() == ".json")
      files.push_back(entry.path());
  if (files.empty())
    throw std::runtime_error(fmt::format(
        "{}: {}\nTo write reports, build with the plugin and with SUPEROPT_REPORT set to the "
        "folder's absolute path. Files that are up to date, or that ccache has, are not compiled.",
        folder.string(), failure ? failure.message() : "no reports here"));
  std::ranges::sort(files);
  std::vector<DatedUnit> units;
  for (const fs::path &file : files)
    units.push_back({read_unit(file), fs::last_write_time(file)});
  return units;
}

fs::path absolute_path(const Unit &unit, const std::string &file) {
  return (fs::path(unit.directory) / file).lexically_normal();
}

/// The deepest folder that holds every source. Failing sources, the links' folders count.
fs::path root_of(const std::vector<DatedUnit> &units) {
  const auto is_link = [](const DatedUnit &dated) { return dated.unit.stage == Stage::link; };
  const bool only_links = std::ranges::all_of(units, is_link);
  fs::path root;
  for (const DatedUnit &dated : units) {
    if (is_link(dated) && !only_links)
      continue;
    const fs::path folder = absolute_path(dated.unit, dated.unit.source).parent_path();
    if (root.empty())
      root = folder;
    while (root.has_relative_path() && std::ranges::mismatch(root, folder).in1 != root.end())
      root = root.parent_path();
  }
  return root;
}

std::string short_name(const fs::path &path, const fs::path &root) {
  const fs::path relative = path.lexically_relative(root);
  const bool inside = root.has_relative_path() && !relative.empty() && *relative.begin() != "..";
  return (inside ? relative : path).string();
}

/// GCC's copies of a function, such as f.part.0 and f.avx2, go by its name.
std::string source_name(std::string symbol) {
  symbol.erase(std::min(symbol.find('.', 1), symbol.size()));
  // The demangler would also take a C function named "f" for the type float.
  if (!symbol.starts_with("_Z"))
    return symbol;
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : symbol;
}

void add_findings(Build &build, DatedUnit &dated, const fs::path &root) {
  std::map<std::string, std::pair<fs::path, std::string>> files = {{"", {}}};
  for (Finding &finding : dated.unit.findings) {
    const bool is_graph = finding.facts.contains("dependences");
    if (finding.kind == Kind::note && !is_graph)
      ++build.notes[finding.message];
    if (finding.kind != Kind::result && !is_graph)
      continue;
    const auto [file, is_new] = files.try_emplace(finding.location.file);
    auto &[path, name] = file->second;
    if (is_new) {
      path = absolute_path(dated.unit, finding.location.file);
      name = short_name(path, root);
    }
    std::string function = source_name(finding.function);
    (is_graph ? build.graphs : build.results)
        .push_back({std::move(finding), path, name, std::move(function), dated.written});
  }
}

} // namespace

Build read_build(const fs::path &folder) {
  std::vector<DatedUnit> units = read_units(folder);
  const fs::path root = root_of(units);
  std::map<std::string, fs::file_time_type> last_linked;
  for (const auto &[unit, written] : units)
    for (const std::string &source : unit.linked_sources) {
      fs::file_time_type &latest = last_linked.try_emplace(source, written).first->second;
      latest = std::max(latest, written);
    }

  Build build{.unit_count = units.size()};
  for (DatedUnit &dated : units) {
    const Unit &unit = dated.unit;
    for (const auto &[name, amount] : unit.counters)
      build.counters[name] += amount;
    if (unit.stage == Stage::awaits_link) {
      const auto link = last_linked.find(unit.source);
      // What -ffat-lto-objects compiled ahead, the link has thrown away.
      if (link != last_linked.end() && link->second >= dated.written)
        continue;
      build.never_linked.push_back(short_name(absolute_path(unit, unit.source), root));
    }
    add_findings(build, dated, root);
  }
  return build;
}

std::string place(const Result &result) {
  return fmt::format("{}:{}", result.file, result.finding.location.line);
}

std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, '?');
  return text;
}

} // namespace superopt::report
