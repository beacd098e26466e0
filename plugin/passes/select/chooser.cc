// A short probe tells cheaply that nothing changes. If something does, the sample goes on until it
// fills a word. The branches count as unpredictable if their outcomes change often and do not
// repeat with a short period, which a processor would learn.
#include "plugin/passes/select/chooser.h"

#include "plugin/gcc/selects.h"

namespace superopt::select {
namespace {

constexpr unsigned history_bits = 64;
constexpr unsigned probe_length = 16;
/// The history starts with zeros, so one change may be no change.
constexpr unsigned changes_in_probe = 2;
constexpr unsigned least_changes = 4;
/// Stretches, in iterations. A sample amid predictable data is lost time, so those are rarer. A
/// doubtful stretch follows a sample with some changes, but too few.
constexpr std::int64_t branching_length = 8192;
constexpr std::int64_t doubtful_length = 128;
constexpr std::int64_t selecting_length = 4096;

} // namespace

void Script::add(gimple *statement) const {
  gimple_stmt_iterator end = gsi_last_bb(block_);
  if (!gsi_end_p(end) && is_ctrl_stmt(gsi_stmt(end)))
    gsi_insert_before(&end, statement, GSI_SAME_STMT);
  else
    gsi_insert_after(&end, statement, GSI_NEW_STMT);
}

void Script::set(tree variable, tree value) const {
  add(useless_type_conversion_p(TREE_TYPE(variable), TREE_TYPE(value))
          ? gimple_build_assign(variable, value)
          : gimple_build_assign(variable, NOP_EXPR, value));
}

void Script::set(tree variable, tree_code code, tree a, tree b) const {
  add(gimple_build_assign(variable, code, a, b));
}

void Script::hide(tree variable) const { add(opaque_copy(variable, variable)); }

Script Script::sibling(int percent) const {
  const basic_block block = create_empty_bb(block_);
  block->count = block_->count.apply_scale(percent, 100);
  add_bb_to_loop(block, block_->loop_father);
  return Script(block);
}

void Script::jump(Script target) const {
  make_single_succ_edge(block_, target.block_, EDGE_FALLTHRU);
}

void Script::jump_if(tree_code code, tree a, tree b, Script target, int percent) {
  const Script rest = sibling(100 - percent);
  jump(target);
  add_branch(single_succ_edge(block_), code, a, b, rest.block_,
             profile_probability::guessed_always().apply_scale(100 - percent, 100));
  *this = rest;
}

void Chooser::begin(Script script, Mode mode, std::int64_t iterations) const {
  script.set(mode_, constant(mode));
  script.set(left_, iterations);
  script.set(credit_, mode == Mode::branching ? iterations : 0);
  if (mode != Mode::sampling)
    script.set(history_, std::int64_t(0));
}

void Chooser::start(Script script, std::int64_t warm_up) const {
  if (warm_up != 0)
    begin(script, Mode::branching, warm_up);
  else
    begin(script, Mode::probing, probe_length);
}

void Chooser::charge(gimple *copy, tree trips) const {
  gimple_stmt_iterator at = gsi_for_stmt(copy);
  gsi_insert_before(&at, gimple_build_assign(credit_, MINUS_EXPR, credit_, trips), GSI_SAME_STMT);
  gimple_assign_set_rhs1(copy, credit_);
  update_stmt(copy);
}

void Chooser::end_branching(Script script) const {
  tree keeps = make_ssa_name(boolean_type_node);
  script.set(keeps, NE_EXPR, mode_, constant(Mode::branching));
  tree factor = make_ssa_name(uint64_type_node);
  script.set(factor, keeps);
  script.set(left_, MULT_EXPR, left_, factor);
}

void Chooser::record(Script script, std::span<const tree> outcomes) const {
  for (tree outcome : outcomes) {
    tree bit = make_ssa_name(uint64_type_node);
    script.set(bit, outcome);
    script.set(history_, MULT_EXPR, history_, Script::word(2));
    script.set(history_, PLUS_EXPR, history_, bit);
  }
}

void Chooser::choose(Script script, Script done) const {
  const Script chosen = script.sibling(100);
  chosen.hide(mode_);
  chosen.jump(done);
  const auto outcome = [&](Mode mode, std::int64_t iterations) {
    const Script block = script.sibling(20);
    begin(block, mode, iterations);
    block.jump(chosen);
    return block;
  };
  const unsigned window = history_bits / branches_;
  const Script probe = outcome(Mode::probing, probe_length);
  const Script sample = outcome(Mode::sampling, std::max(window - probe_length, probe_length));
  const Script predictable = outcome(Mode::branching, branching_length);
  const Script doubtful = outcome(Mode::branching, doubtful_length);
  const Script unpredictable = outcome(Mode::selecting, selecting_length);
  tree zero = Script::word(0);
  tree one = Script::word(1);
  tree bits = Script::variable("bits");
  tree wanted = Script::variable("wanted");
  tree scratch = Script::variable("scratch");
  script.hide(mode_);
  script.jump_if(LT_EXPR, mode_, constant(Mode::probing), probe, 30);

  // A rare outcome makes two changes and one misprediction, which costs about as much as 50
  // instructions. So the dearer the selects are, the more changes it takes for them to pay.
  const unsigned changes = std::max((7 + cost_ / 2) * window / history_bits, least_changes);
  script.set(bits, LSHIFT_EXPR, history_, Script::word(branches_));
  script.set(bits, BIT_XOR_EXPR, bits, history_);
  script.set(bits, RSHIFT_EXPR, bits, Script::word(branches_));
  script.set(wanted, MINUS_EXPR, mode_, constant(Mode::probing));
  script.set(wanted, MULT_EXPR, wanted, Script::word(changes - changes_in_probe));
  script.set(wanted, PLUS_EXPR, wanted, Script::word(changes_in_probe));
  const Script count = script.sibling(100);
  Script too_few = script.sibling(50);
  script.jump(count);
  script = count;
  script.jump_if(EQ_EXPR, bits, zero, too_few, 30);
  script.set(scratch, MINUS_EXPR, bits, one);
  script.set(bits, BIT_AND_EXPR, bits, scratch);
  script.set(wanted, MINUS_EXPR, wanted, one);
  script.jump_if(NE_EXPR, wanted, zero, count, 50);
  too_few.jump_if(EQ_EXPR, mode_, constant(Mode::probing), predictable, 50);
  too_few.jump(doubtful);
  script.jump_if(EQ_EXPR, mode_, constant(Mode::probing), sample, 50);

  // Compares the newer half of the history with each earlier run of that length.
  script.set(bits, history_);
  script.set(wanted, history_bits / 2);
  const Script compare = script.sibling(200);
  script.jump(compare);
  script = compare;
  script.set(bits, RSHIFT_EXPR, bits, one);
  script.set(scratch, BIT_XOR_EXPR, bits, history_);
  script.set(scratch, LSHIFT_EXPR, scratch, Script::word(history_bits / 2));
  script.jump_if(EQ_EXPR, scratch, zero, predictable, 20);
  script.set(wanted, MINUS_EXPR, wanted, one);
  script.jump_if(NE_EXPR, wanted, zero, compare, 60);
  script.jump(unpredictable);
}

} // namespace superopt::select
