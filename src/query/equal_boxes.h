/* Thousands of boxes may be equal, as addresses are that share a town's coordinates. They tie, so the least ids win,
 * and a walk that knows only their images has to measure them all.
 *
 * So the first query that meets a subtree of equal images notes the exact bounds and the least id of each of its nodes.
 * Later ones go straight to the ids that they need, until the next edit of that tree. Edits pay nothing for this. */
#ifndef BP_QUERY_EQUAL_BOXES_H
#define BP_QUERY_EQUAL_BOXES_H

#include "query/view.h"

typedef struct bp_exact_bounds {
    bp_double_box box;
    bp_atomic edition; /* of the layer, when this was noted */
    uint32_t least_id; /* BP_NO_ID if the images below are not all equal after all */
} bp_exact_bounds;

/* What is noted of one tree's nodes. */
typedef struct bp_exact_table {
    const bp_exact_bounds *nodes; /* NULL if nothing is */
    size_t edition;
} bp_exact_table;

BP_INLINE bp_exact_table bp_exact_table_of(const bp_forest *forest, uint32_t tree) {
    const bp_layer *layer = bp_view_layer(forest, tree);
    const bool is_current = bp_atomic_load(&layer->exact_bounds_edition) == layer->edition;
    return (bp_exact_table){is_current ? layer->exact_bounds.data : NULL, layer->edition};
}

/* NULL unless the node is known to be a subtree of equal images. */
BP_INLINE const bp_exact_bounds *bp_exact_bounds_of(bp_exact_table table, uint32_t node) {
    if (!table.nodes || bp_atomic_load(&table.nodes[node].edition) != table.edition) return NULL;
    return table.nodes[node].least_id != BP_NO_ID ? &table.nodes[node] : NULL;
}

/* Notes a node's subtree if its images are equal, and returns whether it has. Without memory it only costs time.
 * Thread-safe. */
bool bp_note_equal_boxes(const bp_forest *forest, uint32_t tree, uint32_t node);

#endif
