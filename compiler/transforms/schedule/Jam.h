// Runs several iterations of a loop side by side through its inner loops.
#pragma once

#include "compiler/analysis/Loop.h"

namespace weft {

/// Whether the iterations have their inner loops in common, but for triangles.
bool canJam(Loop loop);
/// Whether jamming keeps the order of its dependences, if it has any. Inner
/// loops lose `attr::independent` where that would no longer hold.
bool proveJam(Loop loop, int64_t factor);

/// Puts a loop of `factor` iterations at a time before `loop`, which keeps the
/// rest, and returns it. Each iteration runs its own part of a triangle in a
/// loop that `onBorder` is told of.
Loop unrollAndJam(Loop loop, int64_t factor,
                  llvm::function_ref<void(Loop)> onBorder);

} // namespace weft
