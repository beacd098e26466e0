// Every small expression over the available values, one for each behaviour on the signature lanes.
#pragma once

#include <deque>
#include <memory>

#include "synth/costs.h"
#include "synth/samples.h"
#include "synth/term.h"

namespace superopt::synth {

/// What the source's own constants and operations suggest trying.
struct Hints {
  explicit Hints(const ir::Problem &problem);

  std::vector<Lane> addends{1, ~Lane(0)};
  std::vector<Lane> masks{1};
  std::vector<Lane> counts{1};
  std::vector<Lane> bounds{0};
  std::vector<Lane> divisors;
  bool multiplies = false;
  bool divides = false;
  /// Whether the source tests anything. If not, a choice between values is hardly what it means.
  bool selects = false;
};

class Pool {
public:
  using Entries = std::vector<const Entry *>;

  /// The terms of one width, by their number of operations.
  struct Group {
    unsigned width;
    std::array<Entries, 3> by_operations;
  };

  Pool(const ir::Problem &problem, const Costs &costs, const Hints &hints);

  /// Starts again from the available values, on the given lanes of the samples.
  void reset(const Samples &samples, const std::array<std::size_t, signature_lanes> &lanes,
             std::span<const ir::Available> leaves, unsigned cost_limit);
  /// Adds the terms of up to `operations` operations, 1 or 2, that cost less than `cost_limit`.
  void grow(unsigned operations, unsigned cost_limit);

  [[nodiscard]] const std::deque<Group> &groups() const { return groups_; }
  /// Empty for a width that no term has.
  [[nodiscard]] const Entries &entries(unsigned width, unsigned operations) const;
  [[nodiscard]] const Entry *find(const Signature &values, unsigned width) const;

  /// Terms evaluated so far.
  [[nodiscard]] std::uint64_t steps() const { return steps_; }

private:
  struct Slot {
    std::uint64_t hash = 0;
    Entry *entry = nullptr;
  };

  Entry &scratch();
  [[nodiscard]] std::size_t slot_of(const Signature &values, unsigned width,
                                    std::uint64_t hash) const;
  const Entry *keep(Entry &entry);
  const Entry *add(ir::Op op, const Entry &a, const Entry *b = nullptr);
  const Entry *add_cast(ir::Op op, const Entry &a, unsigned width, unsigned operations);
  void add_with_constant(ir::Op op, const Entry &a, Lane bits);
  void add_unary(const Entry &a);
  void add_with_hints(const Entry &a);
  void add_binary(const Entry &a, const Entry &b);
  void add_shifts(const Entry &a, const Entry &count);
  void grow_first_level();
  void grow_second_level();

  const ir::Problem &problem_;
  const Costs &costs_;
  const Hints &hints_;
  /// Entries point at one another, so they live in blocks that never move.
  std::vector<std::unique_ptr<std::array<Entry, 64>>> blocks_;
  std::size_t size_ = 0;
  std::vector<Slot> slots_;
  std::deque<Group> groups_;
  unsigned grown_ = 0;
  unsigned cost_limit_ = 0;
  std::uint64_t steps_ = 0;
};

} // namespace superopt::synth
