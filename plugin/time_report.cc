#include "plugin/time_report.h"

namespace superopt {
namespace {

std::vector<const char *> rows_unknown_to_gcc;

/// GCC points into its hash table of rows while one is open, and writes to freed memory if the
/// table grows meanwhile. So all rows enter it first. It grows on the look-up after it has filled,
/// hence the second round.
void announce_rows() {
  for (int round = 0; round < 2; ++round)
    for (const char *name : rows_unknown_to_gcc) {
      g_timer->push_client_item(name);
      g_timer->pop_client_item();
    }
  rows_unknown_to_gcc.clear();
}

} // namespace

TimeReportRow::TimeReportRow(const char *name) : name_(name + (name[0] == '*' ? 1 : 0)) {
  rows_unknown_to_gcc.push_back(name_);
}

TimeReportRow::Open::Open(const TimeReportRow &row) {
  if (!g_timer)
    return;
  announce_rows();
  g_timer->push_client_item(row.name_);
}

TimeReportRow::Open::~Open() {
  if (g_timer)
    g_timer->pop_client_item();
}

} // namespace superopt
