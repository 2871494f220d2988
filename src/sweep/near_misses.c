/* Two sides whose boxes overlap on each axis but hardly ever on all, as the walls of nested shells do. They nearly meet
 * along some line, where no grid thins them out and bytes cannot tell them apart. The k-d search can, since each split
 * drops whatever does not reach a half's own boxes. */
#include "sweep/counters.h"
#include "sweep/worker.h"

enum { PAIRS_PER_BOX = 4 /* that there is room for */ };

static uint32_t conflicts_of(const bp_job *job, const bp_region *region, size_t side, uint32_t index) {
    const bp_region_side *boxes = &region->sides[side];
    const uint32_t tags = region->tags_in_use ? job->tags[bp_member(boxes->members, index)] & region->tags_in_use : 0;
    return tags | (boxes->began_earlier ? boxes->began_earlier[index] : 0U);
}

/* The pairs are of places in the two sides. */
static BP_NOINLINE void report(bp_worker *worker, const bp_region *region, bp_pair_span pairs) {
    bp_outbox outbox;
    bp_outbox_open(&outbox, worker->job, worker->out);
    for (const bp_pair *pair = pairs.data; pair < pairs.data + pairs.count; pair++)
        bp_outbox_add_if(
            &outbox, bp_member(region->sides[0].members, pair->a), bp_member(region->sides[1].members, pair->b),
            !(conflicts_of(worker->job, region, 0, pair->a) & conflicts_of(worker->job, region, 1, pair->b)));
    bp_outbox_flush(&outbox);
}

BP_NOINLINE bool bp_search_near_misses(bp_worker *worker, const bp_region *region, const bp_frame *frame) {
    bp_job *job = worker->job;
    bp_heap *heap = &job->context->heap;
    const uint32_t count = bp_region_count(region);
    if (count >= BP_KD_ID_LIMIT / (2 * PAIRS_PER_BOX)) return false;
    if (!bp_buffer_reserve(heap, &worker->fallback_items, count, sizeof(bp_aabb), 0))
        return !bp_job_end(job, BP_OUT_OF_MEMORY);
    bp_aabb *boxes = worker->fallback_items.data;
    for (uint32_t i = 0; i < count; i++) boxes[i] = bp_input_box(job->source, frame, bp_region_member(region, i));

    const uint32_t first = region->sides[0].members.count;
    bp_near_miss_memory *memory = &worker->near_misses;
    memory->pairs.heap = heap;
    memory->pairs.count = 0;
    const bp_request request = {
        .source = {{boxes, NULL, first}, {boxes + first, NULL, count - first}, .between = true, .axes = BP_ALL_AXES},
        .out = &memory->pairs,
        .max_pairs = (size_t)PAIRS_PER_BOX * count};
    bp_job own = {.request = &request,
                  .source = &request.source,
                  .context = job->context,
                  .kernel = job->kernel,
                  .members = {NULL, count}};
    const bp_outcome outcome = bp_kd_run(&memory->kd, &own, 1, &memory->partners, request.max_pairs);
    BP_COUNT(bp_sweep_counters.near_miss_searches, outcome == BP_RUNNING);
    if (outcome == BP_RUNNING) report(worker, region, bp_pair_list_span(&memory->pairs));
    if (outcome == BP_OUT_OF_MEMORY) bp_job_end(job, outcome);
    return outcome == BP_RUNNING || outcome == BP_OUT_OF_MEMORY;
}
