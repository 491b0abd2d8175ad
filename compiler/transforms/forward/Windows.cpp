// Keeps in registers what a vector loop stores and soon loads again. A load
// that takes its bytes from two stores would have to wait for both to finish.
//
//   for i step 4 { %x = load a[i - 6]; store %y, a[i] }
//     ->  %w = load a[-6 : 0]; for { %x = %w[0 : 4]; ...; %w = %w[4 : 6], %y }
#include "compiler/analysis/Loop.h"
#include "compiler/analysis/Reference.h"
#include "compiler/transforms/forward/Forward.h"
#include "compiler/transforms/simplify/Rebuild.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace weft {
namespace {

/// The most vectors in a window.
constexpr int64_t longest = 4;

bool isWhole(const Reference &access, Loop loop) {
  return isa<VectorTransferOpInterface>(access.op) && access.bytes != 0 &&
         !access.access.mask && access.op->getParentOp() == loop.operation();
}

Value slice(Builder &builder, Value lhs, Value rhs, int64_t first,
            int64_t count) {
  return builder.createOrFold<vector::ShuffleOp>(
      lhs, rhs, llvm::to_vector(llvm::seq(first, first + count)));
}

/// Elements between one that is read and one that is written are there, too.
Value loadWindow(scf::ForOp loop, const Reference &store, int64_t elements) {
  Builder builder(loop);
  int64_t size = store.bytes / store.access.lanes.getFixedValue();
  Polynomial start = store.address.substitute(
      loop.getInductionVar(), Polynomial::of(loop.getLowerBound()));
  Value none = builder.zero(VectorType::get({elements}, store.access.element));
  return builder.when(
      builder.less(loop.getLowerBound(), loop.getUpperBound()), none, [&] {
        Value window = none;
        for (int64_t i = 0; i < elements; ++i)
          window = builder.create<vector::InsertOp>(
              store.buildLoad(
                  builder,
                  store.buildAddress(builder, start + (i - elements) * size)),
              window, i);
        return Values{window};
      })[0];
}

void carryWindow(Loop loop) {
  SmallVector<Reference, 0> all = referencesIn(loop.operation());
  auto *store = llvm::find_if(all, std::mem_fn(&Reference::isWrite));
  if (store == all.end() || !isWhole(*store, loop) ||
      store->address.coefficientOf(loop.counter()) * loop.step().value_or(0) !=
          store->bytes ||
      loop.defines(store->address.substitute(loop.counter(), 0)))
    return;
  auto lanes = static_cast<int64_t>(store->access.lanes.getFixedValue());
  int64_t size = store->bytes / lanes, elements = 0;
  SmallVector<std::pair<Value, int64_t>> readers;
  for (const Reference &other : all) {
    if (other.isWrite() && &other != store && mayAlias(other, *store))
      return;
    int64_t gap = (store->address - other.address).asConstant().value_or(0);
    if (isWhole(other, loop) && gap % size == 0 && gap >= store->bytes &&
        gap <= longest * store->bytes && !other.isWrite() &&
        other.access.data.getType() == store->access.data.getType()) {
      readers.emplace_back(other.access.data, gap / size);
      elements = std::max(elements, gap / size);
    }
  }
  // Scalar loads start the window, so it has to be short.
  constexpr int64_t mostElements = 32;
  if (readers.empty() || elements > mostElements)
    return;
  loop = addCarried(
      loop, loadWindow(cast<scf::ForOp>(loop.operation()), *store, elements));
  Value window = loop.carried().back();
  Builder builder(&loop.body().front());
  for (auto [data, back] : readers)
    data.replaceAllUsesWith(
        slice(builder, window, window, elements - back, lanes));
  builder.setInsertionPoint(loop.body().getTerminator());
  // A shuffle of vectors of two lengths is lowered lane by lane.
  Value stored = Reference::of(store->op)->access.data;
  stored = builder.createOrFold<vector::ShuffleOp>(
      stored, stored, llvm::map_to_vector(llvm::seq(elements), [&](int64_t i) {
        return i % lanes;
      }));
  appendYielded(loop.body(), slice(builder, window, stored, lanes, elements));
}

} // namespace

void carryWindows(Operation *kernel) {
  kernel->walk([](scf::ForOp op) {
    if (Loop(op).isInnermost())
      carryWindow(Loop(op));
  });
}

} // namespace weft
