/* What every public object starts with: its configuration with the defaults filled in, and its latest error. */
#ifndef BP_BASE_CONTEXT_H
#define BP_BASE_CONTEXT_H

#include "base/memory.h"

#include <bp/core.h>

typedef struct bp_context {
    bp_heap heap;
    bp_scheduler scheduler;
    uint32_t threads;
    size_t max_pairs;
    bp_error error;
} bp_context;

/* Allocates a zeroed object whose first member is a bp_context. Returns NULL unless *status is BP_OK. */
void *bp_object_create(const bp_config *config, size_t size, bp_status *status);
void bp_object_destroy(bp_context *context, size_t size);

/* The context may be NULL. */
bp_error bp_context_error(const bp_context *context);

/* Records a failure and returns its status. */
static inline bp_status bp_fail_at(bp_context *context, bp_status status, const char *message, size_t index) {
    context->error = (bp_error){message, index};
    return status;
}

static inline bp_status bp_fail(bp_context *context, bp_status status, const char *message) {
    return bp_fail_at(context, status, message, SIZE_MAX);
}

static inline bp_status bp_fail_memory(bp_context *context) {
    return bp_fail(context, BP_ERR_MEMORY, "out of memory: the allocator refused a block");
}

static inline bp_status bp_fail_pair_limit(bp_context *context) {
    return bp_fail(context, BP_ERR_LIMIT, "more pairs than max_pairs: raise it in the bp_config, or filter more");
}

static inline bool bp_count_fits(size_t count) { return count - (uint32_t)count == 0; }

/* The checks on any batch. `arrays_given` is whether every array that it needs is there. */
static inline bp_status bp_check_batch(bp_context *context, size_t count, bool arrays_given) {
    if (!bp_count_fits(count)) return bp_fail(context, BP_ERR_LIMIT, "a count exceeds UINT32_MAX");
    if (count > 0 && !arrays_given) return bp_fail(context, BP_ERR_ARGUMENT, "an array is NULL but its count is not 0");
    return BP_OK;
}

bp_status bp_set_margin(bp_context *context, float *setting, float margin);

#endif
