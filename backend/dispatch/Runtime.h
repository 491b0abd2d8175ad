// Puts the runtime into the object that needs it.
#pragma once

namespace llvm {
class IRBuilderBase;
class Module;
class Value;
} // namespace llvm

namespace weft {

/// Builds code that gives the runtime's level as an i32, with a load and a
/// branch on all but the first run. It ends the builder's block.
llvm::Value *loadLevel(llvm::IRBuilderBase &builder);

/// If `host` uses the runtime, through `loadLevel` or weft_cpu.h, adds all of
/// it as one COMDAT group.
void linkRuntime(llvm::Module &host);

} // namespace weft
