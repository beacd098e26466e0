// What every pass shares: when it may run, and how it joins GCC's pipeline.
#pragma once

#include "plugin/options.h"

namespace superopt {

/// The attribute that keeps every pass out of a function.
inline constexpr const char *opt_out_attribute = "no_superopt";

/// Whether the options and the function's attributes let `pass` work on it.
bool pass_allowed(Pass pass, tree function_decl);

/// Whether the function is optimized for speed, and its loops may be copied and rearranged.
bool may_restructure(function *fn);

/// Where a pass goes: beside the given instance of one of GCC's, named as in its dump file.
struct Position {
  pass_positioning_ops side;
  const char *neighbour;
  int instance = 1;
};

struct FunctionPass {
  std::optional<Pass> owner; ///< None for a service to all passes.
  const char *name;          ///< Such as "superopt_split". A leading '*' hides it from -fopt-info.
  opt_pass_type type = GIMPLE_PASS;
  Position position;
  /// Asked after pass_allowed. Null means always.
  bool (*gate)(function *) = nullptr;
  /// Returns GCC's TODO_* flags.
  unsigned (*execute)(function *) = nullptr;
};

struct UnitPass {
  std::optional<Pass> owner; ///< None for a service to all passes.
  const char *name;
  opt_pass_type type = SIMPLE_IPA_PASS; ///< An IPA_PASS also sees a whole link.
  Position position;
  bool (*gate)();
  unsigned (*execute)();
};

/// Adds a pass over all functions at once.
void add_unit_pass(const UnitPass &pass);

/// Adds a GIMPLE or RTL pass to GCC's pipeline.
void add_pass(const FunctionPass &pass);

} // namespace superopt
