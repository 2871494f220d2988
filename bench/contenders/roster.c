#include "contenders/contender.h"
#include "harness/must.h"

#include <bp/bp.h>
#include <string.h>

#define UNORDERED_SEARCH .calls = &search_calls, .axis = BP_AXIS_AUTO, .flags = BP_UNORDERED

static const contender roster[] = {
    {.name = "search", UNORDERED_SEARCH},
    {.name = "sorted", .calls = &search_calls, .axis = BP_AXIS_AUTO},
    {.name = "plain", UNORDERED_SEARCH, .kernel = BP_KERNEL_PLAIN},
    {.name = "sse2", UNORDERED_SEARCH, .kernel = BP_KERNEL_SSE2},
    {.name = "avx2", UNORDERED_SEARCH, .kernel = BP_KERNEL_AVX2},
    {.name = "avx512", UNORDERED_SEARCH, .kernel = BP_KERNEL_AVX512},
    {.name = "neon", UNORDERED_SEARCH, .kernel = BP_KERNEL_NEON},
    {.name = "search-2-threads", UNORDERED_SEARCH, .threads = 2},
    {.name = "search-in-turn", UNORDERED_SEARCH, .threads = 2, .tasks_in_turn = true},
    {.name = "sweep-x", .calls = &search_calls, .axis = BP_AXIS_X, .flags = BP_UNORDERED},
    {.name = "sweep-variance", .calls = &search_calls, .axis = BP_AXIS_VARIANCE, .flags = BP_UNORDERED},
    {.name = "grid-inside", .calls = &grid_calls, .flags = BP_UNORDERED},
    {.name = "grid-outside", .calls = &grid_calls, .flags = BP_UNORDERED, .camera_outside = true},
    {.name = "world", .calls = &world_calls},
    {.name = "world-new-ids", .calls = &world_calls, .new_ids = true},
    {.name = "world-2-threads", .calls = &world_calls, .threads = 2},
    {.name = "world-in-turn", .calls = &world_calls, .threads = 2, .tasks_in_turn = true},
    {.name = "brute", .calls = &brute_calls},
    /* The build defines each of these as the address of the peer's calls, or as NULL. */
    {.name = "cgal", .calls = CGAL_CALLS},
    {.name = "bullet", .calls = BULLET_CALLS},
    {.name = "fcl", .calls = FCL_CALLS},
    {.name = "jolt", .calls = JOLT_CALLS},
};

static int32_t kernel_under(int32_t cap) {
    bp_sap *sap;
    MUST(bp_sap_create(NULL, &sap));
    MUST(bp_sap_cap_kernel(sap, cap));
    int32_t kernel = bp_sap_kernel(sap);
    bp_sap_destroy(sap);
    return kernel;
}

const contender *contender_find(const char *name) {
    for (const contender *who = roster; who < roster + LENGTH(roster); who++) {
        if (strcmp(who->name, name) != 0) continue;
        bool has_kernel = who->kernel == BP_KERNEL_BEST || kernel_under(who->kernel) == who->kernel;
        return who->calls && has_kernel ? who : NULL;
    }
    give_up(name, "no such contender");
}

const char *contender_best_kernel(void) { return bp_kernel_name(kernel_under(BP_KERNEL_BEST)); }
