#include "harness.h"

#include <pthread.h>

rig *open_rig(crew_kind kind) {
    rig *r = new_array(1, sizeof *r);
    crew_open(&r->team, kind);
    r->allocator = ledger_allocator(&r->books);
    r->config = r->team.config;
    r->config.allocator = &r->allocator;
    r->sap = new_sap(&r->config);
    r->pairs = new_pairs(&r->config);
    return r;
}

void close_rig(rig *r) {
    bp_sap_destroy(r->sap);
    bp_pairs_destroy(r->pairs);
    bp_octgrid_destroy(r->grid);
    bp_world_destroy(r->world);
    crew_close(&r->team);
    REQUIRE_EQUAL(r->books.bytes, 0);
    free(r);
}

bp_octgrid *rig_grid(rig *r) {
    bp_octgrid_destroy(r->grid);
    REQUIRE_OK(bp_octgrid_create(&r->config, &r->grid));
    return r->grid;
}

bp_world *rig_world(rig *r) {
    bp_world_destroy(r->world);
    REQUIRE_OK(bp_world_create(&r->config, &r->world));
    return r->world;
}

void limit_pairs(rig *r, uint64_t max_pairs) {
    r->config.max_pairs = max_pairs;
    bp_pairs_destroy(r->pairs);
    r->pairs = new_pairs(&r->config);
}

void run_on_rig(void (*test)(rig *r)) {
    *case_description() = '\0';
    rig *r = open_rig(ALONE);
    test(r);
    close_rig(r);
}

static void fail_current_test(void) { fail(); }

void prepare_tests(int argc, char **argv) {
    on_failure(fail_current_test);
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    print_usable_kernels();
}

size_t first_other_status(const bp_status *statuses, size_t count, bp_status expected) {
    size_t i = 0;
    while (i < count && statuses[i] == expected) i++;
    return i;
}

bool error_is(bp_error error, const char *word, size_t index) {
    if (*error.message && strstr(error.message, word) && error.index == index) return true;
    print_error("the error is \"%s\" at %zu\n", error.message, error.index);
    return false;
}

bp_aabb bad_box(size_t i) {
    bp_aabb box = unit_cube();
    if (i < 6) (i < 3 ? box.min : box.max)[i % 3] = i % 2 ? NAN : -NAN;
    if (i >= 6) box.min[i % 3] = i < 9 ? 1 + FLT_EPSILON : INFINITY;
    return box;
}

const char *bad_box_word(size_t i) { return i < 6 ? "NaN" : "min"; }

const float identity_matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

void bad_matrix(size_t i, float out[16]) {
    memcpy(out, identity_matrix, sizeof identity_matrix);
    if (i < 16) out[i] = i % 2 ? NAN : INFINITY;
    if (i >= 16) out[4 * (i - 16) + 3] = 0.5F;
}

const float bad_lengths[5] = {-1, -FLT_TRUE_MIN, INFINITY, -INFINITY, NAN};

typedef struct worker {
    pthread_t thread;
    void (*job)(void *argument, size_t index);
    void *argument;
    size_t index;
} worker;

static void *work(void *self) {
    const worker *me = self;
    me->job(me->argument, me->index);
    return NULL;
}

void run_on_threads(void (*job)(void *argument, size_t index), void *argument, size_t count) {
    worker *workers = new_array(count, sizeof *workers);
    on_failure(NULL); /* cmocka cannot leave a test from another thread */
    for (size_t i = 0; i < count; i++) {
        workers[i] = (worker){.job = job, .argument = argument, .index = i};
        REQUIRE(pthread_create(&workers[i].thread, NULL, work, &workers[i]) == 0);
    }
    for (size_t i = 0; i < count; i++) REQUIRE(pthread_join(workers[i].thread, NULL) == 0);
    on_failure(fail_current_test);
    free(workers);
}
