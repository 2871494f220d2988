/* Still scenes that defeat simple partitioning or late filtering. In each, the pairs grow in step with the boxes. */
#include "harness/must.h"
#include "scenes/kinds.h"

#include <math.h>
#include <string.h>

typedef bp_aabb box_maker(scene *self, uint32_t index);

static float ordinary_side(const scene *self) { return cbrtf(4 * (float)self->frame.count); }

static bp_aabb cube(float low, float high) { return (bp_aabb){{low, low, low}, {high, high, high}}; }

static bp_aabb with_span(bp_aabb box, uint32_t axis, float low, float length) {
    box.min[axis] = low;
    box.max[axis] = low + length;
    return box;
}

/* A box of the uniform scene, centred on the origin and scaled. */
static bp_aabb ordinary(scene *self, float scale) {
    float reach = ordinary_side(self) / 2;
    bp_aabb box;
    for (int axis = 0; axis < 3; axis++) {
        float center = random_between(&self->random, -reach, reach), half = random_between(&self->random, .25f, .75f);
        box.min[axis] = (center - half) * scale;
        box.max[axis] = (center + half) * scale;
    }
    return box;
}

static bp_aabb half_spaces(scene *self, uint32_t index) {
    if (index >= 6) return ordinary(self, 1);
    bp_aabb box = cube(-INFINITY, INFINITY);
    if (index % 2)
        box.min[index / 2] = ordinary_side(self) / 2;
    else
        box.max[index / 2] = -ordinary_side(self) / 2;
    return box;
}

static bp_aabb huge_units(scene *self, uint32_t index) {
    (void)index;
    return ordinary(self, 3e38f / (ordinary_side(self) / 2 + 1));
}

static bp_aabb tiny_units(scene *self, uint32_t index) {
    (void)index;
    return ordinary(self, 1e-10f);
}

static bp_aabb outliers(scene *self, uint32_t index) {
    bp_aabb box = ordinary(self, 1);
    for (uint32_t axis = 0; axis < 3 && index % 100 == 0; axis++)
        box = with_span(box, axis, random_between(&self->random, -1e30f, 1e30f), 1);
    return box;
}

/* Cubes along the diagonal from 1e-30 to 1e30, each larger than the one before and overlapping it. */
static bp_aabb exponential(scene *self, uint32_t index) {
    double step = 60.0 / self->frame.count, power = step * index - 30;
    return cube((float)pow(10, power), (float)pow(10, power + 1.5 * step));
}

/* One box around a row of specks. */
static bp_aabb giant(scene *self, uint32_t index) {
    float reach = 10 * (float)self->frame.count;
    return index == 0 ? cube(-reach, reach) : with_span(cube(0, .001f), 0, (float)index, .001f);
}

/* A stack of plates beside an ordinary scene; the two alternate in the array. */
static bp_aabb alternating(scene *self, uint32_t index) {
    if (index % 2) return ordinary(self, 1);
    float side = ordinary_side(self), step = side / (float)self->frame.count;
    bp_aabb plate = with_span(cube(-side / 2, side / 2), 0, side, side);
    return with_span(plate, 1, step * (float)index - side / 2, 3 * step);
}

/* Unit squares edge to edge, in row order, with no thickness on one axis. */
static bp_aabb square(uint32_t index, uint32_t row_length, uint32_t flat_axis) {
    uint32_t row = index / row_length, column = index % row_length;
    bp_aabb box = with_span(cube(2, 2), (flat_axis + 1) % 3, (float)column, 1);
    return with_span(box, (flat_axis + 2) % 3, (float)row, 1);
}

static bp_aabb tiles(scene *self, uint32_t index) {
    (void)self;
    return with_span(square(index, 256, 1), 1, 0, .1f);
}

static uint32_t square_root_of_count(const scene *self) { return (uint32_t)ceil(sqrt(self->frame.count)); }

static bp_aabb sheet_x(scene *self, uint32_t index) { return square(index, square_root_of_count(self), 0); }
static bp_aabb sheet_y(scene *self, uint32_t index) { return square(index, square_root_of_count(self), 1); }
static bp_aabb sheet_z(scene *self, uint32_t index) { return square(index, square_root_of_count(self), 2); }

/* One stack along each axis, on three faces of a cube. */
static bp_aabb plates(scene *self, uint32_t index) {
    float step = 1000 / (float)self->frame.count;
    return with_span(cube(0, 1000), index % 3, 1001 + step * (float)index, 4.5f * step);
}

static bp_aabb axes(scene *self, uint32_t index) {
    (void)self;
    uint32_t place = index / 3;
    return with_span(cube(0, 1), index % 3, 2 + (float)place, 1);
}

/* Layers of wires, each layer at right angles to the next. A wire touches only its neighbours in the layer. */
static bp_aabb wires(scene *self, uint32_t index) {
    uint32_t layers = square_root_of_count(self), layer = index % layers, place = index / layers;
    bp_aabb wire = with_span(cube(0, (float)layers), 1, (float)layer, .5f);
    return with_span(wire, layer % 2 ? 0 : 2, (float)place, 1);
}

/* Ten such layers, whose wires touch nothing. */
static bp_aabb ten_layers(scene *self, uint32_t index) {
    const uint32_t layer = index % 10, place = index / 10;
    const bp_aabb wire = with_span(cube(0, (float)self->frame.count / 10), 2, (float)layer, .6f);
    return with_span(wire, layer % 2, (float)place, .6f);
}

static bp_aabb scattered_cube(scene *self, float reach, float side) {
    bp_aabb box = cube(0, 0);
    for (uint32_t axis = 0; axis < 3; axis++) box = with_span(box, axis, random_between(&self->random, 0, reach), side);
    return box;
}

/* Rods that span the scene along each axis, with a third of a pair for each. */
static bp_aabb crossing_rods(scene *self, uint32_t index) {
    const float side = 2 * (float)self->frame.count;
    return with_span(scattered_cube(self, side, 1), index % 3, 0, side);
}

/* A hundred specks among large static cubes that overlap each other many times over. */
static bp_aabb static_cubes(scene *self, uint32_t index) {
    if (index < 100) return scattered_cube(self, 1, .001f);
    scene_filter(self, index)->flags = BP_FILTER_STATIC;
    return scattered_cube(self, 1, .2f);
}

/* 90% of the boxes are static and coincide at the edge of an ordinary scene, where one box meets them. */
static bp_aabb static_heap(scene *self, uint32_t index) {
    if (index % 10 == 0 && index > 0) return ordinary(self, 1);
    if (index > 0) scene_filter(self, index)->flags = BP_FILTER_STATIC;
    return with_span(cube(0, 1), 0, ordinary_side(self) / 2 + 1, 1);
}

/* In the next three, all boxes coincide and ignore each other, but for the first, which accepts them all. */
static bp_aabb by_mask(scene *self, uint32_t index) {
    if (index > 0) *scene_filter(self, index) = (bp_filter){.category = 2, .mask = 1};
    return cube(0, 1);
}

static bp_aabb by_group(scene *self, uint32_t index) {
    if (index > 0) scene_filter(self, index)->group = 7;
    return cube(0, 1);
}

static bp_aabb by_static(scene *self, uint32_t index) {
    if (index > 0) scene_filter(self, index)->flags = BP_FILTER_STATIC;
    return cube(0, 1);
}

/* Heaps of two boxes from each of 50,000 spaces, on a floor that is in all spaces. */
static bp_aabb by_space(scene *self, uint32_t index) {
    enum { SPACES = 50000 };
    if (index == 0) return cube(0, (float)self->frame.count);
    uint32_t heap = index / 2 / SPACES;
    scene_filter(self, index)->space = (uint16_t)(1 + index / 2 % SPACES);
    return with_span(cube(0, 1), 0, 2 * (float)heap, 1);
}

static bp_aabb chain(scene *self, uint32_t index) {
    (void)self;
    return with_span(cube(0, 1), 0, (float)index, 1.5f);
}

static const struct {
    const char *name;
    box_maker *make;
} shapes[] = {
    {"half-spaces", half_spaces},
    {"huge-units", huge_units},
    {"tiny-units", tiny_units},
    {"outliers", outliers},
    {"exponential", exponential},
    {"giant", giant},
    {"alternating", alternating},
    {"tiles", tiles},
    {"sheet-x", sheet_x},
    {"sheet-y", sheet_y},
    {"sheet-z", sheet_z},
    {"plates", plates},
    {"axes", axes},
    {"wires", wires},
    {"ten-layers", ten_layers},
    {"crossing-rods", crossing_rods},
    {"static-cubes", static_cubes},
    {"static-heap", static_heap},
    {"by-mask", by_mask},
    {"by-group", by_group},
    {"by-static", by_static},
    {"by-space", by_space},
    {"chain", chain},
};

bool scene_fill_shape(scene *self, const char *name) {
    for (size_t i = 0; i < LENGTH(shapes); i++) {
        if (strcmp(shapes[i].name, name) != 0) continue;
        for (uint32_t index = 0; index < self->frame.count; index++)
            self->frame.boxes[index] = shapes[i].make(self, index);
        return true;
    }
    return false;
}
