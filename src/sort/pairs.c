/* Splits the pairs by their top digit into runs that fit the cache. If what is left of each pair then fits a key, as it
 * does for dense ids, sort_keys.c finishes the runs. Otherwise a run is sorted on just enough of its leading digits to
 * leave few pairs out of place, and an insertion pass settles those. */
#include "sort/sort.h"

#include "base/pair_list.h"
#include "base/tasks.h"

#include <string.h>

enum {
    INSERTION_MAX = 24,
    RUN_MAX = 8192,    /* the longest run that is not split */
    RUN_TARGET = 1024, /* what a split aims for */
    TOP_SPLIT_BITS = 11,
    INNER_SPLIT_BITS = 7, /* its counts are on the stack */
    DIGIT_BITS = 11,
    LEAST_DIGIT_BITS = 5,
    MAX_DIGITS = 14,    /* from two ids */
    SURPLUS_BITS = 5,   /* sorted beyond those that tell a run's pairs apart on average */
    MOVES_PER_PAIR = 3, /* that the insertion pass may make before the run is sorted on all its digits */
    PAIRS_PER_TASK = 8192
};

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

static void sort_short_run(run pairs) {
    const uint32_t count_bits = bp_bit_length(pairs.count);
    bp_pair differing = differing_bits(pairs.here, pairs.count, pairs.here[0]);
    digit digits[MAX_DIGITS];
    size_t all = 0;
    size_t leading = 0;
    /* A pass costs time for each bin too, so the last leading digit is no wider than it has to be. */
    for (uint32_t wanted = count_bits + SURPLUS_BITS; differing.a | differing.b; all++) {
        const uint32_t widest = bp_min_u32(DIGIT_BITS, count_bits);
        digits[all] =
            take_digit(&differing, wanted > 0 ? bp_min_u32(widest, bp_max_u32(wanted, LEAST_DIGIT_BITS)) : widest);
        leading += wanted > 0;
        wanted -= bp_min_u32(wanted, bp_bit_length(digits[all].mask));
    }
    sort_on_digits(&pairs, digits, leading);
    if (insertion_sort(pairs.here, pairs.home, pairs.count, MOVES_PER_PAIR * pairs.count)) return;

    if (pairs.here != pairs.home) pairs = (run){pairs.home, pairs.here, pairs.home, pairs.count};
    sort_on_digits(&pairs, digits, all);
    memmove(pairs.home, pairs.here, pairs.count * sizeof(bp_pair));
}

typedef struct split {
    run pairs;
    uint32_t tasks;
    bp_pair *differing; /* one for each task */
    digit place;
    size_t *next; /* for each task, a place in every bin */
    bool packs;   /* `there` holds keys, and then spare room for each task */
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
    size_t *counts = places_of(&job, task);
    memset(counts, 0, (job.place.mask + 1) * sizeof *counts);
    for (size_t i = share.begin; i < share.end; i++) counts[digit_of(&job.pairs.here[i], job.place)]++;
}

static void BP_CALL scatter_task(void *context, uint32_t task) {
    const split job = *(const split *)context;
    const bp_range share = bp_task_range(job.pairs.count, job.tasks, task);
    size_t *next = places_of(&job, task);
    uint32_t *keys = (uint32_t *)(void *)job.pairs.there;
    for (size_t i = share.begin; i < share.end; i++) {
        const size_t place = next[digit_of(&job.pairs.here[i], job.place)]++;
        if (job.packs) {
            bp_prefetch_after(&keys[place], BP_CACHE_LINE);
            keys[place] = bp_pack(job.packing, job.pairs.here[i]);
        } else {
            bp_prefetch_after(&job.pairs.there[place], BP_CACHE_LINE);
            job.pairs.there[place] = job.pairs.here[i];
        }
    }
}

/* Sorts the bins that begin in the task's share. */
static void BP_CALL finish_task(void *context, uint32_t task) {
    const split *job = context;
    const run *all = &job->pairs;
    const bp_range share = bp_task_range(all->count, job->tasks, task);
    const size_t *ends = places_of(job, job->tasks - 1);
    uint32_t *keys = (uint32_t *)(void *)all->there;
    uint32_t *spare = NULL;
    for (size_t bin = 0, begin = 0; begin < share.end; begin = ends[bin++]) {
        const size_t count = ends[bin] - begin;
        if (begin < share.begin || count == 0) continue;
        if (job->packs) {
            if (!spare) spare = keys + all->count + begin + (size_t)task * BP_KEY_PADDING;
            bp_packing packing = job->packing;
            packing.common.a |= (uint32_t)bin << job->place.shift;
            bp_sort_keys(job->placer, keys + begin, spare, (uint32_t)count, packing, all->home + begin);
        } else {
            sort_run((run){all->there + begin, all->here + begin, all->home + begin, count});
        }
    }
}

/* Splits on a digit of a that leaves little enough for a key, unless that takes more bins than there are pairs. */
static bool plan_packing(split *job, bp_pair differing, uint32_t wanted_bits) {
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
    const uint32_t bits =
        bp_min_u32(is_first ? TOP_SPLIT_BITS : INNER_SPLIT_BITS, bp_bit_length(all->count / RUN_TARGET));
    job->packs = is_first && plan_packing(job, differing, bits);
    if (!job->packs && all->count <= RUN_MAX) {
        sort_short_run(*all);
        return;
    }
    if (!job->packs) job->place = take_digit(&differing, bits);
    bp_run_tasks(context, count_task, job, job->tasks);
    size_t sum = 0;
    for (uint32_t bin = 0; bin <= job->place.mask; bin++) {
        for (uint32_t task = 0; task < job->tasks; task++) {
            const size_t size = places_of(job, task)[bin];
            places_of(job, task)[bin] = sum;
            sum += size;
        }
    }
    bp_run_tasks(context, scatter_task, job, job->tasks);
    bp_run_tasks(context, finish_task, job, job->tasks);
}

static void sort_run(run pairs) {
    if (pairs.count <= INSERTION_MAX) {
        insertion_sort(pairs.here, pairs.home, pairs.count, SIZE_MAX);
    } else if (pairs.count <= RUN_MAX) {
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
    const uint32_t tasks = bp_task_count(context, count, PAIRS_PER_TASK);
    const size_t places = (size_t)tasks << TOP_SPLIT_BITS;
    const size_t padding = (size_t)tasks * BP_KEY_PADDING;
    if (!bp_buffer_reserve(&context->heap, scratch, places + count + padding, sizeof(bp_pair), 0)) return false;
    bp_pair differing[BP_MAX_TASKS];
    const run all = {pairs, (bp_pair *)scratch->data + places, pairs, count};
    split job = {.pairs = all, .tasks = tasks, .differing = differing, .next = scratch->data, .placer = placer};
    const bp_pair possible = {bits_below(limits.a), bits_below(limits.b)};
    split_and_sort(context, &job, limits.a > 0 ? possible : survey(context, &job), true);
    return true;
}
