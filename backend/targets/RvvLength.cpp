// Splits each predicated loop in two, of which the inner has one length.
#include "backend/targets/RvvLength.h"

#include "backend/emit/LaneBuilder.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace weft {
namespace {

/// A loop whose header holds nothing but its phis and its test.
struct Predicated {
  PHINode *counter = nullptr;
  Value *end = nullptr, *step = nullptr;
  /// `min(end - counter, step)`.
  Instruction *length = nullptr;
};

} // namespace

static std::optional<Predicated> asPredicated(const Loop &loop) {
  BasicBlock *header = loop.getHeader(), *latch = loop.getLoopLatch();
  Predicated found{dyn_cast<PHINode>(&header->front())};
  Instruction *test = &*header->getFirstNonPHIIt();
  if (!found.counter || !latch || loop.getExitingBlock() != header ||
      !match(test, m_SpecificICmp(CmpInst::ICMP_SLT, m_Specific(found.counter),
                                  m_Value(found.end))) ||
      !match(test->getNextNode(),
             m_Br(m_Specific(test), m_BasicBlock(), m_BasicBlock())) ||
      !match(found.counter->getIncomingValueForBlock(latch),
             m_NSWAdd(m_Specific(found.counter), m_Value(found.step))) ||
      !loop.isLoopInvariant(found.end) || !loop.isLoopInvariant(found.step))
    return std::nullopt;
  auto left = m_Sub(m_Specific(found.end), m_Specific(found.counter));
  for (Instruction &instruction : *header->getTerminator()->getSuccessor(0))
    if (match(&instruction, m_c_SMin(left, m_Specific(found.step)))) {
      found.length = &instruction;
      return found;
    }
  return std::nullopt;
}

/// Gives `body` phis of its own, for a second way back from the latch.
static void repeatPhis(const Loop &loop, BasicBlock *entry, BasicBlock *body) {
  BasicBlock *header = loop.getHeader(), *latch = loop.getLoopLatch();
  SmallVector<PHINode *> copies;
  for (PHINode &phi : header->phis()) {
    copies.push_back(PHINode::Create(phi.getType(), 2, "", body->begin()));
    phi.replaceUsesWithIf(copies.back(), [&](Use &use) {
      auto *user = cast<Instruction>(use.getUser());
      auto *join = dyn_cast<PHINode>(user);
      BasicBlock *at = join ? join->getIncomingBlock(use) : user->getParent();
      return at != header && loop.contains(at);
    });
  }
  for (auto [phi, copy] : zip(header->phis(), copies)) {
    copy->addIncoming(&phi, entry);
    copy->addIncoming(phi.getIncomingValueForBlock(latch), latch);
  }
}

static void hoistLength(const Loop &loop, const Predicated &parts) {
  BasicBlock *latch = loop.getLoopLatch();
  BasicBlock *body = parts.length->getParent();
  BasicBlock *entry = body->splitBasicBlockBefore(body->begin());
  IRBuilder<> builder(entry->getTerminator());
  Value *length = builder.CreateBinaryIntrinsic(
      Intrinsic::umin, builder.CreateSub(parts.end, parts.counter), parts.step);
  Value *lastWhole = builder.CreateSub(parts.end, parts.step);
  for (User *user : parts.length->users())
    if (match(user, m_SMax(m_Value(), m_Zero())))
      user->replaceAllUsesWith(length);
  parts.length->replaceAllUsesWith(length);
  repeatPhis(loop, entry, body);

  Value *next = parts.counter->getIncomingValueForBlock(latch);
  BasicBlock *again = latch->splitBasicBlock(latch->getTerminator());
  latch->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(latch);
  markFinished(builder.CreateCondBr(builder.CreateICmpSLE(next, lastWhole),
                                    body, again));
}

void hoistLengths(Function &function) {
  LoopInfo loops((DominatorTree(function)));
  // Outer loops go first, so that no loop gains blocks before its turn.
  for (Loop *loop : loops.getLoopsInPreorder())
    if (std::optional<Predicated> parts = asPredicated(*loop))
      hoistLength(*loop, *parts);
}

} // namespace weft
