#include "ir/text.h"

#include <unordered_set>

#include <fmt/format.h>

namespace superopt::ir {
namespace {

class Printer {
public:
  Printer(const Problem &problem, const Names &names)
      : problem_(problem), graph_(problem.graph), names_(names) {
    const std::unordered_set<std::string> taken(names.begin(), names.end());
    names_.resize(graph_.size());
    unsigned number = 0;
    for (Value value = 0; value < graph_.size(); ++value)
      while (names_[value].empty() && graph_[value].op != Op::constant)
        if (std::string name = std::to_string(number++); !taken.contains(name))
          names_[value] = std::move(name);
  }

  std::string print() {
    for (Value value = 0; value < graph_.size(); ++value)
      if (graph_[value].op != Op::constant)
        text_ += fmt::format("{} = {}\n", operand(value), definition(graph_[value]));
    for (const Value assumption : problem_.assumptions)
      text_ += fmt::format("assume {}\n", operand(assumption, 1));
    for (const Available &available : problem_.available) {
      text_ += "available " + operand(available.value);
      if (available.cost != 0)
        text_ += fmt::format(" cost {}", available.cost);
      if (available.unless)
        text_ += " unless " + operand(*available.unless, 1);
      text_ += '\n';
    }
    const unsigned width = graph_.width(problem_.source);
    text_ += fmt::format("source {}\n", operand(problem_.source));
    if ((~problem_.demanded & all_ones(width)) != 0)
      text_ += fmt::format("demanded {:#x}\n", problem_.demanded & all_ones(width));
    if (problem_.target)
      text_ += fmt::format("target {}\n", operand(*problem_.target, width));
    return text_;
  }

private:
  /// A constant carries its width unless that is `implied_width`.
  [[nodiscard]] std::string operand(Value value, unsigned implied_width = 0) const {
    const Node &node = graph_[value];
    if (node.op == Op::constant)
      return to_string(node.bits, node.width) +
             (node.width == implied_width ? "" : fmt::format(":i{}", node.width));
    return "%" + names_[value];
  }

  [[nodiscard]] std::string pair(Value a, Value b) const {
    const unsigned implied = graph_[b].op == Op::constant ? 0 : graph_.width(b);
    return operand(a, implied) + ", " + operand(b, graph_.width(a));
  }

  [[nodiscard]] std::string definition(const Node &node) const {
    const auto [a, b, c] = node.operand;
    const std::string_view name = info(node.op).name;
    switch (info(node.op).shape) {
    case Shape::leaf: return fmt::format("{} i{}", name, node.width);
    case Shape::unary: return fmt::format("{} {}", name, operand(a));
    case Shape::cast: return fmt::format("{} {} to i{}", name, operand(a), node.width);
    case Shape::select: return fmt::format("{} {}, {}", name, operand(a, 1), pair(b, c));
    default: return fmt::format("{} {}", name, pair(a, b));
    }
  }

  const Problem &problem_;
  const Graph &graph_;
  Names names_;
  std::string text_;
};

std::string_view infix_symbol(Op op) {
  switch (op) {
  case Op::bit_not: return "~";
  case Op::neg:
  case Op::sub: return "-";
  case Op::add: return "+";
  case Op::mul: return "*";
  case Op::udiv: return "/u";
  case Op::sdiv: return "/s";
  case Op::urem: return "%u";
  case Op::srem: return "%s";
  case Op::bit_and: return "&";
  case Op::bit_or: return "|";
  case Op::bit_xor: return "^";
  case Op::shl: return "<<";
  case Op::lshr: return ">>u";
  case Op::ashr: return ">>s";
  case Op::eq: return "==";
  case Op::ne: return "!=";
  case Op::ult: return "<u";
  case Op::ule: return "<=u";
  case Op::slt: return "<s";
  case Op::sle: return "<=s";
  default: return "";
  }
}

class InfixPrinter {
public:
  InfixPrinter(const Graph &graph, const std::function<std::string(Value)> &name_of)
      : graph_(graph), name_of_(name_of) {}

  std::string print(Value value, bool nested) {
    const Node &node = graph_[value];
    if (node.op == Op::constant)
      return node.width == 1 ? (node.bits ? "true" : "false") : to_string(node.bits, node.width);
    if (std::string name = name_of_(value); !name.empty())
      return name;
    if (node.op == Op::input)
      return fmt::format("%{}", value);
    if (operations_left_ == 0)
      return "...";
    --operations_left_;

    const std::string_view symbol =
        node.op == Op::bit_not && node.width == 1 ? "!" : infix_symbol(node.op);
    const bool is_call = symbol.empty() && node.op != Op::select;
    std::vector<std::string> parts;
    for (const Value operand : node.operands())
      parts.push_back(print(operand, !is_call));
    if (info(node.op).shape == Shape::cast)
      return fmt::format("{}{}({})", info(node.op).name, node.width, parts[0]);
    if (is_call)
      return fmt::format("{}({})", info(node.op).name, fmt::join(parts, ", "));
    if (parts.size() == 1)
      return fmt::format("{}{}", symbol, parts[0]);
    const std::string text = node.op == Op::select
                                 ? fmt::format("{} ? {} : {}", parts[0], parts[1], parts[2])
                                 : fmt::format("{} {} {}", parts[0], symbol, parts[1]);
    return nested ? "(" + text + ")" : text;
  }

private:
  const Graph &graph_;
  const std::function<std::string(Value)> &name_of_;
  unsigned operations_left_ = 24; ///< Shared operands make the full text exponentially long.
};

} // namespace

std::string print(const Problem &problem, const Names &names) {
  return Printer(problem, names).print();
}

std::string infix(const Graph &graph, Value value,
                  const std::function<std::string(Value)> &name_of) {
  return InfixPrinter(graph, name_of).print(value, false);
}

} // namespace superopt::ir
