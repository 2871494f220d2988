#include "require.h"
#include "trials.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

typedef struct box_set {
    bp_box_array array;
    double *numbers;
    bp_filter *filters;
    packed_rows rows;
} box_set;

typedef struct box_style {
    trial_scale scale;
    uint32_t dimensions;
    double side;   /* in units */
    bool is_flat;  /* on the first axis, up to a rounding or two */
    bool has_twin; /* a second crowd, so far away that floats cannot tell its boxes apart */
} box_style;

static void draw_box(generator *rng, const box_style *style, double *row) {
    const trial_scale scale = style->scale;
    const double offset = scale.offset + (style->has_twin && one_in(rng, 2) ? scale.unit * 1e11 : 0);
    for (uint32_t axis = 0; axis < style->dimensions; axis++) {
        double *low = &row[axis];
        double *high = &row[style->dimensions + axis];
        *low = offset + draw_length(rng, scale, style->side);
        *high = *low + draw_length(rng, scale, one_in(rng, 50) ? style->side : 2);
        if (axis == 0 && style->is_flat) *low = *high = offset + scale.unit;
        if (one_in(rng, style->is_flat ? 200 : 8)) *low = nextafter(*low, -INFINITY);
        if (one_in(rng, style->is_flat ? 200 : 8)) *high = fmax(*low, nextafter(*high, -INFINITY));
        if (one_in(rng, 500)) *low = -INFINITY;
        if (one_in(rng, 500)) *high = INFINITY;
    }
}

static box_set draw_set(trial_run *run, const box_style *style) {
    generator *rng = &run->rng;
    const size_t columns = 2 * (size_t)style->dimensions;
    box_set set = {.array = {.size = sizeof(bp_box_array), .dimensions = style->dimensions, .count = draw_count(run)}};
    set.array.type = one_in(rng, 3) ? BP_FLOAT : BP_DOUBLE;
    set.array.flags = one_in(rng, 3) ? BP_SKIP_EMPTY : 0;
    set.numbers = new_array(set.array.count * columns, sizeof(double));
    for (double *row = set.numbers; row < set.numbers + set.array.count * columns; row += columns) {
        draw_box(rng, style, row);
        if (set.array.flags && one_in(rng, 20)) row[random_below(rng, columns)] = NAN;
        if (set.array.flags && one_in(rng, 20)) row[0] = nextafter(row[style->dimensions], INFINITY);
    }
    set.array.filters = set.filters = draw_filters(rng, set.array.count);
    set.rows = pack_rows(run, set.numbers, set.array.count, columns, set.array.type, one_in(rng, 3));
    set.array.boxes = set.rows.data;
    set.array.stride = set.rows.stride;
    return set;
}

static const double *box_at(const box_set *set, size_t id) { return set->numbers + 2 * id * set->array.dimensions; }

static bool is_empty(const box_set *set, size_t id) {
    for (size_t axis = 0; axis < set->array.dimensions; axis++)
        if (!(box_at(set, id)[axis] <= box_at(set, id)[set->array.dimensions + axis])) return true;
    return false;
}

static size_t first_bad_box(const box_set *sets, size_t set_count) {
    for (size_t set = 0, index = 0; set < set_count; set++)
        for (size_t id = 0; id < sets[set].array.count; id++, index++)
            if (!sets[set].array.flags && is_empty(&sets[set], id)) return index;
    return SIZE_MAX;
}

static pair_list pair_boxes(const box_set *first, const box_set *second, double margin) {
    const bool in_float = first->array.type == BP_FLOAT && second->array.type == BP_FLOAT;
    pair_list pairs = {0};
    for (uint32_t a = 0; a < first->array.count; a++)
        for (uint32_t b = first == second ? a + 1 : 0; b < second->array.count; b++)
            if (rows_overlap(box_at(first, a), box_at(second, b), first->array.dimensions, margin, in_float) &&
                !is_empty(first, a) && !is_empty(second, b) && may_pair_at(first->filters, a, second->filters, b))
                list_append(&pairs, a, b);
    return pairs;
}

size_t try_boxes(trial_run *run) {
    generator *rng = &run->rng;
    box_style style = {.scale = draw_scale(rng)};
    style.dimensions = 2 + random_below(rng, 2);
    style.is_flat = one_in(rng, 5);
    style.has_twin = one_in(rng, 5);
    style.side = 2 + pow((double)run->most, 1.0 / (style.dimensions - style.is_flat));
    const size_t set_count = 1 + random_below(rng, 2);
    box_set sets[2];
    for (size_t set = 0; set < set_count; set++) sets[set] = draw_set(run, &style);
    const double margin = one_in(rng, 3) ? fmin(style.scale.unit / 2, FLT_MAX) : 0;
    const delivery way = draw_settings(run, margin);

    const bp_box_array *second = set_count == 2 ? &sets[1].array : NULL;
    pair_list streamed = {0};
    bp_status status;
    do {
        streamed.count = 0;
        status = way == STREAMED ? bp_sap_visit_boxes(run->sap, &sets[0].array, second, collect_pairs, &streamed)
                                 : bp_sap_find_boxes(run->sap, &sets[0].array, second, run->pairs);
    } while (must_retry(run, status));

    const size_t bad = first_bad_box(sets, set_count);
    REQUIRE_EQUAL(status, bad == SIZE_MAX ? BP_OK : BP_ERR_BOX);
    REQUIRE(status == BP_OK || bp_sap_error(run->sap).index == bad);
    REQUIRE(way == STREAMED || bp_pairs_kind(run->pairs) == (second ? BP_PAIRS_BETWEEN : BP_PAIRS_WITHIN));
    pair_list expected = status == BP_OK ? pair_boxes(&sets[0], &sets[set_count - 1], margin) : (pair_list){0};
    for (size_t set = 0; set < set_count; set++) {
        free(sets[set].numbers);
        free(sets[set].filters);
        free(sets[set].rows.data);
    }
    return check_delivery(run, way, &streamed, &expected);
}
