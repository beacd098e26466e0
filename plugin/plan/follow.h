// Applies a recipe to the current function as GCC's passes go by.
#pragma once

#include "plugin/gcc/gcc.h"

#include "tune/pipeline.h"

namespace superopt::plan {

struct PlacedEdit {
  tune::Edit edit;
  tune::Span span;
  std::uint64_t hash;
};

/// Throws tune::Mistake for an edit that is unknown or unsafe with this GCC.
std::vector<PlacedEdit> place_edits(const tune::Recipe &recipe);

void register_following(const char *plugin_name);

/// From the next pass until the function is compiled. `goal` decides `select-best` steps.
void follow(std::vector<PlacedEdit> edits, tune::Goal goal);

/// Calls `watcher` before each pass of this function's pipeline, and before the edits there act.
/// It runs in this process only, so a child that wants it must ask again.
void watch(std::function<void(std::size_t place)> watcher);

/// From now on, notes which added passes change the code, and calls `after_steps` before each pass
/// once the steps there have run.
void trace_steps(std::function<void(std::size_t place)> after_steps);

/// The recipe being followed, with only the steps that ran and changed the code.
tune::Recipe traced_recipe();

} // namespace superopt::plan
