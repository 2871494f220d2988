/* How a search fills a pair set: straight into its list, without hashing. */
#ifndef BP_SRC_PAIRS_H
#define BP_SRC_PAIRS_H

#include "base/pair_list.h"

#include <bp/pairs.h>

/* Empties the set in constant time, gives it a kind, and returns the list to append distinct pairs to, in any order.
 * A search that fails frees the list. */
bp_pair_list *bp_pairs_refill(bp_pairs *set, uint32_t kind);

size_t bp_pairs_limit(const bp_pairs *set);

#endif
