/* The promises of bp_world_set_skin(), stated without the model's copy of its method. */
#include "support/oracle.h"
#include "support/world_steps.h"

#define AB PAIRS({0, 1})

static void require_within(bp_pair_span part, bp_pair_span whole) {
    for (size_t i = 0; i < part.count; i++) REQUIRE(sorted_pairs_contain(whole, part.data[i].a, part.data[i].b));
}

/* Every true pair is there, and none that would not be true with two skins more around each box. */
static void require_no_miss_and_no_wide_gap(bp_world *world, scene input, float skin) {
    pair_list least = brute_force(&input);
    input.margin += 2.001F * skin;
    pair_list most = brute_force(&input);
    require_within(list_span(&least), pairs_of(world));
    require_within(pairs_of(world), list_span(&most));
    REQUIRE(least.count < bp_world_pair_count(world));
    list_free(&least);
    list_free(&most);
}

/* Each face goes its own way, so boxes also grow and shrink. */
static bp_aabb deformed(bp_aabb box, float most, generator *rng) {
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] += random_between(rng, -most, most);
        box.max[axis] = fmaxf(box.min[axis], box.max[axis] + random_between(rng, -most, most));
    }
    return box;
}

TEST(no_pair_is_missed_and_no_gap_is_above_four_skins) {
    enum { COUNT = 400 };
    const float skin = 0.125F;
    uint32_t *ids = new_sequence(0, COUNT);
    for (uint64_t seed = 0; seed < 4; seed++) {
        generator rng = {seed};
        scene input = make_scene(uniform_shape, seed & 1 ? assorted_filter : NULL, COUNT, seed);
        input.margin = seed & 2 ? 0.25F : 0;
        bp_world *world = world_of(r, &input);
        REQUIRE_OK(bp_world_set_skin(world, skin));
        for (int frame = 0; frame < 40; frame++) {
            DESCRIBE("seed %d, frame %d", (int)seed, frame);
            const size_t moved = frame % 20 < 8 ? COUNT : COUNT / 20;
            for (size_t i = 0; i < moved; i++)
                input.boxes[i] = deformed(input.boxes[i], skin / (frame % 3 ? 3 : 0.5F), &rng);
            REQUIRE_OK(bp_world_move(world, ids, input.boxes, moved));
            REQUIRE_OK(bp_world_update(world));
            require_no_miss_and_no_wide_gap(world, input, skin);
        }
        free_scene(&input);
    }
    free(ids);
}

TEST(trembling_causes_no_events) {
    scene home = make_scene(uniform_shape, NULL, 500, 1);
    bp_world *world = world_of(r, &home);
    REQUIRE_OK(bp_world_set_skin(world, 0.1F));
    REQUIRE_OK(bp_world_update(world));
    generator rng = {1};
    for (int frame = 0; frame < 20; frame++) {
        for (uint32_t id = 0; id < home.count; id++) move_box(world, id, deformed(home.boxes[id], 0.099F, &rng));
        REQUIRE(steps_to(world, NO_PAIRS, NO_PAIRS));
    }
    free_scene(&home);
}

TEST(small_steps_add_up) {
    bp_world *world = world_of(r, SCENE(span_x(0, 1), span_x(3, 4)));
    REQUIRE_OK(bp_world_set_skin(world, 0.25F));
    size_t events = 0;
    for (int step = -256; step <= 256; step++) {
        const float gap = fabsf((float)step) / 128;
        move_box(world, 1, span_x(1 + gap, 2 + gap));
        REQUIRE_OK(bp_world_update(world));
        events += bp_world_begun(world).count + bp_world_ended(world).count;
        REQUIRE(gap > 0 || bp_world_pair_count(world) == 1);
        REQUIRE(gap <= 1 || bp_world_pair_count(world) == 0);
    }
    REQUIRE_EQUAL(events, 2);
}

TEST(a_skin_counts_from_the_next_update_and_can_be_taken_off) {
    bp_world *world = world_of(r, SCENE(span_x(0, 1), span_x(1.5F, 2)));
    REQUIRE(steps_to(world, NO_PAIRS, NO_PAIRS));
    REQUIRE_OK(bp_world_set_skin(world, 0.25F));
    REQUIRE_EQUAL(pairs_of(world).count, 0);
    REQUIRE(steps_to(world, NO_PAIRS, AB));

    move_box(world, 1, span_x(1.625F, 2));
    REQUIRE_OK(bp_world_set_skin(world, 0.25F)); /* the same skin pads nothing afresh */
    REQUIRE(steps_to(world, NO_PAIRS, NO_PAIRS));
    REQUIRE_OK(bp_world_set_skin(world, 0));
    REQUIRE(steps_to(world, AB, NO_PAIRS));
}

TEST(queries_and_get_see_the_boxes_as_given) {
    bp_world *world = world_of(r, SCENE(span_x(0, 1)));
    REQUIRE_OK(bp_world_set_skin(world, 1));
    for (int step = 0; step < 4; step++) {
        const float end = step % 2 ? 0.75F : 1.25F;
        const bp_aabb given = span_x(0, end);
        move_box(world, 0, given);
        if (step < 2) REQUIRE_OK(bp_world_update(world));
        bp_aabb read;
        REQUIRE_OK(bp_world_get(world, (uint32_t[]){0}, &read, NULL, 1));
        REQUIRE(same_bytes(&read, &given, sizeof read));
        uint8_t found[2];
        REQUIRE_OK(bp_world_overlap_any(world, (bp_aabb[]){span_x(end, 9), span_x(end + 0.01F, 9)}, 2, NULL, 0, found));
        REQUIRE(found[0] && !found[1]);
    }
}

TEST(rounding_and_overflow_lose_no_pair) {
    const float skins[] = {FLT_TRUE_MIN, 0.3F, 1e30F, FLT_MAX};
    const float places[] = {0, 0x1p24F, -1e30F, FLT_MAX, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(skins) * COUNT_OF(places); i++) {
        const float place = places[i / COUNT_OF(skins)];
        const float beside = nextafterf(place, 1);
        DESCRIBE("a skin of %g at %g", (double)skins[i % COUNT_OF(skins)], (double)place);
        bp_world *world = world_of(r, SCENE(span_x(beside, beside)));
        REQUIRE_OK(bp_world_set_skin(world, skins[i % COUNT_OF(skins)]));
        REQUIRE_OK(
            bp_world_add(world, (uint32_t[]){1}, (bp_aabb[]){span_x(place, place)}, (bp_filter[]){static_filter()}, 1));
        REQUIRE_OK(bp_world_update(world));
        move_box(world, 0, span_x(place, place));
        REQUIRE_OK(bp_world_update(world));
        REQUIRE_PAIRS(pairs_of(world), {0, 1});
    }
}

TEST(a_skin_that_is_refused_changes_nothing) {
    bp_world *world = world_of(r, SCENE(span_x(0, 1), span_x(1.5F, 2)));
    REQUIRE_EQUAL(bp_world_set_skin(NULL, 1), BP_ERR_ARGUMENT);
    for (size_t i = 0; i < COUNT_OF(bad_lengths); i++) {
        REQUIRE_EQUAL(bp_world_set_skin(world, bad_lengths[i]), BP_ERR_ARGUMENT);
        REQUIRE(error_is(bp_world_error(world), "skin", SIZE_MAX));
    }
    ledger_refuse_all(&r->books);
    REQUIRE_EQUAL(bp_world_set_skin(world, 1), BP_ERR_MEMORY);
    ledger_relent(&r->books);
    REQUIRE(steps_to(world, NO_PAIRS, NO_PAIRS));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(no_pair_is_missed_and_no_gap_is_above_four_skins),
        CASE(trembling_causes_no_events),
        CASE(small_steps_add_up),
        CASE(a_skin_counts_from_the_next_update_and_can_be_taken_off),
        CASE(queries_and_get_see_the_boxes_as_given),
        CASE(rounding_and_overflow_lose_no_pair),
        CASE(a_skin_that_is_refused_changes_nothing),
    };
    return RUN_TESTS(tests, argc, argv);
}
