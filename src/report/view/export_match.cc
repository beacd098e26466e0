// IR as a rule for GCC's match.pd. Capture @N is value N of the graph.
#include <set>

#include <fmt/format.h>

#include "report/view/export.h"

namespace superopt::report {
namespace {

using ir::Op;
using ir::Value;

enum class Sign : std::uint8_t { any, is_unsigned, is_signed };

/// GIMPLE takes an operation's sign from the type of its operands.
struct Operator {
  std::string_view name;
  Sign sign = Sign::any;
};

Operator gimple_operator(Op op) {
  constexpr Sign u = Sign::is_unsigned;
  constexpr Sign s = Sign::is_signed;
  static const std::map<Op, Operator> operators = {{Op::bit_not, {"bit_not"}},
                                                   {Op::neg, {"negate"}},
                                                   {Op::abs, {"abs", s}},
                                                   {Op::popcount, {"POPCOUNT"}},
                                                   {Op::clz, {"CLZ"}},
                                                   {Op::ctz, {"CTZ"}},
                                                   {Op::bswap, {"BSWAP"}},
                                                   {Op::zext, {"convert", u}},
                                                   {Op::sext, {"convert", s}},
                                                   {Op::trunc, {"convert"}},
                                                   {Op::add, {"plus"}},
                                                   {Op::sub, {"minus"}},
                                                   {Op::mul, {"mult"}},
                                                   {Op::umulh, {"mult_highpart", u}},
                                                   {Op::smulh, {"mult_highpart", s}},
                                                   {Op::udiv, {"trunc_div", u}},
                                                   {Op::sdiv, {"trunc_div", s}},
                                                   {Op::urem, {"trunc_mod", u}},
                                                   {Op::srem, {"trunc_mod", s}},
                                                   {Op::bit_and, {"bit_and"}},
                                                   {Op::bit_or, {"bit_ior"}},
                                                   {Op::bit_xor, {"bit_xor"}},
                                                   {Op::umin, {"min", u}},
                                                   {Op::umax, {"max", u}},
                                                   {Op::smin, {"min", s}},
                                                   {Op::smax, {"max", s}},
                                                   {Op::shl, {"lshift"}},
                                                   {Op::lshr, {"rshift", u}},
                                                   {Op::ashr, {"rshift", s}},
                                                   {Op::rotl, {"lrotate"}},
                                                   {Op::rotr, {"rrotate"}},
                                                   {Op::eq, {"eq"}},
                                                   {Op::ne, {"ne"}},
                                                   {Op::ult, {"lt", u}},
                                                   {Op::ule, {"le", u}},
                                                   {Op::slt, {"lt", s}},
                                                   {Op::sle, {"le", s}},
                                                   {Op::uaddo, {"IFN_ADD_OVERFLOW", u}},
                                                   {Op::saddo, {"IFN_ADD_OVERFLOW", s}},
                                                   {Op::ssubo, {"IFN_SUB_OVERFLOW", s}},
                                                   {Op::umulo, {"IFN_MUL_OVERFLOW", u}},
                                                   {Op::smulo, {"IFN_MUL_OVERFLOW", s}},
                                                   {Op::select, {"cond"}}};
  return operators.at(op);
}

std::string application(Op op, const std::string &suffix,
                        const std::vector<std::string> &operands) {
  const std::string_view name = gimple_operator(op).name;
  if (ir::is_overflow_check(op))
    return fmt::format("(imagpart{} ({} {}))", suffix, name, fmt::join(operands, " "));
  return fmt::format("({}{} {})", name, suffix, fmt::join(operands, " "));
}

class RuleWriter {
public:
  explicit RuleWriter(const ir::Problem &problem) : problem_(problem), graph_(problem.graph) {}

  std::string write() {
    // The first round finds the values that need a capture.
    std::string match;
    std::string result;
    for (int round = 0; round < 2; ++round) {
      matched_.clear();
      conditions_.clear();
      match = pattern(problem_.source);
      result = replacement(*problem_.target);
    }
    return fmt::format(
        "/* Draft rule for match.pd. Before it can go in, generalize the widths and "
        "constants, and\n   give the result's operations types of the right sign that cannot "
        "overflow.{}  */\n(simplify\n {}\n (if (INTEGRAL_TYPE_P (type) && "
        "TYPE_PRECISION (type) == {}{})\n  {}))\n",
        caveats(), match, graph_.width(problem_.source), fmt::join(conditions_, ""), result);
  }

private:
  [[nodiscard]] std::string caveats() const {
    const auto capture_of = [&](Value value) {
      return graph_[value].op == Op::input ? fmt::format("@{}", value) : "";
    };
    std::string text;
    for (const Value assumption : problem_.assumptions)
      text += "\n   Add a check that: " + ir::infix(graph_, assumption, capture_of);
    const ir::Bits all = ir::all_ones(graph_.width(problem_.source));
    if ((problem_.demanded & all) != all)
      text +=
          fmt::format("\n   Only the bits {:#x} of the result are kept.", problem_.demanded & all);
    for (const Value input : unmatched_)
      text += fmt::format("\n   The pattern does not reach @{}.", input);
    return text;
  }

  std::string capture(Value value) {
    captured_.insert(value);
    return fmt::format("@{}", value);
  }

  void require(const std::string &condition) { conditions_.insert("\n      && " + condition); }

  [[nodiscard]] bool is_constant(Value value) const { return graph_[value].op == Op::constant; }

  /// The operand that gives the operation its type.
  [[nodiscard]] Value typed_operand(const ir::Node &node) const {
    return node.operand[is_constant(node.operand[0]) && ir::arity(node.op) > 1 ? 1 : 0];
  }

  void require_sign(const ir::Node &node) {
    if (const Sign sign = gimple_operator(node.op).sign; sign != Sign::any)
      require(fmt::format("{}TYPE_UNSIGNED (TREE_TYPE ({}))", sign == Sign::is_signed ? "!" : "",
                          capture(typed_operand(node))));
  }

  std::string pattern(Value value) {
    const ir::Node &node = graph_[value];
    if (node.op == Op::constant && (node.bits <= 1 || node.bits == ir::all_ones(node.width)))
      return node.bits == 0   ? "integer_zerop"
             : node.bits == 1 ? "integer_onep"
                              : "integer_all_onesp";
    if (!matched_.insert(value).second)
      return capture(value);
    if (node.op == Op::constant) {
      require(fmt::format("wi::to_wide ({}) == {}", capture(value),
                          ir::to_string(node.bits, node.width)));
      return "INTEGER_CST" + capture(value);
    }
    if (node.op == Op::input) {
      require(fmt::format("TYPE_PRECISION (TREE_TYPE ({})) == {}", capture(value), node.width));
      return capture(value);
    }

    require_sign(node);
    std::vector<std::string> operands;
    for (const Value operand : node.operands())
      operands.push_back(pattern(operand));
    const bool either_order = ir::info(node.op).commutes && !ir::is_overflow_check(node.op) &&
                              node.operand[0] != node.operand[1] && !is_constant(node.operand[1]);
    return application(
        node.op, (either_order ? ":c" : "") + (captured_.contains(value) ? capture(value) : ""),
        operands);
  }

  std::string replacement(Value value, const std::string &type = "type") {
    const ir::Node &node = graph_[value];
    if (node.op == Op::constant)
      return fmt::format("{{ build_int_cst ({}, {}); }}", type,
                         ir::to_string(node.bits, node.width));
    if (node.op == Op::input && !matched_.contains(value))
      unmatched_.insert(value);
    if (node.op == Op::input || matched_.contains(value))
      return capture(value);
    if (matched_.contains(typed_operand(node)))
      require_sign(node);
    std::vector<std::string> operands;
    for (const Value operand : node.operands())
      operands.push_back(replacement(operand, type_of(operand)));
    return application(node.op, "", operands);
  }

  /// The type of the result or of an input, if one has the value's width.
  [[nodiscard]] std::string type_of(Value value) const {
    if (graph_.width(value) == graph_.width(problem_.source))
      return "type";
    for (const Value input : graph_.inputs())
      if (graph_.width(input) == graph_.width(value) && matched_.contains(input))
        return fmt::format("TREE_TYPE (@{})", input);
    return fmt::format("build_nonstandard_integer_type ({}, 1)", graph_.width(value));
  }

  const ir::Problem &problem_;
  const ir::Graph &graph_;
  std::set<Value> matched_;
  std::set<Value> captured_;
  std::set<Value> unmatched_;
  std::set<std::string> conditions_;
};

} // namespace

std::string match_pd_rule(const ir::Problem &problem) { return RuleWriter(problem).write(); }

} // namespace superopt::report
