// IR as C. A value lives in the smallest unsigned type that holds it, with the spare bits clear.
#include <algorithm>

#include <fmt/format.h>

#include "report/view/export.h"

namespace superopt::report {
namespace {

using ir::Op;
using ir::Value;

unsigned storage_width(unsigned width) { return std::max(8U, std::bit_ceil(width)); }

std::string type_name(unsigned width) {
  return width == 1 ? "bool" : fmt::format("uint{}_t", storage_width(width));
}

std::string literal(ir::Bits bits, unsigned width) {
  if (width > 64)
    return fmt::format("((uint128_t){:#x}u << 64 | {:#x}u)", std::uint64_t(bits >> 64),
                       std::uint64_t(bits));
  const std::string digits = bits < 256 ? fmt::format("{}", bits) : fmt::format("{:#x}", bits);
  return digits + (width > 32 ? "ull" : width == 32 ? "u" : "");
}

class CPrinter {
public:
  explicit CPrinter(const ir::Graph &graph) : graph_(graph) {}

  [[nodiscard]] std::string name(Value value) const {
    const ir::Node &node = graph_[value];
    if (node.op == Op::constant)
      return literal(node.bits, node.width);
    return node.op == Op::input ? fmt::format("x{}", node.bits) : fmt::format("t{}", value);
  }

  [[nodiscard]] std::string statement(Value value) const {
    const ir::Node &node = graph_[value];
    std::string text = expression(node);
    const bool stays_in_range = ir::info(node.op).shape == ir::Shape::predicate ||
                                (node.op >= Op::bit_and && node.op <= Op::smax) ||
                                node.op == Op::select ||
                                (node.op == Op::bit_not && node.width == 1);
    if (node.width != storage_width(node.width) && !stays_in_range)
      text = fmt::format("({}) & {}", text, literal(ir::all_ones(node.width), node.width));
    return fmt::format("  {} {} = {};\n", type_name(node.width), name(value), text);
  }

private:
  /// C would compute a narrow value as an int, which can overflow.
  [[nodiscard]] std::string as_unsigned(Value value) const {
    return (graph_.width(value) < 32 ? "(unsigned)" : "") + name(value);
  }

  /// The value moved to the top of its type, where its sign and its overflow are the type's.
  [[nodiscard]] std::string at_top(Value value, bool is_signed) const {
    const unsigned storage = storage_width(graph_.width(value));
    const unsigned spare = storage - graph_.width(value);
    return fmt::format("({}int{}_t){}", is_signed ? "" : "u", storage,
                       spare ? fmt::format("({} << {})", as_unsigned(value), spare) : name(value));
  }

  [[nodiscard]] std::string as_signed(Value value) const {
    const unsigned spare = storage_width(graph_.width(value)) - graph_.width(value);
    return spare ? fmt::format("({} >> {})", at_top(value, true), spare) : at_top(value, true);
  }

  [[nodiscard]] std::string overflow(const ir::Node &node, std::string_view operation,
                                     bool is_signed) const {
    const auto [a, b, unused] = node.operand;
    const std::string second = operation != "mul" ? at_top(b, is_signed)
                               : is_signed        ? as_signed(b)
                                                  : name(b);
    return fmt::format("__builtin_{}_overflow_p({}, {}, ({}int{}_t)0)", operation,
                       at_top(a, is_signed), second, is_signed ? "" : "u",
                       storage_width(graph_.width(a)));
  }

  [[nodiscard]] std::string high_product(const ir::Node &node) const {
    if (node.width > 64)
      throw std::runtime_error("C has no type for the product of two values of over 64 bits");
    const auto [a, b, unused] = node.operand;
    const unsigned twice = 2 * storage_width(node.width);
    if (node.op == Op::umulh)
      return fmt::format("(uint{}_t){} * {} >> {}", twice, name(a), name(b), node.width);
    return fmt::format("(int{}_t){} * {} >> {}", twice, as_signed(a), as_signed(b), node.width);
  }

  [[nodiscard]] std::string bit_count(const ir::Node &node) const {
    const std::string a = name(node.operand[0]);
    const std::string_view operation = ir::info(node.op).name;
    const unsigned spare =
        node.op == Op::clz ? std::max(32U, storage_width(node.width)) - node.width : 0;
    const std::string less_spare = spare ? fmt::format(" - {}", spare) : "";
    if (node.width <= 64)
      return fmt::format("__builtin_{}{}({}){}", operation, node.width > 32 ? "ll" : "", a,
                         less_spare);
    const std::string low = fmt::format("__builtin_{}ll((uint64_t){})", operation, a);
    const std::string high = fmt::format("__builtin_{}ll({} >> 64)", operation, a);
    if (node.op == Op::popcount)
      return low + " + " + high;
    if (node.op == Op::ctz)
      return fmt::format("(uint64_t){} ? {} : 64 + {}", a, low, high);
    return fmt::format("({} >> 64 ? {} : 64 + {}){}", a, high, low, less_spare);
  }

  [[nodiscard]] std::string expression(const ir::Node &node) const {
    const auto [a, b, c] = node.operand;
    const auto plain = [&](std::string_view symbol) {
      return fmt::format("{} {} {}", name(node.operand[0]), symbol, name(node.operand[1]));
    };
    const auto with_sign = [&](std::string_view symbol) {
      return fmt::format("{} {} {}", as_signed(node.operand[0]), symbol,
                         as_signed(node.operand[1]));
    };
    const auto either_operand = fmt::format(" ? {} : {}", name(a), name(b));
    const auto rotate = [&](std::string_view first, std::string_view second) {
      return fmt::format("{0} {1} {2} | {0} {3} ({4}u - {2}) % {4}u", as_unsigned(node.operand[0]),
                         first, name(node.operand[1]), second, node.width);
    };
    switch (node.op) {
    case Op::input:
    case Op::constant: break;
    case Op::bit_not: return (node.width == 1 ? "!" : "~") + name(a);
    case Op::neg: return "-" + name(a);
    case Op::abs: return fmt::format("{0} < 0 ? -{1} : {1}", as_signed(a), name(a));
    case Op::popcount:
    case Op::clz:
    case Op::ctz: return bit_count(node);
    case Op::bswap:
      return node.width == 8 ? name(a)
                             : fmt::format("__builtin_bswap{}({})", storage_width(node.width),
                                           at_top(a, false));
    case Op::zext:
    case Op::trunc: return name(a);
    case Op::sext: return as_signed(a);
    case Op::add: return plain("+");
    case Op::sub: return plain("-");
    case Op::mul: return fmt::format("{} * {}", as_unsigned(a), name(b));
    case Op::umulh:
    case Op::smulh: return high_product(node);
    case Op::udiv: return plain("/");
    case Op::sdiv: return with_sign("/");
    case Op::urem: return plain("%");
    case Op::srem: return with_sign("%");
    case Op::bit_and: return plain("&");
    case Op::bit_or: return plain("|");
    case Op::bit_xor: return plain("^");
    case Op::umin: return plain("<") + either_operand;
    case Op::umax: return plain(">") + either_operand;
    case Op::smin: return with_sign("<") + either_operand;
    case Op::smax: return with_sign(">") + either_operand;
    case Op::shl: return fmt::format("{} << {}", as_unsigned(a), name(b));
    case Op::lshr: return plain(">>");
    case Op::ashr: return fmt::format("{} >> {}", as_signed(a), name(b));
    case Op::rotl: return rotate("<<", ">>");
    case Op::rotr: return rotate(">>", "<<");
    case Op::eq: return plain("==");
    case Op::ne: return plain("!=");
    case Op::ult: return plain("<");
    case Op::ule: return plain("<=");
    case Op::slt: return with_sign("<");
    case Op::sle: return with_sign("<=");
    case Op::uaddo: return overflow(node, "add", false);
    case Op::saddo: return overflow(node, "add", true);
    case Op::ssubo: return overflow(node, "sub", true);
    case Op::umulo: return overflow(node, "mul", false);
    case Op::smulo: return overflow(node, "mul", true);
    case Op::select: return fmt::format("{} ? {} : {}", name(a), name(b), name(c));
    }
    throw std::logic_error("a leaf has no expression");
  }

  const ir::Graph &graph_;
};

} // namespace

const std::string_view c_prelude = R"(#include <stdbool.h>
#include <stdint.h>
#ifdef __SIZEOF_INT128__
typedef __int128 int128_t;
typedef unsigned __int128 uint128_t;
#endif
)";

std::string c_function(const ir::Problem &problem, Value result, std::string_view name) {
  const ir::Graph &graph = problem.graph;
  const CPrinter printer(graph);
  std::vector<std::string> parameters;
  std::string body;
  for (const Value input : graph.inputs()) {
    const unsigned width = graph.width(input);
    parameters.push_back(type_name(width) + ' ' + printer.name(input));
    if (width != 1 && width != storage_width(width))
      body +=
          fmt::format("  {} &= {};\n", printer.name(input), literal(ir::all_ones(width), width));
  }

  std::vector<bool> defined(graph.size());
  const auto define = [&](Value root) {
    const std::vector<bool> needed = graph.reachable_from({&root, 1});
    for (Value value = 0; value < graph.size(); ++value)
      if (needed[value] && !defined[value] && !graph[value].operands().empty()) {
        body += printer.statement(value);
        defined[value] = true;
      }
    return printer.name(root);
  };
  for (const Value assumption : problem.assumptions) {
    const std::string condition = define(assumption);
    body += fmt::format("  if (!{})\n    __builtin_unreachable();\n", condition);
  }
  for (const ir::Available &available : problem.available)
    if (!graph[available.value].operands().empty()) {
      const std::string kept = define(available.value);
      body += fmt::format("  __asm__ volatile(\"\" : : \"g\"({})); // Used elsewhere.\n", kept);
    }
  const unsigned width = graph.width(result);
  std::string returned = define(result);
  if (const ir::Bits demanded = problem.demanded & ir::all_ones(width);
      demanded != ir::all_ones(width))
    returned += " & " + literal(demanded, width);
  return fmt::format("{} {}({}) {{\n{}  return {};\n}}\n", type_name(width), name,
                     fmt::join(parameters, ", "), body, returned);
}

} // namespace superopt::report
