// Links the runtime's bitcode, and builds the code that asks it for the level.
#include "backend/dispatch/Runtime.h"

#include "backend/dispatch/Import.h"
#include "backend/dispatch/Variants.h"
#include "runtime/Bitcode.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

using llvm::Attribute;
using llvm::BasicBlock;
using llvm::GlobalValue;
using llvm::Value;

namespace weft {
namespace {

/// It carries the runtime's version, and so names the group as well.
constexpr llvm::StringLiteral levelFunction = "__weft_level_v1";
constexpr llvm::StringLiteral entryPoints[] = {levelFunction, "weft_cpu_has",
                                               "weft_cpu_variant"};

/// The object's copy of the level, which is negative until it is first needed.
llvm::Constant *cachedLevel(llvm::Module &module, llvm::IntegerType *type) {
  constexpr llvm::StringLiteral name = "weft.level";
  return module.getOrInsertGlobal(name, type, [&] {
    return new llvm::GlobalVariable(
        module, type, /*isConstant=*/false, GlobalValue::InternalLinkage,
        llvm::Constant::getAllOnesValue(type), name);
  });
}

/// The linker keeps one group and drops the others whole, so nothing outside a
/// group may refer to a local symbol in it. Weak definitions are never inlined,
/// and strings stay outside, where they can be merged with the user's.
void gatherIntoGroup(llvm::Module &runtime) {
  llvm::Comdat *group = runtime.getOrInsertComdat(levelFunction);
  for (llvm::GlobalObject &object : runtime.global_objects()) {
    if (object.isDeclaration() || object.hasPrivateLinkage())
      continue;
    object.setComdat(group);
    object.setLinkage(llvm::is_contained(entryPoints, object.getName())
                          ? GlobalValue::WeakAnyLinkage
                          : GlobalValue::InternalLinkage);
  }
}

/// It is optimized already, and runs once.
void spareFromOptimization(llvm::Function &function) {
  function.removeFnAttr(Attribute::MinSize);
  function.removeFnAttr(Attribute::OptimizeForSize);
  function.addFnAttr(Attribute::OptimizeNone);
  function.addFnAttr(Attribute::NoInline);
}

} // namespace

Value *loadLevel(llvm::IRBuilderBase &builder) {
  llvm::LLVMContext &context = builder.getContext();
  BasicBlock *start = builder.GetInsertBlock();
  llvm::Module &module = *start->getModule();
  llvm::IntegerType *type = builder.getInt32Ty();
  auto *ask = BasicBlock::Create(context, "ask", start->getParent());
  auto *known = BasicBlock::Create(context, "known", start->getParent());

  // Threads that race all store the same value.
  llvm::Constant *cache = cachedLevel(module, type);
  llvm::LoadInst *cached = builder.CreateLoad(type, cache);
  cached->setAtomic(llvm::AtomicOrdering::Unordered);
  builder.CreateCondBr(builder.CreateIsNeg(cached), ask, known,
                       llvm::MDBuilder(context).createUnlikelyBranchWeights());

  builder.SetInsertPoint(ask);
  llvm::CallInst *answer =
      builder.CreateCall(module.getOrInsertFunction(levelFunction, type));
  answer->addFnAttr(Attribute::Cold);
  answer->setDoesNotThrow();
  builder.CreateStore(answer, cache)
      ->setAtomic(llvm::AtomicOrdering::Unordered);
  builder.CreateBr(known);

  builder.SetInsertPoint(known);
  llvm::PHINode *level = builder.CreatePHI(type, 2);
  level->addIncoming(cached, start);
  level->addIncoming(answer, ask);
  return level;
}

void linkRuntime(llvm::Module &host) {
  auto architecture = architectureOf(host.getTargetTriple());
  bool isNeeded = llvm::any_of(entryPoints, [&](llvm::StringRef name) {
    const llvm::Function *function = host.getFunction(name);
    return function && function->isDeclaration();
  });
  if (!architecture || !isNeeded)
    return;

  std::unique_ptr<llvm::Module> runtime = llvm::cantFail(llvm::parseBitcodeFile(
      {runtime::bitcode(*architecture), "runtime"}, host.getContext()));
  gatherIntoGroup(*runtime);
  auto isDefined = [](const llvm::Function &f) { return !f.isDeclaration(); };
  auto model = llvm::find_if(host, isDefined);
  for (llvm::Function &function :
       llvm::make_filter_range(*runtime, isDefined)) {
    spareFromOptimization(function);
    if (model != host.end())
      inheritAttributes(function, *model);
  }
  linkInto(host, std::move(runtime));
}

} // namespace weft
