/* The short forms that answer many rows, and the one for the nearest to one point. */
#include "base/float_mode.h"
#include "pairs.h"
#include "query/gather.h"
#include "query/ranking.h"
#include "query/short_form.h"

typedef struct short_batch {
    bp_batch batch;
    float max_distance;

    /* The output is one of these. */
    bp_hit *hits; /* k for each row */
    size_t k;
    uint8_t *flags;
    uint32_t *ids; /* of one row, with its distances unless those are NULL */
    float *distances;
    size_t *count;

    bp_atomic lacks_memory;
} short_batch;

/* ---- Rows ---- */

static void read_short_row(const bp_batch *batch, size_t row, bp_question *question) {
    const void *numbers = bp_row(&batch->shapes, row);
    const bp_scope *scope = bp_batch_scope(batch, row);
    if (batch->shape == BP_SHAPE_NEAREST)
        bp_ask_in_float(question, BP_SHAPE_NEAREST, numbers, numbers, ((const short_batch *)batch)->max_distance,
                        scope);
    else
        bp_ask_cast(question, numbers, scope);
    question->flags = batch->flags;
}

BP_INLINE void begin_short_region(const bp_batch *batch, size_t row, bp_region_query *region) {
    const void *numbers = bp_row(&batch->shapes, row);
    const bp_scope *scope = bp_batch_scope(batch, row);
    region->kernel = bp_view_kernel(batch->forest.world, batch->count);
    if (batch->shape == BP_SHAPE_BOX) {
        bp_region_begin_short_box(region, &batch->forest, numbers, scope);
    } else {
        const bp_sphere *sphere = numbers;
        bp_ask_in_float(&region->question, BP_SHAPE_SPHERE, sphere->center, sphere->center, sphere->radius, scope);
        bp_region_begin(region, &batch->forest);
    }
}

BP_INLINE bool row_is_valid(uint32_t shape, const void *numbers) {
    if (shape == BP_SHAPE_BOX_CAST) return bp_cast_is_valid(numbers);
    if (shape == BP_SHAPE_BOX) return bp_wide_is_valid(bp_wide_load(numbers));
    return shape == BP_SHAPE_SPHERE ? bp_sphere_is_usable(numbers) : bp_point_is_valid(numbers);
}

/* A batch as the caller gave it. */
typedef struct short_rows {
    uint32_t shape, flags;
    const void *rows;
    size_t row_size, count;
    const bp_scope *scopes;
    size_t scope_count;
} short_rows;

BP_INLINE bp_status check_short_rows(bp_batch *batch, const bp_world *world, short_rows asked, bool has_output) {
    if (!world) return BP_ERR_ARGUMENT;
    if (!bp_count_fits(asked.count)) return BP_ERR_LIMIT;
    if ((asked.count > 0 && !(asked.rows && has_output)) ||
        !bp_batch_begin(batch, asked.count, asked.scopes, asked.scope_count))
        return BP_ERR_ARGUMENT;
    for (size_t i = 0; i < asked.scope_count; i++)
        if (asked.scopes[i].flags != 0) return BP_ERR_ARGUMENT;
    batch->read = read_short_row;
    batch->shapes = (bp_rows){asked.rows, asked.row_size, BP_FLOAT};
    batch->max_hits = 1;
    batch->shape = asked.shape;
    batch->flags = asked.flags | BP_SHORT_FORM;
    for (size_t row = 0; row < asked.count; row++)
        if (!row_is_valid(asked.shape, bp_row(&batch->shapes, row)))
            return asked.shape == BP_SHAPE_BOX ? BP_ERR_BOX : BP_ERR_ARGUMENT;
    return BP_OK;
}

BP_INLINE bp_status run_short_batch(short_batch *job, const bp_world *world, bp_task task) {
    if (job->batch.count == 0) return BP_OK;
    if (!bp_batch_open(&job->batch, world)) return BP_ERR_MEMORY;
    job->lacks_memory = (bp_atomic){0};
    bp_batch_run(&job->batch, task, job);
    return bp_atomic_load(&job->lacks_memory) ? BP_ERR_MEMORY : BP_OK;
}

/* ---- Casts and nearest queries ---- */

BP_INLINE bp_hit short_hit(const bp_ranked *hit) { return (bp_hit){hit->id, (float)hit->distance}; }

static void write_short_hits(bp_ranking *ranking, size_t row, const bp_question *question, const bp_ranked *hits,
                             size_t count) {
    const short_batch *job = (const short_batch *)ranking->batch;
    if (job->hits) {
        bp_hit *out = job->hits + row * job->k;
        for (size_t i = 0; i < job->k; i++) out[i] = short_hit(i < count ? &hits[i] : &BP_NOTHING_RANKED);
    } else if (question->flags & BP_ANY_HIT) {
        job->flags[row] = count > 0;
    } else {
        for (size_t i = 0; i < count; i++) job->ids[i] = hits[i].id;
        for (size_t i = 0; job->distances && i < count; i++) job->distances[i] = (float)hits[i].distance;
        *job->count = count;
    }
}

static void BP_CALL rank_task(void *context, uint32_t task) {
    short_batch *job = context;
    bp_ranking ranking;
    ranking.take = write_short_hits;
    if (bp_rank_rows(&ranking, &job->batch, bp_batch_range(&job->batch, task)) != BP_OK)
        bp_atomic_store(&job->lacks_memory, true);
}

/* One of the outputs is NULL. */
static BP_NOINLINE bp_status cast_many(const bp_world *world, const bp_cast *casts, size_t count,
                                       const bp_scope *scopes, size_t scope_count, bp_hit *hits, uint8_t *flags) {
    short_batch job;
    job.hits = hits;
    job.k = 1;
    job.flags = flags;
    const short_rows asked = {BP_SHAPE_BOX_CAST, flags ? BP_ANY_HIT : 0, casts, sizeof *casts, count, scopes,
                              scope_count};
    const bp_status status = check_short_rows(&job.batch, world, asked, hits || flags);
    return status == BP_OK ? run_short_batch(&job, world, rank_task) : status;
}

/* The same for one row, which needs no batch. The benchmark's game needs this. */
static BP_NOINLINE bp_status cast_one(const bp_world *world, const bp_cast *cast, const bp_scope *scope, bp_hit *hit,
                                      uint8_t *flag) {
    if (!world || !cast || !(hit || flag) || !scope || scope->flags != 0 || !bp_cast_is_valid(cast))
        return BP_ERR_ARGUMENT;
    bp_question question;
    bp_forest forest;
    bp_ranked first;
    bp_ask_cast(&question, cast, scope);
    if (flag) question.flags |= BP_ANY_HIT;
    if (!bp_view_forest(&forest, world, scope, true) || !bp_first_hit(&forest, &question, &first)) return BP_ERR_MEMORY;
    if (flag)
        *flag = first.id != BP_NO_ID;
    else
        *hit = short_hit(&first);
    return BP_OK;
}

BP_INLINE bp_status cast_rows(const bp_world *world, const bp_cast *casts, size_t count, const bp_scope *scopes,
                              size_t scope_count, bp_hit *hits, uint8_t *flags) {
    const bool switched = bp_mode_enter();
    const bp_status status = count == 1 && scope_count <= 1
                                 ? cast_one(world, casts, scope_count > 0 ? scopes : &bp_default_scope, hits, flags)
                                 : cast_many(world, casts, count, scopes, scope_count, hits, flags);
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_world_cast_first(const bp_world *world, const bp_cast *casts, size_t count, const bp_scope *scopes,
                                      size_t scope_count, bp_hit *out) {
    return cast_rows(world, casts, count, scopes, scope_count, out, NULL);
}

bp_status BP_CALL bp_world_cast_any(const bp_world *world, const bp_cast *casts, size_t count, const bp_scope *scopes,
                                    size_t scope_count, uint8_t *out) {
    return cast_rows(world, casts, count, scopes, scope_count, NULL, out);
}

/* The job has its output, k and max_distance. */
static BP_NOINLINE bp_status find_nearest(short_batch *job, const bp_world *world, const float *points, size_t count,
                                          const bp_scope *scopes, size_t scope_count) {
    const short_rows asked = {BP_SHAPE_NEAREST, 0, points, BP_AXES * sizeof *points, count, scopes, scope_count};
    const bp_status status = check_short_rows(&job->batch, world, asked, job->hits || job->ids || job->k == 0);
    if (status != BP_OK) return status;
    if (!job->count && (!bp_count_fits(job->k) || (uint64_t)count * job->k > SIZE_MAX / sizeof(bp_hit)))
        return BP_ERR_LIMIT;
    if (!(job->max_distance >= 0)) return BP_ERR_ARGUMENT;
    if (job->k == 0 && job->count) *job->count = 0;
    job->batch.max_hits = bp_min_size(job->k, bp_max_size(bp_view_box_count(world), 1));
    return job->k > 0 ? run_short_batch(job, world, rank_task) : BP_OK;
}

bp_status BP_CALL bp_world_nearest(const bp_world *world, const float *points, size_t count, size_t k,
                                   float max_distance, const bp_scope *scopes, size_t scope_count, bp_hit *out) {
    short_batch job;
    job.max_distance = max_distance;
    job.hits = out;
    job.k = k;
    job.ids = NULL;
    job.count = NULL;
    const bool switched = bp_mode_enter();
    const bp_status status = find_nearest(&job, world, points, count, scopes, scope_count);
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_world_query_nearest(const bp_world *world, const float point[3], float max_distance, uint64_t mask,
                                         uint32_t *ids, float *distances, size_t k, size_t *count) {
    if (!count) return BP_ERR_ARGUMENT;
    short_batch job;
    job.max_distance = max_distance;
    job.hits = NULL;
    job.k = k;
    job.ids = ids;
    job.distances = distances;
    job.count = count;
    const bool switched = bp_mode_enter();
    const bp_status status = find_nearest(&job, world, point, 1, &(bp_scope){mask, 0, 0, 0}, 1);
    bp_mode_leave(switched);
    return status;
}

/* ---- Is anything there? ---- */

static void BP_CALL flag_task(void *context, uint32_t task) {
    const short_batch *job = context;
    const bp_batch *batch = &job->batch;
    const bp_range rows = bp_batch_range(batch, task);
    bp_region_query region;
    for (size_t row = rows.begin; row < rows.end; row++) {
        begin_short_region(batch, row, &region);
        job->flags[row] = bp_region_next_slots(&region, 1) > 0;
    }
}

static BP_NOINLINE bp_status overlap_any(const bp_world *world, const bp_aabb *boxes, size_t count,
                                         const bp_scope *scopes, size_t scope_count, uint8_t *out) {
    short_batch job;
    job.flags = out;
    const short_rows asked = {BP_SHAPE_BOX, 0, boxes, sizeof *boxes, count, scopes, scope_count};
    const bp_status status = check_short_rows(&job.batch, world, asked, out != NULL);
    return status == BP_OK ? run_short_batch(&job, world, flag_task) : status;
}

bp_status BP_CALL bp_world_overlap_any(const bp_world *world, const bp_aabb *boxes, size_t count,
                                       const bp_scope *scopes, size_t scope_count, uint8_t *out) {
    const bool switched = bp_mode_enter();
    const bp_status status = overlap_any(world, boxes, count, scopes, scope_count, out);
    bp_mode_leave(switched);
    return status;
}

/* ---- Everything that is there ---- */

typedef struct pair_filling {
    bp_gathering gathering;
    bp_pair_list *list;
} pair_filling;

static bool make_room_for_pairs(bp_gathering *gathering, size_t count) {
    bp_pair_list *list = ((pair_filling *)gathering)->list;
    if (!bp_pair_list_reserve(list, count)) return false;
    list->count = count;
    return true;
}

static void copy_to_pairs(const bp_gathering *gathering, const bp_records *records) {
    bp_pair *pairs = bp_pair_list_data(((const pair_filling *)gathering)->list);
    size_t place = records->first_hit;
    for (const uint32_t *word = records->words; word < records->words + records->word_count;) {
        const uint32_t row = *word++;
        for (uint32_t left = *word++; left > 0; left--) pairs[place++] = (bp_pair){row, *word++};
    }
}

static BP_NOINLINE bp_status find_overlaps(const bp_world *world, const short_rows *asked, bp_pairs *out) {
    bp_batch batch;
    const bp_status status = out ? check_short_rows(&batch, world, *asked, true) : BP_ERR_ARGUMENT;
    if (status != BP_OK) return status;
    batch.max_hits = SIZE_MAX;
    pair_filling job = {{&batch, bp_pairs_limit(out), 0, begin_short_region, make_room_for_pairs, copy_to_pairs},
                        bp_pairs_refill(out, BP_PAIRS_BETWEEN)};
    if (batch.count == 0) return BP_OK;
    return bp_batch_open(&batch, world) ? bp_gather(&job.gathering) : BP_ERR_MEMORY;
}

static bp_status overlap_all(const bp_world *world, const short_rows *asked, bp_pairs *out) {
    const bool switched = bp_mode_enter();
    const bp_status status = find_overlaps(world, asked, out);
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_world_overlap_boxes(const bp_world *world, const bp_aabb *boxes, size_t count,
                                         const bp_scope *scopes, size_t scope_count, bp_pairs *out) {
    return overlap_all(world, &(short_rows){BP_SHAPE_BOX, 0, boxes, sizeof *boxes, count, scopes, scope_count}, out);
}

bp_status BP_CALL bp_world_overlap_spheres(const bp_world *world, const bp_sphere *spheres, size_t count,
                                           const bp_scope *scopes, size_t scope_count, bp_pairs *out) {
    return overlap_all(world, &(short_rows){BP_SHAPE_SPHERE, 0, spheres, sizeof *spheres, count, scopes, scope_count},
                       out);
}
