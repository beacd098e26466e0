// The translation unit's multiversioned functions, and what is known of each variant so far.
#pragma once

#include "plugin/gcc/gcc.h"

#include "clones/listing.h"

namespace superopt::clones {

struct Measures {
  std::int64_t bytes = 0;
  unsigned vector_bits = 0; ///< Of the widest vector register in use. The least, if scalable.
  bool scalable = false;
  double cost = 0; ///< Instructions run per call, as estimated. Taken only in a survey.
};

struct Variant {
  VariantId id;
  std::size_t family;
  tree decl;
  std::string symbol;
  std::string target; ///< As in the attribute.
  bool pending;       ///< Whether GCC has yet to compile it in this process.
  VariantId body;     ///< The variant whose code its symbol leads to. Itself, unless merged.

  std::optional<Listing> code;      ///< As printed, or as it would have been.
  std::optional<Listing> predicted; ///< From a look ahead, while pending.
  std::string rehearsal;            ///< The text of rehearse(), if others may merge into it.
  Listing gimple;                   ///< Only if findings are read.
  Measures measures;
  std::string obstacle; ///< Why it keeps its own body, should it prove to be a duplicate.
};

struct Family {
  std::string name;
  std::vector<VariantId> members; ///< The default comes first, and then the source's order.
  tree resolver = nullptr;        ///< Null if this unit has none.
  bool one_source = true;         ///< Made by target_clones, and not written out by hand.
};

class Unit {
public:
  std::vector<Variant> variants;
  std::vector<Family> families;

  /// Reads the call graph. Call it as the first function is compiled.
  void discover();

  Variant *variant_of(tree decl);
  Family *family_resolved_by(tree decl);

  /// The variant that a reference to `symbol` is sure to reach.
  std::optional<VariantId> variant_named(std::string_view symbol) const;

  bool has_pending_member(const Family &family) const;

  /// Whether `start` or anything that it calls, at any depth, is still to be compiled.
  bool reaches_pending(std::vector<VariantId> start) const;

private:
  void add_family(std::vector<cgraph_node *> nodes, tree resolver);

  std::unordered_map<unsigned, VariantId> by_uid_;
  std::unordered_map<unsigned, std::size_t> by_resolver_uid_;
  std::map<std::string, VariantId, std::less<>> by_symbol_;
};

Unit &unit();

} // namespace superopt::clones
