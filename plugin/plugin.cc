// The entry point that GCC calls.
#include "plugin/findings.h"
#include "plugin/gcc/alignment.h"
#include "plugin/gcc/conditionals.h"
#include "plugin/gcc/opt_out.h"
#include "plugin/gcc/quiet.h"
#include "plugin/gcc/quiet_functions.h"
#include "plugin/gcc/ranges.h"
#include "plugin/gcc/vector_trial.h"
#include "plugin/gcc/vectorize.h"
#include "plugin/pass.h"
#include "plugin/passes/passes.h"
#include "plugin/plan/plan.h"
#include "plugin/solving.h"

#include <plugin-version.h>

[[gnu::visibility("default")]] int plugin_is_GPL_compatible;

namespace superopt {
namespace {

/// The value of --target= among a compiler's configure arguments, or empty if there is none.
std::string_view configured_target(const plugin_gcc_version &version) {
  constexpr std::string_view key = "--target=";
  std::string_view arguments = version.configuration_arguments;
  const std::size_t start = arguments.rfind(key);
  if (start == std::string_view::npos)
    return {};
  arguments.remove_prefix(start + key.size());
  return arguments.substr(0, arguments.find(' '));
}

// GCC's own check compares all configure arguments, which conda rewrites on installation.
std::string identity(const plugin_gcc_version &version) {
  return fmt::format("{} ({} {})", version.basever, version.datestamp, configured_target(version));
}

void register_attributes(void * /*event*/, void * /*user*/) {
  static const attribute_spec opt_out = {
      .name = opt_out_attribute, .min_length = 0, .max_length = 0, .decl_required = true};
  register_attribute(&opt_out);
}

} // namespace
} // namespace superopt

int plugin_init(plugin_name_args *plugin, plugin_gcc_version *version) {
  using namespace superopt;
  // Until this check passes, any of GCC's functions may be missing.
  if (identity(*version) != identity(gcc_version)) {
    fmt::print(stderr,
               "superopt: error: {} was built for GCC {}, but this is GCC {}.\n"
               "superopt: note: rebuild it from superopt's source folder with:\n"
               "  cmake -S . -B build -DSUPEROPT_GCC={} && cmake --build build\n",
               plugin->full_name, identity(gcc_version), identity(*version),
               getenv("COLLECT_GCC") ? getenv("COLLECT_GCC") : "/path/to/this/gcc");
    return 1;
  }

  static plugin_info info = {SUPEROPT_VERSION, "-fplugin-arg-superopt-help lists the arguments"};
  register_callback(plugin->base_name, PLUGIN_INFO, nullptr, &info);
  register_callback(plugin->base_name, PLUGIN_ATTRIBUTES, register_attributes, nullptr);
  read_options({plugin->argv, std::size_t(plugin->argc)});
  register_findings(plugin->base_name);
  register_opt_out(plugin->base_name);
  register_clones(plugin->base_name);
  register_solving(plugin->base_name);
  register_peephole(plugin->base_name);
  register_conditionals(plugin->base_name);
  register_vectorize_requests();
  register_vector_trials();
  register_alignment();
  register_ranges(plugin->base_name);
  register_quiet();
  register_quiet_functions(plugin->base_name);
  register_ipa(plugin->base_name);
  register_locality(plugin->base_name);
  register_split(plugin->base_name);
  register_select(plugin->base_name);
  register_schedule(plugin->base_name);
  register_vector(plugin->base_name);
  register_regalloc(plugin->base_name);
  register_compact(plugin->base_name);
  plan::register_plan(plugin->base_name);
  return 0;
}
