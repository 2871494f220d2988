/* A counting sort in two parallel passes: each task classifies and counts its share of the boxes, then lists them. */
#include "octgrid/sectors.h"

#include "base/check.h"
#include "base/tasks.h"

enum { BOXES_PER_TASK = 4096 };

typedef struct fill_job {
    const bp_camera *camera;
    const bp_box_set *set;
    const bp_placement *placement;
    uint32_t tasks;
    uint8_t *masks;
    uint32_t *members;
    bp_atomic bad_input;
    size_t (*tallies)[BP_SECTORS]; /* for each task: its counts, and then where its members go */
} fill_job;

static bool filters_are_valid(const bp_filter *filters, bp_range range) {
    bool valid = true;
    for (size_t i = range.begin; filters && i < range.end; i++) valid &= bp_filter_is_valid(&filters[i]);
    return valid;
}

/* Eight masks to a word: the product gathers the sum of its bytes in the top one. */
static size_t count_members(const uint8_t *masks, size_t count, uint32_t sector) {
    const uint64_t ones = 0x0101010101010101U;
    size_t members = 0;
    size_t i = 0;
    for (uint64_t word; count - i >= sizeof word; i += sizeof word) {
        memcpy(&word, masks + i, sizeof word);
        members += (size_t)((word >> sector & ones) * ones >> 56);
    }
    for (; i < count; i++) members += (size_t)masks[i] >> sector & 1;
    return members;
}

static void BP_CALL classify_share(void *context, uint32_t task) {
    fill_job *job = context;
    const bp_range range = bp_task_range(job->set->count, job->tasks, task);
    const size_t count = range.end - range.begin;
    uint8_t *masks = job->masks + range.begin;
    if (!filters_are_valid(job->set->filters, range) ||
        !bp_camera_classify(job->camera, job->placement, range.begin, count, masks)) {
        bp_atomic_store(&job->bad_input, true);
        return;
    }
    for (uint32_t sector = 0; sector < BP_SECTORS; sector++)
        job->tallies[task][sector] = count_members(masks, count, sector);
}

static void BP_CALL list_share(void *context, uint32_t task) {
    const fill_job *job = context;
    const bp_range range = bp_task_range(job->set->count, job->tasks, task);
    size_t next[BP_SECTORS];
    memcpy(next, job->tallies[task], sizeof next);
    for (size_t i = range.begin; i < range.end; i++) {
        for (uint32_t mask = job->masks[i]; mask != 0; mask &= mask - 1)
            job->members[next[bp_lowest_bit(mask)]++] = (uint32_t)i;
    }
}

/* Turns the tasks' counts into positions, and returns the number of members. */
static size_t lay_out(const fill_job *job, size_t *starts) {
    size_t total = 0;
    for (uint32_t sector = 0; sector < BP_SECTORS; sector++) {
        starts[sector] = total;
        for (uint32_t task = 0; task < job->tasks; task++) {
            const size_t count = job->tallies[task][sector];
            job->tallies[task][sector] = total;
            total += count;
        }
    }
    starts[BP_SECTORS] = total;
    return total;
}

/* Not inlined, so that its tallies are off the stack during the searches. */
BP_NOINLINE bp_status bp_sectors_fill(bp_sectors *sectors, bp_context *context, const bp_camera *camera,
                                      const bp_placement *placement) {
    bp_heap *heap = &context->heap;
    const bp_source *source = &placement->source;
    const size_t count = source->first.count;
    bp_sectors_empty(sectors);
    if (count == 0) return BP_OK;
    if (!bp_buffer_reserve(heap, &sectors->masks, count, sizeof(uint8_t), 0)) return bp_fail_memory(context);

    size_t tallies[BP_MAX_TASKS][BP_SECTORS];
    fill_job job = {.camera = camera,
                    .set = &source->first,
                    .placement = placement,
                    .tasks = bp_task_count(context, count, BP_SHRINKABLE(BOXES_PER_TASK, 8)),
                    .masks = sectors->masks.data,
                    .tallies = tallies};
    bp_run_tasks(context, classify_share, &job, job.tasks);
    if (bp_atomic_load(&job.bad_input))
        return bp_input_list_valid(source, (const bool[]){placement->skips_empty, false}, context, NULL,
                                   &(uint32_t){0});

    const size_t total = lay_out(&job, sectors->starts);
    if (!bp_buffer_reserve(heap, &sectors->members, total, sizeof(uint32_t), 0)) return bp_fail_memory(context);
    job.members = sectors->members.data;
    bp_run_tasks(context, list_share, &job, job.tasks);
    sectors->box_count = count;
    return BP_OK;
}

bool bp_sectors_show(bp_sectors *shown, bp_sectors *found, bp_heap *heap) {
    bp_sectors larger = {0};
    const size_t members = found->starts[BP_SECTORS];
    if (shown->masks.bytes < found->box_count || shown->members.bytes / sizeof(uint32_t) < members) {
        const bool has_room = bp_buffer_reserve(heap, &larger.masks, found->box_count, sizeof(uint8_t), 0) &&
                              bp_buffer_reserve(heap, &larger.members, members, sizeof(uint32_t), 0);
        bp_sectors_free(has_room ? shown : &larger, heap);
        if (!has_room) return false;
        *shown = larger;
    }
    const bp_sectors spare = *shown;
    *shown = *found;
    *found = spare;
    return true;
}

void bp_sectors_empty(bp_sectors *sectors) {
    *sectors = (bp_sectors){.masks = sectors->masks, .members = sectors->members};
}

bool bp_sectors_trim(bp_sectors *sectors, bp_heap *heap) {
    return bp_buffer_shrink(heap, &sectors->masks, sectors->box_count, sizeof(uint8_t)) &&
           bp_buffer_shrink(heap, &sectors->members, sectors->starts[BP_SECTORS], sizeof(uint32_t));
}

void bp_sectors_free(bp_sectors *sectors, bp_heap *heap) {
    bp_buffer_free(heap, &sectors->masks);
    bp_buffer_free(heap, &sectors->members);
    bp_sectors_empty(sectors);
}
