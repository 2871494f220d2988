#define BPY_IMPORTS_NUMPY
#include "py_module.h"

bpy_imports bpy_python;

static bool import_from(const char *sibling, const char *name, PyObject *globals, PyObject **out) {
    PyObject *module = PyImport_ImportModuleLevel(sibling, globals, NULL, NULL, 1);
    *out = module ? PyObject_GetAttrString(module, name) : NULL;
    Py_XDECREF(module);
    return *out != NULL;
}

/* The imports are relative, so that a vendored copy finds its own. */
static bool import_python(PyObject *module) {
    PyObject *globals = PyModule_GetDict(module);
    return import_from("_arguments", "reals", globals, &bpy_python.reals) &&
           import_from("_arguments", "integers", globals, &bpy_python.integers) &&
           import_from("_arguments", "bits", globals, &bpy_python.bits) &&
           import_from("_records", "Filters", globals, &bpy_python.filters) &&
           import_from("_records", "Scope", globals, &bpy_python.scope) &&
           import_from("_records", "Mesh", globals, &bpy_python.mesh) &&
           import_from("_records", "TooManyPairsError", globals, &bpy_python.too_many_pairs) &&
           import_from("_records", "_TooManyImagesError", globals, &bpy_python.too_many_images) &&
           import_from("_events", "merge", globals, &bpy_python.merge_events);
}

/* The module owns the result. */
static PyObject *add_type(PyObject *module, PyType_Spec *spec, PyObject *base) {
    PyObject *type = base ? PyType_FromSpecWithBases(spec, base) : NULL;
    const bool is_added = type && PyModule_AddType(module, (PyTypeObject *)type) == 0;
    Py_XDECREF(type);
    return is_added ? type : NULL;
}

static bool add_types(PyObject *module) {
    PyObject *object = add_type(module, &bpy_object_spec, (PyObject *)&PyBaseObject_Type);
    PyObject *queries = add_type(module, &bpy_queries_spec, object);
    PyObject *events = add_type(module, &bpy_events_spec, queries);
    return add_type(module, &bpy_world_spec, events) && add_type(module, &bpy_sweep_spec, object) &&
           add_type(module, &bpy_grid_spec, object);
}

static int fill_module(PyObject *module) {
    if (_import_array() < 0 || !import_python(module) || !add_types(module)) return -1;
    PyMethodDef *const tables[] = {bpy_searcher_functions, bpy_box_functions, bpy_point_functions, bpy_mesh_functions};
    for (size_t i = 0; i < sizeof tables / sizeof tables[0]; i++) {
        if (PyModule_AddFunctions(module, tables[i]) < 0) return -1;
    }
    return PyModule_AddIntConstant(module, "VERSION", (long)bp_version());
}

static PyModuleDef_Slot slots[] = {
    {Py_mod_exec, (void *)fill_module},
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_native", .m_slots = slots};

PyMODINIT_FUNC PyInit__native(void) { return PyModuleDef_Init(&definition); }
