/* The public searches for neighbours. neighbors/ does the work. */
#include "base/float_mode.h"
#include "neighbors/structure.h"

static BP_NOINLINE bp_status search_neighbors(bp_sap *sap, const bp_neighbor_search *search, bp_neighbors *out,
                                              bp_neighbor_sink *sink) {
    bp_context *context = &sap->context;
    if (sap->flags & BP_CANDIDATES) return bp_fail(context, BP_ERR_ARGUMENT, "spheres do not take BP_CANDIDATES");
    if (!out && !sink->visit) return bp_fail(context, BP_ERR_ARGUMENT, "the output or visitor is NULL");
    bp_sphere_input input;
    const bp_status status = bp_sphere_input_read(context, search, sap->margin, &sap->neighbors.species_radii, &input);
    if (status != BP_OK) return status;
    if (out) {
        out->found.flags = input.flags;
        out->found.dimensions = input.dimensions;
        out->pairing = input.pairing;
        out->is_sorted = !(sap->flags & BP_UNORDERED);
        for (size_t side = 0; side < 2; side++) out->counts[side] = input.sets[side].count;
        *sink = (bp_neighbor_sink){.table = &out->found, .max_pairs = out->context.max_pairs};
    }
    return bp_search_batch(sap, &input, sink);
}

/* There is an output, a visitor, or by mistake neither. */
static bp_status enter_neighbors(bp_sap *sap, const bp_neighbor_search *search, bp_neighbors *out,
                                 bp_neighbor_sink sink) {
    if (out) bp_neighbors_clear(out);
    const bool switched = bp_mode_enter();
    const bp_status status = sap ? search_neighbors(sap, search, out, &sink) : BP_ERR_ARGUMENT;
    bp_mode_leave(switched);
    if (status != BP_OK) {
        bp_sap_trim(sap);
        bp_neighbors_trim(out);
    }
    return status;
}

bp_status BP_CALL bp_sap_find_neighbors(bp_sap *sap, const bp_neighbor_search *search, bp_neighbors *out) {
    return enter_neighbors(sap, search, out, (bp_neighbor_sink){0});
}

bp_status BP_CALL bp_sap_visit_neighbors(bp_sap *sap, const bp_neighbor_search *search,
                                         bp_neighbor_vector_visitor visit, void *user) {
    return enter_neighbors(sap, search, NULL, (bp_neighbor_sink){.visit = visit, .user = user});
}

/* ---- The short forms ---- */

static bp_neighbor_search one_structure(const bp_sphere_array *first, const bp_sphere_array *second,
                                        const bp_periodic_cell *cell) {
    return (bp_neighbor_search){.size = sizeof(bp_neighbor_search),
                                .flags = BP_WITH_SHIFTS | BP_WITH_DISTANCES,
                                .first = first,
                                .second = second,
                                .cells = cell};
}

bp_status BP_CALL bp_sap_find_spheres(bp_sap *sap, const bp_sphere_array *first, const bp_sphere_array *second,
                                      const bp_periodic_cell *cell, bp_neighbors *out) {
    const bp_neighbor_search search = one_structure(first, second, cell);
    return bp_sap_find_neighbors(sap, &search, out);
}

typedef struct span_visitor {
    bp_neighbor_visitor visit;
    void *user;
} span_visitor;

static int BP_CALL visit_without_vectors(void *user, const bp_neighbor_span *batch, const double *vectors) {
    const span_visitor *to = user;
    (void)vectors;
    return to->visit(to->user, batch);
}

bp_status BP_CALL bp_sap_visit_spheres(bp_sap *sap, const bp_sphere_array *first, const bp_sphere_array *second,
                                       const bp_periodic_cell *cell, bp_neighbor_visitor visit, void *user) {
    const bp_neighbor_search search = one_structure(first, second, cell);
    return bp_sap_visit_neighbors(sap, &search, visit ? visit_without_vectors : NULL, &(span_visitor){visit, user});
}
