// Assembles one file with LLVM's machine-code layer.
#include "compiler/driver/Driver.h"
#include "compiler/driver/Support.h"

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "clang/Driver/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace clang::driver::options;
using llvm::StringRef;
using llvm::opt::ArgList;

namespace weft {
namespace {

template <typename T> std::unique_ptr<T> own(T *pointer) {
  return std::unique_ptr<T>(pointer);
}

/// The object file, and its debug information if that is split off.
struct Output {
  llvm::SmallString<0> object, splitDwarf;
};

llvm::MCTargetOptions targetOptions(const ArgList &args) {
  llvm::MCTargetOptions options;
  options.ABIName = args.getLastArgValue(OPT_target_abi);
  options.MCRelaxAll = args.hasArg(OPT_mrelax_all);
  options.MCFatalWarnings = args.hasArg(OPT_massembler_fatal_warnings);
  options.MCNoWarn = args.hasArg(OPT_massembler_no_warn);
  options.MCSaveTempLabels = args.hasArg(OPT_msave_temp_labels);
  options.Crel = args.hasArg(OPT_crel);
  options.ImplicitMapSyms = args.hasArg(OPT_mmapsyms_implicit);
  options.X86RelaxRelocations = !args.hasArg(OPT_mrelax_relocations_no);
  options.X86Sse2Avx = args.hasArg(OPT_msse2avx);
  options.CompressDebugSections =
      llvm::StringSwitch<llvm::DebugCompressionType>(
          args.getLastArgValue(OPT_compress_debug_sections_EQ))
          .Case("zlib", llvm::DebugCompressionType::Zlib)
          .Case("zstd", llvm::DebugCompressionType::Zstd)
          .Default(llvm::DebugCompressionType::None);
  return options;
}

void configureDebugInfo(llvm::MCContext &context, const ArgList &args,
                        const llvm::MemoryBuffer &source) {
  uint16_t version = 2;
  llvm::to_integer(args.getLastArgValue(OPT_dwarf_version_EQ), version);
  context.setDwarfVersion(version);
  if (args.hasFlag(OPT_gdwarf64, OPT_gdwarf32, false))
    context.setDwarfFormat(llvm::dwarf::DWARF64);
  context.setDwarfDebugFlags(args.getLastArgValue(OPT_dwarf_debug_flags));
  context.setDwarfDebugProducer(args.getLastArgValue(OPT_dwarf_debug_producer));
  if (const llvm::opt::Arg *folder =
          args.getLastArg(OPT_fdebug_compilation_dir_EQ))
    context.setCompilationDir(folder->getValue());
  for (StringRef entry : args.getAllArgValues(OPT_fdebug_prefix_map_EQ)) {
    auto [from, to] = entry.split('=');
    context.addDebugPrefixMapEntry(from.str(), to.str());
  }
  if (const llvm::opt::Arg *name = args.getLastArg(OPT_main_file_name))
    context.setMainFileName(name->getValue());
  if (args.hasArg(OPT_debug_info_kind_EQ)) {
    context.setGenDwarfForAssembly(true);
    context.setGenDwarfRootFile(args.getLastArgValue(OPT_INPUT, "-"),
                                source.getBuffer());
  }
}

/// Feeds the source to `streamer`; the parser prints its own diagnostics.
bool parse(const ArgList &args, llvm::SourceMgr &sources,
           const llvm::Target &target, const llvm::MCInstrInfo &instructions,
           llvm::MCStreamer &streamer) {
  llvm::MCContext &context = streamer.getContext();
  auto parser = own(llvm::createMCAsmParser(sources, context, streamer,
                                            *context.getAsmInfo()));
  auto targetParser =
      own(target.createMCAsmParser(*context.getSubtargetInfo(), *parser,
                                   instructions, *context.getTargetOptions()));
  parser->setTargetParser(*targetParser);
  for (StringRef definition : args.getAllArgValues(OPT_defsym)) {
    // The driver has checked the form.
    auto [name, text] = definition.split('=');
    int64_t value = 0;
    llvm::to_integer(text, value);
    context.setSymbolValue(streamer, name, value);
  }
  return !parser->Run(/*NoInitialTextSection=*/args.hasArg(OPT_n));
}

bool assemble(const ArgList &args, const llvm::Target &target,
              const llvm::Triple &triple, llvm::SourceMgr &sources,
              Output &output) {
  llvm::MCTargetOptions options = targetOptions(args);
  auto registers = own(target.createMCRegInfo(triple.str()));
  auto syntax = own(target.createMCAsmInfo(*registers, triple.str(), options));
  auto instructions = own(target.createMCInstrInfo());
  auto subtarget = own(target.createMCSubtargetInfo(
      triple.str(), args.getLastArgValue(OPT_target_cpu),
      llvm::join(args.getAllArgValues(OPT_target_feature), ",")));

  llvm::MCContext context(triple, syntax.get(), registers.get(),
                          subtarget.get(), &sources, &options);
  bool isPic = args.getLastArgValue(OPT_mrelocation_model, "pic") == "pic";
  auto sections = own(target.createMCObjectFileInfo(context, isPic));
  context.setObjectFileInfo(sections.get());
  configureDebugInfo(context, args,
                     *sources.getMemoryBuffer(sources.getMainFileID()));

  llvm::raw_svector_ostream object(output.object), dwo(output.splitDwarf);
  auto backend =
      own(target.createMCAsmBackend(*subtarget, *registers, options));
  auto writer = args.hasArg(OPT_split_dwarf_output)
                    ? backend->createDwoObjectWriter(object, dwo)
                    : backend->createObjectWriter(object);
  auto streamer = own(target.createMCObjectStreamer(
      triple, context, std::move(backend), std::move(writer),
      own(target.createMCCodeEmitter(*instructions, context)), *subtarget));
  streamer->initSections(args.hasArg(OPT_mno_exec_stack), *subtarget);
  return parse(args, sources, target, *instructions, *streamer);
}

absl::Status writeFile(StringRef path, StringRef contents) {
  llvm::Error error = llvm::writeToOutput(path, [&](llvm::raw_ostream &out) {
    out << contents;
    return llvm::Error::success();
  });
  if (error)
    return absl::UnavailableError("unable to write " +
                                  toString(std::move(error)));
  return absl::OkStatus();
}

/// `Cancelled` means that the source has errors, which have been printed.
absl::Status run(const ArgList &args) {
  if (const llvm::opt::Arg *unknown = args.getLastArg(OPT_UNKNOWN))
    return absl::InvalidArgumentError(
        absl::StrCat("unknown argument: '", unknown->getAsString(args), "'"));
  if (args.getLastArgValue(OPT_filetype) != "obj")
    return absl::InvalidArgumentError("the assembler needs '-filetype obj'");
  setLlvmOptions(args.getAllArgValues(OPT_mllvm));

  llvm::Triple triple(
      llvm::Triple::normalize(args.getLastArgValue(OPT_triple)));
  std::string error;
  const llvm::Target *target =
      llvm::TargetRegistry::lookupTarget(triple, error);
  if (!target)
    return absl::InvalidArgumentError(error);

  std::string input = args.getLastArgValue(OPT_INPUT, "-").str();
  auto source = llvm::MemoryBuffer::getFileOrSTDIN(input, /*IsText=*/true);
  if (!source)
    return absl::UnavailableError(absl::StrCat(
        "error reading '", input, "': ", source.getError().message()));
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(*source), llvm::SMLoc());
  sources.setIncludeDirs(args.getAllArgValues(OPT_I));

  Output output;
  if (!assemble(args, *target, triple, sources, output))
    return absl::CancelledError();
  if (const llvm::opt::Arg *dwo = args.getLastArg(OPT_split_dwarf_output))
    if (absl::Status status = writeFile(dwo->getValue(), output.splitDwarf);
        !status.ok())
      return status;
  return writeFile(args.getLastArgValue(OPT_o, "-"), output.object);
}

} // namespace

int runAssembleJob(llvm::ArrayRef<const char *> args) {
  unsigned missingIndex = 0, missingCount = 0;
  llvm::opt::InputArgList parsed = clang::driver::getDriverOptTable().ParseArgs(
      args, missingIndex, missingCount, llvm::opt::Visibility(CC1AsOption));
  absl::Status status =
      missingCount ? absl::InvalidArgumentError(absl::StrCat(
                         "argument to '", args[missingIndex], "' is missing"))
                   : run(parsed);
  if (!status.ok() && !absl::IsCancelled(status))
    llvm::errs() << "weft -cc1as: error: " << status.message() << '\n';
  return status.ok() ? 0 : 1;
}

} // namespace weft
