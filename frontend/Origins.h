// Proves which parameter, variable or allocation each pointer derives from.
#pragma once

#include "frontend/Uses.h"

namespace weft {

struct Origin {
  /// Identifies it. Null if it is not known.
  const void *key = nullptr;
  /// Nothing of another origin reaches what is written through this one.
  bool exclusive = false;
};

/// The origin of the address of `variable`.
Origin originOfObject(const clang::VarDecl *variable);

/// Holds at every point of a function, for it ignores the order of statements.
class Origins {
public:
  Origins(const clang::FunctionDecl &function, const Uses &uses);

  /// The origin of the value of `pointer`.
  Origin of(const clang::VarDecl *pointer) const {
    return origins.lookup(pointer);
  }

private:
  void derive(const clang::VarDecl *pointer, const clang::Expr *value);
  void deriveFromPlace(const clang::VarDecl *pointer, const clang::Expr *place);
  void merge(const clang::VarDecl *pointer, Origin origin);

  const Uses &uses;
  llvm::DenseMap<const clang::VarDecl *, Origin> origins;
  /// For each pointer, those that are computed from it.
  llvm::DenseMap<const clang::VarDecl *,
                 llvm::SmallVector<const clang::VarDecl *, 2>>
      derived;
  llvm::SmallVector<const clang::VarDecl *> changed;
};

} // namespace weft
