/* Names, versions, configuration and kernel choice, for every kind of object. */
#include "support/harness.h"

enum { OBJECT_KINDS = 4 };

/* Creates and destroys one kind of object. A failure must store NULL. */
static bp_status try_creating(int kind, const bp_config *config) {
    static max_align_t stale;
    bp_pairs *set = (void *)&stale;
    bp_sap *sap = (void *)&stale;
    bp_octgrid *grid = (void *)&stale;
    bp_world *world = (void *)&stale;
    const bp_status status = kind == 0   ? bp_pairs_create(config, &set)
                             : kind == 1 ? bp_sap_create(config, &sap)
                             : kind == 2 ? bp_octgrid_create(config, &grid)
                                         : bp_world_create(config, &world);
    const void *made[] = {set, sap, grid, world};
    REQUIRE(made[kind] != &stale && (made[kind] != NULL) == (status == BP_OK));
    if (kind == 0) bp_pairs_destroy(set);
    if (kind == 1) bp_sap_destroy(sap);
    if (kind == 2) bp_octgrid_destroy(grid);
    if (kind == 3) bp_world_destroy(world);
    return status;
}

static void require_creation(const bp_config *config, bp_status expected) {
    for (int kind = 0; kind < OBJECT_KINDS; kind++) REQUIRE_EQUAL(try_creating(kind, config), expected);
}

PLAIN_TEST(the_library_matches_its_headers) {
    REQUIRE_EQUAL(bp_version(), BP_VERSION_MAJOR * 10000 + BP_VERSION_MINOR * 100 + BP_VERSION_PATCH);
}

PLAIN_TEST(every_status_and_kernel_has_a_name_of_its_own) {
    for (int32_t a = BP_OK; a <= BP_ERR_LIMIT; a++)
        for (int32_t b = -1; b < a; b++) REQUIRE(strcmp(bp_status_string(a), bp_status_string(b)) != 0);
    for (int32_t a = BP_KERNEL_BEST; a <= BP_KERNEL_SIMD128; a++)
        for (int32_t b = -1; b < a; b++) REQUIRE(strcmp(bp_kernel_name(a), bp_kernel_name(b)) != 0);
    assert_string_equal(bp_kernel_name(BP_KERNEL_AVX2), "avx2");
    assert_string_equal(bp_kernel_name(BP_KERNEL_SIMD128 + 1), bp_kernel_name(INT32_MIN));
    assert_string_equal(bp_status_string(BP_ERR_LIMIT + 1), bp_status_string(INT32_MIN));
}

PLAIN_TEST(null_and_zero_mean_the_default) {
    require_creation(NULL, BP_OK);
    require_creation(&(bp_config){.size = sizeof(bp_config)}, BP_OK);
    require_creation(&(bp_config){.size = sizeof(bp_config), .threads = 1, .max_pairs = UINT64_MAX}, BP_OK);
}

PLAIN_TEST(a_config_may_be_longer_but_not_shorter) {
    require_creation(&(bp_config){0}, BP_ERR_ARGUMENT);
    require_creation(&(bp_config){.size = sizeof(bp_config) - 1}, BP_ERR_ARGUMENT);
    struct {
        bp_config known;
        unsigned char appended[16];
    } newer = {.known.size = sizeof newer};
    require_creation(&newer.known, BP_OK);
    for (size_t i = 0; i < sizeof newer.appended; i++) {
        newer.appended[i] = 1;
        require_creation(&newer.known, BP_ERR_ARGUMENT);
        newer.appended[i] = 0;
    }
}

TEST(a_config_needs_its_callbacks) {
    const uint32_t size = sizeof(bp_config);
    require_creation(&(bp_config){.size = size, .threads = 2}, BP_ERR_ARGUMENT);
    require_creation(&(bp_config){.size = size, .threads = 2, .scheduler = &(bp_scheduler){0}}, BP_ERR_ARGUMENT);
    require_creation(&(bp_config){.size = size, .allocator = &(bp_allocator){.allocate = r->allocator.allocate}},
                     BP_ERR_ARGUMENT);
    require_creation(&(bp_config){.size = size, .allocator = &(bp_allocator){.release = r->allocator.release}},
                     BP_ERR_ARGUMENT);
    const bp_status without_output[] = {bp_pairs_create(NULL, NULL), bp_sap_create(NULL, NULL),
                                        bp_octgrid_create(NULL, NULL), bp_world_create(NULL, NULL)};
    REQUIRE_ALL(without_output, BP_ERR_ARGUMENT);
}

PLAIN_TEST(creation_survives_a_failure_of_any_allocation) {
    for (int turn = 0; turn < 2 * OBJECT_KINDS; turn++) {
        rig *r = open_rig(turn % 2 ? SHUFFLED_3 : ALONE);
        size_t k = 0;
        do {
            ledger_refuse(&r->books, ++k, SIZE_MAX / 2);
        } while (try_creating(turn / 2, &r->config) == BP_ERR_MEMORY);
        REQUIRE(k > 1);
        REQUIRE_EQUAL(r->books.refusals, k - 1);
        close_rig(r);
    }
}

PLAIN_TEST(a_config_is_copied_with_what_it_points_to) {
    rig *r = open_rig(REVERSED_2);
    r->allocator = (bp_allocator){0};
    r->team.scheduler = (bp_scheduler){0};
    r->config = (bp_config){0};
    scene input = make_scene(uniform_shape, NULL, 50000, 1);
    const size_t requests = r->books.requests;
    REQUIRE_OK(find_scene(r->sap, &input, r->pairs));
    REQUIRE(r->team.runs > 0 && r->books.requests > requests);
    free_scene(&input);
    close_rig(r);
}

PLAIN_TEST(an_absurd_thread_count_is_harmless) {
    rig *r = open_rig(REVERSED_2);
    r->config.threads = UINT32_MAX;
    bp_sap *sap = new_sap(&r->config);
    scene input = make_scene(uniform_shape, NULL, 30000, 1);
    REQUIRE_OK(find_scene(r->sap, &input, r->pairs));
    pair_list expected = list_copy(bp_pairs_span(r->pairs));
    r->books.byte_limit = (size_t)1 << 30;
    check_search(sap, r->pairs, &input, 0, SORTED, list_span(&expected));
    list_free(&expected);
    free_scene(&input);
    bp_sap_destroy(sap);
    close_rig(r);
}

TEST(a_cap_stands_for_its_width) {
    const int widths[] = {
        [BP_KERNEL_BEST] = 1024,  [BP_KERNEL_PLAIN] = 0,  [BP_KERNEL_SSE2] = 128,   [BP_KERNEL_AVX2] = 256,
        [BP_KERNEL_AVX512] = 512, [BP_KERNEL_NEON] = 128, [BP_KERNEL_SIMD128] = 128};
    const kernel_list kernels = usable_kernels();
    bp_octgrid *grid = rig_grid(r);
    bp_world *world = rig_world(r);
    int32_t expected = kernels.ids[kernels.count - 1];
    for (int32_t cap = BP_KERNEL_SIMD128;; cap--) {
        REQUIRE_EQUAL(bp_sap_kernel(r->sap), expected);
        REQUIRE_EQUAL(bp_octgrid_kernel(grid), expected);
        REQUIRE_EQUAL(bp_world_kernel(world), expected);
        if (cap < BP_KERNEL_BEST) break;
        for (size_t k = 0; k < kernels.count; k++)
            if (widths[kernels.ids[k]] <= widths[cap]) expected = kernels.ids[k];
        REQUIRE_OK(bp_sap_cap_kernel(r->sap, cap));
        REQUIRE_OK(bp_octgrid_cap_kernel(grid, cap));
        REQUIRE_OK(bp_world_cap_kernel(world, cap));
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(the_library_matches_its_headers),
        CASE(every_status_and_kernel_has_a_name_of_its_own),
        CASE(null_and_zero_mean_the_default),
        CASE(a_config_may_be_longer_but_not_shorter),
        CASE(a_config_needs_its_callbacks),
        CASE(creation_survives_a_failure_of_any_allocation),
        CASE(a_config_is_copied_with_what_it_points_to),
        CASE(an_absurd_thread_count_is_harmless),
        CASE(a_cap_stands_for_its_width),
    };
    return RUN_TESTS(tests, argc, argv);
}
