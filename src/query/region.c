/* The single queries for every box in a region: a box, a sphere, planes, or the reach of one box. The ids go to an
 * array or to a visitor. */
#include "base/float_mode.h"
#include "query/checks.h"
#include "query/polytope.h"
#include "query/view.h"
#include "sort/sort.h"

enum {
    FIRST_BATCH = 8, /* of a visit, so that one which stops there has not paid for more */
    FEW_IDS = 6      /* are put in order as they are stored */
};

typedef enum region_kind { BOX_REGION, SPHERE_REGION, PLANES_REGION, FRUSTUM_REGION, PARTNERS_REGION } region_kind;

/* A region as the caller gave it. */
typedef struct region_request {
    region_kind kind;
    const void *shape;
    size_t detail; /* the number of planes, the depth convention, or an id */
} region_request;

/* A region that is being walked. */
typedef struct region_search {
    const bp_world *world;
    bp_scope scope;
    bp_forest forest;
    bp_aabb box;
    bp_sphere sphere;
    uint32_t asker; /* the slot whose partners are wanted */
    bp_walk walk;
    bp_polytope polytope;
} region_search;

/* ---- The walk. Each function is inlined for the box alone, and once more for all the other kinds. ---- */

static bp_status prepare_partners(region_search *search, uint32_t id) {
    search->asker = bp_view_slot(search->world, id);
    if (search->asker == BP_NO_SLOT) return BP_ERR_ID;
    const bp_filter *filter = bp_view_filter(search->world, search->asker);
    search->scope = (bp_scope){filter->mask, filter->group, filter->space, 0};
    search->box = bp_view_reach(search->world, search->asker);
    return BP_OK;
}

/* Checks a region and copies it, since a visitor may change the caller's. */
BP_INLINE bp_status prepare_region(region_search *search, region_request asked) {
    if (asked.kind == PARTNERS_REGION) return prepare_partners(search, (uint32_t)asked.detail);
    if (asked.kind == PLANES_REGION) return bp_polytope_of_planes(&search->polytope, asked.shape, asked.detail);
    if (!asked.shape) return BP_ERR_ARGUMENT;
    if (asked.kind == FRUSTUM_REGION)
        return bp_polytope_of_frustum(&search->polytope, asked.shape, (uint32_t)asked.detail);
    if (asked.kind == SPHERE_REGION) {
        search->sphere = *(const bp_sphere *)asked.shape;
        return bp_sphere_is_usable(&search->sphere) ? BP_OK : BP_ERR_ARGUMENT;
    }
    const bp_aabb *box = asked.shape;
    if (!bp_box_is_valid(box)) return BP_ERR_BOX;
    search->box = *box;
    return BP_OK;
}

BP_INLINE bp_status begin_region(region_search *search, const bp_world *world, region_request asked, bp_scope scope,
                                 size_t enough) {
    search->world = world;
    search->scope = scope;
    bp_walk_begin(&search->walk, enough);
    const bp_status status = prepare_region(search, asked);
    if (status != BP_OK) return status;
    if (asked.kind == PARTNERS_REGION) scope = search->scope;
    return bp_view_forest(&search->forest, world, &scope, true) ? BP_OK : BP_ERR_MEMORY;
}

static size_t keep_partners(region_search *search, size_t count) {
    uint32_t *slots = search->walk.slots;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        slots[kept] = slots[i];
        kept += slots[i] != search->asker && bp_view_would_pair(search->world, search->asker, slots[i]);
    }
    return kept;
}

/* Leaves the next ids in walk.slots, and returns their number. There are more while the walk is paused. */
BP_INLINE size_t next_ids(region_search *search, region_kind kind) {
    const bp_query_kernel *kernel = bp_view_kernel(search->world, 1);
    const bp_forest *forest = &search->forest;
    bp_walk *walk = &search->walk;
    size_t count = 0;
    if (kind == BOX_REGION || kind == PARTNERS_REGION)
        count = kernel->in_box(forest, &search->scope, &search->box, walk);
    else if (kind == SPHERE_REGION)
        count = kernel->in_sphere(forest, &search->scope, &search->sphere, walk);
    else if (!search->polytope.is_empty)
        count = kernel->in_convex(forest, &search->scope, &search->polytope.rough, walk);
    if (kind == PARTNERS_REGION) count = keep_partners(search, count);
    for (size_t i = 0; forest->ids && i < count; i++) walk->slots[i] = forest->ids[walk->slots[i]];
    return count;
}

/* ---- Into an array ---- */

/* Takes over from the first `found` ids. */
static BP_NOINLINE bp_status list_many(region_search *search, region_kind kind, size_t found, uint32_t *ids,
                                       size_t capacity, size_t *count) {
    size_t total = 0;
    for (;; found = next_ids(search, kind)) {
        if (found > 0 && total + found <= capacity) memcpy(ids + total, search->walk.slots, found * sizeof *ids);
        total += found;
        if (!search->walk.is_paused) break;
    }
    *count = total;
    if (total > capacity) return BP_ERR_LIMIT;
    bp_sort_ids(ids, total);
    return BP_OK;
}

BP_INLINE bp_status list_ids(const bp_world *world, region_request asked, uint64_t mask, uint32_t *ids, size_t capacity,
                             size_t *count) {
    if (!world || !count || (!ids && capacity > 0)) return BP_ERR_ARGUMENT;
    region_search search;
    const bp_status status = begin_region(&search, world, asked, (bp_scope){mask, 0, 0, 0}, BP_WALK_MOST);
    if (status != BP_OK) return status;
    const size_t found = next_ids(&search, asked.kind);
    if (found > FEW_IDS || found > capacity || search.walk.is_paused)
        return list_many(&search, asked.kind, found, ids, capacity, count);
    for (size_t i = 0; i < found; i++) {
        const uint32_t id = search.walk.slots[i];
        size_t rank = 0;
        for (size_t other = 0; other < found && other < FEW_IDS; other++) rank += search.walk.slots[other] < id;
        ids[rank] = id;
    }
    *count = found;
    return BP_OK;
}

static BP_NOINLINE bp_status list_box(const bp_world *world, const bp_aabb *box, uint64_t mask, uint32_t *ids,
                                      size_t capacity, size_t *count) {
    return list_ids(world, (region_request){BOX_REGION, box, 0}, mask, ids, capacity, count);
}

static BP_NOINLINE bp_status list_other(const bp_world *world, const region_request *asked, uint64_t mask,
                                        uint32_t *ids, size_t capacity, size_t *count) {
    return list_ids(world, *asked, mask, ids, capacity, count);
}

BP_INLINE bp_status list_region(const bp_world *world, region_request asked, uint64_t mask, uint32_t *ids,
                                size_t capacity, size_t *count) {
    const bool switched = bp_mode_enter();
    const bp_status status = asked.kind == BOX_REGION ? list_box(world, asked.shape, mask, ids, capacity, count)
                                                      : list_other(world, &asked, mask, ids, capacity, count);
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_world_query_box(const bp_world *world, const bp_aabb *box, uint64_t mask, uint32_t *ids,
                                     size_t capacity, size_t *count) {
    return list_region(world, (region_request){BOX_REGION, box, 0}, mask, ids, capacity, count);
}

bp_status BP_CALL bp_world_query_sphere(const bp_world *world, const float center[3], float radius, uint64_t mask,
                                        uint32_t *ids, size_t capacity, size_t *count) {
    if (!center) return BP_ERR_ARGUMENT;
    const bp_sphere sphere = {{center[0], center[1], center[2]}, radius};
    return list_region(world, (region_request){SPHERE_REGION, &sphere, 0}, mask, ids, capacity, count);
}

bp_status BP_CALL bp_world_query_planes(const bp_world *world, const bp_plane *planes, size_t plane_count,
                                        uint64_t mask, uint32_t *ids, size_t capacity, size_t *count) {
    if (plane_count > BP_MAX_PLANES) return BP_ERR_LIMIT;
    return list_region(world, (region_request){PLANES_REGION, planes, plane_count}, mask, ids, capacity, count);
}

bp_status BP_CALL bp_world_query_frustum(const bp_world *world, const float view_projection[16], uint32_t depth,
                                         uint64_t mask, uint32_t *ids, size_t capacity, size_t *count) {
    return list_region(world, (region_request){FRUSTUM_REGION, view_projection, depth}, mask, ids, capacity, count);
}

bp_status BP_CALL bp_world_partners(const bp_world *world, uint32_t id, uint32_t *ids, size_t capacity, size_t *count) {
    return list_region(world, (region_request){PARTNERS_REGION, NULL, id}, 0, ids, capacity, count);
}

/* ---- To a visitor ---- */

static BP_NOINLINE bool call_id_visitor(bp_id_visitor visit, void *user, const uint32_t *ids, size_t count) {
    const bool suspended = bp_mode_suspend();
    const int goes_on = visit(user, ids, count);
    bp_mode_resume(suspended);
    return goes_on != 0;
}

BP_INLINE bp_status visit_ids(const bp_world *world, region_request asked, const bp_scope *scope, bp_id_visitor visit,
                              void *user) {
    if (!world || !visit || !bp_checked_scope(scope)) return BP_ERR_ARGUMENT;
    region_search search;
    const bp_status status = begin_region(&search, world, asked, *bp_checked_scope(scope), FIRST_BATCH);
    if (status != BP_OK) return status;
    do {
        const size_t found = next_ids(&search, asked.kind);
        if (found > 0 && !call_id_visitor(visit, user, search.walk.slots, found)) break;
        search.walk.enough = BP_WALK_MOST;
    } while (search.walk.is_paused);
    return BP_OK;
}

static BP_NOINLINE bp_status visit_box(const bp_world *world, const bp_aabb *box, const bp_scope *scope,
                                       bp_id_visitor visit, void *user) {
    return visit_ids(world, (region_request){BOX_REGION, box, 0}, scope, visit, user);
}

static BP_NOINLINE bp_status visit_other(const bp_world *world, const region_request *asked, const bp_scope *scope,
                                         bp_id_visitor visit, void *user) {
    return visit_ids(world, *asked, scope, visit, user);
}

BP_INLINE bp_status visit_region(const bp_world *world, region_request asked, const bp_scope *scope,
                                 bp_id_visitor visit, void *user) {
    const bool switched = bp_mode_enter();
    const bp_status status = asked.kind == BOX_REGION ? visit_box(world, asked.shape, scope, visit, user)
                                                      : visit_other(world, &asked, scope, visit, user);
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_world_visit_box(const bp_world *world, const bp_aabb *box, const bp_scope *scope,
                                     bp_id_visitor visit, void *user) {
    return visit_region(world, (region_request){BOX_REGION, box, 0}, scope, visit, user);
}

bp_status BP_CALL bp_world_visit_sphere(const bp_world *world, const bp_sphere *sphere, const bp_scope *scope,
                                        bp_id_visitor visit, void *user) {
    return visit_region(world, (region_request){SPHERE_REGION, sphere, 0}, scope, visit, user);
}

bp_status BP_CALL bp_world_visit_planes(const bp_world *world, const bp_plane *planes, size_t plane_count,
                                        const bp_scope *scope, bp_id_visitor visit, void *user) {
    return visit_region(world, (region_request){PLANES_REGION, planes, plane_count}, scope, visit, user);
}

bp_status BP_CALL bp_world_visit_frustum(const bp_world *world, const float view_projection[16], uint32_t depth,
                                         const bp_scope *scope, bp_id_visitor visit, void *user) {
    return visit_region(world, (region_request){FRUSTUM_REGION, view_projection, depth}, scope, visit, user);
}
