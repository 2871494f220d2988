/* The pairs that a rival in C has found. It makes room first, so that its inner loop can store without a branch. */
#ifndef BENCH_PAIR_BUFFER_H
#define BENCH_PAIR_BUFFER_H

#include "harness/must.h"

typedef struct pair_buffer {
    bp_pair *data;
    size_t count, capacity;
} pair_buffer;

/* Returns the end of the pairs, after which there is room for so many more. */
static inline bp_pair *pair_buffer_room(pair_buffer *buffer, size_t more) {
    if (buffer->count + more >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->count + more) + 1;
        buffer->data = must_resize(buffer->data, buffer->capacity, sizeof(bp_pair));
    }
    return buffer->data + buffer->count;
}

static inline void pair_buffer_end_at(pair_buffer *buffer, const bp_pair *end) {
    buffer->count = (size_t)(end - buffer->data);
}

static inline bp_pair_span pair_buffer_span(const pair_buffer *buffer) {
    return (bp_pair_span){buffer->data, buffer->count};
}

#endif
