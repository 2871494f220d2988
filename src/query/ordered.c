/* The single queries that give boxes in order of t or of distance. */
#include "base/float_mode.h"
#include "query/checks.h"
#include "query/view.h"
#include "sort/hits.h"

enum { HITS_ON_STACK = 128, ROUND_GROWTH = 8 };

/* Room for the hits of one ranking. */
typedef struct hit_room {
    bp_spare_block *block;
    bp_hit on_stack[HITS_ON_STACK];
} hit_room;

/* Returns NULL without memory. */
static bp_hit *room_for_hits(hit_room *room, const bp_world *world, size_t count) {
    if (count <= HITS_ON_STACK) return room->on_stack;
    room->block = bp_view_borrow(world, room->block, count, sizeof(bp_hit), 0);
    return room->block ? room->block->buffer.data : NULL;
}

static void leave_room(hit_room *room, const bp_world *world) {
    if (room->block) bp_view_give_back(world, room->block);
}

/* ---- Casts ---- */

static BP_NOINLINE float call_hit_visitor(bp_hit_visitor visit, void *user, bp_hit hit) {
    const bool suspended = bp_mode_suspend();
    const float max_t = visit(user, hit.id, hit.distance);
    bp_mode_resume(suspended);
    return max_t;
}

/* Returns whether the visitor wants the hits after these, which are *max_t at most. */
static bool offer_hits(const bp_hit *hits, size_t count, float *max_t, bp_hit_visitor visit, void *user) {
    for (size_t i = 0; i < count; i++) {
        if (hits[i].id == BP_NO_ID || hits[i].distance > *max_t) return false;
        *max_t = bp_min_float(*max_t, call_hit_visitor(visit, user, hits[i]));
        if (!(*max_t >= hits[i].distance)) return false;
    }
    return true;
}

/* Most visitors stop at the first hit, or shorten the cast there. So hits are found in rounds: the first alone, and
 * then several times as many each round, which keeps the walks that are repeated a small part of the work. */
static bp_status visit_in_rounds(const bp_world *world, bp_cast cast, const bp_aabb *start, bp_scope scope,
                                 bp_hit_visitor visit, void *user) {
    bp_forest forest;
    if (!bp_view_forest(&forest, world, &scope, true)) return BP_ERR_MEMORY;
    hit_room room;
    room.block = NULL;
    bp_ranking round = {.count = 1, .casts = &cast, .start = start, .scopes = &scope, .k = 1};
    for (;;) {
        round.hits = room_for_hits(&room, world, round.k);
        if (!round.hits) return BP_ERR_MEMORY;
        bp_view_kernel(world, 1)->rank_casts(&forest, &round);
        if (!offer_hits(round.hits, round.k, &cast.max_t, visit, user)) break;
        round.least_order = bp_hit_order(round.hits[round.k - 1]) + 1;
        round.k = bp_min_size(round.k * ROUND_GROWTH, bp_view_box_count(world));
    }
    leave_room(&room, world);
    return BP_OK;
}

static BP_NOINLINE bp_status visit_cast(const bp_world *world, const bp_cast *cast, const bp_aabb *start,
                                        const bp_scope *scope, bp_hit_visitor visit, void *user) {
    if (!world || !cast || !scope || !visit) return BP_ERR_ARGUMENT;
    if (start && !bp_box_is_valid(start)) return BP_ERR_BOX;
    if (!bp_cast_is_valid(cast) || (start && !(bp_point_is_valid(start->min) && bp_point_is_valid(start->max))))
        return BP_ERR_ARGUMENT;
    return visit_in_rounds(world, *cast, start, *scope, visit, user);
}

/* If `start` is not NULL, it stands for the cast's origin and extent. */
static bp_status cast_in_order(const bp_world *world, const bp_cast *cast, const bp_aabb *start, const bp_scope *scope,
                               bp_hit_visitor visit, void *user) {
    const bool switched = bp_mode_enter();
    const bp_status status = visit_cast(world, cast, start, bp_checked_scope(scope), visit, user);
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_world_visit_cast(const bp_world *world, const bp_cast *cast, const bp_scope *scope,
                                      bp_hit_visitor visit, void *user) {
    return cast_in_order(world, cast, NULL, scope, visit, user);
}

bp_status BP_CALL bp_world_cast_box(const bp_world *world, const bp_aabb *box, const float direction[3], float max_t,
                                    uint64_t mask, bp_hit_visitor visit, void *user) {
    if (!box || !direction) return BP_ERR_ARGUMENT;
    const bp_aabb start = *box;
    const bp_cast cast = {.direction = {direction[0], direction[1], direction[2]}, .max_t = max_t};
    return cast_in_order(world, &cast, &start, &(bp_scope){mask, 0, 0, 0}, visit, user);
}

bp_status BP_CALL bp_world_cast_ray(const bp_world *world, const float origin[3], const float direction[3], float max_t,
                                    uint64_t mask, bp_hit_visitor visit, void *user) {
    if (!origin || !direction) return BP_ERR_ARGUMENT;
    const bp_cast cast = {{origin[0], origin[1], origin[2]}, {direction[0], direction[1], direction[2]}, max_t, {0}};
    return cast_in_order(world, &cast, NULL, &(bp_scope){mask, 0, 0, 0}, visit, user);
}

/* ---- Nearest ---- */

static BP_NOINLINE bp_status list_nearest(const bp_world *world, const float point[3], float max_distance,
                                          uint64_t mask, uint32_t *ids, float *distances, size_t k, size_t *count) {
    if (!world || !point || !count || (k > 0 && !ids) || !bp_point_is_valid(point) || !(max_distance >= 0))
        return BP_ERR_ARGUMENT;
    const bp_scope scope = {mask, 0, 0, 0};
    bp_ranking job = {.count = 1, .points = point, .max_distance = max_distance, .scopes = &scope};
    job.k = bp_min_size(k, bp_view_box_count(world));
    size_t found = 0;
    if (job.k > 0) {
        bp_forest forest;
        hit_room room;
        room.block = NULL;
        if (!bp_view_forest(&forest, world, &scope, true)) return BP_ERR_MEMORY;
        job.hits = room_for_hits(&room, world, job.k);
        if (!job.hits) return BP_ERR_MEMORY;
        bp_view_kernel(world, 1)->rank_points(&forest, &job);
        for (; found < job.k && job.hits[found].id != BP_NO_ID; found++) {
            ids[found] = job.hits[found].id;
            if (distances) distances[found] = job.hits[found].distance;
        }
        leave_room(&room, world);
    }
    *count = found;
    return BP_OK;
}

bp_status BP_CALL bp_world_query_nearest(const bp_world *world, const float point[3], float max_distance, uint64_t mask,
                                         uint32_t *ids, float *distances, size_t k, size_t *count) {
    const bool switched = bp_mode_enter();
    const bp_status status = list_nearest(world, point, max_distance, mask, ids, distances, k, count);
    bp_mode_leave(switched);
    return status;
}
