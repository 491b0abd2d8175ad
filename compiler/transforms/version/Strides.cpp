// Tells increments and channel counts from the lengths of rows, by their use.
#include "compiler/analysis/Exact.h"
#include "compiler/analysis/Reference.h"
#include "compiler/transforms/version/Version.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace weft {
namespace {

constexpr int64_t mostChannels = 4;

Polynomial strideOf(const Reference &reference, Loop loop) {
  return reference.address.coefficientOf(loop.counter());
}

/// The run-time number of elements that `reference` moves by in `loop`.
Value incrementOf(const Reference &reference, Loop loop) {
  Polynomial stride = strideOf(reference, loop);
  if (stride.terms().size() != 1 || stride.terms()[0].factors.size() != 1 ||
      stride.terms()[0].coefficient != reference.bytes)
    return {};
  return stride.terms()[0].factors[0];
}

bool runs(Loop loop, Value times) {
  return loop.upper() == Polynomial::symbol(times);
}

class Finder {
public:
  explicit Finder(Loop nest)
      : nest(nest), all(referencesIn(nest.operation())) {}

  Strides run() {
    for (const Reference &reference : all)
      seeGroups(reference, Loop::nestAround(reference.op));
    if (!subjects.empty())
      return {subjects.takeVector(), {32, 64, 128}};
    for (const Reference &reference : all) {
      SmallVector<Loop> loops = Loop::nestAround(reference.op);
      if (loops.back().isInnermost()) {
        seeIncrement(reference, loops);
        seeWindowStep(reference, loops);
      }
      if (loops.size() > 1 && loops.back() != nest)
        seeChannels(reference, loops);
    }
    Strides strides{.subjects = subjects.takeVector()};
    if (strides.subjects.size() > 1 && members == 1)
      most = 1;
    for (int64_t value = members; value <= most && !strides.subjects.empty();
         ++value)
      strides.likely.push_back(value);
    return strides;
  }

private:
  /// A stride is versioned as far out as it is known.
  void add(Value stride) {
    Loop outer = Loop::around(nest.operation());
    if (!nest.defines(stride) && (!outer || outer.defines(stride)))
      subjects.insert(withoutExtension(stride));
  }

  /// `sum += q[g * size + k] * ...` over `k < size`, in bytes, where something
  /// is divided by `size`: quantized numbers that share a scale.
  void seeGroups(const Reference &reference, ArrayRef<Loop> loops) {
    Loop group = loops.back();
    Value size = loops.size() > 1 && group != nest && group.isInnermost()
                     ? incrementOf(reference, loops.drop_back().back())
                     : Value();
    if (size && runs(group, size) && !group.carried().empty() &&
        reference.bytes == 1 && strideOf(reference, group) == 1 &&
        !reference.isWrite() &&
        llvm::any_of(reference.access.data.getUsers(),
                     llvm::IsaPred<arith::ExtSIOp>) &&
        llvm::any_of(withoutExtension(size).getUsers(),
                     llvm::IsaPred<arith::DivSIOp, arith::DivUIOp>))
      add(size);
  }

  /// `x[i * inc]` in an innermost loop.
  void seeIncrement(const Reference &reference, ArrayRef<Loop> loops) {
    Value increment = incrementOf(reference, loops.back());
    if (!increment)
      return;
    bool isColumn = llvm::any_of(loops.drop_back(), [&](Loop outer) {
      return strideOf(reference, outer).asConstant().value_or(0) != 0;
    });
    bool takesPlanes = loops.size() == 2 && runs(loops[0], increment) &&
                       loops[1].carried().empty();
    if (isColumn && !takesPlanes)
      return;
    add(increment);
    Polynomial offset = reference.address.substitute(loops.back().counter(), 0);
    for (const Reference &other : all)
      if (int64_t gap =
              (other.address - reference.address).asConstant().value_or(0);
          gap > 0)
        members = std::max(members, gap / reference.bytes + 1);
    if (members > 1 || reference.bytes < 4 ||
        (reference.bytes == 4 && offset.symbols().size() > 1))
      most = mostChannels;
  }

  /// `in[(y * step + j) * w + x * step + i]`, which makes `out[x]`.
  void seeWindowStep(const Reference &reference, ArrayRef<Loop> loops) {
    for (auto [depth, loop] : enumerate(loops.drop_back())) {
      Value step = incrementOf(reference, loop);
      auto usesStep = [&](Loop outer) {
        return strideOf(reference, outer).mentions(step);
      };
      auto isOutput = [&](const Reference &other) {
        return other.isWrite() && strideOf(other, loop) == other.bytes;
      };
      if (!step || depth == 0 || !usesStep(loops[depth - 1]))
        continue;
      // Pooling steps by its whole window.
      bool isPool = depth + 3 == loops.size() && runs(loops.back(), step) &&
                    runs(loops[depth + 1], step);
      if ((isPool || !loops.back().upper().value_or(0).mentions(step)) &&
          llvm::any_of(all, isOutput)) {
        add(step);
        most = std::max<int64_t>(most, isPool ? 3 : 2);
      }
    }
  }

  /// `x[i * n + c]` in a loop over `c < n`. Doubles, and rows that
  /// a loop further out reuses, are the stuff of matrices.
  void seeChannels(const Reference &reference, ArrayRef<Loop> loops) {
    Loop channels = loops.back(), frames = loops.drop_back().back();
    Value count = incrementOf(reference, frames);
    auto moves = [&](const Reference &other, Loop loop) {
      return other.address.mentions(loop.counter());
    };
    if (!count || !runs(channels, count) || reference.bytes > 4 ||
        strideOf(reference, channels) != reference.bytes ||
        !llvm::all_of(loops, [&](Loop loop) { return moves(reference, loop); }))
      return;
    // Where all move alike, the rows can be joined instead.
    bool differs = false;
    for (const Reference &other : all) {
      if (moves(other, channels) == moves(other, frames))
        continue;
      if (other.root == reference.root)
        return;
      // A filter's clamped position moves by whole pixels; a table's does not.
      Polynomial indexed = other.address.termsWith([&](Value v) {
        return frames.defines(v) && !Loop::withCounter(v) && v != other.root;
      });
      differs |=
          indexed == 0 ? channels.isInnermost() : indexed.mentions(count);
    }
    if (!differs || Loop::inside(frames.operation()).size() > 1)
      return;
    add(count);
    most = mostChannels;
  }

  Loop nest;
  SmallVector<Reference, 0> all;
  llvm::SetVector<Value, Values> subjects;
  /// The largest likely value.
  int64_t most = 1;
  /// How many neighbouring elements one step touches.
  int64_t members = 1;
};

} // namespace

Strides Strides::of(Loop nest) { return Finder(nest).run(); }

} // namespace weft
