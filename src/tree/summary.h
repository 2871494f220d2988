/* What a node knows of the filters below it: whatever its summary rejects, they all do. */
#ifndef BP_TREE_SUMMARY_H
#define BP_TREE_SUMMARY_H

#include "tree/tree_data.h"

typedef struct bp_node_summary {
    uint64_t categories, masks;
    uint32_t group;
    uint16_t least_space, greatest_space;
    bool all_static, mixed;
} bp_node_summary;

static inline bp_node_summary bp_summarise_filter(const bp_filter *filter) {
    const uint16_t greatest_space = filter->space ? filter->space : (uint16_t)UINT16_MAX;
    const bool is_static = (filter->flags & BP_FILTER_STATIC) != 0;
    return (bp_node_summary){filter->category, filter->mask, filter->group, filter->space,
                             greatest_space,   is_static,    false};
}

static inline bp_node_summary bp_node_get_summary(const bp_node *node) {
    return (bp_node_summary){node->categories,     node->masks,      node->group, node->least_space,
                             node->greatest_space, node->all_static, node->mixed};
}

static inline void bp_node_set_summary(bp_node *node, const bp_node_summary *summary) {
    node->categories = summary->categories;
    node->masks = summary->masks;
    node->group = summary->group;
    node->least_space = summary->least_space;
    node->greatest_space = summary->greatest_space;
    node->all_static = summary->all_static;
    node->mixed = summary->mixed;
}

static inline bool bp_node_summaries_differ(const bp_node_summary *a, const bp_node_summary *b) {
    return ((a->categories ^ b->categories) | (a->masks ^ b->masks) | (a->group ^ b->group)) != 0 ||
           a->least_space != b->least_space || a->greatest_space != b->greatest_space ||
           a->all_static != b->all_static || a->mixed != b->mixed;
}

static inline void bp_node_summary_add(bp_node_summary *summary, const bp_node_summary *more) {
    if (!bp_node_summaries_differ(summary, more)) return;
    summary->categories |= more->categories;
    summary->masks |= more->masks;
    summary->group = summary->group == more->group ? summary->group : 0;
    summary->least_space = (uint16_t)bp_min_u32(summary->least_space, more->least_space);
    summary->greatest_space = (uint16_t)bp_max_u32(summary->greatest_space, more->greatest_space);
    summary->all_static &= more->all_static;
    summary->mixed = true;
}

/* Whether a box with this filter may pair with any below the node. Exact unless the node is mixed. */
static inline bool bp_node_accepts(const bp_node *node, const bp_filter *filter) {
    const bool wanted = ((node->categories & filter->mask) != 0) & ((node->masks & filter->category) != 0);
    const bool same_group = (node->group == filter->group) & (filter->group != 0);
    const bool in_range = (filter->space >= node->least_space) & (filter->space <= node->greatest_space);
    const bool both_static = node->all_static & ((filter->flags & BP_FILTER_STATIC) != 0);
    return wanted & (in_range | (filter->space == 0)) & !(same_group | both_static);
}

#endif
