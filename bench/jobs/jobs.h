/* Users' whole tasks, each played to this library and to what that user would otherwise use. A comment that starts
 * with "Setting" says what the race's setting means. */
#ifndef BENCH_JOBS_H
#define BENCH_JOBS_H

#include "harness/race.h"

heat_runner run_game;         /* Setting: the share of the boxes that are characters. */
heat_runner run_interest;     /* Setting: the share of the entities that move. */
heat_runner run_particles;    /* Setting: how many neighbours a point has on average. */
heat_runner run_structures;   /* Setting: the points in each of many small structures. */
heat_runner run_each_nearest; /* Setting: how many nearest others each point is given. */
heat_runner run_cloth;
heat_runner run_streaming;

heat_runner run_first_hits, run_any_hits; /* Setting: the rays in a fan. */
heat_runner run_overlaps;                 /* Setting: the side of a query. */
heat_runner run_nearest;                  /* Setting: how many are asked for. */

#endif
