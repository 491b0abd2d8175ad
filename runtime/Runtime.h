// The function that generated code calls.
//
// Every object carries its own copy and the linker keeps one, so the version in
// its name must change whenever its behaviour or the variant table does.
#pragma once

#include <stdint.h>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

/// The level of the best variant that this machine runs and WEFT_CPU allows.
/// Always the same answer; takes no lock and leaves errno alone.
uint32_t __weft_level_v1();
}
// NOLINTEND(readability-identifier-naming)
