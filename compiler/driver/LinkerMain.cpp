// The ld.lld that stands beside weft, for cross links and LTO.
#include "lld/Common/Driver.h"
#include "llvm/Support/InitLLVM.h"

LLD_HAS_DRIVER(elf)

int main(int argc, const char **argv) {
  llvm::InitLLVM llvmScope(argc, argv);
  bool linked =
      lld::elf::link(llvm::ArrayRef(argv, argc), llvm::outs(), llvm::errs(),
                     /*exitEarly=*/true, /*disableOutput=*/false);
  return linked ? 0 : 1;
}
