#include "harness/agreement.h"

#include "harness/must.h"

#include <math.h>

uint64_t scramble(uint64_t value) {
    for (int pass = 0; pass < 2; pass++) {
        value = (value + 1) * 0x9e3779b97f4a7c15u;
        value ^= value >> 31;
    }
    return value;
}

static uint64_t pair_key(uint32_t a, uint32_t b) { return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a; }

static bool filters_accept(const bp_filter *a, const bp_filter *b) {
    if (!(a->category & b->mask) || !(b->category & a->mask)) return false;
    if (a->group && a->group == b->group) return false;
    if (a->space && b->space && a->space != b->space) return false;
    return !(a->flags & b->flags & BP_FILTER_STATIC);
}

static bool is_real(const scene_frame *frame, uint32_t a, uint32_t b) {
    return a != b && a < frame->count && b < frame->count && boxes_overlap(&frame->boxes[a], &frame->boxes[b]) &&
           (!frame->filters || filters_accept(&frame->filters[a], &frame->filters[b]));
}

/* A set of pair keys with open addressing; its size is a power of two. No real pair has the key 0. */
static bool insert_new(uint64_t *table, size_t size, uint64_t key) {
    size_t slot = (size_t)scramble(key) & (size - 1);
    while (table[slot] && table[slot] != key) slot = (slot + 1) & (size - 1);
    bool is_new = !table[slot];
    table[slot] = key;
    return is_new;
}

/* Copies the real pairs, each once, and returns how many they are. */
static size_t copy_real(const scene_frame *frame, bp_pair_span pairs, bp_pair *out) {
    size_t size = 1, kept = 0;
    while (size < 2 * pairs.count) size *= 2;
    uint64_t *seen = must_allocate(size, sizeof *seen);
    for (size_t i = 0; i < pairs.count; i++) {
        bp_pair pair = pairs.data[i];
        if (is_real(frame, pair.a, pair.b) && insert_new(seen, size, pair_key(pair.a, pair.b))) out[kept++] = pair;
    }
    free(seen);
    return kept;
}

static const char *hold_against_brute_force(const scene_frame *frame, bp_pair_span pairs) {
    const uint32_t count = frame->count, affordable = 8 + 8000000 / count;
    const uint32_t stride = (count / affordable) | 1;
    uint64_t expected = 0, listed = 0;
    for (uint32_t a = 0; a < count; a += stride)
        for (uint32_t b = 0; b < count; b++)
            if (is_real(frame, a, b)) expected += scramble(pair_key(a, b));
    for (size_t i = 0; i < pairs.count; i++) {
        bp_pair pair = pairs.data[i];
        if (!is_real(frame, pair.a, pair.b)) return "reports a pair that does not overlap, or that filters forbid";
        if (pair.a % stride == 0) listed += scramble(pair_key(pair.a, pair.b));
        if (pair.b % stride == 0) listed += scramble(pair_key(pair.a, pair.b));
    }
    return listed == expected ? NULL : "misses or repeats a pair that brute force finds";
}

uint64_t digest_pairs(bp_pair_span pairs) {
    uint64_t digest = 0;
    for (size_t i = 0; i < pairs.count; i++) digest += scramble(pair_key(pairs.data[i].a, pairs.data[i].b));
    return digest;
}

static const char *find_fault(race *owner, const scene_frame *frame, bp_pair_span pairs) {
    const uint64_t digest = digest_pairs(pairs);
    if (owner->has_digest) return digest == owner->digest ? NULL : "disagrees with the first contender's pairs";
    const char *fault = hold_against_brute_force(frame, pairs);
    owner->has_digest = !fault;
    owner->digest = digest;
    return fault;
}

void check_pairs(bench_state *state, const heat *turn, void *self, const scene_frame *frame) {
    bp_pair_span pairs = turn->who->calls->pairs(self);
    bp_pair *real = NULL;
    if (turn->who->calls->approximate) {
        real = must_allocate(pairs.count, sizeof *real);
        pairs = (bp_pair_span){real, copy_real(frame, pairs, real)};
    }
    const char *fault = find_fault(turn->race, frame, pairs);
    if (fault)
        bench_fail(state, fault);
    else
        bench_record_figure(state, "pairs", (double)pairs.count);
    free(real);
}

void check_digest(bench_state *state, const heat *turn, uint64_t digest) {
    race *owner = turn->race;
    if (!owner->has_digest) owner->digest = digest;
    owner->has_digest = true;
    if (digest != owner->digest) bench_fail(state, "disagrees with the first contender's answers");
}

void check_sum(bench_state *state, const heat *turn, double sum, double tolerance) {
    race *owner = turn->race;
    if (!owner->has_sum) owner->sum = sum;
    owner->has_sum = true;
    if (!(fabs(sum - owner->sum) <= tolerance * owner->sum))
        bench_fail(state, "disagrees with the sum of the first contender's answers");
}
