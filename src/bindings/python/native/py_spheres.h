/* The input of a search among points: their sets, radii, structures and cells. */
#ifndef BP_PY_SPHERES_H
#define BP_PY_SPHERES_H

#include "py_errors.h"

/* It must not move, since its search points into it. */
typedef struct bpy_spheres {
    bp_neighbor_search search;
    bp_sphere_array sets[2];
    bpy_array centers[2], radii[2];
} bpy_spheres;

/* From the arguments (points, other, cell, periodic, starts, other_starts). names are those of the first four. */
bool bpy_read_points(bpy_call *call, PyObject *const values[6], const char *const names[4], bpy_spheres *out);

/* From the arguments (cutoff, radii, other_radii). */
bool bpy_read_reach(bpy_call *call, PyObject *const values[3], bpy_spheres *out);

bool bpy_read_radii(bpy_call *call, PyObject *value, const char *name, int set, bpy_spheres *out);

PyObject *bpy_fail_spheres(bpy_failure failure, const bpy_spheres *spheres);

#endif
