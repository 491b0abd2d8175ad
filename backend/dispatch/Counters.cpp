// Builds counters, and the destructor that prints them.
#include "backend/dispatch/Counters.h"

#include "backend/dispatch/Import.h"
#include "compiler/ir/Ops.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using llvm::BasicBlock;
using llvm::Function;
using llvm::GlobalValue;
using llvm::Value;

namespace weft {
namespace {

/// Returns the module's destructor, which has one block.
Function &printerOf(Function &counting) {
  constexpr llvm::StringLiteral name = "weft.print_counters";
  // The lowest that is not reserved, so that the user's destructors count too.
  constexpr int priority = 101;
  llvm::Module &module = *counting.getParent();
  if (Function *printer = module.getFunction(name))
    return *printer;
  llvm::IRBuilder<> builder(module.getContext());
  // The defaults are the base target's, whatever `counting` is built for.
  Function *printer = Function::createWithDefaultAttr(
      llvm::FunctionType::get(builder.getVoidTy(), false),
      GlobalValue::InternalLinkage, /*AddrSpace=*/0, name, &module);
  inheritAttributes(*printer, counting);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", printer));
  builder.CreateRetVoid();
  llvm::appendToGlobalDtors(module, printer, priority);
  return *printer;
}

void printAtExit(Function &counting, llvm::GlobalVariable &counter,
                 const llvm::Twine &label) {
  llvm::Module &module = *counting.getParent();
  llvm::IRBuilder<> builder(printerOf(counting).front().getTerminator());
  llvm::Type *pointer = builder.getPtrTy();
  llvm::LoadInst *total = builder.CreateLoad(counter.getValueType(), &counter);
  total->setAtomic(llvm::AtomicOrdering::Monotonic);
  Value *format = builder.CreateSelect(
      builder.CreateIsNull(total), builder.CreateGlobalString(""),
      builder.CreateGlobalString("weft: %s: %llu\n"));
  builder.CreateCall(
      module.getOrInsertFunction(
          "fprintf", llvm::FunctionType::get(builder.getInt32Ty(),
                                             {pointer, pointer}, true)),
      {builder.CreateLoad(pointer, module.getOrInsertGlobal("stderr", pointer)),
       format, builder.CreateGlobalString(label.str()), total});
}

} // namespace

void count(llvm::IRBuilderBase &builder, const llvm::Twine &label,
           Value *happened) {
  Function &function = *builder.GetInsertBlock()->getParent();
  auto *counter = new llvm::GlobalVariable(
      *function.getParent(), builder.getInt64Ty(), /*isConstant=*/false,
      GlobalValue::InternalLinkage, builder.getInt64(0), "weft.counter");
  builder.CreateAtomicRMW(llvm::AtomicRMWInst::Add, counter,
                          builder.CreateZExt(happened, builder.getInt64Ty()),
                          llvm::Align(8), llvm::AtomicOrdering::Monotonic);
  printAtExit(function, *counter, label);
}

std::vector<GuardProbe> probeGuards(mlir::func::FuncOp kernel) {
  std::vector<GuardProbe> probes;
  mlir::OpBuilder builder(kernel.getContext());
  kernel.walk([&](GuardOp guard) {
    std::string name =
        (kernel.getName() + ".guard" + llvm::Twine(probes.size())).str();
    builder.setInsertionPointAfter(kernel);
    auto probe = builder.create<mlir::func::FuncOp>(
        guard.getLoc(), name, builder.getFunctionType(builder.getI1Type(), {}));
    probe.setPrivate();
    builder.setInsertionPoint(guard);
    builder.create<mlir::func::CallOp>(guard.getLoc(), probe,
                                       guard.getCondition());
    probes.push_back({name, guard.getClaim().str()});
  });
  return probes;
}

void countCalls(Function &kernel, llvm::ArrayRef<GuardProbe> probes,
                const std::string &label) {
  llvm::IRBuilder<> builder(kernel.getContext());
  builder.SetInsertPointPastAllocas(&kernel);
  count(builder, label + ": calls", builder.getTrue());

  builder.SetCurrentDebugLocation({});
  for (const GuardProbe &probe : probes) {
    Function *function = kernel.getParent()->getFunction(probe.function);
    // The probe goes with a guard that is never reached.
    if (!function)
      continue;
    function->setLinkage(GlobalValue::InternalLinkage);
    function->setSubprogram(nullptr);
    function->addFnAttrs(llvm::AttrBuilder(
        kernel.getContext(), kernel.getAttributes().getFnAttrs()));
    function->removeFnAttr(llvm::Attribute::NoInline);
    builder.SetInsertPoint(
        BasicBlock::Create(kernel.getContext(), "", function));
    count(builder, label + ": declines by guard (" + probe.claim + ")",
          builder.CreateNot(function->getArg(0)));
    builder.CreateRetVoid();
  }
}

} // namespace weft
