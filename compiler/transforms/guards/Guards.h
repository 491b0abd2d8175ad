// Builds the tests that a kernel makes before its nest starts.
#pragma once

#include "compiler/analysis/Dependence.h"
#include "compiler/transforms/guards/Bounds.h"
#include "compiler/transforms/guards/Footprint.h"

namespace weft {

/// Accesses whose addresses differ only by constants, taken as one.
struct Span {
  const Reference *first = nullptr;
  Polynomial start;
  int64_t bytes = 0;
  /// What holds whenever one of them runs.
  Conditions given;

  explicit Span(const Reference &reference);
  static std::vector<Span> merge(llvm::ArrayRef<const Reference *> references);
};

/// How well the place of an access is known before a loop.
enum class Knowledge : uint8_t { Bounded, Loose, None };

/// Each test is an i1 that is computed before the nest and speaks for all its
/// iterations; it is null if it cannot be computed there.
class Guards {
public:
  /// For the outermost loop that is or holds `inside`.
  explicit Guards(mlir::Operation *inside);

  /// For tests at the start of `loop` alone, which cannot be required.
  static Guards atStartOf(Loop loop) { return Guards(loop); }

  Loop nest() const { return outermost; }
  /// Inserts before the nest.
  Builder &builder() { return entry; }

  mlir::Value nonNegative(const Polynomial &value);
  /// `value` is at least `least` in some iteration, as far as bounds can tell.
  mlir::Value mayReach(const Polynomial &value, int64_t least);
  /// `least <= value <= most`
  mlir::Value within(const Polynomial &value, int64_t least, int64_t most);
  /// `value` stays below `begin`, or stays at or above `end`.
  mlir::Value outside(const Polynomial &value, const Polynomial &begin,
                      const Polynomial &end);
  mlir::Value disjoint(const Span &lhs, const Span &rhs);
  /// The same where `row` starts at a pointer that an inner loop loads. This
  /// test is a loop.
  mlir::Value disjointRows(const Span &row, const Span &other);
  mlir::Value holds(const WithinRow &assumption);
  std::optional<Footprint> footprintOf(const Span &span);
  Knowledge knowledgeOf(const Reference &reference) const;
  /// The most that `value` can be, computed before the nest.
  std::optional<Polynomial> most(const Polynomial &value) {
    return bounds.upper(value);
  }

  /// Null unless both can be computed.
  mlir::Value all(mlir::Value lhs, mlir::Value rhs);
  /// Null only if neither can be computed.
  mlir::Value any(mlir::Value lhs, mlir::Value rhs);

  /// Makes the kernel decline unless `test` holds. Returns false, and adds no
  /// guard, if it is null or can never hold.
  bool require(mlir::Value test, const llvm::Twine &claim);
  /// The same for all that a dependence assumes.
  bool require(const Dependence &dependence, const Reference &reference);
  bool requireDisjoint(llvm::ArrayRef<const Reference *> lhs,
                       llvm::ArrayRef<const Reference *> rhs);

private:
  explicit Guards(Loop nest)
      : outermost(nest), entry(nest.operation()), bounds(nest) {}

  mlir::Value atLeastZero(const std::optional<Polynomial> &value);

  Loop outermost;
  Builder entry;
  Bounds bounds;
};

/// Says in the user's terms that two accesses might overlap, and what helps.
std::string describeOverlap(const Reference &lhs, const Reference &rhs);

} // namespace weft
