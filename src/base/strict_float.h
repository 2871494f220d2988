/* Results are the same to the bit everywhere, and NaN marks bad input and unused lanes. So a build by hand must not let
 * the compiler rewrite arithmetic. What a pragma cannot undo stops the build. CMake passes the right flags anyway. */
#ifndef BP_BASE_STRICT_FLOAT_H
#define BP_BASE_STRICT_FLOAT_H

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||  \
    defined(__NO_SIGNED_ZEROS__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "broadphase would miss pairs under fast math: compile it with -fno-fast-math last, or with /fp:precise"
#endif

#if (defined(__i386__) && !defined(__SSE2_MATH__)) || (defined(_M_IX86_FP) && _M_IX86_FP < 2)
#error "the x87 unit rounds differently: compile broadphase with -msse2 -mfpmath=sse, or with /arch:SSE2"
#endif

#if defined(__clang__)
#if defined(__x86_64__) || defined(__i386__)
#pragma float_control(precise, on) /* Clang has no macro for the parts of fast math */
#endif
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#endif
