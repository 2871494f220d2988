/** @file
 * Collision candidates of moving meshes: of triangles, or of edges alone, as rods and outlines are.
 * bp/arrays.h has the rules for input structs.
 *
 * A vertex's box spans its start and its end, and an edge's or a face's box is the union of its vertices' boxes.
 * They are searched as by bp_sap_find_boxes(). Within one mesh, pairs that share a vertex are left out. */
#ifndef BP_MESH_H
#define BP_MESH_H

#include <bp/arrays.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A mesh during one step. Ids are row numbers. A call reads only the arrays that it needs.
 *
 * A mesh may have edges and no faces. A search for the edges of one that has faces, and NULL as its edges, is
 * #BP_ERR_ARGUMENT. */
typedef struct bp_mesh {
    uint32_t size;                   /**< sizeof(bp_mesh). It has no default. */
    uint32_t type;                   /**< Of start and end: #BP_FLOAT or #BP_DOUBLE. */
    uint32_t dimensions;             /**< 2 or 3; default 3. */
    uint32_t index_size;             /**< The bytes in each unsigned index of edges and faces: 2, 4 or 8; default 4. */
    const void *start;               /**< A row for each vertex: where it is when the step begins. */
    const void *end;                 /**< Where each is when the step ends, or NULL for a mesh at rest. */
    size_t stride;                   /**< Of start and of end. */
    size_t vertex_count;             /**< How many vertices. */
    const void *edges;               /**< Two vertex indices for each edge, packed. See bp_sap_find_edges(). */
    size_t edge_count;               /**< How many edges. */
    const void *faces;               /**< Three vertex indices for each face, packed. */
    size_t face_count;               /**< How many faces. */
    const bp_filter *vertex_filters; /**< NULL, or one for each vertex. */
    const bp_filter *edge_filters;   /**< NULL, or one for each edge. */
    const bp_filter *face_filters;   /**< NULL, or one for each face. */
} bp_mesh;

/** What to pair. Between two meshes, a is of the first and b of the second. Where a and b are different elements,
 * the output is always #BP_PAIRS_BETWEEN. */
enum {
    BP_VERTEX_FACE = 0, /**< a is a vertex and b a face. */
    BP_EDGE_EDGE = 1,   /**< Two edges. */
    BP_FACE_FACE = 2,   /**< Two faces. To find where one mesh crosses itself, use #BP_EDGE_FACE. */
    BP_VERTEX_EDGE = 4, /**< a is a vertex and b an edge. */
    BP_EDGE_FACE = 5    /**< a is an edge and b a face. It also finds faces that cross though they share a vertex. */
};

/** Replaces out with the candidates within first, or between first and second.
 * `kind` is #BP_VERTEX_FACE or one of the values beside it.
 * @return As bp_sap_find_between(), with #BP_ERR_BOX for a vertex that holds NaN; or #BP_ERR_ID for an edge or face
 * with an index that is no vertex's. An error's index is the row of that vertex, edge or face in its own mesh, and its
 * message says if that is the second. */
BP_API bp_status BP_CALL bp_sap_find_mesh(bp_sap *sap, const bp_mesh *first, const bp_mesh *second, uint32_t kind,
                                          bp_pairs *out);

/** Streams the pairs of bp_sap_find_mesh() as bp_sap_visit() does. */
BP_API bp_status BP_CALL bp_sap_visit_mesh(bp_sap *sap, const bp_mesh *first, const bp_mesh *second, uint32_t kind,
                                           bp_pair_visitor visit, void *user);

/** Replaces out with the distinct edges of a mesh's faces as (low, high), always sorted. It reads no positions.
 *
 * The set's span can serve as bp_mesh::edges, with an index_size of 4, for as long as the faces stay the same. A face
 * that repeats a vertex has an edge (v, v), so the set is #BP_PAIRS_BETWEEN.
 * @return #BP_ERR_ARGUMENT, #BP_ERR_ID, #BP_ERR_MEMORY or #BP_ERR_LIMIT, as bp_sap_find_mesh(). */
BP_API bp_status BP_CALL bp_sap_find_edges(bp_sap *sap, const bp_mesh *mesh, bp_pairs *out);

#ifdef __cplusplus
}
#endif

#endif
