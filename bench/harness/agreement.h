/* Checks that the contenders of a race found the same pairs, and the right ones. */
#ifndef BENCH_AGREEMENT_H
#define BENCH_AGREEMENT_H

#include "harness/race.h"

/* Call at the race's last frame. Fails the benchmark, or records the figure "pairs".
 *
 * The first heat is held against brute force: every pair must be real, and a sample of the boxes (all of a small
 * scene) must have all their partners. Each later heat must have the first one's pairs. */
void check_pairs(bench_state *state, const heat *turn, void *self, const scene_frame *frame);

/* Scrambles a value, so that sums of such values tell sets apart whatever their order. */
uint64_t scramble(uint64_t value);

#endif
