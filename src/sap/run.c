#include "sap/run.h"

#include "sweep/input.h"

/* ---- The variance axis ---- */

typedef struct moments {
    double count, sums[BP_AXES], squares[BP_AXES];
} moments;

/* Sums the offsets of the finite centres from `about`, and their squares. */
static moments sum_centres(const bp_request *request, const double about[BP_AXES]) {
    const bp_members members = bp_request_members(request);
    moments total = {0};
    for (uint32_t i = 0; i < members.count; i++) {
        const bp_double_box box = bp_input_given_box(&request->source, bp_member(members, i));
        double offsets[BP_AXES];
        for (int axis = 0; axis < BP_AXES; axis++)
            offsets[axis] = 0.5 * box.min[axis] + 0.5 * box.max[axis] - about[axis];
        if (!isfinite(offsets[0] + offsets[1] + offsets[2])) continue;
        total.count++;
        for (int axis = 0; axis < BP_AXES; axis++) {
            total.sums[axis] += offsets[axis];
            total.squares[axis] += offsets[axis] * offsets[axis];
        }
    }
    return total;
}

static void choose_next_axis(bp_sap *sap, const bp_request *request) {
    double mean[BP_AXES] = {0};
    const moments about_zero = sum_centres(request, mean);
    if (about_zero.count == 0) return;
    for (int axis = 0; axis < BP_AXES; axis++) mean[axis] = about_zero.sums[axis] / about_zero.count;
    const moments about_mean = sum_centres(request, mean);
    if (about_mean.count == 0) return; /* doubles so large that their sum overflows */
    sap->next_axis = BP_AXIS_X;
    for (int axis = 0; axis < BP_AXES; axis++) {
        sap->variances[axis] = about_mean.squares[axis] / about_mean.count;
        if (sap->variances[axis] > sap->variances[sap->next_axis]) sap->next_axis = axis;
    }
}

/* ---- Running ---- */

bp_status bp_sap_sort(bp_sap *sap, const bp_request *request) {
    const bp_source *source = &request->source;
    if (!request->out || sap->flags & BP_UNORDERED) return BP_OK;
    const bp_pair limits = {source->first.count, source->between ? source->second.count : source->first.count};
    return bp_search_sort(&sap->search, request->out, limits);
}

void bp_sap_follow_variance(bp_sap *sap, const bp_request *request) {
    if (sap->follows_variance) choose_next_axis(sap, request);
}

bp_status bp_sap_run(bp_sap *sap, const bp_request *request) {
    const bp_status status = request->out && !(sap->flags & BP_UNORDERED)
                                 ? bp_search_in_order(&sap->search, &sap->kd, request)
                                 : bp_search_run(&sap->search, request);
    if (status == BP_OK) bp_sap_follow_variance(sap, request);
    return status;
}
