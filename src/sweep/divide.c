#include "sweep/divide.h"

#include "base/wide_box.h"
#include "sweep/counters.h"

/* For each box, in the planner's units. */
#define COST_OF_A_DIVISION 30.0F
#define COST_OF_A_SEARCH 40.0F /* it takes part in one for each class that it may pair with */
#define COST_PER_PAIR 13.0F    /* no division saves this */

/* Two sets that mingle are half kept apart, and are best swept as one unless nothing else helps. */
#define CROWDING_SHARE 0.8F
#define HOPELESS_CROWDING_SHARE 0.4F
#define HOPELESS_COST BP_SHRINKABLE(2000.0F, 200.0F)

#define SHORT_BESIDE_MEAN 0.125F

enum {
    LEAST_BOXES = 512,
    PAIRED_SAMPLES = 64,
    SHORT_SHARE_DIVISOR = 5,  /* an axis tells shapes apart if at least this share of the boxes is short on it */
    COMMON_SHAPE_DIVISOR = 8, /* a rarer shape joins the class of a common one */
    TAG_BITS = 8
};
_Static_assert(COMMON_SHAPE_DIVISOR >= (int)BP_SHAPES, "some shape is always common");

/* ---- Choosing ---- */

/* Halves cannot overflow. */
static inline float half_size(float low, float high) { return high / 2 - low / 2; }

static inline uint32_t shape_of(const bp_division *division, const bp_aabb *box) {
    uint32_t shape = 0;
    for (uint32_t axis = 0; axis < BP_AXES; axis++)
        shape |= (uint32_t)(half_size(box->min[axis], box->max[axis]) > division->long_from[axis]) << axis;
    return shape;
}

static bp_aabb sampled_box(const bp_sample *sample, uint32_t i) {
    return (bp_aabb){{sample->lows[0][i], sample->lows[1][i], sample->lows[2][i]},
                     {sample->highs[0][i], sample->highs[1][i], sample->highs[2][i]}};
}

/* Infinity unless many of the boxes are far shorter than the mean. */
static float long_from(const bp_sample *sample, uint32_t axis, bp_axis_survey survey) {
    const float *lows = sample->lows[axis];
    const float *highs = sample->highs[axis];
    const float weight = SHORT_BESIDE_MEAN / (float)sample->count;
    float limit = 0;
    const bp_interval stretch = bp_sample_stretch(sample, survey);
    for (uint32_t i = 0; i < sample->count; i++)
        limit += weight * bp_max_float(bp_half_size_within(stretch, lows[i], highs[i]), 0);
    uint32_t short_count = 0;
    for (uint32_t i = 0; i < sample->count; i++) short_count += half_size(lows[i], highs[i]) < limit;
    return short_count >= sample->count / SHORT_SHARE_DIVISOR ? limit : INFINITY;
}

/* A box that is longer than its class is the worse fit, since it spoils the class's sweeps. */
static uint32_t misfit(uint32_t shape, uint32_t class_shape) {
    return (BP_AXES + 1) * bp_count_bits(shape & ~class_shape) + bp_count_bits(class_shape & ~shape);
}

/* Makes a class of each shape that is common on one side, and returns their number. */
static uint32_t group_shapes(const bp_sample *sample, uint32_t side, bp_division *division) {
    const uint32_t taken = sample->count / sample->side_count;
    uint32_t tally[BP_SHAPES] = {0};
    for (uint32_t i = side * taken; i < (side + 1) * taken; i++) {
        const bp_aabb box = sampled_box(sample, i);
        tally[shape_of(division, &box)]++;
    }
    uint32_t class_count = 0;
    for (uint32_t shape = 0; shape < BP_SHAPES; shape++) {
        uint32_t best = BP_SHAPES;
        for (uint32_t common = 0; common < BP_SHAPES; common++)
            if (tally[common] >= taken / COMMON_SHAPE_DIVISOR &&
                (best == BP_SHAPES || misfit(shape, common) < misfit(shape, best)))
                best = common;
        BP_ASSERT(best < BP_SHAPES);
        division->class_of_shape[side][shape] = (uint8_t)best;
        class_count += best == shape;
    }
    return class_count;
}

/* Returns the most classes that a side has. */
static uint32_t find_shapes(const bp_sample *sample, const bp_axis_survey *surveys, bp_division *division) {
    for (uint32_t axis = 0; axis < BP_AXES; axis++) division->long_from[axis] = long_from(sample, axis, surveys[axis]);
    uint32_t most = 0;
    for (uint32_t side = 0; side < sample->side_count; side++)
        most = bp_max_u32(most, group_shapes(sample, side, division));
    return most;
}

/* What becomes of the pairs that could be made of a sample. */
typedef struct pair_tally {
    uint32_t all, in_window, found;
    uint32_t kept_apart[TAG_BITS]; /* those in a window that each tag rules out */
} pair_tally;

static inline bool overlap_on(const bp_sample *sample, uint32_t axis, uint32_t i, uint32_t j) {
    return (sample->lows[axis][i] <= sample->highs[axis][j]) & (sample->lows[axis][j] <= sample->highs[axis][i]);
}

static pair_tally count_pairs(const uint8_t *all_tags, uint32_t tags_in_use, const bp_sample *sample, uint32_t axis) {
    const uint32_t step = bp_max_u32(1, sample->count / PAIRED_SAMPLES);
    const uint32_t first_side = sample->count / sample->side_count;
    pair_tally sampled = {0};
    for (uint32_t i = 0; i < first_side; i += step) {
        const uint32_t tags = tags_in_use ? all_tags[sample->ids[i]] & tags_in_use : 0;
        for (uint32_t j = sample->side_count == 1 ? i + step : first_side; j < sample->count; j += step) {
            const bool in_window = overlap_on(sample, axis, i, j);
            uint32_t common = tags && in_window ? tags & all_tags[sample->ids[j]] : 0;
            sampled.all++;
            sampled.in_window += in_window;
            sampled.found += in_window && !common && overlap_on(sample, (axis + 1) % BP_AXES, i, j) &&
                             overlap_on(sample, (axis + 2) % BP_AXES, i, j);
            for (; common; common &= common - 1) sampled.kept_apart[bp_lowest_bit(common)]++;
        }
    }
    return sampled;
}

float bp_sampled_overlap_chance(const bp_sample *sample) {
    const pair_tally sampled = count_pairs(NULL, 0, sample, 0);
    return (float)sampled.found / (float)sampled.all;
}

/* The tag that rules out enough of what lies in windows, or 0. */
static uint32_t crowding_tag(const pair_tally *sampled, float cost_per_box) {
    const float enough = cost_per_box < HOPELESS_COST ? CROWDING_SHARE : HOPELESS_CROWDING_SHARE;
    uint32_t best = 0;
    for (uint32_t bit = 1; bit < TAG_BITS; bit++)
        if (sampled->kept_apart[bit] > sampled->kept_apart[best]) best = bit;
    return (float)sampled->kept_apart[best] > enough * (float)sampled->in_window ? 1U << best : 0;
}

bool bp_choose_division(const bp_job *job, const bp_region *region, const bp_sample *sample, bp_outlook outlook,
                        bp_division *division) {
    const float spare_cost = outlook.cost_per_box - COST_OF_A_DIVISION;
    if (spare_cost < COST_OF_A_SEARCH || region->divisions == BP_MAX_DIVISIONS ||
        sample->populations[0] + sample->populations[1] < BP_SHRINKABLE(LEAST_BOXES, 16U))
        return false;
    const float classes = (float)find_shapes(sample, outlook.surveys, division);
    const bool shapes_may_pay = classes > 1 && spare_cost > classes * COST_OF_A_SEARCH;
    if (!shapes_may_pay && !region->tags_in_use) return false;

    const pair_tally sampled = count_pairs(job->tags, region->tags_in_use, sample, outlook.sweep_axis);
    const float pairs_per_box = bp_sample_rivals(sample) * (float)sampled.found / (float)sampled.all;
    division->tag = crowding_tag(&sampled, outlook.cost_per_box);
    const float searches = division->tag ? 1 : classes;
    return (division->tag || shapes_may_pay) &&
           spare_cost > searches * COST_OF_A_SEARCH + pairs_per_box * COST_PER_PAIR;
}

/* ---- Dividing ---- */

static void classify_by_tag(const uint8_t *tags, bp_members members, uint32_t tag, uint8_t *classes) {
    for (size_t i = 0; i < members.count; i++) classes[i] = (tags[bp_member(members, i)] & tag) != 0;
}

/* Also finds each class's bounds. */
static void classify_by_shape(const bp_source *given, const bp_frame *frame, bp_members members,
                              const bp_division *chosen, uint32_t side, uint8_t *classes, bp_aabb bounds[BP_SHAPES]) {
    const bp_division division = *chosen;
    const bp_source source = *given;
    const bp_aabb nothing = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    bp_wide_box unions[BP_SHAPES];
    for (size_t shape = 0; shape < BP_SHAPES; shape++) unions[shape] = bp_wide_load(&nothing);
    for (size_t i = 0; i < members.count; i++) {
        const bp_aabb box = bp_input_box(&source, frame, bp_member(members, i));
        const uint8_t found = classes[i] = division.class_of_shape[side][shape_of(&division, &box)];
        unions[found] = bp_wide_union(unions[found], bp_wide_load(&box));
    }
    for (size_t shape = 0; shape < BP_SHAPES; shape++) bounds[shape] = bp_wide_narrow(unions[shape]);
}

/* Where the next class goes. Each array has a spare place at its end. */
typedef struct class_memory {
    uint32_t *ids;
    uint8_t *began_earlier;
} class_memory;

static bp_class collect_class(bp_region_side side, const uint8_t *classes, uint32_t wanted, class_memory to) {
    uint32_t count = 0;
    for (size_t i = 0; i < side.members.count; i++) {
        to.ids[count] = bp_member(side.members, i);
        if (side.began_earlier) to.began_earlier[count] = side.began_earlier[i];
        count += classes[i] == wanted;
    }
    return (bp_class){.boxes = {{to.ids, count}, side.began_earlier ? to.began_earlier : NULL}};
}

static void gather_tags(const uint8_t *tags, uint32_t tags_in_use, bp_class *found) {
    const bp_members members = found->boxes.members;
    uint32_t of_all = tags_in_use;
    uint32_t of_any = 0;
    for (size_t i = 0; tags_in_use && i < members.count; i++) {
        of_all &= tags[members.ids[i]];
        of_any |= tags[members.ids[i]];
    }
    found->tags_of_all = (uint8_t)of_all;
    found->tags_of_any = (uint8_t)(of_any & tags_in_use);
}

/* No class may stream its pairs before a bad box in another is found, and some are never encoded. */
static bool input_is_valid(const bp_job *job, const bp_region *region) {
    const bool is_unchecked = region->depth == 0 && region->divisions == 0 && !job->members.ids;
    bp_source boxes = *job->source;
    boxes.first.filters = boxes.second.filters = NULL; /* making the tags has checked them */
    return !is_unchecked || bp_source_diagnose(&boxes, job->context) == BP_OK;
}

const bp_classes *bp_divide(bp_job *job, const bp_region *region, const bp_division *division, const bp_frame *frame,
                            bp_buffer *memory) {
    const size_t room = (size_t)bp_region_count(region) + 1;
    const size_t bytes_per_box = sizeof(uint32_t) + 2;
    const bool valid = input_is_valid(job, region);
    if (!valid || !bp_buffer_reserve(&job->context->heap, memory, room + sizeof(bp_classes) / bytes_per_box + 1,
                                     bytes_per_box, 0)) {
        bp_job_end(job, valid ? BP_OUT_OF_MEMORY : BP_BAD_INPUT);
        return NULL;
    }
    BP_COUNT(bp_sweep_counters.classified, bp_region_count(region));
    BP_COUNT(bp_sweep_counters.divisions_by_tag, division->tag != 0);
    BP_COUNT(bp_sweep_counters.divisions_by_shape, division->tag == 0);

    bp_classes *result = memory->data;
    uint32_t *ids = (uint32_t *)(result + 1);
    class_memory next = {ids, (uint8_t *)(ids + room)};
    uint8_t *classes = next.began_earlier + room;
    result->count = 0;
    for (uint32_t side = 0; side < region->side_count; side++) {
        const bp_region_side boxes = region->sides[side];
        bp_aabb bounds[BP_SHAPES] = {0}; /* which rule out nothing */
        if (division->tag)
            classify_by_tag(job->tags, boxes.members, division->tag, classes);
        else
            classify_by_shape(job->source, frame, boxes.members, division, side, classes, bounds);
        for (uint32_t wanted = 0; wanted < BP_SHAPES; wanted++) {
            if (!memchr(classes, (int)wanted, boxes.members.count)) continue;
            bp_class *found = &result->list[result->count++];
            *found = collect_class(boxes, classes, wanted, next);
            found->bounds = bounds[wanted];
            gather_tags(job->tags, region->tags_in_use, found);
            next.ids += found->boxes.members.count;
            next.began_earlier += found->boxes.members.count;
        }
        if (side == 0) result->first_side_count = result->count;
    }
    return result;
}

bool bp_join_classes(const bp_region *divided, const bp_class *first, const bp_class *second, bp_region *out) {
    *out = (bp_region){.sides = {first->boxes},
                       .side_count = first == second ? 1 : 2,
                       .depth = divided->depth,
                       .divisions = divided->divisions + 1,
                       .tags_in_use = first->tags_of_any & second->tags_of_any,
                       .copies = divided->copies};
    if (first != second) out->sides[1] = second->boxes;
    const bool are_apart = bp_wide_apart(bp_wide_load(&first->bounds), bp_wide_load(&second->bounds)) != 0;
    return !are_apart && !(first->tags_of_all & second->tags_of_all) && bp_region_count(out) > 1;
}
