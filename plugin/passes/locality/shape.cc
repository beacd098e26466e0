// Follows the path through a nest on which every inner loop runs, and cuts it into segments.
#include "plugin/passes/locality/gcc_extra.h"
#include "plugin/passes/locality/nest.h"

namespace superopt::locality {
namespace {

constexpr Refusal tangled{"its branches are not nested in its loops"};

/// Whether `call` is to a function such as `sqrt`, whose only effect is to set errno.
bool only_sets_errno(gcall *call) {
  if (!gimple_call_builtin_p(call, BUILT_IN_NORMAL))
    return false;
  for (unsigned i = 0; i < gimple_call_num_args(call); ++i)
    if (!SCALAR_FLOAT_TYPE_P(TREE_TYPE(gimple_call_arg(call, i))))
      return false;
  attr_fnspec effects = gimple_call_fnspec(call);
  return effects.known_p() && !effects.global_memory_read_p() && !effects.global_memory_written_p();
}

class Tracer {
public:
  explicit Tracer(Nest &nest) : nest_(nest) {}

  /// Returns the loop's counter.
  Symbol trace(class loop *loop, std::vector<Symbol> path);

private:
  void start_segment(Symbol level);
  void add_block(basic_block block, edge only_way_in);
  void check(gimple *statement);
  edge way_into_loop(basic_block block);
  basic_block add_arms(basic_block fork);

  Nest &nest_;
};

void Tracer::start_segment(Symbol level) {
  nest_.levels[level].segments.push_back(nest_.segments.size());
  nest_.segments.emplace_back().level = level;
}

void Tracer::check(gimple *statement) {
  if (gimple_clobber_p(statement))
    return;
  if (gimple_has_volatile_ops(statement))
    throw Refusal{"it has a volatile access"};
  if (auto *call = dyn_cast<gcall *>(statement)) {
    tree result = gimple_call_lhs(call);
    if (stmt_could_throw_p(cfun, call) || (result && TREE_CODE(result) != SSA_NAME))
      throw Refusal{"it has a call"};
    if (only_sets_errno(call) && gimple_vdef(call))
      nest_.errno_calls.push_back(call);
    else if (gimple_vuse(call) || gimple_has_side_effects(call))
      throw Refusal{"it has a call"};
  } else if (!is_gimple_assign(statement) && !is_a<gphi *>(statement) &&
             !is_a<gcond *>(statement)) {
    throw Refusal{"it has a switch or an asm"};
  }
}

void Tracer::add_block(basic_block block, edge only_way_in) {
  if ((block->flags & BB_IRREDUCIBLE_LOOP) || bb_has_abnormal_pred(block))
    throw tangled;
  nest_.segments.back().blocks.push_back(block);
  for (gimple *statement : statements_of(block)) {
    check(statement);
    auto *phi = dyn_cast<gphi *>(statement);
    tree name = gimple_get_lhs(statement);
    if (phi && only_way_in) {
      nest_.copies[name] = nest_.source(PHI_ARG_DEF_FROM_EDGE(phi, only_way_in));
    } else if (name && TREE_CODE(name) == SSA_NAME) {
      nest_.values[name].segment = nest_.segments.size() - 1;
      nest_.names.push_back(name);
    }
  }
}

/// The edge out of `block` that leads to an inner loop, if the other goes round it.
edge Tracer::way_into_loop(basic_block block) {
  for (class loop *inner = block->loop_father->inner; inner; inner = inner->next)
    for (edge out : block->succs)
      if (single_pred_p(out->dest) && dominated_by_p(CDI_DOMINATORS, inner->header, out->dest))
        return out;
  return nullptr;
}

/// Adds the blocks between `fork` and the one where its arms meet, and returns that.
basic_block Tracer::add_arms(basic_block fork) {
  std::vector<edge> open(begin(fork->succs), end(fork->succs));
  const auto ways_into = [&](basic_block block) {
    return std::size_t(std::ranges::count(open, block, &edge_def::dest));
  };
  nest_.forks.insert(fork);
  while (ways_into(open[0]->dest) != open.size()) {
    const auto ready = std::ranges::find_if(open, [&](edge way) {
      return ways_into(way->dest) == EDGE_COUNT(way->dest->preds) && EDGE_COUNT(way->dest->succs) != 0 &&
             way->dest->loop_father == fork->loop_father && way->dest != fork->loop_father->latch;
    });
    if (ready == open.end())
      throw tangled;
    const basic_block block = (*ready)->dest;
    add_block(block, single_pred_p(block) ? *ready : nullptr);
    nest_.conditional_blocks.insert(block);
    if (!single_succ_p(block))
      nest_.forks.insert(block);
    std::erase_if(open, [&](edge way) { return way->dest == block; });
    open.insert(open.end(), begin(block->succs), end(block->succs));
  }
  return open[0]->dest;
}

Symbol Tracer::trace(class loop *loop, std::vector<Symbol> path) {
  const Symbol level = nest_.levels.size();
  if (level == most_loops)
    throw Refusal{"it has too many loops"};
  if (loop->force_vectorize || loop->dont_vectorize || loop->simduid || loop->unroll)
    throw Refusal{"a loop has a pragma"};
  const auto_vec<edge> exits = get_loop_exit_edges(loop);
  if (exits.length() != 1)
    throw Refusal{"a loop has several exits"};
  const edge exit = exits[0];
  if (!find_edge(exit->src, loop->latch) || !single_pred_p(loop->latch) ||
      !statements_of(loop->latch).empty() || exit->dest->loop_father != loop_outer(loop))
    throw Refusal{"a loop is not tested at its end"};
  path.push_back(level);
  nest_.levels.push_back({.loop = loop, .exit = exit, .path = path});
  start_segment(level);

  edge way_in = nullptr;
  for (basic_block block = loop->header;; block = way_in ? way_in->dest : add_arms(block)) {
    if (block->loop_father != loop) {
      if (!way_in || loop_outer(block->loop_father) != loop || block != block->loop_father->header)
        throw tangled;
      const Symbol child = trace(block->loop_father, path);
      nest_.levels[level].children.push_back(child);
      start_segment(level);
      way_in = nest_.levels[child].exit;
      continue;
    }
    if (block == loop->latch)
      throw tangled;
    add_block(block, way_in);
    if (block == exit->src)
      return level;
    way_in = single_succ_p(block) ? single_succ_edge(block) : way_into_loop(block);
    if (way_in && !single_succ_p(block))
      nest_.guards.push_back(
          {as_a<gcond *>(last_real_statement(block)), (way_in->flags & EDGE_TRUE_VALUE) != 0});
  }
}

} // namespace

void trace_shape(Nest &nest, class loop *loop) { Tracer(nest).trace(loop, {}); }

} // namespace superopt::locality
