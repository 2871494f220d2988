/* A streamed segment tree: slower than the sweep on ordinary scenes, but near-linear on every one.
 *
 * Two boxes overlap on an axis when the earlier one reaches the later one's low edge. So one side plays intervals and
 * the other points. The points are halved again and again; intervals that span all of a half are known to overlap it
 * on this axis and move on to the next, and each interval is left undecided in at most two halves of a level. */
#include "sweep/counters.h"
#include "sweep/ranks.h"
#include "sweep/worker.h"

enum { PIVOT_SAMPLE = 9, BRUTE_FORCE_MAX = 2 * BP_TABLE_MAX };
_Static_assert(PIVOT_SAMPLE <= BRUTE_FORCE_MAX, "each sampled point has a stratum of its own");

/* Ids break ties, so that of two boxes exactly one is the earlier. */
static inline uint64_t position_of(const bp_item *item, int axis) {
    return (uint64_t)bp_float_order(item->box.min[axis]) << 32 | item->id;
}

static BP_NOINLINE void brute_force(bp_outbox *outbox, bp_items intervals, bp_items points, int axis) {
    const bool few_points = points.count < intervals.count;
    const bp_items few = few_points ? points : intervals;
    const bp_items many = few_points ? intervals : points;
    for (size_t first = 0; first < few.count; first += BP_TABLE_MAX) {
        bp_box_table table;
        table.count = 0;
        for (size_t i = first; i < bp_min_size(few.count, first + BP_TABLE_MAX); i++)
            bp_box_table_add(&table, &few.data[i].box);
        for (const bp_item *item = many.data; item < many.data + many.count; item++) {
            for (uint64_t hits = outbox->job->kernel->overlapping(&table, 0, &item->box); hits; hits &= hits - 1) {
                const bp_item *other = &few.data[first + bp_lowest_bit(hits)];
                const bool in_order =
                    position_of(few_points ? item : other, axis) < position_of(few_points ? other : item, axis);
                bp_outbox_add_if(outbox, item->id, other->id, in_order & !(item->conflicts & other->conflicts));
            }
        }
    }
}

/* Drops the intervals that begin after every point, and returns those that span them all, taken from the rest. */
static bp_items take_spanning(bp_items *intervals, bp_items points, int axis) {
    uint64_t first_point = UINT64_MAX;
    uint64_t last_point = 0;
    float last_edge = -INFINITY;
    for (size_t i = 0; i < points.count; i++) {
        const uint64_t position = position_of(&points.data[i], axis);
        first_point = position < first_point ? position : first_point;
        last_point = position > last_point ? position : last_point;
        last_edge = bp_max_float(points.data[i].box.min[axis], last_edge);
    }
    bp_items early = {intervals->data, 0};
    for (bp_item *item = intervals->data; item < intervals->data + intervals->count; item++)
        bp_items_take_if(&early, item, position_of(item, axis) < last_point);
    bp_items spanning = {early.data, 0};
    for (bp_item *item = early.data; item < early.data + early.count; item++)
        bp_items_take_if(&spanning, item, (position_of(item, axis) < first_point) & (item->box.max[axis] >= last_edge));
    *intervals = bp_items_after(early, spanning);
    return spanning;
}

/* Moves about the earlier half to the front. Positions are distinct, so neither half is empty. */
static BP_NOINLINE bp_items take_earlier_half(bp_items points, int axis) {
    BP_ASSERT(points.count >= PIVOT_SAMPLE);
    uint64_t sample[PIVOT_SAMPLE];
    const uint64_t stratum = points.count / PIVOT_SAMPLE;
    for (size_t i = 0; i < PIVOT_SAMPLE; i++) {
        const uint64_t offset = (bp_mix(points.count + i) >> 32) * stratum >> 32;
        const uint64_t position = position_of(&points.data[i * stratum + offset], axis);
        size_t place = i;
        for (; place > 0 && position < sample[place - 1]; place--) sample[place] = sample[place - 1];
        sample[place] = position;
    }
    bp_items earlier = {points.data, 0};
    for (bp_item *item = points.data; item < points.data + points.count; item++)
        bp_items_take_if(&earlier, item, position_of(item, axis) < sample[PIVOT_SAMPLE / 2]);
    return earlier;
}

enum { INTERVALS, POINTS };

static void search(bp_outbox *outbox, bp_items intervals, bp_items points, int axis);

static void search_spanning(bp_outbox *outbox, bp_items spanning, bp_items points, int axis) {
    if (axis == 0) {
        bp_items_join(outbox, spanning, points);
    } else if (spanning.count > 0) {
        search(outbox, spanning, points, axis - 1);
        search(outbox, points, spanning, axis - 1);
    }
}

/* Reports the overlapping pairs in which the interval is the earlier on this axis. All overlap on the higher axes. */
static void search(bp_outbox *outbox, bp_items intervals, bp_items points, int axis) {
    const bp_job *job = outbox->job;
    bp_items sides[2] = {intervals, points};
    while (sides[INTERVALS].count > 0 && !bp_job_is_over(job)) {
        sides[INTERVALS] = bp_items_cull(job, sides[INTERVALS], sides[POINTS]);
        sides[POINTS] = bp_items_cull(job, sides[POINTS], sides[INTERVALS]);
        if (bp_min_size(sides[INTERVALS].count, sides[POINTS].count) <= BP_SHRINKABLE(BRUTE_FORCE_MAX, PIVOT_SAMPLE)) {
            brute_force(outbox, sides[INTERVALS], sides[POINTS], axis);
            return;
        }
        /* Split by class while that is what keeps most boxes apart, and otherwise by position. */
        size_t side = POINTS;
        bp_items front = {NULL, 0};
        if (bp_items_mostly_reject(job, sides[INTERVALS], sides[POINTS]))
            front = bp_items_split_a_side(job, sides, &side);
        if (front.count == 0) {
            search_spanning(outbox, take_spanning(&sides[INTERVALS], sides[POINTS], axis), sides[POINTS], axis);
            if (sides[INTERVALS].count == 0) return;
            side = POINTS;
            front = take_earlier_half(sides[POINTS], axis);
        }
        /* Recursing only into the smaller part bounds the stack. */
        const bp_items back = bp_items_after(sides[side], front);
        BP_ASSERT(front.count > 0 && back.count > 0);
        sides[side] = front.count < back.count ? front : back;
        search(outbox, sides[INTERVALS], sides[POINTS], axis);
        sides[side] = front.count < back.count ? back : front;
    }
}

/* The search begins with an item's last axis, and is quickest if that is the one that tells most boxes apart. */
static uint32_t source_axis(const bp_cell *cell, uint32_t item_axis) { return (cell->axis + 1 + item_axis) % BP_AXES; }

/* The boxes of a rounded source are left empty, for their ranks. */
static bp_items make_items(const bp_source *source, const bp_cell *cell, bp_unswept records, bp_item *items) {
    bp_item *item = items;
    for (uint32_t record = records.next; record < records.end; record++, item++) {
        *item = (bp_item){.id = cell->records[record].id, .conflicts = cell->conflicts[record]};
        if (bp_source_is_rounded(source)) continue;
        const bp_aabb box = bp_input_box(source, &bp_world_frame, item->id);
        for (uint32_t axis = 0; axis < BP_AXES; axis++) {
            item->box.min[axis] = box.min[source_axis(cell, axis)];
            item->box.max[axis] = box.max[source_axis(cell, axis)];
        }
    }
    return (bp_items){items, records.end - records.next};
}

static void rank_items(const bp_source *source, const bp_cell *cell, bp_items items, void *scratch) {
    for (uint32_t axis = 0; axis < BP_AXES; axis++)
        if (source_axis(cell, axis) < source->layout->dimensions && source->axes >> source_axis(cell, axis) & 1)
            bp_rank_edges(source, source_axis(cell, axis), items, axis, scratch);
}

BP_NOINLINE void bp_search_by_segments(bp_worker *worker, const bp_cell *cell, const bp_unswept sides[2]) {
    bp_job *job = worker->job;
    const bool two_sided = cell->first_side_count < cell->count;
    const bool is_rounded = bp_source_is_rounded(job->source);
    const bp_unswept other_side = sides[two_sided];
    const size_t first_count = sides[0].end - sides[0].next;
    const size_t count = first_count + other_side.end - other_side.next;
    const size_t item_bytes =
        sizeof(bp_item) + (is_rounded ? BP_RANKED_EDGES_PER_ITEM * sizeof(bp_ranked_edge) : 0) / (two_sided ? 1 : 2);
    if (!bp_buffer_reserve(&job->context->heap, &worker->fallback_items, count, item_bytes, 0)) {
        bp_job_end(job, BP_OUT_OF_MEMORY);
        return;
    }
    BP_COUNT(bp_sweep_counters.fallbacks, 1);
    BP_COUNT(bp_sweep_counters.two_sided_fallbacks, two_sided);
    const bp_items first = make_items(job->source, cell, sides[0], worker->fallback_items.data);
    const bp_items second = {first.data + first_count, count - first_count};
    if (two_sided) make_items(job->source, cell, other_side, second.data);
    if (is_rounded)
        rank_items(job->source, cell, (bp_items){first.data, two_sided ? count : first_count}, first.data + count);
    if (!two_sided) memcpy(second.data, first.data, first_count * sizeof(bp_item));

    bp_outbox outbox;
    bp_outbox_open(&outbox, job, worker->out);
    search(&outbox, first, second, BP_AXES - 1);
    if (two_sided) search(&outbox, second, first, BP_AXES - 1);
    bp_outbox_flush(&outbox);
}
