// One view of all loop statements, and a walk over Clang's syntax trees.
#pragma once

#include "clang/AST/Stmt.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace clang {
class OMPSimdDirective;
} // namespace clang

namespace weft {

/// A `for`, `while` or `do` statement. Parts that it lacks are null.
struct SourceLoop {
  /// Without the pragmas around it. It begins with its keyword.
  const clang::Stmt *statement = nullptr;
  llvm::SmallVector<const clang::Stmt *, 4> setup;
  /// The variable that a C++ condition declares.
  const clang::Stmt *testVariable = nullptr;
  const clang::Expr *test = nullptr;
  /// The variable of a range-based `for`.
  const clang::Stmt *element = nullptr;
  const clang::Stmt *body = nullptr;
  const clang::Expr *step = nullptr;
  bool testsLast = false;
  /// False for `do ... while (0)`.
  bool repeats = true;
  llvm::ArrayRef<const clang::Attr *> attributes;
  const clang::OMPSimdDirective *simd = nullptr;
};

/// Looks through loop pragmas and `omp simd`.
std::optional<SourceLoop> matchLoop(const clang::Stmt *statement);

/// Visits `root` and all in it, without recursion, until `visit` returns false.
/// Returns whether it got to the end. Expressions in types may be missed.
bool walkSyntax(const clang::Stmt *root,
                llvm::function_ref<bool(const clang::Stmt *)> visit);

/// The variable that `statement` names, if that is all it does.
const clang::VarDecl *namedVariable(const clang::Stmt *statement);

} // namespace weft
