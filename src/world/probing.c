/* Each box looks up where it was and where it is, so its pairs with the boxes of the tree need not be kept. The tree
 * gives only the boxes that may overlap one of the two places and not the other; those are judged here. */
#include "world/probing.h"

#include "tree/probe.h"
#include "tree/summary.h"
#include "world/counters.h"

enum { FETCH_AHEAD = 32, WORD = 64 };

#define PROBES_PER_TASK BP_SHRINKABLE(2048U, 4U)

enum { FIND_BEGUN = 1, FIND_ENDED = 2 };

typedef struct probing {
    bp_contents contents;
    bp_snapshot snapshots[2];
    bp_probe_request request;
    const bp_kernel *kernel;
    const bp_probers *probers;
    bp_changes *outputs;
    size_t max_pairs;
    uint32_t tasks;
    uint32_t exact_axes;  /* for bp_inner_image */
    bool filters_decided; /* every box of the tree has the same filter, so the root's summary is the last word */
    bp_atomic begun_count, status, too_slow, judged;
} probing;

typedef union held_box {
    bp_wide_box floats;
    bp_double_box doubles;
} held_box;

typedef struct prober {
    bp_probes probes;                 /* first: its callback finds the prober from it */
    held_box boxes[BP_PROBES_MAX][2]; /* as they pair, by moment */
    uint32_t slots[BP_PROBES_MAX];
    void *zones[BP_PROBES_MAX]; /* to narrow, or NULL */
    uint8_t purposes[BP_PROBES_MAX];
    bp_pair judged_pairs[BP_VISITS_MAX], events[BP_VISITS_MAX];
    uint64_t is_event[2][BP_VISITS_MAX / WORD + 1]; /* by the moment at which it is a pair: a bit for each judged one */

    probing *job;
    size_t judged;
    bp_changes *out;
} prober;

BP_INLINE void hold(held_box *held, bp_any_box box, bool doubles) {
    if (doubles)
        held->doubles = box.doubles;
    else
        held->floats = box.floats;
}

BP_INLINE bp_any_box box_held(const held_box *held, bool doubles) {
    return doubles ? (bp_any_box){.doubles = held->doubles} : (bp_any_box){.floats = held->floats};
}

/* ---- Judging what the tree found ---- */

static bool may_pair(const probing *job, bp_pair pair, bp_moment moment) {
    const bp_contents *contents = &job->contents;
    return job->filters_decided ? !bp_rules_is_excluded(contents->rules, contents->slots, pair, moment)
                                : bp_rules_may_pair(contents->rules, contents->slots, pair, moment);
}

/* Lists the judged pairs that are an event at a moment, as ids. An edited box of the resting tree is left out: it is in
 * the group, which has its own step. */
static size_t list_events(prober *self, uint32_t judged, bp_moment moment) {
    const probing *job = self->job;
    const bp_state *states = bp_states(job->contents.slots);
    const bp_state in_group = job->request.anchors ? 0 : BP_EDITED;
    size_t count = 0;
    for (uint32_t first = 0; first < judged; first += WORD) {
        for (uint64_t bits = self->is_event[moment][first / WORD]; bits; bits &= bits - 1) {
            const bp_pair pair = self->judged_pairs[first + bp_lowest_bit(bits)];
            if (!(states[pair.b] & in_group) && may_pair(job, pair, moment)) self->events[count++] = pair;
        }
    }
    bp_slots_name_pairs(job->contents.slots, self->events, count, self->events);
    self->probes.budget += count * BP_VISITS_PER_EVENT;
    return count;
}

/* Returns whether to go on. */
static bool keep_events(prober *self, uint32_t judged) {
    probing *job = self->job;
    BP_COUNT(bp_world_counts.lanes_judged, judged);
    self->probes.visited += judged;
    self->judged += judged;
    const bool has_ended = bp_pair_list_append(&self->out->ended, self->events, list_events(self, judged, BP_THEN));
    const size_t begun = list_events(self, judged, BP_NOW);
    if ((job->tasks > 1 ? bp_atomic_add(&job->begun_count, begun) : self->out->begun.count) > job->max_pairs)
        bp_atomic_store(&job->status, BP_ERR_LIMIT);
    else if (!has_ended || !bp_pair_list_append(&self->out->begun, self->events, begun))
        bp_atomic_store(&job->status, BP_ERR_MEMORY);
    return bp_atomic_load(&job->status) == BP_OK && self->probes.visited <= self->probes.budget;
}

/* Whether a pair that overlaps at both moments is still an event at the given one. */
static bool rules_make_event(const bp_contents *contents, bp_pair pair, bp_moment moment) {
    return (bp_states(contents->slots)[pair.a] & BP_REBORN) ||
           !bp_rules_may_pair(contents->rules, contents->slots, pair, moment == BP_NOW ? BP_THEN : BP_NOW);
}

static uint32_t slot_at(const bp_tree *tree, uint32_t place) {
    return bp_tree_node(tree, place / BP_FANOUT)->children[place % BP_FANOUT];
}

BP_INLINE void note_pair(prober *self, uint32_t number, uint32_t probe, bp_pair pair, bool overlapped, bool overlaps) {
    const bp_contents *contents = &self->job->contents;
    bool begins = overlaps & !overlapped;
    bool ends = overlapped & !overlaps;
    if (BP_UNLIKELY(overlaps & overlapped & contents->slots->any_new_rules)) {
        begins = rules_make_event(contents, pair, BP_NOW);
        ends = rules_make_event(contents, pair, BP_THEN);
    }
    self->judged_pairs[number] = pair;
    self->is_event[BP_NOW][number / WORD] |= (uint64_t)(begins & ((self->purposes[probe] & FIND_BEGUN) != 0))
                                             << number % WORD;
    self->is_event[BP_THEN][number / WORD] |= (uint64_t)(ends & ((self->purposes[probe] & FIND_ENDED) != 0))
                                              << number % WORD;
}

BP_INLINE void judge_resting(prober *self, const bp_visits *found, bool doubles) {
    const probing *job = self->job;
    const bp_slots *slots = job->contents.slots;
    const bp_tree *tree = job->request.tree;
    const bp_filter *filters = job->filters_decided ? NULL : bp_filters(slots, BP_NOW);
    const bp_snapshot now = job->snapshots[BP_NOW];
    const bool leaves_have_boxes = !doubles && !bp_slots_have_skin(slots);
    for (uint32_t i = 0; !leaves_have_boxes && i < found->count; i++)
        bp_snapshot_prefetch(now, slot_at(tree, found->targets[i]), doubles);
    for (uint32_t i = 0; i < found->count; i++) {
        const uint32_t probe = found->probes[i];
        const bp_node *leaf = bp_tree_node(tree, found->targets[i] / BP_FANOUT);
        const uint32_t lane = found->targets[i] % BP_FANOUT;
        const bp_pair pair = {self->slots[probe], leaf->children[lane]};
        bp_prefetch(&bp_states(slots)[pair.b]);
        if (filters) bp_prefetch_filter(&filters[pair.b]);
        const bp_any_box partner =
            leaves_have_boxes ? bp_any_grown((bp_any_box){.floats = bp_node_wide_box(leaf, lane)}, now.margin, false)
                              : bp_snapshot_box(now, pair.b, doubles);
        const bp_any_box box = box_held(&self->boxes[probe][BP_NOW], doubles);
        const bool overlaps = bp_any_overlap(box, partner, doubles);
        const bool overlapped = bp_any_overlap(box_held(&self->boxes[probe][BP_THEN], doubles), partner, doubles);
        if (self->zones[probe]) bp_zone_avoid(self->zones[probe], box, partner, overlaps, doubles);
        note_pair(self, i, probe, pair, overlapped, overlaps);
    }
}

/* Anchored boxes move, so the tree's entries are only near them. */
BP_INLINE void judge_anchored(prober *self, const bp_visits *found, bool doubles) {
    const probing *job = self->job;
    const bp_anchors *anchors = job->request.anchors;
    for (uint32_t i = 0; i < found->count; i++) {
        const uint32_t probe = found->probes[i];
        const uint32_t partner = bp_anchors_slots(anchors).ids[slot_at(job->request.tree, found->targets[i])];
        if (!bp_is_anchored(anchors, partner)) continue;
        const bool overlapped = bp_any_overlap(box_held(&self->boxes[probe][BP_THEN], doubles),
                                               bp_snapshot_box(job->snapshots[BP_THEN], partner, doubles), doubles);
        const bool overlaps = bp_any_overlap(box_held(&self->boxes[probe][BP_NOW], doubles),
                                             bp_snapshot_box(job->snapshots[BP_NOW], partner, doubles), doubles);
        note_pair(self, i, probe, (bp_pair){self->slots[probe], partner}, overlapped, overlaps);
    }
}

static bool judge(bp_probes *probes, const bp_visits *found) {
    prober *self = (prober *)probes;
    const bool doubles = self->job->contents.slots->holds_doubles;
    memset(self->is_event, 0, sizeof self->is_event);
    if (self->job->request.anchors)
        doubles ? judge_anchored(self, found, true) : judge_anchored(self, found, false);
    else
        doubles ? judge_resting(self, found, true) : judge_resting(self, found, false);
    return keep_events(self, found->count);
}

/* ---- Making probes ---- */

/* Gives the next probe a filter, which may be NULL. Returns false if no box of the tree may pair with that. */
static bool set_filter(prober *self, const bp_filter *filter) {
    if (!filter) return true;
    if (self->probes.use_filters) {
        self->probes.filters[self->probes.count] = *filter;
        self->probes.use_spaces |= filter->space != 0;
    }
    return bp_node_accepts(bp_tree_root(self->job->request.tree), filter);
}

BP_INLINE bp_aabb image_of_reach(const probing *job, bp_any_box reach, bp_moment moment, bool doubles) {
    const bp_probe_request *request = &job->request;
    if (request->anchors)
        return bp_anchors_reach(request->anchors, request->mapping, moment, bp_any_in_double(reach, doubles));
    return bp_reach_in_tree(job->contents.padding, request->mapping, reach, doubles);
}

/* Adds a probe without a core or a zone, and returns its number. */
BP_INLINE uint32_t add_probe(prober *self, uint32_t slot, bp_any_box then, bp_any_box now, bp_aabb reach,
                             uint8_t purpose, bool doubles) {
    const uint32_t probe = self->probes.count++;
    self->slots[probe] = slot;
    self->purposes[probe] = purpose;
    self->zones[probe] = NULL;
    hold(&self->boxes[probe][BP_THEN], then, doubles);
    hold(&self->boxes[probe][BP_NOW], now, doubles);
    self->probes.reaches[probe] = reach;
    self->probes.cores[probe] = (bp_aabb){{NAN, NAN, NAN}, {NAN, NAN, NAN}};
    return probe;
}

/* One probe covers both moments, unless the box has jumped, has another filter, or meets anchors that may have
 * travelled: the union of the two would then meet far more than either. `zone` may be NULL. */
BP_INLINE void add_probes_for(prober *self, uint32_t slot, void *zone, bool doubles) {
    const probing *job = self->job;
    const bp_slots *slots = job->contents.slots;
    const bp_state state = bp_states(slots)[slot];
    if (zone) bp_zone_end(zone);
    if (!(state & (BP_LIVE | BP_EXISTED))) return;
    const bp_filter *filter = bp_filters(slots, BP_NOW) ? &bp_filters(slots, BP_NOW)[slot] : NULL;
    const bp_filter *old_filter = filter && (state & BP_NEW_RULES) ? &bp_filters(slots, BP_THEN)[slot] : filter;
    const bool is_refiltered = old_filter != filter && !bp_filters_equal(old_filter, filter);
    if (!is_refiltered && !set_filter(self, filter)) return;
    const bp_any_box then = bp_snapshot_box(job->snapshots[BP_THEN], slot, doubles);
    const bp_any_box now = bp_snapshot_box(job->snapshots[BP_NOW], slot, doubles);
    if (is_refiltered || job->request.anchors || !bp_any_overlap(then, now, doubles)) {
        if ((state & BP_EXISTED) && set_filter(self, old_filter))
            add_probe(self, slot, then, now, image_of_reach(job, then, BP_THEN, doubles), FIND_ENDED, doubles);
        if ((state & BP_LIVE) && set_filter(self, filter))
            add_probe(self, slot, then, now, image_of_reach(job, now, BP_NOW, doubles), FIND_BEGUN, doubles);
        return;
    }
    bp_any_box reach = bp_any_union(then, now, doubles);
    bp_any_box core = bp_any_shared(then, now, doubles);
    if (zone) {
        bp_zone_ahead(slot, then, now, &reach, &core, doubles);
        bp_any_store(bp_stored_box_at(zone, BP_OUTER, doubles), reach, doubles);
        bp_any_store(bp_stored_box_at(zone, BP_INNER, doubles), core, doubles);
    }
    const uint32_t probe =
        add_probe(self, slot, then, now, bp_reach_in_tree(job->contents.padding, job->request.mapping, reach, doubles),
                  FIND_BEGUN | FIND_ENDED, doubles);
    self->zones[probe] = zone;
    if (!(state & BP_NEW_RULES))
        self->probes.cores[probe] = bp_inner_image(job->request.mapping, core, job->exact_axes, doubles);
}

BP_INLINE bool probe_share(prober *self, bp_range share, bp_probe_level *levels, bool doubles) {
    const probing *job = self->job;
    const bp_probe_list *list = &job->request.list;
    const bp_slots *slots = job->contents.slots;
    const bp_filter *filters = bp_filters(slots, BP_NOW);
    const bp_node *root = bp_tree_root(job->request.tree);
    self->probes.use_filters = filters && root->mixed;
    self->probes.deliver = judge;
    /* Row history/chunks. */
    const bool refuses_statics = filters && root->all_static && !slots->any_new_rules;
    for (size_t i = share.begin; i < share.end;) {
        self->probes.count = 0;
        self->probes.use_spaces = false;
        for (; i < share.end && self->probes.count + 2 <= BP_PROBES_MAX; i++) {
            if (refuses_statics && i >= list->zoned && (filters[list->slots[i]].flags & BP_FILTER_STATIC)) continue;
            const uint32_t upcoming = list->slots[bp_min_size(i + FETCH_AHEAD, share.end - 1)];
            bp_snapshot_prefetch(job->snapshots[BP_NOW], upcoming, doubles);
            bp_snapshot_prefetch(job->snapshots[BP_THEN], upcoming, doubles);
            bp_prefetch_filter(bp_filter_at(filters, upcoming));
            add_probes_for(self, list->slots[i],
                           i < list->zoned ? bp_zone_at(list->limits, list->places[i], doubles) : NULL, doubles);
        }
        if (!bp_tree_probe(job->request.tree, job->kernel, &self->probes, levels)) return false;
    }
    return true;
}

/* ---- Tasks ---- */

static void BP_CALL probe_task(void *context, uint32_t task) {
    probing *job = context;
    BP_COUNT(bp_world_counts.probe_tasks, 1);
    prober *self = (prober *)job->probers->tasks.data + task;
    self->job = job;
    self->judged = 0;
    self->out = &job->outputs[task];
    self->probes.visited = 0;
    self->probes.budget = job->request.budget / job->tasks;
    bp_probe_level *levels =
        (bp_probe_level *)job->probers->levels.data + (size_t)task * bp_probe_levels_needed(job->request.tree);
    const bp_range share = bp_task_range(job->request.list.count, job->tasks, task);
    if (!(job->contents.slots->holds_doubles ? probe_share(self, share, levels, true)
                                             : probe_share(self, share, levels, false)))
        bp_atomic_store(&job->too_slow, true);
    bp_atomic_add(&job->judged, self->judged);
}

/* Where the images of a whole tree are one float, nothing was rounded, unless the mapping merges numbers. */
static uint32_t exact_axes_of(const bp_slots *slots, const bp_tree *tree, const bp_mapping *mapping) {
    uint32_t axes = bp_unused_axes(slots);
    const bp_aabb *bounds = &bp_tree_root(tree)->bounds;
    for (int axis = 0; !mapping->axes && mapping->scale >= 1 && axis < BP_AXES; axis++)
        axes |= (uint32_t)(bounds->min[axis] == bounds->max[axis]) << axis;
    return axes;
}

bp_status bp_probe(const bp_contents *contents, bp_search *search, bp_probers *probers, const bp_probe_request *request,
                   bp_changes *changes, bp_probe_report *report) {
    *report = (bp_probe_report){0, false};
    if (request->list.count == 0) return BP_OK;
    bp_context *context = search->context;
    const uint32_t tasks = bp_task_count(context, request->list.count, PROBES_PER_TASK);
    probing job = {.contents = *contents,
                   .snapshots = {bp_snapshot_at(contents, BP_THEN), bp_snapshot_at(contents, BP_NOW)},
                   .request = *request,
                   .kernel = bp_search_kernel_for(search, request->list.count),
                   .probers = probers,
                   .outputs = bp_task_events_open(&probers->events, tasks, changes),
                   .max_pairs = context->max_pairs,
                   .tasks = tasks,
                   .exact_axes = exact_axes_of(contents->slots, request->tree, request->mapping),
                   .filters_decided = !bp_tree_root(request->tree)->mixed && !contents->slots->any_new_rules};
    const size_t levels = (size_t)tasks * bp_probe_levels_needed(request->tree);
    if (!job.outputs || !bp_buffer_reserve(&context->heap, &probers->tasks, tasks, sizeof(prober), 0) ||
        !bp_buffer_reserve(&context->heap, &probers->levels, levels, sizeof(bp_probe_level), 0))
        return bp_fail_memory(context);
    bp_run_tasks(context, probe_task, &job, tasks);

    const size_t status = bp_atomic_load(&job.status);
    if (status != BP_OK) return status == BP_ERR_LIMIT ? bp_fail_pair_limit(context) : bp_fail_memory(context);
    *report = (bp_probe_report){bp_atomic_load(&job.judged), bp_atomic_load(&job.too_slow)};
    return report->too_slow || bp_task_events_gather(&probers->events, tasks, changes) ? BP_OK
                                                                                       : bp_fail_memory(context);
}

void bp_probers_free(bp_probers *probers, bp_heap *heap) {
    bp_task_events_free(&probers->events, heap);
    bp_buffer_free(heap, &probers->tasks);
    bp_buffer_free(heap, &probers->levels);
}
