// Finds the local variables whose values matter before and after each loop.
#pragma once

#include "frontend/Syntax.h"
#include "frontend/Uses.h"

#include "llvm/ADT/SparseBitVector.h"

namespace weft {

/// Answers for plain locals, and says "live" wherever it is not sure.
class Liveness {
public:
  Liveness(const clang::FunctionDecl &function, const Uses &uses);

  /// `statement` is a loop without its pragmas, or a label.
  bool isLiveBefore(const clang::Stmt *statement,
                    const clang::VarDecl *variable) const {
    return isLive(before, statement, variable);
  }
  bool isLiveAfter(const SourceLoop &loop,
                   const clang::VarDecl *variable) const {
    return isLive(after, loop.statement, variable);
  }

private:
  using Set = llvm::SparseBitVector<>;
  using Sets = llvm::DenseMap<const clang::Stmt *, Set>;

  bool isLive(const Sets &sets, const clang::Stmt *statement,
              const clang::VarDecl *variable) const;
  unsigned numberOf(const clang::VarDecl *variable);

  // Each of these turns `live` from what is live after a statement into what is
  // live before it.
  void transfer(const clang::Stmt *statement, Set &live);
  void transferLoop(const SourceLoop &loop, Set &live);
  void transferIf(const clang::IfStmt &branch, Set &live);
  void transferSwitch(const clang::SwitchStmt &choice, Set &live);
  void transferDirective(const clang::Stmt *statement, Set &live);
  bool transferAssignment(const clang::BinaryOperator &binary, Set &live);
  void transferOpaque(const clang::Stmt *statement, Set &live);

  llvm::DenseMap<const clang::VarDecl *, unsigned> numbers;
  Sets before, after, eachIteration;
  Set atAnyLabel;
  /// What is live where each enclosing statement's jumps arrive.
  llvm::SmallVector<Set> breaks, continues, cases;
  llvm::DenseSet<const clang::Stmt *> understood;
  llvm::DenseSet<const clang::VarDecl *> alwaysLive;
  bool changed = true;
};

} // namespace weft
