/* Exact events within a group of boxes that move a little, without a search in every update.
 *
 * One search of the boxes, each grown by a skin, lists the candidates. While the boxes stay anchored (anchors.h), every
 * pair of theirs is among those, and few need a test (slack.h). The other boxes of the group are loose: they probe a
 * tree of the anchors, and take the plain step among themselves. A sample of the motion sizes the skin. Where no list
 * would last, the skin is 0, which is the plain step. It steers costs, never results. */
#ifndef BP_WORLD_HIDDEN_SKIN_H
#define BP_WORLD_HIDDEN_SKIN_H

#include "world/candidates.h"
#include "world/motion.h"
#include "world/probing.h"
#include "world/slack.h"

typedef struct bp_hidden_skin {
    bp_anchors anchors; /* none unless there is a list */
    bp_slack slack;
    bp_route route; /* whose group the list is of */
    uint64_t pairs; /* that overlapped when it was made */
    bp_buffer loose;
    bp_candidates loose_pairs;

    bp_marks *marks; /* NULL before the first sample */
    bp_motion motion;
    bool is_motion_fresh; /* measured in this update */
    bp_skin_record record;
} bp_hidden_skin;

/* What a step within a group works with. */
typedef struct bp_group_step {
    const bp_contents *contents;
    bp_search *search;
    const bp_update_counts *counts;
    bp_route route;
    bp_group group;
    bp_candidates *candidates;
    bp_probers *probers;
    const bp_mapping *mapping;
    uint32_t mapping_edition;
    bp_changes *changes; /* empty so far */
} bp_group_step;

/* Call before choosing a route. Samples the motion if that is due, and fills in what the counts say of the skin. */
void bp_hidden_skin_review(bp_hidden_skin *skin, const bp_contents *contents, const bp_candidates *candidates,
                           bp_update_counts *counts);

/* Finds the events within the group. If the skin fails, for its budgets or for memory, the plain step takes over. */
bp_status bp_step_group(bp_hidden_skin *skin, const bp_group_step *step);

/* Call when the candidates or the slots have changed behind its back, or an update has failed. */
static inline void bp_hidden_skin_forget(bp_hidden_skin *skin) { bp_anchors_release_all(&skin->anchors); }

void bp_hidden_skin_free(bp_hidden_skin *skin, bp_heap *heap);

#endif
