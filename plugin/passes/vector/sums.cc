// Rolls an unrolled integer sum into a loop, which GCC vectorizes and unrolls again.
//
// Terms of one formula, each of whose loads moves on by one element from term to term, become the
// loop. It stands where the sum ends, and memory is there as each of those loads saw it. It reads
// the same elements and does the same operations on them. Only the order of the additions changes,
// so they are done unsigned.
#include "plugin/findings.h"
#include "plugin/gcc/quiet.h"
#include "plugin/gcc/statements.h"
#include "plugin/gcc/vector_trial.h"
#include "plugin/passes/vector/parts.h"
#include "plugin/passes/vector/term.h"

namespace superopt::vector {
namespace {

constexpr std::size_t least_terms = 8;
constexpr std::size_t most_terms = 1024;
/// Fewer do not pay for adding up the lanes.
constexpr std::size_t least_operations = 40;
constexpr std::int64_t vector_bytes = 16;

struct Summand {
  tree value;
  bool is_negated;
};

struct Sum {
  gassign *root;
  std::vector<Term> rolled;
  bool is_negated; ///< Whether those are all subtracted.
  std::vector<Summand> others;
};

bool is_addition(const gimple *statement) {
  return is_gimple_assign(statement) && (gimple_assign_rhs_code(statement) == PLUS_EXPR ||
                                         gimple_assign_rhs_code(statement) == MINUS_EXPR);
}

/// The addition that `value` is, if all that it does is feed the one that reads it.
gassign *partial_sum(tree value, basic_block block) {
  if (TREE_CODE(value) != SSA_NAME || !has_single_use(value))
    return nullptr;
  auto *definition = dyn_cast<gassign *>(SSA_NAME_DEF_STMT(value));
  return definition && gimple_bb(definition) == block && is_addition(definition) ? definition
                                                                                 : nullptr;
}

bool ends_sum(gimple *statement) {
  if (!is_addition(statement))
    return false;
  tree result = gimple_assign_lhs(statement);
  const basic_block block = gimple_bb(statement);
  return TREE_CODE(TREE_TYPE(result)) == INTEGER_TYPE &&
         (!partial_sum(result, block) || has_user(result, [&](gimple *user) {
           return gimple_bb(user) != block || !is_addition(user);
         }));
}

std::vector<Summand> summands_of(gassign *root) {
  std::vector<Summand> summands;
  for (std::vector<std::pair<gassign *, bool>> pending{{root, false}}; !pending.empty();) {
    const auto [addition, is_negated] = pending.back();
    pending.pop_back();
    const bool subtracts = gimple_assign_rhs_code(addition) == MINUS_EXPR;
    for (const Summand &each : {Summand{gimple_assign_rhs1(addition), is_negated},
                                Summand{gimple_assign_rhs2(addition), is_negated != subtracts}})
      if (gassign *part = partial_sum(each.value, gimple_bb(root)))
        pending.emplace_back(part, each.is_negated);
      else
        summands.push_back(each);
  }
  return summands;
}

/// How far each load moves between two terms. Empty unless that is one element or none.
std::vector<std::int64_t> steps_between(const Term &earlier, const Term &later) {
  std::vector<std::int64_t> steps;
  for (std::size_t i = 0; i < earlier.loads.size(); ++i) {
    const auto step = std::int64_t(std::uint64_t(later.loads[i].offset) - earlier.loads[i].offset);
    if (step != 0 && step != earlier.loads[i].size && step != -earlier.loads[i].size)
      return {};
    steps.push_back(step);
  }
  return steps;
}

/// Among terms of one shape: the longest run with equal steps, cut to whole vectors.
std::span<const Term> longest_run(std::vector<Term> &terms) {
  const auto offsets = [](const Term &term) {
    std::vector<std::int64_t> all;
    std::ranges::transform(term.loads, std::back_inserter(all), &Load::offset);
    return all;
  };
  std::ranges::stable_sort(terms, {}, offsets);
  std::span<const Term> longest;
  for (std::size_t first = 0, end = 0; first + 1 < terms.size(); first = end - 1) {
    const std::vector<std::int64_t> steps = steps_between(terms[first], terms[first + 1]);
    for (end = first + 2; end < terms.size() && steps_between(terms[end - 1], terms[end]) == steps;)
      ++end;
    std::int64_t lanes = 0;
    for (const std::int64_t step : steps)
      lanes = step == 0 ? lanes : std::max(lanes, vector_bytes / std::abs(step));
    if (lanes > 2 && (end - first) / lanes * lanes > longest.size())
      longest = std::span(terms).subspan(first, (end - first) / lanes * lanes);
  }
  return longest;
}

std::optional<Sum> rollable_sum(gassign *root) {
  const std::vector<Summand> summands = summands_of(root);
  // The life of a name that meets an abnormal edge cannot be made longer.
  const auto is_abnormal = [](const Summand &each) {
    return contains_abnormal_ssa_name_p(each.value);
  };
  if (summands.size() < least_terms || summands.size() > most_terms ||
      std::ranges::any_of(summands, is_abnormal))
    return std::nullopt;
  const TermReader reader(root);
  std::map<std::pair<std::string, bool>, std::size_t> shapes;
  std::vector<std::pair<std::vector<Term>, bool>> groups;
  for (const auto &[value, is_negated] : summands)
    if (TREE_CODE(value) == SSA_NAME && has_single_use(value)) {
      Term term = reader.read(value);
      const auto [entry, is_new] = shapes.emplace(std::pair(term.shape, is_negated), groups.size());
      if (is_new)
        groups.emplace_back(std::vector<Term>(), is_negated);
      groups[entry->second].first.push_back(std::move(term));
    }
  Sum sum{root};
  for (auto &[terms, is_negated] : groups)
    if (const std::span<const Term> run = longest_run(terms); run.size() > sum.rolled.size())
      sum = {root, {run.begin(), run.end()}, is_negated};
  const std::size_t length = sum.rolled.size();
  if (length < least_terms || length * (sum.rolled[0].operations + 1) < least_operations)
    return std::nullopt;
  std::ranges::copy_if(summands, std::back_inserter(sum.others), [&](const Summand &each) {
    return std::ranges::count(sum.rolled, each.value, &Term::value) == 0;
  });
  return sum;
}

gimple_seq silent_at(gimple_seq code, location_t location) {
  for (gimple_stmt_iterator at = gsi_start(code); !gsi_end_p(at); gsi_next(&at)) {
    gimple_set_location(gsi_stmt(at), location);
    silence(gsi_stmt(at));
  }
  return code;
}

/// An empty loop of one block just before `statement`, which is to run `count` times.
class loop *add_loop_before(gimple *statement, std::size_t count) {
  gimple_stmt_iterator previous = gsi_for_stmt(statement);
  gsi_prev(&previous);
  const basic_block body = split_edge(split_block(gimple_bb(statement), gsi_stmt(previous)));
  edge out = single_succ_edge(body);
  edge back = make_edge(body, body, EDGE_TRUE_VALUE);
  out->flags = EDGE_FALSE_VALUE;
  out->probability = profile_probability::guessed_always().apply_scale(1, std::int64_t(count));
  back->probability = out->probability.invert();
  body->count = body->count.apply_scale(std::int64_t(count), 1);
  class loop *loop = alloc_loop();
  loop->header = loop->latch = body;
  add_loop(loop, body->loop_father);
  // Too few for the loop as it is, and enough once it is vectorized.
  loop->unroll = std::uint16_t(count / 2);
  cfun->has_unroll = true;
  return loop;
}

/// The element `index` steps from `first`. Its type says no more about aliasing than that of
/// `first`.
tree element(const Load &first, std::int64_t step, tree index, gimple_seq *before,
             gimple_seq *code) {
  mark_addressable(first.reference);
  gimple_seq start = nullptr;
  tree value_of_address = force_gimple_operand(build_fold_addr_expr(unshare_expr(first.reference)),
                                               &start, true, nullptr);
  tree address = make_ssa_name(TREE_TYPE(value_of_address));
  gimple_seq_add_seq(before, start);
  gimple_seq_add_stmt(before, gimple_build_assign(address, value_of_address));
  address = gimple_build(code, POINTER_PLUS_EXPR, TREE_TYPE(address), address,
                         gimple_build(code, MULT_EXPR, sizetype, index, size_int(step)));
  tree type = TYPE_MAIN_VARIANT(TREE_TYPE(first.reference));
  tree aligned =
      build_aligned_type(type, std::min(get_object_alignment(first.reference), TYPE_ALIGN(type)));
  tree value = make_ssa_name(type);
  tree alias_type = get_alias_set(first.reference) == get_alias_set(type) ? build_pointer_type(type)
                                                                          : ptr_type_node;
  gimple_seq_add_stmt(code, gimple_build_assign(value, build2(MEM_REF, aligned, address,
                                                              build_int_cst(alias_type, 0))));
  return value;
}

class loop *roll(const Sum &sum) {
  tree result = gimple_assign_lhs(sum.root);
  tree type = unsigned_type_for(TREE_TYPE(result));
  const Term &first = sum.rolled[0];
  const std::vector<std::int64_t> steps = steps_between(first, sum.rolled[1]);
  tree index = make_ssa_name(sizetype);
  tree total = make_ssa_name(type);
  gimple_seq before = nullptr;
  gimple_seq code = nullptr;
  const auto load = [&](std::size_t i) {
    return element(first.loads[i], steps[i], index, &before, &code);
  };
  SSA_NAME_DEF_STMT(index) = SSA_NAME_DEF_STMT(total) = gimple_build_nop();
  tree term = TermReader(sum.root).compute(first, load, &code);
  tree next_total = gimple_build(&code, PLUS_EXPR, type, total, gimple_convert(&code, type, term));
  tree next_index = gimple_build(&code, PLUS_EXPR, sizetype, index, size_one_node);
  gimple_seq_add_stmt(
      &code, gimple_build_cond(LT_EXPR, next_index, size_int(sum.rolled.size()), nullptr, nullptr));

  const location_t location = gimple_location(sum.root);
  gimple_stmt_iterator position = gsi_for_stmt(sum.root);
  gsi_insert_seq_before(&position, silent_at(before, location), GSI_SAME_STMT);
  class loop *loop = add_loop_before(sum.root, sum.rolled.size());
  for (const auto &[name, next] : {std::pair(index, next_index), std::pair(total, next_total)}) {
    gphi *phi = create_phi_node(name, loop->header);
    for (edge in : loop->header->preds)
      add_phi_arg(phi, in->src == loop->header ? next : build_zero_cst(TREE_TYPE(name)), in,
                  UNKNOWN_LOCATION);
  }
  gimple_stmt_iterator inside = gsi_last_bb(loop->header);
  gsi_insert_seq_after(&inside, silent_at(code, location), GSI_NEW_STMT);

  gimple_seq after = nullptr;
  if (sum.is_negated)
    next_total = gimple_build(&after, NEGATE_EXPR, type, next_total);
  for (const auto &[value, is_negated] : sum.others)
    next_total = gimple_build(&after, is_negated ? MINUS_EXPR : PLUS_EXPR, type, next_total,
                              gimple_convert(&after, type, value));
  next_total = gimple_convert(&after, TREE_TYPE(result), next_total);
  position = gsi_for_stmt(sum.root);
  gsi_insert_seq_before(&position, silent_at(after, location), GSI_SAME_STMT);
  gimple_assign_set_rhs_from_tree(&position, next_total);
  update_stmt(gsi_stmt(position));
  return loop;
}

/// The last first, since a loop parts the block of the sums after it from their terms.
std::vector<Sum> rollable_sums(function *fn) {
  std::vector<Sum> sums;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, fn) {
    for (auto at = gsi_last_nondebug_bb(block); !gsi_end_p(at); gsi_prev_nondebug(&at))
      if (ends_sum(gsi_stmt(at)) && optimize_bb_for_speed_p(block))
        if (std::optional<Sum> sum = rollable_sum(as_a<gassign *>(gsi_stmt(at))))
          sums.push_back(std::move(*sum));
  }
  return sums;
}

} // namespace

unsigned roll_sums(function *fn) {
  const std::vector<Sum> sums = POINTER_SIZE == 64 ? rollable_sums(fn) : std::vector<Sum>();
  if (sums.empty())
    return 0;
  const VectorTrial trial = try_vectorizing(Pass::vector, [&] {
    calculate_dominance_info(CDI_DOMINATORS);
    std::vector<class loop *> loops;
    std::ranges::transform(sums, std::back_inserter(loops), roll);
    return loops;
  });
  bool has_changed = trial.is_child;
  for (std::size_t i = 0; i < trial.vectorized.size(); ++i) {
    const location_t location = gimple_location(sums[i].root);
    const auto terms = std::ssize(sums[i].rolled);
    if (!trial.vectorized[i]) {
      decline(Pass::vector, location, "the sum would not vectorize as a loop");
    } else if (claim_change()) {
      calculate_dominance_info(CDI_DOMINATORS);
      roll(sums[i]);
      has_changed = true;
      record(Pass::vector, fn->decl, location,
             {.tag = "VECTOR",
              .message = fmt::format("{} terms of a sum are computed in vectors", terms),
              .facts = {{"terms", terms}}});
    }
  }
  if (!has_changed)
    return 0;
  mark_virtual_operands_for_renaming(fn);
  loops_state_set(LOOPS_NEED_FIXUP);
  return TODO_update_ssa | TODO_cleanup_cfg;
}

} // namespace superopt::vector
