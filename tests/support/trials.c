#include "trials.h"

#include "require.h"

#include <math.h>

trial_scale draw_scale(generator *rng) {
    static const trial_scale scales[] = {{0, 1, false},       {0, 1, true},       {0, 0.1, true},    {4e7, 1, false},
                                         {-1e12, 0.1, true},  {1, 0x1p-50, true}, {0, 1e-30, false}, {0, 1e-70, true},
                                         {1e90, 1e80, false}, {-3, 0.25, true}};
    return scales[random_below(rng, COUNT_OF(scales))];
}

double draw_length(generator *rng, trial_scale scale, double most_units) {
    const double units = most_units * (double)(random_bits(rng) >> 11) * 0x1p-53;
    return scale.unit * (scale.on_lattice ? floor(units) : units);
}

size_t draw_count(trial_run *run) {
    return one_in(&run->rng, 5) ? random_below(&run->rng, 1 + run->most / 16)
                                : run->most - random_below(&run->rng, run->most / 2);
}

bp_filter *draw_filters(generator *rng, size_t count) {
    if (!one_in(rng, 3)) return NULL;
    filter_maker *make = mild_filters[1 + random_below(rng, mild_filter_count - 1)].make;
    bp_filter *filters = new_array(count, sizeof *filters);
    for (size_t i = 0; i < count; i++) filters[i] = make(rng);
    return filters;
}

bool may_pair_at(const bp_filter *first, size_t a, const bp_filter *second, size_t b) {
    const bp_filter usual = default_filter();
    return may_pair(first ? &first[a] : &usual, second ? &second[b] : &usual);
}

delivery draw_settings(trial_run *run, double margin) {
    const delivery way = (delivery)random_below(&run->rng, DELIVERY_COUNT);
    REQUIRE_OK(bp_sap_cap_kernel(run->sap, kernel_for_turn(random_below(&run->rng, 60))));
    const int32_t axis = (int32_t)random_below(&run->rng, 16);
    REQUIRE_OK(bp_sap_set_axis(run->sap, axis < BP_AXIS_AUTO ? axis : BP_AXIS_AUTO));
    REQUIRE_OK(bp_sap_set_flags(run->sap, way == UNORDERED ? BP_UNORDERED : 0));
    REQUIRE_OK(bp_sap_set_margin_double(run->sap, margin));
    return way;
}

packed_rows pack_rows(trial_run *run, double *numbers, size_t count, size_t columns, uint32_t type, bool with_gaps) {
    const size_t size = type == BP_DOUBLE ? sizeof(double) : sizeof(float);
    const size_t width = columns + (with_gaps ? 3 : 0);
    const size_t length = count > 0 ? (count - 1) * width + columns : 0;
    void *data = new_array(length, size);
    memset(data, 0xFF, length * size); /* the gaps are NaN */
    if (run->tamper && count > 0) run->tamper(run->user, numbers, count * columns);
    for (size_t i = 0; i < count * columns; i++) {
        const size_t place = i / columns * width + i % columns;
        if (type == BP_DOUBLE)
            ((double *)data)[place] = numbers[i];
        else
            numbers[i] = ((float *)data)[place] = (float)numbers[i];
    }
    return (packed_rows){data, with_gaps ? width * size : 0};
}

bool must_retry(trial_run *run, bp_status status) {
    if (status != BP_ERR_MEMORY || !run->relent) return false;
    run->relent(run->user);
    return true;
}

bool rows_overlap(const double *a, const double *b, size_t dimensions, double margin, bool in_float) {
    const float narrow = (float)margin;
    for (size_t low = 0, high = dimensions; low < dimensions; low++, high++) {
        if (in_float
                ? (float)a[low] - narrow > (float)b[high] + narrow || (float)b[low] - narrow > (float)a[high] + narrow
                : a[low] - margin > b[high] + margin || b[low] - margin > a[high] + margin)
            return false;
    }
    return true;
}

size_t check_delivery(trial_run *run, delivery way, pair_list *streamed, pair_list *expected) {
    const bp_pair_span found = way == STREAMED ? list_span(streamed) : bp_pairs_span(run->pairs);
    REQUIRE((way == SORTED ? same_pairs : same_pairs_unordered)(found, list_span(expected)));
    const size_t count = expected->count;
    list_free(streamed);
    list_free(expected);
    return count;
}
