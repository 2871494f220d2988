/* Gathers the batches of a streamed search into the arrays that _stream.py hands out. */
#include "py_output.h"
#include "py_searcher.h"

#include <string.h>

static bool exchange_arrays(bpy_stream *stream) {
    PyEval_RestoreThread(stream->runner->state);
    Py_XDECREF(stream->arrays);
    stream->arrays = PyObject_CallFunction(stream->exchange, "n", (Py_ssize_t)stream->count);
    stream->count = 0;
    const bool goes_on = stream->arrays && stream->arrays != Py_None;
    if (goes_on) {
        PyObject *pairs = PyTuple_GetItem(stream->arrays, 0);
        stream->capacity = (size_t)PyArray_DIM((PyArrayObject *)pairs, 0);
        stream->pairs = bpy_data(pairs);
    }
    if (goes_on && stream->dimensions > 0) {
        stream->shifts = bpy_data(PyTuple_GetItem(stream->arrays, 1));
        stream->distances = bpy_data(PyTuple_GetItem(stream->arrays, 2));
    }
    PyEval_SaveThread();
    return goes_on;
}

static void append(bpy_stream *stream, const bp_neighbor_span *batch, size_t first, size_t count) {
    const size_t dimensions = stream->dimensions, end = stream->count;
    bpy_widen_ids((const uint32_t *)(batch->pairs + first), 1, 2 * count, stream->pairs + 2 * end);
    if (batch->shifts) {
        memcpy(stream->shifts + dimensions * end, batch->shifts + dimensions * first,
               count * dimensions * sizeof *stream->shifts);
    }
    if (batch->distances) memcpy(stream->distances + end, batch->distances + first, count * sizeof *stream->distances);
    stream->count += count;
}

int BP_CALL bpy_stream_neighbors(void *stream, const bp_neighbor_span *batch, const double *vectors) {
    (void)vectors;
    bpy_stream *self = stream;
    if (!self->arrays && !exchange_arrays(self)) return 0;
    for (size_t done = 0; done < batch->count;) {
        const size_t room = self->capacity - self->count, left = batch->count - done;
        const size_t count = left < room ? left : room;
        append(self, batch, done, count);
        done += count;
        if (self->count == self->capacity && !exchange_arrays(self)) return 0;
    }
    return 1;
}

int BP_CALL bpy_stream_pairs(void *stream, const bp_pair *pairs, size_t count) {
    return bpy_stream_neighbors(stream, &(bp_neighbor_span){.pairs = pairs, .count = count}, NULL);
}

PyObject *bpy_end_stream(bpy_stream *stream, bp_status status) {
    Py_XDECREF(stream->arrays);
    return status == BP_OK && !PyErr_Occurred() ? PyLong_FromSize_t(stream->count) : NULL;
}
