#include "process/process.h"

#include "plugin/plan/gcc_pipeline.h"
#include "plugin/plan/meter.h"

#include "tune/object.h"

namespace superopt::plan {
namespace {

/// The command that the driver would run, without its files. Empty if it cannot be found.
std::vector<std::string> ask_driver_for_assembler() {
  const char *driver = getenv("COLLECT_GCC");
  if (!driver)
    return {};
  process::Command question{{driver, "-###", "-c", "-x", "assembler", "/dev/null", "-o", "object"}};
  for (const cl_decoded_option &option :
       std::span(save_decoded_options, save_decoded_options_count))
    if (std::string_view(option.orig_option_with_args_text).starts_with("-m"))
      question.arguments.emplace_back(option.orig_option_with_args_text);
  std::istringstream answer(process::run(question).output);
  for (std::string line; std::getline(answer, line);) {
    std::vector<std::string> words = process::split_words(line);
    if (!line.starts_with(' ') || std::ranges::count(words, "object") == 0)
      continue;
    for (const char *file : {"-o", "object", "/dev/null"})
      std::erase(words, file);
    return words;
  }
  return {};
}

const std::vector<std::string> &assembler() {
  static const std::vector<std::string> command = ask_driver_for_assembler();
  return command;
}

/// These lines need others that the unit has and the function's own text lacks.
std::string without_debug_lines(const std::string &assembly) {
  std::string kept;
  std::istringstream lines(assembly);
  for (std::string line; std::getline(lines, line);)
    if (!line.starts_with("\t.loc ") && !line.starts_with("\t.file "))
      kept.append(line).append("\n");
  return kept;
}

double runs_of(profile_count count) {
  if (!count.initialized_p())
    return 0;
  if (has_profile())
    return count.ipa().initialized_p() ? double(count.ipa().to_gcov_type()) : 0;
  return count.to_sreal_scale(ENTRY_BLOCK_PTR_FOR_FN(cfun)->count).to_double();
}

} // namespace

bool has_profile() { return flag_branch_probabilities || flag_auto_profile; }

tune::Measures count_instructions() {
  tune::Measures measures;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    tune::BlockCount count{.number = block->index, .runs = runs_of(block->count)};
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS(block, insn) { count.instructions += is_instruction(insn) ? 1 : 0; }
    double entered = 0;
    for (edge in : block->preds)
      entered += runs_of(in->count());
    measures.instructions += count.instructions;
    measures.executed += count.runs * double(count.instructions);
    measures.doubt += std::abs(count.runs - entered) * double(count.instructions);
    measures.blocks.push_back(count);
  }
  return measures;
}

Meter::Meter() {
  // The captured text must say which section it starts in.
  in_section = nullptr;
}

std::optional<tune::Measures> Meter::observe(std::size_t place) {
  static const std::size_t last_with_blocks = place_named("*free_cfg");
  static const std::size_t final = place_named("rtl-final");
  if (place == last_with_blocks)
    measures_ = count_instructions();
  if (place <= final)
    return std::nullopt;
  output_shared_constant_pool();
  measures_.assembly = capture_.finish();
  if (debug_info_level > DINFO_LEVEL_NONE)
    measures_.assembly = without_debug_lines(measures_.assembly);
  return std::move(measures_);
}

void find_assembler() {
  try {
    assembler();
  } catch (const std::exception &) { // NOLINT(bugprone-empty-catch): assemble() reports it.
  }
}

std::optional<std::string> assemble(tune::Measures &measures) {
  try {
    if (assembler().empty())
      return "the compiler's driver named no assembler";
    const process::MemoryFile source(measures.assembly);
    const process::MemoryFile object;
    process::Command command{.arguments = assembler(),
                             .inherited = {source.descriptor(), object.descriptor()}};
    command.arguments.insert(command.arguments.end(), {"-o", object.path(), source.path()});
    if (const process::Ending ending = process::run(command); !ending.succeeded)
      return "the assembler failed: " + ending.output;
    const tune::Measures sizes = tune::measure_object(object.content()).whole;
    measures.bytes = sizes.bytes;
    measures.unwind_bytes = sizes.unwind_bytes;
    return std::nullopt;
  } catch (const std::exception &failure) {
    return failure.what();
  }
}

} // namespace superopt::plan
