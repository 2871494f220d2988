#include "meetings.h"
#include "require.h"
#include "trials.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

typedef struct sphere_set {
    bp_sphere_array array;
    double *centers, *radii;
    bp_filter *filters;
    packed_rows center_rows, radius_rows;
} sphere_set;

typedef struct sphere_case {
    trial_scale scale;
    uint32_t dimensions;
    double side; /* in units */
    double margin;
    bool has_cell;
    bp_periodic_cell cell;
    double inverse[3][3]; /* of the cell, with every vector filled in; column k gives the cells along vector k */
    sphere_set sets[2];
    size_t set_count;
} sphere_case;

/* ---- Drawing ---- */

static void invert(double matrix[3][3], double inverse[3][3]) {
    double determinant = 0;
    for (int i = 0; i < 9; i++) {
        const double *next = matrix[(i / 3 + 1) % 3];
        const double *last = matrix[(i / 3 + 2) % 3];
        inverse[i % 3][i / 3] = next[(i + 1) % 3] * last[(i + 2) % 3] - next[(i + 2) % 3] * last[(i + 1) % 3];
        if (i < 3) determinant += matrix[0][i] * inverse[i][0];
    }
    for (int i = 0; i < 9; i++) inverse[i / 3][i % 3] /= determinant;
}

static void draw_cell(generator *rng, sphere_case *made) {
    const trial_scale scale = made->scale;
    const bool is_skewed = one_in(rng, 2);
    const uint32_t turn = random_below(rng, made->dimensions);
    double full[3][3] = {{0}, {0}, {0, 0, scale.unit}};
    for (uint32_t k = 0; k < made->dimensions; k++) {
        double *vector = full[k];
        vector[2] = 0;
        for (uint32_t axis = 0; is_skewed && axis < k; axis++)
            vector[(axis + turn) % made->dimensions] = draw_length(rng, scale, made->side) - scale.unit;
        const double length = scale.unit + draw_length(rng, scale, one_in(rng, 8) ? 1 : 2 * made->side);
        vector[(k + turn) % made->dimensions] = one_in(rng, 6) ? -length : length;
    }
    invert(full, made->inverse);
    made->cell = (bp_periodic_cell){.size = sizeof made->cell, .open = one_in(rng, 2) ? random_below(rng, 8) : 0};
    for (uint32_t i = 0; i < 9; i++) {
        const bool is_read = i / 3 < made->dimensions && i % 3 < made->dimensions && !(made->cell.open >> i / 3 & 1);
        made->cell.vectors[i / 3][i % 3] = is_read ? full[i / 3][i % 3] : NAN;
    }
}

static sphere_set draw_set(trial_run *run, const sphere_case *made) {
    generator *rng = &run->rng;
    const trial_scale scale = made->scale;
    trial_run untampered = *run;
    untampered.tamper = NULL; /* in a cell, where a wild number would give the oracle no end of images */
    trial_run *packer = made->has_cell ? &untampered : run;
    const size_t count = draw_count(run) / (made->has_cell ? 2 : 1);
    const bool fits_float = scale.unit > 1e-20 && scale.unit < 1e20;
    sphere_set set = {.array = {.size = sizeof set.array, .dimensions = made->dimensions, .count = count}};
    set.array.type = fits_float && fabs(scale.offset) < 1e6 * scale.unit && one_in(rng, 3) ? BP_FLOAT : BP_DOUBLE;
    set.array.radius_type = fits_float && one_in(rng, 3) ? (uint32_t)BP_FLOAT_RADII : BP_DOUBLE;
    set.array.radius = draw_length(rng, scale, 3.5) / 2;
    set.centers = new_array(count * made->dimensions, sizeof(double));
    set.radii = new_array(count, sizeof(double));
    const double span = made->side * (made->has_cell && one_in(rng, 2) ? 5 : 1);
    for (size_t i = 0; i < count * made->dimensions; i++) set.centers[i] = scale.offset + draw_length(rng, scale, span);
    set.center_rows = pack_rows(packer, set.centers, count, made->dimensions, set.array.type, one_in(rng, 3));
    const bool has_radii = one_in(rng, 2);
    for (size_t i = 0; i < count; i++)
        set.radii[i] = has_radii ? draw_length(rng, scale, one_in(rng, 100) ? 8 : 3) / 2 : set.array.radius;
    if (has_radii) set.radius_rows = pack_rows(packer, set.radii, count, 1, set.array.radius_type, one_in(rng, 3));
    set.array.centers = set.center_rows.data;
    set.array.stride = set.center_rows.stride;
    set.array.radii = set.radius_rows.data;
    set.array.radius_stride = set.radius_rows.stride;
    set.array.filters = set.filters = draw_filters(rng, count);
    return set;
}

static void draw_case(trial_run *run, sphere_case *made) {
    generator *rng = &run->rng;
    *made = (sphere_case){.scale = draw_scale(rng)};
    made->dimensions = 2 + random_below(rng, 2);
    made->has_cell = !one_in(rng, 3);
    if (made->has_cell && fabs(made->scale.offset) > 1e7 * made->scale.unit)
        made->scale.offset = 1e6 * made->scale.unit;
    made->side = 1 + 1.5 * pow((double)run->most, 1.0 / made->dimensions);
    made->margin = one_in(rng, 4) ? fmin(made->scale.unit / 2, FLT_MAX) : 0;
    if (made->has_cell) draw_cell(rng, made);
    made->set_count = one_in(rng, 3) ? 2 : 1;
    for (size_t set = 0; set < made->set_count; set++) made->sets[set] = draw_set(run, made);
}

/* ---- The oracle ---- */

static bool repeats(const sphere_case *made, uint32_t k) {
    return made->has_cell && k < made->dimensions && !(made->cell.open >> k & 1);
}

/* The formula in bp/neighbors.h. */
static double distance_at(const sphere_case *made, const double apart[3], const int64_t shift[3]) {
    double squares = 0;
    for (uint32_t axis = 0; axis < made->dimensions; axis++) {
        double moved = 0;
        for (uint32_t k = 0; k < 3; k++)
            if (repeats(made, k)) moved += (double)shift[k] * made->cell.vectors[k][axis];
        squares += (apart[axis] + moved) * (apart[axis] + moved);
    }
    return sqrt(squares);
}

/* The shifts along vector k that can bring two spheres within reach, generously. */
static void bound_shifts(const sphere_case *made, const double apart[3], double reach, uint32_t k, int64_t bounds[2]) {
    bounds[0] = bounds[1] = 0;
    if (!repeats(made, k)) return;
    double cells = 0;
    double squares = 0;
    for (int axis = 0; axis < 3; axis++) {
        cells += apart[axis] * made->inverse[axis][k];
        squares += made->inverse[axis][k] * made->inverse[axis][k];
    }
    bounds[0] = (int64_t)ceil(-cells - reach * sqrt(squares) - 0.01);
    bounds[1] = (int64_t)floor(-cells + reach * sqrt(squares) + 0.01);
}

static void meet_images(const sphere_case *made, uint32_t a, uint32_t b, meeting_list *out) {
    const sphere_set *first = &made->sets[0];
    const sphere_set *second = &made->sets[made->set_count - 1];
    const size_t dimensions = made->dimensions;
    const double reach = (first->radii[a] + made->margin) + (second->radii[b] + made->margin);
    double apart[3] = {0};
    for (size_t axis = 0; axis < dimensions; axis++)
        apart[axis] = second->centers[b * dimensions + axis] - first->centers[a * dimensions + axis];
    int64_t bounds[3][2];
    for (uint32_t k = 0; k < 3; k++) bound_shifts(made, apart, reach, k, bounds[k]);
    meeting one = {{a, b, 0, 0, 0}, 0};
    int64_t *shift = one.key + 2;
    for (shift[0] = bounds[0][0]; shift[0] <= bounds[0][1]; shift[0]++) {
        for (shift[1] = bounds[1][0]; shift[1] <= bounds[1][1]; shift[1]++) {
            for (shift[2] = bounds[2][0]; shift[2] <= bounds[2][1]; shift[2]++) {
                const int64_t leading = shift[0] ? shift[0] : shift[1] ? shift[1] : shift[2];
                one.distance = distance_at(made, apart, shift);
                if (one.distance <= reach && (first != second || a < b || leading > 0) &&
                    may_pair_at(first->filters, a, second->filters, b))
                    meetings_append(out, one);
            }
        }
    }
}

static size_t first_bad_sphere(const sphere_case *made) {
    size_t index = 0;
    for (const sphere_set *set = made->sets; set < made->sets + made->set_count; set++)
        for (size_t id = 0; id < set->array.count; id++, index++)
            for (size_t axis = 0; axis < made->dimensions; axis++)
                if (!(fabs(set->centers[id * made->dimensions + axis]) <= 1e150 && set->radii[id] >= 0)) return index;
    return SIZE_MAX;
}

/* ---- Comparing ---- */

static void check_meetings(meeting_list *found, const meeting_list *expected, bool is_sorted) {
    if (!is_sorted) meetings_sort(found);
    REQUIRE(same_meetings(found, expected));
    free(found->data);
}

static void check_lists(trial_run *run, const sphere_case *made, const meeting_list *pairs, bool is_sorted) {
    const uint32_t side = random_below(&run->rng, 2);
    const bool within = made->set_count == 1;
    meeting_list expected = {0};
    for (size_t i = 0; i < pairs->count; i++) {
        const int64_t *key = pairs->data[i].key;
        if (within || side == BP_SIDE_FIRST) meetings_append(&expected, pairs->data[i]);
        if (within || side == BP_SIDE_SECOND)
            meetings_append(&expected, (meeting){{key[1], key[0], -key[2], -key[3], -key[4]}, pairs->data[i].distance});
    }
    meetings_sort(&expected);
    bp_neighbor_lists lists;
    bp_status status;
    do status = bp_neighbors_lists(run->neighbors, side, &lists);
    while (must_retry(run, status));
    REQUIRE_OK(status);
    REQUIRE_EQUAL(lists.count, made->sets[within ? 0 : side].array.count);
    REQUIRE(lists.starts[0] == 0 && lists.starts[lists.count] == lists.entries.count);
    for (size_t id = 0; id < lists.count; id++)
        for (size_t i = lists.starts[id]; i < lists.starts[id + 1]; i++) REQUIRE_EQUAL(lists.entries.pairs[i].a, id);
    meeting_list found = {.shift_size = made->has_cell ? made->dimensions : 0};
    collect_meetings(&found, &lists.entries);
    check_meetings(&found, &expected, is_sorted);
    free(expected.data);
}

static bp_status search(trial_run *run, const sphere_case *made, delivery way, meeting_list *found) {
    const bp_sphere_array *first = &made->sets[0].array;
    const bp_sphere_array *second = made->set_count == 2 ? &made->sets[1].array : NULL;
    const bp_periodic_cell *cell = made->has_cell ? &made->cell : NULL;
    found->count = 0;
    if (way == STREAMED) return bp_sap_visit_spheres(run->sap, first, second, cell, collect_meetings, found);
    const bp_status status = bp_sap_find_spheres(run->sap, first, second, cell, run->neighbors);
    const bp_neighbor_span span = bp_neighbors_span(run->neighbors);
    REQUIRE(status == BP_OK || span.count == 0);
    collect_meetings(found, &span);
    return status;
}

size_t try_spheres(trial_run *run) {
    sphere_case made;
    draw_case(run, &made);
    const delivery way = draw_settings(run, made.margin);
    meeting_list found = {.shift_size = made.has_cell ? made.dimensions : 0};
    bp_status status;
    do status = search(run, &made, way, &found);
    while (must_retry(run, status));

    const size_t bad = first_bad_sphere(&made);
    REQUIRE_EQUAL(status, bad == SIZE_MAX ? BP_OK : BP_ERR_ARGUMENT);
    REQUIRE(status == BP_OK || bp_sap_error(run->sap).index == bad);
    meeting_list expected = {0};
    for (uint32_t a = 0; status == BP_OK && a < made.sets[0].array.count; a++)
        for (uint32_t b = made.set_count == 1 ? a : 0; b < made.sets[made.set_count - 1].array.count; b++)
            meet_images(&made, a, b, &expected);
    check_meetings(&found, &expected, way == SORTED);
    if (status == BP_OK && way != STREAMED) check_lists(run, &made, &expected, way == SORTED);

    for (sphere_set *set = made.sets; set < made.sets + made.set_count; set++) {
        void *blocks[] = {set->centers, set->radii, set->filters, set->center_rows.data, set->radius_rows.data};
        for (size_t i = 0; i < COUNT_OF(blocks); i++) free(blocks[i]);
    }
    free(expected.data);
    return expected.count;
}
