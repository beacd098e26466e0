#include "plugin/lto.h"

namespace superopt {

bool defines_functions() {
  cgraph_node *node = nullptr;
  FOR_EACH_FUNCTION(node) {
    if (node->definition && !DECL_EXTERNAL(node->decl))
      return true;
  }
  return false;
}

bool code_awaits_link() { return flag_generate_lto && !in_lto_p && defines_functions(); }

void describe_lto_stage(report::Unit &unit) {
  if (code_awaits_link())
    unit.stage = report::Stage::awaits_link;
  if (!in_lto_p)
    return;

  // The input is a temporary file. The dump's name is OUTPUT.wpa for the whole program,
  // OUTPUT.ltransN.ltrans for a part, and OUTPUT.lto.o when the link is not partitioned.
  std::filesystem::path name = unit.output;
  name.replace_extension();
  if (flag_ltrans && name.has_extension())
    unit.part = name.extension().string().substr(1);
  if (!flag_wpa)
    name.replace_extension();
  unit.stage = report::Stage::link;
  unit.source = unit.output = name.string();
  if (!flag_ltrans)
    for (unsigned i = 0; i < vec_safe_length(all_translation_units); ++i)
      if (tree source = DECL_NAME((*all_translation_units)[i]))
        unit.linked_sources.emplace_back(IDENTIFIER_POINTER(source));
}

} // namespace superopt
