/* A scene as the sweep takes it: a ball for each site, a little larger than its sphere so that rounding cannot lose a
 * pair, and sieves that keep just the pairs that meet. */
#ifndef BP_NEIGHBORS_BALLS_H
#define BP_NEIGHBORS_BALLS_H

#include "neighbors/scene.h"

typedef struct bp_ball_memory {
    bp_buffer balls, rough_balls, filters;
} bp_ball_memory;

void bp_ball_memory_free(bp_ball_memory *memory, bp_heap *heap);

typedef struct bp_ball_scene {
    const bp_site_scene *scene;
    const bp_sieve_kernel *kernel;
    const bp_ball *balls[2];
    const bp_filter *filters[2];
    bp_rough_scene rough; /* the balls in float, by which vectors decide all pairs but those that nearly touch */
} bp_ball_scene;

/* Completes a ball scene that has its `scene`, whose sides must have sites. Returns false for lack of memory. */
bool bp_make_balls(bp_context *context, bp_ball_memory memory[2], bp_ball_scene *out);

/* Each is a bp_pair_sieve whose `user` is a bp_ball_scene. The second is for where the sweep takes one set as two: it
 * also drops a site's pair with itself and, for half lists, with those before it. */
size_t bp_keep_meeting(const void *user, bp_pair *pairs, size_t count);
size_t bp_keep_meeting_in_one_set(const void *user, bp_pair *pairs, size_t count);

#endif
