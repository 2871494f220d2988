#include "sweep/output.h"

#include "base/float_mode.h"
#include "sweep/counters.h"

enum { FETCH_AHEAD = 64 };

BP_INLINE void prefetch_filters(const bp_source *source, bp_pair pair) {
    bp_prefetch_filter(bp_source_filter(source, pair.a));
    bp_prefetch_filter(bp_source_filter(source, pair.b));
}

static size_t keep_by_palette(const bp_job *job, bp_pair *pairs, size_t count) {
    BP_COUNT(bp_sweep_counters.looked_up, count);
    const uint8_t *numbers = job->palette_numbers;
    const uint32_t *accepted = job->palette_accepted;
    size_t kept = 0;
    for (size_t first = 0; first < count; first += BP_VERDICT_BATCH) {
        uint64_t verdicts = 0;
        for (size_t i = bp_min_size(first + BP_VERDICT_BATCH, count); i-- > first;)
            verdicts = 2 * verdicts + (accepted[numbers[pairs[i].a]] >> numbers[pairs[i].b] & 1);
        kept += bp_keep_by_verdicts(pairs + first, verdicts, pairs + kept);
    }
    return kept;
}

static size_t keep_accepted(const bp_job *job, bp_pair *pairs, size_t count) {
    if (job->palette_numbers) return keep_by_palette(job, pairs, count);
    BP_COUNT(bp_sweep_counters.filters_compared, count);
    const bp_source source = *job->source;
    for (size_t i = 0; i < bp_min_size(count, FETCH_AHEAD); i++) prefetch_filters(&source, pairs[i]);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + FETCH_AHEAD < count) prefetch_filters(&source, pairs[i + FETCH_AHEAD]);
        const bp_pair pair = pairs[kept] = pairs[i];
        kept += bp_filters_accept(bp_source_filter(&source, pair.a), bp_source_filter(&source, pair.b));
    }
    return kept;
}

static void store(bp_job *job, bp_pair_list *out, const bp_pair *pairs, size_t count) {
    const size_t total = job->shares_output ? bp_atomic_add(&job->pair_count, count) : out->count + count;
    const bp_pair_list *shared = job->request->out;
    if (total > job->request->max_pairs)
        bp_job_end(job, BP_TOO_MANY_PAIRS);
    else if (job->shares_output && total <= shared->buffer.bytes / sizeof *pairs)
        memcpy(bp_pair_list_data(shared) + total - count, pairs, count * sizeof *pairs);
    else if (!bp_pair_list_append(out, pairs, count))
        bp_job_end(job, BP_OUT_OF_MEMORY);
}

static BP_NOINLINE void call_visitor(bp_job *job, const bp_pair *pairs, size_t count) {
    const bool suspended = bp_mode_suspend();
    const int goes_on = job->request->visit(job->request->visit_user, pairs, count);
    bp_mode_resume(suspended);
    if (!goes_on) bp_job_end(job, BP_STOPPED_BY_VISITOR);
}

static inline bool are_well_formed(const bp_source *source, const bp_pair *pairs, size_t count) {
    for (const bp_pair *pair = pairs; pair < pairs + count; pair++) {
        if (pair->a >= pair->b || pair->b >= bp_source_count(source)) return false;
        if (source->between && (pair->a >= source->first.count || pair->b < source->first.count)) return false;
    }
    return true;
}

size_t bp_output_sift(const bp_job *job, bp_pair *pairs, size_t count, size_t *accepted_count) {
    const bp_request *request = job->request;
    BP_ASSERT(are_well_formed(job->source, pairs, count));
    const size_t accepted = job->check_filters ? keep_accepted(job, pairs, count) : count;
    if (job->source->between) {
        const uint32_t first_count = job->source->first.count;
        for (size_t i = 0; i < accepted; i++) pairs[i].b -= first_count;
    }
    const size_t kept = request->sieve ? request->sieve(request->sieve_user, pairs, accepted) : accepted;
    BP_ASSERT(kept <= accepted);
    *accepted_count = accepted;
    return kept;
}

size_t bp_output_pairs(bp_job *job, bp_pair_list *out, bp_pair *pairs, size_t count) {
    BP_ASSERT(!out == !job->request->out);
    if (bp_job_is_over(job)) return 0;
    size_t accepted;
    const size_t kept = bp_output_sift(job, pairs, count, &accepted);
    if (kept == 0) return accepted;
    if (out)
        store(job, out, pairs, kept);
    else
        call_visitor(job, pairs, kept);
    return accepted;
}

void bp_outbox_flush(bp_outbox *outbox) {
    const bp_source *source = outbox->job->source;
    size_t count = outbox->count;
    if (source->layout) count = bp_input_keep_overlapping(source, outbox->pairs, count, outbox->pairs);
    if (count > 0) bp_output_pairs(outbox->job, outbox->out, outbox->pairs, count);
    outbox->count = 0;
}
