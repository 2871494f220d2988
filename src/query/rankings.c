/* Batches of casts and of nearest queries. */
#include "base/float_mode.h"
#include "query/batch.h"
#include "sort/hits.h"

/* Fewer casts than this would leave most flights of a ranking empty. */
enum { LEAST_CASTS_TO_INTERLEAVE = 8 };

typedef struct ranking_job {
    bp_batch batch;
    bp_ranking all;
} ranking_job;

static bp_ranking share_of_task(const ranking_job *job, uint32_t task) {
    const bp_range range = bp_batch_range(&job->batch, task);
    bp_ranking share = job->all;
    share.count = range.end - range.begin;
    share.scopes = bp_batch_scope(&job->batch, range.begin);
    share.scope_step = job->batch.scope_step;
    if (share.casts) share.casts += range.begin;
    if (share.points) share.points += range.begin * BP_AXES;
    if (share.hits) share.hits += range.begin * share.k;
    if (share.flags) share.flags += range.begin;
    return share;
}

/* ---- Casts ---- */

static void BP_CALL cast_task(void *context, uint32_t task) {
    const ranking_job *job = context;
    const bp_ranking share = share_of_task(job, task);
    bp_view_kernel(job->batch.world, job->batch.count)->rank_casts(&job->batch.forest, &share);
}

BP_INLINE bp_status open_casts(bp_batch *batch, const bp_world *world, const bp_cast *casts, size_t count,
                               const bp_scope *scopes, size_t scope_count, const void *out) {
    const bp_status status = bp_batch_check(batch, world, count, casts && out, scopes, scope_count);
    if (status != BP_OK || count == 0 || !casts) return status;
    for (size_t i = 0; i < count; i++)
        if (!bp_cast_is_valid(&casts[i])) return BP_ERR_ARGUMENT;
    return bp_batch_open(batch) ? BP_OK : BP_ERR_MEMORY;
}

static BP_NOINLINE bp_status cast_first(const bp_world *world, const bp_cast *casts, size_t count,
                                        const bp_scope *scopes, size_t scope_count, bp_hit *out) {
    ranking_job job;
    const bp_status status = open_casts(&job.batch, world, casts, count, scopes, scope_count, out);
    if (status != BP_OK || count == 0) return status;
    job.all = (bp_ranking){.casts = casts, .k = 1, .hits = out};
    bp_batch_run(&job.batch, cast_task, &job);
    return BP_OK;
}

static BP_NOINLINE bp_status cast_any(const bp_world *world, const bp_cast *casts, size_t count, const bp_scope *scopes,
                                      size_t scope_count, uint8_t *out) {
    ranking_job job;
    const bp_status status = open_casts(&job.batch, world, casts, count, scopes, scope_count, out);
    if (status != BP_OK) return status;
    if (count < LEAST_CASTS_TO_INTERLEAVE) {
        for (size_t i = 0; i < count; i++)
            out[i] = bp_view_kernel(world, 1)->is_blocked(&job.batch.forest, bp_batch_scope(&job.batch, i), &casts[i]);
    } else {
        job.all = (bp_ranking){.casts = casts, .k = 1, .flags = out};
        bp_batch_run(&job.batch, cast_task, &job);
    }
    return BP_OK;
}

bp_status BP_CALL bp_world_cast_first(const bp_world *world, const bp_cast *casts, size_t count, const bp_scope *scopes,
                                      size_t scope_count, bp_hit *out) {
    const bool switched = bp_mode_enter();
    const bp_status status = cast_first(world, casts, count, scopes, scope_count, out);
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_world_cast_any(const bp_world *world, const bp_cast *casts, size_t count, const bp_scope *scopes,
                                    size_t scope_count, uint8_t *out) {
    const bool switched = bp_mode_enter();
    const bp_status status = cast_any(world, casts, count, scopes, scope_count, out);
    bp_mode_leave(switched);
    return status;
}

/* ---- Nearest ---- */

static void fill_after_last_hit(bp_hit *hits, size_t k) {
    size_t place = 0;
    while (place < k && hits[place].id != BP_NO_ID) place++;
    for (; place < k; place++) hits[place] = BP_NO_HIT;
}

static void BP_CALL nearest_task(void *context, uint32_t task) {
    const ranking_job *job = context;
    const bp_ranking share = share_of_task(job, task);
    bp_view_kernel(job->batch.world, job->batch.count)->rank_points(&job->batch.forest, &share);
    for (size_t i = 0; share.k > BP_FEW_HITS && i < share.count; i++)
        fill_after_last_hit(share.hits + i * share.k, share.k);
}

static BP_NOINLINE bp_status find_nearest(const bp_world *world, const float *points, size_t count, size_t k,
                                          float max_distance, const bp_scope *scopes, size_t scope_count, bp_hit *out) {
    ranking_job job;
    const bp_status status = bp_batch_check(&job.batch, world, count, points && (out || k == 0), scopes, scope_count);
    if (status != BP_OK) return status;
    if (!bp_count_fits(k) || (uint64_t)count * k > SIZE_MAX / sizeof *out) return BP_ERR_LIMIT;
    if (!(max_distance >= 0)) return BP_ERR_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (!bp_point_is_valid(points + i * BP_AXES)) return BP_ERR_ARGUMENT;
    if (count == 0 || k == 0) return BP_OK;
    if (!bp_batch_open(&job.batch)) return BP_ERR_MEMORY;
    job.all = (bp_ranking){.points = points, .max_distance = max_distance, .k = k, .hits = out};
    bp_batch_run(&job.batch, nearest_task, &job);
    return BP_OK;
}

bp_status BP_CALL bp_world_nearest(const bp_world *world, const float *points, size_t count, size_t k,
                                   float max_distance, const bp_scope *scopes, size_t scope_count, bp_hit *out) {
    const bool switched = bp_mode_enter();
    const bp_status status = find_nearest(world, points, count, k, max_distance, scopes, scope_count, out);
    bp_mode_leave(switched);
    return status;
}
