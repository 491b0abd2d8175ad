// Reads what goes with a best value once, after the loop has found that.
//
//   for { if (x[i] < least) { least = x[i]; who = id[i] } }
//     ->  for { if (x[i] < least) { least = x[i]; at = i } }  who = id[at]
#include "compiler/analysis/Conditions.h"
#include "compiler/analysis/Reference.h"
#include "compiler/transforms/reduce/Reduce.h"
#include "compiler/transforms/simplify/Rebuild.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace weft {
namespace {

/// What computes a value from the counter and from memory that the loop leaves
/// alone, in an iteration in which some conditions hold.
class Slice {
public:
  Slice(Loop loop, Value condition)
      : loop(loop), counter(loop.counter()), given(condition),
        all(referencesIn(loop.operation())) {}

  bool add(Value value) {
    Operation *op = value.getDefiningOp();
    if (!loop.defines(value) || value == loop.counter() || ops.contains(op))
      return true;
    if (!op || op->getNumRegions() != 0)
      return false;
    std::optional<Reference> load = Reference::of(op);
    if (load ? !isSteady(*load) || !add(load->access.base)
             : !isPure(op) || !llvm::all_of(op->getOperands(),
                                            [&](Value v) { return add(v); }))
      return false;
    return ops.insert(op);
  }

  bool readsUnderCondition() const {
    return llvm::any_of(ops, llvm::IsaPred<LoadIfOp>);
  }

  Value build(Builder &builder, Value value, Value iteration) const {
    IRMapping mapping;
    mapping.map(counter, iteration);
    for (Operation *op : ops)
      if (std::optional<Reference> load = Reference::of(op))
        mapping.map(load->access.data,
                    load->buildLoad(
                        builder, mapping.lookupOrDefault(load->access.base)));
      else
        builder.clone(*op, mapping);
    return mapping.lookupOrDefault(value);
  }

private:
  bool isSteady(const Reference &load) const {
    return isa<LoadOp, LoadIfOp>(load.op) &&
           (!load.access.mask || given.decide(load.access.mask) == true) &&
           llvm::none_of(all, [&](const Reference &other) {
             return other.isWrite() && mayAlias(load, other);
           });
  }

  Loop loop;
  /// It outlives the loop, which is rebuilt to carry more.
  Value counter;
  Conditions given;
  SmallVector<Reference, 0> all;
  llvm::SetVector<Operation *> ops;
};

} // namespace

void deferLoads(Loop loop, Value carried) {
  auto update = loop.nextOf(carried).getDefiningOp<arith::SelectOp>();
  if (!update || update.getFalseValue() != carried || !carried.hasOneUse() ||
      !update->hasOneUse())
    return;
  Slice slice(loop, update.getCondition());
  if (!slice.add(update.getTrueValue()) || !slice.readsUnderCondition())
    return;
  Builder builder(loop.operation());
  Value never = builder.i64(-1), init = loop.initOf(carried);
  loop = addCarried(loop, never);
  Value last = loop.carried().back();
  builder.setInsertionPoint(update);
  appendYielded(loop.body(),
                builder.select(update.getCondition(), loop.counter(), last));
  builder.setInsertionPointAfter(loop.operation());
  Value at = loop.resultOf(last);
  loop.resultOf(carried).replaceAllUsesWith(
      builder.when(builder.less(never, at), init, [&] {
        return Values{slice.build(builder, update.getTrueValue(), at)};
      })[0]);
}

} // namespace weft
