/* Each edited box looks up where it was and where it is, so its pairs with resting boxes need not be kept. The tree
 * gives only the boxes that may overlap one of the two places and not the other; those are judged here. */
#include "world/probing.h"

#include "tree/probe.h"
#include "tree/summary.h"
#include "world/counters.h"
#include "world/pairing.h"

enum {
    FETCH_AHEAD = 32,
    SAMPLED_BOXES = 32,
    VISITS_PER_EVENT = 4 /* added to the budget: the other route would have to find that pair too */
};

#define PROBES_PER_TASK BP_SHRINKABLE(2048U, 4U)

enum { FIND_BEGUN = 1, FIND_ENDED = 2 };

typedef struct probing {
    bp_world *world;
    const bp_tree *tree;
    const bp_probe_list *list;
    bp_changes *changes;
    uint32_t tasks;
    uint64_t budget;
    bool filters_decided; /* every resting box has the same filter, so the root's summary is the last word */
    bp_atomic begun_count, status, too_slow;
} probing;

typedef struct prober {
    bp_probes probes;                    /* first: its callback finds the prober from it */
    bp_wide_box boxes[2][BP_PROBES_MAX]; /* as they pair, by moment */
    uint32_t slots[BP_PROBES_MAX];
    bp_zone *zones[BP_PROBES_MAX]; /* to narrow, or NULL */
    uint8_t purposes[BP_PROBES_MAX];
    bp_pair begun[BP_VISITS_MAX], ended[BP_VISITS_MAX];

    probing *job;
    uint64_t judged;
    bp_changes *out, own;
    bp_buffer levels;
} prober;

/* ---- Judging what the tree found ---- */

static bool may_pair(const probing *job, bp_pair pair, bp_moment moment) {
    const bp_world *world = job->world;
    return job->filters_decided ? !bp_rules_is_excluded(&world->rules, &world->slots, pair, moment)
                                : bp_rules_may_pair(&world->rules, &world->slots, pair, moment);
}

/* Keeps the pairs whose partner is not edited, since the search tells about those, and that the rules allow. */
static size_t keep_allowed(const probing *job, bp_pair *pairs, size_t count, bp_moment moment) {
    const bp_state *states = bp_states(&job->world->slots);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const bp_pair pair = pairs[kept] = pairs[i];
        kept += !(states[pair.b] & BP_EDITED) && may_pair(job, pair, moment);
    }
    return kept;
}

static bool keep_events(prober *self, size_t begun_count, size_t ended_count) {
    probing *job = self->job;
    begun_count = keep_allowed(job, self->begun, begun_count, BP_NOW);
    ended_count = keep_allowed(job, self->ended, ended_count, BP_THEN);
    self->probes.budget += (begun_count + ended_count) * VISITS_PER_EVENT;
    bp_slots_name_pairs(&job->world->slots, self->begun, begun_count, self->begun);
    bp_slots_name_pairs(&job->world->slots, self->ended, ended_count, self->ended);
    const size_t all_begun = job->tasks > 1 ? bp_atomic_add(&job->begun_count, begun_count) : self->out->begun.count;
    if (all_begun > job->world->context.max_pairs)
        bp_atomic_store(&job->status, BP_ERR_LIMIT);
    else if (!bp_pair_list_append(&self->out->begun, self->begun, begun_count) ||
             !bp_pair_list_append(&self->out->ended, self->ended, ended_count))
        bp_atomic_store(&job->status, BP_ERR_MEMORY);
    return bp_atomic_load(&job->status) == BP_OK;
}

/* Whether a pair that overlaps at both moments is still an event at the given one. */
static bool rules_make_event(const probing *job, bp_pair pair, bp_moment moment) {
    const bp_world *world = job->world;
    return (bp_states(&world->slots)[pair.a] & BP_REBORN) ||
           !bp_rules_may_pair(&world->rules, &world->slots, pair, moment == BP_NOW ? BP_THEN : BP_NOW);
}

static bool judge(bp_probes *probes, const bp_visits *found) {
    prober *self = (prober *)probes;
    const probing *job = self->job;
    const bp_slots *slots = &job->world->slots;
    const bp_filter *filters = job->filters_decided ? NULL : bp_filters(slots, BP_NOW);
    const bp_aabb *padded = bp_slots_have_skin(slots) ? bp_boxes(slots, BP_NOW) : NULL;
    const float margin = (float)job->world->padding.margins[BP_NOW];
    BP_COUNT(bp_world_counts.lanes_judged, found->count);
    probes->visited += found->count;
    self->judged += found->count;
    size_t begun_count = 0;
    size_t ended_count = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        const uint32_t probe = found->probes[i];
        const bp_node *leaf = bp_tree_node(job->tree, found->targets[i] / BP_FANOUT);
        const uint32_t lane = found->targets[i] % BP_FANOUT;
        const bp_pair pair = {self->slots[probe], leaf->children[lane]};
        bp_prefetch(&bp_states(slots)[pair.b]);
        if (filters) bp_prefetch_filter(&filters[pair.b]);
        const bp_wide_box partner =
            padded ? bp_wide_load(&padded[pair.b]) : bp_wide_grown(bp_node_wide_box(leaf, lane), margin);
        const bool overlaps = !bp_wide_apart(self->boxes[BP_NOW][probe], partner);
        const bool overlapped = !bp_wide_apart(self->boxes[BP_THEN][probe], partner);
        if (self->zones[probe]) bp_zone_avoid(self->zones[probe], self->boxes[BP_NOW][probe], partner);
        bool begins = overlaps & !overlapped;
        bool ends = overlapped & !overlaps;
        if (BP_UNLIKELY(overlaps & overlapped & slots->any_new_rules)) {
            begins = rules_make_event(job, pair, BP_NOW);
            ends = rules_make_event(job, pair, BP_THEN);
        }
        self->begun[begun_count] = self->ended[ended_count] = pair;
        begun_count += begins & ((self->purposes[probe] & FIND_BEGUN) != 0);
        ended_count += ends & ((self->purposes[probe] & FIND_ENDED) != 0);
    }
    return keep_events(self, begun_count, ended_count) && probes->visited <= probes->budget;
}

static bool count_only(bp_probes *probes, const bp_visits *found) {
    probes->visited += found->count;
    return true;
}

/* ---- Making probes ---- */

/* Returns false if no resting box may pair with the slot at either moment. */
static bool set_filter(prober *self, uint32_t slot, bp_state state) {
    const bp_slots *slots = &self->job->world->slots;
    const bp_node *root = bp_tree_root(self->job->tree);
    const bp_filter *now = &bp_filters(slots, BP_NOW)[slot];
    if (self->job->filters_decided) return bp_node_accepts(root, now);
    bp_filter *filter = &self->probes.filters[self->probes.count];
    *filter = *now;
    if (state & BP_NEW_RULES) bp_filter_widen(filter, &bp_filters(slots, BP_THEN)[slot]);
    self->probes.use_spaces |= filter->space != 0;
    return bp_node_accepts(root, filter);
}

BP_INLINE void add_probe(prober *self, uint32_t slot, const bp_wide_box boxes[2], bp_wide_box reach, bp_wide_box core,
                         uint8_t purpose, bp_zone *zone) {
    const bp_padding *padding = &self->job->world->padding;
    const uint32_t probe = self->probes.count++;
    self->slots[probe] = slot;
    self->purposes[probe] = purpose;
    self->zones[probe] = zone;
    self->boxes[BP_THEN][probe] = boxes[BP_THEN];
    self->boxes[BP_NOW][probe] = boxes[BP_NOW];
    self->probes.cores[probe] = bp_wide_narrow(core);
    self->probes.reaches[probe] =
        padding->margin + padding->skin == 0 ? bp_wide_narrow(reach) : bp_reach_of(padding, reach);
}

/* One probe covers both places, unless the box has jumped. `zone` may be NULL. */
static void add_probes_for(prober *self, uint32_t slot, bp_zone *zone) {
    const bp_world *world = self->job->world;
    const bp_state state = bp_states(&world->slots)[slot];
    if (zone) bp_zone_end(zone);
    if (!(state & (BP_LIVE | BP_EXISTED))) return;
    if (bp_filters(&world->slots, BP_NOW) && !set_filter(self, slot, state)) return;
    const bp_wide_box boxes[2] = {bp_pairing_box(world, slot, BP_THEN), bp_pairing_box(world, slot, BP_NOW)};
    const bp_wide_box no_core = bp_wide_load(&(bp_aabb){{NAN, NAN, NAN}, {NAN, NAN, NAN}});
    if (bp_wide_apart(boxes[BP_THEN], boxes[BP_NOW])) {
        self->probes.filters[self->probes.count + 1] = self->probes.filters[self->probes.count];
        if (state & BP_EXISTED) add_probe(self, slot, boxes, boxes[BP_THEN], no_core, FIND_ENDED, NULL);
        if (state & BP_LIVE) add_probe(self, slot, boxes, boxes[BP_NOW], no_core, FIND_BEGUN, NULL);
        return;
    }
    bp_wide_box reach = bp_wide_union(boxes[BP_THEN], boxes[BP_NOW]);
    bp_wide_box core = bp_wide_shared(boxes[BP_THEN], boxes[BP_NOW]);
    if (zone) {
        bp_zone_ahead(slot, boxes, &reach, &core);
        *zone = (bp_zone){bp_wide_narrow(reach), bp_wide_narrow(core), slot};
    }
    add_probe(self, slot, boxes, reach, state & BP_NEW_RULES ? no_core : core, FIND_BEGUN | FIND_ENDED, zone);
}

static bool probe_with(prober *self, const bp_probe_list *list, bp_range share) {
    const bp_world *world = self->job->world;
    const bp_slots *slots = &world->slots;
    const bp_filter *filters = bp_filters(slots, BP_NOW);
    const bp_kernel *kernel = bp_search_kernel_for(&world->search, list->count);
    self->probes.use_filters = filters && bp_tree_root(self->job->tree)->mixed;
    self->probes.visited = 0;
    const bool refuses_statics = filters && bp_tree_root(self->job->tree)->all_static && !slots->any_new_rules;
    for (size_t i = share.begin; i < share.end;) {
        self->probes.count = 0;
        self->probes.use_spaces = false;
        for (; i < share.end && self->probes.count + 2 <= BP_PROBES_MAX; i++) {
            if (refuses_statics && i >= list->zoned && (filters[list->slots[i]].flags & BP_FILTER_STATIC)) continue;
            const uint32_t upcoming = list->slots[bp_min_size(i + FETCH_AHEAD, share.end - 1)];
            bp_prefetch_box(&bp_boxes(slots, BP_NOW)[upcoming]);
            bp_prefetch_box(&bp_boxes(slots, BP_THEN)[upcoming]);
            bp_prefetch_filter(bp_filter_at(filters, upcoming));
            add_probes_for(self, list->slots[i], i < list->zoned ? &list->zones[list->places[i]] : NULL);
        }
        if (!bp_tree_probe(self->job->tree, kernel, &self->probes, self->levels.data)) return false;
    }
    return true;
}

/* ---- Tasks ---- */

static prober *prober_at(const bp_probers *probers, uint32_t task) { return (prober *)probers->tasks.data + task; }

static bool hire_probers(probing *job) {
    bp_probers *probers = &job->world->probers;
    bp_heap *heap = &job->world->context.heap;
    if (job->tasks > probers->count) {
        bp_probers_free(probers, heap);
        prober *tasks = bp_allocate(heap, job->tasks, sizeof *tasks);
        if (!tasks) return false;
        *probers =
            (bp_probers){{memset(tasks, 0, job->tasks * sizeof *tasks), job->tasks * sizeof *tasks}, job->tasks, 0};
    }
    for (uint32_t task = 0; task < job->tasks; task++) {
        prober *self = prober_at(probers, task);
        self->job = job;
        self->judged = 0;
        self->own.begun.heap = self->own.ended.heap = heap;
        self->own.begun.count = self->own.ended.count = 0;
        self->out = job->tasks > 1 ? &self->own : job->changes;
        if (!bp_buffer_reserve(heap, &self->levels, bp_probe_levels_needed(job->tree), sizeof(bp_probe_level), 0))
            return false;
    }
    return true;
}

void bp_probers_free(bp_probers *probers, bp_heap *heap) {
    for (uint32_t task = 0; task < probers->count; task++) {
        prober *self = prober_at(probers, task);
        bp_buffer_free(heap, &self->own.begun.buffer);
        bp_buffer_free(heap, &self->own.ended.buffer);
        bp_buffer_free(heap, &self->levels);
    }
    bp_buffer_free(heap, &probers->tasks);
    probers->count = 0;
}

static void BP_CALL probe_task(void *context, uint32_t task) {
    probing *job = context;
    prober *self = prober_at(&job->world->probers, task);
    BP_COUNT(bp_world_counts.probe_tasks, 1);
    self->probes.budget = job->budget;
    self->probes.deliver = judge;
    if (!probe_with(self, job->list, bp_task_range(job->list->count, job->tasks, task)))
        bp_atomic_store(&job->too_slow, true);
}

static bool gather_events(const probing *job) {
    for (uint32_t task = 0; job->tasks > 1 && task < job->tasks; task++) {
        const bp_changes *own = &prober_at(&job->world->probers, task)->own;
        if (!bp_pair_list_append(&job->changes->begun, bp_pair_list_data(&own->begun), own->begun.count) ||
            !bp_pair_list_append(&job->changes->ended, bp_pair_list_data(&own->ended), own->ended.count))
            return false;
    }
    return true;
}

static probing open_job(bp_world *world, uint32_t tasks) {
    const bp_tree *tree = &world->index.layers[BP_RESTING].tree;
    const bool filters_decided = !bp_tree_root(tree)->mixed && !world->slots.any_new_rules;
    return (probing){.world = world, .tree = tree, .tasks = tasks, .filters_decided = filters_decided};
}

bp_status bp_probe_resting(bp_world *world, const bp_probe_list *list, uint64_t budget, bp_changes *changes,
                           bool *too_slow) {
    bp_context *context = &world->context;
    world->probers.judged = 0;
    if (world->index.layers[BP_RESTING].tree.box_count == 0 || list->count == 0) return BP_OK;
    probing job = open_job(world, bp_task_count(context, list->count, PROBES_PER_TASK));
    job.list = list;
    job.changes = changes;
    job.budget = budget / job.tasks;
    if (!hire_probers(&job)) return bp_fail_memory(context);
    bp_run_tasks(context, probe_task, &job, job.tasks);
    for (uint32_t task = 0; task < job.tasks; task++) world->probers.judged += prober_at(&world->probers, task)->judged;

    const size_t status = bp_atomic_load(&job.status);
    if (status != BP_OK) return status == BP_ERR_LIMIT ? bp_fail_pair_limit(context) : bp_fail_memory(context);
    *too_slow = bp_atomic_load(&job.too_slow);
    return *too_slow || gather_events(&job) ? BP_OK : bp_fail_memory(context);
}

bool bp_estimate_probing(bp_world *world, uint64_t budget, uint64_t *visits) {
    const bp_slots *slots = &world->slots;
    *visits = 0;
    if (world->index.layers[BP_RESTING].tree.box_count == 0) return true;
    probing job = open_job(world, 1);
    if (!hire_probers(&job)) return false;
    uint32_t sample[SAMPLED_BOXES];
    for (uint32_t i = 0; i < SAMPLED_BOXES; i++)
        sample[i] =
            bp_edited(slots)[((uint64_t)i * slots->edited_count + bp_mix(i) % slots->edited_count) / SAMPLED_BOXES];
    prober *self = prober_at(&world->probers, 0);
    self->probes.budget = budget * SAMPLED_BOXES / slots->edited_count;
    self->probes.deliver = count_only;
    probe_with(self, &(bp_probe_list){.slots = sample, .count = SAMPLED_BOXES}, (bp_range){0, SAMPLED_BOXES});
    *visits = self->probes.visited * slots->edited_count / SAMPLED_BOXES;
    return true;
}
