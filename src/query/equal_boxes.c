#include "query/equal_boxes.h"

static bool has_equal_lanes(const bp_node *node) {
    for (uint32_t lane = 1; lane < node->count; lane++)
        for (int axis = 0; axis < BP_AXES; axis++)
            if (node->lows[axis][lane] != node->lows[axis][0] || node->highs[axis][lane] != node->highs[axis][0])
                return false;
    return true;
}

/* It stops at the first node with unequal lanes, so it reads no more than a walk through the ties would. */
static const bp_exact_bounds *note_subtree(const bp_forest *forest, uint32_t tree, bp_layer *layer, uint32_t index) {
    bp_exact_bounds *own = (bp_exact_bounds *)layer->exact_bounds.data + index;
    if (bp_atomic_load(&own->edition) == layer->edition) return own;
    const bp_node *node = forest->nodes[tree] + index;
    bool are_equal = has_equal_lanes(node);
    own->box = (bp_double_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    own->least_id = BP_NO_ID;
    for (uint32_t lane = 0; are_equal && lane < node->count; lane++) {
        const bp_exact_bounds *below = node->level > 0 ? note_subtree(forest, tree, layer, node->children[lane]) : NULL;
        const bp_double_box box = below ? below->box : bp_box_to_measure(forest, node, lane);
        const uint32_t id = below ? below->least_id : bp_id_of_slot(forest, node->children[lane]);
        for (int axis = 0; axis < BP_AXES; axis++) {
            own->box.min[axis] = bp_min_double(own->box.min[axis], box.min[axis]);
            own->box.max[axis] = bp_max_double(own->box.max[axis], box.max[axis]);
        }
        are_equal = id != BP_NO_ID;
        own->least_id = are_equal ? bp_min_u32(own->least_id, id) : BP_NO_ID;
    }
    bp_atomic_store(&own->edition, layer->edition);
    return own;
}

/* No query reads the table of an older edition, so it may move. Its old notes can stay: editions only rise. */
static bool cover_nodes(bp_layer *layer) {
    bp_buffer *table = &layer->exact_bounds;
    if (layer->tree.node_count > table->bytes / sizeof(bp_exact_bounds)) {
        if (!bp_buffer_grow(layer->tree.heap, table, layer->tree.node_count, sizeof(bp_exact_bounds), 0)) return false;
        memset(table->data, 0, table->bytes);
    }
    bp_atomic_store(&layer->exact_bounds_edition, layer->edition);
    return true;
}

bool bp_note_equal_boxes(const bp_forest *forest, uint32_t tree, uint32_t node) {
    const bp_node *root = forest->nodes[tree] + node;
    if (root->count < 2 || !has_equal_lanes(root)) return false;
    bp_layer *layer = bp_view_lock_layer(forest, tree);
    const bool is_noted = cover_nodes(layer) && note_subtree(forest, tree, layer, node)->least_id != BP_NO_ID;
    bp_view_unlock(forest);
    return is_noted;
}
