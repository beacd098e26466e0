#include "plugin/passes/split/guess.h"

#include "plugin/gcc/lift.h"
#include "plugin/gcc/reals.h"

namespace superopt::split {
namespace {

constexpr std::size_t most_guesses = 48;
constexpr std::size_t most_provisos = 6;
/// Data is not expected to fill all the bits of anything wider.
constexpr unsigned most_bits_to_fill = 16;

bool is_exit_test(const LoopBody &body, gimple *statement) {
  return is_a<gcond *>(statement) && loop_exits_from_bb_p(body.loop(), gimple_bb(statement));
}

/// State that is to end the loop does not come to rest while it runs.
bool decides_exit(const LoopBody &body, gphi *phi) {
  return std::ranges::any_of(body.statements(), [&](gimple *statement) {
    return is_exit_test(body, statement) &&
           std::ranges::count(body.slice(names_used_by(statement)), phi) != 0;
  });
}

/// The bits that `operand` may have set, as a constant of `type`. GCC knows them only of scalars.
tree possible_bits(tree type, tree operand) {
  const bool is_known = is_liftable_type(TREE_TYPE(operand)) &&
                        (TREE_CODE(operand) == SSA_NAME || TREE_CODE(operand) == INTEGER_CST);
  if (!is_known)
    return build_all_ones_cst(type);
  return wide_int_to_tree(
      type, wide_int::from(get_nonzero_bits(operand), TYPE_PRECISION(type), UNSIGNED));
}

class Guesser {
public:
  explicit Guesser(const Subject &subject)
      : subject_(subject), body_(subject.body), evolution_(*subject.plain) {}

  std::vector<Test> run() {
    for (gimple *statement : body_.statements()) {
      if (!subject_.remains.needed.contains(statement) || is_exit_test(body_, statement))
        continue;
      if (const std::optional<Test> test = test_of(statement)) {
        from_drift(*test);
        add(test->giving(true));
        add(test->giving(false));
        from_bound(test->left, test->right, test->is_equality());
        from_bound(test->right, test->left, test->is_equality());
      } else if (auto *choice = dyn_cast<gswitch *>(statement)) {
        from_switch(choice);
      } else if (body_.is_cell(statement)) {
        from_flag(gimple_assign_lhs(statement));
      }
    }
    for (gphi *phi : body_.state())
      if (subject_.remains.needed.contains(phi) && is_candidate(phi) && !decides_exit(body_, phi))
        from_update(phi);
    return std::move(guesses_);
  }

private:
  /// State that something other than fresh data or mere counting feeds.
  bool is_candidate(gphi *phi) {
    gimple *update = body_.definition(body_.next(phi));
    return !(update && gimple_vuse(update)) &&
           !(subject_.counter && evolution_.is_counter(gimple_phi_result(phi)));
  }

  void add(const Test &test) {
    const auto is_same = [&](const Test &known) { return implied_by(known, test) == test.holds; };
    if (guesses_.size() >= most_guesses || std::ranges::any_of(guesses_, is_same))
      return;
    bool has_state = false;
    for (gimple *statement : body_.slice({test.left, test.right}, true)) {
      gphi *phi = body_.as_state(statement);
      if (body_.is_cell(statement) || (phi && is_candidate(phi)))
        has_state = true;
      else if (gimple_vuse(statement) || (phi && !evolution_.is_counter(gimple_phi_result(phi))))
        return;
    }
    if (has_state)
      guesses_.push_back(test);
  }

  void add_value(tree name, tree constant) {
    if (int_fits_type_p(constant, TREE_TYPE(name)))
      add({EQ_EXPR, name, fold_convert(TREE_TYPE(name), constant)});
  }

  bool is_stepped(tree state) {
    const std::vector<gphi *> phis = body_.state_in(body_.slice({state}));
    return std::ranges::any_of(body_.slice({body_.next(phis.front())}), [](gimple *statement) {
      return code_of(statement) == PLUS_EXPR || code_of(statement) == MINUS_EXPR ||
             code_of(statement) == POINTER_PLUS_EXPR;
    });
  }

  void from_flag(tree name) {
    if (is_liftable_type(TREE_TYPE(name)) && TYPE_PRECISION(TREE_TYPE(name)) == 1)
      for (const bool value : {true, false})
        add_value(name, constant_boolean_node(value, TREE_TYPE(name)));
  }

  /// Where a value is compared with a bound, the state that feeds it may pass the bound for good.
  void from_bound(tree value, tree bound, bool is_equality) {
    gimple *source = body_.definition(bound);
    if (!is_liftable_type(TREE_TYPE(value)) ||
        !(body_.is_invariant(bound) || body_.is_cell(source)))
      return;
    for (gimple *statement : body_.slice({value})) {
      const bool converts_state = CONVERT_EXPR_CODE_P(code_of(statement)) &&
                                  body_.as_state(body_.definition(gimple_assign_rhs1(statement)));
      if (!body_.as_state(statement) && !converts_state)
        continue;
      tree state = gimple_get_lhs(statement);
      if (!types_compatible_p(TREE_TYPE(state), TREE_TYPE(bound)))
        continue;
      if (TYPE_PRECISION(TREE_TYPE(state)) == 1)
        continue;
      std::vector<tree_code> codes{GE_EXPR, LE_EXPR, EQ_EXPR, GT_EXPR, LT_EXPR};
      // A ring index is not meant to get past its bound. A counter and the last state of an
      // if-chain are.
      if (is_equality && (evolution_.is_counter(state) || !is_stepped(state)))
        codes = {EQ_EXPR, GT_EXPR, LT_EXPR};
      else if (is_equality)
        codes = {EQ_EXPR};
      for (const tree_code code : codes)
        add({code, state, bound});
    }
  }

  /// The same for floating point, where the test must be the loop's own but for the step.
  void from_drift(const Test &test) {
    if (!FLOAT_TYPE_P(TREE_TYPE(test.left)))
      return;
    for (gphi *phi : body_.state())
      for (const bool result : {true, false})
        for (tree value : {gimple_phi_result(phi), body_.next(phi)}) {
          if (test.left == value)
            add({test.code, gimple_phi_result(phi), test.right, result});
          if (test.right == value)
            add({swap_tree_comparison(test.code), gimple_phi_result(phi), test.left, result});
        }
  }

  void from_switch(gswitch *choice) {
    tree index = gimple_switch_index(choice);
    const unsigned labels = gimple_switch_num_labels(choice);
    // Final states tend to come last.
    for (unsigned i = labels; i-- > 1 && labels - i <= most_guesses / 2;)
      add_value(index, CASE_LOW(gimple_switch_label(choice, i)));
    if (labels > 1) {
      tree last = gimple_switch_label(choice, labels - 1);
      add({GT_EXPR, index,
           fold_convert(TREE_TYPE(index), CASE_HIGH(last) ? CASE_HIGH(last) : CASE_LOW(last))});
    }
  }

  /// The values that an update assigns, and those that its operations cannot leave.
  void from_update(gphi *phi) {
    tree state = gimple_phi_result(phi);
    tree type = TREE_TYPE(state);
    if (!INTEGRAL_TYPE_P(type) || !is_liftable_type(type))
      return;
    from_flag(state);
    const auto assigned = [&](tree operand) {
      if (TREE_CODE(operand) == INTEGER_CST)
        add_value(state, operand);
      else if (body_.is_invariant(operand) && types_compatible_p(type, TREE_TYPE(operand)))
        add({EQ_EXPR, state, operand});
    };
    assigned(body_.next(phi));
    tree set_bits = build_zero_cst(type);
    for (gimple *statement : body_.slice({body_.next(phi)})) {
      const tree_code code = code_of(statement);
      if (auto *merge = dyn_cast<gphi *>(statement); merge && !body_.as_state(merge))
        std::ranges::for_each(arguments_of(merge), assigned);
      if (code == COND_EXPR)
        for (const bool result : {true, false})
          assigned(choice_of(as_a<gassign *>(statement), result));
      if (code == BIT_IOR_EXPR)
        set_bits = fold_build2(BIT_IOR_EXPR, type, set_bits,
                               possible_bits(type, gimple_assign_rhs2(statement)));
      if (code == BIT_AND_EXPR || code == RSHIFT_EXPR || code == LSHIFT_EXPR ||
          (code == MIN_EXPR && TYPE_UNSIGNED(type)))
        add_value(state, integer_zero_node);
      if (code == MAX_EXPR && TYPE_PRECISION(type) <= most_bits_to_fill)
        add_value(state, wide_int_to_tree(type, wi::max_value(type)));
    }
    if (!integer_zerop(set_bits))
      add_value(state, set_bits);
  }

  const Subject &subject_;
  const LoopBody &body_;
  Evolution evolution_;
  std::vector<Test> guesses_;
};

/// A ramp that stops at a bound or a value that decays may come to rest. A ring index, a phase or
/// a random number does not.
bool may_come_to_rest(const LoopBody &body, std::span<gimple *const> update) {
  const auto is_compared = [&](tree operand) {
    return std::ranges::any_of(update, [&](gimple *statement) {
      const std::optional<Test> test = test_of(statement);
      return test &&
             (operand_equal_p(test->left, operand) || operand_equal_p(test->right, operand));
    });
  };
  const auto is_resting_place = [&](tree operand) {
    return body.as_state(body.definition(operand)) ||
           (body.is_invariant(operand) && is_compared(operand));
  };
  if (std::ranges::count(update, BIT_XOR_EXPR, code_of) != 0)
    return false;
  return std::ranges::any_of(update, [&](gimple *statement) {
    if (auto *phi = dyn_cast<gphi *>(statement); phi && !body.as_state(phi))
      return std::ranges::any_of(arguments_of(phi), is_resting_place);
    const tree_code code = code_of(statement);
    if (code == COND_EXPR)
      return is_resting_place(gimple_assign_rhs2(statement)) ||
             is_resting_place(gimple_assign_rhs3(statement));
    return code == MIN_EXPR || code == MAX_EXPR || is_a<gcall *>(statement) ||
           code == TRUNC_DIV_EXPR || code == RSHIFT_EXPR ||
           (code == MULT_EXPR && FLOAT_TYPE_P(TREE_TYPE(gimple_assign_lhs(statement))));
  });
}

/// A value in an x87 register may go on changing in bits that its type does not have.
bool has_comparable_bits(gphi *phi) {
  tree type = TREE_TYPE(gimple_phi_result(phi));
  return (INTEGRAL_TYPE_P(type) && is_liftable_type(type)) ||
         (SCALAR_FLOAT_TYPE_P(type) && TYPE_PRECISION(type) <= 64 &&
          TYPE_PRECISION(type) == tree_to_uhwi(TYPE_SIZE(type)) && !flag_rounding_math &&
          !has_excess_precision());
}

} // namespace

std::vector<Test> guess_tests(const Subject &subject) { return Guesser(subject).run(); }

std::vector<Test> guess_provisos(const Subject &subject, const Test &guess) {
  const LoopBody &body = subject.body;
  std::vector<tree> updates;
  for (gphi *phi : body.state_in(body.slice({guess.left, guess.right}, true)))
    updates.push_back(body.next(phi));
  std::vector<Test> provisos;
  const auto add = [&](const Test &test) {
    if (provisos.size() < most_provisos)
      provisos.push_back(test);
  };
  for (gimple *statement : body.slice(updates, true)) {
    const std::optional<Test> test = test_of(statement);
    if (test && body.is_invariant(test->left) && body.is_invariant(test->right)) {
      add(test->giving(false));
      add(test->giving(true));
    } else if (code_of(statement) == BIT_AND_EXPR || code_of(statement) == BIT_IOR_EXPR) {
      // GCC has moved the invariant part of `a && b` out of the loop.
      for (tree part : names_used_by(statement))
        if (!body.definition(part) && TREE_CODE(TREE_TYPE(part)) == BOOLEAN_TYPE)
          for (const tree_code code : {EQ_EXPR, NE_EXPR})
            add({code, part, build_zero_cst(TREE_TYPE(part))});
    } else if (code_of(statement) == PLUS_EXPR || code_of(statement) == MINUS_EXPR) {
      for (tree step : names_used_by(statement))
        if (body.is_invariant(step) && INTEGRAL_TYPE_P(TREE_TYPE(step)) &&
            !TYPE_UNSIGNED(TREE_TYPE(step)))
          add({GE_EXPR, step, build_zero_cst(TREE_TYPE(step))});
    }
  }
  return provisos;
}

std::vector<std::vector<gphi *>> find_self_contained(const Subject &subject) {
  const LoopBody &body = subject.body;
  const auto is_function_of_operands = [&](gimple *statement) {
    return !gimple_vuse(statement) && !gimple_has_side_effects(statement) &&
           !is_a<gasm *>(statement) &&
           (!is_a<gcall *>(statement) || gimple_call_combined_fn(statement) != CFN_LAST) &&
           std::ranges::none_of(names_used_by(statement),
                                [&](tree name) { return body.flow().maybe_undefined(name); });
  };
  Evolution evolution(*subject.plain);
  const auto can_rest = [&](gphi *phi) {
    // An integer that shrinks in a loop with no count is mostly a position, as in a heap.
    const bool may_last = subject.counter || FLOAT_TYPE_P(TREE_TYPE(gimple_phi_result(phi)));
    return may_last && has_comparable_bits(phi) && !evolution.is_counter(gimple_phi_result(phi));
  };
  std::vector<std::vector<gphi *>> sets;
  for (gphi *seed : body.state()) {
    if (!subject.remains.needed.contains(seed) || !can_rest(seed))
      continue;
    std::vector<gphi *> set{seed};
    std::vector<gimple *> update;
    for (std::size_t known = 0; known != set.size();) {
      known = set.size();
      std::vector<tree> values;
      for (gphi *phi : set)
        values.insert(values.end(), {gimple_phi_result(phi), body.next(phi)});
      update = body.slice(values, true);
      set = body.state_in(update);
    }
    if (!set.empty() && std::ranges::all_of(set, can_rest) &&
        std::ranges::none_of(set, [&](gphi *phi) { return decides_exit(body, phi); }) &&
        std::ranges::all_of(update, is_function_of_operands) && may_come_to_rest(body, update) &&
        std::ranges::count(sets, set) == 0)
      sets.push_back(std::move(set));
  }
  return sets;
}

} // namespace superopt::split
