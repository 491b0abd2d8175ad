// Prints a plan, and keeps the expectations that price one.
#include "compiler/vectorize/Plan.h"

#include "mlir/IR/Builders.h"

namespace weft {

std::string Plan::describe() const {
  std::string text = "width " +
                     std::string(lanes.isScalable() ? "vscale x " : "") +
                     std::to_string(lanes.getKnownMinValue());
  if (masksAll)
    return text + ", predicated";
  return text + (masksTail ? ", masked tail" : ", scalar tail");
}

double expectedTripsOf(mlir::Operation *loop) {
  auto trips = loop->getAttrOfType<mlir::FloatAttr>(tripsAttr);
  return trips ? trips.getValueAsDouble() : 1;
}

void expectTrips(mlir::Operation *loop, double trips) {
  loop->setAttr(tripsAttr, mlir::Builder(loop).getF64FloatAttr(trips));
}

} // namespace weft
