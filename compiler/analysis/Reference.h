// Where an access lands in memory, and whether two can touch the same bytes.
#pragma once

#include "compiler/analysis/Polynomial.h"

namespace weft {

/// An access as analyses see it, whichever operation makes it.
struct Reference {
  mlir::Operation *op = nullptr;
  Access access;
  /// The pointer or memref that the address derives from; null for an
  /// operation that cannot describe its effects.
  mlir::Value root;
  /// Of the first byte. It includes the pointer, or the memref as a symbol.
  Polynomial address;
  /// How far it extends; 0 if the bytes that it touches are not known.
  int64_t bytes = 0;
  mlir::StringAttr typeClass;
  bool isUnaligned = false;
  mlir::DenseI64ArrayAttr array;

  /// Empty if `op` itself neither reads nor writes memory.
  static std::optional<Reference> of(mlir::Operation *op);
  bool isWrite() const { return access.isWrite; }
  /// The user's words for it, in quotes.
  std::string name() const;
  /// Builds `root` plus the rest of `where`, as `Polynomial::build` does.
  mlir::Value buildAddress(
      Builder &builder, const Polynomial &where,
      llvm::function_ref<mlir::Value(mlir::Value)> map = nullptr) const;
  /// Scalar accesses with the same facts, under `condition` if there is one.
  mlir::Value buildLoad(Builder &builder, mlir::Value where,
                        mlir::Value condition = {}) const;
  void buildStore(Builder &builder, mlir::Value value, mlir::Value where,
                  mlir::Value condition = {}) const;
  /// Replaces the scalar operation by one of those.
  void rebuild(mlir::Value condition) const;
  /// The same access, had it started from `other`'s root.
  Reference rebased(const Reference &other) const;
};

/// All references inside `op`, in program order.
llvm::SmallVector<Reference, 0> referencesIn(mlir::Operation *op);

/// The pointer from which `address` is reached by advancing.
mlir::Value rootOf(mlir::Value address);
/// The user's words for where `value` comes from, in quotes.
std::string nameOf(mlir::Value value);

/// Whether two roots are known to derive from one pointer or variable.
bool haveOneOrigin(mlir::Value lhs, mlir::Value rhs);
/// False if types or origins show that the two never overlap.
bool mayAlias(const Reference &lhs, const Reference &rhs);
/// The same, but also comparing addresses with all symbols as they are now.
bool mayOverlap(const Reference &lhs, const Reference &rhs);
/// Both touch the very same elements.
bool isSamePlace(const Reference &lhs, const Reference &rhs);
/// So many bytes from `address` lie inside a variable of known size.
bool isInsideObject(mlir::Value root, const Polynomial &address, int64_t bytes);

/// On an access, a pair of numbers: a set of guards, and an array among those
/// that they tell apart. Two roots in one array are equal or do not overlap.
constexpr llvm::StringLiteral arrayAttr = "weft.array";

} // namespace weft
