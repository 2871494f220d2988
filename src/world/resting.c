/* The resting tree's part in an update: boxes go into it, and edited boxes look for their partners in it. */
#include "base/tasks.h"
#include "base/wide_box.h"
#include "world/state.h"

enum {
    INSERT_COST = 6, /* of putting a box into the tree, against building it in with all the others */
    PROBES_PER_TASK = 2048,
    /* The meter, in nodes and hits. In all it allows about the cost of searching every box. */
    CREDIT_PER_BOX = 4,
    CREDIT_PER_PROBE = 16,
    CREDIT_PER_PAIR = 4
};

/* ---- Going to rest ---- */

/* The tree stands for the last update, so it takes the boxes and filters of then. */
static bool rebuild(bp_world *world) {
    bp_slots *slots = &world->slots;
    uint32_t *list = bp_world_slot_list(world);
    if (!list) return false;
    bp_world_outdate_queries(world);
    bp_rules_swap_filters(&world->rules, slots);
    const uint32_t count = bp_slots_list(slots, BP_EXISTED, BP_AWAKE, list);
    const bool built = bp_world_build_tree(world, &world->resting, bp_old_boxes(slots), list, count);
    bp_rules_swap_filters(&world->rules, slots);
    return built;
}

static bool put_each(bp_world *world, const uint32_t *settling, uint32_t count) {
    const bp_tree_input input = bp_world_tree_input(world);
    for (uint32_t i = 0; i < count; i++) {
        bp_tree_prefetch(&world->resting, &input, settling + i, count - i);
        if (!bp_tree_put(&world->resting, &input, settling[i])) return false;
        bp_world_note_for_queries(world, settling[i]);
    }
    return true;
}

bool bp_world_settle(bp_world *world) {
    bp_slots *slots = &world->slots;
    uint8_t *states = bp_states(slots);
    uint32_t *awake = bp_awake(slots);
    const uint32_t staying = bp_slots_move_to_front(slots, awake, slots->awake_count, BP_EDITED);
    const uint32_t *settling = awake + staying;
    const uint32_t count = slots->awake_count - staying;
    for (uint32_t i = 0; i < count; i++) states[settling[i]] &= (uint8_t) ~(BP_AWAKE | BP_STIRRED);
    slots->awake_count = staying;
    const bool in_bulk = (uint64_t)count * INSERT_COST > (uint64_t)count + world->resting.box_count;
    if (in_bulk ? rebuild(world) : put_each(world, settling, count)) return true;

    /* Without a whole tree, nothing can be at rest. */
    bp_tree_clear(&world->resting);
    bp_world_outdate_queries(world);
    slots->awake_count = bp_slots_list(slots, BP_EXISTED, 0, awake);
    for (uint32_t i = 0; i < slots->awake_count; i++) states[awake[i]] |= BP_AWAKE;
    return false;
}

/* ---- Probing ---- */

enum { FIND_PRESENT = 1, FIND_ENDED = 2, ACCEPTS_ALL = 4 /* so its partners' filters need not be fetched */ };

typedef struct task_lists {
    bp_pair_list present, ended;
} task_lists;

typedef struct probing {
    bp_world *world;
    uint32_t tasks;
    bp_atomic pair_count;
    bp_atomic status;
    bp_atomic too_slow;
} probing;

typedef struct prober {
    bp_probes probes; /* first: its callback finds the prober from it */
    probing *job;
    bp_pair_list *present, *ended;
    uint32_t slots[BP_PROBES_MAX];
    uint8_t purposes[BP_PROBES_MAX];
} prober;

static bool take_hits(bp_probes *probes, const bp_visits *hits) {
    const prober *self = (const prober *)probes;
    probing *job = self->job;
    const bp_world *world = job->world;
    const bp_slots *slots = &world->slots;
    const uint8_t *states = bp_states(slots);
    const bp_aabb *boxes = bp_boxes(slots);
    const bp_aabb *old_boxes = bp_old_boxes(slots);
    for (uint32_t i = 0; i < hits->count; i++) {
        bp_prefetch_box(&old_boxes[hits->targets[i]]);
        bp_prefetch(&states[hits->targets[i]]);
        if (probes->use_filters) bp_prefetch(&bp_filters(slots)[hits->targets[i]]);
    }
    bp_pair present[BP_VISITS_MAX + BP_FANOUT];
    bp_pair ended[BP_VISITS_MAX + BP_FANOUT];
    size_t present_count = 0;
    size_t ended_count = 0;
    for (uint32_t i = 0; i < hits->count; i++) {
        const bp_pair pair = {self->slots[hits->probes[i]], hits->targets[i]};
        const uint32_t purpose = self->purposes[hits->probes[i]];
        if (pair.a == pair.b || (states[pair.b] & BP_AWAKE)) continue;
        const bool both_edited = states[pair.b] & BP_EDITED; /* then the sweep finds them if they are a pair now */
        const bp_aabb *other = both_edited ? &boxes[pair.b] : &old_boxes[pair.b];
        const bool allowed = purpose & ACCEPTS_ALL ? !bp_rules_exclude(&world->rules, slots, pair, BP_NOW)
                                                   : bp_rules_allow(&world->rules, slots, pair, BP_NOW);
        const bool is_pair = allowed & !bp_boxes_apart(&boxes[pair.a], other, world->margin);
        present[present_count] = ended[ended_count] = pair;
        present_count += is_pair & !both_edited & ((purpose & FIND_PRESENT) != 0);
        probes->credit += is_pair ? CREDIT_PER_PAIR : 0;
        if ((purpose & FIND_ENDED) && !is_pair)
            ended_count += !bp_boxes_apart(&old_boxes[pair.a], &old_boxes[pair.b], world->margin) &&
                           bp_rules_allow(&world->rules, slots, pair, BP_THEN);
    }
    probes->credit += (int64_t)ended_count * CREDIT_PER_PAIR;
    bp_slots_name_pairs(slots, ended, ended_count, ended);
    if (bp_atomic_add(&job->pair_count, present_count) > world->context.max_pairs)
        bp_atomic_store(&job->status, BP_ERR_LIMIT);
    else if (!bp_pair_list_append(self->present, present, present_count) ||
             !bp_pair_list_append(self->ended, ended, ended_count))
        bp_atomic_store(&job->status, BP_ERR_MEMORY);
    return bp_atomic_load(&job->status) == BP_OK;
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

static void add_probe(prober *self, uint32_t slot, const bp_aabb *box, uint8_t purpose) {
    const bp_world *world = self->job->world;
    bp_probes *probes = &self->probes;
    const uint32_t probe = probes->count++;
    self->slots[probe] = slot;
    self->purposes[probe] = purpose;
    probes->boxes[probe] = world->margin == 0 ? *box : reach_of(box, world->margin);
    probes->credit += CREDIT_PER_PROBE;
    if (!bp_filters(&world->slots)) return;
    bp_filter *filter = &probes->filters[probe];
    *filter = *bp_rules_filter(&world->rules, &world->slots, slot, BP_NOW);
    if (bp_census_accepts(&world->slots.census, filter))
        self->purposes[probe] |= ACCEPTS_ALL;
    else
        probes->use_filters = true;
    if (purpose & FIND_ENDED) bp_filter_widen(filter, bp_rules_filter(&world->rules, &world->slots, slot, BP_THEN));
}

/* A box that has just woken also looks where it was: with the same probe, unless it has jumped. */
static void add_probes_for(prober *self, uint32_t slot) {
    const bp_slots *slots = &self->job->world->slots;
    const uint8_t state = bp_states(slots)[slot];
    const bp_aabb *box = &bp_boxes(slots)[slot];
    const bp_aabb *old_box = &bp_old_boxes(slots)[slot];
    const bool woken = (state & (BP_EXISTED | BP_AWAKE)) == BP_EXISTED;
    if (woken && !bp_boxes_apart(box, old_box, 0)) {
        const bp_aabb both = bp_box_union(box, old_box);
        add_probe(self, slot, &both, FIND_PRESENT | FIND_ENDED);
        return;
    }
    if (woken) add_probe(self, slot, old_box, FIND_ENDED);
    if (state & BP_LIVE) add_probe(self, slot, box, FIND_PRESENT);
}

static void BP_CALL probe_task(void *context, uint32_t task) {
    probing *job = context;
    bp_world *world = job->world;
    const bp_slots *slots = &world->slots;
    task_lists *own = job->tasks > 1 ? (task_lists *)world->probe_lists.data + task : NULL;
    prober self;
    self.job = job;
    self.present = own ? &own->present : &world->awake_pairs;
    self.ended = own ? &own->ended : &world->ended;
    self.probes.credit = (int64_t)slots->live_count * CREDIT_PER_BOX / job->tasks + BP_VISITS_MAX;
    self.probes.deliver = take_hits;

    const bp_range share = bp_task_range(slots->edited_count, job->tasks, task);
    for (size_t i = share.begin; i < share.end;) {
        self.probes.count = 0;
        self.probes.use_filters = false;
        for (size_t ahead = i; ahead < bp_min_size(share.end, i + BP_PROBES_MAX); ahead++) {
            bp_slots_prefetch(slots, bp_edited(slots)[ahead]);
            bp_prefetch(bp_filter_at(bp_filters(slots), bp_edited(slots)[ahead]));
        }
        while (i < share.end && self.probes.count + 2 <= BP_PROBES_MAX) add_probes_for(&self, bp_edited(slots)[i++]);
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
    for (uint32_t task = 0; task < tasks; task++) lists[task].present.count = lists[task].ended.count = 0;
    return true;
}

static bool gather_task_lists(bp_world *world, uint32_t tasks) {
    const task_lists *lists = world->probe_lists.data;
    for (const task_lists *own = lists; own < lists + tasks; own++)
        if (!bp_pair_list_append(&world->awake_pairs, bp_pair_list_data(&own->present), own->present.count) ||
            !bp_pair_list_append(&world->ended, bp_pair_list_data(&own->ended), own->ended.count))
            return false;
    return true;
}

bp_status bp_world_probe_resting(bp_world *world, bool *too_slow) {
    bp_context *context = &world->context;
    if (world->resting.box_count == 0) return BP_OK;
    probing job = {.world = world, .pair_count = {world->awake_pairs.count}};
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
        bp_pair_list_free(&lists[task].present);
        bp_pair_list_free(&lists[task].ended);
    }
    bp_buffer_free(&world->context.heap, &world->probe_lists);
}
