#include "plugin/passes/split/settle.h"

#include "plugin/gcc/source.h"
#include "plugin/passes/split/drift.h"
#include "plugin/passes/split/guess.h"
#include "plugin/passes/split/induction.h"
#include "plugin/passes/split/memory.h"
#include "plugin/passes/split/remains.h"
#include "plugin/passes/split/start.h"

namespace superopt::split {
namespace {

constexpr std::size_t most_settled_versions = 3;

/// Something that may last once it holds.
struct Property {
  std::vector<Test> tests;
  std::vector<gphi *> repeating;

  Property operator+(const Property &other) const {
    Property both = *this;
    std::ranges::copy(other.tests, std::back_inserter(both.tests));
    std::ranges::copy(other.repeating, std::back_inserter(both.repeating));
    return both;
  }
};

struct Candidate {
  Property property;
  Version version;
  bool may_come_to_hold = true; ///< Otherwise it holds from the start or never.
};

/// How far a property got. The furthest one gives the loop's reason for refusal.
enum class Stage : std::uint8_t { none, lasting, computing, memory, secrecy, gain, proof };

class SettlePlanner {
public:
  SettlePlanner(const Subject &subject, prove::Work &budget)
      : subject_(subject), body_(subject.body), induction_(body_, budget) {}

  Plan run();

private:
  std::optional<Version> attempt(const Property &wanted, Rigor rigor);
  bool add_guards(Version &version, const Property &property, std::vector<gimple *> &cells);
  bool keeps_secrets(const Property &property);
  [[nodiscard]] Property behind_flags(const Property &property) const;
  void consider(const Property &property);
  Candidate combine();
  void add_proved(const Property &property, Span span);
  bool is_free_to_test();
  Blocks choose_blocks();
  [[nodiscard]] std::vector<gimple *> state_of(const Property &property) const;
  [[nodiscard]] bool share_state(const Property &a, const Property &b) const;

  std::nullopt_t refuse(Stage stage, const Property &property, const char *reason) {
    if (stage > stage_) {
      stage_ = stage;
      plan_.refusal =
          fmt::format(fmt::runtime(reason),
                      property.tests.empty()
                          ? source_text(gimple_phi_result(property.repeating[0])) + " at rest"
                          : describe(property.tests.back()));
    }
    return std::nullopt;
  }

  const Subject &subject_;
  const LoopBody &body_;
  Induction induction_;
  std::vector<Candidate> candidates_;
  std::vector<Property> failures_;
  Stage stage_ = Stage::none;
  Plan plan_;
};

std::vector<gimple *> SettlePlanner::state_of(const Property &property) const {
  std::vector<gimple *> state(property.repeating.begin(), property.repeating.end());
  for (const Test &test : property.tests)
    for (gimple *statement : body_.slice({test.left, test.right}, true))
      if (body_.as_state(statement) || body_.is_cell(statement))
        state.push_back(statement);
  return state;
}

bool SettlePlanner::share_state(const Property &a, const Property &b) const {
  const std::vector<gimple *> state = state_of(a);
  return std::ranges::find_first_of(state, state_of(b)) != state.end();
}

/// The tests are made in order, and the state at rest is looked at last.
bool SettlePlanner::keeps_secrets(const Property &property) {
  Tests known;
  const auto reveals = [&](tree value) { return subject_.secrets.reveals(value, known); };
  for (const Test &test : property.tests) {
    if (!reveals(test.left) || !reveals(test.right))
      return false;
    known.push_back(test);
  }
  return std::ranges::all_of(property.repeating,
                             [&](gphi *phi) { return reveals(gimple_phi_result(phi)); });
}

/// `property`, with each test behind the flags that the source has before it.
Property SettlePlanner::behind_flags(const Property &property) const {
  Property gated{.repeating = property.repeating};
  for (const Test &test : property.tests) {
    for (tree side : {test.left, test.right})
      subject_.secrets.add_flags_that_reveal(side, gated.tests);
    gated.tests.push_back(test);
  }
  for (gphi *phi : property.repeating)
    subject_.secrets.add_flags_that_reveal(gimple_phi_result(phi), gated.tests);
  return gated;
}

bool SettlePlanner::add_guards(Version &version, const Property &property,
                               std::vector<gimple *> &cells) {
  SharedOutcome given = subject_.plain;
  for (const Test &test : property.tests) {
    if (!version.guards.empty()) {
      given = subject_.outcome_of({.tests = version.tests()});
      if (may_change_before_read(*given, cells))
        given = subject_.plain;
    }
    if (may_mislead(test) || !can_compute_ahead(*given, test.left, cells) ||
        !can_compute_ahead(*given, test.right, cells))
      return false;
    version.guards.push_back({test, given});
  }
  // Whatever `given` saw through must stay as it is too.
  for (gimple *statement : state_of(property))
    if (body_.is_cell(statement) && std::ranges::count(cells, statement) == 0)
      return false;
  return true;
}

std::optional<Version> SettlePlanner::attempt(const Property &wanted, Rigor rigor) {
  const Property property = behind_flags(wanted);
  Version version{.repeating = property.repeating};
  std::vector<Test> drifted;
  version.outcome =
      subject_.outcome_of({.tests = property.tests, .unchanging = property.repeating});
  if (!version.outcome->repeats() || !version.outcome->may_end())
    return std::nullopt;
  for (const Test &test : property.tests) {
    const auto is_frozen = [&](gphi *phi) { return version.outcome->is_frozen(phi); };
    if (std::ranges::all_of(body_.state_in(state_of({{test}})), is_frozen))
      continue;
    if (const std::optional<Test> next = after_drift(body_, property.tests, test))
      drifted.push_back(*next);
    else if (!induction_.lasts(property.tests, test, rigor))
      return refuse(rigor == Rigor::proof ? Stage::proof : Stage::lasting, wanted,
                    "'{}' is not shown to last once it holds");
    version.needs_solver = true;
  }
  std::vector<gimple *> cells;
  if (!add_guards(version, property, cells))
    return refuse(Stage::computing, wanted, "'{}' cannot safely be tested ahead of its place");

  Premises premises = induction_.premises(property.tests, rigor);
  std::ranges::copy(drifted, std::back_inserter(premises.tests));
  premises.unchanging = version.outcome->frozen();
  version.outcome = subject_.outcome_of(premises);
  if (!version.outcome->repeats() || !version.outcome->may_end())
    return std::nullopt;
  if (hold_cells(subject_, version, cells))
    return refuse(Stage::memory, wanted,
                  "'{}' reads memory that a call or a store in the loop may change");
  if (!keeps_secrets(property))
    return refuse(Stage::secrecy, wanted,
                  "the source does not branch on '{}', and may be meant to run in constant time");
  assess(subject_, version);
  for (gimple *statement : body_.statements())
    if (subject_.remains.needed.contains(statement) &&
        !version.remains.needed.contains(statement) && subject_.secrets.compares_buffers(statement))
      return refuse(Stage::secrecy, wanted, "'{}' would cut short a comparison of two buffers");
  if (!version.saves_something(subject_))
    return refuse(Stage::gain, wanted, "too little is saved once '{}'");
  return version;
}

void SettlePlanner::consider(const Property &property) {
  const auto keep = [&](const Property &tried) {
    std::optional<Version> version = attempt(tried, Rigor::evaluation);
    if (!version)
      return false;
    const bool may_come_to_hold =
        tried.tests.empty() || induction_.may_come_to_hold(tried.tests.back());
    if (may_come_to_hold || version->remains.may_vectorize)
      candidates_.push_back({tried, std::move(*version), may_come_to_hold});
    return true;
  };
  if (keep(property) || property.tests.empty())
    return;
  if (const auto provisos = drift_provisos(body_, property.tests[0]);
      provisos && !provisos->empty() && keep(Property{*provisos} + property))
    return;
  for (const Test &proviso : guess_provisos(subject_, property.tests[0]))
    if (keep(Property{{proviso}} + property))
      return;
  failures_.push_back(property);
}

/// The best candidate, with each other property that makes it better still.
Candidate SettlePlanner::combine() {
  Candidate all = candidates_.front();
  std::vector<Property> others;
  for (const Candidate &candidate : candidates_)
    if (candidate.may_come_to_hold)
      others.push_back(candidate.property);
  // These may last once something else has settled.
  std::ranges::copy(failures_, std::back_inserter(others));
  for (const Property &other : others) {
    if (share_state(all.property, other))
      continue;
    std::optional<Version> version = attempt(all.property + other, Rigor::evaluation);
    if (version && version->rank() < all.version.rank() &&
        (other.tests.empty() || induction_.may_come_to_hold(other.tests.back())))
      all = {all.property + other, std::move(*version)};
  }
  return all;
}

void SettlePlanner::add_proved(const Property &property, Span span) {
  std::optional<Version> version = attempt(property, Rigor::proof);
  if (version && pays(subject_, *version)) {
    version->span = span;
    plan_.versions.push_back(std::move(*version));
  }
}

/// Whether a test of the guards in each iteration costs nothing: it takes the place of one that
/// the loop makes anyway, or hides behind a chain of floating-point operations.
bool SettlePlanner::is_free_to_test() {
  const Version &only = plan_.versions.front();
  if (plan_.versions.size() > 1 || subject_.remains.may_vectorize || !only.overlaps.empty() ||
      only.guards.size() + only.repeating.size() > 1)
    return false;
  if (only.guards.empty())
    return FLOAT_TYPE_P(TREE_TYPE(gimple_phi_result(only.repeating[0])));
  const Test &guard = only.guards[0].test;
  if (std::ranges::any_of(state_of({{guard}}), [&](gimple *s) { return body_.is_cell(s); }))
    return false;
  const SharedOutcome otherwise = subject_.outcome_of({.tests = {guard.giving(!guard.holds)}});
  const bool replaces_test = std::ranges::any_of(otherwise->decisions(), [&](const auto &decision) {
    return body_.runs_every_iteration(gimple_bb(decision.first)) &&
           !subject_.plain->is_decided(decision.first);
  });
  if (replaces_test && otherwise->repeats())
    plan_.otherwise = otherwise;
  return replaces_test;
}

Blocks SettlePlanner::choose_blocks() {
  const Version &best = plan_.versions.front();
  const auto is_soon_true = [&](const Guard &guard) {
    return induction_.holds_after_one_iteration(guard.test);
  };
  const bool has_call = std::ranges::any_of(subject_.remains.needed, [](gimple *statement) {
    return is_a<gcall *>(statement) && gimple_vuse(statement);
  });
  if (has_call || !best.held.empty() ||
      (best.repeating.empty() && std::ranges::all_of(best.guards, is_soon_true)))
    return {.first = 1, .least_later = 32, .growth_shift = 1};
  // Each block of a vector loop ends with a reduction across lanes.
  if (subject_.remains.may_vectorize)
    return {.first = 256};
  // Each block enters a state machine by an indirect jump, which jump threading spares the rest.
  if (std::ranges::any_of(subject_.remains.needed, [](gimple *s) { return is_a<gswitch *>(s); }))
    return {.first = 64};
  return {.first = 32, .growth_shift = 1};
}

Plan SettlePlanner::run() {
  for (const Test &test : guess_tests(subject_))
    consider({{test}});
  for (const std::vector<gphi *> &state : find_self_contained(subject_))
    consider({.repeating = state});
  if (candidates_.empty())
    return plan_;
  std::ranges::stable_sort(candidates_, {}, [](const Candidate &candidate) {
    return std::pair(!candidate.may_come_to_hold, candidate.version.rank());
  });

  const Candidate all = combine();
  if (pays(subject_, all.version))
    add_proved(all.property, Span::to_the_end);
  else
    refuse(Stage::gain, all.property, "too little is saved once '{}'");

  // Add versions for part of that, and for another value of the same state.
  const auto is_value = [](const Property &property) {
    return property.tests.size() == 1 && property.tests[0].true_code() == EQ_EXPR &&
           TREE_CODE(property.tests[0].right) == INTEGER_CST;
  };
  std::vector<Property> taken;
  const bool has_all = !plan_.versions.empty();
  if (has_all && state_of(all.property) == state_of(candidates_.front().property))
    taken.push_back(all.property);
  for (const Candidate &candidate : candidates_) {
    const Property &property = candidate.property;
    const auto is_covered_by = [&](const Property &other) {
      return share_state(property, other) &&
             !(is_value(property) && is_value(other) &&
               property.tests[0].left == other.tests[0].left &&
               !tree_int_cst_equal(property.tests[0].right, other.tests[0].right));
    };
    const std::size_t before = plan_.versions.size();
    if (before >= (subject_.counter ? most_settled_versions : 1))
      break;
    if (!candidate.may_come_to_hold || !pays(subject_, candidate.version) ||
        (has_all && taken.empty() && all.version.remains.is_idle) ||
        std::ranges::any_of(taken, is_covered_by))
      continue;
    add_proved(property, before == 0 ? Span::to_the_end : Span::one_block);
    if (plan_.versions.size() > before)
      taken.push_back(property);
  }
  if (!plan_.versions.empty() && !is_free_to_test() && subject_.counter)
    plan_.blocks = choose_blocks();
  const HOST_WIDE_INT most = get_likely_max_loop_iterations_int(body_.loop());
  if (plan_.blocks && most >= 0 && most < plan_.blocks->first)
    return {.refusal = "the loop is no longer than one block"};
  return plan_;
}

} // namespace

Plan plan_settling(const Subject &subject, prove::Work &budget) {
  return SettlePlanner(subject, budget).run();
}

} // namespace superopt::split
