/* An object's allocator, and the growable blocks taken from it. */
#ifndef BP_BASE_MEMORY_H
#define BP_BASE_MEMORY_H

#include "base/compiler.h"

#include <bp/core.h>

typedef struct bp_heap {
    bp_allocator allocator;
    bp_atomic bytes_in_use;
} bp_heap;

bp_allocator bp_default_allocator(void);

/* Room for count elements, aligned to a cache line; NULL on failure or overflow. */
void *bp_allocate(bp_heap *heap, size_t count, size_t element_size);
/* The block may be NULL. */
void bp_release(bp_heap *heap, void *block, size_t count, size_t element_size);

/* A block that only grows. All zeros is an empty one. */
typedef struct bp_buffer {
    void *data;
    size_t bytes;
} bp_buffer;

bool bp_buffer_grow(bp_heap *heap, bp_buffer *buffer, size_t count, size_t element_size, size_t kept);
void bp_buffer_free(bp_heap *heap, bp_buffer *buffer);

/* Makes room for count elements and keeps the first `kept`. Growth leaves headroom, so that a need which wavers from
 * frame to frame stops allocating. On failure the buffer is unchanged, or empty if nothing was to be kept. */
static inline bool bp_buffer_reserve(bp_heap *heap, bp_buffer *buffer, size_t count, size_t element_size, size_t kept) {
    return count <= buffer->bytes / element_size || bp_buffer_grow(heap, buffer, count, element_size, kept);
}

/* The same with little headroom, for the large arrays that follow the number of boxes. Failure changes nothing. */
bool bp_buffer_reserve_tightly(bp_heap *heap, bp_buffer *buffer, size_t count, size_t element_size, size_t kept);

/* Keeps the first `count` elements, and gives back the rest of the block. Failure changes nothing. */
bool bp_buffer_shrink(bp_heap *heap, bp_buffer *buffer, size_t count, size_t element_size);

/* Writes to each page of the block, and changes nothing, so that the system maps it now rather than on first use. */
void bp_buffer_touch(const bp_buffer *buffer);

static inline void bp_buffer_swap(bp_buffer *a, bp_buffer *b) {
    const bp_buffer held = *a;
    *a = *b;
    *b = held;
}

#endif
