/* A query in the floats of the trees.
 *
 * Within one piece of the mapping, an image is only moved and scaled, so a line stays a line and a ball stays a ball.
 * A query is mapped by the piece that it starts in, and its image holds as far as that piece goes. In a world of
 * floats, and in most of doubles, that is everywhere. What an image cannot settle is left to a walk in double. */
#ifndef BP_QUERY_IMAGES_H
#define BP_QUERY_IMAGES_H

#include "query/measures.h"
#include "tree/mapping.h"

/* Beyond this, the differences of images could overflow. */
#define BP_FARTHEST_IMAGE 0x1p100F

/* For a mapping in pieces. Each stores the origin of the piece, and is negative if the query starts in none. */
double bp_room_in_piece(const bp_mapping *mapping, const double point[BP_AXES], double origin[BP_AXES]);
double bp_time_in_piece(const bp_mapping *mapping, const bp_question *cast, double origin[BP_AXES]);

/* ---- Points ---- */

typedef struct bp_point_image {
    float at[BP_AXES];
    double error;   /* how far that may be from the exact image */
    double blur;    /* how much farther than its image a nearby box may be, for its rounding and the point's */
    double horizon; /* the distance within which the image holds; negative if it is of no use */
} bp_point_image;

BP_INLINE void bp_map_point(bp_point_image *image, const bp_mapping *mapping, bool maps_boxes,
                            const double point[BP_AXES]) {
    double of_piece[BP_AXES];
    const double horizon = BP_UNLIKELY(mapping->axes != NULL) ? bp_room_in_piece(mapping, point, of_piece) : INFINITY;
    const double *origin = mapping->axes ? of_piece : mapping->origin;
    double size = 0;
    double error = 0;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const double exact = (point[axis] - origin[axis]) * mapping->scale;
        image->at[axis] = (float)exact;
        error += fabs(exact - image->at[axis]);
        size += fabs(exact);
    }
    image->error = error;
    image->blur = error + (maps_boxes ? size * FLT_EPSILON : 0);
    image->horizon = size <= BP_FARTHEST_IMAGE ? horizon : -1;
}

/* The square that the image of a box at this distance lies within, but for relative errors of a few last places. */
BP_INLINE float bp_square_to_reach(const bp_point_image *image, const bp_mapping *mapping, const bp_question *question,
                                   double distance) {
    const double reach = bp_exact_at_most(question, distance) * mapping->scale + image->error;
    return (float)(reach * reach);
}

/* ---- Casts ---- */

typedef struct bp_cast_image {
    double shrink;     /* the power of two that brings the direction to a length of about 1 */
    double time_scale; /* from t to the t of that direction among the images */
    double horizon;    /* the t up to which the image holds; negative if it is of no use */
    bool is_at_rest;
} bp_cast_image;

BP_INLINE bool bp_is_within_images(bp_quad low, bp_quad high) {
    return bp_quad_all_at_most(bp_quad_max(bp_quad_abs(low), high), bp_quad_splat(BP_FARTHEST_IMAGE));
}

/* The image's direction. A part that underflows keeps its sign, and only such a part is -0. */
BP_INLINE float bp_heading(const bp_cast_image *image, const bp_question *cast, int axis) {
    return (float)((cast->direction[axis] + 0.0) * image->shrink);
}

/* Also gives the corners of where the image starts, and returns its direction. */
BP_INLINE bp_quad bp_map_cast(bp_cast_image *image, const bp_mapping *mapping, bool maps_boxes, const bp_question *cast,
                              bp_quad *low, bp_quad *high) {
    if (cast->float_ray && !maps_boxes) { /* it is its own image; the benchmark's game needs this */
        const bp_quad zero = bp_quad_splat(0);
        const bp_quad heading = bp_quad_add(bp_quad_of_point(cast->float_ray->direction), zero);
        *low = *high = bp_quad_of_point(cast->float_ray->origin);
        *image = (bp_cast_image){1, 1, INFINITY, bp_quad_all_at_most(bp_quad_abs(heading), zero)};
        if (BP_UNLIKELY(!bp_is_within_images(*low, *high))) image->horizon = -1;
        return heading;
    }
    double of_piece[BP_AXES];
    const double horizon = BP_UNLIKELY(mapping->axes != NULL) ? bp_time_in_piece(mapping, cast, of_piece) : INFINITY;
    const bp_aabb start = bp_map_box_about(&cast->box, mapping->axes ? of_piece : mapping->origin, mapping->scale);
    *low = bp_quad_of_point(start.min);
    *high = bp_quad_of_point(start.max);

    const double longest = bp_largest_part(cast->direction);
    double length = BP_UNLIKELY(longest == 0) ? 1 : longest;
    uint64_t power;
    memcpy(&power, &length, sizeof power);
    power &= (uint64_t)0x7FF << 52;
    const uint64_t inverse = ((uint64_t)0x7FE << 52) - power;
    memcpy(&length, &power, sizeof length);
    memcpy(&image->shrink, &inverse, sizeof inverse);
    image->time_scale = length * mapping->scale;
    image->is_at_rest = longest == 0;
    const bool is_in_range = (image->time_scale >= 0x1p-300) & (image->time_scale <= 0x1p300) & (length <= 0x1p500);
    image->horizon = is_in_range && bp_is_within_images(*low, *high) ? horizon : -1;
    return bp_quad_of_point(
        (const float[]){bp_heading(image, cast, 0), bp_heading(image, cast, 1), bp_heading(image, cast, 2)});
}

/* The time by which the image enters that of a box hit at t, but for relative errors of a few last places. */
BP_INLINE float bp_time_to_reach(const bp_cast_image *image, const bp_question *cast, double t) {
    return BP_UNLIKELY(image->is_at_rest) ? 0 : (float)(bp_exact_at_most(cast, t) * image->time_scale);
}

#endif
