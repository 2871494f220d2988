/* Queries with known answers at their edges, and with bad input. */
#include "support/world_steps.h"

#define ALL UINT64_MAX

enum { ROOM = 8 };

typedef struct hits {
    uint32_t ids[ROOM];
    float t[ROOM];
    size_t count;
    float reply; /* the visitor's */
} hits;

static float BP_CALL record_hit(void *user, uint32_t id, float t) {
    hits *found = user;
    REQUIRE(found->count < ROOM);
    found->ids[found->count] = id;
    found->t[found->count++] = t;
    return found->reply;
}

static hits cast_ray(const bp_world *world, const float origin[3], const float direction[3], float max_t, float reply) {
    hits found = {.reply = reply};
    REQUIRE_OK(bp_world_cast_ray(world, origin, direction, max_t, ALL, record_hit, &found));
    return found;
}

static bool hit_once_at(hits found, float t) { return found.count == 1 && fabsf(found.t[0] - t) <= 1e-5F * t; }

static size_t count_in_box(const bp_world *world, bp_aabb box) {
    uint32_t ids[ROOM];
    size_t count;
    REQUIRE_OK(bp_world_query_box(world, &box, ALL, ids, ROOM, &count));
    return count;
}

/* Bit i is set if the camera sees box i. */
static uint32_t visible(const bp_world *world, const float matrix[16], uint32_t depth) {
    uint32_t ids[ROOM];
    size_t count;
    uint32_t bits = 0;
    REQUIRE_OK(bp_world_query_frustum(world, matrix, depth, ALL, ids, ROOM, &count));
    for (size_t i = 0; i < count; i++) bits |= 1U << ids[i];
    return bits;
}

TEST(a_ray_in_the_plane_of_a_face) {
    const float origins[][3] = {{-1, 0, 0.5F}, {-1, 1, 0.5F}, {-1, 1, 1}};
    bp_world *world = world_of(r, SCENE(unit_cube()));
    for (size_t turn = 0; turn < usable_kernels().count; turn++) {
        REQUIRE_OK(bp_world_cap_kernel(world, kernel_for_turn(turn)));
        for (size_t i = 0; i < COUNT_OF(origins); i++) {
            REQUIRE(hit_once_at(cast_ray(world, origins[i], (float[3]){1, 0, 0}, INFINITY, INFINITY), 1));
            REQUIRE(hit_once_at(cast_ray(world, origins[i], (float[3]){1, -0.0F, -0.0F}, 1, INFINITY), 1));
        }
    }
}

TEST(a_ray_of_zero_length) {
    const float inside[3] = {0.5F, 0.5F, 0.5F};
    bp_world *world = rig_world(r);
    for (uint32_t i = 0; i < 10000; i++) add_box(world, i, span_x(2 * (float)i, 2 * (float)i + 1));
    hits found = cast_ray(world, inside, (float[3]){0}, INFINITY, INFINITY);
    REQUIRE(hit_once_at(found, 0) && found.ids[0] == 0);
    REQUIRE_EQUAL(bp_world_cast_ray(world, inside, (float[3]){NAN}, INFINITY, ALL, record_hit, &found),
                  BP_ERR_ARGUMENT);
    REQUIRE_EQUAL(found.count, 1);
}

TEST(queries_see_edits_before_the_update) {
    bp_world *world = world_of(r, SCENE(unit_cube()));
    REQUIRE(hit_once_at(cast_ray(world, (float[3]){0.5F, 5, 0.5F}, (float[3]){0, -1, 0}, INFINITY, INFINITY), 4));
    REQUIRE_OK(bp_world_update(world));
    move_box(world, 0, span_x(100, 101));
    REQUIRE(count_in_box(world, unit_cube()) == 0 && count_in_box(world, span_x(100, 101)) == 1);
    remove_box(world, 0);
    REQUIRE_EQUAL(count_in_box(world, cube(-INFINITY, INFINITY)), 0);
}

TEST(the_visitor_can_shorten_or_stop_a_cast_but_not_lengthen_it) {
    const float origin[3] = {0, 0.5F, 0.5F};
    const float along[3] = {2, 0, 0};
    bp_world *world = world_of(r, SCENE(span_x(8, 9), span_x(2, 3), span_x(4, 5), span_x(2, 9)));
    const hits all = cast_ray(world, origin, along, INFINITY, INFINITY);
    REQUIRE(all.count == 4 && same_bytes(all.ids, (uint32_t[]){1, 3, 2, 0}, sizeof(uint32_t[4])));
    REQUIRE_EQUAL(cast_ray(world, origin, along, 3, 100).count, 3);
    REQUIRE_EQUAL(cast_ray(world, origin, along, INFINITY, 1.5F).count, 2);
    REQUIRE(hit_once_at(cast_ray(world, origin, along, INFINITY, 0), 1));
    REQUIRE(hit_once_at(cast_ray(world, origin, along, INFINITY, -1), 1));
    REQUIRE(hit_once_at(cast_ray(world, origin, along, INFINITY, NAN), 1));
}

TEST(boxes_at_distance_zero_are_all_nearest) {
    const float inside[3] = {0.5F, 0.5F, 0.5F};
    bp_world *world = world_of(r, SCENE(span_x(3.5F, 4), unit_cube(), unit_cube(), unit_cube()));
    hits found;
    REQUIRE_OK(bp_world_query_nearest(world, inside, INFINITY, ALL, found.ids, found.t, 3, &found.count));
    REQUIRE(found.count == 3 && found.t[0] == 0 && found.t[1] == 0 && found.t[2] == 0);
    REQUIRE_OK(bp_world_query_nearest(world, inside, 3, ALL, found.ids, NULL, ROOM, &found.count));
    REQUIRE(found.count == 4 && same_bytes(found.ids, (uint32_t[]){1, 2, 3, 0}, sizeof(uint32_t[4])));
    REQUIRE(bp_world_query_nearest(world, inside, 3, ALL, NULL, NULL, 0, &found.count) == BP_OK && found.count == 0);
}

/* The camera is at the origin and faces +z, with a right angle of view, near 1 and far 10. */
TEST(a_frustum_in_every_depth_convention) {
    const bp_aabb bar = {{-100, -0.1F, 5}, {100, 0.1F, 6}}; /* no corner of it is inside */
    const bp_aabb too_near = {{0, 0, 0.6F}, {0, 0, 0.9F}};
    const bp_aabb too_far = {{0, 0, 11}, {0, 0, 12}};
    const bp_aabb past_a_corner = {{11, 0, 9}, {12, 0, 20}}; /* behind no single plane */
    const bp_aabb on_a_side = {{5, 0, 4}, {6, 0, 5}};
    bp_world *world = world_of(r, SCENE(bar, too_near, too_far, past_a_corner, on_a_side, cube(-3, -2)));
    const struct {
        float slope, offset;
        uint32_t depth, seen;
    } cameras[] = {
        {11.0F / 9, -20.0F / 9, BP_DEPTH_MINUS_ONE_TO_ONE, 0x11},
        {-11.0F / 9, 20.0F / 9, BP_DEPTH_MINUS_ONE_TO_ONE, 0x11},
        {10.0F / 9, -10.0F / 9, BP_DEPTH_ZERO_TO_ONE, 0x11},
        {-1.0F / 9, 10.0F / 9, BP_DEPTH_ZERO_TO_ONE, 0x11},
        {1, -2, BP_DEPTH_MINUS_ONE_TO_ONE, 0x1D},
        {0, 1, BP_DEPTH_ZERO_TO_ONE, 0x1D},
    };
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        const float matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, cameras[i].slope, 1, 0, 0, cameras[i].offset, 0};
        DESCRIBE("camera %zu", i);
        REQUIRE_EQUAL(visible(world, matrix, cameras[i].depth), cameras[i].seen);
    }
}

TEST(a_floor_without_end_is_seen_and_hit) {
    const bp_aabb floor_below = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, -2, INFINITY}};
    const bp_aabb floor_far_below = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, -20, INFINITY}};
    const float camera[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 10.0F / 9, 1, 0, 0, -10.0F / 9, 0};
    bp_world *world = world_of(r, SCENE(floor_below, floor_far_below));
    REQUIRE_EQUAL(visible(world, camera, BP_DEPTH_ZERO_TO_ONE), 1);
    REQUIRE(hit_once_at(cast_ray(world, (float[3]){0}, (float[3]){1, -1, 0}, 10, INFINITY), 2));
    REQUIRE_EQUAL(cast_ray(world, (float[3]){0}, (float[3]){1, 0, 0}, INFINITY, INFINITY).count, 0);
}

TEST(too_small_an_array_still_gives_the_count) {
    const bp_aabb box = unit_cube();
    bp_world *world = world_of(r, SCENE(box, box, box));
    for (size_t capacity = 0; capacity <= 3; capacity++) {
        uint32_t *ids = capacity > 0 ? new_array(capacity, sizeof *ids) : NULL;
        size_t counts[4] = {0};
        const bp_status statuses[] = {
            bp_world_query_box(world, &box, ALL, ids, capacity, &counts[0]),
            bp_world_query_sphere(world, box.min, 0, ALL, ids, capacity, &counts[1]),
            bp_world_query_planes(world, &(bp_plane){{1, 0, 0}, -1}, 1, ALL, ids, capacity, &counts[2]),
            bp_world_query_frustum(world, identity_matrix, BP_DEPTH_ZERO_TO_ONE, ALL, ids, capacity, &counts[3]),
        };
        REQUIRE_ALL(statuses, capacity < 3 ? BP_ERR_LIMIT : BP_OK);
        for (size_t i = 0; i < COUNT_OF(counts); i++) REQUIRE_EQUAL(counts[i], 3);
        free(ids);
    }
}

TEST(bad_values) {
    const bp_aabb box = unit_cube();
    const float *good = box.max;
    const bp_plane planes[33] = {0};
    bp_world *world = world_of(r, SCENE(box));
    hits found = {0};
    size_t count;
    for (size_t i = 0; i < BAD_BOX_COUNT; i++) {
        const bp_aabb bad = bad_box(i);
        REQUIRE_EQUAL(bp_world_query_box(world, &bad, ALL, found.ids, ROOM, &count), BP_ERR_BOX);
        REQUIRE_EQUAL(bp_world_cast_box(world, &bad, good, 1, ALL, record_hit, &found), BP_ERR_BOX);
    }
    for (size_t i = 0; i < 6; i++) {
        float bad[3] = {0};
        float matrix[16];
        bad[i % 3] = i < 3 ? NAN : -INFINITY;
        bad_matrix(3 * i, matrix);
        const float reach = i % 2 ? NAN : -FLT_TRUE_MIN;
        const bp_aabb endless = span_x(0, INFINITY);
        const bp_status statuses[] = {
            bp_world_query_sphere(world, bad, 1, ALL, found.ids, ROOM, &count),
            bp_world_query_sphere(world, good, reach, ALL, found.ids, ROOM, &count),
            bp_world_query_planes(world, &(bp_plane){{bad[0], bad[1], bad[2]}, 0}, 1, ALL, found.ids, ROOM, &count),
            bp_world_query_planes(world, &(bp_plane){{1, 0, 0}, bad[i % 3]}, 1, ALL, found.ids, ROOM, &count),
            bp_world_query_frustum(world, matrix, BP_DEPTH_ZERO_TO_ONE, ALL, found.ids, ROOM, &count),
            bp_world_query_frustum(world, identity_matrix, 2, ALL, found.ids, ROOM, &count),
            bp_world_query_nearest(world, bad, 1, ALL, found.ids, NULL, ROOM, &count),
            bp_world_query_nearest(world, good, reach, ALL, found.ids, NULL, ROOM, &count),
            bp_world_cast_ray(world, bad, good, 1, ALL, record_hit, &found),
            bp_world_cast_ray(world, good, bad, 1, ALL, record_hit, &found),
            bp_world_cast_ray(world, good, good, reach, ALL, record_hit, &found),
            bp_world_cast_box(world, &endless, good, 1, ALL, record_hit, &found),
            bp_world_cast_box(world, &box, bad, 1, ALL, record_hit, &found),
            bp_world_cast_box(world, &box, good, reach, ALL, record_hit, &found),
        };
        REQUIRE_ALL(statuses, BP_ERR_ARGUMENT);
    }
    REQUIRE_EQUAL(bp_world_query_planes(world, planes, 33, ALL, found.ids, ROOM, &count), BP_ERR_LIMIT);
    REQUIRE(bp_world_query_planes(world, planes, 32, ALL, found.ids, ROOM, &count) == BP_OK && count == 1);
    REQUIRE(found.count == 0 && !*bp_world_error(world).message);
}

TEST(missing_pointers) {
    const bp_aabb box = unit_cube();
    const bp_plane plane = {{1, 0, 0}, 0};
    bp_world *world = world_of(r, SCENE(box));
    hits found = {0};
    for (int missing = 0; missing < 4; missing++) {
        const bp_world *asked = missing == 0 ? NULL : world;
        const bool shape = missing != 1;
        uint32_t *ids = missing == 2 ? NULL : found.ids;
        size_t *count = missing == 3 ? NULL : &found.count;
        const float *direction = missing == 2 ? NULL : box.max;
        const bp_hit_visitor visit = missing == 3 ? NULL : record_hit;
        const bp_status statuses[] = {
            bp_world_query_box(asked, shape ? &box : NULL, ALL, ids, ROOM, count),
            bp_world_query_sphere(asked, shape ? box.min : NULL, 1, ALL, ids, ROOM, count),
            bp_world_query_planes(asked, shape ? &plane : NULL, 1, ALL, ids, ROOM, count),
            bp_world_query_frustum(asked, shape ? identity_matrix : NULL, BP_DEPTH_ZERO_TO_ONE, ALL, ids, ROOM, count),
            bp_world_query_nearest(asked, shape ? box.min : NULL, 1, ALL, ids, NULL, ROOM, count),
            bp_world_cast_ray(asked, shape ? box.min : NULL, direction, 1, ALL, visit, &found),
            bp_world_cast_box(asked, shape ? &box : NULL, direction, 1, ALL, visit, &found),
        };
        REQUIRE_ALL(statuses, BP_ERR_ARGUMENT);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(a_ray_in_the_plane_of_a_face),
        CASE(a_ray_of_zero_length),
        CASE(queries_see_edits_before_the_update),
        CASE(the_visitor_can_shorten_or_stop_a_cast_but_not_lengthen_it),
        CASE(boxes_at_distance_zero_are_all_nearest),
        CASE(a_frustum_in_every_depth_convention),
        CASE(a_floor_without_end_is_seen_and_hit),
        CASE(too_small_an_array_still_gives_the_count),
        CASE(bad_values),
        CASE(missing_pointers),
    };
    return RUN_TESTS(tests, argc, argv);
}
