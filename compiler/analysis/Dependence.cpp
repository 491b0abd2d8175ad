// States "these two accesses meet" as an integer set, and lets isl solve it.
#include "compiler/analysis/Dependence.h"

#include "compiler/analysis/Shape.h"
#include "compiler/ir/Limits.h"

#include <isl/aff.h>
#include <isl/constraint.h>
#include <isl/ctx.h>
#include <isl/ilp.h>
#include <isl/local_space.h>
#include <isl/options.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>

using namespace mlir;

namespace weft {

/// Linear constraints over an instance of each access. A product of symbols,
/// or a symbol that is not a counter, is a variable about which nothing is
/// known: shared if it is fixed while both run, else one for each side.
class Dependence::Problem {
public:
  /// The loops outside `scope` are in the same iteration on both sides.
  Problem(const Dependence &dependence, Loop scope) : scope(scope) {
    const Reference *sides[] = {&dependence.first, &dependence.second};
    for (unsigned side : {0U, 1U})
      for (Loop loop : Loop::nestAround(sides[side]->op))
        addDomain(loop, side);
    const auto &[left, right] = dependence.subscripts;
    for (size_t i = 0; i < left.size(); ++i) {
      Row gap = difference(linear(right[i], 1), linear(left[i], 0));
      if (i + 1 < left.size()) {
        constraints.push_back({gap, true});
        continue;
      }
      constraints.push_back({shifted(gap, sides[1]->bytes - 1), false});
      constraints.push_back(
          {shifted(difference({}, gap), sides[0]->bytes - 1), false});
    }
  }

  void require(const Relation &relation) {
    Row gap = difference(linear(relation.second, 1), linear(relation.first, 0));
    if (relation.kind == Relation::Kind::Greater)
      gap = difference({}, gap);
    bool isEquality = relation.kind == Relation::Kind::Equal;
    constraints.push_back({shifted(gap, isEquality ? 0 : -1), isEquality});
  }

  bool isSolvable() { return least({0}, 0).has_value(); }

  /// The least of `sign * distance` that is at least `from`, if there is one.
  std::optional<int64_t> least(Loop loop, int64_t sign, int64_t from) {
    Polynomial counter = Polynomial::symbol(loop.counter()) * sign;
    return least(difference(linear(counter, 1), linear(counter, 0)), from);
  }

private:
  using Context = std::unique_ptr<isl_ctx, decltype(&isl_ctx_free)>;
  /// The constant, then a coefficient for each variable.
  using Row = SmallVector<int64_t, 8>;
  struct Variable {
    SmallVector<Value, 2> factors;
    unsigned side;
  };

  std::optional<int64_t> least(const Row &distance, int64_t from) {
    Context context(isl_ctx_alloc(), isl_ctx_free);
    isl_options_set_on_error(context.get(), ISL_ON_ERROR_CONTINUE);
    isl_ctx_set_max_operations(context.get(), limits::islOperations);
    isl_space *space = isl_space_set_alloc(context.get(), 0, variables.size());
    isl_basic_set *set = isl_basic_set_universe(isl_space_copy(space));
    auto add = [&](const Row &row, bool isEquality) {
      isl_aff *value = toIsl(row, space);
      set = isl_basic_set_add_constraint(
          set, isEquality ? isl_equality_from_aff(value)
                          : isl_inequality_from_aff(value));
    };
    for (const auto &[row, isEquality] : constraints)
      add(row, isEquality);
    add(shifted(distance, -from), false);
    isl_aff *objective = toIsl(difference({}, distance), space);
    isl_val *best = isl_basic_set_max_val(set, objective);
    std::optional<int64_t> result = from;
    if (isl_val_is_nan(best) == isl_bool_true)
      result = std::nullopt;
    else if (isl_val_is_int(best) == isl_bool_true)
      result = -isl_val_get_num_si(best);
    isl_val_free(best);
    isl_aff_free(objective);
    isl_basic_set_free(set);
    isl_space_free(space);
    return result;
  }

  static Row difference(Row lhs, const Row &rhs) {
    lhs.resize(std::max(lhs.size(), rhs.size()));
    for (auto [left, right] : zip(lhs, rhs))
      left = static_cast<int64_t>(static_cast<uint64_t>(left) - right);
    return lhs;
  }
  static Row shifted(const Row &row, int64_t by) {
    return difference(row, {-by});
  }

  static isl_aff *toIsl(const Row &row, isl_space *space) {
    isl_ctx *context = isl_space_get_ctx(space);
    isl_aff *value = isl_aff_zero_on_domain_space(isl_space_copy(space));
    for (auto [i, coefficient] : enumerate(row)) {
      if (coefficient == 0)
        continue;
      isl_val *number = isl_val_int_from_si(context, coefficient);
      value = i == 0 ? isl_aff_set_constant_val(value, number)
                     : isl_aff_set_coefficient_val(
                           value, isl_dim_in, static_cast<int>(i - 1), number);
    }
    return value;
  }

  size_t columnOf(ArrayRef<Value> factors, unsigned side) {
    if (factors.empty())
      return 0;
    if (llvm::none_of(factors, [&](Value v) { return scope.defines(v); }))
      side = 0;
    auto *found = llvm::find_if(variables, [&](const Variable &variable) {
      return variable.side == side &&
             std::ranges::is_permutation(variable.factors, factors);
    });
    size_t position = found - variables.begin();
    if (found == variables.end()) {
      variables.push_back({SmallVector<Value, 2>(factors), side});
      if (factors.size() == 1)
        addExtreme(factors[0], side);
    }
    return position + 1;
  }

  Row linear(const Polynomial &value, unsigned side) {
    Row row;
    for (const Polynomial::Term &term : value.terms()) {
      size_t column = columnOf(term.factors, side);
      row.resize(std::max(row.size(), column + 1));
      row[column] = term.coefficient;
    }
    return row;
  }

  void addDomain(Loop loop, unsigned side) {
    Polynomial counter = Polynomial::symbol(loop.counter());
    if (std::optional<Polynomial> lower = loop.lower()) {
      constraints.push_back({linear(counter - *lower, side), false});
      if (int64_t step = loop.step().value_or(1); step > 1) {
        // A nameless variable for the number of steps taken.
        Row taken = linear(counter - *lower, side);
        variables.push_back({{}, side});
        taken.resize(variables.size() + 1);
        taken.back() = -step;
        constraints.push_back({taken, true});
      }
    }
    if (std::optional<Polynomial> upper = loop.upper())
      addAtMost(counter + 1, *upper, side, loop.lower() == Polynomial(0));
  }

  void addAtMost(const Polynomial &value, const Polynomial &bound,
                 unsigned side, bool isPositive) {
    constraints.push_back({linear(bound - value, side), false});
    // A positive quotient has been rounded down.
    if (Values symbols = bound.symbols();
        symbols.size() == 1 && bound == Polynomial::symbol(symbols[0]))
      if (auto quotient = symbols[0].getDefiningOp<arith::DivSIOp>();
          quotient && isPositive)
        if (int64_t divisor = constantOf(quotient.getRhs()).value_or(0);
            divisor > 0)
          addAtMost(value * divisor, Polynomial::of(quotient.getLhs()), side,
                    true);
  }

  /// A minimum is at most its operands, and a maximum at least.
  void addExtreme(Value symbol, unsigned side) {
    Operation *op = symbol.getDefiningOp();
    if (!isa_and_present<arith::MinSIOp, arith::MaxSIOp>(op))
      return;
    int64_t sign = isa<arith::MinSIOp>(op) ? 1 : -1;
    for (Value operand : op->getOperands()) {
      Polynomial slack = Polynomial::of(operand) - Polynomial::symbol(symbol);
      Row row = linear(slack * sign, side);
      constraints.push_back({row, false});
    }
  }

  Loop scope;
  SmallVector<Variable> variables;
  SmallVector<std::pair<Row, bool>> constraints;
};

Dependence::Dependence(const Reference &first, const Reference &second,
                       const Reference *model)
    : first(first), second(second), common(Loop::nestAround(first.op)) {
  llvm::erase_if(common,
                 [&](Loop loop) { return !loop->isAncestor(second.op); });
  if (first.root != second.root || first.bytes == 0 || second.bytes == 0 ||
      common.empty())
    return;
  // What both addresses share for the whole nest says nothing about rows.
  auto varies = [&](Value symbol) -> bool {
    return common.front().defines(symbol);
  };
  Polynomial shared;
  for (const Polynomial::Term &term : first.address.terms())
    if (!term.factors.empty() && llvm::none_of(term.factors, varies) &&
        llvm::any_of(second.address.terms(),
                     [&](const Polynomial::Term &other) {
                       return Polynomial(other) == Polynomial(term);
                     }))
      shared = shared + Polynomial(term);
  Shape shape({&first, &second});
  if (model && shape.strides().size() == 1)
    shape = Shape({model});
  subscripts = {shape.split(first.address - shared),
                shape.split(second.address - shared)};
  WithinRow inner{{}, {first.bytes, second.bytes}, {}};
  for (size_t i = shape.strides().size(); i-- > 0;) {
    Polynomial gap = subscripts[1][i] - subscripts[0][i];
    parametric |= !(gap - gap.termsWith(varies)).asConstant();
    inner.row = shape.strides()[i];
    if (i + 1 < shape.strides().size())
      rows.push_back(inner);
    for (unsigned side : {0U, 1U})
      inner.columns[side] =
          inner.columns[side] + subscripts[side][i] * inner.row;
  }
}

Distances Dependence::along(Loop loop) const {
  if (!mayAlias(first, second))
    return {false, std::nullopt, std::nullopt};
  if (subscripts[0].empty())
    return {};
  Problem problem(*this, loop);
  Distances distances{.forward = problem.least(loop, 1, 0)};
  distances.zero = distances.forward == 0;
  if (distances.zero)
    distances.forward = problem.least(loop, 1, 1);
  distances.backward =
      first.op == second.op ? distances.forward : problem.least(loop, -1, 1);
  return distances;
}

bool Dependence::mayMeet(Loop scope, ArrayRef<Relation> relations) const {
  if (!mayAlias(first, second) || subscripts[0].empty())
    return mayAlias(first, second);
  Problem problem(*this, scope);
  for (const Relation &relation : relations)
    problem.require(relation);
  return problem.isSolvable();
}

std::optional<SmallVector<std::optional<int64_t>>> Dependence::vector() const {
  if (!mayAlias(first, second))
    return std::nullopt;
  SmallVector<std::optional<int64_t>> distances(common.size());
  if (subscripts[0].empty())
    return distances;
  constexpr int64_t far = int64_t{1} << 40;
  Problem problem(*this, common.front());
  for (auto [loop, distance] : zip(common, distances)) {
    std::optional<int64_t> least = problem.least(loop, 1, -far);
    if (!least)
      return std::nullopt;
    if (*least > -far && !problem.least(loop, 1, *least + 1))
      distance = least;
  }
  return distances;
}

} // namespace weft
