// The options that weft describes in --help, its man page and its completion.
#pragma once

#include <string_view>

namespace weft {

struct OptionHelp {
  /// Ends in `=` if a value follows.
  std::string_view spelling;
  std::string_view value;
  std::string_view text;
  /// The values to offer, with spaces between them, if they are few and fixed.
  std::string_view choices = {};
};

constexpr OptionHelp optionTable[] = {
    {"-O2", "", "Build kernels: vector code for loops. So do -O3 and -Ofast."},
    {"-march=", "CPU",
     "Build for that CPU alone, as -mcpu does. Without either, each kernel has "
     "variants, and one is chosen at run time.",
     "native"},
    {"--dispatch=", "A,B,...", "Name the variants; or say auto, or none.",
     "auto none"},
    {"-Rpass=weft", "",
     "Print each vectorized loop, its width and its guards."},
    {"-Rpass-missed=weft", "",
     "Print what kept each other loop from being vectorized, and the remedy."},
    {"--report=", "FILE.html",
     "Write a page that shows the source with each loop's verdict. Given "
     "record files, or folders that hold them, merge those."},
    {"-fsave-optimization-record", "",
     "Write the verdicts to a record file, NAME.opt.yaml, beside the object."},
    {"-fweft-counters", "", "Print each kernel's calls and declines at exit."},
    {"-fno-weft", "", "Build no kernels: the output is Clang's."},
    {"-fweft", "", "Undo an earlier -fno-weft."},
    {"--emit=", "STAGE", "Write the mlir, affine or vector stage, and stop.",
     "mlir affine vector"},
    {"-fweft-force", "",
     "For testing: take every legal plan, whatever its cost."},
    {"-fweft-force=", "LANES", "The same, at that width.",
     "2 4 8 16 32 64 128 256"},
    {"-fweft-verify", "",
     "For testing: verify the IR after every pass, and make internal errors "
     "fatal."},
};

} // namespace weft
