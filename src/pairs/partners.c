/* Each id's own list of partners. */
#include "pairs/set.h"

/* Puts (owner, partner) links in set->copy, sorted. Within one set, a pair links both ways. */
static bool sort_links(bp_pairs *set, uint32_t side, bp_pair_span *out) {
    const bp_pair_span pairs = bp_pair_list_span(&set->list);
    const bool both_ways = set->kind == BP_PAIRS_WITHIN;
    if (!bp_buffer_reserve(&set->context.heap, &set->copy, pairs.count * (both_ways ? 2 : 1), sizeof(bp_pair), 0))
        return false;
    bp_pair *links = set->copy.data;
    size_t count = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        if (both_ways || side == BP_SIDE_FIRST) links[count++] = pairs.data[i];
        if (both_ways || side == BP_SIDE_SECOND) links[count++] = (bp_pair){pairs.data[i].b, pairs.data[i].a};
    }
    *out = (bp_pair_span){links, count};
    return bp_pairs_sort_array(set, links, count);
}

static bool starts_run(bp_pair_span links, size_t i) { return i == 0 || links.data[i].a != links.data[i - 1].a; }

static bool build_table(bp_pairs *set, uint32_t side) {
    bp_pair_span links;
    if (!sort_links(set, side, &links)) return false;
    size_t owner_count = 0;
    for (size_t i = 0; i < links.count; i++) owner_count += starts_run(links, i);

    bp_heap *heap = &set->context.heap;
    bp_partner_table *table = &set->partners[side];
    if (!bp_buffer_reserve(heap, &table->owners, owner_count, sizeof(uint32_t), 0) ||
        !bp_buffer_reserve(heap, &table->starts, owner_count + 1, sizeof(size_t), 0) ||
        !bp_buffer_reserve(heap, &table->partners, links.count, sizeof(uint32_t), 0))
        return false;

    uint32_t *owners = table->owners.data;
    size_t *starts = table->starts.data;
    uint32_t *partners = table->partners.data;
    for (size_t i = 0, owner = 0; i < links.count; i++) {
        partners[i] = links.data[i].b;
        if (!starts_run(links, i)) continue;
        owners[owner] = links.data[i].a;
        starts[owner++] = i;
    }
    starts[owner_count] = links.count;
    table->owner_count = owner_count;
    table->current = true;
    return true;
}

static bp_id_span partners_of(const bp_partner_table *table, uint32_t id) {
    BP_ASSERT(table->current && table->owner_count > 0);
    const uint32_t *owners = table->owners.data;
    size_t owner = 0;
    for (size_t left = table->owner_count; left > 1; left -= left / 2)
        if (owners[owner + left / 2] <= id) owner += left / 2;
    if (owners[owner] != id) return (bp_id_span){bp_span_data(NULL), 0};
    const size_t *starts = table->starts.data;
    return (bp_id_span){(const uint32_t *)table->partners.data + starts[owner], starts[owner + 1] - starts[owner]};
}

bp_status BP_CALL bp_pairs_partners(bp_pairs *set, uint32_t id, uint32_t side, bp_id_span *out) {
    if (!set) return BP_ERR_ARGUMENT;
    if (!out) return bp_fail(&set->context, BP_ERR_ARGUMENT, "the pointer to receive the partners is NULL");
    if (side != BP_SIDE_FIRST && side != BP_SIDE_SECOND)
        return bp_fail(&set->context, BP_ERR_ARGUMENT, "the side is neither BP_SIDE_FIRST nor BP_SIDE_SECOND");
    if (set->list.count == 0) {
        *out = (bp_id_span){bp_span_data(NULL), 0};
        return BP_OK;
    }
    if (set->kind == BP_PAIRS_WITHIN) side = BP_SIDE_FIRST;
    if (!set->partners[side].current && !build_table(set, side)) return bp_pairs_fail_memory(set);
    *out = partners_of(&set->partners[side], id);
    return BP_OK;
}
