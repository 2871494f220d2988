/* The input of one search. */
#ifndef SUPPORT_SCENE_H
#define SUPPORT_SCENE_H

#include "shapes.h"

typedef struct scene {
    bp_aabb *boxes;
    bp_filter *filters; /* may be NULL */
    size_t count;
    float margin;
    bool between; /* two sets: the boxes before split against the rest */
    size_t split;
} scene;

scene make_scene(shape_maker *shape, filter_maker *filter, size_t count, uint64_t seed);
void free_scene(scene *input);

/* Gives evenly spread boxes a filter that accepts everything. */
void add_sociable_boxes(scene *input, size_t count);

#endif
