/* Radix sorts. */
#ifndef BP_SORT_SORT_H
#define BP_SORT_SORT_H

#include "base/context.h"
#include "sort/keys.h"

#define BP_UNKNOWN_LIMITS ((bp_pair){0, 0})

/* Sorts by (a, b), on the context's threads if there are many. `scratch` grows from the context's heap; if it cannot,
 * the result is false and the pairs are as they were. `limits` exceed every a and every b, or are BP_UNKNOWN_LIMITS. */
bool bp_sort_pairs(bp_context *context, const bp_key_placer *placer, bp_pair *pairs, size_t count, bp_pair limits,
                   bp_buffer *scratch);

/* Sorts distinct ids in place, without allocating. */
void bp_sort_ids(uint32_t *ids, size_t count);

#endif
