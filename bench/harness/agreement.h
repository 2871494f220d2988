/* Checks that the contenders of a race found the same pairs, and the right ones. */
#ifndef BENCH_AGREEMENT_H
#define BENCH_AGREEMENT_H

#include "harness/race.h"

/* Call at the race's last frame. Fails the benchmark, or records the figure "pairs".
 *
 * The first heat is held against brute force: every pair must be real, and a sample of the boxes (all of a small
 * scene) must have all their partners. Each later heat must have the first one's pairs. */
void check_pairs(bench_state *state, const heat *turn, void *self, const scene_frame *frame);

/* Each fails the benchmark unless the race's first heat gave the same: exactly, or to within a share of the sum. */
void check_digest(bench_state *state, const heat *turn, uint64_t digest);
void check_sum(bench_state *state, const heat *turn, double sum, double tolerance);

/* The same for the same pairs of one set, in any order. */
uint64_t digest_pairs(bp_pair_span pairs);

/* Scrambles a value, so that sums of such values tell sets apart whatever their order. */
uint64_t scramble(uint64_t value);

#endif
