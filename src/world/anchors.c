#include "world/anchors.h"

#include "tree/tree.h"
#include "world/counters.h"
#include "world/motion.h"

enum { FETCH_AHEAD = 32 };

#define BOXES_PER_TASK BP_SHRINKABLE(8192U, 8U)

/* Offsets are floats. While the common move is at most so many skins, their rounding is far below TOLERANCE skins. */
#define MOST_COMMON_MOVE 8192.0
#define TOLERANCE (1.0 / 128)

/* Takes even the least double to a float other than 0. */
#define STILL_AXIS_SCALE 1e300

void bp_anchors_release_all(bp_anchors *anchors) {
    const uint32_t *slots = anchors->slots.data;
    for (uint32_t i = 0; i < anchors->count; i++) ((uint8_t *)anchors->flags.data)[slots[i]] = false;
    anchors->count = anchors->anchored_count = 0;
    if (anchors->tree.box_count > 0) bp_tree_drop(&anchors->tree);
}

void bp_anchors_free(bp_anchors *anchors, bp_heap *heap) {
    anchors->count = anchors->anchored_count = 0;
    bp_buffer_free(heap, &anchors->slots);
    bp_buffer_free(heap, &anchors->boxes);
    bp_buffer_free(heap, &anchors->flags);
    anchors->tree.heap = heap;
    bp_tree_free(&anchors->tree);
}

/* ---- Anchoring ---- */

static bool reserve(bp_anchors *anchors, const bp_slots *slots, uint32_t count) {
    if (anchors->flags.bytes < slots->count) {
        if (!bp_buffer_reserve_tightly(slots->heap, &anchors->flags, slots->capacity, 1, 0)) return false;
        memset(anchors->flags.data, false, anchors->flags.bytes);
    }
    return bp_buffer_reserve_tightly(slots->heap, &anchors->slots, count, sizeof(uint32_t), 0) &&
           bp_buffer_reserve_tightly(slots->heap, &anchors->boxes, count, bp_stored_box_size(slots->holds_doubles), 0);
}

/* Takes the boxes that reach to within `bound` of 0 on every axis, and returns the least bound that they all do. */
BP_INLINE double anchor_each(bp_anchors *anchors, const bp_slots *slots, bp_members members, double bound,
                             bool doubles) {
    const bp_snapshot then = {bp_stored_boxes(slots, BP_THEN), anchors->format.margin};
    const bp_any_box origin = bp_any_load(&(bp_stored_box){.doubles = {{0}, {0}}}, doubles);
    const bp_any_box region = bp_any_grown(origin, bound, doubles);
    bp_any_box innermost = origin;
    uint32_t count = 0;
    for (uint32_t i = 0; i < members.count; i++) {
        const uint32_t slot = bp_member(members, i);
        const bp_any_box box = bp_snapshot_box(then, slot, doubles);
        if (!bp_is_lasting(bp_states(slots)[slot]) || !bp_any_overlap(box, region, doubles)) continue;
        innermost = bp_any_shared(box, innermost, doubles);
        ((uint8_t *)anchors->flags.data)[slot] = true;
        ((uint32_t *)anchors->slots.data)[count] = slot;
        bp_stored_box_copy(bp_stored_box_at(anchors->boxes.data, count++, doubles),
                           bp_stored_box_at(then.boxes, slot, doubles), doubles);
    }
    anchors->count = anchors->anchored_count = count;
    const bp_double_box edges = bp_any_in_double(innermost, doubles);
    double farthest = 0;
    for (int axis = 0; axis < BP_AXES; axis++) farthest = fmax(farthest, fmax(edges.min[axis], -edges.max[axis]));
    return farthest;
}

bool bp_anchors_drop(bp_anchors *anchors, const bp_contents *contents, bp_members members, bp_state awake, double skin,
                     uint32_t still_axes) {
    BP_ASSERT(anchors->count == 0 && !bp_margin_has_changed(contents->padding));
    const bp_slots *slots = contents->slots;
    const bool doubles = slots->holds_doubles;
    const double greatest_skin = doubles ? 1e280 : 1e28;
    if (!(skin >= 1 / greatest_skin && skin <= greatest_skin) || !reserve(anchors, slots, members.count)) return false;
    const double margin = contents->padding->margins[BP_NOW];
    anchors->awake = awake;
    anchors->skin = skin;
    anchors->still_axes = still_axes;
    anchors->scale = doubles ? 1 / skin : 1;
    anchors->format = (bp_edge_format){.margin = margin, .has_margin = margin != 0, .doubles = doubles};
    for (int axis = 0; axis < BP_AXES; axis++)
        anchors->format.scales[axis] = still_axes >> axis & 1 ? STILL_AXIS_SCALE : anchors->scale;
    anchors->offsets[BP_NOW] = (bp_double_box){{0}, {0}};

    /* An edge with its margin is rounded, and the search has to reach further by as much. */
    const double rounding = margin == 0 ? 0 : doubles ? 2 * DBL_EPSILON : 2 * FLT_EPSILON;
    const double largest = doubles ? DBL_MAX : FLT_MAX;
    const double bound = margin == 0 ? largest : fmin(skin / 4 / rounding, largest);
    const double farthest = doubles ? anchor_each(anchors, slots, members, bound, true)
                                    : anchor_each(anchors, slots, members, bound, false);
    anchors->search_margin = fmin(margin + skin * (1 + TOLERANCE) + rounding * farthest + rounding * margin, largest);
    return true;
}

/* ---- Following ---- */

/* Each lane's least and greatest. */
typedef struct extremes {
    float least[4], greatest[4];
} extremes;

typedef struct findings {
    extremes offsets, steps;
    uint32_t released;
} findings;

enum { MOST_TASKS = 32 };

typedef struct following {
    const bp_anchors *anchors;
    const bp_slots *slots;
    float common[4];
    extremes limits;
    uint32_t tasks;
    findings found[MOST_TASKS];
} following;

/* These pass over NaN, the move of an infinite edge. */
BP_INLINE bp_quad least_of(bp_edge_quads moves, bp_quad so_far) {
    return bp_quad_min(moves.low, bp_quad_min(moves.high, so_far));
}

BP_INLINE bp_quad greatest_of(bp_edge_quads moves, bp_quad so_far) {
    return bp_quad_max(moves.low, bp_quad_max(moves.high, so_far));
}

BP_INLINE void follow_share(following *job, uint32_t task, bool has_margin, bool doubles) {
    const bp_anchors *anchors = job->anchors;
    const bp_edge_format format = bp_format_as(anchors->format, has_margin, doubles);
    const bp_range share = bp_task_range(anchors->count, job->tasks, task);
    const uint32_t *slots = anchors->slots.data;
    uint8_t *flags = anchors->flags.data;
    const bp_state *states = bp_states(job->slots);
    const bp_state wanted = BP_LIVE | BP_EXISTED | anchors->awake;
    const bp_snapshot now = {bp_stored_boxes(job->slots, BP_NOW), 0};
    const bp_snapshot then = {bp_stored_boxes(job->slots, BP_THEN), 0};
    void *boxes = anchors->boxes.data;
    const bool is_scattered = anchors->count < job->slots->count / 2 && bp_slots_need_fetching(job->slots);
    const bp_quad common = bp_quad_load(job->common);
    const bp_edge_quads limits = {bp_quad_load(job->limits.least), bp_quad_load(job->limits.greatest)};
    bp_edge_quads offsets = {common, common};
    bp_edge_quads steps = {bp_quad_splat(INFINITY), bp_quad_splat(-INFINITY)};
    uint32_t released = 0;
    for (size_t i = share.begin; i < share.end; i++) {
        if (is_scattered && i + FETCH_AHEAD < share.end) {
            bp_snapshot_prefetch(now, slots[i + FETCH_AHEAD], doubles);
            bp_snapshot_prefetch(then, slots[i + FETCH_AHEAD], doubles);
        }
        const uint32_t slot = slots[i];
        if (BP_UNLIKELY(!flags[slot])) continue;
        const void *box = bp_stored_box_at(now.boxes, slot, doubles);
        const bp_edge_quads offset = bp_moves(bp_stored_box_at(boxes, i, doubles), box, format);
        const bp_edge_quads span = {least_of(offset, common), greatest_of(offset, common)};
        if (BP_UNLIKELY((states[slot] & (wanted | BP_NEW_RULES)) != wanted ||
                        !bp_quad_all_at_most(limits.low, span.low) || !bp_quad_all_at_most(span.high, limits.high))) {
            flags[slot] = false;
            released++;
            continue;
        }
        offsets = (bp_edge_quads){bp_quad_min(offsets.low, span.low), bp_quad_max(offsets.high, span.high)};
        const bp_edge_quads step = bp_moves(bp_stored_box_at(then.boxes, slot, doubles), box, format);
        steps = (bp_edge_quads){least_of(step, steps.low), greatest_of(step, steps.high)};
    }
    findings *found = &job->found[task];
    bp_quad_store(found->offsets.least, offsets.low);
    bp_quad_store(found->offsets.greatest, offsets.high);
    bp_quad_store(found->steps.least, steps.low);
    bp_quad_store(found->steps.greatest, steps.high);
    found->released = released;
}

static void BP_CALL follow_task(void *context, uint32_t task) {
    following *job = context;
    const bp_edge_format *format = &job->anchors->format;
    if (format->doubles)
        format->has_margin ? follow_share(job, task, true, true) : follow_share(job, task, false, true);
    else
        format->has_margin ? follow_share(job, task, true, false) : follow_share(job, task, false, false);
}

static bp_drift sample_drift(const bp_anchors *anchors, const bp_slots *slots) {
    const bool doubles = slots->holds_doubles;
    bp_move_sample sample;
    sample.count = 0;
    for (uint32_t number = 0; number < BP_MOTION_SAMPLES; number++) {
        const size_t i = bp_sample_pick(number, anchors->count);
        const uint32_t slot = ((const uint32_t *)anchors->slots.data)[i];
        if (bp_is_anchored(anchors, slot) && bp_is_lasting(bp_states(slots)[slot]))
            bp_sample_move(&sample, bp_stored_box_at(anchors->boxes.data, i, doubles),
                           bp_stored_box_at(bp_stored_boxes(slots, BP_NOW), slot, doubles), doubles);
    }
    return bp_measure_drift(&sample, 2 * anchors->skin);
}

/* Returns false if the common move is too long. */
static bool set_limits(following *job, const bp_drift *drift) {
    const bp_anchors *anchors = job->anchors;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const bool is_still = anchors->still_axes >> axis & 1;
        const double common = is_still ? 0 : drift->common[axis];
        const double skin = is_still ? 0 : anchors->skin;
        if (!(fabs(common) <= MOST_COMMON_MOVE * anchors->skin)) return false;
        job->common[axis] = (float)(common * anchors->scale);
        job->limits.least[axis] = (float)((common - skin) * anchors->scale);
        job->limits.greatest[axis] = (float)((common + skin) * anchors->scale);
    }
    job->common[BP_AXES] = 0;
    job->limits.least[BP_AXES] = -INFINITY;
    job->limits.greatest[BP_AXES] = INFINITY;
    return true;
}

static void widen(extremes *all, const extremes *more) {
    bp_quad_store(all->least, bp_quad_min(bp_quad_load(all->least), bp_quad_load(more->least)));
    bp_quad_store(all->greatest, bp_quad_max(bp_quad_load(all->greatest), bp_quad_load(more->greatest)));
}

/* No gap changes by more than two edges' moves on one axis differ, so a common move changes none. In skins. */
static float spread_of(const bp_anchors *anchors, const extremes *moves) {
    float spread = 0;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const float least = moves->least[axis];
        const float greatest = moves->greatest[axis];
        const float rounding = (fabsf(least) + fabsf(greatest)) * (2 * FLT_EPSILON);
        spread = least <= greatest ? bp_max_float(greatest - least + rounding, spread) : spread;
    }
    return (float)(spread / (anchors->skin * anchors->scale));
}

bp_strain bp_anchors_follow(bp_anchors *anchors, const bp_slots *slots, const bp_context *context) {
    following job;
    job.anchors = anchors;
    job.slots = slots;
    const bp_drift drift = sample_drift(anchors, slots);
    if (!set_limits(&job, &drift)) return (bp_strain){0, 0, INFINITY};
    BP_COUNT(bp_world_counts.anchors_followed, anchors->count);
    job.tasks = bp_min_u32(bp_task_count(context, anchors->count, BOXES_PER_TASK), MOST_TASKS);
    bp_run_tasks(context, follow_task, &job, job.tasks);
    findings all = job.found[0];
    for (uint32_t task = 1; task < job.tasks; task++) {
        widen(&all.offsets, &job.found[task].offsets);
        widen(&all.steps, &job.found[task].steps);
        all.released += job.found[task].released;
    }
    anchors->anchored_count -= all.released;
    anchors->offsets[BP_THEN] = anchors->offsets[BP_NOW];
    for (int axis = 0; axis < BP_AXES; axis++) {
        anchors->offsets[BP_NOW].min[axis] = all.offsets.least[axis] / anchors->scale;
        anchors->offsets[BP_NOW].max[axis] = all.offsets.greatest[axis] / anchors->scale;
    }
    return (bp_strain){spread_of(anchors, &all.steps), spread_of(anchors, &all.offsets),
                       (float)fmin(drift.stray / anchors->skin, FLT_MAX)};
}

/* ---- The tree ---- */

static bool build_tree(bp_anchors *anchors, const bp_slots *slots, const bp_mapping *mapping, void *memory,
                       bp_buffer *scratch) {
    const uint32_t count = anchors->count;
    const bool doubles = slots->holds_doubles;
    const bp_filter *given_filters = bp_filters(slots, BP_NOW);
    bp_filter *filters = memory;
    bp_aabb *images = (bp_aabb *)(filters + (given_filters ? count : 0));
    uint32_t *numbers = (uint32_t *)(images + count);
    const bp_snapshot anchored = {anchors->boxes.data, anchors->format.margin};
    uint32_t listed = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = ((const uint32_t *)anchors->slots.data)[i];
        if (!bp_is_anchored(anchors, slot)) continue;
        if (given_filters) filters[i] = given_filters[slot];
        images[i] = doubles ? bp_outer_image(mapping, bp_snapshot_box(anchored, i, true), true)
                            : bp_outer_image(mapping, bp_snapshot_box(anchored, i, false), false);
        numbers[listed++] = i;
    }
    const bp_tree_input input = {.boxes = images, .filters = given_filters ? filters : NULL, .slot_count = count};
    return bp_tree_rebuild(&anchors->tree, &input, numbers, listed, scratch);
}

bool bp_anchors_ready_tree(bp_anchors *anchors, const bp_slots *slots, const bp_mapping *mapping, uint32_t edition) {
    if (anchors->tree.box_count > 0 && anchors->mapping_edition == edition) return true;
    anchors->tree.heap = slots->heap;
    anchors->mapping_edition = edition;
    bp_tree_drop(&anchors->tree);
    const size_t size = (bp_filters(slots, BP_NOW) ? sizeof(bp_filter) : 0) + sizeof(bp_aabb) + sizeof(uint32_t);
    void *memory = bp_allocate(slots->heap, anchors->count, size);
    bp_buffer scratch = {0};
    const bool is_built = memory && build_tree(anchors, slots, mapping, memory, &scratch);
    bp_release(slots->heap, memory, anchors->count, size);
    bp_buffer_free(slots->heap, &scratch);
    if (!is_built) bp_tree_drop(&anchors->tree);
    return is_built;
}

/* Rounding to nearest never takes an edge past an anchor's, since that is a number of the type. */
bp_aabb bp_anchors_reach(const bp_anchors *anchors, const bp_mapping *mapping, bp_moment moment, bp_double_box box) {
    const bp_double_box *offsets = &anchors->offsets[moment];
    for (int axis = 0; axis < BP_AXES; axis++) {
        box.min[axis] -= offsets->max[axis] + anchors->skin * TOLERANCE;
        box.max[axis] -= offsets->min[axis] - anchors->skin * TOLERANCE;
    }
    if (anchors->format.doubles) return bp_map_box(mapping, &box);
    return (bp_aabb){{(float)box.min[0], (float)box.min[1], (float)box.min[2]},
                     {(float)box.max[0], (float)box.max[1], (float)box.max[2]}};
}
