#pragma once

// Include this before Highway in every file with kernels. Such a file is compiled once for each instruction set, and
// the best that the processor has is chosen at run time. The sets left out here would add build time and no speed.
#define HWY_DISABLED_TARGETS                                                                                           \
    (HWY_SCALAR | HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2 | HWY_ALL_SVE | HWY_RVV)
