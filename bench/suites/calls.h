/* What the files that time every public call share. */
#ifndef BENCH_CALLS_H
#define BENCH_CALLS_H

#include "harness/must.h"
#include "harness/race.h"

#include <bp/bp.h>

/* The scene's n boxes, in every form that a call takes. */
typedef struct inputs {
    bench_state *state;
    uint32_t n;
    float size; /* of a usual box */
    uint32_t *ids;
    bp_aabb *boxes, *moved;
    bp_filter *filters;
    double (*rows)[6];
    bp_sphere *spheres;
    float (*points)[3];
    bp_pair *id_pairs; /* each id and the next */
    bp_box_array doubles;
    void *out; /* room for 64 bytes for each box, and for 4,096 boxes at least */
} inputs;

typedef struct stopwatch {
    const inputs *in;
    const char *name;
    size_t items;
    uint32_t passes;
    double start, least;
} stopwatch;

/* Ends a pass, if one has run. Once there have been enough, records the least time for an item and returns false. */
bool stopwatch_wants_pass(stopwatch *watch);

/* These need `in` in scope. `before` is done untimed ahead of each pass. */
#define TIME_PASSES(call, item_count, before, pass)                                                                    \
    do {                                                                                                               \
        for (stopwatch watch = {.in = in, .name = #call, .items = (item_count)}; stopwatch_wants_pass(&watch);) {      \
            before;                                                                                                    \
            watch.start = bench_now();                                                                                 \
            pass;                                                                                                      \
        }                                                                                                              \
    } while (false)

/* One call on so many items. */
#define TIME(name, items, before, ...) TIME_PASSES(name, items, before, MUST(name(__VA_ARGS__)))

/* A call for each of the first `count` items, whose index is i. */
#define TIME_EACH(name, count, before, ...)                                                                            \
    TIME_PASSES(name, count, before, for (uint32_t i = 0; i < (count); i++) MUST(name(__VA_ARGS__)))

/* A quick call that may be repeated. */
enum { REPEATS = 64 };
#define TIME_PLAIN(name, ...)                                                                                          \
    TIME_PASSES(name, REPEATS, (void)0, for (uint32_t i = 0; i < REPEATS; i++)(void) name(__VA_ARGS__))

#define NOTHING (void)0

int BP_CALL ignore_pairs(void *user, const bp_pair *pairs, size_t count);

void time_searches(const inputs *in);
void time_worlds(const inputs *in);

#endif
