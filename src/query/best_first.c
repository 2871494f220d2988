/* This walk is several times slower than the kernels, and has none of their limits. It takes what they leave: a large
 * k, a cast through a heap of boxes, many ties, and whatever lies beyond a query's own piece of the mapping.
 *
 * Nodes and hits wait in two heaps, each by (distance, id). A node has the measure of a box that holds all below it,
 * and a hit is handed over once it ranks before every node. */
#include "query/best_first.h"

#include "query/equal_boxes.h"
#include "query/scratch.h"

enum { HEAP_ON_STACK = 96 };

typedef struct ranked_heap {
    bp_query_scratch room;
    size_t count;
} ranked_heap;

typedef struct best_first_walk {
    const bp_forest *forest;
    bp_hit_stream *stream;
    double settled;
    bp_aabb window;    /* the image of every hit that is still to come overlaps it */
    ranked_heap nodes; /* each with a listed node for its slot, and an id that none below it is less than */
    ranked_heap hits;
} best_first_walk;

/* ---- Heaps ---- */

static bool make_room_for_node(ranked_heap *heap) {
    return bp_scratch_reserve(&heap->room, heap->count + BP_FANOUT, sizeof(bp_ranked), heap->count);
}

static const bp_ranked *top_of(const ranked_heap *heap) { return heap->room.data; }

/* As bp_ranks_before, in fewer steps: the bits of distances that are not negative order as those do. */
BP_INLINE bool heaps_before(const bp_ranked *a, const bp_ranked *b) {
    uint64_t bits[2];
    memcpy(&bits[0], &a->distance, sizeof *bits);
    memcpy(&bits[1], &b->distance, sizeof *bits);
    return bits[0] < bits[1] + (a->id < b->id);
}

BP_INLINE void raise_from(bp_ranked *entries, size_t place, bp_ranked entry) {
    for (; place > 0 && heaps_before(&entry, &entries[(place - 1) / 2]); place = (place - 1) / 2)
        entries[place] = entries[(place - 1) / 2];
    entries[place] = entry;
}

BP_INLINE void push_entry(ranked_heap *heap, bp_ranked entry) { raise_from(heap->room.data, heap->count++, entry); }

/* The hole sinks to the bottom with no branch on the data, and the last entry seldom rises far from there. */
static bp_ranked pop_entry(ranked_heap *heap) {
    bp_ranked *entries = heap->room.data;
    const bp_ranked top = entries[0];
    const size_t count = --heap->count;
    size_t place = 0;
    for (size_t child = 1; child < count; child = 2 * place + 1) {
        child += heaps_before(&entries[child + 1], &entries[child]);
        if (child == count) break;
        entries[place] = entries[child];
        place = child;
    }
    raise_from(entries, place, entries[count]);
    return top;
}

/* ---- Nodes ---- */

/* From the images in one node back to boxes that hold what they stand for. */
typedef struct node_frame {
    bool is_in_one_piece;
    double origin[BP_AXES];
    double unit;      /* the inverse of the scale */
    double underflow; /* what the mapping may have lost to that */
} node_frame;

static node_frame frame_of(const bp_forest *forest, const bp_node *node) {
    node_frame frame;
    frame.is_in_one_piece = bp_mapping_origin_of(forest->mapping, &node->bounds, frame.origin);
    frame.unit = 1 / forest->mapping->scale;
    frame.underflow = frame.unit > 1 ? DBL_MIN * frame.unit : 0;
    return frame;
}

/* Each sum is rounded once, to a double, and so cannot pass an edge, which is one too. */
BP_INLINE bp_double_box box_of_lane(const bp_forest *forest, const node_frame *frame, const bp_node *node,
                                    uint32_t lane) {
    const bp_aabb image = bp_node_box(node, lane);
    if (!frame->is_in_one_piece) return bp_unmap_box(forest->mapping, &image);
    bp_double_box box;
    for (int axis = 0; axis < BP_AXES; axis++) {
        box.min[axis] = frame->origin[axis] + image.min[axis] * frame->unit - frame->underflow;
        box.max[axis] = frame->origin[axis] + image.max[axis] * frame->unit + frame->underflow;
    }
    return box;
}

/* No hit within the box that is still to come is nearer than this. */
BP_INLINE double measure_bounds(const best_first_walk *walk, const bp_double_box *box) {
    const bp_question *question = walk->stream->question;
    if (question->shape == BP_SHAPE_NEAREST) return bp_distance_to(question, box);
    const bp_times times = bp_times_in_box(question, box);
    return bp_exact_at_most(question, times.exit) * (1 + 0x1p-20) < walk->settled ? BP_MISS : times.entry;
}

/* The lanes in the window and the scope's space. */
BP_INLINE uint32_t lanes_to_measure(const best_first_walk *walk, const bp_node *node) {
    const uint16_t space = walk->stream->question->scope.space;
    uint32_t inside[BP_FANOUT];
    for (uint32_t lane = 0; lane < BP_FANOUT; lane++) {
        const bp_aabb image = bp_node_box(node, lane);
        inside[lane] = bp_boxes_overlap(&image, &walk->window) &
                       ((space == 0) | ((node->least_spaces[lane] <= space) & (space <= node->greatest_spaces[lane])));
    }
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < BP_FANOUT; lane++) lanes |= inside[lane] << lane;
    return lanes;
}

BP_INLINE void queue_node(best_first_walk *walk, uint32_t listed, const bp_double_box *box, uint32_t least_id) {
    const bp_ranked entry = {measure_bounds(walk, box), least_id, listed};
    if (entry.distance <= walk->stream->question->limit) push_entry(&walk->nodes, entry);
}

static void open_branch_in_double(best_first_walk *walk, const bp_node *node, uint32_t tree) {
    const uint32_t lanes = lanes_to_measure(walk, node);
    if (!lanes) return;
    const node_frame frame = frame_of(walk->forest, node);
    const bp_exact_table table = bp_exact_table_of(walk->forest, tree);
    for (uint32_t rest = lanes; rest; rest &= rest - 1) {
        const uint32_t lane = bp_lowest_bit(rest);
        const bp_exact_bounds *exact = bp_exact_bounds_of(table, node->children[lane]);
        const bp_double_box box = exact ? exact->box : box_of_lane(walk->forest, &frame, node, lane);
        queue_node(walk, node->children[lane] | tree << BP_TREE_SHIFT, &box, exact ? exact->least_id : 0);
    }
}

/* Puts a node back with its exact bounds, if it turns out to hold equal boxes. */
static bool requeue_equal_boxes(best_first_walk *walk, uint32_t listed) {
    const uint32_t tree = listed >> BP_TREE_SHIFT;
    const uint32_t index = listed ^ tree << BP_TREE_SHIFT;
    if (bp_exact_bounds_of(bp_exact_table_of(walk->forest, tree), index) ||
        !bp_note_equal_boxes(walk->forest, tree, index))
        return false;
    const bp_exact_bounds *exact = bp_exact_bounds_of(bp_exact_table_of(walk->forest, tree), index);
    queue_node(walk, listed, &exact->box, exact->least_id);
    return true;
}

static void open_leaf_in_double(best_first_walk *walk, const bp_node *leaf) {
    const bp_forest *forest = walk->forest;
    const bp_question *question = walk->stream->question;
    const uint32_t lanes = lanes_to_measure(walk, leaf);
    bp_prefetch_lanes(forest, leaf, lanes);
    for (uint32_t rest = lanes; rest; rest &= rest - 1) {
        const uint32_t lane = bp_lowest_bit(rest);
        bp_ranked hit;
        if (bp_scope_sees_lane(&question->scope, forest, leaf, lane) &&
            bp_rank_lane(forest, question, question->shape != BP_SHAPE_NEAREST, leaf, lane, &hit) &&
            bp_ranks_before(&walk->stream->last, &hit))
            push_entry(&walk->hits, hit);
    }
}

/* Returns false without memory. */
static bool open_first_node(best_first_walk *walk) {
    const bp_ranked entry = pop_entry(&walk->nodes);
    const bp_node *node = bp_listed_node(walk->forest, entry.slot);
    BP_COUNT(bp_query_counts.nodes, 1);
    if (!bp_scope_may_see(&walk->stream->question->scope, node) || requeue_equal_boxes(walk, entry.slot)) return true;
    if (!make_room_for_node(node->level > 0 ? &walk->nodes : &walk->hits)) return false;
    if (node->level > 0)
        open_branch_in_double(walk, node, entry.slot >> BP_TREE_SHIFT);
    else
        open_leaf_in_double(walk, node);
    return true;
}

static bool walk_to_end(best_first_walk *walk) {
    for (;;) {
        const bool has_node = walk->nodes.count > 0 && top_of(&walk->nodes)->distance <= walk->stream->question->limit;
        if (walk->hits.count > 0 && (!has_node || bp_ranks_before(top_of(&walk->hits), top_of(&walk->nodes)))) {
            const bp_ranked hit = pop_entry(&walk->hits);
            if (!bp_stream_offer(walk->stream, &hit)) return true;
        } else if (!has_node) {
            return true;
        } else if (!open_first_node(walk)) {
            return false;
        }
    }
}

/* The image of what a query sweeps from `settled` to its limit, with room for the rounding of all that. A time
 * just below 0 can underflow to a hit. */
static bp_aabb window_of(const bp_mapping *mapping, const bp_question *question, double settled) {
    const double earliest = bp_min_double(bp_max_double(settled * (1 - 0x1p-20) - 0x1p-149, -DBL_MIN), 0x1p500);
    const double latest = bp_exact_at_most(question, question->limit) * (1 + 0x1p-20);
    bp_double_box swept = question->box;
    for (int axis = 0; axis < BP_AXES; axis++) {
        double least = -latest;
        double most = latest;
        if (question->shape != BP_SHAPE_NEAREST) {
            const double direction = question->direction[axis];
            const double soonest = bp_min_double(earliest * fabs(direction), DBL_MAX / 4);
            const double farthest = direction != 0 ? latest * fabs(direction) + DBL_MIN : 0;
            least = direction < 0 ? -farthest : soonest;
            most = direction < 0 ? -soonest : farthest;
        }
        swept.min[axis] += least;
        swept.max[axis] += most;
    }
    return bp_map_box(mapping, &swept);
}

bool bp_walk_best_first(const bp_forest *forest, bp_hit_stream *stream, double settled) {
    bp_ranked nodes[HEAP_ON_STACK];
    bp_ranked hits[HEAP_ON_STACK];
    best_first_walk walk = {forest,
                            stream,
                            settled,
                            window_of(forest->mapping, stream->question, settled),
                            {{forest->world, nodes, sizeof nodes, NULL}, 0},
                            {{forest->world, hits, sizeof hits, NULL}, 0}};
    for (uint32_t tree = 0; tree < BP_FOREST_TREES; tree++)
        if (forest->categories[tree] & stream->question->scope.mask)
            push_entry(&walk.nodes, (bp_ranked){0, 0, forest->roots[tree] | tree << BP_TREE_SHIFT});
    const bool had_memory = walk_to_end(&walk);
    bp_scratch_release(&walk.hits.room);
    bp_scratch_release(&walk.nodes.room);
    return had_memory;
}
