// A trial compile of some functions' clones, made before GCC creates any, so that the answer can
// still change which clones there are.
#pragma once

#include "plugin/passes/clones/family.h"

namespace superopt::clones {

struct SurveyedVariant {
  std::string symbol;
  std::string target;
  double cost;                       ///< As in Measures.
  std::vector<std::string> includes; ///< The other targets whose features it has.
};

struct Surveyed {
  std::string name;
  std::string resolver_group; ///< Empty if the resolver is in none.
  bool all_same;
  std::vector<SurveyedVariant> variants; ///< The default comes first.
};

struct Survey {
  bool is_child = false; ///< The caller then sets the attributes to try, and returns to GCC.
  std::map<unsigned, Surveyed> functions; ///< By DECL_UID. Empty if there was no answer.

  const Surveyed *about(const cgraph_node *node) const {
    const auto found = functions.find(DECL_UID(node->decl));
    return found == functions.end() ? nullptr : &found->second;
  }
};

Survey start_survey(const std::vector<cgraph_node *> &functions);

/// Whether this process is the child of a survey.
bool is_surveying();

/// Whether that child has no use for the current function, which it then discards.
bool survey_skips_function();

/// Call it after each variant is printed, and at the end of the unit. If this process is a
/// survey and has seen enough, it answers and exits.
void continue_survey(bool at_end);

} // namespace superopt::clones
