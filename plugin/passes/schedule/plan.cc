#include "plugin/passes/schedule/plan.h"

#include "plugin/gcc/vectorize.h"

namespace superopt::schedule {
namespace {

constexpr unsigned least_iterations = 32;
constexpr double least_gain = 1.3;

double issue_width() {
  return std::max(2, targetm.sched.issue_rate ? targetm.sched.issue_rate() : 0);
}

Latencies latencies_of(const Chain &chain) {
  const machine_mode mode = TYPE_MODE(chain.type());
  rtx operand = gen_raw_REG(mode, LAST_VIRTUAL_REGISTER + 1);
  // Costs count what is beyond a plain instruction on some targets, and all of it on others.
  const auto cycles = [&](rtx_code code) {
    const double cost = set_src_cost(gen_rtx_fmt_ee(code, mode, operand, operand), mode, true);
    return std::clamp(cost / COSTS_N_INSNS(1), 3.0, 5.0);
  };
  return {chain.recurrence.is_real ? cycles(PLUS) : 1, cycles(MULT)};
}

Work source_work(Chain &chain) {
  return work_of(chain.recurrence, chain.recurrence.next, latencies_of(chain));
}

void add(Work &total, const Work &part, double iterations) {
  total.operations += part.operations / iterations;
  total.multiplications += part.multiplications / iterations;
  total.latency = std::max(total.latency, part.latency / iterations);
}

Work work_of_rest(const Influences &influences, std::span<Chain *const> chains) {
  return {influences.operations_without(chains), 0, influences.latency_without(chains)};
}

Work work_before(const Influences &influences, std::span<Chain *const> chains) {
  Work total = work_of_rest(influences, chains);
  for (Chain *chain : chains)
    add(total, source_work(*chain), 1);
  return total;
}

double cycles_of(const Work &work) {
  return std::max({work.latency, work.multiplications, work.operations / issue_width()});
}

/// GCC vectorizes strides and gathers too, but they are often slower than the unrolled block.
bool is_contiguous(gimple *statement, class loop *loop) {
  if (!gimple_vuse(statement))
    return true;
  if (!is_gimple_assign(statement))
    return false;
  tree access = gimple_vdef(statement) ? gimple_get_lhs(statement) : gimple_assign_rhs1(statement);
  innermost_loop_behavior address{};
  return dr_analyze_innermost(&address, access, loop, statement) &&
         tree_fits_shwi_p(address.step) &&
         (integer_zerop(address.step) ||
          std::abs(tree_to_shwi(address.step)) == int_size_in_bytes(TREE_TYPE(access)));
}

} // namespace

std::optional<Plan> vector_plan(const LoopBody &body, const Influences &influences,
                                std::span<Chain *const> chains) {
  const Work before = work_before(influences, chains);
  if (!flag_tree_loop_vectorize || body.loop()->dont_vectorize || chains.empty() ||
      2 * before.latency < before.operations / issue_width())
    return std::nullopt;
  // A block has a constant length, so GCC may vectorize it even where a request is refused.
  if (!is_same_in_vectors(body.loop()))
    return std::nullopt;
  // Any other long chain keeps the vectorizer out, which need not cost a trial to learn.
  if (influences.latency_without(chains) > 3)
    return std::nullopt;
  // GCC vectorizes a reduction itself, so blocks must be long to beat it.
  const bool are_reductions =
      std::ranges::all_of(chains, [](Chain *chain) { return is_reduction(chain->recurrence); });
  Plan plan{.chains = {chains.begin(), chains.end()},
            .length = are_reductions ? 64U : 32U,
            .is_vector = true,
            .least_iterations = are_reductions ? 8 * least_iterations : least_iterations,
            .cycles_before = cycles_of(before)};
  for (Chain *chain : chains) {
    std::optional<Leap> leap = vector_leap(chain->recurrence, plan.length);
    if (!leap)
      return std::nullopt;
    plan.leaps.push_back(std::move(*leap));
  }
  if (!std::ranges::all_of(body.statements(),
                           [&](gimple *each) { return is_contiguous(each, body.loop()); }))
    return std::nullopt;
  return plan;
}

std::optional<Plan> unrolled_plan(const LoopBody &body, const Influences &influences,
                                  std::span<Chain *const> chains, std::size_t most_statements) {
  const double before = cycles_of(work_before(influences, chains));
  std::optional<Plan> best;
  for (const unsigned length : {4U, 8U}) {
    if (length * body.statements().size() > most_statements)
      break;
    Plan plan{.chains = {chains.begin(), chains.end()},
              .length = length,
              .least_iterations = least_iterations,
              .cycles_before = before};
    Work after = work_of_rest(influences, chains);
    for (Chain *chain : chains) {
      const Leap &leap = plan.leaps.emplace_back(unrolled_leap(chain->recurrence, length));
      Work work = work_of(chain->recurrence, leap, length, latencies_of(*chain));
      // The chain's own instructions wait their turn among the others.
      work.latency *= 1.25;
      add(after, work, length);
    }
    plan.cycles_after = cycles_of(after);
    if (plan.cycles_after * least_gain <= before &&
        (!best || plan.cycles_after * 1.1 < best->cycles_after))
      best = std::move(plan);
  }
  return best;
}

report::Finding finding_for(const Plan &plan) {
  std::vector<std::string> parts;
  for (const Chain *chain : plan.chains) {
    std::vector<std::string> names;
    for (gphi *phi : chain->phis) {
      tree name = SSA_NAME_IDENTIFIER(gimple_phi_result(phi));
      names.emplace_back(name ? IDENTIFIER_POINTER(name) : "a value");
    }
    parts.push_back(fmt::format("{} (affine {})", fmt::join(names, " and "),
                                chain->recurrence.is_real ? "in floating point"
                                                          : chain->recurrence.ring->name()));
  }
  std::string details = fmt::format("modelled cycles an iteration: {:.2f}", plan.cycles_before);
  if (!plan.is_vector)
    details += fmt::format(", now {:.2f}", plan.cycles_after);
  return {.tag = "SCHEDULE",
          .message = fmt::format("stepped {} {} iterations at once, {}", fmt::join(parts, ", "),
                                 plan.length, plan.is_vector ? "in vectors" : "unrolled"),
          .details = fmt::format("{}\nloops of up to {} iterations run as before", details,
                                 plan.least_iterations),
          .facts = {{"block_length", std::int64_t(plan.length)}}};
}

} // namespace superopt::schedule
