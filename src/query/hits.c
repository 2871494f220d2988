/* bp_world_query, and the object that it fills. */
#include "base/float_mode.h"
#include "query/gather.h"
#include "query/ranking.h"
#include "query/request.h"

struct bp_hits {
    bp_context context;
    bp_hit_lists lists;
    bp_buffer starts, ids, distances, normals;
};

static const size_t no_starts[1] = {0};
static const uint32_t no_ids[1] = {0};
static const bp_hit_lists no_lists = {.hits.ids = no_ids, .starts = no_starts};

bp_status BP_CALL bp_hits_create(const bp_config *config, bp_hits **out) {
    if (!out) return BP_ERR_ARGUMENT;
    bp_status status;
    *out = bp_object_create(config, sizeof **out, &status);
    if (*out) (*out)->lists = no_lists;
    return status;
}

void BP_CALL bp_hits_trim(bp_hits *hits) {
    if (!hits) return;
    bp_heap *heap = &hits->context.heap;
    hits->lists = no_lists;
    bp_buffer_free(heap, &hits->starts);
    bp_buffer_free(heap, &hits->ids);
    bp_buffer_free(heap, &hits->distances);
    bp_buffer_free(heap, &hits->normals);
}

void BP_CALL bp_hits_destroy(bp_hits *hits) {
    if (!hits) return;
    bp_hits_trim(hits);
    bp_object_destroy(&hits->context, sizeof *hits);
}

const bp_hit_lists *BP_CALL bp_hits_lists(const bp_hits *hits) { return hits ? &hits->lists : &no_lists; }

bp_error BP_CALL bp_hits_error(const bp_hits *hits) { return bp_context_error(hits ? &hits->context : NULL); }

static uint32_t normal_size_of(const bp_query_request *request) {
    return request->batch.flags & BP_NORMALS ? request->dimensions : 0;
}

/* Makes room for the hits and shows it in the lists. The ids' buffer keeps what it holds, if it is large enough. */
BP_INLINE bool make_room_for_lists(bp_hits *out, size_t rows, size_t count, bool is_ranked, size_t normal_size) {
    bp_heap *heap = &out->context.heap;
    if (!bp_buffer_reserve(heap, &out->starts, rows + 1, sizeof(size_t), 0) ||
        !bp_buffer_reserve(heap, &out->ids, bp_max_size(count, BP_FEW_IDS), sizeof(uint32_t), 0) ||
        !bp_buffer_reserve(heap, &out->distances, is_ranked ? count : 0, sizeof(double), 0) ||
        !bp_buffer_reserve(heap, &out->normals, count * normal_size, sizeof(double), 0))
        return false;
    const bp_hit_span hits = {count, bp_span_data(out->ids.data), is_ranked ? bp_span_data(out->distances.data) : NULL,
                              normal_size > 0 ? bp_span_data(out->normals.data) : NULL};
    out->lists = (bp_hit_lists){hits, rows, out->starts.data};
    size_t *starts = out->starts.data;
    starts[0] = 0;
    starts[rows] = count;
    return true;
}

/* ---- Many rows ---- */

typedef struct filling {
    bp_gathering gathering;
    bp_hits *out;
} filling;

static bool make_room_in_lists(bp_gathering *gathering, size_t count) {
    const bp_batch *batch = gathering->batch;
    return make_room_for_lists(((filling *)gathering)->out, batch->count, count, bp_shape_is_ranked(batch->shape),
                               gathering->normal_size);
}

/* Most rows have one, which needs no call. */
BP_INLINE void copy_elements(void *to, const void *from, size_t count, size_t size) {
    if (count == 1)
        memcpy(to, from, size);
    else
        memcpy(to, from, count * size);
}

/* Each row writes only where it ends, so no two tasks write one place. */
static void copy_to_lists(const bp_gathering *gathering, const bp_records *records) {
    const bp_hits *out = ((const filling *)gathering)->out;
    const size_t normal_size = gathering->normal_size;
    const size_t doubles = bp_shape_is_ranked(gathering->batch->shape) + normal_size;
    const size_t words_in_hit = 1 + doubles * BP_WORDS_IN_DOUBLE;
    const uint32_t *end = records->words + records->word_count;
    size_t *ends = (size_t *)out->starts.data + 1;
    for (const uint32_t *record = records->words; record < end; record += BP_RECORD_HEAD + record[1] * words_in_hit)
        ends[record[0]] = record[1];
    for (size_t row = records->rows.begin, sum = records->first_hit; row < records->rows.end; row++)
        ends[row] = sum += ends[row];
    for (const uint32_t *record = records->words; record < end; record += BP_RECORD_HEAD + record[1] * words_in_hit) {
        const size_t count = record[1];
        if (count == 0) continue;
        const size_t first = ends[record[0]] - count;
        const uint32_t *ids = record + BP_RECORD_HEAD;
        copy_elements((uint32_t *)out->ids.data + first, ids, count, sizeof *ids);
        if (doubles > 0) copy_elements((double *)out->distances.data + first, ids + count, count, sizeof(double));
        if (doubles > 1)
            memcpy((double *)out->normals.data + first * normal_size, ids + count * (1 + BP_WORDS_IN_DOUBLE),
                   count * normal_size * sizeof(double));
    }
}

static BP_NOINLINE bp_status fill_with_rows(const bp_query_request *request, bp_hits *out) {
    filling job = {{&request->batch, out->context.max_pairs, normal_size_of(request), bp_query_begin_region,
                    make_room_in_lists, copy_to_lists},
                   out};
    return bp_gather(&job.gathering);
}

/* ---- One row, which goes straight to its place. The bindings ask most of theirs so. ---- */

BP_INLINE bp_status fill_with_ids(bp_region_query *region, size_t max_hits, bp_hits *out) {
    bp_query_scratch list = {region->forest->world, out->ids.data, out->ids.bytes, NULL};
    size_t count = 0;
    bp_status status = bp_region_list(region, max_hits, &list, &count) ? BP_OK : BP_ERR_MEMORY;
    if (count > out->context.max_pairs) status = BP_ERR_LIMIT;
    if (status == BP_OK && !make_room_for_lists(out, 1, count, false, 0)) status = BP_ERR_MEMORY;
    if (status == BP_OK && list.block && count > 0) memcpy(out->ids.data, list.data, count * sizeof(uint32_t));
    bp_scratch_release(&list);
    return status;
}

static BP_NOINLINE bp_status fill_with_region(const bp_batch *batch, bp_hits *out) {
    bp_region_query region;
    bp_query_begin_region(batch, 0, &region);
    return fill_with_ids(&region, batch->max_hits, out);
}

/* Returns false if the query is not of that kind. */
static BP_NOINLINE bool fill_with_plain_region(const bp_world *world, const bp_query *query, bp_hits *out,
                                               bp_status *status) {
    bp_region_query region;
    bp_forest forest;
    if (!bp_query_read_plain_region(world, query, &region.question)) return false;
    *status = BP_ERR_MEMORY;
    if (!bp_view_forest(&forest, world, &region.question.scope, true)) return true;
    region.kernel = bp_view_kernel(world, 1);
    bp_region_begin(&region, &forest);
    *status = fill_with_ids(&region, SIZE_MAX, out);
    return true;
}

typedef struct ranked_filling {
    bp_ranking ranking;
    bp_hits *out;
} ranked_filling;

static void fill_with_ranked(bp_ranking *ranking, size_t row, const bp_question *question, const bp_ranked *hits,
                             size_t count) {
    bp_hits *out = ((ranked_filling *)ranking)->out;
    const size_t normal_size = normal_size_of((const bp_query_request *)ranking->batch);
    if (count > out->context.max_pairs || !make_room_for_lists(out, row + 1, count, true, normal_size)) {
        bp_ranking_fail(ranking, count > out->context.max_pairs ? BP_ERR_LIMIT : BP_ERR_MEMORY);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        ((uint32_t *)out->ids.data)[i] = hits[i].id;
        ((double *)out->distances.data)[i] = hits[i].distance;
    }
    if (normal_size > 0) bp_write_normals(ranking->batch->forest.world, question, hits, count, out->normals.data);
}

/* ---- Any query ---- */

static bp_status explain_filling(bp_hits *out, bp_status status) {
    if (status == BP_ERR_LIMIT)
        return bp_fail(&out->context, status, "more hits than max_pairs: raise it in the bp_config, or ask for fewer");
    return status == BP_OK ? BP_OK : bp_fail_memory(&out->context);
}

static BP_NOINLINE bp_status fill_hits(const bp_world *world, const bp_query *query, bp_hits *out) {
    bp_query_request request;
    bp_status status = bp_query_open(&request, &out->context, world, query);
    if (status != BP_OK || request.batch.count == 0) return status;
    if (request.batch.count > 1) {
        status = fill_with_rows(&request, out);
    } else if (bp_shape_is_ranked(request.batch.shape)) {
        ranked_filling job;
        job.ranking.take = fill_with_ranked;
        job.out = out;
        status = bp_rank_rows(&job.ranking, &request.batch, (bp_range){0, 1});
    } else {
        status = fill_with_region(&request.batch, out);
    }
    bp_query_close(&request);
    return explain_filling(out, status);
}

bp_status BP_CALL bp_world_query(const bp_world *world, const bp_query *query, bp_hits *out) {
    if (!out) return BP_ERR_ARGUMENT;
    out->lists = no_lists;
    const bool switched = bp_mode_enter();
    bp_status status;
    status = fill_with_plain_region(world, query, out, &status) ? explain_filling(out, status)
                                                                : fill_hits(world, query, out);
    bp_mode_leave(switched);
    return status;
}
