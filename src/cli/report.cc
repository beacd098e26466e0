// superopt report: what the plugin did to a whole build.
#include <iostream>

#include <fmt/format.h>

#include "cli/commands.h"
#include "report/view/export.h"
#include "report/view/html.h"
#include "report/view/terminal.h"
#include "support/files.h"

namespace superopt::cli {
namespace {

struct ReportRequest {
  std::string folder;
  std::optional<std::string> html;
  std::optional<std::string> rewrite;
  std::size_t top = 10;
};

std::string exported_rewrite(const report::Build &build, const std::string &id) {
  for (const report::Rewrite &rewrite : rank_rewrites(build, report::Order::occurrences))
    if (rewrite.id == id)
      return export_rewrite(rewrite);
  throw std::runtime_error(
      fmt::format("this build has no rewrite with the id '{}'; the summary lists the ids", id));
}

void run_report(const ReportRequest &request) {
  const report::Build build = report::read_build(request.folder);
  if (request.rewrite) {
    std::cout << exported_rewrite(build, *request.rewrite);
  } else if (request.html) {
    write_file(*request.html, html_page(build));
    std::cout << "Wrote " << *request.html << '\n';
  } else {
    std::cout << terminal_summary(build, request.top);
  }
}

} // namespace

void add_report(CLI::App &app) {
  const auto request = std::make_shared<ReportRequest>();
  CLI::App *command = app.add_subcommand("report", "Sum up what the plugin did to a build");
  command->add_option("folder", request->folder, "The build's reports (also SUPEROPT_REPORT)")
      ->envname("SUPEROPT_REPORT")
      ->required();
  command->add_option("--top", request->top, "Rows in each table; the default is 10")
      ->type_name("N")
      ->check(CLI::Range(1, INT_MAX).description(""));
  CLI::Option *html =
      command->add_option("--html", request->html, "Write one page, with the annotated source")
          ->type_name("FILE");
  command
      ->add_option("--export", request->rewrite,
                   "Print a C file that shows a rewrite, with a draft match.pd rule")
      ->type_name("ID")
      ->excludes(html);
  command->callback([request] { run_report(*request); });
}

} // namespace superopt::cli
