#include "world/hidden_skin.h"

#include "world/counters.h"

static bool has_list(const bp_hidden_skin *skin) { return skin->anchors.count > 0; }

void bp_hidden_skin_free(bp_hidden_skin *skin, bp_heap *heap) {
    bp_anchors_free(&skin->anchors, heap);
    bp_slack_free(&skin->slack, heap);
    bp_buffer_free(heap, &skin->loose);
    bp_buffer_free(heap, &skin->loose_pairs.list.buffer);
    bp_release(heap, skin->marks, 1, sizeof *skin->marks);
    skin->marks = NULL;
}

static void end_list(bp_hidden_skin *skin, bp_list_end end) {
    bp_hidden_skin_forget(skin);
    bp_skin_record_end(&skin->record, end);
}

/* ---- Choosing a skin ---- */

static void measure_if_due(bp_hidden_skin *skin, const bp_contents *contents, bp_pair_span pairs,
                           const bp_update_counts *counts) {
    if (!bp_skin_take_review(&skin->record, counts)) return;
    if (!skin->marks) {
        skin->marks = bp_allocate(contents->slots->heap, 1, sizeof *skin->marks);
        if (!skin->marks) return;
        skin->marks->count = 0;
    }
    skin->is_motion_fresh = bp_measure_motion(contents, pairs, skin->marks, &skin->motion);
}

void bp_hidden_skin_review(bp_hidden_skin *skin, const bp_contents *contents, const bp_candidates *candidates,
                           bp_update_counts *counts) {
    skin->is_motion_fresh = false;
    bp_pause_count_update(&skin->record.pause);
    if (has_list(skin) && counts->margin_changed) end_list(skin, BP_LIST_SPENT);
    if (has_list(skin)) {
        counts->skin_lives[skin->route] = INFINITY;
        return;
    }
    measure_if_due(skin, contents, candidates->are_pairs ? bp_pair_list_span(&candidates->list) : (bp_pair_span){0},
                   counts);
    if (!skin->is_motion_fresh) return;
    counts->skin_lives[BP_ROUTE_FEW] = bp_plan_skin(&skin->motion, &skin->record, counts, counts->edits).life;
    counts->skin_lives[BP_ROUTE_ALL] = bp_plan_skin(&skin->motion, &skin->record, counts, counts->boxes).life;
}

/* ---- The list ---- */

static uint32_t size_of_group(const bp_group_step *step) {
    const bp_slots *slots = step->contents->slots;
    return step->group.is_all ? slots->count - slots->free_count : step->group.awake.count + step->group.others.count;
}

static bp_slack_job slack_job(bp_hidden_skin *skin, const bp_group_step *step) {
    return (bp_slack_job){&skin->slack, &step->candidates->list, &skin->anchors, step->contents->slots, step->search};
}

/* Returns false if the list is spent. */
static bool follow(bp_hidden_skin *skin, const bp_group_step *step, bool is_new, bp_strain *strain) {
    bp_anchors *anchors = &skin->anchors;
    *strain = bp_anchors_follow(anchors, step->contents->slots, step->search->context);
    const bp_list_counts counts = {anchors->count, anchors->anchored_count,
                                   size_of_group(step) - anchors->anchored_count, strain->usual,
                                   is_new || anchors->tree.box_count > 0};
    return !bp_list_is_spent(&counts);
}

static bool list_candidates(bp_hidden_skin *skin, const bp_group_step *step, bool sorts) {
    BP_COUNT(bp_world_counts.lists_made, 1);
    bp_candidates *candidates = step->candidates;
    const bp_members members = bp_anchors_slots(&skin->anchors);
    bp_candidates_forget(candidates);
    const bp_status status =
        bp_search_members(step->contents, step->search, BP_THEN, members, skin->anchors.search_margin,
                          bp_candidate_budget(members.count, skin->pairs), &candidates->list);
    const bp_slack_job job = slack_job(skin, step);
    size_t overlapping;
    if (status != BP_OK || !bp_slack_grade(&job, sorts, &overlapping)) {
        BP_COUNT(bp_world_counts.lists_abandoned, 1);
        end_list(skin, status == BP_ERR_LIMIT ? BP_LIST_TOO_LONG : BP_LIST_FAILED);
        return false;
    }
    skin->pairs = overlapping;
    bp_skin_record_list(&skin->record, members.count, candidates->list.count);
    return true;
}

/* It is made of the old boxes, so that this update's events come from it as any other's do. The cheap tests come first,
 * and leave the candidates as they are. */
static bool make_list(bp_hidden_skin *skin, const bp_group_step *step, bp_strain *strain) {
    const bp_slots *slots = step->contents->slots;
    const bp_group *group = &step->group;
    const bp_skin_plan plan = bp_plan_skin(&skin->motion, &skin->record, step->counts, size_of_group(step));
    skin->is_motion_fresh = false;
    if (plan.skin == 0 || bp_too_many_are_loose(group->others.count, size_of_group(step))) {
        bp_skin_record_refusal(&skin->record);
        return false;
    }
    skin->route = step->route;
    skin->pairs = step->candidates->are_pairs ? step->candidates->list.count
                  : group->is_all             ? step->counts->pairs
                                              : bp_min_size(step->candidates->list.count, (size_t)step->counts->pairs);
    const bp_members members = group->is_all ? (bp_members){NULL, slots->count} : group->awake;
    if (!bp_anchors_drop(&skin->anchors, step->contents, members, group->is_all ? 0 : BP_AWAKE, plan.skin,
                         skin->motion.still_axes) ||
        !has_list(skin) || !follow(skin, step, true, strain)) {
        end_list(skin, BP_LIST_FAILED);
        return false;
    }
    return list_candidates(skin, step, plan.sorts);
}

/* Returns whether there is a list for this update. */
static bool ready_list(bp_hidden_skin *skin, const bp_group_step *step, bp_strain *strain) {
    if (has_list(skin)) {
        if (skin->route == step->route && follow(skin, step, false, strain)) return true;
        end_list(skin, BP_LIST_SPENT);
        measure_if_due(skin, step->contents, bp_pair_list_span(&step->candidates->list), step->counts);
    }
    return skin->is_motion_fresh && make_list(skin, step, strain);
}

/* ---- Loose boxes ---- */

static uint32_t list_loose(const bp_anchors *anchors, const bp_slots *slots, bp_members members, uint32_t *out) {
    BP_COUNT(bp_world_counts.slots_scanned, members.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < members.count; i++) {
        const uint32_t slot = bp_member(members, i);
        if (BP_UNLIKELY(!bp_is_anchored(anchors, slot)) && (bp_states(slots)[slot] & (BP_LIVE | BP_EXISTED)))
            out[count++] = slot;
    }
    return count;
}

/* Returns false without memory, or above a budget. */
static bool step_loose(bp_hidden_skin *skin, const bp_group_step *step, bp_skin_work *work) {
    const bp_slots *slots = step->contents->slots;
    const bp_group *group = &step->group;
    const uint32_t most = size_of_group(step) - skin->anchors.anchored_count;
    if (most == 0) return true;
    uint32_t *list = bp_slot_list(slots->heap, &skin->loose, 2 * (size_t)most);
    if (!list) return false;
    uint32_t count =
        list_loose(&skin->anchors, slots, group->is_all ? (bp_members){NULL, slots->count} : group->awake, list);
    count += list_loose(&skin->anchors, slots, group->others, list + count);
    BP_COUNT(bp_world_counts.loose_boxes, count);

    const bp_group loose = {.others = {list, count}, .room = list + count};
    skin->loose_pairs.list.heap = slots->heap;
    bp_candidates_forget(&skin->loose_pairs);
    const bp_probe_request request = {.tree = &skin->anchors.tree,
                                      .anchors = &skin->anchors,
                                      .mapping = step->mapping,
                                      .list = {.slots = list, .count = count},
                                      .budget = bp_loose_probe_budget(skin->anchors.count, skin->pairs)};
    bp_probe_report report;
    if (bp_step_plainly(step->contents, step->search, &loose, &skin->loose_pairs, step->changes) != BP_OK ||
        !bp_anchors_ready_tree(&skin->anchors, slots, step->mapping, step->mapping_edition) ||
        bp_probe(step->contents, step->search, step->probers, &request, step->changes, &report) != BP_OK)
        return false;
    work->loose = count;
    work->judged = report.judged;
    return !report.too_slow;
}

/* ---- The step ---- */

static bool step_with_list(bp_hidden_skin *skin, const bp_group_step *step, bp_strain strain) {
    const bp_slack_job job = slack_job(skin, step);
    bp_skin_work work = {.boxes = skin->anchors.count, .pairs = skin->pairs};
    if (bp_slack_spend(&job, strain, step->changes, &work.tested) && step_loose(skin, step, &work)) {
        BP_COUNT(bp_world_counts.skinned_steps, 1);
        bp_skin_record_step(&skin->record, &work);
        return true;
    }
    BP_COUNT(bp_world_counts.lists_abandoned, 1);
    end_list(skin, BP_LIST_FAILED);
    step->changes->ended.count = step->changes->begun.count = 0;
    return false;
}

bp_status bp_step_group(bp_hidden_skin *skin, const bp_group_step *step) {
    BP_ASSERT(step->changes->ended.count + step->changes->begun.count == 0);
    bp_context *context = step->search->context;
    const bp_error error = context->error; /* a failure of the skin is none of the call */
    bp_strain strain;
    if (ready_list(skin, step, &strain) && step_with_list(skin, step, strain)) return BP_OK;
    context->error = error;
    return bp_step_plainly(step->contents, step->search, &step->group, step->candidates, step->changes);
}
