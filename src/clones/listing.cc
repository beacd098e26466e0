#include "clones/listing.h"

#include <algorithm>
#include <array>
#include <unordered_set>

namespace superopt::clones {
namespace {

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

using Words = std::unordered_set<std::string_view>;

constexpr std::string_view blanks = " \t\r\n";

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_word_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || is_digit(letter) ||
         letter == '_' || letter == '.' || letter == '$' ||
         static_cast<unsigned char>(letter) >= 0x80;
}

/// Hands each word of `text` to `on_word`, and each letter between words to `on_other`.
void scan(std::string_view text, const auto &on_word, const auto &on_other) {
  for (std::size_t start = 0; start < text.size();) {
    // A leading '$' marks an immediate operand.
    if (!is_word_letter(text[start]) || text[start] == '$') {
      on_other(text[start++]);
      continue;
    }
    std::size_t end = start;
    while (end < text.size() && is_word_letter(text[end]))
      ++end;
    on_word(text.substr(start, end - start));
    start = end;
  }
}

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view first_word(std::string_view line) {
  return line.substr(0, line.find_first_of(blanks));
}

/// The label that the line defines, or empty. A numeric label is used under another spelling, such
/// as "1b", so it counts as plain text.
std::string_view label_of(std::string_view line) {
  if (!line.ends_with(':') || is_digit(line[0]))
    return {};
  line.remove_suffix(1);
  return std::all_of(line.begin(), line.end(), is_word_letter) ? line : std::string_view();
}

bool has_numbered_name(std::string_view word, std::string_view prefix) {
  return word.starts_with(prefix) && word.size() > prefix.size() && is_digit(word[prefix.size()]);
}

/// Whether the line serves only debuggers and unwinders. These follow from the code, and GCC also
/// puts them between `asm` statements.
bool is_annotation(std::string_view line) {
  const std::string_view word = first_word(line);
  if (word.starts_with(".cfi_"))
    return word != ".cfi_personality" && word != ".cfi_lsda";
  return word == ".loc" || word == ".file";
}

/// Whether the line only declares a symbol or places the code.
bool is_placement(std::string_view line) {
  constexpr std::array<std::string_view, 6> directives = {".size",   ".type",    ".globl",
                                                          ".global", ".section", ".text"};
  return std::find(directives.begin(), directives.end(), first_word(line)) != directives.end();
}

/// GCC prints a constructor's entry in this table right after its code.
bool starts_constructor_table(std::string_view line) {
  if (first_word(line) != ".section")
    return false;
  const std::string_view name = trim(line.substr(first_word(line).size()));
  return name.starts_with(".init_array") || name.starts_with(".fini_array");
}

struct Line {
  std::string_view text;
  bool from_user = false; ///< Part of an `asm` statement, where anything may matter.
};

std::vector<Line> significant_lines(std::string_view assembly, const Dialect &dialect) {
  std::vector<Line> kept;
  bool from_user = false;
  for (std::string_view line : lines_of(assembly)) {
    line = trim(line);
    if (line == trim(dialect.user_text_on) || line == trim(dialect.user_text_off)) {
      from_user = line == trim(dialect.user_text_on);
      continue;
    }
    if (!from_user && starts_constructor_table(line))
      break;
    if (!from_user || line.starts_with(dialect.comment))
      line = trim(line.substr(0, line.find(dialect.comment)));
    if (!line.empty() && !is_annotation(line) && (from_user || !is_placement(line)))
      kept.push_back({line, from_user});
  }
  return kept;
}

/// The labels that the function defines for its own use.
Words own_labels(const std::vector<Line> &lines, std::string_view symbol) {
  Words labels;
  for (const Line &line : lines) {
    const std::string_view label = label_of(line.text);
    // A constant is printed with its first user, but belongs to the whole file.
    if (label.empty() || label == symbol || has_numbered_name(label, ".LC"))
      continue;
    if (!line.from_user || (label.starts_with(".L") && is_digit(label.back())))
      labels.insert(label);
  }
  return labels;
}

} // namespace

Listing list_assembly(std::string_view assembly, std::string_view symbol, const Dialect &dialect,
                      const std::function<Meaning(std::string_view)> &meaning_of) {
  std::vector<Line> lines = significant_lines(assembly, dialect);
  const Words labels = own_labels(lines, symbol);
  const auto entry = std::find_if(lines.begin(), lines.end(),
                                  [&](const Line &line) { return label_of(line.text) == symbol; });
  if (entry != lines.end())
    lines.erase(lines.begin(), entry + 1);

  Words used;
  for (const Line &line : lines)
    if (label_of(line.text).empty())
      scan(
          line.text,
          [&](std::string_view word) {
            if (labels.contains(word))
              used.insert(word);
          },
          [](char) {});

  Listing listing;
  Numbering number;
  const auto add_word = [&](std::string_view word) {
    const Meaning meaning = meaning_of(word);
    if (const auto *callee = std::get_if<VariantId>(&meaning)) {
      listing.text += callee_mark;
      listing.callees.push_back(*callee);
    } else if (const auto *content = std::get_if<std::string>(&meaning)) {
      listing.text += '{' + *content + '}';
    } else if (used.contains(word) || has_numbered_name(word, ".LASANPC")) {
      // No symbol is spelled like this, so a label outside the function never matches.
      listing.text += "<L" + number(word) + '>';
    } else {
      listing.text += word;
    }
  };
  for (auto [text, from_user] : lines) {
    const std::string_view label = label_of(text);
    if (labels.contains(label) && !used.contains(label))
      continue;
    // Two spellings of one instruction.
    if (constexpr std::string_view bsf = "rep bsf"; !from_user && text.starts_with(bsf)) {
      listing.text += "tzcnt";
      text.remove_prefix(bsf.size());
    }
    scan(text, add_word, [&](char letter) {
      listing.text +=
          letter == callee_mark[0] ? std::string_view("\\x01") : std::string_view(&letter, 1);
    });
    listing.text += '\n';
  }
  return listing;
}

std::string rename_words(std::string_view text,
                         const std::function<std::string(std::string_view)> &rename) {
  std::string renamed;
  scan(
      text, [&](std::string_view word) { renamed += rename(word); },
      [&](char letter) { renamed += letter; });
  return renamed;
}

std::optional<std::size_t> first_different_line(std::string_view left, std::string_view right) {
  if (left == right)
    return std::nullopt;
  const auto *const at = std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first;
  return std::count(left.begin(), at, '\n');
}

std::string quote_line(const Listing &listing, std::size_t line,
                       const std::function<std::string(VariantId)> &name_of) {
  const std::vector<std::string_view> lines = lines_of(listing.text);
  if (line >= lines.size())
    return "the end";
  std::size_t callee = std::count(listing.text.data(), lines[line].data(), callee_mark[0]);
  std::string shown;
  for (const char letter : lines[line])
    if (letter == callee_mark[0])
      shown += name_of(listing.callees.at(callee++));
    else
      shown += letter == '\t' ? ' ' : letter;
  return '`' + shown + '`';
}

std::set<std::string> mnemonics(const Listing &listing) {
  std::set<std::string> found;
  for (const std::string_view line : lines_of(listing.text))
    if (!line.empty() && line[0] >= 'a' && line[0] <= 'z' && !line.ends_with(':'))
      found.emplace(first_word(line));
  return found;
}

} // namespace superopt::clones
