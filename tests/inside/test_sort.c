/* The sort of pairs against qsort, on every kernel and every one of its ways. */
#include "support/harness.h"

#include "base/pair_list.h"
#include "kernels/kernel.h"
#include "sort/counters.h"
#include "sort/sort.h"

#define COUNTED(name) bp_atomic_load(&bp_sort_counters.name)

typedef bp_pair pair_maker(generator *rng, uint32_t count);

static bp_pair below(generator *rng, size_t a_limit, size_t b_limit) {
    const uint32_t a = random_below(rng, a_limit);
    return (bp_pair){a, random_below(rng, b_limit)};
}

static bp_pair dense(generator *rng, uint32_t count) { return below(rng, count / 4 + 1, count); }
static bp_pair sparse(generator *rng, uint32_t count) { return below(rng, UINT32_MAX - count, UINT32_MAX); }
static bp_pair repeated(generator *rng, uint32_t count) { return below(rng, 3, 1 + count % 3); }
static bp_pair widest_keys(generator *rng, uint32_t count) { return below(rng, 1 + count % 2, INT32_MAX); }

/* As in a mesh: partners have ids near each other. */
static bp_pair clustered(generator *rng, uint32_t count) {
    const bp_pair pair = below(rng, count / 200 + 1, 300);
    return (bp_pair){pair.a + 0xABC00000U, pair.b + 100000 * (pair.a % 7)};
}

static bp_pair one_long_row(generator *rng, uint32_t count) {
    return one_in(rng, 10) ? dense(rng, count) : below(rng, 1, count);
}

static bp_pair every_magnitude(generator *rng, uint32_t count) {
    const size_t a_limit = (size_t)1 << random_below(rng, 32);
    return below(rng, count % 2 ? a_limit : 1, (size_t)1 << random_below(rng, 31 + count % 2));
}

static void check_sort(bp_context *context, int32_t kernel, pair_maker *make, uint32_t count) {
    generator rng = {count};
    bp_pair *pairs = new_array(count, sizeof *pairs);
    for (size_t i = 0; i < count; i++) pairs[i] = make(&rng, count);
    pair_list expected = list_copy((bp_pair_span){pairs, count});
    list_sort(&expected);
    bp_buffer scratch = {0};
    REQUIRE(bp_sort_pairs(context, &bp_select_kernel(kernel)->key_placer, pairs, count, BP_UNKNOWN_LIMITS, &scratch));
    REQUIRE(same_pairs((bp_pair_span){pairs, count}, list_span(&expected)));
    bp_buffer_free(&context->heap, &scratch);
    list_free(&expected);
    free(pairs);
}

static void check_sizes(crew_kind kind, const uint32_t *counts, size_t size_count) {
    pair_maker *const makers[] = {dense, sparse, repeated, widest_keys, clustered, one_long_row, every_magnitude};
    const kernel_list kernels = usable_kernels();
    rig *r = open_rig(kind);
    bp_status status;
    bp_context *context = bp_object_create(&r->config, sizeof *context, &status);
    REQUIRE_OK(status);
    for (size_t k = 0; k < kernels.count; k++) {
        for (size_t i = 0; i < COUNT_OF(makers) * size_count; i++) {
            DESCRIBE("kernel %d, maker %zu, %u pairs", kernels.ids[k], i / size_count, counts[i % size_count]);
            check_sort(context, kernels.ids[k], makers[i / size_count], counts[i % size_count]);
        }
    }
    bp_object_destroy(context, sizeof *context);
    close_rig(r);
}

PLAIN_TEST(every_way_sorts) {
    const uint32_t counts[] = {1, 24, 25, 31, 32, 33, 63, 64, 65, 127, 128, 129, 257, 1000, 3001, 20000};
    bp_sort_counters = (bp_sort_counts){0};
    check_sizes(ALONE, counts, COUNT_OF(counts));
    REQUIRE(COUNTED(keys_by_rank) > 0 && COUNTED(keys_by_digits) > 0);
    REQUIRE(COUNTED(short_runs) > COUNTED(short_runs_on_every_digit) && COUNTED(short_runs_on_every_digit) > 0);
    REQUIRE_EQUAL(COUNTED(keys_by_quicksort) > 0, bp_select_kernel(BP_KERNEL_BEST)->key_placer.quicksort != NULL);
}

PLAIN_TEST(tasks_share_the_splits) {
    const uint32_t counts[] = {49, 200, 2001};
    bp_shrunk = true;
    for (crew_kind kind = REVERSED_2; kind < CREW_KIND_COUNT; kind++) {
        bp_sort_counters = (bp_sort_counts){0};
        check_sizes(kind, counts, COUNT_OF(counts));
        REQUIRE(COUNTED(threaded_splits) > 0 && COUNTED(inner_splits) > 0);
    }
    bp_shrunk = false;
}

PLAIN_TEST(bins_are_counted_if_their_estimates_fall_short) {
    const uint32_t counts[] = {60, 100, 150, 200, 700, 2001};
    bp_shrunk = true;
    bp_sort_counters = (bp_sort_counts){0};
    check_sizes(ALONE, counts, COUNT_OF(counts));
    bp_shrunk = false;
    REQUIRE(COUNTED(estimates_met) > 0 && COUNTED(estimates_missed) > 0);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {CASE(every_way_sorts), CASE(tasks_share_the_splits),
                                       CASE(bins_are_counted_if_their_estimates_fall_short)};
    return RUN_TESTS(tests, argc, argv);
}
