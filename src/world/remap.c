#include "world/remap.h"

#include "world/counters.h"

/* The first live box from a random place in each of `wanted` equal ranges of slots. */
static uint32_t pick_slots(const bp_slots *slots, uint32_t wanted, uint32_t *picked) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < wanted; i++) {
        const bp_range range = bp_task_range(slots->count, wanted, i);
        if (range.begin == range.end) continue;
        const uint32_t first = (uint32_t)(range.begin + bp_mix(i) % (range.end - range.begin));
        const uint32_t slot = picked[count] = bp_slots_next(slots, first, (uint32_t)range.end, BP_LIVE, 0);
        count += slot < range.end && !bp_slots_is_empty(slots, slot);
    }
    return count;
}

static uint32_t count_misfits(const bp_mapping_fit *fit, const bp_mapping_sample *sample) {
    uint32_t misfits = 0;
    for (uint32_t i = 0; i < sample->count; i++) misfits += !bp_mapping_suits(fit, &sample->boxes[sample->slots[i]]);
    return misfits;
}

static bool adopt(bp_remapper *remapper, bp_mapping mapping, bp_heap *heap) {
    if (mapping.axes) {
        if (!bp_buffer_reserve_tightly(heap, &remapper->axes, BP_AXES * sizeof *mapping.axes, 1, 0)) return false;
        mapping.axes = memcpy(remapper->axes.data, mapping.axes, BP_AXES * sizeof *mapping.axes);
    }
    BP_COUNT(bp_world_counts.mappings_adopted, 1);
    remapper->fit.mapping = mapping;
    remapper->edition++;
    return true;
}

static BP_NOINLINE bool sample_anew(bp_remapper *remapper, const bp_slots *slots) {
    uint32_t picked[BP_MOST_MAPPING_SAMPLES];
    const uint32_t wanted = bp_min_u32(bp_mapping_sample_size(slots->live_count), BP_MOST_MAPPING_SAMPLES);
    const bp_mapping_sample sample = {bp_given_double_boxes(slots), picked, pick_slots(slots, wanted, picked),
                                      slots->live_count};
    BP_COUNT(bp_world_counts.mappings_fitted, 1);
    bp_axis_pieces axes[BP_AXES];
    const bp_mapping_fit fresh = bp_fit_mapping(&sample, axes);
    const bp_mapping present = remapper->fit.mapping;
    remapper->fit = fresh;
    remapper->fit.mapping = present;

    const uint32_t old_misfits = count_misfits(&remapper->fit, &sample);
    const uint32_t new_misfits = count_misfits(&fresh, &sample);
    const bool has_fewer_pieces = remapper->fit.mapping.axes && !fresh.mapping.axes;
    const bool is_adopted = bp_mapping_is_worth_adopting(sample.count, old_misfits, new_misfits, has_fewer_pieces) &&
                            adopt(remapper, fresh.mapping, slots->heap);
    const float misfits = (float)(is_adopted ? new_misfits : old_misfits) / (float)bp_max_u32(sample.count, 1);
    remapper->record = (bp_mapping_record){.boxes_at_sample = slots->live_count, .usual_misfits = misfits};
    return is_adopted;
}

bool bp_remapper_review(bp_remapper *remapper, const bp_slots *slots, const bp_box_rows *rows) {
    size_t row = remapper->until_trial;
    for (; row < rows->count; row += BP_EDITS_PER_TRIAL - 1) { /* an odd step, to fall in with no pattern */
        const bp_double_box box = bp_row_in_double(rows, row);
        if (bp_double_box_is_valid(&box))
            bp_mapping_record_trial(&remapper->record, bp_mapping_suits(&remapper->fit, &box));
    }
    remapper->until_trial = row - rows->count;
    return slots->live_count > 0 && bp_mapping_sample_is_due(&remapper->record, slots->live_count) &&
           sample_anew(remapper, slots);
}
