/* A Morton order whose bits go to whichever axis is longest, so that cells are near cubes in flat scenes too. Boxes
 * that share a cell are ordered again within their own bounds, which copes with clusters and far outliers. Where
 * filter spaces differ, cells stop at a few times the size of a box, and the boxes in one are ordered by space. */
#include "tree/curve.h"

#include "tree/node.h"

enum {
    DIGIT_BITS = 11,
    KEY_BITS_MAX = 2 * DIGIT_BITS,
    SURPLUS_BITS = 2, /* beyond a cell for each box */
    AXIS_BITS_MAX = 10,
    SPACE_BITS = 16,
    LARGE_BOX_DIVISOR = 8, /* boxes over this part of the scene go on a curve of their own, not into small leaves */
    LARGE_BOX_MIN_COUNT = 4096,
    MAX_ROUNDS = 48,
    FETCH_AHEAD = 48
};

typedef struct curve {
    bp_lattice lattice;
    uint32_t key_bits[BP_AXES][1 << AXIS_BITS_MAX]; /* what each cell on each axis adds to a key */
    float large_size;
    uint32_t bits; /* the highest is for large boxes */
} curve;

static bp_aabb bounds_of_centres(const bp_aabb *boxes, const bp_stop *stops, size_t count) {
    bp_wide_box bounds = bp_wide_centre(bp_wide_load(&boxes[stops[0].item]));
    for (size_t i = 1; i < count; i++) {
        if (i + FETCH_AHEAD < count) bp_prefetch_box(&boxes[stops[i + FETCH_AHEAD].item]);
        bounds = bp_wide_union(bounds, bp_wide_centre(bp_wide_load(&boxes[stops[i].item])));
    }
    return bp_wide_narrow(bounds);
}

static uint32_t space_of(const bp_tree_input *input, bp_stop stop) { return input->filters[stop.item].space; }

static bool spaces_differ(const bp_tree_input *input, const bp_stop *stops, size_t count) {
    for (size_t i = 1; input->filters && i < count; i++)
        if (space_of(input, stops[i]) != space_of(input, stops[0])) return true;
    return false;
}

/* The mean of the boxes' longest sides, where no side counts for more than `most`. */
static double mean_size(const bp_aabb *boxes, const bp_stop *stops, size_t count, double most) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        const bp_aabb *box = &boxes[stops[i].item];
        float size = 0;
        for (int axis = 0; axis < BP_AXES; axis++) size = bp_max_float(box->max[axis] - box->min[axis], size);
        sum += size < most ? size : most;
    }
    return sum / (double)count;
}

static double longest_side(const bp_aabb *box) {
    double longest = 0;
    for (int axis = 0; axis < BP_AXES; axis++) longest = fmax(longest, (double)box->max[axis] - box->min[axis]);
    return longest;
}

static void fit_curve(curve *fitted, const bp_aabb *bounds, size_t count, double least_cell) {
    const uint32_t most_bits = bp_min_u32(bp_bit_length(count) + SURPLUS_BITS, KEY_BITS_MAX - 1);
    double cell_sizes[BP_AXES];
    for (int axis = 0; axis < BP_AXES; axis++) cell_sizes[axis] = (double)bounds->max[axis] - bounds->min[axis];
    fitted->large_size = count < LARGE_BOX_MIN_COUNT ? INFINITY : (float)(longest_side(bounds) / LARGE_BOX_DIVISOR);

    int axis_of_bit[KEY_BITS_MAX]; /* from the highest down */
    uint32_t axis_bits[BP_AXES] = {0};
    uint32_t bits = 0;
    for (; bits < most_bits; bits++) {
        int axis = cell_sizes[1] > cell_sizes[0];
        if (cell_sizes[2] > cell_sizes[axis]) axis = 2;
        if (axis_bits[axis] == AXIS_BITS_MAX || cell_sizes[axis] <= least_cell) break;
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

/* Leaves each stop's key in its depth, and returns how many bits a key has. */
static BP_NOINLINE uint32_t assign_keys(const bp_tree_input *input, bp_stop *stops, size_t count) {
    const bp_aabb *boxes = input->boxes;
    const bp_aabb bounds = bounds_of_centres(boxes, stops, count);
    const bool many_spaces = spaces_differ(input, stops, count);
    const double least_cell =
        many_spaces ? BP_SIZES_PER_CELL * mean_size(boxes, stops, count, longest_side(&bounds)) : 0;
    if (many_spaces && longest_side(&bounds) <= least_cell) {
        for (size_t i = 0; i < count; i++) stops[i].depth = space_of(input, stops[i]);
        return SPACE_BITS;
    }
    curve fitted;
    fit_curve(&fitted, &bounds, count, least_cell);
    for (size_t i = 0; i < count; i++) {
        const bp_wide_box box = bp_wide_load(&boxes[stops[i].item]);
        int32_t cell[4];
        bp_wide_cell(bp_wide_centre(box), &fitted.lattice, cell);
        const bp_wide_box shrunk = bp_wide_grown(box, -fitted.large_size / 2);
        const uint32_t is_large = (~bp_wide_apart(shrunk, shrunk) & BP_ALL_AXES) != 0; /* something is left of it */
        stops[i].depth = fitted.key_bits[0][cell[0]] | fitted.key_bits[1][cell[1]] | fitted.key_bits[2][cell[2]] |
                         is_large << (fitted.bits - 1);
    }
    return fitted.bits;
}

static BP_NOINLINE void sort_on_digit(const bp_stop *from, bp_stop *to, size_t count, uint32_t shift, uint32_t bits) {
    const uint32_t mask = (1U << bits) - 1;
    uint32_t next[1 << DIGIT_BITS];
    memset(next, 0, (mask + 1) * sizeof *next);
    for (size_t i = 0; i < count; i++) next[from[i].depth >> shift & mask]++;
    for (uint32_t bin = 0, sum = 0; bin <= mask; bin++) {
        const uint32_t size = next[bin];
        next[bin] = sum;
        sum += size;
    }
    for (size_t i = 0; i < count; i++) to[next[from[i].depth >> shift & mask]++] = from[i];
}

static void order(const bp_tree_input *input, bp_stop *stops, bp_stop *spare, size_t count, uint32_t round) {
    const uint32_t depth_of_first = stops[0].depth;
    const uint32_t bits = assign_keys(input, stops, count);
    sort_on_digit(stops, spare, count, 0, bits / 2);
    sort_on_digit(spare, stops, count, bits / 2, bits - bits / 2);

    const uint32_t same_cell = (round + 1) * (KEY_BITS_MAX + 1);
    const bool may_go_on = stops[0].depth != stops[count - 1].depth && round < MAX_ROUNDS;
    uint32_t previous_key = stops[0].depth;
    stops[0].depth = depth_of_first;
    size_t cell_begin = 0;
    for (size_t i = 1; i < count; i++) {
        const uint32_t differing = stops[i].depth ^ previous_key;
        previous_key = stops[i].depth;
        stops[i].depth = same_cell + 1 - bp_bit_length((uint64_t)differing * 2 + 1);
        if (BP_UNLIKELY(i - cell_begin > BP_FANOUT) && differing && may_go_on)
            order(input, stops + cell_begin, spare, i - cell_begin, round + 1);
        cell_begin = differing ? i : cell_begin;
    }
    if (count - cell_begin > BP_FANOUT && may_go_on)
        order(input, stops + cell_begin, spare, count - cell_begin, round + 1);
}

void bp_order_along_curve(const bp_tree_input *input, bp_stop *stops, bp_stop *spare, size_t count) {
    if (count > BP_FANOUT) order(input, stops, spare, count, 0);
}
