// Finds the functions of a file that Clang is going to emit.
#pragma once

#include "clang/AST/Decl.h"

#include <vector>

namespace weft {

/// The definitions that `declarations` must emit or refer to, in source order.
std::vector<clang::FunctionDecl *>
reachableFunctions(clang::ASTContext &ast,
                   llvm::ArrayRef<const clang::Decl *> declarations);

} // namespace weft
