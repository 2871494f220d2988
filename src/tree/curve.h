/* Orders boxes along a space-filling curve, so that neighbours in the order are neighbours in space. */
#ifndef BP_TREE_CURVE_H
#define BP_TREE_CURVE_H

#include "tree/tree.h"

typedef struct bp_stop {
    uint32_t item;
    union {
        uint32_t shared_bits; /* of its position with the stop before: the fewer, the better a place to cut */
        uint32_t key;         /* while the stops are being sorted */
    };
} bp_stop;

/* The items are slots. `spare` is room for as many stops. */
void bp_order_along_curve(const bp_tree_input *input, const bp_metric *metric, bp_stop *stops, bp_stop *spare,
                          size_t count);

/* Whether a build of the whole tree would order it by space first. A part of it may have too few boxes to tell. */
bool bp_tree_has_large_spaces(const bp_tree *tree, const bp_tree_input *input);

#endif
