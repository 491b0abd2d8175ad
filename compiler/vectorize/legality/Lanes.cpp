// How values and addresses differ between the lanes of a loop.
#include "compiler/vectorize/legality/Lanes.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace weft {

Lanes::Lanes(Loop loop) : vectorLoop(loop) {
  Values own(loop.body().getArguments());
  loop->walk([&](AllocaOp local) { own.push_back(local); });
  addVarying(own);
}

void Lanes::addVarying(ValueRange values) {
  varying.insert_range(values);
  for (bool changed = true; changed;) {
    changed = false;
    vectorLoop.body().walk([&](Operation *op) { changed |= propagate(op); });
  }
  all.clear();
  for (const Reference &reference : referencesIn(vectorLoop.operation()))
    all.push_back(classify(reference));
  for (const LaneAccess &access : all)
    byOp[access.op] = &access;
}

bool Lanes::varies(Operation *op) const {
  return llvm::any_of(op->getOperands(), [&](Value v) { return varies(v); });
}

bool Lanes::diverges(Loop inner) const {
  return varies(inner.trips()) || varies(inner.more());
}

bool Lanes::propagate(Operation *op) {
  size_t before = varying.size();
  if (Loop inner{op}) {
    for (Value carried : inner.carried())
      if (diverges(inner) || varies(inner.initOf(carried)) ||
          varies(inner.nextOf(carried)))
        varying.insert_range(ArrayRef{carried, inner.resultOf(carried)});
  } else if (varies(op) || llvm::any_of(op->getRegions(), [&](Region &region) {
               return !region.empty() && varies(region.front().getTerminator());
             })) {
    varying.insert_range(op->getResults());
  }
  return varying.size() != before;
}

/// What `op` divides `counter` by, if that is a small power of two.
static int64_t subsampling(Operation *op, Value counter) {
  bool isShift = isa_and_present<arith::ShRSIOp, arith::ShRUIOp>(op);
  if ((!isShift && !isa_and_present<arith::DivSIOp, arith::DivUIOp>(op)) ||
      Polynomial::of(op->getOperand(0)) != Polynomial::symbol(counter))
    return 0;
  int64_t amount = constantOf(op->getOperand(1)).value_or(0);
  for (int64_t shift : {1, 2, 3})
    if (amount == (isShift ? shift : 1 << shift))
      return 1 << shift;
  return 0;
}

LaneAccess Lanes::classify(const Reference &reference) const {
  using Kind = LaneAccess::Kind;
  LaneAccess access{reference};
  if (isa<AppendOp>(reference.op))
    return access;
  Values symbols = llvm::filter_to_vector(reference.address.symbols(),
                                          [&](Value v) { return varies(v); });
  if (reference.root && reference.root.getDefiningOp<AllocaOp>() &&
      vectorLoop.defines(reference.root)) {
    access.isPrivate = true;
    access.kind = symbols.size() == 1 ? Kind::Private : Kind::Indexed;
    return access;
  }
  if (symbols.empty())
    access.kind = Kind::Uniform;
  if (symbols.size() != 1)
    return access;
  Polynomial stride = reference.address.coefficientOf(symbols[0]);
  if (stride.mentions(symbols[0]))
    return access;
  access.stride = stride;
  if (symbols[0] == vectorLoop.counter()) {
    access.kind = Kind::Linear;
    return access;
  }
  access.index = symbols[0];
  if (int64_t divisor =
          subsampling(access.index.getDefiningOp(), vectorLoop.counter());
      divisor != 0 && stride == access.bytes && !access.isWrite() &&
      !access.access.mask &&
      access.op->getParentOp() == vectorLoop.operation()) {
    access.kind = Kind::Subsampled;
    access.divisor = divisor;
  }
  return access;
}

/// How many bytes `access` lies past `other`, if the two can share a group.
static std::optional<int64_t> offsetFrom(const LaneAccess &access,
                                         const LaneAccess &other) {
  if (access.isWrite() != other.isWrite() ||
      access.access.mask != other.access.mask ||
      access.access.element != other.access.element)
    return std::nullopt;
  std::optional<int64_t> gap = (access.address - other.address).asConstant();
  return gap && *gap % access.bytes == 0 ? gap : std::nullopt;
}

SmallVector<Group, 0> findGroups(const Lanes &lanes, Block &block, bool merge) {
  SmallVector<SmallVector<std::pair<const LaneAccess *, int64_t>>, 0> families;
  for (const LaneAccess &access : lanes.accesses()) {
    if (access.op->getBlock() != &block ||
        access.kind != LaneAccess::Kind::Linear || access.isContiguous())
      continue;
    auto *family = llvm::find_if(families, [&](const auto &members) {
      return merge && offsetFrom(access, *members.front().first);
    });
    if (family == families.end())
      families.push_back({{&access, 0}});
    else
      family->emplace_back(&access,
                           *offsetFrom(access, *family->front().first));
  }
  constexpr int64_t maxMembers = 16, maxBytes = 64;
  SmallVector<Group, 0> groups;
  for (auto &family : families) {
    llvm::stable_sort(family, llvm::less_second());
    const LaneAccess &model = *family.front().first;
    int64_t span =
        std::min({maxMembers * model.bytes, maxBytes,
                  std::abs(model.stride.asConstant().value_or(maxBytes))});
    int64_t start = 0, end = 0;
    for (auto [access, offset] : family) {
      // Loads may skip elements; stores may not.
      if (access == &model || offset - start + model.bytes > span ||
          (model.isWrite() && offset != end)) {
        groups.emplace_back();
        start = offset;
      }
      groups.back().members.emplace_back(access,
                                         (offset - start) / model.bytes);
      end = offset + model.bytes;
    }
  }
  return groups;
}

} // namespace weft
