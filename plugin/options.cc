#include "plugin/options.h"

#include <charconv>

#include "cache/redis_address.h"

namespace superopt {
namespace {

Options current;

/// Thrown for a value that its argument does not accept.
struct BadValue {
  std::string value;
  std::string expected;
};

/// The position of `value` among `choices`.
std::size_t choose(std::string_view value, std::span<const std::string_view> choices) {
  const auto found = std::find(choices.begin(), choices.end(), value);
  if (found == choices.end())
    throw BadValue{std::string(value), fmt::format("one of {}", fmt::join(choices, ", "))};
  return found - choices.begin();
}

std::vector<std::string> split_list(std::string_view list) {
  std::vector<std::string> items;
  std::istringstream stream{std::string(list) + ','};
  for (std::string item; std::getline(stream, item, ',');)
    items.push_back(item);
  return items;
}

std::set<Pass> pass_list(std::string_view list) {
  std::set<Pass> passes;
  for (const std::string &name : split_list(list))
    passes.insert(Pass(choose(name, pass_names)));
  return passes;
}

std::vector<std::string> target_list(std::string_view list) {
  std::vector<std::string> targets;
  for (const std::string &target : split_list(list)) {
    if (target.empty())
      throw BadValue{std::string(list), "targets as in target_clones, separated by commas"};
    if (target != "default" && std::find(targets.begin(), targets.end(), target) == targets.end())
      targets.push_back(target);
  }
  return targets;
}

std::uint64_t whole_number(std::string_view value) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(value.begin(), value.end(), number);
  if (error != std::errc() || end != value.end())
    throw BadValue{std::string(value), "a whole number, 0 or more"};
  return number;
}

std::string folder(std::string_view value) {
  if (value.empty())
    throw BadValue{"", "a folder"};
  return std::string(value);
}

void read_cache(std::string_view value) {
  current.cache = folder(value);
  // The credentials end at an '@'. A mistyped URL is refused later, and is not repeated either.
  const std::string_view credentials = value.substr(0, value.rfind('@') + 1);
  if (cache::is_url(value) && std::ranges::count(credentials, ':') > 1)
    error("superopt: %<-fplugin-arg-superopt-cache%> must not hold a password, since GCC records "
          "its arguments in the object file; set %<SUPEROPT_REDIS_PASSWORD%>");
}

void print_help(std::string_view /*value*/);

struct Argument {
  std::string_view key;
  std::string_view value_form;
  std::string_view help;
  void (*read)(std::string_view value);
};

constexpr Argument known_arguments[] = {
    {"only", "=LIST", "Run only these passes",
     [](std::string_view value) {
       const std::set<Pass> wanted = pass_list(value);
       for (std::size_t pass = 0; pass < pass_names.size(); ++pass)
         if (!wanted.contains(Pass(pass)))
           current.disabled.insert(Pass(pass));
     }},
    {"disable", "=LIST", "Do not run these passes",
     [](std::string_view value) { current.disabled.merge(pass_list(value)); }},
    {"effort", "=low|default|max", "Budget for searches and proofs",
     [](std::string_view value) { current.effort = Effort(choose(value, effort_names)); }},
    {"cache", "=DIR|redis://HOST|off", "Where to keep results (also SUPEROPT_CACHE)", read_cache},
    {"report", "=DIR", "Write one JSON file per translation unit (also SUPEROPT_REPORT)",
     [](std::string_view value) { current.report = folder(value); }},
    {"plan", "=PATH", "Replay a plan written by superopt tune",
     [](std::string_view value) {
       if (value.empty())
         throw BadValue{"", "a file"};
       current.plan = value;
     }},
    {"limit", "=N", "Apply only the first N changes, for bisecting",
     [](std::string_view value) { current.limit = whole_number(value); }},
    {"clones", "=prune|report", "Merge equal clones, or only give verdicts",
     [](std::string_view value) {
       constexpr std::array<std::string_view, 2> modes = {"prune", "report"};
       current.prune_clones = choose(value, modes) == 0;
     }},
    {"autoclone", "=LIST", "Clone functions for these targets where that pays",
     [](std::string_view value) { current.autoclone = target_list(value); }},
    {"recursion-depth", "=N", "Version a recursive function to at most this depth",
     [](std::string_view value) { current.recursion_depth = whole_number(value); }},
    {"growth", "=PERCENT", "How much versions of functions may add to a unit",
     [](std::string_view value) { current.growth = whole_number(value); }},
    {"graphs", "=DIR", "Write loops' dependence graphs for Graphviz",
     [](std::string_view value) { current.graphs = folder(value); }},
    {"constant-time", "=keep|ignore", "Whether new branches test only what the source tests",
     [](std::string_view value) {
       constexpr std::array<std::string_view, 2> modes = {"keep", "ignore"};
       current.keep_constant_time = choose(value, modes) == 0;
     }},
    {"dump", "[=FLAGS]", "The same as -fdump-tree-superopt[-FLAGS]",
     [](std::string_view value) {
       const bool has_separator = value.empty() || value[0] == '-' || value[0] == '=';
       current.dump = (has_separator ? "" : "-") + std::string(value);
     }},
    {"help", "", "List these arguments", print_help},
};

void print_help(std::string_view /*value*/) {
  std::string text = "superopt " SUPEROPT_VERSION "\n";
  for (const Argument &argument : known_arguments)
    text += fmt::format("  -fplugin-arg-superopt-{:<27} {}\n",
                        fmt::format("{}{}", argument.key, argument.value_form), argument.help);
  text += fmt::format("Passes: {}\n", fmt::join(pass_names, ", "));
  fputs(text.c_str(), stdout);
}

/// GCC cuts one letter off a value for each '=' in it, so take it from the command line instead.
std::string_view whole_value(const plugin_argument &given) {
  const std::string_view value = given.value ? given.value : "";
  const std::string start = fmt::format("superopt-{}=", given.key);
  for (const cl_decoded_option &option :
       std::span(save_decoded_options, save_decoded_options_count)) {
    if (option.opt_index != OPT_fplugin_arg_ || !std::string_view(option.arg).starts_with(start))
      continue;
    const std::string_view whole = option.arg + start.size();
    if (whole.substr(0, whole.size() - std::count(whole.begin(), whole.end(), '=')) == value)
      return whole;
  }
  return value;
}

void read_argument(const plugin_argument &given) {
  std::vector<std::string_view> keys;
  for (const Argument &argument : known_arguments)
    keys.push_back(argument.key);
  if (std::find(keys.begin(), keys.end(), given.key) == keys.end()) {
    error("superopt: unknown argument %<-fplugin-arg-superopt-%s%>; valid arguments are %s",
          given.key, fmt::format("{}", fmt::join(keys, ", ")).c_str());
    return;
  }
  try {
    known_arguments[choose(given.key, keys)].read(whole_value(given));
  } catch (const BadValue &bad) {
    error("superopt: invalid value %qs for %<-fplugin-arg-superopt-%s%>; expected %s",
          bad.value.c_str(), given.key, bad.expected.c_str());
  }
}

} // namespace

const Options &options() { return current; }

void read_options(std::span<const plugin_argument> arguments) {
  if (const char *cache = getenv("SUPEROPT_CACHE"))
    current.cache = cache;
  if (const char *report = getenv("SUPEROPT_REPORT"))
    current.report = report;
  for (const plugin_argument &argument : arguments)
    read_argument(argument);
}

} // namespace superopt
