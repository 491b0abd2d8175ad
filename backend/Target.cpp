// The list of architectures.
#include "backend/Machine.h"

#include "llvm/Support/TargetSelect.h"

namespace weft {

std::unique_ptr<Target> Target::create(const TargetSpec &spec) {
  switch (llvm::Triple(spec.triple).getArch()) {
  case llvm::Triple::x86_64:
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86Target();
    return createX86(spec);
  case llvm::Triple::aarch64:
    LLVMInitializeAArch64TargetInfo();
    LLVMInitializeAArch64TargetMC();
    LLVMInitializeAArch64Target();
    return createAArch64(spec);
  case llvm::Triple::riscv64:
    LLVMInitializeRISCVTargetInfo();
    LLVMInitializeRISCVTargetMC();
    LLVMInitializeRISCVTarget();
    return createRiscV(spec);
  default:
    return nullptr;
  }
}

} // namespace weft
