/* Builds one instruction set's kernels. The including file defines:
 *
 *   KERNEL, KERNEL_ID   the table's name and its BP_KERNEL_ value
 *   VECTOR_BYTES        16, 32 or 64
 *   vf, vmask, vi       vectors of floats, of their comparisons, and of integers
 *   the operations      simd/plain.h says what each does
 *
 * Loads and stores need no alignment. A "row" is 16 bytes of a vector: zips and narrowing work within each row. */
#include "base/pair_list.h"
#include "kernels/kernel.h"

enum { LANES = VECTOR_BYTES / 4, ROW_BYTES = 16 };
#define ALL_LANES ((1U << LANES) - 1)

BP_INLINE vi lane_numbers(void) {
    static const uint32_t numbers[BP_WIDEST_LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vi_load(numbers);
}

#include "sweep/encode_template.h"

#include "sweep/columns_template.h"
#include "sweep/sieve_template.h"
#include "sweep/survey_template.h"
#include "sweep/sweep_template.h"
#include "sweep/table_template.h"

#include "simd/fours.h"

#include "neighbors/describe_template.h"
#include "neighbors/point_packet_template.h"
#include "neighbors/site_template.h"
#include "neighbors/tile_template.h"

#include "sweep/kd/kd_template.h"

#if VECTOR_BYTES > 16
#include "sort/quicksort_template.h"
#else
#include "sort/rank_template.h"
#endif

#include "query/query_template.h"
#include "tree/probe_template.h"
#include "world/slack_template.h"

const bp_kernel KERNEL = {
    .id = KERNEL_ID,
    .survey = survey,
    .encode = encode,
    .make_columns = make_columns,
    .sweep = sweep_cell,
    .sweep_merging = sweep_merging,
    .sweep_looking_back = sweep_looking_back,
    .overlapping = overlapping,
    .sieves = {sift_balls, keep_disjoint},
    .neighbors = {find_blocks, make_records, open_tile, scan_tile, spell_rows, describe_pairs, seek_packet},
    .key_placer = KEY_PLACER,
    .kd = {KD_LEAST_PAIRS_PER_BOX, kd_measure, kd_assign, kd_split, kd_write_rows, kd_expand},
    .visit_nodes = visit_nodes,
    .spend_slack = spend_slack,
    .queries = QUERY_KERNEL,
};
