#include "neighbors/tile_choice.h"

#include "base/check.h"

/* In what tiles spend on a candidate. */
#define SWEEP_COST_OF_A_PAIR 2.2
#define EXTRA_COST_OF_A_SITE 4.5
#define LEAST_YIELD_OF_A_SMALL_SCENE 0.15 /* the sweep's fixed costs then outweigh the rest */

enum { SMALL_SCENE = 512, MOST_SITES_OF_A_SMALL_SCENE = 16384, YIELD_SAMPLES = 32, SAMPLES_PER_ROOT = 8 };

static uint32_t pick_below(uint64_t seed, uint32_t count) { return (uint32_t)((bp_mix(seed) >> 32) * count >> 32); }

/* About what share of the candidates meet. */
static double estimate_yield(const bp_site_scene *scene) {
    const bp_scene_side *sides = scene->sides;
    const double greatest = sides[0].range.greatest.radius + sides[1].range.greatest.radius;
    if (!scene->cutoffs && sides[0].range.least.radius + sides[1].range.least.radius == greatest) return 1;
    double sum = 0;
    for (uint64_t i = 0; i < YIELD_SAMPLES; i++) {
        const bp_pair pair = {pick_below(2 * i + 1, sides[0].count), pick_below(2 * i + 2, sides[1].count)};
        const double share = bp_spheres_reach(scene, pair) / greatest;
        sum += share * share * (scene->dimensions == 2 ? 1 : share);
    }
    return sum / (double)YIELD_SAMPLES;
}

/* About how many targets lie within the greatest reach of one, by how often two of a sample share a cube of that side.
 * The gaps between the samples are random, since sites that follow each other may be near each other. */
static bool estimate_crowding(bp_heap *heap, const bp_neighbor_kernel *kernel, const bp_site_scene *scene,
                              const bp_tile_frame *frame, bp_buffer *scratch, double *crowding) {
    const bp_scene_side *targets = &scene->sides[1];
    const uint32_t gap = 1 + (uint32_t)sqrt(targets->site_count) / SAMPLES_PER_ROOT;
    const size_t places = (size_t)2 << bp_bit_length(targets->site_count / gap);
    if (!bp_buffer_reserve(heap, scratch, places, sizeof(uint32_t), 0)) return false;
    uint32_t *cubes = memset(scratch->data, 0, places * sizeof *cubes);
    size_t shared = 0;
    for (uint32_t site = 0; site < targets->site_count; site += 1 + pick_below(site, 2 * gap - 1)) {
        bp_tile_record record;
        kernel->make_records(scene, targets, frame, site, site + 1, 0, &record);
        uint64_t cube = 1;
        for (int axis = 0; axis < BP_AXES; axis++)
            cube = cube << (33 - BP_TILE_BITS) | record.codes[axis] / BP_TILE_REACH;
        cube = bp_mix(cube);
        uint32_t *place = &cubes[cube & (places - 1)];
        shared += *place == cube >> 32;
        *place = (uint32_t)(cube >> 32);
    }
    const double cubes_in_reach = 4;
    *crowding = cubes_in_reach * 2 * (double)shared * gap * gap / targets->site_count;
    return true;
}

bool bp_tiles_pay(bp_heap *heap, const bp_neighbor_kernel *kernel, const bp_site_scene *scene,
                  const bp_tile_frame *frame, bp_buffer *scratch, bool *pay) {
    const bp_scene_side *sides = scene->sides;
    const double sites = (double)sides[1].site_count + (scene->shares_sites ? 0 : sides[0].site_count);
    const double yield = estimate_yield(scene);
    if (sides[0].count <= SMALL_SCENE && sites <= (double)MOST_SITES_OF_A_SMALL_SCENE) {
        *pay = yield >= BP_SHRINKABLE(LEAST_YIELD_OF_A_SMALL_SCENE, 0);
        return true;
    }
    double crowding;
    if (!estimate_crowding(heap, kernel, scene, frame, scratch, &crowding)) return false;
    const double candidates = crowding * sides[0].count * (scene->pairing == BP_HALF_LISTS ? 1 : 2);
    *pay = candidates * (SWEEP_COST_OF_A_PAIR * yield - 1) > EXTRA_COST_OF_A_SITE * sites;
    return true;
}
