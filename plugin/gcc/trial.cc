#include "plugin/gcc/trial.h"

#include "plugin/findings.h"

namespace superopt {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MachineCode, assembly, instructions, bytes, weighted_cost,
                                   branches)

namespace {

/// Only a guard against a hung child. No budget is counted in time.
constexpr trial::Patience patience{.in_all = std::chrono::minutes(3),
                                   .while_idle = std::chrono::seconds(10)};

/// Whatever hung one child would hang the next, and the build would wait for each.
bool a_child_hung;

/// Stops the output that GCC opens by name as it goes. Files already open lead nowhere by now.
void silence_dumps() {
  for (int id = TDI_none + 1; dump_file_info *dump = g->get_dumps()->get_dump_file_info(id); ++id)
    dump->pstate = dump->alt_state = 0;
  set_dump_file(nullptr);
  flag_dump_final_insns = nullptr;
}

int target_cost(rtx_insn *insn) {
  // Zero stands for an unknown cost, as of a jump.
  const int cost = insn_cost(insn, optimize_function_for_speed_p(cfun));
  return cost > 0 ? cost : COSTS_N_INSNS(1);
}

/// Follows the child through GCC's last passes, and answers once the function is printed.
void observe_pass(void *pass, void * /*user*/) {
  static MachineCode code;
  static std::optional<AssemblyCapture> capture;
  const std::string_view name = static_cast<opt_pass *>(pass)->name;
  if (capture) {
    code.assembly = capture->finish();
    answer_trial(code);
  } else if (name == "*free_cfg") {
    code.weighted_cost = weighted_cost(target_cost);
  } else if (name == "final") {
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
      code.instructions += is_instruction(insn) ? 1 : 0;
      code.branches += JUMP_P(insn) && any_condjump_p(insn) ? 1 : 0;
    }
    code.bytes = estimated_bytes();
    capture.emplace();
  }
}

/// Stands in for the running pass, so that GCC acts on the change's TODO_* flags.
class ChangePass : public opt_pass {
public:
  explicit ChangePass(const std::function<unsigned()> &change)
      : opt_pass({.type = current_pass->type, .name = "*superopt_trial"}, g), change_(change) {}
  unsigned execute(function * /*fn*/) override { return change_(); }

private:
  const std::function<unsigned()> &change_;
};

/// Runs all that follows `last`, if it is in the list that starts at `first` or nested in it.
bool run_passes_after(const opt_pass *last, opt_pass *first) {
  for (opt_pass *pass = first; pass; pass = pass->next)
    if (pass == last || run_passes_after(last, pass->sub)) {
      if (pass->next)
        execute_pass_list(cfun, pass->next);
      return true;
    }
  return false;
}

/// An exception must not unwind into the caller, which would carry on as if it were the parent.
[[noreturn]] void finish_function(const std::function<unsigned()> &change) noexcept {
  const opt_pass *running = current_pass;
  if (change) {
    ChangePass pass(change);
    execute_one_pass(&pass);
  }
  // Registered only now, so that the real compile never pays for it.
  unregister_callback("superopt trial", PLUGIN_PASS_EXECUTION);
  register_callback("superopt trial", PLUGIN_PASS_EXECUTION, observe_pass, nullptr);
  run_passes_after(running, g->get_passes()->all_passes);
  std::terminate(); // The function was never printed.
}

/// Unlike JSON's text form, CBOR carries strings that are not UTF-8.
std::string packed(const nlohmann::json &message) {
  std::string bytes;
  nlohmann::json::to_cbor(message, bytes);
  return bytes;
}

} // namespace

Trial::Trial(Pass owner, tree function_decl) : owner_(owner), function_decl_(function_decl) {
  if (a_child_hung)
    return;
  count("trial compiles");
  if (child_.emplace().is_this_process())
    silence_dumps();
}

std::optional<nlohmann::json> Trial::receive() {
  if (!child_)
    return std::nullopt;
  const trial::Outcome outcome = child_->receive(patience);
  if (outcome.fault == trial::Fault::none)
    return nlohmann::json::from_cbor(outcome.text);
  child_.reset();
  a_child_hung = a_child_hung || outcome.fault == trial::Fault::hung;
  note(owner_, function_decl_,
       fmt::format("a trial compile gave no answer: {}{}", outcome.text,
                   a_child_hung ? "; no more are tried" : ""));
  return std::nullopt;
}

TrialFork fork_trial(Pass owner, tree function_decl) {
  Trial trial(owner, function_decl);
  if (trial.is_child())
    return {.is_child = true};
  return {.answer = trial.receive()};
}

void tell_trial_parent(const nlohmann::json &message) { trial::tell(packed(message)); }

void answer_trial(const nlohmann::json &answer) { trial::answer(packed(answer)); }

std::optional<MachineCode> trial_compile(Pass owner, const std::function<unsigned()> &change) {
  const TrialFork fork = fork_trial(owner, current_function_decl);
  if (fork.is_child)
    finish_function(change);
  if (!fork.answer)
    return std::nullopt;
  return fork.answer->get<MachineCode>();
}

bool in_trial_child() { return trial::in_child(); }

bool is_instruction(const rtx_insn *insn) {
  return NONDEBUG_INSN_P(insn) && GET_CODE(PATTERN(insn)) != USE &&
         GET_CODE(PATTERN(insn)) != CLOBBER;
}

int least_bytes(basic_block block) {
  int bytes = 0;
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS(block, insn) { bytes += is_instruction(insn) ? get_attr_min_length(insn) : 0; }
  return bytes;
}

double weighted_cost(int (*cost_of)(rtx_insn *)) {
  // Stands for the callee too, so that an instruction beats the library routine for it.
  constexpr int call_cost = COSTS_N_INSNS(10);
  const profile_count calls = ENTRY_BLOCK_PTR_FOR_FN(cfun)->count;
  double total = 0;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    const double frequency = block->count.to_sreal_scale(calls).to_double();
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS(block, insn) {
      if (is_instruction(insn))
        total += frequency * (CALL_P(insn) ? call_cost : cost_of(insn));
    }
  }
  return total;
}

std::int64_t estimated_bytes() {
  std::int64_t bytes = 0;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    if (is_instruction(insn))
      bytes += get_attr_length(insn);
  return bytes;
}

AssemblyCapture::AssemblyCapture() : file_(asm_out_file) {
  asm_out_file = open_memstream(&text_, &size_);
  if (!asm_out_file)
    xmalloc_failed(BUFSIZ);
}

AssemblyCapture::~AssemblyCapture() { free(text_); }

std::string AssemblyCapture::finish() {
  if (fclose(std::exchange(asm_out_file, file_)) != 0)
    xmalloc_failed(size_);
  return {text_, size_};
}

} // namespace superopt
