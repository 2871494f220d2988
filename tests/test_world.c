/* Seeded histories of a world, checked at every step against a naive copy. */
#include "support/harness.h"
#include "support/model_queries.h"
#include "support/story.h"

static model open_model(rig *r, size_t slot_count, uint64_t seed) {
    REQUIRE_OK(bp_world_cap_kernel(rig_world(r), kernel_for_turn(seed)));
    return model_open(r->world, slot_count, seed / 2 % 2, r->config.max_pairs);
}

static story plot_for(shape_maker *shape, float margin, uint64_t seed) {
    generator rng = {seed};
    story plot = {.shape = shape, .margin = margin};
    plot.filter = mild_filters[one_in(&rng, 2) ? random_below(&rng, 2) : random_below(&rng, mild_filter_count)].make;
    plot.reads = (reading)random_below(&rng, READING_COUNT);
    plot.queries = one_in(&rng, 2);
    plot.skin = one_in(&rng, 3) ? margin / 2 : 0;
    plot.housekeeping = one_in(&rng, 3);
    plot.rng = rng;
    return plot;
}

static void tell(rig *r, story plot, size_t slot_count, uint64_t seed, size_t updates) {
    model m = open_model(r, slot_count, seed);
    play_story(&m, &plot, updates);
    model_close(&m);
}

static void tell_of_every_shape(rig *r, size_t slot_count, size_t updates) {
    for (size_t s = 0; s < shape_count; s++) {
        DESCRIBE("%s, %zu slots", shapes[s].name, slot_count);
        tell(r, plot_for(shapes[s].make, shapes[s].margin, slot_count + s), slot_count, s, updates);
    }
}

TEST(tiny_worlds) {
    for (uint64_t seed = 0; seed < 80; seed++) {
        DESCRIBE("seed %d", (int)seed);
        tell(r, plot_for(seed % 3 ? uniform_shape : heap_shape, 0.25F, seed), 1 + seed / 2, seed, 60);
    }
}

TEST(every_shape_in_a_small_world) { tell_of_every_shape(r, 350, 50); }
TEST(every_shape_in_a_larger_world) { tell_of_every_shape(r, 2000, 10); }

TEST(every_kernel_and_way_of_reading) {
    for (uint64_t seed = 0; seed < usable_kernels().count * READING_COUNT; seed++) {
        story plot = plot_for(mixed_shape, 0.25F, seed);
        plot.reads = (reading)(seed / usable_kernels().count);
        DESCRIBE("seed %d", (int)seed);
        tell(r, plot, 1000, seed, 80);
    }
}

/* Long enough for boxes to settle into the tree, for the tree to be patched many times over, and to be rebuilt. */
TEST(long_calm_spells) {
    const episode spells[] = {FILL,  REST,    REGULARS, REST,    FLICKER, TRICKLE, CHURN,
                              BURST, FLICKER, CULL,     TRICKLE, FILL,    SURGE,   REGULARS};
    for (uint64_t seed = 0; seed < 2; seed++) {
        story plot = plot_for(uniform_shape, 0.25F, seed);
        plot.queries = seed;
        model m = open_model(r, 1200, 2 * seed + 1);
        for (size_t i = 0; i < COUNT_OF(spells); i++)
            for (int repeat = 0; repeat < (spells[i] == CULL || spells[i] == FILL ? 1 : 30); repeat++) {
                DESCRIBE("seed %d, spell %zu, update %d", (int)seed, i, repeat);
                play_episode(&m, &plot, spells[i]);
            }
        model_close(&m);
    }
}

/* Walking the tree would meet every box for every edit, and the filters would reject nearly all. */
TEST(crowds_that_ignore_each_other) {
    const episode script[] = {REST, REST, TRICKLE, FLICKER, REGULARS, REST, CHURN, BURST};
    for (size_t f = 0; f < aloof_filter_count; f++) {
        story plot = {
            .rng = {f}, .shape = heap_shape, .filter = aloof_filters[f].make, .margin = 0.1F, .reads = READ_RARELY};
        scene input = make_scene(plot.shape, plot.filter, 900, f);
        add_sociable_boxes(&input, 3);
        model m = open_model(r, input.count, f);
        DESCRIBE("%s", aloof_filters[f].name);
        model_add_scene(&m, &input);
        for (size_t i = 0; i < COUNT_OF(script); i++) play_episode(&m, &plot, script[i]);
        model_close(&m);
        free_scene(&input);
    }
}

/* The limit is near the usual number of pairs, so updates fail and recover with edits pending. */
TEST(updates_that_meet_max_pairs) {
    size_t refused = 0;
    size_t recovered = 0;
    for (uint64_t seed = 0; seed < 24; seed++) {
        const size_t slot_count = seed % 3 ? 40 : 600;
        story plot = plot_for(uniform_shape, 0.2F, seed);
        plot.filter = NULL;
        plot.skin = 0;
        limit_pairs(r, slot_count * 7 / 10);
        model m = open_model(r, slot_count, seed);
        DESCRIBE("seed %d", (int)seed);
        bool was_refused = false;
        for (int round = 0; round < 12; round++) {
            play_story(&m, &plot, 3);
            play_episode(&m, &plot, round % 2 ? MARGIN : CHURN);
            const bool is_refused = !model_update(&m);
            refused += is_refused;
            recovered += was_refused && !is_refused;
            was_refused = is_refused;
        }
        model_close(&m);
    }
    REQUIRE(refused > 10 && recovered > 10);
}

PLAIN_TEST(any_thread_count_and_task_order) {
    const episode script[] = {FILL, BURST, REST, SURGE, FLICKER, CHURN};
    for (int kind = ALONE + 1; kind < CREW_KIND_COUNT; kind++) {
        rig *r = open_rig((crew_kind)kind);
        story plot = plot_for(kind % 2 ? uniform_shape : mixed_shape, 0.2F, (uint64_t)kind);
        plot.queries = false;
        plot.skin = kind == POOL_2 ? plot.skin : 0;
        model m = open_model(r, 32000, (uint64_t)kind);
        for (size_t i = 0; i < COUNT_OF(script); i++) {
            DESCRIBE("%s, update %zu", crew_name((crew_kind)kind), i);
            play_episode(&m, &plot, script[i]);
        }
        model_check_pairs(&m);
        REQUIRE(r->team.runs > 0);
        model_close(&m);
        close_rig(r);
    }
}

PLAIN_TEST(small_worlds_stay_on_the_calling_thread) {
    rig *r = open_rig(REVERSED_2);
    tell(r, plot_for(uniform_shape, 0.1F, 1), 1000, 1, 20);
    REQUIRE_EQUAL(r->team.runs, 0);
    close_rig(r);
}

TEST(answers_do_not_depend_on_history_or_kernel) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        story plot = plot_for(seed % 2 ? lattice_shape : mixed_shape, 0.25F, seed);
        plot.skin = 0;
        model old = open_model(r, 800, seed);
        play_story(&old, &plot, 25);
        play_episode(&old, &plot, FILL);

        rig *other = open_rig(ALONE);
        model fresh = open_model(other, old.slot_count, seed ^ 1);
        for (uint32_t i = (uint32_t)old.slot_count; i-- > 0;) {
            fresh.slots[i].box = old.slots[i].box; /* queries aim at free slots too */
            if (old.slots[i].live) model_add(&fresh, &i, &old.slots[i].box, &old.slots[i].filter, 1);
        }
        for (uint64_t query = 0; query < 15; query++)
            REQUIRE_EQUAL(check_random_queries(&fresh, &(generator){query}),
                          check_random_queries(&old, &(generator){query}));
        model_exclude(&fresh, old.excluded.data, old.excluded.count);
        model_set_margin(&fresh, old.margin);
        model_update(&fresh);
        REQUIRE(same_pairs(bp_world_begun(fresh.world), list_span(&old.pairs)));
        model_close(&fresh);
        model_close(&old);
        close_rig(other);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(tiny_worlds),
        CASE(every_shape_in_a_small_world),
        CASE(every_shape_in_a_larger_world),
        CASE(every_kernel_and_way_of_reading),
        CASE(long_calm_spells),
        CASE(crowds_that_ignore_each_other),
        CASE(updates_that_meet_max_pairs),
        CASE(any_thread_count_and_task_order),
        CASE(small_worlds_stay_on_the_calling_thread),
        CASE(answers_do_not_depend_on_history_or_kernel),
    };
    return RUN_TESTS(tests, argc, argv);
}
