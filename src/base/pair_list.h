/* A growable array of pairs. */
#ifndef BP_BASE_PAIR_LIST_H
#define BP_BASE_PAIR_LIST_H

#include "base/context.h"

#include <bp/core.h>

/* Zeros and a heap make an empty one. */
typedef struct bp_pair_list {
    bp_heap *heap;
    bp_buffer buffer;
    size_t count;
} bp_pair_list;

static inline bp_pair *bp_pair_list_data(const bp_pair_list *list) { return list->buffer.data; }
static inline bp_pair_span bp_pair_list_span(const bp_pair_list *list) {
    return (bp_pair_span){bp_span_data(list->buffer.data), list->count};
}

/* Makes room for `extra` more pairs. */
static inline bool bp_pair_list_reserve(bp_pair_list *list, size_t extra) {
    return bp_buffer_reserve(list->heap, &list->buffer, list->count + extra, sizeof(bp_pair), list->count);
}

bool bp_pair_list_append(bp_pair_list *list, const bp_pair *pairs, size_t count);

/* Call after filling a list whose buffer had `bytes_before`. If it had to grow it may be nearly full again: this grows
 * it now rather than in some later frame. */
bool bp_pair_list_leave_room(bp_pair_list *list, size_t bytes_before);

void bp_pair_list_free(bp_pair_list *list);

/* An integer that orders as (a, b) does. */
static inline uint64_t bp_pair_key(bp_pair pair) { return (uint64_t)pair.a << 32 | pair.b; }

static inline bp_pair bp_ordered_pair(uint32_t a, uint32_t b) { return (bp_pair){a < b ? a : b, a < b ? b : a}; }

#endif
