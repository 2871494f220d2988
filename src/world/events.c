/* A pair has ended if it is a pair no longer, and begun if it was none before. Both are plain tests on the boxes of the
 * other moment, so events need neither a hash of the pairs nor a sort of them all. */
#include "world/events.h"

#include "world/counters.h"

enum {
    CHUNK = 1024,
    FETCH_AHEAD = 160 /* so far, because the boxes of most pairs are in the cache already */
};

#define PAIRS_PER_TASK BP_SHRINKABLE(8192U, 8U)

typedef struct collection {
    const bp_world *world;
    bp_moment moment;
    bp_pair_list *pairs, *events;
    uint32_t tasks;
    size_t found[BP_MAX_TASKS];
} collection;

static bool new_rules_forbid(const bp_world *world, bp_pair pair, bp_moment moment) {
    const bp_state either = bp_states(&world->slots)[pair.a] | bp_states(&world->slots)[pair.b];
    return (either & BP_NEW_RULES) &&
           ((either & BP_REBORN) || !bp_rules_may_pair(&world->rules, &world->slots, pair, moment));
}

/* Lists which of a chunk's pairs are none at the moment. `readable` pairs follow `pairs`. */
BP_INLINE size_t find_changed(const collection *job, const bp_pair *pairs, size_t readable, float margin,
                              bool check_rules, bool fetches, uint16_t *changed) {
    const bp_aabb *boxes = bp_boxes(&job->world->slots, job->moment);
    const size_t count = bp_min_size(readable, CHUNK);
    const size_t ahead = bp_min_size(readable - count, FETCH_AHEAD);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (fetches) {
            bp_prefetch_box(&boxes[pairs[i + ahead].a]);
            bp_prefetch_box(&boxes[pairs[i + ahead].b]);
        }
        const bool apart = bp_boxes_apart(&boxes[pairs[i].a], &boxes[pairs[i].b], margin);
        const bool is_changed = apart | (check_rules && new_rules_forbid(job->world, pairs[i], job->moment));
        changed[found] = (uint16_t)i;
        found += is_changed;
    }
    return found;
}

static size_t sift_chunk(const collection *job, const bp_pair *pairs, size_t readable, uint16_t *changed) {
    const bp_slots *slots = &job->world->slots;
    const float margin = (float)job->world->padding.margins[job->moment];
    if (margin != 0 || slots->any_new_rules)
        return find_changed(job, pairs, readable, margin, slots->any_new_rules, true, changed);
    return bp_slots_need_fetching(slots) ? find_changed(job, pairs, readable, 0, false, true, changed)
                                         : find_changed(job, pairs, readable, 0, false, false, changed);
}

/* Moves the changed pairs to the front of the task's share. */
static void BP_CALL sift_task(void *context, uint32_t task) {
    collection *job = context;
    const bp_range share = bp_task_range(job->pairs->count, job->tasks, task);
    bp_pair *pairs = bp_pair_list_data(job->pairs);
    size_t front = share.begin;
    for (size_t first = share.begin; first < share.end; first += CHUNK) {
        uint16_t changed[CHUNK];
        const size_t count = sift_chunk(job, pairs + first, share.end - first, changed);
        for (size_t i = 0; i < count; i++, front++) {
            const bp_pair held = pairs[front];
            pairs[front] = pairs[first + changed[i]];
            pairs[first + changed[i]] = held;
        }
    }
    job->found[task] = front - share.begin;
}

static void BP_CALL name_task(void *context, uint32_t task) {
    const collection *job = context;
    size_t place = job->events->count;
    for (uint32_t earlier = 0; earlier < task; earlier++) place += job->found[earlier];
    bp_slots_name_pairs(&job->world->slots,
                        bp_pair_list_data(job->pairs) + bp_task_range(job->pairs->count, job->tasks, task).begin,
                        job->found[task], bp_pair_list_data(job->events) + place);
}

bp_status bp_collect_events(bp_world *world, bp_pair_list *pairs, bp_moment moment, bp_pair_list *events) {
    BP_COUNT(bp_world_counts.pairs_sifted, pairs->count);
    if (pairs->count == 0) return BP_OK;
    collection job;
    job.world = world;
    job.moment = moment;
    job.pairs = pairs;
    job.events = events;
    job.tasks = bp_task_count(&world->context, job.pairs->count, PAIRS_PER_TASK);
    bp_run_tasks(&world->context, sift_task, &job, job.tasks);
    size_t total = 0;
    for (uint32_t task = 0; task < job.tasks; task++) total += job.found[task];
    if (total == 0) return BP_OK;
    if (!bp_pair_list_reserve(events, total)) return bp_fail_memory(&world->context);
    bp_run_tasks(&world->context, name_task, &job, job.tasks);
    events->count += total;
    return BP_OK;
}
