/* The general form of the queries, held against a scan by the formulas of bp/query.h. */
#ifndef SUPPORT_QUERY_SCAN_H
#define SUPPORT_QUERY_SCAN_H

#include <bp/bp.h>

/* What a world holds, read back from it, by ascending id. */
typedef struct scanned_world {
    const bp_world *world;
    size_t dimensions, count;
    uint32_t *ids;
    double *boxes;
    bp_filter *filters;
} scanned_world;

scanned_world scan_world(const bp_world *world);
void free_scanned_world(scanned_world *scanned);

/* Asks a valid query into `hits` and of a visitor, and requires the scan's answer of both. Returns the number of hits.
 */
size_t require_answer_of_scan(const scanned_world *scanned, const bp_query *query, bp_hits *hits);

#endif
