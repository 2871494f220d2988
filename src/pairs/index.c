/* Finding a pair in a set's list. */
#include "pairs/set.h"

#include "base/numbers.h"

#include <string.h>

enum { MIN_SLOTS = 16, SLOTS_PER_PAIR = 2 };

static size_t home_slot(const bp_pairs *set, bp_pair pair) {
    return (size_t)(bp_mix(bp_pair_key(pair)) & (set->index.slot_count - 1));
}

static size_t next_slot(const bp_pairs *set, size_t slot) { return (slot + 1) & (set->index.slot_count - 1); }

/* The slot that holds `content` on the probe path of the pair at `position`. */
static size_t slot_holding(const bp_pairs *set, size_t position, size_t content) {
    const size_t *slots = set->index.slots.data;
    size_t slot = home_slot(set, bp_pair_list_data(&set->list)[position]);
    while (slots[slot] != content) slot = next_slot(set, slot);
    return slot;
}

void bp_pairs_index_add(bp_pairs *set, size_t position) {
    size_t *slots = set->index.slots.data;
    slots[slot_holding(set, position, BP_NO_POSITION)] = position;
}

bool bp_pairs_index_reserve(bp_pairs *set, size_t count) {
    bp_pair_index *index = &set->index;
    if (count <= index->slot_count / SLOTS_PER_PAIR) return true;

    /* Sized by today's count and not by the buffer, so that a set which was once large is cheap to reuse. */
    size_t slot_count = MIN_SLOTS;
    while (slot_count / SLOTS_PER_PAIR < count) slot_count *= 2;
    index->slot_count = 0;
    if (!bp_buffer_reserve(&set->context.heap, &index->slots, slot_count, sizeof(size_t), 0)) return false;

    index->slot_count = slot_count;
    memset(index->slots.data, 0xFF, slot_count * sizeof(size_t));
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
    if (set->index.slot_count == 0) return position_without_index(set, key);
    const bp_pair *pairs = bp_pair_list_data(&set->list);
    const size_t *slots = set->index.slots.data;
    size_t slot = home_slot(set, pair);
    while (slots[slot] != BP_NO_POSITION && bp_pair_key(pairs[slots[slot]]) != key) slot = next_slot(set, slot);
    return slots[slot];
}

void bp_pairs_index_remove(bp_pairs *set, size_t position) {
    if (set->index.slot_count == 0) return;
    const bp_pair *pairs = bp_pair_list_data(&set->list);
    size_t *slots = set->index.slots.data;
    const size_t wrap = set->index.slot_count - 1;

    /* Later entries shift back into the hole: tombstones would pile up under churn. */
    size_t hole = slot_holding(set, position, position);
    for (size_t slot = next_slot(set, hole); slots[slot] != BP_NO_POSITION; slot = next_slot(set, slot)) {
        const size_t from_home = (slot - home_slot(set, pairs[slots[slot]])) & wrap;
        if (from_home < ((slot - hole) & wrap)) continue;
        slots[hole] = slots[slot];
        hole = slot;
    }
    slots[hole] = BP_NO_POSITION;

    const size_t last = set->list.count - 1;
    if (position != last) slots[slot_holding(set, last, last)] = position;
}
