// One kernel at one size: its buffers, and calls of its builds on them.
#pragma once

#include "benchmarks/runner/Buffer.h"

#include "absl/status/statusor.h"

#include <random>
#include <string_view>
#include <vector>

namespace benchmark {
class State;
}

namespace weft {

class Workload {
public:
  using SetUp = void (*)(void *build, int n);

  /// `size` is "short", "cache", "memory" or a positive number.
  static absl::StatusOr<Workload> find(std::string_view kernel,
                                       std::string_view size);

  /// Resets the buffers and calls `build`: once, or as often as `timer` asks.
  void run(void *build, benchmark::State *timer = nullptr);

  /// Takes the results of the last run as the right ones.
  void expectResults();

  /// Compares the results of the last run with the right ones.
  absl::Status checkResults(bool tolerant) const;

  /// Returns the set-up's next buffer, making it on the first run.
  void *nextBuffer(ElementType type, size_t count, double low, double high);

private:
  Workload(SetUp setUp, int n) : setUp(setUp), n(n) {}

  SetUp setUp;
  int n;
  std::vector<Buffer> buffers;
  size_t buffersInUse = 0;
  std::mt19937_64 random;
};

} // namespace weft
