/* Lets a program ask what weft's runtime found out about the CPU. */
#pragma once

/* NOLINTBEGIN(readability-identifier-naming) */
#ifdef __cplusplus
extern "C" {
#endif

/* The name of the chosen variant, such as "x86-64-v3" or "sve": the best one
   that this machine runs and WEFT_CPU allows. */
const char *weft_cpu_variant(void);

/* Whether the CPU has a feature beyond the baseline, such as "avx2" or "sve2",
   and the kernel has enabled it. WEFT_CPU does not change the answer. Only the
   features that some variant needs are known. Slow: keep the result. */
int weft_cpu_has(const char *feature);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(readability-identifier-naming) */
