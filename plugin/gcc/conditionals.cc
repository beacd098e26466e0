#include "plugin/gcc/conditionals.h"

#include "plugin/pass.h"

namespace superopt {
namespace {

/// How far a value is followed through definitions that precede the loop.
constexpr unsigned most_steps_outside = 6;
constexpr std::size_t most_names_followed = 200;

std::unordered_set<location_t> conditional_places;
/// Where the values that they test are computed. These outlive a conditional that GCC rebuilds.
std::unordered_set<location_t> operand_places;

/// The DECL_UIDs of functions in which the front end may have folded mask arithmetic to a select.
std::unordered_set<unsigned> masking_functions;

location_t place_of(const gimple *statement) { return LOCATION_LOCUS(gimple_location(statement)); }

void note_place(std::unordered_set<location_t> &places, const gimple *statement) {
  // In a huge file GCC stops counting columns, and a place then stands for a whole line.
  if (LOCATION_COLUMN(place_of(statement)) != 0)
    places.insert(place_of(statement));
}

bool is_branch(gimple *statement) { return is_a<gcond *>(statement) || is_a<gswitch *>(statement); }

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

/// The character of the source at `location`, or 0 if it cannot be read.
char character_at(location_t location) {
  static std::map<std::string, std::vector<std::string>> files;
  const expanded_location place = expand_location_to_spelling_point(location);
  if (!place.file)
    return 0;
  const auto [file, is_new] = files.try_emplace(place.file);
  std::vector<std::string> &lines = file->second;
  if (std::error_code ignored; is_new && std::filesystem::is_regular_file(place.file, ignored)) {
    std::ifstream stream(place.file);
    for (std::string line; std::getline(stream, line);)
      lines.push_back(line);
  }
  const std::size_t line = place.line - 1;
  const std::size_t column = place.column - 1;
  return line < lines.size() && column < lines[line].size() ? lines[line][column] : 0;
}

/// Finds the likes of `x ^ ((x ^ y) & -(x < y))`, which is folded to a maximum. C++ has yet to do
/// so. In C it is done, and only the operator that the result points at gives it away.
tree find_mask_idiom(tree *node, int * /*walk_subtrees*/, void * /*user*/) {
  const tree_code code = TREE_CODE(*node);
  if (code == NEGATE_EXPR) {
    tree operand = TREE_OPERAND(*node, 0);
    while (CONVERT_EXPR_P(operand) || TREE_CODE(operand) == NON_LVALUE_EXPR)
      operand = TREE_OPERAND(operand, 0);
    return COMPARISON_CLASS_P(operand) ? *node : nullptr;
  }
  if ((code != MIN_EXPR && code != MAX_EXPR) || !EXPR_HAS_LOCATION(*node))
    return nullptr;
  const char spelling = character_at(EXPR_LOCATION(*node));
  return spelling == '^' || spelling == '+' || spelling == '-' ? *node : nullptr;
}

void note_mask_idioms(void *event, void * /*user*/) {
  tree function_decl = static_cast<tree>(event);
  if (optimize > 0 &&
      walk_tree_without_duplicates(&DECL_SAVED_TREE(function_decl), find_mask_idiom, nullptr))
    masking_functions.insert(DECL_UID(function_decl));
}

unsigned note_conditionals(function *fn) {
  const bool trusts_selects = !masking_functions.contains(DECL_UID(DECL_ORIGIN(fn->decl)));
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, fn) {
    for (gimple *statement : statements_of(block)) {
      if (!is_branch(statement) && !(trusts_selects && is_select(statement)))
        continue;
      note_place(conditional_places, statement);
      // A test after a loop does not make the loop branch.
      for (tree name : deciding_names(statement))
        if (gimple *definition = SSA_NAME_DEF_STMT(name);
            gimple_bb(definition) == block && !is_a<gphi *>(definition))
          note_place(operand_places, definition);
    }
  }
  return 0;
}

} // namespace

void register_conditionals(const char *plugin_name) {
  register_callback(plugin_name, PLUGIN_PRE_GENERICIZE, note_mask_idioms, nullptr);
  add_pass({.name = "*superopt_conditionals",
            .position = {PASS_POS_INSERT_AFTER, "ssa"},
            .gate = [](function *) { return optimize > 0; },
            .execute = note_conditionals});
}

Conditionals::Conditionals(const LoopBody &body) : body_(body) {
  const auto is_noted_operand = [&](tree name) {
    gimple *definition = body.definition(name);
    return definition && !is_a<gphi *>(definition) && operand_places.contains(place_of(definition));
  };
  for (gimple *statement : body.statements()) {
    tree result = gimple_get_lhs(statement);
    if (result && is_noted_operand(result))
      mark_tested(result, 0);
    if (!is_branch(statement) && !is_select(statement) && !is_comparison(statement))
      continue;
    const std::vector<tree> names = deciding_names(statement);
    // What GCC makes of a conditional often has no place.
    if (is_branch(statement) || conditional_places.contains(place_of(statement)) ||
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
  if (!options().keep_constant_time || is_branch(statement) ||
      conditional_places.contains(place_of(statement)))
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
    const bool is_computed =
        is_a<gphi *>(definition) || (is_gimple_assign(definition) && !gimple_vuse(definition));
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
