#include "plugin/gcc/conditionals.h"

#include "plugin/gcc/flow.h"
#include "plugin/gcc/folding.h"
#include "plugin/pass.h"

namespace superopt {
namespace {

std::unordered_set<location_t> conditional_places;
/// Where the values that they test are computed. These outlive a conditional that GCC rebuilds.
std::unordered_set<location_t> operand_places;
/// Those of branches that the front end may have made out of arithmetic.
std::unordered_set<location_t> doubtful_places;
/// Those at which some function tests nothing. A template's instances share their places, and one
/// may leave a loop early where another must not.
std::unordered_set<location_t> untested_places;

location_t place_of(const gimple *statement) { return LOCATION_LOCUS(gimple_location(statement)); }

/// Below level 2 of -ftrack-macro-expansion, the tokens of a macro share their places.
bool tracks_macros() {
  std::int64_t level = 2;
  for (const cl_decoded_option &option :
       std::span(save_decoded_options, save_decoded_options_count))
    if (option.opt_index == OPT_ftrack_macro_expansion_)
      level = option.value;
  return level >= 2;
}

void note_place(std::unordered_set<location_t> &places, const gimple *statement) {
  static const bool has_exact_places = tracks_macros();
  // In a huge file GCC stops counting columns, and a place then stands for a whole line.
  if (has_exact_places && LOCATION_COLUMN(place_of(statement)) != 0)
    places.insert(place_of(statement));
}

bool is_noted(const std::unordered_set<location_t> &places, const gimple *statement) {
  return places.contains(place_of(statement)) && !untested_places.contains(place_of(statement));
}

bool is_source_branch(gimple *statement) {
  return is_branch(statement) && place_of(statement) != BUILTINS_LOCATION &&
         !doubtful_places.contains(place_of(statement));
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

bool has_one_fork(gphi *phi) {
  const auto *arms = gimple_bb(phi)->preds;
  return arms->length() == 2 && single_pred_p((*arms)[0]->src) && single_pred_p((*arms)[1]->src) &&
         single_pred((*arms)[0]->src) == single_pred((*arms)[1]->src);
}

/// Whether `phi` chooses between one and zero. That is what `(float)(i < p)` becomes, and a
/// conversion is no operator that the parser asks about.
bool is_converted_comparison(gphi *phi) {
  tree type = TREE_TYPE(gimple_phi_result(phi));
  // C++ converts such a choice on to an integer. So it writes `a && b` too, but with more branches.
  const bool may_be_converted_back = INTEGRAL_TYPE_P(type) && lang_GNU_CXX() && has_one_fork(phi);
  if (!SCALAR_FLOAT_TYPE_P(type) && !POINTER_TYPE_P(type) && TREE_CODE(type) != COMPLEX_TYPE &&
      !may_be_converted_back)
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
      if (!is_source_branch(statement) &&
          !(folding != Folding::any_choice && is_branchless_choice(statement)))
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

bool is_source_conditional(gimple *statement) {
  return !options().keep_constant_time || is_source_branch(statement) ||
         is_noted(conditional_places, statement);
}

bool computes_tested_value(gimple *statement) {
  return !is_a<gphi *>(statement) && is_noted(operand_places, statement);
}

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

bool may_fail(basic_block block) {
  for (edge e : block->succs)
    if (EDGE_COUNT(e->dest->succs) == 0 && e->dest->index != EXIT_BLOCK)
      return true;
  return false;
}

} // namespace superopt
