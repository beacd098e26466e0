// From text to a plan.
#include <algorithm>
#include <charconv>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "tune/plan.h"

namespace superopt::tune {
namespace {

constexpr int deepest_nesting = 8;

class Lexer {
public:
  enum class Kind : std::uint8_t { word, open, close, end };

  explicit Lexer(std::string_view text) : rest_(text) { advance(); }

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] const Word &peek() const { return next_; }
  [[nodiscard]] bool at(std::string_view word) const {
    return kind_ == Kind::word && next_.text == word;
  }
  Word take() {
    Word taken = std::move(next_);
    advance();
    return taken;
  }
  /// The comments before the next token that nobody has taken yet.
  std::string take_comments() { return std::exchange(comments_, {}); }

private:
  static constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

  std::string_view eat(std::size_t count) {
    const std::string_view eaten = rest_.substr(0, count);
    rest_.remove_prefix(eaten.size());
    for (const char character : eaten) {
      line_ += character == '\n' ? 1 : 0;
      column_ = character == '\n' ? 1 : column_ + 1;
    }
    return eaten;
  }

  void skip_blanks() {
    for (;;) {
      eat(rest_.find_first_not_of(" \t\r\n"));
      if (rest_.starts_with(byte_order_mark))
        rest_.remove_prefix(byte_order_mark.size());
      else if (rest_.starts_with('#'))
        comments_ += std::string(eat(rest_.find_first_of("\r\n"))) + '\n';
      else
        return;
    }
  }

  void read_quoted() {
    for (eat(1); !rest_.starts_with('"');) {
      if (rest_.empty() || rest_[0] == '\n')
        throw Mistake(next_, "this quotation does not end on its line");
      const bool escaped = rest_[0] == '\\';
      const std::string_view part = eat(escaped ? 2 : 1);
      next_.text += part == "\\n" ? '\n' : part.back();
    }
    eat(1);
  }

  void advance() {
    skip_blanks();
    next_ = {"", line_, column_};
    kind_ = rest_.empty()     ? Kind::end
            : rest_[0] == '{' ? Kind::open
            : rest_[0] == '}' ? Kind::close
                              : Kind::word;
    if (rest_.starts_with('"'))
      read_quoted();
    else
      next_.text = eat(kind_ == Kind::word ? rest_.find_first_of(" \t\r\n{}#") : 1);
  }

  std::string_view rest_;
  int line_ = 1;
  int column_ = 1;
  Kind kind_ = Kind::end;
  Word next_;
  std::string comments_;
};

class Parser {
public:
  explicit Parser(std::string_view text) : lexer_(text) {}

  Plan plan() {
    Plan plan;
    UnitEntry anywhere;
    if (!lexer_.at("superopt-plan"))
      fail(fmt::format("'superopt-plan {}', which starts a plan", plan_version));
    while (!at_end()) {
      // Plans may be joined with cat, so the first line may come again.
      if (accept("superopt-plan"))
        version();
      else if (lexer_.at("unit"))
        plan.units.push_back(unit());
      else if (lexer_.at("function"))
        add_function(anywhere, names_anywhere_);
      else
        fail("one of unit, function");
    }
    if (!anywhere.functions.empty())
      plan.units.insert(plan.units.begin(), std::move(anywhere));
    plan.last_comments = lexer_.take_comments();
    return plan;
  }

  Recipe recipe() {
    Recipe recipe;
    while (!at_end())
      recipe.push_back(edit(function_verbs, ""));
    return recipe;
  }

  Sequence sequence() {
    Sequence sequence;
    while (!at_end())
      sequence.push_back(step(0));
    return sequence;
  }

private:
  static constexpr std::array function_verbs = {Verb::set, Verb::skip, Verb::for_speed,
                                                Verb::for_size, Verb::before};
  static constexpr std::array unit_verbs = {Verb::set, Verb::never_inline, Verb::always_inline};

  [[nodiscard]] bool at_end() const { return lexer_.kind() == Lexer::Kind::end; }

  [[noreturn]] void fail(const std::string &expected) const {
    constexpr std::size_t longest_shown = 60;
    throw Mistake(
        lexer_.peek(),
        fmt::format("found {}; expected {}",
                    at_end() ? "the end" : "'" + lexer_.peek().text.substr(0, longest_shown) + "'",
                    expected));
  }

  bool accept(std::string_view keyword) {
    const bool found = lexer_.at(keyword);
    if (found)
      lexer_.take();
    return found;
  }

  Word word(const std::string &what) {
    if (lexer_.kind() != Lexer::Kind::word || lexer_.peek().text.empty())
      fail(what);
    return lexer_.take();
  }

  std::uint64_t number() {
    const std::string &text = lexer_.peek().text;
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size())
      fail("a whole number");
    lexer_.take();
    return value;
  }

  void version() {
    const Word place = lexer_.peek();
    if (number() != plan_version)
      throw Mistake(place, fmt::format("this plan has version {}; this superopt reads version {}",
                                       place.text, plan_version));
  }

  /// Calls `read_item` until the braces close. Leaves the closing one for the caller to take.
  template <class Reader> void items(const Reader &read_item) {
    if (lexer_.kind() != Lexer::Kind::open)
      fail("'{'");
    const Word open = lexer_.take();
    while (lexer_.kind() != Lexer::Kind::close) {
      if (at_end())
        throw Mistake(open, "this '{' has no '}'");
      read_item();
    }
  }

  Sequence block(int depth) {
    if (depth > deepest_nesting)
      throw Mistake(lexer_.peek(), fmt::format("steps nest at most {} deep", deepest_nesting));
    Sequence steps;
    items([&] { steps.push_back(step(depth)); });
    lexer_.take();
    return steps;
  }

  Sequence block_or_step(int depth) {
    return lexer_.kind() == Lexer::Kind::word ? Sequence{pass()} : block(depth);
  }

  Step pass() { return {.name = word("a pass")}; }

  Step step(int depth) {
    Step step{.name = word("a pass or a construct")};
    const auto *found = std::ranges::find(construct_names, step.name.text);
    if (found == construct_names.end())
      return step;
    step.construct = Construct(found - construct_names.begin());
    ++depth;
    if (step.construct == Construct::best_sequence) {
      items([&] { step.parts.push_back(block_or_step(depth)); });
      if (step.parts.empty())
        fail("a sequence to choose");
      lexer_.take();
    } else if (step.construct == Construct::best_combination) {
      items([&, &passes = step.parts.emplace_back()] { passes.push_back(pass()); });
      lexer_.take();
      if (step.parts[0].size() > most_combined_passes)
        throw Mistake(step.name, fmt::format("at most {} passes combine", most_combined_passes));
    } else {
      step.parts.push_back(block_or_step(depth));
      if (step.construct != Construct::do_while_changes)
        step.parts.push_back(block_or_step(depth));
      if (step.construct == Construct::if_changes && accept("else"))
        step.parts.push_back(block_or_step(depth));
    }
    return step;
  }

  template <std::size_t count>
  Edit edit(const std::array<Verb, count> &verbs, std::string_view other_choices) {
    std::vector<std::string_view> choices;
    for (const Verb verb : verbs) {
      choices.push_back(verb_names[std::size_t(verb)]);
      if (!accept(choices.back()))
        continue;
      Edit edit{verb, word(fmt::format("a name after '{}'", choices.back()))};
      if (verb == Verb::before)
        edit.steps = block(0);
      return edit;
    }
    fail(fmt::format("one of {}{}", fmt::join(choices, ", "), other_choices));
  }

  /// Reads "KEYWORD NAME { ... }".
  template <class Reader> void entry(Entry &entry, const Reader &read_item) {
    entry.comments = lexer_.take_comments();
    lexer_.take();
    entry.name = word("a name");
    items([&] {
      if (accept("tried"))
        entry.tried = number();
      else
        read_item();
    });
    entry.comments += lexer_.take_comments();
    lexer_.take();
  }

  void add_function(UnitEntry &unit, std::set<std::string> &names) {
    FunctionEntry &function = unit.functions.emplace_back();
    entry(function, [&] {
      if (accept("fingerprint"))
        function.fingerprint = word("a fingerprint").text;
      else
        function.recipe.push_back(edit(function_verbs, ", fingerprint, tried"));
    });
    if (!names.insert(function.name.text).second)
      throw Mistake(function.name, fmt::format("'{}' has an entry already", function.name.text));
  }

  Goal goal() {
    const std::optional<Goal> goal = Goal::parse(lexer_.peek().text);
    if (!goal)
      fail(Goal::choices);
    lexer_.take();
    return *goal;
  }

  UnitEntry unit() {
    UnitEntry unit;
    std::set<std::string> names;
    entry(unit, [&] {
      if (lexer_.at("function"))
        add_function(unit, names);
      else if (accept("compiler"))
        unit.compiler = word("a compiler's version").text;
      else if (accept("goal"))
        unit.goal = goal();
      else
        unit.recipe.push_back(edit(unit_verbs, ", function, compiler, goal, tried"));
    });
    return unit;
  }

  Lexer lexer_;
  std::set<std::string> names_anywhere_;
};

} // namespace

Plan parse_plan(std::string_view text) { return Parser(text).plan(); }
Recipe parse_recipe(std::string_view text) { return Parser(text).recipe(); }
Sequence parse_sequence(std::string_view text) { return Parser(text).sequence(); }

} // namespace superopt::tune
