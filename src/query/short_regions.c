/* The short forms for every box in one region: a box, a sphere, planes, or the reach of one box. The ids go to an array
 * or to a visitor. */
#include "base/float_mode.h"
#include "query/region.h"
#include "query/short_form.h"
#include "sort/sort.h"

enum { PARTNERS = 0 /* in place of a shape */ };

/* A region as the caller gave it. */
typedef struct short_region {
    uint32_t shape;
    const void *numbers;
    size_t detail; /* the number of planes, the depth convention, or an id */
} short_region;

typedef struct region_search {
    bp_forest forest;
    uint32_t asker; /* the slot whose partners are wanted */
    bp_region_query region;
} region_search;

/* ---- The search. Each function is inlined for the box alone, and once more for all the other shapes. ---- */

static bp_status ask_planes(bp_polytope *polytope, const bp_plane *planes, size_t count) {
    if (count > BP_MAX_PLANES) return BP_ERR_LIMIT;
    if (count > 0 && !planes) return BP_ERR_ARGUMENT;
    for (size_t i = 0; i < count; i++) {
        const float *normal = planes[i].normal;
        if (!bp_point_is_valid(normal) || !bp_is_finite(planes[i].offset)) return BP_ERR_ARGUMENT;
        bp_polytope_add(polytope, (bp_half_space){{normal[0], normal[1], normal[2]}, planes[i].offset});
    }
    return BP_OK;
}

static bp_status ask_frustum(bp_polytope *polytope, const float *view_projection, size_t depth) {
    double matrix[16];
    if (!view_projection || !bp_all_finite(view_projection, 16) || depth > BP_DEPTH_ZERO_TO_ONE) return BP_ERR_ARGUMENT;
    for (size_t i = 0; i < 16; i++) matrix[i] = view_projection[i];
    bp_polytope_add_frustum(polytope, matrix, (uint32_t)depth);
    return BP_OK;
}

/* Checks a sphere or planes and copies them, since a visitor may change the caller's. */
static bp_status ask_region(bp_region_query *region, const bp_world *world, short_region asked, const bp_scope *scope) {
    if (asked.shape == BP_SHAPE_SPHERE) {
        const bp_sphere *sphere = asked.numbers;
        if (!sphere || !bp_sphere_is_usable(sphere)) return BP_ERR_ARGUMENT;
        bp_ask_in_float(&region->question, BP_SHAPE_SPHERE, sphere->center, sphere->center, sphere->radius, scope);
        return BP_OK;
    }
    bp_ask_in_float(&region->question, asked.shape, (const float[BP_AXES]){0}, (const float[BP_AXES]){0}, 0, scope);
    bp_polytope_begin(&region->polytope, bp_view_mapping(world));
    return asked.shape == BP_SHAPE_PLANES ? ask_planes(&region->polytope, asked.numbers, asked.detail)
                                          : ask_frustum(&region->polytope, asked.numbers, asked.detail);
}

static bp_status begin_partners(region_search *search, const bp_world *world, uint32_t id) {
    search->asker = bp_view_slot(world, id);
    if (search->asker == BP_NO_SLOT) return BP_ERR_ID;
    const bp_filter *filter = bp_view_filter(world, search->asker);
    const bp_scope scope = {filter->mask, filter->group, filter->space, 0};
    const bp_aabb reach = bp_view_reach(world, search->asker);
    bp_region_begin_in_floats(&search->region, &search->forest, &reach, &scope);
    return bp_view_forest(&search->forest, world, &scope, true) ? BP_OK : BP_ERR_MEMORY;
}

BP_INLINE bp_status begin_search(region_search *search, const bp_world *world, short_region asked, bp_scope scope) {
    search->region.kernel = bp_view_kernel(world, 1);
    if (asked.shape == PARTNERS) return begin_partners(search, world, (uint32_t)asked.detail);
    if (asked.shape == BP_SHAPE_BOX) {
        if (!asked.numbers || !bp_box_is_valid(asked.numbers)) return asked.numbers ? BP_ERR_BOX : BP_ERR_ARGUMENT;
        if (!bp_view_forest(&search->forest, world, &scope, true)) return BP_ERR_MEMORY;
        bp_region_begin_short_box(&search->region, &search->forest, asked.numbers, &scope);
        return BP_OK;
    }
    const bp_status status = ask_region(&search->region, world, asked, &scope);
    if (status != BP_OK) return status;
    if (!bp_view_forest(&search->forest, world, &scope, true)) return BP_ERR_MEMORY;
    bp_region_begin(&search->region, &search->forest);
    return BP_OK;
}

static size_t keep_partners(region_search *search, size_t count) {
    uint32_t *slots = search->region.walk.slots;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        slots[kept] = slots[i];
        kept += bp_view_would_pair(search->forest.world, search->asker, slots[i]);
    }
    return kept;
}

/* ---- Into an array ---- */

BP_INLINE size_t next_ids(region_search *search, uint32_t shape) {
    const size_t count = bp_region_next_slots(&search->region, BP_WALK_MOST);
    return bp_region_name_slots(&search->region, shape == PARTNERS ? keep_partners(search, count) : count);
}

/* Takes over from the first `found` ids. */
static BP_NOINLINE bp_status list_many(region_search *search, uint32_t shape, size_t found, uint32_t *ids,
                                       size_t capacity, size_t *count) {
    const bp_walk *walk = &search->region.walk;
    size_t total = 0;
    for (;; found = next_ids(search, shape)) {
        if (found > 0 && total + found <= capacity) memcpy(ids + total, walk->slots, found * sizeof *ids);
        total += found;
        if (!walk->is_paused) break;
    }
    *count = total;
    if (total > capacity) return BP_ERR_LIMIT;
    bp_sort_ids(ids, total);
    return BP_OK;
}

BP_INLINE bp_status list_ids(const bp_world *world, short_region asked, uint64_t mask, uint32_t *ids, size_t capacity,
                             size_t *count) {
    if (!world || !count || (!ids && capacity > 0)) return BP_ERR_ARGUMENT;
    region_search search;
    const bp_walk *walk = &search.region.walk;
    const bp_status status = begin_search(&search, world, asked, (bp_scope){mask, 0, 0, 0});
    if (status != BP_OK) return status;
    const size_t found = next_ids(&search, asked.shape);
    if (found > BP_FEW_IDS || found > capacity || walk->is_paused)
        return list_many(&search, asked.shape, found, ids, capacity, count);
    bp_store_few_in_order(ids, walk->slots, found);
    *count = found;
    return BP_OK;
}

static BP_NOINLINE bp_status list_box(const bp_world *world, const bp_aabb *box, uint64_t mask, uint32_t *ids,
                                      size_t capacity, size_t *count) {
    return list_ids(world, (short_region){BP_SHAPE_BOX, box, 0}, mask, ids, capacity, count);
}

static BP_NOINLINE bp_status list_other(const bp_world *world, const short_region *asked, uint64_t mask, uint32_t *ids,
                                        size_t capacity, size_t *count) {
    return list_ids(world, *asked, mask, ids, capacity, count);
}

BP_INLINE bp_status list_region(const bp_world *world, short_region asked, uint64_t mask, uint32_t *ids,
                                size_t capacity, size_t *count) {
    const bool switched = bp_mode_enter();
    const bp_status status = asked.shape == BP_SHAPE_BOX ? list_box(world, asked.numbers, mask, ids, capacity, count)
                                                         : list_other(world, &asked, mask, ids, capacity, count);
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_world_query_box(const bp_world *world, const bp_aabb *box, uint64_t mask, uint32_t *ids,
                                     size_t capacity, size_t *count) {
    return list_region(world, (short_region){BP_SHAPE_BOX, box, 0}, mask, ids, capacity, count);
}

bp_status BP_CALL bp_world_query_sphere(const bp_world *world, const float center[3], float radius, uint64_t mask,
                                        uint32_t *ids, size_t capacity, size_t *count) {
    if (!center) return BP_ERR_ARGUMENT;
    const bp_sphere sphere = {{center[0], center[1], center[2]}, radius};
    return list_region(world, (short_region){BP_SHAPE_SPHERE, &sphere, 0}, mask, ids, capacity, count);
}

bp_status BP_CALL bp_world_query_planes(const bp_world *world, const bp_plane *planes, size_t plane_count,
                                        uint64_t mask, uint32_t *ids, size_t capacity, size_t *count) {
    if (plane_count > BP_MAX_PLANES) return BP_ERR_LIMIT;
    return list_region(world, (short_region){BP_SHAPE_PLANES, planes, plane_count}, mask, ids, capacity, count);
}

bp_status BP_CALL bp_world_query_frustum(const bp_world *world, const float view_projection[16], uint32_t depth,
                                         uint64_t mask, uint32_t *ids, size_t capacity, size_t *count) {
    return list_region(world, (short_region){BP_SHAPE_FRUSTUM, view_projection, depth}, mask, ids, capacity, count);
}

bp_status BP_CALL bp_world_partners(const bp_world *world, uint32_t id, uint32_t *ids, size_t capacity, size_t *count) {
    return list_region(world, (short_region){PARTNERS, NULL, id}, 0, ids, capacity, count);
}

/* ---- To a visitor ---- */

typedef struct id_visit {
    bp_id_visitor visit;
    void *user;
    const bp_forest *forest;
} id_visit;

static BP_NOINLINE bool call_id_visitor(void *context, const uint32_t *ids, size_t count) {
    const id_visit *self = context;
    const bp_edit_guard guard = bp_view_guard(self->forest);
    const bool suspended = bp_mode_suspend();
    const int goes_on = self->visit(self->user, ids, count);
    bp_mode_resume(suspended);
    bp_view_check_guard(guard);
    return goes_on != 0;
}

BP_INLINE bp_status search_and_visit(const bp_world *world, short_region asked, const bp_scope *scope,
                                     bp_id_visitor visit, void *user) {
    if (!world || !visit || !bp_checked_scope(scope)) return BP_ERR_ARGUMENT;
    region_search search;
    const bp_status status = begin_search(&search, world, asked, *bp_checked_scope(scope));
    if (status == BP_OK) bp_region_visit(&search.region, call_id_visitor, &(id_visit){visit, user, &search.forest});
    return status;
}

static BP_NOINLINE bp_status visit_box(const bp_world *world, const bp_aabb *box, const bp_scope *scope,
                                       bp_id_visitor visit, void *user) {
    return search_and_visit(world, (short_region){BP_SHAPE_BOX, box, 0}, scope, visit, user);
}

static BP_NOINLINE bp_status visit_other(const bp_world *world, const short_region *asked, const bp_scope *scope,
                                         bp_id_visitor visit, void *user) {
    return search_and_visit(world, *asked, scope, visit, user);
}

BP_INLINE bp_status visit_region(const bp_world *world, short_region asked, const bp_scope *scope, bp_id_visitor visit,
                                 void *user) {
    const bool switched = bp_mode_enter();
    const bp_status status = asked.shape == BP_SHAPE_BOX ? visit_box(world, asked.numbers, scope, visit, user)
                                                         : visit_other(world, &asked, scope, visit, user);
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_world_visit_box(const bp_world *world, const bp_aabb *box, const bp_scope *scope,
                                     bp_id_visitor visit, void *user) {
    return visit_region(world, (short_region){BP_SHAPE_BOX, box, 0}, scope, visit, user);
}

bp_status BP_CALL bp_world_visit_sphere(const bp_world *world, const bp_sphere *sphere, const bp_scope *scope,
                                        bp_id_visitor visit, void *user) {
    return visit_region(world, (short_region){BP_SHAPE_SPHERE, sphere, 0}, scope, visit, user);
}

bp_status BP_CALL bp_world_visit_planes(const bp_world *world, const bp_plane *planes, size_t plane_count,
                                        const bp_scope *scope, bp_id_visitor visit, void *user) {
    return visit_region(world, (short_region){BP_SHAPE_PLANES, planes, plane_count}, scope, visit, user);
}

bp_status BP_CALL bp_world_visit_frustum(const bp_world *world, const float view_projection[16], uint32_t depth,
                                         const bp_scope *scope, bp_id_visitor visit, void *user) {
    return visit_region(world, (short_region){BP_SHAPE_FRUSTUM, view_projection, depth}, scope, visit, user);
}
