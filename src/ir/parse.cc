#include "ir/text.h"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

namespace superopt::ir {
namespace {

/// Expressions are walked recursively, so their depth has to be bounded.
constexpr Value most_nodes = 10000;

struct Token {
  std::string_view text; ///< Empty at the end of the line.
  unsigned column;
};

/// An operand whose width may still have to come from its neighbour.
struct Operand {
  Token token;
  std::optional<Value> value;
};

class Parser {
public:
  ParsedProblem parse(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    if (text.starts_with(byte_order_mark))
      text.remove_prefix(byte_order_mark.size());
    while (!text.empty()) {
      const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
      ++line_number_;
      line_ = text.substr(0, std::min(end, text.substr(0, end).find('#')));
      position_ = 0;
      parse_line();
      text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
    }
    if (!has_source_)
      throw SyntaxError(std::max(line_number_, 1U), 1, "there is no 'source' line");
    return std::move(result_);
  }

private:
  Graph &graph() { return result_.problem.graph; }

  [[noreturn]] void fail(const Token &at, const std::string &message) const {
    throw SyntaxError(line_number_, at.column, message);
  }

  [[noreturn]] void expected(const Token &at, std::string_view what) const {
    fail(at, at.text.empty() ? fmt::format("expected {} before the end of the line", what)
                             : fmt::format("expected {}, found '{}'", what, at.text));
  }

  Token next() {
    const std::size_t start = std::min(line_.find_first_not_of(" \t", position_), line_.size());
    position_ = std::min(line_.find_first_of(" \t,=:", start), line_.size());
    if (position_ == start && start < line_.size())
      ++position_;
    return {line_.substr(start, position_ - start), unsigned(start + 1)};
  }

  bool accept(std::string_view word) {
    const std::size_t before = position_;
    if (next().text == word)
      return true;
    position_ = before;
    return false;
  }

  void expect(std::string_view word) {
    if (const Token token = next(); token.text != word)
      expected(token, fmt::format("'{}'", word));
  }

  [[nodiscard]] Bits magnitude(const Token &token, std::string_view digits) const {
    const bool is_hex = digits.starts_with("0x") || digits.starts_with("0X");
    const unsigned base = is_hex ? 16 : 10;
    digits.remove_prefix(is_hex ? 2 : 0);
    if (digits.empty())
      expected(token, "a number");
    Bits number = 0;
    for (const char letter : digits) {
      const char lower = letter >= 'A' && letter <= 'F' ? char(letter - 'A' + 'a') : letter;
      const std::size_t digit = std::string_view("0123456789abcdef").find(lower);
      if (digit >= base)
        expected(token, "a number");
      if (number > (~Bits(0) - digit) / base)
        fail(token, fmt::format("{} does not fit in {} bits", token.text, max_width));
      number = number * base + digit;
    }
    return number;
  }

  [[nodiscard]] Bits number(const Token &token, unsigned width) const {
    const bool negative = token.text.starts_with('-');
    const Bits size = magnitude(token, token.text.substr(negative ? 1 : 0));
    if (size > (negative ? sign_bit(width) : all_ones(width)))
      fail(token, fmt::format("{} does not fit in i{}", token.text, width));
    return (negative ? -size : size) & all_ones(width);
  }

  unsigned type() {
    const Token token = next();
    const bool well_formed = token.text.size() > 1 && token.text[0] == 'i' &&
                             token.text.find_first_not_of("0123456789", 1) == std::string::npos;
    const Bits width = well_formed ? magnitude(token, token.text.substr(1)) : 0;
    if (width < 1 || width > max_width)
      expected(token, fmt::format("a type from i1 to i{}", max_width));
    return unsigned(width);
  }

  Operand operand() {
    const Token token = next();
    if (token.text.starts_with('%')) {
      const auto found = defined_.find(token.text);
      if (found == defined_.end())
        fail(token, fmt::format("{} is not defined above", token.text));
      return {token, found->second};
    }
    if (token.text.find_first_of("-0123456789") != 0)
      expected(token, "a %name or a number");
    if (!accept(":"))
      return {token, std::nullopt};
    const unsigned width = type();
    return {token, graph().constant(width, number(token, width))};
  }

  /// A bare number takes `implied_width`, if that is not zero.
  Value resolve(const Operand &given, unsigned implied_width = 0) {
    if (given.value)
      return *given.value;
    if (implied_width == 0)
      fail(given.token,
           fmt::format("the width of {0} is unknown; write it as {0}:i32", given.token.text));
    return graph().constant(implied_width, number(given.token, implied_width));
  }

  Value of_width(const Operand &given, unsigned width) {
    const Value value = resolve(given, width);
    if (graph().width(value) != width)
      fail(given.token, fmt::format("{} is i{}, where i{} is needed", given.token.text,
                                    graph().width(value), width));
    return value;
  }

  std::pair<Value, Value> pair(bool same_width) {
    const Operand first = operand();
    expect(",");
    const Operand second = operand();
    const Value a = resolve(first, second.value ? graph().width(*second.value) : 0);
    const unsigned width = graph().width(a);
    return {a, same_width ? of_width(second, width) : resolve(second, width)};
  }

  [[nodiscard]] Op operation(const Token &token) const {
    std::vector<std::string_view> valid;
    for (std::size_t op = 0; op < op_count; ++op) {
      if (Op(op) == Op::constant)
        continue;
      if (op_infos[op].name == token.text)
        return Op(op);
      valid.push_back(op_infos[op].name);
    }
    expected(token, fmt::format("an operation ({})", fmt::join(valid, ", ")));
  }

  Value definition() {
    const Token token = next();
    const Op op = operation(token);
    switch (info(op).shape) {
    case Shape::leaf: return graph().input(type());
    case Shape::unary: {
      const Value a = resolve(operand());
      if (op == Op::bswap && graph().width(a) % 8 != 0)
        fail(token, "bswap needs a whole number of bytes");
      return graph().make(op, a);
    }
    case Shape::cast: {
      const Value a = resolve(operand());
      expect("to");
      const unsigned width = type();
      if (op == Op::trunc ? width >= graph().width(a) : width <= graph().width(a))
        fail(token, fmt::format("cannot {} i{} to i{}", token.text, graph().width(a), width));
      return graph().cast(op, a, width);
    }
    case Shape::select: {
      const Value condition = of_width(operand(), 1);
      expect(",");
      const auto [a, b] = pair(true);
      return graph().make(op, condition, a, b);
    }
    default: {
      const auto [a, b] = pair(info(op).shape != Shape::shift);
      return graph().make(op, a, b);
    }
    }
  }

  void define(const Token &name) {
    if (name.text.size() == 1)
      fail(name, "expected a name after '%'");
    if (defined_.contains(name.text))
      fail(name, fmt::format("{} is already defined", name.text));
    expect("=");
    const Value value = definition();
    if (graph().size() > most_nodes)
      fail(name, fmt::format("a problem may have at most {} values", most_nodes));
    defined_.emplace(name.text, value);
    result_.names.resize(graph().size());
    result_.names[value] = name.text.substr(1);
  }

  unsigned source_width(const Token &directive) {
    if (!has_source_)
      fail(directive, fmt::format("'{}' must come after 'source'", directive.text));
    return graph().width(result_.problem.source);
  }

  void parse_line() {
    Problem &problem = result_.problem;
    const Token first = next();
    if (first.text.empty())
      return;
    if ((first.text == "source" && has_source_) || (first.text == "target" && problem.target))
      fail(first, fmt::format("there is already a '{}' line", first.text));
    if (first.text.starts_with('%')) {
      define(first);
    } else if (first.text == "assume") {
      problem.assumptions.push_back(of_width(operand(), 1));
    } else if (first.text == "source") {
      problem.source = resolve(operand());
      has_source_ = true;
    } else if (first.text == "target") {
      problem.target = of_width(operand(), source_width(first));
    } else if (first.text == "demanded") {
      problem.demanded = number(next(), source_width(first));
    } else if (first.text == "available") {
      Available &available = problem.available.emplace_back(Available{resolve(operand())});
      if (accept("cost"))
        available.cost = unsigned(number(next(), 16));
      if (accept("unless"))
        available.unless = of_width(operand(), 1);
    } else {
      expected(first, "a %name, assume, available, source, demanded or target");
    }
    if (const Token rest = next(); !rest.text.empty())
      expected(rest, "the end of the line");
  }

  ParsedProblem result_;
  std::unordered_map<std::string_view, Value> defined_;
  std::string_view line_;
  std::size_t position_ = 0;
  unsigned line_number_ = 0;
  bool has_source_ = false;
};

} // namespace

ParsedProblem parse(std::string_view text) { return Parser().parse(text); }

} // namespace superopt::ir
