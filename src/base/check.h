/* What -DBP_CHECKED=ON compiles in: assertions, counters of work, and a switch that shrinks sizes.
 * In any other build all of it vanishes, so a shipped library never aborts and has no global state. */
#ifndef BP_BASE_CHECK_H
#define BP_BASE_CHECK_H

#include "base/compiler.h"

#ifdef BP_CHECKED

_Noreturn void bp_assertion_failed(const char *file, int line, const char *rule);
#define BP_ASSERT(rule) ((rule) ? (void)0 : bp_assertion_failed(__FILE__, __LINE__, #rule))

/* Each layer has a struct of bp_atomic counters in its counters.h. They cover the whole process, and only rise. */
#define BP_COUNT(counter, amount) ((void)bp_atomic_add(&(counter), (size_t)(amount)))

/* While this is set, grains and thresholds are so small that a few dozen boxes reach threads, splits and fallbacks.
 * Set it only while no object exists. */
extern bool bp_shrunk;
#define BP_SHRINKABLE(usual, shrunk) (bp_shrunk ? (shrunk) : (usual))

#else

#define BP_ASSERT(rule) ((void)(false && (rule)))
#define BP_COUNT(counter, amount) ((void)(false ? (size_t)(amount) : 0))
#define BP_SHRINKABLE(usual, shrunk) (usual)

#endif

#endif
