// Writes records as one HTML page that needs no other file.
#pragma once

#include "compiler/report/Record.h"

#include "llvm/ADT/ArrayRef.h"

namespace weft {

/// Reads the sources that `records` name.
void writePage(llvm::ArrayRef<Record> records, llvm::raw_ostream &out);

} // namespace weft
