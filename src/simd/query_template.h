/* The queries' kernels, and their tests on all the lanes of a node. Each test but the box's errs toward a hit, so a
 * leaf's hits are confirmed by measures.h. Part of kernel_template.h, after table_template.h. */
#include "simd/counters.h"
#include "simd/measures.h"
#include "sort/hits.h"

enum { NODE_VECTORS = BP_FANOUT / LANES };

/* A float for each lane of a node. */
typedef struct lane_floats {
    vf parts[NODE_VECTORS];
} lane_floats;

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
    uint32_t bits = 0;
    for (size_t part = 0; part < NODE_VECTORS; part++)
        bits |= vmask_bits(vf_at_most(values->parts[part], vf_splat(limit))) << part * LANES;
    return bits;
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
BP_INLINE uint32_t lanes_in_scope(const bp_node *node, const bp_scope *scope) {
    if (!(node->categories & scope->mask) || (scope->group != 0 && node->group == scope->group)) return 0;
    if (scope->space == 0) return (1U << BP_FANOUT) - 1;
    const vi front = outside_spaces(node, 0, scope->space);
    if (VECTOR_BYTES == ROW_BYTES)
        return (uint32_t)vi8_zero_bits(vi16_narrow(front, outside_spaces(node, BP_FANOUT / 2, scope->space)));
    const uint32_t doubled = (uint32_t)vi8_zero_bits(vi16_narrow(front, front)); /* each row's eight lanes twice */
    return doubled >> BP_FANOUT / 2 & ((1U << BP_FANOUT) - 1);
}

/* Whether a scope sees a box in one of those lanes. */
BP_INLINE bool lane_is_in_scope(const bp_forest *forest, const bp_node *leaf, uint32_t lane, const bp_scope *scope) {
    if (!forest->filters || !leaf->mixed) return true;
    const bp_filter *filter = &forest->filters[leaf->children[lane]];
    return (filter->category & scope->mask) != 0 && (scope->group == 0 || filter->group != scope->group);
}

/* ---- Boxes ---- */

BP_INLINE uint32_t lanes_in_box(const bp_node *node, const vector_box *box) {
    const float *lows = (const float *)(const void *)node->lows;
    const float *highs = (const float *)(const void *)node->highs;
    uint32_t bits = 0;
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES)
        bits |= overlap_bits(box, lows + lane, highs + lane, BP_FANOUT) << lane;
    return bits;
}

/* ---- Casts ---- */

/* On each axis, a box is entered at (its near edge - near_origin) * near_rate and left at (its far edge - far_origin) *
 * far_rate. Where either is NaN, it sets no bound. */
typedef struct aimed_cast {
    float near_origin[BP_AXES], far_origin[BP_AXES], near_rate[BP_AXES], far_rate[BP_AXES];
    uint32_t near_row[BP_AXES], far_row[BP_AXES]; /* byte offsets of those edges in a node */
    bp_aabb start;
    const float *direction;
} aimed_cast;

typedef struct cast_rates {
    float near, far;
} cast_rates;

/* The heading must not be -0. */
BP_INLINE cast_rates rates_of_heading(float heading) {
    const float slack = 8 * FLT_EPSILON;
    const float rate = 1 / heading;
    cast_rates rates = {rate * (1 - slack), rate * (1 + slack)};
    if (BP_UNLIKELY(float_bits(heading) * 2 - 1 < float_bits(FLT_MIN) * 2)) /* so small that the rate may overflow */
        rates.near = bp_clamp_float(rate, -FLT_MAX, FLT_MAX) * (1 - slack);
    return rates;
}

/* From this far out a distance can overflow, so the axis is left unbounded. */
BP_INLINE bool is_far_out(float coordinate) { return float_bits(coordinate) * 2 >= float_bits(0x1p100F) * 2; }

/* Returns the limit on t. `start` may be NULL. */
BP_INLINE float aim_cast(aimed_cast *aim, const bp_cast *cast, const bp_aabb *start) {
    const uint32_t to_highs = offsetof(bp_node, highs) - offsetof(bp_node, lows);
    const bool is_ray = !start && bp_cast_is_ray(cast);
    uint32_t any_heading = 0;
    aim->direction = cast->direction;
    if (!is_ray) aim->start = start ? *start : bp_cast_start(cast);
    for (uint32_t axis = 0; axis < BP_AXES; axis++) {
        const float heading = cast->direction[axis] + 0.0F;
        const uint32_t backward = float_bits(heading) >> 31;
        const uint32_t row = (uint32_t)offsetof(bp_node, lows) + axis * BP_FANOUT * (uint32_t)sizeof(float);
        const cast_rates rates = rates_of_heading(heading);
        any_heading |= float_bits(heading);
        aim->near_rate[axis] = rates.near;
        aim->far_rate[axis] = rates.far;
        aim->near_row[axis] = row + backward * to_highs;
        aim->far_row[axis] = row + to_highs - backward * to_highs;
        if (is_ray) aim->start.min[axis] = aim->start.max[axis] = cast->origin[axis];
        const float low = aim->start.min[axis];
        const float high = aim->start.max[axis];
        aim->near_origin[axis] = is_ray || backward ? low : high;
        aim->far_origin[axis] = is_ray || !backward ? low : high;
        if (BP_UNLIKELY(is_far_out(low) || is_far_out(high))) aim->near_origin[axis] = aim->far_origin[axis] = BP_NAN;
    }
    return any_heading ? cast->max_t + 0.0F : 0;
}

BP_INLINE const float *row_of_edges(const bp_node *node, uint32_t row) {
    return (const void *)((const char *)node + row);
}

/* The lanes that a cast may enter by max_t, and lower bounds on when. */
BP_INLINE uint32_t lanes_on_path(const bp_node *node, const aimed_cast *aim, float max_t, lane_floats *entries) {
    uint32_t bits = 0;
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES) {
        vf entry = vf_splat(FLT_MIN);
        vf exit = vf_splat(max_t);
        for (int axis = 0; axis < BP_AXES; axis++) {
            const vf to_near =
                vf_sub(vf_load(row_of_edges(node, aim->near_row[axis]) + lane), vf_splat(aim->near_origin[axis]));
            const vf to_far =
                vf_sub(vf_load(row_of_edges(node, aim->far_row[axis]) + lane), vf_splat(aim->far_origin[axis]));
            entry = vf_max(vf_mul(to_near, vf_splat(aim->near_rate[axis])), entry);
            exit = vf_min(vf_mul(to_far, vf_splat(aim->far_rate[axis])), exit);
        }
        entry = vf_sub(entry, vf_splat(FLT_MIN)); /* this covers the rounding of products that underflow */
        entries->parts[lane / LANES] = entry;
        bits |= vmask_bits(vmask_and(used_lanes(node, lane), vf_at_most(entry, exit))) << lane;
    }
    return bits;
}

/* The t to report for one lane of a leaf, or infinity. */
BP_INLINE float measure_cast(const bp_node *leaf, uint32_t lane, const bp_aabb *start, const float *direction,
                             float max_t) {
    const bp_aabb box = bp_node_box(leaf, lane);
    BP_COUNT(bp_query_counts.measures, 1);
    return bp_reported(bp_time_of_impact(start, direction, &box), max_t);
}

/* ---- Distances ---- */

/* The lanes whose squared distance from a point may be within the limit, and lower bounds on those squares. */
BP_INLINE uint32_t lanes_near(const bp_node *node, const float point[BP_AXES], float limit, lane_floats *squares) {
    const vf just_under_one = vf_splat(1 - 8 * FLT_EPSILON);
    uint32_t bits = 0;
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
        bits |= vmask_bits(vmask_and(vf_at_most(sum, vf_splat(limit)), used_lanes(node, lane))) << lane;
    }
    return bits;
}

BP_INLINE double measure_square(const bp_node *leaf, uint32_t lane, const float point[BP_AXES]) {
    const bp_aabb box = bp_node_box(leaf, lane);
    BP_COUNT(bp_query_counts.measures, 1);
    return bp_squared_distance(&box, point);
}

/* ---- Planes ---- */

/* A bound on the plane's function at one corner of each box: from above if sign is 1, from below if it is -1. */
BP_INLINE vf plane_bound(const bp_node *node, size_t lane, const bp_rough_plane *plane, float sign) {
    vf value = vf_splat(plane->offset);
    vf error = vf_splat(plane->error_offset);
    for (int axis = 0; axis < BP_AXES; axis++) {
        const vf edge = vf_load((sign * plane->normal[axis] > 0 ? node->highs : node->lows)[axis] + lane);
        const vf magnitude = vf_max(vf_sub(vf_splat(0), edge), vf_max(edge, vf_splat(0)));
        value = vf_add(value, vf_mul(edge, vf_splat(plane->normal[axis])));
        error = vf_add(error, vf_mul(magnitude, vf_splat(plane->error_weights[axis])));
    }
    return vf_add(value, vf_mul(error, vf_splat(sign)));
}

/* The lanes that may be inside every plane that has a bit in *crossing, and in *certain those that are. Clears the bits
 * of the planes that none of those lanes cross. */
BP_INLINE uint32_t lanes_in_convex(const bp_node *node, const bp_convex *convex, uint32_t *crossing,
                                   uint32_t *certain) {
    uint32_t lanes = 0;
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES) lanes |= vmask_bits(used_lanes(node, lane)) << lane;
    *certain = lanes;
    for (uint32_t rest = *crossing; rest && lanes; rest &= rest - 1) {
        const bp_rough_plane *plane = &convex->planes[bp_lowest_bit(rest)];
        uint32_t inside = 0;
        for (size_t lane = 0; lane < BP_FANOUT; lane += LANES) {
            lanes &= ~(vmask_bits(vf_at_most(plane_bound(node, lane, plane, 1), vf_splat(-FLT_MIN))) << lane);
            inside |= vmask_bits(vf_at_most(vf_splat(FLT_MIN), plane_bound(node, lane, plane, -1))) << lane;
        }
        *certain &= inside;
        if ((lanes & ~inside) == 0) *crossing &= ~(1U << bp_lowest_bit(rest));
    }
    return lanes;
}

#include "simd/flight_template.h"

#include "simd/fan_template.h"
#include "simd/stream_template.h"

#include "simd/ranking_template.h"
#include "simd/region_template.h"
