/* The distinct edges of a mesh's faces. A counting sort groups the faces' sides by their low vertex. Within a group,
 * a side is new unless its high vertex was last seen in this same group. */
#include "mesh/elements.h"

#include <string.h>

typedef struct side_groups {
    size_t *ends;         /* for each low vertex */
    uint32_t *highs;      /* of every side */
    uint32_t *seen_after; /* for each high vertex: 1 + the low vertex that it was last seen with */
} side_groups;

static inline bp_pair side_of(const bp_corners *face, size_t corner) {
    return bp_ordered_pair(face->vertices[corner], face->vertices[(corner + 1) % BP_FACE_CORNERS]);
}

static void group_sides(const bp_elements *faces, size_t vertex_count, const side_groups *groups) {
    const bp_corners *end = faces->corners + faces->count;
    memset(groups->ends, 0, vertex_count * sizeof *groups->ends);
    for (const bp_corners *face = faces->corners; face < end; face++)
        for (size_t corner = 0; corner < BP_FACE_CORNERS; corner++) groups->ends[side_of(face, corner).a]++;
    for (size_t low = 0, sum = 0; low < vertex_count; low++) {
        const size_t size = groups->ends[low];
        groups->ends[low] = sum;
        sum += size;
    }
    for (const bp_corners *face = faces->corners; face < end; face++) {
        for (size_t corner = 0; corner < BP_FACE_CORNERS; corner++) {
            const bp_pair side = side_of(face, corner);
            groups->highs[groups->ends[side.a]++] = side.b;
        }
    }
}

/* Closes the gaps that repeats leave, and returns how many sides remain. */
static size_t drop_repeated_sides(size_t vertex_count, const side_groups *groups) {
    memset(groups->seen_after, 0, vertex_count * sizeof *groups->seen_after);
    size_t kept = 0;
    size_t side = 0;
    for (uint32_t low = 0; low < vertex_count; low++) {
        for (; side < groups->ends[low]; side++) {
            const uint32_t high = groups->highs[kept] = groups->highs[side];
            kept += groups->seen_after[high] != low + 1;
            groups->seen_after[high] = low + 1;
        }
        groups->ends[low] = kept;
    }
    return kept;
}

bp_status bp_mesh_distinct_edges(const bp_mesh_input *input, const bp_elements *faces, bp_buffer *scratch,
                                 bp_pair_list *out, size_t max_pairs) {
    if (faces->count == 0) return BP_OK;
    const size_t vertex_count = input->mesh.vertex_count;
    const size_t words_per_vertex = sizeof(size_t) / sizeof(uint32_t) + 1;
    const uint64_t words = (uint64_t)vertex_count * words_per_vertex + (uint64_t)faces->count * BP_FACE_CORNERS;
    if (words != (size_t)words ||
        !bp_buffer_reserve(&input->context->heap, scratch, (size_t)words, sizeof(uint32_t), 0))
        return bp_fail_memory(input->context);
    side_groups groups = {.ends = scratch->data};
    groups.seen_after = (uint32_t *)(groups.ends + vertex_count);
    groups.highs = groups.seen_after + vertex_count;
    group_sides(faces, vertex_count, &groups);

    const size_t count = drop_repeated_sides(vertex_count, &groups);
    if (count > max_pairs) return bp_fail_pair_limit(input->context);
    if (!bp_pair_list_reserve(out, count)) return bp_fail_memory(input->context);
    bp_pair *edges = bp_pair_list_data(out);
    size_t edge = 0;
    for (uint32_t low = 0; low < vertex_count; low++)
        for (; edge < groups.ends[low]; edge++) edges[edge] = (bp_pair){low, groups.highs[edge]};
    out->count = count;
    return BP_OK;
}
