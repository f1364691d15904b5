#pragma once

// For a file that Highway includes once for each instruction set, before <hwy/foreach_target.h>.
// Vectors of no fixed size cannot be put in arrays, and SSSE3 without SSE4 is too rare to carry.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
