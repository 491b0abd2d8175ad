// Builds a kernel's entry: the test of length, the choice of variant, the call.
#include "backend/dispatch/Entry.h"

#include "backend/dispatch/Counters.h"
#include "backend/dispatch/Runtime.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"

using llvm::BasicBlock;
using llvm::Function;
using llvm::Value;

namespace weft {
namespace {

/// Inlining keeps only the attributes that caller and callee share, so a
/// function that must leave its caller unchanged needs them all.
void makeInlinePartOf(Function &function, const Function &host) {
  llvm::AttrBuilder attributes(function.getContext());
  for (llvm::Attribute attribute : host.getAttributes().getFnAttrs())
    if (attribute.isStringAttribute() ||
        attribute.hasAttribute(llvm::Attribute::MustProgress))
      attributes.addAttribute(attribute);
  attributes.addAttribute(llvm::Attribute::AlwaysInline);
  attributes.addAttribute(llvm::Attribute::NoUnwind);
  function.setAttributes(llvm::AttributeList::get(
      function.getContext(), llvm::AttributeList::FunctionIndex, attributes));
  function.setLinkage(llvm::GlobalValue::InternalLinkage);
}

unsigned countOuts(const Function &kernel) {
  auto *results = llvm::dyn_cast<llvm::StructType>(kernel.getReturnType());
  return results ? results->getNumElements() - 1 : 0;
}

class EntryBuilder {
public:
  EntryBuilder(Function &entry, const Dispatch &dispatch)
      : entry(entry), dispatch(dispatch), builder(newBlock("entry")) {}

  void build() {
    if (dispatch.worthCalling)
      branch(builder.CreateNot(call(*dispatch.worthCalling)),
             [&] { decline("runs too short for a call"); });

    Value *level = nullptr;
    for (Dispatch::Choice choice : llvm::reverse(dispatch.choices)) {
      if (choice.level == 0)
        return run(choice.kernel);
      if (!level)
        level = loadLevel(builder);
      branch(builder.CreateICmpUGE(level, builder.getInt32(choice.level)),
             [&] { run(choice.kernel); });
    }
    run(nullptr);
  }

private:
  BasicBlock *newBlock(llvm::StringRef name) {
    return BasicBlock::Create(entry.getContext(), name, &entry);
  }

  /// `leave` builds code that returns, to run if `condition` holds.
  void branch(Value *condition, llvm::function_ref<void()> leave) {
    BasicBlock *taken = newBlock("leave"), *rest = newBlock("next");
    builder.CreateCondBr(condition, taken, rest);
    builder.SetInsertPoint(taken);
    leave();
    builder.SetInsertPoint(rest);
  }

  Value *call(Function &callee) {
    llvm::SmallVector<Value *> arguments;
    for (auto [given, wanted] : llvm::zip(entry.args(), callee.args()))
      arguments.push_back(builder.CreateFreeze(
          builder.CreateBitOrPointerCast(&given, wanted.getType())));
    return builder.CreateCall(&callee, arguments);
  }

  void decline(llvm::StringRef reason) {
    if (!dispatch.counterLabel.empty())
      count(builder, dispatch.counterLabel + ": " + reason, builder.getTrue());
    builder.CreateRet(builder.getInt32(0));
  }

  void run(Function *kernel) {
    if (!kernel)
      return decline("runs on a CPU without a variant");
    Value *results = call(*kernel);
    if (!results->getType()->isStructTy()) {
      builder.CreateRet(results);
      return;
    }
    Value *exitCode = builder.CreateExtractValue(results, 0);
    branch(builder.CreateIsNull(exitCode),
           [&] { builder.CreateRet(exitCode); });
    for (unsigned out : llvm::seq(countOuts(*kernel))) {
      Value *value = builder.CreateExtractValue(results, out + 1);
      if (value->getType()->isIntegerTy(1))
        value = builder.CreateZExt(value, builder.getInt8Ty());
      builder.CreateStore(value, entry.getArg(kernel->arg_size() + out));
    }
    builder.CreateRet(exitCode);
  }

  Function &entry;
  const Dispatch &dispatch;
  llvm::IRBuilder<> builder;
};

} // namespace

void prepareEntry(Function &entry) {
  entry.setSubprogram(nullptr);
  for (llvm::User *user : entry.users()) {
    auto *call = llvm::cast<llvm::CallBase>(user);
    call->setAttributes({});
    // The kernel's call inherits this location, and must have one.
    llvm::DISubprogram *host = call->getFunction()->getSubprogram();
    if (host && !call->getDebugLoc())
      call->setDebugLoc(llvm::DILocation::get(entry.getContext(), 0, 0, host));
  }
}

bool fitsEntry(const Function &kernel, const Function &entry) {
  if (entry.arg_size() != kernel.arg_size() + countOuts(kernel))
    return false;
  return llvm::all_of(kernel.args(), [&](const llvm::Argument &argument) {
    llvm::Type *given = entry.getArg(argument.getArgNo())->getType();
    return given->isPointerTy() ? argument.getType()->isIntegerTy(64)
                                : argument.getType() == given;
  });
}

void defineEntry(Function &entry, const Dispatch &dispatch) {
  const Function &host =
      *llvm::cast<llvm::CallBase>(entry.user_back())->getFunction();
  makeInlinePartOf(entry, host);
  if (dispatch.worthCalling)
    makeInlinePartOf(*dispatch.worthCalling, host);
  EntryBuilder(entry, dispatch).build();
}

} // namespace weft
