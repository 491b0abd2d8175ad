// One view of `affine.for`, `scf.for`, 1-D `scf.parallel` and `weft.loop`.
#pragma once

#include "compiler/analysis/Polynomial.h"

namespace weft {

class Loop {
public:
  /// Null unless `op` is a loop with one counter.
  explicit Loop(mlir::Operation *op = nullptr);
  static Loop withCounter(mlir::Value value);
  static Loop carrying(mlir::Value value);
  /// The innermost loop around `op`, or null.
  static Loop around(mlir::Operation *op);
  /// The loops around `op`, outermost first.
  static llvm::SmallVector<Loop, 6> nestAround(mlir::Operation *op);
  /// The outermost loops strictly inside `op`.
  static llvm::SmallVector<Loop, 6> inside(mlir::Operation *op);

  explicit operator bool() const { return op != nullptr; }
  bool operator==(const Loop &) const = default;
  mlir::Operation *operator->() const { return op; }
  mlir::Operation *operation() const { return op; }

  mlir::Block &body() const { return op->getRegion(0).front(); }
  mlir::Value counter() const { return body().getArgument(0); }
  mlir::Block::BlockArgListType carried() const {
    return body().getArguments().drop_front();
  }
  mlir::ValueRange inits() const;
  mlir::ValueRange yielded() const;
  mlir::Value initOf(mlir::Value carried) const;
  mlir::Value nextOf(mlir::Value carried) const;
  mlir::Value resultOf(mlir::Value carried) const;
  /// Whether to go on after this iteration; null if there is no early exit.
  mlir::Value more() const;

  /// The counter stays in `[lower, upper)`.
  std::optional<Polynomial> lower() const;
  std::optional<Polynomial> upper() const;
  std::optional<int64_t> step() const;
  /// For a loop that counts from 0 by 1, as raising leaves all: the most
  /// iterations that it runs, none if negative. Null if there is no limit.
  mlir::Value trips() const;
  /// The exact count of such a loop, if constant.
  std::optional<int64_t> constantTrips() const;

  bool defines(mlir::Value value) const {
    return op->isAncestor(value.getParentBlock()->getParentOp());
  }
  bool defines(const Polynomial &value) const {
    return value.mentions([&](mlir::Value symbol) { return defines(symbol); });
  }
  bool isInnermost() const { return inside(op).empty(); }

private:
  mlir::Operation *op;
};

} // namespace weft
