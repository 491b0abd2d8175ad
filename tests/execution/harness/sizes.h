/* The lengths at which the programs with a recorded output run. */
#pragma once

#include "tests/execution/harness/support.h"

static const int sizes[] = {0,  1,  2,  3,  7,  8,   9,   15,  16,   17,
                            31, 33, 63, 64, 65, 255, 256, 257, 1000, 1003};
enum { NSIZES = sizeof sizes / sizeof sizes[0], MAXN = 1003 };
