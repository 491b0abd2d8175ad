// Runs a kernel's set-up, and serves the calls that Setup.h's macros make.
#include "benchmarks/runner/Workload.h"

#include "benchmarks/runner/Setup.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"

#include <map>

namespace weft {
namespace {

struct Registration {
  Workload::SetUp setUp;
  std::map<std::string_view, int> sizes;
};

std::map<std::string_view, Registration> &registry() {
  static std::map<std::string_view, Registration> kernels;
  return kernels;
}

// A set-up is plain C with no context argument, so it reaches its run here.
Workload *activeWorkload;
benchmark::State *activeTimer;

} // namespace

absl::StatusOr<Workload> Workload::find(std::string_view kernel,
                                        std::string_view size) {
  auto found = registry().find(kernel);
  if (int n; found != registry().end() && absl::SimpleAtoi(size, &n) && n > 0)
    return Workload(found->second.setUp, n);
  if (found == registry().end() || !found->second.sizes.contains(size))
    return absl::NotFoundError(
        absl::StrCat("no SETUP for ", kernel, " at size ", size));
  return Workload(found->second.setUp, found->second.sizes[size]);
}

void Workload::run(void *build, benchmark::State *timer) {
  activeWorkload = this;
  activeTimer = timer;
  buffersInUse = 0;
  setUp(build, n);
}

void Workload::expectResults() {
  for (Buffer &buffer : buffers)
    buffer.expectContents();
}

absl::Status Workload::checkResults(bool tolerant) const {
  for (size_t i = 0; i < buffers.size(); ++i)
    if (absl::Status status = buffers[i].check(tolerant); !status.ok())
      return absl::DataLossError(
          absl::StrCat("wrong result in buffer ", i, ": ", status.message()));
  return absl::OkStatus();
}

void *Workload::nextBuffer(ElementType type, size_t count, double low,
                           double high) {
  if (buffersInUse == buffers.size())
    buffers.emplace_back(type, count, low, high, random);
  return buffers[buffersInUse++].reset();
}

} // namespace weft

using namespace weft;

void weftRegister(const char *kernel, Workload::SetUp setUp, int shortSize,
                  int cacheSize, int memorySize) {
  registry()[kernel] = {
      setUp,
      {{"short", shortSize}, {"cache", cacheSize}, {"memory", memorySize}}};
}

void *weftBuffer(size_t count, size_t width, bool isReal, double low,
                 double high) {
  return activeWorkload->nextBuffer({width, isReal}, count, low, high);
}

// The whole sample is one batch: asking for it starts the clock, and asking for
// another stops it.
long weftStartTiming() {
  if (!activeTimer)
    return 1;
  activeTimer->KeepRunningBatch(activeTimer->max_iterations);
  return activeTimer->max_iterations;
}

bool weftStopTiming() { return activeTimer && activeTimer->KeepRunning(); }
