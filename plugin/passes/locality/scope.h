// Recomputes a nest's invariants, counters and derived values in the new nest.
#pragma once

#include "plugin/passes/locality/builder.h"
#include "plugin/passes/locality/nest.h"

namespace superopt::locality {

/// An innermost loop of the new nest, while its body is being written.
struct Lanes {
  Symbol counter;
  std::int64_t direction; ///< Plus or minus one.
  tree index;             ///< From zero.
  class loop *loop;
};

/// The new names of the source's values, for one setting of the counters.
class Scope {
public:
  using Names = std::unordered_map<tree, tree>;

  /// `counters` are sizetype values; that of the lanes is for the first of them. What is the same
  /// in all lanes is computed before their loop. Invariants are looked up in, or added to,
  /// `invariants`.
  Scope(const Nest &nest, Builder &builder, Names &invariants, std::vector<tree> counters = {},
        std::optional<Lanes> lanes = {})
      : nest_(nest), builder_(builder), invariants_(invariants), counters_(std::move(counters)),
        lanes_(lanes) {}

  /// Data must have been defined.
  tree value(tree operand);
  void define(tree name, tree value) { names_[name] = value; }
  /// A copy of a GENERIC expression or a reference, in new names.
  tree translate(tree expression);
  /// A polynomial in the first lane, as a sizetype value or as a pointer.
  tree number(const Polynomial &value);
  tree pointer(const Polynomial &address);
  /// Appends a copy of an assignment, a call or a branch, and returns it. It has a new result.
  gimple *copy(gimple *statement, const Builder &place, tree load = nullptr, tree store = nullptr);
  /// The place that `access` touches, in the current lane.
  tree reference(const Access &access, const Builder &place);
  /// Where to compute a value that varies in these loops.
  [[nodiscard]] Builder place_for(Loops varies_in) const;

private:
  tree recompute(tree name);
  tree count(tree type, const Polynomial &formula);

  const Nest &nest_;
  Builder &builder_;
  Names &invariants_;
  std::vector<tree> counters_;
  std::optional<Lanes> lanes_;
  Names names_;
};

} // namespace superopt::locality
