/* A caller's bp_query, checked and opened as a batch. */
#ifndef BP_QUERY_REQUEST_H
#define BP_QUERY_REQUEST_H

#include "query/batch.h"
#include "query/region.h"

typedef struct bp_query_request {
    bp_batch batch;
    uint32_t dimensions, plane_count, depth;
    const uint32_t *skip;
    size_t skip_count;
    bp_rows directions, limits; /* a stride of 0 shares a row */
    size_t skip_step;           /* 0 if all rows share one list */
    bp_query_scratch skip_table;
} bp_query_request;

/* Records a failure in the context. Only a request that has opened must be closed. */
bp_status bp_query_open(bp_query_request *request, bp_context *context, const bp_world *world, const bp_query *given);

BP_INLINE void bp_query_close(const bp_query_request *request) { bp_scratch_release(&request->skip_table); }

/* For one box or one sphere, with no more than a scope, a few ids to skip and BP_UNORDERED: what a game asks for each
 * entity. Returns false for any other query and for a faulty one, which are left to bp_query_open. The JavaScript rows
 * "by a move and a query for each" need this. */
bool bp_query_read_plain_region(const bp_world *world, const bp_query *query, bp_question *question);

/* The batch is that of a request. */
void bp_query_begin_region(const bp_batch *batch, size_t row, bp_region_query *region);

#endif
