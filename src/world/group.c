#include "world/group.h"

#include "world/counters.h"

bool bp_group_of_all(const bp_slots *slots, bp_buffer *scratch, bp_group *group) {
    *group = (bp_group){.is_all = true};
    if (bp_min_u32(slots->live_count, slots->existed_count) == slots->count) return true;
    const bool is_first_load = slots->existed_count == 0 && slots->live_count == slots->count;
    group->room = bp_slot_list(slots->heap, scratch, is_first_load ? 0 : slots->count);
    return group->room != NULL;
}

static bool is_static(const bp_filter *filter) { return filter->flags & BP_FILTER_STATIC; }

/* A static box pairs only with one that is not. So a chunk of a level that is loaded or unloaded away from those needs
 * no search (row history/chunks). Returns how many of the list are left. */
BP_INLINE uint32_t drop_distant_statics(bp_snapshot snapshot, const bp_filter *filters, uint32_t *list, uint32_t count,
                                        bool doubles) {
    uint32_t first = 0;
    while (first < count && is_static(&filters[list[first]])) first++;
    if (first == count) return 0;
    bp_any_box others = bp_snapshot_box(snapshot, list[first], doubles);
    for (uint32_t i = first; i < count; i++)
        if (!is_static(&filters[list[i]]))
            others = bp_any_union(others, bp_snapshot_box(snapshot, list[i], doubles), doubles);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = list[kept] = list[i];
        kept += bp_any_overlap(others, bp_snapshot_box(snapshot, slot, doubles), doubles);
    }
    return kept;
}

bp_members bp_group_at(const bp_contents *contents, const bp_group *group, bp_moment moment) {
    const bp_slots *slots = contents->slots;
    const bp_state present = bp_presence_at(moment);
    uint32_t *list = group->room;
    if (group->is_all) {
        const uint32_t count = moment == BP_NOW ? slots->live_count : slots->existed_count;
        if (count == 0 || count == slots->count) return (bp_members){NULL, count};
        return (bp_members){list, bp_slots_list(slots, present, 0, list)};
    }
    if (group->others.count == 0 && moment == BP_NOW && !slots->any_awake_removed) return group->awake;
    const uint32_t awake = bp_slots_pick(slots, group->awake.ids, group->awake.count, present, 0, list);
    const uint32_t others = bp_slots_pick(slots, group->others.ids, group->others.count, present, 0, list + awake);
    const bp_filter *filters = bp_filters(slots, moment);
    const bool mostly_static = others > awake && filters && is_static(&filters[list[awake + others / 2]]);
    if (!mostly_static) return (bp_members){list, awake + others};
    const bp_snapshot snapshot = bp_snapshot_at(contents, moment);
    return (bp_members){list, slots->holds_doubles
                                  ? drop_distant_statics(snapshot, filters, list, awake + others, true)
                                  : drop_distant_statics(snapshot, filters, list, awake + others, false)};
}

typedef struct exclusion_sieve {
    const bp_contents *contents;
    bp_moment moment;
} exclusion_sieve;

static size_t drop_excluded(const void *user, bp_pair *pairs, size_t count) {
    const exclusion_sieve *sieve = user;
    return bp_rules_drop_excluded(sieve->contents->rules, sieve->contents->slots, sieve->moment, pairs, count);
}

bp_status bp_search_members(const bp_contents *contents, bp_search *search, bp_moment moment, bp_members members,
                            double margin, size_t most_pairs, bp_pair_list *out) {
    out->count = 0;
    if (members.count < 2) return BP_OK;
    BP_COUNT(bp_world_counts.boxes_searched, members.count);
    const bp_slots *slots = contents->slots;
    const exclusion_sieve sieve = {contents, moment};
    const bool is_all = members.count == slots->count;
    bp_request request = {
        .source = {.first = {.filters = bp_filters(slots, moment), .count = slots->count}, .axes = BP_ALL_AXES},
        .members = is_all ? NULL : members.ids,
        .member_count = members.count,
        .sweep_axis = BP_AXIS_AUTO,
        .filter_edition = is_all && (moment == BP_NOW || !slots->any_new_rules) ? slots->filter_edition : 0,
        .sieve = contents->rules->used > 0 ? drop_excluded : NULL,
        .sieve_user = &sieve,
        .out = out,
        .max_pairs = most_pairs,
    };
    const bp_rows rows = {bp_stored_boxes(slots, moment), bp_stored_box_size(slots->holds_doubles),
                          slots->holds_doubles ? BP_DOUBLE : BP_FLOAT};
    bp_layout layout = {.sets = {rows, rows}, .dimensions = BP_AXES};
    bp_source_use_rows(&request.source, &layout, margin);
    return bp_search_run(search, &request);
}
