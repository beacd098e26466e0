#include "plugin/gcc/conditionals.h"

#include "plugin/gcc/folding.h"
#include "plugin/pass.h"

namespace superopt {
namespace {

/// How far a value is followed through definitions that precede the loop.
constexpr unsigned most_steps_outside = 6;
constexpr unsigned most_steps_to_exit = 6;
constexpr std::size_t most_names_followed = 200;

std::unordered_set<location_t> conditional_places;
/// Where the values that they test are computed. These outlive a conditional that GCC rebuilds.
std::unordered_set<location_t> operand_places;
/// Those of branches that the front end may have made out of arithmetic.
std::unordered_set<location_t> doubtful_places;
/// Those at which some function tests nothing. A template's instances share their places, and one
/// may leave a loop early where another must not.
std::unordered_set<location_t> untested_places;

location_t place_of(const gimple *statement) { return LOCATION_LOCUS(gimple_location(statement)); }

void note_place(std::unordered_set<location_t> &places, const gimple *statement) {
  // In a huge file GCC stops counting columns, and a place then stands for a whole line.
  if (LOCATION_COLUMN(place_of(statement)) != 0)
    places.insert(place_of(statement));
}

bool is_noted(const std::unordered_set<location_t> &places, const gimple *statement) {
  return places.contains(place_of(statement)) && !untested_places.contains(place_of(statement));
}

bool is_branch(gimple *statement) { return is_a<gcond *>(statement) || is_a<gswitch *>(statement); }

bool is_source_branch(gimple *statement) {
  return is_branch(statement) && place_of(statement) != BUILTINS_LOCATION &&
         !doubtful_places.contains(place_of(statement));
}

tree_code code_of(gimple *statement) {
  if (const auto *branch = dyn_cast<gcond *>(statement))
    return gimple_cond_code(branch);
  return is_gimple_assign(statement) ? gimple_assign_rhs_code(statement) : ERROR_MARK;
}

/// The front ends fold some `?:` into these.
bool is_select(gimple *statement) {
  const tree_code code = code_of(statement);
  return code == MIN_EXPR || code == MAX_EXPR || code == COND_EXPR;
}

bool is_comparison(gimple *statement) {
  return TREE_CODE_CLASS(code_of(statement)) == tcc_comparison;
}

/// The names that decide a branch, a select or a comparison.
std::vector<tree> deciding_names(gimple *statement) {
  std::vector<tree> names = names_used_by(statement);
  if (code_of(statement) == COND_EXPR) {
    tree condition = gimple_assign_rhs1(statement);
    std::erase_if(names, [&](tree name) {
      return COMPARISON_CLASS_P(condition)
                 ? name != TREE_OPERAND(condition, 0) && name != TREE_OPERAND(condition, 1)
                 : name != condition;
    });
  }
  return names;
}

/// Whether to test the result of `statement` is to test its operands.
bool passes_on_test(gimple *statement) {
  if (is_a<gphi *>(statement) || is_comparison(statement))
    return true;
  // clang-format off
  switch (code_of(statement)) {
  CASE_CONVERT: {
    tree to = TREE_TYPE(gimple_assign_lhs(statement));
    tree from = TREE_TYPE(gimple_assign_rhs1(statement));
    // Narrowing to a byte or less is how GCC writes some masks.
    return element_precision(to) >= std::min(element_precision(from), 16U);
  }
  case SSA_NAME: case PLUS_EXPR: case MINUS_EXPR: case NEGATE_EXPR: case BIT_NOT_EXPR:
  case POINTER_PLUS_EXPR: case POINTER_DIFF_EXPR: case MIN_EXPR: case MAX_EXPR:
  case ABS_EXPR: case ABSU_EXPR:
    return true;
  case MULT_EXPR: case RDIV_EXPR:
    return FLOAT_TYPE_P(TREE_TYPE(gimple_assign_lhs(statement)));
  case BIT_AND_EXPR: case BIT_IOR_EXPR:
    return TREE_CODE(TREE_TYPE(gimple_assign_lhs(statement))) == BOOLEAN_TYPE;
  default: return false;
  }
  // clang-format on
}

/// Whether `phi` is the value of a `?:`. That goes to a temporary, or in later versions of GCC
/// straight to the variable, by one assignment repeated in each arm.
bool is_choice(gphi *phi) {
  tree name = SSA_NAME_IDENTIFIER(gimple_phi_result(phi));
  if (name && std::string_view(IDENTIFIER_POINTER(name)).starts_with("iftmp."))
    return true;
  std::unordered_map<location_t, gimple *> assignments;
  return std::ranges::any_of(names_used_by(phi), [&](tree arm) {
    gimple *definition = SSA_NAME_DEF_STMT(arm);
    return place_of(definition) != UNKNOWN_LOCATION &&
           assignments.try_emplace(place_of(definition), definition).first->second != definition;
  });
}

/// Whether `phi` chooses between constant offsets, or between constant addresses in one object.
/// That is what `a[i < p]` becomes, and the order of operators cannot tell it from `if (i < p)
/// a[i]`.
bool is_scaled_index(gphi *phi) {
  tree object = nullptr;
  return std::ranges::all_of(names_used_by(phi), [&](tree arm) {
    gimple *definition = SSA_NAME_DEF_STMT(arm);
    if (code_of(definition) == INTEGER_CST)
      return TYPE_MAIN_VARIANT(TREE_TYPE(arm)) == sizetype;
    if (!is_gimple_assign(definition) || !names_used_by(definition).empty() ||
        TREE_CODE(gimple_assign_rhs1(definition)) != ADDR_EXPR)
      return false;
    tree base = get_base_address(TREE_OPERAND(gimple_assign_rhs1(definition), 0));
    object = object ? object : base;
    return base == object;
  });
}

/// Whether `phi` chooses between one and zero of a type that is no integer. That is what
/// `(float)(i < p)` becomes, and a conversion is no operator that the parser asks about.
bool is_converted_comparison(gphi *phi) {
  tree type = TREE_TYPE(gimple_phi_result(phi));
  if (!SCALAR_FLOAT_TYPE_P(type) && !POINTER_TYPE_P(type) && TREE_CODE(type) != COMPLEX_TYPE)
    return false;
  return std::ranges::all_of(names_used_by(phi), [&](tree arm) {
    gimple *definition = SSA_NAME_DEF_STMT(arm);
    const auto is_given = [&](bool truth) {
      return operand_equal_p(gimple_assign_rhs1(definition), constant_boolean_node(truth, type));
    };
    return gimple_assign_single_p(definition) && (is_given(true) || is_given(false));
  });
}

/// Whether `phi` is the value of a `?:` that the front end may have made by folding.
bool may_be_folded(gphi *phi, Folding folding) {
  if (virtual_operand_p(gimple_phi_result(phi)))
    return false;
  if (is_scaled_index(phi) || is_converted_comparison(phi))
    return is_choice(phi);
  if (folding == Folding::none || !is_choice(phi))
    return false;
  bool is_truth_value = true;
  for (tree arm : names_used_by(phi)) {
    gimple *definition = SSA_NAME_DEF_STMT(arm);
    if (TREE_CODE_CLASS(code_of(definition)) != tcc_constant)
      return folding == Folding::any_choice;
    tree value = gimple_assign_rhs1(definition);
    is_truth_value &= integer_zerop(value) || integer_onep(value);
  }
  return !is_truth_value;
}

/// Whether `block` may go straight to a call that does not return, as an assertion does.
bool may_fail(basic_block block) {
  for (edge e : block->succs)
    if (EDGE_COUNT(e->dest->succs) == 0 && e->dest->index != EXIT_BLOCK)
      return true;
  return false;
}

unsigned note_conditionals(function *fn) {
  const Folding folding = folding_in(fn->decl);
  basic_block block = nullptr;
  const bool had_dominators = dom_info_available_p(CDI_DOMINATORS);
  FOR_EACH_BB_FN(block, fn) {
    for (gphi_iterator at = gsi_start_phis(block); !gsi_end_p(at); gsi_next(&at)) {
      if (!may_be_folded(at.phi(), folding))
        continue;
      if (!dom_info_available_p(CDI_DOMINATORS))
        calculate_dominance_info(CDI_DOMINATORS);
      if (gimple *branch = last_real_statement(get_immediate_dominator(CDI_DOMINATORS, block)))
        doubtful_places.insert(place_of(branch));
    }
  }
  if (!had_dominators)
    free_dominance_info(CDI_DOMINATORS);
  std::unordered_set<location_t> noted_here;
  FOR_EACH_BB_FN(block, fn) {
    for (gimple *statement : statements_of(block)) {
      if (!is_source_branch(statement) && !(folding != Folding::any_choice && is_select(statement)))
        continue;
      note_place(conditional_places, statement);
      note_place(noted_here, statement);
      if (is_branch(statement) && may_fail(block))
        continue;
      // A test after a loop does not make the loop branch.
      for (tree name : deciding_names(statement))
        if (gimple *definition = SSA_NAME_DEF_STMT(name);
            gimple_bb(definition) == block && !is_a<gphi *>(definition)) {
          note_place(operand_places, definition);
          note_place(noted_here, definition);
        }
    }
  }
  if (lang_GNU_CXX())
    FOR_EACH_BB_FN(block, fn) {
      for (gimple *statement : statements_of(block))
        if (!is_a<gphi *>(statement) && !noted_here.contains(place_of(statement)))
          note_place(untested_places, statement);
    }
  return 0;
}

/// A statement's place does reach link time, so each doubtful branch gets one in no source. This
/// comes after profiling, whose graph of a function depends on those places.
unsigned mark_doubtful_branches() {
  cgraph_node *node = nullptr;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
    function *fn = DECL_STRUCT_FUNCTION(node->decl);
    if (!fn || !fn->cfg)
      continue;
    for (gimple *branch : statements_that(fn, is_branch))
      if (!is_source_branch(branch)) {
        tree scope = gimple_block(branch);
        gimple_set_location(branch, BUILTINS_LOCATION);
        gimple_set_block(branch, scope);
        // No pragma can silence a warning there.
        gimple_set_no_warning(branch, true);
      }
  }
  return 0;
}

/// Whether a branch that the source may not have helps to decide `phi`.
bool has_doubtful_choice(gphi *phi) {
  const basic_block join = gimple_bb(phi);
  const basic_block fork = get_immediate_dominator(CDI_DOMINATORS, join);
  if (bb_loop_header_p(join))
    return false;
  for (edge e : join->preds)
    for (basic_block block = e->src; block;
         block = block == fork ? nullptr : get_immediate_dominator(CDI_DOMINATORS, block))
      if (gimple *last = last_real_statement(block);
          last && is_branch(last) && !is_source_branch(last))
        return true;
  return false;
}

/// Whether `branch` leaves the loop only to fail, or only if a flag allows it, as in
/// `if (is_public && !carry)`. An exit that is never taken shows nothing of what it tests.
bool is_optional_exit(const LoopBody &body, gimple *branch) {
  const basic_block block = gimple_bb(branch);
  if (!is_a<gcond *>(branch) || !body.contains(block) || !loop_exits_from_bb_p(body.loop(), block))
    return false;
  if (may_fail(block) && get_loop_exit_edges(body.loop()).length() > 1)
    return true;
  const auto reads_flag = [&](gimple *statement) {
    return !is_a<gphi *>(statement) &&
           std::ranges::any_of(names_used_by(statement), [&](tree name) {
             return TREE_CODE(TREE_TYPE(name)) == BOOLEAN_TYPE && body.is_invariant(name);
           });
  };
  if (reads_flag(branch) || std::ranges::any_of(body.slice(names_used_by(branch)), reads_flag))
    return true;
  if (body.runs_every_iteration(block))
    return false;
  gimple *guard = last_real_statement(get_immediate_dominator(CDI_DOMINATORS, block));
  return guard && is_branch(guard) &&
         std::ranges::all_of(body.slice(names_used_by(guard)), [&](gimple *part) {
           return gimple_vuse(part) ? body.is_cell(part) : !is_a<gphi *>(part);
         });
}

/// Whether `statement` is such an exit, or is computed for one alone.
bool serves_optional_exit(const LoopBody &body, gimple *statement) {
  for (unsigned step = 0; step < most_steps_to_exit && is_gimple_assign(statement); ++step) {
    tree result = name_defined_by(statement);
    use_operand_p use = nullptr;
    if (!result || !single_imm_use(result, &use, &statement))
      return false;
  }
  return is_optional_exit(body, statement);
}

} // namespace

void register_conditionals(const char * /*plugin_name*/) {
  watch_operators();
  add_pass({.name = "*superopt_conditionals",
            .position = {PASS_POS_INSERT_AFTER, "ssa"},
            .gate = [](function *) { return optimize > 0; },
            .execute = note_conditionals});
  add_unit_pass({.name = "*superopt_doubtful_branches",
                 .position = {PASS_POS_INSERT_AFTER, "profile"},
                 .gate = [] { return flag_generate_lto && !doubtful_places.empty(); },
                 .execute = mark_doubtful_branches});
}

Conditionals::Conditionals(const LoopBody &body) : body_(body) {
  const auto is_noted_operand = [&](tree name) {
    gimple *definition = body.definition(name);
    return definition && !is_a<gphi *>(definition) && is_noted(operand_places, definition);
  };
  for (gimple *statement : body.statements()) {
    if (serves_optional_exit(body, statement))
      continue;
    tree result = gimple_get_lhs(statement);
    if (result && is_noted_operand(result))
      mark_tested(result, 0);
    if (!is_branch(statement) && !is_select(statement) && !is_comparison(statement))
      continue;
    const std::vector<tree> names = deciding_names(statement);
    // What GCC makes of a conditional often has no place.
    if (is_source_branch(statement) || is_noted(conditional_places, statement) ||
        (place_of(statement) == UNKNOWN_LOCATION && std::ranges::any_of(names, is_noted_operand)))
      for (tree name : is_comparison(statement) && result ? std::vector{result} : names)
        mark_tested(name, 0);
  }
}

void Conditionals::mark_tested(tree operand, unsigned steps_outside) {
  if (TREE_CODE(operand) != SSA_NAME || !tested_.insert(operand).second)
    return;
  steps_outside += body_.definition(operand) ? 0 : 1;
  if (steps_outside <= most_steps_outside && passes_on_test(SSA_NAME_DEF_STMT(operand)))
    for (tree name : names_used_by(SSA_NAME_DEF_STMT(operand)))
      mark_tested(name, steps_outside);
}

bool Conditionals::is_conditional(gimple *statement) const {
  if (!options().keep_constant_time || is_source_branch(statement) ||
      is_noted(conditional_places, statement))
    return true;
  if (is_comparison(statement))
    return tested_.contains(gimple_get_lhs(statement));
  return place_of(statement) == UNKNOWN_LOCATION &&
         std::ranges::all_of(deciding_names(statement), [&](tree name) { return reveals(name); });
}

bool Conditionals::is_tested(tree name) const {
  return !options().keep_constant_time || tested_.contains(name);
}

bool Conditionals::reveals(tree operand) const {
  if (!options().keep_constant_time || TREE_CODE(operand) != SSA_NAME)
    return true;
  std::vector<tree> pending{operand};
  std::unordered_set<tree> seen;
  while (!pending.empty()) {
    tree name = pending.back();
    pending.pop_back();
    if (tested_.contains(name) || !seen.insert(name).second)
      continue;
    gimple *definition = SSA_NAME_DEF_STMT(name);
    // A phi adds only what the branches before it have shown.
    auto *phi = dyn_cast<gphi *>(definition);
    const bool is_computed =
        phi ? !has_doubtful_choice(phi) : is_gimple_assign(definition) && !gimple_vuse(definition);
    if (!is_computed || seen.size() > most_names_followed)
      return false;
    std::ranges::copy(names_used_by(definition), std::back_inserter(pending));
  }
  return true;
}

bool Conditionals::compares_buffers(gimple *statement) const {
  if (!options().keep_constant_time ||
      (code_of(statement) != EQ_EXPR && code_of(statement) != NE_EXPR))
    return false;
  unsigned buffers = 0;
  for (gimple *part : body_.slice(names_used_by(statement)))
    if (const auto *call = dyn_cast<gcall *>(part))
      for (unsigned i = 0; i < gimple_call_num_args(call); ++i)
        buffers += POINTER_TYPE_P(TREE_TYPE(gimple_call_arg(call, i))) ? 1 : 0;
    else if (gimple_assign_load_p(part) && !body_.is_cell(part))
      ++buffers;
  return buffers >= 2;
}

} // namespace superopt
