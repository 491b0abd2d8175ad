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

} // namespace weft::limits
