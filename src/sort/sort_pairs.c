/* Splits the pairs by their top digit into runs that fit the cache. If what is left of each pair then fits a key, as it
 * does for dense ids, keys.c finishes the runs. Otherwise a run is sorted on just enough of its leading digits to
 * leave few pairs out of place, and an insertion pass settles those. */
#include "sort/sort.h"

#include "base/pair_list.h"
#include "base/tasks.h"
#include "sort/counters.h"

#include <string.h>

#ifdef BP_CHECKED
bp_sort_counts bp_sort_counters;
#endif

enum {
    INSERTION_MAX = 24,
    RUN_MAX = 8192,              /* the longest run that is not split */
    RUN_TARGET = 1024,           /* what a split aims for */
    QUICKSORT_RUN_TARGET = 4096, /* its splits are cheaper than writing to more bins at once */
    RUN_SPREAD = 4,              /* how many times the target a run of evenly spread pairs may be */
    TOP_SPLIT_BITS = 11,
    INNER_SPLIT_BITS = 6, /* its counts are on the stack */
    DIGIT_BITS = 11,
    LEAST_DIGIT_BITS = 5,
    MAX_DIGITS = 2 * ((32 + LEAST_DIGIT_BITS - 1) / LEAST_DIGIT_BITS),
    SURPLUS_BITS = 5,   /* sorted beyond those that tell a run's pairs apart on average */
    MOVES_PER_PAIR = 3, /* that the insertion pass may make before the run is sorted on all its digits */
    PAIRS_PER_TASK = 8192,
    PAIRS_PER_LINE = BP_CACHE_LINE / sizeof(bp_pair),
    SAMPLING_STEP = 8,          /* one cache line in so many goes into an estimate */
    ALLOWANCE_DIVISOR = 4,      /* a bin has this share of its estimate to spare, and this share of an average bin */
    LEAST_ESTIMATED_BIN = 2048, /* on average; a smaller one's estimate would often fall short */
    LEAST_ESTIMATED_BINS = 8,
    PACK_BATCH = 64,
    READ_AHEAD_BYTES = 2048
};
_Static_assert(INSERTION_MAX >= 1 << (LEAST_DIGIT_BITS - 1), "a shorter run would take more than MAX_DIGITS digits");
_Static_assert(RUN_MAX <= UINT16_MAX, "sort_on_digits counts in 16 bits");
_Static_assert(RUN_TARGET <= RUN_MAX, "a run that is too long gets a digit of at least one bit");
_Static_assert(sizeof(size_t) <= sizeof(bp_pair), "the places are counted as pairs in the scratch memory");

static size_t longest_run(void) { return BP_SHRINKABLE(RUN_MAX, 2 * INSERTION_MAX); }

typedef struct digit {
    size_t field; /* the offset of a or b */
    uint32_t shift, mask;
} digit;

static inline uint32_t digit_of(const bp_pair *pair, digit place) {
    uint32_t id;
    memcpy(&id, (const unsigned char *)pair + place.field, sizeof id);
    return id >> place.shift & place.mask;
}

/* The bits in which any of the pairs differs from the model. */
static bp_pair differing_bits(const bp_pair *pairs, size_t count, bp_pair model) {
    uint64_t model_bits;
    uint64_t differing = 0;
    memcpy(&model_bits, &model, sizeof model_bits);
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &pairs[i], sizeof bits);
        differing |= bits ^ model_bits;
    }
    memcpy(&model, &differing, sizeof model);
    return model;
}

/* Takes the most significant digit of at most `bits` bits out of `differing`. */
static digit take_digit(bp_pair *differing, uint32_t bits) {
    const size_t field = differing->a ? offsetof(bp_pair, a) : offsetof(bp_pair, b);
    uint32_t *remaining = differing->a ? &differing->a : &differing->b;
    const uint32_t length = bp_bit_length(*remaining);
    const uint32_t shift = length - bp_min_u32(bits, length);
    *remaining &= (1U << shift) - 1;
    return (digit){field, shift, (1U << (length - shift)) - 1};
}

/* `from` may be `to`. Gives up after too many moves, with all the pairs in `to`. */
static bool insertion_sort(const bp_pair *from, bp_pair *to, size_t count, size_t moves_allowed) {
    size_t moves = 0;
    uint64_t greatest = 0;
    for (size_t i = 0; i < count; i++) {
        const bp_pair pair = from[i];
        const uint64_t key = bp_pair_key(pair);
        to[i] = pair;
        if (key >= greatest) {
            greatest = key;
            continue;
        }
        size_t place = i;
        for (; place > 0 && key < bp_pair_key(to[place - 1]); place--) to[place] = to[place - 1];
        to[place] = pair;
        moves += i - place;
        if (moves > moves_allowed) {
            memmove(to + i + 1, from + i + 1, (count - i - 1) * sizeof *to);
            return false;
        }
    }
    return true;
}

/* The pairs are in `here`, `there` is room for as many, and `home` is whichever of the two they must end in. */
typedef struct run {
    bp_pair *here, *there, *home;
    size_t count;
} run;

static void sort_on_digits(run *pairs, const digit *digits, size_t digit_count) {
    while (digit_count-- > 0) {
        const digit place = digits[digit_count];
        bp_pair *from = pairs->here;
        bp_pair *to = pairs->there;
        const size_t count = pairs->count;
        uint16_t next[1 << DIGIT_BITS];
        memset(next, 0, (place.mask + 1) * sizeof *next);
        for (size_t i = 0; i < count; i++) next[digit_of(&from[i], place)]++;
        for (uint32_t bin = 0, sum = 0; bin <= place.mask; bin++) {
            const uint32_t size = next[bin];
            next[bin] = (uint16_t)sum;
            sum += size;
        }
        for (size_t i = 0; i < count; i++) to[next[digit_of(&from[i], place)]++] = from[i];
        *pairs = (run){to, from, pairs->home, count};
    }
}

static BP_NOINLINE void sort_short_run(run pairs) {
    BP_ASSERT(pairs.count > INSERTION_MAX && pairs.count <= RUN_MAX);
    BP_COUNT(bp_sort_counters.short_runs, 1);
    const uint32_t count_bits = bp_bit_length(pairs.count);
    bp_pair differing = differing_bits(pairs.here, pairs.count, pairs.here[0]);
    digit digits[MAX_DIGITS];
    size_t all = 0;
    size_t leading = 0;
    /* A pass costs time for each bin too, so the last leading digit is no wider than it has to be. */
    for (uint32_t wanted = count_bits + SURPLUS_BITS; differing.a | differing.b; all++) {
        BP_ASSERT(all < MAX_DIGITS);
        const uint32_t widest = bp_min_u32(DIGIT_BITS, count_bits);
        digits[all] =
            take_digit(&differing, wanted > 0 ? bp_min_u32(widest, bp_max_u32(wanted, LEAST_DIGIT_BITS)) : widest);
        leading += wanted > 0;
        wanted -= bp_min_u32(wanted, bp_bit_length(digits[all].mask));
    }
    sort_on_digits(&pairs, digits, leading);
    if (insertion_sort(pairs.here, pairs.home, pairs.count, MOVES_PER_PAIR * pairs.count)) return;

    BP_COUNT(bp_sort_counters.short_runs_on_every_digit, 1);
    if (pairs.here != pairs.home) pairs = (run){pairs.home, pairs.here, pairs.home, pairs.count};
    sort_on_digits(&pairs, digits, all);
    memmove(pairs.home, pairs.here, pairs.count * sizeof(bp_pair));
}

typedef struct split {
    run pairs;
    uint32_t tasks;
    bp_pair *differing; /* one for each task */
    digit place;
    size_t *next;      /* for each task, a place in every bin */
    bool packs;        /* `there` holds keys, and then spare room for each task */
    size_t extra_keys; /* a task's spare room beyond the number of its keys */
    bp_packing packing;
    const bp_key_placer *placer;
} split;

static void sort_run(run pairs);

static size_t *places_of(const split *job, uint32_t task) { return job->next + (size_t)task * (job->place.mask + 1); }

static void BP_CALL survey_task(void *context, uint32_t task) {
    const split *job = context;
    const bp_range share = bp_task_range(job->pairs.count, job->tasks, task);
    job->differing[task] = differing_bits(job->pairs.here + share.begin, share.end - share.begin, job->pairs.here[0]);
}

static void BP_CALL count_task(void *context, uint32_t task) {
    const split job = *(const split *)context;
    const bp_range share = bp_task_range(job.pairs.count, job.tasks, task);
    const bp_pair *pairs = job.pairs.here;
    size_t *counts = places_of(&job, task);
    memset(counts, 0, (job.place.mask + 1) * sizeof *counts);
    size_t i = share.begin;
    for (; share.end - i >= PAIRS_PER_LINE; i += PAIRS_PER_LINE) {
        bp_prefetch_after(&pairs[i], READ_AHEAD_BYTES);
        for (size_t k = 0; k < PAIRS_PER_LINE; k++) counts[digit_of(&pairs[i + k], job.place)]++;
    }
    for (; i < share.end; i++) counts[digit_of(&pairs[i], job.place)]++;
}

static void BP_CALL scatter_pairs_task(void *context, uint32_t task) {
    const split job = *(const split *)context;
    const bp_range share = bp_task_range(job.pairs.count, job.tasks, task);
    size_t *next = places_of(&job, task);
    for (size_t i = share.begin; i < share.end; i++) {
        bp_pair *to = &job.pairs.there[next[digit_of(&job.pairs.here[i], job.place)]++];
        bp_prefetch_after(to, BP_CACHE_LINE);
        *to = job.pairs.here[i];
    }
}

/* Packing is a loop of its own, which compilers vectorise. */
static void BP_CALL scatter_keys_task(void *context, uint32_t task) {
    const split job = *(const split *)context;
    const bp_range share = bp_task_range(job.pairs.count, job.tasks, task);
    size_t *next = places_of(&job, task);
    uint32_t *keys = (uint32_t *)(void *)job.pairs.there;
    const size_t last_key = 2 * job.pairs.count - 1; /* a bin that outgrows its estimate must stay in the memory */
    for (size_t first = share.begin; first < share.end; first += PACK_BATCH) {
        const bp_pair *pairs = job.pairs.here + first;
        const size_t count = bp_min_size(PACK_BATCH, share.end - first);
        uint32_t packed[PACK_BATCH];
        uint32_t bins[PACK_BATCH];
        for (size_t i = 0; i < PACK_BATCH; i += PAIRS_PER_LINE)
            bp_prefetch_after(&pairs[0], READ_AHEAD_BYTES + i * sizeof *pairs);
        for (size_t i = 0; i < count; i++) {
            packed[i] = bp_pack(job.packing, pairs[i]);
            bins[i] = pairs[i].a >> job.place.shift & job.place.mask;
        }
        for (size_t i = 0; i < count; i++) {
            uint32_t *to = &keys[bp_min_size(next[bins[i]]++, last_key)];
            bp_prefetch_after(to, BP_CACHE_LINE);
            *to = packed[i];
        }
    }
}

static bp_packing packing_of(const split *job, size_t bin) {
    bp_packing packing = job->packing;
    packing.common.a |= (uint32_t)bin << job->place.shift;
    return packing;
}

/* Sorts the bins that begin in the task's share. */
static void BP_CALL finish_task(void *context, uint32_t task) {
    const split *job = context;
    const run *all = &job->pairs;
    const bp_range share = bp_task_range(all->count, job->tasks, task);
    const size_t *ends = places_of(job, job->tasks - 1);
    uint32_t *keys = (uint32_t *)(void *)all->there;
    size_t first_key = SIZE_MAX;
    for (size_t bin = 0, begin = 0; begin < share.end; begin = ends[bin++]) {
        const size_t count = ends[bin] - begin;
        if (begin < share.begin || count == 0) continue;
        if (job->packs) {
            first_key = bp_min_size(first_key, begin);
            const bp_spare_keys spare = {keys + all->count + first_key + task * job->extra_keys,
                                         bp_max_size(share.end, ends[bin]) - first_key + job->extra_keys};
            bp_sort_keys(job->placer, keys + begin, spare, (uint32_t)count, packing_of(job, bin), all->home + begin);
        } else {
            sort_run((run){all->there + begin, all->here + begin, all->home + begin, count});
        }
    }
}

/* Writes where each bin starts, and where the last ends, from a sample of the pairs and with room to spare. */
static void estimate_bins(const split *job, size_t *starts) {
    const size_t bins = job->place.mask + 1;
    memset(starts, 0, (bins + 1) * sizeof *starts);
    for (size_t i = 0; i + PAIRS_PER_LINE <= job->pairs.count; i += (size_t)SAMPLING_STEP * PAIRS_PER_LINE) {
        bp_prefetch_after(&job->pairs.here[i], (size_t)SAMPLING_STEP * READ_AHEAD_BYTES);
        for (size_t k = 0; k < PAIRS_PER_LINE; k++) starts[1 + digit_of(&job->pairs.here[i + k], job->place)]++;
    }
    const size_t allowance = job->pairs.count / bins / ALLOWANCE_DIVISOR;
    for (size_t bin = 0; bin < bins; bin++) {
        const size_t estimate = starts[bin + 1] * SAMPLING_STEP;
        starts[bin + 1] = starts[bin] + estimate + estimate / ALLOWANCE_DIVISOR + allowance;
    }
}

/* Keys take half the room of pairs, so one task can afford bins that are too large and need not count the pairs first.
 * If a bin overflows all the same, it has spoilt only other keys: the result is false and the pairs are as they were.
 */
static bool sort_in_estimated_bins(split *job) {
    const size_t bins = job->place.mask + 1;
    if (job->tasks > 1 || 2 * bins > 1 << TOP_SPLIT_BITS ||
        job->pairs.count / bins < BP_SHRINKABLE(LEAST_ESTIMATED_BIN, 8U) ||
        bins < BP_SHRINKABLE(LEAST_ESTIMATED_BINS, 2U))
        return false;
    size_t *starts = job->next + bins;
    estimate_bins(job, starts);
    if (starts[bins] > 2 * job->pairs.count) return false;
    memcpy(job->next, starts, bins * sizeof *starts);
    scatter_keys_task(job, 0);

    uint32_t *keys = (uint32_t *)(void *)job->pairs.there;
    const bp_spare_keys spare = {keys + starts[bins], 2 * job->pairs.count + job->extra_keys - starts[bins]};
    bool fits = true;
    for (size_t bin = 0; bin < bins; bin++)
        fits &= job->next[bin] <= starts[bin + 1] && 2 * (job->next[bin] - starts[bin] + BP_KEY_PADDING) <= spare.room;
    BP_COUNT(bp_sort_counters.estimates_met, fits);
    BP_COUNT(bp_sort_counters.estimates_missed, !fits);
    bp_pair *out = job->pairs.home;
    for (size_t bin = 0; fits && bin < bins; bin++) {
        const uint32_t count = (uint32_t)(job->next[bin] - starts[bin]);
        if (count > 0) bp_sort_keys(job->placer, keys + starts[bin], spare, count, packing_of(job, bin), out);
        out += count;
    }
    return fits;
}

/* The width of a digit that makes runs of about `target` pairs, and several for each task. */
static uint32_t split_bits(const split *job, size_t target, uint32_t most_bits) {
    const size_t runs = job->pairs.count / BP_SHRINKABLE(target, INSERTION_MAX);
    return bp_min_u32(most_bits, bp_bit_length(bp_max_size(runs, (size_t)RUN_SPREAD * (job->tasks - 1))));
}

/* Splits on a digit of a that leaves little enough for a key, unless that takes more bins than there are pairs. */
static bool plan_packing(split *job, bp_pair differing) {
    const uint32_t wanted_bits = job->placer->quicksort ? split_bits(job, QUICKSORT_RUN_TARGET, TOP_SPLIT_BITS - 1)
                                                        : split_bits(job, RUN_TARGET, TOP_SPLIT_BITS);
    const uint32_t a_bits = bp_bit_length(differing.a);
    const uint32_t b_bits = bp_bit_length(differing.b);
    const uint32_t bits = bp_max_u32(bp_min_u32(wanted_bits, a_bits) + BP_KEY_BITS, a_bits + b_bits) - BP_KEY_BITS;
    if (b_bits > BP_KEY_BITS || bits > TOP_SPLIT_BITS || job->pairs.count >> bits < INSERTION_MAX / 2 ||
        !bp_count_fits(job->pairs.count))
        return false;
    const bp_pair model = job->pairs.here[0];
    job->place = (digit){offsetof(bp_pair, a), a_bits - bits, (1U << bits) - 1};
    job->packing = (bp_packing){
        a_bits - bits, b_bits, {(uint32_t)((uint64_t)model.a >> a_bits << a_bits), model.b >> b_bits << b_bits}};
    return true;
}

static bp_pair survey(const bp_context *context, split *job) {
    bp_run_tasks(context, survey_task, job, job->tasks);
    bp_pair differing = {0, 0};
    for (uint32_t task = 0; task < job->tasks; task++) {
        differing.a |= job->differing[task].a;
        differing.b |= job->differing[task].b;
    }
    return differing;
}

static uint32_t bits_below(uint32_t limit) { return (uint32_t)(((uint64_t)1 << bp_bit_length(limit - 1)) - 1); }

/* Only the first split packs, as only it has the spare room. */
static void split_and_sort(const bp_context *context, split *job, bp_pair differing, bool is_first) {
    const run *all = &job->pairs;
    if (!(differing.a | differing.b)) {
        memmove(all->home, all->here, all->count * sizeof(bp_pair));
        return;
    }
    job->packs = is_first && plan_packing(job, differing);
    if (job->packs && sort_in_estimated_bins(job)) return;
    if (!job->packs && all->count <= longest_run()) {
        sort_short_run(*all);
        return;
    }
    if (!job->packs)
        job->place = take_digit(&differing, split_bits(job, RUN_TARGET, is_first ? TOP_SPLIT_BITS : INNER_SPLIT_BITS));
    BP_COUNT(bp_sort_counters.threaded_splits, job->tasks > 1);
    BP_COUNT(bp_sort_counters.inner_splits, !is_first);
    bp_run_tasks(context, count_task, job, job->tasks);
    size_t sum = 0;
    for (uint32_t bin = 0; bin <= job->place.mask; bin++) {
        for (uint32_t task = 0; task < job->tasks; task++) {
            const size_t size = places_of(job, task)[bin];
            places_of(job, task)[bin] = sum;
            sum += size;
        }
    }
    bp_run_tasks(context, job->packs ? scatter_keys_task : scatter_pairs_task, job, job->tasks);
    bp_run_tasks(context, finish_task, job, job->tasks);
}

static void sort_run(run pairs) {
    if (pairs.count <= INSERTION_MAX) {
        insertion_sort(pairs.here, pairs.home, pairs.count, SIZE_MAX);
    } else if (pairs.count <= longest_run()) {
        sort_short_run(pairs);
    } else {
        bp_pair differing;
        size_t next[1 << INNER_SPLIT_BITS];
        split job = {.pairs = pairs, .tasks = 1, .differing = &differing, .next = next};
        split_and_sort(NULL, &job, survey(NULL, &job), false);
    }
}

bool bp_sort_pairs(bp_context *context, const bp_key_placer *placer, bp_pair *pairs, size_t count, bp_pair limits,
                   bp_buffer *scratch) {
    if (count <= INSERTION_MAX) return insertion_sort(pairs, pairs, count, SIZE_MAX);
    const uint32_t tasks = bp_task_count(context, count, BP_SHRINKABLE(PAIRS_PER_TASK, INSERTION_MAX));
    const size_t places = ((size_t)tasks << TOP_SPLIT_BITS) + PAIRS_PER_LINE; /* and the end of an estimated bin */
    const size_t extra_keys = 2 * BP_KEY_PADDING + bp_min_size(count / tasks, RUN_SPREAD * QUICKSORT_RUN_TARGET);
    const size_t padding = (tasks * extra_keys + 1) / 2;
    if (!bp_buffer_reserve(&context->heap, scratch, places + count + padding, sizeof(bp_pair), 0)) return false;
    bp_pair differing[BP_MAX_TASKS];
    const run all = {pairs, (bp_pair *)scratch->data + places, pairs, count};
    split job = {.pairs = all,
                 .tasks = tasks,
                 .differing = differing,
                 .next = scratch->data,
                 .extra_keys = extra_keys,
                 .placer = placer};
    const bp_pair possible = {bits_below(limits.a), bits_below(limits.b)};
    split_and_sort(context, &job, limits.a > 0 ? possible : survey(context, &job), true);
    return true;
}
