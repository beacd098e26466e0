// For libFuzzer. Any text is refused with a SyntaxError, or else prints as text for the same
// problem.
#include <cstdlib>

#include "ir/text.h"

extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size) {
  namespace ir = superopt::ir;
  ir::ParsedProblem parsed;
  try {
    parsed = ir::parse({data, size});
  } catch (const ir::SyntaxError &) {
    return 0;
  }
  const ir::Problem again = ir::parse(ir::print(parsed.problem, parsed.names)).problem;
  if (ir::key_of(ir::canonical(again)) != ir::key_of(ir::canonical(parsed.problem)))
    std::abort();
  ir::infix(parsed.problem.graph, parsed.problem.source, [](ir::Value) { return std::string(); });
  return 0;
}
