#include "mesh/hubs.h"

#include "base/check.h"
#include "base/filter.h"

enum {
    LEAST_HUB_DEGREE = 32,
    PAIRS_PER_ELEMENT = 32 /* the sieve drops about so many in the time that filters add for one element */
};

/* How many elements each vertex is in, with repeats. */
static void count_degrees(const bp_elements *sides, size_t side_count, size_t vertex_count, uint32_t *degrees) {
    memset(degrees, 0, vertex_count * sizeof *degrees);
    for (const bp_elements *side = sides; side < sides + side_count; side++) {
        const size_t corner_count = side->corner_count;
        const bp_corners *elements = side->corners;
        for (size_t i = 0, count = side->count; i < count; i++)
            for (size_t k = 0; k < corner_count; k++) degrees[elements[i].vertices[k]]++;
    }
}

static double pairs_at_hubs(const uint32_t *degrees, size_t vertex_count) {
    double pairs = 0;
    for (size_t vertex = 0; vertex < vertex_count; vertex++)
        if (BP_UNLIKELY(degrees[vertex] >= BP_SHRINKABLE(LEAST_HUB_DEGREE, 4U)))
            pairs += (double)degrees[vertex] * degrees[vertex] / 2;
    return pairs;
}

/* The first of so many numbers that the caller's groups leave free, or 0. They are mostly small, or else very large. */
static uint32_t free_groups(const bp_elements *sides, size_t side_count, size_t wanted) {
    uint32_t below = 0;
    uint32_t above = UINT32_MAX;
    for (const bp_elements *side = sides; side < sides + side_count; side++) {
        for (size_t i = 0; side->filters && i < side->count; i++) {
            const uint32_t group = side->filters[i].group;
            if (group <= INT32_MAX)
                below = bp_max_u32(below, group);
            else
                above = bp_min_u32(above, group);
        }
    }
    return above - below > wanted ? below + 1 : 0;
}

/* Ties go to the lower number, so that the faces around one edge agree. */
static uint32_t busiest_vertex(const bp_corners *element, const uint32_t *degrees) {
    uint32_t best = element->vertices[0];
    for (size_t k = 1; k < BP_FACE_CORNERS; k++) {
        const uint32_t vertex = element->vertices[k];
        if (degrees[vertex] > degrees[best] || (degrees[vertex] == degrees[best] && vertex < best)) best = vertex;
    }
    return best;
}

bool bp_group_by_hubs(bp_heap *heap, size_t vertex_count, bp_elements *sides, size_t side_count, bp_buffer *scratch,
                      bp_buffer *memory) {
    const size_t count = (size_t)sides[0].count + (side_count > 1 ? sides[1].count : 0);
    if (count < BP_SHRINKABLE(2 * PAIRS_PER_ELEMENT, 1U)) return true;
    if (!bp_buffer_reserve(heap, scratch, vertex_count, sizeof(uint32_t), 0)) return false;
    uint32_t *degrees = scratch->data;
    count_degrees(sides, side_count, vertex_count, degrees);
    if (pairs_at_hubs(degrees, vertex_count) <= (double)BP_SHRINKABLE(PAIRS_PER_ELEMENT, 0) * (double)count)
        return true;
    const uint32_t first_group = free_groups(sides, side_count, vertex_count);
    if (first_group == 0) return true;

    if (!bp_buffer_reserve(heap, memory, count, sizeof(bp_filter), 0)) return false;
    bp_filter *filters = memory->data;
    for (bp_elements *side = sides; side < sides + side_count; filters += side++->count) {
        for (size_t i = 0; i < side->count; i++) {
            const uint32_t hub = busiest_vertex(&side->corners[i], degrees);
            filters[i] = *bp_filter_at(side->filters, i);
            if (filters[i].group == 0 && degrees[hub] >= BP_SHRINKABLE(LEAST_HUB_DEGREE, 4U))
                filters[i].group = first_group + hub;
        }
        side->filters = filters;
    }
    return true;
}
