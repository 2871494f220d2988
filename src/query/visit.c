/* bp_world_visit. */
#include "base/float_mode.h"
#include "query/ranking.h"
#include "query/region.h"
#include "query/request.h"

typedef struct row_visit {
    bp_hit_stream stream;
    const bp_query_request *request;
    bp_query_visitor visit;
    void *user;
    size_t row;
    double answer; /* the visitor's latest */
} row_visit;

static BP_NOINLINE double call_query_visitor(row_visit *self, const bp_hit_span *hits) {
    const bp_edit_guard guard = bp_view_guard(&self->request->batch.forest);
    const bool suspended = bp_mode_suspend();
    self->answer = self->visit(self->user, self->row, hits);
    bp_mode_resume(suspended);
    bp_view_check_guard(guard);
    return self->answer;
}

/* ---- Casts and nearest queries ---- */

static double visit_hit(bp_hit_stream *stream, const bp_ranked *hit) {
    row_visit *self = (row_visit *)stream;
    bp_hit_span hits = {1, &hit->id, &hit->distance, NULL};
    double normal[BP_AXES];
    if (stream->question->flags & BP_NORMALS) {
        bp_write_normals(self->request->batch.forest.world, stream->question, hit, 1, normal);
        hits.normals = normal;
    }
    return call_query_visitor(self, &hits);
}

typedef struct few_hits {
    bp_ranking ranking;
    bp_ranked hits[BP_FEW_NEAREST];
    size_t count;
} few_hits;

static void keep_few_hits(bp_ranking *ranking, size_t row, const bp_question *question, const bp_ranked *hits,
                          size_t count) {
    (void)row, (void)question;
    few_hits *kept = (few_hits *)ranking;
    memcpy(kept->hits, hits, count * sizeof *hits);
    kept->count = count;
}

/* The walks for a few hits are faster than a stream. Returns false without memory. */
static BP_NOINLINE bool visit_few_hits(row_visit *self) {
    few_hits kept;
    kept.ranking.take = keep_few_hits;
    if (bp_rank_rows(&kept.ranking, &self->request->batch, (bp_range){self->row, self->row + 1}) != BP_OK) return false;
    for (size_t i = 0; i < kept.count && bp_stream_offer(&self->stream, &kept.hits[i]); i++) continue;
    return true;
}

static bool visit_ranked_row(row_visit *self) {
    const bp_batch *batch = &self->request->batch;
    bp_question question;
    batch->read(batch, self->row, &question);
    self->stream = bp_stream_of(&question, batch->max_hits, visit_hit);
    const size_t few = batch->shape == BP_SHAPE_NEAREST ? BP_FEW_NEAREST : 1;
    return batch->max_hits <= few ? visit_few_hits(self) : bp_stream_row(&batch->forest, &self->stream);
}

/* ---- Regions ---- */

static bool visit_ids(void *self, const uint32_t *ids, size_t count) {
    return call_query_visitor(self, &(bp_hit_span){count, ids, NULL, NULL}) >= 0;
}

/* Which hits are the first so many is known only once all are. */
static BP_NOINLINE bool visit_first_ids(row_visit *self, bp_region_query *region) {
    uint32_t on_stack[BP_WALK_MOST];
    bp_query_scratch list = {region->forest->world, on_stack, sizeof on_stack, NULL};
    size_t count = 0;
    const bool had_memory = bp_region_list(region, self->request->batch.max_hits, &list, &count);
    if (count > 0) (void)visit_ids(self, list.data, count);
    bp_scratch_release(&list);
    return had_memory;
}

static BP_NOINLINE bool visit_region_row(row_visit *self) {
    const bp_batch *batch = &self->request->batch;
    bp_region_query region;
    bp_query_begin_region(batch, self->row, &region);
    if (batch->max_hits < bp_view_box_count(batch->forest.world)) return visit_first_ids(self, &region);
    bp_region_visit(&region, visit_ids, self);
    return true;
}

/* ---- All rows ---- */

static BP_NOINLINE bp_status visit_rows(const bp_world *world, const bp_query *query, bp_query_visitor visit,
                                        void *user, bp_context *context) {
    if (!visit) return bp_fail(context, BP_ERR_ARGUMENT, "the visitor is NULL");
    bp_query_request request;
    const bp_status status = bp_query_open(&request, context, world, query);
    if (status != BP_OK) return status;
    row_visit self = {.request = &request, .visit = visit, .user = user};
    bool had_memory = true;
    for (; had_memory && self.answer >= -INFINITY && self.row < request.batch.count; self.row++)
        had_memory = bp_shape_is_ranked(request.batch.shape) ? visit_ranked_row(&self) : visit_region_row(&self);
    bp_query_close(&request);
    return had_memory ? BP_OK : bp_fail_memory(context);
}

bp_status BP_CALL bp_world_visit(const bp_world *world, const bp_query *query, bp_query_visitor visit, void *user,
                                 bp_error *error) {
    bp_context context; /* only for its error */
    context.error = (bp_error){"", SIZE_MAX};
    const bool switched = bp_mode_enter();
    const bp_status status = visit_rows(world, query, visit, user, &context);
    bp_mode_leave(switched);
    if (status != BP_OK && error) *error = context.error;
    return status;
}
