// Parses and describes the options that weft adds to Clang's.
#include "compiler/driver/Options.h"

#include "compiler/driver/OptionTable.h"

#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Driver/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormattedStream.h"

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
  } else if (value.consume_front("--report=")) {
    options.report = value;
    // The name must not be that of a source file, which the page would replace.
    if (value != "-" && !value.ends_with_insensitive(".html") &&
        !value.ends_with_insensitive(".htm"))
      reject("FILE.html, -");
  } else if (value.consume_front(verdictFileFlag)) {
    options.verdictFile = value;
  } else {
    return false;
  }
  return true;
}

bool namesRecords(StringRef input) {
  return input.ends_with(".yaml") || llvm::sys::fs::is_directory(input);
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
    if (!parse(text, options, diagnostics))
      continue;
    if (!StringRef(text).starts_with("--report="))
      options.spellings.push_back(text);
    text = nullptr;
  }
  if (!options.report.empty())
    for (const llvm::opt::Arg *input :
         parsed.filtered(clang::driver::options::OPT_INPUT))
      if (namesRecords(input->getValue()))
        options.records.emplace_back(
            std::exchange(args[input->getIndex()], nullptr));
  llvm::erase(args, nullptr);
  return options;
}

void printOptionHelp(llvm::raw_ostream &out) {
  constexpr unsigned indent = 26, width = 80;
  llvm::formatted_raw_ostream page(out);
  page
      << R"(weft is a C compiler that vectorizes loops. It takes all of Clang's options.

USAGE: weft [options] file...
       weft --report=FILE.html record-or-folder...

)";
  for (const OptionHelp &option : optionTable) {
    page << "  " << option.spelling << option.value;
    for (StringRef word : llvm::split(option.text, ' ')) {
      bool isFirst = word.data() == option.text.data();
      if (page.getColumn() + (isFirst ? 0 : word.size()) >=
          (isFirst ? indent : width))
        page << '\n';
      page.PadToColumn(indent) << word;
    }
    page << '\n';
  }
  page << '\n';
}

} // namespace weft
