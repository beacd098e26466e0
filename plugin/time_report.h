// The plugin's rows in -ftime-report.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt {

class TimeReportRow {
public:
  /// Make every row while the plugin starts. GCC tells rows apart by address, so `name` must last.
  /// The '*' of a hidden pass is left out.
  explicit TimeReportRow(const char *name);

  /// Time goes to the row for as long as this lives.
  class Open {
  public:
    explicit Open(const TimeReportRow &row);
    ~Open();
    Open(const Open &) = delete;
    Open &operator=(const Open &) = delete;
  };

private:
  const char *name_;
};

} // namespace superopt
