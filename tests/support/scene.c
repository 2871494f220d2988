#include "scene.h"

#include "require.h"

#include <stdlib.h>

placement make_placement(generator *rng, size_t count) {
    size_t side = 1;
    while (side * side * side < 4 * count) side++;
    return (placement){rng, 0, (uint32_t)count, (float)side};
}

scene make_scene(shape_maker *shape, filter_maker *filter, size_t count, uint64_t seed) {
    generator rng = {seed};
    scene input = {.boxes = new_array(count, sizeof(bp_aabb)), .count = count};
    for (placement at = make_placement(&rng, count); at.index < count; at.index++) input.boxes[at.index] = shape(&at);
    if (!filter) return input;
    input.filters = new_array(count, sizeof(bp_filter));
    for (size_t i = 0; i < count; i++) input.filters[i] = filter(&rng);
    return input;
}

void free_scene(scene *input) {
    free(input->boxes);
    free(input->filters);
    *input = (scene){0};
}

void add_sociable_boxes(scene *input, size_t count) {
    for (size_t i = 0; i < count; i++)
        input->filters[(2 * i + 1) * input->count / (2 * count)] = (bp_filter){UINT64_MAX, UINT64_MAX, 0, 0, 0};
}
