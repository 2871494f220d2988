/* Orders boxes along a space-filling curve, so that neighbours in the order are neighbours in space. */
#ifndef BP_TREE_CURVE_H
#define BP_TREE_CURVE_H

#include "tree/tree.h"

typedef struct bp_stop {
    uint32_t item;
    uint32_t depth; /* how small a cell it shares with the stop before: the lower, the better a place to cut */
} bp_stop;

/* The items are slots. `spare` is room for as many stops. */
void bp_order_along_curve(const bp_tree_input *input, bp_stop *stops, bp_stop *spare, size_t count);

#endif
