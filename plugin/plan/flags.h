// Changes GCC's settings for a while.
#pragma once

#include "plugin/gcc/gcc.h"

#include "tune/plan.h"

namespace superopt::plan {

/// Throws tune::Mistake unless this GCC knows the flag and accepts its value.
void check_flag(const tune::Word &flag);

/// Whether this GCC knows the flag, and neither it nor its opposite was on the command line.
bool may_set(const std::string &flag);

class Settings {
public:
  Settings() = default;
  Settings(const Settings &) = delete;
  Settings &operator=(const Settings &) = delete;
  ~Settings() { undo(); }

  /// Does nothing unless may_set(flag).
  void set(const std::string &flag);
  /// Makes passes weigh the current function as if it were optimized for size, or for speed.
  void favour_size(bool wanted);
  void undo();
  /// Makes the changes last.
  void keep() { former_.clear(); }

private:
  void remember(void *variable, std::size_t size);

  std::vector<std::pair<void *, std::string>> former_;
};

} // namespace superopt::plan
