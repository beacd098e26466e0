#include "plugin/passes/clones/merge.h"

#include "plugin/findings.h"
#include "plugin/gcc/functions.h"
#include "plugin/gcc/trial.h"
#include "plugin/passes/clones/compare.h"
#include "plugin/passes/clones/machine_code.h"
#include "plugin/passes/clones/targets.h"

namespace superopt::clones {
namespace {

constexpr const char *limit_reached = "limit=N was reached";

std::unordered_set<unsigned> sole_definitions;

/// What the variant just merged would have told its callers.
HARD_REG_SET own_clobbers;

/// The families whose resolver was printed before there was a verdict, without its dispatchers.
std::set<const Family *> held_back;

void print_alias(tree decl, tree target) {
  // A variant gets this mark as its RTL is made, and a dispatcher as it is held back.
  TREE_ASM_WRITTEN(decl) = false;
  do_assemble_alias(decl, DECL_ASSEMBLER_NAME(target));
}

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

bool has_one_body(const Family &family) {
  const VariantId body = unit().variants[family.members[0]].body;
  return std::all_of(family.members.begin(), family.members.end(), [&](VariantId id) {
    const Variant &variant = unit().variants[id];
    return variant.body == body && decl_binds_to_current_def_p(variant.decl);
  });
}

/// Those that GCC prints as an assignment of one symbol to another.
std::vector<cgraph_node *> printed_dispatchers(const Family &family) {
  std::vector<cgraph_node *> nodes = dispatchers_of(cgraph_node::get(family.resolver));
  std::erase_if(nodes,
                [](const cgraph_node *node) { return node->transparent_alias || node->symver; });
  return nodes;
}

void print_dispatchers(const Family &family, bool is_direct) {
  cgraph_node *resolver = cgraph_node::get(family.resolver);
  for (cgraph_node *dispatcher : printed_dispatchers(family)) {
    tree target = dispatcher->get_alias_target()->decl;
    if (is_direct && target == family.resolver)
      target = unit().variants[family.members[0]].decl;
    // The resolver's COMDAT group was what let several files define this symbol.
    if (is_direct && resolver->get_comdat_group() && TREE_PUBLIC(dispatcher->decl) &&
        !is_sole_definition(family, dispatcher))
      DECL_WEAK(dispatcher->decl) = true;
    // The call graph must go on saying "ifunc", or callers would take what GCC knows about the
    // resolver for facts about the function.
    const bool is_ifunc = dispatcher->ifunc_resolver;
    dispatcher->ifunc_resolver = is_ifunc && !is_direct;
    print_alias(dispatcher->decl, target);
    dispatcher->ifunc_resolver = is_ifunc;
  }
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
    print_alias(variant.decl, earlier.decl);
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
  cgraph_node *resolver = cgraph_node::get(family.resolver);
  if (unit().has_pending_member(family)) {
    for (cgraph_node *dispatcher : printed_dispatchers(family))
      TREE_ASM_WRITTEN(dispatcher->decl) = true;
    held_back.insert(&family);
    return false;
  }
  if (!has_one_body(family) || !claim_change())
    return false;
  print_dispatchers(family, true);
  if (tree group = resolver->get_comdat_group())
    hold_resolver_group(IDENTIFIER_POINTER(group));
  TREE_ASM_WRITTEN(family.resolver) = true;
  count("resolvers removed");
  return true;
}

bool finish_dispatchers(const Family &family) {
  if (held_back.erase(&family) == 0)
    return false;
  const bool is_direct = has_one_body(family) && claim_change();
  print_dispatchers(family, is_direct);
  return is_direct;
}

void hold_resolver_group(const std::string &group) {
  fmt::print(asm_out_file,
             "\t.pushsection\t.text.{0},\"axG\",%progbits,{0},comdat\n"
             "\t.weak\t{0}\n\t.hidden\t{0}\n{0}:\n\t.popsection\n",
             targetm.strip_name_encoding(group.c_str()));
}

} // namespace superopt::clones
