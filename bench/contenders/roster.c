#include "contenders/contender.h"
#include "harness/must.h"

#include <bp/bp.h>
#include <string.h>

#define SEARCH .calls = &search_calls, .axis = BP_AXIS_AUTO
#define UNORDERED_SEARCH SEARCH, .flags = BP_UNORDERED

static const contender ours[] = {
    {.name = "sorted", SEARCH, .particles = &sorted_particle_calls},
    {.name = "unordered", UNORDERED_SEARCH, .particles = &unordered_particle_calls},
    {.name = "plain", UNORDERED_SEARCH, .kernel = BP_KERNEL_PLAIN},
    {.name = "sse2", UNORDERED_SEARCH, .kernel = BP_KERNEL_SSE2},
    {.name = "avx2", UNORDERED_SEARCH, .kernel = BP_KERNEL_AVX2},
    {.name = "avx512", UNORDERED_SEARCH, .kernel = BP_KERNEL_AVX512},
    {.name = "neon", UNORDERED_SEARCH, .kernel = BP_KERNEL_NEON},
    {.name = "sorted-2-threads", SEARCH, .threads = 2},
    {.name = "sorted-in-turn", SEARCH, .threads = 2, .tasks_in_turn = true},
    {.name = "sweep-x", .calls = &search_calls, .axis = BP_AXIS_X, .flags = BP_UNORDERED},
    {.name = "sweep-variance", .calls = &search_calls, .axis = BP_AXIS_VARIANCE, .flags = BP_UNORDERED},
    {.name = "octgrid-inside", .calls = &octgrid_calls, .flags = BP_UNORDERED},
    {.name = "octgrid-outside", .calls = &octgrid_calls, .flags = BP_UNORDERED, .camera_outside = true},
    {.name = "world", .calls = &world_calls, .queries = &world_query_calls},
    {.name = "world-new-ids", .calls = &world_calls, .new_ids = true},
    {.name = "world-query", .calls = &world_calls, .queries_once = true},
    {.name = "world-2-threads", .calls = &world_calls, .threads = 2},
    {.name = "world-in-turn", .calls = &world_calls, .threads = 2, .tasks_in_turn = true},
};

/* The build defines each peer's WITH_ macro as one of these two. */
#define FOUND(calls) calls
#define MISSING(calls) NULL

/* Of the rivals whose names are the same up to a hyphen, the report keeps the fastest. */
static const contender rivals[] = {
    {.name = "brute", .calls = &brute_calls},
    {.name = "grid", .calls = &grid_calls, .particles = &grid_particle_calls},
    {.name = "grid-kept", .calls = &kept_grid_calls},
    {.name = "box2d", .calls = WITH_BOX2D(&box2d_calls)},
    {.name = "bullet", .calls = WITH_BULLET(&bullet_calls)},
    {.name = "bullet-deferred", .calls = WITH_BULLET(&deferred_bullet_calls)},
    {.name = "cgal", .calls = WITH_CGAL(&cgal_calls)},
    {.name = "fcl", .calls = WITH_FCL(&fcl_calls)},
    {.name = "jolt", .calls = WITH_JOLT(&jolt_calls)},
    {.name = "embree", .queries = WITH_EMBREE(&embree_calls)},
    {.name = "embree-packets", .queries = WITH_EMBREE(&embree_packet_calls)},
    {.name = "rtree", .queries = WITH_RTREE(&rtree_calls)},
    {.name = "nanoflann",
     .queries = WITH_NANOFLANN(&nanoflann_calls),
     .particles = WITH_NANOFLANN(&nanoflann_particle_calls)},
};

static int32_t kernel_under(int32_t cap) {
    bp_sap *sap;
    MUST(bp_sap_create(NULL, &sap));
    MUST(bp_sap_cap_kernel(sap, cap));
    int32_t kernel = bp_sap_kernel(sap);
    bp_sap_destroy(sap);
    return kernel;
}

static const contender *find_in(const contender *list, size_t count, const char *name) {
    for (const contender *who = list; who < list + count; who++)
        if (strcmp(who->name, name) == 0) return who;
    return NULL;
}

bool is_rival(const contender *who) { return find_in(rivals, LENGTH(rivals), who->name) != NULL; }

const contender *contender_find(const char *name) {
    const contender *who = find_in(ours, LENGTH(ours), name);
    if (!who) who = find_in(rivals, LENGTH(rivals), name);
    if (!who) give_up(name, "no such contender");
    const bool has_kernel = who->kernel == BP_KERNEL_BEST || kernel_under(who->kernel) == who->kernel;
    return (who->calls || who->queries) && has_kernel ? who : NULL;
}

const char *contender_best_kernel(void) { return bp_kernel_name(kernel_under(BP_KERNEL_BEST)); }
