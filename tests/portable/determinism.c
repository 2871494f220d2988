/* One scripted scene gives one hash of pairs, events and query results, on every platform, kernel and thread count.
 *
 * Every result is also checked against an oracle before it is hashed. So if only the hash differs, and does so
 * everywhere, either the script or the rounding of a query has changed, and the new value can be pinned. */
#include "support/crew.h"
#include "support/model_queries.h"
#include "support/require.h"
#include "support/searches.h"
#include "support/story.h"

#include <inttypes.h>

#define PINNED_HASH UINT64_C(0x788E74AC2890ECDA)
/* Of scopes, visits, batches, partners and the box helpers. */
#define PINNED_BATCH_HASH UINT64_C(0xDC37A41AB3A4C0CB)

enum { LARGE_COUNT = 24000, SMALL_COUNT = 600, THREADED_BATCH = 520 };

static uint64_t hash_searches(const bp_config *config, int32_t kernel, const scene *input, bp_pair_span expected) {
    bp_sap *sap = new_sap(config);
    bp_pairs *pairs = new_pairs(config);
    bp_octgrid *grid = NULL;
    REQUIRE_OK(bp_sap_cap_kernel(sap, kernel));
    check_search(sap, pairs, input, 0, SORTED, expected);
    uint64_t hash = fold_pairs(0, bp_pairs_span(pairs));

    REQUIRE_OK(bp_octgrid_create(config, &grid));
    REQUIRE_OK(bp_octgrid_cap_kernel(grid, kernel));
    REQUIRE_OK(
        bp_octgrid_look_at(grid, (float[3]){20, 21, 22}, (float[3]){3, 5, 7}, (float[3]){0, 1, 0}, BP_RIGHT_HANDED));
    bp_octgrid_reset(grid);
    REQUIRE_OK(bp_octgrid_find(grid, input->boxes, input->filters, input->count, pairs));
    REQUIRE(same_pairs(bp_pairs_span(pairs), expected));
    REQUIRE_OK(bp_octgrid_set_flags(grid, BP_BY_CENTER));
    REQUIRE_OK(bp_octgrid_find(grid, input->boxes, input->filters, input->count, pairs));
    hash = fold_pairs(hash, bp_pairs_span(pairs));

    bp_octgrid_destroy(grid);
    bp_pairs_destroy(pairs);
    bp_sap_destroy(sap);
    return hash;
}

static uint64_t hash_world(const bp_config *config, int32_t kernel, size_t count, const episode *script,
                           size_t length) {
    story plot = {{count}, mixed_shape, assorted_filter, 0.125F, READ_ALWAYS, count == SMALL_COUNT, 0, false};
    bp_world *world = NULL;
    REQUIRE_OK(bp_world_create(config, &world));
    REQUIRE_OK(bp_world_cap_kernel(world, kernel));
    model m = model_open(world, count, true, 0);
    for (size_t i = 0; i < length; i++) play_episode(&m, &plot, script[i]);
    uint64_t hash = m.digest;
    for (int i = 0; plot.queries && i < 10; i++) hash = fold(hash, check_random_queries(&m, &plot.rng));
    model_close(&m);
    bp_world_destroy(world);
    return hash;
}

static uint64_t fold_box(uint64_t hash, const bp_aabb *box) {
    for (int axis = 0; axis < 3; axis++)
        hash = fold(hash, (uint64_t)bits_of_float(box->min[axis]) << 32 | bits_of_float(box->max[axis]));
    return hash;
}

static uint64_t hash_box_helpers(void) {
    generator rng = {1};
    uint64_t hash = 0;
    for (int i = 0; i < 200; i++) {
        float matrix[16] = {[15] = 1};
        for (size_t column = 0; column < 4; column++) random_vector(&rng, -9, 9, &matrix[4 * column]);
        bp_aabb box;
        REQUIRE_OK(bp_aabbs_from_spheres(&(bp_sphere){{matrix[0], matrix[1], matrix[2]}, 0.1F}, 1, &box));
        hash = fold_box(hash, &box);
        REQUIRE_OK(bp_aabbs_transform(&box, 1, matrix, 1, &box));
        hash = fold_box(hash, &box);
        const double edges[] = {box.min[0], box.min[1], box.min[2], box.max[0], box.max[1], box.max[2]};
        REQUIRE_OK(bp_aabbs_from_doubles(edges, 1, (double[3]){0.1, -1e5, 1e-20}, &box));
        hash = fold_box(hash, &box);
    }
    return hash;
}

static uint64_t hash_batches(const bp_config *config, int32_t kernel) {
    const episode script[] = {FILL, REST, MARGIN, TRICKLE, REGULARS, CHURN};
    story plot = {.rng = {2}, .shape = mixed_shape, .filter = assorted_filter, .margin = 0.125F};
    bp_world *world = NULL;
    REQUIRE_OK(bp_world_create(config, &world));
    REQUIRE_OK(bp_world_cap_kernel(world, kernel));
    model m = model_open(world, SMALL_COUNT / 2, true, 0);
    uint64_t hash = hash_box_helpers();
    for (size_t i = 0; i < COUNT_OF(script); i++) {
        play_episode(&m, &plot, script[i]);
        hash = fold(hash, check_random_scoped_queries(&m, &plot.rng, i == 4 ? THREADED_BATCH : 1 + 5 * i));
    }
    model_close(&m);
    bp_world_destroy(world);
    return hash;
}

static bool hash_is_pinned(crew_kind kind, int32_t kernel, const scene *input, bp_pair_span expected) {
    const episode brief[] = {FILL, BURST, FLICKER};
    const episode varied[] = {FILL,  REST,     TRICKLE, REGULARS, CHURN, MARGIN,
                              BURST, REFILTER, FLICKER, CULL,     FILL,  SURGE};
    crew team;
    crew_open(&team, kind);
    DESCRIBE("%s, %s", bp_kernel_name(kernel), crew_name(kind));
    uint64_t hash = hash_searches(&team.config, kernel, input, expected);
    hash = fold(hash, hash_world(&team.config, kernel, LARGE_COUNT, brief, COUNT_OF(brief)));
    hash = fold(hash, hash_world(&team.config, kernel, SMALL_COUNT, varied, COUNT_OF(varied)));
    const uint64_t batch_hash = hash_batches(&team.config, kernel);
    REQUIRE(kind == ALONE || team.runs > 0);
    crew_close(&team);
    printf("%s: %016" PRIX64 " %016" PRIX64 "\n", case_description(), hash, batch_hash);
    return hash == PINNED_HASH && batch_hash == PINNED_BATCH_HASH;
}

int main(void) {
    scene input = make_scene(mixed_shape, assorted_filter, LARGE_COUNT, 1);
    pair_list expected = true_pairs(&input);
    const kernel_list kernels = usable_kernels();
    const crew_kind threaded[] = {SHUFFLED_3, POOL_4};
    size_t mismatches = 0;
    for (size_t k = 0; k < kernels.count; k++)
        mismatches += !hash_is_pinned(ALONE, kernels.ids[k], &input, list_span(&expected));
    for (size_t i = 0; i < COUNT_OF(threaded); i++)
        mismatches += !hash_is_pinned(threaded[i], BP_KERNEL_BEST, &input, list_span(&expected));
    list_free(&expected);
    free_scene(&input);
    print_usable_kernels();
    REQUIRE_EQUAL(mismatches, 0);
    return 0;
}
