/* The structures of a batch. Large ones are searched in turn, each on all the threads. A run of small ones is shared
 * among *helpers*: searches of one thread, each with a result of its own, which are then copied together. */
#include "neighbors/structure.h"

enum { SPHERES_PER_TASK = 512, LARGE_STRUCTURE = 16384 };

typedef struct batch_helper {
    bp_sap *sap;
    bp_neighbors *result;
    bp_status status;
    size_t place; /* of its results among the batch's */
} batch_helper;

typedef struct batch_run {
    const bp_sphere_input *input;
    bp_range structures;
    batch_helper *helpers;
    uint32_t tasks;
    bp_neighbor_table *table;
    size_t max_pairs;
    bp_atomic pair_count;
} batch_run;

void bp_neighbor_memory_free(bp_neighbor_memory *memory, bp_heap *heap) {
    for (uint32_t i = 0; i < memory->helper_count; i++) {
        const batch_helper *helper = (const batch_helper *)memory->helpers.data + i;
        bp_sap_destroy(helper->sap);
        bp_neighbors_destroy(helper->result);
    }
    memory->helper_count = 0;
    bp_buffer *const buffers[] = {&memory->species_radii, &memory->spheres[0],  &memory->spheres[1], &memory->sites[0],
                                  &memory->sites[1],      &memory->homes,       &memory->met_sites,  &memory->marks,
                                  &memory->chunks,        &memory->point_nodes, &memory->helpers};
    for (size_t i = 0; i < sizeof buffers / sizeof(bp_buffer *); i++) bp_buffer_free(heap, buffers[i]);
    for (size_t side = 0; side < 2; side++) bp_ball_memory_free(&memory->balls[side], heap);
    bp_tile_memory_free(&memory->tiles, heap);
}

static size_t spheres_before(const bp_sphere_input *input, size_t structure) {
    const bp_sphere_set *sets = input->sets;
    return sets[0].starts[structure] + (sets[1].starts ? sets[1].starts[structure] : 0);
}

static size_t spheres_in(const bp_sphere_input *input, bp_range structures) {
    return spheres_before(input, structures.end) - spheres_before(input, structures.begin);
}

/* ---- Helpers ---- */

static bool hire_helpers(bp_sap *sap, batch_run *run) {
    bp_neighbor_memory *memory = &sap->neighbors;
    if (!bp_buffer_reserve(&sap->context.heap, &memory->helpers, run->tasks, sizeof(batch_helper),
                           memory->helper_count))
        return false;
    run->helpers = memory->helpers.data;
    const bp_config config = {.size = sizeof config, .allocator = &sap->context.heap.allocator};
    for (uint32_t task = 0; task < run->tasks; task++) {
        batch_helper *helper = &run->helpers[task];
        if (task == memory->helper_count) run->helpers[memory->helper_count++] = (batch_helper){0};
        if ((!helper->sap && bp_sap_create(&config, &helper->sap) != BP_OK) ||
            (!helper->result && bp_neighbors_create(&config, &helper->result) != BP_OK))
            return false;
        helper->sap->flags = sap->flags;
        helper->sap->search.kernel = sap->search.kernel;
        helper->sap->search.brief_kernel = sap->search.brief_kernel;
        bp_neighbor_table *own = &helper->result->found;
        own->flags = run->table->flags;
        own->dimensions = run->table->dimensions;
        own->pairs.count = 0;
    }
    return true;
}

/* The first structure that begins at or after a task's share of the spheres. */
static size_t first_structure_of(const batch_run *run, uint32_t task) {
    if (task == run->tasks) return run->structures.end;
    const size_t wanted = bp_task_range(spheres_in(run->input, run->structures), run->tasks, task).begin;
    bp_range left = run->structures;
    while (left.begin < left.end) {
        const size_t middle = left.begin + (left.end - left.begin) / 2;
        if (spheres_in(run->input, (bp_range){run->structures.begin, middle}) < wanted)
            left.begin = middle + 1;
        else
            left.end = middle;
    }
    return left.begin;
}

static void BP_CALL search_share_task(void *job, uint32_t task) {
    batch_run *run = job;
    batch_helper *helper = &run->helpers[task];
    bp_neighbor_sink sink = {.table = &helper->result->found, .max_pairs = run->max_pairs};
    const size_t end = first_structure_of(run, task + 1);
    helper->status = BP_OK;
    for (size_t structure = first_structure_of(run, task); helper->status == BP_OK && structure < end; structure++) {
        const size_t before = sink.table->pairs.count;
        helper->status = bp_search_structure(helper->sap, run->input, structure, &sink);
        if (helper->status == BP_OK &&
            bp_atomic_add(&run->pair_count, sink.table->pairs.count - before) > run->max_pairs)
            helper->status = bp_fail_pair_limit(&helper->sap->context);
    }
}

static void BP_CALL copy_share_task(void *job, uint32_t task) {
    const batch_run *run = job;
    const bp_neighbor_table *own = &run->helpers[task].result->found;
    const size_t count = own->pairs.count;
    if (count == 0) return;
    const bp_neighbor_arrays from = bp_neighbor_table_arrays(own, 0);
    const bp_neighbor_arrays to = bp_neighbor_table_arrays(run->table, run->helpers[task].place);
    memcpy(to.pairs, from.pairs, count * sizeof *to.pairs);
    if (to.shifts) memcpy(to.shifts, from.shifts, count * own->dimensions * sizeof *to.shifts);
    if (to.distances) memcpy(to.distances, from.distances, count * sizeof *to.distances);
    if (to.vectors) memcpy(to.vectors, from.vectors, count * own->dimensions * sizeof *to.vectors);
}

static bp_status search_with_helpers(bp_sap *sap, batch_run *run) {
    bp_pair_list *pairs = &run->table->pairs;
    if (!hire_helpers(sap, run)) return bp_fail_memory(&sap->context);
    bp_atomic_store(&run->pair_count, pairs->count);
    bp_run_tasks(&sap->context, search_share_task, run, run->tasks);
    size_t count = pairs->count;
    for (batch_helper *helper = run->helpers; helper < run->helpers + run->tasks; helper++) {
        const bp_error error = helper->sap->context.error;
        if (helper->status != BP_OK) return bp_fail_at(&sap->context, helper->status, error.message, error.index);
        helper->place = count;
        count += helper->result->found.pairs.count;
    }
    if (!bp_neighbor_table_reserve(run->table, pairs->count, count - pairs->count))
        return bp_fail_memory(&sap->context);
    bp_run_tasks(&sap->context, copy_share_task, run, run->tasks);
    pairs->count = count;
    return BP_OK;
}

/* ---- The whole batch ---- */

/* One large structure, or as many small ones as follow each other. */
static bp_range next_run(const bp_sphere_input *input, size_t first) {
    size_t end = first;
    while (end < input->structure_count &&
           spheres_in(input, (bp_range){end, end + 1}) < BP_SHRINKABLE(LARGE_STRUCTURE, 32U))
        end++;
    return (bp_range){first, bp_max_size(end, first + 1)};
}

static bp_status search_run(bp_sap *sap, const bp_sphere_input *input, bp_range structures, bp_neighbor_sink *sink) {
    const size_t count = structures.end - structures.begin;
    if (count > 1 && sink->table && sap->next_axis == BP_AXIS_AUTO) {
        batch_run run = {.input = input, .structures = structures, .table = sink->table, .max_pairs = sink->max_pairs};
        run.tasks = bp_task_count(&sap->context, spheres_in(input, structures), BP_SHRINKABLE(SPHERES_PER_TASK, 2));
        if (run.tasks > 1) return search_with_helpers(sap, &run);
    }
    bp_status status = BP_OK;
    for (size_t structure = structures.begin; status == BP_OK && !sink->stopped && structure < structures.end;
         structure++)
        status = bp_search_structure(sap, input, structure, sink);
    return status;
}

bp_status bp_search_batch(bp_sap *sap, const bp_sphere_input *input, bp_neighbor_sink *sink) {
    if (input->structure_count == 1) return bp_search_structure(sap, input, 0, sink);
    bp_status status = BP_OK;
    for (size_t structure = 0; !sink->table && status == BP_OK && structure < input->structure_count; structure++)
        status = bp_check_structure(sap, input, structure); /* before the visitor sees any pair */
    for (bp_range run = {0, 0}; status == BP_OK && !sink->stopped && run.end < input->structure_count;) {
        run = next_run(input, run.end);
        status = search_run(sap, input, run, sink);
    }
    return status;
}
