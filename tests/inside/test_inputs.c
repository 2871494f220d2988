/* Arrays, spheres and meshes against brute force, under the library's assertions. */
#include "neighbors/counters.h"
#include "support/harness.h"
#include "support/meetings.h"
#include "support/trials.h"
#include "sweep/counters.h"

static void relent(void *user) {
    rig *r = user;
    REQUIRE(r->books.refusals > 0 && r->books.refuse_first > 0);
    ledger_relent(&r->books);
}

static trial_run open_run(rig *r, size_t most) {
    trial_run run = {.sap = r->sap, .pairs = r->pairs, .most = most, .relent = relent, .user = r};
    REQUIRE_OK(bp_neighbors_create(&r->config, &run.neighbors));
    return run;
}

/* One search serves them all, so what a trial leaves behind meets the next. Returns how often it used its threads. */
static size_t run_trials(input_trial *trial, crew_kind kind, size_t most, size_t count) {
    rig *r = open_rig(kind);
    trial_run run = open_run(r, most);
    size_t pairs = 0;
    for (size_t turn = 0; turn < count; turn++) {
        DESCRIBE("%s, up to %zu, turn %zu", crew_name(kind), most, turn);
        run.rng = (generator){fold(fold(kind, most), turn)};
        pairs += trial(&run);
        if (turn % 16 == 15) REQUIRE_OK(bp_sap_trim(r->sap));
    }
    REQUIRE(pairs > count * most / 8);
    const size_t runs = r->team.runs;
    bp_neighbors_destroy(run.neighbors);
    close_rig(r);
    return runs;
}

static void check_every_size(input_trial *trial) {
    const char *more = getenv("BP_TRIAL_ROUNDS");
    const size_t rounds = more ? strtoul(more, NULL, 10) : 1;
    run_trials(trial, ALONE, 12, 200 * rounds);
    run_trials(trial, ALONE, 300, 40 * rounds);
    run_trials(trial, ALONE, 1000, 4 * rounds);
    bp_shrunk = true;
    const size_t threaded =
        run_trials(trial, SHUFFLED_3, 100, 100 * rounds) + run_trials(trial, POOL_4, 300, 10 * rounds);
    bp_shrunk = false;
    REQUIRE(threaded > 0);
}

PLAIN_TEST(boxes_match_brute_force) { check_every_size(try_boxes); }
PLAIN_TEST(spheres_match_brute_force) { check_every_size(try_spheres); }
PLAIN_TEST(nearest_points_match_brute_force) { check_every_size(try_nearest); }
PLAIN_TEST(meshes_match_brute_force) { check_every_size(try_mesh); }

typedef struct cloud_cost {
    size_t pairs, compared, sifted, doubtful;
} cloud_cost;

/* Points with about ten neighbours each. Every `stray`-th is moved `away` along x. */
static cloud_cost search_cloud(rig *r, double unit, size_t stray, double away) {
    enum { COUNT = 8000 };
    generator rng = {1};
    double *centers = new_array(COUNT, 3 * sizeof(double));
    for (size_t i = 0; i < 3 * (size_t)COUNT; i++)
        centers[i] = unit * (random_between(&rng, 0, 15) + (i % (3 * stray) == 0 ? away : 0));
    const bp_sphere_array cloud = {
        .size = sizeof cloud, .type = BP_DOUBLE, .radius = unit / 2, .centers = centers, .count = COUNT};
    const cloud_cost before = {0, bp_sweep_counters.compared.value, bp_neighbor_counters.sifted.value,
                               bp_neighbor_counters.doubtful.value};
    meeting_list found = {0};
    REQUIRE_OK(bp_sap_visit_spheres(r->sap, &cloud, NULL, NULL, collect_meetings, &found));
    const cloud_cost cost = {found.count, bp_sweep_counters.compared.value - before.compared,
                             bp_neighbor_counters.sifted.value - before.sifted,
                             bp_neighbor_counters.doubtful.value - before.doubtful};
    free(found.data);
    free(centers);
    return cost;
}

TEST(streamed_doubles_cost_the_same_at_any_scale_and_distance) {
    const cloud_cost usual = search_cloud(r, 1, 1, 0);
    const cloud_cost costs[] = {usual,
                                search_cloud(r, 1, 1, 1e12),
                                search_cloud(r, 1e-100, 1, 0),
                                search_cloud(r, 1e100, 1, 0),
                                search_cloud(r, 1, 1000, 1e30),
                                search_cloud(r, 1, 2, 1e12)};
    for (size_t i = 0; i < COUNT_OF(costs); i++) {
        const cloud_cost cost = costs[i];
        DESCRIBE("cloud %zu: %zu pairs, %zu compared, %zu sifted, %zu doubtful", i, cost.pairs, cost.compared,
                 cost.sifted, cost.doubtful);
        REQUIRE(cost.pairs > 15000 && cost.sifted > cost.pairs && cost.sifted < 5 * cost.pairs / 2);
        REQUIRE(cost.compared < 2 * usual.compared);
        /* The last has two clouds, and floats can serve only one. */
        REQUIRE(cost.doubtful < cost.sifted / 100 || i + 1 == COUNT_OF(costs));
    }
}

/* Refuses each request of one trial in turn. */
static void fail_every_allocation(input_trial *trial, uint64_t seed) {
    bool refused = true;
    for (size_t turn = 0; refused; turn++) {
        rig *r = open_rig(seed % 4 == 0 ? REVERSED_2 : ALONE);
        trial_run run = open_run(r, 40);
        run.rng = (generator){seed};
        DESCRIBE("seed %u, turn %zu", (unsigned)seed, turn);
        ledger_refuse(&r->books, 1 + turn, seed % 2 ? SIZE_MAX / 2 : 1);
        trial(&run);
        refused = r->books.refusals > 0;
        bp_neighbors_destroy(run.neighbors);
        close_rig(r);
    }
}

PLAIN_TEST(any_allocation_may_fail) {
    bp_shrunk = true;
    for (uint64_t seed = 0; seed < 12; seed++) {
        fail_every_allocation(try_boxes, seed);
        fail_every_allocation(try_spheres, seed);
        fail_every_allocation(try_nearest, seed);
        fail_every_allocation(try_mesh, seed);
    }
    bp_shrunk = false;
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(boxes_match_brute_force),          CASE(spheres_match_brute_force),
        CASE(meshes_match_brute_force),         CASE(streamed_doubles_cost_the_same_at_any_scale_and_distance),
        CASE(nearest_points_match_brute_force), CASE(any_allocation_may_fail),
    };
    return RUN_TESTS(tests, argc, argv);
}
