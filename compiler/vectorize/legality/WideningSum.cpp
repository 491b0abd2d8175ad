// Finds sums of narrow terms: dot products and sums of absolute differences.
#include "compiler/analysis/Ranges.h"
#include "compiler/vectorize/legality/Recurrence.h"

using namespace mlir;

namespace weft {

/// Whether `value`, read as signed or not, fits in `bits`; says how.
static std::optional<bool> signIn(Value value, bool isReadSigned,
                                  unsigned bits) {
  Ranges ranges;
  if (ranges.fits(value, bits, false) &&
      (!isReadSigned || ranges.min(value) >= 0))
    return false;
  if (ranges.fits(value, bits, true) &&
      (isReadSigned || ranges.min(value) >= 0))
    return true;
  return std::nullopt;
}

static std::optional<WideningSum> asProducts(arith::MulIOp product,
                                             bool isSigned, unsigned sumBits) {
  Value lhs = product.getLhs(), rhs = product.getRhs();
  Ranges ranges;
  unsigned bits = bitsOf(product.getType());
  llvm::ConstantRange exact =
      ranges.of(lhs).signExtend(128).multiply(ranges.of(rhs).signExtend(128));
  if (bits < sumBits &&
      (isSigned ? exact.getMinSignedBits() : exact.getActiveBits()) > bits)
    return std::nullopt;
  std::optional<bool> left = signIn(lhs, true, 8), right = signIn(rhs, true, 8);
  if (left && right)
    return WideningSum{WideningSum::Kind::Products, lhs, rhs, 8, *left, *right};
  // Only a 32-bit sum may wrap as the 32-bit lanes do.
  if ((sumBits == 32 || exact.getMinSignedBits() <= 28) &&
      ranges.fits(lhs, 16, true) && ranges.fits(rhs, 16, true))
    return WideningSum{WideningSum::Kind::Products, lhs, rhs, 16, true, true};
  return std::nullopt;
}

std::optional<WideningSum> findWideningSum(Value carried, Value next) {
  auto sum = next.getDefiningOp<arith::AddIOp>();
  unsigned sumBits = bitsOf(carried.getType());
  if (!sum || sumBits < 32 || !llvm::is_contained(sum->getOperands(), carried))
    return std::nullopt;
  Value term = sum.getLhs() == carried ? sum.getRhs() : sum.getLhs();
  bool isSigned = true;
  while (isa_and_present<arith::ExtUIOp>(term.getDefiningOp()) ||
         (isSigned && term.getDefiningOp<arith::ExtSIOp>())) {
    isSigned = isa<arith::ExtSIOp>(term.getDefiningOp());
    term = term.getDefiningOp()->getOperand(0);
  }
  if (auto product = term.getDefiningOp<arith::MulIOp>())
    if (std::optional<WideningSum> found =
            asProducts(product, isSigned, sumBits))
      return found;
  if (auto idiom = term.getDefiningOp<IdiomOp>();
      idiom && idiom.getKind() == "abs_diff" && !idiom.getIsSigned() &&
      !isSigned && bitsOf(term.getType()) == 8)
    return WideningSum{WideningSum::Kind::AbsoluteDifferences, idiom.getLhs(),
                       idiom.getRhs(), 8};
  if (bitsOf(term.getType()) < 8)
    return std::nullopt;
  if (std::optional<bool> sign = signIn(term, isSigned, 8))
    return WideningSum{*sign ? WideningSum::Kind::Products
                             : WideningSum::Kind::AbsoluteDifferences,
                       term,
                       {},
                       8,
                       *sign};
  if (signIn(term, isSigned, 16) && Ranges().fits(term, 16, true) &&
      (isSigned || Ranges().min(term) >= 0))
    return WideningSum{WideningSum::Kind::Products, term, {}, 16, true, true};
  if (signIn(term, isSigned, 16) == false)
    return WideningSum{
        WideningSum::Kind::Products, term, {}, 16, true, true, true};
  return std::nullopt;
}

} // namespace weft
