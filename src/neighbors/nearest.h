/* The k nearest points. The targets go into a point tree, and packets of askers that lie together walk it. An asker
 * whose packet has given up, or whose k is too large for one, walks alone, with a heap of its best.
 *
 * In a periodic cell the tree holds the targets' homes, and is asked from each asker's home. That only proposes: the
 * formula decides. An asker whose k nearest may lie beyond a face of the cell asks again from the images of its home,
 * which is the same as asking the neighbouring cells:
 *
 *         |   cell   |
 *       x | ( a )  b | x'        x' is the asker x, one cell on: it finds b
 */
#ifndef BP_NEIGHBORS_NEAREST_H
#define BP_NEIGHBORS_NEAREST_H

#include "neighbors/point_tree.h"
#include "neighbors/scene.h"

typedef struct bp_nearest_job {
    bp_point_tree tree;
    const bp_site_scene *scene; /* in a cell, both sides' sites are their homes */
    size_t k;
    size_t asked; /* hits that a packet finds for each asker */
    double max_distance;
    bp_nearest_points out;
} bp_nearest_job;

typedef struct bp_near_image {
    double distance;
    bp_site site; /* its shift is from the asker as it was given */
} bp_near_image;

/* A distance in the tree that no image within `distance` exceeds. */
double bp_distance_in_tree(const bp_site_scene *scene, double distance);

/* Keeps the homes of the targets that can be among anyone's k nearest, and returns their number, or 0 for lack of
 * memory. Many copies of one point would all tie. */
uint32_t bp_drop_copies(bp_heap *heap, const bp_scene_side *targets, size_t k, bp_buffer *scratch,
                        bp_indexed_point *homes);

/* Finds one asker's nearest images, given its packet's hits or NULL. `best` has room for `asked`, and in a cell for k.
 * It may run in a task. Returns BP_ERR_LIMIT if a shift does not fit. */
bp_status bp_nearest_images(const bp_nearest_job *job, const bp_indexed_point *asker, const bp_point_hits *hits,
                            bp_near_image *best, size_t *count);

#endif
