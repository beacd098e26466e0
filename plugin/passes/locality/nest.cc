#include "plugin/passes/locality/nest.h"

namespace superopt::locality {

bool are_distinct(const Access &a, const Access &b) {
  tree one = get_base_address(a.reference);
  tree other = get_base_address(b.reference);
  if (TREE_CODE(one) == MEM_REF && TREE_CODE(other) == MEM_REF && MR_DEPENDENCE_CLIQUE(one) == 1 &&
      MR_DEPENDENCE_CLIQUE(other) == 1 && MR_DEPENDENCE_BASE(one) != MR_DEPENDENCE_BASE(other))
    return true;
  // Nothing stores to a literal.
  if (CONSTANT_CLASS_P(one) || CONSTANT_CLASS_P(other))
    return true;
  if (DECL_P(one) && DECL_P(other))
    return compare_base_decls(one, other) == 0;
  const auto pointer_to = [](tree base) {
    return TREE_CODE(base) == MEM_REF ? TREE_OPERAND(base, 0) : build_fold_addr_expr(base);
  };
  return !ptr_derefs_may_alias_p(pointer_to(one), pointer_to(other));
}

bool may_change(const Access &store, const Access &load) {
  return !are_distinct(store, load) &&
         alias_sets_conflict_p(get_alias_set(store.reference), get_alias_set(load.reference));
}

std::vector<gimple *> Nest::statements() const {
  std::vector<gimple *> all;
  for (const Segment &segment : segments)
    for (basic_block block : segment.blocks)
      std::ranges::copy(statements_of(block), std::back_inserter(all));
  return all;
}

tree Nest::source(tree operand) const {
  const auto found = copies.find(operand);
  return found == copies.end() ? operand : source(found->second);
}

Role Nest::role(tree operand) const {
  const auto found = values.find(source(operand));
  return found == values.end() ? Role::invariant : found->second.role;
}

Loops Nest::varies_in(tree operand) const {
  const auto found = values.find(source(operand));
  return found == values.end() ? 0 : found->second.varies_in;
}

std::optional<Symbol> Nest::level_headed_by(const gimple *statement) const {
  for (Symbol level = 0; level < levels.size(); ++level)
    if (is_a<const gphi *>(statement) && gimple_bb(statement) == levels[level].loop->header)
      return level;
  return std::nullopt;
}

tree Nest::first(gphi *phi) const {
  return source(PHI_ARG_DEF_FROM_EDGE(phi, loop_preheader_edge(gimple_bb(phi)->loop_father)));
}

tree Nest::next(gphi *phi) const {
  return source(PHI_ARG_DEF_FROM_EDGE(phi, loop_latch_edge(gimple_bb(phi)->loop_father)));
}

bool Nest::is_inside(unsigned segment, Symbol level) const {
  return std::ranges::count(levels[segments[segment].level].path, level) != 0;
}

tree Nest::home(tree name, unsigned segment) const {
  // After a loop, the buffer of its state holds what the next iteration would have started with.
  for (const Symbol level : levels[segments[values.at(name).segment].level].path)
    if (!is_inside(segment, level))
      for (gphi *phi : phis_of(levels[level].loop->header))
        if (next(phi) == name)
          return gimple_phi_result(phi);
  return name;
}

Loops Nest::varies_in(const Polynomial &value) const {
  Loops loops = 0;
  for (const Symbol symbol : value.symbols())
    loops |= symbol < most_loops ? only(symbol) : varies_in(meaning(symbol));
  return loops;
}

const Access *Nest::access(const gimple *statement, bool writes) const {
  const auto found = std::ranges::find_if(accesses, [&](const Access &access) {
    return access.statement == statement && access.writes == writes;
  });
  return found == accesses.end() ? nullptr : &*found;
}

std::optional<Symbol> Nest::root_of(const Polynomial &address) const {
  for (const Symbol symbol : address.symbols())
    if (symbol >= most_loops && POINTER_TYPE_P(TREE_TYPE(meaning(symbol))))
      return symbol;
  return std::nullopt;
}

bool Nest::is_bounded(const Polynomial &value) const {
  return value.is_affine() && std::ranges::all_of(value.symbols(), [&](Symbol symbol) {
           return symbol < most_loops || role(meaning(symbol)) == Role::invariant;
         });
}

tree Nest::expression(const Polynomial &value, std::span<const tree> counters) const {
  tree sum = size_zero_node;
  for (const auto &[monomial, factor] : value.terms()) {
    tree term = size_int(factor);
    for (const Symbol symbol : monomial)
      term = arithmetic(MULT_EXPR, term,
                        symbol < most_loops ? counters[symbol]
                                            : fold_convert(sizetype, meaning(symbol)));
    sum = arithmetic(PLUS_EXPR, sum, term);
  }
  return sum;
}

} // namespace superopt::locality
