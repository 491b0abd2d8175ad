// The x86 instructions behind weft's operations.
#pragma once

#include "backend/emit/Emitter.h"

namespace weft {

struct X86Features {
  /// The registers to use, which may be narrower than the CPU's.
  unsigned bits;
  bool ssse3, avx2;
  /// With BW, DQ and VL.
  bool avx512;
  bool vbmi, vbmi2, vnni;
  /// Its gather instruction beats scalar loads.
  bool fastGather;
};

std::unique_ptr<Emitter> createX86Emitter(llvm::LLVMContext &context,
                                          const X86Features &features);

} // namespace weft
