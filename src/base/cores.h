/* How much of the machine this process may use. */
#ifndef BP_BASE_CORES_H
#define BP_BASE_CORES_H

#include <stdint.h>

/* How many threads can run at once, by affinity and by quota: at least 1. */
uint32_t bp_core_count(void);

#ifdef __linux__
/* The tightest quota of the control groups that the file lists and of their ancestors, rounded up to whole cores.
 * UINT32_MAX if there is none. */
uint32_t bp_core_quota(const char *membership_file, const char *mount_point);
#endif

#endif
