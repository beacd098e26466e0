#pragma once

#include "plugin/passes/peephole/question.h"

#include "report/finding.h"

namespace superopt::peephole {

/// What a rewrite saves, by the cost model or by a trial compile.
struct Saving {
  std::int64_t instructions;
  std::int64_t bytes;
};

/// "before => after", in the function's own names.
std::string summary(const Question &question, ir::Value target);

/// The problem in the IR's text form, which `superopt prove` reads, with its costs as a comment.
std::string problem_text(const Question &question, const synth::Outcome &outcome);

/// Call it before the rewrite, while the names exist.
report::Finding describe(const Site &site, const Question &question, const synth::Outcome &outcome,
                         Saving saving);

} // namespace superopt::peephole
