/* Which contenders play which scenes. Frame counts and the lists of slow peers keep a whole run to minutes. */
#include "suites/suites.h"

#include "harness/must.h"
#include "jobs/jobs.h"

enum {
    STANDARD = 100000,
    MILLION = 1000000,
    CLOTH_EDGES = 138825,
    CLOTH_FACES = 92230,
    CLOTH_ELEMENTS = 277653,
    ALL_ROUNDS = 0
};

/* A scene that is played frame by frame. */
typedef struct entry {
    const char *scene;
    uint32_t boxes, frames;
    const char *contenders, *slow;
} entry;

/* A task with a runner of its own. */
typedef struct task {
    const char *name;
    uint32_t boxes, frames;
    heat_runner *run;
    double setting;
    const char *contenders;
} task;

static const task jobs[] = {
    {"game", 200, 400, run_game, .25, "world grid"},
    {"game", 2000, 60, run_game, .25, "world grid"},
    {"game", 20000, 60, run_game, .1, "world grid"},
    {"game-crowd", 7000, 60, run_game, 5 / 7., "world grid"},
    {"views-0", 105000, 9, run_interest, 0, "world grid"},
    {"views-10", 105000, 9, run_interest, .1, "world grid"},
    {"views-100", 105000, 9, run_interest, 1, "world grid"},
    {"particles-10", STANDARD, 3, run_particles, 10, "sorted unordered grid nanoflann"},
    {"particles-50", STANDARD, 2, run_particles, 50, "sorted unordered grid nanoflann"},
    {"particles-30", 2000, 40, run_particles, 30, "sorted unordered grid nanoflann"},
    {"structures", STANDARD, 3, run_structures, 100, "sorted unordered grid nanoflann"},
};

static const task cloth_jobs[] = {{"cloth", CLOTH_EDGES, 2, run_cloth, 0, "sorted unordered grid cgal"}};

static const task batches[] = {
    {"first-hit", STANDARD, 3, run_first_hits, 1, "world embree"},
    {"any-hit", STANDARD, 3, run_any_hits, 1, "world embree"},
    {"first-hit-fans", STANDARD, 3, run_first_hits, 1000, "world embree embree-packets"},
    {"any-hit-fans", STANDARD, 3, run_any_hits, 1000, "world embree embree-packets"},
    {"box-1", STANDARD, 3, run_overlaps, 1, "world rtree"},
    {"box-16", STANDARD, 3, run_overlaps, 16, "world rtree"},
};

/* Each is played on even, clustered and real data, and takes the scene's name after its own. */
static const task nearest_jobs[] = {{"each-nearest-8", STANDARD, 2, run_each_nearest, 8, "sorted nanoflann"}};
static const task nearest_batches[] = {
    {"nearest-1", STANDARD, 3, run_nearest, 1, "world nanoflann"},
    {"nearest-8", STANDARD, 3, run_nearest, 8, "world nanoflann"},
};

#define OURS "sorted unordered world "
#define QUICK_PEERS "grid grid-kept cgal jolt bullet bullet-deferred fcl"

/* Every box moves, so the search and the world meet the same peers. */
static const entry few_moving[] = {
    {"uniform", 200, 200, OURS QUICK_PEERS " brute", NULL},
    {"uniform", 2000, 20, OURS "world-query " QUICK_PEERS, NULL},
};

static const entry moving[] = {
    {"uniform", STANDARD, 8, OURS "world-query grid", "cgal jolt bullet-deferred fcl"},
    {"mixed", STANDARD, 6, OURS "grid", "cgal jolt fcl"},
    {"clusters", STANDARD, 6, OURS "grid", "cgal jolt fcl"},
    {"flat", STANDARD, 6, OURS "grid", "box2d cgal fcl"},
    {"pile", STANDARD, 16, OURS "grid", "cgal fcl"},
    {"mesh", STANDARD, 24, OURS "grid bullet", "cgal jolt fcl"},
    {"teleport", STANDARD, 4, "world grid", "cgal"},
};

static const entry heavy_moving[] = {
    {"uniform", MILLION, 2, OURS "grid", NULL},
    {"rods", STANDARD, 2, "sorted unordered grid", "cgal"},
    {"scales", STANDARD, 4, "sorted unordered fcl", "cgal"}, /* no cell size suits it, and Jolt overruns its stack */
};

static const entry cloth_scenes[] = {
    {"cloth", CLOTH_FACES, 8, OURS "grid", "cgal fcl"}, /* Bullet takes seconds for a frame */
    {"swept-cloth", CLOTH_FACES, 2, "sorted unordered grid", "cgal"},
};

static const entry small[] = {
    {"uniform", 2, 400, "sorted unordered brute", NULL},
    {"uniform", 10, 200, "sorted unordered brute grid", NULL},
    {"uniform", 50, 50, "sorted unordered brute grid cgal fcl", NULL},
};

static const entry calm[] = {
    {"tremble", 2000, 40, "world grid grid-kept bullet bullet-deferred jolt", "cgal fcl"},
    {"tremble-flat", 2000, 40, "world grid grid-kept box2d bullet bullet-deferred", "jolt cgal fcl"},
    {"level", 2000, 200, "world world-query grid-kept bullet bullet-deferred jolt", "grid cgal fcl"},
    {"level", STANDARD, 20, "world world-query grid-kept", "grid jolt cgal bullet fcl"},
    {"asleep", STANDARD, 40, "world grid-kept", "grid jolt bullet"},
    {"flicker", STANDARD, 20, "world grid-kept", "grid jolt bullet"},
    {"churn", STANDARD, 20, "world grid-kept", "grid jolt"},
};

static const entry heavy_calm[] = {
    {"tremble", STANDARD, 40, "world bullet", "grid"},
    {"pelted", STANDARD, 40, "world bullet", "grid"},
    {"creep", STANDARD, 40, "world", "grid cgal"},
};

static const entry single_queries[] = {
    {"uniform", STANDARD, 1, "world jolt", "bullet"},
    {"level", STANDARD, 1, "world jolt", "bullet"},
};

static const entry soak[] = {
    {"drift", 20000, 3000, "world", NULL},
    {"respawn", 20000, 3000, "world", NULL},
    {"convoys", 20000, 3000, "world", NULL},
    {"waves", 20000, 3000, "world", NULL},
};

static const entry spikes[] = {
    {"uniform", STANDARD, 300, "world", NULL},
    {"level", STANDARD, 500, "world", NULL},
    {"flicker", STANDARD, 500, "world", NULL},
};

static const task costs_on_uniform[] = {
    {"doubles", STANDARD, 1, run_doubles, 0, "sorted"},
    {"stopped-visit", STANDARD, 1, run_stopped_visit, 0, "world"},
    {"busy-host", STANDARD, 10, run_busy_host, 0, "sorted"},
    {"cpp-header", 2000, 40, run_cpp_header, 0, "world"},
};

static const task other_costs[] = {
    {"spaces", STANDARD, 1, run_spaces, 0, "world"},
    {"streaming", 81000, 1, run_streaming, 0, "world"},
};

static const task doubles[] = {
    {"origin", STANDARD, 1, run_offset_doubles, 0, "world"},
    {"map", STANDARD, 1, run_offset_doubles, 5e6, "world"},
    {"settlements", STANDARD, 1, run_settlements, 1e11, "world"},
};

#define SETTINGS "unordered avx512 avx2 sse2 neon plain octgrid-inside octgrid-outside sweep-x sweep-variance"
static const entry settings[] = {{"uniform", 1000, 200, SETTINGS, NULL}, {"uniform", STANDARD, 6, SETTINGS, NULL}};

static const entry threads[] = {
    {"uniform", MILLION, 4, "sorted sorted-2-threads world world-2-threads", "sorted-in-turn world-in-turn"},
};

static const entry memory[] = {
    {"uniform", STANDARD, 40, "sorted world", NULL},
    {"pile", STANDARD, 20, "sorted world", NULL},
    {"level", STANDARD, 100, "world", NULL},
    {"churn", STANDARD, 1000, "world-new-ids", NULL},
};

static const char *const worst_cases[] = {
    "half-spaces",    "full-range",         "tiny-units", "outliers",     "nested-scales",
    "exponential",    "plates-and-specks",  "tiles",      "plate-stacks", "axis-lines",
    "wires",          "wire-layers",        "one-mask",   "one-group",    "all-static",
    "distinct-masks", "a-reason-per-space",
};

static const entry scale[] = {
    {"uniform", MILLION, 3, "unordered", NULL},
    {"uniform", 10 * MILLION, 1, "unordered", NULL},
    {"tiles", MILLION, 3, "unordered", NULL},
    {"tiles", 10 * MILLION, 1, "unordered", NULL},
};

static const entry removal[] = {{"tiles", STANDARD, 1, "world", NULL}, {"tiles", MILLION, 1, "world", NULL}};

static void enter_scenes(const char *suite, heat_runner *run, uint32_t most_rounds, const entry *rows, size_t count) {
    for (const entry *row = rows; row < rows + count; row++)
        race_enter((race){.suite = suite,
                          .name = row->scene,
                          .scene = row->scene,
                          .boxes = row->boxes,
                          .frames = row->frames,
                          .run = run,
                          .contenders = row->contenders,
                          .slow = row->slow,
                          .most_rounds = most_rounds});
}

static void enter_tasks(const char *suite, const char *scene_name, uint32_t most_rounds, const task *rows,
                        size_t count) {
    for (const task *row = rows; row < rows + count; row++)
        race_enter((race){.suite = suite,
                          .name = row->name,
                          .scene = scene_name,
                          .boxes = row->boxes,
                          .frames = row->frames,
                          .run = row->run,
                          .setting = row->setting,
                          .contenders = row->contenders,
                          .most_rounds = most_rounds});
}

static const char *const kinds_of_data[] = {"uniform", "clusters", "swept-cloth"};

static size_t data_kind_count(void) { return LENGTH(kinds_of_data) - !scene_cloth_folder(); }

static void enter_on_all_data(const char *suite, uint32_t most_rounds, const task *rows, size_t count) {
    for (const task *row = rows; row < rows + count; row++)
        for (size_t kind = 0; kind < data_kind_count(); kind++) {
            char name[64];
            snprintf(name, sizeof name, "%s-%s", row->name, kinds_of_data[kind]);
            task named = *row;
            named.name = name;
            enter_tasks(suite, kinds_of_data[kind], most_rounds, &named, 1);
        }
}

static void enter_calls(void) {
    for (size_t kind = 0; kind < data_kind_count(); kind++) {
        const char *data = kinds_of_data[kind];
        const uint32_t most = kind + 1 == LENGTH(kinds_of_data) ? CLOTH_ELEMENTS : 300000;
        const entry sizes[] = {
            {data, 1, 1, "world", NULL}, {data, 1000, 1, "world", NULL}, {data, most, 1, "world", NULL}};
        enter_scenes("calls", run_calls, 1, sizes, LENGTH(sizes));
    }
}

#define ALL(rows) rows, LENGTH(rows)

static void enter_races_with_rivals(void) {
    enter_tasks("jobs", NULL, 4, ALL(jobs));
    if (scene_cloth_folder()) enter_tasks("jobs", NULL, 2, ALL(cloth_jobs));
    enter_on_all_data("jobs", 2, ALL(nearest_jobs));
    enter_scenes("small", run_small, ALL_ROUNDS, ALL(small));
    enter_scenes("moving", run_steps, ALL_ROUNDS, ALL(few_moving));
    enter_scenes("moving", run_steps, 3, ALL(moving));
    enter_scenes("moving", run_steps, 2, ALL(heavy_moving));
    if (scene_cloth_folder()) enter_scenes("moving", run_steps, 2, ALL(cloth_scenes));
    enter_scenes("calm", run_steps, 4, ALL(calm));
    enter_scenes("calm", run_steps, 2, ALL(heavy_calm));
    enter_tasks("batches", "uniform", ALL_ROUNDS, ALL(batches));
    enter_on_all_data("batches", 3, ALL(nearest_batches));
    enter_scenes("queries", run_single_queries, 3, ALL(single_queries));
#ifdef BENCH_BULLET_WORLD
    static const task bullet[] = {{"falling", 20000, 16, run_bullet, 0, "world bullet bullet-deferred"},
                                  {"resting", 20000, 16, run_bullet, 0, "world bullet bullet-deferred"}};
    enter_tasks("bullet", NULL, 2, ALL(bullet));
#endif
}

static void enter_races_alone(void) {
    enter_tasks("doubles", NULL, 3, ALL(doubles));
    for (size_t i = 0; history_name(i); i++)
        enter_tasks("history", NULL, 3, &(task){history_name(i), 50000, 1, run_history, (double)i, "world"}, 1);
    enter_scenes("soak", run_soak, 3, ALL(soak));
    enter_scenes("spikes", run_spikes, 3, ALL(spikes));
    enter_tasks("costs", "uniform", ALL_ROUNDS, ALL(costs_on_uniform));
    enter_tasks("costs", NULL, ALL_ROUNDS, ALL(other_costs));
    enter_scenes("settings", run_steps, ALL_ROUNDS, ALL(settings));
    enter_scenes("threads", run_steps, 3, ALL(threads));
    enter_scenes("memory", run_memory, 1, ALL(memory));
    for (size_t i = 0; i < LENGTH(worst_cases); i++) {
        const entry sizes[] = {{worst_cases[i], STANDARD, 3, "unordered", NULL},
                               {worst_cases[i], MILLION, 1, "unordered", NULL}};
        enter_scenes("worst", run_steps, 2, ALL(sizes));
    }
    enter_scenes("scale", run_steps, 1, ALL(scale));
    enter_scenes("removal", run_removal, 2, ALL(removal));
}

void enter_all_races(void) {
    enter_races_with_rivals();
    enter_races_alone();
    enter_calls();
}
