// Chooses the loops that are offered as regions, and describes where they are.
#pragma once

#include "frontend/Frontend.h"
#include "frontend/Liveness.h"
#include "frontend/Origins.h"
#include "frontend/Pragmas.h"

namespace clang {
class CodeGenOptions;
} // namespace clang

namespace weft {

/// What all regions of a file have in common.
struct SourceFile {
  clang::ASTContext &ast;
  const clang::CodeGenOptions &options;
  const Pragmas &pragmas;
  const FrontendClient &client;
};

/// A function that holds loops, and what is known of its variables.
struct Host {
  explicit Host(const clang::FunctionDecl &function)
      : function(function), uses(findUses(function)), origins(function, uses),
        liveness(function, uses) {}

  const clang::FunctionDecl &function;
  Uses uses;
  Origins origins;
  Liveness liveness;
};

/// The OpenMP directives around a loop.
struct Threading {
  bool inDirective = false;
  /// The innermost body that other threads run too, or null.
  const clang::DeclContext *team = nullptr;
  /// Variables from outside `team` of which each thread has its own copy.
  llvm::SmallVector<const clang::VarDecl *> privates;

  bool isShared(const clang::VarDecl *variable) const {
    return team && !team->Encloses(variable->getDeclContext()) &&
           !llvm::is_contained(privates, variable);
  }
};

/// Offers or refuses each loop of `functions`, then calls the kernels from
/// them.
void spliceKernels(llvm::ArrayRef<clang::FunctionDecl *> functions,
                   const SourceFile &file);

} // namespace weft
