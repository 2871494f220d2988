/* The filter patterns of shapes.h. */
#include "require.h"
#include "scene.h"

static uint64_t bit(uint32_t index) { return UINT64_C(1) << index; }

static bp_filter all_default(generator *rng) {
    (void)rng;
    return default_filter();
}

static bp_filter mostly_static(generator *rng) { return one_in(rng, 10) ? default_filter() : static_filter(); }

/* Four layers, in both halves of the 64 bits. */
static bp_filter layers(generator *rng) {
    bp_filter filter = default_filter();
    filter.category = bit(21 * random_below(rng, 4));
    filter.mask = ~bit(21 * random_below(rng, 4));
    return filter;
}

static bp_filter random_masks(generator *rng) {
    bp_filter filter = default_filter();
    filter.category = bit(random_below(rng, 64));
    filter.mask = random_bits(rng);
    return filter;
}

/* The groups differ only in their high bits. */
static bp_filter groups(generator *rng) { return (bp_filter){1, UINT64_MAX, random_below(rng, 4) << 30, 0, 0}; }

static bp_filter few_spaces(generator *rng) {
    return (bp_filter){1, UINT64_MAX, 0, (uint16_t)(random_below(rng, 4) * 0x5555), 0};
}

static bp_filter many_spaces(generator *rng) {
    return (bp_filter){1, UINT64_MAX, 0, (uint16_t)random_below(rng, 40), 0};
}

bp_filter assorted_filter(generator *rng) {
    if (one_in(rng, 50)) return (bp_filter){0};
    bp_filter filter = one_in(rng, 2) ? layers(rng) : default_filter();
    if (one_in(rng, 2)) filter.group = random_below(rng, 4);
    if (one_in(rng, 2)) filter.space = (uint16_t)random_below(rng, 4);
    if (one_in(rng, 4)) filter.flags = BP_FILTER_STATIC;
    return filter;
}

const named_filter mild_filters[] = {
    {"no filters", NULL},
    {"assorted filters", assorted_filter},
    {"default filters", all_default},
    {"mostly static", mostly_static},
    {"layers", layers},
    {"random masks", random_masks},
    {"groups", groups},
    {"few spaces", few_spaces},
    {"many spaces", many_spaces},
};
const size_t mild_filter_count = COUNT_OF(mild_filters);

static bp_filter one_mask(generator *rng) {
    (void)rng;
    return (bp_filter){2, 1, 0, 0, 0};
}

static bp_filter one_group(generator *rng) {
    (void)rng;
    return (bp_filter){1, UINT64_MAX, 7, 0, 0};
}

static bp_filter all_static(generator *rng) {
    (void)rng;
    return static_filter();
}

/* Each layer accepts only higher ones, so the categories as a whole do meet the masks as a whole. */
static bp_filter one_way_masks(generator *rng) {
    const uint32_t layer = random_below(rng, 12);
    return (bp_filter){bit(layer), UINT64_MAX << (layer + 1), 0, 0, 0};
}

static bp_filter distinct_masks(generator *rng) {
    bp_filter filter = default_filter();
    filter.category = random_bits(rng) << 32 | bit(63);
    filter.mask = random_bits(rng) >> 32 | 1;
    return filter;
}

/* Each space has another reason to ignore itself. */
static bp_filter reason_per_space(generator *rng) {
    filter_maker *const reasons[] = {one_mask, one_group, all_static, one_way_masks};
    const uint32_t space = random_below(rng, 8);
    bp_filter filter = reasons[space % COUNT_OF(reasons)](rng);
    filter.space = (uint16_t)(space + 1);
    return filter;
}

/* Any two classes share a reason, but no reason covers all three. */
static bp_filter reason_per_pair(generator *rng) {
    const bp_filter classes[] = {
        {1, UINT64_MAX, 7, 0, BP_FILTER_STATIC}, {2, 1, 7, 0, 0}, {2, 1, 0, 0, BP_FILTER_STATIC}};
    return classes[random_below(rng, COUNT_OF(classes))];
}

bp_filter group_per_layer(generator *rng) {
    const uint32_t layer = random_below(rng, 6);
    return (bp_filter){bit(layer), bit(layer), layer + 1, 0, 0};
}

const named_filter aloof_filters[] = {
    {"one mask", one_mask},
    {"one group", one_group},
    {"all static", all_static},
    {"one-way masks", one_way_masks},
    {"distinct masks", distinct_masks},
    {"a reason per space", reason_per_space},
    {"a reason per pair of classes", reason_per_pair},
    {"a group per layer", group_per_layer},
};
const size_t aloof_filter_count = COUNT_OF(aloof_filters);
