// Runs several iterations of a loop side by side through its inner loops.
#pragma once

#include "compiler/analysis/Loop.h"

namespace weft {

/// Whether the iterations have their inner loops in common, but for triangles.
bool canJam(Loop loop);

struct Jam {
  int64_t rows = 0;
  /// For `squareOff`.
  int64_t margin = 0;
};
/// A way to jam that keeps the order of the loop's dependences, if it has any.
/// Inner loops lose `attr::independent` where that would no longer hold.
std::optional<Jam> proveJam(Loop loop, int64_t rows);

/// Puts a loop of `jam.rows` iterations at a time before `loop`, which keeps
/// the rest, and returns it. Each iteration runs its own part of a triangle in
/// a loop that `onBorder` is told of.
Loop unrollAndJam(Loop loop, Jam jam, llvm::function_ref<void(Loop)> onBorder);

} // namespace weft
