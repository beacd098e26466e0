#include "plugin/passes/select/memory.h"

namespace superopt::select {
namespace {

constexpr unsigned most_statements_searched = 100;
constexpr std::size_t most_pointers = 200;

/// The pointer that `reference` goes through, or the declaration that it is part of.
tree origin_of(tree reference) {
  tree base = get_base_address(reference);
  return base && TREE_CODE(base) == MEM_REF ? TREE_OPERAND(base, 0) : base;
}

/// The pointers and objects that `statement` makes a pointer from. Empty if it does anything else.
std::vector<tree> pointer_sources(gimple *statement) {
  std::vector<tree> sources;
  if (auto *phi = dyn_cast<gphi *>(statement)) {
    sources = arguments_of(phi);
  } else if (is_gimple_assign(statement) && !gimple_vuse(statement)) {
    const tree_code code = gimple_assign_rhs_code(statement);
    if (code == POINTER_PLUS_EXPR || code == ADDR_EXPR || code == SSA_NAME)
      sources.push_back(gimple_assign_rhs1(statement));
  }
  for (tree &source : sources)
    if (TREE_CODE(source) == ADDR_EXPR)
      source = origin_of(TREE_OPERAND(source, 0));
  return sources;
}

built_in_function builtin_of(gimple *statement) {
  return gimple_call_builtin_p(statement, BUILT_IN_NORMAL)
             ? DECL_FUNCTION_CODE(gimple_call_fndecl(statement))
             : BUILT_IN_NONE;
}

/// The size that `statement` allocates, if it returns memory that nothing else points to. The
/// attribute `malloc` is not enough: it does not say that the memory can be written.
tree allocated_size(gimple *statement) {
  const auto argument = [&](unsigned i) {
    return fold_convert(sizetype, gimple_call_arg(statement, i));
  };
  // clang-format off
  switch (builtin_of(statement)) {
  case BUILT_IN_MALLOC: CASE_BUILT_IN_ALLOCA: return argument(0);
  case BUILT_IN_ALIGNED_ALLOC: return argument(1);
  case BUILT_IN_CALLOC: return fold_build2(MULT_EXPR, sizetype, argument(0), argument(1));
  default: break;
  }
  // clang-format on
  tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
  return callee && DECL_IS_REPLACEABLE_OPERATOR_NEW_P(callee) && DECL_IS_MALLOC(callee)
             ? argument(0)
             : NULL_TREE;
}

/// The one variable or call result from which `origin` is computed, or null.
tree root_of(tree origin) {
  tree root = NULL_TREE;
  std::vector<tree> pending{origin};
  std::unordered_set<tree> seen;
  std::vector<basic_block> merges;
  while (!pending.empty()) {
    tree pointer = pending.back();
    pending.pop_back();
    if (!pointer || seen.size() > most_pointers)
      return NULL_TREE;
    if (!seen.insert(pointer).second)
      continue;
    gimple *definition = TREE_CODE(pointer) == SSA_NAME ? SSA_NAME_DEF_STMT(pointer) : nullptr;
    const std::vector<tree> sources =
        definition ? pointer_sources(definition) : std::vector<tree>{};
    if (sources.empty() && std::exchange(root, pointer))
      return NULL_TREE;
    if (definition && is_a<gphi *>(definition))
      merges.push_back(gimple_bb(definition));
    std::ranges::copy(sources, std::back_inserter(pending));
  }
  if (!root || TREE_CODE(root) != SSA_NAME)
    return root;
  // Any other phi might hold what an earlier run of the allocation returned.
  const basic_block birth = gimple_bb(SSA_NAME_DEF_STMT(root));
  const auto follows_birth = [&](basic_block merge) {
    return merge != birth && dominated_by_p(CDI_DOMINATORS, merge, birth);
  };
  return birth && std::ranges::all_of(merges, follows_birth) ? root : NULL_TREE;
}

/// The statements that take the address of a local variable.
std::vector<gimple *> address_takers(tree variable) {
  struct Search {
    tree variable;
    std::vector<gimple *> found;
  } search{variable, {}};
  const auto visit = [](gimple *statement, tree object, tree, void *data) {
    if (auto *wanted = static_cast<Search *>(data); get_base_address(object) == wanted->variable)
      wanted->found.push_back(statement);
    return false;
  };
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    for (gimple *statement : statements_of(block)) {
      walk_stmt_load_store_addr_ops(statement, &search, nullptr, nullptr, visit);
      // A callee that builds its result in place is given the address.
      if (is_gimple_call(statement) && gimple_call_lhs(statement))
        visit(statement, gimple_call_lhs(statement), NULL_TREE, &search);
    }
  }
  return search.found;
}

/// Whether `user` does no more with `pointer` than to compare it or to reach memory through it.
bool keeps_no_copy(gimple *user, tree pointer) {
  // clang-format off
  switch (builtin_of(user)) {
  case BUILT_IN_MEMCPY: case BUILT_IN_MEMMOVE: case BUILT_IN_MEMSET: case BUILT_IN_MEMCMP:
  case BUILT_IN_MEMCPY_CHK: case BUILT_IN_MEMMOVE_CHK: case BUILT_IN_MEMSET_CHK:
    return !gimple_call_lhs(user);
  default: break;
  }
  // clang-format on
  if (!is_gimple_assign(user))
    return is_a<gcond *>(user);
  const tree_code code = gimple_assign_rhs_code(user);
  if (TREE_CODE_CLASS(code) == tcc_comparison || code == POINTER_DIFF_EXPR)
    return true;
  return gimple_vuse(user) && code != ADDR_EXPR && gimple_assign_rhs1(user) != pointer;
}

/// The blocks in which the address of `root` may become known elsewhere. None if they are not
/// known.
std::optional<std::vector<basic_block>> escapes_of(tree root) {
  std::vector<basic_block> escapes;
  std::vector<tree> pointers;
  const auto follow = [&](gimple *user, tree pointer) {
    if (pointer_sources(user).empty()) {
      if (!keeps_no_copy(user, pointer))
        escapes.push_back(gimple_bb(user));
    } else if (std::ranges::count(pointers, gimple_get_lhs(user)) == 0) {
      pointers.push_back(gimple_get_lhs(user));
    }
    return false;
  };
  if (TREE_CODE(root) == SSA_NAME)
    pointers.push_back(root);
  else if (TREE_ADDRESSABLE(root))
    for (gimple *user : address_takers(root))
      follow(user, NULL_TREE);
  for (std::size_t i = 0; i < pointers.size(); ++i) {
    if (i > most_pointers)
      return std::nullopt;
    has_user(pointers[i], [&](gimple *user) { return follow(user, pointers[i]); });
  }
  return escapes;
}

/// Whether control can come to `target` from one of `pending`, other than through `avoided`.
bool reaches(std::vector<basic_block> pending, basic_block target, basic_block avoided) {
  std::unordered_set<basic_block> seen(pending.begin(), pending.end());
  while (!pending.empty() && !seen.contains(target)) {
    const basic_block block = pending.back();
    pending.pop_back();
    for (edge e : block->succs)
      if (e->dest != avoided && seen.insert(e->dest).second)
        pending.push_back(e->dest);
  }
  return seen.contains(target);
}

} // namespace

bool is_same_place(tree a, tree b) {
  return size_of(a) == size_of(b) && has_plain_address(a) && has_plain_address(b) &&
         operand_equal_p(a, b);
}

std::optional<std::int64_t> distance(tree from, tree to) {
  hash_map<tree, name_expansion *> *cache = nullptr;
  aff_tree start;
  aff_tree end;
  poly_widest_int size;
  get_inner_reference_aff(from, &start, &size);
  get_inner_reference_aff(to, &end, &size);
  aff_combination_expand(&start, &cache);
  aff_combination_expand(&end, &cache);
  free_affine_expand_cache(&cache);
  aff_combination_scale(&start, -1);
  aff_combination_add(&end, &start);
  widest_int bytes;
  if (end.n != 0 || end.rest || !end.offset.is_constant(&bytes) ||
      !wi::ltu_p(wi::abs(bytes), INT32_MAX))
    return std::nullopt;
  return bytes.to_shwi();
}

bool is_barrier(gimple *statement) {
  if (is_gimple_call(statement))
    return gimple_vuse(statement) || gimple_has_side_effects(statement);
  const auto is_foreign = [](tree place) {
    return !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(get_base_address(place))));
  };
  if ((gimple_store_p(statement) && is_foreign(gimple_get_lhs(statement))) ||
      (is_load(statement) && is_foreign(gimple_assign_rhs1(statement))))
    return true;
  return is_a<gasm *>(statement) ||
         (gimple_has_volatile_ops(statement) && !gimple_clobber_p(statement));
}

Touch touched_before(tree reference, basic_block block) {
  Touch found = Touch::none;
  unsigned searched = 0;
  for (;; block = single_pred(block)) {
    for (auto at = gsi_last_nondebug_bb(block); !gsi_end_p(at); gsi_prev_nondebug(&at)) {
      gimple *statement = gsi_stmt(at);
      if (is_barrier(statement) || gimple_clobber_p(statement) ||
          ++searched > most_statements_searched)
        return found;
      if (gimple_store_p(statement) && is_same_place(gimple_get_lhs(statement), reference))
        return Touch::written;
      if (is_load(statement) && is_same_place(gimple_assign_rhs1(statement), reference))
        found = Touch::read;
    }
    if (!single_pred_p(block))
      return found;
  }
}

std::optional<FreshObject> private_object(tree reference, basic_block block) {
  tree root = root_of(origin_of(reference));
  if (!root)
    return std::nullopt;
  FreshObject object{root, NULL_TREE};
  basic_block birth = nullptr;
  if (TREE_CODE(root) == SSA_NAME) {
    object.size = allocated_size(SSA_NAME_DEF_STMT(root));
    birth = gimple_bb(SSA_NAME_DEF_STMT(root));
  } else if (VAR_P(root) && auto_var_in_fn_p(root, cfun->decl) && !TREE_READONLY(root) &&
             !TREE_THIS_VOLATILE(root)) {
    object.size = DECL_SIZE_UNIT(root);
  }
  if (!object.size)
    return std::nullopt;
  const auto escapes = escapes_of(root);
  if (!escapes || reaches(*escapes, block, birth))
    return std::nullopt;
  return object;
}

bool may_be_popped(const FreshObject &object, basic_block block) {
  gimple *birth = DECL_P(object.root) ? nullptr : SSA_NAME_DEF_STMT(object.root);
  if (!birth || !ALLOCA_FUNCTION_CODE_P(builtin_of(birth)))
    return false;
  std::vector<basic_block> ends;
  any_statement(cfun, [&](gimple *statement) {
    if (builtin_of(statement) == BUILT_IN_STACK_RESTORE && !stmt_dominates_stmt_p(statement, birth))
      ends.push_back(gimple_bb(statement));
    return false;
  });
  return reaches(ends, block, gimple_bb(birth));
}

std::optional<Stride> stride_of(tree reference, gimple *statement) {
  innermost_loop_behavior motion{};
  if (!has_plain_address(reference) ||
      !dr_analyze_innermost(&motion, reference, gimple_bb(statement)->loop_father, statement) ||
      !tree_fits_shwi_p(motion.step) || contains_abnormal_ssa_name_p(motion.base_address) ||
      contains_abnormal_ssa_name_p(motion.offset))
    return std::nullopt;
  tree offset = fold_build2(PLUS_EXPR, sizetype, fold_convert(sizetype, motion.offset),
                            fold_convert(sizetype, motion.init));
  return Stride{fold_build_pointer_plus(motion.base_address, offset), tree_to_shwi(motion.step)};
}

} // namespace superopt::select
