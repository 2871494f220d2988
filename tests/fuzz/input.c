#include "input.h"

#include "support/require.h"

#include <float.h>
#include <math.h>

enum { MAX_DENSE_COUNT = 300 };

uint8_t take_byte(input *in) {
    if (in->left == 0) return 0;
    in->left--;
    return *in->bytes++;
}

static uint32_t take_bytes(input *in, int count) {
    uint32_t value = 0;
    for (int i = 0; i < count; i++) value |= (uint32_t)take_byte(in) << 8 * i;
    return value;
}

uint32_t take_below(input *in, size_t limit) { return (uint32_t)(take_bytes(in, limit > 256 ? 2 : 1) % limit); }

float take_float(input *in) {
    static const float special[16] = {
        -0.0F,   FLT_TRUE_MIN, -FLT_TRUE_MIN, FLT_MIN, 1e-20F,   1 + FLT_EPSILON, 1 - FLT_EPSILON / 2, 0.1F,
        0x1p24F, 1e20F,        -1e20F,        FLT_MAX, -FLT_MAX, INFINITY,        -INFINITY,           NAN};
    const uint8_t code = take_byte(in);
    if (code < 128) return (float)(code < 96 ? code : 95 - code) / 4;
    return code < 192 ? special[code % 16] : float_from_bits(take_bytes(in, 4));
}

void take_floats(input *in, float *out, size_t count) {
    for (size_t i = 0; i < count; i++) out[i] = take_float(in);
}

bp_aabb take_box(input *in) {
    bp_aabb box;
    take_floats(in, box.min, 3);
    take_floats(in, box.max, 3);
    if (take_byte(in) == UINT8_MAX) return box;
    const bp_aabb given = box;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = fminf(given.min[axis], given.max[axis]);
        box.max[axis] = fmaxf(given.min[axis], given.max[axis]);
    }
    return box;
}

bp_filter take_filter(input *in) {
    const uint32_t bits = take_bytes(in, 3);
    return (bp_filter){.category = (uint64_t)(bits & 15) << 30 ^ 1,
                       .mask = ~((uint64_t)(bits >> 4 & 15) << 30 | (bits >> 15 & 1)),
                       .group = bits >> 8 & 3,
                       .space = bits >> 10 & 3,
                       .flags = bits >> 16 == UINT8_MAX ? 2 : bits >> 12 & 1};
}

/* Replaces the coordinates with a few arbitrary values, in the same order, which makes ties everywhere. */
static void snap_to_values(input *in, scene *made) {
    float values[8];
    for (size_t i = 0; i < COUNT_OF(values); i++) values[i] = fmaxf(take_float(in), i > 0 ? values[i - 1] : -INFINITY);
    const uint32_t axis = take_below(in, 3);
    generator rng = {made->count};
    for (size_t i = 0; i < made->count; i++) {
        const uint32_t low = random_below(&rng, COUNT_OF(values) - 1);
        made->boxes[i].min[axis] = values[low];
        made->boxes[i].max[axis] = values[low + random_below(&rng, 2)];
    }
}

static void stretch(input *in, scene *made) {
    const float factor = fabsf(take_float(in));
    const float offset = take_float(in);
    const uint32_t axes = take_below(in, 8);
    for (size_t i = 0; i < made->count; i++)
        for (int axis = 0; axis < 3; axis++) {
            if (!(axes >> axis & 1)) continue;
            made->boxes[i].min[axis] = made->boxes[i].min[axis] * factor + offset;
            made->boxes[i].max[axis] = made->boxes[i].max[axis] * factor + offset;
        }
}

scene take_scene(input *in, size_t max_count) {
    const uint32_t recipe = take_byte(in);
    const uint32_t shape = take_below(in, shape_count + 2);
    const bool crowded = shape >= shape_count;
    const named_filter *filter = recipe & 1 ? &aloof_filters[take_below(in, aloof_filter_count)]
                                            : &mild_filters[take_below(in, mild_filter_count)];
    const bool distorted = (recipe & 12) != 0;
    if ((crowded || distorted) && !(recipe & 1) && max_count > MAX_DENSE_COUNT) max_count = MAX_DENSE_COUNT;
    const size_t count = take_below(in, (recipe & 2 || max_count < 8 ? max_count : 8) + 1);
    shape_maker *make = !crowded ? shapes[shape].make : shape == shape_count ? heap_shape : coincident_shape;
    scene made = make_scene(make, filter->make, count, take_byte(in));
    if (count == 0) return made;

    if (recipe & 1) add_sociable_boxes(&made, 4);
    if (recipe & 4) stretch(in, &made);
    if (recipe & 8) snap_to_values(in, &made);
    for (uint32_t patches = recipe >> 5; patches > 0; patches--) {
        const uint32_t index = take_below(in, count);
        made.boxes[index] = take_box(in);
        if (made.filters && recipe & 16) made.filters[index] = take_filter(in);
    }
    return made;
}

bool all_finite(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i])) return false;
    return true;
}
