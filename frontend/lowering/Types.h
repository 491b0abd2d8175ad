// What C's types are in a kernel: scalars, alias classes and flat layouts.
#pragma once

#include "mlir/IR/Types.h"
#include "clang/AST/Type.h"

#include <optional>

namespace weft {

/// The type of a value: i1 for `_Bool`, i64 for a pointer. Null if `type` is no
/// scalar of the kernel language.
mlir::Type scalarType(clang::QualType type, const clang::ASTContext &ast,
                      mlir::MLIRContext *context);

/// The type of a value in memory.
mlir::Type storedType(mlir::Type scalar);

/// Accesses of different classes never overlap. "" may overlap anything.
llvm::StringRef typeClassOf(clang::QualType scalar);

/// Whether `type` is a union or has the `may_alias` attribute.
bool mayAliasAnything(clang::QualType type);

/// One scalar of a struct or array.
struct Piece {
  int64_t offset;
  clang::QualType type;
  /// An integer that stands for padding, or for bytes of no single type.
  bool isFiller = false;
  bool mayAlias = false;
};
using Pieces = llvm::SmallVector<Piece>;

/// Covers each byte of `type` once. Nothing if it is too large, or has a part
/// that is volatile, atomic or a pointer to a member.
std::optional<Pieces> piecesOf(clang::QualType type,
                               const clang::ASTContext &ast);

/// Covers the bytes from `begin` to `end` with the widest integers that fit.
void appendFiller(int64_t begin, int64_t end, const clang::ASTContext &ast,
                  Pieces &pieces);

} // namespace weft
