#include "require.h"
#include "sphere_cases.h"

#include <stdlib.h>

/* ---- The oracle ---- */

static double reach_between(const sphere_case *made, bp_pair pair) {
    const sphere_set *first = &made->sets[0];
    const sphere_set *second = &made->sets[made->set_count - 1];
    if (!made->search.cutoffs) return (first->radii[pair.a] + made->margin) + (second->radii[pair.b] + made->margin);
    return (made->cutoffs[first->species[pair.a] * SPECIES_COUNT + second->species[pair.b]] + made->margin) +
           made->margin;
}

static bool is_halved(const sphere_case *made) { return made->set_count == 1 && !(made->search.flags & BP_FULL_LISTS); }

static void meet_spheres(const sphere_case *made, size_t structure, bp_pair pair, meeting_list *out) {
    if (!may_pair_at(made->sets[0].filters, pair.a, made->sets[made->set_count - 1].filters, pair.b)) return;
    const double reach = reach_between(made, pair);
    size_t kept = out->count;
    meet_images(made, structure, pair, reach, out);
    for (size_t i = kept; i < out->count; i++) {
        const meeting one = out->data[kept] = out->data[i];
        const int64_t leading = one.key[2] ? one.key[2] : one.key[3] ? one.key[3] : one.key[4];
        kept += (one.distance < reach || !(made->search.flags & BP_BELOW_REACH)) &&
                (!is_halved(made) || pair.a < pair.b || leading > 0);
    }
    out->count = kept;
}

static meeting_list meet_all(const sphere_case *made) {
    const size_t *starts[2] = {made->sets[0].starts, made->sets[made->set_count - 1].starts};
    meeting_list all = {0};
    for (size_t structure = 0; structure < made->structure_count; structure++)
        for (size_t a = starts[0][structure]; a < starts[0][structure + 1]; a++)
            for (size_t b = is_halved(made) ? a : starts[1][structure]; b < starts[1][structure + 1]; b++)
                meet_spheres(made, structure, (bp_pair){(uint32_t)a, (uint32_t)b}, &all);
    meetings_sort(&all);
    return all;
}

/* ---- Comparing ---- */

static meeting_list empty_list(const sphere_case *made, uint32_t flags) {
    return (meeting_list){.shift_size = made->search.cells && flags & BP_WITH_SHIFTS ? made->dimensions : 0,
                          .vector_size = flags & BP_WITH_VECTORS ? made->dimensions : 0,
                          .lacks_distances = !(flags & BP_WITH_DISTANCES)};
}

/* Frees both lists. */
static void check_meetings(meeting_list *found, meeting_list *expected, bool is_sorted) {
    for (size_t i = 0; i < expected->count; i++) {
        meeting *one = &expected->data[i];
        if (found->shift_size == 0) one->key[2] = one->key[3] = one->key[4] = 0;
        if (found->vector_size == 0) one->vector[0] = one->vector[1] = one->vector[2] = 0;
        if (found->lacks_distances) one->distance = 0;
    }
    if (!is_sorted) {
        meetings_sort(found);
        meetings_sort(expected);
    }
    REQUIRE(same_meetings(found, expected));
    free(found->data);
    free(expected->data);
}

static void check_lists(trial_run *run, const sphere_case *made, const meeting_list *pairs, bool is_sorted) {
    const uint32_t side = random_below(&run->rng, 2);
    const bool within = made->set_count == 1;
    meeting_list expected = {0};
    for (size_t i = 0; i < pairs->count; i++) {
        const int64_t *key = pairs->data[i].key;
        if (within || side == BP_SIDE_FIRST) meetings_append(&expected, pairs->data[i]);
        if (within ? is_halved(made) : side == BP_SIDE_SECOND)
            meetings_append(&expected,
                            (meeting){{key[1], key[0], -key[2], -key[3], -key[4]}, pairs->data[i].distance, {0}});
    }
    meetings_sort(&expected);
    bp_neighbor_lists lists;
    bp_status status;
    do status = bp_neighbors_lists(run->neighbors, side, &lists);
    while (must_retry(run, status));
    REQUIRE_OK(status);
    REQUIRE_EQUAL(lists.count, made->sets[within ? 0 : side].array.count);
    REQUIRE(lists.starts[0] == 0 && lists.starts[lists.count] == lists.entries.count);
    for (size_t id = 0; id < lists.count; id++)
        for (size_t i = lists.starts[id]; i < lists.starts[id + 1]; i++) REQUIRE_EQUAL(lists.entries.pairs[i].a, id);
    meeting_list found = empty_list(made, made->search.flags & ~(uint32_t)BP_WITH_VECTORS);
    collect_meetings(&found, &lists.entries);
    check_meetings(&found, &expected, is_sorted);
}

static bp_status search(trial_run *run, const sphere_case *made, delivery way, meeting_list *found) {
    found->count = 0;
    if (way == STREAMED) return bp_sap_visit_neighbors(run->sap, &made->search, collect_meetings_and_vectors, found);
    const bp_status status = bp_sap_find_neighbors(run->sap, &made->search, run->neighbors);
    const bp_neighbor_span span = bp_neighbors_span(run->neighbors);
    REQUIRE(status == BP_OK || span.count == 0);
    if (status == BP_OK) collect_meetings_and_vectors(found, &span, bp_neighbors_vectors(run->neighbors));
    return status;
}

size_t try_spheres(trial_run *run) {
    sphere_case made;
    draw_sphere_case(run, false, &made);
    const delivery way = draw_settings(run, made.margin);
    meeting_list found = empty_list(&made, made.search.flags);
    bp_status status;
    do status = search(run, &made, way, &found);
    while (must_retry(run, status));

    const size_t bad = first_bad_sphere(&made);
    REQUIRE_EQUAL(status, bad == SIZE_MAX ? BP_OK : BP_ERR_ARGUMENT);
    REQUIRE(status == BP_OK || bp_sap_error(run->sap).index == bad);
    meeting_list expected = status == BP_OK ? meet_all(&made) : (meeting_list){0};
    const size_t count = expected.count;
    if (status == BP_OK && way != STREAMED) check_lists(run, &made, &expected, way == SORTED);
    check_meetings(&found, &expected, way == SORTED);
    free_sphere_case(&made);
    return count;
}
