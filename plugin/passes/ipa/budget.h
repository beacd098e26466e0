// Where `ipa` may add code, and how much.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::ipa {

/// Whether the options, its attributes and its instrumentation let the function be rewritten.
bool may_specialize(function *fn);

/// GCC's estimate of the instructions in a statement.
inline int size_of(gimple *statement) { return estimate_num_insns(statement, &eni_size_weights); }
int size_of(std::span<gimple *const> statements);

/// Sets the size that growth=PERCENT refers to. A small unit counts as one of a fixed size.
void set_unit_size(std::int64_t size);

/// Pays for `size` more instructions, if the budget and limit=N allow. Call it last.
[[nodiscard]] bool claim_growth(std::int64_t size);

inline constexpr const char *over_budget = "the code would grow too much";

/// Whether `block` runs often enough, for each call of its function, to be worth more code.
bool is_hot(basic_block block);

/// How often `block` runs for each run of `other`, if the profile says.
std::optional<double> frequency(basic_block block, basic_block other);

} // namespace superopt::ipa
