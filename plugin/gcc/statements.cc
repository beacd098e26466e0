#include "plugin/gcc/statements.h"

namespace superopt {

std::vector<tree> names_used_by(gimple *statement) {
  std::vector<tree> names;
  for_each_operand(statement, [&](tree name) { names.push_back(name); });
  return names;
}

std::vector<gimple *> statements_of(basic_block block) {
  std::vector<gimple *> statements;
  for (gphi_iterator at = gsi_start_phis(block); !gsi_end_p(at); gsi_next(&at))
    if (!virtual_operand_p(gimple_phi_result(at.phi())))
      statements.push_back(at.phi());
  for (auto at = gsi_start_nondebug_after_labels_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at))
    statements.push_back(gsi_stmt(at));
  return statements;
}

} // namespace superopt
