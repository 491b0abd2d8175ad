// Lowers modules for one CPU, and remembers what operations cost on it.
#include "backend/Machine.h"

#include "backend/Probe.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

namespace weft {

Machine::Machine(TargetSpec spec) : cpu(std::move(spec)) {
  Triple triple(cpu.triple);
  std::string unused;
  machine.reset(TargetRegistry::lookupTarget(triple, unused)
                    ->createTargetMachine(triple, cpu.cpu, cpu.features, {},
                                          Reloc::PIC_));
}

bool Machine::has(StringRef feature) const {
  auto [entry, isNew] = features.try_emplace(feature);
  if (isNew)
    entry->second =
        machine->getMCSubtargetInfo()->checkFeatures(("+" + feature).str());
  return entry->second;
}

void Machine::addAttributes(Function &function) const {
  for (const auto &[name, value] :
       {std::pair("target-cpu", cpu.cpu), std::pair("tune-cpu", cpu.tuneCpu),
        std::pair("target-features", cpu.features)})
    if (!value.empty())
      function.addFnAttr(name, value);
  function.setDoesNotThrow();
  if (vectorUnit().scalableBits)
    function.addFnAttr(Attribute::getWithVScaleRangeArgs(
        function.getContext(), std::max(cpu.minVscale, minVscale()),
        vectorUnit().maxVscale));
}

Expected<std::unique_ptr<Module>> Machine::lower(mlir::ModuleOp module,
                                                 LLVMContext &context,
                                                 bool lineTables) const {
  if (!converter)
    converter.emplace(*module.getContext());
  std::unique_ptr<Emitter> emitter = createEmitter(context);
  auto result = converter->run(module, *emitter, lineTables);
  if (!result)
    return result;
  (*result)->setTargetTriple(machine->getTargetTriple());
  (*result)->setDataLayout(machine->createDataLayout());
  for (Function &function : **result) {
    if (function.isDeclaration())
      continue;
    addAttributes(function);
    emitter->legalize(function);
  }
  return result;
}

Cost Machine::cost(mlir::Operation *op) const {
  if (isFree(op))
    return {};
  if (isa<mlir::CallOpInterface>(op))
    return calls(Type::getVoidTy(probes));
  auto [entry, isNew] = costs.try_emplace(probeKey(op));
  if (!isNew)
    return entry->second;
  auto module = lower(*createProbe(op), probes, /*lineTables=*/false);
  if (module)
    return entry->second = price(*(*module)->getFunction(probeName));
  consumeError(module.takeError());
  return entry->second = impossible;
}

} // namespace weft
