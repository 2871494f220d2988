/* Writing a world as the bytes of saved_format.h. They depend on what the world holds, and not on its slots. */
#include "base/float_mode.h"
#include "world/empties.h"
#include "world/saved_format.h"
#include "world/state.h"

/* Without bytes it only measures. */
typedef struct writer {
    unsigned char *bytes;
    uint64_t size;
} writer;

BP_INLINE void put(writer *out, uint64_t value, size_t size) {
    if (out->bytes) bp_store_little_endian(out->bytes + out->size, value, size);
    out->size += size;
}

BP_INLINE void put_double(writer *out, const void *number) {
    uint64_t bits;
    memcpy(&bits, number, sizeof bits);
    put(out, bits, sizeof bits);
}

BP_INLINE void put_float(writer *out, const void *number) {
    uint32_t bits;
    memcpy(&bits, number, sizeof bits);
    put(out, bits, sizeof bits);
}

BP_INLINE void put_edges(writer *out, const bp_slots *slots, void *boxes, uint32_t slot) {
    const bool doubles = slots->holds_doubles;
    const uint32_t dimensions = slots->dimensions;
    const void *box = bp_stored_box_at(boxes, slot, doubles);
    if (!out->bytes) out->size += bp_saved_row_size(slots);
    for (uint32_t corner = 0; out->bytes && corner <= BP_AXES; corner += BP_AXES) {
        for (uint32_t edge = corner; edge < corner + dimensions; edge++) {
            if (doubles)
                put_double(out, (const double *)box + edge);
            else
                put_float(out, (const float *)box + edge);
        }
    }
}

static bool is_same_box(bp_state state) {
    return (state & (BP_LIVE | BP_EXISTED | BP_REBORN)) == (BP_LIVE | BP_EXISTED);
}

static bool is_listed(const bp_slots *slots, uint32_t slot, bp_moment moment) {
    const bp_state state = bp_states(slots)[slot];
    if (moment == BP_THEN) return state & BP_EXISTED;
    if (!(state & BP_LIVE)) return false;
    if (!is_same_box(state) || bp_slots_have_skin(slots) || bp_slots_is_empty(slots, slot)) return true;
    const bool doubles = slots->holds_doubles;
    return (state & BP_EDITED) &&
           (memcmp(bp_stored_box_at(bp_stored_boxes(slots, BP_THEN), slot, doubles),
                   bp_stored_box_at(bp_stored_boxes(slots, BP_NOW), slot, doubles), bp_stored_box_size(doubles)) != 0 ||
            !bp_filters_equal(bp_filter_at(bp_filters(slots, BP_THEN), slot),
                              bp_filter_at(bp_filters(slots, BP_NOW), slot)));
}

BP_INLINE void put_box(writer *out, const bp_slots *slots, uint32_t slot, bp_moment moment) {
    const bool is_past = moment == BP_THEN;
    const bp_filter *filter = bp_filter_at(bp_filters(slots, moment), slot);
    const bool is_empty = !is_past && bp_slots_is_empty(slots, slot);
    bp_filter given;
    if (is_empty) {
        given = bp_given_filter(slots, slot);
        filter = &given;
    }
    uint32_t flags = bp_filters_equal(filter, &bp_default_filter) ? 0 : BP_SAVED_FILTER;
    if (!is_same_box(bp_states(slots)[slot])) flags |= is_past ? BP_SAVED_DEPARTS : BP_SAVED_NEW;
    if (is_empty) flags |= BP_SAVED_EMPTY;
    put(out, bp_ids(slots)[slot], sizeof(uint32_t));
    put(out, flags, 1);
    if (!is_past && bp_slots_have_skin(slots)) put_edges(out, slots, bp_given_stored_boxes(slots), slot);
    put_edges(out, slots, bp_stored_boxes(slots, moment), slot);
    if (!(flags & BP_SAVED_FILTER)) return;
    put(out, filter->category, sizeof filter->category);
    put(out, filter->mask, sizeof filter->mask);
    put(out, filter->group, sizeof filter->group);
    put(out, filter->space, sizeof filter->space);
    put(out, filter->flags, sizeof filter->flags);
}

static void put_pairs(writer *out, bp_pair_span pairs) {
    put(out, pairs.count, sizeof(uint64_t));
    for (size_t i = 0; i < pairs.count; i++)
        put(out, (uint64_t)pairs.data[i].b << 32 | pairs.data[i].a, sizeof(bp_pair));
}

/* By moment: the boxes to be written, as (id, slot), and the exclusions. */
typedef struct contents {
    bp_pair_list boxes[2], exclusions[2];
} contents;

static bool list_moment(const bp_world *world, bp_moment moment, bp_pair_list *boxes, bp_pair_list *exclusions) {
    const bp_slots *slots = &world->slots;
    const size_t excluded = bp_rules_list_exclusions(&world->rules, slots, moment, NULL);
    if (!bp_pair_list_reserve(boxes, slots->count) || !bp_pair_list_reserve(exclusions, excluded)) return false;
    for (uint32_t slot = 0; slot < slots->count; slot++)
        if (is_listed(slots, slot, moment))
            bp_pair_list_data(boxes)[boxes->count++] = (bp_pair){bp_ids(slots)[slot], slot};
    exclusions->count = bp_rules_list_exclusions(&world->rules, slots, moment, bp_pair_list_data(exclusions));
    bp_slots_name_pairs(slots, bp_pair_list_data(exclusions), excluded, bp_pair_list_data(exclusions));
    return true;
}

static void put_moment(writer *out, const bp_slots *slots, const contents *lists, bp_moment moment) {
    const bp_pair_span boxes = bp_pair_list_span(&lists->boxes[moment]);
    put(out, boxes.count, sizeof(uint64_t));
    writer own = *out; /* which the bytes cannot alias */
    for (size_t i = 0; i < boxes.count; i++) put_box(&own, slots, boxes.data[i].b, moment);
    *out = own;
    put_pairs(out, bp_pair_list_span(&lists->exclusions[moment]));
}

static void put_world(writer *out, const bp_world *world, const contents *lists, uint64_t size) {
    put(out, BP_SAVED_SIGNATURE, sizeof(uint64_t));
    put(out, BP_SAVED_VERSION, sizeof(uint32_t));
    put(out, size, sizeof size);
    put(out, bp_world_type(world), 1);
    put(out, world->slots.dimensions, 1);
    put_double(out, &world->padding.margins[BP_THEN]);
    put_double(out, &world->padding.margin);
    put_double(out, &world->padding.skin);
    put_moment(out, &world->slots, lists, BP_THEN);
    put_pairs(out, bp_world_ended(world));
    put_pairs(out, bp_world_begun(world));
    put_moment(out, &world->slots, lists, BP_NOW);
    put(out, out->bytes ? bp_saved_checksum(out->bytes, (size_t)out->size) : 0, sizeof(uint64_t));
}

static BP_NOINLINE bp_status save(bp_world *world, contents *lists, void *bytes, size_t capacity, size_t *size) {
    for (int moment = BP_THEN; moment <= BP_NOW; moment++)
        if (!list_moment(world, (bp_moment)moment, &lists->boxes[moment], &lists->exclusions[moment]))
            return bp_fail_memory(&world->context);
    writer measure = {NULL, 0};
    put_world(&measure, world, lists, 0);
    *size = measure.size < SIZE_MAX ? (size_t)measure.size : SIZE_MAX;
    if (measure.size > capacity)
        return bp_fail(&world->context, BP_ERR_LIMIT, "the saved world needs more bytes than the capacity");
    bp_status status = BP_OK;
    for (int moment = BP_THEN; status == BP_OK && moment <= BP_NOW; moment++) {
        if (world->slots.renamed) status = bp_search_sort(&world->search, &lists->boxes[moment], BP_UNKNOWN_LIMITS);
        if (status == BP_OK) status = bp_search_sort(&world->search, &lists->exclusions[moment], BP_UNKNOWN_LIMITS);
    }
    if (status == BP_OK) put_world(&(writer){bytes, 0}, world, lists, measure.size);
    return status;
}

bp_status BP_CALL bp_world_save(bp_world *world, void *bytes, size_t capacity, size_t *size) {
    if (!world) return BP_ERR_ARGUMENT;
    if (!size || (capacity > 0 && !bytes)) return bp_fail(&world->context, BP_ERR_ARGUMENT, "the output is NULL");
    const bp_pair_list empty = {.heap = &world->context.heap};
    contents lists = {{empty, empty}, {empty, empty}};
    const bool switched = bp_mode_enter();
    const bp_status status = save(world, &lists, bytes, capacity, size);
    bp_mode_leave(switched);
    for (int moment = BP_THEN; moment <= BP_NOW; moment++) {
        bp_pair_list_free(&lists.boxes[moment]);
        bp_pair_list_free(&lists.exclusions[moment]);
    }
    return status;
}
