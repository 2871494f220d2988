/* The shapes of shapes.h: ordinary scenes, ties that rounding would break, and those that defeat partitioning. */
#include "shapes.h"
#include "require.h"

#include <float.h>
#include <math.h>

static float power_of_two(int exponent) { return float_from_bits((uint32_t)(exponent + 127) << 23); }

/* A whole number a little above the square root. */
static float whole_root(uint32_t value) {
    uint32_t root = 1;
    while ((uint64_t)root * root < value) root += root / 4 + 1;
    return (float)root;
}

static bp_aabb scaled(bp_aabb box, float factor) {
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] *= factor;
        box.max[axis] *= factor;
    }
    return box;
}

static bp_aabb shifted_equally(bp_aabb box, float offset) { return shifted(box, (float[3]){offset, offset, offset}); }

static bp_aabb with_range(bp_aabb box, uint32_t axis, float low, float high) {
    box.min[axis % 3] = low;
    box.max[axis % 3] = high;
    return box;
}

static bp_aabb scatter(generator *rng, float side, float size) {
    bp_aabb box;
    random_vector(rng, 0, side, box.min);
    for (int axis = 0; axis < 3; axis++) box.max[axis] = box.min[axis] + size * random_between(rng, 0.5F, 1.5F);
    return box;
}

bp_aabb uniform_shape(const placement *at) { return scatter(at->rng, at->side, 1); }

/* Each doubling of size is eight times as rare. */
bp_aabb mixed_shape(const placement *at) {
    float size = 0.5F;
    while (size < at->side / 2 && one_in(at->rng, 8)) size *= 2;
    return scatter(at->rng, at->side, size);
}

static bp_aabb clusters(const placement *at) {
    if (at->index % 100 == 0) return scatter(at->rng, 40 * at->side, 1);
    generator cluster = {at->index % 27};
    float hub[3];
    random_vector(&cluster, 0, 40 * at->side, hub);
    return shifted(scatter(at->rng, at->side / 3, 1), hub);
}

static bp_aabb planar(const placement *at) {
    const float zero = one_in(at->rng, 2) ? 0.0F : -0.0F;
    return with_range(scatter(at->rng, 1.5F * whole_root(at->count), 1), 2, zero, zero);
}

/* Cubes that touch exactly, with a third of the cells filled. */
bp_aabb lattice_shape(const placement *at) {
    const uint32_t side = (uint32_t)at->side;
    const uint32_t cell = 3 * at->index + random_below(at->rng, 3);
    const uint32_t row = cell / side;
    const uint32_t layer = row / side;
    return shifted(unit_cube(), (float[3]){(float)(cell % side), (float)(row % side), (float)layer});
}

static bp_aabb ulp_gaps(const placement *at) {
    bp_aabb box = lattice_shape(at);
    for (int axis = 0; axis < 3; axis++)
        box.max[axis] = float_from_bits(bits_of_float(box.max[axis]) + random_below(at->rng, 3) - 1);
    return box;
}

static bp_aabb points(const placement *at) {
    bp_aabb box;
    for (int axis = 0; axis < 3; axis++) {
        const float value = (float)random_below(at->rng, (size_t)(at->side / 3) + 1);
        box.min[axis] = box.max[axis] = one_in(at->rng, 2) ? value : -value;
    }
    return box;
}

static bp_aabb centered(const placement *at) { return shifted_equally(uniform_shape(at), -at->side / 2); }
static bp_aabb denormals(const placement *at) { return scaled(centered(at), 4 * FLT_TRUE_MIN); }
static bp_aabb tiny_units(const placement *at) { return scaled(uniform_shape(at), 1e-10F); }
static bp_aabb full_range(const placement *at) { return scaled(centered(at), 3e38F / (at->side / 2 + 1.5F)); }

/* Floats are half a unit apart here. */
static bp_aabb far_offset(const placement *at) { return shifted(uniform_shape(at), (float[3]){5e6F, -5e6F, 3e6F}); }

static bp_aabb half_spaces(const placement *at) {
    if (at->index >= 6) return uniform_shape(at);
    const bp_aabb everything = cube(-INFINITY, INFINITY);
    if (at->index < 3) return with_range(everything, at->index, -INFINITY, 1);
    return with_range(everything, at->index, at->side, INFINITY);
}

/* Some boxes reach infinity, and a few lie wholly there. */
static bp_aabb infinities(const placement *at) {
    bp_aabb box = uniform_shape(at);
    if (!one_in(at->rng, (size_t)at->side)) return box;
    const uint32_t axis = random_below(at->rng, 3);
    const float ranges[][2] = {{-INFINITY, box.max[axis]}, {box.min[axis], INFINITY}, {-INFINITY, INFINITY},
                               {INFINITY, INFINITY},       {-INFINITY, -INFINITY},    {FLT_MAX, INFINITY}};
    const float *range = ranges[random_below(at->rng, COUNT_OF(ranges))];
    return with_range(box, axis, range[0], range[1]);
}

static bp_aabb outliers(const placement *at) {
    if (at->index % 100 != 0) return uniform_shape(at);
    const float reach = power_of_two((int)random_below(at->rng, 90) + 11);
    return shifted_equally(scatter(at->rng, 2 * reach, 1), -reach);
}

/* Eight scenes, each a speck in the corner of the next. */
static bp_aabb nested_scales(const placement *at) {
    const float scale = power_of_two(20 * (int)(at->index % 8) - 80);
    return scaled(shifted_equally(scatter(at->rng, at->side / 2, 1), 1), scale);
}

static bp_aabb exponential(const placement *at) {
    const float scale = power_of_two((int)random_below(at->rng, 200) - 100);
    return scaled(shifted_equally(scatter(at->rng, 1, 4 / at->side), 1), scale);
}

static bp_aabb rods(const placement *at) {
    const bp_aabb box = scatter(at->rng, at->side, at->side / (float)at->count);
    const uint32_t axis = at->index % 3;
    return with_range(box, axis, box.min[axis] - at->side / 2, box.max[axis] + at->side / 2);
}

static bp_aabb plates_and_specks(const placement *at) {
    const float level = (float)at->index;
    const bp_aabb box = at->index % 2 ? cube(0, 1000) : scatter(at->rng, 1000, 1);
    return with_range(box, 1, level, level + random_between(at->rng, 0.1F, 1.2F));
}

static bp_aabb tiles(const placement *at) {
    const uint32_t row = at->index / 256;
    return shifted(unit_cube(), (float[3]){(float)(at->index % 256), 0, (float)row});
}

static bp_aabb plate_stacks(const placement *at) {
    const float size = (float)at->count + 4;
    const float corner = 2 * size * (float)(at->index % 3);
    const float level = corner + (float)at->index;
    return with_range(cube(corner, corner + size), at->index, level, level + (one_in(at->rng, 8) ? 3.0F : 1.0F));
}

static bp_aabb axis_lines(const placement *at) {
    const uint32_t step = at->index / 3;
    return with_range(unit_cube(), at->index, (float)step, (float)step + 1);
}

/* Wires along x, y and z that pass through one volume. Only a few are thick enough to touch a crossing one. */
bp_aabb wires_shape(const placement *at) {
    const float width = whole_root(at->count);
    const float thickness = one_in(at->rng, (size_t)width) ? 0.5F : 0.125F;
    const uint32_t along = at->index % 3;
    bp_aabb box = cube(0, width);
    for (uint32_t turn = 1; turn <= 2; turn++) {
        const float low = (float)random_below(at->rng, (size_t)width) + (turn == 1 ? 0.0F : 0.5F);
        box = with_range(box, along + turn, low, low + thickness);
    }
    return box;
}

/* Layers of wires along x and along y in turn. */
static bp_aabb wire_layers(const placement *at) {
    const uint32_t width = (uint32_t)whole_root(at->count);
    const uint32_t layer = at->index / width;
    const float across = (float)(at->index % width);
    const float height = one_in(at->rng, width) ? 1.0F : 0.5F;
    const bp_aabb sheet = with_range(cube(0, (float)width), 2, (float)layer, (float)layer + height);
    return with_range(sheet, layer % 2, across, across + 0.5F);
}

bp_aabb coincident_shape(const placement *at) {
    (void)at;
    return unit_cube();
}

bp_aabb heap_shape(const placement *at) { return scatter(at->rng, 1, 1); }

const named_shape shapes[] = {
    {"uniform", uniform_shape, 0.125F},
    {"mixed", mixed_shape, 0.1F},
    {"clusters", clusters, 0.1F},
    {"planar", planar, 0.1F},
    {"lattice", lattice_shape, 0.5F},
    {"ulp_gaps", ulp_gaps, 3e-7F},
    {"points", points, 0.25F},
    {"denormals", denormals, FLT_TRUE_MIN},
    {"tiny_units", tiny_units, 1e-11F},
    {"full_range", full_range, 1e36F},
    {"far_offset", far_offset, 0.2F},
    {"half_spaces", half_spaces, 0.1F},
    {"infinities", infinities, 0.1F},
    {"outliers", outliers, 0.1F},
    {"nested_scales", nested_scales, 1e-25F},
    {"exponential", exponential, 1e-32F},
    {"rods", rods, 1e-4F},
    {"plates_and_specks", plates_and_specks, 0.25F},
    {"tiles", tiles, 0.25F},
    {"plate_stacks", plate_stacks, 1},
    {"axis_lines", axis_lines, 0.5F},
    {"wires", wires_shape, 0.0625F},
    {"wire_layers", wire_layers, 0.125F},
};
const size_t shape_count = COUNT_OF(shapes);
