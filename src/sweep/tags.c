#include "sweep/tags.h"

#include "base/tasks.h"
#include "sweep/counters.h"
#include "sweep/palette.h"
#include "sweep/sample.h"

enum { VOTERS = 16, BOXES_PER_TASK = 8192, FETCH_AHEAD = 48, FILTER_RUN = 64 };

/* What a run of filters has in common. */
typedef struct filter_survey {
    uint64_t categories_of_all, masks_of_all;
    uint32_t groups_and_spaces, flags, tags;
} filter_survey;

/* What one task finds. */
typedef struct findings {
    bp_palette palette;
    uint8_t shared_numbers[BP_PALETTE_MAX]; /* of its filters, in the first task's palette */
    filter_survey survey;
} findings;

/* The start of the memory. The tags and the numbers follow. */
typedef struct tagging {
    const bp_job *job;
    uint32_t tasks;
    uint8_t *tags, *numbers; /* by id */
    bp_atomic has_many_filters;
    uint8_t tag_of[BP_PALETTE_MAX];
    uint32_t accepted[BP_PALETTE_MAX];
    uint64_t self_ignoring_category;
    uint64_t edition; /* of the filters, once they are tagged */
    uint32_t tags_in_use;
    bool check_filters, has_palette;
    findings found[];
} tagging;

/* The members of a task's share that are in one set. */
typedef struct stretch {
    bp_members members;
    bp_range range;
    const bp_filter *filters;
    size_t stride; /* 0 if they all have the default */
    uint32_t first_id, set_tag;
} stretch;

static stretch stretch_of(const tagging *work, uint32_t task, bool is_second) {
    const bp_source *source = work->job->source;
    const bp_members members = work->job->members;
    const bp_range share = bp_task_range(members.count, work->tasks, task);
    const size_t boundary = bp_max_size(share.begin, bp_min_size(share.end, bp_members_of_first(source, members)));
    const bp_filter *filters = is_second ? source->second.filters : source->first.filters;
    stretch part = {members, {share.begin, boundary}, bp_filter_at(filters, 0), filters ? 1 : 0, 0, 0};
    if (source->between) part.set_tag = is_second ? BP_TAG_SECOND_SET : BP_TAG_FIRST_SET;
    if (is_second) {
        part.range = (bp_range){boundary, share.end};
        part.first_id = source->first.count;
    }
    return part;
}

BP_INLINE const bp_filter *filter_in(const stretch *part, size_t index) {
    if (part->members.ids) {
        const uint32_t ahead = part->members.ids[bp_min_size(index + FETCH_AHEAD, part->range.end - 1)];
        bp_prefetch_filter(&part->filters[(ahead - part->first_id) * part->stride]);
    }
    return &part->filters[(bp_member(part->members, index) - part->first_id) * part->stride];
}

static const bp_filter *voter(const bp_job *job, uint32_t index) {
    return bp_source_filter(job->source, bp_member(job->members, bp_sample_index(index, VOTERS, job->members.count)));
}

static inline uint32_t plain_tags(const bp_filter *filter) {
    return (filter->flags & BP_FILTER_STATIC ? BP_TAG_STATIC : 0U) | (filter->space == 0 ? BP_TAG_SPACELESS : 0U);
}

/* ---- Few filters: a palette ---- */

/* Boxes of one kind are often added together. */
static bool are_all_equal(const bp_filter *filters, size_t count) {
    return memcmp(filters, filters + 1, (count - 1) * sizeof *filters) == 0;
}

static bool number_filters(tagging *work, stretch part, bp_palette *palette) {
    uint8_t *numbers = work->numbers;
    if (part.stride == 0 && !part.members.ids && part.range.begin < part.range.end) {
        const uint32_t number = bp_palette_number(palette, part.filters);
        memset(numbers + part.range.begin, (int)number, part.range.end - part.range.begin);
        return number != BP_PALETTE_MAX;
    }
    for (size_t first = part.range.begin; first < part.range.end; first += FILTER_RUN) {
        const size_t end = bp_min_size(first + FILTER_RUN, part.range.end);
        const bool is_run = !part.members.ids && are_all_equal(part.filters + (first - part.first_id), end - first);
        for (size_t i = is_run ? end - 1 : first; i < end; i++) {
            const uint32_t number = bp_palette_number(palette, filter_in(&part, i));
            if (number == BP_PALETTE_MAX) return false;
            numbers[bp_member(part.members, i)] = (uint8_t)number;
        }
        if (is_run) memset(numbers + first, numbers[end - 1], end - first);
    }
    return true;
}

static void BP_CALL number_task(void *context, uint32_t task) {
    tagging *work = context;
    bp_palette *palette = &work->found[task].palette;
    bp_palette_clear(palette);
    if (!number_filters(work, stretch_of(work, task, false), palette) ||
        !number_filters(work, stretch_of(work, task, true), palette))
        bp_atomic_store(&work->has_many_filters, true);
}

/* Adds the other tasks' palettes to the first's. False if there are too many filters. */
static bool merge_palettes(tagging *work) {
    if (bp_atomic_load(&work->has_many_filters)) return false;
    for (findings *found = work->found; found < work->found + work->tasks; found++) {
        for (uint32_t own = 0; own < found->palette.count; own++) {
            const bp_filter filter = bp_palette_filter(&found->palette, own);
            found->shared_numbers[own] = (uint8_t)bp_palette_number(&work->found->palette, &filter);
            if (found->shared_numbers[own] == BP_PALETTE_MAX) return false;
        }
    }
    return true;
}

/* False if a filter is not valid. */
static bool compare_filters(tagging *work, const bp_palette *palette) {
    for (uint32_t a = 0; a < palette->count; a++) {
        const bp_filter filter = bp_palette_filter(palette, a);
        if (!bp_filter_is_valid(&filter)) return false;
        work->tag_of[a] = (uint8_t)plain_tags(&filter);
        work->accepted[a] = 0;
        for (uint32_t b = 0; b < palette->count; b++) {
            const bp_filter other = bp_palette_filter(palette, b);
            work->accepted[a] |= (uint32_t)bp_filters_accept(&filter, &other) << b;
        }
    }
    return true;
}

/* If filter `first` ignores itself and no tag says so yet, gives it the lowest spare tag, and with it as many others
 * as ignore themselves and each other. Returns the tags that are still spare. */
static uint32_t spend_tag(tagging *work, uint32_t count, uint32_t first, uint32_t spare_tags) {
    if (!spare_tags || work->accepted[first] >> first & 1 || work->tag_of[first] & ~BP_TAG_SPACELESS) return spare_tags;
    uint32_t tagged = 0;
    for (uint32_t turn = 0; turn < count; turn++) {
        const uint32_t number = (first + turn) % count;
        if (work->accepted[number] & (tagged | 1U << number)) continue;
        tagged |= 1U << number;
        work->tag_of[number] |= (uint8_t)(1U << bp_lowest_bit(spare_tags));
    }
    return spare_tags & (spare_tags - 1);
}

/* Sampled filters come first, since they are likely to be the common ones. */
static void spend_spare_tags(tagging *work, bp_palette *palette) {
    const bp_job *job = work->job;
    uint32_t spare = BP_TAG_SELF_IGNORING | (job->source->between ? 0U : BP_TAG_FIRST_SET | BP_TAG_SECOND_SET);
    uint32_t votes[BP_PALETTE_MAX] = {0};
    for (uint32_t i = 0; palette->count > 1 && i < VOTERS; i++) votes[bp_palette_number(palette, voter(job, i))]++;
    for (uint32_t tally = VOTERS + 1; tally-- > 0;)
        for (uint32_t number = 0; number < palette->count; number++)
            if (votes[number] == tally) spare = spend_tag(work, palette->count, number, spare);
}

static bool tags_decide(const tagging *work, uint32_t count) {
    for (uint32_t a = 0; a < count; a++)
        for (uint32_t b = 0; b <= a; b++)
            if (!(work->accepted[a] >> b & 1) && !(work->tag_of[a] & work->tag_of[b] & ~BP_TAG_SPACELESS)) return false;
    return true;
}

static void tag_by_number(const tagging *work, stretch part, const findings *found) {
    uint8_t *tags = work->tags;
    uint8_t *numbers = work->numbers;
    if (found->palette.count == 1 && work->tasks == 1 && !part.members.ids) {
        memset(tags + part.range.begin, (int)(work->tag_of[0] | part.set_tag), part.range.end - part.range.begin);
        return;
    }
    for (size_t i = part.range.begin; i < part.range.end; i++) {
        const uint32_t id = bp_member(part.members, i);
        const uint8_t number = found->shared_numbers[numbers[id]];
        numbers[id] = number;
        tags[id] = (uint8_t)(work->tag_of[number] | part.set_tag);
    }
}

static void BP_CALL tag_by_number_task(void *context, uint32_t task) {
    const tagging *work = context;
    tag_by_number(work, stretch_of(work, task, false), &work->found[task]);
    tag_by_number(work, stretch_of(work, task, true), &work->found[task]);
}

static bool tag_from_palette(bp_job *job, tagging *work) {
    bp_palette *palette = &work->found->palette;
    if (!compare_filters(work, palette)) return bp_job_end(job, BP_BAD_INPUT);
    spend_spare_tags(work, palette);
    bp_run_tasks(job->context, tag_by_number_task, work, work->tasks);
    for (uint32_t number = 0; number < palette->count; number++) work->tags_in_use |= work->tag_of[number];
    work->check_filters = !tags_decide(work, palette->count);
    work->has_palette = true;
    return true;
}

/* ---- Many filters ---- */

static uint64_t commonest_self_ignoring_category(const bp_job *job) {
    uint64_t categories[VOTERS];
    uint32_t found = 0;
    for (uint32_t i = 0; i < VOTERS; i++) {
        const bp_filter *filter = voter(job, i);
        if ((filter->category & filter->mask) == 0) categories[found++] = filter->category;
    }
    uint64_t commonest = 0;
    uint32_t most_votes = 0;
    for (uint32_t i = 0; i < found; i++) {
        uint32_t votes = 0;
        for (uint32_t j = i; j < found; j++) votes += categories[j] == categories[i];
        if (votes <= most_votes) continue;
        most_votes = votes;
        commonest = categories[i];
    }
    return commonest;
}

static const filter_survey empty_survey = {.categories_of_all = UINT64_MAX, .masks_of_all = UINT64_MAX};

static inline void add_to_survey(filter_survey *survey, filter_survey more) {
    survey->categories_of_all &= more.categories_of_all;
    survey->masks_of_all &= more.masks_of_all;
    survey->groups_and_spaces |= more.groups_and_spaces;
    survey->flags |= more.flags;
    survey->tags |= more.tags;
}

static filter_survey tag_by_filter(const tagging *work, stretch part, filter_survey survey) {
    const uint64_t category = work->self_ignoring_category;
    uint8_t *tags = work->tags;
    for (size_t i = part.range.begin; i < part.range.end; i++) {
        const bp_filter filter = *filter_in(&part, i);
        const bool ignores_itself = ((filter.category & ~category) | (filter.mask & category)) == 0;
        const uint32_t tag = part.set_tag | plain_tags(&filter) | (ignores_itself ? BP_TAG_SELF_IGNORING : 0U);
        tags[bp_member(part.members, i)] = (uint8_t)tag;
        add_to_survey(&survey,
                      (filter_survey){filter.category, filter.mask, filter.group | filter.space, filter.flags, tag});
    }
    return survey;
}

static void BP_CALL tag_by_filter_task(void *context, uint32_t task) {
    tagging *work = context;
    const filter_survey of_first = tag_by_filter(work, stretch_of(work, task, false), empty_survey);
    work->found[task].survey = tag_by_filter(work, stretch_of(work, task, true), of_first);
}

static bool needs_checking(filter_survey all) {
    return (all.categories_of_all & all.masks_of_all) == 0 || all.groups_and_spaces != 0;
}

static bool tag_from_filters(bp_job *job, tagging *work) {
    work->self_ignoring_category = commonest_self_ignoring_category(job);
    bp_run_tasks(job->context, tag_by_filter_task, work, work->tasks);
    filter_survey all = empty_survey;
    for (uint32_t task = 0; task < work->tasks; task++) add_to_survey(&all, work->found[task].survey);
    if (all.flags & ~(uint32_t)BP_FILTER_STATIC) return bp_job_end(job, BP_BAD_INPUT);
    work->tags_in_use |= all.tags;
    work->check_filters = needs_checking(all);
    return true;
}

/* ---- Choosing between the two ---- */

/* Whether, by a sample, only the static flag keeps boxes apart. A palette would then be work for nothing. */
static bool filters_look_plain(const bp_job *job) {
    filter_survey all = empty_survey;
    for (uint32_t i = 0; i < VOTERS; i++) {
        const bp_filter filter = *voter(job, i);
        add_to_survey(&all, (filter_survey){filter.category, filter.mask, filter.group | filter.space, 0, 0});
    }
    return bp_source_has_filters(job->source) && !needs_checking(all);
}

static bool tag_members(bp_job *job, tagging *work) {
    const bool looks_plain = filters_look_plain(job);
    if (looks_plain && !tag_from_filters(job, work)) return false;
    if (looks_plain && !work->check_filters) return true;
    bp_run_tasks(job->context, number_task, work, work->tasks);
    if (merge_palettes(work)) return tag_from_palette(job, work);
    return looks_plain || tag_from_filters(job, work);
}

static bool tag_afresh(bp_job *job, bp_buffer *memory) {
    const bp_source *source = job->source;
    BP_COUNT(bp_sweep_counters.tagged, job->members.count);
    const uint32_t tasks = bp_task_count(job->context, job->members.count, BP_SHRINKABLE(BOXES_PER_TASK, 8));
    const size_t head_bytes = sizeof(tagging) + tasks * sizeof(findings);
    if (!bp_buffer_reserve(&job->context->heap, memory, head_bytes / 2 + bp_source_count(source), 2, 0))
        return bp_job_end(job, BP_OUT_OF_MEMORY);

    tagging *work = memory->data;
    uint8_t *tags = (uint8_t *)memory->data + head_bytes;
    *work = (tagging){.job = job, .tasks = tasks, .tags = tags, .numbers = tags + bp_source_count(source)};
    work->tags_in_use = source->between ? BP_TAG_FIRST_SET | BP_TAG_SECOND_SET : 0U;
    if (!tag_members(job, work)) return false;
    work->edition = job->request->filter_edition;
    return true;
}

static bool holds_edition(const bp_buffer *memory, uint64_t edition) {
    const tagging *last = memory->data;
    return edition != 0 && memory->bytes >= sizeof *last && last->edition == edition;
}

bool bp_make_tags(bp_job *job, bp_buffer *memory) {
    if (!job->source->between && !bp_source_has_filters(job->source)) return true;
    const uint64_t edition = job->request->filter_edition;
    BP_ASSERT(edition == 0 || !job->members.ids);
    if (!holds_edition(memory, edition) && !tag_afresh(job, memory)) return false;

    const tagging *work = memory->data;
    job->tags = work->tags;
    job->tags_in_use = work->tags_in_use & ~(uint32_t)BP_TAG_SPACELESS;
    job->check_filters = work->check_filters;
    job->palette_numbers = work->has_palette ? work->numbers : NULL;
    job->palette_accepted = work->accepted;
    return true;
}
