/* The short forms that visit the hits of one cast. */
#include "base/float_mode.h"
#include "query/ranking.h"
#include "query/short_form.h"

typedef struct cast_visit {
    bp_hit_stream stream;
    const bp_forest *forest;
    bp_hit_visitor visit;
    void *user;
} cast_visit;

static BP_NOINLINE float call_hit_visitor(const cast_visit *self, uint32_t id, float t) {
    const bp_edit_guard guard = bp_view_guard(self->forest);
    const bool suspended = bp_mode_suspend();
    const float max_t = self->visit(self->user, id, t);
    bp_mode_resume(suspended);
    bp_view_check_guard(guard);
    return max_t;
}

static double visit_cast_hit(bp_hit_stream *stream, const bp_ranked *hit) {
    return call_hit_visitor((const cast_visit *)stream, hit->id, (float)hit->distance);
}

/* If `start` is not NULL, it stands for the cast's origin and extent. */
static BP_NOINLINE bp_status visit_cast(const bp_world *world, const bp_cast *cast, const bp_aabb *start,
                                        const bp_scope *scope, bp_hit_visitor visit, void *user) {
    if (!world || !cast || !scope || !visit) return BP_ERR_ARGUMENT;
    if (start && !bp_box_is_valid(start)) return BP_ERR_BOX;
    if (!bp_cast_is_valid(cast) || (start && !(bp_point_is_valid(start->min) && bp_point_is_valid(start->max))))
        return BP_ERR_ARGUMENT;
    bp_question question;
    bp_ask_cast(&question, cast, scope);
    if (start) {
        question.box = bp_double_box_of(start);
        question.float_ray = NULL;
    }
    bp_forest forest;
    cast_visit self = {bp_stream_of(&question, SIZE_MAX, visit_cast_hit), &forest, visit, user};
    return bp_view_forest(&forest, world, scope, true) && bp_stream_row(&forest, &self.stream) ? BP_OK : BP_ERR_MEMORY;
}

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
    const bp_cast cast = {.direction = {direction[0], direction[1], direction[2]}, .max_t = max_t};
    return cast_in_order(world, &cast, box, &(bp_scope){mask, 0, 0, 0}, visit, user);
}

bp_status BP_CALL bp_world_cast_ray(const bp_world *world, const float origin[3], const float direction[3], float max_t,
                                    uint64_t mask, bp_hit_visitor visit, void *user) {
    if (!origin || !direction) return BP_ERR_ARGUMENT;
    const bp_cast cast = {{origin[0], origin[1], origin[2]}, {direction[0], direction[1], direction[2]}, max_t, {0}};
    return cast_in_order(world, &cast, NULL, &(bp_scope){mask, 0, 0, 0}, visit, user);
}
