/* A search or a set keeps nothing from a call that fails, and its memory follows its rows rather than their ids. */
#include "support/harness.h"

enum { COUNT = 3000 };

static bp_status search_in_some_way(rig *r, const scene *input, size_t way) {
    if (way == 0) return bp_octgrid_find(r->grid, input->boxes, NULL, input->count, r->pairs);
    REQUIRE_OK(bp_sap_set_flags(r->sap, way == 1 ? BP_UNORDERED : 0));
    return find_scene(r->sap, input, r->pairs);
}

TEST(a_failed_search_keeps_nothing) {
    scene input = make_scene(heap_shape, NULL, COUNT, 1);
    rig_grid(r);
    limit_pairs(r, 500000);
    const size_t bytes = r->books.bytes;
    for (size_t way = 0; way < 3; way++) {
        DESCRIBE("way %zu", way);
        REQUIRE_EQUAL(search_in_some_way(r, &input, way), BP_ERR_LIMIT);
        REQUIRE_EQUAL(r->books.bytes, bytes);

        r->books.byte_limit = bytes + 1000000;
        REQUIRE_EQUAL(search_in_some_way(r, &input, way), BP_ERR_MEMORY);
        REQUIRE_EQUAL(r->books.bytes, bytes);
        r->books.byte_limit = 0;

        input.boxes[COUNT - 1] = bad_box(0);
        REQUIRE_EQUAL(search_in_some_way(r, &input, way), BP_ERR_BOX);
        REQUIRE_EQUAL(r->books.bytes, bytes);
        input.boxes[COUNT - 1] = unit_cube();
    }
    free_scene(&input);
}

TEST(a_set_of_huge_ids_is_small_and_keeps_nothing_from_a_failure) {
    generator rng = {1};
    for (uint32_t i = 0; i < COUNT; i++)
        REQUIRE_OK(bp_pairs_insert(r->pairs, UINT32_MAX - i, random_below(&rng, 1U << 31)));
    REQUIRE_OK(bp_pairs_trim(r->pairs));
    bp_pairs *empty = new_pairs(&r->config);
    bp_pairs *begun = new_pairs(&r->config);
    const size_t bytes = r->books.bytes;
    bp_id_span partners;
    for (size_t call = 0; call < 2; call++) {
        size_t turn = 1;
        for (;; turn++) {
            ledger_refuse(&r->books, turn, 1);
            if ((call ? bp_pairs_diff(empty, r->pairs, begun, NULL) : bp_pairs_partners(r->pairs, 0, 0, &partners)) ==
                BP_OK)
                break;
            REQUIRE_EQUAL(r->books.bytes, bytes);
        }
        ledger_relent(&r->books);
        REQUIRE(turn > 2 && r->books.peak_bytes < (size_t)200 * COUNT);
        REQUIRE_OK(bp_pairs_trim(r->pairs));
    }
    bp_pairs_destroy(empty);
    bp_pairs_destroy(begun);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(a_failed_search_keeps_nothing),
        CASE(a_set_of_huge_ids_is_small_and_keeps_nothing_from_a_failure),
    };
    return RUN_TESTS(tests, argc, argv);
}
