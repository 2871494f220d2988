/* Divides a region into classes of boxes, where no grid would help.
 *
 * A sweep costs what the boxes' overlaps on one axis cost. Two kinds of scene have very many of those and few pairs: a
 * crowd that a tag keeps from pairing, and long boxes that cross, of which some span any axis and any cut. Searching
 * each two classes on their own mends both. A crowd is never set against itself, and rods along x meet rods along y in
 * a sweep along z that passes over the rods of its own side. */
#ifndef BP_SWEEP_DIVIDE_H
#define BP_SWEEP_DIVIDE_H

#include "sweep/job.h"
#include "sweep/region.h"
#include "sweep/sample.h"

enum { BP_SHAPES = 1 << BP_AXES }; /* a shape is a bit for each axis on which a box is long */

typedef struct bp_division {
    uint32_t tag;                         /* class 1 has it and class 0 does not; 0 to divide by shape */
    float long_from[BP_AXES];             /* half sizes */
    uint8_t class_of_shape[2][BP_SHAPES]; /* for each side */
} bp_division;

/* What the planner expects without a division. */
typedef struct bp_outlook {
    const bp_axis_survey *surveys;
    uint32_t sweep_axis;
    float cost_per_box; /* roughly in cycles */
} bp_outlook;

/* Returns whether a division would be quicker, and if so describes it. The sample is of `region` or a cell of it. */
bool bp_choose_division(const bp_job *job, const bp_region *region, const bp_sample *sample, bp_outlook outlook,
                        bp_division *division);

/* That two of the sampled boxes overlap on all axes. */
float bp_sampled_overlap_chance(const bp_sample *sample);

typedef struct bp_class {
    bp_region_side boxes;
    bp_aabb bounds; /* all zeros in every class, unless the division is by shape */
    uint8_t tags_of_all, tags_of_any;
} bp_class;

/* The classes of one side after those of the other. None is empty. */
typedef struct bp_classes {
    bp_class list[2 * BP_SHAPES];
    uint32_t first_side_count, count;
} bp_classes;

/* Sorts the region's boxes into classes, which are kept in `memory`. Sizes are measured in `frame`, as the sample's
 * were. Returns NULL if it ended the job. */
const bp_classes *bp_divide(bp_job *job, const bp_region *region, const bp_division *division, const bp_frame *frame,
                            bp_buffer *memory);

/* The region that has the pairs of two classes, or of one if they are the same. False if there can be none. */
bool bp_join_classes(const bp_region *divided, const bp_class *first, const bp_class *second, bp_region *out);

#endif
