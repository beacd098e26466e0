// GCC hands -fplugin=superopt.so to dlopen, which finds the same file whatever the compiler. This
// is that file. It passes the call on to the build in the running compiler's own plugin folder, and
// so uses nothing that differs between versions of GCC.
#include <cstdio>
#include <string>

#include <dlfcn.h>

extern "C" {

const char *default_plugin_dir_name();

[[gnu::visibility("default")]] int plugin_is_GPL_compatible;

[[gnu::visibility("default")]] int plugin_init(void *arguments, void *version) {
  const std::string path = std::string(default_plugin_dir_name()) + "/superopt.so";
  void *plugin = dlopen(path.c_str(), RTLD_NOW);
  void *entry = plugin ? dlsym(plugin, "plugin_init") : nullptr;
  if (!entry) {
    std::fprintf(
        stderr,
        "superopt: error: it is not installed for this compiler: %s\n"
        "superopt: note: build it with -DSUPEROPT_GCC=/path/to/this/gcc and install that\n",
        dlerror());
    return 1;
  }
  return reinterpret_cast<decltype(&plugin_init)>(entry)(arguments, version);
}
}
