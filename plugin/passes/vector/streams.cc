// At -O2 GCC vectorizes only loops that need no remainder and no overlap test, which rules out
// nearly all whose count is a variable. That saves code where loops are not hot. The inner loops of
// nests mostly are, so those that compute on consecutive elements get -O3's terms. Legality stays
// the vectorizer's to decide.
#include "plugin/findings.h"
#include "plugin/gcc/loop_copy.h"
#include "plugin/gcc/quiet.h"
#include "plugin/gcc/reals.h"
#include "plugin/gcc/source.h"
#include "plugin/gcc/vector_trial.h"
#include "plugin/gcc/vectorize.h"
#include "plugin/passes/vector/parts.h"

namespace superopt::vector {
namespace {

constexpr unsigned most_stream_blocks = 6;
constexpr std::size_t most_stream_statements = 80;
constexpr std::size_t most_streams = 8;
constexpr HOST_WIDE_INT least_stream_iterations = 16;

tree reference_of(gimple *access) {
  return gimple_vdef(access) ? gimple_assign_lhs(access) : gimple_assign_rhs1(access);
}

/// By how many bytes the address moves in each iteration. Null unless that is a constant.
tree step_of(gimple *access, class loop *loop) {
  innermost_loop_behavior behaviour{};
  return dr_analyze_innermost(&behaviour, reference_of(access), loop, access) &&
                 TREE_CODE(behaviour.step) == INTEGER_CST
             ? behaviour.step
             : nullptr;
}

bool is_in_order(gimple *access, class loop *loop) {
  tree type = TREE_TYPE(reference_of(access));
  tree step = is_gimple_reg_type(type) ? step_of(access, loop) : nullptr;
  return step && (tree_int_cst_equal(step, TYPE_SIZE_UNIT(type)) ||
                  (!gimple_vdef(access) && integer_zerop(step)));
}

/// Copies and fills are left out: they are mostly short, or GCC makes calls of them.
bool computes_on_streams(class loop *loop) {
  std::vector<gimple *> accesses;
  std::size_t size = 0;
  bool computes = false;
  for (basic_block block : blocks_in(loop))
    for (gimple *statement : statements_of(block)) {
      const bool is_phi = is_a<gphi *>(statement);
      const bool sums_reals = is_phi && block == loop->header && !flag_associative_math &&
                              FLOAT_TYPE_P(TREE_TYPE(gimple_phi_result(statement)));
      if (++size > most_stream_statements || sums_reals || gimple_has_volatile_ops(statement) ||
          !(is_phi || is_a<gcond *>(statement) || is_gimple_assign(statement)))
        return false;
      if (is_phi || !gimple_vuse(statement))
        continue;
      accesses.push_back(statement);
      tree loaded = gimple_assign_lhs(statement);
      computes |= TREE_CODE(loaded) == SSA_NAME &&
                  has_user(loaded, [](gimple *user) { return !gimple_store_p(user); });
    }
  return computes &&
         std::ranges::all_of(accesses, [&](gimple *access) { return is_in_order(access, loop); });
}

/// For an access that has a step.
tree first_address(gimple *access, class loop *loop) {
  innermost_loop_behavior behaviour{};
  dr_analyze_innermost(&behaviour, reference_of(access), loop, access);
  tree address = fold_convert(sizetype, behaviour.base_address);
  for (tree term : {behaviour.offset, behaviour.init})
    address = size_binop(PLUS_EXPR, address, fold_convert(sizetype, term));
  return address;
}

/// Whether GCC could hand what is stored to a later iteration's load in a register.
bool is_soon_read(gimple *store, gimple *load, class loop *loop) {
  constexpr int farthest_bytes = 1024;
  hash_map<tree, name_expansion *> *cache = nullptr;
  aff_tree distance;
  tree_to_aff_combination_expand(
      size_binop(MINUS_EXPR, first_address(store, loop), first_address(load, loop)), sizetype,
      &distance, &cache);
  free_affine_expand_cache(&cache);
  widest_int bytes;
  return distance.n == 0 && distance.offset.is_constant(&bytes) && wi::gts_p(bytes, 0) &&
         wi::les_p(bytes, farthest_bytes);
}

/// For some cores GCC does not fuse a sum that goes round the loop in a register. Whether one does
/// depends on how many elements an iteration takes.
bool may_avoid_fusing(const LoopBody &body) {
  return param_avoid_fma_max_bits > 0 && std::ranges::any_of(body.statements(), [&](gimple *store) {
           return gimple_vdef(store) && std::ranges::any_of(body.statements(), [&](gimple *load) {
                    return gimple_assign_load_p(load) && is_soon_read(store, load, body.loop());
                  });
         });
}

/// With `-mavx512f` alone, scalars and the widest vectors fuse, and the vectors between do not.
/// With SVE, a product under the loop's mask fuses with only some sums.
bool fuses_in_all_vectors(gimple *product) {
#ifdef TARGET_SVE
  if (TARGET_SVE)
    return false;
#endif
  constexpr int vector_bytes = 16;
  tree type = TREE_TYPE(gimple_assign_lhs(product));
  return SCALAR_FLOAT_TYPE_P(type) &&
         direct_internal_fn_supported_p(
             IFN_FMA, build_vector_type(type, vector_bytes / int_size_in_bytes(type)),
             OPTIMIZE_FOR_SPEED);
}

/// GCC fuses a product with a sum in the same block. A vector loop joins blocks, moves what is
/// invariant out, and may take another of several products, so its results could differ.
bool may_fuse_differently(const LoopBody &body) {
  class loop *loop = body.loop();
  const auto is_product_of_streams = [&](gimple *statement) {
    return std::ranges::any_of(body.slice(names_used_by(statement)), [&](gimple *part) {
      return gimple_vuse(part) && !integer_zerop(step_of(part, loop));
    });
  };
  const auto product = std::ranges::find_if(body.statements(), may_contract);
  return product != body.statements().end() &&
         (loop->num_nodes > 2 || std::ranges::count_if(body.statements(), may_contract) > 1 ||
          !is_product_of_streams(*product) || !fuses_in_all_vectors(*product) ||
          may_avoid_fusing(body));
}

bool is_stream(class loop *loop, std::optional<Flow> &flow) {
  if (loop_depth(loop) < 2 || loop->num_nodes > most_stream_blocks || loop->force_vectorize ||
      loop->unroll != 0 || !single_exit(loop) || !optimize_loop_for_speed_p(loop) ||
      repeats_fewer_than(loop, least_stream_iterations) || !computes_on_streams(loop) ||
      !can_request_vectorization(loop))
    return false;
  if (!flow)
    flow.emplace(cfun);
  tree_niter_desc count;
  return !may_fuse_differently(LoopBody(loop, *flow)) &&
         number_of_iterations_exit(loop, single_exit(loop), &count, false) &&
         TREE_CODE(count.niter) != INTEGER_CST;
}

bool is_defined(tree expression, Flow &flow) {
  const auto find_undefined = [](tree *part, int * /*descend*/, void *user) -> tree {
    const bool is_undefined =
        TREE_CODE(*part) == SSA_NAME && static_cast<const Flow *>(user)->maybe_undefined(*part);
    return is_undefined ? *part : nullptr;
  };
  return !walk_tree(&expression, find_undefined, &flow, nullptr);
}

/// Rows of a few elements would spend their time on the vector loop's tests. So a nest that does
/// little but run rows of one length keeps a version for them. Returns the loop to vectorize.
class loop *request_for_long_rows(class loop *loop) {
  constexpr unsigned most_other_blocks = 5;
  constexpr std::int64_t least_repeats = 7;
  class loop *outer = loop_outer(loop);
  tree_niter_desc count;
  calculate_dominance_info(CDI_DOMINATORS);
  Flow flow(cfun);
  if (outer->num_nodes <= loop->num_nodes + most_other_blocks && !outer->inner->next &&
      number_of_iterations_exit(loop, single_exit(loop), &count, false) &&
      expr_invariant_in_loop_p(outer, count.niter) && !generic_expr_could_trap_p(count.niter) &&
      !contains_abnormal_ssa_name_p(count.niter) && is_defined(count.niter, flow) &&
      can_copy(LoopBody(outer, flow))) {
    LoopCopy copy(outer, profile_probability::likely());
    const Prelude before(copy.loop());
    tree repeats = before.evaluate(count.niter);
    copy.require(before.test(GE_EXPR, repeats, size_int(least_repeats)));
    silence_warnings(outer, flow);
    silence_warnings(copy.loop(), flow);
    loop = copy.of(loop->header)->loop_father;
    rewrite_into_loop_closed_ssa(nullptr, TODO_update_ssa);
    scev_reset();
  }
  request_vectorization(loop);
  return loop;
}

} // namespace

unsigned request_streams(function *fn) {
  std::optional<Flow> flow;
  std::vector<class loop *> loops;
  for (class loop *loop : loops_list(fn, LI_ONLY_INNERMOST))
    if (loops.size() < most_streams && is_stream(loop, flow))
      loops.push_back(loop);
  // From GCC 15 on, -O2 allows a remainder by itself.
  if (SUPEROPT_GCC_MAJOR >= 15 && !loops.empty()) {
    const VectorTrial stock = try_vectorizing(Pass::vector, [&] { return loops; });
    const std::vector<class loop *> asked = std::exchange(loops, {});
    for (std::size_t i = 0; i < stock.vectorized.size(); ++i)
      if (!stock.vectorized[i])
        loops.push_back(asked[i]);
  }
  if (loops.empty())
    return 0;
  const VectorTrial trial = try_vectorizing(Pass::vector, [&] {
    std::ranges::transform(loops, loops.begin(), request_for_long_rows);
    return loops;
  });
  bool has_changed = trial.is_child;
  for (std::size_t i = 0; i < trial.vectorized.size(); ++i) {
    const location_t location = loop_location(loops[i]);
    if (!trial.vectorized[i]) {
      decline(Pass::vector, location, "the vectorizer finds the loop illegal or no gain");
    } else if (claim_change()) {
      request_for_long_rows(loops[i]);
      has_changed = true;
      record(Pass::vector, fn->decl, location,
             {.tag = "VECTOR", .message = "the inner loop is vectorized as at -O3"});
    }
  }
  return has_changed ? TODO_cleanup_cfg : 0;
}

} // namespace superopt::vector
