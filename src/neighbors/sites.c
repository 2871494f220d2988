#include "neighbors/sites.h"

#include "base/check.h"
#include "base/tasks.h"
#include "neighbors/counters.h"

enum { SPHERES_PER_TASK = 8192 };

static bp_imaging only_homes(const bp_site_scene *scene, size_t side) {
    return (bp_imaging){scene->period, scene->sides[side].balls, scene->sides[side].count, false, 0};
}

/* ---- How far images reach ---- */

/* A length that the roundings of a site's place are relative to. */
static double gross_length(const bp_site_scene *scene, const double shifts[BP_AXES]) {
    double length = 0;
    for (int k = 0; k < BP_AXES; k++) {
        const double farthest = bp_max_double(bp_farthest_on(&scene->sides[0], k), bp_farthest_on(&scene->sides[1], k));
        length += farthest * scene->period->moves[k] + shifts[k] * scene->period->lengths[k];
    }
    return length;
}

/* Bounds the shifts of the sites within a distance of the cell, and returns whether they fit. */
static bool bound_shifts(const bp_site_scene *scene, double distance, double shifts[BP_AXES]) {
    const bp_period *period = scene->period;
    shifts[0] = shifts[1] = shifts[2] = 0;
    for (int k = 0; k < BP_AXES; k++) {
        if (!period->repeats[k]) continue;
        const double steps = scene->most_steps[k] + distance * period->dual_lengths[k] + 2;
        for (int j = 0; j < BP_AXES; j++) shifts[j] += steps * fabs((double)period->step_shifts[k][j]);
    }
    return shifts[0] < BP_LONGEST_SHIFT && shifts[1] < BP_LONGEST_SHIFT && shifts[2] < BP_LONGEST_SHIFT;
}

bp_status bp_plan_images(bp_context *context, bp_site_scene *scene, bp_imaging *out) {
    const bp_period *period = scene->period;
    *out = only_homes(scene, 1);
    if (period->rank == 0) return BP_OK;
    const double further = scene->sides[0].range.greatest.radius;
    const double reach = further + scene->sides[1].range.greatest.radius;
    double shifts[BP_AXES];
    if (bound_shifts(scene, reach, shifts)) {
        scene->most_slack += (gross_length(scene, shifts) + reach) * period->dual_error;
        out->has_ghosts = true;
        out->further = further + 2 * scene->most_slack;
        if (bound_shifts(scene, reach + 2 * scene->most_slack, shifts)) return BP_OK;
    }
    return bp_fail(context, BP_ERR_LIMIT,
                   "the spheres reach images more than 2^29 cells away: are the radii in the units of the cell?");
}

/* The cells that have a point within some radius of a centre cover a ball of that radius. */
double bp_least_pairs(const bp_site_scene *scene) {
    const bp_scene_side *sides = scene->sides;
    const bp_period *period = scene->period;
    double reach = sides[0].range.least.radius + sides[1].range.least.radius;
    if (scene->cutoffs) reach = 0;
    const double radius = 0.999 * reach - bp_period_cover(period) - 2 * scene->most_slack;
    if (!(radius > 0)) return 0;
    const bool between = scene->pairing == BP_TWO_SETS;
    /* Along an open vector, a sphere may be out of reach of all but itself. */
    const double partners = period->rank == scene->dimensions ? sides[1].count : !between;
    const double pairs = sides[0].count * (partners * bp_period_images_within(period, radius) - !between);
    return scene->pairing == BP_HALF_LISTS ? pairs / 2 : pairs;
}

/* ---- One sphere's sites ---- */

/* They fill a block of cells. */
typedef struct site_block {
    int32_t first[BP_AXES], home[BP_AXES]; /* steps */
    int32_t sizes[BP_AXES];
} site_block;

/* Without SSE4, floor() is a call. */
static inline int32_t floor_to_int(double value) {
    BP_ASSERT(fabs(value) < INT32_MAX);
    const int32_t truncated = (int32_t)value;
    return truncated - (truncated > value);
}

/* Two points that are `reach` apart differ by at most reach * |dual k| in their dot products with dual k. So an image
 * can meet a home only if it lies within that much of the cell, along each vector. */
BP_INLINE site_block find_block(const bp_imaging *imaging, const bp_period *period, size_t sphere) {
    const bp_ball *ball = &imaging->balls[sphere];
    site_block block;
    for (int k = 0; k < BP_AXES; k++) {
        const double along = bp_dot(ball->center, period->duals[k]);
        block.first[k] = block.home[k] = -floor_to_int(along);
        block.sizes[k] = 1;
        if (!imaging->has_ghosts || !period->repeats[k]) continue;
        const double within = along + block.home[k];
        const double beyond = (ball->radius + imaging->further) * period->dual_lengths[k];
        const int32_t before = (int32_t)(within + beyond);
        block.first[k] -= before;
        block.sizes[k] += before + (int32_t)(1 - within + beyond);
    }
    return block;
}

/* Writes from `taken` on, moves that, and returns the number of sites. It is zero again once the block is done. */
BP_INLINE size_t write_block(const bp_period *period, const site_block *block, uint32_t sphere, int32_t taken[BP_AXES],
                             bp_site *sites, size_t room) {
    size_t count = 0;
    for (; taken[0] < block->sizes[0]; taken[0]++) {
        for (; taken[1] < block->sizes[1]; taken[1]++) {
            for (; taken[2] < block->sizes[2]; taken[2]++, count++) {
                if (count == room) return count;
                const bp_site steps = {
                    {block->first[0] + taken[0], block->first[1] + taken[1], block->first[2] + taken[2]}, sphere};
                sites[count] = steps;
                if (period->is_reduced) bp_period_shift(period, steps.shift, sites[count].shift);
            }
            taken[2] = 0;
        }
        taken[1] = 0;
    }
    taken[0] = 0;
    return count;
}

size_t bp_next_sites(const bp_imaging *imaging, bp_image_cursor *cursor, bp_site *sites, size_t room) {
    size_t count = 0;
    while (count < room && cursor->sphere < imaging->count) {
        const site_block block = find_block(imaging, imaging->period, cursor->sphere);
        count += write_block(imaging->period, &block, cursor->sphere, cursor->taken, sites + count, room - count);
        cursor->sphere += !(cursor->taken[0] | cursor->taken[1] | cursor->taken[2]);
    }
    BP_COUNT(bp_neighbor_counters.sites, count);
    return count;
}

/* ---- Sorting ---- */

static void sift_site_down(bp_site *heap, size_t count, size_t place, bp_site site) {
    for (size_t child; (child = 2 * place + 1) < count; place = child) {
        child += child + 1 < count && bp_compare_sites(&heap[child], &heap[child + 1]) < 0;
        if (bp_compare_sites(&site, &heap[child]) >= 0) break;
        heap[place] = heap[child];
    }
    heap[place] = site;
}

void bp_sort_sites(bp_site *sites, size_t count) {
    for (size_t i = count / 2; i-- > 0;) sift_site_down(sites, count, i, sites[i]);
    while (count-- > 1) {
        const bp_site last = sites[count];
        sites[count] = sites[0];
        sift_site_down(sites, count, 0, last);
    }
}

/* Puts a block's sites in the order of their shifts, and returns the place of the home among them. */
BP_INLINE size_t order_block(const bp_period *period, const site_block *block, bp_site *sites, size_t count) {
    size_t place = 0;
    for (int k = 0; k < BP_AXES; k++)
        place = place * (size_t)block->sizes[k] + (size_t)(block->home[k] - block->first[k]);
    if (!period->is_reduced) return place;
    const bp_site home = sites[place];
    bp_sort_sites(sites, count);
    for (place = 0; bp_compare_sites(&sites[place], &home) != 0;) place++;
    return place;
}

/* ---- All at once ---- */

typedef struct site_making {
    const bp_imaging *imaging;
    bp_site *sites;
    uint32_t *homes;
    uint32_t tasks;
    double counts[BP_MAX_TASKS]; /* of each task's sites */
} site_making;

static void BP_CALL count_sites_task(void *job, uint32_t task) {
    site_making *work = job;
    const bp_range share = bp_task_range(work->imaging->count, work->tasks, task);
    double count = 0;
    for (size_t sphere = share.begin; sphere < share.end; sphere++) {
        const site_block block = find_block(work->imaging, work->imaging->period, sphere);
        count += (double)block.sizes[0] * block.sizes[1] * block.sizes[2];
    }
    work->counts[task] = count;
}

static void BP_CALL write_sites_task(void *job, uint32_t task) {
    const site_making *work = job;
    const bp_imaging imaging = *work->imaging;
    const bp_period period = *imaging.period;
    const bp_range share = bp_task_range(imaging.count, work->tasks, task);
    size_t next = 0;
    for (uint32_t earlier = 0; earlier < task; earlier++) next += (size_t)work->counts[earlier];
    for (size_t sphere = share.begin; sphere < share.end; sphere++) {
        const site_block block = find_block(&imaging, &period, sphere);
        bp_site *sites = work->sites + next;
        const size_t count = write_block(&period, &block, (uint32_t)sphere, (int32_t[BP_AXES]){0}, sites, SIZE_MAX);
        const size_t home = next + order_block(&period, &block, sites, count);
        if (work->homes) work->homes[sphere] = (uint32_t)home;
        next += count;
    }
}

bool bp_make_sites(bp_context *context, const bp_imaging *imaging, size_t most, bp_buffer *sites, bp_buffer *homes,
                   double *count) {
    site_making work;
    work.imaging = imaging;
    work.tasks = bp_task_count(context, imaging->count, BP_SHRINKABLE(SPHERES_PER_TASK, 4));
    bp_run_tasks(context, count_sites_task, &work, work.tasks);
    *count = 0;
    for (uint32_t task = 0; task < work.tasks; task++) *count += work.counts[task];
    if (*count > (double)most) return true;
    if (!bp_buffer_reserve(&context->heap, sites, (size_t)*count, sizeof(bp_site), 0) ||
        (homes && !bp_buffer_reserve(&context->heap, homes, imaging->count, sizeof(uint32_t), 0)))
        return false;
    work.sites = sites->data;
    work.homes = homes ? homes->data : NULL;
    bp_run_tasks(context, write_sites_task, &work, work.tasks);
    BP_COUNT(bp_neighbor_counters.sites, *count);
    return true;
}

bool bp_give_homes(bp_context *context, bp_site_scene *scene, size_t side, bp_buffer *sites) {
    const bp_imaging homes = only_homes(scene, side);
    double count;
    if (!bp_make_sites(context, &homes, SIZE_MAX, sites, NULL, &count)) return false;
    scene->sides[side].sites = sites->data;
    return true;
}
