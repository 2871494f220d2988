/* A cloth solver's step: from the vertices at its start and its end to the pairs of edges that may collide. With any
 * other library, the user sweeps the boxes and drops the pairs that share a vertex. */
#include "contenders/pair_buffer.h"
#include "harness/agreement.h"
#include "jobs/jobs.h"

#include "support/cloth.h"

#include <bp/bp.h>

static void sweep_edges(const cloth *mesh, scene_frame *out) {
    for (uint32_t edge = 0; edge < out->count; edge++)
        for (uint32_t axis = 0; axis < 3; axis++) {
            const uint32_t *ends = &mesh->edges.vertices[2 * edge];
            const size_t a = 3 * (size_t)ends[0] + axis, b = 3 * (size_t)ends[1] + axis;
            const float *start = mesh->start, *end = mesh->end;
            out->boxes[edge].min[axis] = smaller(smaller(start[a], end[a]), smaller(start[b], end[b]));
            out->boxes[edge].max[axis] = larger(larger(start[a], end[a]), larger(start[b], end[b]));
        }
}

static void drop_neighbors(const cloth *mesh, bp_pair_span pairs, pair_buffer *out) {
    out->count = 0;
    bp_pair *next = pair_buffer_room(out, pairs.count);
    for (const bp_pair *pair = pairs.data; pair < pairs.data + pairs.count; pair++) {
        const uint32_t *a = &mesh->edges.vertices[2 * pair->a], *b = &mesh->edges.vertices[2 * pair->b];
        *next = *pair;
        next += (a[0] != b[0]) & (a[0] != b[1]) & (a[1] != b[0]) & (a[1] != b[1]);
    }
    pair_buffer_end_at(out, next);
}

static uint64_t play_rival(bench_state *state, const contender *who, const cloth *mesh, uint32_t edge_count) {
    scene_frame frame = {.boxes = mesh->edges.boxes, .count = edge_count};
    void *self = who->calls->create(who, NULL, &frame);
    pair_buffer kept = {0};
    drop_neighbors(mesh, who->calls->pairs(self), &kept);
    while (bench_keep_running(state)) {
        const double start = bench_now();
        sweep_edges(mesh, &frame);
        who->calls->step(self, &frame);
        drop_neighbors(mesh, who->calls->pairs(self), &kept);
        bench_record_time(state, bench_now() - start);
    }
    const uint64_t digest = digest_pairs(pair_buffer_span(&kept));
    free(kept.data);
    who->calls->destroy(self);
    return digest;
}

static uint64_t play_search(bench_state *state, const contender *who, const cloth *mesh, uint32_t edge_count) {
    const bp_mesh input = {.size = sizeof input,
                           .start = mesh->start,
                           .end = mesh->end,
                           .vertex_count = mesh->vertices.count,
                           .edges = mesh->edges.vertices,
                           .edge_count = edge_count};
    bp_sap *sap;
    bp_pairs *pairs;
    MUST(bp_sap_create(NULL, &sap));
    MUST(bp_sap_set_flags(sap, who->flags));
    MUST(bp_pairs_create(NULL, &pairs));
    MUST(bp_sap_find_mesh(sap, &input, NULL, BP_EDGE_EDGE, pairs));
    while (bench_keep_running(state)) {
        const double start = bench_now();
        MUST(bp_sap_find_mesh(sap, &input, NULL, BP_EDGE_EDGE, pairs));
        bench_record_time(state, bench_now() - start);
    }
    const uint64_t digest = digest_pairs(bp_pairs_span(pairs));
    bp_pairs_destroy(pairs);
    bp_sap_destroy(sap);
    return digest;
}

void run_cloth(bench_state *state, const heat *turn, scene *played) {
    (void)played;
    cloth mesh;
    scene_load_cloth(&mesh);
    const uint32_t edge_count = turn->race->boxes;
    if (mesh.edges.count < edge_count) give_up("cloth", "the cloth is not that large");
    check_digest(state, turn, (is_rival(turn->who) ? play_rival : play_search)(state, turn->who, &mesh, edge_count));
    cloth_free(&mesh);
}
