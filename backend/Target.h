// What the planner may ask about the CPU that a kernel is built for.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <memory>
#include <string>

namespace mlir {
class Operation;
class Type;
} // namespace mlir

namespace weft {

/// A CPU in Clang's terms.
struct TargetSpec {
  std::string triple;
  std::string cpu;
  std::string tuneCpu;
  /// As in the "target-features" attribute.
  std::string features;
  /// From -mprefer-vector-width; 0 leaves the choice to weft.
  unsigned preferredBits = 0;
  /// From -msve-vector-bits or -mrvv-vector-bits; 0 if unknown.
  unsigned minVscale = 0, maxVscale = 0;
  /// Kernels may call `malloc` and `free`.
  bool hasHeap = true;
};

/// Core cycles for one execution of an operation. Arithmetic and memory use
/// different ports, so a loop takes about the larger of the two sums.
struct Cost {
  double compute = 0;
  double memory = 0;
  double latency = 0;
};

struct VectorUnit {
  /// The widest fixed-width register worth using; 0 if there is none.
  unsigned fixedBits = 0;
  /// A scalable register has `vscale` times so many bits; 0 if there is none.
  unsigned scalableBits = 0;
  /// The value to tune for, and the one that correctness must allow for.
  unsigned typicalVscale = 1, maxVscale = 1;
  unsigned registers = 0;
  /// Setting the active length is free, so a loop needs no unmasked version.
  bool hasActiveLength = false;
  bool hasFma = true;
  /// It runs the avx512 dialect, which takes 512-bit registers.
  bool hasAvx512 = false;
};

/// Data cache sizes for one core, in bytes.
struct Caches {
  unsigned line = 0, level1 = 0, level2 = 0;
};

/// A target serves one MLIR context, on one thread.
class Target {
public:
  /// Null if weft has no backend for the architecture.
  static std::unique_ptr<Target> create(const TargetSpec &spec);
  virtual ~Target() = default;

  virtual const TargetSpec &spec() const = 0;
  virtual VectorUnit vectorUnit() const = 0;
  virtual Caches caches() const = 0;

  /// Prices any scalar or vector operation without regions, as it will be
  /// lowered, with its data in the first-level cache. A vector may span many
  /// registers. Infinite if the operation cannot be lowered.
  virtual Cost cost(mlir::Operation *op) const = 0;
};

} // namespace weft
