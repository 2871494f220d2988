/* This walk is several times slower than the kernels, and has none of their limits. It takes what they leave: a large
 * k, a cast through a heap of boxes, many ties, and whatever lies beyond a query's own piece of the mapping.
 *
 * Nodes and hits wait in two heaps, each by (distance, id). A node has the measure of a box that holds all below it,
 * and a hit is handed over once it ranks before every node. */
#include "query/best_first.h"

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
    ranked_heap nodes; /* each with a listed node for its slot, and an id that none below it is less than */
    ranked_heap hits;
} best_first_walk;

/* ---- Heaps ---- */

static bool make_room_for_node(ranked_heap *heap) {
    return bp_scratch_reserve(&heap->room, heap->count + BP_FANOUT, sizeof(bp_ranked), heap->count);
}

static const bp_ranked *top_of(const ranked_heap *heap) { return heap->room.data; }

BP_INLINE void raise_from(bp_ranked *entries, size_t place, bp_ranked entry) {
    for (; place > 0 && bp_ranks_before(&entry, &entries[(place - 1) / 2]); place = (place - 1) / 2)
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
        child += bp_ranks_before(&entries[child + 1], &entries[child]);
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
    double unit;                                      /* the inverse of the scale */
    double low_origin[BP_AXES], high_origin[BP_AXES]; /* apart by what the mapping may have lost to underflow */
} node_frame;

static node_frame frame_of(const bp_forest *forest, const bp_node *node) {
    node_frame frame = {.unit = 1 / forest->mapping->scale};
    double origin[BP_AXES];
    frame.is_in_one_piece = bp_mapping_origin_of(forest->mapping, &node->bounds, origin);
    const double underflow = frame.unit > 1 ? DBL_MIN * frame.unit : 0;
    for (int axis = 0; axis < BP_AXES; axis++) {
        frame.low_origin[axis] = origin[axis] - underflow;
        frame.high_origin[axis] = origin[axis] + underflow;
    }
    return frame;
}

/* Each sum is rounded once, to a double, and so cannot pass an edge, which is one too. */
BP_INLINE bp_double_box box_of_lane(const bp_forest *forest, const node_frame *frame, const bp_node *node,
                                    uint32_t lane) {
    const bp_aabb image = bp_node_box(node, lane);
    if (!frame->is_in_one_piece) return bp_unmap_box(forest->mapping, &image);
    bp_double_box box;
    for (int axis = 0; axis < BP_AXES; axis++) {
        box.min[axis] = frame->low_origin[axis] + image.min[axis] * frame->unit;
        box.max[axis] = frame->high_origin[axis] + image.max[axis] * frame->unit;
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

BP_INLINE bool is_in_space(const bp_node *node, uint32_t lane, uint16_t space) {
    return space == 0 || (node->least_spaces[lane] <= space && space <= node->greatest_spaces[lane]);
}

static void open_branch_in_double(best_first_walk *walk, const bp_node *node, uint32_t tree) {
    const bp_question *question = walk->stream->question;
    const node_frame frame = frame_of(walk->forest, node);
    for (uint32_t lane = 0; lane < node->count; lane++) {
        if (!is_in_space(node, lane, question->scope.space)) continue;
        const bp_double_box box = box_of_lane(walk->forest, &frame, node, lane);
        const bp_ranked child = {measure_bounds(walk, &box), 0, node->children[lane] | tree << BP_TREE_SHIFT};
        if (child.distance <= question->limit) push_entry(&walk->nodes, child);
    }
}

static void open_leaf_in_double(best_first_walk *walk, const bp_node *leaf) {
    const bp_forest *forest = walk->forest;
    const bp_question *question = walk->stream->question;
    for (uint32_t lane = 0; forest->doubles && lane < leaf->count; lane++)
        bp_prefetch_double_box(&forest->doubles[leaf->children[lane]]);
    for (uint32_t lane = 0; lane < leaf->count; lane++) {
        bp_ranked hit;
        if (is_in_space(leaf, lane, question->scope.space) &&
            bp_scope_sees_lane(&question->scope, forest, leaf, lane) &&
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
    if (!bp_scope_may_see(&walk->stream->question->scope, node)) return true;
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

bool bp_walk_best_first(const bp_forest *forest, bp_hit_stream *stream, double settled) {
    bp_ranked nodes[HEAP_ON_STACK];
    bp_ranked hits[HEAP_ON_STACK];
    best_first_walk walk = {forest,
                            stream,
                            settled,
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
