// The plan that a run of the tuner starts from and adds to.
#pragma once

#include <chrono>
#include <mutex>

#include "tune/plan.h"

namespace superopt::tune {

/// Safe to share between threads.
class PlanFile {
public:
  /// Reads the file if it exists, and throws if it has a mistake or cannot be written. Units are
  /// named by their paths from `root`.
  PlanFile(std::filesystem::path path, std::filesystem::path root);

  [[nodiscard]] const std::filesystem::path &path() const { return path_; }

  /// The entry for `source`, with those of functions that stand outside any unit. It may be empty.
  [[nodiscard]] UnitEntry unit_for(const std::filesystem::path &source) const;

  /// Replaces the entry of that name, and writes the file unless it did so a moment ago.
  void update(const UnitEntry &unit);
  void save();

private:
  void write();

  std::filesystem::path path_;
  std::filesystem::path root_;
  mutable std::mutex mutex_;
  Plan plan_;
  bool has_news_ = false;
  std::chrono::steady_clock::time_point written_;
};

/// The function's entry, or else the one for all functions, or null.
const FunctionEntry *find_function(const UnitEntry &unit, const std::string &function);

/// The function's own entry, which is added if there is none.
FunctionEntry &entry_for(UnitEntry &unit, const std::string &function);

} // namespace superopt::tune
