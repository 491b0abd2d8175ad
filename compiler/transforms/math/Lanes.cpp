// Builds the operations behind the formulas' operators.
#include "compiler/transforms/math/Lanes.h"

#include "compiler/ir/Avx512.h"
#include "compiler/ir/Ops.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/bit.h"

#include <algorithm>

using namespace mlir;
using arith::CmpFPredicate;

namespace weft::libm {

Site::Site(Operation *op, const VectorUnit &unit)
    : ImplicitLocOpBuilder(op->getLoc(), op), op(op),
      type(cast<VectorType>(op->getResult(0).getType())), hasFma(unit.hasFma),
      hasAvx512(unit.hasAvx512) {}

uint64_t Site::encode(double value) const {
  return isDouble() ? llvm::bit_cast<uint64_t>(value)
                    : llvm::bit_cast<uint32_t>(static_cast<float>(value));
}

bool Site::waives(arith::FastMathFlags flags) const {
  return bitEnumContainsAll(
      cast<arith::ArithFastMathInterface>(op).getFastMathFlagsAttr().getValue(),
      flags);
}

static VectorType bitsType(Site &site) {
  return site.type.clone(
      site.getIntegerType(site.type.getElementTypeBitWidth()));
}

static Value splat(Site &site, VectorType type, Attribute element) {
  return site.create<arith::ConstantOp>(DenseElementsAttr::get(type, element));
}

static Value valueOf(Site &site, Real x) {
  if (x.value)
    return x.value;
  return splat(site, site.type,
               site.getFloatAttr(site.type.getElementType(), x.literal));
}

static Value valueOf(Site &site, Bits bits) {
  if (bits.value)
    return bits.value;
  VectorType type = bitsType(site);
  APInt element = APInt(64, bits.literal).trunc(type.getElementTypeBitWidth());
  return splat(site, type, site.getIntegerAttr(type.getElementType(), element));
}

static Value valueOf(Site &, Mask mask) { return mask.value; }

template <typename First, typename... Rest>
static Site &siteOf(First first, Rest... rest) {
  if constexpr (sizeof...(rest) > 0)
    if (!first.site)
      return siteOf(rest...);
  return *first.site;
}

template <typename Op, typename Result, typename... Operands>
static Result build(Operands... operands) {
  Site &site = siteOf(operands...);
  Value values[] = {valueOf(site, operands)...};
  return {site, site.create<Op>(ValueRange(values))};
}

Real operator+(Real lhs, Real rhs) {
  return build<arith::AddFOp, Real>(lhs, rhs);
}
Real operator-(Real lhs, Real rhs) {
  return build<arith::SubFOp, Real>(lhs, rhs);
}
Real operator*(Real lhs, Real rhs) {
  return build<arith::MulFOp, Real>(lhs, rhs);
}
Real operator/(Real lhs, Real rhs) {
  return build<arith::DivFOp, Real>(lhs, rhs);
}
Real operator-(Real x) { return build<arith::NegFOp, Real>(x); }
Real abs(Real x) { return build<math::AbsFOp, Real>(x); }
Real sqrt(Real x) { return build<math::SqrtOp, Real>(x); }
Real copySign(Real magnitude, Real sign) {
  return build<math::CopySignOp, Real>(magnitude, sign);
}

Real mulAdd(Real lhs, Real rhs, Real addend) {
  if (siteOf(lhs, rhs).hasFma)
    return build<math::FmaOp, Real>(lhs, rhs, addend);
  return lhs * rhs + addend;
}

Real atMost(Real x, double limit) { return select(x > limit, limit, x); }
Real atLeast(Real x, double limit) { return select(x < limit, limit, x); }
Real clamp(Real x, double low, double high) {
  return atMost(atLeast(x, low), high);
}

static Mask compare(CmpFPredicate predicate, Real lhs, Real rhs) {
  Site &site = siteOf(lhs, rhs);
  Value left = valueOf(site, lhs);
  return {site,
          site.create<arith::CmpFOp>(predicate, left, valueOf(site, rhs))};
}

Mask operator<(Real lhs, Real rhs) {
  return compare(CmpFPredicate::OLT, lhs, rhs);
}
Mask operator>(Real lhs, Real rhs) {
  return compare(CmpFPredicate::OGT, lhs, rhs);
}
Mask operator==(Real lhs, Real rhs) {
  return compare(CmpFPredicate::OEQ, lhs, rhs);
}
Mask operator!=(Real lhs, Real rhs) {
  return compare(CmpFPredicate::UNE, lhs, rhs);
}
Mask operator&(Mask lhs, Mask rhs) {
  return build<arith::AndIOp, Mask>(lhs, rhs);
}
Mask operator|(Mask lhs, Mask rhs) {
  return build<arith::OrIOp, Mask>(lhs, rhs);
}
Mask operator!(Mask mask) {
  Site &site = *mask.site;
  Value ones = splat(site, cast<VectorType>(mask.value.getType()),
                     site.getBoolAttr(true));
  return build<arith::XOrIOp, Mask>(mask, Mask(site, ones));
}
Real select(Mask mask, Real ifSet, Real ifClear) {
  return build<arith::SelectOp, Real>(mask, ifSet, ifClear);
}

Bits bitsOf(Real x) {
  return {*x.site,
          x.site->create<arith::BitcastOp>(bitsType(*x.site), x.value)};
}
Real realOf(Bits bits) {
  Site &site = *bits.site;
  return {site, site.create<arith::BitcastOp>(site.type, bits.value)};
}
Bits operator+(Bits lhs, Bits rhs) {
  return build<arith::AddIOp, Bits>(lhs, rhs);
}
Bits operator&(Bits lhs, Bits rhs) {
  return build<arith::AndIOp, Bits>(lhs, rhs);
}
Bits operator|(Bits lhs, Bits rhs) {
  return build<arith::OrIOp, Bits>(lhs, rhs);
}
Bits operator<<(Bits bits, unsigned count) {
  return build<arith::ShLIOp, Bits>(bits, Bits(count));
}
Bits operator>>(Bits bits, unsigned count) {
  return build<arith::ShRUIOp, Bits>(bits, Bits(count));
}

Bits bitAsSign(Bits bits, unsigned index) {
  unsigned top = bits.site->type.getElementTypeBitWidth() - 1;
  return (bits << (top - index)) & bits.site->encode(-0.0);
}

Mask hasTopBit(Bits bits) {
  Site &site = *bits.site;
  return {site, site.create<arith::CmpIOp>(arith::CmpIPredicate::slt,
                                           bits.value, valueOf(site, Bits(0)))};
}

Real flipSign(Real x, Bits signs) {
  return realOf(
      build<arith::XOrIOp, Bits>(bitsOf(x), signs & x.site->encode(-0.0)));
}

Real scale(Real value, Real power) {
  return build<avx512::ScaleOp, Real>(value, power);
}
Real exponent(Real x) { return build<avx512::ExponentOp, Real>(x); }
Real mantissa(Real x) { return build<avx512::MantissaOp, Real>(x); }
Real lookUp(ArrayRef<double> table, Real key) {
  return {*key.site, key.site->create<avx512::LookUpOp>(key.value, table)};
}

/// Parts so short that their products are exact, but for two f64 low parts.
static Sum halves(Real x) {
  unsigned dropped = x.site->fractionBits() / 2 + 1;
  Real high = realOf(bitsOf(x) & (~uint64_t{0} << dropped));
  return {high, x - high};
}

Sum exactProduct(Real lhs, Real rhs) {
  Real product = lhs * rhs;
  if (product.site->hasFma)
    return {product, mulAdd(lhs, rhs, -product)};
  Sum a = halves(lhs), b = halves(rhs);
  return {product, a.high * b.high - product + a.high * b.low + a.low * b.high +
                       a.low * b.low};
}

static Real horner(Real x, ArrayRef<double> coefficients, Real rest) {
  for (double coefficient : llvm::reverse(coefficients))
    rest = mulAdd(rest, x, coefficient);
  return rest;
}

/// Long chains wait on latency, so even and odd terms run side by side.
static Real inChains(Real x, ArrayRef<double> coefficients) {
  if (coefficients.size() < 8)
    return horner(x, coefficients.drop_back(), coefficients.back());
  SmallVector<double> terms[2];
  for (auto [power, coefficient] : llvm::enumerate(coefficients))
    terms[power % 2].push_back(coefficient);
  Real square = x * x, even = inChains(square, terms[0]);
  return mulAdd(inChains(square, terms[1]), x, even);
}

Real polynomial(Real x, ArrayRef<double> coefficients) {
  // The largest terms come last and in order, which rounds best.
  size_t head = std::min<size_t>(2, coefficients.size() - 1);
  return horner(x, coefficients.take_front(head),
                inChains(x, coefficients.drop_front(head)));
}

Real polynomial(Real x, const Table &table) {
  return polynomial(x, x.site->pick(table));
}

Real keepZero(Real result, Real x) {
  if (x.site->waives(arith::FastMathFlags::nsz))
    return result;
  return select(x == 0, x, result);
}

/// A loop that applies the site's operation to one lane at a time.
static Value callForEachLane(Site &site) {
  Value lanes = site.create<arith::ConstantIndexOp>(site.type.getDimSize(0));
  if (site.type.isScalable())
    lanes =
        site.create<arith::MulIOp>(lanes, site.create<vector::VectorScaleOp>());
  Value zero = site.create<arith::ConstantIndexOp>(0);
  Value one = site.create<arith::ConstantIndexOp>(1);
  auto loop = site.create<scf::ForOp>(zero, lanes, one, site.op->getOperand(0));

  OpBuilder::InsertionGuard guard(site);
  site.setInsertionPointToStart(loop.getBody());
  OpFoldResult lane = loop.getInductionVar();
  OperationState call(site.getLoc(), site.op->getName());
  call.addTypes(site.type.getElementType());
  for (Value operand : site.op->getOperands())
    call.operands.push_back(site.create<vector::ExtractOp>(operand, lane));
  Value result = site.OpBuilder::create(call)->getResult(0);
  Value updated =
      site.create<vector::InsertOp>(result, loop.getRegionIterArg(0), lane);
  site.create<scf::YieldOp>(updated);
  return loop.getResult(0);
}

Real callLibmIf(Mask rare, Real result) {
  Site &site = *rare.site;
  Value any = site.create<AnyLaneOp>(site.getI1Type(), rare.value);
  auto branch = site.create<scf::IfOp>(site.type, any, /*withElseRegion=*/true);
  branch->setAttr("weft.unlikely", site.getUnitAttr());

  OpBuilder::InsertionGuard guard(site);
  site.setInsertionPointToStart(branch.thenBlock());
  // Other lanes keep their result, so that it never depends on a neighbour.
  Real merged = select(rare, Real(site, callForEachLane(site)), result);
  site.create<scf::YieldOp>(merged.value);
  site.setInsertionPointToStart(branch.elseBlock());
  site.create<scf::YieldOp>(result.value);
  return {site, branch.getResult(0)};
}

} // namespace weft::libm
