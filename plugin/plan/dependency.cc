#include "plugin/plan/dependency.h"

#include <dlfcn.h>

#include "plugin/options.h"

#include "support/hash.h"

namespace superopt::plan {
namespace {

std::string stamp;

void on_file(void *file, void * /*user*/) {
  constexpr const char *command_line = "<command-line>";
  static bool is_done;
  if (std::string_view(static_cast<const char *>(file)) != command_line ||
      std::exchange(is_done, true))
    return;
  // Only the C family has this symbol, and only it raises the event.
  cpp_reader *reader = *static_cast<cpp_reader **>(dlsym(RTLD_DEFAULT, "parse_in"));
  if (class mkdeps *dependencies = cpp_get_deps(reader))
    deps_add_dep(dependencies, options().plan.c_str());
  // ccache hashes the preprocessor's output, and watches the files that its line markers name.
  if (flag_preprocess_only)
    for (const char *name : {options().plan.c_str(), stamp.c_str(), command_line})
      cpp_change_file(reader, LC_RENAME, name);
}

} // namespace

void register_as_input(const char *plugin_name, const std::string &plan_text) {
  stamp = fmt::format("<plan {:016x}>", hash_bytes(plan_text));
  register_callback(plugin_name, PLUGIN_INCLUDE_FILE, on_file, nullptr);
}

} // namespace superopt::plan
