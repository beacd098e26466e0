#include "plugin/passes/clones/gimple_listing.h"

#include "plugin/gcc/statements.h"
#include "plugin/gcc/trial.h"

namespace superopt::clones {
namespace {

/// What `print` writes to the file that it is given, on one line.
std::string printed(const std::function<void(FILE *)> &print) {
  AssemblyCapture capture;
  print(asm_out_file);
  std::string text = capture.finish();
  std::replace(text.begin(), text.end(), '\n', ' ');
  text.erase(text.find_last_not_of(' ') + 1);
  return text;
}

std::string text_of(tree expression) {
  return printed([&](FILE *file) { print_generic_expr(file, expression, TDF_SLIM); });
}

/// Copying a function loses some of its typedefs.
std::string type_text(tree type) {
  type = TYPE_MAIN_VARIANT(type);
  return POINTER_TYPE_P(type) ? "pointer" : text_of(type);
}

/// The type goes first, since statements on vectors of different widths read alike.
std::string declared(tree result, const std::string &statement) {
  const bool is_value = result && TREE_CODE(result) == SSA_NAME;
  return is_value ? fmt::format("{} {}", type_text(TREE_TYPE(result)), statement) : statement;
}

std::vector<basic_block> successors(basic_block block) {
  std::vector<basic_block> found;
  for (const edge exit : block->succs)
    found.insert(exit->flags & EDGE_TRUE_VALUE ? found.begin() : found.end(), exit->dest);
  return found;
}

/// The blocks in an order that follows from the edges alone, since a copy's are numbered anew.
class BlockOrder {
public:
  explicit BlockOrder(function *fn) : positions_(last_basic_block_for_fn(fn)) {
    std::vector<basic_block> waiting = successors(ENTRY_BLOCK_PTR_FOR_FN(fn));
    while (!waiting.empty()) {
      basic_block block = waiting.back();
      waiting.pop_back();
      if (block == EXIT_BLOCK_PTR_FOR_FN(fn) || positions_[block->index] != 0)
        continue;
      blocks.push_back(block);
      positions_[block->index] = blocks.size();
      const std::vector<basic_block> next = successors(block);
      waiting.insert(waiting.end(), next.rbegin(), next.rend());
    }
  }

  std::size_t position(basic_block block) const { return positions_[block->index]; }
  std::string name(basic_block block) const { return fmt::format("bb.{}", position(block)); }

  std::vector<basic_block> blocks;

private:
  std::vector<std::size_t> positions_;
};

std::string phi_text(gphi *phi, const BlockOrder &order) {
  std::map<std::size_t, std::string> arguments;
  for (unsigned at = 0; at < gimple_phi_num_args(phi); ++at)
    arguments[order.position(gimple_phi_arg_edge(phi, at)->src)] =
        text_of(gimple_phi_arg_def(phi, at));
  std::string list;
  for (const auto &[position, argument] : arguments)
    list += (list.empty() ? "" : ", ") + argument;
  tree result = gimple_phi_result(phi);
  return declared(result, fmt::format("{} = PHI <{}>", text_of(result), list));
}

/// Adds to `callees` if the statement calls a variant.
std::string statement_text(gimple *statement, std::vector<VariantId> &callees) {
  std::string line = printed([&](FILE *file) { print_gimple_stmt(file, statement, 0, TDF_SLIM); });
  tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : nullptr;
  if (const Variant *variant = callee ? unit().variant_of(callee) : nullptr) {
    const std::string name = text_of(callee);
    if (const std::size_t start = line.find(name + " ("); start != std::string::npos) {
      line = fmt::format("{}{}{}", line.substr(0, start), callee_mark,
                         line.substr(start + name.size()));
      callees.push_back(variant->id);
    }
  }
  return declared(gimple_get_lhs(statement), line);
}

std::string exits_text(basic_block block, const BlockOrder &order) {
  std::vector<std::string> exits;
  for (basic_block next : successors(block))
    exits.push_back(order.name(next));
  return fmt::format("goto {}", fmt::join(exits, " or "));
}

/// What precedes a number that GCC gave the word, as in "D.2107", "bb.3" or "L4". Otherwise empty.
std::string_view numbered_stem(std::string_view word) {
  const std::string_view stem = word.substr(0, word.find_last_not_of("0123456789") + 1);
  const bool is_numbered =
      !ISDIGIT(word[0]) && stem != word && (stem.ends_with('.') || stem == "L");
  return is_numbered ? stem : std::string_view();
}

std::string renamed(std::string_view text, function *fn) {
  // A parameter keeps its name, since which one a value comes from is no matter of naming.
  std::map<std::string, std::string, std::less<>> parameter_of_ssa_name;
  unsigned version = 0;
  tree name = nullptr;
  FOR_EACH_SSA_NAME(version, name, fn) {
    const std::string word = text_of(name);
    const bool is_parameter =
        SSA_NAME_IS_DEFAULT_DEF(name) && TREE_CODE(SSA_NAME_VAR(name)) == PARM_DECL;
    parameter_of_ssa_name[word.substr(0, word.find('('))] =
        is_parameter ? text_of(SSA_NAME_VAR(name)) : "";
  }
  Numbering values;
  Numbering others;
  return rename_words(text, [&](std::string_view word) {
    if (const auto found = parameter_of_ssa_name.find(word); found != parameter_of_ssa_name.end())
      return found->second.empty() ? fmt::format("_{}", values(word)) : found->second;
    const std::string_view stem = numbered_stem(word);
    return stem.empty() ? std::string(word) : std::string(stem) + others(word);
  });
}

} // namespace

Listing list_gimple(function *fn) {
  Listing listing;
  std::string text;
  const BlockOrder order(fn);
  for (basic_block block : order.blocks) {
    text += order.name(block) + ":\n";
    for (gimple *statement : statements_of(block)) {
      auto *phi = dyn_cast<gphi *>(statement);
      text += (phi ? phi_text(phi, order) : statement_text(statement, listing.callees)) + '\n';
    }
    text += exits_text(block, order) + '\n';
  }
  listing.text = renamed(text, fn);
  return listing;
}

} // namespace superopt::clones
