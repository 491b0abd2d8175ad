// What every target has in common, and what each one supplies.
#pragma once

#include "backend/Target.h"
#include "backend/emit/Emitter.h"
#include "backend/lower/Converter.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Target/TargetMachine.h"

#include <cmath>

namespace llvm {
class TargetTransformInfo;
} // namespace llvm

namespace weft {

/// An operation is priced by lowering it and adding up the instructions, so a
/// lowering and its cost cannot drift apart.
class Machine : public Target {
public:
  explicit Machine(TargetSpec spec);

  const TargetSpec &spec() const final { return cpu; }
  Cost cost(mlir::Operation *op) const final;

  /// `lowerKernel` without its copy and its check: it spoils `module`.
  llvm::Expected<std::unique_ptr<llvm::Module>>
  lower(mlir::ModuleOp module, llvm::LLVMContext &context,
        bool lineTables) const;

  /// Whether the CPU has a feature, or one that implies it.
  bool has(llvm::StringRef feature) const;
  llvm::StringRef tunedCpu() const {
    return cpu.tuneCpu.empty() ? cpu.cpu : cpu.tuneCpu;
  }

protected:
  virtual std::unique_ptr<Emitter>
  createEmitter(llvm::LLVMContext &context) const = 0;
  virtual void addAttributes(llvm::Function &function) const;
  virtual unsigned minVscale() const { return 1; }

  /// The price of an instruction that the common rules would get wrong.
  virtual std::optional<Cost>
  correctedPrice(const llvm::Instruction & /*instruction*/) const {
    return std::nullopt;
  }
  /// The instructions that fill one fixed-width register with lanes of `bits`.
  /// `sources` counts lanes across as many registers as it needs.
  virtual double shuffleSteps(unsigned bits, llvm::ArrayRef<int> sources) const;

  /// How many registers a value takes; 1 for a scalar.
  double registers(llvm::Type *type) const;
  /// The number of lanes, at the typical vscale.
  double lanes(llvm::Type *type) const;
  /// What cannot be lowered.
  static constexpr Cost impossible = {INFINITY, INFINITY, INFINITY};
  /// So many vector instructions side by side.
  static Cost vectorSteps(double count, double latency = 1) {
    return {count / 3, 0, latency};
  }
  /// So many scalar instructions side by side.
  static Cost scalarSteps(double count, double latency = 1) {
    return {count / 4, 0, latency};
  }
  /// A library call for each lane.
  Cost calls(llvm::Type *type) const;
  /// A vector access that visits its lanes one by one.
  Cost laneByLane(llvm::Type *type, bool isStore) const;

private:
  Cost price(llvm::Function &function) const;
  Cost price(const llvm::Instruction &instruction,
             const llvm::TargetTransformInfo &info) const;
  Cost accessPrice(const llvm::Instruction &access) const;
  Cost shufflePrice(const llvm::ShuffleVectorInst &shuffle) const;
  std::optional<Cost> dividerPrice(const llvm::Instruction &instruction) const;
  std::optional<Cost> intrinsicPrice(const llvm::CallInst &call) const;

  TargetSpec cpu;
  std::unique_ptr<llvm::TargetMachine> machine;
  mutable std::optional<Converter> converter;
  mutable llvm::LLVMContext probes;
  mutable llvm::StringMap<Cost> costs;
  mutable llvm::StringMap<bool> features;
};

std::unique_ptr<Target> createAArch64(const TargetSpec &spec);
std::unique_ptr<Target> createRiscV(const TargetSpec &spec);
std::unique_ptr<Target> createX86(const TargetSpec &spec);

} // namespace weft
