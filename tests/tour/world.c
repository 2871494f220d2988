/* The leg through a world and its queries. */
#include "tour.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 4, NEAREST = 3 };

static const bp_plane planes[2] = {{{0.6F, 0.8F, 0}, 1e-40F}, {{-1, 0, 0.1F}, 5}};
static const float view_projection[16] = {1, 0, 0, 0, 0, 1.7F, 0, 0, 0, 0, 1.1F, 1, 0, 0, -1e-40F, 0};

static int BP_CALL see_ids(void *t, const uint32_t *ids, size_t count) {
    for (size_t i = 0; i < count; i++) note_visit(t, ids[i]);
    return 1;
}

static float BP_CALL see_hit(void *t, uint32_t id, float distance) {
    note_visit(t, (uint64_t)id << 32 | bits_of_float(distance));
    return 0.25F;
}

/* Notes the ids that a query has listed. */
#define LISTS(t, call) (NOTED(t, call) == BP_OK ? note_bytes(t, ids, count * sizeof *ids) : (void)0)

static void list_ids(tour *t, const bp_world *world, size_t i) {
    const size_t room = t->with.input.count;
    const bp_sphere *sphere = &t->with.spheres[i];
    uint32_t *ids = new_array(room, sizeof *ids);
    float distances[NEAREST] = {0};
    size_t count = 0;
    LISTS(t, bp_world_query_box(world, &t->with.moved[i], UINT64_MAX, ids, room, &count));
    LISTS(t, bp_world_query_box(world, &(bp_aabb){{NAN}, {0}}, UINT64_MAX, ids, room, &count));
    LISTS(t, bp_world_query_sphere(world, sphere->center, sphere->radius, UINT64_MAX, ids, room, &count));
    LISTS(t, bp_world_query_planes(world, planes, COUNT_OF(planes), UINT64_MAX, ids, room, &count));
    LISTS(t, bp_world_query_frustum(world, view_projection, BP_DEPTH_ZERO_TO_ONE, UINT64_MAX, ids, room, &count));
    LISTS(t, bp_world_query_nearest(world, sphere->center, INFINITY, UINT64_MAX, ids, distances, NEAREST, &count));
    note_bytes(t, distances, sizeof distances);
    LISTS(t, bp_world_partners(world, t->with.ids[i], ids, room, &count));
    LISTS(t, bp_world_ids(world, ids, room, &count));
    free(ids);
}

static void visit_ids(tour *t, const bp_world *world, size_t i) {
    const bp_cast *cast = &t->with.casts[i];
    SUCCEEDS(t, bp_world_visit_box(world, &t->with.moved[i], NULL, see_ids, t));
    SUCCEEDS(t, bp_world_visit_sphere(world, &t->with.spheres[i], NULL, see_ids, t));
    SUCCEEDS(t, bp_world_visit_planes(world, planes, COUNT_OF(planes), NULL, see_ids, t));
    SUCCEEDS(t, bp_world_visit_frustum(world, view_projection, BP_DEPTH_ZERO_TO_ONE, NULL, see_ids, t));
    SUCCEEDS(t, bp_world_visit_cast(world, cast, NULL, see_hit, t));
    SUCCEEDS(t, bp_world_cast_ray(world, cast->origin, cast->direction, INFINITY, UINT64_MAX, see_hit, t));
    NOTED(t, bp_world_cast_box(world, &t->with.moved[i], cast->direction, 1, UINT64_MAX, see_hit, t));
}

static void ask_batches(tour *t, const bp_world *world, size_t count) {
    const luggage *with = &t->with;
    bp_hit *hits = new_array(count, NEAREST * sizeof *hits);
    uint8_t *any = new_array(count, 1);
    bp_pairs *out;
    SUCCEEDS(t, bp_pairs_create(&t->config, &out));
    SUCCEEDS(t, bp_world_cast_first(world, with->casts, count, NULL, 0, hits));
    note_bytes(t, hits, count * sizeof *hits);
    SUCCEEDS(t, bp_world_nearest(world, with->points, count, NEAREST, INFINITY, NULL, 0, hits));
    note_bytes(t, hits, count * NEAREST * sizeof *hits);
    SUCCEEDS(t, bp_world_cast_any(world, with->casts, count, NULL, 0, any));
    note_bytes(t, any, count);
    SUCCEEDS(t, bp_world_overlap_any(world, with->moved, count, NULL, 0, any));
    note_bytes(t, any, count);
    SUCCEEDS(t, bp_world_overlap_boxes(world, with->moved, count, NULL, 0, out));
    note_pairs(t, bp_pairs_span(out));
    SUCCEEDS(t, bp_world_overlap_spheres(world, with->spheres, count, NULL, 0, out));
    note_pairs(t, bp_pairs_span(out));
    CALL(t, bp_pairs_destroy(out));
    free(any);
    free(hits);
}

/* Queries come first, since they may have to bring the trees up to date. */
static void step(tour *t, bp_world *world, size_t sample) {
    bp_pair_span pairs;
    list_ids(t, world, sample);
    visit_ids(t, world, sample);
    ask_batches(t, world, 1);
    SUCCEEDS(t, bp_world_update(world));
    CALL(t, pairs = bp_world_begun(world));
    note_pairs(t, pairs);
    CALL(t, pairs = bp_world_ended(world));
    note_pairs(t, pairs);
    SUCCEEDS(t, bp_world_pairs(world, &pairs));
    note_pairs(t, pairs);
    NOTED(t, bp_world_box_count(world));
    NOTED(t, bp_world_pair_count(world));
}

static void edit(tour *t, bp_world *world, size_t count, size_t sample) {
    const luggage *with = &t->with;
    const bp_pair pair = {0, 1};
    bp_pair excluded;
    size_t listed;
    SUCCEEDS(t, bp_world_move(world, with->ids, with->moved, count));
    step(t, world, sample);
    SUCCEEDS(t, bp_world_set_filters(world, with->ids, with->input.filters + 1, count - 1));
    SUCCEEDS(t, bp_world_exclude(world, &pair, 1));
    SUCCEEDS(t, bp_world_update(world));
    SUCCEEDS(t, bp_world_exclusions(world, &excluded, 1, &listed));
    SUCCEEDS(t, bp_world_allow(world, &pair, 1));
    SUCCEEDS(t, bp_world_remove(world, with->ids, count));
    SUCCEEDS(t, bp_world_add(world, with->ids, with->input.boxes, NULL, count));
    step(t, world, sample + 1);
}

static void offer_bad_input(tour *t, bp_world *world) {
    const uint32_t *ids = t->with.ids;
    NOTED(t, bp_world_set_margin(world, -FLT_TRUE_MIN));
    NOTED(t, bp_world_set_skin(world, -FLT_TRUE_MIN));
    NOTED(t, bp_world_move(world, ids, &(bp_aabb){{FLT_TRUE_MIN}, {0}}, 1));
    NOTED(t, bp_world_add(world, &(uint32_t){UINT32_MAX - 1}, &(bp_aabb){{NAN}, {0}}, NULL, 1));
    NOTED(t, *bp_world_error(world).message);
}

void tour_world(tour *t) {
    const luggage *with = &t->with;
    const size_t count = with->input.count;
    bp_world *world;
    bp_aabb boxes[SAMPLES];
    SUCCEEDS(t, bp_world_create(&t->config, &world));
    SUCCEEDS(t, bp_world_cap_kernel(world, t->kernel));
    CALL(t, bp_world_kernel(world));
    SUCCEEDS(t, bp_world_set_margin(world, with->input.margin));
    SUCCEEDS(t, bp_world_add(world, with->ids, with->input.boxes, with->input.filters, count));
    step(t, world, 0);
    offer_bad_input(t, world);
    SUCCEEDS(t, bp_world_update(world));
    edit(t, world, count / 20, 0);
    ask_batches(t, world, count / 4);
    edit(t, world, count, 2);
    SUCCEEDS(t, bp_world_set_skin(world, with->input.margin));
    SUCCEEDS(t, bp_world_reserve(world, 2 * count, count));
    edit(t, world, count / 20, 1);
    SUCCEEDS(t, bp_world_trim(world));
    step(t, world, 3);
    SUCCEEDS(t, bp_world_get(world, with->ids, boxes, NULL, SAMPLES));
    note_bytes(t, boxes, sizeof boxes);
    CALL(t, bp_world_memory(world));
    SUCCEEDS(t, bp_world_clear(world));
    CALL(t, bp_world_destroy(world));
}
