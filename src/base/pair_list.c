#include "base/pair_list.h"

#include <string.h>

/* On top of the buffer's own headroom, so that a list which is filled piecemeal grows by half each time. */
enum { GROWTH_DIVISOR = 5 };
enum { SPARE_DIVISOR = 8, SPARE_PAIRS = 256 };

bool bp_pair_list_append(bp_pair_list *list, const bp_pair *pairs, size_t count) {
    if (count == 0) return true;
    const bool fits = list->count + count <= list->buffer.bytes / sizeof *pairs;
    if (!fits && !bp_pair_list_reserve(list, count + list->count / GROWTH_DIVISOR)) return false;
    memcpy(bp_pair_list_data(list) + list->count, pairs, count * sizeof *pairs);
    list->count += count;
    return true;
}

bool bp_pair_list_leave_room(bp_pair_list *list, size_t bytes_before) {
    return list->buffer.bytes == bytes_before || bp_pair_list_reserve(list, list->count / SPARE_DIVISOR + SPARE_PAIRS);
}

void bp_pair_list_free(bp_pair_list *list) {
    bp_buffer_free(list->heap, &list->buffer);
    list->count = 0;
}
