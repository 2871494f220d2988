#include "neighbors/sites.h"

#include "base/check.h"
#include "base/tasks.h"
#include "neighbors/counters.h"

enum { SPHERES_PER_TASK = 8192, BLOCKS_AT_ONCE = 32 };

static bp_imaging only_homes(const bp_neighbor_kernel *kernel, const bp_site_scene *scene, size_t side) {
    return (bp_imaging){kernel, scene->period, scene->sides[side].balls, scene->sides[side].count, -1};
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

bp_status bp_plan_images(bp_context *context, const bp_neighbor_kernel *kernel, bp_site_scene *scene, bp_imaging *out) {
    const bp_period *period = scene->period;
    *out = only_homes(kernel, scene, 1);
    if (period->rank == 0) return BP_OK;
    const double further = scene->sides[0].range.greatest.radius;
    const double reach = further + scene->sides[1].range.greatest.radius;
    double shifts[BP_AXES];
    if (bound_shifts(scene, reach, shifts)) {
        scene->most_slack += (gross_length(scene, shifts) + reach) * period->dual_error;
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

static inline int32_t block_size(const bp_site_block *block, int k) { return block->before[k] + 1 + block->after[k]; }

/* Writes from `taken` on, moves that, and returns the number of sites. It is zero again once the block is done. */
BP_INLINE size_t write_block(const bp_site_block block, uint32_t sphere, int32_t taken[BP_AXES], bp_site *sites,
                             size_t room) {
    size_t count = 0;
    for (; taken[0] < block_size(&block, 0); taken[0]++) {
        for (; taken[1] < block_size(&block, 1); taken[1]++) {
            for (; taken[2] < block_size(&block, 2); taken[2]++, count++) {
                if (count == room) return count;
                for (int k = 0; k < BP_AXES; k++) sites[count].shift[k] = block.home[k] - block.before[k] + taken[k];
                sites[count].sphere = sphere;
            }
            taken[2] = 0;
        }
        taken[1] = 0;
    }
    taken[0] = 0;
    return count;
}

static void turn_steps_to_shifts(const bp_period *period, bp_site *sites, size_t count) {
    for (bp_site *site = sites; site < sites + count; site++) {
        const bp_site steps = *site;
        for (int j = 0; j < BP_AXES; j++)
            site->shift[j] = steps.shift[0] * period->step_shifts[0][j] + steps.shift[1] * period->step_shifts[1][j] +
                             steps.shift[2] * period->step_shifts[2][j];
    }
}

/* Of as many spheres from `first` on as fit. Returns their number. */
static size_t find_some_blocks(const bp_imaging *imaging, size_t first, size_t end,
                               bp_site_block blocks[BLOCKS_AT_ONCE]) {
    const size_t count = bp_min_size(BLOCKS_AT_ONCE, end - first);
    imaging->kernel->find_blocks(imaging->period, imaging->balls + first, count, imaging->further, blocks);
    return count;
}

size_t bp_next_sites(const bp_imaging *imaging, bp_image_cursor *cursor, bp_site *sites, size_t room) {
    size_t count = 0;
    while (count < room && cursor->sphere < imaging->count) {
        bp_site_block block;
        imaging->kernel->find_blocks(imaging->period, imaging->balls + cursor->sphere, 1, imaging->further, &block);
        count += write_block(block, cursor->sphere, cursor->taken, sites + count, room - count);
        cursor->sphere += !(cursor->taken[0] | cursor->taken[1] | cursor->taken[2]);
    }
    if (imaging->period->is_reduced) turn_steps_to_shifts(imaging->period, sites, count);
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

/* Gives a block's sites their shifts and their order, and returns the place of the home among them. */
BP_INLINE size_t order_block(const bp_period *period, const bp_site_block *block, bp_site *sites, size_t count) {
    size_t place = 0;
    for (int k = 0; k < BP_AXES; k++) place = place * (size_t)block_size(block, k) + (size_t)block->before[k];
    if (!period->is_reduced) return place;
    turn_steps_to_shifts(period, sites, count);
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
    bp_site_block blocks[BLOCKS_AT_ONCE];
    for (size_t first = share.begin; first < share.end; first += BLOCKS_AT_ONCE) {
        const size_t found = find_some_blocks(work->imaging, first, share.end, blocks);
        for (const bp_site_block *block = blocks; block < blocks + found; block++)
            count += (double)block_size(block, 0) * block_size(block, 1) * block_size(block, 2);
    }
    work->counts[task] = count;
}

static void BP_CALL write_sites_task(void *job, uint32_t task) {
    const site_making *work = job;
    const bp_range share = bp_task_range(work->imaging->count, work->tasks, task);
    size_t next = 0;
    for (uint32_t earlier = 0; earlier < task; earlier++) next += (size_t)work->counts[earlier];
    bp_site_block blocks[BLOCKS_AT_ONCE];
    for (size_t first = share.begin; first < share.end; first += BLOCKS_AT_ONCE) {
        const size_t found = find_some_blocks(work->imaging, first, share.end, blocks);
        for (size_t i = 0; i < found; i++) {
            bp_site *sites = work->sites + next;
            const size_t count = write_block(blocks[i], (uint32_t)(first + i), (int32_t[BP_AXES]){0}, sites, SIZE_MAX);
            const size_t home = next + order_block(work->imaging->period, &blocks[i], sites, count);
            if (work->homes) work->homes[first + i] = (uint32_t)home;
            next += count;
        }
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

bool bp_give_homes(bp_context *context, const bp_neighbor_kernel *kernel, bp_site_scene *scene, size_t side,
                   bp_buffer *sites) {
    const bp_imaging homes = only_homes(kernel, scene, side);
    double count;
    if (!bp_make_sites(context, &homes, SIZE_MAX, sites, NULL, &count)) return false;
    scene->sides[side].sites = sites->data;
    return true;
}
