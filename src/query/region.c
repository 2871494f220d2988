/* The single queries for every box in a region: a box, a sphere, planes, or the reach of one box. The ids go to an
 * array or to a visitor. */
#include "base/float_mode.h"
#include "query/checks.h"
#include "query/polytope.h"
#include "query/view.h"
#include "sort/sort.h"

/* A visitor's first batch is small, so that one which stops there has not paid for more. */
enum { FIRST_BATCH = 8 };

typedef struct answer {
    bp_sink sink;
    bp_forest forest;
    const bp_world *world;
    uint32_t *ids;
    size_t capacity, found;
    uint32_t asker; /* the slot whose partners are wanted */
    bp_id_visitor visit;
    void *user;
} answer;

/* ---- Where the ids go ---- */

BP_INLINE bool store_ids(bp_sink *sink, size_t count) {
    answer *to = (answer *)sink;
    const uint32_t *names = to->forest.ids;
    const size_t first = to->found;
    to->found += count;
    if (to->found > to->capacity) return true;
    for (size_t i = 0; i < count; i++) to->ids[first + i] = names ? names[sink->slots[i]] : sink->slots[i];
    return true;
}

static bool drain_to_array(bp_sink *sink, size_t count) { return store_ids(sink, count); }

static bool drain_partners(bp_sink *sink, size_t count) {
    const answer *to = (const answer *)sink;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = sink->slots[i];
        sink->slots[kept] = slot;
        kept += slot != to->asker && bp_view_would_pair(to->world, to->asker, slot);
    }
    return store_ids(sink, kept);
}

static BP_NOINLINE bool drain_to_visitor(bp_sink *sink, size_t count) {
    const answer *to = (const answer *)sink;
    const uint32_t *names = to->forest.ids;
    for (size_t i = 0; names && i < count; i++) sink->slots[i] = names[sink->slots[i]];
    sink->enough = BP_SINK_MOST;
    const bool suspended = bp_mode_suspend();
    const int goes_on = to->visit(to->user, sink->slots, count);
    bp_mode_resume(suspended);
    return goes_on != 0;
}

/* ---- The regions. Each function checks its own, walks it, and says how many slots are left in the sink. ---- */

typedef bp_status (*region_finder)(answer *to, const bp_scope *scope, const void *region, size_t *left);

BP_INLINE bp_status search_box(answer *to, const bp_scope *scope, const void *region, size_t *left) {
    if (!region) return BP_ERR_ARGUMENT;
    if (!bp_wide_is_valid(bp_wide_load(region))) return BP_ERR_BOX;
    if (!bp_view_forest(&to->forest, to->world, scope, true)) return BP_ERR_MEMORY;
    *left = bp_view_kernel(to->world, 1)->in_box(&to->forest, scope, region, &to->sink);
    return BP_OK;
}

static bp_status search_sphere(answer *to, const bp_scope *scope, const void *region, size_t *left) {
    if (!region || !bp_sphere_is_usable(region)) return BP_ERR_ARGUMENT;
    if (!bp_view_forest(&to->forest, to->world, scope, true)) return BP_ERR_MEMORY;
    *left = bp_view_kernel(to->world, 1)->in_sphere(&to->forest, scope, region, &to->sink);
    return BP_OK;
}

/* Planes, or if is_frustum a matrix. */
typedef struct convex_request {
    const bp_plane *planes;
    size_t plane_count;
    const float *view_projection;
    uint32_t depth;
    bool is_frustum;
} convex_request;

static bp_status search_convex(answer *to, const bp_scope *scope, const void *region, size_t *left) {
    const convex_request *request = region;
    bp_polytope polytope;
    const bp_status status = request->is_frustum
                                 ? bp_polytope_of_frustum(&polytope, request->view_projection, request->depth)
                                 : bp_polytope_of_planes(&polytope, request->planes, request->plane_count);
    if (status != BP_OK) return status;
    if (!bp_view_forest(&to->forest, to->world, scope, true)) return BP_ERR_MEMORY;
    if (!polytope.is_empty)
        *left = bp_view_kernel(to->world, 1)->in_convex(&to->forest, scope, &polytope.rough, &to->sink);
    return BP_OK;
}

/* The region is an id, and the scope is that box's own. */
static bp_status search_partners(answer *to, const bp_scope *scope, const void *region, size_t *left) {
    (void)scope;
    to->asker = bp_view_slot(to->world, *(const uint32_t *)region);
    if (to->asker == BP_NO_SLOT) return BP_ERR_ID;
    const bp_filter *filter = bp_view_filter(to->world, to->asker);
    const bp_aabb reach = bp_view_reach(to->world, to->asker);
    size_t unsifted = 0;
    to->sink.drain = drain_partners;
    const bp_status status =
        search_box(to, &(bp_scope){filter->mask, filter->group, filter->space, 0}, &reach, &unsifted);
    if (status == BP_OK) drain_partners(&to->sink, unsifted);
    *left = 0;
    return status;
}

/* ---- Into an array ---- */

BP_INLINE bp_status list_with(region_finder find, const bp_world *world, const void *region, uint64_t mask,
                              uint32_t *ids, size_t capacity, size_t *count) {
    if (!world || !count || (capacity > 0 && !ids)) return BP_ERR_ARGUMENT;
    answer to;
    to.sink.drain = drain_to_array;
    to.sink.enough = BP_SINK_MOST;
    to.world = world;
    to.ids = ids;
    to.capacity = capacity;
    to.found = 0;
    size_t left = 0;
    const bp_status status = find(&to, &(bp_scope){mask, 0, 0, 0}, region, &left);
    if (status != BP_OK) return status;
    store_ids(&to.sink, left);
    *count = to.found;
    if (to.found > capacity) return BP_ERR_LIMIT;
    if (to.found > 1) bp_sort_ids(ids, to.found);
    return BP_OK;
}

/* The commonest query has a copy of its own, with the finder inlined. */
static BP_NOINLINE bp_status list_box(const bp_world *world, const bp_aabb *box, uint64_t mask, uint32_t *ids,
                                      size_t capacity, size_t *count) {
    return list_with(search_box, world, box, mask, ids, capacity, count);
}

static BP_NOINLINE bp_status list_any_region(region_finder find, const bp_world *world, const void *region,
                                             uint64_t mask, uint32_t *ids, size_t capacity, size_t *count) {
    return list_with(find, world, region, mask, ids, capacity, count);
}

static bp_status list_region(region_finder find, const bp_world *world, const void *region, uint64_t mask,
                             uint32_t *ids, size_t capacity, size_t *count) {
    const bool switched = bp_mode_enter();
    const bp_status status = list_any_region(find, world, region, mask, ids, capacity, count);
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_world_query_box(const bp_world *world, const bp_aabb *box, uint64_t mask, uint32_t *ids,
                                     size_t capacity, size_t *count) {
    const bool switched = bp_mode_enter();
    const bp_status status = list_box(world, box, mask, ids, capacity, count);
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_world_query_sphere(const bp_world *world, const float center[3], float radius, uint64_t mask,
                                        uint32_t *ids, size_t capacity, size_t *count) {
    if (!center) return BP_ERR_ARGUMENT;
    const bp_sphere sphere = {{center[0], center[1], center[2]}, radius};
    return list_region(search_sphere, world, &sphere, mask, ids, capacity, count);
}

bp_status BP_CALL bp_world_query_planes(const bp_world *world, const bp_plane *planes, size_t plane_count,
                                        uint64_t mask, uint32_t *ids, size_t capacity, size_t *count) {
    if (plane_count > BP_MAX_PLANES) return BP_ERR_LIMIT;
    const convex_request request = {.planes = planes, .plane_count = plane_count};
    return list_region(search_convex, world, &request, mask, ids, capacity, count);
}

bp_status BP_CALL bp_world_query_frustum(const bp_world *world, const float view_projection[16], uint32_t depth,
                                         uint64_t mask, uint32_t *ids, size_t capacity, size_t *count) {
    const convex_request request = {.view_projection = view_projection, .depth = depth, .is_frustum = true};
    return list_region(search_convex, world, &request, mask, ids, capacity, count);
}

bp_status BP_CALL bp_world_partners(const bp_world *world, uint32_t id, uint32_t *ids, size_t capacity, size_t *count) {
    return list_region(search_partners, world, &id, 0, ids, capacity, count);
}

/* ---- To a visitor ---- */

static BP_NOINLINE bp_status visit_with(region_finder find, const bp_world *world, const void *region,
                                        const bp_scope *scope, bp_id_visitor visit, void *user) {
    if (!world || !visit || !bp_checked_scope(scope)) return BP_ERR_ARGUMENT;
    const bp_scope own_scope = *bp_checked_scope(scope); /* the visitor may reuse the caller's */
    answer to;
    to.sink.drain = drain_to_visitor;
    to.sink.enough = FIRST_BATCH;
    to.world = world;
    to.visit = visit;
    to.user = user;
    size_t left = 0;
    const bp_status status = find(&to, &own_scope, region, &left);
    if (left > 0) drain_to_visitor(&to.sink, left);
    return status;
}

static bp_status visit_region(region_finder find, const bp_world *world, const void *region, const bp_scope *scope,
                              bp_id_visitor visit, void *user) {
    const bool switched = bp_mode_enter();
    const bp_status status = visit_with(find, world, region, scope, visit, user);
    bp_mode_leave(switched);
    return status;
}

static bp_status visit_box_region(answer *to, const bp_scope *scope, const void *region, size_t *left) {
    return search_box(to, scope, region, left);
}

bp_status BP_CALL bp_world_visit_box(const bp_world *world, const bp_aabb *box, const bp_scope *scope,
                                     bp_id_visitor visit, void *user) {
    return visit_region(visit_box_region, world, box, scope, visit, user);
}

bp_status BP_CALL bp_world_visit_sphere(const bp_world *world, const bp_sphere *sphere, const bp_scope *scope,
                                        bp_id_visitor visit, void *user) {
    return visit_region(search_sphere, world, sphere, scope, visit, user);
}

bp_status BP_CALL bp_world_visit_planes(const bp_world *world, const bp_plane *planes, size_t plane_count,
                                        const bp_scope *scope, bp_id_visitor visit, void *user) {
    const convex_request request = {.planes = planes, .plane_count = plane_count};
    return visit_region(search_convex, world, &request, scope, visit, user);
}

bp_status BP_CALL bp_world_visit_frustum(const bp_world *world, const float view_projection[16], uint32_t depth,
                                         const bp_scope *scope, bp_id_visitor visit, void *user) {
    const convex_request request = {.view_projection = view_projection, .depth = depth, .is_frustum = true};
    return visit_region(search_convex, world, &request, scope, visit, user);
}
