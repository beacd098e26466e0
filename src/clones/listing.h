// A function's code as text, in a form that is equal for two functions when their code is.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

namespace superopt::clones {

/// A variant's position among all those of the translation unit.
using VariantId = std::size_t;

/// Stands in a listing for the name of a variant.
inline constexpr std::string_view callee_mark = "\x01";

struct Listing {
  std::string text;               ///< Lines, each ended by a newline.
  std::vector<VariantId> callees; ///< One for each callee_mark, in order.
  bool operator==(const Listing &) const = default;
};

/// How the assembler marks comments and the text of `asm` statements.
struct Dialect {
  std::string_view comment = "#";
  std::string_view user_text_on = "#APP";
  std::string_view user_text_off = "#NO_APP";
};

/// What a symbol stands for: only itself, a variant, or a constant with the given content.
using Meaning = std::variant<std::monostate, VariantId, std::string>;

/// The listing of the function labelled `symbol` in `assembly`: its instructions, inner alignment,
/// jump tables and exception tables. What precedes the label, comments, debug and unwind
/// directives and unused labels are dropped, and the function's own labels are renumbered.
Listing list_assembly(std::string_view assembly, std::string_view symbol, const Dialect &dialect,
                      const std::function<Meaning(std::string_view)> &meaning_of);

std::string rename_words(std::string_view text,
                         const std::function<std::string(std::string_view)> &rename);

/// Numbers words by order of first use. The words must outlive it.
class Numbering {
public:
  std::string operator()(std::string_view word) {
    return std::to_string(numbers_.try_emplace(word, numbers_.size() + 1).first->second);
  }

private:
  std::unordered_map<std::string_view, std::size_t> numbers_;
};

/// The first line at which two texts differ, or nothing if they are equal.
std::optional<std::size_t> first_different_line(std::string_view left, std::string_view right);

/// A line of the listing for people to read, or "the end" if there is no such line.
std::string quote_line(const Listing &listing, std::size_t line,
                       const std::function<std::string(VariantId)> &name_of);

std::set<std::string> mnemonics(const Listing &listing);

} // namespace superopt::clones
