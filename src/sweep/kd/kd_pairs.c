/* From the k-d search's rows to pairs, in order. Each task takes a range of ids. */
#include "base/tasks.h"
#include "sweep/kd/kd_job.h"
#include "sweep/output.h"

enum { PAIRS_AT_ONCE = 256, PAIRS_IN_CACHE = 2048 };

static bp_range ids_of_task(const bp_kd_job *job, uint32_t task) {
    return bp_task_range(job->search->source->first.count, job->task_count, task);
}

static void BP_CALL count_share(void *context, uint32_t task) {
    const bp_kd_job *job = context;
    const bp_range ids = ids_of_task(job, task);
    size_t count = 0;
    for (size_t id = ids.begin; id < ids.end; id++) count += job->rows[id].count;
    job->tasks[task].pair_count = count;
}

/* Takes the marks off the pairs that the floats proved, and keeps those of the others that overlap in double. */
static BP_NOINLINE size_t settle_ties(const bp_source *source, bp_pair *pairs, size_t count) {
    bp_pair ties[PAIRS_AT_ONCE + 1];
    size_t tie_count = 0;
    for (size_t i = 0; i < count; i++) {
        ties[tie_count] = pairs[i];
        tie_count += !(pairs[i].b & BP_KD_SIGN);
    }
    const size_t true_ties = tie_count == 0 ? 0 : bp_input_keep_overlapping(source, ties, tie_count, ties);
    size_t kept = count;
    if (true_ties < tie_count) {
        ties[true_ties] = (bp_pair){UINT32_MAX, UINT32_MAX};
        kept = 0;
        for (size_t i = 0, tie = 0; i < count; i++) {
            const bp_pair pair = pairs[kept] = pairs[i];
            const bool is_next_tie = bp_pair_key(pair) == bp_pair_key(ties[tie]);
            tie += is_next_tie;
            kept += is_next_tie || pair.b & BP_KD_SIGN;
        }
    }
    for (size_t i = 0; i < kept; i++) pairs[i].b &= ~BP_KD_SIGN;
    return kept;
}

/* What the sweep does in its vectors. Only whole filters say all that the tags do. */
static size_t drop_tagged_alike(const bp_job *search, bp_pair *pairs, size_t count) {
    const uint8_t *tags = search->tags;
    const uint32_t in_use = search->tags_in_use;
    size_t kept = 0;
    for (size_t first = 0; first < count; first += BP_VERDICT_BATCH) {
        uint64_t verdicts = 0;
        for (size_t i = bp_min_size(first + BP_VERDICT_BATCH, count); i-- > first;)
            verdicts = 2 * verdicts + !(tags[pairs[i].a] & tags[pairs[i].b] & in_use);
        kept += bp_keep_by_verdicts(pairs + first, verdicts, pairs + kept);
    }
    return kept;
}

/* Moves the pairs that are to be reported to the front, and returns their number. */
static size_t sift_in_order(const bp_kd_job *job, bp_pair *pairs, size_t count) {
    size_t total = 0;
    for (size_t first = 0; first < count; first += PAIRS_AT_ONCE) {
        bp_pair *batch = pairs + first;
        size_t kept = bp_min_size(PAIRS_AT_ONCE, count - first);
        if (job->rounded) kept = settle_ties(job->search->source, batch, kept);
        if (job->search->tags_in_use && (job->search->palette_numbers || !job->search->check_filters))
            kept = drop_tagged_alike(job->search, batch, kept);
        kept = bp_output_sift(job->search, batch, kept, &(size_t){0});
        if (total < first) memmove(pairs + total, batch, kept * sizeof *pairs);
        total += kept;
    }
    return total;
}

static void BP_CALL expand_share(void *context, uint32_t index) {
    const bp_kd_job *job = context;
    bp_kd_task *task = &job->tasks[index];
    const bp_range ids = ids_of_task(job, index);
    bp_pair *pairs = bp_pair_list_data(job->search->request->out) + task->first_pair;
    const bp_kd_writer rows = {.rows = job->rows, .partners = job->partners};
    size_t kept = 0;
    for (size_t first = ids.begin, end = first; first < ids.end; first = end) {
        size_t count = 0;
        while (end < ids.end && count < PAIRS_IN_CACHE) count += job->rows[end++].count;
        job->search->kernel->kd.expand(&rows, (uint32_t)first, (uint32_t)end, pairs + kept, count);
        kept += sift_in_order(job, pairs + kept, count);
    }
    task->pair_count = kept;
}

void bp_kd_output(bp_kd_job *job) {
    const bp_request *request = job->search->request;
    bp_pair_list *out = request->out;
    bp_kd_task *const end = job->tasks + job->task_count;
    bp_run_tasks(job->search->context, count_share, job, job->task_count);
    size_t total = 0;
    for (bp_kd_task *task = job->tasks; task < end; task++) {
        task->first_pair = total;
        total += task->pair_count;
    }
    if (total == 0) return;
    if (total > request->max_pairs || !bp_pair_list_reserve(out, total)) {
        bp_job_end(job->search, total > request->max_pairs ? BP_GAVE_UP : BP_OUT_OF_MEMORY);
        return;
    }
    bp_run_tasks(job->search->context, expand_share, job, job->task_count);
    bp_pair *pairs = bp_pair_list_data(out);
    for (const bp_kd_task *task = job->tasks; task < end; task++) {
        if (out->count < task->first_pair)
            memmove(pairs + out->count, pairs + task->first_pair, task->pair_count * sizeof *pairs);
        out->count += task->pair_count;
    }
}
