/** @file
 * A set of pairs without repeats: the output of a search, or a contact cache.
 *
 * A search replaces a set's whole content and its kind, and resets every value to 0. Look-ups may build an index, so
 * they take a set that is not const, and one set belongs to one thread at a time. */
#ifndef BP_PAIRS_H
#define BP_PAIRS_H

#include <bp/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A set of pairs. */
typedef struct bp_pairs bp_pairs;

/** The kinds of set. */
enum {
    BP_PAIRS_WITHIN = 0, /**< The default: (b, a) is (a, b), and a == b is #BP_ERR_ARGUMENT. */
    BP_PAIRS_BETWEEN = 1 /**< (b, a) is another pair, and a == b is valid. */
};

/** Where bp_pairs_partners() looks for an id in a #BP_PAIRS_BETWEEN set. */
enum {
    BP_SIDE_FIRST = 0, /**< As a: its partners are from the second set. */
    BP_SIDE_SECOND = 1 /**< As b: its partners are from the first set. */
};

/** Ids that an object owns. The function that returns them says how long they stay valid. */
typedef struct bp_id_span {
    const uint32_t *data; /**< Never NULL, even when count is 0. */
    size_t count;         /**< How many ids. */
} bp_id_span;

/** A sphere that includes its surface. */
typedef struct bp_sphere {
    float center[3]; /**< Finite. */
    float radius;    /**< 0 to infinity. */
} bp_sphere;

/** Creates an empty #BP_PAIRS_WITHIN set. config may be NULL.
 * @return #BP_ERR_ARGUMENT or #BP_ERR_MEMORY. */
BP_API bp_status BP_CALL bp_pairs_create(const bp_config *config, bp_pairs **out);

/** Frees a set and every span taken from it. */
BP_API void BP_CALL bp_pairs_destroy(bp_pairs *set);

/** Gives back the memory that the set's pairs and values do not need. They stay as they are, but spans become invalid.
 * @return #BP_ERR_MEMORY if there is no smaller block to move them to; nothing is lost. */
BP_API bp_status BP_CALL bp_pairs_trim(bp_pairs *set);

/** Empties the set, keeps its memory, and gives it a kind.
 * @return #BP_ERR_ARGUMENT for an unknown kind. */
BP_API bp_status BP_CALL bp_pairs_clear(bp_pairs *set, uint32_t kind);

/** #BP_PAIRS_WITHIN or #BP_PAIRS_BETWEEN. */
BP_API uint32_t BP_CALL bp_pairs_kind(const bp_pairs *set);

/** Appends a pair with the value 0, in constant time on average. A repeat is #BP_OK and changes nothing.
 * @return #BP_ERR_ARGUMENT, #BP_ERR_MEMORY, or #BP_ERR_LIMIT at max_pairs. */
BP_API bp_status BP_CALL bp_pairs_insert(bp_pairs *set, uint32_t a, uint32_t b);

/** Removes a pair and its value; the last pair takes its place. An absent pair is #BP_OK. Never fails for memory.
 * @return #BP_ERR_ARGUMENT. */
BP_API bp_status BP_CALL bp_pairs_remove(bp_pairs *set, uint32_t a, uint32_t b);

/** 1 if the set holds the pair, else 0. It may build an index, and is right even if it cannot. */
BP_API int BP_CALL bp_pairs_contains(bp_pairs *set, uint32_t a, uint32_t b);

/** The pairs, valid until the set next changes. */
BP_API bp_pair_span BP_CALL bp_pairs_span(const bp_pairs *set);

/** Sorts by (a, b). Values stay with their pairs.
 * @return #BP_ERR_ARGUMENT or #BP_ERR_MEMORY. */
BP_API bp_status BP_CALL bp_pairs_sort(bp_pairs *set);

/** Compares two frames: begun becomes current - previous, and ended becomes previous - current.
 *
 * The inputs may be in any order and keep it. The outputs are sorted, take the inputs' kind, and carry the value that
 * each pair has in its input. Either output may be NULL. A failure is recorded on current.
 * @return #BP_ERR_ARGUMENT if the kinds differ or an output is also another argument, #BP_ERR_MEMORY, or
 * #BP_ERR_LIMIT at an output's max_pairs. */
BP_API bp_status BP_CALL bp_pairs_diff(bp_pairs *previous, bp_pairs *current, bp_pairs *begun, bp_pairs *ended);

/** Stores 64 bits of the caller's with a pair. Spans stay valid.
 * @return #BP_ERR_ID if the set lacks the pair, #BP_ERR_ARGUMENT or #BP_ERR_MEMORY. */
BP_API bp_status BP_CALL bp_pairs_set_value(bp_pairs *set, uint32_t a, uint32_t b, uint64_t value);

/** Reads a pair's value, which is 0 until it is set. Never fails for memory.
 * @return #BP_ERR_ID if the set lacks the pair, or #BP_ERR_ARGUMENT. */
BP_API bp_status BP_CALL bp_pairs_get_value(bp_pairs *set, uint32_t a, uint32_t b, uint64_t *value);

/** The ids that one object pairs with, ascending, valid until the set next changes.
 *
 * The first call after a change lists every object's partners in linear time; later calls look them up. side is
 * #BP_SIDE_FIRST or #BP_SIDE_SECOND, and makes no difference in a #BP_PAIRS_WITHIN set.
 * @return #BP_ERR_ARGUMENT or #BP_ERR_MEMORY. */
BP_API bp_status BP_CALL bp_pairs_partners(bp_pairs *set, uint32_t id, uint32_t side, bp_id_span *out);

/** Keeps only the pairs whose spheres meet, in their order and with their values. Touching spheres meet.
 *
 * Ids index the arrays. A #BP_PAIRS_WITHIN set uses first for both ids, and needs a second_count of 0. In an error,
 * the second array's indices follow the first's.
 * @return #BP_ERR_ARGUMENT for a bad sphere, #BP_ERR_LIMIT, or #BP_ERR_ID, with the pair's index, for an id that has
 * no sphere. */
BP_API bp_status BP_CALL bp_pairs_narrow_to_spheres(bp_pairs *set, const bp_sphere *first, size_t first_count,
                                                    const bp_sphere *second, size_t second_count);

/** Why the latest failed call on this set failed. A failed search reports on the object that searched. */
BP_API bp_error BP_CALL bp_pairs_error(const bp_pairs *set);

#ifdef __cplusplus
}
#endif

#endif
