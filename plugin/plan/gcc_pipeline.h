// GCC's passes for one function, as the places that a plan names.
#pragma once

#include "plugin/gcc/gcc.h"

#include "tune/pipeline.h"

namespace superopt::plan {

const tune::Pipeline &pipeline();

opt_pass *pass_at(std::size_t place);

/// None for a pass outside the pipeline, such as an interprocedural one.
std::optional<std::size_t> place_of(const opt_pass *pass);

/// The place of a pass that every GCC has.
inline std::size_t place_named(std::string_view name) {
  return pipeline().find(name).value_or(pipeline().passes().size());
}

} // namespace superopt::plan
