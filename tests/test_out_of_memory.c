/* Fails the k-th allocation for every k: the call says so, the state is as promised, a retry works, nothing leaks. */
#include "support/story.h"
#include "support/world_steps.h"

enum { THREADED_COUNT = 24000 };

typedef struct trial {
    scene input;
    pair_list expected;
    int32_t axis;
    uint32_t flags;
    size_t seed;
    bool lasting;
} trial;

typedef void attempt(rig *r, const trial *job);

/* Refuses each request in turn, and for job->lasting all that follow too, until the attempt relents. */
static void fail_every_allocation(attempt *run, const trial *job, crew_kind kind) {
    size_t turn = 0;
    for (bool refused = true; refused; turn++) {
        rig *r = open_rig(kind);
        rig_grid(r);
        rig_world(r);
        DESCRIBE("trial %zu, %s, turn %zu", job->seed, crew_name(kind), turn);
        ledger_refuse(&r->books, 1 + turn, job->lasting ? SIZE_MAX / 2 : 1);
        run(r, job);
        refused = r->books.refusals > 0;
        close_rig(r);
    }
    REQUIRE(turn > 1);
}

/* Whether the call ran out of memory. If so, the next will not. */
static bool ran_out(rig *r, bp_status status) {
    if (status == BP_OK) return false;
    REQUIRE_EQUAL(status, BP_ERR_MEMORY);
    REQUIRE(r->books.refusals > 0 && r->books.refuse_first > 0);
    ledger_relent(&r->books);
    return true;
}

static void attempt_find(rig *r, const trial *job) {
    REQUIRE_OK(bp_sap_set_axis(r->sap, job->axis));
    REQUIRE_OK(bp_sap_set_flags(r->sap, job->flags));
    const int32_t axis = bp_sap_next_axis(r->sap);
    while (ran_out(r, find_scene(r->sap, &job->input, r->pairs))) {
        REQUIRE(error_is(bp_sap_error(r->sap), "memory", SIZE_MAX));
        REQUIRE(bp_pairs_span(r->pairs).count == 0 && bp_sap_next_axis(r->sap) == axis);
    }
    REQUIRE((job->flags ? same_pairs_unordered : same_pairs)(bp_pairs_span(r->pairs), list_span(&job->expected)));
}

static void attempt_visit(rig *r, const trial *job) {
    pair_list streamed = {0};
    REQUIRE_OK(bp_sap_set_axis(r->sap, job->axis));
    while (ran_out(r, visit_scene(r->sap, &job->input, collect_pairs, &streamed))) streamed.count = 0;
    REQUIRE(same_pairs_unordered(list_span(&streamed), list_span(&job->expected)));
    list_free(&streamed);
}

static void attempt_grid(rig *r, const trial *job) {
    const scene *input = &job->input;
    const bp_aabb below = cube(-30, -29);
    REQUIRE_OK(bp_octgrid_set_jitter(r->grid, job->seed % 2 ? 1 : 10));
    REQUIRE_OK(bp_octgrid_set_flags(r->grid, job->flags));
    bp_octgrid_reset(r->grid);
    while (ran_out(r, bp_octgrid_find(r->grid, &below, NULL, 1, r->pairs)))
        REQUIRE_EQUAL(bp_octgrid_box_sectors(r->grid, 0), 0);
    while (ran_out(r, bp_octgrid_find(r->grid, input->boxes, input->filters, input->count, r->pairs))) {
        REQUIRE(error_is(bp_octgrid_error(r->grid), "memory", SIZE_MAX));
        REQUIRE(bp_pairs_span(r->pairs).count == 0 && bp_octgrid_box_sectors(r->grid, 0) == 1 << 7);
        REQUIRE(bp_octgrid_members(r->grid, 7).count == 1 && bp_octgrid_members(r->grid, 7).data[0] == 0);
    }
    REQUIRE((job->flags ? same_pairs_unordered : same_pairs)(bp_pairs_span(r->pairs), list_span(&job->expected)));
}

static trial make_trial(shape_maker *shape, filter_maker *filter, size_t count, size_t seed) {
    trial job = {.input = make_scene(shape, filter, count, seed), .axis = BP_AXIS_AUTO, .seed = seed};
    if (filter) add_sociable_boxes(&job.input, 2);
    job.expected = true_pairs(&job.input);
    return job;
}

static void free_trial(trial *job) {
    free_scene(&job->input);
    list_free(&job->expected);
}

PLAIN_TEST(searches_and_grids) {
    trial jobs[] = {make_trial(heap_shape, NULL, 60, 0), make_trial(mixed_shape, assorted_filter, 3000, 1),
                    make_trial(wires_shape, NULL, 1200, 2), make_trial(heap_shape, group_per_layer, 800, 3),
                    make_trial(uniform_shape, mild_filters[mild_filter_count - 1].make, 2000, 4)};
    for (trial *job = jobs; job < jobs + COUNT_OF(jobs); job++) {
        fail_every_allocation(attempt_find, job, ALONE);
        if (job->seed > 0) fail_every_allocation(attempt_visit, job, ALONE);
        job->flags = job->seed == 2 ? BP_UNORDERED : 0;
        fail_every_allocation(attempt_grid, job, ALONE);

        list_free(&job->expected);
        job->lasting = true;
        job->input.between = true;
        job->input.split = job->input.count / 2;
        job->expected = true_pairs(&job->input);
        job->axis = job->seed % 2 ? BP_AXIS_AUTO : BP_AXIS_VARIANCE;
        fail_every_allocation(attempt_find, job, ALONE);
        free_trial(job);
    }
}

static void relent(void *user) { REQUIRE(ran_out(user, BP_ERR_MEMORY)); }

static void attempt_story(rig *r, const trial *job) {
    const episode script[] = {FILL, REST, TRICKLE, FLICKER, CHURN, REFILTER, BURST, MARGIN, CULL, FILL};
    story plot = {.rng = {job->seed}, .shape = uniform_shape, .margin = 0.2F, .queries = job->seed % 2};
    plot.reads = (reading)(job->seed % READING_COUNT);
    plot.housekeeping = job->seed < 2;
    plot.skin = job->seed == 1 ? 0.1F : 0;
    model m = model_open(r->world, job->input.count, job->seed % 2, 0);
    m.on_no_memory = relent;
    m.user = r;
    for (size_t i = 0; i < COUNT_OF(script); i++) {
        play_episode(&m, &plot, script[i]);
        plot.filter = i >= job->seed ? assorted_filter : NULL;
    }
    model_check_pairs(&m);
    model_close(&m);
}

PLAIN_TEST(worlds_and_their_queries) {
    const size_t counts[] = {30, 70, 450, 330};
    for (size_t seed = 0; seed < COUNT_OF(counts); seed++)
        for (int lasting = 0; lasting < 2; lasting++)
            fail_every_allocation(attempt_story,
                                  &(trial){.input.count = counts[seed], .seed = seed, .lasting = lasting}, ALONE);
}

/* Every pair begins, lasts through a move of all boxes, and ends. */
static void attempt_large_world(rig *r, const trial *job) {
    const scene *input = &job->input;
    const bp_pair_span expected = list_span(&job->expected);
    uint32_t *ids = new_sequence(0, input->count);
    bp_aabb *mirrored = copy_array(input->boxes, input->count, sizeof *mirrored);
    for (size_t i = 0; i < input->count; i++) {
        mirrored[i].min[0] = -input->boxes[i].max[0];
        mirrored[i].max[0] = -input->boxes[i].min[0];
    }
    while (ran_out(r, bp_world_add(r->world, ids, input->boxes, NULL, input->count)))
        REQUIRE_EQUAL(bp_world_box_count(r->world), 0);
    for (int step = 0; step < 3; step++) {
        if (step == 1) REQUIRE_OK(bp_world_move(r->world, ids, mirrored, input->count));
        if (step == 2) REQUIRE_OK(bp_world_remove(r->world, ids, input->count));
        while (ran_out(r, bp_world_update(r->world))) {
            REQUIRE(bp_world_begun(r->world).count == 0 && bp_world_ended(r->world).count == 0);
            REQUIRE_EQUAL(bp_world_pair_count(r->world), step == 0 ? 0 : expected.count);
        }
        REQUIRE(same_pairs(bp_world_begun(r->world), step == 0 ? expected : NO_PAIRS));
        REQUIRE(same_pairs(bp_world_ended(r->world), step == 2 ? expected : NO_PAIRS));
    }
    free(mirrored);
    free(ids);
}

PLAIN_TEST(everything_on_threads) {
    trial job = make_trial(uniform_shape, NULL, THREADED_COUNT, 0);
    fail_every_allocation(attempt_find, &job, SHUFFLED_3);
    fail_every_allocation(attempt_find, &job, POOL_2);
    fail_every_allocation(attempt_visit, &job, POOL_2);
    fail_every_allocation(attempt_grid, &job, POOL_2);
    fail_every_allocation(attempt_large_world, &job, POOL_2);
    free_trial(&job);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(searches_and_grids),
        CASE(worlds_and_their_queries),
        CASE(everything_on_threads),
    };
    return RUN_TESTS(tests, argc, argv);
}
