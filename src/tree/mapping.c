#include "tree/mapping.h"

/* More than the relative error of the few operations in double that map a coordinate and take it back. */
#define ROUNDING (16 * DBL_EPSILON)

/* Where a coordinate in the gap behind a piece goes. It never decreases, and stays between the pieces' images. */
static float across_gap(const bp_piece *before, double coordinate, bool upward) {
    const bp_piece *after = before + 1;
    const double share = (coordinate - before->high) / (after->low - before->high);
    const double image = before->image_high + share * ((double)after->image_low - before->image_high);
    float rounded = (float)image;
    if (upward ? rounded < image : rounded > image) rounded = nextafterf(rounded, upward ? INFINITY : -INFINITY);
    return bp_clamp_float(rounded, before->image_high, after->image_low);
}

static bp_aabb map_edge_by_edge(const bp_mapping *mapping, const bp_double_box *box) {
    const bp_piece *lows[BP_AXES];
    const bp_piece *highs[BP_AXES];
    double origins[2][BP_AXES];
    for (int axis = 0; axis < BP_AXES; axis++) {
        lows[axis] = bp_piece_before(&mapping->axes[axis], box->min[axis]);
        highs[axis] = bp_piece_before(&mapping->axes[axis], box->max[axis]);
        origins[0][axis] = lows[axis]->origin;
        origins[1][axis] = highs[axis]->origin;
    }
    bp_aabb image = bp_map_box_about(box, origins[0], mapping->scale);
    const bp_aabb about_highs = bp_map_box_about(box, origins[1], mapping->scale);
    for (int axis = 0; axis < BP_AXES; axis++) {
        if (box->min[axis] > lows[axis]->high) image.min[axis] = across_gap(lows[axis], box->min[axis], false);
        image.max[axis] =
            box->max[axis] > highs[axis]->high ? across_gap(highs[axis], box->max[axis], true) : about_highs.max[axis];
    }
    return image;
}

bp_aabb bp_map_box_in_pieces(const bp_mapping *mapping, const bp_double_box *box) {
    double origin[BP_AXES];
    bool is_inside = true;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const bp_piece *piece = bp_piece_before(&mapping->axes[axis], box->min[axis]);
        origin[axis] = piece->origin;
        is_inside &= (box->min[axis] <= piece->high) & (box->max[axis] <= piece->high) & (box->max[axis] >= piece->low);
    }
    return is_inside ? bp_map_box_about(box, origin, mapping->scale) : map_edge_by_edge(mapping, box);
}

/* The last piece whose image begins at or before an edge. */
static const bp_piece *piece_before_image(const bp_axis_pieces *axis, float edge) {
    const bp_piece *piece = axis->pieces;
    for (uint32_t left = axis->count; left > 1; left -= left / 2)
        piece += piece[left / 2].image_low <= edge ? left / 2 : 0;
    return piece;
}

bool bp_mapping_origin_of(const bp_mapping *mapping, const bp_aabb *image, double origin[BP_AXES]) {
    if (!mapping->axes) {
        memcpy(origin, mapping->origin, sizeof mapping->origin);
        return true;
    }
    bool is_inside = true;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const bp_piece *piece = piece_before_image(&mapping->axes[axis], image->min[axis]);
        origin[axis] = piece->origin;
        /* Strictly, since the ends of a gap are mapped to the ends of the pieces. */
        is_inside &= (image->min[axis] > piece->image_low || isinf(piece->low)) &&
                     (image->max[axis] < piece->image_high || isinf(piece->high));
    }
    return is_inside;
}

/* `outward` is -1 for a low edge and 1 for a high one. */
static double unmap_about(double origin, double scale, float edge, double outward) {
    const double offset = edge / scale;
    if (isinf(offset)) return offset * outward > 0 ? offset : -outward * DBL_MAX / 2;
    return origin + offset + outward * (fabs(origin) * ROUNDING + fabs(offset) * ROUNDING + DBL_MIN);
}

static double unmap_edge(const bp_mapping *mapping, int axis, float edge, double outward) {
    if (!mapping->axes) return unmap_about(mapping->origin[axis], mapping->scale, edge, outward);
    const bp_axis_pieces *pieces = &mapping->axes[axis];
    const bp_piece *before = piece_before_image(pieces, edge);
    if (edge == before->image_low && before > pieces->pieces) before--;
    if (edge < before->image_high || isinf(before->high))
        return unmap_about(before->origin, mapping->scale, edge, outward);
    const bp_piece *after = before + 1;
    const double span = (double)after->image_low - before->image_high;
    const double share = (edge - (double)before->image_high) / span;
    const double doubt = (fabs((double)after->image_low) + fabs((double)before->image_high)) / span + 1;
    return before->high + share * (after->low - before->high) +
           outward * (fabs(before->high) + fabs(after->low)) * ROUNDING * doubt;
}

bp_double_box bp_unmap_box(const bp_mapping *mapping, const bp_aabb *image) {
    bp_double_box box;
    for (int axis = 0; axis < BP_AXES; axis++) {
        box.min[axis] = unmap_edge(mapping, axis, image->min[axis], -1);
        box.max[axis] = unmap_edge(mapping, axis, image->max[axis], 1);
    }
    return box;
}
