// Lowers a kernel, and gives it its host's attributes and debug unit.
#include "backend/dispatch/Import.h"

#include "backend/Lowering.h"

#include "absl/log/check.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"

using llvm::Attribute;
using llvm::DILocation;

namespace weft {
namespace {

constexpr Attribute::AttrKind inheritedKinds[] = {
    Attribute::FnRetThunkExtern,   Attribute::NoRedZone,
    Attribute::NullPointerIsValid, Attribute::SafeStack,
    Attribute::ShadowCallStack,    Attribute::SpeculativeLoadHardening,
    Attribute::StackProtect,       Attribute::StackProtectReq,
    Attribute::StackProtectStrong, Attribute::UWTable,
};

constexpr llvm::StringLiteral inheritedPrefixes[] = {
    "branch-",
    "denormal-fp-math",
    "frame-pointer",
    "guarded-control-stack",
    "hw-shadow-stack",
    "indirect-tls-seg-refs",
    "no-builtin",
    "no-jump-tables",
    "no-trapping-math",
    "probe-stack",
    "ptrauth-",
    "sign-return-address",
    "split-stack",
    "stack-probe-size",
    "stack-protector-",
    "stackrealign",
    "zero-call-used-regs",
};

bool isInherited(Attribute attribute) {
  if (!attribute.isStringAttribute())
    return llvm::is_contained(inheritedKinds, attribute.getKindAsEnum());
  return llvm::any_of(inheritedPrefixes, [&](llvm::StringRef prefix) {
    return attribute.getKindAsString().starts_with(prefix);
  });
}

/// Moves the line table of `function` into the unit and file of `loop`, whose
/// paths and checksum follow the user's flags. Code from another file gets the
/// line that it was inlined at, or else the loop's.
void adoptLines(llvm::Function &function, const DILocation &loop) {
  const llvm::DISubprogram *own = function.getSubprogram();
  llvm::DIBuilder builder(*function.getParent(), /*AllowUnresolved=*/true,
                          loop.getScope()->getSubprogram()->getUnit());
  llvm::DISubprogram *scope = builder.createFunction(
      loop.getFile(), function.getName(), "", loop.getFile(), loop.getLine(),
      builder.createSubroutineType(builder.getOrCreateTypeArray({})),
      loop.getLine(), llvm::DINode::FlagArtificial,
      llvm::DISubprogram::toSPFlags(/*IsLocalToUnit=*/true,
                                    /*IsDefinition=*/true,
                                    /*IsOptimized=*/true));
  builder.finalizeSubprogram(scope);

  auto adopt = [&](const DILocation *location) {
    while (location && own && location->getFile() != own->getFile())
      location = location->getInlinedAt();
    if (!location)
      location = &loop;
    return DILocation::get(function.getContext(), location->getLine(),
                           location->getColumn(), scope);
  };
  for (llvm::Instruction &instruction : llvm::instructions(function)) {
    instruction.setDebugLoc(adopt(instruction.getDebugLoc()));
    llvm::updateLoopMetadataDebugLocations(
        instruction, [&](llvm::Metadata *operand) -> llvm::Metadata * {
          auto *location = llvm::dyn_cast<DILocation>(operand);
          return location ? adopt(location) : operand;
        });
  }
  function.setSubprogram(scope);
}

/// Like `linkInto` for a kernel's functions and private tables. LLVM's linker
/// would read the whole host again for each kernel.
void moveInto(llvm::Module &host, llvm::Module &kernel) {
  for (llvm::GlobalVariable &table : make_early_inc_range(kernel.globals())) {
    table.removeFromParent();
    host.insertGlobalVariable(&table);
  }
  for (llvm::Function &function : make_early_inc_range(kernel)) {
    llvm::GlobalValue *known = host.getNamedValue(function.getName());
    if (known && !known->hasLocalLinkage()) {
      function.replaceAllUsesWith(known);
      continue;
    }
    // The user's `static void free()` is not libc's.
    if (known)
      known->setName(function.getName() + ".static");
    function.removeFromParent();
    host.getFunctionList().push_back(&function);
  }
}

} // namespace

llvm::Expected<llvm::Function *> importFunction(mlir::func::FuncOp code,
                                                const Target &target,
                                                llvm::CallBase &call,
                                                bool lineTables) {
  const DILocation *loop = lineTables ? call.getDebugLoc().get() : nullptr;
  auto lowered = lowerKernel(code->getParentOfType<mlir::ModuleOp>(), target,
                             call.getContext(), {.lineTables = !!loop});
  if (!lowered)
    return lowered.takeError();

  for (llvm::Function &function : **lowered) {
    if (function.isDeclaration())
      continue;
    inheritAttributes(function, *call.getFunction());
    if (loop)
      adoptLines(function, *loop);
  }
  moveInto(*call.getModule(), **lowered);
  llvm::Function *function = call.getModule()->getFunction(code.getName());
  function->setLinkage(llvm::GlobalValue::InternalLinkage);
  return function;
}

void linkInto(llvm::Module &host, std::unique_ptr<llvm::Module> guest) {
  while (!guest->named_metadata_empty())
    guest->eraseNamedMetadata(&*guest->named_metadata_begin());
  guest->setTargetTriple(host.getTargetTriple());
  guest->setDataLayout(host.getDataLayout());
  bool failed = llvm::Linker::linkModules(host, std::move(guest));
  CHECK(!failed);
}

void inheritAttributes(llvm::Function &function, const llvm::Function &host) {
  for (Attribute attribute : host.getAttributes().getFnAttrs())
    if (isInherited(attribute))
      function.addFnAttr(attribute);
}

} // namespace weft
