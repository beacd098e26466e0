// Replaces integer computations and branches by cheaper ones that are proved equal.
//
//   if (x & 15)                     becomes     x = (x + 15) & ~15;
//     x = (x | 15) + 1;
//
// Each site (site.h) is lifted with the conditions on its path and the values at hand
// (question.h). The synthesizer searches for a cheaper expression and proves it, the judge checks
// that it pays, and the rewriter puts it in. This repeats until nothing changes.
//
// A rewrite is legal when, wherever the old value is defined, the new one agrees in all the bits
// that are read, and its own operations are defined.
//
// The pass runs last among the GIMPLE passes. Loops have been vectorized, addresses chosen, idioms
// recognized and warnings given by then, so it can spoil none of that.
//
// It declines pointers as results, uninitialised values, and functions whose arithmetic traps or
// is sanitized. It adds a select or a jump only where it removes one.
#include "plugin/pass.h"
#include "plugin/findings.h"
#include "plugin/gcc/alignment.h"
#include "plugin/gcc/cost.h"
#include "plugin/passes/passes.h"
#include "plugin/passes/peephole/judge.h"
#include "plugin/solving.h"

namespace superopt {
namespace peephole {
namespace {

/// Each round that goes on has made the function cheaper, so this is rarely reached.
constexpr unsigned most_rounds = 8;

/// The last function from which the pass removed every return.
tree last_made_noreturn;

bool optimizes(function * /*fn*/) { return optimize != 0 && !optimize_debug; }

/// Stock GCC would not suggest `noreturn` for such a function, and -Werror builds must keep
/// working.
void skip_noreturn_warning(void *gate, void * /*user*/) {
  if (current_function_decl && current_function_decl == last_made_noreturn &&
      std::string_view(current_pass->name) == "*warn_function_noreturn")
    *static_cast<bool *>(gate) = false;
}

std::size_t count_statements(function *fn) {
  std::size_t count = 0;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, fn) {
    for (auto at = gsi_start_nondebug_after_labels_bb(block); !gsi_end_p(at);
         gsi_next_nondebug(&at))
      ++count;
  }
  return count;
}

/// The work that a round may spend in vain: a few hard proofs, and a share for each statement.
prove::Work allowance(std::size_t statements, Effort effort) {
  return prove::solver_limit(effort) * 2 + statements * (prove::solver_limit(effort) / 500);
}

class Optimizer {
public:
  explicit Optimizer(function *fn)
      : fn_(fn),
        statements_(count_statements(fn)), tables_{target_costs(true), target_costs(false)},
        synthesizer_(shared_cache(), shared_prover(), options().effort),
        judge_(tables_, rewriter_, statements_) {}

  void run() {
    for (unsigned round = 0; round < most_rounds && !stopped_; ++round) {
      calculate_dominance_info(CDI_DOMINATORS);
      Context context(fn_);
      changed_ = false;
      spent_ = 0;
      improve_control(context);
      improve_values(context);
      if (!changed_)
        break;
      rewriter_.finish();
    }
    rewriter_.separate_selects();
  }

private:
  /// Outer regions come before the branches within them.
  void improve_control(Context &context) {
    std::unordered_set<basic_block> spent;
    for (basic_block block : context.blocks()) {
      if (spent.contains(block))
        continue;
      for (const Site &site : control_sites(block)) {
        if (site.phi && site.exits().size() == EDGE_COUNT(gimple_bb(site.phi)->preds))
          merged_.insert(site.result());
        if (!improve(site, context) || site.kind == Site::Kind::switch_case)
          continue;
        spent.insert(site.inner.begin(), site.inner.end());
        break;
      }
    }
  }

  /// Users come before what they read, so that the largest expression is tried first.
  void improve_values(Context &context) {
    std::vector<tree> names;
    for (basic_block block : context.blocks()) {
      for (gphi_iterator at = gsi_start_phis(block); !gsi_end_p(at); gsi_next(&at))
        names.push_back(gimple_phi_result(at.phi()));
      for (auto at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at))
        if (tree name = gimple_get_lhs(gsi_stmt(at)); name && TREE_CODE(name) == SSA_NAME)
          names.push_back(name);
    }
    for (auto name = names.rbegin(); name != names.rend(); ++name)
      if (!SSA_NAME_IN_FREE_LIST(*name) && !merged_.contains(*name))
        if (const auto site = value_site(SSA_NAME_DEF_STMT(*name), context.flow()))
          improve(*site, context);
    merged_.clear();
  }

  /// Returns whether the site was rewritten.
  bool improve(const Site &site, Context &context) {
    std::optional<Question> question =
        stopped_ ? std::nullopt : ask(site, context, tables_, options().effort, asked_);
    if (!question)
      return false;
    const unsigned budget = judge_.set_terms(*question);
    const synth::Outcome outcome = synthesizer_.improve(question->problem, question->costs, budget);
    if (!outcome.target)
      charge(site, outcome.work);
    if (outcome.unproved)
      refuse(site, *question, outcome, "not proved within the limit");
    if (!outcome.target || !Rewriter::accepts(site, *question, *outcome.target) ||
        refused_.contains(identity(site, *question)))
      return false;

    const std::variant<Saving, std::string> verdict = judge_.weigh(site, *question, outcome);
    if (const auto *reason = std::get_if<std::string>(&verdict)) {
      refuse(site, *question, outcome, *reason);
      return false;
    }
    if (!claim_change()) {
      stopped_ = true;
      return false;
    }
    record(Pass::peephole, fn_->decl, site.location(),
           describe(site, *question, outcome, std::get<Saving>(verdict)));
    rewriter_.apply(site, *question, *outcome.target);
    pad_loops(Padding::usual_and_line_ends);
    return changed_ = true;
  }

  void charge(const Site &site, prove::Work work) {
    spent_ += work;
    if (spent_ > allowance(statements_, options().effort)) {
      stopped_ = true;
      decline(Pass::peephole, site.location(), "the function has used up its work");
    }
  }

  static std::string identity(const Site &site, const Question &question) {
    tree result = site.result();
    return fmt::format("{} {}", result ? int(SSA_NAME_VERSION(result)) : -site.block->index,
                       key_of(question.problem));
  }

  /// Later rounds meet the same rewrite again, and need not weigh or report it twice.
  void refuse(const Site &site, const Question &question, const synth::Outcome &outcome,
              const std::string &reason) {
    if (refused_.insert(identity(site, question)).second && wants_details())
      decline(Pass::peephole, site.location(),
              summary(question, *outcome.candidate()) + ": " + reason,
              problem_text(question, outcome));
  }

  function *fn_;
  std::size_t statements_;
  CostTables tables_;
  synth::Synthesizer synthesizer_;
  Rewriter rewriter_;
  Judge judge_;
  std::unordered_set<tree> merged_;         ///< Phis that this round has tried as whole regions.
  std::unordered_set<std::uint64_t> asked_; ///< So that a round asks only near the last changes.
  std::unordered_set<std::string> refused_;
  prove::Work spent_ = 0;
  bool changed_ = false;
  bool stopped_ = false;
};

unsigned execute(function *fn) {
  // GCC deletes a check whose result is unused, and a rewrite could make it so.
  if (flag_trapv || sanitize_flags_p(SANITIZE_SI_OVERFLOW) || fn->calls_setjmp) {
    decline(Pass::peephole, UNKNOWN_LOCATION,
            fn->calls_setjmp ? "the function calls setjmp" : "signed overflow is checked");
    return 0;
  }
  const bool had_dominators = dom_info_available_p(CDI_DOMINATORS);
  const auto returns = [&] { return EDGE_COUNT(EXIT_BLOCK_PTR_FOR_FN(fn)->preds) != 0; };
  const bool returned = returns();
  Optimizer(fn).run();
  last_made_noreturn = returned && !returns() ? fn->decl : nullptr;
  if (!had_dominators)
    free_dominance_info(CDI_DOMINATORS);
  return 0;
}

} // namespace
} // namespace peephole

void register_peephole(const char *plugin_name) {
  register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, peephole::skip_noreturn_warning, nullptr);
  add_pass({.owner = Pass::peephole,
            .name = "superopt_peephole",
            .position = {PASS_POS_INSERT_BEFORE, "optimized"},
            .gate = peephole::optimizes,
            .execute = peephole::execute});
}

} // namespace superopt
