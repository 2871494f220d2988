#include "base/float_mode.h"

/* Set only while the library's own code runs, so a callback may nest calls, or move its fiber to another thread. */
static BP_THREAD_LOCAL struct {
    uint32_t mode;
    bool is_set;
} aside;

/* The barriers keep a body that only reads memory between the two switches, even where the compiler sees all three. */
BP_NOINLINE void bp_mode_switch_to_default(void) {
    aside.mode = bp_mode_read();
    aside.is_set = true;
    bp_mode_write(BP_DEFAULT_MODE);
    bp_compiler_barrier();
}

BP_NOINLINE void bp_mode_switch_to_callers(void) {
    bp_compiler_barrier();
    aside.is_set = false;
    bp_mode_write(aside.mode);
}

bool bp_mode_suspend(void) {
    if (!aside.is_set) return false;
    bp_mode_switch_to_callers();
    return true;
}
