/* Compile it with `cc -O2 -c broadphase.c` or `cl /O2 /std:c11 /c broadphase.c`, and link with -lm -pthread where those
 * exist. It needs the headers of cglm 0.8.3 or later, unless -DBP_NO_OCTGRID leaves out the functions that start with
 * bp_octgrid_.
 *
 * This opening does by pragmas what CMake does by flags. */
#if defined(_MSC_VER) && !defined(__STDC_VERSION__)
#error "broadphase.c is C11: compile it with /std:c11"
#endif

#if !defined(_WIN32) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE
#endif

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("fp-contract=off")
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#pragma GCC optimize("O3") /* the kernels' short loops are meant to be unrolled */
#endif
#endif

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunused-function" /* the headers' inline functions */
#endif

#define BP_TARGET_AVX2 "avx2,bmi,bmi2,popcnt"
#define BP_TARGET_AVX512 "avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl"
#define BP_PRAGMA(text) _Pragma(#text)

#if defined(__x86_64__) && defined(__clang__)
#include <immintrin.h>
#if defined(_MSC_VER) && !defined(__AVX512VL__)
#error "for the MSVC ABI, Clang hides the vector types from this file: build broadphase with CMake, or with cl"
#endif
#define BP_BEGIN_TARGET(features)                                                                                      \
    BP_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define BP_END_TARGET BP_PRAGMA(clang attribute pop)
#elif defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>
#define BP_BEGIN_TARGET(features) BP_PRAGMA(GCC push_options) BP_PRAGMA(GCC target(features))
#define BP_END_TARGET BP_PRAGMA(GCC pop_options)
#else
#define BP_BEGIN_TARGET(features)
#define BP_END_TARGET
#endif

/* GCC on Windows spills wide vectors to a stack that it has not aligned (GCC bug 54412). */
#if defined(__x86_64__) && (defined(__MINGW32__) || defined(__CYGWIN__)) && !defined(__clang__)
#define BP_ASSEMBLE_AS(aligned, unaligned) ".macro " aligned " operands:vararg\n" unaligned " \\operands\n.endm\n"
__asm__(BP_ASSEMBLE_AS("vmovaps", "vmovups") BP_ASSEMBLE_AS("vmovapd", "vmovupd") BP_ASSEMBLE_AS("vmovdqa", "vmovdqu")
            BP_ASSEMBLE_AS("vmovdqa32", "vmovdqu32") BP_ASSEMBLE_AS("vmovdqa64", "vmovdqu64"));
#endif

/* Clang would vectorise floats onto 32-bit NEON, which flushes denormals. */
#if defined(__clang__) && defined(__arm__) && defined(__ARM_NEON)
#define BP_WITHOUT_NEON
#undef __ARM_NEON /* for cglm */
#undef __ARM_NEON__
#undef __ARM_NEON_FP
#pragma clang attribute push(__attribute__((target("no-neon"))), apply_to = function)
#endif
