#include "plugin/passes/peephole/question.h"

#include "plugin/gcc/conditionals.h"
#include "plugin/gcc/ranges.h"
#include "plugin/passes/peephole/addresses.h"
#include "plugin/passes/peephole/overflow.h"
#include "plugin/passes/peephole/slice.h"
#include "synth/search.h"

namespace superopt::peephole {

using ir::Op;
using synth::instruction;

namespace {

/// The bits of `name` that can affect the results of its users.
ir::Bits demanded_bits(tree name) {
  const ir::Bits all = ir::all_ones(TYPE_PRECISION(TREE_TYPE(name)));
  ir::Bits demanded = 0;
  const bool is_partial = all_users(name, [&](gimple *user) {
    if (!is_gimple_assign(user) || gimple_assign_rhs1(user) != name || !is_liftable(user))
      return false;
    const tree_code code = gimple_assign_rhs_code(user);
    tree second = gimple_assign_rhs2(user);
    if (CONVERT_EXPR_CODE_P(code))
      demanded |= ir::all_ones(TYPE_PRECISION(TREE_TYPE(gimple_assign_lhs(user))));
    else if (!second || TREE_CODE(second) != INTEGER_CST)
      return false;
    else if (code == BIT_AND_EXPR || code == BIT_IOR_EXPR)
      demanded |= code == BIT_AND_EXPR ? to_bits(second) : ~to_bits(second);
    else if ((code == LSHIFT_EXPR || code == RSHIFT_EXPR) &&
             to_bits(second) < TYPE_PRECISION(TREE_TYPE(name)))
      demanded |= code == LSHIFT_EXPR ? all >> to_bits(second) : all << to_bits(second);
    else
      return false;
    return (demanded & all) != all;
  });
  return is_partial ? demanded & all : all;
}

/// Whether GCC gets a remainder for free, from a division of the same numbers.
bool shares_division(gimple *statement) {
  if (!is_gimple_assign(statement) || gimple_assign_rhs_code(statement) != TRUNC_MOD_EXPR ||
      TREE_CODE(gimple_assign_rhs1(statement)) != SSA_NAME)
    return false;
  return !all_users(gimple_assign_rhs1(statement), [&](gimple *user) {
    return !is_gimple_assign(user) || gimple_assign_rhs_code(user) != TRUNC_DIV_EXPR ||
           !operand_equal_p(gimple_assign_rhs2(user), gimple_assign_rhs2(statement));
  });
}

/// Whether GCC may have made the branch `statement` out of a mask.
bool is_folded_mask(gimple *statement) {
  return statement && is_branch(statement) && !is_source_conditional(statement);
}

bool is_arm_of_mask(basic_block block) {
  constexpr unsigned most_levels = 4;
  for (unsigned level = 0; block && level < most_levels; ++level) {
    if (single_pred_p(block) && is_folded_mask(last_real_statement(single_pred(block))))
      return true;
    block = get_immediate_dominator(CDI_DOMINATORS, block);
  }
  return false;
}

class Builder {
public:
  Builder(const Site &site, Context &context, const Dying &dying, const Slice &slice,
          const CostTables &tables)
      : site_(site), context_(context), dying_(dying), slice_(slice), tables_(tables),
        lifter_(problem_.graph, context.flow(),
                [&slice](tree name) { return slice.expanded.contains(name); },
                {.is_doomed = [&dying](gimple *statement) { return dying.contains(statement); },
                 .may_wrap = [&site, &dying](
                                 gassign *assignment) { return may_wrap(assignment, site, dying); },
                 .tests_stray_bits = has_early_test()}),
        for_speed_(optimize_bb_for_speed_p(site.block)) {
    tables_.speed.feeds_branch = tables_.size.feeds_branch = !site.result();
  }

  std::optional<Question> build() {
    const std::optional<Lifted> source = lift_source();
    // A phi behind branches that are now constant is for the clean-up to remove.
    if (!source || (site_.result() && problem_.graph.constant_value(source->value)))
      return std::nullopt;
    problem_.source = source->value;
    if (site_.kind == Site::Kind::value)
      problem_.demanded = demanded_bits(site_.result());
    problem_.assume(problem_.graph.negation(source->poison));
    own_names_ = lifter_.names().size();
    price_dying_statements();
    for (basic_block block : slice_.guarded)
      if (const std::optional<Lifted> arrives = lifter_.arrives_at(block)) {
        problem_.assume(arrives->value);
        problem_.assume(problem_.graph.negation(arrives->poison));
      }
    for (tree sibling : slice_.siblings)
      lifter_.lift(sibling);
    const Addresses addresses(problem_.graph, lifter_, slice_, own_names_);
    if (addresses.include(problem_.source) && addresses.are_equated() &&
        problem_.graph.width(problem_.source) >= TYPE_PRECISION(ptr_type_node))
      return std::nullopt;
    list_available(addresses);
    return finish();
  }

private:
  struct Price {
    double goal = 0; ///< Time or size, whichever the site is optimized for.
    unsigned size = 0;
  };

  std::optional<Lifted> lift_source() {
    switch (site_.kind) {
    case Site::Kind::value: return lifter_.lift(site_.result());
    case Site::Kind::switch_case: return lifter_.takes(site_.exit);
    case Site::Kind::branch:
      return lifter_.follow(site_.block, site_.inner, [&](edge e) {
        return lifter_.constant(1, same_outcome(e, site_.exit) ? 1 : 0);
      });
    case Site::Kind::merge:
      return lifter_.follow(site_.block, site_.inner, [&](edge e) {
        return lifter_.lift(PHI_ARG_DEF_FROM_EDGE(site_.phi, e));
      });
    }
    gcc_unreachable();
  }

  /// How often `count` runs for each run of the site, and at most once.
  [[nodiscard]] double share(profile_count count) const {
    const profile_count whole = site_.block->count;
    if (!for_speed_ || !count.initialized_p() || !whole.initialized_p() || !whole.nonzero_p())
      return 1;
    return std::min(1.0, count.to_sreal_scale(whole).to_double());
  }

  /// What `value` costs beyond the operands of `statement`.
  Price price_of(ir::Value value, gimple *statement) {
    const auto is_operand = [&](ir::Value candidate) {
      bool found = false;
      for_each_operand(statement, [&](tree operand) {
        const Lifted *lifted = lifter_.find(operand);
        found |= lifted && lifted->value == candidate;
      });
      return found;
    };
    const unsigned size = cost_down_to(tables_.size, problem_.graph, value, is_operand);
    const unsigned goal =
        for_speed_ ? cost_down_to(tables_.speed, problem_.graph, value, is_operand) : size;
    return {goal * share(gimple_bb(statement)->count), size};
  }

  /// One result of a call that gives two. The other may keep the call alive.
  Price price_of_part(ir::Value value, gimple *statement) {
    const ir::Graph &graph = problem_.graph;
    const bool is_flag = graph[value].op == Op::zext;
    gimple *call = SSA_NAME_DEF_STMT(TREE_OPERAND(gimple_assign_rhs1(statement), 0));
    Price price;
    if (dying_.contains(call) && std::ranges::count(priced_calls_, call) == 0) {
      priced_calls_.push_back(call);
      price = price_of(is_flag ? graph[value].operand[0] : value, call);
    }
    // A flag that is only tested never becomes a number.
    const auto is_test = [](gimple *user) {
      return is_gimple_assign(user) && is_comparison(user) &&
             integer_zerop(gimple_assign_rhs2(user));
    };
    if (is_flag && !costs().feeds_branch && !all_users(gimple_assign_lhs(statement), is_test))
      price = {price.goal + costs().of(graph, value), price.size + tables_.size.of(graph, value)};
    return price;
  }

  /// Constants have to be moved into the phi's register. Names usually share it.
  [[nodiscard]] Price price_of_moves(gphi *phi) const {
    Price price;
    std::set<ir::Bits> loaded;
    const auto &all = gimple_bb(phi)->preds;
    for (edge e : phi == site_.phi ? site_.exits() : std::vector<edge>(begin(all), end(all)))
      if (tree argument = PHI_ARG_DEF_FROM_EDGE(phi, e); TREE_CODE(argument) == INTEGER_CST) {
        const unsigned width = TYPE_PRECISION(TREE_TYPE(argument));
        const ir::Bits bits = to_bits(argument) & ir::all_ones(width);
        // Edges with the same constant share one move.
        const bool is_new = loaded.insert(bits).second;
        price.goal += is_new || for_speed_ ? costs().of_load(bits, width) * share(e->count()) : 0;
        price.size += is_new ? tables_.size.of_load(bits, width) : 0;
      }
    return price;
  }

  /// Once such a block is straight code, GCC turns the branch before it into a conditional move
  /// too. That puts a rare case on the critical path of every iteration.
  [[nodiscard]] bool is_bare_arm_in_loop(basic_block block) const {
    return bb_loop_depth(block) > 0 && single_pred_p(block) && !single_succ_p(single_pred(block)) &&
           !dying_.contains(last_real_statement(single_pred(block))) && is_pure(block);
  }

  Price price_of_branch(gimple *branch) {
    const basic_block block = gimple_bb(branch);
    const edge first = EDGE_SUCC(block, 0);
    Price price{2 * instruction * share(block->count), 4 * instruction};
    if (is_a<gcond *>(branch)) {
      const ir::Value test = lifter_.takes(first).value;
      price = price_of(test, branch);
      if (tables_.size.in_register(problem_.graph, test) == 0)
        price = {instruction * share(block->count), instruction};
    }
    if (block == site_.decider) // Its jump stays.
      return price;
    double cost = instruction;
    if (for_speed_ && first->probability.initialized_p()) {
      const double taken = first->probability.to_reg_br_prob_base() / double(REG_BR_PROB_BASE);
      cost += std::min(taken, 1 - taken) * instruction * BRANCH_COST(true, false);
    }
    drops_branch_ = true;
    // -Os, unlike -Oz, does not give much time for a few bytes.
    flattens_arm_ |=
        site_.result() && (for_speed_ || optimize_size == 1) && is_bare_arm_in_loop(block);
    return {price.goal + cost * share(block->count), price.size + instruction};
  }

  void price_dying_statements() {
    for (gimple *statement : dying_.statements()) {
      tree name = gimple_get_lhs(statement);
      const Lifted *lifted = name ? lifter_.find(name) : nullptr;
      if (auto *phi = dyn_cast<gphi *>(statement))
        prices_.push_back(price_of_moves(phi));
      else if (!name)
        prices_.push_back(price_of_branch(statement));
      else if (!lifted || shares_division(statement))
        prices_.emplace_back();
      else if (is_gimple_assign(statement) && (gimple_assign_rhs_code(statement) == REALPART_EXPR ||
                                               gimple_assign_rhs_code(statement) == IMAGPART_EXPR))
        prices_.push_back(price_of_part(lifted->value, statement));
      else
        prices_.push_back(price_of(lifted->value, statement));
      const Op op =
          lifted && !is_a<gphi *>(statement) ? problem_.graph[lifted->value].op : Op::input;
      drops_select_ |= op == Op::select;
    }
    total_ = sum(~Dying::Set(0));
    Price rest;
    if (site_.phi)
      rest = price_of_moves(site_.phi);
    else if (site_.kind == Site::Kind::value && !is_a<gphi *>(site_.statement))
      rest = {double(costs().in_register(problem_.graph, problem_.source)),
              tables_.size.in_register(problem_.graph, problem_.source)};
    total_ = {total_.goal + rest.goal, total_.size + rest.size};
  }

  [[nodiscard]] Price sum(Dying::Set statements) const {
    Price total;
    for (std::size_t index = 0; index < prices_.size(); ++index)
      if ((statements >> index & 1) != 0)
        total = {total.goal + prices_[index].goal, total.size + prices_[index].size};
    return total;
  }

  /// Where the program's copy of a value may not be what the lifter made of it.
  ir::Value untrusted_when(Lifted lifted) {
    ir::Graph &graph = problem_.graph;
    ir::Value untrusted = lifted.poison;
    if (lifter_.choices().empty())
      return untrusted;
    const std::vector<bool> sources = graph.reachable_from({&lifted.value, 1});
    for (const auto &[statement, condition] : lifter_.choices())
      if (sources[lifter_.find(gimple_get_lhs(statement))->value])
        untrusted = graph.either(untrusted, condition);
    return untrusted;
  }

  void list_available(const Addresses &addresses) {
    problem_.available.reserve(lifter_.names().size());
    available_.reserve(lifter_.names().size());
    const bool gives_number = problem_.graph.width(problem_.source) > 1;
    for (std::size_t index = lifter_.names().size(); index-- > 0;) {
      const auto &[name, lifted] = lifter_.names()[index];
      if (!context_.is_ready_at(name, site_) || problem_.graph.constant_value(lifted.value) ||
          (gives_number && index >= own_names_ && addresses.include(lifted.value)))
        continue;
      Price kept = sum(dying_.kept_by(SSA_NAME_DEF_STMT(name)));
      // A value that the site did not read may have to hold a register for longer, and a test's
      // result may not be in one at all.
      if (!slice_.read.contains(name))
        kept.goal +=
            (for_speed_ ? instruction - 1 : 0) + costs().in_register(problem_.graph, lifted.value);
      ir::Available available{lifted.value, unsigned(std::ceil(kept.goal - rounding))};
      if (const ir::Value unless = untrusted_when(lifted); !problem_.graph.is(unless, 0))
        available.unless = unless;
      const auto twin = std::ranges::find(problem_.available, lifted.value, &ir::Available::value);
      if (twin == problem_.available.end()) {
        problem_.available.push_back(available);
        available_.emplace_back(name, kept.size);
      } else if (available.cost <= twin->cost) {
        *twin = available;
        available_[twin - problem_.available.begin()] = {name, kept.size};
      }
    }
  }

  [[nodiscard]] const synth::Costs &costs() const {
    return for_speed_ ? tables_.speed : tables_.size;
  }

  Question finish() {
    Question question{.costs = costs(), .for_speed = for_speed_, .dying_size = total_.size};
    question.dying_cost = flattens_arm_ ? 0 : unsigned(total_.goal + rounding);
    if (!drops_branch_ && !drops_select_)
      question.costs.forbid(Op::select);
    const bool has_mask = std::ranges::any_of(dying_.statements(), is_folded_mask);
    question.alters_mask = is_arm_of_mask(site_.block) || (has_mask && costs().feeds_branch);
    question.may_jump =
        (drops_branch_ || costs().feeds_branch) && !has_mask && !question.alters_mask;

    ir::Copier copier(problem_.graph, question.problem.graph);
    copy_canonically(problem_, copier, question.problem);
    question.available = std::move(available_);
    question.names.reserve(lifter_.names().size());
    for (const auto &[name, lifted] : lifter_.names())
      if (copier.has_copied(lifted.value))
        question.names.push_back(
            {copier.copy(lifted.value), name, dying_.contains(SSA_NAME_DEF_STMT(name))});
    return question;
  }

  static constexpr double rounding = 0.01;

  const Site &site_;
  Context &context_;
  const Dying &dying_;
  const Slice &slice_;
  CostTables tables_;
  ir::Problem problem_;
  Lifter lifter_;
  bool for_speed_;
  std::size_t own_names_ = 0; ///< The lifted names that the source itself is computed from.
  std::vector<Price> prices_; ///< Of each dying statement.
  std::vector<gimple *> priced_calls_;
  Price total_;
  bool drops_branch_ = false;
  bool drops_select_ = false;
  bool flattens_arm_ = false;
  std::vector<std::pair<tree, unsigned>> available_;
};

} // namespace

std::optional<Question> ask(const Site &site, Context &context, const CostTables &tables,
                            Effort effort, std::unordered_set<std::uint64_t> &asked) {
  if (site.kind == Site::Kind::value && !context.can_expand(site.result()))
    return std::nullopt;
  const SliceLimits limits = SliceLimits::of(effort);
  const Dying dying(site, context.flow(), limits.dying);
  if (!dying.empties(site))
    return std::nullopt;
  const Slice slice(site, dying, context, limits);
  // GCC has already done all there is to do with one operation on unknowns.
  if (dying.statements().size() + slice.depth <= 1 && slice.guarded.empty() &&
      slice.siblings.empty() && site.inner.empty() && !is_a<gphi *>(site.statement) &&
      !(site.kind == Site::Kind::switch_case && slice.depth > 0))
    return std::nullopt;
  if (!asked.insert(slice.fingerprint(site, dying)).second)
    return std::nullopt;
  return Builder(site, context, dying, slice, tables).build();
}

int size_saved(const Question &question, ir::Value target, const CostTables &tables) {
  ir::Problem by_size = question.problem;
  for (std::size_t index = 0; index < by_size.available.size(); ++index)
    by_size.available[index].cost = question.available[index].second;
  synth::Costs size = tables.size;
  size.feeds_branch = question.costs.feeds_branch;
  return int(question.dying_size) - int(replacement_cost(by_size, size, target));
}

} // namespace superopt::peephole
