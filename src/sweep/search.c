#include "sweep/search.h"

#include "sweep/small.h"
#include "sweep/tags.h"
#include "sweep/worker.h"

enum { BOXES_PER_WORKER = 4096 };

void bp_search_init(bp_search *search, bp_context *context) {
    *search = (bp_search){.context = context, .kernel = bp_select_kernel(BP_KERNEL_BEST)};
    search->brief_kernel = bp_select_brief_kernel(search->kernel);
}

static void free_worker(bp_worker *worker, bp_heap *heap) {
    for (int depth = 0; depth < BP_MAX_DEPTH; depth++) {
        bp_partition_free(&worker->partitions[depth], heap);
        bp_buffer_free(heap, &worker->region_members[depth]);
    }
    for (int level = 0; level < BP_MAX_DIVISIONS; level++) bp_buffer_free(heap, &worker->classes[level]);
    bp_buffer_free(heap, &worker->own_pairs.buffer);
    bp_buffer_free(heap, &worker->blocks);
    bp_buffer_free(heap, &worker->cell_memory);
    bp_buffer_free(heap, &worker->fallback_items);
    bp_kd_trim(&worker->near_misses.kd, heap);
    bp_buffer_free(heap, &worker->near_misses.partners);
    bp_buffer_free(heap, &worker->near_misses.pairs.buffer);
}

void bp_search_trim(bp_search *search) {
    bp_heap *heap = &search->context->heap;
    bp_worker *workers = search->workers.data;
    for (uint32_t i = 0; i < search->worker_count; i++) free_worker(&workers[i], heap);
    bp_buffer_free(heap, &search->workers);
    bp_buffer_free(heap, &search->tags);
    bp_buffer_free(heap, &search->sort_scratch);
    search->worker_count = 0;
}

bp_status bp_search_cap_kernel(bp_search *search, int32_t kernel) {
    const bp_kernel *chosen = bp_select_kernel(kernel);
    if (!chosen) return bp_fail(search->context, BP_ERR_ARGUMENT, "unknown kernel");
    search->kernel = chosen;
    search->brief_kernel = bp_select_brief_kernel(chosen);
    return BP_OK;
}

int32_t bp_search_kernel_id(const bp_search *search) { return search->kernel->id; }

static bool hire_team(bp_search *search, bp_job *job, bp_team *team) {
    bp_heap *heap = &search->context->heap;
    const uint32_t size = bp_task_count(search->context, job->members.count, BP_SHRINKABLE(BOXES_PER_WORKER, 8));
    if (!bp_buffer_reserve(heap, &search->workers, size, sizeof(bp_worker), search->worker_count))
        return bp_job_end(job, BP_OUT_OF_MEMORY);
    *team = (bp_team){search->workers.data, size};
    for (; search->worker_count < size; search->worker_count++)
        memset(&team->workers[search->worker_count], 0, sizeof(bp_worker));

    bp_pair_list *out = job->request->out;
    job->shares_output = out && size > 1;
    if (job->shares_output) bp_atomic_store(&job->pair_count, out->count);
    for (bp_worker *worker = team->workers; worker < team->workers + size; worker++) {
        worker->job = job;
        worker->own_pairs.heap = heap;
        worker->own_pairs.count = 0;
        worker->out = job->shares_output ? &worker->own_pairs : out;
    }
    return true;
}

static void BP_CALL gather_task(void *context, uint32_t task) {
    const bp_worker *workers = context;
    const bp_pair_list *own = &workers[task].own_pairs;
    const bp_pair_list *out = workers->job->request->out;
    size_t place = out->count;
    for (uint32_t earlier = 0; earlier < task; earlier++) place += workers[earlier].own_pairs.count;
    if (own->count > 0) memcpy(bp_pair_list_data(out) + place, bp_pair_list_data(own), own->count * sizeof(bp_pair));
}

/* Grows the output for the pairs that did not fit. It has room next time, so the tasks' lists are not kept. */
static void gather_pairs(bp_job *job, bp_team team) {
    bp_pair_list *out = job->request->out;
    size_t spilled = 0;
    for (uint32_t task = 0; task < team.size; task++) spilled += team.workers[task].own_pairs.count;
    out->count = bp_atomic_load(&job->pair_count) - spilled;
    if (spilled == 0) return;
    if (!bp_pair_list_reserve(out, spilled)) {
        bp_job_end(job, BP_OUT_OF_MEMORY);
        return;
    }
    bp_run_tasks(job->context, gather_task, team.workers, team.size);
    out->count += spilled;
    for (uint32_t task = 0; task < team.size; task++) bp_pair_list_free(&team.workers[task].own_pairs);
}

static void search_cells(bp_search *search, bp_job *job) {
    bp_team team;
    if (!bp_make_tags(job, &search->tags) || !hire_team(search, job, &team)) return;
    const bp_region everything = {
        .sides = {{.members = job->members}}, .side_count = 1, .tags_in_use = job->tags_in_use, .copies = 1};
    bp_search_region(team, &everything);
    if (job->shares_output && !bp_job_is_over(job)) gather_pairs(job, team);
}

/* Bad input outranks the failures that can hide it. */
bp_status bp_search_status(bp_search *search, const bp_request *request, bp_outcome outcome) {
    if (outcome == BP_RUNNING || outcome == BP_STOPPED_BY_VISITOR) return BP_OK;
    if (outcome == BP_TOO_MANY_PAIRS) return bp_fail_pair_limit(search->context);
    const bp_status status = request->members ? BP_OK : bp_source_diagnose(&request->source, search->context);
    return status != BP_OK ? status : bp_fail_memory(search->context);
}

BP_INLINE bp_outcome run_job(bp_search *search, bp_job *job, bool is_small) {
    bp_pair_list *out = job->request->out;
    const size_t bytes_before = out ? out->buffer.bytes : 0;
    if (is_small)
        bp_search_small(job);
    else
        search_cells(search, job);
    if (out && !bp_job_is_over(job) && !bp_pair_list_leave_room(out, bytes_before)) bp_job_end(job, BP_OUT_OF_MEMORY);
    return (bp_outcome)bp_atomic_load(&job->outcome);
}

bp_outcome bp_search_unchecked(bp_search *search, const bp_request *request) {
    bp_job job = bp_job_for(search, request);
    return run_job(search, &job, bp_job_is_small(&job));
}

bp_status bp_search_run(bp_search *search, const bp_request *request) {
    bp_job job = bp_job_for(search, request);
    const bool is_small = bp_job_is_small(&job);
    const bp_status status = is_small && !request->members ? bp_source_diagnose(job.source, job.context) : BP_OK;
    return status != BP_OK ? status : bp_search_status(search, request, run_job(search, &job, is_small));
}

bp_status bp_search_sort(bp_search *search, bp_pair_list *list, bp_pair limits) {
    const bp_key_placer *placer = &bp_search_kernel_for(search, list->count)->key_placer;
    if (list->count < 2 ||
        bp_sort_pairs(search->context, placer, bp_pair_list_data(list), list->count, limits, &search->sort_scratch))
        return BP_OK;
    return bp_fail_memory(search->context);
}

bp_buffer *bp_search_idle_memory(bp_search *search) {
    bp_worker *workers = search->workers.data;
    return search->worker_count == 1 ? &workers->partitions[0].records : &search->sort_scratch;
}
