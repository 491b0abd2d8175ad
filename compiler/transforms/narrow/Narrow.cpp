// Does integer arithmetic in no more bits than it needs: those that its users
// look at, or those that its range fills.
//
//   trunc(add(ext %a, ext %b)) : i8  ->  add(%a, %b)
#include "compiler/transforms/narrow/Narrow.h"

#include "compiler/analysis/Ranges.h"
#include "compiler/ir/Builder.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace weft {
namespace {

/// The operands that have the width of the arithmetic.
OperandRange dataOf(Operation *op) {
  return op->getOperands().drop_front(isa<arith::SelectOp>(op) ? 1 : 0);
}

bool isResize(Operation *op) {
  return isa<arith::TruncIOp, arith::ExtSIOp, arith::ExtUIOp>(op);
}

bool isInvariant(Value value, Operation *user) {
  Loop loop = Loop::around(user);
  return loop && !loop.defines(value);
}

bool isShift(Operation *op) {
  return isa<arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp>(op);
}

/// The low bits of the result need only the low bits of the operands.
bool isModular(Operation *op) {
  return isa<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::AndIOp,
             arith::OrIOp, arith::XOrIOp, arith::ShLIOp, arith::SelectOp>(op);
}

bool isSignedOp(Operation *op) {
  if (auto test = dyn_cast<arith::CmpIOp>(op))
    return test.getPredicate() <= arith::CmpIPredicate::sge;
  return isa<arith::MinSIOp, arith::MaxSIOp, arith::DivSIOp, arith::RemSIOp,
             arith::ShRSIOp, math::AbsIOp, arith::SIToFPOp>(op);
}

bool isUnsignedOp(Operation *op) {
  return isa<arith::CmpIOp, arith::MinUIOp, arith::MaxUIOp, arith::DivUIOp,
             arith::RemUIOp, arith::ShRUIOp, arith::UIToFPOp>(op) &&
         !isSignedOp(op);
}

StringRef unsignedNameOf(Operation *op) {
  StringRef name = op->getName().getStringRef();
  return llvm::StringSwitch<StringRef>(name)
      .Case("arith.minsi", "arith.minui")
      .Case("arith.maxsi", "arith.maxui")
      .Case("arith.divsi", "arith.divui")
      .Case("arith.remsi", "arith.remui")
      .Case("arith.shrsi", "arith.shrui")
      .Default(name);
}

struct Width {
  unsigned bits;
  /// How the result is extended, and what the operation takes its operands for.
  bool isSigned;
};

class Narrower {
public:
  void run(Operation *root, bool onlyVectors) {
    SmallVector<Operation *> ops;
    root->walk([&](Operation *op) {
      if (!onlyVectors ||
          llvm::any_of(op->getResultTypes(), llvm::IsaPred<VectorType>))
        ops.push_back(op);
    });
    for (Operation *op : llvm::reverse(ops))
      if (std::optional<Width> width = decide(op))
        chosen.insert({op, *width});
    dropLosses();
    for (auto [op, width] : llvm::reverse(chosen))
      rewrite(op, width);
  }

private:
  /// Narrow operations that feed each other stand or fall together, since each
  /// relies on what the others look at.
  void dropLosses() {
    llvm::EquivalenceClasses<Operation *> groups;
    for (Operation *op : llvm::make_first_range(chosen)) {
      groups.insert(op);
      for (Value operand : dataOf(op)) {
        Operation *source = operand.getDefiningOp();
        while (source && isResize(source))
          source = source->getOperand(0).getDefiningOp();
        if (chosen.contains(source))
          groups.unionSets(op, source);
      }
    }
    DenseMap<Operation *, int> gains;
    DenseSet<std::pair<Value, Operation *>> inputs;
    for (auto [op, width] : chosen) {
      Operation *leader = groups.getLeaderValue(op);
      gains[leader] += gainOf(op, width.bits);
      for (Value operand : dataOf(op))
        if (inputs.insert({operand, leader}).second)
          gains[leader] += gainOfInput(op, operand);
    }
    chosen.remove_if([&](const auto &entry) {
      return gains.lookup(groups.getLeaderValue(entry.first)) < 0;
    });
  }

  // A gain counts bits for each lane. An operation costs its own width, and a
  // change of width the wider one.

  int gainOf(Operation *op, int bits) const {
    int wide = static_cast<int>(bitsOf(dataOf(op).front().getType()));
    bool isCut = false, isExtended = false;
    if (!isa<arith::CmpIOp, arith::SIToFPOp, arith::UIToFPOp>(op))
      for (Operation *user : op->getUsers())
        if (!chosen.contains(user))
          (isa<arith::TruncIOp>(user) ? isCut : isExtended) = true;
    return wide - bits + (isExtended ? -wide : isCut ? wide : 0);
  }

  int gainOfInput(Operation *op, Value operand) const {
    Operation *source = operand.getDefiningOp();
    int wide = static_cast<int>(bitsOf(operand.getType()));
    if (chosen.contains(source) || constantOf(operand) ||
        isa_and_present<vector::BroadcastOp>(source) ||
        isInvariant(operand, op))
      return 0;
    return isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(source) ? wide
                                                                   : -wide;
  }

  /// How many low bits of `value` are looked at; its users have been decided.
  unsigned demandOn(Value value) {
    unsigned all = bitsOf(value.getType()), bits = 1;
    for (OpOperand &use : value.getUses())
      bits = std::max(bits, demands.lookup_or(use.getOwner(), all));
    return std::min(bits, all);
  }

  std::optional<Width> decide(Operation *op) {
    if (isResize(op)) {
      demands[op] = demandOn(op->getResult(0));
      return std::nullopt;
    }
    if (!isModular(op) && !isSignedOp(op) && !isUnsignedOp(op))
      return std::nullopt;
    Type type = dataOf(op).front().getType();
    if (type.isInteger(64) || !getElementTypeOrSelf(type).isInteger())
      return std::nullopt;
    // No target multiplies or divides bytes well, or converts less than a word.
    unsigned least =
        isa<arith::SIToFPOp, arith::UIToFPOp>(op) || dividesByVariable(op) ? 32
        : isa<arith::MulIOp, arith::DivSIOp, arith::DivUIOp, arith::RemSIOp,
              arith::RemUIOp>(op)
            ? 16
            : 8;
    for (unsigned bits = least; bits < bitsOf(type); bits *= 2)
      if (std::optional<bool> isSigned = signAt(op, bits)) {
        unsigned wanted = isModular(op) ? demandOn(op->getResult(0)) : bits;
        demands[op] = isShift(op) ? bits : std::min(bits, wanted);
        return Width{bits, *isSigned};
      }
    return std::nullopt;
  }

  /// Whether `op` can be done in `bits`, and if so whether as signed.
  std::optional<bool> signAt(Operation *op, unsigned bits) {
    Value result = op->getResult(0);
    if (isShift(op) && ranges.of(op->getOperand(1)).getUnsignedMax().uge(bits))
      return std::nullopt;
    auto operandsFit = [&](bool isSigned, unsigned width) {
      return llvm::all_of(
          dataOf(op), [&](Value v) { return ranges.fits(v, width, isSigned); });
    };
    if (isModular(op)) {
      if (demandOn(result) <= bits)
        return false;
      // `255 - x` saves no extension, and keeps `x` from being loaded wide.
      if (bits == 8 && isa<arith::AddIOp, arith::SubIOp>(op) &&
          (constantOf(op->getOperand(0)) || constantOf(op->getOperand(1))) &&
          llvm::all_of(
              op->getUsers(),
              llvm::IsaPred<arith::MulIOp, arith::ShLIOp, arith::TruncIOp>))
        return std::nullopt;
      // Alone among wide operations, a shift would only cost one more
      // extension.
      if (isShift(op) && llvm::none_of(op->getUsers(), [&](Operation *user) {
            return demands.lookup_or(user, ~0U) < bitsOf(result.getType());
          }))
        return std::nullopt;
      // Cutting a wide operand down only to extend the result gains nothing.
      if (operandsFit(false, bits) || operandsFit(true, bits))
        for (bool isSigned : {false, true})
          if (ranges.fits(result, bits, isSigned))
            return isSigned;
      return std::nullopt;
    }
    if (isa<arith::SIToFPOp, arith::UIToFPOp>(op))
      return operandsFit(true, bits) &&
                     (isSignedOp(op) || operandsFit(false, bits))
                 ? std::optional(true)
                 : std::nullopt;
    if (operandsFit(false, bits) && !isa<math::AbsIOp>(op))
      return false;
    // The most negative number divided by -1 needs one more bit.
    if (isSignedOp(op) && operandsFit(true, bits) &&
        (!isa<arith::DivSIOp, arith::RemSIOp>(op) ||
         ranges.min(op->getOperand(1)) >= 0 || operandsFit(true, bits - 1)))
      return true;
    if (isShift(op) && demandOn(result) + ranges.max(op->getOperand(1)) <= bits)
      return false;
    return std::nullopt;
  }

  static Value truncate(Builder &builder, Value value, unsigned bits) {
    Operation *op = value.getDefiningOp();
    if (isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(op))
      return builder.resize(op->getOperand(0), bits, isa<arith::ExtSIOp>(op));
    if (isa_and_present<vector::BroadcastOp>(op))
      return builder.splat(builder.resize(op->getOperand(0), bits),
                           lanesOf(value.getType()));
    return builder.resize(value, bits);
  }

  static void rewrite(Operation *op, Width width) {
    Builder builder(op);
    Values operands(op->getOperands());
    for (Value &operand :
         MutableArrayRef(operands).take_back(dataOf(op).size()))
      operand = truncate(builder, operand, width.bits);
    Value result = op->getResult(0), narrowed;
    if (auto test = dyn_cast<arith::CmpIOp>(op)) {
      auto predicate = static_cast<unsigned>(test.getPredicate());
      constexpr unsigned toUnsigned = 4;
      if (!width.isSigned && isSignedOp(op) &&
          test.getPredicate() > arith::CmpIPredicate::ne)
        predicate += toUnsigned;
      narrowed = builder.compare(static_cast<arith::CmpIPredicate>(predicate),
                                 operands[0], operands[1]);
    } else if (isa<arith::SIToFPOp, arith::UIToFPOp>(op)) {
      narrowed = builder.create<arith::SIToFPOp>(result.getType(), operands[0]);
    } else {
      OperationState state(op->getLoc(),
                           width.isSigned ? op->getName().getStringRef()
                                          : unsignedNameOf(op),
                           operands, operands.back().getType());
      narrowed = builder.resize(builder.OpBuilder::create(state)->getResult(0),
                                bitsOf(result.getType()),
                                width.isSigned && !isa<math::AbsIOp>(op));
    }
    result.replaceAllUsesWith(narrowed);
    op->erase();
  }

  Ranges ranges;
  DenseMap<Operation *, unsigned> demands;
  llvm::MapVector<Operation *, Width> chosen;
};

} // namespace

void narrow(Operation *root) { Narrower().run(root, /*onlyVectors=*/false); }
void narrowVectors(Operation *root) {
  Narrower().run(root, /*onlyVectors=*/true);
  divideVectorsAsFloats(root);
}

} // namespace weft
