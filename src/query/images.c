#include "query/images.h"

/* Keeps a horizon inside the piece, whatever the rounding of it and of the measures that it is compared with. */
#define JUST_UNDER_ONE (1 - 0x1p-20)

double bp_room_in_piece(const bp_mapping *mapping, const double point[BP_AXES], double origin[BP_AXES]) {
    double room = INFINITY;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const bp_piece *piece = bp_piece_before(&mapping->axes[axis], point[axis]);
        origin[axis] = piece->origin;
        room = bp_min_double(room, bp_min_double(point[axis] - piece->low, piece->high - point[axis]));
    }
    return room > 0x1p-100 ? room * JUST_UNDER_ONE : -1;
}

double bp_time_in_piece(const bp_mapping *mapping, const bp_question *cast, double origin[BP_AXES]) {
    double time = INFINITY;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const bp_piece *piece = bp_piece_before(&mapping->axes[axis], cast->box.min[axis]);
        const double above = piece->high - cast->box.max[axis];
        const double ahead = cast->direction[axis] < 0 ? cast->box.min[axis] - piece->low : above;
        origin[axis] = piece->origin;
        time = bp_min_double(above > 0 && ahead > 0 ? ahead / fabs(cast->direction[axis]) : -1, time);
    }
    return time > 0x1p-100 ? time * JUST_UNDER_ONE : -1;
}
