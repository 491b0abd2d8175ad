// Finds arithmetic that C must spell in a wider type than its data.
//
//   min(ext %a + ext %b, 255)  ->  ext(idiom "add_sat" %a, %b)
#include "compiler/analysis/Ranges.h"
#include "compiler/ir/Builder.h"
#include "compiler/transforms/narrow/Narrow.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;

namespace weft {
namespace {

class Recognizer {
public:
  explicit Recognizer(Operation *op) : op(op), result(op->getResult(0)) {}

  void run() {
    for (unsigned width : {8U, 16U, 32U})
      for (bool sign : {false, true}) {
        bits = width;
        isSigned = sign;
        if (2 * bits <= bitsOf(result.getType()) &&
            (saturation() || shifted() || difference()))
          return;
      }
  }

private:
  bool replace(StringRef kind, Value lhs, Value rhs) {
    if (!ranges.fits(lhs, bits, isSigned) || !ranges.fits(rhs, bits, isSigned))
      return false;
    Builder builder(op);
    Value idiom = builder.create<IdiomOp>(
        kind, isSigned, builder.resize(lhs, bits), builder.resize(rhs, bits));
    result.replaceAllUsesWith(builder.resize(idiom, bitsOf(result.getType()),
                                             isSigned && kind != "abs_diff"));
    return true;
  }
  bool replace(StringRef kind, Operation *source) {
    return replace(kind, source->getOperand(0), source->getOperand(1));
  }

  bool saturation() {
    int64_t least = isSigned ? llvm::minIntN(bits) : 0;
    int64_t most = llvm::maxIntN(bits + (isSigned ? 0 : 1));
    Operation *inner = op;
    while (inner &&
           (isa<arith::MinSIOp>(inner) || isa<arith::MaxSIOp>(inner) ||
            (isa<arith::MinUIOp>(inner) &&
             ranges.min(inner->getOperand(0)) >= 0)) &&
           constantOf(inner->getOperand(1)) ==
               (isa<arith::MaxSIOp>(inner) ? least : most))
      inner = inner->getOperand(0).getDefiningOp();
    if (inner == op || !isa_and_present<arith::AddIOp, arith::SubIOp>(inner) ||
        !ranges.fits(result, bits, isSigned))
      return false;
    return replace(isa<arith::AddIOp>(inner) ? "add_sat" : "sub_sat", inner);
  }

  bool shifted() {
    if (!isa<arith::ShRSIOp, arith::ShRUIOp, arith::DivSIOp, arith::DivUIOp>(
            op))
      return false;
    Value whole = op->getOperand(0);
    std::optional<int64_t> amount = constantOf(op->getOperand(1));
    if (!amount || (!isa<arith::ShRSIOp>(op) && isSigned))
      return false;
    if (isa<arith::DivSIOp, arith::DivUIOp>(op))
      amount = llvm::isPowerOf2_64(*amount) ? llvm::Log2_64(*amount) : 0;
    if (auto product = whole.getDefiningOp<arith::MulIOp>())
      return bits == 16 && amount == bits &&
             (isSigned || isa<arith::ShRUIOp, arith::DivUIOp>(op) ||
              ranges.min(whole) >= 0) &&
             replace("mul_high", product);
    auto sum = whole.getDefiningOp<arith::AddIOp>();
    if (!sum || amount != 1)
      return false;
    if (auto inner = sum.getLhs().getDefiningOp<arith::AddIOp>();
        inner && constantOf(sum.getRhs()) == 1)
      return replace("average", inner);
    return replace("half_sum", sum);
  }

  bool difference() {
    if (!isa<math::AbsIOp>(op))
      return false;
    auto sub = op->getOperand(0).getDefiningOp<arith::SubIOp>();
    return sub && replace("abs_diff", sub);
  }

  Operation *op;
  Value result;
  Ranges ranges;
  unsigned bits = 0;
  bool isSigned = false;
};

} // namespace

void recognizeIdioms(Operation *root) {
  // From the end, so that a clamp is seen whole before its inner half.
  root->walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (op->getNumResults() != 1 || !op->getResult(0).getType().isInteger())
      return;
    if (op->getNumRegions() == 0 && op->getNumOperands() != 0 &&
        !op->use_empty())
      Recognizer(op).run();
  });
}

} // namespace weft
