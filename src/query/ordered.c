/* The queries that give boxes in order of t or of distance. They walk the trees best first: a queue holds nodes and
 * boxes under lower bounds, and a box whose turn comes is measured exactly and queued again. */
#include "query/shapes.h"
#include "world/view.h"

#include <bp/query.h>

enum { QUEUE_ON_STACK = 256 };

/* An entry's order is its bound's bits << BOUND_SHIFT, then MEASURED and the id for a box that is ready to report. */
#define MEASURED ((uint64_t)1 << 32)
enum { BOUND_SHIFT = 33 };

typedef struct entry {
    uint64_t order;
    uint32_t index; /* a node, or a box's place in its leaf */
    uint16_t layer;
    uint16_t height; /* 0 for a box, 1 for a leaf, and so on */
} entry;

typedef struct walk walk;
struct walk {
    /* The lanes that may be within the limit, and a lower bound for each. */
    uint32_t (*bound)(const walk *query, const bp_node *node, float bounds[BP_FANOUT]);
    /* The exact value, or infinity for a miss. */
    double (*measure)(const walk *query, const bp_aabb *box);
    float limit;

    const bp_world *world;
    bp_view view;
    entry *queue; /* a binary heap */
    size_t count, capacity;
    bp_spare_block *block;
    entry on_stack[QUEUE_ON_STACK];
};

static uint64_t order_of(float bound) {
    uint32_t bits;
    memcpy(&bits, &bound, sizeof bits);
    return (uint64_t)bits << BOUND_SHIFT; /* this drops the sign, which only a zero can have */
}

static float bound_of(uint64_t order) {
    const uint32_t bits = (uint32_t)(order >> BOUND_SHIFT);
    float bound;
    memcpy(&bound, &bits, sizeof bound);
    return bound;
}

/* ---- The queue ---- */

static BP_NOINLINE bool grow_queue(walk *query) {
    const bool was_on_stack = !query->block;
    query->block = bp_world_borrow(query->world, query->block, 2 * query->capacity, sizeof(entry),
                                   was_on_stack ? 0 : query->count);
    if (!query->block) return false;
    query->queue = query->block->buffer.data;
    query->capacity = query->block->buffer.bytes / sizeof(entry);
    if (was_on_stack) memcpy(query->queue, query->on_stack, query->count * sizeof(entry));
    return true;
}

static void rise(entry *queue, size_t place, entry item) {
    for (; place > 0 && item.order < queue[(place - 1) / 2].order; place = (place - 1) / 2)
        queue[place] = queue[(place - 1) / 2];
    queue[place] = item;
}

static void push(walk *query, entry item) { rise(query->queue, query->count++, item); }

static entry pop(walk *query) {
    entry *queue = query->queue;
    const entry least = queue[0];
    const size_t count = --query->count;
    size_t gap = 0;
    for (size_t child = 1; child < count; child = 2 * gap + 1) {
        child += queue[child + 1].order < queue[child].order;
        if (child == count) break; /* the last entry, which is about to be placed anyway */
        queue[gap] = queue[child];
        gap = child;
    }
    rise(queue, gap, queue[count]);
    return least;
}

/* ---- The walk ---- */

/* Each step returns the best entry that it made, or this. That one is usually next, and then never enters the queue. */
static const entry no_entry = {UINT64_MAX, 0, 0, 0};

static entry child_entry(entry parent, const bp_node *node, const float bounds[BP_FANOUT], uint32_t lane) {
    const uint32_t index = parent.height == 1 ? parent.index * BP_FANOUT + lane : node->children[lane];
    return (entry){order_of(bounds[lane]), index, parent.layer, (uint16_t)(parent.height - 1)};
}

static entry open_node(walk *query, entry item) {
    const bp_layer *layer = &query->view.layers[item.layer];
    const bp_node *node = &layer->nodes[item.index];
    if (!bp_view_enters(&query->view, node)) return no_entry;
    float bounds[BP_FANOUT];
    uint32_t lanes = query->bound(query, node, bounds);
    if (!lanes) return no_entry;

    uint64_t best = UINT64_MAX;
    for (uint32_t rest = lanes; rest; rest &= rest - 1) {
        const uint64_t order_and_lane = order_of(bounds[bp_lowest_bit(rest)]) | bp_lowest_bit(rest);
        best = order_and_lane < best ? order_and_lane : best;
    }
    const uint32_t best_lane = (uint32_t)best % BP_FANOUT;
    if (item.height > 1) bp_view_prefetch(&query->view, &layer->nodes[node->children[best_lane]]);
    for (lanes ^= 1U << best_lane; lanes; lanes &= lanes - 1)
        push(query, child_entry(item, node, bounds, bp_lowest_bit(lanes)));
    return child_entry(item, node, bounds, best_lane);
}

static entry measure_box(const walk *query, entry item) {
    const bp_layer *layer = &query->view.layers[item.layer];
    const bp_node *leaf = &layer->nodes[item.index / BP_FANOUT];
    const uint32_t slot = leaf->children[item.index % BP_FANOUT];
    if (!bp_view_takes(&query->view, layer, slot)) return no_entry;
    const bp_aabb box = bp_node_box(leaf, item.index % BP_FANOUT);
    const double value = query->measure(query, &box);
    if (value == INFINITY || (value > FLT_MAX && query->limit < INFINITY)) return no_entry;
    item.order = order_of(value < FLT_MAX ? (float)value : FLT_MAX) | MEASURED | bp_view_id(&query->view, slot);
    return item;
}

static bp_status visit_in_order(walk *query, const bp_world *world, uint64_t mask, bp_hit_visitor visit, void *user) {
    if (!bp_view_open(&query->view, world, mask)) return BP_ERR_MEMORY;
    query->world = world;
    query->queue = query->on_stack;
    query->capacity = QUEUE_ON_STACK;
    query->count = 0;
    query->block = NULL;
    for (uint32_t layer = 0; layer < query->view.layer_count; layer++)
        push(query, (entry){0, query->view.layers[layer].root, (uint16_t)layer,
                            (uint16_t)(query->view.layers[layer].root_level + 1)});

    entry item = no_entry;
    for (;;) {
        if (query->count > 0 && query->queue[0].order < item.order) {
            if (item.order != no_entry.order) push(query, item);
            item = pop(query);
        }
        if (!(bound_of(item.order) <= query->limit)) break; /* the bound of no entry is NaN */
        if (query->count + BP_FANOUT > query->capacity && !grow_queue(query)) return BP_ERR_MEMORY;
        if (item.order & MEASURED) {
            query->limit = bp_min_float(query->limit, visit(user, (uint32_t)item.order, bound_of(item.order)));
            if (!(query->limit >= 0)) break;
            item = no_entry;
        } else {
            item = item.height == 0 ? measure_box(query, item) : open_node(query, item);
        }
    }
    if (query->block) bp_world_give_back(world, query->block);
    return BP_OK;
}

/* ---- Casts ---- */

typedef struct cast {
    walk base;
    bp_aabb moving;
    float direction[BP_AXES];
    bp_ray ray;
} cast;

static uint32_t bound_cast(const walk *query, const bp_node *node, float bounds[BP_FANOUT]) {
    return query->view.kernel->node_cast(node, &((const cast *)query)->ray, query->limit, bounds);
}

static double measure_cast(const walk *query, const bp_aabb *box) {
    const cast *self = (const cast *)query;
    return bp_time_of_impact(&self->moving, self->direction, box);
}

static void aim(bp_ray *ray, const bp_aabb *moving, const float direction[BP_AXES]) {
    const float slack = 8 * FLT_EPSILON;
    const float far_out = 0x1p100F; /* from beyond here a distance can overflow, so the axis is left unbounded */
    for (int axis = 0; axis < BP_AXES; axis++) {
        const bool backward = direction[axis] < 0;
        const size_t row = (size_t)axis * BP_FANOUT * sizeof(float);
        ray->near_row[axis] = (uint32_t)(row + (backward ? offsetof(bp_node, highs) : offsetof(bp_node, lows)));
        ray->far_row[axis] = (uint32_t)(row + (backward ? offsetof(bp_node, lows) : offsetof(bp_node, highs)));
        const bool in_range = moving->min[axis] > -far_out && moving->max[axis] < far_out;
        ray->near_origin[axis] = in_range ? (backward ? moving->min : moving->max)[axis] : NAN;
        ray->far_origin[axis] = in_range ? (backward ? moving->max : moving->min)[axis] : NAN;
        const float rate = direction[axis] == 0 ? INFINITY : 1 / direction[axis];
        ray->near_rate[axis] = direction[axis] == 0 ? rate : bp_clamp_float(rate, -FLT_MAX, FLT_MAX) * (1 - slack);
        ray->far_rate[axis] = rate * (1 + slack);
    }
}

bp_status BP_CALL bp_world_cast_box(const bp_world *world, const bp_aabb *box, const float direction[3], float max_t,
                                    uint64_t mask, bp_hit_visitor visit, void *user) {
    if (!world || !box || !direction || !visit) return BP_ERR_ARGUMENT;
    if (!bp_box_is_valid(box)) return BP_ERR_BOX;
    if (!bp_all_finite(box->min, BP_AXES) || !bp_all_finite(box->max, BP_AXES) || !bp_all_finite(direction, BP_AXES) ||
        !(max_t >= 0))
        return BP_ERR_ARGUMENT;
    cast query;
    query.base.bound = bound_cast;
    query.base.measure = measure_cast;
    query.base.limit = direction[0] == 0 && direction[1] == 0 && direction[2] == 0 ? 0 : max_t;
    query.moving = *box;
    memcpy(query.direction, direction, sizeof query.direction);
    aim(&query.ray, box, direction);
    return visit_in_order(&query.base, world, mask, visit, user);
}

bp_status BP_CALL bp_world_cast_ray(const bp_world *world, const float origin[3], const float direction[3], float max_t,
                                    uint64_t mask, bp_hit_visitor visit, void *user) {
    if (!origin || !bp_all_finite(origin, BP_AXES)) return BP_ERR_ARGUMENT;
    const bp_aabb point = {{origin[0], origin[1], origin[2]}, {origin[0], origin[1], origin[2]}};
    return bp_world_cast_box(world, &point, direction, max_t, mask, visit, user);
}

/* ---- Nearest ---- */

typedef struct nearest {
    walk base;
    const float *point;
    uint32_t *ids;
    float *distances;
    size_t wanted, found;
} nearest;

static uint32_t bound_distance(const walk *query, const bp_node *node, float bounds[BP_FANOUT]) {
    const uint32_t lanes =
        query->view.kernel->node_within(node, ((const nearest *)query)->point, query->limit * query->limit, bounds);
    for (uint32_t lane = 0; lane < BP_FANOUT; lane++) bounds[lane] = sqrtf(bounds[lane]);
    return lanes;
}

static double measure_distance(const walk *query, const bp_aabb *box) {
    const double squared = bp_squared_distance(box, ((const nearest *)query)->point);
    /* A box that lies at infinity is still among the nearest if there is no limit. */
    return squared < INFINITY ? sqrt(squared) : DBL_MAX;
}

static float BP_CALL take_nearest(void *user, uint32_t id, float distance) {
    nearest *query = user;
    query->ids[query->found] = id;
    if (query->distances) query->distances[query->found] = distance;
    return ++query->found < query->wanted ? INFINITY : -1;
}

bp_status BP_CALL bp_world_query_nearest(const bp_world *world, const float point[3], float max_distance, uint64_t mask,
                                         uint32_t *ids, float *distances, size_t k, size_t *count) {
    if (!world || !point || !count || (k > 0 && !ids) || !bp_all_finite(point, BP_AXES) || !(max_distance >= 0))
        return BP_ERR_ARGUMENT;
    nearest query;
    query.base.bound = bound_distance;
    query.base.measure = measure_distance;
    query.base.limit = max_distance;
    query.point = point;
    query.ids = ids;
    query.distances = distances;
    query.wanted = k;
    query.found = 0;
    const bp_status status = k > 0 ? visit_in_order(&query.base, world, mask, take_nearest, &query) : BP_OK;
    if (status == BP_OK) *count = query.found;
    return status;
}
