/* The grid's searches in every mode, against a naive statement of the method. */
#include "support/harness.h"

/* Checks a box's sectors against its camera-space range, leaving room for rounding near a boundary. */
static void check_sectors_of(const bp_octgrid *grid, const bp_aabb *box, uint32_t sectors) {
    const uint32_t low_side_bit[3] = {4, 1, 2};
    float view[16];
    float boundaries[3];
    bp_octgrid_view(grid, view);
    bp_octgrid_boundaries(grid, boundaries);
    uint32_t must = 0xFF;
    uint32_t may = 0xFF;
    for (int row = 0; row < 3; row++) {
        double low = view[12 + row];
        double high = low;
        double size = fabs(low) + fabsf(boundaries[row]);
        for (int k = 0; k < 3; k++) {
            const double factor = view[4 * k + row];
            if (factor == 0) continue;
            low += fmin(factor * box->min[k], factor * box->max[k]);
            high += fmax(factor * box->min[k], factor * box->max[k]);
            size += fabs(factor) * fmaxf(fabsf(box->min[k]), fabsf(box->max[k]));
        }
        if (size > 1e38) return;
        const double error = 1e-5 * size + FLT_MIN;
        for (uint32_t s = 0; s < 8; s++) {
            const double depth = s & low_side_bit[row] ? boundaries[row] - low : high - boundaries[row];
            if (depth < error) must &= ~(1U << s);
            if (depth < -error) may &= ~(1U << s);
        }
    }
    REQUIRE((sectors & must) == must && (sectors & may) == sectors);
}

static void check_membership(const bp_octgrid *grid, const scene *input, uint32_t flags) {
    size_t counts[8];
    size_t seen[8] = {0};
    bp_octgrid_counts(grid, counts);
    for (size_t i = 0; i < input->count; i++) {
        const uint32_t sectors = bp_octgrid_box_sectors(grid, i);
        bp_aabb box = grown(input->boxes[i], input->margin);
        if (flags & BP_BY_CENTER) {
            for (int k = 0; k < 3; k++)
                box.min[k] = box.max[k] = 0.5F * input->boxes[i].min[k] + 0.5F * input->boxes[i].max[k];
            const bool finite = isfinite(box.min[0]) && isfinite(box.min[1]) && isfinite(box.min[2]);
            REQUIRE(finite ? (sectors & (sectors - 1)) == 0 : sectors == 0xFF);
        }
        REQUIRE(sectors != 0 && sectors <= 0xFF);
        if (!(flags & BP_BY_CENTER) || sectors != 0xFF) check_sectors_of(grid, &box, sectors);
        for (uint32_t s = 0; s < 8; s++) {
            if (!(sectors >> s & 1)) continue;
            const bp_id_span members = bp_octgrid_members(grid, s);
            REQUIRE(seen[s] < members.count && members.data[seen[s]++] == i);
        }
    }
    for (uint32_t s = 0; s < 8; s++) REQUIRE(counts[s] == seen[s] && bp_octgrid_members(grid, s).count == seen[s]);
    REQUIRE_EQUAL(bp_octgrid_box_sectors(grid, input->count), 0);
}

static pair_list naive_pairs(const bp_octgrid *grid, const scene *input, uint32_t flags) {
    pair_list pairs = {0};
    if (flags & BP_CANDIDATES) {
        for (uint32_t a = 0; a < input->count; a++)
            for (uint32_t b = a + 1; b < input->count; b++)
                if (!input->filters || may_pair(&input->filters[a], &input->filters[b])) list_append(&pairs, a, b);
    } else {
        pairs = true_pairs(input);
        if (!(flags & BP_BY_CENTER)) return pairs;
    }
    size_t kept = 0;
    for (size_t i = 0; i < pairs.count; i++)
        if (bp_octgrid_box_sectors(grid, pairs.data[i].a) & bp_octgrid_box_sectors(grid, pairs.data[i].b))
            pairs.data[kept++] = pairs.data[i];
    pairs.count = kept;
    return pairs;
}

/* Puts the camera on the corner of some box, turned, sheared and mirrored at random, or along the axes. */
static void aim_at_scene(bp_octgrid *grid, const scene *input, float scale, generator *rng) {
    const float *eye = input->boxes[random_below(rng, input->count)].min;
    const bool aligned = one_in(rng, 3);
    float storage[17] = {[16] = 1};
    float *view = storage + 1; /* not aligned for vectors */
    for (int row = 0; row < 3; row++)
        for (int k = 0; k < 3; k++) {
            view[4 * k + row] = aligned ? (float)(k == row) : random_between(rng, -1, 1);
            if (fabsf(eye[k]) < 1e38F) view[12 + row] -= view[4 * k + row] * eye[k];
        }
    REQUIRE_OK(bp_octgrid_set_view(grid, view));
    REQUIRE_OK(bp_octgrid_set_jitter(grid, one_in(rng, 2) ? 0 : 4 * scale));
    bp_octgrid_reset(grid);
}

static void check_frame(rig *r, const scene *input, uint32_t flags) {
    REQUIRE_OK(bp_octgrid_set_flags(r->grid, flags));
    REQUIRE_OK(bp_octgrid_set_margin(r->grid, input->margin));
    REQUIRE_OK(bp_pairs_clear(r->pairs, BP_PAIRS_BETWEEN));
    REQUIRE_OK(bp_octgrid_find(r->grid, input->boxes, input->filters, input->count, r->pairs));
    REQUIRE_EQUAL(bp_pairs_kind(r->pairs), BP_PAIRS_WITHIN);
    check_membership(r->grid, input, flags);
    pair_list expected = naive_pairs(r->grid, input, flags);
    REQUIRE((flags & BP_UNORDERED ? same_pairs_unordered : same_pairs)(bp_pairs_span(r->pairs), list_span(&expected)));
    list_free(&expected);
}

static void check_every_shape(rig *r, size_t count, uint32_t mode) {
    generator rng = {count + mode};
    const kernel_list kernels = usable_kernels();
    rig_grid(r);
    for (size_t s = 0; s < shape_count; s++)
        for (size_t k = 0; k < kernels.count; k++) {
            scene input = make_scene(shapes[s].make, one_in(&rng, 2) ? assorted_filter : NULL, count, s);
            input.margin = one_in(&rng, 3) ? shapes[s].margin : 0;
            DESCRIBE("%s, %zu boxes, %s", shapes[s].name, count, bp_kernel_name(kernels.ids[k]));
            REQUIRE_OK(bp_octgrid_cap_kernel(r->grid, kernels.ids[k]));
            aim_at_scene(r->grid, &input, shapes[s].margin, &rng);
            check_frame(r, &input, mode | (one_in(&rng, 3) ? BP_UNORDERED : 0));
            free_scene(&input);
        }
}

TEST(by_default_nothing_is_missed_under_any_view) {
    check_every_shape(r, 60, 0);
    check_every_shape(r, 2500, 0);
}

TEST(by_center_misses_just_the_pairs_that_a_boundary_separates) {
    check_every_shape(r, 60, BP_BY_CENTER);
    check_every_shape(r, 1500, BP_BY_CENTER);
}

TEST(candidates_are_the_pairs_that_share_a_sector) {
    check_every_shape(r, 300, BP_CANDIDATES);
    check_every_shape(r, 300, BP_CANDIDATES | BP_BY_CENTER);
}

TEST(crowds_across_the_boundaries) {
    generator rng = {1};
    rig_grid(r);
    for (size_t f = 0; f < aloof_filter_count; f++) {
        scene input = make_scene(heap_shape, aloof_filters[f].make, 1500, f);
        add_sociable_boxes(&input, 3);
        DESCRIBE("%s", aloof_filters[f].name);
        aim_at_scene(r->grid, &input, 0.1F, &rng);
        check_frame(r, &input, f % 3 ? 0 : BP_CANDIDATES);
        free_scene(&input);
    }
}

TEST(views_that_flatten_or_overflow) {
    const float scales[] = {0, 1e-44F, 3e38F};
    scene input = make_scene(mixed_shape, NULL, 1000, 1);
    input.boxes[0] = cube(-INFINITY, INFINITY);
    rig_grid(r);
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        const float s = scales[i];
        REQUIRE_OK(bp_octgrid_set_view(r->grid, (float[16]){s, -s, s, 0, -s, s, s, 0, s, s, -s, 0, s, 0, -s, 1}));
        check_frame(r, &input, 0);
        check_frame(r, &input, BP_BY_CENTER);
    }
    free_scene(&input);
}

PLAIN_TEST(large_searches_use_the_scheduler_in_any_order) {
    generator rng = {1};
    for (int kind = ALONE + 1; kind < CREW_KIND_COUNT; kind++) {
        rig *r = open_rig((crew_kind)kind);
        scene input = make_scene(mixed_shape, kind % 2 ? assorted_filter : NULL, 50000, 1);
        DESCRIBE("%s", crew_name((crew_kind)kind));
        aim_at_scene(rig_grid(r), &input, 1, &rng);
        REQUIRE_OK(bp_octgrid_find(r->grid, input.boxes, NULL, 1000, r->pairs));
        REQUIRE_EQUAL(r->team.runs, 0);
        check_frame(r, &input, kind == SHUFFLED_3 ? BP_BY_CENTER : 0);
        REQUIRE(r->team.runs > 0);
        free_scene(&input);
        close_rig(r);
    }
}

TEST(sixteen_objects_two_to_a_sector_give_eight_candidates) {
    bp_aabb boxes[16];
    for (uint32_t i = 0; i < 16; i++) {
        const float far = i < 8 ? 20 : 50;
        boxes[i] = shifted(unit_cube(), (float[3]){i & 4 ? -far : far, i & 1 ? -far : far, i & 2 ? -far : far});
    }
    REQUIRE_OK(bp_octgrid_set_flags(rig_grid(r), BP_BY_CENTER | BP_CANDIDATES));
    for (int frame = 0; frame < 10; frame++) {
        bp_octgrid_reset(r->grid);
        REQUIRE_OK(bp_octgrid_find(r->grid, boxes, NULL, 16, r->pairs));
        REQUIRE_PAIRS(bp_pairs_span(r->pairs), {0, 8}, {1, 9}, {2, 10}, {3, 11}, {4, 12}, {5, 13}, {6, 14}, {7, 15});
        for (uint32_t i = 0; i < 16; i++) REQUIRE_EQUAL(bp_octgrid_box_sectors(r->grid, i), 1U << i % 8);
    }
}

TEST(a_close_pair_across_a_boundary_is_found_on_half_the_frames) {
    const bp_aabb boxes[] = {span_x(9, 10.5F), span_x(9.5F, 11)};
    size_t found = 0;
    REQUIRE_OK(bp_octgrid_set_flags(rig_grid(r), BP_BY_CENTER | BP_CANDIDATES));
    for (int frame = 0; frame < 1000; frame++) {
        bp_octgrid_reset(r->grid);
        REQUIRE_OK(bp_octgrid_find(r->grid, boxes, NULL, 2, r->pairs));
        found += bp_pairs_span(r->pairs).count;
    }
    REQUIRE(found > 450 && found < 550);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(by_default_nothing_is_missed_under_any_view),
        CASE(by_center_misses_just_the_pairs_that_a_boundary_separates),
        CASE(candidates_are_the_pairs_that_share_a_sector),
        CASE(crowds_across_the_boundaries),
        CASE(views_that_flatten_or_overflow),
        CASE(large_searches_use_the_scheduler_in_any_order),
        CASE(sixteen_objects_two_to_a_sector_give_eight_candidates),
        CASE(a_close_pair_across_a_boundary_is_found_on_half_the_frames),
    };
    return RUN_TESTS(tests, argc, argv);
}
