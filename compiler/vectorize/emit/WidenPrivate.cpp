// Gives each lane its own copy of an array that is local to an iteration. The
// copies are interleaved, so that one subscript in all lanes is one vector.
#include "compiler/vectorize/emit/Widener.h"

using namespace mlir;

namespace weft {

void Widener::widenLocal(AllocaOp local) {
  constexpr int64_t alignment = 64;
  Value copies = builder.create<AllocaOp>(
      local.getType(), legality.maxLanes() * local.getBytes(), alignment);
  scalars.map(local.getResult(), copies);
  // Only accesses use an address inside it, and they build their own.
  vectors[local] = builder.splat(copies, lanes);
}

void Widener::widenPrivate(const LaneAccess &access) {
  Polynomial start = Polynomial::symbol(access.root);
  Polynomial offset =
      (access.address - start) * Polynomial::of(builder.laneCount(lanes));
  Value stored = access.isWrite() ? vector(access.access.data) : Value();
  Value loaded;
  if (access.kind == LaneAccess::Kind::Private) {
    // Lanes past the loop's end have copies too.
    Value mask = builder.both(active.count ? Value() : active.mask,
                              vector(access.access.mask));
    loaded = transfer(access, start + offset, lanes, mask, stored);
  } else {
    Value mask = builder.both(active.mask, vector(access.access.mask));
    Value own = builder.mul(builder.laneNumbers(lanes),
                            builder.splat(builder.i64(access.bytes), lanes));
    Value bytes = builder.resize(builder.add(inLanes(offset), own), 32);
    if (stored)
      builder.create<ScatterOp>(stored, scalar(access.root), bytes, mask, 1);
    else
      loaded = builder.create<GatherOp>(vectorOf(access.access.element, lanes),
                                        scalar(access.root), bytes, mask, 1,
                                        IntegerAttr());
  }
  if (loaded)
    vectors[access.access.data] = loaded;
}

} // namespace weft
