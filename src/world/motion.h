/* How a world's boxes move, and how large they are, judged by a sample. */
#ifndef BP_WORLD_MOTION_H
#define BP_WORLD_MOTION_H

#include "world/contents.h"
#include "world/policy.h"

/* How some boxes have moved. */
typedef struct bp_drift {
    double common[BP_AXES]; /* the mean move, without outliers */
    double stray;           /* from that, of the edges of all but the box that strayed most */
    uint32_t still_axes;    /* a bit for each on which no edge moved at all */
} bp_drift;

typedef struct bp_move_sample {
    bp_double_box moves[BP_MOTION_SAMPLES];
    uint32_t count;
} bp_move_sample;

void bp_sample_move(bp_move_sample *sample, const void *from, const void *to, bool doubles);

/* Moves that differ from the median by more than `tolerance` are outliers. */
bp_drift bp_measure_drift(const bp_move_sample *sample, double tolerance);

/* One hashed pick from each of BP_MOTION_SAMPLES equal shares of `count` items. */
static inline size_t bp_sample_pick(uint32_t number, size_t count) {
    const uint64_t within_share = (uint32_t)(number * 0x9E3779B9U) >> 24;
    return (size_t)((number * (uint64_t)256 + within_share) * count / ((uint64_t)256 * BP_MOTION_SAMPLES));
}

/* The boxes of the last sample, and where they were. */
typedef struct bp_marks {
    bp_stored_box boxes[BP_MOTION_SAMPLES];
    uint32_t slots[BP_MOTION_SAMPLES];
    uint32_t count;
} bp_marks;

/* Samples the edited boxes, and marks them anew. `pairs` of slots, if there are many, tell the size of the boxes that
 * matter: where points meet views, that of the views. Returns false if too few boxes have moved. */
bool bp_measure_motion(const bp_contents *contents, bp_pair_span pairs, bp_marks *marks, bp_motion *motion);

#endif
