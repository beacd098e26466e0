// Makes a duplicate variant an alias, and removes a resolver that has nothing left to choose.
#pragma once

#include "plugin/passes/clones/family.h"

namespace superopt::clones {

/// Notes which cloned functions no other file may define. Call it before GCC makes the clones,
/// since their dispatchers do not say.
void note_sole_definitions();

/// If the current function, `variant`, duplicates one already printed, makes it an alias of that
/// one and returns true. It must then not be printed.
bool merge_into_earlier(Variant &variant);

/// Tells later callers of a merged variant about the code that they will really reach. Call it
/// after GCC's last pass on that variant.
void share_call_facts(const Variant &variant);

/// If the family's resolver, the current function, can only ever choose one code, makes its
/// dispatchers plain aliases and returns true. It must then be discarded.
///
/// If a variant is still pending, it holds the dispatchers back for finish_dispatchers.
bool bypass_resolver(const Family &family);

/// Prints the dispatchers that were held back, if any. Returns true if they skip the resolver.
bool finish_dispatchers(const Family &family);

/// Prints an empty COMDAT group in the name of a resolver that is gone.
///
/// A file that sees only a declaration with target_clones gets a resolver too, which refers to
/// variants that it cannot reach. Such a program links only because this group displaces that one.
///
/// The group defines the resolver's symbol, which nothing calls. LTO crashes if a resolver is
/// displaced and its symbol is then defined nowhere.
void hold_resolver_group(const std::string &group);

} // namespace superopt::clones
