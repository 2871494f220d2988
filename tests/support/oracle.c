#include "oracle.h"

#include "require.h"

#include <stdlib.h>

enum { ALL_AXES = -1, LEAF_SIZE = 8, BRUTE_FORCE_LIMIT = 300, SPOT_CHECKS = 12 };

static bp_aabb *grown_boxes(const scene *input) {
    bp_aabb *boxes = new_array(input->count, sizeof *boxes);
    for (size_t i = 0; i < input->count; i++) boxes[i] = grown(input->boxes[i], input->margin);
    return boxes;
}

static bool allowed(const scene *input, size_t a, size_t b) {
    if (a == b || (input->between && (a < input->split) == (b < input->split))) return false;
    return !input->filters || may_pair(&input->filters[a], &input->filters[b]);
}

static bp_pair as_reported(const scene *input, size_t a, size_t b) {
    return (bp_pair){(uint32_t)(a < b ? a : b), (uint32_t)((a < b ? b : a) - (input->between ? input->split : 0))};
}

static void report(const scene *input, size_t a, size_t b, pair_list *pairs) {
    if (!allowed(input, a, b)) return;
    const bp_pair pair = as_reported(input, a, b);
    list_append(pairs, pair.a, pair.b);
}

pair_list brute_force_on_axis(const scene *input, int axis) {
    pair_list pairs = {0};
    bp_aabb *boxes = grown_boxes(input);
    for (size_t a = 0; a < input->count; a++)
        for (size_t b = a + 1; b < input->count; b++)
            if (axis == ALL_AXES ? overlap(&boxes[a], &boxes[b]) : overlap_on(&boxes[a], &boxes[b], axis))
                report(input, a, b, &pairs);
    free(boxes);
    return pairs;
}

pair_list brute_force(const scene *input) { return brute_force_on_axis(input, ALL_AXES); }

typedef struct item {
    bp_aabb box;
    uint32_t index;
} item;

typedef struct node {
    bp_aabb bounds;
    item *items;
    size_t count;
    struct node *low, *high; /* NULL in a leaf */
} node;

/* Puts the half with the lower edges first. */
static void split_at_median(item *items, size_t count, int axis) {
    const ptrdiff_t median = (ptrdiff_t)count / 2;
    for (ptrdiff_t first = 0, last = (ptrdiff_t)count - 1; first < last;) {
        const float pivot = items[median].box.min[axis];
        ptrdiff_t low = first;
        ptrdiff_t high = last;
        while (low <= high) {
            while (items[low].box.min[axis] < pivot) low++;
            while (items[high].box.min[axis] > pivot) high--;
            if (low > high) break;
            const item swapped = items[low];
            items[low++] = items[high];
            items[high--] = swapped;
        }
        if (high < median) first = low;
        if (low > median) last = high;
    }
}

/* The axis on which a sample of the items overlaps least. Ties go round by depth. */
static int best_axis(const item *items, size_t count, int depth) {
    size_t overlaps[3] = {0};
    generator rng = {count};
    for (size_t i = 0; i < count && i < 256; i++) {
        const item *a = &items[random_below(&rng, count)];
        const item *b = &items[random_below(&rng, count)];
        for (int axis = 0; axis < 3; axis++) overlaps[axis] += overlap_on(&a->box, &b->box, axis);
    }
    int best = depth % 3;
    for (int axis = 0; axis < 3; axis++)
        if (overlaps[axis] < overlaps[best]) best = axis;
    return best;
}

static node *build(node **unused, item *items, size_t count, int depth) {
    node *parent = (*unused)++;
    *parent = (node){.bounds = items[0].box, .items = items, .count = count};
    if (count <= LEAF_SIZE) {
        for (size_t i = 1; i < count; i++) parent->bounds = enclosing(parent->bounds, items[i].box);
        return parent;
    }
    split_at_median(items, count, best_axis(items, count, depth));
    parent->low = build(unused, items, count / 2, depth + 1);
    parent->high = build(unused, items + count / 2, count - count / 2, depth + 1);
    parent->bounds = enclosing(parent->low->bounds, parent->high->bounds);
    return parent;
}

/* Reports the pairs with an item from each node, or within the node if they are the same. */
static void collide(const scene *input, const node *a, const node *b, pair_list *pairs) {
    if (!overlap(&a->bounds, &b->bounds)) return;
    if (b->count > a->count) {
        collide(input, b, a, pairs);
    } else if (a->low) {
        collide(input, a->low, a == b ? a->low : b, pairs);
        collide(input, a->high, a == b ? a->high : b, pairs);
        if (a == b) collide(input, a->low, a->high, pairs);
    } else {
        for (size_t i = 0; i < a->count; i++) {
            if (!overlap(&a->items[i].box, &b->bounds)) continue;
            for (size_t j = a == b ? i + 1 : 0; j < b->count; j++)
                if (overlap(&a->items[i].box, &b->items[j].box))
                    report(input, a->items[i].index, b->items[j].index, pairs);
        }
    }
}

pair_list true_pairs(const scene *input) {
    if (input->count <= BRUTE_FORCE_LIMIT) return brute_force(input);
    item *items = new_array(input->count, sizeof *items);
    for (uint32_t i = 0; i < input->count; i++) items[i] = (item){grown(input->boxes[i], input->margin), i};
    node *nodes = new_array(4 * input->count / LEAF_SIZE + 1, sizeof *nodes);
    node *unused = nodes;
    const node *root = build(&unused, items, input->count, 0);
    pair_list pairs = {0};
    collide(input, root, root, &pairs);
    list_sort(&pairs);
    free(nodes);
    free(items);
    return pairs;
}

void spot_check_pairs(const scene *input, bp_pair_span pairs) {
    bp_aabb *boxes = grown_boxes(input);
    for (size_t i = 0; i < pairs.count; i++) {
        const size_t a = pairs.data[i].a;
        const size_t b = pairs.data[i].b + (input->between ? input->split : 0);
        REQUIRE(a < b && b < input->count && overlap(&boxes[a], &boxes[b]) && allowed(input, a, b));
        REQUIRE(i == 0 || compare_pairs(&pairs.data[i - 1], &pairs.data[i]) < 0);
    }
    generator rng = {input->count};
    for (size_t check = 0; check < SPOT_CHECKS; check++) {
        const size_t a = check == 0 ? 0 : random_below(&rng, input->count);
        for (size_t b = 0; b < input->count; b++) {
            if (!overlap(&boxes[a], &boxes[b]) || !allowed(input, a, b)) continue;
            const bp_pair pair = as_reported(input, a, b);
            REQUIRE(sorted_pairs_contain(pairs, pair.a, pair.b));
        }
    }
    free(boxes);
}
