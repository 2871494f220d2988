/* The right pairs of a scene, found without the library. All lists are sorted. */
#ifndef SUPPORT_ORACLE_H
#define SUPPORT_ORACLE_H

#include "pair_list.h"
#include "scene.h"

/* Tests every pair. */
pair_list brute_force(const scene *input);

/* Tests every pair on one axis only. */
pair_list brute_force_on_axis(const scene *input, int axis);

/* The pairs of brute_force(). Large scenes go through a plain tree of median splits. */
pair_list true_pairs(const scene *input);

/* For scenes too large for an oracle: every pair must be true and in order, and a sample of boxes must miss none. */
void spot_check_pairs(const scene *input, bp_pair_span pairs);

#endif
