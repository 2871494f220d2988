/* A Morton order whose bits go to whichever axis is longest, so that cells are near cubes in flat scenes too. Boxes
 * that share a cell are ordered again within their own bounds, which copes with clusters and far outliers.
 *
 * Filter spaces with many boxes each are ordered one after another, so that a query in one sees none of the rest. Small
 * spaces would then make a query of every space visit them all. They are ordered by position, down to cells of a few
 * times the size of a box, and by space only within those.
 *
 * A few boxes among a crowd of one category or group are ordered apart too, so that a query for them skips the crowd
 * (row history/rare). Commoner classes stay mixed: a query of all would pay a walk for each. */
#include "tree/curve.h"

#include "tree/metric.h"
#include "tree/node.h"

enum {
    DIGIT_BITS = 11,
    KEY_BITS_MAX = 2 * DIGIT_BITS,
    SURPLUS_BITS = 2, /* beyond a cell for each box */
    AXIS_BITS_MAX = 10,
    SPACE_BITS = 16,
    BOXES_PER_LARGE_SPACE = 48,
    RARE_DIVISOR = 16,
    LARGE_BOX_DIVISOR = 8, /* boxes over this part of the scene go on a curve of their own, not into small leaves */
    LARGE_BOX_SIZES = 4,   /* if also so many times the usual size: row history/giants */
    LARGE_BOX_MIN_COUNT = 256,
    MAX_ROUNDS = 48,
    FETCH_AHEAD = 48
};

_Static_assert(SPACE_BITS <= KEY_BITS_MAX, "a space is sorted as a key");

typedef struct ordering {
    const bp_tree_input *input;
    const bp_metric *metric;
    bp_stop *spare;
} ordering;

typedef struct curve {
    bp_lattice lattice;
    uint32_t key_bits[BP_AXES][1 << AXIS_BITS_MAX]; /* what each cell on each axis adds to a key */
    bp_aabb large;                                  /* the sides from which a box is large, as -side / 2 and side / 2 */
    uint32_t bits;                                  /* the highest is for large boxes */
} curve;

static bp_aabb bounds_of_centres(const ordering *job, const bp_stop *stops, size_t count) {
    const bp_aabb *boxes = job->input->boxes;
    const bp_metric metric = *job->metric;
    bp_wide_box bounds = bp_wide_centre(bp_metric_clip(&metric, &boxes[stops[0].item]));
    for (size_t i = 1; i < count; i++) {
        if (i + FETCH_AHEAD < count) bp_prefetch_box(&boxes[stops[i + FETCH_AHEAD].item]);
        bounds = bp_wide_union(bounds, bp_wide_centre(bp_metric_clip(&metric, &boxes[stops[i].item])));
    }
    return bp_wide_narrow(bounds);
}

static uint32_t space_of(const ordering *job, bp_stop stop) { return job->input->filters[stop.item].space; }

static bool spaces_differ(const ordering *job, const bp_stop *stops, size_t count) {
    for (size_t i = 1; job->input->filters && i < count; i++) {
        if (i + FETCH_AHEAD < count) bp_prefetch(&job->input->filters[stops[i + FETCH_AHEAD].item].space);
        if (space_of(job, stops[i]) != space_of(job, stops[0])) return true;
    }
    return false;
}

typedef struct space_set {
    uint64_t seen[(1 << SPACE_BITS) / 64];
    size_t count;
} space_set;

/* Returns whether so many boxes still make large spaces. */
static bool add_space(space_set *spaces, uint32_t space, size_t boxes) {
    spaces->count += !(spaces->seen[space / 64] >> space % 64 & 1);
    spaces->seen[space / 64] |= (uint64_t)1 << space % 64;
    return spaces->count * BOXES_PER_LARGE_SPACE <= boxes;
}

static BP_NOINLINE bool spaces_are_large(const ordering *job, const bp_stop *stops, size_t count) {
    if (count < 2 * (size_t)BOXES_PER_LARGE_SPACE) return false;
    space_set spaces = {{0}, 0};
    for (size_t i = 0; i < count; i++)
        if (!add_space(&spaces, space_of(job, stops[i]), count)) return false;
    return true;
}

BP_NOINLINE bool bp_tree_has_large_spaces(const bp_tree *tree, const bp_tree_input *input) {
    space_set spaces = {{0}, 0};
    for (uint32_t slot = 0; slot < tree->place_count; slot++)
        if (bp_tree_places(tree)[slot] != BP_NOWHERE &&
            !add_space(&spaces, bp_filter_at(input->filters, slot)->space, tree->box_count))
            return false;
    return spaces.count > 1;
}

/* The axis to halve next, or -1 if none is longer than so many boxes. An axis that is down to one box waits. */
static int longest_axis(const bp_metric *metric, const double sides[BP_AXES], double least_boxes) {
    int longest = -1;
    double longest_side = 0;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const double size = metric->sizes[axis];
        const double side =
            metric->weights[axis] * (sides[axis] < size ? sides[axis] * sides[axis] / size : sides[axis]);
        if (sides[axis] <= least_boxes * size || side <= longest_side) continue;
        longest = axis;
        longest_side = side;
    }
    return longest;
}

static void find_large_sides(curve *fitted, const bp_metric *metric, const double sides[BP_AXES], size_t count) {
    double longest = 0;
    for (int axis = 0; axis < BP_AXES; axis++) longest = fmax(longest, metric->weights[axis] * sides[axis]);
    for (int axis = 0; axis < BP_AXES; axis++) {
        const double half = fmax(longest / (double)LARGE_BOX_DIVISOR / metric->weights[axis],
                                 (double)LARGE_BOX_SIZES * metric->sizes[axis]) /
                            2;
        fitted->large.max[axis] = count < LARGE_BOX_MIN_COUNT || half > FLT_MAX ? INFINITY : (float)half;
        fitted->large.min[axis] = -fitted->large.max[axis];
    }
}

static void fit_curve(curve *fitted, const bp_metric *metric, const bp_aabb *bounds, size_t count, double least_boxes) {
    const uint32_t most_bits = bp_min_u32(bp_bit_length(count) + SURPLUS_BITS, KEY_BITS_MAX - 1);
    double cell_sizes[BP_AXES];
    for (int axis = 0; axis < BP_AXES; axis++) cell_sizes[axis] = (double)bounds->max[axis] - bounds->min[axis];
    find_large_sides(fitted, metric, cell_sizes, count);

    int axis_of_bit[KEY_BITS_MAX]; /* from the highest down */
    uint32_t axis_bits[BP_AXES] = {0};
    uint32_t bits = 0;
    for (; bits < most_bits; bits++) {
        const int axis = longest_axis(metric, cell_sizes, least_boxes);
        if (axis < 0 || axis_bits[axis] == AXIS_BITS_MAX) break;
        axis_of_bit[bits] = axis;
        axis_bits[axis]++;
        cell_sizes[axis] /= 2;
    }
    fitted->bits = bits + 1;
    fitted->lattice = (bp_lattice){{0}, {0}, {0}};
    for (int axis = 0; axis < BP_AXES; axis++) {
        uint32_t *key_bits = fitted->key_bits[axis];
        uint32_t cells = 1;
        key_bits[0] = 0;
        for (uint32_t bit = 0; bit < bits; bit++) {
            if (axis_of_bit[bits - 1 - bit] != axis) continue;
            for (uint32_t cell = 0; cell < cells; cell++) key_bits[cells + cell] = key_bits[cell] | 1U << bit;
            cells *= 2;
        }
        fitted->lattice.origin[axis] = bounds->min[axis];
        fitted->lattice.scale[axis] = cell_sizes[axis] > FLT_MIN ? (float)(1 / cell_sizes[axis]) : FLT_MAX;
        fitted->lattice.last_cell[axis] = (float)(cells - 1);
    }
}

static uint32_t assign_spaces(const ordering *job, bp_stop *stops, size_t count) {
    for (size_t i = 0; i < count; i++) stops[i].key = space_of(job, stops[i]);
    return SPACE_BITS;
}

/* Returns how many bits a key has. */
static BP_NOINLINE uint32_t assign_positions(const ordering *job, bp_stop *stops, size_t count, bool many_spaces) {
    const bp_aabb *boxes = job->input->boxes;
    const bp_metric metric = *job->metric;
    const bp_aabb bounds = bounds_of_centres(job, stops, count);
    curve fitted;
    fit_curve(&fitted, &metric, &bounds, count, many_spaces ? BP_SIZES_PER_CELL : 0);
    if (many_spaces && fitted.bits == 1) return assign_spaces(job, stops, count);
    const bp_wide_box large = bp_wide_load(&fitted.large);
    for (size_t i = 0; i < count; i++) {
        const bp_wide_box box = bp_metric_clip(&metric, &boxes[stops[i].item]);
        int32_t cell[4];
        bp_wide_cell(bp_wide_centre(box), &fitted.lattice, cell);
        const bp_wide_box shrunk = bp_wide_less(box, large);
        const uint32_t is_large = (~bp_wide_apart(shrunk, shrunk) & BP_ALL_AXES) != 0; /* something is left of it */
        stops[i].key = fitted.key_bits[0][cell[0]] | fitted.key_bits[1][cell[1]] | fitted.key_bits[2][cell[2]] |
                       is_large << (fitted.bits - 1);
    }
    return fitted.bits;
}

static bool is_of_class(const bp_filter *filter, const bp_filter *usual) {
    return filter->category == usual->category && (usual->group == 0 || filter->group == usual->group);
}

/* If nearly all of the boxes are of one category, and perhaps of one group, keys the others apart and returns true. */
static bool assign_rarity(const ordering *job, bp_stop *stops, size_t count) {
    const bp_filter *filters = job->input->filters;
    if (!filters || count < (size_t)RARE_DIVISOR * BP_FANOUT) return false;
    const bp_filter *first = &filters[stops[count / 4].item];
    const bp_filter *second = &filters[stops[count / 2].item];
    const bp_filter *third = &filters[stops[count / 4 * 3].item];
    bp_filter usual = {0};
    usual.category = first->category == second->category ? first->category : third->category;
    usual.group = first->group == second->group || first->group == third->group ? first->group
                  : second->group == third->group                               ? second->group
                                                                                : 0;
    size_t rare = 0;
    for (size_t i = 0; i < count && rare <= count / RARE_DIVISOR; i++)
        rare += stops[i].key = !is_of_class(&filters[stops[i].item], &usual);
    return rare > 0 && rare <= count / RARE_DIVISOR;
}

static uint32_t assign_keys(const ordering *job, bp_stop *stops, size_t count) {
    const bool many_spaces = spaces_differ(job, stops, count);
    if (many_spaces && (job->metric->has_large_spaces || spaces_are_large(job, stops, count)))
        return assign_spaces(job, stops, count);
    return assign_rarity(job, stops, count) ? 1 : assign_positions(job, stops, count, many_spaces);
}

static BP_NOINLINE void sort_on_digit(const bp_stop *from, bp_stop *to, size_t count, uint32_t shift, uint32_t bits) {
    const uint32_t mask = (1U << bits) - 1;
    uint32_t next[1 << DIGIT_BITS];
    memset(next, 0, (mask + 1) * sizeof *next);
    for (size_t i = 0; i < count; i++) next[from[i].key >> shift & mask]++;
    for (uint32_t bin = 0, sum = 0; bin <= mask; bin++) {
        const uint32_t size = next[bin];
        next[bin] = sum;
        sum += size;
    }
    for (size_t i = 0; i < count; i++) to[next[from[i].key >> shift & mask]++] = from[i];
}

static void order(const ordering *job, bp_stop *stops, size_t count, uint32_t round) {
    const uint32_t shared_by_first = stops[0].shared_bits;
    const uint32_t bits = assign_keys(job, stops, count);
    sort_on_digit(stops, job->spare, count, 0, bits / 2);
    sort_on_digit(job->spare, stops, count, bits / 2, bits - bits / 2);

    const uint32_t same_cell = (round + 1) * (KEY_BITS_MAX + 1);
    const bool may_go_on = stops[0].key != stops[count - 1].key && round < MAX_ROUNDS;
    uint32_t previous_key = stops[0].key;
    stops[0].shared_bits = shared_by_first;
    size_t cell_begin = 0;
    for (size_t i = 1; i < count; i++) {
        const uint32_t differing = stops[i].key ^ previous_key;
        previous_key = stops[i].key;
        stops[i].shared_bits = same_cell + 1 - bp_bit_length((uint64_t)differing * 2 + 1);
        if (BP_UNLIKELY(i - cell_begin > BP_FANOUT) && differing && may_go_on)
            order(job, stops + cell_begin, i - cell_begin, round + 1);
        cell_begin = differing ? i : cell_begin;
    }
    if (count - cell_begin > BP_FANOUT && may_go_on) order(job, stops + cell_begin, count - cell_begin, round + 1);
}

void bp_order_along_curve(const bp_tree_input *input, const bp_metric *metric, bp_stop *stops, bp_stop *spare,
                          size_t count) {
    if (count > BP_FANOUT) order(&(ordering){input, metric, spare}, stops, count, 0);
}
