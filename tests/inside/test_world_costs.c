/* What a frame costs must follow its edits and events: not the boxes at rest, and not the past. */
#include "town.h"

enum { SMALL = 2000, LARGE = 16000, MOVERS = 100, WARM_UP = 6, PROP = 2 };

/* The mean work of a frame in which the first boxes move and one query follows, once that has become the habit. */
static double work_of_a_frame(town *t, uint32_t movers) {
    enum { FRAMES = 10 };
    double before = 0;
    for (int frame = -WARM_UP; frame < FRAMES; frame++) {
        if (frame == 0) before = work_done();
        jostle(t, 0, movers, 0.1F);
        step(t);
        look_around(t, 0, UINT64_MAX);
    }
    return (work_done() - before) / FRAMES;
}

static double work_among(rig *r, uint32_t count) {
    town t = plan_town(r, count, FLAT);
    load(&t);
    const double work = work_of_a_frame(&t, MOVERS);
    close_town(&t);
    return work;
}

TEST(resting_boxes_cost_neither_the_update_nor_the_first_query) {
    REQUIRE_AT_MOST(work_among(r, LARGE) / work_among(r, SMALL), 1.3);
}

TEST(a_world_that_has_shrunk_forgets_its_peak) {
    enum { LEFT = 600 };
    double works[3];
    for (int way = 0; way < 3; way++) {
        town t = plan_town(r, LARGE, CUBIC);
        if (way > 0) load(&t);
        if (way == 1) REQUIRE_OK(bp_world_clear(t.world));
        if (way == 2) remove_range(&t, 0, LARGE - 1); /* the last slot stays in use */
        step(&t);
        add_range(&t, 0, LEFT);
        works[way] = work_of_a_frame(&t, LEFT);
        REQUIRE_AT_MOST(works[way] / works[0], 1.5);
        REQUIRE_AT_MOST(t.world->slots.count, 2 * LEFT);
        close_town(&t);
    }
}

TEST(a_ray_at_walls_leaves_the_movers_tree_alone) {
    town t = plan_town(r, SMALL, FLAT);
    for (uint32_t i = SMALL / 4; i < SMALL; i++) t.filters[i] = (bp_filter){PROP, UINT64_MAX, 0, 0, BP_FILTER_STATIC};
    load(&t);
    work_of_a_frame(&t, SMALL / 4);
    jostle(&t, 0, SMALL / 4, 0.1F);
    step(&t);
    const double before = work_done();
    const bp_cast ray = {{0, 0, 0.75F}, {1, 1, 0}, INFINITY, {0}};
    bp_hit hit;
    REQUIRE_OK(bp_world_cast_first(t.world, &ray, 1, &(bp_scope){.mask = PROP}, 1, &hit));
    REQUIRE(hit.id != BP_NO_ID && work_done() == before);
    look_around(&t, 0, UINT64_MAX);
    REQUIRE(work_done() > before);
    close_town(&t);
}

static double work_of_ticks(rig *r, uint32_t share, int period) {
    town t = plan_town(r, LARGE / 2, CUBIC);
    load(&t);
    double before = 0;
    for (int tick = -12; tick < 12; tick++) {
        if (tick == 0) before = work_done();
        jostle(&t, 0, tick % period ? 10 : t.count / share, 0.05F);
        step(&t);
    }
    close_town(&t);
    return work_done() - before;
}

TEST(moving_on_some_ticks_costs_no_more_than_on_all) {
    for (uint32_t share = 10; share >= 2; share /= 2) {
        const double steady = work_of_ticks(r, share, 1);
        for (int period = 2; period <= 6; period += 2) {
            DESCRIBE("one box in %u, on one tick in %d", share, period);
            REQUIRE_AT_MOST(work_of_ticks(r, share, period) / steady, 1.3);
        }
    }
}

/* The work of a frame in which the last boxes of a town come or go, and of the frames after it. */
static double work_of_streaming(town *t, uint32_t chunk, bool comes) {
    const double usual = work_of_a_frame(t, MOVERS);
    const double before = work_done();
    (comes ? add_range : remove_range)(t, t->count - chunk, chunk);
    jostle(t, 0, MOVERS, 0.1F);
    step(t);
    const double work = work_done() - before - usual;
    for (int frame = 0; frame < WARM_UP; frame++) {
        const double start = work_done();
        jostle(t, 0, MOVERS, 0.1F);
        step(t);
        REQUIRE_AT_MOST(work_done() - start, 2 * usual);
    }
    return work;
}

TEST(a_chunk_costs_what_it_would_alone_and_only_in_its_frame) {
    enum { CHUNK = 1500 };
    town alone = plan_town(r, CHUNK, FLAT);
    const double before = work_done();
    load(&alone);
    const double work_alone = work_done() - before;

    town t = plan_town(r, LARGE, FLAT);
    for (uint32_t i = 0; i < CHUNK; i++) t.boxes[LARGE - CHUNK + i] = shifted(alone.boxes[i], (float[3]){t.side, 0, 0});
    REQUIRE_OK(bp_world_reserve(t.world, LARGE, 0));
    add_range(&t, 0, LARGE - CHUNK);
    step(&t);
    for (int round = 0; round < 4; round++)
        REQUIRE_AT_MOST(work_of_streaming(&t, CHUNK, round % 2 == 0) / work_alone, 2);
    close_town(&alone);
    close_town(&t);
}

TEST(the_movers_of_a_level_start_awake) {
    town t = plan_town(r, LARGE, FLAT);
    for (uint32_t i = MOVERS; i < LARGE; i++) t.filters[i].flags = BP_FILTER_STATIC;
    load(&t);
    const double woken = OF_WORLDS(boxes_woken);
    work_of_a_frame(&t, MOVERS);
    REQUIRE(OF_WORLDS(boxes_woken) == woken);
    REQUIRE_EQUAL(t.world->slots.awake_count, MOVERS);
    close_town(&t);
}

TEST(a_new_origin_is_one_slow_frame) {
    town t = plan_town(r, LARGE, FLAT);
    load(&t);
    const double usual = work_of_a_frame(&t, MOVERS);
    for (uint32_t i = 0; i < LARGE; i++) t.boxes[i] = shifted(t.boxes[i], (float[3]){-1024, 512, 0});
    send_range(&t, 0, LARGE);
    step(&t);
    for (int frame = 0; frame < WARM_UP; frame++) {
        const double before = work_done();
        jostle(&t, 0, MOVERS, 0.1F);
        step(&t);
        look_around(&t, 0, UINT64_MAX);
        REQUIRE_AT_MOST(work_done() - before, 2 * usual);
    }
    close_town(&t);
}

TEST(a_large_view_costs_its_changes_and_not_its_partners) {
    enum { VIEWS = 8 };
    town t = plan_town(r, LARGE, FLAT);
    for (uint32_t i = 0; i < LARGE; i++)
        t.filters[i] = (bp_filter){i < VIEWS ? 1 : PROP, i < VIEWS ? PROP : 1, 0, 0, 0};
    for (uint32_t i = 0; i < VIEWS; i++) t.boxes[i] = grown(t.boxes[i], 40);
    load(&t);
    work_of_a_frame(&t, VIEWS);
    const double before = work_done();
    const double judged = OF_WORLDS(lanes_judged);
    jostle(&t, 0, VIEWS, 0.3F);
    step(&t);
    const size_t events = bp_world_begun(t.world).count + bp_world_ended(t.world).count;
    REQUIRE(events > 0 && bp_world_pair_count(t.world) > 50 * events);
    REQUIRE_AT_MOST(OF_WORLDS(lanes_judged) - judged, 2.0 * (double)events);
    REQUIRE_AT_MOST(work_done() - before, 0.25 * (double)bp_world_pair_count(t.world));
    close_town(&t);
}

TEST(growing_into_reserved_room_copies_nothing) {
    enum { BATCH = 100, START = 4000 };
    for (uint32_t id_step = 1; id_step <= 1001; id_step += 1000) {
        town t = plan_town(r, LARGE, CUBIC);
        for (uint32_t i = 0; i < LARGE; i++) t.ids[i] *= id_step;
        REQUIRE_OK(bp_world_reserve(t.world, LARGE, LARGE));
        add_range(&t, 0, START);
        step(&t);
        const double copied = OF_WORLDS(slots_copied);
        const bp_tree *tree = &t.world->index.layers[BP_RESTING].tree;
        const size_t tree_bytes = tree->nodes.bytes + tree->places.bytes;
        double most_work = 0;
        for (uint32_t first = START; first < LARGE; first += BATCH) {
            const double before = work_done();
            add_range(&t, first, BATCH);
            step(&t);
            most_work = fmax(most_work, work_done() - before);
        }
        REQUIRE(OF_WORLDS(slots_copied) == copied && tree->nodes.bytes + tree->places.bytes == tree_bytes);
        REQUIRE_AT_MOST(most_work, 0.6 * LARGE); /* a repair or two */
        close_town(&t);
    }
}

TEST(trembling_within_the_skin_is_no_edit) {
    town t = plan_town(r, SMALL, CUBIC);
    REQUIRE_OK(bp_world_set_skin(t.world, 0.1F));
    load(&t);
    const double before = work_done();
    for (uint32_t frame = 0; frame < 9; frame++) {
        jostle(&t, 0, frame % 3 ? SMALL : 1 + frame, 0.01F);
        REQUIRE_EQUAL(t.world->slots.edited_count, 0);
        step(&t);
    }
    REQUIRE(work_done() == before);

    jostle(&t, 0, 1, 5);
    step(&t);
    REQUIRE_AT_MOST(work_done() - before, 0.1 * SMALL);
    close_town(&t);
}

static void require_one_run(town *t) {
    const double runs = OF_WORLDS(runs_moved);
    const double look_ups = OF_WORLDS(id_look_ups);
    jostle(t, 0, t->count, 0.1F);
    REQUIRE_AT_MOST(OF_WORLDS(id_look_ups) - look_ups, 1);
    REQUIRE_AT_MOST(runs + 1, OF_WORLDS(runs_moved));
    step(t);
}

TEST(ids_that_respawn_keep_their_slots) {
    town t = plan_town(r, SMALL, FLAT);
    load(&t);
    for (int frame = 0; frame < 20; frame++) {
        for (int i = 0; i < 50; i++) respawn(&t, random_below(&t.rng, SMALL));
        step(&t);
    }
    require_one_run(&t);

    /* These come back a frame later, and in another order. */
    uint32_t *order = new_sequence(0, SMALL);
    for (uint32_t dead = SMALL / 8; dead < SMALL / 2; dead += SMALL / 4) {
        DESCRIBE("%u ids", dead);
        shuffle(&t.rng, order, SMALL - 1); /* free slots at the end would be given up */
        REQUIRE_OK(bp_world_remove(t.world, order, dead));
        step(&t);
        for (uint32_t i = dead; i-- > 0;) add_range(&t, order[i], 1);
        step(&t);
        require_one_run(&t);
    }
    free(order);
    close_town(&t);
}

TEST(removing_a_few_static_boxes_costs_only_those) {
    enum { REMOVED = 40 };
    town t = plan_town(r, LARGE, FLAT);
    for (uint32_t i = 10; i < LARGE; i++) t.filters[i].flags = BP_FILTER_STATIC;
    load(&t);
    const double before = work_done();
    remove_range(&t, LARGE / 2, REMOVED);
    step(&t);
    REQUIRE_AT_MOST(work_done() - before, 10 * REMOVED);
    close_town(&t);
}

/* Many instances of one level lie in the same place, a space each. */
static double work_among_spaces(rig *r, bool changes_space) {
    enum { SPACES = 80, PER_SPACE = LARGE / SPACES, EDITS = 50 };
    town t = plan_town(r, LARGE, CUBIC);
    t.side = t.height = 11;
    for (uint32_t i = 0; i < LARGE; i++) {
        t.boxes[i] = somewhere(&t);
        t.filters[i].space = (uint16_t)(1 + i / PER_SPACE);
    }
    load(&t);
    const double before = OF_WORLDS(lanes_judged);
    for (uint32_t i = 0; i < LARGE; i += LARGE / EDITS) {
        t.boxes[i] = somewhere(&t);
        t.filters[i].space = t.filters[(i + LARGE / 2) % LARGE].space % SPACES + 1;
        if (changes_space)
            REQUIRE_OK(bp_world_set_filters(t.world, &i, &t.filters[i], 1));
        else
            send_range(&t, i, 1);
    }
    step(&t);
    close_town(&t);
    return OF_WORLDS(lanes_judged) - before;
}

TEST(a_new_space_costs_what_a_new_place_does) {
    REQUIRE_AT_MOST(work_among_spaces(r, true) / work_among_spaces(r, false), 2);
}

TEST(exclusions_that_come_and_go_cause_no_spike) {
    enum { EDITS = 20, FRAMES = 400 };
    town t = plan_town(r, SMALL, CUBIC);
    load(&t);
    bp_pair joints[SMALL];
    for (uint32_t i = 0; i < SMALL; i++) joints[i] = (bp_pair){i, (i + 1) % SMALL};
    REQUIRE_OK(bp_world_exclude(t.world, joints, SMALL));
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        const double before = OF_WORLDS(buckets_scanned);
        bp_pair *some = joints + frame * EDITS % SMALL;
        REQUIRE_OK(bp_world_allow(t.world, some, EDITS));
        for (uint32_t i = 0; i < EDITS; i++) some[i].b = (some[i].b + 1) % SMALL;
        REQUIRE_OK(bp_world_exclude(t.world, some, EDITS));
        step(&t);
        REQUIRE_AT_MOST(OF_WORLDS(buckets_scanned) - before, 10 * EDITS);
    }
    size_t count;
    REQUIRE_OK(bp_world_allow(t.world, joints + 1, SMALL - 1)); /* each must still be found */
    REQUIRE_OK(bp_world_exclusions(t.world, joints + 1, SMALL - 1, &count));
    REQUIRE(count == 1 && joints[1].b == joints[0].b);
    close_town(&t);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(resting_boxes_cost_neither_the_update_nor_the_first_query),
        CASE(a_world_that_has_shrunk_forgets_its_peak),
        CASE(a_ray_at_walls_leaves_the_movers_tree_alone),
        CASE(moving_on_some_ticks_costs_no_more_than_on_all),
        CASE(a_chunk_costs_what_it_would_alone_and_only_in_its_frame),
        CASE(the_movers_of_a_level_start_awake),
        CASE(a_new_origin_is_one_slow_frame),
        CASE(a_large_view_costs_its_changes_and_not_its_partners),
        CASE(growing_into_reserved_room_copies_nothing),
        CASE(trembling_within_the_skin_is_no_edit),
        CASE(ids_that_respawn_keep_their_slots),
        CASE(removing_a_few_static_boxes_costs_only_those),
        CASE(a_new_space_costs_what_a_new_place_does),
        CASE(exclusions_that_come_and_go_cause_no_spike),
    };
    return RUN_TESTS(tests, argc, argv);
}
