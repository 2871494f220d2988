/* Sweep and prune: the settings, the variance axis and the entry points. */
#include "pairs.h"
#include "sweep/search.h"

#include <bp/sap.h>

struct bp_sap {
    bp_context context;
    bp_search search;
    bool follows_variance;
    int32_t next_axis;
    uint32_t flags;
    float margin;
    double variances[BP_AXES];
};

/* ---- Settings ---- */

bp_status BP_CALL bp_sap_create(const bp_config *config, bp_sap **out) {
    if (!out) return BP_ERR_ARGUMENT;
    bp_status status;
    bp_sap *sap = *out = bp_object_create(config, sizeof *sap, &status);
    if (!sap) return status;
    bp_search_init(&sap->search, &sap->context);
    sap->next_axis = BP_AXIS_AUTO;
    return BP_OK;
}

void BP_CALL bp_sap_destroy(bp_sap *sap) {
    if (!sap) return;
    bp_search_trim(&sap->search);
    bp_object_destroy(&sap->context, sizeof *sap);
}

bp_status BP_CALL bp_sap_set_axis(bp_sap *sap, int32_t axis) {
    if (!sap) return BP_ERR_ARGUMENT;
    if (axis < BP_AXIS_X || axis > BP_AXIS_AUTO) return bp_fail(&sap->context, BP_ERR_ARGUMENT, "unknown axis");
    sap->follows_variance = axis == BP_AXIS_VARIANCE;
    sap->next_axis = sap->follows_variance ? BP_AXIS_X : axis;
    memset(sap->variances, 0, sizeof sap->variances);
    return BP_OK;
}

int32_t BP_CALL bp_sap_next_axis(const bp_sap *sap) { return sap ? sap->next_axis : 0; }

void BP_CALL bp_sap_variances(const bp_sap *sap, double out[3]) {
    for (int axis = 0; out && axis < BP_AXES; axis++) out[axis] = sap ? sap->variances[axis] : 0;
}

bp_status BP_CALL bp_sap_set_flags(bp_sap *sap, uint32_t flags) {
    if (!sap) return BP_ERR_ARGUMENT;
    if (flags & ~(uint32_t)(BP_UNORDERED | BP_CANDIDATES))
        return bp_fail(&sap->context, BP_ERR_ARGUMENT, "a sweep takes only the flags BP_UNORDERED and BP_CANDIDATES");
    sap->flags = flags;
    return BP_OK;
}

bp_status BP_CALL bp_sap_set_margin(bp_sap *sap, float margin) {
    return sap ? bp_set_margin(&sap->context, &sap->margin, margin) : BP_ERR_ARGUMENT;
}

bp_status BP_CALL bp_sap_cap_kernel(bp_sap *sap, int32_t kernel) {
    return sap ? bp_search_cap_kernel(&sap->search, kernel) : BP_ERR_ARGUMENT;
}

int32_t BP_CALL bp_sap_kernel(const bp_sap *sap) { return sap ? bp_search_kernel_id(&sap->search) : 0; }

bp_error BP_CALL bp_sap_error(const bp_sap *sap) { return bp_context_error(sap ? &sap->context : NULL); }

/* ---- The variance axis ---- */

typedef struct moments {
    double count, sums[BP_AXES], squares[BP_AXES];
} moments;

/* Sums the offsets of the finite centres from `about`, and their squares. */
static moments sum_centres(const bp_source *source, const double about[BP_AXES]) {
    moments total = {0};
    for (uint32_t id = 0; id < bp_source_count(source); id++) {
        const bp_aabb *box = bp_source_box(source, id);
        double offsets[BP_AXES];
        for (int axis = 0; axis < BP_AXES; axis++)
            offsets[axis] = 0.5 * box->min[axis] + 0.5 * box->max[axis] - about[axis];
        if (!isfinite(offsets[0] + offsets[1] + offsets[2])) continue;
        total.count++;
        for (int axis = 0; axis < BP_AXES; axis++) {
            total.sums[axis] += offsets[axis];
            total.squares[axis] += offsets[axis] * offsets[axis];
        }
    }
    return total;
}

static void choose_next_axis(bp_sap *sap, const bp_source *source) {
    double mean[BP_AXES] = {0};
    const moments about_zero = sum_centres(source, mean);
    if (about_zero.count == 0) return;
    for (int axis = 0; axis < BP_AXES; axis++) mean[axis] = about_zero.sums[axis] / about_zero.count;
    const moments about_mean = sum_centres(source, mean);
    sap->next_axis = BP_AXIS_X;
    for (int axis = 0; axis < BP_AXES; axis++) {
        sap->variances[axis] = about_mean.squares[axis] / about_mean.count;
        if (sap->variances[axis] > sap->variances[sap->next_axis]) sap->next_axis = axis;
    }
}

/* ---- Searching ---- */

/* One set as the caller gave it. */
typedef struct input {
    const bp_aabb *boxes;
    const bp_filter *filters;
    size_t count;
} input;

/* A list to fill, or a visitor. */
typedef struct output {
    bp_pair_list *list;
    size_t max_pairs;
    bp_pair_visitor visit;
    void *user;
} output;

/* `second` is NULL for a search within one set. */
static bp_status search(bp_sap *sap, const input *first, const input *second, const output *out) {
    bp_context *context = &sap->context;
    const input none = {NULL, NULL, 0};
    const input *other = second ? second : &none;
    if (!bp_count_fits(first->count) || other->count > UINT32_MAX - first->count)
        return bp_fail(context, BP_ERR_LIMIT, "there are more than UINT32_MAX boxes");
    if ((first->count > 0 && !first->boxes) || (other->count > 0 && !other->boxes))
        return bp_fail(context, BP_ERR_ARGUMENT, "the boxes are NULL but their count is not 0");
    if (!out->list && !out->visit) return bp_fail(context, BP_ERR_ARGUMENT, "the output or visitor is NULL");
    const bool candidates = sap->flags & BP_CANDIDATES;
    if (candidates && sap->next_axis == BP_AXIS_AUTO)
        return bp_fail(context, BP_ERR_ARGUMENT, "BP_CANDIDATES needs a sweep axis, not BP_AXIS_AUTO");

    /* Every field is named: clearing the struct first would take a tiny search a quarter of its time. */
    const bp_request request = {
        .source = {.first = {first->boxes, first->filters, (uint32_t)first->count},
                   .second = {other->boxes, other->filters, (uint32_t)other->count},
                   .between = second != NULL,
                   .margin = sap->margin,
                   .axes = candidates ? 1U << sap->next_axis : BP_ALL_AXES},
        .members = NULL,
        .member_count = 0,
        .sweep_axis = sap->next_axis,
        .sieve = NULL,
        .sieve_user = NULL,
        .out = out->list,
        .max_pairs = out->max_pairs,
        .visit = out->visit,
        .visit_user = out->user,
    };
    bp_status status = bp_search_run(&sap->search, &request);
    const bp_pair limits = {(uint32_t)first->count, (uint32_t)(second ? second : first)->count};
    if (status == BP_OK && out->list && !(sap->flags & BP_UNORDERED))
        status = bp_search_sort(&sap->search, out->list, limits);
    if (status == BP_OK && sap->follows_variance) choose_next_axis(sap, &request.source);
    return status;
}

static bp_status find(bp_sap *sap, const input *first, const input *second, bp_pairs *set) {
    output out = {NULL, 0, NULL, NULL};
    if (set) {
        out.list = bp_pairs_refill(set, second ? BP_PAIRS_BETWEEN : BP_PAIRS_WITHIN);
        out.max_pairs = bp_pairs_limit(set);
    }
    const bp_status status = sap ? search(sap, first, second, &out) : BP_ERR_ARGUMENT;
    if (status != BP_OK && out.list) out.list->count = 0;
    return status;
}

static bp_status stream(bp_sap *sap, const input *first, const input *second, bp_pair_visitor visit, void *user) {
    return sap ? search(sap, first, second, &(output){NULL, 0, visit, user}) : BP_ERR_ARGUMENT;
}

bp_status BP_CALL bp_sap_find(bp_sap *sap, const bp_aabb *boxes, const bp_filter *filters, size_t count,
                              bp_pairs *out) {
    return find(sap, &(input){boxes, filters, count}, NULL, out);
}

bp_status BP_CALL bp_sap_find_between(bp_sap *sap, const bp_aabb *first, const bp_filter *first_filters,
                                      size_t first_count, const bp_aabb *second, const bp_filter *second_filters,
                                      size_t second_count, bp_pairs *out) {
    return find(sap, &(input){first, first_filters, first_count}, &(input){second, second_filters, second_count}, out);
}

bp_status BP_CALL bp_sap_visit(bp_sap *sap, const bp_aabb *boxes, const bp_filter *filters, size_t count,
                               bp_pair_visitor visit, void *user) {
    return stream(sap, &(input){boxes, filters, count}, NULL, visit, user);
}

bp_status BP_CALL bp_sap_visit_between(bp_sap *sap, const bp_aabb *first, const bp_filter *first_filters,
                                       size_t first_count, const bp_aabb *second, const bp_filter *second_filters,
                                       size_t second_count, bp_pair_visitor visit, void *user) {
    return stream(sap, &(input){first, first_filters, first_count}, &(input){second, second_filters, second_count},
                  visit, user);
}
