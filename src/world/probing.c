/* The events between edited boxes and resting ones. Each edited box looks up where it was and where it is, so these
 * pairs need not be kept. */
#include "base/tasks.h"
#include "base/wide_box.h"
#include "world/state.h"

enum {
    PROBES_PER_TASK = 2048,
    FETCH_AHEAD = 32,
    /* The meter, in nodes and hits. In all it allows about the cost of searching every box. */
    CREDIT_PER_BOX = 4,
    CREDIT_PER_PROBE = 16,
    CREDIT_PER_PAIR = 4
};

enum { FIND_BEGUN = 1, FIND_ENDED = 2, ACCEPTS_ALL = 4 /* so its partners' filters need not be fetched */ };

typedef struct task_lists {
    bp_pair_list begun, ended;
} task_lists;

typedef struct probing {
    bp_world *world;
    uint32_t tasks;
    bp_atomic begun_count;
    bp_atomic status;
    bp_atomic too_slow;
} probing;

typedef struct prober {
    bp_probes probes; /* first: its callback finds the prober from it */
    probing *job;
    bp_pair_list *begun, *ended;
    bp_wide_box boxes[BP_PROBES_MAX], old_boxes[BP_PROBES_MAX]; /* with the margin */
    uint32_t slots[BP_PROBES_MAX];
    uint8_t purposes[BP_PROBES_MAX];
} prober;

static bool keep_events(const prober *self, bp_pair *begun, size_t begun_count, bp_pair *ended, size_t ended_count) {
    probing *job = self->job;
    bp_slots_name_pairs(&job->world->slots, begun, begun_count, begun);
    bp_slots_name_pairs(&job->world->slots, ended, ended_count, ended);
    if (bp_atomic_add(&job->begun_count, begun_count) > job->world->context.max_pairs)
        bp_atomic_store(&job->status, BP_ERR_LIMIT);
    else if (!bp_pair_list_append(self->begun, begun, begun_count) ||
             !bp_pair_list_append(self->ended, ended, ended_count))
        bp_atomic_store(&job->status, BP_ERR_MEMORY);
    return bp_atomic_load(&job->status) == BP_OK;
}

static bool take_hits(bp_probes *probes, const bp_visits *hits) {
    const prober *self = (const prober *)probes;
    const bp_world *world = self->job->world;
    const bp_slots *slots = &world->slots;
    const bp_node *nodes = bp_tree_nodes(&world->resting);
    const uint8_t *states = bp_states(slots);
    uint32_t partners[BP_VISITS_MAX];
    for (uint32_t i = 0; i < hits->count; i++) {
        partners[i] = nodes[hits->targets[i] / BP_FANOUT].children[hits->targets[i] % BP_FANOUT];
        bp_prefetch(&states[partners[i]]);
        if (probes->use_filters) bp_prefetch_filter(&bp_filters(slots)[partners[i]]);
    }
    bp_pair begun[BP_VISITS_MAX];
    bp_pair ended[BP_VISITS_MAX];
    size_t begun_count = 0;
    size_t ended_count = 0;
    size_t pair_count = 0;
    for (uint32_t i = 0; i < hits->count; i++) {
        const uint32_t probe = hits->probes[i];
        const uint32_t purpose = self->purposes[probe];
        const bp_pair pair = {self->slots[probe], partners[i]};
        const bp_node *leaf = &nodes[hits->targets[i] / BP_FANOUT];
        const bp_wide_box old_box = bp_wide_grown(bp_node_wide_box(leaf, hits->targets[i] % BP_FANOUT), world->margin);
        const bool counts = (pair.a != pair.b) & !(states[pair.b] & BP_AWAKE);
        const bool both_edited = counts & ((states[pair.b] & BP_EDITED) != 0); /* the sweep tells if those begin */
        const bp_wide_box box =
            both_edited ? bp_wide_grown(bp_wide_load(&bp_boxes(slots)[pair.b]), world->margin) : old_box;
        const bool allowed = purpose & ACCEPTS_ALL ? !bp_rules_is_excluded(&world->rules, slots, pair, BP_NOW)
                                                   : bp_rules_may_pair(&world->rules, slots, pair, BP_NOW);
        const bool was_allowed =
            world->rules.changed ? bp_rules_may_pair(&world->rules, slots, pair, BP_THEN) : allowed;
        const bool is_pair = counts & allowed & !bp_wide_apart(self->boxes[probe], box);
        const bool was_pair = counts & was_allowed & !bp_wide_apart(self->old_boxes[probe], old_box);
        begun[begun_count] = ended[ended_count] = pair;
        begun_count += is_pair & !was_pair & !both_edited & ((purpose & FIND_BEGUN) != 0);
        ended_count += was_pair & !is_pair & ((purpose & FIND_ENDED) != 0);
        pair_count += is_pair | was_pair;
    }
    probes->credit += (int64_t)pair_count * CREDIT_PER_PAIR;
    return keep_events(self, begun, begun_count, ended, ended_count);
}

/* The tree's boxes have no margin, so a probe carries both, and more than the rounding of either. */
static bp_aabb reach_of(const bp_aabb *box, float margin) {
    bp_aabb reach = bp_box_grown(box, margin);
    for (int axis = 0; axis < BP_AXES; axis++) {
        const float low = bp_min_float(reach.min[axis], FLT_MAX);
        const float high = bp_max_float(reach.max[axis], -FLT_MAX);
        reach.min[axis] = low - margin - ((fabsf(low) + margin) * 4 * FLT_EPSILON + FLT_MIN);
        reach.max[axis] = high + margin + ((fabsf(high) + margin) * 4 * FLT_EPSILON + FLT_MIN);
    }
    return reach;
}

static void set_filter(prober *self, uint32_t probe) {
    const bp_world *world = self->job->world;
    bp_filter *filter = &self->probes.filters[probe];
    *filter = bp_filters(&world->slots)[self->slots[probe]];
    if (bp_census_accepts(&world->slots.census, filter))
        self->purposes[probe] |= ACCEPTS_ALL;
    else
        self->probes.use_filters = true;
    self->probes.use_spaces |= filter->space != 0;
    if (world->rules.changed)
        bp_filter_widen(filter, bp_rules_filter(&world->rules, &world->slots, self->slots[probe], BP_THEN));
}

BP_INLINE void add_probe(prober *self, uint32_t slot, bp_wide_box box, bp_wide_box old_box, uint8_t purpose) {
    const bp_world *world = self->job->world;
    const uint32_t probe = self->probes.count++;
    self->slots[probe] = slot;
    self->purposes[probe] = purpose;
    self->boxes[probe] = bp_wide_grown(box, world->margin);
    self->old_boxes[probe] = bp_wide_grown(old_box, world->margin);
    bp_aabb *sought = &self->probes.boxes[probe];
    *sought = bp_wide_narrow(bp_wide_union(purpose & FIND_BEGUN ? box : old_box, purpose & FIND_ENDED ? old_box : box));
    if (world->margin != 0) *sought = reach_of(sought, world->margin);
    if (bp_filters(&world->slots)) set_filter(self, probe);
}

/* One probe covers both places, unless the box has jumped. */
static void add_probes_for(prober *self, uint32_t slot) {
    const bp_slots *slots = &self->job->world->slots;
    const bp_wide_box box = bp_wide_load(&bp_boxes(slots)[slot]);
    const bp_wide_box old_box = bp_wide_load(&bp_old_boxes(slots)[slot]);
    if (!bp_wide_apart(box, old_box)) {
        add_probe(self, slot, box, old_box, FIND_BEGUN | FIND_ENDED);
        return;
    }
    if (bp_states(slots)[slot] & BP_EXISTED) add_probe(self, slot, box, old_box, FIND_ENDED);
    if (bp_states(slots)[slot] & BP_LIVE) add_probe(self, slot, box, old_box, FIND_BEGUN);
}

static void BP_CALL probe_task(void *context, uint32_t task) {
    probing *job = context;
    bp_world *world = job->world;
    const bp_slots *slots = &world->slots;
    task_lists *own = job->tasks > 1 ? (task_lists *)world->probe_lists.data + task : NULL;
    prober self;
    self.job = job;
    self.begun = own ? &own->begun : &world->begun;
    self.ended = own ? &own->ended : &world->ended;
    self.probes.credit = (int64_t)slots->live_count * CREDIT_PER_BOX / job->tasks + BP_VISITS_MAX;
    self.probes.deliver = take_hits;

    const bp_range share = bp_task_range(slots->edited_count, job->tasks, task);
    for (size_t i = share.begin; i < share.end;) {
        self.probes.count = 0;
        self.probes.use_filters = self.probes.use_spaces = false;
        for (; i < share.end && self.probes.count + 2 <= BP_PROBES_MAX; i++) {
            const uint32_t upcoming = bp_edited(slots)[bp_min_size(i + FETCH_AHEAD, share.end - 1)];
            bp_slots_prefetch(slots, upcoming);
            bp_prefetch_filter(bp_filter_at(bp_filters(slots), upcoming));
            add_probes_for(&self, bp_edited(slots)[i]);
        }
        self.probes.credit += (int64_t)self.probes.count * CREDIT_PER_PROBE;
        if (!bp_tree_probe(&world->resting, world->search.kernel, &self.probes)) {
            bp_atomic_store(&job->too_slow, true);
            return;
        }
    }
}

static bool prepare_task_lists(bp_world *world, uint32_t tasks) {
    bp_heap *heap = &world->context.heap;
    if (!bp_buffer_reserve(heap, &world->probe_lists, tasks, sizeof(task_lists), world->probe_list_count)) return false;
    task_lists *lists = world->probe_lists.data;
    for (; world->probe_list_count < tasks; world->probe_list_count++)
        lists[world->probe_list_count] = (task_lists){{.heap = heap}, {.heap = heap}};
    for (uint32_t task = 0; task < tasks; task++) lists[task].begun.count = lists[task].ended.count = 0;
    return true;
}

static bool gather_task_lists(bp_world *world, uint32_t tasks) {
    const task_lists *lists = world->probe_lists.data;
    for (const task_lists *own = lists; own < lists + tasks; own++)
        if (!bp_pair_list_append(&world->begun, bp_pair_list_data(&own->begun), own->begun.count) ||
            !bp_pair_list_append(&world->ended, bp_pair_list_data(&own->ended), own->ended.count))
            return false;
    return true;
}

bp_status bp_world_probe_resting(bp_world *world, bool *too_slow) {
    bp_context *context = &world->context;
    if (world->resting.box_count == 0) return BP_OK;
    probing job = {.world = world};
    job.tasks = bp_task_count(context, world->slots.edited_count, PROBES_PER_TASK);
    if (job.tasks > 1 && !prepare_task_lists(world, job.tasks)) return bp_fail_memory(context);
    bp_run_tasks(context, probe_task, &job, job.tasks);

    const size_t status = bp_atomic_load(&job.status);
    if (status != BP_OK) return status == BP_ERR_LIMIT ? bp_fail_pair_limit(context) : bp_fail_memory(context);
    *too_slow = bp_atomic_load(&job.too_slow);
    return *too_slow || job.tasks == 1 || gather_task_lists(world, job.tasks) ? BP_OK : bp_fail_memory(context);
}

void bp_world_free_probe_lists(bp_world *world) {
    task_lists *lists = world->probe_lists.data;
    for (uint32_t task = 0; task < world->probe_list_count; task++) {
        bp_pair_list_free(&lists[task].begun);
        bp_pair_list_free(&lists[task].ended);
    }
    bp_buffer_free(&world->context.heap, &world->probe_lists);
}
