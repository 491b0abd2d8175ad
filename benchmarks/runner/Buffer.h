// An array that a kernel reads or writes, with its inputs and expected results.
#pragma once

#include "absl/status/status.h"

#include <cstddef>
#include <random>
#include <vector>

namespace weft {

struct ElementType {
  size_t width;
  bool isReal;
};

class Buffer {
public:
  /// Draws `count` elements from `low` to `high` inclusive.
  Buffer(ElementType type, size_t count, double low, double high,
         std::mt19937_64 &random);

  /// Restores the drawn elements and returns their address, which is fixed.
  void *reset();

  /// Takes the present contents as the right ones.
  void expectContents() { expected = contents; }

  /// Compares with the expected contents, bit for bit, except that `tolerant`
  /// allows for rounding in floating-point elements.
  absl::Status check(bool tolerant) const;

private:
  ElementType type;
  size_t count;
  std::vector<char> initial, contents, expected;
};

} // namespace weft
