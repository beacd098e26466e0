#include "plugin/plan/server.h"

#include "plugin/findings.h"
#include "plugin/pass.h"
#include "plugin/plan/flags.h"
#include "plugin/plan/gcc_pipeline.h"
#include "plugin/plan/meter.h"
#include "plugin/plan/scoring.h"

namespace superopt::plan {
namespace {

int tuner() {
  static const char *number = getenv(tune::socket_variable);
  return number ? int(strtol(number, nullptr, 10)) : -1;
}

tune::Request next_request() {
  const std::optional<nlohmann::json> request = tune::receive(tuner());
  if (!request)
    exit(FATAL_EXIT_CODE); // The tuner wants no more of this compile.
  return *request;
}

/// Calls `visit` with each statement of `fn` that is not there for debugging.
template <class Visitor> void for_each_statement(function *fn, const Visitor &visit) {
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, fn) {
    for (auto at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at))
      visit(gsi_stmt(at));
  }
}

tune::Callee describe_callee(cgraph_node *node) {
  tune::Callee callee{.removable = node->can_remove_if_no_direct_calls_p()};
  for (cgraph_edge *call = node->callers; call; call = call->next_caller)
    callee.callers.push_back(symbol_name(call->caller->decl));
  for_each_statement(node->get_fun(), [&](gimple *) { ++callee.statements; });
  return callee;
}

} // namespace

bool is_tuning() { return tuner() >= 0; }

bool may_decide_inlining(cgraph_node *node) {
  return node->has_gimple_body_p() && node->get_fun() && node->get_fun()->cfg && node->callers &&
         !DECL_UNINLINABLE(node->decl) && !DECL_DISREGARD_INLINE_LIMITS(node->decl) &&
         !DECL_EXTERNAL(node->decl) && pass_allowed(Pass::plan, node->decl);
}

void greet_tuner() {
  tune::Greeting greeting{
      .compiler = SUPEROPT_HOST_GCC, .passes = pipeline().passes(), .has_profile = has_profile()};
  cgraph_node *node = nullptr;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
    if (may_decide_inlining(node))
      greeting.callees[symbol_name(node->decl)] = describe_callee(node);
  }
  tune::send(tuner(), greeting);
  // The tuner names the flags that it has in mind.
  std::vector<std::string> usable = next_request().recipes;
  std::erase_if(usable, [](const std::string &flag) { return !may_set(flag); });
  tune::send(tuner(), usable);
}

void serve_function(const std::string &fingerprint, const std::string &obstacle) {
  const expanded_location place = expand_location(DECL_SOURCE_LOCATION(cfun->decl));
  tune::Pause pause{.function = symbol_name(cfun->decl),
                    .fingerprint = fingerprint,
                    .obstacle = obstacle,
                    .file = place.file ? place.file : "",
                    .line = place.line,
                    .has_loops = number_of_loops(cfun) > 1};
  for_each_statement(cfun, [&](gimple *statement) {
    pause.has_switches = pause.has_switches || gimple_code(statement) == GIMPLE_SWITCH;
  });
  tune::send(tuner(), pause);

  // Children still need it after this call has returned.
  static std::optional<Scorer> scorer;
  scorer.emplace();
  tune::Request request = next_request();
  for (; !request.proceed; request = next_request()) {
    const auto verdicts = scorer->score(request);
    if (!verdicts)
      return;
    tune::send(tuner(), *verdicts);
  }
  if (obstacle.empty())
    follow(place_edits(tune::parse_recipe(request.recipes.at(0))), {request.speed_percent});
  watch([](std::size_t at) {
    static const std::size_t last_with_blocks = place_named("*free_cfg");
    if (at == last_with_blocks)
      tune::send(tuner(), {{"executed", count_instructions().executed}});
  });
}

} // namespace superopt::plan
