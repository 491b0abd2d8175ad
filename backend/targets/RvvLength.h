// Takes the computation of the vector length out of predicated loops.
#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft {

/// Only a loop's last iteration has fewer lanes than the others. So the body
/// repeats at one length while a whole vector is left, and is then entered
/// once more:
///
///   for (i = 0; i < n; i += step) body(min(n - i, step))
///     ->  while (i < n) { length = min(n - i, step);
///                         do body(length); while ((i += step) <= n - step); }
///
/// `vsetvli` cannot take the minimum itself, since a CPU may share what is left
/// between the last two iterations.
void hoistLengths(llvm::Function &function);

} // namespace weft
