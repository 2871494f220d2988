/* A race is one scene or task at one size, played to several contenders in turn, for a few rounds.
 * Each of those heats is a benchmark named suite/name/boxes/contender. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include "contenders/contender.h"
#include "harness/shim.h"

typedef struct race race;

typedef struct heat {
    race *race;
    const contender *who;
    uint32_t frames; /* how often the timing loop runs */
} heat;

/* Plays one heat on a new scene. */
typedef void heat_runner(bench_state *state, const heat *turn, scene *played);

struct race {
    const char *suite;
    const char *name;
    const char *scene; /* NULL if the runner makes its own, and is then passed NULL */
    uint32_t boxes;
    uint32_t frames;
    heat_runner *run;
    const char *contenders; /* names, separated by spaces */
    const char *slow;       /* more of them, which get one round of few frames; may be NULL */
    uint32_t most_rounds;   /* 0 for no limit */
    double setting;         /* for the runner */

    /* What the first heat found, for the others to agree with. */
    bool has_digest, has_sum;
    uint64_t digest;
    double sum;
    double *answers;
};

enum { MOST_SELECTIONS = 64 };

typedef struct race_options {
    uint32_t rounds;
    bool smoke;                              /* small scenes and few frames under the usual names: times mean nothing */
    const char *contenders;                  /* names, separated by commas; NULL for all */
    const char *selections[MOST_SELECTIONS]; /* parts of suite/name/boxes; none selects every race */
    uint32_t selection_count;
} race_options;

/* Call before entering races. */
void race_configure(const race_options *chosen);

/* Registers the heats of a race, if the options select it. */
void race_enter(race entry);

/* Stands in for the timing loop, where a runner has taken its own mean. */
void race_record_mean(bench_state *state, double seconds);

/* Records seconds as milliseconds, under a name that ends in a number. */
void race_record_series(bench_state *state, const char *prefix, uint32_t index, double seconds);

/* Advances the scene, and returns the seconds that the contender's step took. */
double race_time_step(const contender *who, void *self, scene *played);

#endif
