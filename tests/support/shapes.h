/* Seeded ways to make boxes and filters. None uses libm, so they are the same everywhere. */
#ifndef SUPPORT_SHAPES_H
#define SUPPORT_SHAPES_H

#include "random.h"
#include "rules.h"

/* Where a box stands in the scene being made. */
typedef struct placement {
    generator *rng;
    uint32_t index, count;
    float side; /* of a cube in which count unit boxes have about one pair each */
} placement;

typedef bp_aabb shape_maker(const placement *at);
typedef bp_filter filter_maker(generator *rng);

placement make_placement(generator *rng, size_t count);

typedef struct named_shape {
    const char *name;
    shape_maker *make;
    float margin; /* on the shape's own scale */
} named_shape;

/* Shapes whose pairs grow only in step with their boxes. */
extern const named_shape shapes[];
extern const size_t shape_count;

shape_maker uniform_shape, mixed_shape, lattice_shape, wires_shape;
/* In these, nearly every box overlaps every other. */
shape_maker coincident_shape, heap_shape;

typedef struct named_filter {
    const char *name;
    filter_maker *make;
} named_filter;

/* Filters that let many pairs through. The first is NULL. */
extern const named_filter mild_filters[];
extern const size_t mild_filter_count;
filter_maker assorted_filter;

/* Filters under which no two boxes pair, though each would pair with a box that accepts everything. */
extern const named_filter aloof_filters[];
extern const size_t aloof_filter_count;
filter_maker group_per_layer;

#endif
