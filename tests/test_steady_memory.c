/* Work that repeats stops allocating, and memory follows the live boxes. */
#include "support/world_steps.h"

enum { FRAMES = 3 };

typedef struct film {
    scene frames[FRAMES];
    uint32_t *ids;
} film;

typedef void frame_work(rig *r, const film *reel, const scene *frame);

static void search_frame(rig *r, const film *reel, const scene *frame) {
    uint64_t visited = 0;
    bp_id_span partners;
    (void)reel;
    REQUIRE_OK(find_scene(r->sap, frame, r->pairs));
    REQUIRE_OK(visit_scene(r->sap, frame, count_pairs, &visited));
    REQUIRE_EQUAL(visited, bp_pairs_span(r->pairs).count);
    REQUIRE_OK(bp_pairs_insert(r->pairs, 0, 1));
    REQUIRE_OK(bp_pairs_set_value(r->pairs, 0, 1, 5));
    REQUIRE_OK(bp_pairs_partners(r->pairs, 0, BP_SIDE_FIRST, &partners));
}

static void grid_frame(rig *r, const film *reel, const scene *frame) {
    REQUIRE_OK(bp_octgrid_set_seed(r->grid, (uint64_t)(frame - reel->frames)));
    bp_octgrid_reset(r->grid);
    REQUIRE_OK(bp_octgrid_find(r->grid, frame->boxes, frame->filters, frame->count, r->pairs));
}

static void step_world(rig *r, const film *reel, const scene *frame, size_t moved) {
    REQUIRE_OK(bp_world_move(r->world, reel->ids, frame->boxes, moved));
    REQUIRE_OK(bp_world_update(r->world));
    REQUIRE_EQUAL(pairs_of(r->world).count, bp_world_pair_count(r->world));
    uint32_t nearest[4];
    size_t count;
    REQUIRE_OK(bp_world_query_nearest(r->world, frame->boxes[0].min, INFINITY, UINT64_MAX, nearest, NULL, 4, &count));
    REQUIRE_EQUAL(count, 4);
}

static void busy_frame(rig *r, const film *reel, const scene *frame) { step_world(r, reel, frame, frame->count); }
static void calm_frame(rig *r, const film *reel, const scene *frame) { step_world(r, reel, frame, frame->count / 50); }

/* Plays the same frames round and round. After the first rounds, none may allocate. */
static void check_settles(frame_work *work, int warm_rounds) {
    const struct {
        crew_kind kind;
        size_t count;
    } runs[] = {{ALONE, 100}, {ALONE, 3000}, {SHUFFLED_3, 25000}, {POOL_2, 25000}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        rig *r = open_rig(runs[i].kind);
        film reel = {.ids = new_sequence(0, runs[i].count)};
        for (size_t f = 0; f < FRAMES; f++)
            reel.frames[f] = make_scene(uniform_shape, i == 1 ? assorted_filter : NULL, runs[i].count, f);
        rig_grid(r);
        world_of(r, &reel.frames[0]);
        size_t requests = 0;
        for (int round = 0; round < warm_rounds + 2; round++) {
            if (round == warm_rounds) requests = r->books.requests;
            for (size_t f = 0; f < FRAMES; f++) work(r, &reel, &reel.frames[f]);
        }
        DESCRIBE("%zu boxes, %s", runs[i].count, crew_name(runs[i].kind));
        REQUIRE_EQUAL(r->books.requests - requests, 0);
        for (size_t f = 0; f < FRAMES; f++) free_scene(&reel.frames[f]);
        free(reel.ids);
        close_rig(r);
    }
}

PLAIN_TEST(repeated_searches_allocate_nothing) { check_settles(search_frame, 1); }
PLAIN_TEST(repeated_grid_searches_allocate_nothing) { check_settles(grid_frame, 1); }
PLAIN_TEST(a_busy_world_stops_allocating) { check_settles(busy_frame, 2); }
PLAIN_TEST(a_calm_world_stops_allocating) { check_settles(calm_frame, 10); }

TEST(a_world_reports_what_it_holds_and_keeps_it_when_cleared) {
    const size_t others = r->books.bytes;
    scene input = make_scene(uniform_shape, assorted_filter, 2000, 1);
    uint32_t *ids = new_sequence(0, input.count);
    bp_world *world = world_of(r, &input);
    size_t requests = 0;
    for (int round = 0; round < 6; round++) {
        if (round == 4) requests = r->books.requests;
        REQUIRE_OK(bp_world_update(world));
        REQUIRE_EQUAL(bp_world_memory(world), r->books.bytes - others);
        REQUIRE_OK(bp_world_clear(world));
        REQUIRE_OK(bp_world_add(world, ids, input.boxes, input.filters, input.count));
    }
    REQUIRE_EQUAL(r->books.requests, requests);
    free(ids);
    free_scene(&input);
}

TEST(memory_does_not_follow_the_values_of_ids) {
    bp_id_span partners;
    r->books.byte_limit = 1 << 20;
    bp_world *world = rig_world(r);
    for (uint32_t id = 1; id != 0; id <<= 1) {
        add_box(world, id, unit_cube());
        REQUIRE_OK(bp_pairs_insert(r->pairs, id, UINT32_MAX));
    }
    REQUIRE_OK(bp_world_update(world));
    REQUIRE_OK(bp_pairs_partners(r->pairs, UINT32_MAX, BP_SIDE_FIRST, &partners));
    REQUIRE(bp_world_pair_count(world) == 32 * 31 / 2 && partners.count == 32);
}

TEST(boxes_that_come_and_go_between_updates_leave_nothing_behind) {
    r->books.byte_limit = 1 << 20;
    bp_world *world = world_of(r, SCENE(unit_cube()));
    for (uint32_t id = 1; id < 100000; id++) {
        add_box(world, id, unit_cube());
        REQUIRE_OK(bp_world_exclude(world, &(bp_pair){0, id}, 1));
        remove_box(world, id);
    }
    REQUIRE(steps_to(world, NO_PAIRS, NO_PAIRS));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(repeated_searches_allocate_nothing),
        CASE(repeated_grid_searches_allocate_nothing),
        CASE(a_busy_world_stops_allocating),
        CASE(a_calm_world_stops_allocating),
        CASE(a_world_reports_what_it_holds_and_keeps_it_when_cleared),
        CASE(memory_does_not_follow_the_values_of_ids),
        CASE(boxes_that_come_and_go_between_updates_leave_nothing_behind),
    };
    return RUN_TESTS(tests, argc, argv);
}
