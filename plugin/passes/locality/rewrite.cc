#include "plugin/passes/locality/rewrite.h"

#include "plugin/gcc/loop_copy.h"
#include "plugin/gcc/overlap.h"
#include "plugin/gcc/quiet.h"
#include "plugin/gcc/ranges.h"
#include "plugin/passes/locality/sweep.h"
#include "plugin/passes/locality/transpose.h"

namespace superopt::locality {
namespace {

class Writer {
public:
  Writer(Site &site, basic_block fallback)
      : site_(site), nest_(site.nest), plan_(site.plan), builder_(site.builder),
        fallback_(fallback) {}

  void emit_tests();
  void emit_interchanged();
  void emit_tiled();

private:
  void require(tree test, profile_probability of_passing = profile_probability::very_likely());
  tree iterations(Symbol level) { return site_.scope().number(nest_.levels[level].repeats + 1); }
  void in_loops(std::span<const Symbol> levels, const std::function<void()> &body);
  void in_pieces(Symbol level, std::int64_t most, std::int64_t least,
                 const std::function<void(tree, tree)> &body);
  void emit_body(Symbol level);
  void emit_loop(Symbol level);
  void emit_tile(tree first_row, tree rows);

  Site &site_;
  const Nest &nest_;
  const Plan &plan_;
  Builder &builder_;
  basic_block fallback_;
};

void Writer::require(tree test, profile_probability of_passing) {
  builder_.require(site_.scope().translate(test), fallback_, of_passing);
}

void Writer::in_loops(std::span<const Symbol> levels, const std::function<void()> &body) {
  if (levels.empty())
    return body();
  builder_.count_to(iterations(levels[0]), [&](tree counter) {
    site_.counters[levels[0]] = counter;
    in_loops(levels.subspan(1), body);
  });
}

/// Cuts a loop into pieces of `least` to `most` iterations, and gives the start and length of each.
void Writer::in_pieces(Symbol level, std::int64_t most, std::int64_t least,
                       const std::function<void(tree, tree)> &body) {
  tree total = iterations(level);
  if (most == 0 || integer_onep(comparison(LE_EXPR, total, size_int(most))))
    return body(size_zero_node, total);
  builder_.repeat(size_zero_node, total, 2, [&](tree start) {
    tree left = builder_.compute(arithmetic(MINUS_EXPR, total, start));
    tree length = builder_.compute(arithmetic(MIN_EXPR, left, size_int(most)));
    if (least > 1) {
      // Leave enough for the last piece.
      tree excess = arithmetic(MINUS_EXPR, left, size_int(most + 1));
      length = builder_.compute(fold_build3(COND_EXPR, sizetype,
                                            comparison(LT_EXPR, excess, size_int(least - 1)),
                                            size_int(most - least), length));
    }
    body(start, length);
    return length;
  });
}

void Writer::emit_tests() {
  // Where there is nothing to test, the source's nest must still be reachable until CFG cleanup.
  require(boolean_true_node, profile_probability::always());
  for (tree test : nest_.assumptions)
    require(test);
  for (tree test : plan_.size_tests)
    require(test, profile_probability::likely());
  for (tree name : nest_.names)
    if (nest_.role(name) == Role::invariant)
      site_.scope().value(name);
  for (tree test : site_.safety.tests)
    require(test);
  for (const Inspection &inspection : site_.safety.inspections)
    in_loops(inspection.loops, [&] {
      require(are_apart(site_.scope().number(inspection.start), inspection.length,
                        inspection.store_start, inspection.store_length));
    });
}

void Writer::emit_loop(Symbol level) {
  tree total = iterations(level);
  const auto run = [&](tree first, tree end, unsigned copies) {
    builder_.when(comparison(NE_EXPR, first, end), [&] {
      class loop *loop = builder_.repeat(first, end, 2, [&](tree counter) {
        site_.counters[level] = counter;
        emit_sweep(site_, nest_.levels[level].segments[0], copies);
        return size_int(copies);
      });
      loop->unroll = 1;
    });
  };
  if (const auto jam = plan_.jam.find(level); jam != plan_.jam.end()) {
    tree jammed =
        builder_.compute(arithmetic(BIT_AND_EXPR, total, size_int(-std::int64_t(jam->second))));
    run(size_zero_node, jammed, jam->second);
    run(jammed, total, 1);
  } else {
    in_loops({&level, 1}, [&] { emit_body(level); });
  }
  site_.counters[level] = arithmetic(MINUS_EXPR, total, size_one_node);
}

void Writer::emit_body(Symbol level) {
  const Level &loop = nest_.levels[level];
  emit_sweep(site_, loop.segments[0]);
  for (std::size_t i = 0; i < loop.children.size(); ++i) {
    emit_loop(loop.children[i]);
    emit_sweep(site_, loop.segments[i + 1]);
  }
}

void Writer::emit_interchanged() {
  for (tree name : nest_.buffered)
    site_.buffers[name] = site_.new_buffer(TREE_TYPE(name), plan_.strip);
  for (const Carried &carried : nest_.carried) {
    tree name = gimple_phi_result(carried.phi);
    site_.buffers[name] = site_.new_buffer(TREE_TYPE(name), 1);
    builder_.store(element(site_.buffers[name], size_zero_node), unshare_expr(carried.first));
  }
  in_pieces(0, plan_.strip, 1, [&](tree start, tree length) {
    site_.counters[0] = start;
    site_.lanes = length;
    emit_body(0);
  });
}

void Writer::emit_tile(tree first_row, tree rows) {
  const Symbol across = *plan_.across;
  site_.counters[across] = first_row;
  std::vector<tree> tiles;
  for (const Access *load : plan_.staged) {
    const Polynomial &address = load->where.address;
    Scope scope = site_.scope();
    const Tile tile{load->reference,
                    scope.pointer(address),
                    scope.number(address.stride(plan_.lane) * (plan_.is_backward ? -1 : 1)),
                    address.stride(across).constant().value(),
                    site_.lanes,
                    rows};
    tiles.push_back(builder_.name(build_fold_addr_expr(site_.new_buffer(
        unsigned_char_type_node, plan_.strip * plan_.tile_rows * load->where.size))));
    emit_transposed(builder_, tile, tiles.back(), plan_.strip);
  }
  builder_.count_to(rows, [&](tree row) {
    site_.counters[across] = arithmetic(PLUS_EXPR, first_row, row);
    for (std::size_t i = 0; i < tiles.size(); ++i)
      site_.staged_rows[plan_.staged[i]] = builder_.compute(
          offset_by(tiles[i], arithmetic(MULT_EXPR, row,
                                         size_int(plan_.strip * plan_.staged[i]->where.size))));
    emit_sweep(site_, nest_.levels.back().segments[0]);
  });
}

void Writer::emit_tiled() {
  std::vector<Symbol> others = nest_.levels.back().path;
  std::erase(others, plan_.lane);
  std::erase(others, *plan_.across);
  const std::int64_t least = plan_.staged.empty() ? 1 : vector_bytes / plan_.staged[0]->where.size;
  in_loops(others, [&] {
    in_pieces(*plan_.across, plan_.tile_rows, least, [&](tree first_row, tree rows) {
      in_pieces(plan_.lane, plan_.strip, least, [&](tree start, tree length) {
        tree last = site_.scope().number(nest_.levels[plan_.lane].repeats);
        site_.counters[plan_.lane] =
            plan_.is_backward ? arithmetic(MINUS_EXPR, last, start) : start;
        site_.lanes = length;
        emit_tile(first_row, rows);
      });
    });
  });
}

/// After the nests, uses of the source's values become uses of whichever nest's ran.
void merge_results(const Site &site, edge from_source, edge from_new) {
  const Nest &nest = site.nest;
  const auto replace_outside = [&](tree name, tree merged) {
    imm_use_iterator users;
    gimple *user = nullptr;
    FOR_EACH_IMM_USE_STMT(user, users, name) {
      if (flow_bb_inside_loop_p(nest.loop(), gimple_bb(user)))
        continue;
      use_operand_p use = nullptr;
      // A dead end may hang off the source's nest, where the merged value is not yet defined.
      if (merged && !(is_gimple_debug(user) && is_dead_end(gimple_bb(user))))
        FOR_EACH_IMM_USE_ON_STMT(use, users) { SET_USE(use, merged); }
      else
        gimple_debug_bind_reset_value(user);
      update_stmt(user);
    }
  };
  for (std::size_t i = 0; i < nest.results.size(); ++i) {
    tree merged = copy_ssa_name(nest.results[i]);
    replace_outside(nest.results[i], merged);
    gphi *phi = create_phi_node(merged, from_new->dest);
    add_phi_arg(phi, nest.results[i], from_source, UNKNOWN_LOCATION);
    add_phi_arg(phi, site.results[i], from_new, UNKNOWN_LOCATION);
  }
  // Only debug statements are left to use the others.
  for (gimple *statement : nest.statements())
    if (tree name = name_defined_by(statement); name && std::ranges::count(nest.results, name) == 0)
      replace_outside(name, nullptr);
}

/// GCC may sink such a value out of a loop and fuse it with what follows, but not out of two
/// copies.
bool hands_on_a_float(const LoopBody &body) {
  return std::ranges::any_of(body.statements(), [&](gimple *statement) {
    return is_used_outside(statement, body.loop()) &&
           FLOAT_TYPE_P(TREE_TYPE(gimple_get_lhs(statement)));
  });
}

} // namespace

void spare_small_sizes(const Nest &nest, const Plan &plan, location_t location) {
  constexpr unsigned most_other_blocks = 16;
  const auto is_known_before = [](tree test, class loop *loop) {
    const auto find_inner_name = [](tree *at, int * /*walk_further*/, void *around) {
      const basic_block block =
          TREE_CODE(*at) == SSA_NAME ? gimple_bb(SSA_NAME_DEF_STMT(*at)) : nullptr;
      return block && flow_bb_inside_loop_p(static_cast<class loop *>(around), block) ? *at
                                                                                      : nullptr;
    };
    return !walk_tree(&test, find_inner_name, loop, nullptr);
  };
  class loop *outer = nest.loop();
  std::vector<tree> tests = plan.size_tests;
  for (class loop *wider = loop_outer(outer); loop_outer(wider); wider = loop_outer(wider)) {
    std::vector<tree> known;
    std::ranges::copy_if(tests, std::back_inserter(known),
                         [&](tree test) { return is_known_before(test, wider); });
    Flow flow(cfun);
    if (known.empty() || wider->inner->next || wider->force_vectorize ||
        wider->num_nodes > nest.loop()->num_nodes + most_other_blocks)
      break;
    if (const LoopBody body(wider, flow); body.statements().size() > 2 * nest.names.size() + 40 ||
                                          !can_copy(body) || hands_on_a_float(body))
      break;
    outer = wider;
    tests = known;
  }
  if (outer == nest.loop())
    return;
  silence_unset_variables(outer, Flow(cfun));
  LoopCopy small(outer, profile_probability::even());
  tree is_large = boolean_true_node;
  for (tree test : tests)
    is_large = fold_build2(BIT_AND_EXPR, boolean_type_node, is_large, test);
  small.require(Builder(loop_preheader_edge(small.loop())->src, location).compute(is_large), false);
}

void rewrite(const Nest &nest, const Safety &safety, const Plan &plan,
             const Contractions &contractions, location_t location) {
  silence_unset_variables(nest.loop(), Flow(cfun));
  forget_promises(nest.loop());
  free_dominance_info(CDI_DOMINATORS);
  const basic_block start = split_edge(loop_preheader_edge(nest.loop()));
  const basic_block fallback = split_edge(single_succ_edge(start));
  remove_edge(single_succ_edge(start));
  const basic_block join = split_edge(nest.levels[0].exit);
  const edge from_source = single_pred_edge(join);

  // The source's nest keeps its profile, so that GCC treats it as it would have.
  Site site{nest, safety, plan, contractions, Builder(start, location)};
  site.counters.assign(nest.levels.size(), size_zero_node);
  Writer writer(site, fallback);
  writer.emit_tests();
  if (plan.across)
    writer.emit_tiled();
  else
    writer.emit_interchanged();
  // Ending the buffers' lives lets those of other nests share their place in the frame.
  for (tree buffer : site.all_buffers)
    site.builder.store(buffer, build_clobber(TREE_TYPE(buffer)));
  merge_results(site, from_source, make_single_succ_edge(site.builder.here(), join, EDGE_FALLTHRU));

  calculate_dominance_info(CDI_DOMINATORS);
  mark_virtual_operands_for_renaming(cfun);
  update_ssa(TODO_update_ssa);
}

} // namespace superopt::locality
