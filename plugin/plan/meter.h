// Measures the current function as GCC's last passes go by.
#pragma once

#include "plugin/gcc/trial.h"

#include "tune/measures.h"

namespace superopt::plan {

bool has_profile();

/// The instructions and their counts. Valid just before "*free_cfg".
tune::Measures count_instructions();

/// For a trial child: what it captures is never printed.
class Meter {
public:
  /// Start before "rtl-expand" if you can, since that prints some of the function's constants.
  Meter();

  /// Call it before each pass. Once the function is printed, gives all but the bytes.
  std::optional<tune::Measures> observe(std::size_t place);

private:
  AssemblyCapture capture_;
  tune::Measures measures_;
};

/// Finds the assembler now, so that children need not each look for it.
void find_assembler();

/// Sets the bytes from the assembly. Returns what the assembler said, if it failed.
std::optional<std::string> assemble(tune::Measures &measures);

} // namespace superopt::plan
