/* Each architecture's floating-point mode, as one integer.
 * BP_MODE_BITS are those that change a result or raise a trap, and BP_DEFAULT_MODE is what programs start with. */
#ifndef BP_BASE_FLOAT_REGISTER_H
#define BP_BASE_FLOAT_REGISTER_H

#include "base/compiler.h"

#if defined(__SSE2__) && defined(__GNUC__) && (defined(__i386__) || defined(__MINGW32__))
#include <xmmintrin.h>

/* Here the C library computes on the x87 unit, so its control word goes above MXCSR. 53 and 64 bits both will do. */
enum { BP_X87_SHIFT = 16, BP_DEFAULT_MODE = 0x037F1F80, BP_MODE_BITS = 0x0E3FFFC0 };

BP_INLINE uint32_t bp_mode_read(void) {
    uint16_t control;
    __asm__ volatile("fnstcw %0" : "=m"(control));
    return (uint32_t)control << BP_X87_SHIFT | (uint16_t)_mm_getcsr();
}

BP_INLINE void bp_mode_write(uint32_t mode) {
    const uint16_t control = (uint16_t)(mode >> BP_X87_SHIFT);
    __asm__ volatile("fnclex; fldcw %0" : : "m"(control)); /* a recorded exception would trap once it is unmasked */
    _mm_setcsr((uint16_t)mode);
}

#elif (defined(__SSE2__) && !defined(__wasm__)) || defined(_M_X64) || defined(_M_IX86)
#include <xmmintrin.h>

enum { BP_DEFAULT_MODE = 0x1F80, BP_MODE_BITS = 0xFFC0 };
BP_INLINE uint32_t bp_mode_read(void) { return _mm_getcsr(); }
BP_INLINE void bp_mode_write(uint32_t mode) { _mm_setcsr(mode); }

#elif defined(__aarch64__) || defined(_M_ARM64)

/* FPCR: default NaN, flush to zero, rounding, traps, and the alternative handling of denormals. */
enum { BP_DEFAULT_MODE = 0, BP_MODE_BITS = 0x03C09F07 };

#ifdef BP_MSVC
BP_INLINE uint32_t bp_mode_read(void) { return (uint32_t)_ReadStatusReg(ARM64_FPCR); }
BP_INLINE void bp_mode_write(uint32_t mode) { _WriteStatusReg(ARM64_FPCR, mode); }
#else
BP_INLINE uint32_t bp_mode_read(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return (uint32_t)mode;
}

BP_INLINE void bp_mode_write(uint32_t mode) { __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)mode)); }
#endif

#elif defined(__arm__) && defined(__ARM_FP)

/* FPSCR: default NaN, flush to zero, rounding and traps. */
enum { BP_DEFAULT_MODE = 0, BP_MODE_BITS = 0x03C09F00 };

BP_INLINE uint32_t bp_mode_read(void) {
    uint32_t mode;
    __asm__ volatile("vmrs %0, fpscr" : "=r"(mode));
    return mode;
}

BP_INLINE void bp_mode_write(uint32_t mode) { __asm__ volatile("vmsr fpscr, %0" : : "r"(mode) : "cc"); }

#elif defined(__wasm__)

/* There is only one mode. */
enum { BP_DEFAULT_MODE = 0, BP_MODE_BITS = 0 };
BP_INLINE uint32_t bp_mode_read(void) { return BP_DEFAULT_MODE; }
BP_INLINE void bp_mode_write(uint32_t mode) { (void)mode; }

#else
#include <fenv.h>

/* Standard C knows only of rounding. */
enum { BP_DEFAULT_MODE = FE_TONEAREST, BP_MODE_BITS = INT32_MAX };
BP_INLINE uint32_t bp_mode_read(void) { return (uint32_t)fegetround(); }
BP_INLINE void bp_mode_write(uint32_t mode) { (void)fesetround((int)mode); }

#endif

#endif
