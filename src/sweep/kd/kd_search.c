/* Chooses between the k-d search and a sweep with a sort, and runs the former's steps. */
#include "sweep/kd/kd_search.h"

#include "base/tasks.h"
#include "sweep/kd/kd_job.h"
#include "sweep/small.h"
#include "sweep/tags.h"

#ifdef BP_CHECKED
bp_kd_counts bp_kd_counters;
#endif

enum {
    LEAST_BOXES = 1024, /* fewer would notice the cost of the sample */
    BOXES_PER_TASK = 2048,
    ROOM_PER_ESTIMATE = 3,
    SEARCHES_SAT_OUT = 16
};

void bp_kd_trim(bp_kd *kd, bp_heap *heap) {
    bp_kd_task *tasks = kd->tasks.data;
    for (uint32_t i = 0; i < kd->task_count; i++) bp_buffer_free(heap, &tasks[i].memory);
    bp_buffer_free(heap, &kd->tasks);
    bp_buffer_free(heap, &kd->rows);
    *kd = (bp_kd){0};
}

static bool reserve_memory(bp_kd *kd, bp_kd_job *job, bp_buffer *partners, size_t overlaps) {
    bp_heap *heap = &job->search->context->heap;
    const size_t count = job->search->members.count;
    const size_t row_count = job->search->source->first.count;
    const size_t lost_in_claims = 4 * count + (size_t)job->task_count * (BP_KD_CLAIM + 2 * BP_KD_PADDING);
    const size_t room = overlaps + lost_in_claims;
    /* An estimate wavers from frame to frame, so half of the room will do if it is there already. */
    if ((partners->bytes / sizeof(uint32_t) < room - overlaps / 2 &&
         !bp_buffer_reserve_tightly(heap, partners, room, sizeof(uint32_t), 0)) ||
        !bp_buffer_reserve_tightly(heap, &kd->rows, row_count + BP_KD_PADDING, sizeof(bp_kd_row), 0) ||
        !bp_buffer_reserve(heap, &kd->tasks, job->task_count, sizeof(bp_kd_task), kd->task_count))
        return bp_job_end(job->search, BP_OUT_OF_MEMORY);
    job->partners = partners->data;
    job->partner_room = bp_min_size(partners->bytes / sizeof(uint32_t), room) - BP_KD_PADDING;
    job->rows = kd->rows.data;
    const size_t written = job->search->members.ids ? 0 : row_count;
    memset(job->rows + written, 0, (row_count + BP_KD_PADDING - written) * sizeof *job->rows);
    job->tasks = kd->tasks.data;
    for (; kd->task_count < job->task_count; kd->task_count++) job->tasks[kd->task_count] = (bp_kd_task){0};
    return true;
}

bp_outcome bp_kd_run(bp_kd *kd, bp_job *search, uint32_t tasks, bp_buffer *partners, size_t room) {
    bp_kd_job job = {.search = search, .task_count = tasks, .rounded = bp_source_is_rounded(search->source)};
    if (reserve_memory(kd, &job, partners, room)) bp_kd_load(&job);
    if (!bp_job_is_over(search)) bp_kd_write_rows(&job);
    if (!bp_job_is_over(search)) bp_kd_output(&job);
    return (bp_outcome)bp_atomic_load(&search->outcome);
}

static BP_NOINLINE bp_outcome run_kd_search(bp_search *search, bp_kd *kd, const bp_request *request, size_t overlaps) {
    bp_job job = bp_job_for(search, request);
    if (bp_source_has_filters(job.source) && !bp_make_tags(&job, &search->tags))
        return (bp_outcome)bp_atomic_load(&job.outcome);
    const uint32_t tasks = bp_task_count(search->context, job.members.count, BP_SHRINKABLE(BOXES_PER_TASK, 8));
    return bp_kd_run(kd, &job, tasks, &search->sort_scratch, ROOM_PER_ESTIMATE * overlaps);
}

static bool may_use_kd(const bp_request *request, bp_members members) {
    const bp_source *source = &request->source;
    if (members.count < BP_SHRINKABLE(LEAST_BOXES, 16U) || bp_source_count(source) >= BP_KD_ID_LIMIT ||
        request->sweep_axis != BP_AXIS_AUTO || source->axes != BP_ALL_AXES || (source->layout && source->layout->balls))
        return false;
    for (uint32_t i = 1; members.ids && i < members.count; i++) BP_ASSERT(members.ids[i - 1] < members.ids[i]);
    return true;
}

static bp_status sweep_and_sort(bp_search *search, const bp_request *request) {
    const bp_source *source = &request->source;
    const bp_status status = bp_search_run(search, request);
    const bp_pair limits = {source->first.count, source->between ? source->second.count : source->first.count};
    return status == BP_OK ? bp_search_sort(search, request->out, limits) : status;
}

/* Returns BP_GAVE_UP also if the k-d search would not pay. */
static bp_outcome try_kd_search(bp_search *search, bp_kd *kd, const bp_request *request, uint32_t count) {
    /* A search of as many boxes as the last is taken for the next frame of the same scene. */
    if (count != kd->last_count) kd->searches_to_sit_out = 0;
    if (count == kd->last_count && kd->was_sparse) return BP_GAVE_UP;
    if (kd->searches_to_sit_out > 0) {
        kd->searches_to_sit_out--;
        return BP_GAVE_UP;
    }
    size_t overlaps = 0;
    const bp_outcome sampled = bp_kd_estimate_overlaps(search, request, &kd->rows, &overlaps);
    if (sampled != BP_RUNNING) return sampled;
    const bp_outcome outcome = run_kd_search(search, kd, request, overlaps);
    BP_COUNT(bp_kd_counters.finished, outcome == BP_RUNNING);
    BP_COUNT(bp_kd_counters.given_up, outcome == BP_GAVE_UP);
    if (outcome == BP_GAVE_UP) kd->searches_to_sit_out = BP_SHRINKABLE(SEARCHES_SAT_OUT, 0U);
    return outcome;
}

static BP_NOINLINE bp_status search_by_either(bp_search *search, bp_kd *kd, const bp_request *request) {
    const bp_members members = bp_request_members(request);
    if (!may_use_kd(request, members)) return sweep_and_sort(search, request);

    const bp_outcome outcome = try_kd_search(search, kd, request, members.count);
    const bp_status status =
        outcome == BP_GAVE_UP ? sweep_and_sort(search, request) : bp_search_status(search, request, outcome);
    kd->last_count = status == BP_OK ? members.count : 0;
    kd->was_sparse = !bp_kd_is_dense(search, request, (double)request->out->count);
    return status;
}

bp_status bp_search_in_order(bp_search *search, bp_kd *kd, const bp_request *request) {
    BP_ASSERT(request->out && request->out->count == 0);
    return bp_small_search_is_sorted(&request->source, bp_request_members(request).count)
               ? bp_search_run(search, request)
               : search_by_either(search, kd, request);
}
