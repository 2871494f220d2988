/* A query's working memory: on the stack while it is small, and then in a block that the world lends. */
#ifndef BP_QUERY_SCRATCH_H
#define BP_QUERY_SCRATCH_H

#include "query/view.h"

typedef struct bp_query_scratch {
    const bp_world *world;
    void *data;
    size_t bytes;
    bp_spare_block *block; /* NULL until it leaves the stack */
} bp_query_scratch;

bool bp_scratch_grow(bp_query_scratch *scratch, size_t count, size_t element_size, size_t kept);

/* Makes room for count elements and keeps the first `kept`. After a failure it is empty. */
BP_INLINE bool bp_scratch_reserve(bp_query_scratch *scratch, size_t count, size_t element_size, size_t kept) {
    return count <= scratch->bytes / element_size || bp_scratch_grow(scratch, count, element_size, kept);
}

BP_INLINE void bp_scratch_release(const bp_query_scratch *scratch) {
    if (BP_UNLIKELY(scratch->block != NULL)) bp_view_give_back(scratch->world, scratch->block);
}

#endif
