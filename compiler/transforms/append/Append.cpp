// Makes the several stores that fill an array through one cursor a single step.
//
//   if (p) out[k++] = a;  out[k++] = b
//     ->  append (p, true) (a, b) at out[k0 + i + n];  n += p
#include "compiler/transforms/append/Append.h"

#include "compiler/analysis/Conditions.h"
#include "compiler/analysis/Induction.h"
#include "compiler/transforms/guards/Guards.h"
#include "compiler/transforms/simplify/Rebuild.h"

using namespace mlir;

namespace weft {
namespace {

constexpr int64_t maxParts = 8, maxConditions = 4;

class Cursor {
public:
  explicit Cursor(Value carried)
      : loop(Loop::carrying(carried)), carried(carried) {}

  void run() {
    if (growthOf(carried) && findStores() && findConditions() && leavesNoGaps())
      rewrite();
  }

private:
  struct Store {
    Reference access;
    /// The furthest that it lies past the cursor.
    int64_t offset = INT64_MIN;
  };

  /// How far past the cursor `value` is, where `known` holds.
  std::optional<int64_t> offsetOf(Value value, const Conditions &known) const {
    value = known.resolve(value);
    if (value == carried)
      return 0;
    Operation *op = value.getDefiningOp();
    if (isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(op))
      return offsetOf(op->getOperand(0), known);
    if (!isa_and_present<arith::AddIOp, AdvanceOp>(op))
      return std::nullopt;
    std::optional<int64_t> step = constantOf(known.resolve(op->getOperand(1)));
    if (auto flag = op->getOperand(1).getDefiningOp<arith::ExtUIOp>();
        flag && bitsOf(flag.getIn().getType()) == 1)
      step = known.decide(flag.getIn());
    std::optional<int64_t> before =
        step ? offsetOf(op->getOperand(0), known) : std::nullopt;
    return before ? std::optional(*before + *step) : std::nullopt;
  }

  Value indexOf(const Reference &store) const {
    Values moving = llvm::filter_to_vector(
        store.address.symbols(), [&](Value v) { return loop.defines(v); });
    return moving.size() == 1 ? moving[0] : Value();
  }

  bool isMoved(Value value, unsigned depth = 12) const {
    Operation *op = value.getDefiningOp();
    return value == carried ||
           (depth != 0 &&
            isa_and_present<arith::ExtSIOp, arith::ExtUIOp, arith::AddIOp,
                            AdvanceOp, arith::SelectOp>(op) &&
            isMoved(op->getOperand(isa<arith::SelectOp>(op) ? 2 : 0),
                    depth - 1));
  }

  bool findStores() {
    SmallVector<Reference, 0> all = referencesIn(loop.operation());
    for (const Reference &store : all) {
      Value index =
          isa<StoreOp, StoreIfOp>(store.op) ? indexOf(store) : Value();
      if (!index || !isMoved(index))
        continue;
      Polynomial base = store.address.substitute(index, 0);
      int64_t stride =
          store.address.coefficientOf(index).asConstant().value_or(0);
      if (stores.empty()) {
        start = base - base.constantTerm();
        scale = stride;
        isSigned = !index.getDefiningOp<arith::ExtUIOp>();
      }
      if (stride <= 0 || stride != scale || !(base - start).asConstant() ||
          store.isUnaligned || store.op->getBlock() != &loop.body() ||
          isSigned == static_cast<bool>(index.getDefiningOp<arith::ExtUIOp>()))
        return false;
      stores.push_back({store});
      unit = std::min(unit, store.bytes);
      total += store.bytes;
    }
    if (stores.size() < 2 || total > maxParts * unit)
      return false;
    // All are made where the last one was.
    Operation *first = stores.front().access.op,
              *last = stores.back().access.op;
    for (const Reference &other : all) {
      Operation *place = loop.body().findAncestorOpInBlock(*other.op);
      if (first->isBeforeInBlock(place) && place->isBeforeInBlock(last) &&
          llvm::none_of(
              stores, [&](const Store &s) { return s.access.op == other.op; }))
        if (llvm::any_of(stores, [&](const Store &s) {
              return mayAlias(s.access, other);
            }))
          passed.push_back(other);
    }
    return true;
  }

  bool findConditions() {
    for (const Store &store : stores) {
      Conditions parts(store.access.access.mask);
      conditions.insert_range(llvm::make_first_range(parts.literals()));
    }
    return conditions.size() <= maxConditions;
  }

  /// Calls `check` for each way that the conditions can turn out.
  bool always(function_ref<bool(const Conditions &)> check) const {
    for (unsigned outcome = 0; outcome < 1U << conditions.size(); ++outcome) {
      Conditions known;
      bool isPossible = true;
      for (auto [i, condition] : enumerate(conditions)) {
        bool holds = (outcome >> i & 1) != 0;
        isPossible &= known.decide(condition) != !holds;
        known.assume(condition, holds);
      }
      if (isPossible && !check(known))
        return false;
    }
    return true;
  }

  static bool runs(const Store &store, const Conditions &known) {
    Conditions parts(store.access.access.mask);
    return llvm::all_of(parts.literals(), [&](auto literal) {
      return known.decide(literal.first) == literal.second;
    });
  }

  std::optional<int64_t> placeOf(const Store &store,
                                 const Conditions &known) const {
    std::optional<int64_t> steps = offsetOf(indexOf(store.access), known);
    return steps ? std::optional(*steps * scale +
                                 store.access.address.constantTerm())
                 : std::nullopt;
  }

  /// The stores that run follow each other, and the cursor ends up past them.
  bool leavesNoGaps() {
    bool isKnown = always([&](const Conditions &known) {
      for (Store &store : stores)
        if (runs(store, known)) {
          std::optional<int64_t> place = placeOf(store, known);
          if (!place)
            return false;
          store.offset = std::max(store.offset, *place);
          lead = std::min(lead, *place);
        }
      return true;
    });
    ordered = stores;
    llvm::stable_sort(ordered, [](const Store &lhs, const Store &rhs) {
      return lhs.offset < rhs.offset;
    });
    return isKnown && always([&](const Conditions &known) {
             int64_t end = lead;
             for (const Store &store : ordered)
               if (runs(store, known) &&
                   placeOf(store, known) !=
                       std::exchange(end, end + store.access.bytes))
                 return false;
             std::optional<int64_t> moved =
                 offsetOf(loop.nextOf(carried), known);
             return moved && *moved * scale == end - lead;
           });
  }

  /// The cursor as an i64: its start plus a count for each condition.
  std::optional<Polynomial> count() {
    llvm::MapVector<Value, int64_t> bytes;
    for (const Store &store : stores)
      bytes[store.access.access.mask] += store.access.bytes;
    if (llvm::any_of(bytes, [&](const auto &entry) {
          return entry.second % scale != 0;
        }))
      return std::nullopt;
    Builder builder(loop.operation());
    Polynomial position =
        Polynomial::of(builder.resize(loop.initOf(carried), 64, isSigned));
    if (unsigned bits = bitsOf(carried.getType()); bits < 64) {
      Guards guards(loop.operation());
      Polynomial furthest =
          position + (Polynomial::symbol(loop.counter()) + 1) * (total / scale);
      if (!guards.require(
              guards.nonNegative(llvm::maxIntN(bits + (isSigned ? 0 : 1)) -
                                 furthest),
              "indices do not wrap around"))
        return std::nullopt;
    }
    for (auto [condition, size] : bytes) {
      loop = addCarried(loop, Builder(loop.operation()).i64(0));
      Value times = loop.carried().back();
      Builder atEnd(loop.body().getTerminator());
      appendYielded(
          loop.body(),
          atEnd.select(condition, atEnd.add(times, atEnd.i64(1)), times));
      position = position + Polynomial::symbol(times) * (size / scale);
    }
    return position;
  }

  bool canPass(const Polynomial &position) {
    Reference whole = stores.front().access;
    whole.address = start + position * scale + lead;
    whole.bytes = total;
    whole.typeClass = {};
    return Guards(loop.operation())
        .requireDisjoint({&whole}, llvm::to_vector(llvm::make_pointer_range(
                                       std::as_const(passed))));
  }

  void rewrite() {
    std::optional<Polynomial> position = count();
    if (!position || !canPass(*position))
      return;
    Builder builder(stores.back().access.op);
    Values masks, parts;
    Attribute typeClass = stores.front().access.typeClass;
    for (const Store &store : ordered) {
      const Access &access = store.access.access;
      Value bits = builder.bitcast(
          access.data, builder.getIntegerType(8 * store.access.bytes));
      for (int64_t byte = 0; byte < store.access.bytes; byte += unit) {
        masks.push_back(access.mask ? access.mask : builder.boolean(true));
        parts.push_back(
            builder.resize(builder.createOrFold<arith::ShRUIOp>(
                               bits, builder.integer(bits.getType(), 8 * byte)),
                           8 * unit));
      }
      typeClass = typeClass == store.access.typeClass ? typeClass : Attribute();
    }
    Value address = stores.front().access.buildAddress(
        builder, start + *position * scale + lead);
    builder.create<AppendOp>(masks, parts, address,
                             cast_if_present<StringAttr>(typeClass));
    for (const Store &store : stores)
      store.access.op->erase();

    Value init = loop.initOf(carried);
    Polynomial moved =
        position->termsWith([&](Value v) { return loop.defines(v); });
    auto after = [&](Value steps) {
      return Polynomial::of(init).mentions(stores.front().access.root)
                 ? builder.advance(init, steps)
                 : builder.add(init,
                               builder.resize(steps, bitsOf(init.getType())));
    };
    builder.setInsertionPointToStart(&loop.body());
    carried.replaceAllUsesWith(after(moved.build(builder)));
    builder.setInsertionPointAfter(loop.operation());
    loop.resultOf(carried).replaceAllUsesWith(
        after(moved.build(builder, [&](Value v) { return loop.resultOf(v); })));
  }

  Loop loop;
  Value carried;
  /// In source order, and by address.
  SmallVector<Store, 0> stores, ordered;
  /// The accesses that stores move past.
  SmallVector<Reference, 0> passed;
  SetVector<Value> conditions;
  /// The first store lies at `start + scale * cursor + lead`.
  Polynomial start;
  int64_t scale = 0, lead = INT64_MAX;
  /// The bytes of the smallest store, and of all together.
  int64_t unit = INT64_MAX, total = 0;
  bool isSigned = true;
};

} // namespace

void formAppends(Loop loop) {
  if (loop.isInnermost())
    for (Value carried : Values(loop.carried()))
      if (carried.getType().isInteger())
        Cursor(carried).run();
}

void expandAppends(Operation *root) {
  root->walk([](AppendOp append) {
    Reference facts = *Reference::of(append);
    Builder builder(append);
    Value address = append.getAddress();
    for (auto [condition, value] :
         llvm::zip(append.getConditions(), append.getValues())) {
      facts.buildStore(builder, value, address, condition);
      address = builder.advance(
          address,
          builder.select(condition, builder.i64(bitsOf(value.getType()) / 8),
                         builder.i64(0)));
    }
    append.erase();
  });
}

} // namespace weft
