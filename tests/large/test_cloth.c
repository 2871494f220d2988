/* The published pair counts of two frames of a real cloth simulation. */
#include "support/cloth.h"
#include "support/harness.h"

enum { SKIPPED = 77 };

static cloth mesh;

typedef struct tally {
    const cloth_elements *first, *second;
    size_t all, apart; /* apart: without a shared vertex */
} tally;

static int BP_CALL add_to_tally(void *user, const bp_pair *pairs, size_t count) {
    tally *counts = user;
    counts->all += count;
    for (size_t i = 0; i < count; i++)
        counts->apart += !cloth_share_vertex(counts->first, pairs[i].a, counts->second, pairs[i].b);
    return 1;
}

/* Stored on the best kernel, streamed on the others. */
static void check_counts(rig *r, const cloth_elements *a, const cloth_elements *b, size_t all, size_t apart) {
    const kernel_list kernels = usable_kernels();
    for (size_t k = 0; k < kernels.count; k++) {
        tally counts = {a, b, 0, 0};
        DESCRIBE("%s", bp_kernel_name(kernels.ids[k]));
        REQUIRE_OK(bp_sap_cap_kernel(r->sap, kernels.ids[k]));
        if (k + 1 == kernels.count) {
            REQUIRE_OK(a == b
                           ? bp_sap_find(r->sap, a->boxes, NULL, a->count, r->pairs)
                           : bp_sap_find_between(r->sap, a->boxes, NULL, a->count, b->boxes, NULL, b->count, r->pairs));
            add_to_tally(&counts, bp_pairs_span(r->pairs).data, bp_pairs_span(r->pairs).count);
        } else {
            REQUIRE_OK(a == b ? bp_sap_visit(r->sap, a->boxes, NULL, a->count, add_to_tally, &counts)
                              : bp_sap_visit_between(r->sap, a->boxes, NULL, a->count, b->boxes, NULL, b->count,
                                                     add_to_tally, &counts));
        }
        REQUIRE_EQUAL(counts.all, all);
        REQUIRE_EQUAL(counts.apart, apart);
    }
}

TEST(vertices_against_faces) {
    REQUIRE(mesh.vertices.count == 46598 && mesh.faces.count == 92230);
    check_counts(r, &mesh.vertices, &mesh.faces, 1932231, 1655541);
}

TEST(edges_among_themselves) {
    REQUIRE_EQUAL(mesh.edges.count, 138825);
    check_counts(r, &mesh.edges, &mesh.edges, 5901866, 5197332);
}

TEST(the_mesh_call_gives_the_filtered_counts) {
    bp_mesh whole = {.size = sizeof whole,
                     .start = mesh.start,
                     .end = mesh.end,
                     .vertex_count = mesh.vertices.count,
                     .faces = mesh.faces.vertices,
                     .face_count = mesh.faces.count};
    bp_pairs *edges = new_pairs(&r->config);
    REQUIRE_OK(bp_sap_find_edges(r->sap, &whole, edges));
    whole.edges = bp_pairs_span(edges).data;
    whole.edge_count = bp_pairs_span(edges).count;
    REQUIRE_EQUAL(whole.edge_count, mesh.edges.count);
    REQUIRE(same_bytes(whole.edges, mesh.edges.vertices, whole.edge_count * sizeof(bp_pair)));

    limit_pairs(r, 1655541);
    REQUIRE_OK(bp_sap_find_mesh(r->sap, &whole, NULL, BP_VERTEX_FACE, r->pairs));
    REQUIRE_EQUAL(bp_pairs_span(r->pairs).count, 1655541);
    uint64_t streamed = 0;
    REQUIRE_OK(bp_sap_visit_mesh(r->sap, &whole, NULL, BP_EDGE_EDGE, count_pairs, &streamed));
    REQUIRE_EQUAL(streamed, 5197332);
    bp_pairs_destroy(edges);
}

int main(int argc, char **argv) {
    const char *folder = getenv("BP_DATA_DIR");
    if (!folder || !*folder) folder = CONFIGURED_DATA_DIR;
    if (!*folder) {
        printf("Skipped: set BP_DATA_DIR to the folder of cloth_ball92.ply and cloth_ball93.ply.\n");
        return SKIPPED;
    }
    DESCRIBE("reading the cloth from %s", folder);
    REQUIRE(cloth_load(folder, &mesh));
    const struct CMUnitTest tests[] = {
        CASE(vertices_against_faces),
        CASE(edges_among_themselves),
        CASE(the_mesh_call_gives_the_filtered_counts),
    };
    const int failures = RUN_TESTS(tests, argc, argv);
    cloth_free(&mesh);
    return failures;
}
