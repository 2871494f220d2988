#include "base/memory.h"

#include "base/float_mode.h"

#include <string.h>

enum { HEADROOM_DIVISOR = 4, HEADROOM_BYTES = 256, TIGHT_HEADROOM_DIVISOR = 16, TIGHT_HEADROOM_ELEMENTS = 16 };

BP_NOINLINE void *bp_allocate(bp_heap *heap, size_t count, size_t element_size) {
    if (count == 0 || count > SIZE_MAX / 2 / element_size) return NULL;
    const bool suspended = bp_mode_suspend();
    void *block = heap->allocator.allocate(heap->allocator.user, count * element_size, BP_CACHE_LINE);
    bp_mode_resume(suspended);
    if (block) bp_atomic_add(&heap->bytes_in_use, count * element_size);
    return block;
}

BP_NOINLINE void bp_release(bp_heap *heap, void *block, size_t count, size_t element_size) {
    if (!block) return;
    bp_atomic_add(&heap->bytes_in_use, 0 - count * element_size);
    const bool suspended = bp_mode_suspend();
    heap->allocator.release(heap->allocator.user, block, count * element_size);
    bp_mode_resume(suspended);
}

/* On failure the buffer is unchanged. */
static bool resize(bp_heap *heap, bp_buffer *buffer, size_t bytes, size_t kept_bytes) {
    void *data = bp_allocate(heap, bytes, 1);
    if (!data) return false;
    if (kept_bytes > 0) memcpy(data, buffer->data, kept_bytes);
    bp_buffer_free(heap, buffer);
    *buffer = (bp_buffer){data, bytes};
    return true;
}

bool bp_buffer_grow(bp_heap *heap, bp_buffer *buffer, size_t count, size_t element_size, size_t kept) {
    if (count > SIZE_MAX / 2 / element_size) return false;
    if (kept == 0) bp_buffer_free(heap, buffer); /* first, to lower the peak */
    const size_t needed = count * element_size;
    return resize(heap, buffer, needed + needed / HEADROOM_DIVISOR + HEADROOM_BYTES, kept * element_size);
}

bool bp_buffer_reserve_tightly(bp_heap *heap, bp_buffer *buffer, size_t count, size_t element_size, size_t kept) {
    if (count <= buffer->bytes / element_size) return true;
    if (count > SIZE_MAX / 2 / element_size) return false;
    const size_t roomy = count + count / TIGHT_HEADROOM_DIVISOR + TIGHT_HEADROOM_ELEMENTS;
    return resize(heap, buffer, roomy * element_size, kept * element_size);
}

bool bp_buffer_shrink(bp_heap *heap, bp_buffer *buffer, size_t count, size_t element_size) {
    const size_t bytes = count * element_size;
    if (count == 0) bp_buffer_free(heap, buffer);
    return bytes >= buffer->bytes || resize(heap, buffer, bytes, bytes);
}

void bp_buffer_free(bp_heap *heap, bp_buffer *buffer) {
    bp_release(heap, buffer->data, buffer->bytes, 1);
    *buffer = (bp_buffer){0};
}

void bp_buffer_touch(const bp_buffer *buffer) {
    enum { LEAST_PAGE_BYTES = 4096 };
    volatile unsigned char *bytes = buffer->data;
    for (size_t i = 0; i < buffer->bytes; i += LEAST_PAGE_BYTES) bytes[i] = bytes[i];
}
