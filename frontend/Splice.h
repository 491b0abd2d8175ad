// Puts the call of a kernel in front of the loop that it stands for.
#pragma once

#include "clang/AST/Expr.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>

namespace weft {

/// The first result of a kernel.
namespace exit_code {
constexpr int declined = 0;
constexpr int finished = 1;
/// That of `Signature::exits[0]`; the others follow.
constexpr int firstJump = 2;
} // namespace exit_code

/// What the host and a kernel hand each other.
struct Signature {
  struct Argument {
    /// `Copy` is the address of a copy, so that the variable itself can stay in
    /// registers.
    enum Kind : uint8_t { Value, Address, Copy, Size } kind;
    /// A variable, a string literal or `this`; null for `Size`.
    const clang::Expr *expr;
    /// The variable-length array type whose `Size` is meant.
    clang::QualType type = {};
  };

  llvm::SmallVector<Argument> arguments;
  /// The variables that the results after the exit code are assigned to.
  llvm::SmallVector<const clang::DeclRefExpr *> outputs;
  /// The type of a last result for the host to return, or null.
  clang::QualType returned;
  /// The label that each jump out of the region goes to; null for `return`.
  llvm::SmallVector<clang::LabelDecl *> exits;
  /// Whether the call stands inside an OpenMP directive.
  bool inDirective = false;
};

/// Returns a statement that calls `kernel`, and runs `loop` if that declines.
clang::Stmt *spliceKernel(clang::FunctionDecl &host, clang::Stmt *loop,
                          clang::SourceLocation keyword, llvm::StringRef kernel,
                          const Signature &signature);

} // namespace weft
