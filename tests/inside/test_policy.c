/* The world's choices, given numbers. */
#include "support/harness.h"
#include "world/policy.h"

static bp_update_counts moves(uint64_t edits) {
    return (bp_update_counts){.boxes = 100000, .pairs = 100000, .edits = edits, .knows_every_pair = true};
}

PLAIN_TEST(few_edits_are_probed_and_many_are_searched) {
    for (uint64_t edits = 1; edits <= 100000; edits *= 10) {
        const bp_update_counts counts = moves(edits);
        REQUIRE_EQUAL(bp_choose_route(&counts), edits < 100000 ? BP_ROUTE_FEW : BP_ROUTE_ALL);
    }
    bp_update_counts counts = moves(30000);
    REQUIRE_EQUAL(bp_choose_route(&counts), BP_ROUTE_FEW);
    counts.irregular_moves = counts.edits;
    REQUIRE_EQUAL(bp_choose_route(&counts), BP_ROUTE_ALL);
    counts = moves(30000);
    counts.skin_lives[BP_ROUTE_ALL] = 64;
    REQUIRE_EQUAL(bp_choose_route(&counts), BP_ROUTE_ALL);
    counts = moves(1);
    counts.margin_changed = true;
    REQUIRE_EQUAL(bp_choose_route(&counts), BP_ROUTE_ALL);
}

PLAIN_TEST(slow_probes_are_tried_again_only_for_far_fewer_edits) {
    for (uint64_t edits = 100; edits <= 1000; edits *= 10) {
        bp_update_counts counts = moves(edits);
        counts.penalty = bp_penalty_for_slow_probes(1000);
        REQUIRE_EQUAL(bp_choose_route(&counts), edits == 1000 ? BP_ROUTE_ALL : BP_ROUTE_FEW);
    }
}

static bp_skin_plan plan_for(bp_motion motion, bp_update_counts counts) {
    return bp_plan_skin(&motion, &(bp_skin_record){0}, &counts, counts.boxes);
}

PLAIN_TEST(a_skin_follows_the_speed_and_must_last) {
    const bp_update_counts all = moves(100000);
    const bp_motion slow = {.size = 1, .speed = 0.001, .late_stray = INFINITY};
    REQUIRE(plan_for(slow, all).skin == 0.064 && plan_for(slow, all).sorts);
    REQUIRE(plan_for((bp_motion){.size = 1, .speed = 0.02, .late_stray = INFINITY}, all).skin == 0.25);
    REQUIRE(plan_for((bp_motion){.size = 1, .speed = 0.1, .late_stray = 0.6}, all).skin == 0);
    REQUIRE(plan_for((bp_motion){.size = 1, .speed = 0.1, .late_stray = 0.2}, all).skin == 0.25);
    REQUIRE(plan_for((bp_motion){.late_stray = INFINITY}, all).skin == 0);

    const bp_motion cargo = {.size = 1, .speed = 0.001, .common_speed = 5, .late_stray = 0};
    REQUIRE(plan_for(cargo, all).skin > 0 && plan_for(cargo, moves(50000)).skin == 0);
    bp_update_counts churn = all;
    churn.adds_and_removes = 4000;
    REQUIRE(plan_for(slow, churn).skin == 0);
}

PLAIN_TEST(lists_that_do_not_pay_are_tried_ever_more_rarely) {
    const bp_skin_work calm = {.boxes = 1000, .pairs = 5000, .tested = 500};
    bp_skin_record record = {0};
    for (uint32_t round = 0; round < 10; round++) {
        bp_skin_record_list(&record, 1000, 8000);
        for (uint32_t update = 0; update < (round < 9 ? 1 : 10); update++) bp_skin_record_step(&record, &calm);
        bp_skin_record_end(&record, BP_LIST_SPENT);
        REQUIRE_EQUAL(record.pause.left, round == 9 ? 0 : round < 6 ? 16U << round : 1024);
    }
}

PLAIN_TEST(a_steady_stream_of_new_boxes_stops_being_a_burst) {
    uint32_t usual = 0;
    REQUIRE(bp_weigh_new_boxes(&usual, 1000));
    for (int update = 0; update < 4; update++) bp_weigh_new_boxes(&usual, 1000);
    REQUIRE(!bp_weigh_new_boxes(&usual, 1000));
}

PLAIN_TEST(zones_pause_when_they_keep_ending) {
    bp_zone_record record = {0};
    for (int update = 0; update < 10; update++) bp_weigh_zones(&record, &(bp_zone_counts){1000, 100, 0, 1000, 100});
    REQUIRE_EQUAL(record.pause.left, 0);
    for (int update = 0; update < 3; update++) bp_weigh_zones(&record, &(bp_zone_counts){1000, 900, 0, 1000, 900});
    REQUIRE(record.pause.left > 0);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(few_edits_are_probed_and_many_are_searched),
        CASE(slow_probes_are_tried_again_only_for_far_fewer_edits),
        CASE(a_skin_follows_the_speed_and_must_last),
        CASE(lists_that_do_not_pay_are_tried_ever_more_rarely),
        CASE(a_steady_stream_of_new_boxes_stops_being_a_burst),
        CASE(zones_pause_when_they_keep_ending),
    };
    return RUN_TESTS(tests, argc, argv);
}
