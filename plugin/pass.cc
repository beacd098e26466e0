#include "plugin/pass.h"

#include "plugin/gcc/statements.h"
#include "plugin/idle.h"
#include "plugin/time_report.h"

namespace superopt {
namespace {

template <class Base> class PassAdapter : public Base {
public:
  explicit PassAdapter(const FunctionPass &pass)
      : Base({.type = pass.type, .name = pass.name, .optinfo_flags = OPTGROUP_OTHER}, g),
        pass_(pass), row_(pass.name) {}

  bool gate(function *fn) override {
    return !seen_error() && (!pass_.owner || pass_allowed(*pass_.owner, fn->decl)) &&
           (!pass_.gate || pass_.gate(fn));
  }

  unsigned execute(function *fn) override {
    const TimeReportRow::Open timing(row_);
    if (pass_.owner)
      mark_as_run(*pass_.owner);
    return pass_.execute(fn);
  }

private:
  FunctionPass pass_;
  TimeReportRow row_;
};

template <class Base> class UnitPassAdapter : public Base {
public:
  template <class... Hooks>
  explicit UnitPassAdapter(const UnitPass &pass, Hooks... hooks)
      : Base({.type = pass.type, .name = pass.name, .optinfo_flags = OPTGROUP_OTHER}, g, hooks...),
        pass_(pass), row_(pass.name) {}

  bool gate(function * /*fn*/) override {
    return !seen_error() && (!pass_.owner || !options().disabled.contains(*pass_.owner)) &&
           pass_.gate();
  }

  unsigned execute(function * /*fn*/) override {
    const TimeReportRow::Open timing(row_);
    if (pass_.owner)
      mark_as_run(*pass_.owner);
    return pass_.execute();
  }

private:
  UnitPass pass_;
  TimeReportRow row_;
};

/// GCC looks through the conversion for any new product, and so gives a name that crosses a
/// computed goto a use where its next version is already live. The compiler then stops.
bool widens_across_computed_goto(function *fn) {
  if (!fn->gimple_df || !SSANAMES(fn))
    return false;
  unsigned version = 0;
  tree name = nullptr;
  FOR_EACH_SSA_NAME(version, name, fn) {
    if (SSA_NAME_OCCURS_IN_ABNORMAL_PHI(name) && INTEGRAL_TYPE_P(TREE_TYPE(name)) &&
        has_user(name, gimple_assign_cast_p))
      return true;
  }
  return false;
}

/// GCC's pass manager owns the pass from here on.
void insert(opt_pass *pass, Position position) {
  register_pass_info info{pass, position.neighbour, position.instance, position.side};
  register_pass(&info);
}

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
         !is_instrumented && !has_hidden_edges && !widens_across_computed_goto(fn);
}

void add_pass(const FunctionPass &pass) {
  if (pass.type == RTL_PASS)
    insert(new PassAdapter<rtl_opt_pass>(pass), pass.position);
  else
    insert(new PassAdapter<gimple_opt_pass>(pass), pass.position);
}

void add_unit_pass(const UnitPass &pass) {
  if (pass.type == SIMPLE_IPA_PASS)
    insert(new UnitPassAdapter<simple_ipa_opt_pass>(pass), pass.position);
  else // It keeps no summaries, so it needs none of their hooks.
    insert(new UnitPassAdapter<ipa_opt_pass_d>(pass, nullptr, nullptr, nullptr, nullptr, nullptr,
                                               nullptr, 0, nullptr, nullptr),
           pass.position);
}

} // namespace superopt
