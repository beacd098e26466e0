#include "plugin/passes/ipa/guards.h"

#include "plugin/findings.h"
#include "plugin/gcc/build_checks.h"
#include "plugin/gcc/quiet.h"
#include "plugin/gcc/quiet_functions.h"
#include "plugin/gcc/ranges.h"
#include "plugin/gcc/source.h"
#include "plugin/passes/ipa/budget.h"
#include "plugin/passes/ipa/count.h"
#include "plugin/passes/ipa/exposure.h"
#include "plugin/passes/ipa/gain.h"
#include "plugin/passes/ipa/invariant.h"
#include "plugin/passes/ipa/lanes.h"
#include "plugin/passes/ipa/likely.h"

namespace superopt::ipa {
namespace {

constexpr std::size_t most_guesses = 6;
constexpr std::size_t most_guarded_statements = 400;
constexpr double negligible_saving = 0.01;
/// In SSA names evaluated, for one function.
constexpr std::int64_t most_work = 60000;
constexpr std::int64_t least_repeats_for_overlap_test = 4;

/// The DECL_UID of the last function that got a version. Its other loops have had their chance.
std::optional<unsigned> last_versioned;

/// Loads that all give one value throughout a loop: one before it, or any number within it.
struct Guess {
  std::vector<gimple *> loads;
  Likely likely;
  std::optional<Invariant> tested; ///< Where only a long enough loop, or no overlap, makes it so.
  bool may_be_secret = false; ///< If so, the loads move to before the loop, but nothing is assumed.

  /// A load that stores may change keeps a loop from vectorizing.
  [[nodiscard]] bool is_in_the_way() const { return tested && likely.values.size() == 1; }
};

/// Whether `load` cannot fault just before the loop, unless the loop would at once.
bool can_load_ahead(const LoopBody &body, gimple *load) {
  if (std::ranges::any_of(names_used_by(load), [&](tree name) {
        return body.definition(name) || body.flow().maybe_undefined(name);
      }))
    return false;
  if (!may_fault(load))
    return true;
  for (gimple *statement : statements_of(body.loop()->header)) {
    if (gimple_assign_load_p(statement) &&
        operand_equal_p(gimple_assign_rhs1(statement), gimple_assign_rhs1(load)))
      return true;
    if (gimple_has_side_effects(statement) || stmt_could_throw_p(cfun, statement))
      break;
  }
  return false;
}

class Guarder {
public:
  Guarder(function *fn, std::vector<gimple *> loads) : fn_(fn), loads_(std::move(loads)) {}

  /// Tries a loop, and failing that the loops in it.
  void visit(class loop *loop) {
    if (loop_outer(loop) && version(loop))
      return;
    std::vector<class loop *> inner;
    for (class loop *next = loop->inner; next; next = next->next)
      inner.push_back(next);
    for (class loop *next : inner)
      visit(next);
  }

private:
  bool version(class loop *loop);
  [[nodiscard]] std::vector<Guess> guesses_for(const LoopBody &body) const;
  Evaluation evaluate(std::span<const Guess> guesses, std::size_t index);
  void rewrite(const LoopBody &body, std::span<const Guess> guesses, std::size_t index);

  function *fn_;
  std::vector<gimple *> loads_;
  std::optional<Flow> flow_;
  BuildChecks build_checks_;
  std::optional<Count> count_; ///< Of the loop at hand, among GCC's loop passes.
  std::int64_t work_left_ = most_work;
};

/// A guess with one value has it in every version.
tree value_in(const Guess &guess, std::size_t index) {
  return guess.likely.values[guess.likely.values.size() == 1 ? 0 : index];
}

std::size_t versions_for(std::span<const Guess> guesses) {
  std::size_t versions = 0;
  for (const Guess &guess : guesses)
    versions = std::max(versions, guess.likely.values.size());
  return versions;
}

std::vector<Guess> Guarder::guesses_for(const LoopBody &body) const {
  std::vector<Guess> guesses;
  for (gimple *load : loads_) {
    const bool is_inside = body.contains(gimple_bb(load));
    const auto same = std::ranges::find_if(guesses, [&](const Guess &guess) {
      return is_inside && body.contains(gimple_bb(guess.loads[0])) &&
             operand_equal_p(gimple_assign_rhs1(guess.loads[0]), gimple_assign_rhs1(load));
    });
    if (same != guesses.end()) {
      // The same text may still be another type's view, which other stores can change.
      if (writers_of(body, load) == writers_of(body, same->loads[0]))
        same->loads.push_back(load);
    } else if (guesses.size() == most_guesses) {
      continue;
    } else if (is_inside ? can_load_ahead(body, load) && writers_of(body, load).empty()
                         : dominated_by_p(CDI_DOMINATORS, body.loop()->header, gimple_bb(load))) {
      guesses.push_back({{load}, likely_values(load)});
    } else if (is_inside && count_ && count_->is_upper_bound) {
      if (auto tested = Invariant::find(body, gimple_assign_lhs(load), true))
        guesses.push_back({{load}, likely_values(load), std::move(tested)});
    }
  }
  for (Guess &guess : guesses) {
    std::vector<tree> names;
    for (gimple *load : guess.loads)
      names.push_back(gimple_assign_lhs(load));
    guess.may_be_secret = !is_exposed(body, names);
  }
  std::erase_if(guesses,
                [](const Guess &guess) { return guess.may_be_secret && !guess.is_in_the_way(); });
  return guesses;
}

Evaluation Guarder::evaluate(std::span<const Guess> guesses, std::size_t index) {
  Evaluation::Assumptions assumptions;
  for (const Guess &guess : guesses)
    for (gimple *load : guess.loads)
      if (!guess.may_be_secret)
        assumptions[load] = value_in(guess, std::min(index, guess.likely.values.size() - 1));
  work_left_ -= num_ssa_names;
  return {*flow_, assumptions};
}

bool Guarder::version(class loop *loop) {
  if (work_left_ <= 0 || loop->num_nodes > most_guarded_statements || !is_hot(loop->header))
    return false;
  if (!flow_)
    flow_.emplace(fn_);
  const LoopBody body(loop, *flow_);
  if (body.statements().size() > most_guarded_statements || !can_copy(body) ||
      std::ranges::any_of(body.statements(), [&](gimple *statement) {
        return build_checks_.may_reject_constants(statement);
      }))
    return false;
  const bool reads_guess =
      std::ranges::any_of(loads_, [&](gimple *load) { return body.contains(gimple_bb(load)); });
  count_ = scev_initialized_p() && reads_guess ? count_of(loop) : std::nullopt;
  std::vector<Guess> guesses = guesses_for(body);
  if (guesses.empty())
    return false;
  const Evaluation plain = evaluate({}, 0);
  const auto gain_with = [&](std::span<const Guess> chosen, std::size_t index) {
    return gain_of(body.blocks(), evaluate(chosen, index), plain);
  };
  Gain all = gain_with(guesses, 0);
  if (all.saved == 0)
    return false;
  // A guess that adds nothing could only make the test fail.
  for (std::size_t i = guesses.size(); i-- > 0;) {
    if (guesses[i].is_in_the_way())
      continue;
    std::vector<Guess> others = guesses;
    others.erase(others.begin() + std::ptrdiff_t(i));
    const Gain rest = gain_with(others, 0);
    if (all.saved - rest.saved < negligible_saving) {
      guesses = std::move(others);
      all = rest;
    }
  }
  // Which values of two variables go together is not known.
  bool has_choice = false;
  std::erase_if(guesses, [&](const Guess &guess) {
    return guess.likely.values.size() > 1 && std::exchange(has_choice, true);
  });
  if (guesses.empty())
    return false;

  const location_t location = gimple_location(guesses[0].loads[0]);
  std::vector<std::size_t> chosen;
  for (std::size_t index = 0; index < versions_for(guesses); ++index) {
    const Gain gain = gain_with(guesses, index);
    if (gain.may_round_otherwise) {
      decline(Pass::ipa, location, "a math function may round otherwise");
      continue;
    }
    if (!gain.pays() || !claim_growth(gain.size)) {
      decline(Pass::ipa, location, gain.pays() ? over_budget : "a likely value saves too little");
      continue;
    }
    std::vector<std::string> tests;
    for (const Guess &guess : guesses)
      if (!guess.may_be_secret)
        tests.push_back(source_text(gimple_assign_rhs1(guess.loads[0])) +
                        " == " + source_text(value_in(guess, index)));
    record(Pass::ipa, fn_->decl, location,
           {.tag = "IPA",
            .message = fmt::format("a loop has a version for {}, which fixes {}",
                                   fmt::join(tests, " && "), fmt::join(gain.reasons, " and ")),
            .facts = {{"conditions", tests}}});
    chosen.push_back(index);
  }
  for (const std::size_t index : chosen) {
    rewrite(body, guesses, index);
    if (scev_initialized_p())
      repair_loops();
    flow_.emplace(fn_);
  }
  return !chosen.empty();
}

void Guarder::rewrite(const LoopBody &body, std::span<const Guess> guesses, std::size_t index) {
  mend_ranges();
  const Evaluation evaluation = evaluate(guesses, index);
  profile_probability odds = profile_probability::always();
  for (const Guess &guess : guesses)
    odds = std::min(odds, guess.likely.odds(guess.likely.values.size() == 1 ? 0 : index));
  LoopCopy copy(body.loop(), odds);
  const Prelude prelude(copy.loop());
  tree repeats = nullptr;
  for (const Guess &guess : guesses) {
    if (guess.tested && count_) {
      repeats =
          repeats ? repeats : require_repeats(copy, *count_, least_repeats_for_overlap_test, true);
      guess.tested->require_apart(copy, repeats);
    }
    gimple *load = guess.loads[0];
    tree actual = body.contains(gimple_bb(load)) ? copy_ahead(prelude, load, std::identity())
                                                 : gimple_assign_lhs(load);
    if (guess.may_be_secret)
      for (gimple *same : guess.loads)
        replace_uses(copy.of(gimple_assign_lhs(same)),
                     prelude.convert(TREE_TYPE(gimple_assign_lhs(same)), actual));
    else
      copy.require(prelude.test(EQ_EXPR, actual, value_in(guess, index)));
  }
  std::vector<gimple *> changed;
  for (gimple *statement : body.statements()) {
    std::unordered_map<tree, tree> values;
    for (tree name : names_used_by(statement))
      if (tree value = evaluation.value(name);
          value && CONSTANT_CLASS_P(value) && !POINTER_TYPE_P(TREE_TYPE(name)))
        values[copy.of(name)] = value;
    gimple *twin = copy.of(statement);
    silence(twin);
    if (values.empty() || is_a<gasm *>(twin))
      continue;
    ssa_op_iter uses;
    use_operand_p use = nullptr;
    FOR_EACH_PHI_OR_STMT_USE(use, twin, uses, SSA_OP_USE) {
      if (values.contains(USE_FROM_PTR(use)))
        SET_USE(use, values[USE_FROM_PTR(use)]);
    }
    if (is_gimple_assign(twin) && gimple_assign_rhs_code(twin) == ADDR_EXPR)
      recompute_tree_invariant_for_addr_expr(gimple_assign_rhs1(twin));
    update_stmt(twin);
    if (is_gimple_assign(twin) && !gimple_vuse(twin))
      changed.push_back(twin);
  }
  update_ssa(TODO_update_ssa);
  for (gimple *statement : changed)
    if (gimple_stmt_iterator at = gsi_for_stmt(statement); fold_stmt(&at))
      update_stmt(gsi_stmt(at));
  silence_warnings(copy.loop(), body.flow());
  inhibit_warnings_for_calls(body);
  wish_vectorized(copy.loop());
  last_versioned = DECL_UID(fn_->decl);
}

} // namespace

bool has_guarded_loop(function *fn) { return last_versioned == DECL_UID(fn->decl); }

unsigned guard_loops(function *fn) {
  if (number_of_loops(fn) <= 1 || has_guarded_loop(fn))
    return 0;
  std::vector<gimple *> loads = statements_that(fn, has_likely_value);
  if (loads.empty())
    return 0;
  const bool is_among_loop_passes = scev_initialized_p();
  if (!is_among_loop_passes)
    loop_optimizer_init(LOOPS_NORMAL);
  calculate_dominance_info(CDI_DOMINATORS);
  Guarder(fn, std::move(loads)).visit(current_loops->tree_root);
  if (!is_among_loop_passes) {
    if (has_guarded_loop(fn) && !flag_cunroll_grow_size) {
      record_loop_exits();
      unroll_short_loops(fn);
    }
    loop_optimizer_finalize();
  }
  return has_guarded_loop(fn) ? TODO_cleanup_cfg : 0;
}

} // namespace superopt::ipa
