/* The broad phase of continuous collision detection for a cloth: vertices against faces, and edges against edges.
 * Each box is swept over the time step, and the pairs are streamed to the narrow phase instead of being stored. */
#include "example.h"

#include <math.h>

enum { SIDE = 40, VERTICES = SIDE * SIDE, MAX_ELEMENTS = 3 * VERTICES };

static const float thickness = 0.05F;

/* Vertices, edges or faces. */
typedef struct elements {
    int arity;
    uint32_t count;
    uint32_t corners[MAX_ELEMENTS][3];
    bp_aabb boxes[MAX_ELEMENTS];
} elements;

static elements vertices = {.arity = 1}, edges = {.arity = 2}, faces = {.arity = 3};

/* A rippled sheet, folded in two. Its halves pass through each other as the gap goes below zero. */
static bp_aabb vertex_at(uint32_t vertex, float gap) {
    const uint32_t row = vertex / SIDE;
    const float from_fold = (float)row - (SIDE - 1) / 2.0F;
    const float across = (float)(vertex % SIDE);
    const float position[3] = {across + 0.1F * from_fold, gap * from_fold + sinf(0.4F * across), fabsf(from_fold)};
    bp_aabb box;
    check(bp_aabb_from_sphere(position, thickness, &box));
    return box;
}

/* An element's box holds all of its corners at both ends of the step. */
static void add(elements *kind, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *corners = kind->corners[kind->count];
    bp_aabb *box = &kind->boxes[kind->count++];
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
    *box = vertex_at(a, 0.1F);
    for (int i = 0; i < kind->arity; i++) {
        const bp_aabb before = vertex_at(corners[i], 0.1F);
        const bp_aabb after = vertex_at(corners[i], -0.02F);
        check(bp_aabb_sweep(box, &before, box));
        check(bp_aabb_sweep(box, &after, box));
    }
}

static void weave(void) {
    for (uint32_t v = 0; v < VERTICES; v++) {
        const bool has_right = v % SIDE + 1 < SIDE;
        const bool has_below = v + SIDE < VERTICES;
        add(&vertices, v, 0, 0);
        if (has_right) add(&edges, v, v + 1, 0);
        if (has_below) add(&edges, v, v + SIDE, 0);
        if (!has_right || !has_below) continue;
        add(&edges, v, v + SIDE + 1, 0);
        add(&faces, v, v + 1, v + SIDE + 1);
        add(&faces, v, v + SIDE + 1, v + SIDE);
    }
}

typedef struct cloth_pass {
    const elements *first, *second;
    size_t overlaps, candidates;
} cloth_pass;

static bool share_a_vertex(const cloth_pass *pass, bp_pair pair) {
    for (int i = 0; i < pass->first->arity; i++)
        for (int j = 0; j < pass->second->arity; j++)
            if (pass->first->corners[pair.a][i] == pass->second->corners[pair.b][j]) return true;
    return false;
}

/* Neighbours always overlap, so they are dropped. A simulator would solve for the others' time of impact here. */
static int BP_CALL narrow_phase(void *user, const bp_pair *pairs, size_t count) {
    cloth_pass *self = user;
    self->overlaps += count;
    for (size_t i = 0; i < count; i++) self->candidates += !share_a_vertex(self, pairs[i]);
    return 1;
}

static void verify_and_print(const char *name, const cloth_pass *found) {
    cloth_pass expected = {found->first, found->second, 0, 0};
    for (uint32_t a = 0; a < found->first->count; a++)
        for (uint32_t b = found->first == found->second ? a + 1 : 0; b < found->second->count; b++)
            if (boxes_overlap(&found->first->boxes[a], &found->second->boxes[b]))
                narrow_phase(&expected, &(bp_pair){a, b}, 1);
    require(found->overlaps == expected.overlaps && found->candidates == expected.candidates, "brute force disagrees");
    printf("%s: %zu overlaps, %zu without a shared vertex\n", name, found->overlaps, found->candidates);
}

int main(void) {
    weave();
    bp_sap *sap;
    check(bp_sap_create(NULL, &sap));

    cloth_pass vertex_face = {&vertices, &faces, 0, 0};
    check(bp_sap_visit_between(sap, vertices.boxes, NULL, vertices.count, faces.boxes, NULL, faces.count, narrow_phase,
                               &vertex_face));
    verify_and_print("vertex-face", &vertex_face);

    cloth_pass edge_edge = {&edges, &edges, 0, 0};
    check(bp_sap_visit(sap, edges.boxes, NULL, edges.count, narrow_phase, &edge_edge));
    verify_and_print("edge-edge", &edge_edge);

    bp_sap_destroy(sap);
    return 0;
}
