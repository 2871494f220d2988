/* Which contenders play which scenes. Frame counts and the lists of slow peers keep a whole run to minutes. */
#include "suites/suites.h"

#include "harness/must.h"

enum { STANDARD = 100000, MILLION = 1000000, CLOTH_EDGES = 138825 };

typedef struct entry {
    const char *scene;
    uint32_t boxes, frames;
    const char *contenders, *slow;
} entry;

static const entry search[] = {
    {"uniform", 100, 400, "search sorted brute cgal jolt bullet fcl", NULL},
    {"uniform", 1000, 40, "search sorted brute cgal jolt bullet fcl", NULL},
    {"uniform", 10000, 20, "search sorted cgal", "brute jolt bullet fcl"},
    {"uniform", STANDARD, 8, "search sorted cgal", "jolt bullet fcl"},
    {"uniform", MILLION, 4, "search sorted", "cgal"},
    {"mixed", STANDARD, 6, "search sorted cgal", "jolt fcl"},
    {"clusters", STANDARD, 6, "search sorted cgal", "jolt fcl"},
    {"flat", STANDARD, 6, "search sorted cgal", "jolt fcl"},
    {"pile", STANDARD, 12, "search sorted cgal bullet", "jolt fcl"}, /* Bullet's loose boxes last a few frames */
    {"mesh", STANDARD, 6, "search sorted cgal", "jolt bullet fcl"},
    {"rods", STANDARD, 4, "search sorted cgal", NULL},
    {"scales", STANDARD, 4, "search sorted cgal", "fcl"}, /* Jolt's tree builder overruns its stack */
};

static const entry cloth[] = {{"cloth", CLOTH_EDGES, 2, "search sorted cgal", NULL}};

static const entry small[] = {
    {"uniform", 2, 400, "search sorted brute", NULL},  {"uniform", 3, 400, "search sorted brute", NULL},
    {"uniform", 5, 400, "search sorted brute", NULL},  {"uniform", 10, 400, "search sorted brute", NULL},
    {"uniform", 20, 200, "search sorted brute", NULL}, {"uniform", 50, 100, "search sorted brute", NULL},
    {"uniform", 100, 50, "search sorted brute", NULL},
};

#define ALL_KERNELS "avx512 avx2 sse2 neon plain"
static const entry kernels[] = {
    {"uniform", 1000, 200, ALL_KERNELS, NULL},
    {"uniform", STANDARD, 8, ALL_KERNELS, NULL},
    {"clusters", STANDARD, 6, ALL_KERNELS, NULL},
    {"pile", STANDARD, 6, ALL_KERNELS, NULL},
};

#define ALL_METHODS "search grid-inside grid-outside sweep-x sweep-variance cgal"
static const entry methods[] = {
    {"uniform", 1000, 40, ALL_METHODS, NULL},
    {"uniform", STANDARD, 6, ALL_METHODS, NULL},
};

static const entry world[] = {
    {"uniform", STANDARD, 8, "world cgal", "jolt fcl"},
    {"pile", STANDARD, 6, "world cgal", "jolt fcl"},
    {"teleport", STANDARD, 4, "world cgal", "jolt"},
    {"asleep", STANDARD, 40, "world jolt", "cgal bullet fcl"},
    {"level", STANDARD, 20, "world jolt", "cgal bullet fcl"},
    {"flicker", STANDARD, 20, "world jolt", "cgal bullet fcl"},
    {"churn", STANDARD, 20, "world world-new-ids jolt", "cgal"},
    {"churn", 10000, 20, "world world-new-ids jolt", "cgal bullet"},
    {"scenery", 2000, 1000, "world", NULL},
    {"scenery", 200000, 100, "world", NULL},
};

static const entry spikes[] = {
    {"uniform", STANDARD, 1000, "world", NULL},
    {"asleep", STANDARD, 1000, "world", NULL},
    {"level", STANDARD, 1000, "world", NULL},
    {"flicker", STANDARD, 1000, "world", NULL},
};

static const entry slow_spikes[] = {{"pile", STANDARD, 1000, "world", NULL}};

static const entry soak[] = {
    {"drift", 20000, 3000, "world", NULL},
    {"respawn", 20000, 3000, "world", NULL},
    {"convoys", 20000, 3000, "world", NULL},
    {"waves", 20000, 3000, "world", NULL},
};

static const entry queries[] = {
    {"uniform", STANDARD, 1, "world jolt", "bullet"},
    {"level", STANDARD, 1, "world jolt", "bullet"},
    {"clusters", STANDARD, 1, "world jolt", "bullet"},
};

static const entry threads[] = {
    {"uniform", 1000, 1000, "search search-2-threads world world-2-threads", NULL},
    {"uniform", MILLION, 4, "search search-2-threads world world-2-threads", "search-in-turn world-in-turn"},
};

static const entry scale[] = {{"uniform", MILLION, 4, "search", NULL}, {"uniform", 10 * MILLION, 2, "search", NULL}};

static const entry memory[] = {
    {"uniform", MILLION, 6, "search sorted world", NULL},   {"uniform", STANDARD, 40, "search world", NULL},
    {"pile", STANDARD, 20, "search world", NULL},           {"level", STANDARD, 100, "world", NULL},
    {"churn", STANDARD, 1000, "world world-new-ids", NULL},
};

static const entry removal[] = {{"chain", STANDARD, 1, "world", NULL}, {"chain", MILLION, 1, "world", NULL}};

static const char *const worst_cases[] = {
    "half-spaces", "huge-units", "tiny-units", "outliers",  "exponential", "giant", "alternating",
    "tiles",       "sheet-x",    "sheet-y",    "sheet-z",   "plates",      "axes",  "wires",
    "static-heap", "by-mask",    "by-group",   "by-static", "by-space",
};

static void enter_suite(const char *suite, heat_runner *run, uint32_t most_rounds, const entry *entries, size_t count) {
    for (const entry *row = entries; row < entries + count; row++)
        race_enter((race){.suite = suite,
                          .scene = row->scene,
                          .boxes = row->boxes,
                          .frames = row->frames,
                          .run = run,
                          .contenders = row->contenders,
                          .slow = row->slow,
                          .most_rounds = most_rounds});
}

void enter_all_races(void) {
    enter_suite("search", run_steps, 0, search, LENGTH(search));
    if (scene_cloth_folder()) enter_suite("search", run_steps, 0, cloth, LENGTH(cloth));
    enter_suite("small", run_small, 0, small, LENGTH(small));
    enter_suite("kernels", run_steps, 0, kernels, LENGTH(kernels));
    enter_suite("methods", run_steps, 0, methods, LENGTH(methods));
    enter_suite("world", run_steps, 0, world, LENGTH(world));
    enter_suite("spikes", run_spikes, 0, spikes, LENGTH(spikes));
    enter_suite("spikes", run_spikes, 4, slow_spikes, LENGTH(slow_spikes));
    enter_suite("soak", run_soak, 3, soak, LENGTH(soak));
    enter_suite("queries", run_queries, 0, queries, LENGTH(queries));
    enter_suite("threads", run_steps, 0, threads, LENGTH(threads));
    enter_suite("scale", run_steps, 2, scale, LENGTH(scale));
    enter_suite("memory", run_memory, 1, memory, LENGTH(memory));
    for (size_t i = 0; i < LENGTH(worst_cases); i++) {
        const entry sizes[] = {{worst_cases[i], STANDARD, 4, "search", NULL},
                               {worst_cases[i], MILLION, 2, "search", NULL}};
        enter_suite("worst", run_steps, 2, sizes, LENGTH(sizes));
    }
    enter_suite("removal", run_removal, 2, removal, LENGTH(removal));
#ifdef BENCH_BULLET_WORLD
    race bullet = {.suite = "bullet",
                   .scene = "falling",
                   .boxes = 20000,
                   .frames = 1,
                   .run = run_bullet,
                   .contenders = "world bullet",
                   .most_rounds = 2,
                   .own_scene = true};
    race_enter(bullet);
    bullet.scene = "resting";
    race_enter(bullet);
#endif
}
