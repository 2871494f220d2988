/* Radix sorts. */
#ifndef BP_BASE_SORT_H
#define BP_BASE_SORT_H

#include "base/context.h"

/* Sorts by (a, b), on the context's threads if there are many. `scratch` grows from the context's heap; if it cannot,
 * the result is false and the pairs are as they were. */
bool bp_sort_pairs(bp_context *context, bp_pair *pairs, size_t count, bp_buffer *scratch);

/* Sorts distinct ids in place, without allocating. */
void bp_sort_ids(uint32_t *ids, size_t count);

#endif
