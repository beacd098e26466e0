// Dependence graphs of the final instructions, timed by the target's pipeline description.
#pragma once

#include "plugin/gcc/gcc.h"

#include "schedule/dependence_graph.h"

namespace superopt::schedule {

/// A block, or the likeliest way round an innermost loop.
struct Trace {
  std::vector<rtx_insn *> instructions;
  bool is_loop = false;
  bool is_one_block = true;
};

std::vector<rtx_insn *> instructions_of(basic_block block);

/// That of the last instruction that has one, which in a loop is its test.
location_t location_of(const std::vector<rtx_insn *> &instructions);

/// The innermost loops that are not cold or huge.
std::vector<Trace> loop_traces();

/// Use it after register allocation, outside GCC's own schedulers. It changes no instruction.
class MachineModel {
public:
  MachineModel();
  ~MachineModel();
  MachineModel(const MachineModel &) = delete;
  MachineModel &operator=(const MachineModel &) = delete;

  [[nodiscard]] DependenceGraph graph_of(const Trace &trace) const;
  /// Lasts as long as the model and the trace.
  Pipeline pipeline_for(const Trace &trace);

private:
  std::vector<char> state_;
};

} // namespace superopt::schedule
