/* The k nearest points: see neighbors/nearest.h. */
#include "base/float_mode.h"
#include "neighbors/nearest.h"
#include "neighbors/sites.h"
#include "neighbors/spheres.h"
#include "sap/run.h"

enum { PLACES_PER_TASK = 4096, PLACES_PER_ROUND = 1 << 17 /* for each thread */, LARGE_ROOM_BYTES = 1 << 20 };

typedef struct nearest_search {
    bp_sap *sap;
    bp_nearest_job job;
    const bp_indexed_point *askers; /* in the order of a tree, so that each is near the next */

    /* The round in hand. */
    size_t first, count;
    uint32_t tasks;
    char *rooms; /* for each task, a packet's and then one for the best images */
    size_t packet_bytes, room_bytes;
    bp_atomic status;
} nearest_search;

/* ---- Writing rows ---- */

static void prefetch_row(const bp_nearest_job *job, size_t asker) {
    for (size_t end = 0; end < 2; end++) {
        const size_t place = asker * job->k + end * (job->k - 1);
        bp_prefetch(job->out.ids + place);
        if (job->out.distances) bp_prefetch(job->out.distances + place);
    }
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

static size_t write_hits(const bp_nearest_job *job, size_t asker, const bp_point_hits *hits) {
    const bp_nearest_points out = job->out;
    const size_t first = asker * job->k;
    const size_t own = job->scene->pairing == BP_TWO_SETS ? SIZE_MAX : asker;
    size_t count = 0;
    for (const bp_point_hit *hit = hits->hits; hit < hits->hits + hits->count && count < job->k; hit++) {
        if (hit->id == own) continue;
        out.ids[first + count] = hit->id;
        if (out.distances) out.distances[first + count] = hit->distance;
        count++;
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

/* ---- Asking ---- */

static bp_status answer_asker(const bp_nearest_job *job, const bp_indexed_point *asker, const bp_point_hits *hits,
                              bp_near_image *best) {
    size_t count;
    if (hits && !job->scene->period) {
        count = write_hits(job, asker->id, hits);
    } else {
        const bp_status status = bp_nearest_images(job, asker, hits, best, &count);
        if (status != BP_OK) return status;
        write_images(job, asker->id, best, count);
    }
    if (count < job->k || job->out.shifts) fill_row(job, asker->id, count);
    return BP_OK;
}

static void BP_CALL ask_task(void *context, uint32_t task) {
    nearest_search *search = context;
    const bp_nearest_job *job = &search->job;
    const bp_site_scene *scene = job->scene;
    const bp_neighbor_kernel *kernel = &bp_search_kernel_for(&search->sap->search, scene->sides[0].count)->neighbors;
    const bp_range share = bp_task_range(search->count, search->tasks, task);
    const bp_indexed_point *const end = search->askers + search->first + share.end;
    char *const room = search->rooms + task * search->room_bytes;
    bp_point_packet packet;
    packet.tree = job->tree;
    packet.asked = job->asked;
    packet.limit = scene->period ? bp_distance_in_tree(scene, job->max_distance) : job->max_distance;
    packet.room = room;
    const bp_indexed_point *fetched = packet.askers = search->askers + search->first + share.begin;
    for (; packet.askers < end; packet.askers += packet.count) {
        packet.count = bp_min_size((size_t)(end - packet.askers), BP_WIDEST_LANES);
        for (; fetched < packet.askers + packet.count; fetched++) prefetch_row(job, fetched->id);
        const bool has_hits = search->packet_bytes > 0 && kernel->seek_packet(&packet);
        for (size_t i = 0; i < packet.count; i++) {
            const bp_status status = answer_asker(job, &packet.askers[i], has_hits ? &packet.hits[i] : NULL,
                                                  (void *)(room + search->packet_bytes));
            if (status == BP_OK) continue;
            bp_atomic_store(&search->status, (size_t)status);
            return;
        }
    }
}

static bp_status ask_all(nearest_search *search) {
    bp_context *context = &search->sap->context;
    bp_buffer *rooms = &search->sap->neighbors.chunks;
    const bp_nearest_job *job = &search->job;
    const size_t askers = job->scene->sides[0].count;
    const size_t most_best = job->scene->period ? bp_max_size(job->k, job->asked) : job->asked;
    search->packet_bytes = job->asked <= BP_SHRINKABLE(BP_MOST_PACKET_HITS, 40U) ? bp_packet_bytes(job->asked) : 0;
    search->room_bytes = search->packet_bytes + (most_best * sizeof(bp_near_image) | (BP_CACHE_LINE - 1)) + 1;
    const size_t step = (BP_SHRINKABLE(PLACES_PER_ROUND, 64U) / job->k + 1) * context->threads;
    for (; search->first < askers && bp_atomic_load(&search->status) == BP_OK; search->first += search->count) {
        search->count = bp_min_size(step, askers - search->first);
        search->tasks = bp_task_count(context, search->count * job->k, BP_SHRINKABLE(PLACES_PER_TASK, 4));
        search->tasks = (uint32_t)bp_min_size(search->tasks, search->count);
        /* Spare tasks even out the threads, but each has a room. */
        if (search->room_bytes > LARGE_ROOM_BYTES) search->tasks = bp_min_u32(search->tasks, context->threads);
        /* Each round allocates, so that an allocator can stop a long search, as Python's does for Ctrl-C. */
        if (search->first > 0) bp_buffer_free(&context->heap, rooms);
        if (!bp_buffer_reserve(&context->heap, rooms, search->tasks, search->room_bytes, 0)) return BP_ERR_MEMORY;
        search->rooms = rooms->data;
        bp_run_tasks(context, ask_task, search, search->tasks);
    }
    return (bp_status)bp_atomic_load(&search->status);
}

/* ---- The trees ---- */

/* Lists the homes of one side, and returns NULL without memory. */
static bp_indexed_point *list_homes(bp_sap *sap, const bp_site_scene *scene, size_t side) {
    const bp_scene_side *spheres = &scene->sides[side];
    if (!bp_buffer_reserve(&sap->context.heap, &sap->boxes[side], spheres->count, sizeof(bp_indexed_point), 0))
        return NULL;
    bp_indexed_point *points = sap->boxes[side].data;
    for (uint32_t id = 0; id < spheres->count; id++) {
        memcpy(points[id].at, spheres->balls[id].center, sizeof points[id].at);
        points[id].id = id;
        if (scene->period) bp_period_move(scene->period, spheres->sites[id].shift, points[id].at);
    }
    return points;
}

/* Returns false without memory. */
static bool plant_trees(nearest_search *search) {
    bp_sap *sap = search->sap;
    bp_heap *heap = &sap->context.heap;
    bp_buffer *scratch = &sap->members;
    bp_buffer *nodes = &sap->neighbors.point_nodes;
    bp_nearest_job *job = &search->job;
    const bp_site_scene *scene = job->scene;
    bp_indexed_point *targets = list_homes(sap, scene, 1);
    uint32_t count = scene->sides[1].count;
    if (targets && scene->period) count = bp_drop_copies(heap, &scene->sides[1], job->k, scratch, targets);
    if (!targets || count == 0) return false;
    search->askers = targets;
    if (scene->pairing == BP_TWO_SETS || count < scene->sides[0].count) {
        bp_indexed_point *askers = list_homes(sap, scene, 0);
        if (!askers || !bp_build_point_tree(heap, askers, scene->sides[0].count, 1, scratch, nodes)) return false;
        search->askers = askers;
    }
    /* In a cell, equal homes need not tie: the formula takes the points as they were given. */
    if (!bp_build_point_tree(heap, targets, count, scene->period ? count : job->asked, scratch, nodes)) return false;
    job->tree = (bp_point_tree){nodes->data, targets};
    return true;
}

/* ---- The input ---- */

static bp_status check_points(bp_sap *sap, const bp_sphere_input *input, const bp_nearest_job *job) {
    bp_context *context = &sap->context;
    for (const bp_sphere_set *set = input->sets; set < input->sets + 2; set++)
        if (set->radii.data || set->radius != 0 || set->filters || sap->margin != 0)
            return bp_fail(context, BP_ERR_ARGUMENT, "the nearest points take no radius, radii, filters or margin");
    if (!(job->max_distance >= 0)) return bp_fail(context, BP_ERR_ARGUMENT, "max_distance is negative or NaN");
    const size_t count = input->sets[0].count;
    if (job->k > SIZE_MAX / 2 / sizeof(bp_near_image) / bp_max_size(count, 1))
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
    if (scene.sides[1].count == 0) {
        for (size_t asker = 0; asker < scene.sides[0].count; asker++) fill_row(&job, asker, 0);
        return BP_OK;
    }
    /* One more may be the asker itself. In a cell, another shows that nothing further ties with the k-th. */
    job.asked = bp_min_size(job.k, scene.sides[1].count) + (scene.pairing != BP_TWO_SETS) + !!scene.period;
    if (scene.period) status = find_homes(sap, &scene);
    if (status != BP_OK) return status;
    nearest_search search = {.sap = sap, .job = job};
    status = plant_trees(&search) ? ask_all(&search) : BP_ERR_MEMORY;
    if (status == BP_ERR_LIMIT)
        return bp_fail(&sap->context, status, "the nearest images lie more than 2^29 cells away");
    return status == BP_OK ? BP_OK : bp_fail_memory(&sap->context);
}

bp_status BP_CALL bp_sap_find_nearest(bp_sap *sap, const bp_sphere_array *first, const bp_sphere_array *second,
                                      const bp_periodic_cell *cell, size_t k, double max_distance,
                                      const bp_nearest_points *out) {
    if (!sap) return BP_ERR_ARGUMENT;
    if (!out) return bp_fail(&sap->context, BP_ERR_ARGUMENT, "the output is NULL");
    const bp_neighbor_search search = {.size = sizeof search, .first = first, .second = second, .cells = cell};
    const bool switched = bp_mode_enter();
    const bp_status status =
        find_nearest(sap, &search, (bp_nearest_job){.k = k, .max_distance = max_distance, .out = *out});
    bp_mode_leave(switched);
    if (status != BP_OK) bp_sap_trim(sap);
    return status;
}
