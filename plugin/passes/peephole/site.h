// The places in a function that compute one value, and so can be rewritten.
#pragma once

#include "plugin/gcc/lift.h"

namespace superopt::peephole {

struct Site {
  enum class Kind : std::uint8_t {
    /// What `statement` defines.
    value,
    /// Whether control leaves `block` and the `inner` blocks by `exit` or an edge like it. There is
    /// only one other way out.
    branch,
    /// What `phi` gets from `block` and the `inner` blocks, all of whose exits lead to it.
    merge,
    /// Whether the switch that ends `block` takes `exit`.
    switch_case,
  };

  Kind kind;
  basic_block block;
  gimple *statement; ///< The definition, or else the statement that ends `block`.
  /// Blocks without side effects that are entered only from `block` and from one another.
  std::vector<basic_block> inner;
  edge exit = nullptr;
  gphi *phi = nullptr;
  /// For a branch: a block of the region that can decide between the two ways out alone.
  basic_block decider = nullptr;

  [[nodiscard]] bool contains(basic_block other) const {
    return other == block || std::ranges::count(inner, other) != 0;
  }
  /// `block`, then the inner ones.
  [[nodiscard]] std::vector<basic_block> blocks() const;
  /// The edges that leave the region.
  [[nodiscard]] std::vector<edge> exits() const;
  /// The first edge that leaves the region or forks, following `e`.
  [[nodiscard]] edge past_forwarders(edge e) const;
  /// The SSA name whose value is asked for, or null for a decision.
  [[nodiscard]] tree result() const;
  [[nodiscard]] location_t location() const;
};

/// Whether two edges lead to the same place with the same values.
bool same_outcome(edge a, edge b);

/// Whether all that `block` does is compute liftable values and branch.
bool is_pure(basic_block block);

/// The site for a statement's result, if that is an integer that may be replaced.
std::optional<Site> value_site(gimple *statement, const Flow &flow);

/// The sites that start with the branch or switch at the end of `block`, largest first.
std::vector<Site> control_sites(basic_block block);

} // namespace superopt::peephole
