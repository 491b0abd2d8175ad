// Embeds the bitcode that the build compiles from Runtime.cpp.

#include "runtime/Bitcode.h"

#pragma clang diagnostic ignored "-Wc23-extensions"

namespace weft::runtime {

template <size_t Size>
static std::string_view view(const unsigned char (&bytes)[Size]) {
  return {reinterpret_cast<const char *>(bytes), Size};
}

std::string_view bitcode(Architecture architecture) {
  static constexpr unsigned char x86[] = {
#embed "runtime/x86_64.bc"
  };
  static constexpr unsigned char aarch64[] = {
#embed "runtime/aarch64.bc"
  };
  static constexpr unsigned char riscV[] = {
#embed "runtime/riscv64.bc"
  };
  switch (architecture) {
  case Architecture::X86:
    return view(x86);
  case Architecture::AArch64:
    return view(aarch64);
  case Architecture::RiscV:
    return view(riscV);
  }
}

} // namespace weft::runtime
