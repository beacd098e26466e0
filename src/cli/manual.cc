// superopt manual: the man page, made from the same descriptions as --help.
#include <iostream>

#include <fmt/format.h>

#include "cli/commands.h"

namespace superopt::cli {
namespace {

std::string roff(const std::string &text) {
  std::string escaped = "\\&";
  for (const char character : text)
    escaped += character == '\\'   ? "\\e"
               : character == '-'  ? "\\-"
               : character == '\n' ? "\n.br\n\\&"
                                   : std::string(1, character);
  return escaped;
}

void print_manual_section(const CLI::App &command, const std::string &words) {
  fmt::print(".SS {}\n{}\n", words, roff(command.get_description()));
  for (const CLI::Option *option : command.get_options())
    if (option != command.get_help_ptr() && !option->get_group().empty())
      fmt::print(".TP\n\\fB{}\\fR {}\n{}\n", roff(option->get_name(option->get_positional(), true)),
                 roff(option->get_positional() ? "" : option->get_type_name()),
                 roff(option->get_description()));
  for (const CLI::App *subcommand : command.get_subcommands({}))
    if (!subcommand->get_group().empty())
      print_manual_section(*subcommand, words + ' ' + subcommand->get_name());
}

void print_manual(const CLI::App &app) {
  std::cout
      << ".TH SUPEROPT 1 \"\" \"superopt " SUPEROPT_VERSION "\"\n"
         ".SH NAME\nsuperopt \\- inspect and support builds that use the superopt GCC plugin\n"
         ".SH SYNOPSIS\n.B superopt\n.I command\n.RI [ options ]\n"
         ".SH COMMANDS\nEvery command takes \\fB\\-\\-help\\fR.\n";
  print_manual_section(app, app.get_name());
  std::cout << ".SH SEE ALSO\n.BR superopt\\-gcc (1)\n";
}

} // namespace

void add_manual(CLI::App &app) {
  app.add_subcommand("manual", "Print the man page")->group("")->callback([&app] {
    print_manual(app);
  });
}

} // namespace superopt::cli
