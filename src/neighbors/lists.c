/* Each sphere's own list of neighbours, by one stable counting sort on the owner.
 *
 * That keeps sorted pairs sorted. An owner's pairs as b come first, and have the partners up to itself; its pairs as a
 * have the rest. Turning a pair round negates its shift, so the images of one partner are then taken in reverse. */
#include "neighbors/result.h"

typedef struct listing {
    bp_neighbor_span found;
    size_t shift_size;
    bool as_a, as_b; /* which sphere of a pair lists it */
    bp_neighbor_arrays entries;
    size_t *next; /* for each owner, where its next entry goes */
} listing;

static void find_starts(const listing *work, size_t owner_count) {
    memset(work->next, 0, owner_count * sizeof *work->next);
    for (size_t i = 0; i < work->found.count; i++) {
        if (work->as_a) work->next[work->found.pairs[i].a]++;
        if (work->as_b) work->next[work->found.pairs[i].b]++;
    }
    for (size_t owner = 0, sum = 0; owner < owner_count; owner++) {
        const size_t size = work->next[owner];
        work->next[owner] = sum;
        sum += size;
    }
}

BP_INLINE void add_entry(const listing *work, size_t index, bool turned) {
    const bp_pair found = work->found.pairs[index];
    const bp_pair pair = turned ? (bp_pair){found.b, found.a} : found;
    const size_t place = work->next[pair.a]++;
    work->entries.pairs[place] = pair;
    if (work->entries.distances) memcpy(&work->entries.distances[place], &work->found.distances[index], sizeof(double));
    for (size_t axis = 0; work->entries.shifts && axis < work->shift_size; axis++) {
        const int32_t shift = work->found.shifts[index * work->shift_size + axis];
        work->entries.shifts[place * work->shift_size + axis] = turned ? -shift : shift;
    }
}

static void add_entries(listing work) {
    const bp_pair *pairs = work.found.pairs;
    for (size_t begin = 0, end = 0; work.as_b && begin < work.found.count; begin = end) {
        while (end < work.found.count && bp_pair_key(pairs[end]) == bp_pair_key(pairs[begin])) end++;
        for (size_t i = end; i-- > begin;) add_entry(&work, i, true);
    }
    for (size_t i = 0; work.as_a && i < work.found.count; i++) add_entry(&work, i, false);
}

static bool are_lists_already(const bp_neighbors *neighbors, uint32_t side) {
    return neighbors->is_sorted && neighbors->pairing != BP_HALF_LISTS && side == BP_SIDE_FIRST;
}

static bool make_lists(bp_neighbors *neighbors, uint32_t side) {
    bp_own_lists *lists = &neighbors->lists[side];
    const size_t owner_count = neighbors->counts[side];
    listing work = {.found = bp_neighbors_span(neighbors),
                    .shift_size = neighbors->found.dimensions,
                    .as_a = side == BP_SIDE_FIRST,
                    .as_b = side == BP_SIDE_SECOND || neighbors->pairing == BP_HALF_LISTS};
    const size_t total = work.as_a && work.as_b ? 2 * work.found.count : work.found.count;
    const bool copies = total > 0 && !are_lists_already(neighbors, side);
    lists->entries.flags = neighbors->found.flags & ~(uint32_t)BP_WITH_VECTORS;
    lists->entries.dimensions = neighbors->found.dimensions;
    if ((copies && !bp_neighbor_table_reserve(&lists->entries, 0, total)) ||
        !bp_buffer_reserve(&neighbors->context.heap, &lists->starts, owner_count + 1, sizeof(size_t), 0)) {
        bp_neighbor_table_free(&lists->entries);
        return false;
    }
    lists->entries.pairs.count = copies ? total : 0;

    /* Once a list is full, its owner's `next` is where the following list starts. */
    size_t *starts = lists->starts.data;
    work.next = starts + copies;
    find_starts(&work, owner_count);
    starts[copies ? 0 : owner_count] = copies ? 0 : total;
    if (copies) {
        work.entries = bp_neighbor_table_arrays(&lists->entries, 0);
        add_entries(work);
    }
    lists->current = true;
    return true;
}

bp_status BP_CALL bp_neighbors_lists(bp_neighbors *neighbors, uint32_t side, bp_neighbor_lists *out) {
    if (!neighbors) return BP_ERR_ARGUMENT;
    if (!out) return bp_fail(&neighbors->context, BP_ERR_ARGUMENT, "the pointer to receive the lists is NULL");
    if (side != BP_SIDE_FIRST && side != BP_SIDE_SECOND)
        return bp_fail(&neighbors->context, BP_ERR_ARGUMENT, "the side is neither BP_SIDE_FIRST nor BP_SIDE_SECOND");
    if (neighbors->pairing != BP_TWO_SETS) side = BP_SIDE_FIRST;
    const bp_own_lists *lists = &neighbors->lists[side];
    if (!lists->current && !make_lists(neighbors, side)) return bp_fail_memory(&neighbors->context);
    const bp_neighbor_table *entries = are_lists_already(neighbors, side) ? &neighbors->found : &lists->entries;
    *out = (bp_neighbor_lists){bp_neighbor_table_span(entries), lists->starts.data, neighbors->counts[side]};
    return BP_OK;
}
