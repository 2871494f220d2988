/* Arrays that end at, or start after, a page that may not be touched. Inputs are read-only, and gone after the call. */
#include "support/world_steps.h"

#include <sys/mman.h>
#include <unistd.h>

typedef struct fence {
    bool at_start; /* else arrays end at their guard */
    size_t count;
    struct {
        char *start;
        size_t size;
    } mappings[16];
} fence;

/* A guarded copy of data, or writable room if data is NULL. */
static void *guarded(fence *f, const void *data, size_t size) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t usable = (size / page + 1) * page;
    char *start = mmap(NULL, usable + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(start != MAP_FAILED && f->count < COUNT_OF(f->mappings));
    REQUIRE(mprotect(start + page, usable, PROT_READ | PROT_WRITE) == 0);
    f->mappings[f->count].start = start;
    f->mappings[f->count++].size = usable + 2 * page;
    char *array = start + page + (f->at_start ? 0 : usable - size);
    if (!data) return array;
    memcpy(array, data, size);
    REQUIRE(mprotect(start + page, usable, PROT_READ) == 0);
    return array;
}

static void unmap_all(fence *f) {
    for (size_t i = 0; i < f->count; i++) REQUIRE(munmap(f->mappings[i].start, f->mappings[i].size) == 0);
    f->count = 0;
}

static scene guarded_scene(fence *f, scene input) {
    input.boxes = guarded(f, input.boxes, input.count * sizeof(bp_aabb));
    if (input.filters) input.filters = guarded(f, input.filters, input.count * sizeof(bp_filter));
    return input;
}

static void check_searches(rig *r, fence *f, const scene *input, bp_pair_span expected) {
    const scene safe = guarded_scene(f, *input);
    for (int32_t axis = input->count > 5000 ? BP_AXIS_AUTO : BP_AXIS_VARIANCE; axis <= BP_AXIS_AUTO; axis++) {
        REQUIRE_OK(bp_sap_set_axis(r->sap, axis));
        check_search(r->sap, r->pairs, &safe, 0, input->count % 2 ? SORTED : STREAMED, expected);
    }
    REQUIRE_OK(bp_sap_find_between(r->sap, safe.boxes, NULL, safe.count, safe.boxes, NULL, safe.count, r->pairs));
    REQUIRE(bp_pairs_span(r->pairs).count >= 2 * expected.count + safe.count);

    REQUIRE_OK(bp_octgrid_set_view(r->grid, guarded(f, identity_matrix, sizeof identity_matrix)));
    REQUIRE_OK(bp_octgrid_set_flags(r->grid, BP_BY_CENTER));
    REQUIRE_OK(bp_octgrid_find(r->grid, safe.boxes, safe.filters, safe.count, r->pairs));
    REQUIRE_OK(bp_octgrid_set_flags(r->grid, 0));
    REQUIRE_OK(bp_octgrid_find(r->grid, safe.boxes, safe.filters, safe.count, r->pairs));
    REQUIRE(same_pairs(bp_pairs_span(r->pairs), expected));
    unmap_all(f);
}

static float BP_CALL count_hit(void *hits, uint32_t id, float t) {
    (void)id;
    (void)t;
    ++*(size_t *)hits;
    return INFINITY;
}

/* Each query finds every box, so it fills its output to the last byte. */
static void check_queries(const bp_world *world, fence *f, size_t count) {
    const bp_aabb everything = cube(-1000, 1000);
    const float camera[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1000};
    const bp_aabb *box = guarded(f, &everything, sizeof everything);
    const float *point = guarded(f, everything.max, sizeof everything.max);
    const bp_plane *plane = guarded(f, &(bp_plane){{1, 0, 0}, 1000}, sizeof *plane);
    uint32_t *ids = guarded(f, NULL, count * sizeof *ids);
    float *distances = guarded(f, NULL, count * sizeof *distances);
    size_t found[7] = {0};
    size_t ray_hits = 0;
    REQUIRE_OK(bp_world_ids(world, ids, count, &found[0]));
    REQUIRE_OK(bp_world_query_box(world, box, UINT64_MAX, ids, count, &found[1]));
    REQUIRE_OK(bp_world_query_sphere(world, point, 1e4F, UINT64_MAX, ids, count, &found[2]));
    REQUIRE_OK(bp_world_query_planes(world, plane, 1, UINT64_MAX, ids, count, &found[3]));
    REQUIRE_OK(bp_world_query_frustum(world, guarded(f, camera, sizeof camera), BP_DEPTH_MINUS_ONE_TO_ONE, UINT64_MAX,
                                      ids, count, &found[4]));
    REQUIRE_OK(bp_world_query_nearest(world, point, INFINITY, UINT64_MAX, ids, distances, count, &found[5]));
    REQUIRE_OK(bp_world_cast_box(world, box, point, 1, UINT64_MAX, count_hit, &found[6]));
    REQUIRE_OK(bp_world_cast_ray(world, point, point, 1, UINT64_MAX, count_hit, &ray_hits));
    for (size_t i = 0; i < COUNT_OF(found); i++) REQUIRE_EQUAL(found[i], count);
    REQUIRE_EQUAL(ray_hits, 0);
    REQUIRE_EQUAL(bp_world_query_box(world, box, UINT64_MAX, ids + 1, count - 1, &found[1]), BP_ERR_LIMIT);
    unmap_all(f);
}

static void check_world(bp_world *world, fence *f, const scene *input, bp_pair_span expected) {
    const size_t count = input->count;
    fence for_ids = {.at_start = f->at_start};
    uint32_t *sequence = new_sequence(0, count);
    const uint32_t *ids = guarded(&for_ids, sequence, count * sizeof *ids);
    scene other = make_scene(uniform_shape, NULL, count, 99);
    REQUIRE_OK(bp_world_add(world, ids, guarded_scene(f, other).boxes, NULL, count));
    unmap_all(f);
    REQUIRE_OK(bp_world_update(world));
    check_queries(world, f, count);

    const scene safe = guarded_scene(f, *input);
    REQUIRE_OK(bp_world_move(world, ids, safe.boxes, count));
    REQUIRE_OK(bp_world_set_filters(world, ids, safe.filters, count));
    REQUIRE_OK(bp_world_get(world, ids, guarded(f, NULL, count * sizeof(bp_aabb)),
                            guarded(f, NULL, count * sizeof(bp_filter)), count));
    if (expected.count > 0) {
        const bp_pair *pairs = guarded(f, expected.data, expected.count * sizeof *pairs);
        REQUIRE_OK(bp_world_exclude(world, pairs, expected.count));
        REQUIRE_OK(bp_world_allow(world, pairs, expected.count));
    }
    unmap_all(f);
    REQUIRE_OK(bp_world_update(world));
    REQUIRE(same_pairs(pairs_of(world), expected));
    REQUIRE_OK(bp_world_remove(world, ids, count));
    unmap_all(&for_ids);
    REQUIRE(steps_to(world, expected, NO_PAIRS));
    free_scene(&other);
    free(sequence);
}

static void check_count(rig *r, size_t count) {
    scene input = make_scene(uniform_shape, count % 3 ? NULL : assorted_filter, count, count);
    pair_list expected = true_pairs(&input);
    const kernel_list kernels = usable_kernels();
    for (size_t k = 0; k < kernels.count; k++) {
        fence f = {.at_start = count % 17 == 0};
        DESCRIBE("%zu boxes, %s", count, bp_kernel_name(kernels.ids[k]));
        REQUIRE_OK(bp_sap_cap_kernel(r->sap, kernels.ids[k]));
        REQUIRE_OK(bp_octgrid_cap_kernel(rig_grid(r), kernels.ids[k]));
        REQUIRE_OK(bp_world_cap_kernel(rig_world(r), kernels.ids[k]));
        check_searches(r, &f, &input, list_span(&expected));
        check_world(r->world, &f, &input, list_span(&expected));
    }
    list_free(&expected);
    free_scene(&input);
}

TEST(every_length_of_tail) {
    for (size_t count = 1; count <= 36; count++) check_count(r, count);
    for (size_t count = 320; count <= 340; count++) check_count(r, count);
    check_count(r, 4099);
}

PLAIN_TEST(arrays_that_threads_divide) {
    rig *r = open_rig(SHUFFLED_3);
    check_count(r, 24001);
    close_rig(r);
}

TEST(helpers_spheres_and_configs) {
    fence f = {0};
    const bp_aabb unit = unit_cube();
    const bp_aabb *box = guarded(&f, &unit, sizeof unit);
    const double *corner = guarded(&f, (double[3]){1, 2, 3}, sizeof(double[3]));
    bp_aabb *out = guarded(&f, NULL, sizeof *out);
    REQUIRE_OK(bp_aabb_from_sphere(box->max, 1, out));
    REQUIRE_OK(bp_aabb_grow(box, 1, out));
    REQUIRE_OK(bp_aabb_sweep(box, box, out));
    REQUIRE_OK(bp_aabb_from_doubles(corner, corner, corner, out));
    REQUIRE_OK(bp_aabb_transform(box, guarded(&f, identity_matrix, sizeof identity_matrix), out));

    const bp_sphere spheres[] = {{{0, 0, 0}, 1}, {{2, 0, 0}, 1}};
    REQUIRE_OK(bp_pairs_insert(r->pairs, 0, 1));
    REQUIRE_OK(bp_pairs_narrow_to_spheres(r->pairs, guarded(&f, spheres, sizeof spheres), 2, NULL, 0));
    REQUIRE_PAIRS(bp_pairs_span(r->pairs), {0, 1});

    bp_sap *sap;
    REQUIRE_EQUAL(bp_sap_create(guarded(&f, (uint32_t[2]){8, 0}, 8), &sap), BP_ERR_ARGUMENT);
    unmap_all(&f);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(every_length_of_tail),
        CASE(arrays_that_threads_divide),
        CASE(helpers_spheres_and_configs),
    };
    return RUN_TESTS(tests, argc, argv);
}
