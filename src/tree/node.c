#include "tree/node.h"

#include "tree/counters.h"

#ifdef BP_CHECKED
bp_tree_counters bp_tree_counts;
#endif

enum { BOXES_PER_NODE = 8 /* with the branches, in a tree that has been edited for long */ };

/* ---- Memory ---- */

void bp_tree_drop(bp_tree *tree) {
    *tree = (bp_tree){.heap = tree->heap, .nodes = tree->nodes, .places = tree->places};
}

void bp_tree_free(bp_tree *tree) {
    bp_buffer_free(tree->heap, &tree->nodes);
    bp_buffer_free(tree->heap, &tree->places);
    bp_tree_drop(tree);
}

bool bp_tree_reserve(bp_tree *tree, size_t boxes, size_t slots) {
    return bp_buffer_reserve_tightly(tree->heap, &tree->nodes, boxes / BOXES_PER_NODE + BP_TREE_MAX_LEVELS,
                                     sizeof(bp_node), tree->node_count) &&
           bp_buffer_reserve_tightly(tree->heap, &tree->places, slots, sizeof(uint32_t), tree->place_count);
}

bool bp_tree_cover_slots(bp_tree *tree, uint32_t slot_count) {
    if (slot_count <= tree->place_count) return true;
    if (!bp_buffer_reserve_tightly(tree->heap, &tree->places, slot_count, sizeof(uint32_t), tree->place_count))
        return false;
    uint32_t *places = bp_tree_places(tree);
    for (size_t slot = tree->place_count; slot < slot_count; slot++) places[slot] = BP_NOWHERE;
    tree->place_count = slot_count;
    return true;
}

bool bp_tree_reserve_nodes(bp_tree *tree, size_t count) {
    if (count <= tree->free_count) return true;
    const size_t total = tree->node_count + count - tree->free_count;
    return total <= BP_NOWHERE / BP_FANOUT &&
           bp_buffer_reserve_tightly(tree->heap, &tree->nodes, total, sizeof(bp_node), tree->node_count);
}

uint32_t bp_tree_new_node(bp_tree *tree, uint32_t level) {
    BP_ASSERT(level < BP_TREE_MAX_LEVELS);
    uint32_t index = tree->first_free;
    if (tree->free_count > 0) {
        tree->free_count--;
        tree->first_free = bp_tree_node(tree, index)->place;
    } else {
        BP_ASSERT(tree->node_count < tree->nodes.bytes / sizeof(bp_node));
        index = tree->node_count++;
    }
    bp_node *node = bp_tree_node(tree, index);
    for (int axis = 0; axis < BP_AXES; axis++)
        for (int lane = 0; lane < BP_FANOUT; lane++) node->lows[axis][lane] = node->highs[axis][lane] = NAN;
    memset((char *)node + offsetof(bp_node, children), 0, sizeof *node - offsetof(bp_node, children));
    node->place = BP_NOWHERE;
    node->level = (uint8_t)level;
    return index;
}

void bp_tree_release_node(bp_tree *tree, uint32_t index) {
    bp_node *node = bp_tree_node(tree, index);
    node->count = 0;
    node->place = tree->first_free;
    tree->first_free = index;
    tree->free_count++;
}

static void renumber_below(const bp_tree *tree, uint32_t index, const uint32_t *new_slots) {
    bp_node *node = bp_tree_node(tree, index);
    for (uint32_t lane = 0; lane < node->count; lane++) {
        if (node->level > 0) {
            renumber_below(tree, node->children[lane], new_slots);
        } else {
            node->children[lane] = new_slots[node->children[lane]];
            bp_tree_places(tree)[node->children[lane]] = index * BP_FANOUT + lane;
        }
    }
}

void bp_tree_renumber(bp_tree *tree, const uint32_t *new_slots, uint32_t slot_count) {
    tree->place_count = bp_min_u32(tree->place_count, slot_count);
    for (uint32_t slot = 0; slot < tree->place_count; slot++) bp_tree_places(tree)[slot] = BP_NOWHERE;
    if (tree->box_count > 0) renumber_below(tree, tree->root, new_slots);
}

/* ---- Entries ---- */

void bp_tree_drop_entry(const bp_tree *tree, uint32_t index, uint32_t lane) {
    bp_node *node = bp_tree_node(tree, index);
    const uint32_t last = --node->count;
    if (lane != last) {
        const bp_entry entry = bp_entry_at(node, last);
        bp_tree_set_entry(tree, index, lane, &entry);
    }
    for (int axis = 0; axis < BP_AXES; axis++) node->lows[axis][last] = node->highs[axis][last] = NAN;
}

const bp_node *bp_tree_pick_box(const bp_tree *tree, const bp_node *node, uint64_t seed, uint32_t *lane) {
    for (;; node = bp_tree_node(tree, node->children[*lane])) {
        seed = bp_mix(seed + 1);
        *lane = (uint32_t)((seed >> 32) * node->count >> 32);
        if (node->level == 0) return node;
    }
}

/* ---- Bounds and summaries ---- */

bp_aabb bp_node_tight_bounds(const bp_node *node) {
    return bp_wide_narrow(bp_wide_around_rows((const float *)(const void *)node->lows,
                                              (const float *)(const void *)node->highs, BP_FANOUT));
}

static bp_node_summary summary_of_leaf(const bp_filter *filters, const bp_node *leaf) {
    const bp_filter *first = &filters[leaf->children[0]];
    bp_node_summary summary = bp_summarise_filter(first);
    for (uint32_t lane = 1; lane < leaf->count; lane++) {
        if (bp_filters_equal(first, &filters[leaf->children[lane]])) continue;
        const bp_node_summary more = bp_summarise_filter(&filters[leaf->children[lane]]);
        bp_node_summary_add(&summary, &more);
    }
    return summary;
}

bp_node_summary bp_node_tight_summary(const bp_tree *tree, const bp_tree_input *input, const bp_node *node) {
    if (!input->filters) return bp_summarise_filter(&bp_default_filter);
    if (node->level == 0) return summary_of_leaf(input->filters, node);
    bp_node_summary summary = bp_node_get_summary(bp_tree_node(tree, node->children[0]));
    for (uint32_t lane = 1; lane < node->count; lane++) {
        const bp_node_summary more = bp_node_get_summary(bp_tree_node(tree, node->children[lane]));
        bp_node_summary_add(&summary, &more);
    }
    return summary;
}

/* Copies what a node says of itself into its parent's lane, and returns the parent or NULL. */
static bp_node *tell_parent(const bp_tree *tree, const bp_node *node) {
    if (node->place == BP_NOWHERE) return NULL;
    bp_node *parent = bp_tree_node(tree, node->place / BP_FANOUT);
    bp_node_set_box(parent, node->place % BP_FANOUT, &node->bounds);
    parent->least_spaces[node->place % BP_FANOUT] = node->least_space;
    parent->greatest_spaces[node->place % BP_FANOUT] = node->greatest_space;
    return parent;
}

void bp_tree_widen_bounds(const bp_tree *tree, bp_node *node, const bp_aabb *box) {
    const bp_wide_box wide = bp_wide_load(box);
    for (; node && !bp_wide_contains(bp_wide_load(&node->bounds), wide); node = tell_parent(tree, node))
        node->bounds = bp_wide_narrow(bp_wide_union(bp_wide_load(&node->bounds), wide));
}

void bp_tree_widen(const bp_tree *tree, bp_node *node, const bp_aabb *box, const bp_node_summary *filters) {
    bp_tree_widen_bounds(tree, node, box);
    for (bp_node_summary below = *filters; node; node = tell_parent(tree, node)) {
        const bp_node_summary before = bp_node_get_summary(node);
        bp_node_summary_add(&below, &before);
        if (!bp_node_summaries_differ(&below, &before)) return;
        bp_node_set_summary(node, &below);
    }
}

void bp_tree_tighten(const bp_tree *tree, const bp_tree_input *input, bp_node *node) {
    for (bool reshaped = true, narrowed = true; node; node = tell_parent(tree, node)) {
        if (reshaped) {
            const bp_aabb bounds = bp_node_tight_bounds(node);
            reshaped = !bp_wide_contains(bp_wide_load(&bounds), bp_wide_load(&node->bounds));
            node->bounds = bounds;
        }
        narrowed &= node->mixed;
        if (narrowed) {
            const bp_node_summary before = bp_node_get_summary(node);
            const bp_node_summary after = bp_node_tight_summary(tree, input, node);
            narrowed = bp_node_summaries_differ(&before, &after);
            bp_node_set_summary(node, &after);
        }
        if (!reshaped && !narrowed) return;
    }
}
