// What surrounds the sites of one function. It lasts until the CFG changes.
#pragma once

#include "plugin/passes/peephole/site.h"

namespace superopt::peephole {

/// A small set of SSA names, in the order of insertion, that is quick to ask.
class NameSet {
public:
  /// Returns whether the name is new.
  bool insert(tree name) {
    if (contains(name))
      return false;
    if (names_.empty())
      names_.reserve(16); // Most sets stay this small, and growing by doubling showed in profiles.
    filter_ |= bit_of(name);
    names_.push_back(name);
    return true;
  }
  [[nodiscard]] bool contains(tree name) const {
    return (filter_ & bit_of(name)) != 0 && std::ranges::find(names_, name) != names_.end();
  }
  [[nodiscard]] bool meets(const NameSet &other) const {
    return (filter_ & other.filter_) != 0 &&
           std::ranges::any_of(names_, [&](tree name) { return other.contains(name); });
  }
  [[nodiscard]] const std::vector<tree> &names() const { return names_; }

private:
  static std::uint64_t bit_of(tree name) { return std::uint64_t(1) << SSA_NAME_VERSION(name) % 64; }

  std::vector<tree> names_;
  std::uint64_t filter_ = 0;
};

/// The condition under which a block's immediate dominator goes on to it.
struct Guard {
  basic_block block;
  NameSet expanded; ///< The names near the tests whose definitions are worth lifting.
  NameSet mentioned;
  const Guard *outer; ///< The next one up the dominator tree.
};

class Context {
public:
  explicit Context(function *fn);

  Flow &flow() { return flow_; }
  /// The blocks in reverse post-order.
  [[nodiscard]] const std::vector<basic_block> &blocks() const { return blocks_; }
  /// The innermost guard that holds in `block`, or null.
  [[nodiscard]] const Guard *guard_of(basic_block block) const { return guards_of_[block->index]; }

  /// Whether `name` has been computed on every path to where the site's new code would go.
  [[nodiscard]] bool is_ready_at(tree name, const Site &site) const;
  /// Whether the definition of `name` can be lifted.
  bool can_expand(tree name);
  /// Calls `visit` with the names that lifting `name`'s definition reads.
  void for_each_input(tree name, const std::function<void(tree)> &visit);

private:
  void add_guard(basic_block block);
  [[nodiscard]] unsigned position_of(tree name) const;

  Flow flow_;
  std::vector<basic_block> blocks_;
  std::list<Guard> guards_;
  std::vector<const Guard *> guards_of_;
  std::vector<unsigned> positions_; ///< Within its block, by SSA version. Zero if unknown.
};

} // namespace superopt::peephole
