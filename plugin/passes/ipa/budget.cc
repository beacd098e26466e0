#include "plugin/passes/ipa/budget.h"

#include "plugin/findings.h"
#include "plugin/pass.h"

namespace superopt::ipa {
namespace {

/// As for GCC's inliner, a percentage of less than this would allow nothing.
constexpr std::int64_t least_unit_size = 10000;
constexpr double least_hot_frequency = 0.1;

std::int64_t unit_size = least_unit_size;
std::int64_t spent;

} // namespace

bool may_specialize(function *fn) {
  return pass_allowed(Pass::ipa, fn->decl) && may_restructure(fn) && !profile_arc_flag;
}

int size_of(std::span<gimple *const> statements) {
  int size = 0;
  for (gimple *statement : statements)
    size += size_of(statement);
  return size;
}

void set_unit_size(std::int64_t size) { unit_size = std::max(size, least_unit_size); }

bool claim_growth(std::int64_t size) {
  if (double(spent + size) * 100 > double(unit_size) * double(options().growth) || !claim_change())
    return false;
  spent += size;
  return true;
}

bool is_hot(basic_block block) {
  return optimize_bb_for_speed_p(block) &&
         frequency(block, ENTRY_BLOCK_PTR_FOR_FN(cfun)).value_or(1) >= least_hot_frequency;
}

std::optional<double> frequency(basic_block block, basic_block other) {
  if (!block->count.initialized_p() || !other->count.nonzero_p())
    return std::nullopt;
  return block->count.to_sreal_scale(other->count).to_double();
}

} // namespace superopt::ipa
