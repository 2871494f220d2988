/* The search gives the same result for any thread count and task order. */
#include "support/harness.h"

enum { BIG = 30000 };

/* Compares two crews with one thread, and goes round crews, kernels and deliveries from one call to the next. */
static void check_on_crews(const scene *input, const char *label) {
    static size_t turn;
    rig *alone = open_rig(ALONE);
    DESCRIBE("%s", label);
    REQUIRE_OK(find_scene(alone->sap, input, alone->pairs));
    spot_check_pairs(input, bp_pairs_span(alone->pairs));
    for (size_t repeat = 0; repeat < 2; repeat++, turn++) {
        const crew_kind kind = (crew_kind)(ALONE + 1 + turn % (CREW_KIND_COUNT - 1));
        const delivery way = repeat == 0 ? SORTED : (delivery)(UNORDERED + turn / 2 % 2);
        rig *r = open_rig(kind);
        DESCRIBE("%s, %s, delivery %d", label, crew_name(kind), way);
        REQUIRE_OK(bp_sap_cap_kernel(r->sap, kernel_for_turn(turn)));
        check_search(r->sap, r->pairs, input, 0, way, bp_pairs_span(alone->pairs));
        close_rig(r);
    }
    close_rig(alone);
}

PLAIN_TEST(every_shape) {
    for (size_t s = 0; s < shape_count; s++) {
        scene input = make_scene(shapes[s].make, s % 4 == 1 ? assorted_filter : NULL, BIG, s);
        input.between = s % 3 == 2;
        input.split = BIG / 3;
        input.margin = s % 5 == 0 ? shapes[s].margin : 0;
        check_on_crews(&input, shapes[s].name);
        free_scene(&input);
    }
}

PLAIN_TEST(crowds_that_ignore_each_other) {
    for (size_t f = 0; f < aloof_filter_count; f++) {
        rig *r = open_rig(f % 2 ? POOL_2 : SHUFFLED_3);
        scene input = make_scene(coincident_shape, aloof_filters[f].make, BIG / 2, f);
        add_sociable_boxes(&input, 1);
        DESCRIBE("%s", aloof_filters[f].name);
        REQUIRE_OK(find_scene(r->sap, &input, r->pairs));
        REQUIRE_EQUAL(bp_pairs_span(r->pairs).count, input.count - 1);
        spot_check_pairs(&input, bp_pairs_span(r->pairs));
        free_scene(&input);
        close_rig(r);
    }
}

PLAIN_TEST(only_large_searches_use_the_scheduler) {
    rig *r = open_rig(REVERSED_2);
    scene input = make_scene(uniform_shape, NULL, 100000, 1);
    REQUIRE_OK(bp_sap_find(r->sap, input.boxes, NULL, 1000, r->pairs));
    REQUIRE_EQUAL(r->team.runs, 0);
    REQUIRE_OK(find_scene(r->sap, &input, r->pairs));
    REQUIRE(r->team.runs > 0);

    r->team.runs = 0;
    r->config.threads = 1;
    bp_sap *single = new_sap(&r->config);
    bp_pairs *pairs = new_pairs(&r->config);
    REQUIRE_OK(find_scene(single, &input, pairs));
    REQUIRE_EQUAL(r->team.runs, 0);
    REQUIRE(same_pairs(bp_pairs_span(r->pairs), bp_pairs_span(pairs)));
    bp_pairs_destroy(pairs);
    bp_sap_destroy(single);
    free_scene(&input);
    close_rig(r);
}

static _Thread_local bool is_caller;

static int BP_CALL count_on_caller(void *total, const bp_pair *pairs, size_t count) {
    REQUIRE(is_caller);
    return count_pairs(total, pairs, count);
}

PLAIN_TEST(visitors_run_on_the_calling_thread) {
    rig *r = open_rig(POOL_4);
    scene input = make_scene(uniform_shape, NULL, BIG, 1);
    input.margin = 0.75F;
    uint64_t visited = 0;
    is_caller = true;
    REQUIRE_OK(visit_scene(r->sap, &input, count_on_caller, &visited));
    REQUIRE_OK(find_scene(r->sap, &input, r->pairs));
    REQUIRE_EQUAL(visited, bp_pairs_span(r->pairs).count);
    free_scene(&input);
    close_rig(r);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(every_shape),
        CASE(crowds_that_ignore_each_other),
        CASE(only_large_searches_use_the_scheduler),
        CASE(visitors_run_on_the_calling_thread),
    };
    return RUN_TESTS(tests, argc, argv);
}
