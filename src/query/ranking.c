#include "query/ranking.h"

#include "query/best_first.h"
#include "query/scratch.h"

enum {
    LEAST_CASTS_TO_INTERLEAVE = 4, /* fewer are faster one by one, and make no ray packet */
    RANKED_ON_STACK = 32
};

bool bp_stream_row(const bp_forest *forest, bp_hit_stream *stream) {
    const double settled = bp_shape_is_cast(stream->question->shape)
                               ? bp_view_kernel(forest->world, 1)->stream_hits(forest, stream)
                               : BP_NOTHING_SETTLED;
    return settled == BP_ALL_SETTLED || bp_walk_best_first(forest, stream, settled);
}

static double take_no_more(bp_hit_stream *stream, const bp_ranked *hit) {
    (void)hit;
    return stream->question->limit;
}

bool bp_first_hit_in_double(const bp_forest *forest, bp_question *cast, double settled, bp_ranked *hit) {
    bp_hit_stream stream = bp_stream_of(cast, 1, take_no_more);
    const bool had_memory = bp_walk_best_first(forest, &stream, settled);
    *hit = stream.wanted == 0 ? stream.last : BP_NOTHING_RANKED;
    return had_memory;
}

void bp_write_normals(const bp_world *world, const bp_question *cast, const bp_ranked *hits, size_t count, void *to) {
    const size_t size = bp_view_dimensions(world) * sizeof(double);
    for (size_t i = 0; i < count; i++) {
        const bp_double_box box = bp_view_box(world, hits[i].slot);
        double normal[BP_AXES];
        bp_normal_of_impact(cast, &box, normal);
        memcpy((char *)to + i * size, normal, size);
    }
}

/* ---- A row's hits in one list ---- */

typedef struct hit_list {
    bp_hit_stream stream;
    bp_query_scratch room;
    size_t count;
} hit_list;

static double append_hit(bp_hit_stream *stream, const bp_ranked *hit) {
    hit_list *list = (hit_list *)stream;
    if (!bp_scratch_reserve(&list->room, list->count + 1, sizeof *hit, list->count)) return -1;
    ((bp_ranked *)list->room.data)[list->count++] = *hit;
    return INFINITY;
}

/* `settled` is NULL if no kernel has tried the row. */
static void list_row(bp_ranking *ranking, size_t row, bp_question *question, const double *settled) {
    const bp_forest *forest = &ranking->batch->forest;
    bp_ranked on_stack[RANKED_ON_STACK];
    hit_list list = {bp_stream_of(question, ranking->batch->max_hits, append_hit),
                     {forest->world, on_stack, sizeof on_stack, NULL},
                     0};
    if (ranking->status != BP_OK) return;
    const bool had_memory =
        settled ? bp_walk_best_first(forest, &list.stream, *settled) : bp_stream_row(forest, &list.stream);
    if (had_memory && list.room.data)
        ranking->take(ranking, row, question, list.room.data, list.count);
    else
        bp_ranking_fail(ranking, BP_ERR_MEMORY);
    bp_scratch_release(&list.room);
}

static void take_over_row(bp_ranking *ranking, size_t row, bp_question *question, double settled) {
    list_row(ranking, row, question, &settled);
}

/* ---- Many rows ---- */

static BP_NOINLINE void rank_one_by_one(bp_ranking *ranking, bool first_hits_only) {
    const bp_batch *batch = ranking->batch;
    for (size_t row = ranking->begin; row < ranking->end; row++) {
        bp_question question;
        bp_ranked hit;
        batch->read(batch, row, &question);
        if (!first_hits_only)
            list_row(ranking, row, &question, NULL);
        else if (bp_first_hit(&batch->forest, &question, &hit))
            ranking->take(ranking, row, &question, &hit, hit.id != BP_NO_ID);
        else
            bp_ranking_fail(ranking, BP_ERR_MEMORY);
    }
}

static void rank_many_nearest(bp_ranking *ranking, const bp_query_kernel *kernel) {
    bp_query_scratch room = {.world = ranking->batch->forest.world};
    if (bp_scratch_reserve(&room, 2 * BP_SHORTLIST_PLACES(ranking->batch->max_hits), sizeof(bp_ranked), 0))
        kernel->many_nearest(ranking, room.data);
    else
        bp_ranking_fail(ranking, BP_ERR_MEMORY);
    bp_scratch_release(&room);
}

bp_status bp_rank_rows(bp_ranking *ranking, const bp_batch *batch, bp_range rows) {
    *ranking = (bp_ranking){batch, rows.begin, rows.end, BP_OK, ranking->take, take_over_row};
    const bp_query_kernel *kernel = bp_view_kernel(batch->forest.world, batch->count);
    const bool first_hits_only = bp_shape_is_cast(batch->shape) && batch->max_hits == 1;
    if (batch->shape == BP_SHAPE_NEAREST && batch->max_hits <= BP_FEW_NEAREST)
        kernel->few_nearest(ranking);
    else if (batch->shape == BP_SHAPE_NEAREST && batch->max_hits <= BP_MANY_NEAREST)
        rank_many_nearest(ranking, kernel);
    else if (first_hits_only && rows.end - rows.begin >= LEAST_CASTS_TO_INTERLEAVE)
        kernel->first_hits(ranking);
    else
        rank_one_by_one(ranking, first_hits_only);
    return ranking->status;
}
