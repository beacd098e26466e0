#include "plugin/findings.h"

#include "plugin/gcc/trial.h"
#include "plugin/idle.h"
#include "plugin/lto.h"

#include "report/unit.h"

namespace superopt {
namespace {

constexpr const char *dump_switch = "tree-superopt";

int dump_id;
// Held until the end, so that a forked child can never write to the dump.
report::Unit unit;
std::uint64_t changes_made;

bool dump_has_details() {
  const dump_file_info *info = g->get_dumps()->get_dump_file_info(dump_id);
  return info->pstate != 0 && (info->pflags & TDF_DETAILS) != 0;
}

void write_report() {
  unit.source = main_input_filename ? main_input_filename : "";
  // There is none once the folder is removed.
  unit.directory = getpwd() ? getpwd() : "";
  unit.output = dump_base_name ? dump_base_name : "";
  unit.compiler = SUPEROPT_HOST_GCC;
  describe_lto_stage(unit);
  try {
    report::write_unit(unit, options().report);
  } catch (const std::exception &failure) {
    // Not a warning, which -Werror would turn into a broken build.
    const std::string message = fmt::format("no report was written: {}", failure.what());
    inform(UNKNOWN_LOCATION, "superopt: %s", message.c_str());
    unit.findings.push_back({.kind = report::Kind::note, .tag = "NOTE", .message = message});
  }
}

bool is_standard_output(std::string_view file) { return file == "stdout" || file == "-"; }

void write_dump() {
  // In a link, the linker reads the names of the objects from the compiler's standard output.
  if (dump_file_info *info = g->get_dumps()->get_dump_file_info(dump_id);
      in_lto_p && info->pfilename && is_standard_output(info->pfilename))
    info->pfilename = xstrdup("stderr");
  FILE *stream = dump_begin(dump_id, nullptr);
  if (!stream)
    return;
  for (const report::Finding &finding : unit.findings)
    fputs(report::dump_text(finding, dump_has_details()).c_str(), stream);
  dump_end(dump_id, stream);
}

void finish_unit(void * /*event*/, void * /*user*/) {
  // The second compile of -fcompare-debug would repeat the first one's findings.
  if (in_trial_child() || flag_compare_debug)
    return;
  note_idle_passes();
  if (!options().report.empty())
    write_report();
  write_dump();
}

// The whole-program stage of a link makes no code, and never finishes a unit.
void finish_whole_program(void * /*event*/, void * /*user*/) {
  if (flag_wpa && !seen_error() && !options().report.empty())
    write_report();
}

} // namespace

void register_findings(const char *plugin_name) {
  gcc::dump_manager *dumps = g->get_dumps();
  dump_id = int(
      dumps->dump_register(".superopt", dump_switch, dump_switch, DK_tree, OPTGROUP_NONE, false));
  if (options().dump)
    dumps->dump_switch_p((dump_switch + *options().dump).c_str());
  register_callback(plugin_name, PLUGIN_FINISH_UNIT, finish_unit, nullptr);
  register_callback(plugin_name, PLUGIN_FINISH, finish_whole_program, nullptr);
}

std::string symbol_name(tree function_decl) {
  return targetm.strip_name_encoding(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(function_decl)));
}

void record(Pass pass, tree function_decl, location_t location, report::Finding finding) {
  if (function_decl && LOCATION_LOCUS(location) == UNKNOWN_LOCATION)
    location = DECL_SOURCE_LOCATION(function_decl);
  const expanded_location place = expand_location(location);
  finding.pass = name_of(pass);
  finding.function = function_decl ? symbol_name(function_decl) : "";
  finding.location = {place.file ? place.file : "", place.line, place.column};
  if (dump_enabled_p()) {
    const dump_flags_t kind = finding.kind == report::Kind::result    ? MSG_OPTIMIZED_LOCATIONS
                              : finding.kind == report::Kind::refusal ? MSG_MISSED_OPTIMIZATION
                                                                      : MSG_NOTE;
    dump_printf_loc(kind, dump_user_location_t::from_location_t(location), "superopt: %s\n",
                    report::headline(finding).c_str());
  }
  unit.findings.push_back(std::move(finding));
}

void note(Pass pass, tree function_decl, const std::string &message) {
  record(pass, function_decl, UNKNOWN_LOCATION,
         {.kind = report::Kind::note, .tag = "NOTE", .message = name_of(pass) + ": " + message});
}

bool wants_findings() {
  return !in_trial_child() && (dump_enabled_p() || !options().report.empty() ||
                               g->get_dumps()->get_dump_file_info(dump_id)->pstate != 0);
}

bool wants_details() { return dump_enabled_p() || dump_has_details(); }

void decline(Pass pass, location_t location, std::string reason, std::string details) {
  if (wants_details())
    record(pass, current_function_decl, location,
           {.kind = report::Kind::refusal,
            .tag = "DECLINED",
            .message = name_of(pass) + ": " + std::move(reason),
            .details = std::move(details)});
}

void count(const std::string &counter, std::int64_t amount) { unit.counters[counter] += amount; }

bool claim_change() {
  if (options().limit && changes_made >= *options().limit)
    return false;
  ++changes_made;
  return true;
}

} // namespace superopt
