// Follows the path through a nest on which every inner loop runs, and cuts it into segments.

#include "plugin/gcc/reals.h"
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

bool is_never_taken(edge way) {
  const auto uses_nothing = [](gimple *statement) { return names_used_by(statement).empty(); };
  return is_dead_end(way->dest) && std::ranges::all_of(statements_of(way->dest), uses_nothing);
}

std::vector<edge> taken_among(std::span<const edge> ways) {
  std::vector<edge> taken;
  std::ranges::remove_copy_if(ways, std::back_inserter(taken), is_never_taken);
  return taken;
}

class Tracer {
public:
  explicit Tracer(Nest &nest) : nest_(nest) {}

  /// Returns the loop's counter.
  Symbol trace(class loop *loop, std::vector<Symbol> path);

private:
  void start_segment(Symbol level);
  void add_block(basic_block block, const std::vector<edge> &ways_in);
  void check(gimple *statement);
  edge way_into_loop(basic_block block);
  std::vector<edge> add_arms(basic_block fork);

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
  // Only arms are skipped in some lanes. Everything else runs whenever the new nest does.
  if (nest_.conditional_blocks.contains(gimple_bb(statement)) ? may_raise_as_vector(statement)
                                                              : may_signal_as_vector(statement))
    throw Refusal{"vectors may raise a floating-point exception"};
  if (auto *call = dyn_cast<gcall *>(statement)) {
    tree result = gimple_call_lhs(call);
    if (stmt_could_throw_p(cfun, call) || (result && TREE_CODE(result) != SSA_NAME))
      throw Refusal{"it has a call"};
    if (may_round_as_vector(call))
      throw Refusal{"a function's vector variant may round differently"};
    if (only_sets_errno(call) && gimple_vdef(call))
      nest_.errno_calls.push_back(call);
    else if (gimple_vuse(call) || gimple_has_side_effects(call))
      throw Refusal{"it has a call"};
  } else if (!is_gimple_assign(statement) && !is_a<gphi *>(statement) &&
             !is_a<gcond *>(statement)) {
    throw Refusal{"it has a switch or an asm"};
  }
}

void Tracer::add_block(basic_block block, const std::vector<edge> &ways_in) {
  if ((block->flags & BB_IRREDUCIBLE_LOOP) || bb_has_abnormal_pred(block))
    throw tangled;
  nest_.segments.back().blocks.push_back(block);
  for (gimple *statement : statements_of(block)) {
    check(statement);
    auto *phi = dyn_cast<gphi *>(statement);
    tree name = name_defined_by(statement);
    const auto argument = [&](edge way) { return nest_.source(PHI_ARG_DEF_FROM_EDGE(phi, way)); };
    if (phi && !ways_in.empty() && std::ranges::all_of(ways_in, [&](edge way) {
          return argument(way) == argument(ways_in[0]);
        })) {
      nest_.copies[name] = argument(ways_in[0]);
    } else if (name) {
      if (int_size_in_bytes(TREE_TYPE(name)) <= 0)
        throw Refusal{"a value has no fixed size"};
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

/// Adds the blocks between `fork` and the one where its arms meet, and returns the edges into that.
std::vector<edge> Tracer::add_arms(basic_block fork) {
  // Jump threading may lead into an arm from a path that skips an inner loop. Such edges do not
  // count.
  class loop *loop = fork->loop_father;
  std::unordered_set<basic_block> reached;
  const auto reach = [&](const auto &self, basic_block block) -> void {
    if (block != loop->latch && flow_bb_inside_loop_p(loop, block) && reached.insert(block).second)
      for (edge out : block->succs)
        self(self, out->dest);
  };
  reach(reach, fork);
  const auto ways_into = [&](basic_block block) {
    std::vector<edge> ways;
    std::copy_if(begin(block->preds), end(block->preds), std::back_inserter(ways),
                 [&](edge way) { return reached.contains(way->src); });
    return ways;
  };

  std::vector<edge> open(begin(fork->succs), end(fork->succs));
  const auto open_into = [&](basic_block block) {
    return std::size_t(std::ranges::count(open, block, &edge_def::dest));
  };
  nest_.forks.insert(fork);
  while (open_into(open[0]->dest) != open.size()) {
    const auto ready = std::ranges::find_if(open, [&](edge way) {
      return reached.contains(way->dest) && way->dest->loop_father == loop &&
             open_into(way->dest) == ways_into(way->dest).size();
    });
    if (ready == open.end())
      throw tangled;
    const basic_block block = (*ready)->dest;
    nest_.conditional_blocks.insert(block);
    add_block(block, ways_into(block));
    if (!single_succ_p(block))
      nest_.forks.insert(block);
    std::erase_if(open, [&](edge way) { return way->dest == block; });
    open.insert(open.end(), begin(block->succs), end(block->succs));
  }
  return open;
}

Symbol Tracer::trace(class loop *loop, std::vector<Symbol> path) {
  const Symbol level = nest_.levels.size();
  if (level == most_loops)
    throw Refusal{"it has too many loops"};
  if (loop->force_vectorize || loop->dont_vectorize || loop->simduid || loop->unroll)
    throw Refusal{"a loop has a pragma"};
  const auto_vec<edge> all_exits = get_loop_exit_edges(loop);
  const std::vector<edge> exits = taken_among({all_exits.address(), all_exits.length()});
  if (exits.size() != 1)
    throw Refusal{"a loop has several exits"};
  const edge exit = exits[0];
  if (!find_edge(exit->src, loop->latch) || !single_pred_p(loop->latch) ||
      !statements_of(loop->latch).empty() || exit->dest->loop_father != loop_outer(loop))
    throw Refusal{"a loop is not tested at its end"};
  path.push_back(level);
  nest_.levels.push_back({.loop = loop, .exit = exit, .path = path});
  start_segment(level);

  std::vector<edge> ways_in;
  for (basic_block block = loop->header;; block = ways_in[0]->dest) {
    if (block->loop_father != loop) {
      if (loop_outer(block->loop_father) != loop || block != block->loop_father->header)
        throw tangled;
      const Symbol child = trace(block->loop_father, path);
      nest_.levels[level].children.push_back(child);
      start_segment(level);
      ways_in = {nest_.levels[child].exit};
      continue;
    }
    if (block == loop->latch)
      throw tangled;
    add_block(block, ways_in);
    if (block == exit->src)
      return level;
    ways_in = taken_among({block->succs->address(), block->succs->length()});
    if (ways_in.size() == 1)
      continue;
    if (edge entry = way_into_loop(block)) {
      nest_.guards.push_back({as_a<gcond *>(last_real_statement(block)), entry});
      ways_in = {entry};
    } else {
      ways_in = add_arms(block);
    }
  }
}

} // namespace

void trace_shape(Nest &nest, class loop *loop) { Tracer(nest).trace(loop, {}); }

} // namespace superopt::locality
