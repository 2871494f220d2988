/* The boxes that one step of a search has to find the pairs of. */
#ifndef BP_SWEEP_REGION_H
#define BP_SWEEP_REGION_H

#include "sweep/source.h"

enum {
    BP_MAX_DEPTH = 6,    /* of partitions within partitions */
    BP_MAX_DIVISIONS = 4 /* into classes, one within another */
};

typedef struct bp_region_side {
    bp_members members;
    const uint8_t *began_earlier; /* for each member, a bit per axis; NULL if there is no enclosing partition */
} bp_region_side;

/* With one side, any two of its boxes may pair. With two, only a box of one side with a box of the other. */
typedef struct bp_region {
    bp_region_side sides[2];
    uint32_t side_count;
    uint32_t depth, divisions; /* how many of each enclose it */
    uint32_t tags_in_use;
    float copies;  /* how many times the enclosing partitions have multiplied the boxes */
    bool must_cut; /* the enclosing partition left all of its boxes in this one cell */
} bp_region;

static inline uint32_t bp_region_count(const bp_region *region) {
    return region->sides[0].members.count + region->sides[1].members.count;
}

/* Counts through one side and then the other. */
static inline uint32_t bp_region_member(const bp_region *region, size_t index) {
    const bp_members first = region->sides[0].members;
    return index < first.count ? bp_member(first, index) : bp_member(region->sides[1].members, index - first.count);
}

#endif
