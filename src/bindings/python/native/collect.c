/* Visitors that fill arrays, so that no result costs a call of Python. */
#include "native.h"

#include <string.h>

typedef struct id_list {
    uint32_t *ids;
    size_t capacity, *count; /* counts on when it is full */
} id_list;

static id_list empty_id_list(uint32_t *ids, size_t capacity, size_t *count) {
    *count = 0;
    return (id_list){ids, capacity, count};
}

static int BP_CALL append_ids(void *user, const uint32_t *ids, size_t count) {
    const id_list *list = user;
    if (*list->count + count <= list->capacity) memcpy(list->ids + *list->count, ids, count * sizeof *ids);
    *list->count += count;
    return 1;
}

static bp_status unless_overfull(bp_status status, size_t count, size_t capacity) {
    return status == BP_OK && count > capacity ? BP_ERR_LIMIT : status;
}

bp_status BP_CALL bpy_octgrid_members(const bp_octgrid *grid, uint32_t sector, uint32_t *out, size_t capacity,
                                      size_t *count) {
    const bp_id_span members = bp_octgrid_members(grid, sector);
    id_list list = empty_id_list(out, capacity, count);
    if (members.count > 0) append_ids(&list, members.data, members.count);
    return unless_overfull(BP_OK, *count, capacity);
}

bp_status BP_CALL bpy_query_planes(const bp_world *world, const bp_plane *planes, size_t plane_count,
                                   const bp_scope *scope, uint32_t *out, size_t capacity, size_t *count) {
    id_list list = empty_id_list(out, capacity, count);
    const bp_status status = bp_world_visit_planes(world, planes, plane_count, scope, append_ids, &list);
    return unless_overfull(status, *count, capacity);
}

bp_status BP_CALL bpy_query_frustum(const bp_world *world, const float view_projection[16], uint32_t depth,
                                    const bp_scope *scope, uint32_t *out, size_t capacity, size_t *count) {
    id_list list = empty_id_list(out, capacity, count);
    const bp_status status = bp_world_visit_frustum(world, view_projection, depth, scope, append_ids, &list);
    return unless_overfull(status, *count, capacity);
}

typedef struct hit_list {
    bpy_cast_hit *hits;
    size_t capacity, count; /* counts on when it is full */
    uint32_t cast;
    float max_t;
} hit_list;

static float BP_CALL append_hit(void *user, uint32_t id, float t) {
    hit_list *list = user;
    if (list->count < list->capacity) list->hits[list->count] = (bpy_cast_hit){list->cast, id, t};
    list->count++;
    return list->max_t;
}

bp_status BP_CALL bpy_cast_all(const bp_world *world, const bp_cast *casts, size_t cast_count, const bp_scope *scopes,
                               size_t scope_count, uint64_t max_hits, bpy_cast_hit *out, size_t capacity,
                               size_t *count) {
    hit_list list = {.hits = out, .capacity = capacity};
    bp_status status = BP_OK;
    for (size_t i = 0; i < cast_count && status == BP_OK && list.count <= max_hits; i++) {
        const bp_scope *scope = scope_count > 1 ? &scopes[i] : scopes;
        list.cast = (uint32_t)i;
        list.max_t = casts[i].max_t;
        status = bp_world_visit_cast(world, &casts[i], scope, append_hit, &list);
    }
    *count = list.count;
    return unless_overfull(status, list.count, capacity);
}
