/* The difference of two pair sets, and narrowing a set to spheres that meet. */
#include "support/harness.h"

enum { PREVIOUS, CURRENT, BEGUN, ENDED, SET_COUNT };

static uint64_t value_in(int set, bp_pair pair) { return fold((uint64_t)set << 40 | pair.a, (uint64_t)pair.b << 20); }

static void give_values(bp_pairs *set, int which) {
    const bp_pair_span span = bp_pairs_span(set);
    for (const bp_pair *pair = span.data; pair != NULL && pair < span.data + span.count; pair++)
        REQUIRE_OK(bp_pairs_set_value(set, pair->a, pair->b, value_in(which, *pair)));
}

static void check_set(bp_pairs *set, const pair_list *expected, bool valued, int which) {
    REQUIRE(same_pairs(bp_pairs_span(set), list_span(expected)));
    for (size_t i = 0; i < expected->count; i++) {
        uint64_t value;
        REQUIRE_OK(bp_pairs_get_value(set, expected->data[i].a, expected->data[i].b, &value));
        REQUIRE_EQUAL(value, valued ? value_in(which, expected->data[i]) : 0);
    }
}

static void open_sets(rig *r, bp_pairs *sets[SET_COUNT]) {
    for (int i = 0; i < SET_COUNT; i++) sets[i] = new_pairs(&r->config);
    REQUIRE_OK(bp_pairs_insert(sets[BEGUN], 70, 71));
    REQUIRE_OK(bp_pairs_insert(sets[ENDED], 80, 81));
}

static void close_sets(bp_pairs *sets[SET_COUNT]) {
    for (int i = 0; i < SET_COUNT; i++) bp_pairs_destroy(sets[i]);
}

static void require_outputs_untouched(bp_pairs *sets[SET_COUNT]) {
    REQUIRE_PAIRS(bp_pairs_span(sets[BEGUN]), {70, 71});
    REQUIRE_PAIRS(bp_pairs_span(sets[ENDED]), {80, 81});
}

/* Fails the k-th allocation of the call, and returns whether there was one. */
static bool check_difference(rig *r, uint64_t seed, size_t k) {
    generator rng = {seed};
    bp_pairs *sets[SET_COUNT];
    pair_list expected[SET_COUNT] = {0};
    const uint32_t kind = random_below(&rng, 2);
    const bool valued = one_in(&rng, 2);
    open_sets(r, sets);
    for (int i = PREVIOUS; i <= CURRENT; i++) {
        REQUIRE_OK(bp_pairs_clear(sets[i], kind));
        for (uint32_t n = random_below(&rng, 4) * 150; n > 0; n--)
            REQUIRE_OK(bp_pairs_insert(sets[i], n % 7 + 30, random_below(&rng, 30)));
        if (valued) give_values(sets[i], i);
        if (one_in(&rng, 2)) REQUIRE_OK(bp_pairs_sort(sets[i]));
        expected[i] = list_copy(bp_pairs_span(sets[i]));
    }
    for (int i = PREVIOUS; i <= CURRENT; i++) {
        pair_list other = list_copy(list_span(&expected[1 - i]));
        list_sort(&other);
        for (const bp_pair *pair = expected[i].data; pair < expected[i].data + expected[i].count; pair++)
            if (!sorted_pairs_contain(list_span(&other), pair->a, pair->b))
                list_append(&expected[ENDED - i], pair->a, pair->b);
        list_sort(&expected[ENDED - i]);
        list_free(&other);
    }

    const size_t refusals = r->books.refusals;
    ledger_refuse(&r->books, k, 1);
    if (bp_pairs_diff(sets[PREVIOUS], sets[CURRENT], sets[BEGUN], sets[ENDED]) != BP_OK) {
        REQUIRE(error_is(bp_pairs_error(sets[CURRENT]), "memory", SIZE_MAX));
        require_outputs_untouched(sets);
        REQUIRE_OK(bp_pairs_diff(sets[PREVIOUS], sets[CURRENT], sets[BEGUN], NULL));
        REQUIRE_OK(bp_pairs_diff(sets[PREVIOUS], sets[CURRENT], NULL, sets[ENDED]));
    }
    ledger_relent(&r->books);
    for (int i = 0; i < SET_COUNT; i++) {
        check_set(sets[i], &expected[i], valued, i == CURRENT || i == BEGUN);
        REQUIRE_EQUAL(bp_pairs_kind(sets[i]), kind);
        list_free(&expected[i]);
    }
    close_sets(sets);
    return r->books.refusals > refusals;
}

TEST(differences_in_any_order_and_with_any_allocation_failing) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        DESCRIBE("seed %d", (int)seed);
        for (size_t k = 1; check_difference(r, seed, k);) k++;
    }
}

TEST(a_refused_difference_changes_nothing) {
    bp_pairs *sets[SET_COUNT];
    open_sets(r, sets);
    REQUIRE_OK(bp_pairs_insert(sets[PREVIOUS], 0, 1));
    REQUIRE_OK(bp_pairs_insert(sets[PREVIOUS], 0, 2));
    limit_pairs(r, 1);
    REQUIRE_EQUAL(bp_pairs_diff(sets[PREVIOUS], sets[CURRENT], sets[BEGUN], r->pairs), BP_ERR_LIMIT);
    REQUIRE(error_is(bp_pairs_error(sets[CURRENT]), "max_pairs", SIZE_MAX));
    REQUIRE_OK(bp_pairs_clear(r->pairs, BP_PAIRS_BETWEEN));
    const bp_status statuses[] = {
        bp_pairs_diff(sets[PREVIOUS], r->pairs, sets[BEGUN], sets[ENDED]),
        bp_pairs_diff(sets[PREVIOUS], sets[CURRENT], sets[BEGUN], sets[BEGUN]),
        bp_pairs_diff(sets[PREVIOUS], sets[CURRENT], sets[PREVIOUS], sets[ENDED]),
        bp_pairs_diff(sets[PREVIOUS], sets[CURRENT], sets[BEGUN], sets[CURRENT]),
        bp_pairs_diff(NULL, sets[CURRENT], sets[BEGUN], sets[ENDED]),
        bp_pairs_diff(sets[PREVIOUS], NULL, sets[BEGUN], sets[ENDED]),
    };
    REQUIRE_ALL(statuses, BP_ERR_ARGUMENT);
    require_outputs_untouched(sets);
    REQUIRE_OK(bp_pairs_diff(sets[PREVIOUS], sets[PREVIOUS], sets[BEGUN], sets[ENDED]));
    REQUIRE(bp_pairs_span(sets[BEGUN]).count == 0 && bp_pairs_span(sets[ENDED]).count == 0);
    close_sets(sets);
}

/* Whole numbers make many spheres touch exactly, and keep the naive test exact. */
TEST(narrowing_keeps_order_and_values) {
    enum { COUNT = 40 };
    bp_sphere spheres[2 * COUNT];
    generator rng = {1};
    for (size_t i = 0; i < COUNT_OF(spheres); i++) {
        for (int axis = 0; axis < 3; axis++) spheres[i].center[axis] = (float)random_below(&rng, 7);
        spheres[i].radius = i == 5 ? INFINITY : (float)random_below(&rng, 4);
    }
    for (uint32_t kind = BP_PAIRS_WITHIN; kind <= BP_PAIRS_BETWEEN; kind++) {
        const bp_sphere *second = spheres + kind * COUNT;
        pair_list expected = {0};
        REQUIRE_OK(bp_pairs_clear(r->pairs, kind));
        for (uint32_t b = COUNT; b-- > 0;)
            for (uint32_t a = 0; a < b + kind; a++) {
                double squared = 0;
                for (int k = 0; k < 3; k++) squared += pow(spheres[a].center[k] - second[b].center[k], 2);
                if (squared <= pow(spheres[a].radius + second[b].radius, 2)) list_append(&expected, a, b);
                REQUIRE_OK(bp_pairs_insert(r->pairs, a, b));
            }
        give_values(r->pairs, 0);
        REQUIRE_OK(bp_pairs_narrow_to_spheres(r->pairs, spheres, COUNT, kind ? second : NULL, kind * COUNT));
        check_set(r->pairs, &expected, true, 0);
        for (uint32_t a = 0; a < COUNT - 1; a++) {
            bool kept = false;
            for (size_t i = 0; i < expected.count; i++)
                kept |= expected.data[i].a == a && expected.data[i].b == COUNT - 1;
            REQUIRE_EQUAL(bp_pairs_contains(r->pairs, a, COUNT - 1), kept);
        }
        list_free(&expected);
    }
}

TEST(narrowing_neither_overflows_nor_underflows) {
    const bp_sphere spheres[] = {{{-3e38F, 0, 0}, 3e38F},
                                 {{3e38F, 0, 0}, 3e38F},
                                 {{3e38F, 0, 0}, 2.9e38F},
                                 {{0, 1e-30F, 0}, 0},
                                 {{0, 3e-30F, 0}, 1e-30F}};
    REQUIRE_OK(bp_pairs_insert(r->pairs, 0, 1));
    REQUIRE_OK(bp_pairs_insert(r->pairs, 0, 2));
    REQUIRE_OK(bp_pairs_insert(r->pairs, 3, 4));
    REQUIRE_OK(bp_pairs_narrow_to_spheres(r->pairs, spheres, COUNT_OF(spheres), NULL, 0));
    REQUIRE_PAIRS(bp_pairs_span(r->pairs), {0, 1});
}

TEST(refused_narrowing_changes_nothing) {
    const bp_sphere good[] = {{{0, 0, 0}, 1}, {{9, 9, 9}, 1}};
    const bp_sphere bad[] = {{{NAN, 0, 0}, 1}, {{0, 0, INFINITY}, 1}, {{0, 0, 0}, -1}, {{0, 0, 0}, NAN}};
    REQUIRE_EQUAL(bp_pairs_narrow_to_spheres(r->pairs, good, 2, good, 2), BP_ERR_ARGUMENT);
    REQUIRE_OK(bp_pairs_clear(r->pairs, BP_PAIRS_BETWEEN));
    REQUIRE_OK(bp_pairs_narrow_to_spheres(r->pairs, NULL, 0, NULL, 0));
    REQUIRE_OK(bp_pairs_insert(r->pairs, 1, 0));
    REQUIRE_OK(bp_pairs_insert(r->pairs, 0, 1));
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        REQUIRE_EQUAL(bp_pairs_narrow_to_spheres(r->pairs, good, 2, (bp_sphere[]){good[0], bad[i]}, 2),
                      BP_ERR_ARGUMENT);
        REQUIRE(error_is(bp_pairs_error(r->pairs), "sphere", 3));
    }
    REQUIRE_EQUAL(bp_pairs_narrow_to_spheres(r->pairs, good, 2, good, 1), BP_ERR_ID);
    REQUIRE(error_is(bp_pairs_error(r->pairs), "sphere", 1));
    REQUIRE_EQUAL(bp_pairs_narrow_to_spheres(r->pairs, good, SIZE_MAX, good, 2), BP_ERR_LIMIT);
    REQUIRE_EQUAL(bp_pairs_narrow_to_spheres(r->pairs, NULL, 2, good, 2), BP_ERR_ARGUMENT);
    REQUIRE_EQUAL(bp_pairs_narrow_to_spheres(NULL, good, 2, good, 2), BP_ERR_ARGUMENT);
    REQUIRE_PAIRS(bp_pairs_span(r->pairs), {1, 0}, {0, 1});
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(differences_in_any_order_and_with_any_allocation_failing),
        CASE(a_refused_difference_changes_nothing),
        CASE(narrowing_keeps_order_and_values),
        CASE(narrowing_neither_overflows_nor_underflows),
        CASE(refused_narrowing_changes_nothing),
    };
    return RUN_TESTS(tests, argc, argv);
}
