// One GCC's order of passes, and where in it each edit of a plan acts.
#pragma once

#include <unordered_map>

#include "tune/catalogue.h"
#include "tune/plan.h"

namespace superopt::tune {

/// Places in the pipeline, both ends included.
struct Span {
  std::size_t first;
  std::size_t last;
  [[nodiscard]] bool holds(std::size_t place) const { return first <= place && place <= last; }
};

class Pipeline {
public:
  /// `passes` is in GCC's order, with each group's members after it.
  explicit Pipeline(std::vector<std::string> passes);

  [[nodiscard]] const std::vector<std::string> &passes() const { return passes_; }
  /// "phiprop" also finds "phiprop2", as later GCCs number passes that earlier ones run once.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view pass) const;
  /// None if no step may go before the pass at `place`.
  [[nodiscard]] std::optional<Stage> stage_before(std::size_t place) const;
  /// Throws Mistake if `name` is no pass that may be added at `place`.
  [[nodiscard]] const AddablePass &addable(const Word &name, std::size_t place) const;

  /// Where an edit of a function acts. Throws Mistake, with the valid choices, if it is unknown or
  /// unsafe.
  Span check(const Edit &edit) const;
  [[nodiscard]] bool allows(const Edit &edit) const;

private:
  template <class Predicate>
  std::size_t choose_pass(const Word &name, std::string_view use, const Predicate &suits) const;
  [[nodiscard]] Span span_of_flag(const Word &flag) const;
  void check_steps(const Sequence &steps, std::size_t place) const;

  std::vector<std::string> passes_;
  std::unordered_map<std::string, std::size_t> places_;
  std::vector<std::optional<Stage>> stages_;
};

/// The catalogue's entry for a unit's flag. Throws Mistake, with the valid choices, if it has none.
const UnitFlag &check_unit_flag(const Word &flag);

} // namespace superopt::tune
