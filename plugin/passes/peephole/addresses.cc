#include "plugin/passes/peephole/addresses.h"

namespace superopt::peephole {
namespace {

/// Whether an integer whose definition was not lifted may have been computed from an address. The
/// passes that remain do not trace an address through memory or a call.
bool may_hide_address(tree name, const Slice &slice) {
  return TYPE_PRECISION(TREE_TYPE(name)) >= TYPE_PRECISION(ptr_type_node) &&
         !slice.expanded.contains(name) && !SSA_NAME_IS_DEFAULT_DEF(name) &&
         !gimple_vuse(SSA_NAME_DEF_STMT(name));
}

} // namespace

Addresses::Addresses(const ir::Graph &graph, const Lifter &lifter, const Slice &slice,
                     std::size_t own_names)
    : is_address_(graph.size()) {
  for (std::size_t index = 0; index < lifter.names().size(); ++index) {
    const auto &[name, lifted] = lifter.names()[index];
    if (POINTER_TYPE_P(TREE_TYPE(name)) || (index >= own_names && may_hide_address(name, slice)))
      is_address_[lifted.value] = true;
  }
  for (const auto &[invariant, lifted] : lifter.invariants())
    if (POINTER_TYPE_P(TREE_TYPE(invariant)))
      is_address_[lifted.value] = true;
  const auto is_address = [this](ir::Value operand) { return include(operand); };
  for (ir::Value value = 0; value < graph.size(); ++value) {
    const auto operands = graph[value].operands();
    if (graph.width(value) > 1 && std::ranges::any_of(operands, is_address))
      is_address_[value] = true;
    if (graph[value].op == ir::Op::eq && std::ranges::all_of(operands, is_address))
      are_equated_ = true;
  }
}

} // namespace superopt::peephole
