#include "world/remap.h"

#include "world/counters.h"

enum {
    EDITS_PER_TRIAL = 64,
    MISFIT_DIVISOR = 64,  /* this part of the boxes may fit badly */
    EDITS_PER_BOX = 64,   /* between samples, which also notice boxes that have drawn closer together */
    BOXES_PER_SAMPLE = 8, /* so a sample costs a small part of adding the boxes */
    LEAST_SAMPLES = 64
};

static void try_box(bp_remapper *remapper, const bp_double_box *box) {
    if (!bp_double_box_is_valid(box)) return;
    remapper->trials++;
    const float misfit = bp_mapping_suits(&remapper->fit, box) ? 0.0F : 1.0F;
    remapper->excess_misfits = bp_max_float(remapper->excess_misfits + misfit - 2 * remapper->usual_misfits, 0);
}

static bool is_due(const bp_remapper *remapper, uint32_t boxes) {
    const float misfits = (remapper->excess_misfits - 1) * EDITS_PER_TRIAL;
    return boxes / 2 >= remapper->boxes_at_sample || misfits * MISFIT_DIVISOR > (float)boxes ||
           remapper->trials * EDITS_PER_TRIAL / EDITS_PER_BOX > (uint64_t)boxes + LEAST_SAMPLES;
}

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
    const uint32_t wanted = bp_min_u32(slots->live_count / BOXES_PER_SAMPLE + LEAST_SAMPLES, BP_MOST_MAPPING_SAMPLES);
    const bp_mapping_sample sample = {bp_given_double_boxes(slots), picked, pick_slots(slots, wanted, picked),
                                      slots->live_count};
    BP_COUNT(bp_world_counts.mappings_fitted, 1);
    bp_axis_pieces axes[BP_AXES];
    const bp_mapping_fit fresh = bp_fit_mapping(&sample, axes);
    memcpy(remapper->fit.spacing, fresh.spacing, sizeof fresh.spacing);

    /* A new mapping costs a rebuild of the trees, so it has to be clearly better, or as good and simpler. */
    const uint32_t old_misfits = count_misfits(&remapper->fit, &sample);
    const uint32_t new_misfits = count_misfits(&fresh, &sample);
    const bool is_simpler = remapper->fit.mapping.axes && !fresh.mapping.axes && new_misfits == 0;
    const bool is_adopted = (is_simpler || old_misfits > new_misfits + new_misfits / 4 + sample.count / 256) &&
                            adopt(remapper, fresh.mapping, slots->heap);
    remapper->usual_misfits = (float)(is_adopted ? new_misfits : old_misfits) / (float)bp_max_u32(sample.count, 1);
    remapper->excess_misfits = 0;
    remapper->trials = 0;
    remapper->boxes_at_sample = slots->live_count;
    return is_adopted;
}

bool bp_remapper_review(bp_remapper *remapper, const bp_slots *slots, const bp_box_rows *rows) {
    size_t row = remapper->until_trial;
    for (; row < rows->count; row += EDITS_PER_TRIAL - 1) { /* an odd step, to fall in with no pattern */
        const bp_double_box box = bp_row_in_double(rows, row);
        try_box(remapper, &box);
    }
    remapper->until_trial = row - rows->count;
    return slots->live_count > 0 && is_due(remapper, slots->live_count) && sample_anew(remapper, slots);
}
