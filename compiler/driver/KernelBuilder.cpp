// Runs the pipeline on each region that the frontend offers, for each variant.
#include "compiler/driver/KernelBuilder.h"

#include "compiler/ir/Ops.h"
#include "compiler/pipeline/Pipeline.h"

#include "clang/AST/Decl.h"
#include "clang/Basic/PrettyStackTrace.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using clang::DiagnosticsEngine;

namespace weft {
namespace {

TargetSpec baseTarget(const clang::CompilerInstance &compiler) {
  const clang::TargetOptions &target = compiler.getTarget().getTargetOpts();
  TargetSpec spec = {target.Triple, target.CPU, target.TuneCPU,
                     llvm::join(target.Features, ",")};
  llvm::to_integer(compiler.getCodeGenOpts().PreferVectorWidth,
                   spec.preferredBits);
  spec.minVscale = compiler.getLangOpts().VScaleMin;
  spec.maxVscale = compiler.getLangOpts().VScaleMax;
  spec.hasHeap = !compiler.getLangOpts().Freestanding;
  return spec;
}

llvm::StringRef variantRequest(const clang::CompilerInstance &compiler,
                               llvm::StringRef dispatch) {
  // The runtime needs libc.
  if (dispatch.empty() ||
      (dispatch == "auto" && compiler.getLangOpts().Freestanding))
    return "none";
  return dispatch;
}

bool hasFma(const clang::TargetInfo &target) {
  const llvm::StringMap<bool> &features = target.getTargetOpts().FeatureMap;
  if (target.getTriple().isX86())
    return features.lookup("fma") || features.lookup("fma4") ||
           features.lookup("avx512f");
  return !target.getTriple().isRISCV() || features.lookup("d");
}

std::string nameOf(const clang::FunctionDecl *function) {
  return function->getQualifiedNameAsString();
}

Verdict missed(clang::SourceLocation loop, std::string function,
               std::string tag, std::string text) {
  return {loop, {std::move(function), false, std::move(tag), std::move(text)}};
}

Verdict internalErrorAt(clang::SourceLocation loop, std::string function) {
  return missed(loop, std::move(function), "InternalError",
                "weft had an internal error");
}

} // namespace

KernelBuilder::KernelBuilder(clang::CompilerInstance &compiler,
                             const Options &options)
    : compiler(compiler), options(options), base(baseTarget(compiler)),
      verdicts(options.verdictFile) {
  if (llvm::Error error =
          chooseVariants(base, variantRequest(compiler, options.dispatch))
              .moveInto(variants)) {
    DiagnosticsEngine &diagnostics = compiler.getDiagnostics();
    diagnostics.Report(
        diagnostics.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
        << toString(std::move(error));
  }
}

FrontendClient KernelBuilder::client() {
  return {
      .context = [this]() -> mlir::MLIRContext & { return context(); },
      .hasFma = [this] { return hasFma(compiler.getTarget()); },
      .offer = [this](Region region) { return offer(std::move(region)); },
      .refuse =
          [this](const Refusal &refusal) {
            verdicts.add(missed(refusal.loop, nameOf(refusal.host), refusal.tag,
                                refusal.text));
          },
  };
}

mlir::MLIRContext &KernelBuilder::context() {
  if (!lazyContext) {
    mlir::DialectRegistry registry;
    registerKernelDialects(registry);
    lazyContext.emplace(registry, mlir::MLIRContext::Threading::DISABLED);
  }
  return *lazyContext;
}

const KernelLinker &KernelBuilder::linker() {
  if (!lazyLinker)
    lazyLinker.emplace(
        base, variants,
        LinkOptions{.lineTables = compiler.getCodeGenOpts().getDebugInfo() >
                                  llvm::codegenoptions::LocTrackingOnly,
                    .counters = options.counters});
  return *lazyLinker;
}

bool KernelBuilder::offer(Region region) {
  if (options.emit == Emit::Mlir) {
    regionsToPrint.push_back(std::move(region.module));
    return true;
  }
  if (variants.empty()) {
    verdicts.add(missed(region.loop, nameOf(region.host), "UnsupportedTarget",
                        "weft has no backend for " + base.triple));
    return false;
  }
  if (compiler.getCodeGenOpts().NoImplicitFloat) {
    verdicts.add(missed(region.loop, nameOf(region.host), "NoImplicitFloat",
                        "-mno-implicit-float forbids vector registers"));
    return false;
  }
  return build(region);
}

bool KernelBuilder::build(const Region &region) {
  clang::SourceManager &sources = compiler.getSourceManager();
  clang::PrettyStackTraceLoc trace(sources, region.loop,
                                   "vectorizing this loop");
  CompiledRegion compiled =
      compileRegion(region.module.get(), linker().targets(),
                    {.stopAfter = options.emit == Emit::Affine ? Stage::Affine
                                                               : Stage::Vector,
                     .force = options.force,
                     .forcedLanes = options.forcedLanes,
                     .verifyEach = options.verify,
                     .countsDeclines = options.counters});

  std::vector<std::string> names;
  for (auto [variant, code] : llvm::zip(variants, compiled.variants))
    if (code)
      names.push_back(variant.name);
  std::vector<Verdict> found;
  for (const LoopRemark &remark : compiled.remarks) {
    clang::SourceLocation loop = region.sources.lookup(remark.loop);
    found.push_back({loop.isValid() ? loop : region.loop,
                     {nameOf(region.host), remark.vectorized, remark.tag,
                      remark.text, remark.guards, names}});
  }
  if (!compiled.internalError.empty()) {
    reportInternalError(region.loop, compiled.internalError);
    found.push_back(internalErrorAt(region.loop, nameOf(region.host)));
  }
  if (names.empty()) {
    verdicts.addAll(found);
    return false;
  }
  clang::PresumedLoc place = sources.getPresumedLoc(region.loop);
  llvm::SmallString<128> file(place.getFilename());
  compiler.getLangOpts().remapPathPrefix(file);
  kernels.push_back(
      {{region.name, std::string(file), place.getLine(),
        std::move(compiled.variants), std::move(compiled.worthCalling)},
       region.loop,
       std::move(found)});
  return true;
}

void KernelBuilder::linkInto(llvm::Module &host) {
  for (Built &built : kernels) {
    if (llvm::Error error = linker().link(host, std::move(built.kernel))) {
      reportInternalError(built.loop, toString(std::move(error)));
      for (Verdict &verdict : built.verdicts)
        verdict = internalErrorAt(verdict.loop, verdict.finding.function);
    }
    verdicts.addAll(built.verdicts);
  }
  verdicts.report(compiler, host.getContext().getMainRemarkStreamer());
}

void KernelBuilder::printStage(llvm::raw_ostream &out) {
  // The separator is the one that weft-opt's --split-input-file knows.
  llvm::ListSeparator separator("\n// -----\n\n");
  for (const auto &region : regionsToPrint)
    out << separator << region.get() << '\n';
  for (const Built &built : kernels) {
    for (auto [variant, code] : llvm::zip(variants, built.kernel.variants))
      if (code)
        out << separator << "// Variant: " << variant.name << '\n'
            << code.get() << '\n';
    verdicts.addAll(built.verdicts);
  }
  verdicts.report(compiler, /*record=*/nullptr);
}

void KernelBuilder::reportInternalError(clang::SourceLocation loop,
                                        llvm::StringRef message) {
  DiagnosticsEngine &diagnostics = compiler.getDiagnostics();
  diagnostics.Report(
      loop, diagnostics.getCustomDiagID(
                options.verify ? DiagnosticsEngine::Error
                               : DiagnosticsEngine::Warning,
                "internal error in weft, which leaves this loop to Clang; "
                "please report it with the preprocessed source: %0"))
      << message.trim();
}

} // namespace weft
