// 64-bit integer arithmetic in a normal form, for reasoning about addresses.
#pragma once

#include "compiler/ir/Builder.h"
#include "mlir/IR/AffineExpr.h"

namespace weft {

/// A sum of products of symbols, modulo 2^64. A symbol is an i64 or `index`
/// value that is not itself such arithmetic. Terms keep the order in which they
/// were met, so that nothing depends on where values lie in memory.
class Polynomial {
public:
  struct Term {
    int64_t coefficient = 0;
    llvm::SmallVector<mlir::Value, 2> factors;
  };
  using SymbolTest = llvm::function_ref<bool(mlir::Value)>;

  Polynomial(int64_t constant = 0); // NOLINT(google-explicit-constructor)
  explicit Polynomial(const Term &term) { accumulate(term); }
  static Polynomial symbol(mlir::Value value);
  static Polynomial of(mlir::Value value);
  /// Empty if `expr` divides. `operands` holds its dimensions, then symbols.
  static std::optional<Polynomial>
  of(mlir::AffineExpr expr, unsigned dimensions, mlir::ValueRange operands);

  llvm::ArrayRef<Term> terms() const { return sum; }
  Values symbols() const;
  bool mentions(SymbolTest test) const;
  bool mentions(mlir::Value symbol) const;
  std::optional<int64_t> asConstant() const;
  int64_t constantTerm() const;
  /// The terms that mention a symbol that passes `test`.
  Polynomial termsWith(SymbolTest test) const;
  /// What multiplies `symbol`; it mentions `symbol` if this is not linear in
  /// it.
  Polynomial coefficientOf(mlir::Value symbol) const;
  Polynomial substitute(mlir::Value symbol, const Polynomial &value) const;
  /// Empty unless every term is a multiple of `divisor`.
  std::optional<Polynomial> dividedBy(const Term &divisor) const;

  /// Builds it as an i64, with each symbol passed through `map` if given.
  mlir::Value
  build(Builder &builder,
        llvm::function_ref<mlir::Value(mlir::Value)> map = nullptr) const;

  friend Polynomial operator+(Polynomial lhs, const Polynomial &rhs);
  friend Polynomial operator*(const Polynomial &lhs, const Polynomial &rhs);
  friend Polynomial operator-(const Polynomial &lhs, const Polynomial &rhs) {
    return lhs + rhs * -1;
  }
  bool operator==(const Polynomial &other) const {
    return (*this - other).sum.empty();
  }

private:
  void accumulate(const Term &term);

  llvm::SmallVector<Term, 2> sum;
};

} // namespace weft
