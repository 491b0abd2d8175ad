// The runtime as LLVM bitcode, for the compiler to link into each object.
#pragma once

#include "runtime/Variants.h"

#include <string_view>

namespace weft::runtime {

/// A position-independent module for the architecture's baseline that defines,
/// with hidden visibility, what Runtime.h and weft_cpu.h declare. It needs only
/// libc.
std::string_view bitcode(Architecture architecture);

} // namespace weft::runtime
