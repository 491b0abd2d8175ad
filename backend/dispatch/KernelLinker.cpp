// Picks the variants of a kernel that are worth keeping, and links each.
#include "backend/dispatch/KernelLinker.h"

#include "backend/dispatch/Counters.h"
#include "backend/dispatch/Entry.h"
#include "backend/dispatch/Import.h"
#include "compiler/ir/Ops.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/PrettyStackTrace.h"

namespace weft {
namespace {

mlir::func::FuncOp functionOf(mlir::ModuleOp module) {
  return *module.getOps<mlir::func::FuncOp>().begin();
}

/// Guards are left out, since the host may have taken over one variant's.
bool doSameWork(mlir::ModuleOp a, mlir::ModuleOp b) {
  auto workOf = [](mlir::ModuleOp module) {
    mlir::OwningOpRef<mlir::ModuleOp> work = module.clone();
    mlir::IRRewriter rewriter(module.getContext());
    work->walk([](GuardOp guard) { guard.erase(); });
    (void)mlir::runRegionDCE(rewriter, functionOf(*work).getBody());
    return work;
  };
  return mlir::OperationEquivalence::isEquivalentTo(
      *workOf(a), *workOf(b), mlir::OperationEquivalence::IgnoreLocations);
}

bool isCheaper(mlir::Operation *op, const Target &target, const Target &other) {
  auto isVector = llvm::IsaPred<mlir::VectorType>;
  if (op->getNumRegions() || op->hasTrait<mlir::OpTrait::IsTerminator>() ||
      (llvm::none_of(op->getOperandTypes(), isVector) &&
       llvm::none_of(op->getResultTypes(), isVector)))
    return false;
  Cost cost = target.cost(op), otherCost = other.cost(op);
  return cost.compute + cost.memory < otherCost.compute + otherCost.memory;
}

/// Whether a variant has no code, or the same operations as a lower one, on the
/// same registers, and no better instruction for any of them.
bool addsNothing(mlir::ModuleOp code, const Target &target,
                 mlir::ModuleOp lowerCode, const Target &lowerTarget) {
  if (!code || !lowerCode)
    return !code;
  auto registersOf = [](VectorUnit unit) {
    return std::tuple(unit.fixedBits, unit.scalableBits, unit.registers);
  };
  if (registersOf(target.vectorUnit()) !=
          registersOf(lowerTarget.vectorUnit()) ||
      !doSameWork(code, lowerCode))
    return false;
  mlir::WalkResult search = code.walk([&](mlir::Operation *op) {
    return isCheaper(op, target, lowerTarget) ? mlir::WalkResult::interrupt()
                                              : mlir::WalkResult::advance();
  });
  return !search.wasInterrupted();
}

/// The indices of the variants that differ from the one below them.
llvm::SmallVector<size_t>
distinctVariants(const Kernel &kernel, llvm::ArrayRef<const Target *> targets) {
  llvm::SmallVector<size_t> kept = {0};
  for (size_t i = 1; i < targets.size(); ++i)
    if (!addsNothing(kernel.variants[i].get(), *targets[i],
                     kernel.variants[kept.back()].get(), *targets[kept.back()]))
      kept.push_back(i);
  return kept;
}

llvm::StringRef hostName(const llvm::CallBase &call) {
  return llvm::GlobalValue::dropLLVMManglingEscape(
      call.getFunction()->getName());
}

/// Such as `saxpy.weft.12.x86_64_v3`, and not yet in the host's module.
std::string symbolName(const llvm::CallBase &call, const Kernel &kernel,
                       std::string variant) {
  llvm::replace(variant, '-', '_');
  std::string stem =
      llvm::formatv("{0}.weft.{1}.{2}", hostName(call), kernel.line, variant);
  std::string name = stem;
  for (unsigned count = 2; call.getModule()->getNamedValue(name); ++count)
    name = stem + "." + std::to_string(count);
  return name;
}

std::string counterLabel(const llvm::CallBase &call, const Kernel &kernel) {
  return llvm::formatv("{0}:{1}: {2}", kernel.file, kernel.line,
                       hostName(call));
}

/// Kernels fuse each multiply-add that Clang marks, but LLVM's vectorizer
/// splits those of an ordered sum. Whether the kernel or the original loop runs
/// may depend on the CPU, and the result must not.
void fuseAlways(llvm::Module &host) {
  for (llvm::Function &function : host) {
    llvm::Type *type = function.getReturnType();
    if (function.getIntrinsicID() != llvm::Intrinsic::fmuladd ||
        !(type->isFloatTy() || type->isDoubleTy()))
      continue;
    for (llvm::User *user : llvm::make_early_inc_range(function.users()))
      if (auto *call = llvm::cast<llvm::CallBase>(user);
          !call->hasAllowReassoc())
        call->setCalledFunction(llvm::Intrinsic::getOrInsertDeclaration(
            &host, llvm::Intrinsic::fma, type));
  }
}

} // namespace

KernelLinker::KernelLinker(const TargetSpec &base,
                           std::vector<Variant> variants, LinkOptions options)
    : baseTarget(Target::create(base)), variants(std::move(variants)),
      options(options) {
  for (const Variant &variant : this->variants)
    variantTargets.push_back(Target::create(variant.spec));
}

std::vector<const Target *> KernelLinker::targets() const {
  std::vector<const Target *> targets;
  for (const std::unique_ptr<Target> &target : variantTargets)
    targets.push_back(target.get());
  return targets;
}

llvm::Error KernelLinker::link(llvm::Module &host, Kernel kernel) const {
  llvm::Function *entry = host.getFunction(kernel.entry);
  if (!entry || entry->use_empty())
    return llvm::Error::success();
  llvm::PrettyStackTraceFormat trace("%s:%u: lowering this loop's kernel",
                                     kernel.file.c_str(), kernel.line);
  if (variants.back().level > 0 && baseTarget->vectorUnit().hasFma)
    fuseAlways(host);
  prepareEntry(*entry);
  llvm::Error error = linkCalled(
      *entry, *llvm::cast<llvm::CallBase>(entry->user_back()), kernel);
  if (error)
    defineEntry(*entry, {});
  return error;
}

llvm::Error KernelLinker::linkCalled(llvm::Function &entry,
                                     llvm::CallBase &call,
                                     Kernel &kernel) const {
  Dispatch dispatch;
  for (size_t index : distinctVariants(kernel, targets())) {
    llvm::Expected<llvm::Function *> function =
        linkVariant(call, kernel, index);
    if (!function)
      return function.takeError();
    if (*function && !fitsEntry(**function, entry))
      return llvm::createStringError("a kernel's type does not fit its call");
    dispatch.choices.push_back({variants[index].level, *function});
  }

  if (kernel.worthCalling) {
    functionOf(*kernel.worthCalling).setName(symbolName(call, kernel, "test"));
    if (llvm::Error error =
            importFunction(functionOf(*kernel.worthCalling), *baseTarget, call,
                           /*lineTables=*/false)
                .moveInto(dispatch.worthCalling))
      return error;
  }
  if (options.counters)
    dispatch.counterLabel = counterLabel(call, kernel);
  defineEntry(entry, dispatch);
  return llvm::Error::success();
}

llvm::Expected<llvm::Function *> KernelLinker::linkVariant(llvm::CallBase &call,
                                                           Kernel &kernel,
                                                           size_t index) const {
  if (!kernel.variants[index])
    return nullptr;
  const std::string &variant = variants[index].name;
  mlir::func::FuncOp code = functionOf(*kernel.variants[index]);
  code.setName(symbolName(call, kernel, variant));
  std::vector<GuardProbe> probes;
  if (options.counters)
    probes = probeGuards(code);

  llvm::Expected<llvm::Function *> function =
      importFunction(code, *variantTargets[index], call, options.lineTables);
  if (!function)
    return function;
  (*function)->addFnAttr(llvm::Attribute::NoInline);
  if (options.counters)
    countCalls(**function, probes, counterLabel(call, kernel) + ": " + variant);
  return function;
}

} // namespace weft
