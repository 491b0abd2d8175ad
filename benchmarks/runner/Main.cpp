// Checks builds of one kernel against a reference build, and times them in
// turn.
//
//   runner --kernel=NAME --size=SIZE REFERENCE.so BUILD.so...
//
// Each line of output is `INDEX error MESSAGE` for a build that failed, or
// `INDEX ns TIME` for one sample of a build that passed. Builds count from 0.
#include "benchmarks/runner/Workload.h"

#include "absl/flags/flag.h"
#include "absl/flags/parse.h"
#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "benchmark/benchmark.h"

#include <algorithm>
#include <cstring>
#include <dlfcn.h>
#include <map>
#include <string>
#include <sys/wait.h>
#include <unistd.h>

ABSL_FLAG(std::string, kernel, "", "the kernel's name");
ABSL_FLAG(std::string, size, "cache", "short, cache, memory or a number");
ABSL_FLAG(std::vector<std::string>, tolerant, {},
          "indices of the builds that may round differently");
ABSL_FLAG(int, rounds, 0, "samples to take of each build");
ABSL_FLAG(double, sample_seconds, 0.002, "the least length of a sample");

namespace weft {
namespace {

/// A single call that takes longer is taken to hang.
constexpr unsigned callLimitSeconds = 60;

/// Not 1, which the dynamic loader and many libraries exit with.
constexpr int exitErrorPrinted = 3;

void *loadKernel(const char *library) {
  void *handle = dlopen(library, RTLD_NOW);
  return handle ? dlsym(handle, absl::GetFlag(FLAGS_kernel).c_str()) : nullptr;
}

void printError(int index, std::string_view message) {
  absl::PrintF("%d error %s\n", index, message);
  std::fflush(stdout);
}

absl::Status check(Workload &workload, int index, const char *library) {
  void *build = loadKernel(library);
  if (!build)
    return absl::NotFoundError(dlerror());
  workload.run(build);
  return workload.checkResults(
      std::ranges::count(absl::GetFlag(FLAGS_tolerant), absl::StrCat(index)));
}

/// Checks a build in a process of its own, so that a crash costs only its row.
bool checkInChild(Workload &workload, int index, const char *library) {
  pid_t child = fork();
  PCHECK(child >= 0);
  if (child == 0) {
    alarm(callLimitSeconds);
    absl::Status status = check(workload, index, library);
    if (!status.ok())
      printError(index, status.message());
    _exit(status.ok() ? 0 : exitErrorPrinted);
  }
  int status;
  PCHECK(waitpid(child, &status, 0) == child);
  if (WIFSIGNALED(status))
    printError(index, absl::StrCat("crashed: ", strsignal(WTERMSIG(status))));
  else if (status != 0 && WEXITSTATUS(status) != exitErrorPrinted)
    printError(index, absl::StrCat("exited with ", WEXITSTATUS(status)));
  return status == 0;
}

class SampleReporter : public benchmark::BenchmarkReporter {
  bool ReportContext(const Context &) override { return true; }

  // CPU time leaves out the turns that other processes take.
  void ReportRuns(const std::vector<Run> &runs) override {
    for (const Run &run : runs)
      absl::PrintF("%s ns %.3f\n", run.run_name.function_name,
                   run.GetAdjustedCPUTime());
  }
};

void timeInTurn(Workload &workload,
                const std::map<int, const char *> &libraries) {
  for (auto [index, library] : libraries)
    benchmark::RegisterBenchmark(
        absl::StrCat(index),
        [&workload, build = loadKernel(library)](benchmark::State &timer) {
          workload.run(build, &timer);
        })
        ->MinTime(absl::GetFlag(FLAGS_sample_seconds));
  SampleReporter reporter;
  for (int round = 0; round < absl::GetFlag(FLAGS_rounds); ++round)
    benchmark::RunSpecifiedBenchmarks(&reporter, "all");
}

} // namespace
} // namespace weft

int main(int argc, char **argv) {
  using namespace weft;
  std::vector<char *> arguments = absl::ParseCommandLine(argc, argv);
  QCHECK_GE(arguments.size(), 2u) << "name the reference build";
  absl::StatusOr<Workload> workload =
      Workload::find(absl::GetFlag(FLAGS_kernel), absl::GetFlag(FLAGS_size));
  QCHECK_OK(workload.status());

  void *reference = loadKernel(arguments[1]);
  QCHECK(reference) << dlerror();
  workload->run(reference);
  workload->expectResults();

  std::map<int, const char *> passed;
  for (size_t i = 2; i < arguments.size(); ++i)
    if (checkInChild(*workload, i - 2, arguments[i]))
      passed[i - 2] = arguments[i];
  if (!passed.empty())
    timeInTurn(*workload, passed);
}
