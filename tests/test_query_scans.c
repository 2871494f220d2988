/* Every shape of the general query against a scan, in both kinds of world, wherever the boxes lie. */
#include "support/harness.h"
#include "support/query_scan.h"

enum {
    SEEDS = 12,
    BOXES = 700,
    MOST_ROWS = 48,
    MOST_PLANES = 5,
    ROW_ROOM = MOST_PLANES * 4,
    MOST_SKIPPED = 40,
    SIDE = 24
};

/* Boxes are about one unit large, in settlements SIDE units wide. */
typedef struct site {
    const char *name;
    double origin, unit;
    uint32_t settlements;
    double apart;
} site;

static const site sites[] = {{"near the origin", 0, 1, 1, 0},    {"at 5e6", 5e6, 0.01, 1, 0},
                             {"in degrees", 48.85, 1e-7, 1, 0},  {"at 1e11", 1e11, 0.1, 1, 0},
                             {"at 1e60", 1e60, 1e50, 1, 0},      {"at 1e-60", 0, 1e-60, 1, 0},
                             {"in settlements", 0, 0.1, 6, 1e11}};

typedef struct trial {
    generator rng;
    const site *where;
    uint32_t dimensions;
    bool on_lattice; /* so that faces touch and measures tie */
    scanned_world scanned;
} trial;

static double units(trial *t, float low, float high) {
    const double amount = random_between(&t->rng, low, high);
    return t->on_lattice ? round(amount) : amount + 1e-9 * random_between(&t->rng, 0, 1);
}

static void somewhere(trial *t, double *point) {
    generator settlement = {random_below(&t->rng, t->where->settlements)};
    const double spread = one_in(&t->rng, 60) ? 1e9 : 1;
    for (uint32_t axis = 0; axis < t->dimensions; axis++)
        point[axis] = t->where->origin + t->where->apart * random_below(&settlement, 9) +
                      units(t, 0, SIDE) * spread * t->where->unit;
}

static void some_box(trial *t, double *box, float size, bool may_be_infinite) {
    const uint32_t d = t->dimensions;
    somewhere(t, box);
    const float most = one_in(&t->rng, 5) ? 0 : one_in(&t->rng, 80) ? 1e13F : size;
    for (uint32_t axis = 0; axis < d; axis++)
        box[d + axis] = box[axis] + (most > 0 ? units(t, 0, most) * t->where->unit : 0);
    if (!may_be_infinite || !one_in(&t->rng, 150)) return;
    const uint32_t edge = random_below(&t->rng, (size_t)2 * d);
    box[edge] = edge < d ? -INFINITY : INFINITY;
}

static void place_boxes(trial *t, bp_world *world, uint32_t first, uint32_t count, bool are_new) {
    const size_t size = (size_t)2 * t->dimensions;
    uint32_t ids[BOXES];
    bp_filter filters[BOXES];
    double *boxes = new_array(count, size * sizeof *boxes);
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = (first + i) * (t->on_lattice ? 1 : 2654435761U);
        filters[i] = (bp_filter){1U << random_below(&t->rng, 2), 0, 0, 0, 0};
        filters[i].group = random_below(&t->rng, 3);
        filters[i].space = (uint16_t)random_below(&t->rng, 3);
        filters[i].flags = (uint16_t)(i % 3 == 0 ? BP_FILTER_STATIC : 0);
        some_box(t, boxes + i * size, 3, true);
        if (t->on_lattice && i > count / 2) memcpy(boxes + i * size, boxes + i % 2 * size, size * sizeof *boxes);
    }
    const bp_box_array array = {sizeof array, BP_DOUBLE, t->dimensions, 0, boxes, 0, count, are_new ? filters : NULL};
    REQUIRE_OK(are_new ? bp_world_add_boxes(world, ids, &array) : bp_world_move_boxes(world, ids, &array));
    free(boxes);
}

/* ---- Random queries ---- */

/* Often a box's own corner, where rounding would show. */
static void some_point(trial *t, double *point) {
    somewhere(t, point);
    const double *corner = t->scanned.boxes + random_below(&t->rng, 2 * t->scanned.count) * (size_t)t->dimensions;
    const bool takes_corner = one_in(&t->rng, 3);
    for (uint32_t axis = 0; takes_corner && axis < t->dimensions; axis++)
        if (fabs(corner[axis]) < 1e100) point[axis] = one_in(&t->rng, 4) ? nextafter(corner[axis], 0) : corner[axis];
}

static void some_planes(trial *t, double *planes, size_t count) {
    for (double *plane = planes; plane < planes + count * (t->dimensions + 1); plane += t->dimensions + 1) {
        double through[3];
        some_point(t, through);
        plane[t->dimensions] = 0;
        for (uint32_t axis = 0; axis < t->dimensions; axis++) {
            plane[axis] = units(t, -2, 2);
            plane[t->dimensions] -= plane[axis] * through[axis];
        }
    }
}

/* A perspective along x, turned about z, with its far plane a million times as far as its near one. */
static void some_camera(trial *t, double *matrix, uint32_t depth) {
    double eye[3] = {0};
    some_point(t, eye);
    const double angle = random_between(&t->rng, 0, 7);
    const double zoom = one_in(&t->rng, 2) ? 1 : 20;
    const double far_plane = 12 * t->where->unit;
    const double near_plane = far_plane / 1e6;
    const double slope =
        (depth == BP_DEPTH_ZERO_TO_ONE ? far_plane : far_plane + near_plane) / (far_plane - near_plane);
    const double rows[4][3] = {{-zoom * sin(angle), zoom * cos(angle), 0},
                               {0, 0, 1},
                               {slope * cos(angle), slope * sin(angle), 0},
                               {cos(angle), sin(angle), 0}};
    for (size_t row = 0; row < 4; row++) {
        matrix[12 + row] = row == 2 ? far_plane * (1 - slope) : 0;
        for (size_t axis = 0; axis < 3; axis++) {
            matrix[4 * axis + row] = rows[row][axis];
            matrix[12 + row] -= rows[row][axis] * eye[axis];
        }
    }
}

typedef struct query_arrays {
    double shapes[MOST_ROWS][ROW_ROOM], directions[MOST_ROWS][3], limits[MOST_ROWS];
    bp_scope scopes[MOST_ROWS];
    uint32_t skip[MOST_ROWS * MOST_SKIPPED];
} query_arrays;

static void some_row(trial *t, const bp_query *query, query_arrays *arrays, size_t row, bool as_packet) {
    double *numbers = arrays->shapes[row];
    double target[3];
    if (query->shape == BP_SHAPE_BOX || query->shape == BP_SHAPE_BOX_CAST)
        some_box(t, numbers, query->shape == BP_SHAPE_BOX ? 12 : 2, query->shape == BP_SHAPE_BOX);
    else if (query->shape == BP_SHAPE_PLANES)
        some_planes(t, numbers, query->plane_count);
    else if (query->shape == BP_SHAPE_FRUSTUM)
        some_camera(t, numbers, query->depth);
    else
        some_point(t, numbers);
    some_point(t, target);
    if (query->shape == BP_SHAPE_BOX && one_in(&t->rng, 3))
        for (uint32_t axis = 0; axis < t->dimensions; axis++)
            numbers[axis] = fmin(target[axis], numbers[t->dimensions + axis]);
    const bool has_target = one_in(&t->rng, 2);
    for (uint32_t axis = 0; axis < t->dimensions; axis++) {
        double *direction = &arrays->directions[row][axis];
        *direction = has_target ? target[axis] - numbers[axis] : one_in(&t->rng, 4) ? 0 : units(t, -2, 2);
        if (as_packet && row > 0) *direction = arrays->directions[0][axis] * (1 + random_between(&t->rng, 0, 0.05F));
    }
    arrays->limits[row] = one_in(&t->rng, 8) ? INFINITY : one_in(&t->rng, 8) ? 1 : units(t, 0, 9) * t->where->unit;
    if (one_in(&t->rng, 12)) arrays->limits[row] *= 1e12;
    arrays->scopes[row] = (bp_scope){1 + random_below(&t->rng, 3), 0, 0, 0};
    arrays->scopes[row].group = random_below(&t->rng, 3);
    arrays->scopes[row].space = (uint16_t)random_below(&t->rng, 3);
}

static size_t shared_or_not(trial *t, size_t count) { return one_in(&t->rng, 4) ? 1 : count; }

static bp_query some_query(trial *t, uint32_t shape, query_arrays *arrays) {
    static const size_t most_hits[] = {0, 1, 1, 1, 2, 8, 30, 48, 49, 300, SIZE_MAX};
    static const uint32_t flags[] = {BP_UNORDERED, BP_ANY_HIT, BP_SKIP_BY_ROW, BP_NORMALS, BP_IGNORE_TOUCHING};
    const bool is_cast = shape == BP_SHAPE_RAY || shape == BP_SHAPE_BOX_CAST;
    bp_query query = {sizeof query, shape, .scopes = arrays->scopes, .skip = arrays->skip};
    query.max_hits = most_hits[random_below(&t->rng, COUNT_OF(most_hits))];
    query.count = one_in(&t->rng, 3)
                      ? 1
                      : 1 + random_below(&t->rng, query.max_hits == 1 && shape >= BP_SHAPE_RAY ? MOST_ROWS : 7);
    for (size_t i = 0; i < (is_cast ? COUNT_OF(flags) : 3); i++) query.flags |= one_in(&t->rng, 4) ? flags[i] : 0;
    if (shape == BP_SHAPE_PLANES) query.plane_count = (uint16_t)(1 + random_below(&t->rng, MOST_PLANES));
    if (shape == BP_SHAPE_FRUSTUM) query.depth = (uint16_t)random_below(&t->rng, 2);
    query.shapes = (bp_column){arrays->shapes[0], shared_or_not(t, query.count), sizeof arrays->shapes[0]};
    if (is_cast) query.directions = (bp_column){arrays->directions[0], query.count, sizeof arrays->directions[0]};
    if (shape == BP_SHAPE_SPHERE || (shape >= BP_SHAPE_RAY && one_in(&t->rng, 2)))
        query.limits = (bp_column){arrays->limits, shared_or_not(t, query.count), 0};
    query.scope_count = one_in(&t->rng, 3) ? shared_or_not(t, query.count) : 0;
    query.skip_count = one_in(&t->rng, 3) ? random_below(&t->rng, MOST_SKIPPED + 1) : 0;
    for (size_t i = 0; i < query.skip_count * query.count; i++)
        arrays->skip[i] = i % 9 == 8 ? BP_NO_ID : t->scanned.ids[random_below(&t->rng, t->scanned.count)];
    for (size_t row = 0; row < query.count; row++) some_row(t, &query, arrays, row, query.shapes.count == 1);
    return query;
}

static void try_site(rig *r, trial t, uint32_t type, size_t hit_counts[]) {
    bp_world *world;
    bp_hits *hits;
    query_arrays arrays;
    REQUIRE_OK(bp_world_create_typed(&r->config, type, t.dimensions, &world));
    REQUIRE_OK(bp_hits_create(&r->config, &hits));
    place_boxes(&t, world, 0, BOXES, true);
    for (int32_t kernel = BP_KERNEL_PLAIN; kernel <= BP_KERNEL_AVX512; kernel++) {
        REQUIRE_OK(bp_world_cap_kernel(world, kernel));
        t.scanned = scan_world(world);
        for (uint32_t shape = BP_SHAPE_BOX; shape <= BP_SHAPE_NEAREST; shape++) {
            DESCRIBE("%s, type %u, %uD, lattice %d, kernel %d, shape %u", t.where->name, type, t.dimensions,
                     t.on_lattice, kernel, shape);
            const bp_query query = some_query(&t, shape, &arrays);
            hit_counts[shape] += require_answer_of_scan(&t.scanned, &query, hits);
        }
        free_scanned_world(&t.scanned);
        place_boxes(&t, world, random_below(&t.rng, BOXES / 2), 1 + random_below(&t.rng, BOXES / 8), false);
        if (kernel % 2) REQUIRE_OK(bp_world_update(world));
    }
    bp_hits_destroy(hits);
    bp_world_destroy(world);
}

TEST(every_shape_answers_as_a_scan_does) {
    for (const site *where = sites; where < sites + COUNT_OF(sites); where++) {
        size_t hit_counts[BP_SHAPE_NEAREST + 1] = {0};
        for (uint32_t seed = 0; seed < SEEDS; seed++) {
            const trial t = {{seed + 1000 * (uint64_t)(where - sites)}, where, 2 + seed % 2, seed / 2 % 2 == 1, {0}};
            try_site(r, t, seed % 12 < 8 ? BP_DOUBLE : BP_FLOAT, hit_counts);
        }
        for (uint32_t shape = BP_SHAPE_BOX; shape <= BP_SHAPE_NEAREST; shape++) REQUIRE(hit_counts[shape] > 100);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {CASE(every_shape_answers_as_a_scan_does)};
    return RUN_TESTS(tests, argc, argv);
}
