#include "world/padding.h"

#include "base/float_mode.h"
#include "world/state.h"

#define GREATEST_LENGTH 1e300 /* so that no sum of a few overflows */

bp_aabb bp_reach_of(const bp_padding *padding, bp_wide_box pairing) {
    bp_aabb reach = bp_wide_narrow(pairing);
    const float gap = (float)padding->margin + 2 * (float)padding->skin;
    for (int axis = 0; gap != 0 && axis < BP_AXES; axis++) {
        const float low = bp_min_float(reach.min[axis], FLT_MAX);
        const float high = bp_max_float(reach.max[axis], -FLT_MAX);
        /* And more than the rounding of every step that led here. */
        reach.min[axis] = low - gap - ((fabsf(low) + gap) * 8 * FLT_EPSILON + FLT_MIN);
        reach.max[axis] = high + gap + ((fabsf(high) + gap) * 8 * FLT_EPSILON + FLT_MIN);
    }
    return reach;
}

bp_double_box bp_double_reach_of(const bp_padding *padding, const bp_double_box *pairing) {
    bp_double_box reach = *pairing;
    const double gap = padding->margin + 2 * padding->skin;
    for (int axis = 0; gap != 0 && axis < BP_AXES; axis++) {
        const double low = reach.min[axis] > DBL_MAX ? DBL_MAX : reach.min[axis];
        const double high = reach.max[axis] < -DBL_MAX ? -DBL_MAX : reach.max[axis];
        reach.min[axis] = low - gap - ((fabs(low) + gap) * (8 * DBL_EPSILON) + DBL_MIN);
        reach.max[axis] = high + gap + ((fabs(high) + gap) * (8 * DBL_EPSILON) + DBL_MIN);
    }
    return reach;
}

/* Every box counts as edited, since its entry in a tree may have stayed behind within the old skin. */
static void pad_afresh(bp_world *world) {
    bp_slots *slots = &world->slots;
    const bool doubles = slots->holds_doubles;
    bp_slots_keep_old_boxes(slots, &world->context);
    for (uint32_t slot = 0; slot < slots->count; slot++) {
        if (!(bp_states(slots)[slot] & BP_LIVE)) continue;
        const void *given = bp_stored_box_at(bp_given_stored_boxes(slots), slot, doubles);
        bp_stored_box padded;
        bp_pad(&world->padding, given, doubles, &padded);
        bp_slots_set_box(slots, slot, world->padding.skin > 0 ? &padded : given, doubles);
        bp_slots_mark_edited(slots, slot);
        bp_layer_note(bp_index_layer_of(&world->index, slot), slot, BP_BOX_MOVED);
    }
}

/* A world of floats rounds a length up, as it rounds boxes outward, so that no pair of the doubles is lost. */
static bp_status read_length(bp_world *world, double *length, const char *message) {
    const bool doubles = world->slots.holds_doubles;
    if (!(*length >= 0 && *length <= (doubles ? GREATEST_LENGTH : FLT_MAX)))
        return bp_fail(&world->context, BP_ERR_ARGUMENT, message);
    if (!doubles) {
        const float rounded = (float)*length;
        *length = rounded < *length ? nextafterf(rounded, INFINITY) : rounded;
    }
    *length += 0.0; /* -0 becomes 0 */
    return BP_OK;
}

static BP_NOINLINE bp_status set_margin(bp_world *world, double margin) {
    bp_padding *padding = &world->padding;
    const bp_status status = read_length(world, &margin, "the margin is negative, not finite or too large");
    if (status != BP_OK || margin == padding->margin) return status;
    padding->margin = margin;
    if (padding->skin == 0)
        padding->margins[BP_NOW] = margin;
    else
        pad_afresh(world);
    return BP_OK;
}

static BP_NOINLINE bp_status set_skin(bp_world *world, double skin) {
    bp_padding *padding = &world->padding;
    const bp_status status = read_length(world, &skin, "the skin is negative, not finite or too large");
    if (status != BP_OK || skin == padding->skin) return status;
    if (!bp_slots_enable_skin(&world->slots)) return bp_fail_memory(&world->context);
    padding->skin = skin;
    padding->margins[BP_NOW] = skin > 0 ? 0 : padding->margin;
    pad_afresh(world);
    if (skin == 0) bp_slots_disable_skin(&world->slots);
    return BP_OK;
}

static bp_status in_default_mode(bp_status (*set)(bp_world *, double), bp_world *world, double length) {
    if (!world) return BP_ERR_ARGUMENT;
    const bool switched = bp_mode_enter();
    const bp_status status = set(world, length);
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_world_set_margin_double(bp_world *world, double margin) {
    return in_default_mode(set_margin, world, margin);
}

bp_status BP_CALL bp_world_set_skin_double(bp_world *world, double skin) {
    return in_default_mode(set_skin, world, skin);
}

bp_status BP_CALL bp_world_set_margin(bp_world *world, float margin) {
    return bp_world_set_margin_double(world, *bp_widen(&margin, 1, &(double){0}));
}

bp_status BP_CALL bp_world_set_skin(bp_world *world, float skin) {
    return bp_world_set_skin_double(world, *bp_widen(&skin, 1, &(double){0}));
}

double BP_CALL bp_world_margin(const bp_world *world) { return world ? world->padding.margin : 0; }
double BP_CALL bp_world_skin(const bp_world *world) { return world ? world->padding.skin : 0; }
