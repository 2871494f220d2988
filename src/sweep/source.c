#include "sweep/source.h"

#include "base/wide_box.h"

static bp_status diagnose_set(const bp_box_set *set, size_t first_index, bp_context *context) {
    for (size_t i = 0; i < set->count; i++) {
        if (!bp_wide_is_valid(bp_wide_load(&set->boxes[i])))
            return bp_fail_at(context, BP_ERR_BOX, bp_box_fault(&set->boxes[i]), first_index + i);
        if (set->filters && !bp_filter_is_valid(&set->filters[i]))
            return bp_fail_at(context, BP_ERR_ARGUMENT, BP_BAD_FILTER_MESSAGE, first_index + i);
    }
    return BP_OK;
}

bp_status bp_source_diagnose(const bp_source *source, bp_context *context) {
    const bp_status status = diagnose_set(&source->first, 0, context);
    return status != BP_OK ? status : diagnose_set(&source->second, source->first.count, context);
}
