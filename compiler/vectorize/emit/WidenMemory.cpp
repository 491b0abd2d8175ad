// Widens each access to the operation for its kind.
#include "compiler/analysis/Induction.h"
#include "compiler/analysis/Ranges.h"
#include "compiler/transforms/simplify/Rebuild.h"
#include "compiler/vectorize/Plan.h"
#include "compiler/vectorize/emit/Widener.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace weft {

using Kind = LaneAccess::Kind;

Value Widener::addressOf(const LaneAccess &access) {
  return access.buildAddress(builder, access.address,
                             [&](Value v) { return scalar(v); });
}

Value Widener::beforeOtherExits(Value condition) {
  Conditions goingOn(legality.loop().more()), known;
  SmallVector<Conditions::Literal> later;
  for (auto [test, holds] : goingOn.literals())
    if (vectors.contains(test))
      known.assume(test, holds);
    else
      later.emplace_back(test, holds);
  bool needsRead = llvm::all_of(later, [&](Conditions::Literal literal) {
    Conditions leaving = known;
    leaving.assume(literal.first, !literal.second);
    return leaving.decide(condition) == true;
  });
  if (!needsRead || known.decide(condition) == true)
    return {};
  Value all = maskOf(known);
  if (known.literals().empty())
    return all;
  return builder.create<LaneMaskOp>(
      all.getType(), builder.add(builder.create<FirstLaneOp>(
                                     builder.getI64Type(), builder.invert(all)),
                                 builder.i64(1)));
}

Value Widener::maskFor(const LaneAccess &access) {
  Value condition = vector(access.access.mask);
  if (condition && isSpeculating) {
    // The source makes the first read among these, which vouches for the page.
    Value vouched = beforeOtherExits(access.access.mask);
    if (!vouched) {
      Value isFirstRead = inLane(access.access.mask, builder.i64(0));
      mayLookAhead = builder.both(mayLookAhead, isFirstRead);
      vouched = builder.splat(isFirstRead, lanes);
    } else if (mayLookAhead) {
      // Past the first lane, the condition may rest on reads that were skipped.
      vouched = builder.select(
          mayLookAhead, vouched,
          builder.create<LaneMaskOp>(vouched.getType(), builder.i64(1)));
    }
    condition = builder.both(condition, vouched);
  }
  return builder.both(active.mask, condition);
}

void Widener::widenAccess(const LaneAccess &access) {
  if (isa<AppendOp>(access.op))
    return widenAppend(access);
  if (access.isPrivate)
    return widenPrivate(access);
  if (access.kind == Kind::Linear)
    return widenLinear({{{&access, 0}}});
  if (access.kind == Kind::Subsampled && !legality.loop().more() &&
      lanes.isKnownMultipleOf(2 * access.divisor))
    return widenSubsampled(access);
  if (access.kind == Kind::Uniform && !access.isWrite())
    return widenUniformLoad(access);
  if (const Recurrence *count = legality.cursorOf(access);
      count && !isSpeculating)
    return widenPacked(access, *count);
  widenIndexed(access);
}

/// Reads `width` elements from `address`, or writes `stored` there.
Value Widener::transfer(const LaneAccess &access, const Polynomial &address,
                        llvm::ElementCount width, Value mask, Value stored) {
  auto map = [&](Value v) { return scalar(v); };
  // The subscript is what moves with this loop, so that it is affine.
  Value counter = legality.loop().counter();
  Polynomial moving = address.termsWith([&](Value v) { return v == counter; });
  Value start = access.buildAddress(builder, address - moving, map);
  if (isSpeculating)
    start = builder.create<OpaqueOp>(start.getType(), start);
  Type element = access.access.element;
  Value view = builder.create<ViewOp>(element, start, ValueRange(),
                                      access.typeClass, access.isUnaligned);
  Value index =
      builder.index(moving.dividedBy({access.bytes, {}})->build(builder, map));
  auto identity = AffineMapAttr::get(builder.getDimIdentityMap());
  ArrayAttr inBounds = builder.getBoolArrayAttr({true});
  if (!stored)
    return builder.create<vector::TransferReadOp>(
        vectorOf(element, width), view, index, identity, builder.zero(element),
        mask, inBounds);
  builder.create<vector::TransferWriteOp>(stored, view, index, identity, mask,
                                          inBounds);
  return {};
}

void Widener::widenLinear(const Group &group) {
  const LaneAccess &leader = group.leader();
  Polynomial address = leader.address, stride = leader.stride;
  // Downward, the same memory is read upward from the last lane.
  bool isReversed = stride.asConstant().value_or(0) < 0;
  if (isReversed) {
    address = address + stride * (Polynomial::of(builder.laneCount(lanes)) - 1);
    stride = stride * -1;
  }
  auto oriented = [&](Value value) -> Value {
    return value && isReversed ? builder.createOrFold<ReverseOp>(value) : value;
  };
  Value mask = oriented(maskFor(leader));
  Values members;
  if (leader.isWrite())
    for (auto [member, position] : group.members)
      members.push_back(oriented(vector(member->access.data)));
  if (leader.isContiguous()) {
    members = {transfer(leader, address, lanes, mask,
                        leader.isWrite() ? members[0] : Value())};
  } else {
    auto map = [&](Value v) { return scalar(v); };
    Value start = leader.buildAddress(builder, address, map),
          step = stride.build(builder, map);
    if (isSpeculating)
      start = builder.create<OpaqueOp>(start.getType(), start);
    SmallVector<Type> types(group.members.back().second + 1,
                            vectorOf(leader.access.element, lanes));
    if (leader.isWrite())
      builder.create<StoreGroupOp>(start, step, members, mask);
    else
      members =
          builder.create<LoadGroupOp>(types, start, step, mask).getMembers();
  }
  if (!leader.isWrite())
    for (auto [member, position] : group.members)
      vectors[member->access.data] = oriented(members[position]);
}

void Widener::widenUniformLoad(const LaneAccess &access) {
  Value mask = maskFor(access);
  Value loaded =
      access.buildLoad(builder, addressOf(access), mask ? anyLane(mask) : mask);
  vectors[access.access.data] = builder.splat(loaded, lanes);
}

void Widener::widenSubsampled(const LaneAccess &access) {
  // A vector starts at a multiple of its width, so no pair of lanes is cut.
  Value divisor = builder.i64(access.divisor);
  llvm::ElementCount width = lanes.divideCoefficientBy(access.divisor);
  Value mask;
  if (active.count)
    mask = builder.create<LaneMaskOp>(
        vectorOf(builder.getI1Type(), width),
        builder.createOrFold<arith::DivUIOp>(
            builder.add(active.count, builder.i64(access.divisor - 1)),
            divisor));
  Polynomial index =
      Polynomial::of(builder.createOrFold<arith::DivUIOp>(first, divisor));
  Value loaded = transfer(
      access, access.address.substitute(access.index, index), width, mask, {});
  vectors[access.access.data] =
      builder.create<RepeatOp>(vectorOf(access.access.element, lanes), loaded);
}

void Widener::widenPacked(const LaneAccess &access, const Recurrence &count) {
  Value cursor = counts.lookup(count.carried());
  bool isSigned = !access.index.getDefiningOp<arith::ExtUIOp>();
  Value address =
      access.buildAddress(builder, access.address, [&](Value symbol) {
        if (symbol == access.index)
          return builder.resize(cursor, 64, isSigned);
        return scalar(symbol);
      });
  Value mask = maskOf(count.update.conditions);
  // Of the stores that the cursor does not move past, only the last one stays.
  if (!access.access.mask)
    mask = builder.either(mask, builder.invert(builder.create<LaneMaskOp>(
                                    mask.getType(), lastActiveLane())));
  mask = builder.both(active.mask, mask);
  if (access.isWrite())
    builder.create<CompressStoreOp>(vector(access.access.data), address, mask);
  else
    vectors[access.access.data] = builder.create<ExpandLoadOp>(
        vectorOf(access.access.element, lanes), address, mask);
}

/// A power of two of vectors as one, with their lanes taking turns.
static Value interleave(Builder &builder, Values parts) {
  for (size_t half = parts.size() / 2; half > 0; half /= 2)
    for (size_t i = 0; i < half; ++i)
      parts[i] =
          builder.create<vector::InterleaveOp>(parts[i], parts[i + half]);
  return parts[0];
}

void Widener::widenAppend(const LaneAccess &access) {
  auto append = cast<AppendOp>(access.op);
  Values parts, masks;
  unsigned bits = bitsOf(access.access.element);
  for (auto [condition, value] :
       llvm::zip(append.getConditions(), append.getValues())) {
    parts.push_back(vector(value));
    masks.push_back(
        builder.resize(builder.both(active.mask, vector(condition)), bits));
  }
  size_t count = llvm::bit_ceil(parts.size());
  parts.resize(count, Value(parts[0]));
  masks.resize(count, builder.zero(parts[0].getType()));
  Value mask = interleave(builder, masks);
  Value address = access.buildAddress(builder, access.address, [&](Value v) {
    return counts.lookup_or(v, scalar(v));
  });
  builder.create<CompressStoreOp>(
      interleave(builder, parts), address,
      builder.less(mask, builder.zero(mask.getType())));
}

Value Widener::inLanes(const Polynomial &value) {
  Value sum = builder.zero(vectorOf(builder.getI64Type(), lanes));
  for (const Polynomial::Term &term : value.terms()) {
    Value product = builder.integer(sum.getType(), term.coefficient);
    for (Value factor : term.factors)
      product = builder.mul(builder.resize(vector(factor), 64), product);
    sum = builder.add(sum, product);
  }
  return sum;
}

void Widener::widenIndexed(const LaneAccess &access) {
  const Lanes &info = legality.lanes();
  auto map = [&](Value v) { return scalar(v); };
  Polynomial offsets =
      access.address.termsWith([&](Value v) { return info.varies(v); });
  Polynomial start = access.address - offsets;
  // Where the lanes hold whole addresses, the base is no pointer, and LLVM
  // must not take it for null.
  Value base = info.varies(access.root) || !start.mentions(access.root)
                   ? builder.create<OpaqueOp>(builder.getI64Type(),
                                              start.build(builder, map))
                   : access.buildAddress(builder, start, map);
  int64_t scale = offsets.dividedBy({access.bytes, {}}) ? access.bytes : 1;
  Value indices = inLanes(*offsets.dividedBy({scale, {}}));
  Ranges ranges;
  int64_t least = ranges.min(indices), most = ranges.max(indices);
  if (llvm::isInt<32>(least) && llvm::isInt<32>(most))
    indices = builder.resize(indices, 32);
  Value mask = builder.both(active.mask, vector(access.access.mask));
  if (access.isWrite()) {
    builder.create<ScatterOp>(vector(access.access.data), base, indices, mask,
                              scale);
    return;
  }
  Value &result = vectors[access.access.data];
  auto gather = [&](Value from, Value at, int64_t entries) -> Value {
    return builder.create<GatherOp>(
        vectorOf(access.access.element, lanes), from,
        entries != 0 ? builder.resize(at, 8) : at, mask, scale,
        entries != 0 ? builder.getI64IntegerAttr(entries) : IntegerAttr());
  };
  // The source reads the table's page, so all of the table can be read if it
  // lies within one.
  auto lookUpIf = [&](Value holds, Value table, Value at, int64_t entries) {
    Value fits = builder.less(
        builder.i64(entries * scale - 1),
        builder.create<ReadableBytesOp>(table.getType(), table, false));
    auto either = builder.create<scf::IfOp>(
        builder.both(holds, fits),
        [&](OpBuilder &, Location) {
          builder.create<scf::YieldOp>(gather(
              builder.create<OpaqueOp>(table.getType(), table), at, entries));
        },
        [&](OpBuilder &, Location) {
          builder.create<scf::YieldOp>(gather(base, indices, 0));
        });
    either->setAttr(likelyAttr, builder.getUnitAttr());
    return either.getResult(0);
  };
  constexpr int64_t maxTableBytes = 256;
  int64_t mostEntries = scale == access.bytes ? maxTableBytes / scale : 0;
  bool isSmall = least >= 0 && most < mostEntries;
  // A resampler's indices lie close together, unless it shrinks by over half.
  int64_t window = 2 * int64_t{lanes.getKnownMinValue()};
  bool isNear = lanes.isFixed() && window <= mostEntries && !isSpeculating &&
                access.op->getBlock() == &legality.loop().body() &&
                llvm::all_of(offsets.symbols(), [&](Value symbol) {
                  return isFunctionOfCounter(symbol, legality.loop());
                });
  if (isSmall && isInsideObject(access.root, start, (most + 1) * scale)) {
    result = gather(base, indices, most + 1);
  } else if (isSmall && !access.access.mask) {
    result = lookUpIf({}, base, indices, most + 1);
  } else if (isNear && !access.access.mask) {
    Value lowest = builder.createOrFold<vector::ExtractOp>(indices, 0);
    Value near = builder.sub(indices, builder.splat(lowest, lanes));
    Value isFar = builder.compare(Builder::Predicate::uge, near,
                                  builder.integer(near.getType(), window));
    result =
        lookUpIf(builder.invert(anyLane(builder.both(mask, isFar))),
                 builder.advance(base, builder.mul(builder.resize(lowest, 64),
                                                   builder.i64(scale))),
                 near, window);
  } else {
    result = gather(base, indices, 0);
  }
}

} // namespace weft
