// Registers the operations of the avx512 dialect.
#include "compiler/ir/Avx512.h"

#include "mlir/IR/Builders.h"

#include "compiler/ir/Avx512Dialect.cpp.inc"
#define GET_OP_CLASSES
#include "compiler/ir/Avx512.cpp.inc"

void weft::avx512::Avx512Dialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "compiler/ir/Avx512.cpp.inc"
      >();
}
