/* The library computes in the default floating-point mode, and the caller's code runs in the caller's.
 *
 * A public function that computes with floats, even only to compare them, brackets a BP_NOINLINE body, so that the
 * compiler cannot move arithmetic across the switch:
 *
 *     const bool switched = bp_mode_enter();
 *     const bp_status status = body(...);
 *     bp_mode_leave(switched);
 *
 * A call of the caller's code goes between bp_mode_suspend and bp_mode_resume. */
#ifndef BP_BASE_FLOAT_MODE_H
#define BP_BASE_FLOAT_MODE_H

#include "base/compiler.h"

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>

enum { BP_DEFAULT_MODE = 0x1F80, BP_MODE_BITS = 0xFFC0 /* the others only record exceptions */ };
BP_INLINE uint32_t bp_mode_read(void) { return _mm_getcsr(); }
BP_INLINE void bp_mode_write(uint32_t mode) { _mm_setcsr(mode); }

#else

enum { BP_DEFAULT_MODE = 0, BP_MODE_BITS = 0 };
BP_INLINE uint32_t bp_mode_read(void) { return BP_DEFAULT_MODE; }
BP_INLINE void bp_mode_write(uint32_t mode) { (void)mode; }

#endif

void bp_mode_switch_to_default(void);
void bp_mode_switch_to_callers(void);

/* Returns whether the caller's mode had to be set aside. */
BP_INLINE bool bp_mode_enter(void) {
    if (!BP_UNLIKELY((bp_mode_read() & BP_MODE_BITS) != BP_DEFAULT_MODE)) return false;
    bp_mode_switch_to_default();
    return true;
}

BP_INLINE void bp_mode_leave(bool switched) {
    if (BP_UNLIKELY(switched)) bp_mode_switch_to_callers();
}

/* Returns whether this thread had set a mode aside, which is then in force again. */
bool bp_mode_suspend(void);

BP_INLINE void bp_mode_resume(bool suspended) {
    if (BP_UNLIKELY(suspended)) bp_mode_switch_to_default();
}

#endif
