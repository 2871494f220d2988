/* Giving back the memory of a pair set and of a grid. */
#include "support/harness.h"

enum { MANY = 5000, FEW = 10 };

/* Leaves the pairs (i, i + 1) for i < FEW with the values i, in a set that has held many and used every table. */
static void grow_and_dwindle(bp_pairs *set) {
    bp_id_span partners;
    for (uint32_t i = MANY; i-- > 0;) {
        REQUIRE_OK(bp_pairs_insert(set, i, i + 1));
        REQUIRE_OK(bp_pairs_set_value(set, i, i + 1, i));
    }
    REQUIRE_OK(bp_pairs_sort(set));
    REQUIRE_OK(bp_pairs_partners(set, 1, BP_SIDE_FIRST, &partners));
    for (uint32_t i = MANY; i-- > FEW;) REQUIRE_OK(bp_pairs_remove(set, i, i + 1));
}

static void check_the_few(bp_pairs *set) {
    REQUIRE_EQUAL(bp_pairs_span(set).count, FEW);
    for (uint32_t i = 0; i < FEW; i++) {
        uint64_t value = MANY;
        REQUIRE_EQUAL(bp_pairs_span(set).data[i].a, i);
        REQUIRE_OK(bp_pairs_get_value(set, i, i + 1, &value));
        REQUIRE_EQUAL(value, i);
    }
}

TEST(a_trimmed_set_holds_only_its_pairs_and_values) {
    const size_t when_new = r->books.bytes;
    grow_and_dwindle(r->pairs);
    REQUIRE_OK(bp_pairs_trim(r->pairs));
    REQUIRE_EQUAL(r->books.bytes - when_new, FEW * (sizeof(bp_pair) + sizeof(uint64_t)));
    check_the_few(r->pairs);

    bp_id_span partners;
    REQUIRE_OK(bp_pairs_insert(r->pairs, 1, MANY));
    REQUIRE_OK(bp_pairs_partners(r->pairs, 1, BP_SIDE_FIRST, &partners));
    REQUIRE_EQUAL(partners.count, 3);

    REQUIRE_OK(bp_pairs_clear(r->pairs, BP_PAIRS_WITHIN));
    REQUIRE_OK(bp_pairs_trim(r->pairs));
    REQUIRE_EQUAL(r->books.bytes, when_new);
    REQUIRE_EQUAL(bp_pairs_trim(NULL), BP_ERR_ARGUMENT);
}

TEST(a_set_that_cannot_be_trimmed_loses_nothing) {
    grow_and_dwindle(r->pairs);
    for (size_t refused = 2; refused > 0; refused--) {
        ledger_refuse(&r->books, refused, 1);
        REQUIRE_EQUAL(bp_pairs_trim(r->pairs), BP_ERR_MEMORY);
        REQUIRE(error_is(bp_pairs_error(r->pairs), "memory", SIZE_MAX));
        check_the_few(r->pairs);
    }
}

static uint64_t digest_of_sectors(const bp_octgrid *grid) {
    uint64_t digest = 0;
    for (size_t i = 0; i <= FEW; i++) digest = fold(digest, bp_octgrid_box_sectors(grid, i));
    for (uint32_t sector = 0; sector < 8; sector++) {
        const bp_id_span members = bp_octgrid_members(grid, sector);
        for (size_t i = 0; i < members.count; i++) digest = fold(digest + sector, members.data[i]);
    }
    return digest;
}

TEST(a_trimmed_grid_keeps_its_sectors_and_searches_again) {
    scene input = make_scene(uniform_shape, NULL, MANY, 1);
    bp_octgrid *grid = rig_grid(r);
    const size_t when_new = r->books.bytes;
    REQUIRE_OK(bp_octgrid_find(grid, input.boxes, NULL, MANY, r->pairs));
    const uint64_t pairs = fold_pairs(0, bp_pairs_span(r->pairs));
    REQUIRE_OK(bp_octgrid_find(grid, input.boxes, NULL, FEW, r->pairs));
    const uint64_t sectors = digest_of_sectors(grid);
    REQUIRE_OK(bp_pairs_trim(r->pairs));

    ledger_refuse(&r->books, 2, 1);
    REQUIRE_EQUAL(bp_octgrid_trim(grid), BP_ERR_MEMORY);
    REQUIRE_EQUAL(digest_of_sectors(grid), sectors);
    REQUIRE_OK(bp_octgrid_trim(grid));
    REQUIRE_EQUAL(digest_of_sectors(grid), sectors);
    REQUIRE(r->books.bytes - when_new < 1000);

    REQUIRE_OK(bp_octgrid_find(grid, input.boxes, NULL, MANY, r->pairs));
    REQUIRE_EQUAL(fold_pairs(0, bp_pairs_span(r->pairs)), pairs);
    REQUIRE_EQUAL(bp_octgrid_trim(NULL), BP_ERR_ARGUMENT);
    free_scene(&input);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(a_trimmed_set_holds_only_its_pairs_and_values),
        CASE(a_set_that_cannot_be_trimmed_loses_nothing),
        CASE(a_trimmed_grid_keeps_its_sectors_and_searches_again),
    };
    return RUN_TESTS(tests, argc, argv);
}
