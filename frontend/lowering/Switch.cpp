// Lowers `switch` to a chain of branches.
//
//   case 1: a;                if (x == 1 || x == 2) {
//   case 2: b; break;           if (x == 1) a;
//   default: c;                 b;
//                             } else c;
#include "frontend/lowering/Lowering.h"

#include "compiler/ir/Limits.h"

using namespace clang;
using mlir::Value;
namespace arith = mlir::arith;

namespace weft {

/// The statements from some labels up to the next. A run is a list of segments
/// that may fall into each other.
struct Lowering::Segment {
  SmallVector<const SwitchCase *, 1> labels;
  SmallVector<const Stmt *> statements;
  /// Whether the selector names one of the labels.
  Value isSelected;

  bool isDefault() const {
    return llvm::any_of(labels, llvm::IsaPred<DefaultStmt>);
  }
};

static bool endsInJump(const Stmt *node) {
  if (const auto *block = dyn_cast<CompoundStmt>(node))
    return !block->body_empty() && endsInJump(block->body_back());
  return isa<BreakStmt, ContinueStmt, ReturnStmt, GotoStmt>(node);
}

Value Lowering::matches(const CaseStmt *label, Value selector, bool isSigned) {
  auto compare = [&](arith::CmpIPredicate predicate, const Expr *bound) {
    int64_t number =
        bound->EvaluateKnownConstInt(ast).extOrTrunc(64).getZExtValue();
    return ir.emit<arith::CmpIOp>(predicate, selector,
                                  ir.constant(selector.getType(), number));
  };
  using enum arith::CmpIPredicate;
  if (!label->caseStmtIsGNURange())
    return compare(eq, label->getLHS());
  Value isAbove = compare(isSigned ? sge : uge, label->getLHS());
  return ir.both(isAbove, compare(isSigned ? sle : ule, label->getRHS()));
}

void Lowering::switchStatement(const SwitchStmt *choice) {
  unsigned unplacedLabels = 0;
  for (const SwitchCase *label = choice->getSwitchCaseList(); label;
       label = label->getNextSwitchCase())
    if (++unplacedLabels > limits::switchCases)
      return refuseSize("a 'switch' has too many cases");

  auto *body = const_cast<Stmt *>(choice->getBody());
  const auto *block = dyn_cast<CompoundStmt>(body);
  auto statements =
      block ? ArrayRef(block->body_begin(), block->body_end()) : ArrayRef(body);
  SmallVector<Segment> segments;
  for (const Stmt *node : statements) {
    if (isa<SwitchCase>(node))
      segments.emplace_back();
    for (; const auto *label = dyn_cast<SwitchCase>(node);
         node = label->getSubStmt(), --unplacedLabels)
      segments.back().labels.push_back(label);
    if (!segments.empty())
      segments.back().statements.push_back(node);
  }
  if (unplacedLabels)
    return refuse("Jump", "a 'case' label is inside another statement",
                  "put it directly in its 'switch'");

  statement(choice->getInit());
  statement(choice->getConditionVariableDeclStmt());
  Value selector = value(choice->getCond());
  if (obstacle)
    return;
  Value anyCase = ir.truth(false);
  for (Segment &segment : segments)
    for (const SwitchCase *label : segment.labels)
      if (const auto *numbered = dyn_cast<CaseStmt>(label)) {
        Value match =
            matches(numbered, selector, isSigned(choice->getCond()->getType()));
        segment.isSelected = ir.either(segment.isSelected, match);
        anyCase = ir.either(anyCase, match);
      }

  SmallVector<Run> runs;
  size_t start = 0;
  for (auto [index, segment] : llvm::enumerate(segments)) {
    if (segment.isDefault())
      segment.isSelected = ir.either(segment.isSelected, ir.negation(anyCase));
    if (index + 1 == segments.size() || endsInJump(segment.statements.back())) {
      runs.push_back(Run(segments).slice(start, index + 1 - start));
      start = index + 1;
    }
  }
  std::stable_partition(runs.begin(), runs.end(), [](Run run) {
    return llvm::none_of(run, std::mem_fn(&Segment::isDefault));
  });

  llvm::SaveAndRestore inScope(scope, ir.getInsertionBlock());
  declareAll(statements);
  Jumps::Target &end = jumps.open();
  llvm::SaveAndRestore breaks(frame->breakTarget, &end);
  switchRuns(runs);
  jumps.land(end);
}

/// The run with `default`, if any, is last.
void Lowering::switchRuns(ArrayRef<Run> runs) {
  if (runs.empty())
    return;
  Run run = runs.front();
  SmallVector<Value> isEntered;
  for (const Segment &segment : run)
    isEntered.push_back(ir.either(
        isEntered.empty() ? Value() : isEntered.back(), segment.isSelected));
  auto lowerRun = [&] {
    for (auto [segment, entered] : llvm::zip(run, isEntered)) {
      auto lowerSegment = [&] {
        for (const Stmt *node : segment.statements)
          statement(node);
      };
      if (&segment == &run.back())
        lowerSegment();
      else if (jumps.resume())
        jumps.branch(entered, lowerSegment, [] {});
    }
  };
  if (llvm::any_of(run, std::mem_fn(&Segment::isDefault)))
    lowerRun();
  else
    jumps.branch(isEntered.back(), lowerRun,
                 [&] { switchRuns(runs.drop_front()); });
}

} // namespace weft
