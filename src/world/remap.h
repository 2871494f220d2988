/* Keeping the mapping of a world of doubles suited to its boxes. A few of the edited boxes are tried against it, and
 * when enough fit badly, or the world has changed much, a sample of them all chooses anew. */
#ifndef BP_WORLD_REMAP_H
#define BP_WORLD_REMAP_H

#include "tree/fit_mapping.h"
#include "world/box_rows.h"

typedef struct bp_remapper {
    bp_mapping_fit fit;
    uint32_t edition; /* rises with each new mapping */
    bp_buffer axes;   /* what the mapping's pieces lie in */

    size_t until_trial; /* in edits */
    bp_mapping_record record;
} bp_remapper;

/* For an edit of more rows than until_trial. Returns whether the mapping has changed. Without memory it stays. */
bool bp_remapper_review(bp_remapper *remapper, const bp_slots *slots, const bp_box_rows *rows);

#endif
