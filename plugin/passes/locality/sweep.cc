#include "plugin/passes/locality/sweep.h"

#include "plugin/gcc/vectorize.h"
#include "plugin/passes/locality/fence.h"
#include "plugin/passes/locality/stack.h"
#include "plugin/passes/locality/transpose.h"

namespace superopt::locality {
namespace {

/// A place in memory that is held in a register while several copies of a segment run.
struct Cell {
  const Access *access;
  tree variable; ///< It is put into SSA form afterwards.
  bool is_stored = false;
};

class Sweep {
public:
  Sweep(Site &site, unsigned rank)
      : site_(site), nest_(site.nest), builder_(site.builder), rank_(rank),
        segment_(nest_.segments[rank]), level_(nest_.levels[segment_.level]) {}

  void emit(unsigned copies);

private:
  [[nodiscard]] std::vector<std::pair<tree, tree>> outputs() const;
  void emit_lane(tree index, unsigned copies);
  void load_inputs(Scope &scope, tree index);
  void copy_blocks(Scope &scope, tree index);
  void copy_statement(Scope &scope, gimple *statement, tree index);
  Cell *cell_of(const Access *access);
  void load_cells(Scope &scope);
  tree place_of(Scope &scope, const Access *access, tree index);
  bool copy_as_integer(tree load, tree store) const;
  void copy_reordered(Scope &scope, gimple *step);

  Site &site_;
  const Nest &nest_;
  Builder &builder_;
  unsigned rank_;
  const Segment &segment_;
  const Level &level_;
  std::vector<Carried> carried_;
  Scope::Names state_; ///< What phis hold at the start of the next copy.
  std::vector<Cell> cells_;
};

/// Each buffer that the segment writes, by its name, and the value that goes into it.
std::vector<std::pair<tree, tree>> Sweep::outputs() const {
  std::vector<std::pair<tree, tree>> found;
  for (tree name : nest_.buffered) {
    const auto level = nest_.level_headed_by(SSA_NAME_DEF_STMT(name));
    auto *phi = dyn_cast<gphi *>(SSA_NAME_DEF_STMT(name));
    if (!level && nest_.values.at(name).segment == rank_)
      found.emplace_back(name, name);
    else if (level && nest_.levels[*level].segments.front() == rank_ + 1)
      found.emplace_back(name, nest_.first(phi));
    else if (level && nest_.levels[*level].segments.back() == rank_)
      found.emplace_back(name, nest_.next(phi));
  }
  return found;
}

/// They come first, so that they are there for every arm of a branch.
void Sweep::load_inputs(Scope &scope, tree index) {
  for (const auto &[name, value] : state_)
    scope.define(name, value);
  for (tree name : segment_.inputs)
    if (nest_.role(name) != Role::data)
      scope.value(name);
    else if (!state_.contains(name))
      scope.define(name, builder_.name(element(site_.buffers.at(nest_.home(name, rank_)), index)));
}

Cell *Sweep::cell_of(const Access *access) {
  const auto found = std::ranges::find_if(cells_, [&](const Cell &cell) {
    return site_.safety.cells.contains(access) &&
           cell.access->where.address == access->where.address;
  });
  return found == cells_.end() ? nullptr : &*found;
}

void Sweep::load_cells(Scope &scope) {
  for (const Access &access : nest_.accesses)
    if (access.where.segment == rank_ && site_.safety.cells.contains(&access) &&
        !cell_of(&access)) {
      cells_.push_back({&access, create_tmp_reg(TREE_TYPE(access.reference))});
      builder_.store(cells_.back().variable, builder_.name(scope.reference(access, builder_)));
    }
}

tree Sweep::place_of(Scope &scope, const Access *access, tree index) {
  if (Cell *cell = cell_of(access)) {
    cell->is_stored |= access->writes;
    return cell->variable;
  }
  if (!site_.staged_rows.contains(access))
    return access ? scope.reference(*access, builder_) : nullptr;
  tree offset = arithmetic(MULT_EXPR, index, size_int(access->where.size));
  return staged_reference(TREE_TYPE(access->reference),
                          builder_.compute(offset_by(site_.staged_rows[access], offset)),
                          access->where.size);
}

/// Copies a small structure, such as a pixel, as an integer, which the vectorizer can handle.
bool Sweep::copy_as_integer(tree load, tree store) const {
  const std::int64_t size = int_size_in_bytes(TREE_TYPE(store));
  if (TREE_CODE(load) != MEM_REF || size > UNITS_PER_WORD ||
      !std::has_single_bit(std::uint64_t(size)))
    return false;
  tree integer = build_nonstandard_integer_type(size * BITS_PER_UNIT, 1);
  for (tree reference : {load, store})
    TREE_TYPE(reference) = build_aligned_type(integer, TYPE_ALIGN(TREE_TYPE(reference)));
  builder_.store(store, builder_.name(load));
  return true;
}

/// In another order a partial sum could overflow where none of the source's did.
void Sweep::copy_reordered(Scope &scope, gimple *step) {
  tree type = TREE_TYPE(gimple_assign_lhs(step));
  const auto operand = [&](tree value) {
    return fold_convert(unsigned_type_for(type), scope.value(value));
  };
  tree left = operand(gimple_assign_rhs1(step));
  tree sum = build2(PLUS_EXPR, unsigned_type_for(type), left, operand(gimple_assign_rhs2(step)));
  scope.define(gimple_assign_lhs(step),
               builder_.compute(build1(NOP_EXPR, type, builder_.compute(sum))));
}

void Sweep::copy_statement(Scope &scope, gimple *statement, tree index) {
  tree result = gimple_get_lhs(statement);
  if (nest_.reordered.contains(statement) && gimple_assign_rhs_code(statement) == PLUS_EXPR &&
      INTEGRAL_TYPE_P(TREE_TYPE(result)))
    return copy_reordered(scope, statement);
  gimple *copy = site_.contractions.pinned(nest_, statement,
                                           [&](tree operand) { return scope.value(operand); });
  if (copy) {
    gimple_set_lhs(copy, make_ssa_name(TREE_TYPE(result)));
    builder_.append(copy);
  } else {
    tree load = place_of(scope, nest_.access(statement, false), index);
    tree store = place_of(scope, nest_.access(statement, true), index);
    if (load && store && copy_as_integer(load, store))
      return;
    copy = scope.copy(statement, builder_, load, store);
  }
  if (result && TREE_CODE(result) == SSA_NAME)
    scope.define(result, gimple_get_lhs(copy));
}

void Sweep::copy_blocks(Scope &scope, tree index) {
  const auto branches = [&](basic_block block) {
    return nest_.forks.contains(block) || nest_.conditional_blocks.contains(block);
  };
  // Where the copy of each block that takes part in a branch ends.
  std::unordered_map<basic_block, basic_block> ends;
  basic_block last_fork = nullptr;
  auto statement = segment_.needed.begin();
  for (basic_block block : segment_.blocks) {
    std::vector<std::pair<edge, edge>> ways_in;
    if (last_fork) {
      const basic_block fork = ends.at(last_fork);
      builder_.move_to(builder_.new_block(
          nest_.conditional_blocks.contains(block)
              ? fork->count.apply_probability(block->count.probability_in(last_fork->count))
              : fork->count));
      for (edge way : block->preds)
        if (ends.contains(way->src)) {
          ways_in.emplace_back(
              way, make_edge(ends[way->src], builder_.here(),
                             way->flags & (EDGE_TRUE_VALUE | EDGE_FALSE_VALUE | EDGE_FALLTHRU)));
          ways_in.back().second->probability = way->probability;
        }
    }
    for (; statement != segment_.needed.end() && gimple_bb(*statement) == block; ++statement) {
      auto *phi = dyn_cast<gphi *>(*statement);
      if (!phi) {
        copy_statement(scope, *statement, index);
        continue;
      }
      gphi *copy =
          create_phi_node(make_ssa_name(TREE_TYPE(gimple_phi_result(phi))), builder_.here());
      for (const auto &[way, new_way] : ways_in)
        add_phi_arg(copy, scope.value(PHI_ARG_DEF_FROM_EDGE(phi, way)), new_way, UNKNOWN_LOCATION);
      scope.define(gimple_phi_result(phi), gimple_phi_result(copy));
    }
    if (branches(block))
      ends[block] = builder_.here();
    if (!nest_.conditional_blocks.contains(block))
      last_fork = nest_.forks.contains(block) ? block : nullptr;
  }
}

void Sweep::emit_lane(tree index, unsigned copies) {
  class loop *loop = builder_.here()->loop_father;
  const Lanes lanes{site_.plan.lane, site_.plan.is_backward ? -1 : 1, index, loop};
  builder_.append(new_fence());
  const edge entry = loop_preheader_edge(loop);
  std::vector<gphi *> running;
  for (const Carried &carried : carried_) {
    tree name = gimple_phi_result(carried.phi);
    tree first = builder_.at(entry->src).name(element(site_.buffers.at(name), size_zero_node));
    running.push_back(create_phi_node(make_ssa_name(TREE_TYPE(name)), loop->header));
    add_phi_arg(running.back(), first, entry, UNKNOWN_LOCATION);
    state_[name] = gimple_phi_result(running.back());
  }

  std::optional<Scope> scope;
  std::vector<tree> counters = site_.counters;
  for (unsigned copy = 0; copy < copies; ++copy) {
    counters[segment_.level] =
        arithmetic(PLUS_EXPR, site_.counters[segment_.level], size_int(copy));
    scope.emplace(nest_, builder_, site_.invariants, counters, lanes);
    load_inputs(*scope, index);
    load_cells(*scope);
    copy_blocks(*scope, index);
    if (level_.children.empty())
      for (gphi *phi : level_.state)
        state_[gimple_phi_result(phi)] = scope->value(nest_.next(phi));
    for (const Carried &carried : carried_)
      state_[gimple_phi_result(carried.phi)] = scope->value(nest_.next(carried.phi));
  }

  for (const Cell &cell : cells_)
    if (cell.is_stored) {
      tree place = scope->reference(*cell.access, builder_);
      builder_.store(place, builder_.name(cell.variable));
    }
  for (const auto &[name, value] : outputs()) {
    tree place = element(site_.buffers.at(name), index);
    builder_.store(place, scope->value(value));
  }
  for (std::size_t i = 0; i < carried_.size(); ++i)
    add_phi_arg(running[i], state_[gimple_phi_result(carried_[i].phi)], loop_latch_edge(loop),
                UNKNOWN_LOCATION);
  if (rank_ + 1 == nest_.segments.size())
    for (tree result : nest_.results) {
      const auto total = std::ranges::find_if(nest_.carried, [&](const Carried &carried) {
        return nest_.segments[carried.segment].level != 0 &&
               nest_.next(carried.phi) == nest_.source(result);
      });
      site_.results.push_back(
          total == nest_.carried.end()
              ? scope->value(result)
              : builder_.name(
                    element(site_.buffers.at(gimple_phi_result(total->phi)), size_zero_node)));
    }
}

void Sweep::emit(unsigned copies) {
  std::ranges::copy_if(nest_.carried, std::back_inserter(carried_),
                       [&](const Carried &carried) { return carried.segment == rank_; });
  const bool gives_results = rank_ + 1 == nest_.segments.size() && !nest_.results.empty();
  if (segment_.needed.empty() && outputs().empty() && carried_.empty() && !gives_results)
    return;
  class loop *loop = builder_.count_to(site_.lanes, [&](tree index) { emit_lane(index, copies); });
  for (const Carried &carried : carried_) {
    tree name = gimple_phi_result(carried.phi);
    builder_.store(element(site_.buffers.at(name), size_zero_node), state_[name]);
  }
  if (!site_.safety.serial_segments.contains(rank_))
    loop->safelen = INT_MAX;
  // Copies for each short length, which -O3 would make, would double the size of the nest.
  loop->unroll = 1;
  // A product that has become a call no longer keeps GCC from running it in every lane.
  forbid_differing_vectors(loop);
  request_vectorization(loop);
}

} // namespace

tree Site::new_buffer(tree element, std::int64_t length) {
  tree buffer = create_tmp_var(build_array_type_nelts(TYPE_MAIN_VARIANT(element), length), "strip");
  SET_DECL_ALIGN(buffer, std::max<unsigned>(DECL_ALIGN(buffer), vector_bytes * BITS_PER_UNIT));
  suppress_warning(buffer);
  note_buffer(buffer);
  return all_buffers.emplace_back(buffer);
}

void emit_sweep(Site &site, unsigned segment, unsigned copies) {
  Sweep(site, segment).emit(copies);
}

} // namespace superopt::locality
