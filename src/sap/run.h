/* The inside of a bp_sap, and the steps that a search of any kind of input takes. */
#ifndef BP_SAP_RUN_H
#define BP_SAP_RUN_H

#include "kernels/kernel.h"
#include "neighbors/memory.h"
#include "pairs.h"
#include "sweep/kd/kd_search.h"
#include "sweep/search.h"

struct bp_sap {
    bp_context context;
    bp_search search;
    bp_kd kd;
    bool follows_variance;
    int32_t next_axis;
    uint32_t flags;
    double margin;
    double variances[BP_AXES];

    /* Working memory for what a search derives from its input. */
    bp_buffer members;    /* uint32_t */
    bp_buffer boxes[2];   /* of each mesh's elements */
    bp_buffer corners[2]; /* bp_corners: their vertices */
    bp_buffer filters;    /* of those elements, grouped by hubs */
    bp_neighbor_memory neighbors;
};

/* A list to fill, or a visitor. */
typedef struct bp_sink {
    bp_pair_list *list;
    size_t max_pairs;
    bp_pair_visitor visit;
    void *user;
} bp_sink;

/* Empties the set, which may be NULL. */
static inline bp_sink bp_sink_into(bp_pairs *set, bool between) {
    if (!set) return (bp_sink){NULL, 0, NULL, NULL};
    return (bp_sink){bp_pairs_refill(set, between ? BP_PAIRS_BETWEEN : BP_PAIRS_WITHIN), bp_pairs_limit(set), NULL,
                     NULL};
}

/* Passes the status on. After a failure it empties the list, and gives back its memory and the search's, which may have
 * grown to any size. The search may be NULL. */
static inline bp_status bp_sink_close(bp_sap *sap, const bp_sink *sink, bp_status status) {
    if (status == BP_OK) return BP_OK;
    if (sink->list) bp_pair_list_free(sink->list);
    bp_sap_trim(sap);
    return status;
}

/* Checks that there is somewhere for pairs to go, and that the settings agree. */
static inline bp_status bp_sap_check(bp_sap *sap, const bp_sink *sink) {
    if (!sink->list && !sink->visit) return bp_fail(&sap->context, BP_ERR_ARGUMENT, "the output or visitor is NULL");
    if (sap->flags & BP_CANDIDATES && sap->next_axis == BP_AXIS_AUTO)
        return bp_fail(&sap->context, BP_ERR_ARGUMENT, "BP_CANDIDATES needs a sweep axis, not BP_AXIS_AUTO");
    return BP_OK;
}

/* Starts a request for all the plain boxes of one set, or of two. `second` may be NULL.
 * Every field is named: clearing the struct first would take a tiny search a quarter of its time. */
static inline bp_request bp_sap_request(const bp_sap *sap, const bp_box_set *first, const bp_box_set *second,
                                        const bp_sink *sink) {
    return (bp_request){
        .source = {.first = *first,
                   .second = second ? *second : (bp_box_set){NULL, NULL, 0},
                   .between = second != NULL,
                   .margin = (float)sap->margin,
                   .axes = sap->flags & BP_CANDIDATES ? 1U << sap->next_axis : BP_ALL_AXES,
                   .layout = NULL},
        .members = NULL,
        .member_count = 0,
        .sweep_axis = sap->next_axis,
        .sieve = NULL,
        .sieve_user = NULL,
        .out = sink->list,
        .max_pairs = sink->max_pairs,
        .visit = sink->visit,
        .visit_user = sink->user,
    };
}

static inline const bp_sieve_kernel *bp_sap_sieves(const bp_sap *sap, size_t count) {
    return &bp_search_kernel_for(&sap->search, count)->sieves;
}

/* Points a request at boxes in rows, of which `layout` has the sets and dimensions. It must outlive the request. */
static inline void bp_sap_use_rows(const bp_sap *sap, bp_request *request, bp_layout *layout) {
    bp_source_use_rows(&request->source, layout, sap->margin);
}

/* Searches, sorts what was stored, and chooses the next axis. */
bp_status bp_sap_run(bp_sap *sap, const bp_request *request);

/* The last two of those steps, for a search that takes more than one run. */
bp_status bp_sap_sort(bp_sap *sap, const bp_request *request);
void bp_sap_follow_variance(bp_sap *sap, const bp_request *request);

#endif
