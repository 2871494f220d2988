/* Every query against double-precision geometry: alone, nested and from many threads. */
#include "support/harness.h"
#include "support/model_queries.h"
#include "support/story.h"

enum { READERS = 4 };

static model model_of(rig *r, shape_maker *shape, size_t count, uint64_t seed) {
    scene input = make_scene(shape, assorted_filter, count, seed);
    model m = model_open(rig_world(r), count, seed % 2, 0);
    model_add_scene(&m, &input);
    free_scene(&input);
    return m;
}

static uint64_t ask(const model *m, uint64_t seed, int rounds) {
    generator rng = {seed};
    uint64_t digest = 0;
    for (int i = 0; i < rounds; i++) digest = fold(digest, check_random_queries(m, &rng));
    return digest;
}

TEST(every_shape_on_every_kernel_before_and_after_updates) {
    const kernel_list kernels = usable_kernels();
    for (size_t s = 0; s < shape_count; s++) {
        uint64_t first = 0;
        for (size_t k = 0; k < kernels.count; k++) {
            DESCRIBE("%s, %s", shapes[s].name, bp_kernel_name(kernels.ids[k]));
            model m = model_of(r, shapes[s].make, 700, s);
            REQUIRE_OK(bp_world_cap_kernel(m.world, kernels.ids[k]));
            model_set_margin(&m, (float)(k % 2) * shapes[s].margin); /* which queries ignore */
            for (size_t updates = (s + k) % 3 * 2; updates > 0; updates--) model_update(&m);
            const uint64_t digest = ask(&m, s, 12);
            if (k == 0) first = digest;
            REQUIRE_EQUAL(digest, first);
            model_close(&m);
        }
    }
}

TEST(every_count_around_the_width_of_a_node) {
    for (size_t count = 1; count < 300; count += count < 40 || (count > 250 && count < 260) ? 1 : 7) {
        DESCRIBE("%zu boxes", count);
        model m = model_of(r, count % 3 ? uniform_shape : coincident_shape, count, count);
        REQUIRE_OK(bp_world_cap_kernel(m.world, kernel_for_turn(count / 3)));
        ask(&m, count, 3);
        model_close(&m);
    }
}

TEST(answers_with_thousands_of_boxes) {
    const float center[3] = {1, 1, 1};
    model m = model_of(r, heap_shape, 9000, 1);
    check_box_query(&m, cube(-INFINITY, INFINITY), UINT64_MAX);
    check_box_query(&m, unit_cube(), 0);
    check_sphere_query(&m, center, INFINITY, UINT64_MAX);
    check_planes_query(&m, NULL, 0, 1);
    check_nearest_query(&m, center, INFINITY, 5000, UINT64_MAX);
    check_cast(&m, cube(-1, -1), center, INFINITY, UINT64_MAX);
    check_cast(&m, unit_cube(), center, 0, UINT64_MAX);
    model_close(&m);
}

/* A hull made of triangles gives the same plane several times, at different lengths and with noise for its zeros. */
TEST(planes_that_repeat) {
    generator rng = {1};
    model m = model_of(r, uniform_shape, 200, 1);
    for (int round = 0; round < 200; round++) {
        bp_plane planes[4];
        for (int axis = 0; axis < 3; axis++) planes[0].normal[axis] = (float)random_below(&rng, 19) - 9;
        if (round % 2) planes[0].normal[round % 3] = 0;
        planes[0].offset = (float)random_below(&rng, 81) - 40;
        for (size_t i = 1; i < COUNT_OF(planes); i++) {
            const float factor = (float)(1 + random_below(&rng, 7));
            for (int axis = 0; axis < 3; axis++) planes[i].normal[axis] = factor * planes[0].normal[axis];
            planes[i].offset = factor * planes[0].offset;
            planes[i].normal[round % 3] += random_between(&rng, -1e-16F, 1e-16F);
        }
        DESCRIBE("round %d", round);
        check_planes_query(&m, planes, COUNT_OF(planes), UINT64_MAX);
    }
    model_close(&m);
}

TEST(one_edit_and_one_query_in_turn) {
    generator rng = {1};
    model m = model_of(r, uniform_shape, 1500, 1);
    const placement at = make_placement(&rng, m.slot_count);
    for (int i = 0; i < 4000; i++) {
        const uint32_t chosen = random_below(&rng, m.slot_count);
        const bp_aabb before = m.slots[chosen].box;
        const bp_aabb box = uniform_shape(&at);
        if (!m.slots[chosen].live)
            model_add(&m, &chosen, &box, NULL, 1);
        else if (i % 5 == 0)
            model_remove(&m, &chosen, 1);
        else if (i % 5 == 1)
            model_set_filters(&m, &chosen, &(bp_filter){2, 2, 0, 0, 0}, 1);
        else
            model_move(&m, &chosen, &box, 1);
        DESCRIBE("edit %d", i);
        check_box_query(&m, i % 2 ? before : m.slots[chosen].box, 1 + random_below(&rng, 3));
        if (i % 200 == 0) check_random_queries(&m, &rng);
        if (i > 2500 && i % 50 == 0) model_update(&m);
    }
    model_close(&m);
}

typedef struct survey {
    const model *m;
    uint64_t digests[READERS];
} survey;

static void take_survey(void *user, size_t reader) {
    survey *shared = user;
    shared->digests[reader] = ask(shared->m, 7, 4);
    model_check_content(shared->m);
    REQUIRE(bp_world_memory(shared->m->world) > 0);
}

/* The threads race to be first after the edits, which is when the trees are brought up to date. */
PLAIN_TEST(many_threads_at_once) {
    const episode script[] = {FILL, REST, TRICKLE, FLICKER, BURST, REST, CHURN, SURGE};
    rig *r = open_rig(POOL_2);
    story plot = {.rng = {1}, .shape = uniform_shape, .filter = assorted_filter, .margin = 0.3F};
    model m = model_open(rig_world(r), 1200, true, 0);
    for (size_t i = 0; i < 2 * COUNT_OF(script); i++) {
        if (i % 2 == 0) play_episode(&m, &plot, script[i / 2]);
        if (i % 2 == 1) make_edits(&m, &plot, script[i / 2]);
        survey shared = {.m = &m};
        run_on_threads(take_survey, &shared, READERS);
        const uint64_t serial = ask(&m, 7, 4);
        for (size_t reader = 0; reader < READERS; reader++) REQUIRE_EQUAL(shared.digests[reader], serial);
    }
    model_close(&m);
    close_rig(r);
}

/* A scheduler that runs a query between the tasks, as one that steals work may. */
typedef struct interloper {
    const model *m; /* NULL while it is to keep out */
    size_t queries;
} interloper;

static void BP_CALL query_between_tasks(void *user, void(BP_CALL *task)(void *, uint32_t), void *context,
                                        uint32_t count) {
    interloper *self = user;
    for (uint32_t i = 0; i < count; i++) {
        task(context, i);
        if (self->m) check_box_query(self->m, cube(0, 9), 2);
        self->queries += self->m != NULL;
    }
}

/* Listing the pairs is neither an edit nor an update. Here it has to search boxes and filters that have changed since.
 */
TEST(queries_while_the_pairs_are_listed) {
    enum { COUNT = 10000 };
    interloper guest = {NULL, 0};
    const bp_scheduler scheduler = {query_between_tasks, &guest};
    r->config.threads = 2;
    r->config.scheduler = &scheduler;
    scene input = make_scene(uniform_shape, NULL, COUNT, 1);
    model m = model_open(rig_world(r), COUNT, false, 0);
    model_add_scene(&m, &input);
    for (uint32_t gone = 0; gone < 3; gone++) {
        model_remove(&m, &gone, 1);
        model_update(&m);
    }
    for (uint32_t i = 3; i < COUNT; i += 2) model_set_filters(&m, &i, &(bp_filter){2, 0, 0, 0, 0}, 1);
    guest.m = &m;
    model_check_pairs(&m);
    guest.m = NULL;
    REQUIRE(guest.queries > 0);
    model_close(&m);
    free_scene(&input);
}

/* A cast whose visitor makes the same cast again, depth levels down. */
typedef struct nesting {
    const model *m;
    int depth;
    uint64_t expected, digest;
} nesting;

static uint64_t cast_nested(const model *m, int depth, uint64_t expected);

static float BP_CALL query_again(void *user, uint32_t id, float t) {
    nesting *outer = user;
    outer->digest = fold(outer->digest, (uint64_t)id << 32 | bits_of_float(t));
    if (outer->depth > 0) REQUIRE_EQUAL(cast_nested(outer->m, outer->depth - 1, outer->expected), outer->expected);
    if (outer->depth > 1) ask(outer->m, id, 1);
    return INFINITY;
}

static uint64_t cast_nested(const model *m, int depth, uint64_t expected) {
    const bp_aabb mover = cube(-2, -1);
    nesting level = {m, depth, expected, 0};
    REQUIRE_OK(bp_world_cast_box(m->world, &mover, (float[3]){1, 1, 1}, 9, UINT64_MAX, query_again, &level));
    return level.digest;
}

TEST(queries_inside_a_visitor) {
    model m = model_of(r, uniform_shape, 1000, 1);
    const uint64_t alone = cast_nested(&m, 0, 0);
    REQUIRE(alone != 0);
    REQUIRE_EQUAL(cast_nested(&m, 2, alone), alone);
    model_close(&m);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(every_shape_on_every_kernel_before_and_after_updates),
        CASE(every_count_around_the_width_of_a_node),
        CASE(answers_with_thousands_of_boxes),
        CASE(planes_that_repeat),
        CASE(one_edit_and_one_query_in_turn),
        CASE(many_threads_at_once),
        CASE(queries_while_the_pairs_are_listed),
        CASE(queries_inside_a_visitor),
    };
    return RUN_TESTS(tests, argc, argv);
}
