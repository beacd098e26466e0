// The loop runs in stretches, each in one of three versions:
//
//   top:  if (left == 0) choose mode and left;
//         n = min(left, rest), left -= n, rest -= n;
//         run n iterations with branches, with selects, or with selects and a history;
//         if (the loop's own test says so) goto top;
//
// A loop of known length tests only `n`, so an iteration costs what it did. Any other loop counts
// `left` down beside its own tests.
#include "plugin/passes/select/versions.h"

#include "plugin/gcc/alignment.h"
#include "plugin/gcc/selects.h"
#include "plugin/passes/select/builder.h"
#include "plugin/passes/select/chooser.h"
#include "plugin/passes/select/flatten.h"

namespace superopt::select {
namespace {

/// In instructions.
constexpr unsigned tiny_loop = 12;

profile_probability percent(int share) {
  return profile_probability::guessed_always().apply_scale(share, 100);
}

/// The exit just before an empty latch, or null.
edge bottom_exit(class loop *loop) {
  if (!single_pred_p(loop->latch) || !empty_block_p(loop->latch))
    return nullptr;
  const basic_block bottom = single_pred(loop->latch);
  if (!safe_dyn_cast<gcond *>(last_real_statement(bottom)))
    return nullptr;
  edge exit = EDGE_SUCC(bottom, EDGE_SUCC(bottom, 0)->dest == loop->latch ? 1 : 0);
  return loop_exit_edge_p(loop, exit) ? exit : nullptr;
}

class Versioner {
public:
  Versioner(class loop *loop, std::span<const Region> regions, const Chooser &chooser, tree trips)
      : loop_(loop), regions_(regions), chooser_(chooser), trips_(trips) {}
  /// Returns the versions.
  std::array<class loop *, 3> run();

private:
  void unroll_branching();
  void enter(basic_block entry);
  void start_stretch(basic_block top, basic_block versions);
  void run_in_stretches(class loop *version, Script again);
  [[nodiscard]] bool is_nested() const { return loop_depth(loop_) > 1; }

  class loop *loop_;
  std::span<const Region> regions_;
  const Chooser &chooser_;
  tree trips_;
  tree rest_ = Script::variable("rest");
  tree length_ = Script::variable("length");
  std::vector<tree> saved_; ///< For each of the header's phis, its value between stretches.
};

void Versioner::enter(basic_block entry) {
  const Script script(entry);
  for (gphi *phi : phis_of(loop_->header)) {
    saved_.push_back(create_tmp_reg(TREE_TYPE(gimple_phi_result(phi))));
    script.set(saved_.back(), PHI_ARG_DEF_FROM_EDGE(phi, loop_preheader_edge(loop_)));
  }
  if (trips_)
    script.set(rest_, trips_);
  if (trips_ && is_nested())
    chooser_.end_branching(script);
}

/// Fills `top`, which has no successor yet.
void Versioner::start_stretch(basic_block top, basic_block versions) {
  Script script(top);
  const Script choice = script.sibling(10);
  const Script chosen = script.sibling(100);
  script.jump_if(EQ_EXPR, chooser_.left(), Script::word(0), choice, 10);
  script.jump(chosen);
  chooser_.choose(choice, chosen);
  if (trips_) {
    chosen.set(length_, MIN_EXPR, chooser_.left(), rest_);
    chosen.set(chooser_.left(), MINUS_EXPR, chooser_.left(), length_);
    chosen.set(rest_, MINUS_EXPR, rest_, length_);
  }
  chosen.jump(Script(versions));
}

void Versioner::run_in_stretches(class loop *version, Script again) {
  edge entry = loop_preheader_edge(version);
  const Script pause = again.sibling(30);
  pause.jump(again);
  const std::vector<gphi *> state = phis_of(version->header);
  for (std::size_t i = 0; i < state.size(); ++i) {
    tree first = make_ssa_name(TREE_TYPE(saved_[i]));
    Script(entry->src).set(first, saved_[i]);
    SET_PHI_ARG_DEF(state[i], entry->dest_idx, first);
    pause.set(saved_[i], PHI_ARG_DEF_FROM_EDGE(state[i], loop_latch_edge(version)));
  }
  if (!trips_) {
    const basic_block bottom = version->latch;
    split_edge(loop_latch_edge(version));
    Script(bottom).set(chooser_.left(), MINUS_EXPR, chooser_.left(), Script::word(1));
    add_branch(single_succ_edge(bottom), NE_EXPR, chooser_.left(), Script::word(0), pause.block(),
               percent(1));
    return;
  }
  // The loop's own test moves out of it, behind that of the stretch.
  const basic_block latch = version->latch;
  const basic_block bottom = single_pred(latch);
  edge repeat = single_pred_edge(latch);
  const profile_probability of_repeating = repeat->probability;
  edge exit = bottom_exit(version);
  Script(bottom).set(length_, MINUS_EXPR, length_, Script::word(1));
  gimple_stmt_iterator last = gsi_last_bb(bottom);
  gsi_prev(&last);
  edge out = split_block(bottom, gsi_stmt(last));
  redirect_edge_succ(repeat, pause.block());
  repeat->probability = percent(5);
  exit->probability = percent(95);
  add_branch(out, EQ_EXPR, length_, Script::word(0), latch, of_repeating);
  out->dest->count = out->count();
}

/// With fewer jumps back, the version with branches makes up for the time spent on samples.
void Versioner::unroll_branching() {
  if (loop_->unroll != 0)
    return;
  if (trips_) {
    if (!is_nested()) {
      loop_->unroll = tree_num_loop_insns(loop_, &eni_size_weights) <= tiny_loop ? 4 : 2;
      cfun->has_unroll = true;
    }
    return;
  }
  auto_sbitmap exits_dropped(2);
  bitmap_clear(exits_dropped);
  initialize_original_copy_tables();
  gimple_duplicate_loop_body_to_header_edge(loop_, loop_latch_edge(loop_), 1, exits_dropped,
                                            nullptr, nullptr, DLTHE_FLAG_UPDATE_FREQ);
  free_original_copy_tables();
  update_ssa(TODO_update_ssa);
}

std::array<class loop *, 3> Versioner::run() {
  const basic_block entry = loop_preheader_edge(loop_)->src;
  const basic_block outermost =
      is_nested() ? loop_preheader_edge(superloop_at_depth(loop_, 1))->src : entry;
  const basic_block top = split_edge(loop_preheader_edge(loop_));
  split_edge(loop_preheader_edge(loop_));
  LoopCopy sampling(loop_, percent(10));
  LoopCopy selecting(loop_, percent(50));
  unroll_branching();
  const auto require = [&](LoopCopy &copy, tree_code code, Mode mode) {
    tree holds = make_ssa_name(boolean_type_node);
    Script(loop_preheader_edge(copy.loop())->src)
        .set(holds, code, chooser_.mode(), Chooser::constant(mode));
    copy.require(holds);
  };
  require(sampling, GE_EXPR, Mode::probing);
  require(selecting, EQ_EXPR, Mode::selecting);
  free_dominance_info(CDI_DOMINATORS);

  for (const Region &region : regions_) {
    flatten(region.in(selecting));
    chooser_.record(Script(sampling.of(region.head)), flatten(region.in(sampling)));
  }
  chooser_.start(Script(outermost), trips_ ? 0 : shortest_run / 2);
  enter(entry);
  const basic_block versions = single_succ(top);
  const Script again = Script(top).sibling(5);
  again.jump(Script(top));
  for (class loop *version : {loop_, selecting.loop(), sampling.loop()})
    run_in_stretches(version, again);
  remove_edge(single_succ_edge(top));
  start_stretch(top, versions);
  return {loop_, selecting.loop(), sampling.loop()};
}

} // namespace

tree trip_count(class loop *loop) {
  edge exit = bottom_exit(loop);
  tree_niter_desc count;
  if (!exit || !number_of_iterations_exit(loop, exit, &count, false) ||
      TYPE_PRECISION(TREE_TYPE(count.niter)) > 64 || contains_abnormal_ssa_name_p(count.niter) ||
      contains_abnormal_ssa_name_p(count.may_be_zero))
    return NULL_TREE;
  tree repeats = fold_build3(COND_EXPR, uint64_type_node, count.may_be_zero, Script::word(0),
                             fold_convert(uint64_type_node, count.niter));
  return fold_build2(PLUS_EXPR, uint64_type_node, repeats, Script::word(1));
}

void add_versions(class loop *loop, std::span<const Region> regions) {
  unsigned branches = 0;
  unsigned cost = 0;
  for (const Region &region : regions) {
    branches += region.branches.size();
    cost += region.cost;
  }
  tree trips = trip_count(loop);
  std::vector<Region> own(regions.begin(), regions.end());
  gimple *balance = nullptr;
  if (trips) {
    // A short run takes the loop as it was, and pays only for this test. So does any run of an
    // inner loop while its branches are predictable.
    Builder code;
    trips = code.read(code.evaluate(trips));
    code.append_to(loop_preheader_edge(loop)->src);
    LoopCopy long_run(loop, percent(60), percent(30));
    const Prelude before(long_run.loop());
    if (loop_depth(loop) > 1) {
      // One branch tests that both this and the balance are below zero.
      tree margin = before.make(MINUS_EXPR, Script::word(shortest_inner_run - 1), trips);
      // No variable may appear until the last copy is made, so the balance is filled in below.
      tree credit = before.name(trips);
      balance = SSA_NAME_DEF_STMT(credit);
      Builder both;
      tree common = make_ssa_name(uint64_type_node);
      both.add(gimple_build_assign(common, BIT_AND_EXPR, credit, margin));
      both.append_to(gimple_bb(balance));
      long_run.require(before.test(GT_EXPR, common, Script::word(INT64_MAX)));
    } else {
      long_run.require(before.test(GE_EXPR, trips, Script::word(shortest_run)));
      // Its own copy, so that a short run need not save a register for it.
      tree own_trips = make_ssa_name(uint64_type_node);
      before.append(opaque_copy(own_trips, trips));
      trips = own_trips;
    }
    loop = long_run.loop();
    for (Region &region : own)
      region = region.in(long_run);
  }
  const Chooser chooser(branches, cost);
  const auto versions = Versioner(loop, own, chooser, trips).run();
  if (balance)
    chooser.charge(balance, trips);

  free_numbers_of_iterations_estimates(cfun);
  scev_reset();
  loops_state_set(LOOPS_NEED_FIXUP);
  calculate_dominance_info(CDI_DOMINATORS);
  fix_loop_structure(nullptr);
  update_ssa(TODO_update_ssa);
  rewrite_into_loop_closed_ssa(nullptr, 0);
  // The counters' values after a stretch follow from its length, so no version need keep them.
  for (class loop *version : versions)
    final_value_replacement_loop(version);
  scev_reset();
  pad_loops(Padding::every_small_loop);
}

} // namespace superopt::select
