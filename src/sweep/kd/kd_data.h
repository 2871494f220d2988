/* What the k-d search's kernels read and write. kd_search.h says how the search works. */
#ifndef BP_SWEEP_KD_DATA_H
#define BP_SWEEP_KD_DATA_H

#include "sweep/sample.h"

#include <limits.h>

enum {
    BP_KD_ID_COLUMN = BP_EDGES, /* after the low edges and the high edges */
    BP_KD_COLUMNS = BP_EDGES + 1,
    BP_KD_PADDING = 2 * BP_WIDEST_LANES, /* elements that a kernel may touch past the end of any array */

    /* An id is kept as the bits of a float, with this one set so that it is a normal number. Owners are positive. */
    BP_KD_ID_LIMIT = 1 << 29
};
#define BP_KD_SIGN 0x80000000U

/* Boxes in the order of their ids, a column for each number: owners, and a halo of boxes that may overlap one. */
typedef struct bp_kd_list {
    float *columns;
    size_t stride;
    uint32_t count, owners;
    bool between; /* the owners come first, and pair only with the halo */
    bool rounded; /* the edges stand for doubles, so a tie proves nothing. They are finite, and never -0. */
} bp_kd_list;

BP_INLINE float *bp_kd_column(const bp_kd_list *list, size_t column) { return list->columns + column * list->stride; }

/* Of a list's owners. */
typedef struct bp_kd_extent {
    bp_aabb bounds;
    float total_sizes[BP_AXES];
} bp_kd_extent;

typedef struct bp_kd_cut {
    bp_aabb bounds; /* of the owners */
    uint32_t axis;
    float longest; /* an owner that is longer goes to neither half */
    /* An owner goes to the first half if the sum of its edges is at most the first, and to the second if at least the
     * second. No float lies between the two. */
    float sums[2];

    /* What follows from those: how far each half's owners reach toward the other half, and their number. */
    float reaches[2];
    uint32_t owners[2];
} bp_kd_cut;

/* An owner's partners, ascending, as a stretch of an array of ids. In a rounded list, an id has BP_KD_SIGN if the
 * floats prove the overlap. */
typedef struct bp_kd_row {
    uint32_t first, count;
} bp_kd_row;

typedef struct bp_kd_writer {
    bp_kd_row *rows; /* by id */
    uint32_t *partners;
    size_t next, end; /* the room that one task has in partners */
    size_t tested;    /* lanes */
} bp_kd_writer;

typedef struct bp_kd_kernel {
    uint32_t least_pairs_per_box; /* from which these beat a sweep and a sort */

    bp_kd_extent (*measure)(const bp_kd_list *list);

    /* Completes a cut. Lists the places of the owners that go to neither half, and returns their number. */
    uint32_t (*assign)(const bp_kd_list *list, bp_kd_cut *cut, uint32_t *places);

    /* Fills both halves and sets their counts. One of them may share the list's columns. */
    void (*split)(const bp_kd_list *list, const bp_kd_cut *cut, bp_kd_list halves[2]);

    /* Writes the rows of the owners at these places, while there is room for a whole list. Returns how many. */
    uint32_t (*write_rows)(const bp_kd_list *list, const uint32_t *places, uint32_t count, bp_kd_writer *writer);

    /* Turns the rows of the ids from `first` up to `end` into pairs, which must come to exactly `count`. */
    void (*expand)(const bp_kd_writer *writer, uint32_t first, uint32_t end, bp_pair *pairs, size_t count);
} bp_kd_kernel;

#endif
