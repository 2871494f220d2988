/* From the doubles of a world to the floats of its trees.
 *
 * On each axis the mapping never decreases, so boxes that overlap have images that overlap. Within a *piece* it is
 * (x - origin) * scale. Usually one piece covers the axis. Where dense settlements lie so far apart that floats could
 * not tell their boxes apart, each gets a piece, and the gaps between them are squeezed:
 *
 *     doubles   [ A ]..................[ B ]..........................[ C ]
 *     floats                      [ A ]..[ B ]..[ C ]
 *
 * A mapping steers costs only: any one gives the same results. */
#ifndef BP_TREE_MAPPING_H
#define BP_TREE_MAPPING_H

#include "base/double_box.h"

enum { BP_MOST_PIECES = 32 };

/* The first piece of an axis begins at -infinity, and the last ends at infinity. */
typedef struct bp_piece {
    double low, high, origin;
    float image_low, image_high; /* low and high, rounded outward */
} bp_piece;

typedef struct bp_axis_pieces {
    uint32_t count;
    bp_piece pieces[BP_MOST_PIECES];
} bp_axis_pieces;

typedef struct bp_mapping {
    double scale;               /* a power of two */
    double origin[BP_AXES];     /* if there is one piece on each axis */
    const bp_axis_pieces *axes; /* NULL if so; otherwise one for each axis */
} bp_mapping;

#define BP_IDENTITY_MAPPING ((bp_mapping){.scale = 1})

/* For a mapping with `axes`. */
bp_aabb bp_map_box_in_pieces(const bp_mapping *mapping, const bp_double_box *box);

/* The smallest box of floats that holds (box - origin) * scale, but for products that underflow double. No low edge is
 * +infinity and no high edge -infinity, so a box beyond the range of float is still held. NaN stays NaN. */
BP_INLINE bp_aabb bp_map_box_about(const bp_double_box *box, const double origin[BP_AXES], double scale) {
    bp_double_box scaled;
    double scaled_origin[BP_AXES];
    for (int axis = 0; axis < BP_AXES; axis++) {
        scaled.min[axis] = box->min[axis] * scale;
        scaled.max[axis] = box->max[axis] * scale;
        scaled_origin[axis] = origin[axis] * scale;
    }
    const bp_quad low = bp_quad_sub(bp_quad_splat(0), bp_quad_subtract_upward(scaled_origin, scaled.min));
    const bp_quad high = bp_quad_subtract_upward(scaled.max, scaled_origin);
    bp_aabb image;
    bp_quad_store_box(&image, bp_quad_min(bp_quad_splat(FLT_MAX), low), bp_quad_max(bp_quad_splat(-FLT_MAX), high));
    return image;
}

/* A box's image, rounded outward. Each edge is mapped by itself, so the box may be inverted. */
BP_INLINE bp_aabb bp_map_box(const bp_mapping *mapping, const bp_double_box *box) {
    return BP_UNLIKELY(mapping->axes != NULL) ? bp_map_box_in_pieces(mapping, box)
                                              : bp_map_box_about(box, mapping->origin, mapping->scale);
}

/* The last piece that begins at or before a coordinate, which may lie in the gap behind it. */
static inline const bp_piece *bp_piece_before(const bp_axis_pieces *axis, double coordinate) {
    const bp_piece *piece = axis->pieces;
    for (uint32_t left = axis->count; left > 1; left -= left / 2)
        piece += piece[left / 2].low <= coordinate ? left / 2 : 0;
    return piece;
}

/* Whether all that `image` holds was mapped by one piece on each axis. If so, `origin` is theirs. */
bool bp_mapping_origin_of(const bp_mapping *mapping, const bp_aabb *image, double origin[BP_AXES]);

/* A box that holds every box whose image `image` holds. */
bp_double_box bp_unmap_box(const bp_mapping *mapping, const bp_aabb *image);

#endif
