/* Scopes, visits, batches and partners. */
#include "support/harness.h"
#include "support/model_queries.h"
#include "support/scoped_queries.h"
#include "support/story.h"

/* Half of the boxes rest, and the others have been added since the update. */
static model model_of(rig *r, shape_maker *shape, filter_maker *filter, size_t count, uint64_t seed) {
    scene input = make_scene(shape, filter, count, seed);
    uint32_t *slots = new_sequence(0, count);
    const size_t half = count / 2;
    model m = model_open(rig_world(r), count, seed % 2, 0);
    model_add(&m, slots, input.boxes, input.filters, half);
    model_update(&m);
    model_add(&m, slots + half, input.boxes + half, filter ? input.filters + half : NULL, count - half);
    free(slots);
    free_scene(&input);
    return m;
}

TEST(every_shape_on_every_kernel) {
    const kernel_list kernels = usable_kernels();
    for (size_t s = 0; s < shape_count; s++) {
        model m = model_of(r, shapes[s].make, s % 4 ? assorted_filter : NULL, 400, s);
        model_set_margin(&m, (float)(s % 2) * shapes[s].margin);
        uint64_t first = 0;
        for (size_t k = 0; k < kernels.count; k++) {
            DESCRIBE("%s, %s", shapes[s].name, bp_kernel_name(kernels.ids[k]));
            REQUIRE_OK(bp_world_cap_kernel(m.world, kernels.ids[k]));
            generator rng = {s};
            uint64_t digest = 0;
            for (size_t size = 1; size < 40; size *= 3)
                digest = fold(digest, check_random_scoped_queries(&m, &rng, size));
            if (k == 0) first = digest;
            REQUIRE_EQUAL(digest, first);
        }
        model_close(&m);
    }
}

PLAIN_TEST(large_batches_use_the_scheduler_and_single_queries_do_not) {
    uint64_t first = 0;
    for (crew_kind kind = ALONE; kind < CREW_KIND_COUNT; kind++) {
        rig *r = open_rig(kind);
        DESCRIBE("%s", crew_name(kind));
        model m = model_of(r, uniform_shape, assorted_filter, 150, 1);
        generator rng = {1};
        const size_t runs = r->team.runs;
        check_random_scoped_queries(&m, &rng, 1);
        REQUIRE_EQUAL(r->team.runs, runs);
        const uint64_t digest = check_random_scoped_queries(&m, &rng, 1100);
        REQUIRE_EQUAL(r->team.runs > runs, kind != ALONE);
        if (kind == ALONE) first = digest;
        REQUIRE_EQUAL(digest, first);
        model_close(&m);
        close_rig(r);
    }
}

TEST(answers_with_thousands_of_boxes) {
    const inquiry all = {cube(-INFINITY, INFINITY), {{1, 1, 1}, INFINITY}, {{-1, -1, -1}, {1, 1, 1}, INFINITY, {0}}};
    model m = model_of(r, uniform_shape, assorted_filter, 6000, 1);
    check_visits(&m, &all, NULL);
    check_visits(&m, &all, &(bp_scope){~(uint64_t)1, 1, 1, 0});
    check_batches(&m, (inquiry[]){all, all, all}, 3, NULL, 0, 7000);
    check_batches(&m, (inquiry[]){all, all}, 2, NULL, 0, 300);
    model_close(&m);
}

/* A small whole number or a fraction, times a power of two. Whole numbers make rays graze edges and hits tie. */
static float scaled_number(generator *rng, int exponent) {
    return ldexpf(one_in(rng, 3) ? random_between(rng, -3, 3) : (float)random_below(rng, 7) - 3, exponent);
}

static void fill_scaled_world(model *m, generator *rng, int exponent) {
    for (uint32_t index = 0; index < m->slot_count; index++) {
        bp_aabb box;
        for (int axis = 0; axis < 3; axis++) {
            box.min[axis] = scaled_number(rng, exponent);
            box.max[axis] = box.min[axis] + fabsf(scaled_number(rng, exponent - 1));
        }
        model_add(m, &index, &box, NULL, 1);
    }
}

TEST(casts_at_every_scale_of_length_and_of_time) {
    const int exponents[] = {-149, -140, -127, -70, 0, 70, 99, 125};
    generator rng = {1};
    for (size_t round = 0; round < 4 * COUNT_OF(exponents) * COUNT_OF(exponents); round++) {
        const int length = exponents[round % COUNT_OF(exponents)];
        const int speed = exponents[round / COUNT_OF(exponents) % COUNT_OF(exponents)];
        DESCRIBE("round %zu: lengths of 2^%d, speeds of 2^%d", round, length, speed);
        model m = model_open(rig_world(r), 40, false, 0);
        REQUIRE_OK(bp_world_cap_kernel(m.world, kernel_for_turn(round / 64)));
        fill_scaled_world(&m, &rng, length);
        inquiry asked[12] = {0};
        for (size_t i = 0; i < COUNT_OF(asked); i++) {
            bp_cast *cast = &asked[i].cast;
            for (int axis = 0; axis < 3; axis++) {
                const bool in_fan = i > 0 && i < 6;
                cast->origin[axis] = in_fan ? asked[0].cast.origin[axis] : scaled_number(&rng, length);
                cast->direction[axis] =
                    in_fan ? asked[0].cast.direction[axis] * random_between(&rng, 1, 1.1F) : scaled_number(&rng, speed);
                asked[i].sphere.center[axis] = cast->origin[axis];
            }
            cast->max_t = one_in(&rng, 2) ? INFINITY : ldexpf((float)(1 + random_below(&rng, 3)), length - speed);
            asked[i].sphere.radius = ldexpf(2, length);
            check_cast(&m, shifted(cube(0, 0), cast->origin), cast->direction, cast->max_t, UINT64_MAX);
            check_sphere_query(&m, cast->origin, asked[i].sphere.radius, UINT64_MAX);
            check_batches(&m, &asked[i], 1, NULL, 0, 1);
        }
        check_batches(&m, asked, COUNT_OF(asked), NULL, 0, 3);
        model_close(&m);
    }
}

TEST(an_empty_world_and_an_empty_batch) {
    model m = model_open(rig_world(r), 4, false, 0);
    check_random_scoped_queries(&m, &(generator){1}, 20);
    check_batches(&m, NULL, 0, NULL, 0, 3);
    REQUIRE_OK(bp_pairs_insert(r->pairs, 1, 2));
    const bp_status statuses[] = {
        bp_world_cast_first(m.world, NULL, 0, NULL, 0, NULL), bp_world_cast_any(m.world, NULL, 0, NULL, 0, NULL),
        bp_world_overlap_any(m.world, NULL, 0, NULL, 0, NULL), bp_world_nearest(m.world, NULL, 0, 5, 1, NULL, 0, NULL),
        bp_world_overlap_spheres(m.world, NULL, 0, NULL, 0, r->pairs)};
    REQUIRE_ALL(statuses, BP_OK);
    REQUIRE_EQUAL(bp_pairs_span(r->pairs).count, 0);
    model_close(&m);
}

TEST(partners_follow_every_rule_at_once) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        story plot = {{seed}, mixed_shape, seed % 2 ? assorted_filter : NULL, 0.3F, READ_RARELY, false, 0, false};
        model m = model_open(rig_world(r), 200, seed / 2, 0);
        const episode script[] = {FILL, TRICKLE, MARGIN, TRICKLE, REFILTER, CHURN, TRICKLE};
        for (size_t i = 0; i < COUNT_OF(script); i++) {
            make_edits(&m, &plot, script[i]);
            for (uint32_t index = 0; index < m.slot_count; index++) check_partners(&m, index);
            model_update(&m);
        }
        model_close(&m);
    }
}

static bp_world *three_cubes(rig *r) {
    const bp_aabb boxes[] = {unit_cube(), unit_cube(), unit_cube()};
    REQUIRE_OK(bp_world_add(rig_world(r), (uint32_t[]){0, 1, 2}, boxes, NULL, 3));
    return r->world;
}

TEST(limits_are_reported) {
    const bp_aabb boxes[] = {unit_cube(), unit_cube()};
    size_t count = 0;
    limit_pairs(r, 5);
    const bp_world *world = three_cubes(r);
    REQUIRE_OK(bp_world_overlap_boxes(world, boxes, 1, NULL, 0, r->pairs));
    REQUIRE_EQUAL(bp_world_overlap_boxes(world, boxes, 2, NULL, 0, r->pairs), BP_ERR_LIMIT);
    REQUIRE_EQUAL(bp_pairs_span(r->pairs).count, 0);
    REQUIRE_EQUAL(bp_world_partners(world, 1, NULL, 0, &count), BP_ERR_LIMIT);
    REQUIRE_EQUAL(count, 2);
    REQUIRE_EQUAL(bp_world_partners(world, BP_NO_ID, NULL, 0, &count), BP_ERR_ID);
#if SIZE_MAX > UINT32_MAX
    const size_t too_many = (size_t)UINT32_MAX + 1;
    REQUIRE_EQUAL(bp_world_overlap_any(world, boxes, too_many, NULL, 0, &(uint8_t){0}), BP_ERR_LIMIT);
    REQUIRE_EQUAL(bp_world_nearest(world, boxes[0].min, 1, too_many, 1, NULL, 0, &(bp_hit){0}), BP_ERR_LIMIT);
#endif
}

static int BP_CALL never_visit_ids(void *user, const uint32_t *ids, size_t count) {
    REQUIRE(user && ids && count == 0);
    return 0;
}

static float BP_CALL never_visit_hit(void *user, uint32_t id, float t) {
    REQUIRE(user && id == BP_NO_ID);
    return t;
}

TEST(a_bad_last_query_leaves_all_output_alone) {
    const bp_world *world = three_cubes(r);
    const bp_cast good = {{0}, {1, 0, 0}, 1, {0}};
    const bp_cast bad_casts[] = {{{NAN}, {1}, 1, {0}},       {{0, INFINITY}, {1}, 1, {0}},
                                 {{0}, {0, 0, NAN}, 1, {0}}, {{0}, {-INFINITY}, 1, {0}},
                                 {{0}, {1}, -1, {0}},        {{0}, {1}, NAN, {0}},
                                 {{0}, {1}, 1, {0, -1}},     {{0}, {1}, 1, {0, 0, NAN}},
                                 {{0}, {1}, 1, {INFINITY}},  {{FLT_MAX}, {1}, 1, {FLT_MAX}}};
    const bp_sphere bad_spheres[] = {{{NAN}, 1}, {{0, 0, INFINITY}, 1}, {{0}, -1}, {{0}, NAN}};
    bp_hit hits[2] = {{7, 7}, {7, 7}};
    uint8_t flags[2] = {7, 7};
    REQUIRE_OK(bp_pairs_insert(r->pairs, 7, 8));
    for (size_t i = 0; i < COUNT_OF(bad_casts); i++) {
        const bp_cast casts[] = {good, bad_casts[i]};
        const bp_sphere spheres[] = {{{0}, 1}, bad_spheres[i % COUNT_OF(bad_spheres)]};
        const bp_status statuses[] = {
            bp_world_cast_first(world, casts, 2, NULL, 0, hits),
            bp_world_cast_any(world, casts, 2, NULL, 0, flags),
            bp_world_visit_cast(world, &casts[1], NULL, never_visit_hit, NULL),
            bp_world_overlap_spheres(world, spheres, 2, NULL, 0, r->pairs),
            bp_world_visit_sphere(world, &spheres[1], NULL, never_visit_ids, NULL),
            bp_world_nearest(world, (float[6]){[5] = i % 2 ? NAN : INFINITY}, 2, 1, 1, NULL, 0, hits),
            bp_world_nearest(world, (float[6]){0}, 2, 1, i % 2 ? NAN : -1, NULL, 0, hits)};
        REQUIRE_ALL(statuses, BP_ERR_ARGUMENT);
    }
    for (size_t i = 0; i < BAD_BOX_COUNT; i++) {
        const bp_aabb boxes[] = {unit_cube(), bad_box(i)};
        const bp_status statuses[] = {bp_world_overlap_any(world, boxes, 2, NULL, 0, flags),
                                      bp_world_overlap_boxes(world, boxes, 2, NULL, 0, r->pairs),
                                      bp_world_visit_box(world, &boxes[1], NULL, never_visit_ids, NULL)};
        REQUIRE_ALL(statuses, BP_ERR_BOX);
    }
    REQUIRE(hits[0].id == 7 && hits[0].distance == 7 && flags[0] == 7);
    REQUIRE_PAIRS(bp_pairs_span(r->pairs), {7, 8});
}

TEST(bad_scopes_and_missing_pointers) {
    const bp_world *world = three_cubes(r);
    const bp_scope scopes[] = {BP_SCOPE_DEFAULT, BP_SCOPE_DEFAULT, {1, 0, 0, 1}};
    const bp_aabb boxes[3] = {unit_cube()};
    const bp_sphere spheres[3] = {{{0}, 1}};
    const bp_cast casts[3] = {{{0}, {1}, 1, {0}}};
    const float points[9] = {0};
    bp_hit hits[3];
    uint8_t flags[3];
    size_t count;
    for (size_t fault = 0; fault < 5; fault++) {
        const bp_world *asked = fault == 0 ? NULL : world;
        const bp_scope *given = fault == 1 ? NULL : fault == 2 ? &scopes[2] : scopes;
        const size_t scope_count = fault < 3 ? 1 : fault - 1;
        const bp_status statuses[] = {bp_world_cast_first(asked, casts, 3, given, scope_count, hits),
                                      bp_world_cast_any(asked, casts, 3, given, scope_count, flags),
                                      bp_world_overlap_any(asked, boxes, 3, given, scope_count, flags),
                                      bp_world_overlap_boxes(asked, boxes, 3, given, scope_count, r->pairs),
                                      bp_world_overlap_spheres(asked, spheres, 3, given, scope_count, r->pairs),
                                      bp_world_nearest(asked, points, 3, 1, 1, given, scope_count, hits)};
        REQUIRE_ALL(statuses, BP_ERR_ARGUMENT);
    }
    const bp_status statuses[] = {
        bp_world_visit_box(world, boxes, &scopes[2], never_visit_ids, NULL),
        bp_world_visit_sphere(world, spheres, &scopes[2], never_visit_ids, NULL),
        bp_world_visit_planes(world, NULL, 0, &scopes[2], never_visit_ids, NULL),
        bp_world_visit_frustum(world, identity_matrix, 0, &scopes[2], never_visit_ids, NULL),
        bp_world_visit_cast(world, casts, &scopes[2], never_visit_hit, NULL),
        bp_world_visit_box(NULL, boxes, NULL, never_visit_ids, NULL),
        bp_world_visit_box(world, NULL, NULL, never_visit_ids, NULL),
        bp_world_visit_box(world, boxes, NULL, NULL, NULL),
        bp_world_visit_sphere(world, NULL, NULL, never_visit_ids, NULL),
        bp_world_visit_planes(world, NULL, 1, NULL, never_visit_ids, NULL),
        bp_world_visit_frustum(world, NULL, 0, NULL, never_visit_ids, NULL),
        bp_world_visit_frustum(world, identity_matrix, 2, NULL, never_visit_ids, NULL),
        bp_world_visit_cast(world, NULL, NULL, never_visit_hit, NULL),
        bp_world_visit_cast(world, casts, NULL, NULL, NULL),
        bp_world_cast_first(world, NULL, 1, NULL, 0, hits),
        bp_world_cast_any(world, casts, 1, NULL, 0, NULL),
        bp_world_overlap_any(world, boxes, 1, NULL, 0, NULL),
        bp_world_overlap_boxes(world, NULL, 1, NULL, 0, r->pairs),
        bp_world_overlap_spheres(world, spheres, 1, NULL, 0, NULL),
        bp_world_nearest(world, points, 1, 1, 1, NULL, 0, NULL),
        bp_world_partners(NULL, 0, NULL, 0, &count),
        bp_world_partners(world, 0, NULL, 1, &count),
        bp_world_partners(world, 0, NULL, 0, NULL),
    };
    REQUIRE_ALL(statuses, BP_ERR_ARGUMENT);
}

static void relent(void *user) { ledger_relent(&((rig *)user)->books); }

PLAIN_TEST(every_allocation_of_a_batch_may_fail) {
    for (int threaded = 0; threaded < 2; threaded++) {
        bool refused = true;
        size_t turn = 0;
        for (; refused; turn++) {
            rig *r = open_rig(threaded ? REVERSED_2 : ALONE);
            DESCRIBE("threaded %d, turn %zu", threaded, turn);
            model m = model_of(r, uniform_shape, NULL, 24, 1);
            m.on_no_memory = relent;
            m.user = r;
            ledger_refuse(&r->books, 1 + turn, 1);
            check_random_scoped_queries(&m, &(generator){1}, 520);
            const bp_aabb all = cube(-INFINITY, INFINITY);
            if (model_must_retry(&m, bp_world_overlap_boxes(m.world, &all, 1, NULL, 0, r->pairs)))
                REQUIRE_EQUAL(bp_pairs_span(r->pairs).count, 0);
            refused = r->books.refusals > 0;
            model_close(&m);
            close_rig(r);
        }
        REQUIRE(turn > 3);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(every_shape_on_every_kernel),
        CASE(large_batches_use_the_scheduler_and_single_queries_do_not),
        CASE(answers_with_thousands_of_boxes),
        CASE(casts_at_every_scale_of_length_and_of_time),
        CASE(an_empty_world_and_an_empty_batch),
        CASE(partners_follow_every_rule_at_once),
        CASE(limits_are_reported),
        CASE(a_bad_last_query_leaves_all_output_alone),
        CASE(bad_scopes_and_missing_pointers),
        CASE(every_allocation_of_a_batch_may_fail),
    };
    return RUN_TESTS(tests, argc, argv);
}
