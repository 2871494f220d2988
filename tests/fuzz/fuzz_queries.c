/* A libFuzzer target for the general form of the queries: any doubles, in both kinds of world, against a scan. */
#include "input.h"

#include "support/query_scan.h"
#include "support/require.h"

#include <float.h>
#include <math.h>

enum { MOST_BOXES = 200, MOST_ROWS = 6, MOST_PLANES = 4, ROW_ROOM = 16, MOST_SKIPPED = 3, QUERIES = 6 };

typedef struct chart {
    input in;
    generator rng;
    uint32_t dimensions;
    double origins[2], unit;
} chart;

/* Any finite double, and often one at an end of the range of either type. */
static double take_double(input *in) {
    static const double special[] = {0,   1,    DBL_MAX, DBL_MIN, DBL_TRUE_MIN, FLT_MAX, FLT_MIN, FLT_TRUE_MIN,
                                     5e6, 1e11, 1e60,    1e-60,   1e160,        1e-160,  0.1,     0x1p100};
    const uint32_t way = take_byte(in);
    const double size =
        way & 32 ? ldexp(1 + take_byte(in) / 257.0, (int)take_below(in, 2090) - 1070) : special[way % 16];
    return way & 16 ? -size : size;
}

/* The ratio of any two is a double. */
static double take_coefficient(input *in) {
    const double value = take_double(in);
    return fabs(value) > 1e-150 && fabs(value) < 1e150 ? value : 0;
}

static double take_length(chart *c) {
    return one_in(&c->rng, 32) ? fabs(take_double(&c->in)) : fmin(c->unit * random_below(&c->rng, 8) / 3, DBL_MAX);
}

static void take_point(chart *c, double *point) {
    const double origin = c->origins[random_below(&c->rng, 2)];
    for (uint32_t axis = 0; axis < c->dimensions; axis++)
        point[axis] =
            one_in(&c->rng, 64) ? take_double(&c->in) : fmin(origin + c->unit * random_below(&c->rng, 24), DBL_MAX);
}

static void take_corners(chart *c, double *box, double greatest) {
    take_point(c, box);
    for (uint32_t axis = 0; axis < c->dimensions; axis++)
        box[c->dimensions + axis] = fmin(box[axis] + take_length(c), greatest);
}

static bp_world *take_world(chart *c, uint32_t type) {
    uint32_t ids[MOST_BOXES];
    double boxes[MOST_BOXES][6];
    const size_t count = take_below(&c->in, MOST_BOXES + 1);
    bp_world *world;
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = i * 37 % 211;
        take_corners(c, boxes[i], INFINITY);
    }
    REQUIRE_OK(bp_world_create_typed(NULL, type, c->dimensions, &world));
    REQUIRE_OK(bp_world_cap_kernel(world, (int32_t)take_below(&c->in, BP_KERNEL_AVX512 + 1)));
    const bp_box_array array = {sizeof array, BP_DOUBLE, c->dimensions, 0, boxes, sizeof boxes[0], count, NULL};
    REQUIRE_OK(bp_world_add_boxes(world, ids, &array));
    return world;
}

static void take_and_ask(chart *c, const scanned_world *scanned, bp_hits *hits) {
    double shapes[MOST_ROWS][ROW_ROOM] = {{0}};
    double directions[MOST_ROWS][3] = {{0}};
    double limits[MOST_ROWS];
    uint32_t skip[MOST_ROWS * MOST_SKIPPED];
    /* No frustum: among such numbers, a scan's clip coordinates are mostly rounding. */
    static const uint32_t kinds[] = {BP_SHAPE_BOX, BP_SHAPE_SPHERE,   BP_SHAPE_PLANES,
                                     BP_SHAPE_RAY, BP_SHAPE_BOX_CAST, BP_SHAPE_NEAREST};
    bp_query query = {sizeof query, kinds[take_below(&c->in, COUNT_OF(kinds))], .skip = skip};
    const bool is_cast = query.shape == BP_SHAPE_RAY || query.shape == BP_SHAPE_BOX_CAST;
    const bool has_planes = query.shape == BP_SHAPE_PLANES;
    const uint32_t options = take_byte(&c->in);
    query.flags = take_byte(&c->in) & (BP_UNORDERED | BP_SKIP_BY_ROW | (is_cast ? BP_NORMALS | BP_IGNORE_TOUCHING : 0));
    query.flags |= options % 8 == 7 ? BP_ANY_HIT : 0;
    query.max_hits = options & 8 ? 1 : take_byte(&c->in) % 64;
    query.count = 1 + take_below(&c->in, MOST_ROWS);
    query.skip_count = take_below(&c->in, MOST_SKIPPED + 1);
    if (query.shape == BP_SHAPE_PLANES) query.plane_count = (uint16_t)(1 + take_below(&c->in, MOST_PLANES));
    for (size_t i = 0; i < COUNT_OF(skip); i++) skip[i] = random_below(&c->rng, MOST_BOXES);
    for (size_t row = 0; row < query.count; row++) {
        take_corners(c, shapes[row], DBL_MAX);
        for (size_t i = 0; has_planes && i < ROW_ROOM; i++)
            shapes[row][i] = one_in(&c->rng, 8) ? take_coefficient(&c->in) : random_below(&c->rng, 5) - 2.0;
        for (size_t axis = 0; axis < 3; axis++) {
            const double length = take_length(c);
            directions[row][axis] = row > 0 && options & 16 ? directions[0][axis]
                                    : one_in(&c->rng, 2)    ? length
                                                            : -length;
        }
        limits[row] = options & 32 ? INFINITY : is_cast ? fabs(take_double(&c->in)) : take_length(c);
    }
    query.shapes = (bp_column){shapes[0], options & 16 ? 1 : query.count, sizeof shapes[0]};
    if (is_cast) query.directions = (bp_column){directions[0], query.count, sizeof directions[0]};
    if (query.shape != BP_SHAPE_BOX && !has_planes) query.limits = (bp_column){limits, query.count, 0};
    require_answer_of_scan(scanned, &query, hits);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    chart c = {.in = {bytes, size}};
    const uint32_t options = take_byte(&c.in);
    c.rng.state = take_byte(&c.in);
    c.dimensions = 2 + options % 2;
    c.origins[0] = take_double(&c.in);
    c.origins[1] = options & 2 ? take_double(&c.in) : c.origins[0];
    c.unit = options & 4 ? fabs(take_double(&c.in)) : options & 8 ? fabs(c.origins[0]) * 0x1p-40 : 1;
    bp_world *world = take_world(&c, options & 48 ? BP_DOUBLE : BP_FLOAT);
    scanned_world scanned = scan_world(world);
    bp_hits *hits;
    REQUIRE_OK(bp_hits_create(NULL, &hits));
    for (int i = 0; i < QUERIES; i++) take_and_ask(&c, &scanned, hits);
    bp_hits_destroy(hits);
    free_scanned_world(&scanned);
    bp_world_destroy(world);
    return 0;
}
