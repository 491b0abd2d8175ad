// The weft program.
#include "compiler/driver/Driver.h"

int main(int argc, const char **argv) {
  return weft::runWeft(argc, argv, WEFT_TOOLCHAIN_DIR);
}
