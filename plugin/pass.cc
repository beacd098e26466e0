#include "plugin/pass.h"

#include "plugin/idle.h"

namespace superopt {
namespace {

template <class Base> class PassAdapter : public Base {
public:
  explicit PassAdapter(const FunctionPass &pass)
      : Base({.type = pass.type, .name = pass.name, .optinfo_flags = OPTGROUP_OTHER}, g),
        pass_(pass) {}

  bool gate(function *fn) override {
    return !seen_error() && (!pass_.owner || pass_allowed(*pass_.owner, fn->decl)) &&
           (!pass_.gate || pass_.gate(fn));
  }

  unsigned execute(function *fn) override {
    const TimeReportRow row(pass_.name + (pass_.name[0] == '*' ? 1 : 0));
    if (pass_.owner)
      mark_as_run(*pass_.owner);
    return pass_.execute(fn);
  }

private:
  FunctionPass pass_;
};

} // namespace

bool pass_allowed(Pass pass, tree function_decl) {
  return !options().disabled.contains(pass) &&
         !lookup_attribute(opt_out_attribute, DECL_ATTRIBUTES(function_decl));
}

bool may_restructure(function *fn) {
  // Instrumented code must do all that it did, and where anything may throw nothing can move.
  const bool is_instrumented =
      flag_sanitize || flag_sanitize_coverage || flag_tm || opt_for_fn(fn->decl, flag_trapv);
  const bool has_hidden_edges =
      fn->calls_setjmp || fn->has_nonlocal_label || fn->can_throw_non_call_exceptions;
  return opt_for_fn(fn->decl, optimize) >= 2 && optimize_function_for_speed_p(fn) &&
         !is_instrumented && !has_hidden_edges;
}

TimeReportRow::TimeReportRow(const char *name) {
  if (g_timer)
    g_timer->push_client_item(name);
}

TimeReportRow::~TimeReportRow() {
  if (g_timer)
    g_timer->pop_client_item();
}

void add_pass(const FunctionPass &pass) {
  // GCC's pass manager owns the pass from here on.
  register_pass_info info{nullptr, pass.position.neighbour, pass.position.instance,
                          pass.position.side};
  if (pass.type == RTL_PASS)
    info.pass = new PassAdapter<rtl_opt_pass>(pass);
  else
    info.pass = new PassAdapter<gimple_opt_pass>(pass);
  register_pass(&info);
}

} // namespace superopt
