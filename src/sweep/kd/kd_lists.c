/* The k-d search's lists: loading the first, sharing it among the tasks, and splitting each down to its rows. */
#include "base/tasks.h"
#include "sweep/kd/kd_job.h"

#define LEAF_OWNERS BP_SHRINKABLE(64U, 4U)
#define LONG_SHARE 0.75F /* of a list's extent: an owner so long would make either half as large as the whole */

enum {
    SPARE_LISTS = 3, /* a task has room for so many more of its list, and for SPARE_BOXES */
    SPARE_BOXES = 4096,
    OWNERS_AT_ONCE = 64,

    /* The work budget, in lanes tested. A box and a pair may each cost a little more than in a sweep and a sort. */
    LANES_PER_BOX = 512,
    LANES_PER_PARTNER = 48,
    LANES_PER_BOX_SPLIT = 8
};

/* An odd number of cache lines, or the columns would compete for the same cache sets. */
static size_t stride_for(size_t count) {
    return (((count + BP_KD_PADDING) / BP_WIDEST_LANES + 1) | 1) * BP_WIDEST_LANES;
}

static bp_kd_list empty_list(const bp_kd_job *job, float *columns, size_t room) {
    return (bp_kd_list){columns, stride_for(room), 0, 0, job->search->source->between, job->rounded};
}

/* For a list of up to `count` boxes, and likely `expected`. */
static bool make_room(const bp_kd_job *job, bp_kd_task *task, size_t count, size_t expected) {
    const size_t stride = stride_for(count);
    const size_t floats = (BP_KD_COLUMNS + 1) * stride +
                          BP_KD_COLUMNS * (SPARE_LISTS * stride_for(expected) + BP_SHRINKABLE(SPARE_BOXES, 0U));
    if (!bp_buffer_reserve(&job->search->context->heap, &task->memory, floats, sizeof(float), 0))
        return bp_job_end(job->search, BP_OUT_OF_MEMORY);
    task->list = empty_list(job, task->memory.data, count);
    task->places = (uint32_t *)(void *)bp_kd_column(&task->list, BP_KD_COLUMNS);
    task->spare = bp_kd_column(&task->list, BP_KD_COLUMNS + 1);
    task->end = task->list.columns + floats;
    task->writer = (bp_kd_writer){.rows = job->rows, .partners = job->partners};
    return true;
}

/* A rounded list is tested by subtraction, which has no place for NaN. */
static void pad_list(const bp_kd_list *list) {
    for (size_t column = 0; column < BP_KD_COLUMNS; column++) {
        const float value = column < BP_AXES ? (list->rounded ? INFINITY : BP_NAN) : -1;
        float *padding = bp_kd_column(list, column) + list->count;
        for (size_t i = 0; i < BP_KD_PADDING; i++) padding[i] = value;
    }
}

/* ---- Loading ---- */

typedef struct load_job {
    const bp_kd_job *job;
    bp_frame frame;
} load_job;

static bool load_axis(const bp_kd_list *list, size_t first, const bp_aabb *boxes, uint32_t count, size_t axis,
                      float margin) {
    float *lows = bp_kd_column(list, axis) + first;
    float *highs = bp_kd_column(list, BP_AXES + axis) + first;
    for (size_t i = 0; i < count; i++) {
        lows[i] = boxes[i].min[axis];
        highs[i] = boxes[i].max[axis];
    }
    uint32_t disordered = 0;
    for (size_t i = 0; i < count; i++) {
        disordered |= !(lows[i] <= highs[i]);
        lows[i] -= margin;
        highs[i] += margin;
    }
    for (size_t i = 0; list->rounded && i < count; i++) {
        lows[i] = bp_clamp_float(lows[i], -FLT_MAX, FLT_MAX) + 0.0F;
        highs[i] = bp_clamp_float(highs[i], -FLT_MAX, FLT_MAX) + 0.0F;
    }
    return !disordered;
}

static void BP_CALL load_share(void *context, uint32_t task) {
    enum { BOXES_AT_ONCE = 128 };
    const load_job *load = context;
    bp_job *search = load->job->search;
    const bp_source *source = search->source;
    const bp_members members = search->members;
    const bp_kd_list list = load->job->tasks->list;
    const bp_range share = bp_task_range(members.count, load->job->task_count, task);
    const bool is_flat = source->layout && source->layout->dimensions == 2;
    bool valid = true;
    for (size_t first = share.begin; first < share.end; first += BOXES_AT_ONCE) {
        const uint32_t count = (uint32_t)bp_min_size(BOXES_AT_ONCE, share.end - first);
        bp_aabb gathered[BOXES_AT_ONCE + 1];
        const bp_aabb *boxes = bp_input_batch(source, &load->frame, members, first, count, gathered);
        for (size_t axis = 0; axis < BP_AXES; axis++) /* flat boxes get a thickness, or every pair would tie */
            valid &= load_axis(&list, first, boxes, count, axis, is_flat && axis == 2 ? 1 : source->margin);
        for (size_t i = first; i < first + count; i++) {
            const uint32_t bits = bp_member(members, i) | BP_KD_ID_LIMIT | (i < list.owners ? 0 : BP_KD_SIGN);
            memcpy(bp_kd_column(&list, BP_KD_ID_COLUMN) + i, &bits, sizeof bits);
        }
    }
    if (!valid) bp_job_end(search, BP_BAD_INPUT);
}

void bp_kd_load(bp_kd_job *job) {
    const bp_source *source = job->search->source;
    const bp_members members = job->search->members;
    bp_kd_task *first = job->tasks;
    if (!make_room(job, first, members.count, members.count)) return;
    first->list.count = members.count;
    first->list.owners = source->between ? bp_members_of_first(source, members) : members.count;
    first->work_budget = (int64_t)members.count * BP_SHRINKABLE(LANES_PER_BOX, 160);
    pad_list(&first->list);

    uint32_t ids[BP_FRAME_SAMPLE];
    for (size_t i = 0; i < BP_FRAME_SAMPLE; i++) ids[i] = bp_member(members, bp_frame_sample_index(i, members.count));
    load_job load = {job, job->rounded ? bp_input_frame(source, ids) : bp_world_frame};
    bp_run_tasks(job->search->context, load_share, &load, job->task_count);
}

/* ---- Rows ---- */

static bool spend(bp_kd_job *job, bp_kd_task *task, size_t lanes) {
    BP_COUNT(bp_kd_counters.work, lanes);
    task->work_budget -= (int64_t)lanes;
    return task->work_budget >= 0 ? !bp_job_is_over(job->search) : bp_job_end(job->search, BP_GAVE_UP);
}

/* Takes room for at least one more row. What was left is lost, unless the new room follows it. */
static bool claim_room(bp_kd_job *job, bp_kd_writer *writer, size_t longest_row) {
    const size_t size = 2 * (longest_row + BP_KD_PADDING) + BP_KD_CLAIM;
    const size_t end = bp_atomic_add(&job->partners_claimed, size);
    if (end > job->partner_room) return bp_job_end(job->search, BP_GAVE_UP);
    if (end - size != writer->end) writer->next = end - size;
    writer->end = end;
    return true;
}

static bool write_rows(bp_kd_job *job, bp_kd_task *task, const bp_kd_list *list, uint32_t place_count) {
    bp_kd_writer *writer = &task->writer;
    for (uint32_t done = 0; done < place_count;) {
        if (writer->end - writer->next < list->count + BP_KD_PADDING && !claim_room(job, writer, list->count))
            return false;
        const size_t before = writer->next;
        writer->tested = 0;
        done += job->search->kernel->kd.write_rows(list, task->places + done,
                                                   bp_min_u32(place_count - done, OWNERS_AT_ONCE), writer);
        task->work_budget += (int64_t)(writer->next - before) * BP_SHRINKABLE(LANES_PER_PARTNER, 2);
        if (!spend(job, task, writer->tested)) return false;
    }
    return true;
}

/* Writes the row of every owner, and leaves the list without any. */
static BP_NOINLINE void finish_list(bp_kd_job *job, bp_kd_task *task, bp_kd_list *list) {
    bp_kd_cut no_cut = {.longest = -1};
    write_rows(job, task, list, job->search->kernel->kd.assign(list, &no_cut, task->places));
    list->owners = 0;
}

/* ---- Splitting ---- */

/* Through the middle of the axis that is the most box lengths long. */
static bp_kd_cut choose_cut(bp_kd_extent extent) {
    bp_kd_cut cut = {.bounds = extent.bounds, .longest = -1};
    double best = 0;
    for (uint32_t axis = 0; axis < BP_AXES; axis++) {
        const float low = bp_clamp_float(extent.bounds.min[axis], -FLT_MAX / 4, FLT_MAX / 4);
        const float high = bp_clamp_float(extent.bounds.max[axis], -FLT_MAX / 4, FLT_MAX / 4);
        const double lengths = (double)(high - low) / ((double)extent.total_sizes[axis] + FLT_MIN);
        if (!(lengths > best)) continue;
        best = lengths;
        cut.axis = axis;
        cut.longest = (high - low) * LONG_SHARE;
        cut.sums[0] = low + high;
    }
    cut.sums[1] = nextafterf(cut.sums[0], INFINITY);
    return cut;
}

/* Moves the half with fewer owners to `aside`, which has room for the whole list, and leaves the other in its place. */
static BP_NOINLINE void split_list(bp_kd_job *job, bp_kd_task *task, bp_kd_list *list, bp_kd_list *aside) {
    const bp_kd_kernel *kernel = &job->search->kernel->kd;
    bp_kd_cut cut = choose_cut(kernel->measure(list));
    const uint32_t long_owners = kernel->assign(list, &cut, task->places);
    const size_t larger = cut.owners[1] > cut.owners[0];
    if (cut.owners[larger] == list->owners || cut.owners[larger] == 0) {
        finish_list(job, task, list);
        return;
    }
    if (!write_rows(job, task, list, long_owners) || !spend(job, task, (size_t)list->count * LANES_PER_BOX_SPLIT))
        return;
    bp_kd_list halves[2] = {larger ? *aside : *list, larger ? *list : *aside};
    kernel->split(list, &cut, halves);
    for (size_t side = 0; side < 2; side++) {
        halves[side].owners = cut.owners[side];
        pad_list(&halves[side]);
    }
    *list = halves[larger];
    *aside = halves[1 - larger];
}

/* Recursing only into the smaller half bounds the stack. */
static void search_list(bp_kd_job *job, bp_kd_task *task, bp_kd_list list, float *spare) {
    while (list.owners > 0 && !bp_job_is_over(job->search)) {
        bp_kd_list aside = empty_list(job, spare, list.count);
        if (list.owners <= LEAF_OWNERS || BP_KD_COLUMNS * aside.stride > (size_t)(task->end - spare)) {
            finish_list(job, task, &list);
        } else {
            split_list(job, task, &list, &aside);
            search_list(job, task, aside, bp_kd_column(&aside, BP_KD_COLUMNS));
        }
    }
}

static void BP_CALL search_own_list(void *context, uint32_t index) {
    bp_kd_job *job = context;
    bp_kd_task *task = &job->tasks[index];
    search_list(job, task, task->list, task->spare);
}

static void BP_CALL hand_over_half(void *context, uint32_t index) {
    bp_kd_job *job = context;
    bp_kd_task *task = &job->tasks[index];
    bp_kd_task *helper = &job->tasks[task->helper];
    if (task->helper == 0 || !make_room(job, helper, task->list.count, task->list.count / 2)) return;
    BP_COUNT(bp_kd_counters.handed_over, 1);
    const uint32_t owners = task->list.owners;
    split_list(job, task, &task->list, &helper->list);
    helper->work_budget = task->work_budget / owners * helper->list.owners;
    task->work_budget -= helper->work_budget;
}

/* Gives each of the largest lists an idle task as its helper. Returns how many tasks then have a list. */
static uint32_t choose_helpers(const bp_kd_job *job, uint32_t busy) {
    uint32_t most = 2 * LEAF_OWNERS;
    for (uint32_t i = 0; i < busy; i++) most = bp_max_u32(most, job->tasks[i].list.owners);
    uint32_t next = busy;
    for (bp_kd_task *task = job->tasks; task < job->tasks + busy; task++)
        task->helper = task->list.owners > most / 2 && next < job->task_count ? next++ : 0;
    return next;
}

void bp_kd_write_rows(bp_kd_job *job) {
    const bp_context *context = job->search->context;
    uint32_t busy = 1;
    for (uint32_t next = choose_helpers(job, busy); next > busy; next = choose_helpers(job, busy)) {
        bp_run_tasks(context, hand_over_half, job, busy);
        if (bp_job_is_over(job->search)) return;
        busy = next;
    }
    bp_run_tasks(context, search_own_list, job, busy);
}
