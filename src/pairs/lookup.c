/* Finding a pair in a set's list. */
#include "pairs/set.h"

#include "base/numbers.h"

#include <string.h>

enum { MIN_BUCKETS = 16, BUCKETS_PER_PAIR = 2 };
_Static_assert((MIN_BUCKETS & (MIN_BUCKETS - 1)) == 0, "a mask wraps bucket numbers");
_Static_assert(BUCKETS_PER_PAIR > 1, "an empty bucket ends every probe");

static size_t home_bucket(const bp_pairs *set, bp_pair pair) {
    return (size_t)(bp_mix(bp_pair_key(pair)) & (set->index.bucket_count - 1));
}

static size_t next_bucket(const bp_pairs *set, size_t bucket) { return (bucket + 1) & (set->index.bucket_count - 1); }

/* The bucket that holds `content` on the probe path of the pair at `position`. */
static size_t bucket_holding(const bp_pairs *set, size_t position, size_t content) {
    const size_t *buckets = set->index.buckets.data;
    size_t bucket = home_bucket(set, bp_pair_list_data(&set->list)[position]);
    for (; buckets[bucket] != content; bucket = next_bucket(set, bucket)) BP_ASSERT(buckets[bucket] != BP_NO_POSITION);
    return bucket;
}

void bp_pairs_index_add(bp_pairs *set, size_t position) {
    BP_ASSERT(position < set->list.count && set->list.count <= set->index.bucket_count / BUCKETS_PER_PAIR);
    size_t *buckets = set->index.buckets.data;
    buckets[bucket_holding(set, position, BP_NO_POSITION)] = position;
}

bool bp_pairs_index_reserve(bp_pairs *set, size_t count) {
    bp_pair_index *index = &set->index;
    if (count <= index->bucket_count / BUCKETS_PER_PAIR) return true;

    /* Sized by today's count and not by the buffer, so that a set which was once large is cheap to reuse. */
    size_t bucket_count = MIN_BUCKETS;
    while (bucket_count / BUCKETS_PER_PAIR < count) bucket_count *= 2;
    index->bucket_count = 0;
    if (!bp_buffer_reserve(&set->context.heap, &index->buckets, bucket_count, sizeof(size_t), 0)) return false;

    index->bucket_count = bucket_count;
    memset(index->buckets.data, 0xFF, bucket_count * sizeof(size_t));
    for (size_t position = 0; position < set->list.count; position++) bp_pairs_index_add(set, position);
    return true;
}

/* Bisects the sorted part of the list and scans the rest. */
static size_t position_without_index(bp_pairs *set, uint64_t key) {
    const bp_pair *pairs = bp_pair_list_data(&set->list);
    const size_t sorted = bp_pairs_sorted_prefix(set);
    for (size_t low = 0, high = sorted; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (bp_pair_key(pairs[middle]) == key) return middle;
        if (bp_pair_key(pairs[middle]) < key)
            low = middle + 1;
        else
            high = middle;
    }
    for (size_t position = sorted; position < set->list.count; position++)
        if (bp_pair_key(pairs[position]) == key) return position;
    return BP_NO_POSITION;
}

size_t bp_pairs_position(bp_pairs *set, bp_pair pair) {
    const uint64_t key = bp_pair_key(pair);
    if (set->index.bucket_count == 0) return position_without_index(set, key);
    const bp_pair *pairs = bp_pair_list_data(&set->list);
    const size_t *buckets = set->index.buckets.data;
    size_t bucket = home_bucket(set, pair);
    while (buckets[bucket] != BP_NO_POSITION && bp_pair_key(pairs[buckets[bucket]]) != key)
        bucket = next_bucket(set, bucket);
    return buckets[bucket];
}

void bp_pairs_index_remove(bp_pairs *set, size_t position) {
    if (set->index.bucket_count == 0) return;
    const bp_pair *pairs = bp_pair_list_data(&set->list);
    size_t *buckets = set->index.buckets.data;
    const size_t wrap = set->index.bucket_count - 1;

    /* Later entries shift back into the hole: tombstones would pile up under churn. */
    size_t hole = bucket_holding(set, position, position);
    for (size_t bucket = next_bucket(set, hole); buckets[bucket] != BP_NO_POSITION; bucket = next_bucket(set, bucket)) {
        const size_t from_home = (bucket - home_bucket(set, pairs[buckets[bucket]])) & wrap;
        if (from_home < ((bucket - hole) & wrap)) continue;
        buckets[hole] = buckets[bucket];
        hole = bucket;
    }
    buckets[hole] = BP_NO_POSITION;

    const size_t last = set->list.count - 1;
    if (position != last) buckets[bucket_holding(set, last, last)] = position;
}
