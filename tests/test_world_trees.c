/* Histories that are aimed at the world's trees: their filter summaries, and the memory for building them. */
#include "support/harness.h"
#include "support/model_queries.h"

static void add_slot(model *m, uint32_t index, bp_filter filter) {
    model_add(m, &index, (bp_aabb[]){unit_cube()}, &filter, 1);
}

/* A split reads the filters of a leaf's boxes, one of which may have changed and still be waiting for its turn. */
TEST(a_box_is_refiltered_while_its_leaf_splits) {
    const bp_filter rare = {2, UINT64_MAX, 0, 0, 0};
    for (uint32_t count = 16; count <= 64; count += 16) {
        for (uint32_t chosen = 0; chosen < count; chosen += 5) {
            DESCRIBE("box %u of %u", chosen, count);
            model m = model_open(rig_world(r), count + 3, false, 0);
            for (uint32_t i = 0; i < count; i++) add_slot(&m, i, default_filter());
            if (count > 16) model_update(&m);
            check_box_query(&m, unit_cube(), 1);
            if (count == 16) add_slot(&m, count, default_filter());
            model_set_filters(&m, &chosen, &rare, 1);
            if (count > 16) add_slot(&m, count, default_filter());
            check_box_query(&m, unit_cube(), rare.category);
            model_update(&m);
            add_slot(&m, count + 1, (bp_filter){1, rare.category, 0, 0, 0});
            model_update(&m);
            check_box_query(&m, unit_cube(), rare.category);
            model_close(&m);
        }
    }
}

/* Each is unlike the crowd in one way, so that no summary covers it by chance. */
static bp_filter odd_filter(generator *rng, uint64_t category, bp_filter crowd) {
    switch (random_below(rng, 5)) {
    case 0:
        crowd.category = category;
        break;
    case 1:
        crowd.mask = category;
        break;
    case 2:
        crowd.space = (uint16_t)random_below(rng, 9);
        break;
    case 3:
        crowd.group = random_below(rng, 3);
        break;
    default:
        crowd.flags ^= BP_FILTER_STATIC;
    }
    return crowd;
}

TEST(odd_filters_in_a_growing_crowd) {
    const bp_filter crowds[] = {
        {1, UINT64_MAX, 0, 0, 0}, {1, 1, 0, 4, 0}, {1, 1, 1, 0, 0}, {1, 1, 0, 0, BP_FILTER_STATIC}};
    for (uint64_t seed = 0; seed < 6 * COUNT_OF(crowds); seed++) {
        DESCRIBE("seed %d", (int)seed);
        generator rng = {seed};
        const bp_filter crowd = crowds[seed % COUNT_OF(crowds)];
        model m = model_open(rig_world(r), 200, false, 0);
        uint32_t count = 0;
        while (count < 96) add_slot(&m, count++, crowd);
        for (uint32_t step = 0; step < 40; step++) {
            const uint64_t category = (uint64_t)2 << step;
            if (seed % 3 > 0 || step % 8 == 0) model_update(&m);
            for (int edit = 0; edit < 4; edit++) {
                const uint32_t chosen = random_below(&rng, count);
                const bp_filter odd = odd_filter(&rng, edit % 2 ? category : category / 2, crowd);
                if (edit % 2 == (int)(step % 2))
                    model_set_filters(&m, &chosen, &odd, 1);
                else
                    add_slot(&m, count++, one_in(&rng, 2) ? crowd : odd);
            }
            check_box_query(&m, unit_cube(), category);
            check_box_query(&m, unit_cube(), category / 2);
        }
        model_close(&m);
    }
}

/* At some count, the scratch that the first query took is exactly full. A sanitizer sees what spills. */
TEST(every_box_moves_in_a_world_that_has_grown_since_a_query) {
    for (uint32_t count = 2; count < 40; count++) {
        model m = model_open(rig_world(r), count, false, 0);
        add_slot(&m, 0, default_filter());
        check_box_query(&m, unit_cube(), 1);
        for (uint32_t i = 1; i < count; i++) add_slot(&m, i, default_filter());
        for (int step = 1; step <= 2; step++) {
            model_update(&m);
            for (uint32_t i = 0; i < count; i++) model_move(&m, &i, (bp_aabb[]){cube(0, (float)step + 1)}, 1);
        }
        check_box_query(&m, unit_cube(), 1);
        model_close(&m);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(a_box_is_refiltered_while_its_leaf_splits),
        CASE(odd_filters_in_a_growing_crowd),
        CASE(every_box_moves_in_a_world_that_has_grown_since_a_query),
    };
    return RUN_TESTS(tests, argc, argv);
}
