#include "plugin/passes/ipa/gain.h"

#include "plugin/passes/ipa/budget.h"
#include "plugin/passes/ipa/math_calls.h"
#include "plugin/passes/ipa/reciprocal.h"

namespace superopt::ipa {
namespace {

constexpr double least_share_saved = 0.15;
constexpr double least_time_saved = 4;
constexpr double call_time = 30;
constexpr double guessed_iterations = 8;
constexpr unsigned deepest_loop_weighed = 5;
/// GCC unrolls a loop completely up to this count.
constexpr std::int64_t most_unrolled = 16;
/// In a nest, a somewhat longer loop still loses much time to the vectorizer's prologue.
constexpr std::int64_t most_short = 64;
/// Of elements, or of their bytes.
constexpr std::int64_t most_stride = 32;
constexpr unsigned most_steps_followed = 5;

class Estimator {
public:
  Estimator(const Evaluation &with, const Evaluation &without) : with_(with), without_(without) {}

  Gain run(std::span<const basic_block> blocks) {
    for (basic_block block : blocks) {
      if (!with_.may_run(block))
        continue;
      const double weight = weight_of(block);
      for (gimple *statement : statements_of(block))
        add(statement, weight);
      if (InnerLoop *inner = inner_loop_of(block))
        for (edge e : block->succs)
          if (loop_exit_edge_p(block->loop_father, e) && with_.may_run(e->dest))
            inner->exits.push_back(e);
    }
    for (const auto &[number, inner] : inner_loops_)
      if (!inner.calls && inner.exits.size() == 1 && becomes_short(inner.exits[0]))
        save(inner.time / 2, "a loop's count");
    gain_.has_loop = !inner_loops_.empty();
    return gain_;
  }

private:
  struct InnerLoop {
    double time = 0;
    bool calls = false;
    std::vector<edge> exits;
  };

  InnerLoop *inner_loop_of(basic_block block) {
    const class loop *loop = block->loop_father;
    return loop_depth(loop) > 0 && !loop->inner && loop->header ? &inner_loops_[loop->num]
                                                                : nullptr;
  }
  [[nodiscard]] bool is_new(tree operand) const {
    return operand && with_.value(operand) && !without_.value(operand);
  }
  [[nodiscard]] bool is_up_to(tree operand, std::int64_t most) const {
    tree value = with_.value(operand);
    return tree_fits_shwi_p(value) && absu_hwi(tree_to_shwi(value)) <= std::uint64_t(most);
  }
  [[nodiscard]] bool is_new_up_to(tree operand, std::int64_t most) const {
    return is_new(operand) && is_up_to(operand, most);
  }
  void save(double time, const char *reason) {
    gain_.saved += time;
    gain_.reasons.insert(reason);
  }

  void add(gimple *statement, double weight);
  void add_call(gcall *call, double weight);
  void add_assignment(gimple *assignment, double weight);
  [[nodiscard]] bool becomes_short(edge exit) const;
  [[nodiscard]] bool is_small_count(tree operand, std::int64_t most, unsigned steps) const;

  const Evaluation &with_;
  const Evaluation &without_;
  Gain gain_;
  std::map<int, InnerLoop> inner_loops_;
};

/// Whether `name` goes into the address of a load or a store.
bool is_index(tree name, unsigned steps) {
  constexpr unsigned most_users = 6;
  const auto indexes = [&](gimple *user) {
    if (!is_gimple_assign(user) && !is_a<gphi *>(user))
      return false;
    if (gimple_vuse(user))
      return gimple_assign_rhs1(user) != name;
    return is_index(gimple_get_lhs(user), steps - 1);
  };
  return TREE_CODE(name) == SSA_NAME && steps > 0 && num_imm_uses(name) <= most_users &&
         has_user(name, indexes);
}

void Estimator::add(gimple *statement, double weight) {
  const basic_block block = gimple_bb(statement);
  const bool is_in_loop = loop_depth(block->loop_father) > 0;
  auto *call = dyn_cast<gcall *>(statement);
  const bool is_real_call =
      call && !gimple_call_internal_p(call) && !gimple_inexpensive_call_p(call);
  const double time = weight * (is_real_call ? time_of_call(call)
                                             : estimate_num_insns(statement, &eni_time_weights));
  tree result = gimple_get_lhs(statement);
  if (!call && result && with_.value(result)) {
    if (!is_in_loop && is_new(result)) {
      gain_.time += time;
      gain_.folded += time;
    }
    return;
  }
  gain_.time += time;
  if (InnerLoop *inner = inner_loop_of(block)) {
    inner->time += time;
    inner->calls = inner->calls || is_real_call;
  }
  if (is_branch(statement) && with_.taken(block)) {
    if (!without_.taken(block) && is_in_loop)
      save(1.5 * time, "a branch in a loop");
    else if (!without_.taken(block))
      gain_.folded += time;
    return;
  }
  gain_.size += size_of(statement);
  gain_.may_round_otherwise |= may_fold_otherwise(statement, with_, without_);
  if (call)
    add_call(call, weight);
  else if (is_gimple_assign(statement))
    add_assignment(statement, weight);
}

void Estimator::add_call(gcall *call, double weight) {
  if (is_new(gimple_call_fn(call)))
    return save(call_time / 2 * weight, "a callee");
  switch (gimple_call_combined_fn(call)) {
  case CFN_BUILT_IN_MEMCMP:
  case CFN_BUILT_IN_MEMCPY:
  case CFN_BUILT_IN_MEMMOVE:
  case CFN_BUILT_IN_MEMSET:
    if (is_new_up_to(gimple_call_arg(call, 2), most_short))
      save(call_time / 2 * weight, "the size of a block");
    break;
  case CFN_BUILT_IN_POW:
  case CFN_BUILT_IN_POWF:
    if (tree exponent = gimple_call_arg(call, 1);
        is_new(exponent) && real_equal(TREE_REAL_CST_PTR(with_.value(exponent)), &dconst2))
      save(call_time * weight, "an exponent");
    break;
  default: break;
  }
}

void Estimator::add_assignment(gimple *assignment, double weight) {
  constexpr double division_saving = 9;
  constexpr double stride_saving = 3;
  constexpr double factor_saving = 2;
  tree a = gimple_assign_rhs1(assignment);
  tree b = gimple_assign_rhs2(assignment);
  const tree_code code = gimple_assign_rhs_code(assignment);
  if (divides_by_variable(assignment) && is_new(b) && !integer_zerop(with_.value(b)))
    return save(division_saving * weight, "a divisor");
  if (code == RDIV_EXPR && is_new(b) && TREE_CODE(with_.value(b)) == REAL_CST &&
      exact_inverse(TREE_TYPE(b), with_.value(b)))
    return save(division_saving * weight, "a divisor");

  class loop *loop = gimple_bb(assignment)->loop_father;
  if (loop_depth(loop) == 0 || loop->inner || !b)
    return;
  if (is_new(a))
    std::swap(a, b);
  gimple *other = TREE_CODE(a) == SSA_NAME ? SSA_NAME_DEF_STMT(a) : nullptr;
  if (!other || !gimple_bb(other) || gimple_bb(other)->loop_father != loop || !is_new(b) ||
      TREE_CODE(with_.value(b)) != INTEGER_CST)
    return;
  const bool steps = (code == PLUS_EXPR || code == POINTER_PLUS_EXPR) && is_a<gphi *>(other) &&
                     has_user(gimple_assign_lhs(assignment), [&](gimple *u) { return u == other; });
  if ((steps || code == MULT_EXPR) &&
      is_index(gimple_assign_lhs(assignment), most_steps_followed)) {
    if (is_up_to(b, most_stride))
      save(stride_saving * weight, "a stride");
  } else if (code == MULT_EXPR && wi::popcount(wi::to_wide(with_.value(b))) <= 1) {
    save(factor_saving * weight, "a factor");
  }
}

/// Whether `operand` is a small constant now, or such a constant away from some other value.
bool Estimator::is_small_count(tree operand, std::int64_t most, unsigned steps) const {
  if (is_new_up_to(operand, most))
    return true;
  if (TREE_CODE(operand) != SSA_NAME || steps == 0)
    return false;
  const auto *sum = dyn_cast<gassign *>(SSA_NAME_DEF_STMT(operand));
  if (sum && gimple_assign_rhs_code(sum) == POINTER_PLUS_EXPR)
    return is_new_up_to(gimple_assign_rhs2(sum), most * 4);
  return sum && (gimple_assign_cast_p(sum) || gimple_assign_rhs_code(sum) == PLUS_EXPR) &&
         std::ranges::any_of(names_used_by(SSA_NAME_DEF_STMT(operand)),
                             [&](tree name) { return is_small_count(name, most, steps - 1); });
}

bool Estimator::becomes_short(edge exit) const {
  const class loop *loop = exit->src->loop_father;
  const auto *test = safe_dyn_cast<gcond *>(last_real_statement(exit->src));
  if (!test)
    return false;
  const std::int64_t most = loop_depth(loop) > 1 ? most_short : most_unrolled;
  tree counter = gimple_cond_lhs(test);
  tree bound = gimple_cond_rhs(test);
  if (is_small_count(counter, most, 2) || is_small_count(bound, most, 2))
    return true;
  // A counter may also run from the new constant to an old one.
  for (gphi *phi : phis_of(loop->header))
    for (tree first : names_used_by(phi))
      if (is_new_up_to(first, most) && is_up_to(bound, most))
        return true;
  return false;
}

} // namespace

bool Gain::pays() const {
  return !may_round_otherwise && saved >= least_time_saved && saved >= least_share_saved * time;
}

double time_of_call(gcall *call) {
  return gimple_call_fndecl(call) == current_function_decl ? call_overhead : call_time;
}

double weight_of(basic_block block) {
  return frequency(block, ENTRY_BLOCK_PTR_FOR_FN(cfun))
      .value_or(std::pow(guessed_iterations,
                         std::min(loop_depth(block->loop_father), deepest_loop_weighed)));
}

Gain gain_of(std::span<const basic_block> blocks, const Evaluation &with,
             const Evaluation &without) {
  return Estimator(with, without).run(blocks);
}

} // namespace superopt::ipa
