#include "plugin/passes/ipa/guards.h"

#include "plugin/findings.h"
#include "plugin/passes/ipa/budget.h"
#include "plugin/passes/ipa/gain.h"
#include "plugin/passes/ipa/invariant.h"
#include "plugin/passes/ipa/lanes.h"
#include "plugin/passes/ipa/likely.h"
#include "plugin/passes/ipa/reciprocal.h"
#include "plugin/passes/split/test.h"

namespace superopt::ipa {
namespace {

constexpr std::size_t most_guesses = 6;
constexpr std::size_t most_statements = 400;
/// In SSA names evaluated, for one function.
constexpr std::int64_t most_work = 60000;
constexpr int guarded_division_size = 7;
constexpr std::size_t most_guarded_divisors = 2;

/// The DECL_UID of the last function that got a version. Its other loops have had their chance.
std::optional<unsigned> last_versioned;

/// Loads that all give one value throughout a loop: one before it, or any number within it.
struct Guess {
  std::vector<gimple *> loads;
  Likely likely;
};

/// Of taking the test's `index`th value, given that the earlier ones failed.
profile_probability odds_of(const Likely &likely, std::size_t index) {
  const profile_probability any =
      likely.is_private ? profile_probability::very_likely() : profile_probability::likely();
  return any.apply_scale(1, std::int64_t(likely.values.size() - index));
}

/// Whether `load` cannot fault just before the loop, unless the loop would at once.
bool can_load_ahead(const LoopBody &body, gimple *load) {
  if (std::ranges::any_of(names_used_by(load), [&](tree name) {
        return body.definition(name) || body.flow().maybe_undefined(name);
      }))
    return false;
  if (!gimple_could_trap_p(load))
    return true;
  for (gimple *statement : statements_of(body.loop()->header)) {
    if (gimple_assign_load_p(statement) &&
        operand_equal_p(gimple_assign_rhs1(statement), gimple_assign_rhs1(load)))
      return true;
    if (gimple_has_side_effects(statement))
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
    if (is_inside ? !can_load_ahead(body, load) || !writers_of(body, load).empty()
                  : !dominated_by_p(CDI_DOMINATORS, body.loop()->header, gimple_bb(load)))
      continue;
    if (same != guesses.end())
      same->loads.push_back(load);
    else if (guesses.size() < most_guesses)
      guesses.push_back({{load}, likely_values(load)});
  }
  return guesses;
}

Evaluation Guarder::evaluate(std::span<const Guess> guesses, std::size_t index) {
  Evaluation::Assumptions assumptions;
  for (const Guess &guess : guesses)
    for (gimple *load : guess.loads)
      assumptions[load] = value_in(guess, std::min(index, guess.likely.values.size() - 1));
  work_left_ -= num_ssa_names;
  return {*flow_, assumptions};
}

bool Guarder::version(class loop *loop) {
  if (work_left_ <= 0 || loop->num_nodes > most_statements || !is_hot(loop->header))
    return false;
  if (!flow_)
    flow_.emplace(fn_);
  const LoopBody body(loop, *flow_);
  if (body.statements().size() > most_statements || !can_copy(body))
    return false;
  std::vector<Guess> guesses = guesses_for(body);
  if (guesses.empty())
    return false;
  const Evaluation plain = evaluate({}, 0);
  const auto gain_with = [&](std::span<const Guess> chosen, std::size_t index) {
    return gain_of(body.blocks(), evaluate(chosen, index), plain);
  };
  const double saved = gain_with(guesses, 0).saved;
  if (saved == 0)
    return false;
  // A guess that adds nothing could only make the test fail.
  for (std::size_t i = guesses.size(); i-- > 0;) {
    std::vector<Guess> others = guesses;
    others.erase(others.begin() + std::ptrdiff_t(i));
    if (gain_with(others, 0).saved >= saved)
      guesses = std::move(others);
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
    if (!gain.pays() || !claim_growth(gain.size)) {
      decline(Pass::ipa, location, gain.pays() ? over_budget : "a likely value saves too little");
      continue;
    }
    std::vector<std::string> tests;
    for (const Guess &guess : guesses)
      tests.push_back(split::describe(gimple_assign_rhs1(guess.loads[0])) +
                      " == " + split::describe(value_in(guess, index)));
    record(Pass::ipa, fn_->decl, location,
           {.tag = "IPA",
            .message = fmt::format("a loop has a version for {}, which fixes {}",
                                   fmt::join(tests, " && "), fmt::join(gain.reasons, " and ")),
            .facts = {{"conditions", tests}}});
    chosen.push_back(index);
  }
  for (const std::size_t index : chosen) {
    rewrite(body, guesses, index);
    flow_.emplace(fn_);
  }
  return !chosen.empty();
}

void Guarder::rewrite(const LoopBody &body, std::span<const Guess> guesses, std::size_t index) {
  const Evaluation evaluation = evaluate(guesses, index);
  profile_probability odds = profile_probability::always();
  for (const Guess &guess : guesses)
    odds = std::min(odds, odds_of(guess.likely, guess.likely.values.size() == 1 ? 0 : index));
  LoopCopy copy(body.loop(), odds);
  const Prelude prelude(copy.loop());
  for (const Guess &guess : guesses) {
    gimple *load = guess.loads[0];
    tree actual = body.contains(gimple_bb(load)) ? copy_ahead(prelude, load, std::identity())
                                                 : gimple_assign_lhs(load);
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
  wish_vectorized(copy.loop());
  last_versioned = DECL_UID(fn_->decl);
}

std::vector<gimple *> statements_that(function *fn, const std::function<bool(gimple *)> &match) {
  std::vector<gimple *> found;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, fn) {
    for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
      if (match(gsi_stmt(at)))
        found.push_back(gsi_stmt(at));
  }
  return found;
}

Likely likely_divisors(tree divisor) {
  gimple *definition = SSA_NAME_DEF_STMT(divisor);
  if (gimple_assign_cast_p(definition) && TREE_CODE(gimple_assign_rhs1(definition)) == SSA_NAME)
    definition = SSA_NAME_DEF_STMT(gimple_assign_rhs1(definition));
  Likely likely = likely_values(definition);
  std::erase_if(likely.values, integer_zerop);
  for (tree &value : likely.values)
    value = wide_int_to_tree(TREE_TYPE(divisor), wi::to_widest(value));
  return likely;
}

/// Leaves `division` in the branch where its divisor is not `value`.
void guard_division(gimple *division, tree value, profile_probability odds) {
  tree result = gimple_assign_lhs(division);
  gimple_stmt_iterator before = gsi_for_stmt(division);
  gsi_prev(&before);
  const basic_block fork = gimple_bb(division);
  edge to_slow =
      gsi_end_p(before) ? split_block_after_labels(fork) : split_block(fork, gsi_stmt(before));
  edge from_slow = split_block(to_slow->dest, division);
  edge shortcut =
      add_branch(to_slow, NE_EXPR, gimple_assign_rhs2(division), value, from_slow->dest, odds);
  to_slow->dest->count = to_slow->count();
  const basic_block fast = split_edge(shortcut);

  gimple *quick = gimple_copy(division);
  gimple_assign_set_rhs2(quick, value);
  gimple_assign_set_lhs(quick, make_ssa_name(TREE_TYPE(result)));
  gimple_stmt_iterator at = gsi_start_bb(fast);
  gsi_insert_after(&at, quick, GSI_NEW_STMT);
  gimple_assign_set_lhs(division, make_ssa_name(TREE_TYPE(result)));
  update_stmt(division);
  gphi *join = create_phi_node(result, from_slow->dest);
  add_phi_arg(join, gimple_assign_lhs(division), from_slow, UNKNOWN_LOCATION);
  add_phi_arg(join, gimple_assign_lhs(quick), single_succ_edge(fast), UNKNOWN_LOCATION);
}

} // namespace

unsigned guard_loops(function *fn) {
  if (number_of_loops(fn) <= 1 || last_versioned == DECL_UID(fn->decl))
    return 0;
  std::vector<gimple *> loads = statements_that(
      fn, [](gimple *statement) { return !likely_values(statement).values.empty(); });
  if (loads.empty())
    return 0;
  loop_optimizer_init(LOOPS_NORMAL);
  calculate_dominance_info(CDI_DOMINATORS);
  Guarder(fn, std::move(loads)).visit(current_loops->tree_root);
  loop_optimizer_finalize();
  return last_versioned == DECL_UID(fn->decl) ? TODO_cleanup_cfg : 0;
}

unsigned guard_divisions(function *fn) {
  unsigned todo = 0;
  for (gimple *division : statements_that(fn, divides_by_variable)) {
    tree divisor = gimple_assign_rhs2(division);
    // A loop that is still dividing has probably just failed this very test.
    if (last_versioned == DECL_UID(fn->decl) && loop_depth(gimple_bb(division)->loop_father) > 0)
      continue;
    const Likely likely = likely_divisors(divisor);
    if (likely.values.empty() || likely.values.size() > most_guarded_divisors ||
        TYPE_PRECISION(TREE_TYPE(divisor)) > BITS_PER_WORD || !is_hot(gimple_bb(division)) ||
        !claim_growth(guarded_division_size * std::int64_t(likely.values.size())))
      continue;
    free_dominance_info(CDI_DOMINATORS);
    for (std::size_t i = 0; i < likely.values.size(); ++i) {
      record(Pass::ipa, fn->decl, gimple_location(division),
             {.tag = "IPA",
              .message = fmt::format("a division has a version for {} == {}",
                                     split::describe(divisor), split::describe(likely.values[i]))});
      guard_division(division, likely.values[i], odds_of(likely, i));
    }
    todo = TODO_cleanup_cfg;
  }
  return todo;
}

} // namespace superopt::ipa
