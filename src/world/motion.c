#include "world/motion.h"

enum {
    MEDIAN_OF = 7,
    SMALLEST = BP_MOTION_SAMPLES / 8, /* the size is that of the largest of so many */
    BOXES_PER_TELLING_PAIR = 4
};

static double greater(double a, double b) { return a > b ? a : b; }

/* Keeps the `most` least values in order. */
static void keep_least(double *least, uint32_t *count, uint32_t most, double value) {
    if (*count == most && !(value < least[most - 1])) return;
    uint32_t place = *count < most ? (*count)++ : most - 1;
    for (; place > 0 && value < least[place - 1]; place--) least[place] = least[place - 1];
    least[place] = value;
}

void bp_sample_move(bp_move_sample *sample, const void *from, const void *to, bool doubles) {
    const bp_double_box a = bp_stored_box_in_double(from, doubles);
    const bp_double_box b = bp_stored_box_in_double(to, doubles);
    bp_double_box *move = &sample->moves[sample->count++];
    for (int axis = 0; axis < BP_AXES; axis++) {
        /* An edge that stays infinite goes along with the other. */
        const double low = b.min[axis] - a.min[axis];
        const double high = b.max[axis] - a.max[axis];
        move->min[axis] = !isnan(low) ? low : !isnan(high) ? high : 0;
        move->max[axis] = !isnan(high) ? high : move->min[axis];
    }
}

static double common_move(const bp_move_sample *sample, int axis, double tolerance) {
    double few[MEDIAN_OF] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < MEDIAN_OF; i++)
        keep_least(few, &count, MEDIAN_OF, sample->moves[i * sample->count / MEDIAN_OF].min[axis]);
    const double median = few[MEDIAN_OF / 2];
    double sum = 0;
    for (uint32_t i = 0; i < sample->count; i++) {
        const double difference = (sample->moves[i].min[axis] + sample->moves[i].max[axis]) / 2 - median;
        sum += fabs(difference) <= tolerance ? difference : 0;
    }
    return isinf(median) ? 0 : median + sum / sample->count;
}

bp_drift bp_measure_drift(const bp_move_sample *sample, double tolerance) {
    bp_drift drift = {.still_axes = BP_ALL_AXES};
    for (int axis = 0; sample->count > 0 && axis < BP_AXES; axis++)
        drift.common[axis] = common_move(sample, axis, tolerance);
    double most = 0;
    for (const bp_double_box *move = sample->moves; move < sample->moves + sample->count; move++) {
        double stray = 0;
        for (int axis = 0; axis < BP_AXES; axis++) {
            const double common = drift.common[axis];
            stray = greater(greater(fabs(move->min[axis] - common), fabs(move->max[axis] - common)), stray);
            drift.still_axes &= ~((uint32_t)((move->min[axis] != 0) | (move->max[axis] != 0)) << axis);
        }
        drift.stray = greater(stray < most ? stray : most, drift.stray);
        most = greater(stray, most);
    }
    return drift;
}

/* The longest finite side. */
static double size_of(const bp_contents *contents, uint32_t slot) {
    const bool doubles = contents->slots->holds_doubles;
    const bp_snapshot now = bp_snapshot_at(contents, BP_NOW);
    const bp_double_box box = bp_stored_box_in_double(bp_stored_box_at(now.boxes, slot, doubles), doubles);
    double size = 0;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const double side = box.max[axis] - box.min[axis];
        size = side <= DBL_MAX ? greater(side, size) : size;
    }
    return size + 2 * now.margin;
}

static bool is_lasting(const bp_slots *slots, uint32_t slot) {
    return slot < slots->count && bp_is_lasting(bp_states(slots)[slot]);
}

static double measure_size(const bp_contents *contents, bp_pair_span pairs, const uint32_t *picks, uint32_t count) {
    const bool has_pairs = pairs.count > contents->slots->edited_count / BOXES_PER_TELLING_PAIR;
    double least[SMALLEST];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bp_pair pair = has_pairs ? pairs.data[bp_sample_pick(i, pairs.count)] : (bp_pair){picks[i], picks[i]};
        if (is_lasting(contents->slots, pair.a) && is_lasting(contents->slots, pair.b))
            keep_least(least, &kept, SMALLEST, size_of(contents, pair.a) / 2 + size_of(contents, pair.b) / 2);
    }
    return kept > 0 ? least[kept - 1] : 0;
}

bool bp_measure_motion(const bp_contents *contents, bp_pair_span pairs, bp_marks *marks, bp_motion *motion) {
    const bp_slots *slots = contents->slots;
    const bool doubles = slots->holds_doubles;
    void *now = bp_stored_boxes(slots, BP_NOW);
    bp_move_sample lately = {.count = 0};
    for (uint32_t i = 0; i < marks->count; i++)
        if (is_lasting(slots, marks->slots[i]))
            bp_sample_move(&lately, &marks->boxes[i], bp_stored_box_at(now, marks->slots[i], doubles), doubles);

    bp_move_sample step = {.count = 0};
    for (uint32_t i = 0; i < BP_MOTION_SAMPLES; i++) {
        const uint32_t slot = bp_edited(slots)[bp_sample_pick(i, slots->edited_count)];
        if (!is_lasting(slots, slot)) continue;
        const void *box = bp_stored_box_at(now, slot, doubles);
        marks->slots[step.count] = slot;
        bp_stored_box_copy(&marks->boxes[step.count], box, doubles);
        bp_sample_move(&step, bp_stored_box_at(bp_stored_boxes(slots, BP_THEN), slot, doubles), box, doubles);
    }
    marks->count = step.count;
    if (step.count < BP_MOTION_SAMPLES / 2) return false;

    motion->size = measure_size(contents, pairs, marks->slots, marks->count);
    const bp_drift drift = bp_measure_drift(&step, motion->size);
    motion->speed = drift.stray;
    motion->common_speed = greater(greater(fabs(drift.common[0]), fabs(drift.common[1])), fabs(drift.common[2]));
    motion->still_axes = drift.still_axes;
    motion->late_stray =
        lately.count < BP_MOTION_SAMPLES / 2 ? INFINITY : bp_measure_drift(&lately, motion->size).stray;
    return true;
}
