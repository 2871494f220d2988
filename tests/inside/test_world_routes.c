/* The paths of an update that small worlds do not take by themselves. The model checks every event. */
#include "support/model_queries.h"
#include "sweep/counters.h"
#include "town.h"

static void shake(model *m, scene *input, const uint32_t *slots, size_t count, generator *rng) {
    for (size_t i = 0; i < count; i++) {
        float offset[3];
        random_vector(rng, -0.6F, 0.6F, offset);
        input->boxes[i] = shifted(input->boxes[i], offset);
    }
    model_move(m, slots, input->boxes, count);
}

static void query_beside_others(void *m, size_t thread) { check_random_queries(m, &(generator){thread}); }

/* On real threads, so that a race detector sees them. */
PLAIN_TEST(a_pool_shares_out_moves_and_probes) {
    enum { COUNT = 1600, MOVERS = 48 };
    bp_shrunk = true;
    for (int sparse = 0; sparse < 2; sparse++) {
        rig *r = open_rig(POOL_4);
        scene input = make_scene(uniform_shape, sparse ? assorted_filter : NULL, COUNT, 1);
        uint32_t *slots = new_sequence(0, COUNT);
        generator rng = {1};
        model m = model_open(rig_world(r), COUNT, sparse, 0);
        model_add_scene(&m, &input);
        model_update(&m);
        for (int frame = 0; frame < 8; frame++) {
            const bool few = frame < 5;
            const size_t runs = r->team.runs;
            shake(&m, &input, slots, few ? MOVERS : COUNT, &rng);
            REQUIRE(r->team.runs > runs);
            const double tasks = OF_WORLDS(probe_tasks);
            model_update(&m);
            REQUIRE(few ? OF_WORLDS(probe_tasks) > tasks + 1 : OF_WORLDS(probe_tasks) == tasks);
            REQUIRE(m.begun.count > 0 && m.ended.count > 0);
            if (frame % 3 == 1)
                run_on_threads(query_beside_others, &m, 3); /* they race to bring the trees up to date */
        }
        model_close(&m);
        free(slots);
        free_scene(&input);
        close_rig(r);
    }
    bp_shrunk = false;
}

/* An edit of any box: it lands beside a walker, changes its filter, respawns, or is kept from a partner. */
static void disturb(model *m, const bp_aabb *near, generator *rng) {
    const uint32_t index = random_below(rng, m->slot_count);
    const uint32_t kind = random_below(rng, 4);
    const bp_filter filter = assorted_filter(rng);
    float offset[3] = {0};
    offset[random_below(rng, 3)] = one_in(rng, 2) ? 1.25F : -1;
    const bp_aabb box = shifted(*near, offset);
    if (kind == 0) model_move(m, &index, &box, 1);
    if (kind == 1) model_set_filters(m, &index, &filter, 1);
    if (kind == 2) model_remove(m, &index, 1);
    if (kind == 2) model_add(m, &index, &box, &filter, 1);
    if (kind < 3 || m->pairs.count == 0) return;
    model_allow(m, m->excluded.data, m->excluded.count);
    model_exclude(m, m->pairs.data, 1);
}

/* Each keeps its heading for a while, and now and then pauses for long enough to rest. Steps of a sixteenth make faces
 * on a lattice meet exactly. */
static void walk(model *m, uint32_t index, uint32_t frame) {
    generator rng = {index * 1000 + (frame + 3 * index) / 12};
    if (one_in(&rng, 5)) return;
    float step[3];
    for (int axis = 0; axis < 3; axis++) step[axis] = ((float)random_below(&rng, 3) - 1) / 16;
    const bp_aabb box = shifted(m->slots[index].box, step);
    model_move(m, &index, &box, 1);
}

TEST(zones_spare_probes_and_lose_no_event) {
    enum { COUNT = 200, WALKERS = 12, FRAMES = 80, SEEDS = 16 };
    const double spared = OF_WORLDS(probes_spared);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        DESCRIBE("seed %d", (int)seed);
        generator rng = {seed};
        scene input =
            make_scene(seed & 1 ? lattice_shape : uniform_shape, seed & 2 ? assorted_filter : NULL, COUNT, seed);
        model m = model_open(rig_world(r), COUNT, false, 0);
        model_set_margin(&m, seed & 4 ? 0.125F : 0);
        model_set_skin(&m, seed & 8 ? 0.03125F : 0);
        model_add_scene(&m, &input);
        for (uint32_t frame = 0; frame < FRAMES; frame++) {
            model_update(&m);
            for (uint32_t i = 0; i < WALKERS; i++) walk(&m, i, frame + FRAMES * (uint32_t)seed);
            if (one_in(&rng, 2)) disturb(&m, &m.slots[frame % WALKERS].box, &rng);
        }
        model_close(&m);
        free_scene(&input);
    }
    REQUIRE_AT_MOST(0.1 * SEEDS * FRAMES * WALKERS, OF_WORLDS(probes_spared) - spared);
}

/* A heap of boxes of two kinds, which each reject everything in their own way, so that no summary can say so. A few
 * boxes that accept everything have pairs among themselves. */
static scene heap_that_fools_summaries(size_t count, size_t movers) {
    scene heap = make_scene(heap_shape, assorted_filter, count, 1);
    for (size_t i = 0; i < count; i++)
        heap.filters[i] = i % 2 ? (bp_filter){1, 8, 0, 0, 0} : (bp_filter){2, 4, 0, 0, 0};
    for (size_t i = 0; i < movers; i++) heap.filters[i] = (bp_filter){4 | 16, 1 | 16, 0, 0, 0};
    return heap;
}

PLAIN_TEST(probes_that_go_over_their_budget_give_way_to_a_search) {
    enum { COUNT = 1600, MOVERS = 40 };
    for (int threaded = 0; threaded < 2; threaded++) {
        bp_shrunk = threaded;
        rig *r = open_rig(threaded ? POOL_2 : ALONE);
        scene heap = heap_that_fools_summaries(COUNT, MOVERS);
        uint32_t *slots = new_sequence(0, COUNT);
        model m = model_open(rig_world(r), COUNT, false, 0);
        model_add_scene(&m, &heap);
        model_update(&m);

        const double abandoned = OF_WORLDS(routes_abandoned);
        for (int frame = 0; frame < 2; frame++) {
            model_remove(&m, slots, MOVERS);
            model_add(&m, slots, heap.boxes, heap.filters, MOVERS);
            model_update(&m);
            REQUIRE(m.begun.count > 0 && m.ended.count > 0);
            REQUIRE(OF_WORLDS(routes_abandoned) == abandoned + 1); /* the second frame does not try again */
        }
        const double few = OF_WORLDS(routes_few);
        for (int frame = 0; frame < 40 && OF_WORLDS(routes_few) == few; frame++) {
            move_box(m.world, 0, span_x(100 + (float)frame, 200));
            REQUIRE_OK(bp_world_update(m.world));
        }
        REQUIRE(OF_WORLDS(routes_few) > few);
        model_close(&m);
        free(slots);
        free_scene(&heap);
        close_rig(r);
    }
    bp_shrunk = false;
}

/* Moves every box for some frames, and says in how many of them the filters were read. */
static int frames_that_make_tags(model *m, scene *input, generator *rng) {
    uint32_t *slots = new_sequence(0, input->count);
    int frames = 0;
    for (int frame = 0; frame < 4; frame++) {
        shake(m, input, slots, input->count, rng);
        const size_t tagged = bp_atomic_load(&bp_sweep_counters.tagged);
        model_update(m);
        frames += bp_atomic_load(&bp_sweep_counters.tagged) > tagged;
    }
    free(slots);
    return frames;
}

TEST(tags_last_until_a_slot_gets_another_filter) {
    enum { COUNT = 800, SOME = 300 };
    scene input = make_scene(uniform_shape, assorted_filter, COUNT, 1);
    uint32_t *slots = new_sequence(0, COUNT);
    generator rng = {1};
    model m = model_open(rig_world(r), COUNT, false, 0);
    model_add_scene(&m, &input);
    REQUIRE(frames_that_make_tags(&m, &input, &rng) > 0);
    REQUIRE_EQUAL(frames_that_make_tags(&m, &input, &rng), 0);
    model_set_filters(&m, slots, input.filters + SOME, SOME);
    REQUIRE_EQUAL(frames_that_make_tags(&m, &input, &rng), 1);
    model_clear(&m);
    model_add_scene(&m, &input);
    REQUIRE_EQUAL(frames_that_make_tags(&m, &input, &rng), 1);

    /* New boxes take the slots of those that are gone, and are later moved to their own. */
    const double renumberings = OF_WORLDS(renumberings);
    model_clear(&m);
    model_update(&m);
    shuffle(&rng, slots, COUNT);
    model_add(&m, slots, input.boxes, input.filters, COUNT);
    REQUIRE_EQUAL(frames_that_make_tags(&m, &input, &rng), 2);
    REQUIRE(OF_WORLDS(renumberings) > renumberings);
    model_close(&m);
    free(slots);
    free_scene(&input);
}

TEST(a_batch_with_a_gap_is_checked_and_moved_as_runs) {
    enum { COUNT = 300, GAP = 101 };
    town t = plan_town(r, COUNT + 1, CUBIC);
    load(&t);
    for (uint32_t i = 0; i < COUNT; i++) t.ids[i] = i + (i >= GAP), t.boxes[i] = somewhere(&t);
    for (uint32_t i = 0; i < COUNT; i++) {
        DESCRIBE("a fault at %u", i);
        const uint32_t id = t.ids[i];
        const bp_aabb box = t.boxes[i];
        t.ids[i] = COUNT + 1;
        REQUIRE_EQUAL(bp_world_move(t.world, t.ids, t.boxes, COUNT), BP_ERR_ID);
        t.ids[i] = id;
        t.boxes[i].max[i % 3] = NAN;
        REQUIRE_EQUAL(bp_world_move(t.world, t.ids, t.boxes, COUNT), BP_ERR_BOX);
        t.boxes[i] = box;
        REQUIRE_EQUAL(t.world->slots.edited_count, 0);
    }
    const double runs = OF_WORLDS(runs_moved);
    send_range(&t, 0, COUNT);
    REQUIRE(OF_WORLDS(runs_moved) == runs + 2);
    REQUIRE_EQUAL(t.world->slots.edited_count, COUNT);
    close_town(&t);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(a_pool_shares_out_moves_and_probes),
        CASE(zones_spare_probes_and_lose_no_event),
        CASE(probes_that_go_over_their_budget_give_way_to_a_search),
        CASE(tags_last_until_a_slot_gets_another_filter),
        CASE(a_batch_with_a_gap_is_checked_and_moved_as_runs),
    };
    return RUN_TESTS(tests, argc, argv);
}
