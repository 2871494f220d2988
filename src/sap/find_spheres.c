/* Searching spheres: the boxes around their sites, and a sieve for those that meet. */
#include "base/float_mode.h"
#include "neighbors/result.h"
#include "sap/run.h"

typedef struct sphere_input {
    const bp_sphere_array *sets[2];
    const bp_periodic_cell *cell;
} sphere_input;

static bp_status read_spheres(bp_sap *sap, const sphere_input *input, bp_site_scene *scene, bp_period *period) {
    bp_context *context = &sap->context;
    bp_sphere_set *first = &scene->sides[0].spheres;
    bp_sphere_set *second = &scene->sides[1].spheres;
    bp_status status = bp_spheres_read(context, input->sets[0], sap->margin, first);
    if (status == BP_OK && scene->between) status = bp_spheres_read(context, input->sets[1], sap->margin, second);
    if (status == BP_OK && scene->between)
        status = bp_check_sets(context, (const uint32_t[]){first->dimensions, second->dimensions},
                               (const size_t[]){first->count, second->count});
    if (status == BP_OK && input->cell) status = bp_period_read(context, input->cell, first->dimensions, period);
    scene->period = input->cell ? period : NULL;
    second->first_index = first->count;
    if (status == BP_OK) status = bp_spheres_check(context, first);
    return status == BP_OK ? bp_spheres_check(context, second) : status;
}

/* ---- Streaming ---- */

enum { RELAY_BATCH = 128 };

/* Stands between the sweep, which streams pairs of sites, and the caller's visitor. */
typedef struct relay {
    const bp_site_scene *scene;
    bp_neighbor_visitor visit;
    void *user;
    bool stopped;
} relay;

static int BP_CALL relay_pairs(void *user, const bp_pair *site_pairs, size_t count) {
    relay *to = user;
    bp_pair pairs[RELAY_BATCH];
    int32_t shifts[RELAY_BATCH * BP_AXES];
    double distances[RELAY_BATCH];
    for (size_t first = 0; first < count && !to->stopped; first += RELAY_BATCH) {
        const bp_neighbor_span batch = {pairs, to->scene->period ? shifts : NULL, distances,
                                        bp_min_size(RELAY_BATCH, count - first)};
        memcpy(pairs, site_pairs + first, batch.count * sizeof *pairs);
        const bool switched = bp_mode_enter(); /* a visitor is called in the caller's mode */
        bp_describe_meetings(to->scene, (bp_neighbor_arrays){pairs, shifts, distances}, 0, batch.count);
        bp_mode_leave(switched);
        to->stopped = !to->visit(to->user, &batch);
    }
    return !to->stopped;
}

/* ---- Searching ---- */

static bp_request request_sites(const bp_sap *sap, const bp_site_scene *scene, const bp_layout *layout,
                                bool as_two_sets, const bp_sink *sink) {
    const bp_box_set sets[2] = {{NULL, scene->sides[0].filters, scene->sides[0].count},
                                {NULL, scene->sides[1].filters, scene->sides[1].count}};
    bp_request request = bp_sap_request(sap, &sets[0], as_two_sets ? &sets[1] : NULL, sink);
    request.source.layout = layout;
    request.source.margin = 0;
    request.sieve = bp_keep_meeting;
    request.sieve_user = scene;
    return request;
}

/* Within one set, homes meet each other and then ghosts. Two ghosts only repeat what a home and a ghost have found. */
static bp_status search_sites(bp_sap *sap, const bp_site_scene *scene, const bp_sink *sink, const relay *stream,
                              bp_neighbors *out) {
    const bp_layout layout = {.sets = {{scene->sides[0].balls, sizeof(bp_ball), BP_DOUBLE},
                                       {scene->sides[1].balls, sizeof(bp_ball), BP_DOUBLE}},
                              .dimensions = scene->sides[0].spheres.dimensions,
                              .balls = true,
                              .sieve_rows = {scene->rough.sides[0], scene->rough.sides[1]}};
    bp_request request = request_sites(sap, scene, &layout, scene->between, sink);
    request.members = scene->homes.ids;
    request.member_count = scene->homes.count;
    bp_status status = bp_search_run(&sap->search, &request);
    if (status == BP_OK && scene->border.ids && !stream->stopped) {
        bp_request border = request_sites(sap, scene, &layout, true, sink);
        border.members = scene->border.ids;
        border.member_count = scene->border.count;
        border.sieve = bp_keep_meeting_once;
        status = bp_search_run(&sap->search, &border);
    }
    if (status == BP_OK) status = bp_sap_sort(sap, &request);
    if (status == BP_OK && out) status = bp_neighbors_complete(out, &sap->context, scene);
    if (status == BP_OK) bp_sap_follow_variance(sap, &request);
    return status;
}

static BP_NOINLINE bp_status search_spheres(bp_sap *sap, const sphere_input *input, const bp_sink *sink, relay *stream,
                                            bp_neighbors *out) {
    if (sap->flags & BP_CANDIDATES) return bp_fail(&sap->context, BP_ERR_ARGUMENT, "spheres do not take BP_CANDIDATES");
    bp_period period;
    bp_site_scene scene = {.between = input->sets[1] != NULL};
    bp_status status = bp_sap_check(sap, sink);
    if (status == BP_OK) status = read_spheres(sap, input, &scene, &period);
    if (status == BP_OK) status = bp_place_sites(&sap->context, &scene, sap->sites);
    if (status == BP_OK && !bp_rough_out_sites(&sap->context.heap, &scene, sap->sites))
        status = bp_fail_memory(&sap->context);
    scene.kernel = bp_sap_sieves(sap, (size_t)scene.sides[0].count + (scene.between ? scene.sides[1].count : 0));
    stream->scene = &scene;
    if (status == BP_OK) status = search_sites(sap, &scene, sink, stream, out);
    stream->scene = NULL;
    return status;
}

/* There is an output, a visitor, or by mistake neither. */
static bp_status enter_spheres(bp_sap *sap, const sphere_input *input, bp_neighbors *out, relay stream) {
    const bp_sink sink = {out ? bp_neighbors_refill(out) : NULL, out ? out->context.max_pairs : 0,
                          stream.visit ? relay_pairs : NULL, &stream};
    const bool switched = bp_mode_enter();
    const bp_status status = sap ? search_spheres(sap, input, &sink, &stream, out) : BP_ERR_ARGUMENT;
    bp_mode_leave(switched);
    return bp_sink_close(&sink, status);
}

bp_status BP_CALL bp_sap_find_spheres(bp_sap *sap, const bp_sphere_array *first, const bp_sphere_array *second,
                                      const bp_periodic_cell *cell, bp_neighbors *out) {
    return enter_spheres(sap, &(sphere_input){{first, second}, cell}, out, (relay){NULL, NULL, NULL, false});
}

bp_status BP_CALL bp_sap_visit_spheres(bp_sap *sap, const bp_sphere_array *first, const bp_sphere_array *second,
                                       const bp_periodic_cell *cell, bp_neighbor_visitor visit, void *user) {
    return enter_spheres(sap, &(sphere_input){{first, second}, cell}, NULL, (relay){NULL, visit, user, false});
}
