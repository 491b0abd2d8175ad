// weft-lower: prints the LLVM IR of an MLIR file, or the cost of each
// operation.
#include "backend/Lowering.h"
#include "backend/Target.h"
#include "compiler/ir/Ops.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

static cl::opt<std::string> input(cl::Positional, cl::init("-"));
static cl::opt<std::string> triple("triple", cl::init("x86_64-linux-gnu"));
static cl::opt<std::string> cpu("cpu"), features("features");
static cl::opt<bool> costs("costs"), lineTables("line-tables");

static void printCosts(mlir::ModuleOp module, const weft::Target &target) {
  module.walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
    if (auto symbol = dyn_cast<mlir::SymbolOpInterface>(op);
        symbol && op != module)
      outs() << "@" << symbol.getName() << "\n";
    if (op->getNumRegions() > 0)
      return;
    weft::Cost cost = target.cost(op);
    outs() << formatv("  {0} compute {1:f2} memory {2:f2} latency {3:f0}\n",
                      op->getName(), cost.compute, cost.memory, cost.latency);
  });
}

int main(int argc, char **argv) {
  cl::ParseCommandLineOptions(argc, argv);
  ExitOnError check("weft-lower: ");
  mlir::DialectRegistry registry;
  weft::registerKernelDialects(registry);
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  auto module = mlir::parseSourceFile<mlir::ModuleOp>(input, &context);
  if (!module)
    return 1;
  auto target = weft::Target::create(
      {.triple = triple, .cpu = cpu, .tuneCpu = {}, .features = features});
  if (!target)
    check(createStringError("no backend for " + triple));
  LLVMContext llvmContext;
  if (costs)
    printCosts(*module, *target);
  else
    outs() << *check(weft::lowerKernel(*module, *target, llvmContext,
                                       {.lineTables = lineTables}));
  return 0;
}
