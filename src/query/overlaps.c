/* Batches of boxes and of spheres. */
#include "base/float_mode.h"
#include "pairs.h"
#include "query/batch.h"
#include "sort/sort.h"

/* The answers of one task: for each query in turn, how many ids it has and then those, ascending. */
typedef struct harvest {
    bp_spare_block *block;
    size_t pair_count;
    bp_status status;
} harvest;

typedef struct overlap_job {
    bp_batch batch;
    const bp_aabb *boxes; /* or else spheres */
    const bp_sphere *spheres;
    uint8_t *flags;
    size_t max_pairs;
    bp_atomic pair_count; /* as far as tasks have reported */
    bp_pair *pairs;
    harvest harvests[BP_MAX_TASKS];
} overlap_job;

static bp_status check_shapes(const overlap_job *job) {
    for (size_t i = 0; i < job->batch.count; i++) {
        if (job->boxes && !bp_wide_is_valid(bp_wide_load(&job->boxes[i]))) return BP_ERR_BOX;
        if (!job->boxes && !bp_sphere_is_usable(&job->spheres[i])) return BP_ERR_ARGUMENT;
    }
    return BP_OK;
}

static size_t walk_shape(const overlap_job *job, size_t query, bp_walk *walk) {
    const bp_query_kernel *kernel = bp_view_kernel(job->batch.world, job->batch.count);
    const bp_scope *scope = bp_batch_scope(&job->batch, query);
    return job->boxes ? kernel->in_box(&job->batch.forest, scope, &job->boxes[query], walk)
                      : kernel->in_sphere(&job->batch.forest, scope, &job->spheres[query], walk);
}

/* ---- Is anything there? ---- */

static void BP_CALL flag_task(void *context, uint32_t task) {
    const overlap_job *job = context;
    const bp_range range = bp_batch_range(&job->batch, task);
    bp_walk walk;
    for (size_t query = range.begin; query < range.end; query++) {
        bp_walk_begin(&walk, 1);
        job->flags[query] = walk_shape(job, query, &walk) > 0;
    }
}

static BP_NOINLINE bp_status overlap_any(const bp_world *world, const bp_aabb *boxes, size_t count,
                                         const bp_scope *scopes, size_t scope_count, uint8_t *out) {
    overlap_job job;
    job.boxes = boxes;
    job.spheres = NULL;
    job.flags = out;
    bp_status status = bp_batch_check(&job.batch, world, count, boxes && out, scopes, scope_count);
    if (status == BP_OK) status = check_shapes(&job);
    if (status != BP_OK || count == 0) return status;
    if (!bp_batch_open(&job.batch)) return BP_ERR_MEMORY;
    bp_batch_run(&job.batch, flag_task, &job);
    return BP_OK;
}

bp_status BP_CALL bp_world_overlap_any(const bp_world *world, const bp_aabb *boxes, size_t count,
                                       const bp_scope *scopes, size_t scope_count, uint8_t *out) {
    const bool switched = bp_mode_enter();
    const bp_status status = overlap_any(world, boxes, count, scopes, scope_count, out);
    bp_mode_leave(switched);
    return status;
}

/* ---- Everything that is there ---- */

enum {
    WORDS_ON_STACK = 512,
    REPORT_EVERY = 4096 /* pairs, so that tasks seldom touch the count that they share */
};

/* Gathers a task's answers: on the stack, while they are few and the task runs alone, and else in a spare block. */
typedef struct reaper {
    overlap_job *job;
    harvest *crop;
    uint32_t *words;
    size_t used, capacity, unreported;
} reaper;

static bool make_room(reaper *to, size_t extra) {
    if (to->used + extra <= to->capacity) return true;
    harvest *crop = to->crop;
    const size_t kept = crop->block ? to->used : 0;
    crop->block = bp_view_borrow(to->job->batch.world, crop->block, to->used + extra, sizeof(uint32_t), kept);
    if (!crop->block) {
        crop->status = BP_ERR_MEMORY;
        return false;
    }
    if (to->used > kept) memcpy(crop->block->buffer.data, to->words, to->used * sizeof(uint32_t));
    to->words = crop->block->buffer.data;
    to->capacity = crop->block->buffer.bytes / sizeof(uint32_t);
    return true;
}

static bool reap(reaper *to, const uint32_t *slots, size_t count) {
    const uint32_t *names = to->job->batch.forest.ids;
    to->crop->pair_count += count;
    to->unreported += count;
    if (to->unreported >= REPORT_EVERY) {
        if (bp_atomic_add(&to->job->pair_count, to->unreported) > to->job->max_pairs) to->crop->status = BP_ERR_LIMIT;
        to->unreported = 0;
    }
    if (to->crop->status != BP_OK || !make_room(to, count)) return false;
    for (size_t i = 0; i < count; i++) to->words[to->used + i] = names ? names[slots[i]] : slots[i];
    to->used += count;
    return true;
}

/* Starts with room for `capacity` words, and returns where the answers are in the end. */
static const uint32_t *gather_answers(overlap_job *job, uint32_t task, uint32_t *words, size_t capacity) {
    const bp_range range = bp_batch_range(&job->batch, task);
    harvest crop = {NULL, 0, BP_OK};
    reaper to = {.job = job, .crop = &crop, .words = words, .capacity = capacity};
    bp_walk walk;
    for (size_t query = range.begin; query < range.end && make_room(&to, 1); query++) {
        const size_t first = ++to.used;
        bp_walk_begin(&walk, BP_WALK_MOST);
        while (reap(&to, walk.slots, walk_shape(job, query, &walk)) && walk.is_paused) continue;
        if (crop.status != BP_OK) break;
        to.words[first - 1] = (uint32_t)(to.used - first);
        bp_sort_ids(to.words + first, to.used - first);
    }
    job->harvests[task] = crop;
    return to.words;
}

static void write_pairs(const overlap_job *job, uint32_t task, const uint32_t *words) {
    const bp_range range = bp_batch_range(&job->batch, task);
    bp_pair *pair = job->pairs;
    for (uint32_t earlier = 0; earlier < task; earlier++) pair += job->harvests[earlier].pair_count;
    for (size_t query = range.begin; query < range.end; query++)
        for (uint32_t left = *words++; left > 0; left--) *pair++ = (bp_pair){(uint32_t)query, *words++};
}

static void BP_CALL gather_task(void *job, uint32_t task) { (void)gather_answers(job, task, NULL, 0); }

static void BP_CALL write_task(void *context, uint32_t task) {
    const overlap_job *job = context;
    write_pairs(job, task, job->harvests[task].block->buffer.data);
}

/* Makes room in the list for what the tasks have gathered. */
static bp_status make_room_for_pairs(overlap_job *job, bp_pair_list *list) {
    size_t total = 0;
    for (uint32_t task = 0; task < job->batch.tasks; task++) {
        if (job->harvests[task].status != BP_OK) return job->harvests[task].status;
        total += job->harvests[task].pair_count;
    }
    if (total > job->max_pairs) return BP_ERR_LIMIT;
    if (!bp_pair_list_reserve(list, total)) return BP_ERR_MEMORY;
    list->count = total;
    job->pairs = bp_pair_list_data(list);
    return BP_OK;
}

static bp_status fill_list(overlap_job *job, bp_pair_list *list) {
    const bool is_alone = job->batch.tasks == 1;
    uint32_t on_stack[WORDS_ON_STACK];
    const uint32_t *words = is_alone ? gather_answers(job, 0, on_stack, WORDS_ON_STACK) : NULL;
    if (!is_alone) bp_batch_run(&job->batch, gather_task, job);
    const bp_status status = make_room_for_pairs(job, list);
    if (list->count > 0 && is_alone) write_pairs(job, 0, words);
    if (list->count > 0 && !is_alone) bp_batch_run(&job->batch, write_task, job);
    for (uint32_t task = job->batch.tasks; task-- > 0;)
        if (job->harvests[task].block) bp_view_give_back(job->batch.world, job->harvests[task].block);
    return status;
}

static BP_NOINLINE bp_status overlap_all(const bp_world *world, const bp_aabb *boxes, const bp_sphere *spheres,
                                         size_t count, const bp_scope *scopes, size_t scope_count, bp_pairs *out) {
    overlap_job job;
    job.boxes = boxes;
    job.spheres = spheres;
    bp_status status =
        out ? bp_batch_check(&job.batch, world, count, boxes || spheres, scopes, scope_count) : BP_ERR_ARGUMENT;
    if (status == BP_OK) status = check_shapes(&job);
    if (status != BP_OK) return status;
    bp_pair_list *list = bp_pairs_refill(out, BP_PAIRS_BETWEEN);
    if (count == 0) return BP_OK;
    job.max_pairs = bp_pairs_limit(out);
    job.pair_count = (bp_atomic){0};
    return bp_batch_open(&job.batch) ? fill_list(&job, list) : BP_ERR_MEMORY;
}

bp_status BP_CALL bp_world_overlap_boxes(const bp_world *world, const bp_aabb *boxes, size_t count,
                                         const bp_scope *scopes, size_t scope_count, bp_pairs *out) {
    const bool switched = bp_mode_enter();
    const bp_status status = overlap_all(world, boxes, NULL, count, scopes, scope_count, out);
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_world_overlap_spheres(const bp_world *world, const bp_sphere *spheres, size_t count,
                                           const bp_scope *scopes, size_t scope_count, bp_pairs *out) {
    const bool switched = bp_mode_enter();
    const bp_status status = overlap_all(world, NULL, spheres, count, scopes, scope_count, out);
    bp_mode_leave(switched);
    return status;
}
