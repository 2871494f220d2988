/* The extension module broadphase._native. It only marshals: the package's Python gives it signatures and docstrings,
 * NumPy converts, and the library checks the rows.
 *
 * Throughout, a result of false or NULL means that an exception is set. */
#ifndef BP_PY_MODULE_H
#define BP_PY_MODULE_H

#include <Python.h>

#define NPY_NO_DEPRECATED_API NPY_1_7_API_VERSION
#define PY_ARRAY_UNIQUE_SYMBOL bpy_numpy
#ifndef BPY_IMPORTS_NUMPY
#define NO_IMPORT_ARRAY
#endif
#include <numpy/arrayobject.h>

#include <bp/bp.h>

#include <stdbool.h>

#define BPY_MAX_ID (BP_NO_ID - 1)

/* What the module takes from the package's Python. */
typedef struct bpy_imports {
    PyObject *reals, *integers, *bits, *filters, *scope, *mesh, *too_many_pairs, *too_many_images, *merge_events;
} bpy_imports;

extern bpy_imports bpy_python;

extern PyMethodDef bpy_searcher_functions[], bpy_box_functions[], bpy_point_functions[], bpy_mesh_functions[];

extern PyType_Spec bpy_object_spec, bpy_sweep_spec, bpy_grid_spec, bpy_queries_spec, bpy_events_spec, bpy_world_spec;

#endif
