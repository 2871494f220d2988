/* The queries' kernels, and their tests on all the lanes of a node. Each test but the box's errs toward a hit, so a
 * leaf's hits are confirmed by measures.h. Part of kernel_template.h, after table_template.h. */
#include "query/images.h"
#include "sort/sort.h"

enum {
    NODE_VECTORS = BP_FANOUT / LANES,
    PACKS_IN_VECTORS =
        LANES > 4,     /* narrow ones have no instruction for it, so a loop over the chosen lanes is faster */
    UNCACHED_LEVEL = 3 /* a tree with its root this high is too large for the nearer caches */
};

/* A float for each lane of a node. */
typedef struct lane_floats {
    vf parts[NODE_VECTORS];
} lane_floats;

static const uint32_t node_lanes[BP_FANOUT] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

BP_INLINE uint32_t float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

BP_INLINE vmask used_lanes(const bp_node *node, size_t lane) {
    const vf edge = vf_load(node->lows[0] + lane);
    return vf_at_most(edge, edge);
}

BP_INLINE uint32_t lanes_at_most(const lane_floats *values, float limit) {
    vmask within[NODE_VECTORS];
    for (size_t part = 0; part < NODE_VECTORS; part++) within[part] = vf_at_most(values->parts[part], vf_splat(limit));
    return vmask_sixteen_bits(within);
}

/* Fetches the first and the last child in some lanes of a branch. A small query seldom has more, and a loop over them
 * would be mispredicted. */
BP_INLINE void fetch_children(const bp_forest *forest, uint32_t tree, const bp_node *branch, uint32_t lanes) {
    if (forest->root_levels[tree] < UNCACHED_LEVEL || !lanes) return;
    bp_node_prefetch(forest->nodes[tree] + branch->children[bp_lowest_bit(lanes)]);
    bp_node_prefetch(forest->nodes[tree] + branch->children[bp_bit_length(lanes) - 1]);
}

/* ---- Scopes ---- */

/* For each lane from this one on, 0 if the space is within its range and else 1. Wide vectors read past the ranges. */
BP_INLINE vi outside_spaces(const bp_node *node, size_t lane, uint16_t space) {
    _Static_assert(offsetof(bp_node, greatest_spaces) + VECTOR_BYTES <= sizeof(bp_node), "that stays in the node");
    const char *bytes = (const char *)node + lane * sizeof space;
    const vi below = vi16_sub_or_zero(vi_load(bytes + offsetof(bp_node, least_spaces)), vi16_splat(space));
    const vi above = vi16_sub_or_zero(vi16_splat(space), vi_load(bytes + offsetof(bp_node, greatest_spaces)));
    return vi16_min(vi_or(below, above), vi16_splat(1));
}

/* The lanes below which a scope may see something. In a leaf that is not mixed, it sees just those. */
BP_STEP uint32_t lanes_in_scope(const bp_node *node, const bp_scope *scope) {
    if (!bp_scope_may_see(scope, node)) return 0;
    if (scope->space == 0) return (1U << BP_FANOUT) - 1;
    const vi front = outside_spaces(node, 0, scope->space);
    if (VECTOR_BYTES == ROW_BYTES)
        return (uint32_t)vi8_zero_bits(vi16_narrow(front, outside_spaces(node, BP_FANOUT / 2, scope->space)));
    const uint32_t doubled = (uint32_t)vi8_zero_bits(vi16_narrow(front, front)); /* each row's eight lanes twice */
    return doubled >> BP_FANOUT / 2 & ((1U << BP_FANOUT) - 1);
}

/* ---- Boxes ---- */

BP_INLINE vmask overlap_on_axis(const bp_node *node, size_t lane, const vector_box *box, int axis) {
    return vmask_and(vf_at_most(vf_load(node->lows[axis] + lane), box->highs[axis]),
                     vf_at_most(box->lows[axis], vf_load(node->highs[axis] + lane)));
}

BP_INLINE uint32_t lanes_in_box(const bp_node *node, const vector_box *box, bool tests_z) {
    vmask meets[NODE_VECTORS];
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES)
        meets[lane / LANES] = vmask_and(overlap_on_axis(node, lane, box, 0), overlap_on_axis(node, lane, box, 1));
    const uint32_t in_plane = vmask_sixteen_bits(meets);
    if (!tests_z) return in_plane;
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES) meets[lane / LANES] = overlap_on_axis(node, lane, box, 2);
    return in_plane & vmask_sixteen_bits(meets);
}

/* ---- Casts ---- */

/* On each axis, a box is entered at (its near edge - near_origin) * near_rate and left at (its far edge - far_origin) *
 * far_rate. Where either is NaN, it sets no bound. */
typedef struct aimed_cast {
    float near_origin[4], far_origin[4], near_rate[4], far_rate[4]; /* the fourth elements only fill a vector */
    uint32_t near_row[BP_AXES], far_row[BP_AXES];                   /* byte offsets of those edges in a node */
    bp_cast_image image;
} aimed_cast;

/* Rates that err toward early entry and late exit, also for a heading that is tiny or has underflowed to 0. */
BP_INLINE void store_rates(bp_quad headings, float *near_rates, float *far_rates) {
    const float slack = 8 * FLT_EPSILON;
    const bp_quad rates = bp_quad_div(bp_quad_splat(1), headings);
    const bp_quad finite = bp_quad_max(bp_quad_min(rates, bp_quad_splat(FLT_MAX)), bp_quad_splat(-FLT_MAX));
    bp_quad_store(near_rates, bp_quad_mul(finite, bp_quad_splat(1 - slack)));
    bp_quad_store(far_rates, bp_quad_mul(rates, bp_quad_splat(1 + slack)));
}

/* How far the kernels follow a cast, in its image's time. */
BP_INLINE float reach_of_cast(const bp_cast_image *image, const bp_question *cast) {
    return bp_time_to_reach(image, cast, bp_min_double(cast->limit, image->horizon));
}

/* Returns false if the cast has no image. A branch on a direction would be mispredicted half of the time. */
BP_STEP bool aim_cast(aimed_cast *aim, const bp_forest *forest, const bp_question *cast) {
    bp_cast_image *image = &aim->image;
    bp_quad low;
    bp_quad high;
    const bp_quad heading = bp_map_cast(image, forest->mapping, forest->doubles != NULL, cast, &low, &high);
    store_rates(heading, aim->near_rate, aim->far_rate);
    const bp_quad zero = bp_quad_splat(0);
    const bp_quad rates = bp_quad_load(aim->near_rate);
    bp_quad_store(aim->near_origin, bp_quad_if_less(rates, zero, low, high));
    bp_quad_store(aim->far_origin, bp_quad_if_less(rates, zero, high, low));

    const uint32_t to_highs = offsetof(bp_node, highs) - offsetof(bp_node, lows);
    const uint32_t backward = bp_quad_sign_bits(heading);
    for (uint32_t axis = 0; axis < BP_AXES; axis++) {
        const uint32_t row = (uint32_t)offsetof(bp_node, lows) + axis * BP_FANOUT * (uint32_t)sizeof(float);
        aim->near_row[axis] = row + (backward >> axis & 1) * to_highs;
        aim->far_row[axis] = 2 * row + to_highs - aim->near_row[axis];
    }
    return image->horizon >= 0;
}

/* How far a cast is settled, once a walk up to its horizon has found this first hit or none. */
BP_INLINE double settled_by(const bp_question *cast, double horizon, const bp_ranked *first) {
    const bool any_will_do = (cast->flags & BP_ANY_HIT) && first->id != BP_NO_ID;
    return bp_min_double(first->distance, cast->limit) <= horizon || any_will_do ? BP_ALL_SETTLED : horizon;
}

BP_INLINE const float *row_of_edges(const bp_node *node, uint32_t row) {
    return (const void *)((const char *)node + row);
}

/* The lanes that a cast may enter within its reach, by its first `axes`, lower bounds on when, and upper bounds
 * on when it leaves. */
BP_STEP uint32_t lanes_on_path(const bp_node *node, const aimed_cast *aim, int axes, float reach, lane_floats *entries,
                               lane_floats *exits) {
    vmask entered[NODE_VECTORS];
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES) {
        vf entry = vf_splat(FLT_MIN);
        vf exit = vf_splat(reach);
        for (int axis = 0; axis < axes; axis++) {
            const vf to_near =
                vf_sub(vf_load(row_of_edges(node, aim->near_row[axis]) + lane), vf_splat(aim->near_origin[axis]));
            const vf to_far =
                vf_sub(vf_load(row_of_edges(node, aim->far_row[axis]) + lane), vf_splat(aim->far_origin[axis]));
            entry = vf_max(vf_mul(to_near, vf_splat(aim->near_rate[axis])), entry);
            exit = vf_min(vf_mul(to_far, vf_splat(aim->far_rate[axis])), exit);
        }
        entry = vf_sub(entry, vf_splat(FLT_MIN)); /* this covers the rounding of products that underflow */
        entries->parts[lane / LANES] = entry;
        exits->parts[lane / LANES] = exit;
        entered[lane / LANES] = vmask_and(used_lanes(node, lane), vf_at_most(entry, exit));
    }
    return vmask_sixteen_bits(entered);
}

/* ---- Distances ---- */

/* The lanes whose squared distance from a point may be within the limit, and lower bounds on those squares. */
BP_STEP uint32_t lanes_near(const bp_node *node, const float point[BP_AXES], float limit, lane_floats *squares) {
    const vf just_under_one = vf_splat(1 - 8 * FLT_EPSILON);
    vmask within[NODE_VECTORS];
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES) {
        vf sum = vf_splat(-FLT_MIN);
        for (int axis = 0; axis < BP_AXES; axis++) {
            const vf at = vf_splat(point[axis]);
            const vf closest = vf_min(vf_load(node->highs[axis] + lane), vf_max(vf_load(node->lows[axis] + lane), at));
            const vf gap = vf_sub(closest, at);
            sum = vf_add(sum, vf_mul(gap, gap));
        }
        sum = vf_mul(vf_min(vf_max(sum, vf_splat(0)), vf_splat(FLT_MAX)), just_under_one);
        squares->parts[lane / LANES] = sum;
        within[lane / LANES] = vmask_and(vf_at_most(sum, vf_splat(limit)), used_lanes(node, lane));
    }
    return vmask_sixteen_bits(within);
}

#include "query/traversal_template.h"

#include "query/packet_template.h"

#include "query/cast_batch_template.h"
#include "query/cast_stream_template.h"
#include "query/lone_cast_template.h"
#include "query/nearest_template.h"
#include "query/planes_template.h"
#include "query/region_template.h"

#define QUERY_KERNEL                                                                                                   \
    {                                                                                                                  \
        find_in_box, find_in_outer_box, find_in_sphere, find_in_convex, first_hit, stream_hits, first_hits,            \
            few_nearest, many_nearest                                                                                  \
    }
