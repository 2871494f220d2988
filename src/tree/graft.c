#include "tree/graft.h"

#include "tree/build.h"
#include "tree/counters.h"
#include "tree/insert.h"
#include "tree/node.h"

typedef struct vacancy {
    const bp_tree *tree;
    bp_wide_box bounds;
    uint32_t least_space, greatest_space;
    int64_t room;
} vacancy;

static bool has_room_below(vacancy *area, const bp_node *node) {
    area->room -= node->level == 0; /* a leaf counts even with no box inside, which bounds the walk */
    for (uint32_t lane = 0; lane < node->count && area->room > 0; lane++) {
        if (bp_wide_apart(bp_node_wide_box(node, lane), area->bounds) ||
            node->least_spaces[lane] > area->greatest_space || node->greatest_spaces[lane] < area->least_space)
            continue;
        if (node->level == 0)
            area->room--;
        else
            has_room_below(area, bp_tree_node(area->tree, node->children[lane]));
    }
    return area->room > 0;
}

bool bp_tree_is_vacant(const bp_tree *tree, const bp_aabb *bounds, uint32_t least_space, uint32_t greatest_space,
                       uint32_t limit) {
    vacancy area = {tree, bp_wide_load(bounds), least_space, greatest_space, limit};
    return has_room_below(&area, bp_tree_root(tree));
}

static bool fits_whole(const bp_tree *tree, uint32_t index, bool only_where_vacant) {
    const bp_node *node = bp_tree_node(tree, index);
    if (node->level >= bp_tree_root(tree)->level) return false;
    return !only_where_vacant || bp_tree_is_vacant(tree, &node->bounds, node->least_space, node->greatest_space,
                                                   bp_tree_size_below(tree, index).boxes / 2);
}

bool bp_tree_graft(bp_tree *tree, const bp_tree_input *input, uint32_t index, uint32_t most_level,
                   bool only_where_vacant) {
    const bp_node *node = bp_tree_node(tree, index);
    if (node->level <= most_level && fits_whole(tree, index, only_where_vacant)) {
        BP_COUNT(bp_tree_counts.grafts, 1);
        return bp_tree_link(tree, input, index);
    }
    uint32_t children[BP_FANOUT];
    memcpy(children, node->children, sizeof children);
    const uint32_t count = node->count;
    const bool is_leaf = node->level == 0;
    bp_tree_release_node(tree, index);
    for (uint32_t lane = 0; lane < count; lane++)
        if (!(is_leaf ? bp_tree_insert(tree, input, children[lane])
                      : bp_tree_graft(tree, input, children[lane], most_level, only_where_vacant)))
            return false;
    return true;
}
