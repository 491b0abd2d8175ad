// What the loops of a counted run and of a search have in common.
#include "compiler/vectorize/emit/Runner.h"

using namespace mlir;
using llvm::ElementCount;

namespace weft {

Runner::Runner(const GuardedPlan &guarded)
    : GuardedPlan(guarded), loop(legality.loop()), builder(loop.operation()),
      expectedTrips(expectedTripsOf(loop.operation())) {}

Stage Runner::stageOf(ElementCount lanes) {
  return {builder, legality, {lanes, plan.tailLanes, plan.lanes, counterBits}};
}
Values Runner::opened() { return stageOf(plan.tailLanes).open(loop.inits()); }
Values Runner::closed(ValueRange values) {
  return stageOf(plan.tailLanes).close(values);
}

double Runner::expected(ElementCount lanes) const {
  return lanes.getKnownMinValue() * (lanes.isScalable() ? vscale : 1);
}

void Runner::mark(Operation *op, double trips) {
  op->setLoc(loop->getLoc());
  op->setAttr(attr::finished, builder.getUnitAttr());
  expectTrips(op, trips);
}

Values Runner::whenLikely(Value condition, ValueRange otherwise,
                          function_ref<Values()> body) {
  return builder.when(condition, otherwise, [&] {
    builder.getBlock()->getParentOp()->setAttr(likelyAttr,
                                               builder.getUnitAttr());
    return body();
  });
}

LoopOp Runner::emitWhile(
    ElementCount lanes, Value runs, double trips,
    function_ref<Values(Stage &, Value, ValueRange, ValueRange)> step) {
  LoopOp built;
  resume(whenLikely(runs, progress(), [&] {
    Stage stage = stageOf(lanes);
    Values inits{position};
    inits.append(stage.enter(shared));
    built = builder.whileLoop({}, inits, [&](Value, ValueRange carried) {
      Values stopped{builder.boolean(false)};
      llvm::append_range(stopped, carried);
      return step(stage, carried.front(), carried.drop_front(), stopped);
    });
    mark(built, trips);
    Values result{built.getResult(0)};
    result.append(stage.leave(built.getResults().drop_front(), shared));
    return result;
  }));
  return built;
}

const LaneAccess *Runner::chiefStream() const {
  const LaneAccess *chief = nullptr;
  for (const LaneAccess &access : legality.lanes().accesses()) {
    if (access.kind == LaneAccess::Kind::Subsampled)
      return nullptr;
    if (access.isContiguous() && access.stride == access.bytes &&
        !loop.defines(access.address.substitute(loop.counter(), 0)) &&
        (!chief || std::pair(access.bytes, access.isWrite()) >
                       std::pair(chief->bytes, chief->isWrite())))
      chief = &access;
  }
  return chief;
}

Value Runner::addressAt(const LaneAccess &access, const Polynomial &address,
                        Value iteration) {
  return access.buildAddress(builder, address, [&](Value v) {
    return v == loop.counter() ? iteration : v;
  });
}

Value Runner::toAlignment(const LaneAccess &stream, Value iteration) {
  int64_t bytes = std::min<int64_t>(
      plan.alignment, plan.tailLanes.getKnownMinValue() * stream.bytes);
  Value gap = builder.both(
      builder.sub(builder.i64(0), addressAt(stream, stream.address, iteration)),
      builder.i64(bytes - 1));
  return builder.createOrFold<arith::DivUIOp>(gap, builder.i64(stream.bytes));
}

Values Runner::progress() const {
  Values values{position};
  values.append(shared);
  return values;
}

void Runner::resume(ValueRange from) {
  position = from.front();
  shared = from.drop_front();
}

} // namespace weft
