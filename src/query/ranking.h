/* Casts and nearest queries: which walk answers which row. */
#ifndef BP_QUERY_RANKING_H
#define BP_QUERY_RANKING_H

#include "query/batch.h"

BP_INLINE bp_hit_stream bp_stream_of(bp_question *question, size_t wanted,
                                     double (*take)(bp_hit_stream *stream, const bp_ranked *hit)) {
    return (bp_hit_stream){take, question, wanted, {BP_NOTHING_SETTLED, 0, 0}};
}

/* Hands one row's hits to a stream. Returns false without memory. */
bool bp_stream_row(const bp_forest *forest, bp_hit_stream *stream);

/* The slow half of the next function. */
bool bp_first_hit_in_double(const bp_forest *forest, bp_question *cast, double settled, bp_ranked *hit);

/* Stores a cast's first hit, or BP_NOTHING_RANKED. Returns false without memory. */
BP_INLINE bool bp_first_hit(const bp_forest *forest, bp_question *cast, bp_ranked *hit) {
    const double settled = bp_view_kernel(forest->world, 1)->first_hit(forest, cast, hit);
    return settled == BP_ALL_SETTLED || bp_first_hit_in_double(forest, cast, settled, hit);
}

/* Packed doubles in the world's dimensions, at any alignment. */
void bp_write_normals(const bp_world *world, const bp_question *cast, const bp_ranked *hits, size_t count, void *to);

BP_INLINE void bp_ranking_fail(bp_ranking *ranking, bp_status status) {
    ranking->status = status;
    ranking->end = 0;
}

/* Gives the hits of each of a range of rows to ranking->take, which is all that the caller has to fill in. */
bp_status bp_rank_rows(bp_ranking *ranking, const bp_batch *batch, bp_range rows);

#endif
