#include "world/snapshot.h"

#include "world/counters.h"

typedef struct exclusion_sieve {
    const bp_world *world;
    bp_moment moment;
} exclusion_sieve;

static size_t drop_excluded(const void *user, bp_pair *pairs, size_t count) {
    const exclusion_sieve *sieve = user;
    return bp_rules_drop_excluded(&sieve->world->rules, &sieve->world->slots, sieve->moment, pairs, count);
}

bp_status bp_search_members(bp_world *world, bp_moment moment, bp_members members, bp_pair_list *out) {
    if (members.count < 2) return BP_OK;
    BP_COUNT(bp_world_counts.boxes_searched, members.count);
    const bp_slots *slots = &world->slots;
    const exclusion_sieve sieve = {world, moment};
    const bool is_all = members.count == slots->count;
    const bp_request request = {
        .source = {.first = {.boxes = bp_boxes(slots, moment),
                             .filters = bp_filters(slots, moment),
                             .count = slots->count},
                   .margin = (float)world->padding.margins[moment],
                   .axes = BP_ALL_AXES},
        .members = is_all ? NULL : members.ids,
        .member_count = members.count,
        .sweep_axis = BP_AXIS_AUTO,
        .filter_edition = is_all && moment == BP_NOW ? slots->filter_edition : 0,
        .sieve = world->rules.used > 0 ? drop_excluded : NULL,
        .sieve_user = &sieve,
        .out = out,
        .max_pairs = world->context.max_pairs,
    };
    return bp_search_run(&world->search, &request);
}

bp_status bp_search_everything(bp_world *world, bp_moment moment, bp_buffer *scratch, bp_pair_list *out) {
    const bp_slots *slots = &world->slots;
    bp_members members = {NULL, moment == BP_NOW ? slots->live_count : slots->existed_count};
    if (members.count > 1 && members.count < slots->count) {
        uint32_t *list = bp_slot_list(world, scratch, members.count);
        if (!list) return bp_fail_memory(&world->context);
        bp_slots_list(slots, bp_presence_at(moment), 0, list);
        members.ids = list;
    }
    return bp_search_members(world, moment, members, out);
}
