// The memory that an access may touch, and the indices that would reach it.
#include "compiler/transforms/guards/Footprint.h"

#include "compiler/analysis/Ranges.h"

using namespace mlir;

namespace weft {

Subscript Subscript::of(Builder &builder, const Polynomial &offsets,
                        int64_t size,
                        function_ref<Value(const Polynomial &)> build) {
  if (std::optional<Polynomial> elements = offsets.dividedBy({size, {}}))
    if (Value index = build(*elements);
        Ranges().fits(index, 32, /*isSigned=*/true))
      return {builder.resize(index, 32), size};
  return {build(offsets), 1};
}

std::pair<Value, Value> Subscript::reaching(Builder &builder,
                                            const Footprint &footprint,
                                            Value base, int64_t bytes) const {
  unsigned bits = bitsOf(value.getType());
  auto indexAt = [&](const Polynomial &address) {
    Value index = builder.createOrFold<arith::ShRSIOp>(
        builder.sub(address.build(builder), base),
        builder.i64(llvm::Log2_64(scale)));
    index = builder.max(index, builder.i64(llvm::minIntN(bits)));
    return builder.resize(builder.min(index, builder.i64(llvm::maxIntN(bits))),
                          bits);
  };
  return {indexAt(footprint.begin - bytes + scale), indexAt(footprint.end - 1)};
}

} // namespace weft
