#include "plugin/passes/clones/verdicts.h"

#include "plugin/options.h"
#include "plugin/passes/clones/compare.h"
#include "plugin/passes/clones/targets.h"

namespace superopt::clones {
namespace {

report::Finding line(std::string tag, std::string message) {
  return {.tag = std::move(tag), .message = std::move(message), .bare = true};
}

report::Finding same_as(const std::string &symbol, const std::string &twin, bool merged) {
  report::Finding finding = line("PRUNE", symbol + " same as " + twin);
  finding.facts = {{"variant", symbol}, {"same_as", twin}, {"merged", std::int64_t(merged)}};
  return finding;
}

report::Finding attribute_finding(const std::string &name,
                                  const std::vector<std::string> &targets) {
  report::Finding finding = line(
      "ATTRIBUTE", name + ": " + (targets.empty() ? "none is needed" : attribute_text(targets)));
  finding.facts = {{"targets", targets}};
  return finding;
}

std::string symbol_of(VariantId id) { return unit().variants[id].symbol; }

/// The variant that holds the code, which for an alias made by GCC is another function's.
const Variant &compiled(const Variant &variant) {
  return variant.code ? variant : unit().variants[variant.body];
}

std::optional<std::string> text_difference(const char *form, const Listing &own,
                                           const Listing &other) {
  const std::optional<std::size_t> at = first_different_line(own.text, other.text);
  if (!at)
    return std::nullopt;
  return fmt::format("{} {} in place of {}", form, quote_line(own, *at, symbol_of),
                     quote_line(other, *at, symbol_of));
}

std::string first_difference(const Variant &own, const Variant &other) {
  if (!own.code || !other.code)
    return fmt::format("{} is not compiled in this unit", (own.code ? other : own).symbol);
  if (own.code->text != other.code->text) {
    if (std::optional<std::string> found = text_difference("GIMPLE", own.gimple, other.gimple))
      return *found;
    return text_difference("instruction", *own.code, *other.code).value_or("");
  }
  const auto [mine, theirs] = std::mismatch(own.code->callees.begin(), own.code->callees.end(),
                                            other.code->callees.begin(), same_code);
  if (mine == own.code->callees.end())
    return "its callees differ";
  return fmt::format("calls {}, which differs from {}", symbol_of(*mine), symbol_of(*theirs));
}

std::string vector_text(const Measures &measures) {
  if (measures.vector_bits == 0)
    return "no vectors";
  return measures.scalable ? "scalable vectors"
                           : fmt::format("{}-bit vectors", measures.vector_bits);
}

std::vector<std::string> new_instructions(const Variant &own, const Variant &base) {
  const std::set<std::string> known = mnemonics(*base.code);
  std::vector<std::string> added;
  for (const std::string &mnemonic : mnemonics(*own.code))
    if (!known.contains(mnemonic))
      added.push_back(mnemonic);
  return added;
}

std::string gains(const Variant &own, const Variant &base) {
  constexpr std::size_t most_shown = 8;
  std::vector<std::string> parts;
  if (vector_text(own.measures) != vector_text(base.measures))
    parts.push_back(vector_text(own.measures) + " in place of " + vector_text(base.measures));
  std::vector<std::string> added = new_instructions(own, base);
  if (added.size() > most_shown) {
    added[most_shown] = fmt::format("and {} more", added.size() - most_shown);
    added.resize(most_shown + 1);
  }
  parts.push_back(added.empty() ? "no new instruction"
                                : fmt::format("uses {}", fmt::join(added, " ")));
  parts.push_back(
      fmt::format("about {} bytes in place of {}", own.measures.bytes, base.measures.bytes));
  return fmt::format("{}", fmt::join(parts, "; "));
}

report::Finding gains_finding(const Variant &variant, const Variant &base) {
  report::Finding finding =
      line("GAINS", variant.symbol + ": " + gains(compiled(variant), compiled(base)));
  const Variant &own = compiled(variant);
  finding.facts = {{"variant", variant.symbol},
                   {"vector_bits", std::int64_t(own.measures.vector_bits)},
                   {"bytes", own.measures.bytes},
                   {"default_bytes", compiled(base).measures.bytes},
                   {"new_instructions", new_instructions(own, compiled(base))}};
  return finding;
}

/// `leader` maps each member to the first that has the same code.
report::Finding shortest_attribute(const Family &family,
                                   const std::map<VariantId, VariantId> &leader) {
  const auto decl = [](VariantId id) { return unit().variants[id].decl; };
  std::vector<VariantId> tests(family.members.begin() + 1, family.members.end());
  std::stable_sort(tests.begin(), tests.end(),
                   [&](VariantId a, VariantId b) { return is_tried_before(decl(a), decl(b)); });
  tests.push_back(family.members[0]);
  std::vector<std::size_t> code;
  for (const VariantId id : tests)
    code.push_back(leader.at(id));
  std::set<VariantId> needed;
  for (const std::size_t at : needed_tests(code, [&](std::size_t chosen, std::size_t other) {
         return test_result(decl(tests[chosen]), decl(tests[other]));
       }))
    needed.insert(tests[at]);
  needed.erase(family.members[0]);

  std::vector<std::string> targets;
  for (const VariantId id : needed)
    targets.push_back(unit().variants[id].target);
  return attribute_finding(family.name, targets);
}

} // namespace

std::vector<report::Finding> verdicts(const Family &family) {
  const Variant &base = unit().variants[family.members[0]];
  std::vector<report::Finding> lines;
  std::vector<report::Finding> remarks;
  std::map<VariantId, VariantId> leader = {{base.id, base.id}};
  std::vector<VariantId> leaders = {base.id};
  std::set<VariantId> bodies = {base.body};
  for (const VariantId id : std::span(family.members).subspan(1)) {
    const Variant &variant = unit().variants[id];
    const auto twin = std::find_if(leaders.begin(), leaders.end(),
                                   [&](VariantId other) { return same_code(other, id); });
    const bool has_own_body = bodies.insert(variant.body).second;
    if (twin == leaders.end()) {
      leader[id] = id;
      leaders.push_back(id);
      lines.push_back(
          line("NOPRUNE", fmt::format("{} differs from {}: {}", variant.symbol, base.symbol,
                                      first_difference(compiled(variant), compiled(base)))));
      if (compiled(variant).code && compiled(base).code)
        remarks.push_back(gains_finding(variant, base));
    } else {
      leader[id] = *twin;
      lines.push_back(same_as(variant.symbol, symbol_of(*twin), !has_own_body));
      if (!has_own_body)
        lines.back().facts["bytes_saved"] = compiled(variant).measures.bytes;
      if (has_own_body && options().prune_clones) {
        const std::string &obstacle =
            variant.obstacle.empty() ? unit().variants[*twin].obstacle : variant.obstacle;
        remarks.push_back(line(
            "KEPT", variant.symbol + ": " +
                        (obstacle.empty() ? "it was not known in time to be the same" : obstacle)));
      }
    }
    lines.back().facts["variant"] = variant.symbol;
    lines.back().facts["bytes"] = variant.measures.bytes;
  }
  if (family.one_source && base.target == "default")
    remarks.push_back(shortest_attribute(family, leader));
  lines.insert(lines.begin(), line(leaders.size() == 1 ? "PRUNE" : "NOPRUNE", family.name));
  lines.insert(lines.end(), remarks.begin(), remarks.end());
  return lines;
}

std::vector<report::Finding> verdicts_for_uncloned(const std::string &name,
                                                   const std::vector<std::string> &symbols) {
  std::vector<report::Finding> lines = {line("PRUNE", name)};
  for (const std::string &symbol : std::span(symbols).subspan(1))
    lines.push_back(same_as(symbol, symbols[0], true));
  lines.push_back(attribute_finding(name, {}));
  lines.push_back(direct_calls(name, "no resolver is left, and it can be inlined"));
  return lines;
}

report::Finding direct_calls(const std::string &name, const std::string &outcome) {
  return line("DIRECT", name + ": " + outcome);
}

} // namespace superopt::clones
