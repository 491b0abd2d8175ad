// Fills, restores and compares a kernel's arrays.
#include "benchmarks/runner/Buffer.h"

#include "absl/strings/str_format.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <type_traits>

namespace weft {
namespace {

/// Bytes after the last element, which show a vector store that overruns.
constexpr size_t marginBytes = 64;
constexpr char marginFill = 0x5a;

/// In multiples of the element type's epsilon.
constexpr double tolerance = 1024;

/// Calls `visit` with a value of the C++ type that stands for `type`.
template <typename Visitor> auto withType(ElementType type, Visitor visit) {
  switch (type.width) {
  case 1:
    return visit(uint8_t());
  case 2:
    return visit(uint16_t());
  case 4:
    return type.isReal ? visit(float()) : visit(uint32_t());
  default:
    return type.isReal ? visit(double()) : visit(uint64_t());
  }
}

template <typename T>
void draw(std::span<T> elements, double low, double high,
          std::mt19937_64 &random) {
  using Distribution =
      std::conditional_t<std::is_floating_point_v<T>,
                         std::uniform_real_distribution<double>,
                         std::uniform_int_distribution<int64_t>>;
  Distribution distribution(low, high);
  for (T &element : elements)
    element = low == high ? distribution.min() : distribution(random);
}

template <typename T> double meanMagnitude(std::span<const T> elements) {
  double sum = 0;
  for (double element : elements)
    sum += std::abs(element);
  return sum / elements.size();
}

template <typename T>
absl::Status compare(std::span<const T> actual, std::span<const T> expected,
                     bool tolerant) {
  // A result near zero that comes from cancellation carries the rounding error
  // of its operands, which the array's typical magnitude stands for.
  double typical = tolerant ? meanMagnitude(expected) : 0;
  auto agree = [&](T a, T b) {
    if (std::memcmp(&a, &b, sizeof(T)) == 0)
      return true;
    if constexpr (std::is_floating_point_v<T>)
      return tolerant &&
             std::abs(a - b) <= tolerance * std::numeric_limits<T>::epsilon() *
                                    std::max<double>(std::abs(b), typical);
    return false;
  };
  auto [wrong, right] = std::ranges::mismatch(actual, expected, agree);
  if (wrong == actual.end())
    return absl::OkStatus();
  return absl::DataLossError(absl::StrFormat("element %d is %.17g, not %.17g",
                                             wrong - actual.begin(), *wrong,
                                             *right));
}

} // namespace

Buffer::Buffer(ElementType type, size_t count, double low, double high,
               std::mt19937_64 &random)
    : type(type), count(count),
      initial(count * type.width + marginBytes, marginFill),
      contents(initial.size()) {
  withType(type, [&]<typename T>(T) {
    draw<T>({reinterpret_cast<T *>(initial.data()), count}, low, high, random);
  });
}

void *Buffer::reset() {
  return std::memcpy(contents.data(), initial.data(), initial.size());
}

absl::Status Buffer::check(bool tolerant) const {
  if (!std::equal(contents.end() - marginBytes, contents.end(),
                  initial.end() - marginBytes))
    return absl::DataLossError("written past its end");
  if (contents == expected)
    return absl::OkStatus();
  return withType(type, [&]<typename T>(T) {
    return compare<T>({reinterpret_cast<const T *>(contents.data()), count},
                      {reinterpret_cast<const T *>(expected.data()), count},
                      tolerant);
  });
}

} // namespace weft
