// Lowers one loop nest from Clang's syntax tree to a function in MLIR.
#pragma once

#include "frontend/Regions.h"
#include "frontend/Splice.h"

#include <variant>

namespace weft {

struct LoweredRegion {
  mlir::OwningOpRef<mlir::ModuleOp> module;
  SourceMap sources;
  Signature signature;
};

/// The first thing in a loop that is outside the kernel language.
struct Obstacle {
  std::string tag;
  std::string text;
};

std::variant<LoweredRegion, Obstacle> lowerRegion(const SourceFile &file,
                                                  const Host &host,
                                                  const Threading &threading,
                                                  const SourceLoop &loop,
                                                  llvm::StringRef name);

} // namespace weft
