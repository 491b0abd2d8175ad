// Replaces a loop by the vector code of a plan.
#pragma once

#include "compiler/vectorize/Plan.h"
#include "compiler/vectorize/legality/Legality.h"

namespace weft {

/// A vector is expected to have `vscale` times its least lanes. The source loop
/// is gone on success; on failure the kernel is fit only to be thrown away.
Refusal emit(const Legality &legality, const Plan &plan, unsigned vscale);

} // namespace weft
