// Puts records with the source lines that they speak of.
#pragma once

#include "compiler/report/Record.h"

#include "llvm/ADT/ArrayRef.h"

namespace weft {

/// Lines `first` to `last` of a file, and the records of the loops there.
struct Nest {
  unsigned first = 0, last = 0;
  std::vector<const Record *> loops;
};

struct Listing {
  /// The file's path, relative to the working directory if it lies there.
  std::string name;
  /// Without line ends. Empty if the source cannot be shown.
  std::vector<std::string> lines;
  /// Why there are no lines.
  std::string problem;
  /// In order, and apart from each other.
  std::vector<Nest> nests;
};

/// One listing for each file, sorted by name. Where compilations agree on a
/// loop, as on those of a header, its record is listed once.
std::vector<Listing> listSources(llvm::ArrayRef<Record> records);

} // namespace weft
