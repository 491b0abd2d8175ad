// Runs LLD, which is what weft does under the name ld.lld.
#include "compiler/driver/Driver.h"

#include "lld/Common/Driver.h"

LLD_HAS_DRIVER(elf)

int weft::runLinker(llvm::ArrayRef<const char *> argv) {
  bool linked = lld::elf::link(argv, llvm::outs(), llvm::errs(),
                               /*exitEarly=*/true, /*disableOutput=*/false);
  return linked ? 0 : 1;
}
