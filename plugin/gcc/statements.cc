#include "plugin/gcc/statements.h"

namespace superopt {

tree_code code_of(gimple *statement) {
  if (const auto *branch = dyn_cast<gcond *>(statement))
    return gimple_cond_code(branch);
  return is_gimple_assign(statement) ? gimple_assign_rhs_code(statement) : ERROR_MARK;
}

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

std::vector<gphi *> phis_of(basic_block block) {
  std::vector<gphi *> phis;
  for (auto at = gsi_start_nonvirtual_phis(block); !gsi_end_p(at); gsi_next_nonvirtual_phi(&at))
    phis.push_back(at.phi());
  return phis;
}

std::vector<tree> arguments_of(const gphi *phi) {
  std::vector<tree> arguments(gimple_phi_num_args(phi));
  for (unsigned i = 0; i < arguments.size(); ++i)
    arguments[i] = gimple_phi_arg_def(phi, i);
  return arguments;
}

tree name_defined_by(const gimple *statement) {
  tree result = gimple_get_lhs(statement);
  return result && TREE_CODE(result) == SSA_NAME ? result : nullptr;
}

bool is_used_outside(const gimple *statement, const class loop *loop) {
  tree name = name_defined_by(statement);
  return name && has_user(name, [&](gimple *user) {
           return !flow_bb_inside_loop_p(loop, gimple_bb(user));
         });
}

bool is_filled_in(tree name) {
  const gimple *definition = SSA_NAME_DEF_STMT(name);
  return definition && gimple_call_internal_p(definition, IFN_DEFERRED_INIT);
}

bool loads_past_variable(gimple *statement) {
  if (!gimple_assign_load_p(statement))
    return false;
  tree whole = gimple_assign_rhs1(statement);
  while (handled_component_p(whole))
    whole = TREE_OPERAND(whole, 0);
  tree variable = get_base_address(whole);
  return TREE_CODE(whole) == MEM_REF && DECL_P(variable) &&
         tree_fits_shwi_p(DECL_SIZE_UNIT(variable)) &&
         maybe_gt(mem_ref_offset(whole) + int_size_in_bytes(TREE_TYPE(whole)),
                  tree_to_shwi(DECL_SIZE_UNIT(variable)));
}

bool is_assembly_with_text(gimple *statement) {
  const auto *assembly = dyn_cast<gasm *>(statement);
  return assembly && std::string_view(gimple_asm_string(assembly)).find_first_not_of(" \t\n") !=
                         std::string_view::npos;
}

std::vector<gimple *> statements_that(function *fn, bool (*match)(gimple *)) {
  std::vector<gimple *> found;
  any_statement(fn, [&](gimple *statement) {
    if (match(statement))
      found.push_back(statement);
    return false;
  });
  return found;
}

} // namespace superopt
