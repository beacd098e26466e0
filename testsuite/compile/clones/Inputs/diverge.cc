// A plugin that makes the real compile differ from every trial: it adds an AVX instruction to the
// function "callee.avx", but only as that is finally printed, and never in a forked child.
#include <gcc-plugin.h>

#include <tree.h>

#include <target.h>

int plugin_is_GPL_compatible;

static pid_t real_compiler;

static void add_instruction(FILE *assembly) {
  if (getpid() == real_compiler && id_equal(DECL_ASSEMBLER_NAME(current_function_decl), "callee.avx"))
    fputs("\tvzeroupper\n", assembly);
}

int plugin_init(plugin_name_args *, plugin_gcc_version *) {
  real_compiler = getpid();
  targetm.asm_out.function_prologue = add_instruction;
  return 0;
}
