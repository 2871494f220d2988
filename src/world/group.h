/* Searching some of a world's boxes, or all, as they are now or as they were at the last update. */
#ifndef BP_WORLD_GROUP_H
#define BP_WORLD_GROUP_H

#include "sweep/search.h"
#include "world/contents.h"

/* Every box, or those of two lists of slots. */
typedef struct bp_group {
    bool is_all;
    bp_members awake, others;
    uint32_t *room; /* for a list of all its slots */
} bp_group;

/* Takes the room from `scratch`. Returns false without memory. */
bool bp_group_of_all(const bp_slots *slots, bp_buffer *scratch, bp_group *group);

/* The boxes of a group that may have a pair within it at that moment. The list lasts until the next call. */
bp_members bp_group_at(const bp_contents *contents, const bp_group *group, bp_moment moment);

/* Replaces `out` with the pairs of slots among the members, each grown by `margin`. Fails above `most_pairs`. */
bp_status bp_search_members(const bp_contents *contents, bp_search *search, bp_moment moment, bp_members members,
                            double margin, size_t most_pairs, bp_pair_list *out);

static inline bp_status bp_search_group(const bp_contents *contents, bp_search *search, const bp_group *group,
                                        bp_moment moment, bp_pair_list *out) {
    return bp_search_members(contents, search, moment, bp_group_at(contents, group, moment),
                             contents->padding->margins[moment], search->context->max_pairs, out);
}

#endif
