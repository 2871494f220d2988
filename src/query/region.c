/* The queries that list every box in a region: a box, a sphere, or planes. */
#include "query/shapes.h"
#include "sort/sort.h"
#include "world/view.h"

#include <bp/query.h>

typedef struct region region;
struct region {
    /* The lanes of a node that may meet the region; in a leaf, those that do. A bit is set in *open for each plane that
     * the node's entries may cross, and the function may clear some for the node's children. */
    uint32_t (*test)(const region *shape, const bp_node *node, bool is_leaf, uint32_t *open);
    bp_view view;
    uint32_t *ids;
    size_t capacity, found;
};

static void collect(region *shape, const bp_layer *layer, const bp_node *node, uint32_t level, uint32_t open) {
    const bp_view *view = &shape->view;
    if (!bp_view_enters(view, node)) return;
    uint32_t lanes = shape->test(shape, node, level == 0, &open);
    if (level > 0) {
        for (uint32_t rest = lanes; rest; rest &= rest - 1)
            bp_view_prefetch(view, &layer->nodes[node->children[bp_lowest_bit(rest)]]);
        for (; lanes; lanes &= lanes - 1)
            collect(shape, layer, &layer->nodes[node->children[bp_lowest_bit(lanes)]], level - 1, open);
        return;
    }
    for (; lanes; lanes &= lanes - 1) {
        const uint32_t slot = node->children[bp_lowest_bit(lanes)];
        if (!bp_view_takes(view, layer, slot)) continue;
        if (shape->found < shape->capacity) shape->ids[shape->found] = bp_view_id(view, slot);
        shape->found++;
    }
}

static bool can_answer(const bp_world *world, const uint32_t *ids, size_t capacity, const size_t *count) {
    return world && count && (ids || capacity == 0);
}

static bp_status answer(region *shape, uint32_t open, const bp_world *world, uint64_t mask, uint32_t *ids,
                        size_t capacity, size_t *count) {
    if (!bp_view_open(&shape->view, world, mask)) return BP_ERR_MEMORY;
    shape->ids = ids;
    shape->capacity = capacity;
    shape->found = 0;
    for (const bp_layer *layer = shape->view.layers; layer < shape->view.layers + shape->view.layer_count; layer++)
        collect(shape, layer, &layer->nodes[layer->root], layer->root_level, open);
    *count = shape->found;
    if (shape->found > capacity) return BP_ERR_LIMIT;
    bp_sort_ids(ids, shape->found);
    return BP_OK;
}

/* ---- Box ---- */

typedef struct box_region {
    region base;
    const bp_aabb *box;
} box_region;

static uint32_t test_box(const region *shape, const bp_node *node, bool is_leaf, uint32_t *open) {
    (void)is_leaf;
    (void)open;
    return shape->view.kernel->node_overlapping(node, ((const box_region *)shape)->box);
}

bp_status BP_CALL bp_world_query_box(const bp_world *world, const bp_aabb *box, uint64_t mask, uint32_t *ids,
                                     size_t capacity, size_t *count) {
    if (!can_answer(world, ids, capacity, count) || !box) return BP_ERR_ARGUMENT;
    if (!bp_box_is_valid(box)) return BP_ERR_BOX;
    box_region shape;
    shape.base.test = test_box;
    shape.box = box;
    return answer(&shape.base, 0, world, mask, ids, capacity, count);
}

/* ---- Sphere ---- */

typedef struct sphere_region {
    region base;
    const float *centre;
    double squared_radius;
    float limit;
} sphere_region;

static uint32_t test_sphere(const region *shape, const bp_node *node, bool is_leaf, uint32_t *open) {
    (void)open;
    const sphere_region *sphere = (const sphere_region *)shape;
    float squares[BP_FANOUT];
    uint32_t lanes = shape->view.kernel->node_within(node, sphere->centre, sphere->limit, squares);
    for (uint32_t rest = is_leaf ? lanes : 0; rest; rest &= rest - 1) {
        const uint32_t lane = bp_lowest_bit(rest);
        const bp_aabb box = bp_node_box(node, lane);
        lanes ^= (uint32_t)(bp_squared_distance(&box, sphere->centre) > sphere->squared_radius) << lane;
    }
    return lanes;
}

bp_status BP_CALL bp_world_query_sphere(const bp_world *world, const float center[3], float radius, uint64_t mask,
                                        uint32_t *ids, size_t capacity, size_t *count) {
    if (!can_answer(world, ids, capacity, count) || !center || !bp_all_finite(center, BP_AXES) || !(radius >= 0))
        return BP_ERR_ARGUMENT;
    sphere_region shape = {
        {.test = test_sphere}, center, (double)radius * radius * (1 + 8 * DBL_EPSILON), radius * radius};
    return answer(&shape.base, 0, world, mask, ids, capacity, count);
}

/* ---- Planes ---- */

typedef struct convex_region {
    region base;
    uint32_t count;
    bool is_empty;
    bp_half_space exact[BP_MAX_PLANES];
    bp_float_plane rough[BP_MAX_PLANES];
} convex_region;

static uint32_t test_planes(const region *shape, const bp_node *node, bool is_leaf, uint32_t *open) {
    const convex_region *convex = (const convex_region *)shape;
    uint32_t lanes = convex->is_empty ? 0 : (1U << node->count) - 1;
    uint32_t inside_all = lanes;
    for (uint32_t planes = *open; planes && lanes; planes &= planes - 1) {
        const uint32_t plane = bp_lowest_bit(planes);
        const bp_plane_sides sides = shape->view.kernel->node_sides(node, &convex->rough[plane]);
        lanes &= ~sides.outside;
        inside_all &= sides.inside;
        if ((lanes & ~sides.inside) == 0) *open &= ~(1U << plane);
    }
    for (uint32_t rest = is_leaf ? lanes & ~inside_all : 0; rest; rest &= rest - 1) {
        const uint32_t lane = bp_lowest_bit(rest);
        const bp_aabb box = bp_node_box(node, lane);
        lanes ^= (uint32_t)!bp_box_meets_half_spaces(&box, convex->exact, convex->count) << lane;
    }
    return lanes;
}

/* Takes x, y, z and the offset. */
static void add_plane(convex_region *convex, const double plane[4]) {
    const double largest = fmax(fabs(plane[0]), fmax(fabs(plane[1]), fabs(plane[2])));
    if (largest == 0) {
        convex->is_empty |= plane[3] < 0;
        return;
    }
    bp_half_space *exact = &convex->exact[convex->count];
    bp_float_plane *rough = &convex->rough[convex->count++];
    const double shrink = 0.125; /* so that no sum of floats overflows */
    const float error = 8 * FLT_EPSILON;
    for (int axis = 0; axis < BP_AXES; axis++) {
        exact->normal[axis] = plane[axis] / largest;
        rough->normal[axis] = (float)(shrink * exact->normal[axis]);
        rough->error_weights[axis] = fabsf(rough->normal[axis]) * error + (plane[axis] != 0 ? FLT_MIN : 0);
    }
    exact->offset = plane[3] / largest;
    /* An offset that float cannot hold leaves every decision to the exact test. */
    rough->offset = fabs(exact->offset) <= FLT_MAX ? (float)(shrink * exact->offset) : NAN;
    rough->error_offset = fabsf(rough->offset) * error;
}

static void begin_planes(convex_region *convex) {
    convex->base.test = test_planes;
    convex->count = 0;
    convex->is_empty = false;
}

static uint32_t all_planes(const convex_region *convex) { return (uint32_t)(((uint64_t)1 << convex->count) - 1); }

bp_status BP_CALL bp_world_query_planes(const bp_world *world, const bp_plane *planes, size_t plane_count,
                                        uint64_t mask, uint32_t *ids, size_t capacity, size_t *count) {
    if (plane_count > BP_MAX_PLANES) return BP_ERR_LIMIT;
    if (!can_answer(world, ids, capacity, count) || (plane_count > 0 && !planes)) return BP_ERR_ARGUMENT;
    convex_region shape;
    begin_planes(&shape);
    for (size_t i = 0; i < plane_count; i++) {
        const float *normal = planes[i].normal;
        if (!bp_all_finite(normal, BP_AXES) || !bp_is_finite(planes[i].offset)) return BP_ERR_ARGUMENT;
        add_plane(&shape, (const double[]){normal[0], normal[1], normal[2], planes[i].offset});
    }
    return answer(&shape.base, all_planes(&shape), world, mask, ids, capacity, count);
}

/* The planes come from the rows in double precision. cglm's are in float, and know only one depth convention. */
bp_status BP_CALL bp_world_query_frustum(const bp_world *world, const float view_projection[16], uint32_t depth,
                                         uint64_t mask, uint32_t *ids, size_t capacity, size_t *count) {
    enum { Z_ROW = 2, W_ROW = 3 };
    if (!can_answer(world, ids, capacity, count) || !view_projection || !bp_all_finite(view_projection, 16) ||
        depth > BP_DEPTH_ZERO_TO_ONE)
        return BP_ERR_ARGUMENT;
    convex_region shape;
    begin_planes(&shape);
    for (int row = 0; row < W_ROW; row++) {
        const double least_over_w = row == Z_ROW && depth == BP_DEPTH_ZERO_TO_ONE ? 0 : -1;
        double above_least[4];
        double below_w[4];
        for (int column = 0; column < 4; column++) {
            const double w = view_projection[4 * column + W_ROW];
            above_least[column] = view_projection[4 * column + row] - least_over_w * w;
            below_w[column] = w - view_projection[4 * column + row];
        }
        add_plane(&shape, above_least);
        add_plane(&shape, below_w);
    }
    return answer(&shape.base, all_planes(&shape), world, mask, ids, capacity, count);
}
