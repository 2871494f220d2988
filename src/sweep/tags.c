#include "sweep/tags.h"

#include "base/tasks.h"
#include "sweep/plan.h"

enum { SELF_IGNORING_SAMPLE = 16, BOXES_PER_TASK = 8192, FETCH_AHEAD = 48 };

/* What a run of filters has in common. */
typedef struct filter_survey {
    uint64_t categories_of_all, masks_of_all;
    uint32_t groups_and_spaces, flags, tags;
} filter_survey;

typedef struct tagging {
    const bp_job *job;
    uint8_t *tags;
    uint64_t self_ignoring_category;
    uint32_t tasks;
    filter_survey surveys[BP_MAX_TASKS];
} tagging;

static uint64_t commonest_self_ignoring_category(const bp_job *job) {
    uint64_t categories[SELF_IGNORING_SAMPLE];
    uint32_t found = 0;
    for (uint32_t i = 0; i < SELF_IGNORING_SAMPLE; i++) {
        const uint32_t id = bp_member(job->members, bp_sample_index(i, SELF_IGNORING_SAMPLE, job->members.count));
        const bp_filter *filter = bp_source_filter(job->source, id);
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

static inline void add_to_survey(filter_survey *survey, filter_survey more) {
    survey->categories_of_all &= more.categories_of_all;
    survey->masks_of_all &= more.masks_of_all;
    survey->groups_and_spaces |= more.groups_and_spaces;
    survey->flags |= more.flags;
    survey->tags |= more.tags;
}

/* Tags the members in `share`, which are all of the set whose ids begin at first_id. */
BP_INLINE void tag_boxes(const tagging *work, bp_members members, bp_range share, const bp_box_set *set,
                         uint32_t first_id, uint32_t set_tag, filter_survey *total) {
    const bp_filter *filters = bp_filter_at(set->filters, 0);
    const size_t stride = set->filters ? 1 : 0;
    const uint64_t aloof = work->self_ignoring_category;
    uint8_t *tags = work->tags;
    filter_survey survey = *total;
    for (size_t i = share.begin; i < share.end; i++) {
        if (members.ids)
            bp_prefetch_filter(
                &filters[(members.ids[bp_min_size(i + FETCH_AHEAD, share.end - 1)] - first_id) * stride]);
        const uint32_t id = bp_member(members, i);
        const bp_filter filter = filters[(id - first_id) * stride];
        const bool ignores_itself = ((filter.category & ~aloof) | (filter.mask & aloof)) == 0;
        const uint32_t tag = set_tag | (filter.flags & BP_FILTER_STATIC ? BP_TAG_STATIC : 0U) |
                             (ignores_itself ? BP_TAG_SELF_IGNORING : 0U) | (filter.space == 0 ? BP_TAG_SPACELESS : 0U);
        tags[id] = (uint8_t)tag;
        add_to_survey(&survey,
                      (filter_survey){filter.category, filter.mask, filter.group | filter.space, filter.flags, tag});
    }
    *total = survey;
}

static void BP_CALL tag_task(void *context, uint32_t task) {
    tagging *work = context;
    const bp_source *source = work->job->source;
    const bp_members members = work->job->members;
    const bp_range share = bp_task_range(members.count, work->tasks, task);
    filter_survey *survey = &work->surveys[task];
    *survey = (filter_survey){.categories_of_all = UINT64_MAX, .masks_of_all = UINT64_MAX};
    const uint32_t boundary = bp_members_of_first(source, members);
    const bp_range first = {share.begin, bp_min_size(share.end, boundary)};
    const bp_range second = {bp_max_size(share.begin, boundary), share.end};
    tag_boxes(work, members, first, &source->first, 0, source->between ? BP_TAG_FIRST_SET : 0, survey);
    tag_boxes(work, members, second, &source->second, source->first.count, BP_TAG_SECOND_SET, survey);
}

bool bp_make_tags(bp_job *job, bp_buffer *memory) {
    const bp_source *source = job->source;
    if (!source->between && !bp_source_has_filters(source)) return true;
    if (!bp_buffer_reserve(&job->context->heap, memory, bp_source_count(source), 1, 0))
        return bp_job_end(job, BP_OUT_OF_MEMORY);

    tagging work;
    work.job = job;
    work.tags = memory->data;
    work.self_ignoring_category = commonest_self_ignoring_category(job);
    work.tasks = bp_task_count(job->context, job->members.count, BOXES_PER_TASK);
    bp_run_tasks(job->context, tag_task, &work, work.tasks);

    filter_survey all = {.categories_of_all = UINT64_MAX, .masks_of_all = UINT64_MAX};
    for (uint32_t task = 0; task < work.tasks; task++) add_to_survey(&all, work.surveys[task]);
    if (all.flags & ~(uint32_t)BP_FILTER_STATIC) return bp_job_end(job, BP_BAD_INPUT);
    job->tags = work.tags;
    job->tags_in_use = all.tags & ~(uint32_t)BP_TAG_SPACELESS;
    job->check_filters = (all.categories_of_all & all.masks_of_all) == 0 || all.groups_and_spaces != 0;
    return true;
}
