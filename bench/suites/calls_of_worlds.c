/* The calls of bp/world.h and bp/query.h; see calls.c. A world holds all of the scene's boxes. */
#include "suites/calls.h"

#include <math.h>

enum { MOST_ASKED = 2000, K = 8 };

static int BP_CALL ignore_ids(void *user, const uint32_t *ids, size_t count) {
    (void)user, (void)ids, (void)count;
    return 1;
}

static float BP_CALL stop_at_hit(void *user, uint32_t id, float t) {
    (void)user, (void)id, (void)t;
    return -1;
}

static double BP_CALL ignore_hits(void *user, size_t row, const bp_hit_span *hits) {
    (void)user, (void)row, (void)hits;
    return INFINITY;
}

/* Each lies at one of the scene's boxes. */
typedef struct questions {
    uint32_t count;
    bp_aabb boxes[MOST_ASKED];
    double rows[MOST_ASKED][6];
    bp_sphere spheres[MOST_ASKED];
    float points[MOST_ASKED][3];
    bp_cast rays[MOST_ASKED];
    bp_plane planes[MOST_ASKED][6];
    float views[MOST_ASKED][16];
} questions;

static questions *make_questions(const inputs *in) {
    questions *q = must_allocate(1, sizeof *q);
    q->count = in->n < MOST_ASKED ? in->n : MOST_ASKED;
    for (uint32_t i = 0; i < q->count; i++) {
        const uint32_t near = i * (in->n / q->count);
        const bp_aabb box = q->boxes[i] = in->moved[near];
        q->spheres[i] = in->spheres[near];
        q->rays[i].max_t = 20 * in->size;
        q->views[i][15] = 1;
        for (uint32_t axis = 0; axis < 3; axis++) {
            q->rows[i][axis] = box.min[axis], q->rows[i][3 + axis] = box.max[axis];
            q->points[i][axis] = q->rays[i].origin[axis] = box.max[axis] + in->size;
            q->rays[i].direction[axis] = sinf((float)(3 * i + axis + 1));
            q->planes[i][axis].normal[axis] = 1, q->planes[i][axis].offset = -box.min[axis];
            q->planes[i][3 + axis].normal[axis] = -1, q->planes[i][3 + axis].offset = box.max[axis];
            q->views[i][5 * axis] = 1 / in->size, q->views[i][12 + axis] = -box.min[axis] / in->size;
        }
    }
    return q;
}

static void time_short_queries(const inputs *in, const bp_world *world, const questions *q) {
    const uint32_t n = q->count, depth = BP_DEPTH_MINUS_ONE_TO_ONE;
    const uint64_t all = UINT64_MAX;
    size_t found;
    bp_pairs *pairs;
    MUST(bp_pairs_create(NULL, &pairs));
    TIME_EACH(bp_world_query_box, n, NOTHING, world, &q->boxes[i], all, in->out, in->n, &found);
    TIME_EACH(bp_world_query_sphere, n, NOTHING, world, q->points[i], in->size, all, in->out, in->n, &found);
    TIME_EACH(bp_world_query_planes, n, NOTHING, world, q->planes[i], 6, all, in->out, in->n, &found);
    TIME_EACH(bp_world_query_frustum, n, NOTHING, world, q->views[i], depth, all, in->out, in->n, &found);
    TIME_EACH(bp_world_query_nearest, n, NOTHING, world, q->points[i], INFINITY, all, in->out, NULL, K, &found);
    TIME_EACH(bp_world_cast_ray, n, NOTHING, world, q->points[i], q->rays[i].direction, q->rays[i].max_t, all,
              stop_at_hit, NULL);
    TIME_EACH(bp_world_cast_box, n, NOTHING, world, &q->boxes[i], q->rays[i].direction, q->rays[i].max_t, all,
              stop_at_hit, NULL);
    TIME_EACH(bp_world_partners, n, NOTHING, world, i, in->out, in->n, &found);
    TIME_EACH(bp_world_visit_box, n, NOTHING, world, &q->boxes[i], NULL, ignore_ids, NULL);
    TIME_EACH(bp_world_visit_sphere, n, NOTHING, world, &q->spheres[i], NULL, ignore_ids, NULL);
    TIME_EACH(bp_world_visit_planes, n, NOTHING, world, q->planes[i], 6, NULL, ignore_ids, NULL);
    TIME_EACH(bp_world_visit_frustum, n, NOTHING, world, q->views[i], depth, NULL, ignore_ids, NULL);
    TIME_EACH(bp_world_visit_cast, n, NOTHING, world, &q->rays[i], NULL, stop_at_hit, NULL);
    TIME(bp_world_cast_first, n, NOTHING, world, q->rays, n, NULL, 0, in->out);
    TIME(bp_world_cast_any, n, NOTHING, world, q->rays, n, NULL, 0, in->out);
    TIME(bp_world_overlap_any, n, NOTHING, world, q->boxes, n, NULL, 0, in->out);
    TIME(bp_world_overlap_boxes, n, NOTHING, world, q->boxes, n, NULL, 0, pairs);
    TIME(bp_world_overlap_spheres, n, NOTHING, world, q->spheres, n, NULL, 0, pairs);
    TIME(bp_world_nearest, n, NOTHING, world, q->points[0], n, K, INFINITY, NULL, 0, in->out);
    bp_pairs_destroy(pairs);
}

static void time_general_queries(const inputs *in, const bp_world *world, const questions *q) {
    const bp_query query = {
        .size = sizeof query, .shape = BP_SHAPE_BOX, .count = q->count, .shapes = {q->rows[0], q->count, 0}};
    bp_hits *hits = NULL;
    TIME(bp_hits_create, 1, bp_hits_destroy(hits), NULL, &hits);
    TIME(bp_world_query, q->count, NOTHING, world, &query, hits);
    TIME(bp_world_visit, q->count, NOTHING, world, &query, ignore_hits, NULL, NULL);
    TIME_PLAIN(bp_hits_lists, hits);
    TIME_PLAIN(bp_hits_error, hits);
    TIME_PASSES(bp_hits_trim, 1, MUST(bp_world_query(world, &query, hits)), bp_hits_trim(hits));
    bp_hits_destroy(hits);
    TIME_PASSES(bp_hits_destroy, 1, MUST(bp_hits_create(NULL, &hits)), bp_hits_destroy(hits));
}

static void time_reading(const inputs *in, bp_world *world) {
    size_t count, size;
    bp_world *copy = NULL;
    TIME(bp_world_get, in->n, NOTHING, world, in->ids, in->out, NULL, in->n);
    TIME(bp_world_get_boxes, in->n, NOTHING, world, in->ids, in->out, NULL, in->n);
    TIME(bp_world_ids, in->n, NOTHING, world, in->out, in->n, &count);
    if (bp_world_save(world, NULL, 0, &size) != BP_ERR_LIMIT) give_up("bp_world_save", "does not tell the size");
    void *bytes = must_allocate(size, 1);
    TIME(bp_world_save, in->n, NOTHING, world, bytes, size, &size);
    TIME(bp_world_load, in->n, bp_world_destroy(copy), NULL, bytes, size, &copy, NULL);
    bp_world_destroy(copy);
    TIME_PASSES(bp_world_destroy, 1, MUST(bp_world_load(NULL, bytes, size, &copy, NULL)), bp_world_destroy(copy));
    free(bytes);
    TIME_PLAIN(bp_world_type, world);
    TIME_PLAIN(bp_world_dimensions, world);
    TIME_PLAIN(bp_world_margin, world);
    TIME_PLAIN(bp_world_skin, world);
    TIME_PLAIN(bp_world_kernel, world);
    TIME_PLAIN(bp_world_box_count, world);
    TIME_PLAIN(bp_world_pair_count, world);
    TIME_PLAIN(bp_world_memory, world);
    TIME_PLAIN(bp_world_ended, world);
    TIME_PLAIN(bp_world_begun, world);
    TIME_PLAIN(bp_world_error, world);
}

static void renew(bp_world **world, uint32_t type) {
    bp_world_destroy(*world);
    MUST(bp_world_create_typed(NULL, type, 3, world));
}

static void refill(const inputs *in, bp_world **world) {
    renew(world, BP_FLOAT);
    MUST(bp_world_add(*world, in->ids, in->boxes, NULL, in->n));
}

/* Every box goes to the other of its two places. */
static void move_all(const inputs *in, bp_world *world, uint32_t pass) {
    MUST(bp_world_move(world, in->ids, pass % 2 ? in->moved : in->boxes, in->n));
}

static void time_edits(const inputs *in) {
    const uint32_t n = in->n;
    bp_world *world = NULL;
    bp_pair_span pairs;
    size_t count;
    TIME(bp_world_create, 1, bp_world_destroy(world), NULL, &world);
    TIME(bp_world_create_typed, 1, bp_world_destroy(world), NULL, BP_DOUBLE, 3, &world);
    TIME(bp_world_add_boxes, n, renew(&world, BP_DOUBLE), world, in->ids, &in->doubles);
    TIME(bp_world_move_boxes, n, NOTHING, world, in->ids, &in->doubles);
    TIME(bp_world_reserve, n, renew(&world, BP_FLOAT), world, n, n);
    TIME(bp_world_remove, n, refill(in, &world), world, in->ids, n);
    TIME(bp_world_clear, n, refill(in, &world), world);
    TIME(bp_world_set_filters, n, refill(in, &world), world, in->ids, in->filters, n);
    TIME(bp_world_exclude, n, refill(in, &world), world, in->id_pairs, n - 1);
    TIME(bp_world_exclusions, n, NOTHING, world, in->out, n, &count);
    TIME(bp_world_allow, n, MUST(bp_world_exclude(world, in->id_pairs, n - 1)), world, in->id_pairs, n - 1);
    TIME(bp_world_prepare_queries, n, refill(in, &world), world);
    TIME(bp_world_add, n, renew(&world, BP_FLOAT), world, in->ids, in->boxes, NULL, n);
    TIME(bp_world_update, n, move_all(in, world, watch.passes), world);
    TIME(bp_world_pairs, n, (move_all(in, world, watch.passes + 1), MUST(bp_world_update(world))), world, &pairs);
    TIME(bp_world_move, n, MUST(bp_world_update(world)), world, in->ids, watch.passes % 2 ? in->moved : in->boxes, n);
    TIME(bp_world_trim, n, MUST(bp_world_update(world)), world);
    TIME_PLAIN(bp_world_set_margin, world, 0);
    TIME_PLAIN(bp_world_set_margin_double, world, 0);
    TIME_PLAIN(bp_world_set_skin, world, 0);
    TIME_PLAIN(bp_world_set_skin_double, world, 0);
    TIME_PLAIN(bp_world_cap_kernel, world, BP_KERNEL_BEST);
    bp_world_destroy(world);
}

void time_worlds(const inputs *in) {
    time_edits(in);
    bp_world *world = must_load_world(in->boxes, NULL, in->n);
    questions *asked = make_questions(in);
    time_reading(in, world);
    time_short_queries(in, world, asked);
    time_general_queries(in, world, asked);
    free(asked);
    bp_world_destroy(world);
}
