/* The k nearest points. The targets go into a world of doubles, and its nearest query answers for open space.
 *
 * In a periodic cell the world holds the targets' homes, and is asked from each asker's home. That only proposes: the
 * formula decides. An asker whose k nearest may lie beyond a face of the cell asks again from the images of its home,
 * which is the same as asking the neighbouring cells:
 *
 *         |   cell   |
 *       x | ( a )  b | x'        x' is the asker x, one cell on: it finds b
 */
#ifndef BP_NEIGHBORS_NEAREST_H
#define BP_NEIGHBORS_NEAREST_H

#include "neighbors/scene.h"

#include <bp/query.h>

typedef struct bp_nearest_job {
    const bp_world *world;
    const bp_site_scene *scene; /* in a cell, both sides' sites are their homes */
    size_t k;
    double max_distance;
    bp_nearest_points out;
} bp_nearest_job;

typedef struct bp_near_image {
    double distance;
    bp_site site; /* its shift is from the asker as it was given */
} bp_near_image;

/* Where a sphere of one side is in the world. */
static inline void bp_home_point(const bp_site_scene *scene, size_t side, size_t sphere, double point[BP_AXES]) {
    memcpy(point, scene->sides[side].balls[sphere].center, sizeof(double[BP_AXES]));
    if (scene->period) bp_period_move(scene->period, scene->sides[side].sites[sphere].shift, point);
}

/* ---- nearest_in_cell.c ---- */

/* A distance in the world that no image within `distance` exceeds. */
double bp_distance_in_world(const bp_site_scene *scene, double distance);

/* Lists the targets that can be among anyone's k nearest, and returns their number, or 0 for lack of memory. Many
 * copies of one point would all tie. */
uint32_t bp_list_distinct_targets(bp_heap *heap, const bp_scene_side *targets, size_t k, bp_buffer *scratch,
                                  uint32_t *ids);

/* Finds one asker's nearest images, given the world's first `asked` hits from its home, or all that there are. `best`
 * has room for k and for the hits. It may run in a task.
 * Returns BP_ERR_MEMORY, or BP_ERR_LIMIT if a shift does not fit. */
bp_status bp_nearest_in_cell(const bp_nearest_job *job, uint32_t asker, bp_hit_span hits, size_t asked,
                             bp_near_image *best, size_t *count);

#endif
