#include "plugin/passes/split/memory.h"

#include "plugin/passes/split/start.h"

namespace superopt::split {
namespace {

constexpr std::size_t most_overlap_tests = 8;

/// The statements of the version that may store to what `cell` loads, in order.
std::vector<gimple *> live_writers_of(const Outcome &outcome, gimple *cell) {
  std::vector<gimple *> writers = writers_of(outcome.body(), cell);
  std::erase_if(writers, [&](gimple *writer) { return !outcome.is_live(gimple_bb(writer)); });
  return writers;
}

/// The tests that show `cell` to be safe from all its writers, given that `held` are.
std::optional<std::vector<Overlap>> tests_for(const Subject &subject, const Outcome &outcome,
                                              gimple *cell, std::span<gimple *const> held) {
  Evolution evolution(outcome, held);
  std::vector<Overlap> tests;
  for (gimple *writer : live_writers_of(outcome, cell)) {
    if (!subject.counter || !can_test_overlap() || !is_gimple_assign(writer) ||
        gimple_clobber_p(writer))
      return std::nullopt;
    const std::optional<Bytes> read = bytes_of(gimple_assign_rhs1(cell));
    const std::optional<Bytes> written = bytes_of(gimple_assign_lhs(writer));
    if (!read || !written || operand_equal_p(read->address, written->address))
      return std::nullopt;
    const std::optional<Motion> motion = evolution.of(written->address);
    if (!motion || std::abs(motion->step) > most_sweep_step ||
        !is_known_ahead(outcome, read->address, held) ||
        !is_known_ahead(outcome, written->address, held))
      return std::nullopt;
    tests.push_back({*read, *written, *motion});
  }
  return tests;
}

} // namespace

bool may_change_before_read(const Outcome &outcome, std::span<gimple *const> cells) {
  const std::vector<gimple *> &order = outcome.body().statements();
  return std::ranges::any_of(cells, [&](gimple *cell) {
    const std::vector<gimple *> writers = live_writers_of(outcome, cell);
    return !writers.empty() &&
           (gimple_bb(cell)->loop_father != outcome.body().loop() ||
            std::ranges::find(order, writers.front()) < std::ranges::find(order, cell));
  });
}

gimple *hold_cells(const Subject &subject, Version &version, std::span<gimple *const> required) {
  const Outcome &outcome = *version.outcome;
  const Outcome &trusted = may_change_before_read(outcome, required) ? *subject.plain : outcome;
  std::vector<gimple *> held(required.begin(), required.end());
  for (gimple *statement : subject.body.statements()) {
    std::vector<gimple *> cells;
    if (subject.body.is_cell(statement) && outcome.is_live(gimple_bb(statement)) &&
        std::ranges::count(held, statement) == 0 &&
        can_compute_ahead(trusted, gimple_assign_lhs(statement), cells) &&
        can_compute_ahead(outcome, gimple_assign_lhs(statement), cells))
      held.push_back(statement);
  }
  // To drop one load can make a store's address unknown, so start over after each.
  for (std::size_t i = 0; i < held.size();) {
    if (i == 0)
      version.overlaps.clear();
    const auto tests = tests_for(subject, outcome, held[i], held);
    if (tests && version.overlaps.size() + tests->size() <= most_overlap_tests) {
      std::ranges::copy(*tests, std::back_inserter(version.overlaps));
      ++i;
    } else if (i < required.size()) {
      return held[i];
    } else {
      held.erase(held.begin() + std::ptrdiff_t(i));
      i = 0;
    }
  }
  version.held = std::move(held);
  return nullptr;
}

} // namespace superopt::split
