/* Arrays, spheres and meshes against brute force, under the library's assertions. */
#include "base/check.h"
#include "support/harness.h"
#include "support/trials.h"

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
    (void)threaded;
}

PLAIN_TEST(boxes_match_brute_force) { check_every_size(try_boxes); }
PLAIN_TEST(spheres_match_brute_force) { check_every_size(try_spheres); }
PLAIN_TEST(meshes_match_brute_force) { check_every_size(try_mesh); }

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
        fail_every_allocation(try_mesh, seed);
    }
    bp_shrunk = false;
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(boxes_match_brute_force),
        CASE(spheres_match_brute_force),
        CASE(meshes_match_brute_force),
        CASE(any_allocation_may_fail),
    };
    return RUN_TESTS(tests, argc, argv);
}
