#include "tour.h"

#include <float.h>
#include <stdlib.h>

static void expect(const tour *t, bool holds, const char *fault) {
    if (holds) return;
    set_mode(float_modes[0].bits);
    (void)fprintf(stderr, "%s: %s\n", t->call, fault);
    REQUIRE(holds);
}

static void note(tour *t, uint64_t digest) {
    const bp_pair halves = {(uint32_t)digest, (uint32_t)(digest >> 32)};
    if (t->page == t->diary.count) list_append(&t->diary, halves.a, halves.b);
    expect(t, compare_pairs(&t->diary.data[t->page++], &halves) == 0, "the result differs from the first tour's");
}

void note_bytes(tour *t, const void *data, size_t size) {
    uint64_t digest = size;
    for (size_t i = 0; i < size; i++) digest = digest * 1000003 + ((const unsigned char *)data)[i];
    note(t, digest);
}

void note_pairs(tour *t, bp_pair_span pairs) { note(t, fold_pairs(0, pairs)); }

static void expect_callers_mode(const tour *t) {
    expect(t, current_mode() == t->expected_mode, "the caller's code ran in another mode");
}

void note_visit(tour *t, uint64_t seen) {
    expect_callers_mode(t);
    t->visited += fold(0, seen);
}

void begin_call(tour *t, const char *call) {
    t->call = call;
    t->visited = 0;
    set_mode(t->callers_mode);
    t->expected_mode = current_mode();
}

uint64_t end_call(tour *t, uint64_t result) {
    expect_callers_mode(t);
    set_mode(float_modes[0].bits);
    note(t, fold(t->visited, result));
    return result;
}

/* Keeps the distance to the real start in the byte before the block. */
static void *BP_CALL allocate(void *user, size_t size, size_t alignment) {
    expect_callers_mode(user);
    unsigned char *start = malloc(size + alignment);
    REQUIRE(start != NULL);
    unsigned char *block = start + alignment - (uintptr_t)start % alignment;
    block[-1] = (unsigned char)(block - start);
    return block;
}

static void BP_CALL release(void *user, void *block, size_t size) {
    (void)size;
    expect_callers_mode(user);
    free((unsigned char *)block - ((unsigned char *)block)[-1]);
}

static void BP_CALL run_as_workers(void *user, void(BP_CALL *task)(void *, uint32_t), void *context, uint32_t count) {
    tour *t = user;
    expect_callers_mode(t);
    t->scheduler_runs++;
    set_mode(t->workers_mode);
    t->expected_mode = current_mode();
    for (uint32_t index = 0; index < count; index++) {
        task(context, index);
        expect_callers_mode(t);
    }
    set_mode(t->callers_mode);
    t->expected_mode = current_mode();
}

static float tamed(float value) { return value < -1e30F ? -1e30F : value > 1e30F ? 1e30F : value; }

static void pack(luggage *with, const named_shape *shape, size_t count) {
    with->input = make_scene(shape->make, assorted_filter, count, 1);
    with->input.margin = shape->margin;
    with->ids = new_sequence(0, count);
    with->moved = new_array(count, sizeof *with->moved);
    with->doubles = new_array(count, 6 * sizeof *with->doubles);
    with->spheres = new_array(count, sizeof *with->spheres);
    with->casts = new_array(count, sizeof *with->casts);
    with->points = new_array(count, 3 * sizeof *with->points);
    for (size_t i = 0; i < count; i++) {
        const bp_aabb *box = &with->input.boxes[i];
        with->moved[i] = with->input.boxes[(i + 1) % count];
        with->spheres[i].radius = shape->margin;
        with->casts[i].max_t = 0.3F;
        for (size_t axis = 0; axis < 3; axis++) {
            const float corner = tamed(box->min[axis]);
            with->doubles[6 * i + axis] = (double)box->min[axis] * (1 + 1e-10);
            with->doubles[6 * i + axis + 3] = (double)box->max[axis] * (1 + 1e-10);
            with->spheres[i].center[axis] = with->points[3 * i + axis] = with->casts[i].origin[axis] = corner;
            with->casts[i].direction[axis] = axis == i % 4 ? 0 : (tamed(with->moved[i].max[axis]) - corner) / 8;
            with->casts[i].half_extent[axis] = i % 2 ? tamed(shape->margin) : 0;
        }
    }
}

void tour_open(tour *t, const named_shape *shape, size_t count, uint32_t threads) {
    *t = (tour){.callers_mode = float_modes[0].bits, .workers_mode = float_modes[0].bits};
    t->allocator = (bp_allocator){allocate, release, t};
    t->scheduler = (bp_scheduler){run_as_workers, t};
    t->config = (bp_config){sizeof(bp_config), threads, 0, &t->allocator, &t->scheduler};
    pack(&t->with, shape, count);
}

static void tour_core(tour *t) {
    bp_scheduler pool;
    NOTED(t, bp_version());
    NOTED(t, *bp_status_string(BP_ERR_BOX));
    NOTED(t, *bp_kernel_name(BP_KERNEL_AVX2));
    SUCCEEDS(t, bp_pool_create(0, &pool));
    NOTED(t, bp_pool_threads(&pool));
    CALL(t, bp_pool_destroy(&pool));
}

void tour_run(tour *t) {
    t->page = 0;
    tour_core(t);
    tour_boxes(t);
    tour_searches(t);
    tour_world(t);
    tour_doubles(t);
    tour_queries(t);
    REQUIRE_EQUAL(t->page, t->diary.count);
}

void tour_close(tour *t) {
    luggage *with = &t->with;
    void *arrays[] = {with->ids, with->moved, with->doubles, with->spheres, with->casts, with->points};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) free(arrays[i]);
    free_scene(&with->input);
    list_free(&t->diary);
}
