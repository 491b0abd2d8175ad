// The clean-up that runs between all other steps.
#include "compiler/transforms/simplify/Simplify.h"

#include "compiler/analysis/Loop.h"
#include "compiler/transforms/simplify/Patterns.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace weft {
namespace {

/// Finds the values that reach a side effect, a branch or a result.
class NeededValues {
public:
  explicit NeededValues(Operation *kernel) {
    kernel->walk([&](Operation *op) {
      if (auto next = dyn_cast<NextOp>(op))
        work.push_back(next.getMore());
      else if (Loop loop{op})
        llvm::append_range(work,
                           op->getOperands().drop_back(loop.inits().size()));
      else if (!isa<scf::YieldOp>(op) &&
               (op->getNumRegions() != 0 || !wouldOpBeTriviallyDead(op)))
        llvm::append_range(work, op->getOperands());
    });
    while (!work.empty())
      if (Value value = work.pop_back_val(); needed.insert(value).second)
        visit(value);
  }

  bool contains(Value value) const { return needed.contains(value); }

private:
  void visit(Value value) {
    if (Loop loop = Loop::carrying(value)) {
      work.append({loop.initOf(value), loop.nextOf(value)});
      return;
    }
    Operation *op = value.getDefiningOp();
    if (!op)
      return;
    unsigned number = cast<OpResult>(value).getResultNumber();
    if (Loop loop{op})
      work.push_back(loop.carried()[number]);
    else if (isa<scf::IfOp>(op))
      for (Region &region : op->getRegions())
        work.push_back(region.front().getTerminator()->getOperand(number));
    else
      llvm::append_range(work, op->getOperands());
  }

  Values work;
  DenseSet<Value> needed;
};

/// Cuts cycles of carried values that nothing needs, which no local pattern
/// sees; canonicalization then removes the pieces.
void cutDeadCycles(Operation *kernel) {
  NeededValues needed(kernel);
  kernel->walk([&](LoopLikeOpInterface op) {
    Loop loop(op);
    if (!loop || !isa<scf::ForOp, LoopOp>(op.getOperation()))
      return;
    for (auto [carried, next] :
         zip(loop.carried(), *op.getYieldedValuesMutable()))
      if (!needed.contains(carried))
        next.set(carried);
  });
}

/// Moves each pure operation out of all loops that it does not depend on.
void hoistInvariants(Operation *kernel) {
  kernel->walk<WalkOrder::PreOrder>([](Block *block) {
    for (Operation &op : make_early_inc_range(block->without_terminator())) {
      if (op.getNumRegions() != 0 || !isPure(&op))
        continue;
      Operation *place = nullptr;
      for (Operation *parent = op.getParentOp();
           !parent->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
           llvm::none_of(op.getOperands(),
                         [&](Value operand) {
                           return parent->isAncestor(
                               operand.getParentBlock()->getParentOp());
                         });
           parent = parent->getParentOp())
        if (isa<LoopLikeOpInterface>(parent))
          place = parent;
      if (place)
        op.moveBefore(place);
    }
  });
}

void dropRepeatedGuards(Operation *kernel) {
  DenseSet<std::pair<Block *, Value>> tested;
  kernel->walk([&](GuardOp guard) {
    if (!tested.insert({guard->getBlock(), guard.getCondition()}).second)
      guard.erase();
  });
}

/// The patterns take long to collect, so each context keeps them.
struct Patterns : DialectInterface::Base<Patterns> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Patterns)

  explicit Patterns(Dialect *dialect) : Base(dialect) {
    MLIRContext *context = getContext();
    context->loadDialect<arith::ArithDialect, scf::SCFDialect>();
    RewritePatternSet patterns(context);
    for (RegisteredOperationName name : context->getRegisteredOperations())
      if (isa<arith::ArithDialect, scf::SCFDialect, WeftDialect>(
              name.getDialect()))
        name.getCanonicalizationPatterns(patterns, context);
    addLoopPatterns(patterns);
    addSelectPatterns(patterns);
    all = std::move(patterns);
  }

  static const FrozenRewritePatternSet &of(MLIRContext *context) {
    auto *dialect = context->getOrLoadDialect<WeftDialect>();
    auto *known = dialect->getRegisteredInterface<Patterns>();
    return known ? known->all : dialect->addInterface<Patterns>().all;
  }

  FrozenRewritePatternSet all;
};

} // namespace

void simplify(Operation *kernel) {
  const FrozenRewritePatternSet &patterns = Patterns::of(kernel->getContext());
  auto config =
      GreedyRewriteConfig()
          .setUseTopDownTraversal()
          .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled);
  IRRewriter rewriter(kernel->getContext());
  constexpr unsigned maxRounds = 4;
  bool changed = true;
  for (unsigned round = 0; changed && round < maxRounds; ++round) {
    cutDeadCycles(kernel);
    (void)applyPatternsGreedily(kernel, patterns, config);
    hoistInvariants(kernel);
    DominanceInfo dominance;
    eliminateCommonSubExpressions(rewriter, dominance, kernel, &changed);
    dropRepeatedGuards(kernel);
  }
}

void dropOverflowFlags(Operation *root) {
  auto none = arith::IntegerOverflowFlagsAttr::get(
      root->getContext(), arith::IntegerOverflowFlags::none);
  root->walk([&](arith::ArithIntegerOverflowFlagsInterface op) {
    op->setAttr(op.getIntegerOverflowAttrName(), none);
  });
}

} // namespace weft
