// The trial compile: a forked child compiles ahead and sends back what came of it.
//
// Nothing that the child does is seen outside it. It writes no assembly, dump, diagnostic or
// report, runs no destructor or exit handler, and is gone when the call returns. Trials nest.
//
// A child starts with the parent's state, the count behind limit=N included, so it decides as the
// parent would. What it claims is not charged to the parent.
//
// If the fork fails, or the child dies or hangs, there is no answer and a note says why. The caller
// must then leave the code as it is.
#pragma once

#include "plugin/options.h"

#include "trial/child.h"

namespace superopt {

struct MachineCode {
  std::string assembly;      ///< All that GCC prints for the function, directives included.
  std::int64_t instructions; ///< RTL instructions. A few print as several machine instructions.
  std::int64_t bytes;        ///< GCC's estimate: exact on AArch64, within about 15% on x86-64.
  /// The sum of each instruction's insn_cost times how often it runs per call. A simple
  /// instruction that runs once costs COSTS_N_INSNS (1), which is 4, and a call ten times that.
  double weighted_cost;
  std::int64_t branches; ///< Conditional jumps.
};

/// What the current function would become if the running pass did `change` and then returned.
///
/// Call it from a GIMPLE or RTL pass that runs after the interprocedural ones and before "final".
/// `change` runs only in the child, and returns the TODO_* flags that the pass would. As the pass
/// never resumes there, `change` must also release what later passes expect to find free, such as
/// an enabled ranger. Null means no change.
std::optional<MachineCode> trial_compile(Pass owner, const std::function<unsigned()> &change = {});

struct TrialFork {
  bool is_child = false;
  std::optional<nlohmann::json> answer; ///< In the parent.
};

/// The general form, for a child that carries on with the compile until it calls answer_trial().
/// `function_decl` may be null, and only names the function in a note.
TrialFork fork_trial(Pass owner, tree function_decl);

[[noreturn]] void answer_trial(const nlohmann::json &answer);

/// The same for a child that runs beside its parent, and may say more than its answer.
class Trial {
public:
  Trial(Pass owner, tree function_decl);

  [[nodiscard]] bool is_child() const { return child_ && child_->is_this_process(); }
  /// The child's next message or its answer. After a fault there are no more.
  std::optional<nlohmann::json> receive();

private:
  Pass owner_;
  tree function_decl_;
  std::optional<trial::Child> child_;
};

void tell_trial_parent(const nlohmann::json &message);

bool in_trial_child();

/// Whether `insn` is code, and not a note, a label or a declaration.
bool is_instruction(const rtx_insn *insn);

/// The bytes of a block's instructions, with jumps in their shortest form.
int least_bytes(basic_block block);

/// MachineCode::weighted_cost of the current function, with `cost_of` in place of insn_cost.
/// Valid until the pass "*free_cfg".
double weighted_cost(int (*cost_of)(rtx_insn *));

/// MachineCode::bytes of the current function. Valid after the pass "shorten".
std::int64_t estimated_bytes();

/// Holds back all that GCC prints as assembly, from construction until finish().
class AssemblyCapture {
public:
  AssemblyCapture();
  ~AssemblyCapture();
  AssemblyCapture(const AssemblyCapture &) = delete;
  AssemblyCapture &operator=(const AssemblyCapture &) = delete;

  /// Returns the text, which has not reached the assembly file.
  std::string finish();

private:
  FILE *file_;
  char *text_ = nullptr;
  std::size_t size_ = 0;
};

} // namespace superopt
