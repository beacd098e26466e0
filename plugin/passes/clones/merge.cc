#include "plugin/passes/clones/merge.h"

#include "plugin/findings.h"
#include "plugin/gcc/trial.h"
#include "plugin/passes/clones/compare.h"
#include "plugin/passes/clones/machine_code.h"
#include "plugin/passes/clones/source_facts.h"
#include "plugin/passes/clones/targets.h"

namespace superopt::clones {
namespace {

constexpr const char *limit_reached = "limit=N was reached";

std::unordered_set<unsigned> sole_definitions;

/// What the variant just merged would have told its callers.
HARD_REG_SET own_clobbers;

/// Why the current function can share its body with no other, or null.
const char *reason_to_stand_alone(tree decl) {
  if (DECL_COMDAT_GROUP(decl) || DECL_WEAK(decl))
    return "the linker may replace it with another file's copy";
  if (DECL_STATIC_CONSTRUCTOR(decl) || DECL_STATIC_DESTRUCTOR(decl))
    return "it is a constructor or destructor of the program";
  if (cfun->has_forced_label_in_static || cfun->has_nonlocal_label)
    return "its labels are used from outside it";
  for (const char *attribute : {"no_icf", "retain"})
    if (has_attribute(decl, attribute))
      return "an attribute asks for a body of its own";
  return nullptr;
}

/// The section that the source asks for, or empty.
std::string_view chosen_section(tree decl) {
  const cgraph_node *node = cgraph_node::get(decl);
  return node->get_section() && !node->implicit_section ? node->get_section() : "";
}

bool is_placed_as_asked(const Variant &variant, const Variant &body) {
  return chosen_section(variant.decl) == chosen_section(body.decl) &&
         (!DECL_USER_ALIGN(variant.decl) || DECL_ALIGN(variant.decl) <= DECL_ALIGN(body.decl));
}

/// The whole code of the current function, whose rehearsal matches that of `earlier`.
std::optional<Listing> whole_code(const Listing &rehearsal, const Variant &earlier) {
  if (earlier.code->text == earlier.rehearsal)
    return rehearsal;
  if (const std::optional<MachineCode> trial = trial_compile(Pass::clones))
    return list_current_function(trial->assembly);
  return std::nullopt;
}

/// Why `variant` cannot become an alias of `earlier`, whose code is the same, or null.
const char *reason_not_to_merge(const Variant &variant, const Variant &earlier) {
  if (!is_placed_as_asked(variant, earlier))
    return "it asks for another section or alignment";
  if (!is_safe_stand_in(earlier.id, variant.id))
    return "its twin calls a variant that is compiled later, for other CPUs";
  return claim_change() ? nullptr : limit_reached;
}

/// Whether no other file can hold a definition that the linker would have to choose between.
bool is_sole_definition(const Family &family, const cgraph_node *dispatcher) {
  if (in_lto_p)
    return dispatcher->resolution == LDPR_PREVAILING_DEF ||
           dispatcher->resolution == LDPR_PREVAILING_DEF_IRONLY_EXP;
  return sole_definitions.contains(DECL_UID(unit().variants[family.members[0]].decl));
}

} // namespace

void note_sole_definitions() {
  cgraph_node *node = nullptr;
  FOR_EACH_DEFINED_FUNCTION(node) {
    tree decl = node->decl;
    if (has_attribute(decl, "target_clones") && !DECL_COMDAT(decl) && !DECL_WEAK(decl) &&
        !DECL_EXTERNAL(decl))
      sole_definitions.insert(DECL_UID(decl));
  }
}

bool merge_into_earlier(Variant &variant) {
  if (const char *reason = reason_to_stand_alone(variant.decl)) {
    variant.obstacle = reason;
    return false;
  }
  const Listing rehearsal = rehearse();
  for (const VariantId id : unit().families[variant.family].members) {
    const Variant &earlier = unit().variants[id];
    if (earlier.pending || earlier.rehearsal != rehearsal.text || !earlier.code)
      continue;
    if (!variant.code || variant.code->text != earlier.code->text)
      variant.code = whole_code(rehearsal, earlier);
    if (!variant.code) {
      variant.obstacle = "a trial compile gave no answer";
      break;
    }
    if (look_ahead(id, variant.id))
      break;
    if (!same_code(id, variant.id))
      continue;
    if (const char *reason = reason_not_to_merge(variant, earlier)) {
      variant.obstacle = reason;
      continue;
    }
    own_clobbers = clobbered_registers();
    variant.body = id;
    TREE_ASM_WRITTEN(variant.decl) = false; // GCC set it early, as it made the RTL.
    do_assemble_alias(variant.decl, DECL_ASSEMBLER_NAME(earlier.decl));
    count("clones merged");
    return true;
  }
  variant.rehearsal = rehearsal.text;
  return false;
}

void share_call_facts(const Variant &variant) {
  cgraph_rtl_info *facts = cgraph_node::rtl_info(variant.decl);
  const cgraph_rtl_info *body_facts = cgraph_node::rtl_info(unit().variants[variant.body].decl);
  if (!facts || !body_facts)
    return;
  *facts = *body_facts;
  facts->function_used_regs |= own_clobbers;
}

bool bypass_resolver(const Family &family) {
  const Variant &first = unit().variants[family.members[0]];
  const auto leads_to_first = [&](VariantId id) {
    const Variant &variant = unit().variants[id];
    return variant.body == first.body && decl_binds_to_current_def_p(variant.decl);
  };
  if (!std::all_of(family.members.begin(), family.members.end(), leads_to_first) || !claim_change())
    return false;

  cgraph_node *resolver = cgraph_node::get(family.resolver);
  const std::vector<cgraph_node *> dispatchers = dispatchers_of(resolver);
  for (cgraph_node *dispatcher : dispatchers) {
    dispatcher->ifunc_resolver = false;
    drop_attribute(dispatcher->decl, "ifunc");
  }
  // The resolver's COMDAT group was what let several files define these.
  const bool must_be_weak =
      resolver->get_comdat_group() && !is_sole_definition(family, dispatchers[0]);
  for (cgraph_node *dispatcher : dispatchers) {
    if (must_be_weak && TREE_PUBLIC(dispatcher->decl))
      DECL_WEAK(dispatcher->decl) = true;
    if (dispatcher->get_alias_target() == resolver)
      do_assemble_alias(dispatcher->decl, DECL_ASSEMBLER_NAME(first.decl));
  }
  if (tree group = resolver->get_comdat_group())
    hold_resolver_group(IDENTIFIER_POINTER(group));
  TREE_ASM_WRITTEN(family.resolver) = true;
  count("resolvers removed");
  return true;
}

void hold_resolver_group(const std::string &group) {
  fmt::print(asm_out_file,
             "\t.pushsection\t.text.{0},\"axG\",%progbits,{0},comdat\n\t.popsection\n",
             targetm.strip_name_encoding(group.c_str()));
}

} // namespace superopt::clones
