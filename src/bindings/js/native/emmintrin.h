/* The library's baseline vectors are SSE2, which Emscripten maps to WebAssembly's. These three it maps slowly. */
#ifndef BP_JS_EMMINTRIN_H
#define BP_JS_EMMINTRIN_H

#include_next <emmintrin.h>

#define _mm_min_ps(a, b) ((__m128)wasm_f32x4_pmin((v128_t)(b), (v128_t)(a)))
#define _mm_max_ps(a, b) ((__m128)wasm_f32x4_pmax((v128_t)(b), (v128_t)(a)))

/* It differs only beyond the range of int32_t, and the library clamps first. */
#define _mm_cvttps_epi32(a) ((__m128i)wasm_i32x4_trunc_sat_f32x4((v128_t)(a)))

#endif
