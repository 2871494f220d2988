/* The random queries of model_queries.h. */
#include "model_queries.h"
#include "require.h"
#include "scoped_queries.h"

#include <math.h>
#include <stdlib.h>

/* A place to ask about, and the scale of what is there. */
typedef struct spot {
    float point[3];
    float scale;
    uint64_t mask;
} spot;

static float clamp(float value, float low, float high) { return value < low ? low : value > high ? high : value; }

/* Half the coordinates lie exactly in a face of the box. */
static spot pick_spot(const model *m, generator *rng) {
    const bp_aabb box = m->slots[random_below(rng, m->slot_count)].box;
    spot at = {.mask = one_in(rng, 4) ? random_bits(rng) : UINT64_MAX};
    const uint32_t measured = random_below(rng, 3);
    const float extent = box.max[measured] - box.min[measured];
    at.scale = extent > 0 && extent < 1e30F ? clamp(extent, 1e-30F, 1e30F) : 1;
    for (int axis = 0; axis < 3; axis++) {
        at.point[axis] = clamp(one_in(rng, 2) ? box.min[axis] : box.max[axis], -1e37F, 1e37F);
        if (one_in(rng, 2)) at.point[axis] += at.scale * random_between(rng, -2, 2);
    }
    return at;
}

static float pick_reach(generator *rng, float scale) {
    const uint32_t kind = random_below(rng, 16);
    return kind == 0 ? 0 : kind == 1 ? INFINITY : scale * random_between(rng, 0, 5);
}

/* Often along an axis or a diagonal, and sometimes zero. */
static void pick_direction(generator *rng, float direction[3]) {
    const bool whole = one_in(rng, 2);
    for (int axis = 0; axis < 3; axis++)
        direction[axis] = whole ? (float)random_below(rng, 3) - 1 : random_between(rng, -1, 1);
}

static uint64_t check_random_cast(const model *m, generator *rng, bool as_ray) {
    const spot at = pick_spot(m, rng);
    float direction[3];
    pick_direction(rng, direction);
    const bp_aabb mover = shifted(cube(0, as_ray ? 0 : at.scale), at.point);
    const float max_t = one_in(rng, 2) ? INFINITY : pick_reach(rng, 4 * at.scale);
    return check_cast(m, mover, direction, max_t, at.mask);
}

static size_t pick_planes(generator *rng, spot at, bp_plane planes[BP_MAX_PLANES]) {
    const size_t count = 1 + random_below(rng, one_in(rng, 4) ? 32 : 8);
    for (bp_plane *plane = planes; plane < planes + count; plane++) {
        pick_direction(rng, plane->normal);
        plane->offset = at.scale * random_between(rng, -0.25F, 2);
        for (int axis = 0; axis < 3; axis++) plane->offset -= plane->normal[axis] * at.point[axis];
    }
    return count;
}

static uint64_t check_random_planes(const model *m, generator *rng) {
    const spot at = pick_spot(m, rng);
    bp_plane planes[BP_MAX_PLANES];
    const size_t count = pick_planes(rng, at, planes);
    return check_planes_query(m, planes, count, at.mask);
}

/* A sheared perspective whose eye is at the spot. */
static void pick_frustum(generator *rng, spot at, float matrix[16]) {
    float rows[4][4] = {{0}};
    random_vector(rng, -3, 3, rows[0]);
    random_vector(rng, -3, 3, rows[1]);
    random_vector(rng, -1, 1, rows[3]);
    const float depth_slope = one_in(rng, 4) ? 1 : 1.125F; /* 1 has no far plane */
    for (int axis = 0; axis < 3; axis++) rows[2][axis] = depth_slope * rows[3][axis];
    rows[2][3] = -at.scale;
    for (int row = 0; row < 4; row++) {
        for (int axis = 0; axis < 3; axis++) rows[row][3] -= rows[row][axis] * at.point[axis];
        for (int column = 0; column < 4; column++) matrix[4 * column + row] = rows[row][column];
    }
}

static uint64_t check_random_frustum(const model *m, generator *rng) {
    const spot at = pick_spot(m, rng);
    float matrix[16];
    pick_frustum(rng, at, matrix);
    return check_frustum_query(m, matrix, random_below(rng, 2), at.mask);
}

/* Groups and spaces are those of some box, so that they matter. */
static bp_scope pick_scope(const model *m, generator *rng) {
    const bp_filter *filter = &m->slots[random_below(rng, m->slot_count)].filter;
    bp_scope scope = BP_SCOPE_DEFAULT;
    if (one_in(rng, 3)) scope.mask = one_in(rng, 2) ? filter->category : random_bits(rng);
    if (one_in(rng, 2)) scope.group = filter->group;
    if (one_in(rng, 2)) scope.space = one_in(rng, 8) ? 1 : filter->space;
    return scope;
}

static inquiry pick_inquiry(const model *m, generator *rng) {
    const spot at = pick_spot(m, rng);
    const float reach = pick_reach(rng, at.scale);
    inquiry asked = {.box = shifted(cube(0, reach), at.point), .sphere.radius = reach};
    memcpy(asked.sphere.center, at.point, sizeof at.point);
    memcpy(asked.cast.origin, at.point, sizeof at.point);
    pick_direction(rng, asked.cast.direction);
    asked.cast.max_t = one_in(rng, 2) ? INFINITY : pick_reach(rng, 4 * at.scale);
    if (one_in(rng, 3)) random_vector(rng, 0, at.scale, asked.cast.half_extent);
    return asked;
}

/* Some queries are the one before again, a little turned and shortened: a fan, if that happens often enough. */
static uint64_t check_random_batches(const model *m, generator *rng, size_t count) {
    inquiry *asked = new_array(count, sizeof *asked);
    bp_scope *scopes = new_array(count, sizeof *scopes);
    const size_t run = 1 + random_below(rng, 24);
    for (size_t i = 0; i < count; i++) {
        const bool repeats = i > 0 && !one_in(rng, run);
        asked[i] = repeats ? asked[i - 1] : pick_inquiry(m, rng);
        if (repeats) asked[i].cast.direction[i % 3] += (float)random_below(rng, 3) / 32 - 1.0F / 32;
        if (repeats && one_in(rng, 4)) asked[i].cast.max_t *= 0.75F;
        scopes[i] = repeats && !one_in(rng, 8) ? scopes[i - 1] : pick_scope(m, rng);
    }
    const size_t scope_counts[] = {0, 1, count};
    const size_t scope_count = scope_counts[random_below(rng, COUNT_OF(scope_counts))];
    const size_t k = random_below(rng, one_in(rng, 4) ? 50 : 10);
    const uint64_t digest = check_batches(m, asked, count, scopes, scope_count, k);
    free(scopes);
    free(asked);
    return digest;
}

static uint64_t check_random_visits(const model *m, generator *rng) {
    const inquiry asked = pick_inquiry(m, rng);
    const bp_scope scope = pick_scope(m, rng);
    const uint64_t digest = check_visits(m, &asked, one_in(rng, 8) ? NULL : &scope);
    const spot at = pick_spot(m, rng);
    bp_plane planes[BP_MAX_PLANES];
    float matrix[16];
    const size_t count = pick_planes(rng, at, planes);
    pick_frustum(rng, at, matrix);
    return fold(digest, check_convex_visits(m, planes, count, matrix, random_below(rng, 2), &scope));
}

uint64_t check_random_scoped_queries(const model *m, generator *rng, size_t batch_size) {
    const uint32_t first = random_below(rng, 3);
    uint64_t digest = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t kind = (first + i) % 3;
        digest = fold(digest, kind == 0   ? check_random_batches(m, rng, batch_size)
                              : kind == 1 ? check_random_visits(m, rng)
                                          : check_partners(m, random_below(rng, m->slot_count)));
    }
    return digest;
}

uint64_t check_random_queries(const model *m, generator *rng) {
    generator aside = {~rng->state};
    if (one_in(&aside, 3)) check_random_scoped_queries(m, &aside, 1 + random_below(&aside, 2));
    const spot at = pick_spot(m, rng);
    const float reach = pick_reach(rng, at.scale);
    const size_t k = random_below(rng, 40);
    const uint32_t first = random_below(rng, 7); /* any kind may be the one that finds the trees stale */
    uint64_t digest = 0;
    for (uint32_t i = 0; i < 7; i++) {
        const uint32_t kind = (first + i) % 7;
        digest = fold(digest, kind == 0   ? check_box_query(m, shifted(cube(0, reach), at.point), at.mask)
                              : kind == 1 ? check_sphere_query(m, at.point, reach, at.mask)
                              : kind == 2 ? check_nearest_query(m, at.point, 2 * reach, k, at.mask)
                              : kind == 3 ? check_random_planes(m, rng)
                              : kind == 4 ? check_random_frustum(m, rng)
                                          : check_random_cast(m, rng, kind == 5));
    }
    return digest;
}
