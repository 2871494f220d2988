/** @file
 * Searching boxes as the caller holds them: in float or double, in 2 or 3 dimensions, at any stride.
 *
 * These rules also hold in bp/neighbors.h and bp/mesh.h.
 *
 * **Input structs** begin with their size, and a zero field means its default. Later versions append fields, and
 * read the size of every earlier one. A smaller size, or unknown trailing bytes that are not zero, is #BP_ERR_ARGUMENT.
 *
 * **A stride** is the number of bytes from one row to the next: a multiple of the size of the row's numbers, and no
 * less than the row. 0 means that the rows are packed.
 *
 * **One set or two.** With a NULL second set, a search is within the first. Two sets must have the same dimensions. In
 * an error, the second set's indices follow the first's, except in bp/mesh.h.
 *
 * **Settings** of the #bp_sap apply to every search for pairs: its axis, flags, margin, kernel and threads. Only
 * #BP_CANDIDATES is refused for spheres. bp_sap_find_nearest() uses the kernel and the threads. */
#ifndef BP_ARRAYS_H
#define BP_ARRAYS_H

#include <bp/sap.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The types of coordinates. */
enum {
    BP_FLOAT = 0, /**< The default. */
    BP_DOUBLE = 1 /**< Never rounded to float. */
};

/** The bits of bp_box_array::flags. */
enum {
    BP_SKIP_EMPTY = 8 /**< A box with NaN, or with min > max, pairs with nothing instead of being #BP_ERR_BOX. */
};

/** A set of boxes. Ids are row numbers. */
typedef struct bp_box_array {
    uint32_t size;            /**< sizeof(bp_box_array). It has no default. */
    uint32_t type;            /**< #BP_FLOAT or #BP_DOUBLE. */
    uint32_t dimensions;      /**< 2 or 3; default 3. */
    uint32_t flags;           /**< 0 or #BP_SKIP_EMPTY. */
    const void *boxes;        /**< A row for each box: its minima, then its maxima. */
    size_t stride;            /**< Of boxes. */
    size_t count;             /**< How many boxes. */
    const bp_filter *filters; /**< NULL, or one for each box. */
} bp_box_array;

/** Replaces out with the overlapping pairs within first, or between first and second, and gives it that kind.
 *
 * The margin is applied, and the boxes are compared, in float if all of them are floats and otherwise in double.
 * @return As bp_sap_find_between(). */
BP_API bp_status BP_CALL bp_sap_find_boxes(bp_sap *sap, const bp_box_array *first, const bp_box_array *second,
                                           bp_pairs *out);

/** Streams the pairs of bp_sap_find_boxes() as bp_sap_visit() does. */
BP_API bp_status BP_CALL bp_sap_visit_boxes(bp_sap *sap, const bp_box_array *first, const bp_box_array *second,
                                            bp_pair_visitor visit, void *user);

#ifdef __cplusplus
}
#endif

#endif
