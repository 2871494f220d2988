#include "world/padding.h"

#include "base/float_mode.h"

bp_aabb bp_reach_of(const bp_padding *padding, bp_wide_box pairing) {
    bp_aabb reach = bp_wide_narrow(pairing);
    const float gap = padding->margin + 2 * padding->skin;
    for (int axis = 0; gap != 0 && axis < BP_AXES; axis++) {
        const float low = bp_min_float(reach.min[axis], FLT_MAX);
        const float high = bp_max_float(reach.max[axis], -FLT_MAX);
        /* And more than the rounding of every step that led here. */
        reach.min[axis] = low - gap - ((fabsf(low) + gap) * 8 * FLT_EPSILON + FLT_MIN);
        reach.max[axis] = high + gap + ((fabsf(high) + gap) * 8 * FLT_EPSILON + FLT_MIN);
    }
    return reach;
}

/* Every box counts as edited, since its entry in a tree may have stayed behind within the old skin. */
static void pad_afresh(bp_world *world) {
    bp_slots *slots = &world->slots;
    bp_slots_keep_old_boxes(slots, &world->context);
    for (uint32_t slot = 0; slot < slots->count; slot++) {
        if (!(bp_states(slots)[slot] & BP_LIVE)) continue;
        const bp_aabb *given = &bp_given_boxes(slots)[slot];
        const bp_aabb box = world->padding.skin > 0 ? bp_padded(&world->padding, given) : *given;
        bp_slots_set_box(slots, slot, &box);
        bp_slots_mark_edited(slots, slot);
        bp_layer_note(bp_index_layer_of(&world->index, slot), slot, BP_BOX_MOVED);
    }
}

static BP_NOINLINE bp_status set_margin(bp_world *world, float margin) {
    bp_padding *padding = &world->padding;
    const float before = padding->margin;
    const bp_status status = bp_set_margin(&world->context, &padding->margin, margin);
    if (padding->skin == 0)
        padding->margins[BP_NOW] = padding->margin;
    else if (padding->margin != before)
        pad_afresh(world);
    return status;
}

bp_status BP_CALL bp_world_set_margin(bp_world *world, float margin) {
    if (!world) return BP_ERR_ARGUMENT;
    const bool switched = bp_mode_enter();
    const bp_status status = set_margin(world, margin);
    bp_mode_leave(switched);
    return status;
}

static BP_NOINLINE bp_status set_skin(bp_world *world, float skin) {
    bp_padding *padding = &world->padding;
    if (!bp_is_length(skin)) return bp_fail(&world->context, BP_ERR_ARGUMENT, "the skin is negative or not finite");
    if (skin == padding->skin) return BP_OK;
    if (!bp_slots_enable_skin(&world->slots)) return bp_fail_memory(&world->context);
    padding->skin = skin + 0.0F;
    padding->margins[BP_NOW] = skin > 0 ? 0 : padding->margin;
    pad_afresh(world);
    if (skin == 0) bp_slots_disable_skin(&world->slots);
    return BP_OK;
}

bp_status BP_CALL bp_world_set_skin(bp_world *world, float skin) {
    if (!world) return BP_ERR_ARGUMENT;
    const bool switched = bp_mode_enter();
    const bp_status status = set_skin(world, skin);
    bp_mode_leave(switched);
    return status;
}
