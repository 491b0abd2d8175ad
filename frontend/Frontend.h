// Finds a file's loop nests, offers each as MLIR, and splices in the calls.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"

#include <functional>
#include <memory>
#include <string>

namespace clang {
class ASTConsumer;
class CompilerInstance;
class FunctionDecl;
} // namespace clang

namespace weft {

/// Remembers where in the source each location of the IR came from.
class SourceMap {
public:
  void add(mlir::FileLineColLoc location, clang::SourceLocation source) {
    sources[location] = source;
  }

  /// Looks through names and fusions. Invalid if no source is known.
  clang::SourceLocation lookup(mlir::Location location) const {
    return sources.lookup(location->findInstanceOf<mlir::FileLineColLoc>());
  }

private:
  llvm::DenseMap<mlir::Attribute, clang::SourceLocation> sources;
};

/// One loop nest that stays inside the kernel language.
///
/// If it becomes a kernel, the host calls `int name(arguments..., outs...)`.
/// The arguments are those of the function in `module`, except that addresses
/// are pointers where the function has i64s; one may be uninitialized. The
/// call returns the function's first result, and stores each other result
/// through its own pointer in `outs`. After a 0, the original loop runs.
struct Region {
  std::string name;
  /// Holds one function, called `name`.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  const clang::FunctionDecl *host;
  /// The outermost loop's keyword.
  clang::SourceLocation loop;
  /// Knows this region's locations.
  SourceMap sources;
};

/// A loop that the frontend leaves to Clang.
struct Refusal {
  const clang::FunctionDecl *host;
  /// The loop's keyword.
  clang::SourceLocation loop;
  /// Identifies the kind of remark in optimization records.
  std::string tag;
  /// What stood in the way, and what would remove it.
  std::string text;
};

struct FrontendClient {
  /// The context of all regions; the frontend loads the dialects that it uses.
  /// Not called for a file without loops.
  std::function<mlir::MLIRContext &()> context;
  /// Whether the base target fuses a multiplication and an addition.
  std::function<bool()> hasFma;
  /// Returns whether the region became a kernel. If not, the loops inside it
  /// are offered next.
  std::function<bool(Region)> offer;
  std::function<void(const Refusal &)> refuse;
};

/// Stands between Clang's parser and `codeGenerator`, which sees the file once
/// every region is settled. A file
/// with errors has no regions. Call this before parsing starts, for it adds
/// pragma handlers to the preprocessor.
std::unique_ptr<clang::ASTConsumer>
createFrontend(clang::CompilerInstance &compiler,
               std::unique_ptr<clang::ASTConsumer> codeGenerator,
               FrontendClient client);

} // namespace weft
