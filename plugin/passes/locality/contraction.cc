#include "plugin/passes/locality/contraction.h"

#include "plugin/gcc/trial.h"

namespace superopt::locality {
namespace {

enum : std::uint8_t { plain = 1, fused = 2 };

bool computes(const gimple *statement, tree_code code) {
  return is_gimple_assign(statement) && gimple_assign_rhs_code(statement) == code &&
         FLOAT_TYPE_P(TREE_TYPE(gimple_assign_lhs(statement)));
}

bool is_sum(const gimple *statement) {
  return computes(statement, PLUS_EXPR) || computes(statement, MINUS_EXPR);
}

/// The products that may fuse and the sums, or nothing unless there are both.
std::vector<gimple *> watched_in(const Nest &nest) {
  std::vector<gimple *> found;
  for (const Segment &segment : nest.segments)
    std::ranges::copy_if(segment.needed, std::back_inserter(found), [](gimple *statement) {
      return is_sum(statement) || may_contract(statement);
    });
  return std::ranges::any_of(found, may_contract) && std::ranges::any_of(found, is_sum)
             ? found
             : std::vector<gimple *>();
}

/// In the child each watched statement is put on a line of its own in this file, and the statements
/// that GCC makes from it inherit that.
constexpr std::string_view marker_file = "<contraction>";
std::size_t marks;

void mark(std::span<gimple *const> watched) {
  linemap_add(line_table, LC_ENTER, 0, marker_file.data(), 1);
  for (gimple *statement : watched)
    gimple_set_location(statement, linemap_line_start(line_table, ++marks, 0));
}

unsigned fate_shown_by(const gimple *statement) {
  if (!is_gimple_call(statement) || !gimple_call_internal_p(statement))
    return is_sum(statement) || computes(statement, MULT_EXPR) ? plain : 0;
  const std::string_view name = internal_fn_name(gimple_call_internal_fn(statement));
  const auto has = [&](std::string_view part) { return name.find(part) != std::string_view::npos; };
  if (has("FMA") || has("FMS") || has("FNM"))
    return fused;
  return has("ADD") || has("SUB") || has("PLUS") || has("MUL") ? plain : 0;
}

void answer_when_optimized(void *pass, void * /*user*/) {
  if (std::string_view(static_cast<opt_pass *>(pass)->name) != "optimized")
    return;
  std::vector<unsigned> fates(marks);
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    for (const gimple *statement : statements_of(block))
      if (const expanded_location place = expand_location(gimple_location(statement));
          place.file && place.file == marker_file)
        fates.at(place.line - 1) |= fate_shown_by(statement);
  }
  answer_trial(fates);
}

/// The product that `operand` is, or is the negation of.
gimple *product_behind(const Nest &nest, tree operand) {
  operand = nest.source(operand);
  if (!nest.values.contains(operand))
    return nullptr;
  gimple *definition = SSA_NAME_DEF_STMT(operand);
  if (computes(definition, NEGATE_EXPR))
    return product_behind(nest, gimple_assign_rhs1(definition));
  return may_contract(definition) ? definition : nullptr;
}

/// GCC sinks what is used only after the nest, and there it may meet a sum or a product from
/// outside. A value that comes from either of two nests cannot sink.
bool may_fuse_later(const Nest &nest, tree result) {
  if (product_behind(nest, result))
    return true;
  const auto is_outer_product = [&](tree operand) {
    return !nest.values.contains(operand) && may_contract(SSA_NAME_DEF_STMT(operand));
  };
  gimple *definition = SSA_NAME_DEF_STMT(result);
  return is_sum(definition) && std::ranges::any_of(names_used_by(definition), is_outer_product);
}

} // namespace

bool Contractions::observe(std::span<const Nest *const> nests) {
  std::vector<gimple *> watched;
  for (const Nest *nest : nests)
    for (gimple *statement : watched_in(*nest))
      if (std::ranges::count(watched, statement) == 0)
        watched.push_back(statement);
  if (watched.empty())
    return true;
  const TrialFork fork = fork_trial(Pass::locality, current_function_decl);
  if (fork.is_child) {
    mark(watched);
    unregister_callback("superopt trial", PLUGIN_PASS_EXECUTION);
    register_callback("superopt trial", PLUGIN_PASS_EXECUTION, answer_when_optimized, nullptr);
    return false;
  }
  for (std::size_t i = 0; fork.answer && i < watched.size(); ++i)
    fates_[watched[i]] = fork.answer->at(i).get<unsigned>();
  return true;
}

gimple *Contractions::product_fused_into(const Nest &nest, gimple *sum) const {
  gimple *found = nullptr;
  for (tree operand : {gimple_assign_rhs1(sum), gimple_assign_rhs2(sum)})
    if (gimple *product = product_behind(nest, operand); product && fates_.at(product) == 0) {
      if (found || gimple_bb(product) != gimple_bb(sum))
        return nullptr;
      found = product;
    }
  return found;
}

void Contractions::check(const Nest &nest) const {
  if (std::ranges::any_of(nest.results, [&](tree result) { return may_fuse_later(nest, result); }))
    throw Refusal{"a product and a sum may be fused after it"};
  const std::vector<gimple *> watched = watched_in(nest);
  const auto is_known = [&](gimple *statement) { return fates_.contains(statement); };
  const auto is_steady = [&](gimple *statement) {
    return !is_sum(statement) || fates_.at(statement) == plain ||
           (fates_.at(statement) == fused && product_fused_into(nest, statement));
  };
  // Where rounding may be downward, adding -0.0 is no identity.
  if (!std::ranges::all_of(watched, is_known) || !std::ranges::all_of(watched, is_steady) ||
      (!watched.empty() && flag_rounding_math))
    throw Refusal{"GCC fuses its products and sums in some iterations only"};
}

gimple *Contractions::pinned(const Nest &nest, gimple *original,
                             const std::function<tree(tree)> &copy_of) const {
  if (!fates_.contains(original) || (is_sum(original) && fates_.at(original) != fused))
    return nullptr;
  gimple *product = is_sum(original) ? product_fused_into(nest, original) : original;
  if (!product)
    return nullptr;
  tree type = TREE_TYPE(gimple_assign_lhs(original));
  // The instruction must negate for itself, or a NaN would come out with another sign.
  bool negates_product = false;
  bool negates_addend = false;
  // A fused sum with -0.0 is the rounded product, and can fuse no further.
  tree addend = const_unop(NEGATE_EXPR, type, build_zero_cst(type));
  if (product != original) {
    tree term = gimple_assign_rhs1(original);
    tree other = gimple_assign_rhs2(original);
    const bool is_first = product_behind(nest, term) == product;
    if (!is_first)
      std::swap(term, other);
    addend = copy_of(other);
    if (computes(original, MINUS_EXPR))
      (is_first ? negates_addend : negates_product) = true;
    for (gimple *step = SSA_NAME_DEF_STMT(nest.source(term)); step != product;
         step = SSA_NAME_DEF_STMT(nest.source(gimple_assign_rhs1(step))))
      negates_product = !negates_product;
  }
  constexpr internal_fn forms[2][2] = {{IFN_FMA, IFN_FMS}, {IFN_FNMA, IFN_FNMS}};
  tree left = copy_of(gimple_assign_rhs1(product));
  gcall *call = gimple_build_call_internal(forms[negates_product][negates_addend], 3, left,
                                           copy_of(gimple_assign_rhs2(product)), addend);
  gimple_call_set_nothrow(call, true);
  return call;
}

} // namespace superopt::locality
