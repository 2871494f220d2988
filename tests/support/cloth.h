/* Frames 92 and 93 of the cloth-ball simulation, as swept boxes. Needs only the C library. */
#ifndef SUPPORT_CLOTH_H
#define SUPPORT_CLOTH_H

#include <bp/core.h>

#include <stdbool.h>

/* One kind of mesh element. Its box spans its vertices' positions in both frames. */
typedef struct cloth_elements {
    size_t count;
    size_t corners;     /* 1, 2 or 3 */
    uint32_t *vertices; /* corners for each element */
    bp_aabb *boxes;
} cloth_elements;

typedef struct cloth {
    cloth_elements vertices, edges, faces;
    float *start, *end; /* three for each vertex: where it is in each frame */
} cloth;

/* Reads cloth_ball92.ply and cloth_ball93.ply from a folder. On failure, out is empty. */
bool cloth_load(const char *folder, cloth *out);
void cloth_free(cloth *mesh);

bool cloth_share_vertex(const cloth_elements *first, uint32_t a, const cloth_elements *second, uint32_t b);

#endif
