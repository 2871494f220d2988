/* The ways to play a heat, and the list of races that use them. */
#ifndef BENCH_SUITES_H
#define BENCH_SUITES_H

#include "harness/race.h"

/* The mean time of a step. With tasks_in_turn, also the figure "serial": the share of it outside the scheduler. */
heat_runner run_steps;

/* The same for scenes so small that one step is too short to time. */
heat_runner run_small;

/* Milliseconds for each frame N, as the figure "frameN". */
heat_runner run_spikes;

/* Milliseconds at each checkpoint N of a long history, as the figures "worn-stepN", "fresh-stepN", "worn-boxN" and so
 * on. */
heat_runner run_soak;

/* The figures "box", "ray" and "move": milliseconds per query, or per move and query. */
heat_runner run_single_queries;

/* Figures on the memory that this library's contenders take. */
heat_runner run_memory;

/* The time of a feature, and the figure "yardstick": the milliseconds of what it is held against. */
heat_runner run_stopped_visit, run_spaces, run_doubles, run_busy_host, run_cpp_header;

/* Milliseconds for one item, as a figure under each public call's name. */
heat_runner run_calls;

/* The mean frame of the history whose index is the setting, and the figure "worst". Makes its own scene. */
heat_runner run_history;
const char *history_name(size_t index); /* NULL after the last */

/* A world of doubles beside one of floats. The setting is how far from the origin, or how far apart. */
heat_runner run_offset_doubles, run_settlements;

/* The time to empty a world one box at a time. */
heat_runner run_removal;

/* A step of a whole Bullet world, and the figure "broad": its broad phase's milliseconds. Makes its own scene. */
heat_runner run_bullet;

void enter_all_races(void);

#endif
