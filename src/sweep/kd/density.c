/* Whether a search has many pairs for each box, from a search of a few of its boxes. */
#include "sweep/kd/kd_job.h"

/* A sample of this many times the root of the count has the square of it times as many pairs as a box has. */
#define SAMPLE_FACTOR 2.0

enum { USUAL_LEAF = 64, FEWEST_LEVELS = 6, USUAL_LEVELS = 10 /* for which a kernel states its least pairs per box */ };
enum { MOST_OVERLAPS_PER_PAIR = 3 /* the sweep passes over what filters reject, and the k-d search does not */ };

/* A box costs a little at each level of splits. Between two sets only one set's boxes have rows. Doubles take longer to
 * load and to test, and filters are fetched from all over. */
bool bp_kd_is_dense(const bp_search *search, const bp_request *request, double pairs) {
    const bp_source *source = &request->source;
    const uint32_t boxes = bp_request_members(request).count;
    const double levels = bp_max_u32(bp_bit_length(boxes / USUAL_LEAF), FEWEST_LEVELS);
    const double weight = levels / (double)USUAL_LEVELS * (source->between ? 0.6 : 1) *
                          (bp_source_is_rounded(source) ? 1.5 : 1) * (bp_source_has_filters(source) ? 1.2 : 1);
    return pairs >= boxes * weight * BP_SHRINKABLE(bp_search_kernel_for(search, boxes)->kd.least_pairs_per_box, 0.25);
}

typedef struct sample_tally {
    const bp_request *request;
    size_t *overlaps, *reported;
} sample_tally;

static size_t tally_pairs(const void *user, bp_pair *pairs, size_t count) {
    const sample_tally *tally = user;
    const bp_request *request = tally->request;
    const bp_source *source = &request->source;
    const uint32_t offset = source->between ? source->first.count : 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const bp_pair pair = pairs[kept] = pairs[i];
        kept += bp_filters_accept(bp_source_filter(source, pair.a), bp_source_filter(source, pair.b + offset));
    }
    *tally->overlaps += count;
    *tally->reported += request->sieve ? request->sieve(request->sieve_user, pairs, kept) : kept;
    return 0;
}

/* The gaps are nearly exponential. Even ones would never take two neighbours in a mesh's order. */
static uint32_t pick_sample(bp_members members, uint32_t wanted, uint32_t *ids, uint32_t room) {
    enum { FIELDS = 4, FIELD_BITS = 16 };
    const uint64_t longest_gap = (uint64_t)(FIELDS + 1) * members.count / wanted;
    uint32_t count = 0;
    for (uint64_t index = 0; count < room; index++) {
        const uint64_t random = bp_mix(index + 1);
        uint32_t least = UINT16_MAX;
        for (int field = 0; field < FIELDS; field++)
            least = bp_min_u32(least, (uint16_t)(random >> field * FIELD_BITS));
        index += least * longest_gap >> FIELD_BITS;
        if (index >= members.count) break;
        ids[count++] = bp_member(members, (size_t)index);
    }
    return count;
}

bp_outcome bp_kd_estimate_overlaps(bp_search *search, const bp_request *request, bp_buffer *memory, size_t *estimate) {
    const bp_members members = bp_request_members(request);
    const uint32_t wanted = (uint32_t)(SAMPLE_FACTOR * sqrt(members.count));
    if (!bp_buffer_reserve(&search->context->heap, memory, 2 * (size_t)wanted, sizeof(uint32_t), 0))
        return BP_OUT_OF_MEMORY;
    BP_COUNT(bp_kd_counters.samples, 1);
    size_t overlaps = 0;
    size_t reported = 0;
    const sample_tally tally = {request, &overlaps, &reported};
    bp_request sample = {.source = request->source,
                         .members = memory->data,
                         .member_count = pick_sample(members, wanted, memory->data, 2 * wanted),
                         .sweep_axis = BP_AXIS_AUTO,
                         .sieve = tally_pairs,
                         .sieve_user = &tally};
    sample.source.first.filters = sample.source.second.filters = NULL;
    const bp_outcome outcome = bp_search_unchecked(search, &sample);
    if (outcome != BP_RUNNING) return outcome;
    if (reported == 0 || overlaps > MOST_OVERLAPS_PER_PAIR * reported) return BP_GAVE_UP;

    const double scale = (double)members.count / sample.member_count * members.count / sample.member_count;
    const bool fits = (double)overlaps * scale < (double)bp_min_size(request->max_pairs, UINT32_MAX / 8);
    const bool pays = bp_kd_is_dense(search, request, (double)reported * scale);
    if (!fits || !pays) return BP_GAVE_UP;
    *estimate = (size_t)((double)overlaps * scale);
    return BP_RUNNING;
}
