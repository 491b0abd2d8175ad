// How a function uses its variables and labels, wherever it does so.
#pragma once

#include "clang/AST/Decl.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

#include <utility>
#include <vector>

namespace weft {

struct Uses {
  /// Every mention of a local variable, also in types and clauses.
  std::vector<const clang::DeclRefExpr *> references;
  /// The mentions of any variable that assign, increment or decrement it.
  llvm::DenseSet<const clang::Stmt *> writes;
  /// Variables that change after their initialization, by name.
  llvm::DenseSet<const clang::VarDecl *> assigned;
  /// Variables that may be reached otherwise than by name.
  llvm::DenseSet<const clang::VarDecl *> escaping;
  /// Variables of which C takes the address, or that of a part.
  llvm::DenseSet<const clang::VarDecl *> addressed;
  /// Each value that a pointer variable is given, arithmetic on itself aside.
  std::vector<std::pair<const clang::VarDecl *, const clang::Expr *>> pointers;
  /// How many `goto` statements and `&&label` expressions name each label.
  llvm::DenseMap<const clang::LabelDecl *, unsigned> labels;
  bool callsSetjmp = false, hasAssembly = false;

  /// Whether only statements that name `variable` can read or change it.
  bool isPlainLocal(const clang::VarDecl *variable) const;
  /// The same for a small struct or union.
  bool isPlainRecord(const clang::VarDecl *variable) const;
  /// Whether `variable` is a plain local that keeps its first value.
  bool isFixed(const clang::VarDecl *variable) const {
    return isPlainLocal(variable) && !assigned.contains(variable);
  }
};

Uses findUses(const clang::FunctionDecl &function);

} // namespace weft
