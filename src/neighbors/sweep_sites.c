/* Finding neighbours by the sweep: the boxes around the sites' balls, and a sieve for those that meet. */
#include "neighbors/structure.h"

typedef struct ball_search {
    bp_sap *sap;
    bp_ball_scene balls;
    bp_layout layout;
    const bp_sink *sink;
} ball_search;

static bp_request request_balls(const ball_search *search, bool as_two_sets, bp_members members) {
    const bp_site_scene *scene = search->balls.scene;
    const bp_box_set sets[2] = {{NULL, search->balls.filters[0], scene->sides[0].site_count},
                                {NULL, search->balls.filters[1], scene->sides[1].site_count}};
    bp_request request = bp_sap_request(search->sap, &sets[0], as_two_sets ? &sets[1] : NULL, search->sink);
    request.source.layout = &search->layout;
    request.source.margin = 0;
    request.members = members.ids;
    request.member_count = members.count;
    request.sieve = as_two_sets && scene->pairing != BP_TWO_SETS ? bp_keep_meeting_in_one_set : bp_keep_meeting;
    request.sieve_user = &search->balls;
    return request;
}

/* Lists homes and then their targets, numbered as two sets. For full lists those are all sites. For half lists they are
 * the ghosts. If an image of one sphere reaches another's home, the opposite image of that one reaches the first's, so
 * a home without ghosts meets none. */
static bp_members list_homes_and_targets(const bp_site_scene *scene, uint32_t *ids) {
    const bp_scene_side *side = &scene->sides[0];
    const bp_site *sites = side->sites;
    const bool both_ways = scene->pairing == BP_BOTH_WAYS;
    uint32_t count = 0;
    for (uint32_t sphere = 0; sphere < side->count; sphere++) {
        const uint32_t home = ids[count] = scene->homes[sphere];
        count += both_ways | (home > 0 && sites[home - 1].sphere == sphere) |
                 (home + 1 < side->site_count && sites[home + 1].sphere == sphere);
    }
    for (uint32_t site = 0; site < side->site_count; site++) {
        ids[count] = side->site_count + site;
        count += both_ways | (scene->homes[sites[site].sphere] != site);
    }
    return (bp_members){ids, count};
}

/* For half lists, homes meet each other and then ghosts. Two ghosts only repeat what a home and a ghost have found. */
static bp_status run_sweeps(const ball_search *search, const bool *stopped, bp_request *first_request) {
    bp_sap *sap = search->sap;
    const bp_site_scene *scene = search->balls.scene;
    const bp_scene_side *side = &scene->sides[0];
    const bool has_ghosts = scene->shares_sites && side->site_count > side->count;
    bp_members crossing = {NULL, 0};
    if (has_ghosts) {
        if (!bp_buffer_reserve(&sap->context.heap, &sap->members, (size_t)side->count + side->site_count + 1,
                               sizeof(uint32_t), 0))
            return bp_fail_memory(&sap->context);
        crossing = list_homes_and_targets(scene, sap->members.data);
    }
    const bool within = scene->shares_sites && scene->pairing == BP_HALF_LISTS;
    *first_request =
        request_balls(search, !within, within && has_ghosts ? (bp_members){scene->homes, side->count} : crossing);
    const bp_status status = bp_search_run(&sap->search, first_request);
    if (status != BP_OK || *stopped || !within || !has_ghosts) return status;
    const bp_request border = request_balls(search, true, crossing);
    return bp_search_run(&sap->search, &border);
}

/* The list may hold the results of earlier structures. */
static bp_status sort_from(bp_sap *sap, bp_request request, size_t first) {
    if (!request.out || request.out->count == first) return BP_OK;
    bp_pair_list added = {.buffer.data = bp_pair_list_data(request.out) + first, .count = request.out->count - first};
    request.out = &added;
    return bp_sap_sort(sap, &request);
}

bp_status bp_sweep_sites(bp_sap *sap, const bp_site_scene *scene, const bp_sink *sink, const bool *stopped) {
    const bp_scene_side *sides = scene->sides;
    if (sides[1].site_count > UINT32_MAX - sides[0].site_count && (scene->period || scene->pairing != BP_HALF_LISTS))
        return bp_fail(&sap->context, BP_ERR_LIMIT, "there are too many spheres and images to number in 32 bits");
    ball_search search = {.sap = sap, .balls.scene = scene, .sink = sink};
    search.balls.kernel =
        bp_sap_sieves(sap, (size_t)sides[0].site_count + (scene->shares_sites ? 0 : sides[1].site_count));
    if (!bp_make_balls(&sap->context, sap->neighbors.balls, &search.balls)) return bp_fail_memory(&sap->context);
    search.layout = (bp_layout){.sets = {{search.balls.balls[0], sizeof(bp_ball), BP_DOUBLE},
                                         {search.balls.balls[1], sizeof(bp_ball), BP_DOUBLE}},
                                .dimensions = scene->dimensions,
                                .balls = true,
                                .sieve_rows = {search.balls.rough.sides[0], search.balls.rough.sides[1]}};
    const size_t first = sink->list ? sink->list->count : 0;
    bp_request request;
    bp_status status = run_sweeps(&search, stopped, &request);
    if (status == BP_OK) status = sort_from(sap, request, first);
    if (status == BP_OK) bp_sap_follow_variance(sap, &request);
    return status;
}
