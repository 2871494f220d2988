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

/* The size of a struct whose last field is this one. */
#define BP_SIZE_THROUGH(type, field) (offsetof(type, field) + sizeof(((type *)NULL)->field)) /* NOLINT(bugprone-*) */

/* The one reader of structs that begin with their size. It takes any layout from the first, of `first_size` bytes, and
 * zeroes the fields that the caller's lacks. Returns NULL, or what is wrong. */
const char *bp_copy_struct(const void *given, void *copy, size_t size, size_t first_size);

/* What a span points to. Never NULL, which some languages do not allow even in an empty slice. */
static inline const void *bp_span_data(const void *data) {
    static const double nothing = 0;
    return data ? data : &nothing;
}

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

#define BP_BAD_MARGIN_MESSAGE "the margin is negative, not finite or above FLT_MAX"

/* These two bracket the floating-point mode themselves: even widening a float depends on it. */

/* Stores a length from 0 to FLT_MAX, or fails with the message. */
bp_status bp_set_length(bp_context *context, double *setting, double length, const char *message);

/* Returns `out`, or NULL for NULL values. */
const double *bp_widen(const float *values, size_t count, double *out);

#endif
