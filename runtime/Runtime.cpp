// Chooses the variant, once for the whole program.

#include "runtime/Runtime.h"

#include "runtime/Host.h"
#include "runtime/include/weft_cpu.h"

// Declared here so that building for another architecture needs no libc
// headers. NOLINTBEGIN(readability-identifier-naming)
extern "C" {
extern struct _IO_FILE *stderr;
[[gnu::format(printf, 2, 3)]] int fprintf(_IO_FILE *, const char *, ...);
char *getenv(const char *);
int *__errno_location();

/// Null until the first call has chosen.
const weft::runtime::Variant *__weft_variant_v1;
}
// NOLINTEND(readability-identifier-naming)

using namespace weft::runtime;

/// Threads that race here all reach the same choice, and one of them publishes
/// it. The variants are constants, so no ordering is needed.
[[gnu::cold, gnu::noinline]] static const Variant *chooseVariant() {
  int savedErrno = *__errno_location();
  const char *request = getenv("WEFT_CPU");
  bool isCapped = request && *request;
  const Variant *cap =
      isCapped ? findVariant(hostArchitecture, request) : nullptr;
  Machine host = readHost();
  const Variant *choice =
      isCapped ? &host.bestVariant(cap ? cap->level : 0) : &host.bestVariant();

  const Variant *earlier = nullptr;
  if (!__atomic_compare_exchange_n(&__weft_variant_v1, &earlier, choice,
                                   /*weak=*/false, __ATOMIC_RELAXED,
                                   __ATOMIC_RELAXED))
    choice = earlier;
  else if (isCapped && !cap)
    fprintf(stderr, "weft: unknown variant '%s' in WEFT_CPU; using %s\n",
            request, choice->name);
  *__errno_location() = savedErrno;
  return choice;
}

static const Variant *chosenVariant() {
  const Variant *chosen = __atomic_load_n(&__weft_variant_v1, __ATOMIC_RELAXED);
  return chosen ? chosen : chooseVariant();
}

uint32_t __weft_level_v1() { return chosenVariant()->level; }

const char *weft_cpu_variant() { return chosenVariant()->name; }

int weft_cpu_has(const char *feature) {
  return readHost().hasFeatureNamed(feature);
}
