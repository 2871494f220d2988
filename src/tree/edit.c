/* Edits in the manner of an R-tree: a full node splits, and a nearly empty one hands its entries to its siblings. */
#include "tree/choose.h"
#include "tree/node.h"

enum { UNDERFULL = 6 };

static bp_node *node_at(const bp_tree *tree, uint32_t index) { return (bp_node *)tree->nodes.data + index; }

bool bp_tree_cover_slots(bp_tree *tree, uint32_t slot_count) {
    if (slot_count <= tree->place_count) return true;
    if (!bp_buffer_reserve_tightly(tree->heap, &tree->places, slot_count, sizeof(uint32_t), tree->place_count))
        return false;
    uint32_t *places = tree->places.data;
    for (size_t slot = tree->place_count; slot < slot_count; slot++) places[slot] = BP_NOWHERE;
    tree->place_count = slot_count;
    return true;
}

/* ---- Nodes ---- */

bool bp_tree_reserve_nodes(bp_tree *tree, size_t extra) {
    const size_t total = tree->node_count + extra;
    return total <= BP_NOWHERE / BP_FANOUT &&
           bp_buffer_reserve_tightly(tree->heap, &tree->nodes, total, sizeof(bp_node), tree->node_count);
}

/* One insertion may split every level and add a root. */
static bool reserve_for_insertion(bp_tree *tree) {
    const uint32_t needed = tree->box_count > 0 ? node_at(tree, tree->root)->level + 2U : 1;
    return needed <= tree->free_count || bp_tree_reserve_nodes(tree, needed);
}

static uint32_t new_node(bp_tree *tree, uint32_t level, bp_summary summary) {
    uint32_t index = tree->first_free;
    if (tree->free_count > 0) {
        tree->free_count--;
        tree->first_free = node_at(tree, index)->place;
    } else {
        index = tree->node_count++;
    }
    bp_node_init(node_at(tree, index), level);
    node_at(tree, index)->summary = summary;
    return index;
}

static void release_node(bp_tree *tree, uint32_t index) {
    node_at(tree, index)->place = tree->first_free;
    tree->first_free = index;
    tree->free_count++;
}

/* ---- Bounds and summaries ---- */

/* Unused lanes are NaN, which the comparisons pass over. */
static bp_aabb bounds_of(const bp_node *node) {
    enum { WAYS = 4 };
    bp_aabb bounds;
    for (int axis = 0; axis < BP_AXES; axis++) {
        float low[WAYS] = {INFINITY, INFINITY, INFINITY, INFINITY};
        float high[WAYS] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
        for (int lane = 0; lane < BP_FANOUT; lane++) {
            low[lane % WAYS] = bp_min_float(node->lows[axis][lane], low[lane % WAYS]);
            high[lane % WAYS] = bp_max_float(node->highs[axis][lane], high[lane % WAYS]);
        }
        bounds.min[axis] = bp_min_float(bp_min_float(low[0], low[1]), bp_min_float(low[2], low[3]));
        bounds.max[axis] = bp_max_float(bp_max_float(high[0], high[1]), bp_max_float(high[2], high[3]));
    }
    return bounds;
}

static bool contains(const bp_aabb *outer, const bp_aabb *inner) {
    bool inside = true;
    for (int axis = 0; axis < BP_AXES; axis++)
        inside &= (outer->min[axis] <= inner->min[axis]) & (inner->max[axis] <= outer->max[axis]);
    return inside;
}

/* Gives a node's ancestors its present bounds. */
static void refit(bp_tree *tree, const bp_node *node) {
    while (node->place != BP_NOWHERE) {
        bp_node *parent = node_at(tree, node->place / BP_FANOUT);
        const bp_aabb bounds = bounds_of(node);
        const bp_aabb before = bp_node_box(parent, node->place % BP_FANOUT);
        if (contains(&bounds, &before) && contains(&before, &bounds)) return;
        bp_node_set_box(parent, node->place % BP_FANOUT, &bounds);
        node = parent;
    }
}

/* Makes a node and its ancestors cover a box and its filters. */
static void widen(bp_tree *tree, bp_node *node, const bp_aabb *box, const bp_summary *filters) {
    for (;;) {
        const bp_summary summary_before = node->summary;
        bp_summary_add(&node->summary, *filters);
        if (node->place == BP_NOWHERE) return;
        bp_node *parent = node_at(tree, node->place / BP_FANOUT);
        const bp_aabb before = bp_node_box(parent, node->place % BP_FANOUT);
        if (contains(&before, box) && bp_summaries_equal(&summary_before, &node->summary)) return;
        const bp_aabb bounds = bp_box_union(&before, box);
        bp_node_set_box(parent, node->place % BP_FANOUT, &bounds);
        node = parent;
    }
}

/* ---- Inserting ---- */

static uint32_t lanes_of(const bp_node *node) { return (1U << node->count) - 1; }

static void append_entry(bp_tree *tree, uint32_t index, const bp_aabb *box, uint32_t child) {
    bp_tree_set_entry(tree, index, node_at(tree, index)->count++, box, child);
}

/* The last entry fills the gap. */
static void drop_entry(bp_tree *tree, uint32_t index, uint32_t lane) {
    static const bp_aabb unused = {{NAN, NAN, NAN}, {NAN, NAN, NAN}};
    bp_node *node = node_at(tree, index);
    const uint32_t last = --node->count;
    const bp_aabb box = bp_node_box(node, last);
    if (lane != last) bp_tree_set_entry(tree, index, lane, &box, node->children[last]);
    bp_node_set_box(node, last, &unused);
}

/* Afterwards the node has a parent, whose last entry is the node's other half. */
static void split(bp_tree *tree, const bp_tree_input *input, uint32_t index) {
    bp_node *node = node_at(tree, index);
    if (node->place == BP_NOWHERE) {
        const bp_aabb bounds = bounds_of(node);
        tree->root = new_node(tree, node->level + 1U, node->summary);
        append_entry(tree, tree->root, &bounds, index);
    } else if (node_at(tree, node->place / BP_FANOUT)->count == BP_FANOUT) {
        split(tree, input, node->place / BP_FANOUT);
    }
    const uint32_t sibling = new_node(tree, node->level, node->summary);
    const uint32_t leaving = bp_choose_half(tree, input, node);
    for (uint32_t lane = BP_FANOUT; lane-- > 0;) {
        if (!(leaving >> lane & 1)) continue;
        const bp_aabb box = bp_node_box(node, lane);
        append_entry(tree, sibling, &box, node->children[lane]);
        drop_entry(tree, index, lane);
    }
    bp_node_summarise(tree, input, node);
    bp_node_summarise(tree, input, node_at(tree, sibling));
    const bp_aabb bounds = bounds_of(node_at(tree, sibling));
    append_entry(tree, node->place / BP_FANOUT, &bounds, sibling);
    refit(tree, node);

    /* A box's filter may have changed since it was put, so the halves can accept more than the whole did. */
    bp_summary both = node->summary;
    bp_summary_add(&both, node_at(tree, sibling)->summary);
    widen(tree, node_at(tree, node->place / BP_FANOUT), &bounds, &both);
}

static void insert(bp_tree *tree, const bp_tree_input *input, uint32_t slot, const bp_summary *filter) {
    const bp_aabb *box = &input->boxes[slot];
    const uint32_t space = filter->widest.space;
    if (tree->box_count++ == 0) tree->root = new_node(tree, 0, *filter);
    uint32_t index = tree->root;
    bp_node *node = node_at(tree, index);
    while (node->level > 0) {
        index = node->children[bp_choose_lane(tree, node, box, space, lanes_of(node))];
        node = node_at(tree, index);
        bp_node_prefetch(node);
    }
    if (node->count == BP_FANOUT) {
        split(tree, input, index);
        const bp_node *parent = node_at(tree, node->place / BP_FANOUT);
        const uint32_t halves = 1U << node->place % BP_FANOUT | 1U << (parent->count - 1);
        index = parent->children[bp_choose_lane(tree, parent, box, space, halves)];
    }
    append_entry(tree, index, box, slot);
    widen(tree, node_at(tree, index), box, filter);
}

/* ---- Removing ---- */

/* Gives all of a node's entries to its siblings, if they have the room. */
static void dissolve(bp_tree *tree, uint32_t index) {
    bp_node *node = node_at(tree, index);
    const bp_node *parent = node_at(tree, node->place / BP_FANOUT);
    uint32_t roomy = 0;
    uint32_t room = 0;
    for (uint32_t lane = 0; lane < parent->count; lane++) {
        const uint32_t spare =
            parent->children[lane] == index ? 0 : (uint32_t)BP_FANOUT - node_at(tree, parent->children[lane])->count;
        roomy |= (uint32_t)(spare > 0) << lane;
        room += spare;
    }
    if (room < node->count) return;
    while (node->count > 0) {
        const uint32_t last = node->count - 1U;
        const bp_aabb box = bp_node_box(node, last);
        const uint32_t lane = bp_choose_lane(tree, parent, &box, node->summary.least_space, roomy);
        bp_node *sibling = node_at(tree, parent->children[lane]);
        append_entry(tree, parent->children[lane], &box, node->children[last]);
        widen(tree, sibling, &box, &node->summary);
        drop_entry(tree, index, last);
        if (sibling->count == BP_FANOUT) roomy &= ~(1U << lane);
    }
}

static void remove_entry(bp_tree *tree, uint32_t place) {
    const uint32_t index = place / BP_FANOUT;
    const bp_node *node = node_at(tree, index);
    drop_entry(tree, index, place % BP_FANOUT);
    if (node->place != BP_NOWHERE && node->count <= UNDERFULL) dissolve(tree, index);
    if (node->count > 0) {
        refit(tree, node);
        return;
    }
    if (node->place != BP_NOWHERE) remove_entry(tree, node->place);
    release_node(tree, index);
}

void bp_tree_remove(bp_tree *tree, uint32_t slot) {
    const uint32_t place = bp_tree_place(tree, slot);
    if (place == BP_NOWHERE) return;
    ((uint32_t *)tree->places.data)[slot] = BP_NOWHERE;
    remove_entry(tree, place);
    tree->box_count--;
    while (tree->box_count > 0 && node_at(tree, tree->root)->level > 0 && node_at(tree, tree->root)->count == 1) {
        const uint32_t only_child = node_at(tree, tree->root)->children[0];
        release_node(tree, tree->root);
        tree->root = only_child;
        node_at(tree, only_child)->place = BP_NOWHERE;
    }
}

/* ---- Moving ---- */

/* A box may stay in its leaf for as long as it touches the bounds of the others there. */
static bool move_within_leaf(bp_tree *tree, uint32_t place, const bp_aabb *box, const bp_summary *filter) {
    bp_node *leaf = node_at(tree, place / BP_FANOUT);
    const uint32_t lane = place % BP_FANOUT;
    if (leaf->place != BP_NOWHERE) {
        bp_node *parent = node_at(tree, leaf->place / BP_FANOUT);
        const bp_aabb leaf_bounds = bp_node_box(parent, leaf->place % BP_FANOUT);
        if (!contains(&leaf_bounds, box)) {
            const bp_aabb stand_in = bp_node_box(leaf, lane > 0 ? 0 : 1);
            bp_node_set_box(leaf, lane, &stand_in);
            const bp_aabb others = bounds_of(leaf);
            if (!bp_boxes_overlap(&others, box)) return false;
            bp_node_set_box(leaf, lane, box);
            refit(tree, leaf);
        }
    }
    bp_node_set_box(leaf, lane, box);
    widen(tree, leaf, box, filter);
    return true;
}

bool bp_tree_put(bp_tree *tree, const bp_tree_input *input, uint32_t slot) {
    if (!reserve_for_insertion(tree) || !bp_tree_cover_slots(tree, input->slot_count)) return false;
    const bp_aabb *box = &input->boxes[slot];
    const bp_summary filter = bp_summary_of(bp_filter_at(input->filters, slot));
    const uint32_t place = bp_tree_place(tree, slot);
    if (place != BP_NOWHERE && move_within_leaf(tree, place, box, &filter)) return true;
    bp_tree_remove(tree, slot);
    insert(tree, input, slot, &filter);
    return true;
}

void bp_tree_prefetch(const bp_tree *tree, const bp_tree_input *input, const uint32_t *slots, size_t count) {
    enum { LEAF_AHEAD = 4, PLACE_AHEAD = 8 };
    if (count <= PLACE_AHEAD) return;
    if (slots[PLACE_AHEAD] < tree->place_count) bp_prefetch((const uint32_t *)tree->places.data + slots[PLACE_AHEAD]);
    bp_prefetch_box(&input->boxes[slots[PLACE_AHEAD]]);
    const uint32_t place = bp_tree_place(tree, slots[LEAF_AHEAD]);
    if (place == BP_NOWHERE) return;
    bp_node_prefetch(node_at(tree, place / BP_FANOUT));
    bp_prefetch(&node_at(tree, place / BP_FANOUT)->summary);
}
