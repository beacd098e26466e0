#include "synth/search.h"

#include "synth/leaves.h"

namespace superopt::synth {

using ir::Op;

namespace {

constexpr std::size_t failures_before_restart = 3;
constexpr unsigned steps_per_sample_check = 8;

} // namespace

unsigned replacement_cost(const ir::Problem &problem, const Costs &costs, ir::Value target) {
  const ir::Parts parts = parts_of(problem, target);
  unsigned total = 0;
  for (const ir::Available &available : parts.reused)
    total += available.cost;
  for (const ir::Value value : parts.computed)
    total += costs.of(problem.graph, value);
  const ir::Node &top = problem.graph[target];
  const ir::Value tested = top.op == Op::bit_not && top.width == 1 ? top.operand[0] : target;
  const bool is_at_hand = std::ranges::count(problem.available, tested, &ir::Available::value) != 0;
  const unsigned leaving_flags = costs.in_register(problem.graph, target);
  if (!costs.feeds_branch)
    return total + leaving_flags;
  // A bit in a register has to be tested again.
  const bool needs_test =
      (leaving_flags == 0 || is_at_hand) && !problem.graph.constant_value(target);
  return total + (needs_test ? instruction : 0);
}

Search::Search(ir::Problem &problem, const Samples &samples, const Costs &costs,
               SearchLimits limits)
    : problem_(problem), samples_(samples), costs_(costs), limits_(limits), hints_(problem),
      pool_(problem, costs, hints_) {
  const std::vector<std::size_t> varied = samples.varied_lanes();
  for (std::size_t lane = 0; lane < signature_lanes; ++lane)
    lanes_[lane] = varied[lane % varied.size()];
}

void Search::attend_to(std::size_t lane) {
  // The first lanes stay, since they are the most varied and quick rejections rely on them.
  constexpr std::size_t replaceable = signature_lanes - 8;
  if (std::ranges::count(lanes_, lane) == 0)
    lanes_[signature_lanes - 1 - lanes_replaced_++ % replaceable] = lane;
}

bool Search::keep_below(ir::Value candidate) {
  const auto operations =
      unsigned(std::ranges::count_if(parts_of(problem_, candidate).computed, [&](ir::Value value) {
        const ir::Shape shape = info(problem_.graph[value].op).shape;
        return shape != ir::Shape::leaf && shape != ir::Shape::cast;
      }));
  if (operations < 2)
    return false;
  limits_ = {std::min(limits_.operations, operations - 1), limits_.steps + steps()};
  return true;
}

std::optional<ir::Value> Search::run(unsigned budget) {
  best_.reset();
  limit_ = budget;
  const std::vector<ir::Available> leaves =
      choose_leaves(problem_, samples_, costs_, limits_.operations, budget);
  steps_ += 3 * std::uint64_t(problem_.graph.size());
  if (leaves.empty())
    return std::nullopt;
  do {
    for (const std::size_t lane : revealing_lanes_)
      attend_to(lane);
    revealing_lanes_.clear();
    misled_ = false;
    pool_.reset(samples_, lanes_, leaves, limit_);
    for (unsigned operations = 0; operations <= limits_.operations && revealing_lanes_.empty() &&
                                  operations * instruction < limit_ && !must_stop();
         ++operations)
      search_with(operations);
  } while (!revealing_lanes_.empty() && steps() < limits_.steps);
  return best_;
}

bool Search::gives_flag() const {
  const Lane *source = samples_.batch().low(problem_.source);
  return std::all_of(source, source + Samples::lanes, [](Lane value) { return value <= 1; });
}

void Search::search_with(unsigned operations) {
  const unsigned width = problem_.graph.width(problem_.source);
  const Lane *source = samples_.batch().low(problem_.source);
  const auto attempt = [&] {
    const Hole whole{candidate_, operations, 0};
    if (width == 1) {
      LaneSet set = 0;
      for (std::size_t lane = 0; lane < signature_lanes; ++lane)
        set |= LaneSet(source[lanes_[lane]]) << lane;
      solve(FlagGoal{set, ~set}, whole);
      return;
    }
    WordGoal goal{.width = width};
    goal.care.fill(Lane(problem_.demanded) & lane_mask(width));
    for (std::size_t lane = 0; lane < signature_lanes; ++lane)
      goal.values[lane] = source[lanes_[lane]] & goal.care[lane];
    solve(goal, whole);
  };
  pool_.grow(std::min(operations, 1U), limit_);
  attempt();
  // What cannot be taken apart from above, such as a comparison, needs the larger pool. It is
  // dear, so it comes last.
  if (operations == 3 && (limits_.operations > 3 || gives_flag()) && revealing_lanes_.empty() &&
      3 * instruction < limit_ && !must_stop()) {
    pool_.grow(2, limit_ - instruction);
    attempt();
  }
}

Search::Hole Search::open(const Hole &hole, Term &term, unsigned index, unsigned operations,
                          unsigned cost) {
  hole.operand = use(term);
  return {term.operands[index], hole.operations - operations, hole.spent + cost};
}

void Search::evaluate(const Operand &operand, Values &values) {
  if (!operand.term) {
    values.fill(operand.bits);
    return;
  }
  const Term &term = *operand.term;
  if (term.op == Op::input) {
    std::copy_n(samples_.batch().low(term.available), Samples::lanes, values.begin());
    return;
  }
  steps_ += steps_per_sample_check;
  std::array<Values, 3> inputs;
  sim::Operation operation{term.op, term.width, {1, 1, 1}};
  for (unsigned index = 0; index < arity(term.op); ++index) {
    evaluate(term.operands[index], inputs[index]);
    operation.operand_width[index] = term.operands[index].width;
  }
  sim::apply_lanes(operation, Samples::lanes, values.data(), inputs[0].data(), inputs[1].data(),
                   inputs[2].data());
}

ir::Value Search::build(const Operand &operand) {
  if (!operand.term)
    return problem_.graph.constant(operand.width, operand.bits);
  const Term &term = *operand.term;
  if (term.op == Op::input)
    return term.available;
  ir::Node node{.op = term.op, .width = std::uint8_t(term.width)};
  for (unsigned index = 0; index < arity(term.op); ++index)
    node.operand[index] = build(term.operands[index]);
  return problem_.graph.add(node);
}

void Search::offer(const Hole &hole, const Operand &filling, unsigned cost) {
  if (!affords(hole, cost))
    return;
  hole.operand = filling;
  Values values;
  evaluate(candidate_, values);
  const Lane *source = samples_.batch().low(problem_.source);
  // From the end, where the counterexamples are.
  for (std::size_t lane = Samples::lanes; lane-- > 0;) {
    if (((values[lane] ^ source[lane]) & Lane(problem_.demanded)) == 0)
      continue;
    // Failing within the signature says nothing new: the goal was taken apart too hopefully.
    for (const std::size_t known : lanes_)
      if (((values[known] ^ source[known]) & Lane(problem_.demanded)) != 0)
        return;
    revealing_lanes_.push_back(lane);
    misled_ = revealing_lanes_.size() >= failures_before_restart;
    return;
  }
  const ir::Value built = build(candidate_);
  const unsigned exact_cost = replacement_cost(problem_, costs_, built);
  if (exact_cost < limit_ && built != problem_.source) {
    best_ = built;
    limit_ = exact_cost;
  }
}

void Search::offer(const Hole &hole, Op op, const Operand &a, Lane bits, unsigned cost,
                   bool swapped) {
  if (!costs_.allows(op, a.width))
    return;
  const Operand b = constant(bits, a.width);
  const unsigned width = info(op).shape == ir::Shape::predicate ? 1 : a.width;
  const Term term{op, width, {swapped ? b : a, swapped ? a : b}};
  // A test against zero may be free.
  offer(hole, use(term), cost + (width == 1 && b.bits == 0 ? 0 : costs_.of(op, a.width, b.bits)));
}

} // namespace superopt::synth
