/* The search for every box in one region: a box, a sphere or planes. */
#ifndef BP_QUERY_REGION_H
#define BP_QUERY_REGION_H

#include "query/polytope.h"
#include "query/scratch.h"

typedef enum bp_region_walk { BP_BY_BOX, BP_BY_OUTER_BOX, BP_BY_SPHERE, BP_BY_PLANES } bp_region_walk;

/* The caller fills in the question, and for planes the polytope. */
typedef struct bp_region_query {
    bp_question question;
    const bp_forest *forest;
    const bp_query_kernel *kernel;
    bp_region_walk by;
    bp_region_image image;
    bp_walk walk;
    bp_polytope polytope;
} bp_region_query;

/* Chooses the walk and maps the question for it. */
void bp_region_begin(bp_region_query *region, const bp_forest *forest);

/* Begins with no question but a box among the trees' floats, which settle every lane. */
BP_INLINE void bp_region_begin_in_floats(bp_region_query *region, const bp_forest *forest, const bp_aabb *box,
                                         const bp_scope *scope) {
    region->question.scope = *scope;
    region->question.skip_count = 0;
    region->question.flags = 0;
    region->forest = forest;
    region->by = BP_BY_BOX;
    region->image.outer = *box;
    region->walk.is_paused = false;
}

/* Leaves the next slots in walk.slots, and returns their number. It pauses once it has `enough`. */
BP_INLINE size_t bp_region_next_slots(bp_region_query *region, size_t enough) {
    const bp_forest *forest = region->forest;
    const bp_query_kernel *kernel = region->kernel;
    const bp_scope *scope = &region->question.scope;
    bp_walk *walk = &region->walk;
    walk->enough = enough;
    if (region->by == BP_BY_BOX) return kernel->in_box(forest, scope, &region->image.outer, walk);
    if (region->by == BP_BY_OUTER_BOX) return kernel->in_outer_box(forest, &region->image, walk);
    if (region->by == BP_BY_SPHERE) return kernel->in_sphere(forest, &region->image, walk);
    return region->polytope.is_empty ? 0 : kernel->in_convex(forest, scope, &region->polytope.rough, walk);
}

/* Turns the slots into ids, drops those that are skipped, and returns how many are left. */
BP_INLINE size_t bp_region_name_slots(bp_region_query *region, size_t count) {
    uint32_t *slots = region->walk.slots;
    const uint32_t *ids = region->forest->ids;
    for (size_t i = 0; ids && i < count; i++) slots[i] = ids[slots[i]];
    if (!BP_UNLIKELY(region->question.skip_count > 0)) return count;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        slots[kept] = slots[i];
        kept += !bp_is_skipped(&region->question, slots[i]);
    }
    return kept;
}

/* There may be more while the walk is paused, also after none. */
BP_INLINE size_t bp_region_next_ids(bp_region_query *region, size_t enough) {
    return bp_region_name_slots(region, bp_region_next_slots(region, enough));
}

enum { BP_FEW_IDS = 6 };

/* For so few, this costs less than the calls that copy and sort. */
BP_INLINE void bp_store_few_in_order(uint32_t *to, const uint32_t *ids, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t id = ids[i];
        size_t rank = 0;
        for (size_t other = 0; other < count && other < BP_FEW_IDS; other++) rank += ids[other] < id;
        to[rank] = id;
    }
}

/* Appends the ids that the question's flags and max_hits ask for to a list of *used words. False without memory. */
bool bp_region_list(bp_region_query *region, size_t max_hits, bp_query_scratch *list, size_t *used);

/* Hands over all of the ids, some at a time, until `take` returns false. */
BP_INLINE void bp_region_visit(bp_region_query *region, bool (*take)(void *taker, const uint32_t *ids, size_t count),
                               void *taker) {
    size_t enough = 8; /* so that a visit which stops at once has not paid for more */
    do {
        const size_t found = bp_region_next_ids(region, enough);
        if (found > 0 && !take(taker, region->walk.slots, found)) break;
        enough = BP_WALK_MOST;
    } while (region->walk.is_paused);
}

#endif
