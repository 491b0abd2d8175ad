// Joins kernels to the module of the code that calls them.
#pragma once

#include "backend/dispatch/Variants.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <memory>
#include <string>
#include <vector>

namespace llvm {
class CallBase;
class Function;
class Module;
} // namespace llvm

namespace weft {

/// A region's code, ready to be lowered. Each module holds one function.
struct Kernel {
  /// The name that the host calls.
  std::string entry;
  std::string file;
  unsigned line = 0;
  /// One for each of `KernelLinker::targets`; null where no plan gains.
  std::vector<mlir::OwningOpRef<mlir::ModuleOp>> variants;
  /// Says whether a run is long enough; null if every run is.
  mlir::OwningOpRef<mlir::ModuleOp> worthCalling;
};

struct LinkOptions {
  bool lineTables = false;
  /// Make the program count calls and declines, and print them at exit.
  bool counters = false;
};

class KernelLinker {
public:
  /// `variants` are from `chooseVariants`, and there is at least one.
  KernelLinker(const TargetSpec &base, std::vector<Variant> variants,
               LinkOptions options);

  /// One for each variant.
  std::vector<const Target *> targets() const;

  /// Defines the entry that `host` declares, if it calls it. An error means
  /// that weft is at fault; the entry then always declines. Call `linkRuntime`
  /// after the last kernel.
  llvm::Error link(llvm::Module &host, Kernel kernel) const;

private:
  llvm::Error linkCalled(llvm::Function &entry, llvm::CallBase &call,
                         Kernel &kernel) const;
  llvm::Expected<llvm::Function *>
  linkVariant(llvm::CallBase &call, Kernel &kernel, size_t index) const;

  std::unique_ptr<Target> baseTarget;
  std::vector<Variant> variants;
  std::vector<std::unique_ptr<Target>> variantTargets;
  LinkOptions options;
};

} // namespace weft
