/* A pair has ended if it is a pair no longer, and begun if it was none before. Both are plain tests on the boxes of the
 * other moment, so events need neither a hash of the pairs nor a sort of them all. */
#include "world/candidates.h"

#include "world/counters.h"

enum {
    BLOCK = 64,
    FETCH_AHEAD = 160 /* so far, because the boxes of most pairs are in the cache already */
};

#define PAIRS_PER_TASK BP_SHRINKABLE(8192U, 8U)

typedef struct collection {
    bp_contents contents;
    bp_moment moment;
    bp_pair_list *pairs, *events;
    uint32_t tasks;
    size_t found[BP_MAX_TASKS];
} collection;

static bool new_rules_forbid(const bp_contents *contents, bp_pair pair, bp_moment moment) {
    const bp_state either = bp_states(contents->slots)[pair.a] | bp_states(contents->slots)[pair.b];
    return (either & BP_NEW_RULES) &&
           ((either & BP_REBORN) || !bp_rules_may_pair(contents->rules, contents->slots, pair, moment));
}

BP_INLINE bool are_apart(bp_snapshot snapshot, bp_pair pair, bool has_margin, bool doubles) {
    const void *a = bp_stored_box_at(snapshot.boxes, pair.a, doubles);
    const void *b = bp_stored_box_at(snapshot.boxes, pair.b, doubles);
    if (!doubles) return bp_boxes_apart(a, b, has_margin ? (float)snapshot.margin : 0);
    if (!has_margin) return !bp_double_boxes_overlap(a, b);
    return !bp_any_overlap(bp_snapshot_box(snapshot, pair.a, true), bp_snapshot_box(snapshot, pair.b, true), true);
}

/* Moves the changed pairs to the front of a share, and returns their number. They are first collected as bits, since
 * loads may wait behind a store whose place depends on a test. */
BP_INLINE size_t sift_as(const collection *job, bp_pair *pairs, size_t count, bool is_plain, bool fetches,
                         bool doubles) {
    const bp_snapshot snapshot = bp_snapshot_at(&job->contents, job->moment);
    const bool check_rules = !is_plain && job->contents.slots->any_new_rules;
    size_t front = 0;
    for (size_t first = 0; first < count; first += BLOCK) {
        bp_pair *block = pairs + first;
        const size_t size = bp_min_size(count - first, BLOCK);
        const bp_pair *upcoming = block + bp_min_size(count - first - size, FETCH_AHEAD);
        uint64_t changed = 0;
        for (size_t i = 0; i < size; i++) {
            if (fetches) {
                bp_snapshot_prefetch(snapshot, upcoming[i].a, doubles);
                bp_snapshot_prefetch(snapshot, upcoming[i].b, doubles);
            }
            const bool apart = are_apart(snapshot, block[i], !is_plain, doubles);
            changed |= (uint64_t)(apart | (check_rules && new_rules_forbid(&job->contents, block[i], job->moment)))
                       << i;
        }
        if (changed == UINT64_MAX && front == first) { /* as in a load */
            front += BLOCK;
            continue;
        }
        for (; changed; changed &= changed - 1, front++) {
            const bp_pair held = pairs[front];
            pairs[front] = block[bp_lowest_bit(changed)];
            block[bp_lowest_bit(changed)] = held;
        }
    }
    return front;
}

BP_INLINE size_t sift(const collection *job, bp_pair *pairs, size_t count, bool doubles) {
    const bp_slots *slots = job->contents.slots;
    if (job->contents.padding->margins[job->moment] != 0 || slots->any_new_rules)
        return sift_as(job, pairs, count, false, true, doubles);
    return bp_slots_need_fetching(slots) ? sift_as(job, pairs, count, true, true, doubles)
                                         : sift_as(job, pairs, count, true, false, doubles);
}

static void BP_CALL sift_task(void *context, uint32_t task) {
    collection *job = context;
    const bp_range share = bp_task_range(job->pairs->count, job->tasks, task);
    bp_pair *pairs = bp_pair_list_data(job->pairs) + share.begin;
    const size_t count = share.end - share.begin;
    job->found[task] =
        job->contents.slots->holds_doubles ? sift(job, pairs, count, true) : sift(job, pairs, count, false);
}

static void BP_CALL name_task(void *context, uint32_t task) {
    const collection *job = context;
    size_t place = job->events->count;
    for (uint32_t earlier = 0; earlier < task; earlier++) place += job->found[earlier];
    bp_slots_name_pairs(job->contents.slots,
                        bp_pair_list_data(job->pairs) + bp_task_range(job->pairs->count, job->tasks, task).begin,
                        job->found[task], bp_pair_list_data(job->events) + place);
}

/* Appends to `events`, as ids, those of the pairs that are no pair at the given moment. Reorders them. */
static bp_status collect_events(const bp_contents *contents, bp_context *context, bp_pair_list *pairs, bp_moment moment,
                                bp_pair_list *events) {
    BP_COUNT(bp_world_counts.pairs_sifted, pairs->count);
    if (pairs->count == 0) return BP_OK;
    collection job;
    job.contents = *contents;
    job.moment = moment;
    job.pairs = pairs;
    job.events = events;
    job.tasks = bp_task_count(context, job.pairs->count, PAIRS_PER_TASK);
    bp_run_tasks(context, sift_task, &job, job.tasks);
    size_t total = 0;
    for (uint32_t task = 0; task < job.tasks; task++) total += job.found[task];
    if (total == 0) return BP_OK;
    if (!bp_pair_list_reserve(events, total)) return bp_fail_memory(context);
    bp_run_tasks(context, name_task, &job, job.tasks);
    events->count += total;
    return BP_OK;
}

bp_status bp_step_plainly(const bp_contents *contents, bp_search *search, const bp_group *group,
                          bp_candidates *candidates, bp_changes *changes) {
    bp_pair_list *pairs = &candidates->list;
    bp_status status = candidates->are_pairs ? BP_OK : bp_search_group(contents, search, group, BP_THEN, pairs);
    if (status == BP_OK) status = collect_events(contents, search->context, pairs, BP_NOW, &changes->ended);
    if (status == BP_OK) status = bp_search_group(contents, search, group, BP_NOW, pairs);
    if (status == BP_OK) status = collect_events(contents, search->context, pairs, BP_THEN, &changes->begun);
    candidates->are_pairs = status == BP_OK;
    return status;
}

void bp_candidates_drop_resting(bp_candidates *candidates, const bp_slots *slots) {
    const bp_state *states = bp_states(slots);
    bp_pair *pairs = bp_pair_list_data(&candidates->list);
    size_t kept = 0;
    for (size_t i = 0; i < candidates->list.count; i++) {
        const bp_pair pair = pairs[kept] = pairs[i];
        kept += ((states[pair.a] & (BP_AWAKE | BP_EDITED)) != 0) & ((states[pair.b] & (BP_AWAKE | BP_EDITED)) != 0);
    }
    candidates->list.count = kept;
}

void bp_candidates_renumber(bp_candidates *candidates, const uint32_t *new_slots) {
    bp_pair *pairs = bp_pair_list_data(&candidates->list);
    for (size_t i = 0; candidates->are_pairs && i < candidates->list.count; i++)
        pairs[i] = bp_ordered_pair(new_slots[pairs[i].a], new_slots[pairs[i].b]);
}
