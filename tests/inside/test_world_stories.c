/* Seeded histories with every size shrunk, so that small worlds reach every route, repair and task. A checked world of
 * this size asserts all its rules at each update. */
#include "support/harness.h"
#include "support/model_queries.h"
#include "support/story.h"
#include "tree/counters.h"
#include "world/counters.h"

/* Breaks a run into shorter ones. */
static void swap_two(uint32_t *slots, bp_aabb *boxes, size_t count, generator *rng) {
    const size_t other = random_below(rng, count);
    const uint32_t held_slot = slots[other];
    const bp_aabb held_box = boxes[other];
    slots[other] = slots[count / 2];
    boxes[other] = boxes[count / 2];
    slots[count / 2] = held_slot;
    boxes[count / 2] = held_box;
}

/* Sends stretches of a full world in the order of their slots, with some boxes unchanged and now and then a bad one. */
static void play_runs(model *m, story *plot) {
    scene input = make_scene(plot->shape, plot->filter, m->slot_count, random_bits(&plot->rng));
    uint32_t *slots = new_sequence(0, input.count);
    model_add_scene(m, &input);
    for (int step = 0; step < 12; step++) {
        if (step == 4) model_set_skin(m, plot->skin);
        const size_t count = one_in(&plot->rng, 3) ? 1 + random_below(&plot->rng, input.count) : input.count;
        const size_t first = random_below(&plot->rng, input.count - count + 1);
        const size_t rarity = 1 + random_below(&plot->rng, 2) * random_below(&plot->rng, 20);
        for (size_t i = first; i < first + count; i++) {
            float offset[3];
            random_vector(&plot->rng, -plot->margin / 2, plot->margin / 2, offset);
            if (one_in(&plot->rng, rarity)) input.boxes[i] = shifted(input.boxes[i], offset);
        }
        const bp_aabb last = input.boxes[first + count - 1];
        input.boxes[first + count - 1].min[2] = NAN;
        if (step % 5 == 3) model_move(m, slots + first, input.boxes + first, count);
        input.boxes[first + count - 1] = last;
        if (step % 3 == 2) swap_two(slots + first, input.boxes + first, count, &plot->rng);
        model_move(m, slots + first, input.boxes + first, count);
        if (plot->queries && one_in(&plot->rng, 2)) check_random_queries(m, &plot->rng);
        model_update(m);
    }
    free(slots);
    free_scene(&input);
}

static void tell(uint64_t seed) {
    generator rng = {seed};
    rig *r = open_rig(seed % 16 == 0 ? POOL_2 : seed % 4 == 1 ? SHUFFLED_3 : ALONE);
    const named_shape *shape = &shapes[seed % shape_count];
    DESCRIBE("seed %d, %s", (int)seed, shape->name);
    story plot = {.shape = shape->make, .margin = shape->margin, .queries = seed % 3 == 0};
    plot.filter = mild_filters[random_below(&rng, mild_filter_count)].make;
    plot.reads = (reading)random_below(&rng, READING_COUNT);
    plot.skin = one_in(&rng, 3) ? shape->margin / 2 : 0;
    plot.housekeeping = one_in(&rng, 3);
    const size_t slot_count = 10 + random_below(&rng, seed % 5 ? 100 : 500);
    plot.rng = rng;
    REQUIRE_OK(bp_world_cap_kernel(rig_world(r), kernel_for_turn(seed)));
    model m = model_open(r->world, slot_count, seed / 2 % 2, 0);
    play_runs(&m, &plot);
    play_story(&m, &plot, 40);
    model_close(&m);
    close_rig(r);
}

PLAIN_TEST(small_worlds_take_every_path) {
    bp_shrunk = true;
    for (uint64_t seed = 0; seed < 90; seed++) tell(seed);
    bp_shrunk = false;
    const bp_world_counters *world = &bp_world_counts;
    const bp_tree_counters *tree = &bp_tree_counts;
    const bp_atomic *const paths[] = {
        &world->routes_few,   &world->routes_all,    &world->renumberings,  &world->boxes_woken,   &world->runs_moved,
        &world->lanes_judged, &world->probes_spared, &world->boxes_settled, &tree->boxes_refitted, &tree->stretches,
        &tree->splits,        &tree->grafts,         &tree->whole_repairs,  &tree->treelet_repairs};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        DESCRIBE("path %zu", i);
        REQUIRE(bp_atomic_load(paths[i]) > 0);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {CASE(small_worlds_take_every_path)};
    return RUN_TESTS(tests, argc, argv);
}
