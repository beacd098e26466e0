#include "report/finding.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

namespace superopt::report {

std::string headline(const Finding &finding) {
  std::string line = finding.tag + ": ";
  if (!finding.bare) {
    if (!finding.function.empty())
      line += finding.function + ": ";
    const Location &at = finding.location;
    if (!at.file.empty())
      line += fmt::format("{}:{}:{}: ", at.file, at.line, at.column);
  }
  line += finding.message;
  // A newline in a file name must not start what looks like another finding.
  std::replace(line.begin(), line.end(), '\n', ' ');
  return line;
}

std::string dump_text(const Finding &finding, bool with_details) {
  if (finding.kind == Kind::refusal && !with_details)
    return {};
  std::string text = headline(finding) + '\n';
  if (with_details) {
    std::istringstream details(finding.details);
    for (std::string line; std::getline(details, line);)
      text += "    " + line + '\n';
  }
  return text;
}

} // namespace superopt::report
