/* Worlds so large, or so often updated, that work which followed the resting boxes could not finish in time. */
#include "support/world_steps.h"

enum { MILLION = 1000000 };

static void require_same_as_search(rig *r, const scene *input) {
    REQUIRE_OK(find_scene(r->sap, input, r->pairs));
    REQUIRE_EQUAL(bp_world_pair_count(r->world), bp_pairs_span(r->pairs).count);
    REQUIRE(same_pairs(pairs_of(r->world), bp_pairs_span(r->pairs)));
}

/* Lets the world come to rest, then has one box in fifty take the place of another, a few times over. */
static void check_resting_scene(rig *r, scene *input) {
    generator rng = {1};
    bp_world *world = world_of(r, input);
    for (int step = 0; step < 6; step++) {
        for (size_t moves = step < 3 ? 0 : input->count / 100; moves > 0; moves--) {
            const uint32_t a = random_below(&rng, input->count);
            const uint32_t b = random_below(&rng, input->count);
            const bp_aabb box = input->boxes[a];
            move_box(world, a, input->boxes[a] = input->boxes[b]);
            move_box(world, b, input->boxes[b] = box);
        }
        REQUIRE_OK(bp_world_update(world));
    }
    require_same_as_search(r, input);
}

TEST(every_shape_with_a_few_boxes_moving) {
    for (size_t s = 0; s < shape_count; s++) {
        scene input = make_scene(shapes[s].make, NULL, 100000, s);
        DESCRIBE("%s", shapes[s].name);
        check_resting_scene(r, &input);
        free_scene(&input);
    }
}

TEST(crowds_that_ignore_each_other) {
    for (size_t f = 0; f < aloof_filter_count; f++) {
        scene input = make_scene(heap_shape, aloof_filters[f].make, 50000, f);
        add_sociable_boxes(&input, 1);
        DESCRIBE("%s", aloof_filters[f].name);
        check_resting_scene(r, &input);
        free_scene(&input);
    }
}

TEST(removal_one_by_one_in_any_order) {
    scene chain = make_scene(coincident_shape, NULL, 100000, 1);
    for (size_t i = 0; i < chain.count; i++) chain.boxes[i] = span_x((float)i, (float)i + 1.5F);
    uint32_t *order = new_sequence(0, chain.count);
    for (int way = 0; way < 3; way++) {
        size_t ended = 0;
        if (way == 2) shuffle(&(generator){1}, order, chain.count);
        REQUIRE_OK(bp_world_update(world_of(r, &chain)));
        for (size_t i = 0; i < chain.count; i++) {
            remove_box(r->world, order[way == 1 ? chain.count - 1 - i : i]);
            REQUIRE_OK(bp_world_update(r->world));
            ended += bp_world_ended(r->world).count;
        }
        REQUIRE(ended == 99999 && bp_world_pair_count(r->world) == 0);
    }
    free(order);
    free_scene(&chain);
}

TEST(static_boxes_cost_a_step_nothing) {
    bp_world *world = world_of(r, SCENE(unit_cube()));
    for (uint32_t id = 1; id <= 200000; id++)
        REQUIRE_OK(bp_world_add(world, &id, (bp_aabb[]){cube(100, 101)}, (bp_filter[]){static_filter()}, 1));
    for (int step = 0; step < MILLION; step++) {
        move_box(world, 0, span_x((float)(step % 7), 8));
        REQUIRE(steps_to(world, NO_PAIRS, NO_PAIRS));
    }
}

/* Thousands of small scenes lie on top of each other. Half are loaded at once, and the rest arrive one by one. */
TEST(other_spaces_cost_a_step_nothing) {
    enum { SPACES = 10000, PER_SPACE = 20, COUNT = SPACES * PER_SPACE };
    scene room = make_scene(uniform_shape, NULL, PER_SPACE, 1);
    scene input = make_scene(uniform_shape, assorted_filter, COUNT, 1);
    bp_world *world = rig_world(r);
    for (uint32_t id = 0; id < COUNT; id++) {
        input.boxes[id] = room.boxes[id % PER_SPACE];
        input.filters[id] = (bp_filter){1, 1, 0, (uint16_t)(1 + id / PER_SPACE), 0};
        REQUIRE_OK(bp_world_add(world, &id, &input.boxes[id], &input.filters[id], 1));
        if (id >= COUNT / 2 && id % PER_SPACE == 0) REQUIRE_OK(bp_world_update(world));
    }
    generator rng = {1};
    for (int step = 0; step < 200000; step++) {
        const uint32_t id = random_below(&rng, COUNT);
        move_box(world, id, input.boxes[id] = room.boxes[random_below(&rng, PER_SPACE)]);
        REQUIRE_OK(bp_world_update(world));
    }
    require_same_as_search(r, &input);
    free_scene(&input);
    free_scene(&room);
}

TEST(resting_pairs_and_exclusions_cost_a_step_nothing) {
    scene input = make_scene(uniform_shape, NULL, 300000, 1);
    bp_world *world = world_of(r, &input);
    REQUIRE_OK(bp_world_update(world));
    pair_list pairs = list_copy(bp_world_begun(world));
    for (size_t i = 0; i < pairs.count; i++) {
        REQUIRE_OK(bp_world_exclude(world, &pairs.data[i], 1));
        move_box(world, pairs.data[i].a, input.boxes[pairs.data[i].a]);
        REQUIRE(steps_to(world, (bp_pair_span){&pairs.data[i], 1}, NO_PAIRS));
    }
    for (uint32_t id = 0; id < input.count; id++) remove_box(world, id);
    REQUIRE(steps_to(world, NO_PAIRS, NO_PAIRS));
    list_free(&pairs);
    free_scene(&input);
}

static float BP_CALL keep_first(void *first, uint32_t id, float t) {
    (void)t;
    *(uint32_t *)first = id;
    return -1;
}

TEST(a_move_and_a_query_in_turn_neither_rebuild_nor_scan) {
    const uint32_t count = 300000;
    bp_world *world = rig_world(r);
    for (uint32_t i = 0; i < count; i++) add_box(world, i, span_x(2 * (float)i, 2 * (float)i + 1));
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t id = (uint32_t)((uint64_t)i * 7919 % count);
        const float point[3] = {2 * (float)id + 0.5F, 1.25F, 0.5F};
        const bp_aabb box = grown(shifted(cube(0, 0), point), 0.125F);
        uint32_t found = UINT32_MAX;
        size_t found_count;
        move_box(world, id, box);
        if (i % 4 == 0) REQUIRE_OK(bp_world_query_box(world, &box, UINT64_MAX, &found, 1, &found_count));
        if (i % 4 == 1)
            REQUIRE_OK(bp_world_query_nearest(world, point, INFINITY, UINT64_MAX, &found, NULL, 1, &found_count));
        if (i % 4 == 2)
            REQUIRE_OK(bp_world_cast_ray(world, point, (float[3]){0}, INFINITY, UINT64_MAX, keep_first, &found));
        if (i % 4 == 3)
            REQUIRE_OK(bp_world_cast_ray(world, point, (float[3]){1, 0, 0}, INFINITY, UINT64_MAX, keep_first, &found));
        REQUIRE_EQUAL(found, id);
    }
}

static void require_within_budget(const bp_world *world) {
    const size_t allowance = 200 * bp_world_box_count(world) + 32 * bp_world_pair_count(world);
    DESCRIBE("%zu bytes, where %zu are allowed", bp_world_memory(world), allowance);
    REQUIRE(bp_world_memory(world) <= allowance);
}

TEST(a_moving_world_takes_200_bytes_a_box_and_32_a_pair) {
    scene input = make_scene(uniform_shape, NULL, 100000, 1);
    uint32_t *ids = new_sequence(0, input.count);
    generator rng = {1};
    bp_world *world = world_of(r, &input);
    for (int step = 0; step < 20; step++) {
        const size_t moved = step < 10 ? input.count : input.count / 100;
        for (size_t i = 0; i < moved; i++) {
            float offset[3];
            random_vector(&rng, -0.1F, 0.1F, offset);
            input.boxes[i] = shifted(input.boxes[i], offset);
        }
        REQUIRE_OK(bp_world_move(world, ids, input.boxes, moved));
        REQUIRE_OK(bp_world_update(world));
        require_within_budget(world);
    }
    require_same_as_search(r, &input);
    free(ids);
    free_scene(&input);
}

/* Each frame, the oldest hundredth of the boxes makes way for boxes with ids never used before. */
TEST(memory_levels_off_under_churn) {
    scene input = make_scene(uniform_shape, NULL, 100000, 1);
    generator rng = {2};
    const placement at = make_placement(&rng, input.count);
    bp_world *world = world_of(r, &input);
    uint32_t oldest = 0;
    size_t halfway = 0;
    for (int frame = 0; frame < 600; frame++) {
        for (size_t i = 0; i < input.count / 100; i++, oldest++) {
            remove_box(world, oldest);
            add_box(world, oldest + (uint32_t)input.count, input.boxes[oldest % input.count] = uniform_shape(&at));
        }
        REQUIRE_OK(bp_world_update(world));
        if (frame < 300 && bp_world_memory(world) > halfway) halfway = bp_world_memory(world);
    }
    require_within_budget(world);
    REQUIRE(bp_world_memory(world) <= halfway + halfway / 50);
    REQUIRE_OK(find_scene(r->sap, &input, r->pairs));
    REQUIRE_EQUAL(bp_world_pair_count(world), bp_pairs_span(r->pairs).count);
    free_scene(&input);
}

TEST(a_million_coincident_boxes_meet_the_limit_within_its_memory) {
    scene input = make_scene(coincident_shape, NULL, MILLION, 1);
    limit_pairs(r, 1 << 22);
    REQUIRE_EQUAL(bp_world_update(world_of(r, &input)), BP_ERR_LIMIT);
    DESCRIBE("a peak of %zu bytes", (size_t)r->books.peak_bytes);
    REQUIRE(r->books.peak_bytes <= 300 * input.count + 32 * r->config.max_pairs);
    free_scene(&input);
}

TEST(a_pile_up_of_twelve_million_pairs_begins_and_ends) {
    scene input = make_scene(coincident_shape, NULL, 5000, 1);
    bp_world *world = world_of(r, &input);
    REQUIRE_OK(bp_world_update(world));
    REQUIRE_EQUAL(bp_world_begun(world).count, 12497500);
    for (uint32_t id = 0; id < input.count; id++) move_box(world, id, span_x(2 * (float)id, 2 * (float)id + 1));
    REQUIRE_OK(bp_world_update(world));
    REQUIRE(bp_world_ended(world).count == 12497500 && bp_world_pair_count(world) == 0);
    free_scene(&input);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(every_shape_with_a_few_boxes_moving),
        CASE(crowds_that_ignore_each_other),
        CASE(removal_one_by_one_in_any_order),
        CASE(static_boxes_cost_a_step_nothing),
        CASE(other_spaces_cost_a_step_nothing),
        CASE(resting_pairs_and_exclusions_cost_a_step_nothing),
        CASE(a_move_and_a_query_in_turn_neither_rebuild_nor_scan),
        CASE(a_moving_world_takes_200_bytes_a_box_and_32_a_pair),
        CASE(memory_levels_off_under_churn),
        CASE(a_million_coincident_boxes_meet_the_limit_within_its_memory),
        CASE(a_pile_up_of_twelve_million_pairs_begins_and_ends),
    };
    return RUN_TESTS(tests, argc, argv);
}
