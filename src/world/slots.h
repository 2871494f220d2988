/* A world's boxes, each in a slot of several parallel arrays, as they are now and as they were at the last update.
 * A removed box keeps its slot until the next update, so an id that is added again is a new box. */
#ifndef BP_WORLD_SLOTS_H
#define BP_WORLD_SLOTS_H

#include "base/filter.h"
#include "base/pair_list.h"
#include "base/wide_box.h"

#define BP_NO_SLOT UINT32_MAX
#define BP_NO_ID UINT32_MAX

enum {
    BP_LIVE = 1,
    BP_EXISTED = 2,    /* live at the last update */
    BP_EDITED = 4,     /* since the last update; such slots are in the edited list */
    BP_AWAKE = 8,      /* swept by the last update rather than kept in the resting tree; in the awake list */
    BP_STIRRED = 16,   /* edited before the last update */
    BP_NEW_RULES = 32, /* its filter or exclusions have changed since the last update */
    BP_EXCLUDING = 64, /* has been in an exclusion */
    BP_MARKED = 128    /* only within one call */
};

/* Zeros and a heap make an empty one. */
typedef struct bp_slots {
    bp_heap *heap;
    uint32_t count; /* free ones included */
    uint32_t capacity;
    uint32_t live_count, existed_count, most_existed;
    uint32_t first_free, free_count;
    bool renamed; /* some box has had an id other than its slot */

    bp_buffer states;    /* uint8_t */
    bp_buffer live_ids;  /* BP_NO_ID unless live */
    bp_buffer ids;       /* also of a removed box; in a free slot, the next free one */
    bp_buffer boxes;     /* NaN unless live, so that they overlap nothing */
    bp_buffer old_boxes; /* NaN unless they existed */
    bp_buffer filters;   /* empty until a box has other than the default */
    /* `boxes` stands for old_boxes too, which is copied only before a box changes: if all do, it never is. */
    bool old_boxes_implied;

    bp_filter_census census; /* of every filter that a box has had */

    bp_buffer edited, awake; /* lists of slots, with room for all */
    uint32_t edited_count, awake_count;

    bp_buffer table; /* the slots that differ from their ids, by the hash of the id; at most half full */
    size_t table_mask;
    uint32_t table_count;
} bp_slots;

static inline uint8_t *bp_states(const bp_slots *slots) { return slots->states.data; }
static inline uint32_t *bp_live_ids(const bp_slots *slots) { return slots->live_ids.data; }
static inline uint32_t *bp_ids(const bp_slots *slots) { return slots->ids.data; }
static inline bp_aabb *bp_boxes(const bp_slots *slots) { return slots->boxes.data; }
static inline bp_aabb *bp_old_boxes(const bp_slots *slots) {
    return slots->old_boxes_implied ? slots->boxes.data : slots->old_boxes.data;
}
static inline bp_filter *bp_filters(const bp_slots *slots) { return slots->filters.data; }
static inline uint32_t *bp_edited(const bp_slots *slots) { return slots->edited.data; }
static inline uint32_t *bp_awake(const bp_slots *slots) { return slots->awake.data; }

void bp_slots_free(bp_slots *slots);

/* Makes room to add boxes under these ids, in this order. */
bool bp_slots_reserve(bp_slots *slots, const uint32_t *ids, size_t count);
bool bp_slots_enable_filters(bp_slots *slots);

/* The id must be new, and there must be room. */
uint32_t bp_slots_add(bp_slots *slots, uint32_t id, const bp_aabb *box, const bp_filter *filter);
void bp_slots_remove(bp_slots *slots, uint32_t slot);

typedef enum bp_awake_after { BP_WAKE_EDITED, BP_WAKE_ALL, BP_WAKE_NONE } bp_awake_after;

/* Makes the present the past: clears the edits and frees the slots of removed boxes. */
void bp_slots_commit(bp_slots *slots, bp_awake_after awake);

/* Whether a box that existed at the last update is gone. */
static inline bool bp_slots_any_removed(const bp_slots *slots) {
    return slots->live_count + slots->free_count < slots->count;
}

/* Lists the slots whose state has `wanted` and lacks `unwanted`, ascending. */
uint32_t bp_slots_list_range(const bp_slots *slots, uint32_t first, uint32_t end, uint32_t wanted, uint32_t unwanted,
                             uint32_t *out);
static inline uint32_t bp_slots_list(const bp_slots *slots, uint32_t wanted, uint32_t unwanted, uint32_t *out) {
    return bp_slots_list_range(slots, 0, slots->count, wanted, unwanted, out);
}

/* Reorders a list so that the slots whose state has the bit come first, and returns their number. */
uint32_t bp_slots_move_to_front(const bp_slots *slots, uint32_t *list, uint32_t count, uint32_t bit);

/* Turns pairs of slots into pairs of ids. `out` may be `pairs`. */
void bp_slots_name_pairs(const bp_slots *slots, const bp_pair *pairs, size_t count, bp_pair *out);

static inline bool bp_slots_is_own_slot(const bp_slots *slots, uint32_t id) {
    return id < slots->count && bp_live_ids(slots)[id] == id;
}

uint32_t bp_slots_look_up(const bp_slots *slots, uint32_t id);

/* The slot of a live id, or BP_NO_SLOT. Ids that are dense, or come in the order they were added, need no hashing. */
static inline uint32_t bp_slots_find(const bp_slots *slots, uint32_t id, uint32_t previous_slot) {
    if (bp_slots_is_own_slot(slots, id)) return id;
    const uint32_t next = previous_slot + 1;
    if (next < slots->count && bp_live_ids(slots)[next] == id && id != BP_NO_ID) return next;
    return bp_slots_look_up(slots, id);
}

static inline size_t bp_slots_home(const bp_slots *slots, uint32_t id) {
    return (size_t)bp_mix(id) & slots->table_mask;
}

/* Call before finding ids[0], to fetch what the ids after it will need. */
static inline void bp_slots_prefetch_ids(const bp_slots *slots, const uint32_t *ids, size_t count) {
    enum { SLOT_AHEAD = 16, TABLE_AHEAD = 48 };
    if (count <= TABLE_AHEAD) return;
    if (ids[TABLE_AHEAD] < slots->count) bp_prefetch(&bp_live_ids(slots)[ids[TABLE_AHEAD]]);
    if (slots->table_count == 0) return;
    const uint32_t *table = slots->table.data;
    bp_prefetch(&table[bp_slots_home(slots, ids[TABLE_AHEAD])]);
    const uint32_t likely_slot = table[bp_slots_home(slots, ids[SLOT_AHEAD])];
    if (likely_slot != BP_NO_SLOT) bp_prefetch(&bp_live_ids(slots)[likely_slot]);
}

static inline void bp_slots_prefetch(const bp_slots *slots, uint32_t slot) {
    bp_prefetch_box(&bp_boxes(slots)[slot]);
    bp_prefetch_box(&bp_old_boxes(slots)[slot]);
}

static inline void bp_slots_mark_edited(bp_slots *slots, uint32_t slot) {
    uint8_t *state = &bp_states(slots)[slot];
    if (!(*state & BP_EDITED)) bp_edited(slots)[slots->edited_count++] = slot;
    *state |= BP_EDITED;
}

#endif
