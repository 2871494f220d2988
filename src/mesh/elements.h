/* A mesh's vertices, edges or faces, made ready for a search. */
#ifndef BP_MESH_ELEMENTS_H
#define BP_MESH_ELEMENTS_H

#include "base/pair_list.h"
#include "base/rows.h"
#include "sweep/sieve_data.h"

#include <bp/mesh.h>

/* A kind of element is known by how many vertices it has. */
enum { BP_VERTEX_CORNERS = 1, BP_EDGE_CORNERS = 2, BP_FACE_CORNERS = 3 };

/* The caller's struct with its defaults filled in. Every function here records a failure in the context. */
typedef struct bp_mesh_input {
    bp_context *context;
    bp_mesh mesh;
    bool is_second;
} bp_mesh_input;

bp_status bp_mesh_read(bp_context *context, const bp_mesh *given, bool is_second, bp_mesh_input *out);

/* Call before anything that reads positions. */
bp_status bp_mesh_check_vertices(bp_mesh_input *input);

typedef struct bp_elements {
    uint32_t corner_count;
    uint32_t count;
    const bp_corners *corners;
    const bp_filter *filters;
} bp_elements;

/* Checks one kind of element, and lists its corners in `memory`. */
bp_status bp_mesh_elements(const bp_mesh_input *input, uint32_t corner_count, bp_buffer *memory, bp_elements *out);

/* Writes each element's swept box to `memory`, in the mesh's type and in 3 dimensions. */
bp_status bp_mesh_boxes(const bp_mesh_input *input, const bp_elements *elements, bp_buffer *memory, bp_rows *out);

typedef struct bp_adjacency {
    const bp_sieve_kernel *kernel;
    const bp_elements *sides; /* of a and of b */
} bp_adjacency;

/* A bp_pair_sieve that drops the pairs that share a vertex. `user` is a bp_adjacency. */
size_t bp_drop_adjacent(const void *user, bp_pair *pairs, size_t count);

/* Appends the sides of the faces, each as (low, high). Returns false for lack of memory. */
bool bp_list_face_sides(const bp_elements *faces, bp_pair_list *out);
void bp_drop_repeated_sides(bp_pair_list *sorted);

#endif
