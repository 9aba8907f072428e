#pragma once

// Emscripten emulates this SSE2 cast a lane at a time, with a library call for each, and Eigen's exp() goes through it.
// WebAssembly's own instruction gives the same for every float that fits in an int. This has to come before Eigen.
#include <emmintrin.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming,cppcoreguidelines-macro-usage)
#define _mm_cvttps_epi32(floats) __m128i(wasm_i32x4_trunc_sat_f32x4(v128_t(floats)))
