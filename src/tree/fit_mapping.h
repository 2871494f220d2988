/* Choosing a mapping from a sample of the boxes, and telling whether it still suits them. */
#ifndef BP_TREE_FIT_MAPPING_H
#define BP_TREE_FIT_MAPPING_H

#include "tree/mapping.h"

enum { BP_MOST_MAPPING_SAMPLES = 512 };

typedef struct bp_mapping_sample {
    const bp_double_box *boxes; /* by slot */
    const uint32_t *slots;
    uint32_t count;
    uint32_t population; /* how many boxes they stand for */
} bp_mapping_sample;

typedef struct bp_mapping_fit {
    bp_mapping mapping;
    double spacing[BP_AXES]; /* about how far apart the boxes are where they are densest; 0 on a flat axis */
    double extent;           /* of the boxes on their widest axis, less the gaps between settlements */
} bp_mapping_fit;

/* If the result has several pieces on an axis, they are written to `axes`. */
bp_mapping_fit bp_fit_mapping(const bp_mapping_sample *sample, bp_axis_pieces axes[BP_AXES]);

/* Whether the floats at a box's image are fine enough beside its size or the spacing, not much coarser than they
 * need be, and far from their limits. */
bool bp_mapping_suits(const bp_mapping_fit *fit, const bp_double_box *box);

#endif
