// A loop's verdict as a remark's words, and as an entry of a record file.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace llvm::remarks {
struct RemarkSerializer;
} // namespace llvm::remarks

namespace weft {

/// The pass that weft's remarks and records belong to.
constexpr llvm::StringLiteral remarkPass = "weft";

/// What became of one loop.
struct Finding {
  /// The function that the loop was compiled in.
  std::string function;
  bool vectorized = false;
  /// The kind of remark.
  std::string tag;
  /// The plan of a vectorized loop. Otherwise the obstacle and, after "; ",
  /// its remedy if there is one.
  std::string text;
  /// What the loop's kernel tests before it runs.
  std::vector<std::string> guards;
  /// The variants of the loop's kernel; none if it is in no kernel.
  std::vector<std::string> variants;

  std::string message() const;
  llvm::StringRef obstacle() const;
  llvm::StringRef remedy() const;
};

struct Record {
  /// The compiler's working directory, where a relative `file` starts.
  std::string directory;
  std::string file;
  /// Of the file as it was compiled; empty if a line marker named the file.
  std::string checksum;
  unsigned line = 0, column = 0;
  Finding finding;
};

std::string checksumOf(llvm::StringRef source);

void writeRecord(const Record &record, llvm::remarks::RemarkSerializer &out);

/// Appends weft's entries in the YAML file `path`, or in every `*.opt.yaml`
/// under the folder `path`.
llvm::Error readRecords(llvm::StringRef path, std::vector<Record> &records);

} // namespace weft
