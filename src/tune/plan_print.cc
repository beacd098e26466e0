// From a plan to its text.
#include <fmt/format.h>

#include "tune/plan.h"

namespace superopt::tune {
namespace {

std::string quote(const std::string &text) {
  std::string result = "\"";
  for (const char character : text)
    if (character == '\n')
      result += "\\n";
    else
      result += fmt::format("{}{}", character == '"' || character == '\\' ? "\\" : "", character);
  return result + '"';
}

std::string word(const std::string &text) {
  return text.empty() || text.find_first_of(" \t\r\n{}#\"") != std::string::npos ? quote(text)
                                                                                 : text;
}

std::string block(const Sequence &sequence) {
  return sequence.empty() ? "{ }" : "{ " + print(sequence) + " }";
}

std::string print(const Step &step) {
  std::string text = step.name.text;
  if (step.construct == Construct::best_sequence)
    text += " {";
  for (std::size_t i = 0; i < step.parts.size(); ++i)
    text +=
        (step.construct == Construct::if_changes && i == 2 ? " else " : " ") + block(step.parts[i]);
  return step.construct == Construct::best_sequence ? text + " }" : text;
}

std::string body(const Entry &entry, std::string_view indent) {
  std::string text = entry.tried == 0 ? "" : fmt::format("{}tried {}\n", indent, entry.tried);
  for (const Edit &edit : entry.recipe)
    text += fmt::format("{}{}\n", indent, print(edit));
  return text;
}

std::string print(const FunctionEntry &function, const std::string &indent) {
  std::string text =
      fmt::format("\n{}{}function {} {{\n", function.comments, indent, word(function.name.text));
  if (!function.fingerprint.empty())
    text += fmt::format("{}  fingerprint {}\n", indent, word(function.fingerprint));
  return text + body(function, indent + "  ") + indent + "}\n";
}

template <class Item> std::string spaced(const std::vector<Item> &items) {
  std::string text;
  for (const Item &item : items)
    text += (text.empty() ? "" : " ") + print(item);
  return text;
}

} // namespace

std::string print(const Sequence &sequence) { return spaced(sequence); }

std::string print(const Recipe &recipe) { return spaced(recipe); }

std::string print(const Edit &edit) {
  return fmt::format("{} {}{}", verb_names[std::size_t(edit.verb)], word(edit.subject.text),
                     edit.verb == Verb::before ? " " + block(edit.steps) : "");
}

std::string print(const Plan &plan) {
  std::string text = fmt::format("superopt-plan {}\n", plan_version);
  for (const UnitEntry &unit : plan.units) {
    const bool named = !unit.name.text.empty();
    if (named)
      text += fmt::format("\n{}unit {} {{\n", unit.comments, quote(unit.name.text));
    if (!unit.compiler.empty())
      text += fmt::format("  compiler {}\n", quote(unit.compiler));
    if (unit.goal)
      text += fmt::format("  goal {}\n", unit.goal->text());
    text += body(unit, "  ");
    for (const FunctionEntry &function : unit.functions)
      text += print(function, named ? "  " : "");
    if (named)
      text += "}\n";
  }
  return text + plan.last_comments;
}

} // namespace superopt::tune
