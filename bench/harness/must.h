/* Calls that a benchmark cannot go on without. */
#ifndef BENCH_MUST_H
#define BENCH_MUST_H

#include <bp/core.h>
#include <stdio.h>
#include <stdlib.h>

static inline _Noreturn void give_up(const char *subject, const char *problem) {
    fprintf(stderr, "%s: %s\n", subject, problem);
    exit(2);
}

static inline void must_succeed(bp_status status, const char *call) {
    if (status != BP_OK) give_up(call, bp_status_string(status));
}

#define MUST(call) must_succeed(call, #call)

/* Zeroed, and never NULL. */
static inline void *must_allocate(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (!block) give_up("calloc", "out of memory");
    return block;
}

#define LENGTH(array) (sizeof(array) / sizeof *(array))

#endif
