/* The k nearest points: see neighbors/nearest.h. */
#include "base/float_mode.h"
#include "neighbors/nearest.h"
#include "neighbors/sites.h"
#include "neighbors/spheres.h"
#include "sap/run.h"

enum {
    HITS_PER_THREAD = 1 << 15,
    PLACES_PER_TASK = 4096,
    ROWS_AHEAD = 4,
    LEAST_POINTS_TO_ORDER = 4096,
    MOST_SCANNED_HITS = 32,
    DISTANCES_PER_POINT = 24, /* a world costs as much as measuring so many */
    DISTANCES_PER_WORLD = 2048
};

typedef struct nearest_search {
    bp_sap *sap;
    bp_nearest_job job;
    bp_world *world;
    bp_hits *hits;
    size_t asked; /* hits for each asker */

    const bp_pair *order; /* of the askers, each as b; NULL for the order given */

    /* The askers in hand. */
    size_t first;
    const bp_hit_lists *lists;
    uint32_t tasks;
    bp_near_image *best; /* for each task, room for `best_room` */
    size_t best_room;
    bp_atomic status;
} nearest_search;

static size_t asker_of(const nearest_search *search, size_t row) {
    return search->order ? search->order[search->first + row].b : search->first + row;
}

/* ---- Writing rows ---- */

static void prefetch_row(const bp_nearest_job *job, size_t asker) {
    bp_prefetch(job->out.ids + asker * job->k);
    if (job->out.distances) bp_prefetch(job->out.distances + asker * job->k);
}

static void fill_row(const bp_nearest_job *job, size_t asker, size_t count) {
    const size_t dimensions = job->scene->dimensions;
    const size_t first = asker * job->k;
    for (size_t place = first + count; place < first + job->k; place++) {
        job->out.ids[place] = BP_NO_ID;
        if (job->out.distances) job->out.distances[place] = INFINITY;
    }
    const size_t shifted = job->scene->period ? count : 0;
    if (job->out.shifts)
        memset(job->out.shifts + (first + shifted) * dimensions, 0, (job->k - shifted) * dimensions * sizeof(int32_t));
}

static size_t write_hits(const bp_nearest_job *job, size_t asker, bp_hit_span hits) {
    const bp_nearest_points out = job->out;
    const size_t first = asker * job->k;
    const size_t own = job->scene->pairing == BP_TWO_SETS ? SIZE_MAX : asker;
    size_t count = 0;
    for (size_t i = 0; i < hits.count && count < job->k; i++) {
        out.ids[first + count] = hits.ids[i];
        if (out.distances) out.distances[first + count] = hits.distances[i];
        count += hits.ids[i] != own;
    }
    return count;
}

static void write_images(const bp_nearest_job *job, size_t asker, const bp_near_image *images, size_t count) {
    const bp_nearest_points out = job->out;
    const size_t dimensions = job->scene->dimensions;
    for (size_t i = 0, place = asker * job->k; i < count; i++, place++) {
        out.ids[place] = images[i].site.sphere;
        if (out.distances) out.distances[place] = images[i].distance;
        for (size_t k = 0; out.shifts && k < dimensions; k++)
            out.shifts[place * dimensions + k] = images[i].site.shift[k];
    }
}

static void BP_CALL write_rows_task(void *context, uint32_t task) {
    nearest_search *search = context;
    const bp_nearest_job *job = &search->job;
    const bp_hit_lists *lists = search->lists;
    const bp_range share = bp_task_range(lists->count, search->tasks, task);
    for (size_t row = share.begin; row < share.end; row++) {
        const size_t asker = asker_of(search, row);
        const size_t start = lists->starts[row];
        const bp_hit_span hits = {lists->starts[row + 1] - start, lists->hits.ids + start,
                                  lists->hits.distances + start, NULL};
        if (row + ROWS_AHEAD < share.end) prefetch_row(job, asker_of(search, row + ROWS_AHEAD));
        size_t count;
        if (job->scene->period) {
            bp_near_image *best = search->best + task * search->best_room;
            const bp_status status = bp_nearest_in_cell(job, (uint32_t)asker, hits, search->asked, best, &count);
            if (status != BP_OK) {
                bp_atomic_store(&search->status, (size_t)status);
                return;
            }
            write_images(job, asker, best, count);
        } else {
            count = write_hits(job, asker, hits);
        }
        fill_row(job, asker, count);
    }
}

/* ---- A few points ---- */

static bool is_scan_enough(const bp_nearest_job *job) {
    const uint64_t counts[2] = {job->scene->sides[0].count, job->scene->sides[1].count};
    return counts[1] == 0 ||
           (!job->scene->period && bp_min_size(job->k, (size_t)counts[1]) < MOST_SCANNED_HITS &&
            counts[0] * counts[1] <=
                BP_SHRINKABLE((counts[0] + counts[1]) * DISTANCES_PER_POINT + DISTANCES_PER_WORLD, 0));
}

static void scan_targets(const bp_nearest_job *job, size_t asker) {
    const bp_scene_side *sides = job->scene->sides;
    uint32_t ids[MOST_SCANNED_HITS + 1];
    double distances[MOST_SCANNED_HITS + 1];
    size_t count = 0;
    for (uint32_t id = 0; id < sides[1].count; id++) {
        const double distance = bp_image_distance(NULL, sides[0].balls[asker].center, sides[1].balls[id].center, NULL);
        if (distance > job->max_distance) continue;
        size_t place = count;
        for (; place > 0 && distance < distances[place - 1]; place--) {
            ids[place] = ids[place - 1];
            distances[place] = distances[place - 1];
        }
        ids[place] = id;
        distances[place] = distance;
        count += count <= job->k; /* one more may be the asker itself */
    }
    fill_row(job, asker, write_hits(job, asker, (bp_hit_span){count, ids, distances, NULL}));
}

/* ---- Asking ---- */

/* Puts two zeros between each two of ten bits. */
static uint32_t space_out_bits(uint32_t bits) {
    bits = (bits | bits << 16) & 0x030000FFU;
    bits = (bits | bits << 8) & 0x0300F00FU;
    bits = (bits | bits << 4) & 0x030C30C3U;
    return (bits | bits << 2) & 0x09249249U;
}

/* In Z order, each asker finds in the cache what the one before it has read: see jobs/each-nearest-8-clusters. */
static bp_status order_askers(nearest_search *search) {
    enum { LAST_CELL = 1023 };
    const bp_scene_side *sides = search->job.scene->sides;
    if (bp_min_u32(sides[0].count, sides[1].count) < BP_SHRINKABLE(LEAST_POINTS_TO_ORDER, 40U)) return BP_OK;
    bp_buffer *memory = &search->sap->neighbors.chunks;
    if (!bp_buffer_reserve(&search->sap->context.heap, memory, sides[0].count, sizeof(bp_pair), 0))
        return BP_ERR_MEMORY;
    const double *low = sides[0].range.least.center;
    double width = BP_LEAST_SLACK;
    for (int axis = 0; axis < BP_AXES; axis++)
        width = bp_max_double(width, sides[0].range.greatest.center[axis] - low[axis]);
    const double scale = (double)LAST_CELL / width;
    bp_pair *order = memory->data;
    for (uint32_t id = 0; id < sides[0].count; id++) {
        uint32_t key = 0;
        for (int axis = 0; axis < BP_AXES; axis++)
            key |= space_out_bits((uint32_t)((sides[0].balls[id].center[axis] - low[axis]) * scale)) << axis;
        order[id] = (bp_pair){key, id};
    }
    search->order = order;
    return bp_search_sort(&search->sap->search, &(bp_pair_list){NULL, *memory, sides[0].count}, BP_UNKNOWN_LIMITS);
}

static bp_status ask_some(nearest_search *search, size_t count) {
    bp_context *context = &search->sap->context;
    bp_buffer *boxes = search->sap->boxes;
    const bp_site_scene *scene = search->job.scene;
    search->tasks = bp_task_count(context, count * search->job.k, BP_SHRINKABLE(PLACES_PER_TASK, 4));
    search->tasks = (uint32_t)bp_min_size(search->tasks, count);
    if (!bp_buffer_reserve(&context->heap, &boxes[0], count, sizeof(double[BP_AXES]), 0) ||
        (scene->period &&
         !bp_buffer_reserve(&context->heap, &boxes[1], search->best_room, search->tasks * sizeof(bp_near_image), 0)))
        return BP_ERR_MEMORY;
    double *points = boxes[0].data;
    for (size_t i = 0; i < count; i++) bp_home_point(scene, 0, asker_of(search, i), points + i * BP_AXES);
    const double limit =
        scene->period ? bp_distance_in_world(scene, search->job.max_distance) : search->job.max_distance;
    const bp_query query = {.size = sizeof query,
                            .shape = BP_SHAPE_NEAREST,
                            .count = count,
                            .max_hits = search->asked,
                            .shapes = {points, count, 0},
                            .limits = {&limit, 1, 0}};
    const bp_status status = bp_world_query(search->world, &query, search->hits);
    if (status != BP_OK) return status;
    search->lists = bp_hits_lists(search->hits);
    search->best = boxes[1].data;
    bp_run_tasks(context, write_rows_task, search, search->tasks);
    return (bp_status)bp_atomic_load(&search->status);
}

static bp_status ask_all(nearest_search *search) {
    const bp_site_scene *scene = search->job.scene;
    /* One more may be the asker itself. In a cell, another shows that nothing further ties with the k-th. */
    search->asked =
        bp_min_size(search->job.k, scene->sides[1].count) + (scene->pairing != BP_TWO_SETS) + !!scene->period;
    search->best_room = bp_max_size(search->job.k, search->asked);
    const size_t step =
        bp_max_size(BP_SHRINKABLE(HITS_PER_THREAD, 64U) / search->asked, 1) * search->sap->context.threads;
    bp_status status = order_askers(search);
    for (size_t count; status == BP_OK && search->first < scene->sides[0].count; search->first += count) {
        count = bp_min_size(step, scene->sides[0].count - search->first);
        status = ask_some(search, count);
    }
    return status;
}

static bp_status fill_world(nearest_search *search) {
    bp_sap *sap = search->sap;
    bp_heap *heap = &sap->context.heap;
    const bp_site_scene *scene = search->job.scene;
    uint32_t count = scene->sides[1].count;
    if (!bp_buffer_reserve(heap, &sap->members, count, sizeof(uint32_t), 0)) return BP_ERR_MEMORY;
    uint32_t *ids = sap->members.data;
    for (uint32_t id = 0; id < count; id++) ids[id] = id;
    if (scene->period) count = bp_list_distinct_targets(heap, &scene->sides[1], search->job.k, &sap->boxes[0], ids);
    if (count == 0 || !bp_buffer_reserve(heap, &sap->boxes[0], count, sizeof(bp_double_box), 0)) return BP_ERR_MEMORY;
    bp_double_box *boxes = sap->boxes[0].data;
    for (size_t i = 0; i < count; i++) {
        bp_home_point(scene, 1, ids[i], boxes[i].min);
        memcpy(boxes[i].max, boxes[i].min, sizeof boxes[i].max);
    }
    const bp_box_array array = {.size = sizeof array, .type = BP_DOUBLE, .boxes = boxes, .count = count};
    const bp_status status = bp_world_add_boxes(search->world, ids, &array);
    return status == BP_OK ? bp_world_prepare_queries(search->world) : status;
}

static bp_status search_world(nearest_search *search) {
    bp_context *context = &search->sap->context;
    const bp_config config = {sizeof config, context->threads, SIZE_MAX, &context->heap.allocator,
                              context->threads > 1 ? &context->scheduler : NULL};
    bp_status status = bp_world_create_typed(&config, BP_DOUBLE, BP_AXES, &search->world);
    search->job.world = search->world;
    if (status == BP_OK) status = bp_world_cap_kernel(search->world, bp_sap_kernel(search->sap));
    if (status == BP_OK) status = bp_hits_create(&config, &search->hits);
    if (status == BP_OK) status = fill_world(search);
    if (status == BP_OK) status = ask_all(search);
    bp_hits_destroy(search->hits);
    bp_world_destroy(search->world);
    if (status == BP_ERR_LIMIT) return bp_fail(context, status, "the nearest images lie more than 2^29 cells away");
    BP_ASSERT(status == BP_OK || status == BP_ERR_MEMORY);
    return status == BP_OK ? BP_OK : bp_fail_memory(context);
}

/* ---- The input ---- */

static bp_status check_points(bp_sap *sap, const bp_sphere_input *input, const bp_nearest_job *job) {
    bp_context *context = &sap->context;
    for (const bp_sphere_set *set = input->sets; set < input->sets + 2; set++)
        if (set->radii.data || set->radius != 0 || set->filters || sap->margin != 0)
            return bp_fail(context, BP_ERR_ARGUMENT, "the nearest points take no radius, radii, filters or margin");
    if (!(job->max_distance >= 0)) return bp_fail(context, BP_ERR_ARGUMENT, "max_distance is negative or NaN");
    const size_t count = input->sets[0].count;
    if (job->k > SIZE_MAX / sizeof(bp_near_image) / bp_max_size(count, 1))
        return bp_fail(context, BP_ERR_LIMIT, "no array can hold k places for each point");
    return count * job->k > 0 && !job->out.ids ? bp_fail(context, BP_ERR_ARGUMENT, "the output's ids are NULL") : BP_OK;
}

static bp_status find_homes(bp_sap *sap, bp_site_scene *scene) {
    const bp_neighbor_kernel *kernel = &bp_search_kernel_for(&sap->search, scene->sides[0].count)->neighbors;
    bp_imaging unused;
    const bp_status status = bp_plan_images(&sap->context, kernel, scene, &unused);
    for (size_t side = 0; status == BP_OK && side <= !scene->shares_sites; side++) {
        if (!bp_give_homes(&sap->context, kernel, scene, side, &sap->neighbors.sites[side]))
            return bp_fail_memory(&sap->context);
        scene->sides[1].sites = scene->sides[side].sites;
    }
    return status;
}

static BP_NOINLINE bp_status find_nearest(bp_sap *sap, const bp_neighbor_search *given, bp_nearest_job job) {
    bp_sphere_input input;
    bp_period period;
    bp_site_scene scene;
    bp_status status = bp_sphere_input_read(&sap->context, given, 0, NULL, &input);
    if (status == BP_OK) status = check_points(sap, &input, &job);
    if (status == BP_OK) status = bp_read_structure(&sap->context, &input, 0, sap->neighbors.spheres, &period, &scene);
    if (status != BP_OK || job.k == 0 || scene.sides[0].count == 0) return status;
    job.scene = &scene;
    if (is_scan_enough(&job)) {
        for (size_t asker = 0; asker < scene.sides[0].count; asker++) scan_targets(&job, asker);
        return BP_OK;
    }
    if (scene.period) status = find_homes(sap, &scene);
    return status == BP_OK ? search_world(&(nearest_search){.sap = sap, .job = job}) : status;
}

bp_status BP_CALL bp_sap_find_nearest(bp_sap *sap, const bp_sphere_array *first, const bp_sphere_array *second,
                                      const bp_periodic_cell *cell, size_t k, double max_distance,
                                      const bp_nearest_points *out) {
    if (!sap) return BP_ERR_ARGUMENT;
    if (!out) return bp_fail(&sap->context, BP_ERR_ARGUMENT, "the output is NULL");
    const bp_neighbor_search search = {.size = sizeof search, .first = first, .second = second, .cells = cell};
    const bool switched = bp_mode_enter();
    const bp_status status = find_nearest(sap, &search, (bp_nearest_job){NULL, NULL, k, max_distance, *out});
    bp_mode_leave(switched);
    if (status != BP_OK) bp_sap_trim(sap);
    return status;
}
