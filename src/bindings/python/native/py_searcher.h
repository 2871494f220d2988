/* What the searches of boxes, points and meshes run on, and how they stream. */
#ifndef BP_PY_SEARCHER_H
#define BP_PY_SEARCHER_H

#include "py_errors.h"
#include "py_runner.h"

/* A bp_sap and its outputs, which one call has to itself. */
typedef struct bpy_searcher {
    bpy_runner runner;
    bp_sap *sap;
    bp_pairs *pairs;
    bp_neighbors *neighbors;
    uint64_t output_limit; /* the max_pairs of those two */
    size_t rows;           /* of this call's input and result */
} bpy_searcher;

/* Lends the call a searcher with these settings, in place of any that it has. rows counts the input. */
bpy_searcher *bpy_borrow_searcher(bpy_call *call, const bpy_settings *settings, size_t rows);
void bpy_give_back_searcher(bpy_call *call, bool has_succeeded);

/* Says that a column of the result has been copied, and will not be read again. */
void bpy_discard_column(const bpy_searcher *searcher, const void *column, size_t bytes);

/* Copies searcher->pairs. */
PyObject *bpy_found_pairs(bpy_searcher *searcher);

/* Each search takes an argument `exchange`. With None it returns its result. With False it only reads its arguments,
 * and returns their dimensions. Otherwise it streams: exchange(count) is told how many rows of the latest arrays are
 * filled, and returns the next arrays, or None to stop. The search then returns the count of the last ones. */
typedef struct bpy_stream {
    PyObject *exchange;
    bpy_runner *runner;
    PyObject *arrays; /* the pairs; for neighbours also the shifts and the distances */
    int64_t *pairs;
    int32_t *shifts;
    double *distances;
    size_t dimensions, capacity, count;
} bpy_stream;

int BP_CALL bpy_stream_pairs(void *stream, const bp_pair *pairs, size_t count);
int BP_CALL bpy_stream_neighbors(void *stream, const bp_neighbor_span *batch, const double *vectors);

/* What a streamed search returns: NULL if it has failed, though perhaps with no exception yet. */
PyObject *bpy_end_stream(bpy_stream *stream, bp_status status);

#endif
