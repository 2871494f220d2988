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

typedef struct cast_visit {
    bp_hit_stream stream;
    bp_hit_visitor visit;
    void *user;
    bp_cast cast; /* as far as the visitor still wants it */
    bp_ranking rest;
    size_t visited;
} cast_visit;

static float take_hit(bp_hit_stream *stream, bp_hit hit) {
    cast_visit *self = (cast_visit *)stream;
    self->visited++;
    self->rest.least_order = bp_hit_order(hit) + 1;
    self->cast.max_t = bp_min_float(self->cast.max_t, call_hit_visitor(self->visit, self->user, hit));
    return self->cast.max_t;
}

/* Returns whether the visitor may want hits after those of this round. */
static bool offer_round(cast_visit *self) {
    for (const bp_hit *hit = self->rest.hits; hit < self->rest.hits + self->rest.k; hit++)
        if (hit->id == BP_NO_ID || hit->distance > self->cast.max_t ||
            !(take_hit(&self->stream, *hit) >= hit->distance))
            return false;
    return true;
}

/* For a cast that meets too much at once to be streamed. Each round ranks several times as many hits as there have
 * been, which keeps the walks that are repeated a small part of the work. */
static BP_NOINLINE bp_status visit_in_rounds(const bp_world *world, const bp_forest *forest, cast_visit *self) {
    hit_room room;
    room.block = NULL;
    self->rest.stream = NULL;
    do {
        self->rest.k = 1 + bp_min_size(self->visited, bp_view_box_count(world) / ROUND_GROWTH) * ROUND_GROWTH;
        self->rest.hits = room_for_hits(&room, world, self->rest.k);
        if (!self->rest.hits) return BP_ERR_MEMORY;
        bp_view_kernel(world, 1)->rank_casts(forest, &self->rest);
    } while (offer_round(self));
    leave_room(&room, world);
    return BP_OK;
}

static BP_NOINLINE bp_status visit_cast(const bp_world *world, const bp_cast *cast, const bp_aabb *start,
                                        const bp_scope *scope, bp_hit_visitor visit, void *user) {
    if (!world || !cast || !scope || !visit) return BP_ERR_ARGUMENT;
    if (start && !bp_box_is_valid(start)) return BP_ERR_BOX;
    if (!bp_cast_is_valid(cast) || (start && !(bp_point_is_valid(start->min) && bp_point_is_valid(start->max))))
        return BP_ERR_ARGUMENT;
    const bp_scope own_scope = *scope; /* a visitor may change the caller's */
    cast_visit self = {.stream.take = take_hit, .visit = visit, .user = user, .cast = *cast};
    self.rest =
        (bp_ranking){.count = 1, .casts = &self.cast, .start = start, .scopes = &own_scope, .stream = &self.stream};
    bp_forest forest;
    if (!bp_view_forest(&forest, world, scope, true)) return BP_ERR_MEMORY;
    bp_view_kernel(world, 1)->rank_casts(&forest, &self.rest);
    return self.stream.ran_to_end ? BP_OK : visit_in_rounds(world, &forest, &self);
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
