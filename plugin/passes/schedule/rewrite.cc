#include "plugin/passes/schedule/rewrite.h"

#include "plugin/gcc/alignment.h"
#include "plugin/gcc/quiet.h"
#include "plugin/gcc/ranges.h"
#include "plugin/gcc/vectorize.h"
#include "plugin/passes/schedule/blocks.h"
#include "plugin/passes/schedule/emitter.h"

namespace superopt::schedule {
namespace {

/// Makes `name` a copy of `value`, computed at the top of `block`.
void redefine(tree name, tree value, gimple_stmt_iterator position) {
  gimple_stmt_iterator old = gsi_for_stmt(SSA_NAME_DEF_STMT(name));
  if (is_a<gphi *>(gsi_stmt(old))) {
    remove_phi_node(&old, false);
    gsi_insert_before(&position, gimple_build_assign(name, value), GSI_SAME_STMT);
  } else {
    gimple_assign_set_rhs_from_tree(&old, value);
    update_stmt(gsi_stmt(old));
  }
}

using Indices = std::vector<std::pair<tree, affine_iv>>;

/// The indices that are widened for addresses. Only the loop's own test shows that they do not
/// wrap, and a block has lost it.
Indices widened_indices(const LoopBody &body) {
  Indices indices;
  for (gimple *statement : body.statements()) {
    tree name = gimple_get_lhs(statement);
    affine_iv index{};
    if (gimple_assign_cast_p(statement) && INTEGRAL_TYPE_P(TREE_TYPE(name)) &&
        TYPE_PRECISION(TREE_TYPE(name)) == TYPE_PRECISION(sizetype) &&
        TYPE_PRECISION(TREE_TYPE(gimple_assign_rhs1(statement))) < TYPE_PRECISION(sizetype) &&
        simple_iv(body.loop(), body.loop(), name, &index, false) &&
        cst_and_fits_in_hwi(index.step) && !integer_zerop(index.step) &&
        !contains_abnormal_ssa_name_p(index.base))
      indices.emplace_back(name, index);
  }
  return indices;
}

tree make_table(tree type, const std::vector<ir::Bits> &entries) {
  tree array = build_array_type_nelts(type, entries.size());
  vec<constructor_elt, va_gc> *elements = nullptr;
  for (std::size_t i = 0; i < entries.size(); ++i)
    CONSTRUCTOR_APPEND_ELT(elements, size_int(i), build_int_cstu(type, std::uint64_t(entries[i])));
  tree table = build_constructor(array, elements);
  TREE_CONSTANT(table) = TREE_STATIC(table) = 1;
  return tree_output_constant_def(table);
}

/// Puts one chain's leap into the blocks.
class LeapWriter {
public:
  /// `in_rest` gives the counterpart of a name of `body` in the loop that `lead` is a copy of.
  LeapWriter(const LoopBody &body, const Chain &chain, const Leap &leap, Lead &lead,
             std::function<tree(tree)> in_rest, location_t location)
      : chain_(chain), leap_(leap), lead_(lead), in_rest_(std::move(in_rest)),
        top_position_(gsi_after_labels(lead.loop()->header)),
        before_(chain, body, gsi_after_labels(loop_preheader_edge(lead.loop())->src), location),
        top_(chain, body, top_position_, location),
        bottom_(chain, body, gsi_last_bb(lead.bottom()), location),
        after_(chain, body, gsi_after_labels(lead.after()), location) {
    for (const auto &[name, value] : chain.inputs)
      if (body.definition(name))
        bottom_.bind(value, in_block(name));
    for (const auto &[name, value] : chain.links)
      links_.emplace_back(in_block(name), value);
    for (std::size_t i = 0; i < chain.phis.size(); ++i) {
      phis_.push_back(as_a<gphi *>(SSA_NAME_DEF_STMT(in_rest_(gimple_phi_result(chain.phis[i])))));
      for (Emitter *emitter : {&before_, &top_, &after_})
        emitter->bind(leap.start[i], lead.start_of(phis_[i]));
    }
  }

  /// Adds the new statements. Every writer must exist by now, as names change their definitions.
  void write(bitmap maybe_dead) {
    for (const Leap::Table &table : leap_.tables)
      read_table(table);
    for (const Leap::Collected &collected : leap_.collected)
      collect(collected);
    for (const Leap::Total &total : leap_.totals)
      accumulate(total);
    for (const ir::Value barrier : std::set(leap_.barriers.begin(), leap_.barriers.end()))
      after_.seal(barrier);
    // What the next block waits for comes first, where it can.
    Emitter &ending = leap_.collected.empty() && leap_.totals.empty() ? before_ : after_;
    for (std::size_t i = 0; i < phis_.size(); ++i)
      lead_.set_end(phis_[i], ending.emit(leap_.end[i], TREE_TYPE(gimple_phi_result(phis_[i]))));
    if (!chain_.recurrence.is_observed() || !leap_.supplied.empty())
      cut_chain(maybe_dead);
  }

private:
  [[nodiscard]] tree in_block(tree name) const { return lead_.copy().of(in_rest_(name)); }

  void read_table(const Leap::Table &table) {
    // GCC 12 finds a dot product only if no conversion changes the digits' sign.
    tree type = signed_type_for(top_.type_of(table.input));
    tree entry = top_.load(build4(ARRAY_REF, type, make_table(type, table.entries), lead_.counter(),
                                  nullptr, nullptr));
    top_.bind(table.input, entry);
    bottom_.bind(table.input, entry);
  }

  // Values wait in a row of variables, and move up by one in each iteration. Once the block is
  // unrolled nothing is left of that.
  void collect(const Leap::Collected &collected) {
    tree value = bottom_.emit(collected.each);
    for (std::size_t i = collected.inputs.size() - 1; i > 0; --i) {
      after_.bind(collected.inputs[i], value);
      gphi *earlier = add_variable(lead_.loop(), build_zero_cst(TREE_TYPE(value)));
      set_next(earlier, value);
      value = gimple_phi_result(earlier);
    }
    after_.bind(collected.inputs[0], value);
  }

  tree supply(const Leap::Supplied &supplied) {
    if (supplied.values.size() == 1)
      return top_.emit(supplied.values[0]);
    tree later = build_zero_cst(before_.type_of(supplied.replaced));
    for (std::size_t i = supplied.values.size(); i-- > 0;) {
      gphi *waiting = add_variable(lead_.loop(), before_.emit(supplied.values[i]));
      set_next(waiting, later);
      later = gimple_phi_result(waiting);
    }
    return later;
  }

  void accumulate(const Leap::Total &total) {
    const bool adds = total.op == ir::Op::add;
    tree type = bottom_.type_of(total.each);
    gphi *phi = add_variable(lead_.loop(), adds ? build_zero_cst(type) : build_one_cst(type));
    tree next = bottom_.assign(adds ? PLUS_EXPR : MULT_EXPR, gimple_phi_result(phi),
                               bottom_.emit(total.each));
    set_next(phi, next);
    after_.bind(total.input, next);
  }

  void cut_chain(bitmap maybe_dead) {
    std::map<ir::Value, tree> values;
    for (const Leap::Supplied &supplied : leap_.supplied)
      values[supplied.replaced] = supply(supplied);
    for (const auto &[name, value] : links_) {
      if (values.contains(value)) {
        top_.bind(value, values[value]);
        redefine(name, top_.emit(value, TREE_TYPE(name)), top_position_);
      } else if (is_a<gphi *>(SSA_NAME_DEF_STMT(name))) {
        redefine(name, build_zero_cst(TREE_TYPE(name)), top_position_); // Only dead code reads it.
      }
      bitmap_set_bit(maybe_dead, int(SSA_NAME_VERSION(name)));
    }
  }

  const Chain &chain_;
  const Leap &leap_;
  Lead &lead_;
  std::function<tree(tree)> in_rest_;
  std::vector<gphi *> phis_;
  std::vector<std::pair<tree, ir::Value>> links_;
  gimple_stmt_iterator top_position_;
  Emitter before_;
  Emitter top_;
  Emitter bottom_;
  Emitter after_;
};

/// A debugger must not show values that a block no longer computes.
void forget_variables(class loop *loop) {
  for (basic_block block : blocks_in(loop))
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
      if (gimple_debug_bind_p(gsi_stmt(at))) {
        gimple_debug_bind_reset_value(gsi_stmt(at));
        update_stmt(gsi_stmt(at));
      }
}

void write_leaps(const LoopBody &body, const Plan &plan, Lead &lead,
                 const std::function<tree(tree)> &in_rest, location_t location) {
  forget_variables(lead.loop());
  silence_warnings(lead.loop(), body.flow());
  std::list<LeapWriter> writers;
  for (std::size_t i = 0; i < plan.chains.size(); ++i)
    writers.emplace_back(body, *plan.chains[i], plan.leaps[i], lead, in_rest, location);
  auto_bitmap maybe_dead;
  for (LeapWriter &writer : writers)
    writer.write(maybe_dead);
  simple_dce_from_worklist(maybe_dead);
  if (!plan.is_vector) {
    lead.loop()->dont_vectorize = true;
    lead.loop()->unroll = plan.length;
  }
  repair_function();
}

class loop *rewrite_counted(const LoopBody &body, const Plan &plan, const tree_niter_desc &count,
                            location_t location) {
  const Indices indices = plan.is_vector ? widened_indices(body) : Indices{};
  LoopCopy rest(body.loop(), profile_probability::guessed_always().apply_scale(1, 3));
  const Prelude before(rest.loop());
  tree repeats = Prelude(rest.loop()).evaluate(count.niter);
  if (TYPE_PRECISION(TREE_TYPE(repeats)) < TYPE_PRECISION(unsigned_type_node))
    repeats = before.convert(unsigned_type_node, repeats);
  rest.require(before.test(GE_EXPR, repeats, size_int(plan.least_iterations)));
  if (!integer_zerop(count.may_be_zero))
    rest.require(Prelude(rest.loop()).evaluate(count.may_be_zero), false);
  // At least one iteration is left over, so all that the loop leaves behind comes from there.
  const bool peels = std::ranges::any_of(
      plan.chains, [](const Chain *chain) { return chain->recurrence.needs_first_iteration; });
  tree times = before.make(RSHIFT_EXPR, before.make(MINUS_EXPR, repeats, peels ? 1 : 0),
                           std::countr_zero(plan.length));
  for (const auto &[name, index] : indices)
    redefine(rest.of(name),
             add_counter(rest.loop(),
                         before.convert(TREE_TYPE(name), Prelude(rest.loop()).evaluate(index.base)),
                         int_cst_value(index.step)),
             {});
  silence_warnings(rest.loop(), body.flow());
  free_dominance_info(CDI_DOMINATORS);
  repair_function();
  if (peels) {
    const Lead first(rest.loop(), 1);
    repair_function();
  }

  Lead lead(rest.loop(), plan.length);
  class loop *outer = lead.repeat(times);
  write_leaps(
      body, plan, lead, [&](tree name) { return rest.of(name); }, location);
  rest.loop()->unroll = 1;
  if (plan.is_vector)
    request_vectorization(lead.loop());
  return outer;
}

class loop *rewrite_open_ended(const LoopBody &body, const Plan &plan, location_t location) {
  // Most such loops end before the blocks begin. Counting would slow a small body down.
  constexpr std::size_t small_body = 14;
  const Lead warm_up(body.loop(), plan.least_iterations);
  warm_up.loop()->unroll = body.statements().size() <= small_body ? plan.least_iterations : 1;
  warm_up.loop()->dont_vectorize = true;
  repair_function();
  silence_warnings(warm_up.loop(), body.flow());
  Lead lead(body.loop(), plan.length);
  class loop *outer = lead.repeat_until_exit();
  write_leaps(body, plan, lead, std::identity(), location);
  silence_warnings(body.loop(), body.flow());
  return outer;
}

} // namespace

class loop *rewrite(const LoopBody &body, const Plan &plan, const tree_niter_desc *count,
                    location_t location) {
  mend_ranges();
  pad_loops(Padding::line_ends);
  return count ? rewrite_counted(body, plan, *count, location)
               : rewrite_open_ended(body, plan, location);
}

} // namespace superopt::schedule
