// Tests, in each vector, the addresses that only the data decides.
#include "compiler/vectorize/emit/Watches.h"

using namespace mlir;

namespace weft {

Watches::Watches(const Legality &legality)
    : legality(legality),
      hasGuard(!legality.loop().body().getOps<GuardOp>().empty()) {
  Guards guards = Guards::atStartOf(legality.loop());
  for (const Hazard &hazard : legality.order().hazards) {
    // A recurrence keeps the source's order among its own accesses.
    size_t step = legality.positionOf(*hazard.first);
    if ((step != legality.positionOf(*hazard.second) ||
         !legality.stepsOf(legality.loop().body())[step].recurrence) &&
        !take(hazard, guards))
      left.push_back(hazard);
  }
  for (Watch &watch : all)
    for (const Span &span : Span::merge(watch.others))
      watch.forbidden.push_back(guards.footprintOf(span).value_or(
          Footprint{.isKnown = guards.builder().boolean(false)}));
}

bool Watches::take(const Hazard &hazard, Guards &guards) {
  const LaneAccess *watched = hazard.watched;
  if (!watched)
    return false;
  const LaneAccess *other =
      watched == hazard.first ? hazard.second : hazard.first;
  size_t step = legality.positionOf(*watched);
  for (const LaneAccess &access : legality.lanes().accesses())
    if (access.isWrite())
      step = std::min(step, legality.positionOf(access));
  if (!isReady(*watched, step) || !guards.footprintOf(Span(*other)))
    return false;
  auto *like = llvm::find_if(all, [&](const Watch &watch) {
    return watch.members[0]->access.mask == watched->access.mask &&
           (watch.members[0]->address - watched->address).asConstant();
  });
  Watch &home =
      like == all.end() ? all.emplace_back(Watch{.step = step}) : *like;
  home.step = std::min(home.step, step);
  home.members.push_back(watched);
  home.others.push_back(other);
  return true;
}

/// Whether the steps before `step` have put the address and the mask in lanes.
bool Watches::isReady(const LaneAccess &access, size_t step) const {
  Loop loop = legality.loop();
  ArrayRef<Step> steps = legality.stepsOf(loop.body());
  // A recurrence gives the lanes of only those values that a gather would need.
  bool isGather = !steps[legality.positionOf(access)].recurrence;
  auto computes = [&](const Step &earlier, Value value) {
    if (earlier.recurrence)
      return earlier.recurrence->cycle.contains(value) &&
             (isGather || earlier.recurrence->cycle.escapes(value));
    if (!earlier.group)
      return earlier.op == value.getDefiningOp();
    return llvm::any_of(earlier.group->members, [&](const auto &member) {
      return member.first->op == value.getDefiningOp();
    });
  };
  Values needed = access.address.symbols();
  if (access.access.mask)
    needed.push_back(access.access.mask);
  return llvm::all_of(needed, [&](Value value) {
    return !loop.defines(value) || value == loop.counter() ||
           llvm::any_of(steps.take_front(step), [&](const Step &earlier) {
             return computes(earlier, value);
           });
  });
}

/// The lanes in which `span` reaches into `footprint`.
static Value meets(Widener &widener, const Span &span,
                   const Footprint &footprint) {
  Builder &builder = widener.builder;
  Polynomial offsets = span.start.termsWith(
      [&](Value v) { return widener.legality.lanes().varies(v); });
  Subscript subscript = Subscript::of(
      builder, offsets, span.first->bytes,
      [&](const Polynomial &part) { return widener.inLanes(part); });
  Value base = (span.start - offsets).build(builder, [&](Value v) {
    return widener.scalar(v);
  });
  auto [first, last] = subscript.reaching(builder, footprint, base, span.bytes);
  Value length = builder.select(footprint.isKnown, builder.sub(last, first),
                                builder.integer(first.getType(), -1));
  return builder.compare(
      Builder::Predicate::ule,
      builder.sub(subscript.value, builder.splat(first, widener.lanes)),
      builder.splat(length, widener.lanes));
}

Value Watches::pass(Widener &widener, size_t step) const {
  Builder &builder = widener.builder;
  Value met;
  auto join = [&](Value &lanes, Value more) {
    lanes = lanes ? builder.either(lanes, more) : more;
  };
  if (auto guard = dyn_cast_if_present<GuardOp>(
          legality.stepsOf(legality.loop().body())[step].op))
    met = builder.invert(widener.vector(guard.getCondition()));
  for (const Watch &watch : all) {
    if (watch.step != step)
      continue;
    Value own;
    for (const Span &span : Span::merge(watch.members))
      for (const Footprint &footprint : watch.forbidden)
        join(own, meets(widener, span, footprint));
    join(met, builder.both(widener.vector(watch.members[0]->access.mask), own));
  }
  if (!met)
    return {};
  return builder.invert(
      widener.anyLane(builder.both(widener.active.mask, met)));
}

} // namespace weft
