#include "world/slack.h"

#include "kernels/kernel.h"
#include "world/counters.h"

enum {
    CHUNK = 1024,
    BLOCK = 64,          /* the grades in a widest vector, and the bits in a word */
    UNITS_PER_SKIN = 60, /* so anchored boxes never stray as far as the greatest slack */
    OVERLAPS = 1,        /* in a grade */
    GRADES = 256
};

#define CHUNKS_PER_TASK BP_SHRINKABLE(32U, 1U)

/* More than the rounding of a gap or a strain, relative to it. */
#define SAFE 1.001F

typedef struct grading {
    bp_slack_job parts;
    size_t chunks;
    uint32_t tasks;
    bool sorts;
    uint32_t units, reach; /* the slack to take, and the greatest that may have been used up while dormant */
    bp_changes *outputs;
    bp_atomic total, failed;
} grading;

typedef struct chunk {
    bp_pair *pairs;
    uint8_t *grades;
    uint32_t *active;
    uint32_t count;
} chunk;

static chunk chunk_at(const bp_slack_job *parts, size_t index) {
    const size_t first = index * CHUNK;
    return (chunk){bp_pair_list_data(parts->candidates) + first, (uint8_t *)parts->slack->grades.data + first,
                   (uint32_t *)parts->slack->active.data + index,
                   (uint32_t)bp_min_size(parts->candidates->count - first, CHUNK)};
}

void bp_slack_free(bp_slack *slack, bp_heap *heap) {
    bp_buffer_free(heap, &slack->grades);
    bp_buffer_free(heap, &slack->active);
    bp_task_events_free(&slack->events, heap);
}

/* ---- Testing pairs ---- */

BP_INLINE bp_quad gaps_of(void *boxes, bp_pair pair, bp_edge_format format) {
    return bp_gaps(bp_stored_box_at(boxes, pair.a, format.doubles), bp_stored_box_at(boxes, pair.b, format.doubles),
                   format);
}

BP_INLINE void test_as(const bp_anchors *anchors, void *boxes, const bp_pair *pairs, const uint32_t *places,
                       size_t count, uint32_t *grades, bool has_margin, bool doubles) {
    const bp_edge_format format = bp_format_as(anchors->format, has_margin, doubles);
    const float units_per_length = (float)((double)UNITS_PER_SKIN / (anchors->skin * anchors->scale));
    bp_quad biases[BP_AXES];
    for (int axis = 0; axis < BP_AXES; axis++)
        biases[axis] = bp_quad_splat(anchors->still_axes >> axis & 1 ? -INFINITY : 0);
    for (size_t i = 0; i < count; i += 4)
        bp_grade_gaps(gaps_of(boxes, pairs[places[i]], format), gaps_of(boxes, pairs[places[i + 1]], format),
                      gaps_of(boxes, pairs[places[i + 2]], format), gaps_of(boxes, pairs[places[i + 3]], format),
                      biases, units_per_length, grades + i);
}

/* Grades the pairs at some places. Both lists have room for three more. The grade of a pair with a released box is
 * anything. */
static void test_pairs(const bp_slack_job *parts, bp_moment moment, const bp_pair *pairs, uint32_t *places,
                       size_t count, uint32_t *grades) {
    BP_COUNT(bp_world_counts.pairs_sifted, count);
    places[count] = places[count + 1] = places[count + 2] = 0;
    const bp_anchors *anchors = parts->anchors;
    void *boxes = bp_stored_boxes(parts->slots, moment);
    if (anchors->format.doubles)
        anchors->format.has_margin ? test_as(anchors, boxes, pairs, places, count, grades, true, true)
                                   : test_as(anchors, boxes, pairs, places, count, grades, false, true);
    else
        anchors->format.has_margin ? test_as(anchors, boxes, pairs, places, count, grades, true, false)
                                   : test_as(anchors, boxes, pairs, places, count, grades, false, false);
}

/* ---- A new list ---- */

static BP_NOINLINE void sort_by_grade(chunk part, const uint32_t *grades) {
    uint16_t next[GRADES] = {0};
    for (uint32_t i = 0; i < part.count; i++) next[grades[i]]++;
    for (uint32_t grade = 0, place = 0; grade < GRADES; grade++) {
        const uint32_t count = next[grade];
        next[grade] = (uint16_t)place;
        place += count;
    }
    bp_pair held[CHUNK];
    memcpy(held, part.pairs, part.count * sizeof *held);
    for (uint32_t i = 0; i < part.count; i++) {
        const uint32_t place = next[grades[i]]++;
        part.pairs[place] = held[i];
        part.grades[place] = (uint8_t)grades[i];
    }
}

static void BP_CALL grade_task(void *context, uint32_t task) {
    grading *job = context;
    const bp_range share = bp_task_range(job->chunks, job->tasks, task);
    uint32_t places[CHUNK + 4];
    uint32_t grades[CHUNK + 4] = {0};
    for (uint32_t i = 0; i < CHUNK; i++) places[i] = i;
    size_t overlapping = 0;
    for (size_t index = share.begin; index < share.end; index++) {
        const chunk part = chunk_at(&job->parts, index);
        test_pairs(&job->parts, BP_THEN, part.pairs, places, part.count, grades); /* only the last is short */
        for (uint32_t i = 0; i < part.count; i++) {
            overlapping += grades[i] & OVERLAPS;
            part.grades[i] = (uint8_t)grades[i];
        }
        memset(part.grades + part.count, 0, CHUNK - part.count);
        if (job->sorts) sort_by_grade(part, grades);
        *part.active = job->sorts ? 0 : part.count;
    }
    bp_atomic_add(&job->total, overlapping);
}

static grading open_job(const bp_slack_job *parts) {
    const size_t chunks = (parts->candidates->count + CHUNK - 1) / CHUNK;
    return (grading){*parts, chunks, .tasks = bp_task_count(parts->search->context, chunks, CHUNKS_PER_TASK)};
}

bool bp_slack_grade(const bp_slack_job *job, bool sorts, size_t *overlapping) {
    grading work = open_job(job);
    work.sorts = sorts;
    if (!bp_buffer_reserve(job->slots->heap, &job->slack->grades, work.chunks, CHUNK, 0) ||
        !bp_buffer_reserve(job->slots->heap, &job->slack->active, work.chunks, sizeof(uint32_t), 0))
        return false;
    bp_run_tasks(job->search->context, grade_task, &work, work.tasks);
    *overlapping = bp_atomic_load(&work.total);
    return true;
}

/* ---- An update ---- */

/* Nothing was taken from a dormant pair's slack, so it is tested at once. */
static void activate(chunk part, uint32_t reach) {
    while (*part.active < part.count && part.grades[*part.active] / 2U <= reach) {
        uint8_t *block = part.grades + *part.active;
        for (uint32_t i = 0; i < BLOCK; i++) block[i] &= OVERLAPS;
        *part.active = bp_min_u32(*part.active + BLOCK, part.count);
    }
}

/* Appends the events of the pairs at some places, whose overlap has changed. */
static bool report(const bp_slack_job *parts, chunk part, const uint32_t *places, size_t count, bp_changes *out) {
    if (!bp_pair_list_reserve(&out->ended, count) || !bp_pair_list_reserve(&out->begun, count)) return false;
    const uint8_t *anchored = parts->anchors->flags.data;
    const bool any_released = parts->anchors->anchored_count < parts->anchors->count;
    bp_pair *ended = bp_pair_list_data(&out->ended) + out->ended.count;
    bp_pair *begun = bp_pair_list_data(&out->begun) + out->begun.count;
    size_t ended_count = 0;
    size_t begun_count = 0;
    for (size_t i = 0; i < count; i++) {
        const bp_pair pair = part.pairs[places[i]];
        const uint32_t overlaps = part.grades[places[i]] & OVERLAPS;
        if (any_released && !(anchored[pair.a] & anchored[pair.b])) continue;
        ended[ended_count] = begun[begun_count] = pair;
        begun_count += overlaps;
        ended_count += 1 - overlaps;
    }
    if (parts->slots->renamed) {
        bp_slots_name_pairs(parts->slots, ended, ended_count, ended);
        bp_slots_name_pairs(parts->slots, begun, begun_count, begun);
    }
    out->ended.count += ended_count;
    out->begun.count += begun_count;
    return true;
}

/* Stores new grades. Moves the places of the pairs whose overlap has changed to the front, and returns their number. */
static size_t regrade(chunk part, uint32_t *places, const uint32_t *grades, size_t count) {
    size_t front = 0;
    for (size_t first = 0; first < count; first += BLOCK) {
        uint64_t changed = 0;
        for (size_t i = bp_min_size(first + BLOCK, count); i-- > first;) {
            uint8_t *grade = &part.grades[places[i]];
            const uint32_t fresh = grades[i];
            changed = 2 * changed + ((*grade ^ fresh) & OVERLAPS);
            *grade = (uint8_t)fresh;
        }
        for (; changed; changed &= changed - 1) places[front++] = places[first + bp_lowest_bit(changed)];
    }
    return front;
}

/* Chunks lie too far apart for the processor to foresee. Row calm/tremble. */
static void prefetch_active(chunk part) {
    bp_prefetch(part.grades);
    for (uint32_t i = 0; i < bp_min_u32(*part.active, 4 * BLOCK); i += BP_CACHE_LINE / sizeof(bp_pair))
        bp_prefetch(&part.pairs[i]);
}

static void BP_CALL spend_task(void *context, uint32_t task) {
    grading *job = context;
    const bp_kernel *kernel = bp_search_kernel_for(job->parts.search, job->parts.candidates->count);
    const bp_range share = bp_task_range(job->chunks, job->tasks, task);
    uint32_t due[CHUNK + BP_WIDEST_LANES];
    uint32_t grades[CHUNK + 4];
    size_t tested = 0;
    for (size_t index = share.begin; index < share.end; index++) {
        const chunk part = chunk_at(&job->parts, index);
        if (index + 1 < share.end) prefetch_active(chunk_at(&job->parts, index + 1));
        activate(part, job->reach);
        const size_t count = kernel->spend_slack(part.grades, *part.active, job->units, due);
        if (count == 0) continue;
        tested += count;
        test_pairs(&job->parts, BP_NOW, part.pairs, due, count, grades);
        const size_t changed = regrade(part, due, grades, count);
        if (changed > 0 && !report(&job->parts, part, due, changed, &job->outputs[task]))
            bp_atomic_store(&job->failed, true);
    }
    bp_atomic_add(&job->total, tested);
}

static uint32_t whole_units(float skins) {
    return (uint32_t)bp_min_float(skins * (float)UNITS_PER_SKIN * SAFE, BP_MOST_SLACK);
}

bool bp_slack_spend(const bp_slack_job *job, bp_strain strain, bp_changes *changes, size_t *tested) {
    grading work = open_job(job);
    work.units = whole_units(strain.step) + 1;
    work.reach = whole_units(strain.total);
    work.outputs = bp_task_events_open(&job->slack->events, work.tasks, changes);
    if (!work.outputs) return false;
    bp_run_tasks(job->search->context, spend_task, &work, work.tasks);
    *tested = bp_atomic_load(&work.total);
    return !bp_atomic_load(&work.failed) && bp_task_events_gather(&job->slack->events, work.tasks, changes);
}
