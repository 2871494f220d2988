/* The hits of a cast or a nearest query in order, found in double alone. */
#ifndef BP_QUERY_BEST_FIRST_H
#define BP_QUERY_BEST_FIRST_H

#include "query/query_data.h"

/* Streams the hits after the stream's last, given that none is left before `settled`. Returns false without memory. */
bool bp_walk_best_first(const bp_forest *forest, bp_hit_stream *stream, double settled);

#endif
