/* The inside of a world. Each part has one module that writes it; docs/architecture.md tells how they work together. */
#ifndef BP_WORLD_STATE_H
#define BP_WORLD_STATE_H

#include "kernels/kernel.h"
#include "world/hidden_skin.h"
#include "world/sleep.h"

#include <bp/world.h>

typedef enum bp_list_age { BP_LIST_CURRENT, BP_LIST_LACKS_EVENTS, BP_LIST_STALE } bp_list_age;

/* sorted_pairs.c */
typedef struct bp_sorted_pairs {
    bp_pair_list list;
    bp_list_age age;
    size_t reserved;
} bp_sorted_pairs;

struct bp_world {
    bp_context context;
    bp_search search;
    bp_slots slots;
    bp_index index;
    bp_rules rules;
    bp_padding padding;
    bp_candidates candidates;
    bp_hidden_skin hidden_skin;
    bp_habits habits;
    bp_zones zones;
    bp_probers probers;
    bp_sorted_pairs sorted;

    uint64_t renamings_seen; /* renumber.c */

    /* update.c */
    bp_changes changes;
    size_t pair_count;
    uint32_t most_boxes; /* that an update has seen */
    bp_probe_penalty penalty;
    bool just_loaded;
    bp_buffer scratch; /* lent to whichever step needs a list of slots */
};

static inline bp_contents bp_contents_of(const bp_world *world) {
    return (bp_contents){&world->slots, &world->rules, &world->padding};
}

#endif
