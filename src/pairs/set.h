/* The inside of a pair set. The list is the truth. All else is made on demand, so that a search pays for none of it. */
#ifndef BP_PAIRS_SET_H
#define BP_PAIRS_SET_H

#include "base/check.h"
#include "base/context.h"
#include "pairs.h"

#define BP_NO_POSITION SIZE_MAX

/* A hash table of positions in the list, with linear probing. */
typedef struct bp_pair_index {
    bp_buffer buckets;   /* size_t: a position, or BP_NO_POSITION */
    size_t bucket_count; /* a power of two, or 0 while there is no index */
} bp_pair_index;

/* Every id's partners, one run after another. */
typedef struct bp_partner_table {
    bp_buffer owners;   /* uint32_t: the ids that have partners, ascending */
    bp_buffer starts;   /* size_t: where each owner's run starts, and where the last ends */
    bp_buffer partners; /* uint32_t */
    size_t owner_count;
    bool current;
} bp_partner_table;

struct bp_pairs {
    bp_context context;
    uint32_t kind;
    bp_pair_list list;
    bp_buffer values; /* uint64_t, in step with the list if has_values; otherwise every value is 0 */
    bool has_values;
    size_t known_sorted; /* this many leading pairs are in order; more may be */
    bp_pair_index index;
    bp_partner_table partners[2]; /* by side */
    bp_buffer copy;               /* pairs that one call sorts without disturbing the list */
    bp_buffer sort_scratch;
};

static inline uint64_t *bp_pairs_values(const bp_pairs *set) { return set->values.data; }

/* Each file calls only those named before it. */

/* set.c */

/* Drop what was derived from the list: all of it, or the tables of partners. */
void bp_pairs_forget(bp_pairs *set);
void bp_pairs_forget_partners(bp_pairs *set);

/* Frees what was derived from the list, but for the tables of partners that the caller may be reading. */
void bp_pairs_free_scratch(bp_pairs *set);

static inline bp_status bp_pairs_fail_memory(bp_pairs *set) {
    bp_pairs_free_scratch(set);
    return bp_fail_memory(&set->context);
}

/* How many leading pairs are in order. Each pair is looked at once. */
size_t bp_pairs_sorted_prefix(bp_pairs *set);

/* index.c */

/* Makes sure of an index with room for `count` pairs. On failure there is none, which only makes look-ups slower. */
bool bp_pairs_index_reserve(bp_pairs *set, size_t count);

/* A pair's position in the list, or BP_NO_POSITION. It uses the index if there is one, and never allocates. */
size_t bp_pairs_position(bp_pairs *set, bp_pair pair);

/* Enters a pair of the list into an index that has room. */
void bp_pairs_index_add(bp_pairs *set, size_t position);

/* Call just before the last pair of the list overwrites the one at `position`. */
void bp_pairs_index_remove(bp_pairs *set, size_t position);

/* order.c */

/* Sorts any pairs with the set's scratch memory. Returns false for lack of it. */
bool bp_pairs_sort_array(bp_pairs *set, bp_pair *pairs, size_t count);

/* The pairs in order: the list itself if it is sorted, else set->copy. Returns false for lack of memory. */
bool bp_pairs_sorted_view(bp_pairs *set, bp_pair_span *view);

/* The value of the pair at `rank` in the set's sorted view. */
uint64_t bp_pairs_view_value(bp_pairs *set, bp_pair_span view, size_t rank);

#endif
