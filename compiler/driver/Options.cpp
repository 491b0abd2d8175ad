// Parses and describes the options that weft adds to Clang's.
#include "compiler/driver/Options.h"

#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Driver/Options.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"

using llvm::StringRef;

namespace weft {
namespace {

/// Returns whether `argument` is one of weft's options.
bool parse(StringRef argument, Options &options,
           clang::DiagnosticsEngine &diagnostics) {
  StringRef value = argument;
  auto reject = [&](StringRef expected) {
    diagnostics.Report(clang::diag::err_drv_invalid_value_with_suggestion)
        << argument << value << expected;
  };

  if (argument == "-fweft" || argument == "-fno-weft") {
    options.enabled = argument == "-fweft";
  } else if (argument == "-fweft-counters") {
    options.counters = true;
  } else if (argument == "-fweft-verify") {
    options.verify = true;
  } else if (argument == "-fweft-force") {
    options.force = true;
    options.forcedLanes = 0;
  } else if (value.consume_front("-fweft-force=")) {
    options.force = true;
    if (value.getAsInteger(10, options.forcedLanes) ||
        !llvm::isPowerOf2_32(options.forcedLanes) || options.forcedLanes < 2 ||
        options.forcedLanes > 256)
      reject("2, 4, 8, 16, 32, 64, 128, 256");
  } else if (value.consume_front("--emit=")) {
    options.emit = llvm::StringSwitch<Emit>(value)
                       .Case("mlir", Emit::Mlir)
                       .Case("affine", Emit::Affine)
                       .Case("vector", Emit::Vector)
                       .Default(Emit::Code);
    if (options.emit == Emit::Code)
      reject("mlir, affine, vector");
  } else if (value.consume_front("--dispatch=")) {
    options.dispatch = value;
    if (value.empty())
      reject("auto, none, a list of variants");
  } else {
    return false;
  }
  return true;
}

} // namespace

Options takeOptions(llvm::SmallVectorImpl<const char *> &args,
                    llvm::opt::Visibility visibility,
                    clang::DiagnosticsEngine &diagnostics) {
  unsigned missingIndex = 0, missingCount = 0;
  llvm::opt::InputArgList parsed = clang::driver::getDriverOptTable().ParseArgs(
      args, missingIndex, missingCount, visibility);
  Options options;
  for (const llvm::opt::Arg *arg : parsed) {
    const char *&text = args[arg->getIndex()];
    if (parse(text, options, diagnostics))
      options.spellings.push_back(std::exchange(text, nullptr));
  }
  llvm::erase(args, nullptr);
  return options;
}

void printOptionHelp(llvm::raw_ostream &out) {
  out << R"(weft is a C compiler that vectorizes loops at -O2 and -O3. It takes all of
Clang's options, and these:

  -Rpass=weft             Report each vectorized loop, its width and its guards
  -Rpass-missed=weft      Report what kept each other loop from being vectorized
  -march=<cpu>, -mcpu=<cpu>
                          Build for that CPU alone. Without either, each kernel
                          has variants, and one is chosen at run time
  --dispatch=<a,b,...>    Name the variants; or 'auto', or 'none'
  -fweft-counters         Print each kernel's calls and declines at exit
  -fno-weft               Build no kernels: the output is Clang's
  --emit=<stage>          Write the 'mlir', 'affine' or 'vector' stage and stop
  -fweft-force[=<lanes>]  For testing: take every legal plan, whatever its cost
  -fweft-verify           For testing: verify the IR after every pass, and make
                          internal errors fatal

)";
}

} // namespace weft
