/* Runs a search on OpenMP's threads. Any job system with a parallel loop plugs in the same way. */
#include "example.h"

#include <omp.h>
#include <string.h>

enum { BOXES = 200000 };

static void BP_CALL run_with_openmp(void *user, void(BP_CALL *task)(void *, uint32_t), void *context, uint32_t count) {
    *(size_t *)user += count;
    int index; /* signed and declared here for MSVC's OpenMP 2.0 */
#pragma omp parallel for schedule(dynamic)
    for (index = 0; index < (int)count; index++) task(context, (uint32_t)index);
}

static bp_pairs *find_pairs(const bp_config *config, const bp_aabb *boxes) {
    bp_sap *sap;
    bp_pairs *pairs;
    check(bp_sap_create(config, &sap));
    check(bp_pairs_create(config, &pairs));
    check(bp_sap_find(sap, boxes, NULL, BOXES, pairs));
    bp_sap_destroy(sap);
    return pairs;
}

int main(void) {
    bp_aabb *boxes = allocate(BOXES, sizeof *boxes);
    uint64_t random = 1;
    for (int i = 0; i < BOXES; i++) {
        float center[3];
        for (int axis = 0; axis < 3; axis++) center[axis] = random_between(&random, 0, 100);
        check(bp_aabb_from_sphere(center, 0.5F, &boxes[i]));
    }

    if (omp_get_max_threads() < 2) omp_set_num_threads(2); /* with one thread, the scheduler would not be called */
    size_t tasks = 0;
    const bp_scheduler scheduler = {run_with_openmp, &tasks};
    const bp_config config = {
        .size = sizeof config, .threads = (uint32_t)omp_get_max_threads(), .scheduler = &scheduler};

    bp_pairs *parallel = find_pairs(&config, boxes);
    bp_pairs *serial = find_pairs(NULL, boxes);
    const bp_pair_span found = bp_pairs_span(parallel);
    const bp_pair_span expected = bp_pairs_span(serial);
    require(tasks > 0, "the scheduler was not used");
    require(found.count == expected.count && memcmp(found.data, expected.data, found.count * sizeof(bp_pair)) == 0,
            "threads changed the result");
    printf("%zu pairs from %zu tasks on %u threads, the same as on one\n", found.count, tasks,
           (unsigned)config.threads);

    bp_pairs_destroy(parallel);
    bp_pairs_destroy(serial);
    free(boxes);
    return 0;
}
