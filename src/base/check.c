#include "base/check.h"

#ifdef BP_CHECKED

#include <stdio.h>
#include <stdlib.h>

bool bp_shrunk;

void bp_assertion_failed(const char *file, int line, const char *rule) {
    (void)fprintf(stderr, "%s:%d: broadphase relies on %s\n", file, line, rule);
    abort();
}

#endif
