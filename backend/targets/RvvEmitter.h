// The RISC-V vector instructions behind weft's operations.
#pragma once

#include "backend/emit/Emitter.h"

namespace weft {

/// A register has vscale times so many bits.
constexpr unsigned rvvBlockBits = 64;

std::unique_ptr<Emitter> createRvvEmitter(llvm::LLVMContext &context,
                                          unsigned leastBits,
                                          unsigned typicalVscale);

} // namespace weft
