#include "require.h"
#include "sphere_cases.h"

#include <math.h>
#include <stdlib.h>

typedef struct nearest_case {
    sphere_case points;
    size_t k;
    double max_distance;
    bp_nearest_points out;
} nearest_case;

static int compare_by_distance(const void *left, const void *right) {
    const meeting *a = left;
    const meeting *b = right;
    return a->distance != b->distance ? (a->distance > b->distance) - (a->distance < b->distance)
                                      : compare_meetings(a, b);
}

/* Compares one point's row with all that lies within the row's last distance. Returns how many places are filled. */
static size_t check_row(const nearest_case *made, uint32_t a, meeting_list *near) {
    const sphere_case *points = &made->points;
    const size_t first = a * made->k;
    const double reach = fmin(made->out.distances[first + made->k - 1], made->max_distance);
    const size_t targets = points->sets[points->set_count - 1].array.count;
    const bool has_images = points->search.cells && (~points->cells[0].open & ((1U << points->dimensions) - 1));
    REQUIRE(reach < INFINITY || !has_images || targets == 0);
    near->count = 0;
    for (uint32_t b = 0; b < targets; b++) meet_images(points, 0, (bp_pair){a, b}, reach, near);
    if (near->count > 0) qsort(near->data, near->count, sizeof(meeting), compare_by_distance);
    for (size_t i = 0; i < made->k; i++) {
        const meeting expected = i < near->count ? near->data[i] : (meeting){{a, UINT32_MAX}, INFINITY, {0}};
        REQUIRE_EQUAL(made->out.ids[first + i], expected.key[1]);
        REQUIRE(made->out.distances[first + i] == expected.distance);
        for (size_t k = 0; made->out.shifts && k < points->dimensions; k++)
            REQUIRE(made->out.shifts[(first + i) * points->dimensions + k] == expected.key[2 + k]);
    }
    return near->count < made->k ? near->count : made->k;
}

size_t try_nearest(trial_run *run) {
    generator *rng = &run->rng;
    nearest_case made;
    draw_sphere_case(run, true, &made.points);
    draw_settings(run, 0);
    made.k = 1 + random_below(rng, one_in(rng, 8) ? 80 : 8);
    made.max_distance = one_in(rng, 3) ? draw_length(rng, made.points.scale, 4) : INFINITY;
    const bp_neighbor_search *search = &made.points.search;
    const size_t places = search->first->count * made.k;
    made.out = (bp_nearest_points){new_array(places, sizeof(uint32_t)),
                                   one_in(rng, 8) ? NULL : new_array(places * made.points.dimensions, sizeof(int32_t)),
                                   new_array(places, sizeof(double))};
    bp_status status;
    do
        status = bp_sap_find_nearest(run->sap, search->first, search->second, search->cells, made.k, made.max_distance,
                                     &made.out);
    while (must_retry(run, status));

    const size_t bad = first_bad_sphere(&made.points);
    REQUIRE_EQUAL(status, bad == SIZE_MAX ? BP_OK : BP_ERR_ARGUMENT);
    REQUIRE(status == BP_OK || bp_sap_error(run->sap).index == bad);
    meeting_list near = {0};
    size_t found = 0;
    for (uint32_t a = 0; status == BP_OK && a < search->first->count; a++) found += check_row(&made, a, &near);
    void *blocks[] = {near.data, made.out.ids, made.out.shifts, made.out.distances};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) free(blocks[i]);
    free_sphere_case(&made.points);
    return found;
}
