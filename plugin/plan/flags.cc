#include "plugin/plan/flags.h"

namespace superopt::plan {
namespace {

/// Null for a flag that GCC refuses, or that has no variable of its own.
const cl_decoded_option *decode(const std::string &flag) {
  static std::map<std::string, const cl_decoded_option *> known;
  const auto [entry, is_new] = known.emplace(flag, nullptr);
  if (!is_new)
    return entry->second;
  std::array<const char *, 2> arguments = {"cc1", entry->first.c_str()};
  cl_decoded_option *decoded = nullptr;
  unsigned count = 0;
  decode_cmdline_options_to_array(arguments.size(), arguments.data(), CL_COMMON | CL_TARGET,
                                  &decoded, &count);
  if (count != 2 || decoded[1].errors != 0 || decoded[1].opt_index >= cl_options_count)
    return nullptr;
  const cl_option &option = cl_options[decoded[1].opt_index];
  const bool in_range = option.range_max == -1 || (option.range_min <= decoded[1].value &&
                                                   decoded[1].value <= option.range_max);
  if (in_range && decoded[1].value <= INT_MAX &&
      option_flag_var(int(decoded[1].opt_index), &global_options))
    entry->second = &decoded[1];
  return entry->second;
}

} // namespace

void check_flag(const tune::Word &flag) {
  if (!decode(flag.text))
    throw tune::Mistake(flag,
                        fmt::format("this GCC does not accept '{}'; `gcc -Q --help=optimizers "
                                    "--help=params` lists the valid values",
                                    flag.text));
}

bool may_set(const std::string &flag) {
  const cl_decoded_option *option = decode(flag);
  return option && std::ranges::count(std::span(save_decoded_options, save_decoded_options_count),
                                      option->opt_index, &cl_decoded_option::opt_index) == 0;
}

void Settings::set(const std::string &flag) {
  if (!may_set(flag))
    return;
  const cl_decoded_option &option = *decode(flag);
  const int index = int(option.opt_index);
  cl_option_state state{};
  get_option_state(&global_options, index, &state);
  remember(option_flag_var(index, &global_options), state.size);
  remember(option_flag_var(index, &global_options_set), state.size);
  set_option(&global_options, &global_options_set, index, option.value, option.arg,
             0 /* no change to how it is diagnosed */, UNKNOWN_LOCATION, nullptr);
}

void Settings::favour_size(bool wanted) {
  auto &of_function = opts_for_fn(cfun->decl)->x_optimize_size;
  remember(&optimize_size, sizeof optimize_size);
  remember(&of_function, sizeof of_function);
  of_function = optimize_size = wanted ? std::max(optimize_size, 1) : 0;
}

void Settings::undo() {
  for (; !former_.empty(); former_.pop_back())
    memcpy(former_.back().first, former_.back().second.data(), former_.back().second.size());
}

void Settings::remember(void *variable, std::size_t size) {
  former_.emplace_back(variable, std::string(static_cast<const char *>(variable), size));
}

} // namespace superopt::plan
