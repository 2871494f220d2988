/* The library computes in the default floating-point mode, and the caller's code runs in the caller's.
 *
 * A public function that computes with floats, even only to compare them, brackets a BP_NOINLINE body, so that the
 * compiler cannot move arithmetic across the switch:
 *
 *     const bool switched = bp_mode_enter();
 *     const bp_status status = body(...);
 *     bp_mode_leave(switched);
 *
 * A call of the caller's code goes between bp_mode_suspend and bp_mode_resume, in a BP_NOINLINE function that does no
 * arithmetic. bp_allocate, bp_release and bp_run_tasks see to the allocator, the scheduler and its workers. */
#ifndef BP_BASE_FLOAT_MODE_H
#define BP_BASE_FLOAT_MODE_H

#include "base/float_register.h"

void bp_mode_switch_to_default(void);
void bp_mode_switch_to_callers(void);

/* Returns whether the caller's mode had to be set aside. */
BP_INLINE bool bp_mode_enter(void) {
    if (!BP_UNLIKELY(((bp_mode_read() ^ BP_DEFAULT_MODE) & BP_MODE_BITS) != 0)) return false;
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
