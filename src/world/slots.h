/* A world's boxes, each in a slot of several parallel arrays, as they are now and as they were at the last update.
 * Only this header and the files slot*.c write them. docs/architecture.md has the states and their changes. */
#ifndef BP_WORLD_SLOTS_H
#define BP_WORLD_SLOTS_H

#include "base/check.h"
#include "base/filter.h"
#include "base/pair_list.h"
#include "base/tasks.h"
#include "world/id_table.h"
#include "world/policy.h"
#include "world/stored_box.h"

#define BP_UNUSED_ID UINT32_MAX

typedef enum bp_moment { BP_THEN, BP_NOW } bp_moment;

/* These flags, and above them the number of the last update that found the slot edited. */
typedef uint16_t bp_state;
enum {
    BP_LIVE = 1,
    BP_EXISTED = 2,    /* live at the last update */
    BP_EDITED = 4,     /* since the last update; such slots are in the edited list */
    BP_AWAKE = 8,      /* swept by every update rather than kept in the resting tree; in the awake list */
    BP_NEW_RULES = 16, /* its filter or exclusions have changed since the last update, or it is reborn */
    BP_REBORN = 32,    /* removed and added again since the last update, so it is another box than it was */
    BP_EXCLUDING = 64, /* has been in an exclusion */
    BP_MARKED = 128,   /* only within one call */
    BP_STAMP_SHIFT = 8
};

/* In the flags of given_filters: the box is empty, and these are not the filters that it pairs by. */
enum { BP_FILTER_OF_EMPTY = 0x8000 };

/* Zeros, a heap and the dimensions make an empty one. */
typedef struct bp_slots {
    bp_heap *heap;
    uint32_t dimensions; /* in 2, every z is 0 */
    bool holds_doubles;  /* the three arrays of boxes are of bp_double_box, and otherwise of bp_aabb */
    uint32_t count;      /* free ones included */
    uint32_t capacity;
    uint32_t live_count, existed_count;
    uint32_t new_count; /* live, but did not exist */
    uint32_t empty_count;
    uint32_t first_free, free_count;
    uint32_t reserved;       /* boxes that the caller has asked room for */
    uint64_t renamings;      /* boxes ever added under an id other than their slot */
    uint64_t filter_edition; /* rises whenever a slot gets another filter */
    uint8_t update_number;
    bool renamed;       /* some box may have an id other than its slot */
    bool any_new_rules; /* some slot may have BP_NEW_RULES */
    bool any_awake_removed;

    bp_buffer states;        /* bp_state */
    bp_buffer live_ids;      /* BP_UNUSED_ID unless live */
    bp_buffer ids;           /* also of a removed box */
    bp_buffer boxes;         /* as they pair. NaN in a removed box; in a free slot, the links of a ring of those */
    bp_buffer old_boxes;     /* NaN in a new box */
    bp_buffer given_boxes;   /* only with a skin: `boxes` are then padded */
    bp_buffer filters;       /* empty until a box has other than the default */
    bp_buffer old_filters;   /* empty until one is replaced */
    bp_buffer given_filters; /* only once a box is empty: see empties.h */
    bp_buffer images;        /* only with doubles: each box as its tree holds it. The layers write these. */
    /* `boxes` stands for old_boxes too, which is copied only before a box changes: if all do, it never is. */
    bool old_boxes_implied;

    bp_buffer edited, awake; /* lists of slots, with room for all */
    uint32_t edited_count, awake_count;

    bp_id_table table;
} bp_slots;

/* ---- Reading ---- */

static inline const bp_state *bp_states(const bp_slots *slots) { return slots->states.data; }
static inline const uint32_t *bp_live_ids(const bp_slots *slots) { return slots->live_ids.data; }
static inline const uint32_t *bp_ids(const bp_slots *slots) { return slots->ids.data; }
static inline const uint32_t *bp_edited(const bp_slots *slots) { return slots->edited.data; }
static inline const uint32_t *bp_awake(const bp_slots *slots) { return slots->awake.data; }

static inline void *bp_stored_boxes(const bp_slots *slots, bp_moment moment) {
    return moment == BP_NOW || slots->old_boxes_implied ? slots->boxes.data : slots->old_boxes.data;
}

/* Whether they are too many to stay in the nearer caches. */
static inline bool bp_slots_need_fetching(const bp_slots *slots) { return slots->count > BP_SHRINKABLE(4096U, 64U); }

static inline bool bp_slots_have_skin(const bp_slots *slots) { return slots->given_boxes.data != NULL; }

static inline void *bp_given_stored_boxes(const bp_slots *slots) {
    return bp_slots_have_skin(slots) ? slots->given_boxes.data : slots->boxes.data;
}

static inline const bp_aabb *bp_given_boxes(const bp_slots *slots) {
    BP_ASSERT(!slots->holds_doubles);
    return bp_given_stored_boxes(slots);
}

static inline const bp_double_box *bp_given_double_boxes(const bp_slots *slots) {
    BP_ASSERT(slots->holds_doubles);
    return bp_given_stored_boxes(slots);
}

/* The boxes that the trees are made of. With doubles, one is up to date only once its layer has caught up. */
static inline const bp_aabb *bp_tree_boxes(const bp_slots *slots) {
    return slots->holds_doubles ? slots->images.data : bp_given_stored_boxes(slots);
}

static inline bool bp_slots_is_empty(const bp_slots *slots, uint32_t slot) {
    return slots->empty_count > 0 && (((const bp_filter *)slots->given_filters.data)[slot].flags & BP_FILTER_OF_EMPTY);
}

/* NULL if all are the default. */
static inline const bp_filter *bp_filters(const bp_slots *slots, bp_moment moment) {
    return moment == BP_THEN && slots->any_new_rules && slots->old_filters.data ? slots->old_filters.data
                                                                                : slots->filters.data;
}

/* How many updates have passed since one found the slot edited, modulo 256. It steers costs, never results. */
static inline uint32_t bp_idle_updates(const bp_slots *slots, bp_state state) {
    return (uint8_t)(slots->update_number - (state >> BP_STAMP_SHIFT));
}

/* Whether a box that existed at the last update is gone. */
static inline bool bp_slots_any_removed(const bp_slots *slots) {
    return slots->live_count + slots->free_count < slots->count;
}

/* Lists the slots whose state has `wanted` and lacks `unwanted`, ascending. */
uint32_t bp_slots_list(const bp_slots *slots, uint32_t wanted, uint32_t unwanted, uint32_t *out);

/* The same for a range of slots. */
uint32_t bp_slots_list_range(const bp_slots *slots, uint32_t first, uint32_t end, uint32_t wanted, uint32_t unwanted,
                             uint32_t *out);

/* The first such slot in a range, or its end. It is quick where they are rare. */
uint32_t bp_slots_next(const bp_slots *slots, uint32_t first, uint32_t end, uint32_t wanted, uint32_t unwanted);

/* Such slots from a list, in its order. `out` has room for all of it. */
uint32_t bp_slots_pick(const bp_slots *slots, const uint32_t *list, uint32_t count, uint32_t wanted, uint32_t unwanted,
                       uint32_t *out);

/* Turns pairs of slots into pairs of ids. `out` may be `pairs`. */
void bp_slots_name_pairs(const bp_slots *slots, const bp_pair *pairs, size_t count, bp_pair *out);

static inline bool bp_slots_is_own_slot(const bp_slots *slots, uint32_t id) {
    return id < slots->count && bp_live_ids(slots)[id] == id;
}

/* The slot of a live id, or BP_NO_SLOT. Ids that are dense, or come in the order they were added, need no hashing. */
static inline uint32_t bp_slots_find(const bp_slots *slots, uint32_t id, uint32_t previous_slot) {
    if (bp_slots_is_own_slot(slots, id)) return id;
    const uint32_t next = previous_slot + 1;
    if (next < slots->count && bp_live_ids(slots)[next] == id && id != BP_UNUSED_ID) return next;
    return bp_id_table_find(&slots->table, bp_live_ids(slots), id);
}

/* Call before finding ids[0], to fetch what the ids after it will need. */
static inline void bp_slots_prefetch_ids(const bp_slots *slots, const uint32_t *ids, size_t count) {
    enum { SLOT_AHEAD = 16, TABLE_AHEAD = 48 };
    if (count <= TABLE_AHEAD) return;
    if (ids[TABLE_AHEAD] < slots->count) bp_prefetch(&bp_live_ids(slots)[ids[TABLE_AHEAD]]);
    if (slots->table.count == 0) return;
    bp_prefetch(bp_id_table_home(&slots->table, ids[TABLE_AHEAD]));
    const uint32_t likely_slot = *bp_id_table_home(&slots->table, ids[SLOT_AHEAD]);
    if (likely_slot != BP_NO_SLOT) bp_prefetch(&bp_live_ids(slots)[likely_slot]);
}

/* Whether adding this id would put it back in the slot that it was removed from since the last update. Ids then stay
 * their own slots however often they respawn. A slot with exclusions still needs those for the past. */
static inline bool bp_slots_would_revive(const bp_slots *slots, uint32_t id) {
    return id < slots->count && (bp_states(slots)[id] & (BP_LIVE | BP_EXISTED | BP_EXCLUDING)) == BP_EXISTED &&
           bp_ids(slots)[id] == id;
}

/* ---- Memory: slot_memory.c. Failure changes nothing that can be seen. ---- */

void bp_slots_free(bp_slots *slots);
bool bp_slots_reserve(bp_slots *slots, size_t boxes);
void bp_slots_touch(bp_slots *slots);

/* Makes room to add boxes under these ids, in this order. */
bool bp_slots_reserve_ids(bp_slots *slots, const uint32_t *ids, size_t count);

bool bp_slots_enable_filters(bp_slots *slots);
bool bp_slots_enable_old_filters(bp_slots *slots);
bool bp_slots_enable_empties(bp_slots *slots);

/* Once it is on, every box must be padded. Before it goes off, every box must be as given. */
bool bp_slots_enable_skin(bp_slots *slots);
void bp_slots_disable_skin(bp_slots *slots);

/* Gives back what the slots in use do not need. */
bool bp_slots_trim(bp_slots *slots);

/* ---- Edits ---- */

void bp_slots_copy_old_boxes(bp_slots *slots, const bp_context *context);

/* Call before adding, moving or removing a box. */
static inline void bp_slots_keep_old_boxes(bp_slots *slots, const bp_context *context) {
    if (slots->old_boxes_implied) bp_slots_copy_old_boxes(slots, context);
}

/* The id must be new, and there must be room. A box that is not static starts awake. */
uint32_t bp_slots_add(bp_slots *slots, uint32_t id, const void *box, const bp_filter *filter);
void bp_slots_remove(bp_slots *slots, uint32_t slot);

/* Old filters must be enabled if the box existed. */
void bp_slots_set_filter(bp_slots *slots, uint32_t slot, const bp_filter *filter);

/* Marks a box as empty and keeps the filter that it was given; or, with NULL, marks it as not. */
void bp_slots_set_empty(bp_slots *slots, uint32_t slot, const bp_filter *given);

static inline void bp_slots_mark_edited(bp_slots *slots, uint32_t slot) {
    bp_state *state = (bp_state *)slots->states.data + slot;
    if (!(*state & BP_EDITED)) ((uint32_t *)slots->edited.data)[slots->edited_count++] = slot;
    *state |= BP_EDITED;
}

void bp_slots_mark_new_rules(bp_slots *slots, uint32_t slot);

/* For BP_EXCLUDING and BP_MARKED. */
static inline void bp_slots_set_flag(bp_slots *slots, uint32_t slot, bp_state flag, bool value) {
    bp_state *state = (bp_state *)slots->states.data + slot;
    *state = (bp_state)(value ? *state | flag : *state & ~flag);
}

/* Sets the box that pairs. If that changes it, the slot is edited and the result is true. */
BP_INLINE bool bp_slots_set_box(bp_slots *slots, uint32_t slot, const void *box, bool doubles) {
    BP_ASSERT(!slots->old_boxes_implied);
    void *stored = bp_stored_box_at(slots->boxes.data, slot, doubles);
    if (!bp_replace_box(stored, box, stored, doubles)) return false;
    bp_slots_mark_edited(slots, slot);
    return true;
}

/* With a skin. Returns whether it changed. */
BP_INLINE bool bp_slots_set_given_box(bp_slots *slots, uint32_t slot, const void *box, bool doubles) {
    void *stored = bp_stored_box_at(slots->given_boxes.data, slot, doubles);
    return bp_replace_box(stored, box, stored, doubles);
}

/* ---- A run of slots at once, without a skin: slot_runs.c ---- */

struct bp_box_rows;

/* Whether a run's boxes go to the spare array, to be swapped in: they then need not be checked first. */
static inline bool bp_slots_run_is_swapped(const bp_slots *slots, size_t count) {
    return count == slots->count && slots->old_boxes_implied && !bp_slots_have_skin(slots);
}

/* Copies a share of the run, marks the slots that change, and returns whether the boxes are valid. Thread-safe. */
bool bp_slots_copy_run(const bp_slots *slots, uint32_t first_slot, const struct bp_box_rows *rows, bp_range share,
                       bool swapped);

/* Turns the marks into edits, or just clears them. */
void bp_slots_finish_run(bp_slots *slots, uint32_t first_slot, size_t count, bool as_edits);

/* ---- Updates ---- */

void bp_slots_wake(bp_slots *slots, uint32_t slot);

/* After some calls of this, bp_slots_tidy_awake_list must follow. */
void bp_slots_settle(bp_slots *slots, uint32_t slot);
void bp_slots_tidy_awake_list(bp_slots *slots);

/* Makes the present the past: clears the edits and frees the slots of removed boxes. */
void bp_slots_commit(bp_slots *slots, const bp_context *context);

/* ---- slot_renumbering.c ---- */

/* Gives each box the slot new_slots[its slot], which is below new_count; a free slot has BP_NO_SLOT there. No edit may
 * be pending. Failure changes nothing. */
bool bp_slots_renumber(bp_slots *slots, const uint32_t *new_slots, uint32_t new_count, const bp_context *context);

#endif
