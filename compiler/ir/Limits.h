// The budgets that keep compile time linear. Past one, a loop is left to Clang.
#pragma once

namespace weft::limits {

/// Statements and expressions in a region, inlined ones included.
constexpr unsigned regionSize = 8000;
/// Statements and expressions inside each other.
constexpr unsigned syntaxDepth = 256;
/// Loops inside each other in a region.
constexpr unsigned loopDepth = 8;
/// Inlined calls inside each other.
constexpr unsigned inlineDepth = 12;
/// Labels of one `switch`.
constexpr unsigned switchCases = 64;
/// Jumps in a region that have yet to reach their targets.
constexpr unsigned pendingJumps = 128;
/// Bytes of a struct, array, `memcpy` or `memset` that is copied or filled.
constexpr unsigned copiedBytes = 256;
/// Passes over a function to find its live variables; past it, all are live.
constexpr unsigned livenessPasses = 16;

/// Loads and stores in a region.
constexpr unsigned accesses = 256;
/// Guards of a kernel.
constexpr unsigned guards = 192;
/// Pairs of accesses in one loop whose dependence takes isl to find.
constexpr unsigned solvedPairs = 600;
/// Rounds of raising; each hoists loads or counts loops one level further.
constexpr unsigned raisingRounds = 96;
/// Substitutions to bound one expression for a guard.
constexpr unsigned boundSteps = 256;
/// isl's operations on one question; past it, the accesses are dependent.
constexpr unsigned islOperations = 100000;
/// Operations that unrolling may grow a loop to.
constexpr unsigned unrolledSize = 1500;
/// Versions of one loop, and the operations in all of them.
constexpr unsigned versions = 6, versionedSize = 900;
/// Stack memory for the lanes' copies of one local array.
constexpr unsigned privateBytes = 32U << 10;
/// Heap memory that a kernel may take while it runs, for packed panels.
constexpr unsigned packedBytes = 4U << 20;

} // namespace weft::limits
