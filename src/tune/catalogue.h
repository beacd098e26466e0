// All that a plan may do. What is not listed here is refused, so nothing in a plan can change what
// a program means. Passes are named as in their dump files, with "rtl-" before those on RTL.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace superopt::tune {

/// The stretches of the pipeline in which passes may be added.
enum class Stage : std::uint8_t { gimple, rtl, allocated, framed };

struct Stretch {
  Stage stage;
  std::string_view first; ///< Steps may go before this pass, `last`, and those between.
  std::string_view last;
  std::string_view description;
};

/// A pass that a plan may add.
struct AddablePass {
  std::string_view name;
  Stage stage;
  std::string_view instance;  ///< The one in GCC's pipeline that is run again.
  std::string_view last = {}; ///< It does not understand what this pass makes, and must precede it.
  std::string_view flag = {}; ///< Opens its gate, if that is closed by default.
};

/// A flag that a function may change. It holds from pass `first` to pass `last`, which are all that
/// should read it.
struct FunctionFlag {
  std::string_view spelling; ///< One that ends in '=' takes any value that GCC accepts.
  std::string_view first;
  std::string_view last = first;
};

struct UnitFlag {
  std::string_view spelling;
  bool precedes_profile = false; ///< Changes the code that a profile was recorded for.
};

std::span<const Stretch> stretches();
std::span<const AddablePass> addable_passes();
std::span<const FunctionFlag> function_flags();
std::span<const UnitFlag> unit_flags();

/// These two take the name of a pass in the pipeline, such as "dom2".
bool may_skip(std::string_view pass);
/// Whether the pass may be told to favour size or speed against the function's own setting.
bool may_steer(std::string_view pass);

/// Whether `flag`, as typed, is the one with that spelling in the catalogue.
bool is_spelled(std::string_view flag, std::string_view spelling);

} // namespace superopt::tune
