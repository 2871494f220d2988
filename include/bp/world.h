/** @file
 * Boxes that persist between frames, with events for the pairs that begin and end.
 *
 * The caller chooses each id: any value but UINT32_MAX, dense or sparse. Edits are cheap in batches and one at a
 * time, and a batch that fails changes nothing. Pairs and events change only at bp_world_update(), whose cost follows
 * the edits: boxes at rest cost nothing.
 *
 * A world holds floats or doubles, and pairs them as bp_sap_find_boxes() does in that type. Every call takes both
 * kinds of world. One of doubles is exact wherever its boxes lie, and needs no origin.
 *
 * A world belongs to one thread at a time. While none edits or updates it, any number may call the functions that
 * take it as const, and one may also call bp_world_pairs(), though not beside bp_world_error(). */
#ifndef BP_WORLD_H
#define BP_WORLD_H

#include <bp/arrays.h>
#include <bp/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A persistent set of boxes. */
typedef struct bp_world bp_world;

/** Creates an empty world of floats in 3 dimensions. config may be NULL.
 * @return #BP_ERR_ARGUMENT or #BP_ERR_MEMORY. */
BP_API bp_status BP_CALL bp_world_create(const bp_config *config, bp_world **out);

/** Creates an empty world that holds #BP_FLOAT or #BP_DOUBLE, in 2 or 3 dimensions. config may be NULL.
 * @return #BP_ERR_ARGUMENT or #BP_ERR_MEMORY. */
BP_API bp_status BP_CALL bp_world_create_typed(const bp_config *config, uint32_t type, uint32_t dimensions,
                                               bp_world **out);

/** #BP_FLOAT or #BP_DOUBLE. */
BP_API uint32_t BP_CALL bp_world_type(const bp_world *world);

/** 2 or 3. */
BP_API uint32_t BP_CALL bp_world_dimensions(const bp_world *world);

/** Frees a world and every span taken from it. */
BP_API void BP_CALL bp_world_destroy(bp_world *world);

/** Adds boxes to a world of 3 dimensions. filters is NULL, or has one for each box.
 * @return #BP_ERR_ID for a live id, UINT32_MAX or the same id twice; #BP_ERR_BOX, #BP_ERR_ARGUMENT, #BP_ERR_MEMORY or
 * #BP_ERR_LIMIT. */
BP_API bp_status BP_CALL bp_world_add(bp_world *world, const uint32_t *ids, const bp_aabb *boxes,
                                      const bp_filter *filters, size_t count);

/** Adds boxes of either type, with one id for each row. They must have the world's dimensions.
 *
 * A world of floats rounds doubles outward. With #BP_SKIP_EMPTY, a row that is no valid box is added as an *empty* one:
 * it keeps its id, filter and exclusions, but pairs with nothing and no query finds it, until it is moved to a box.
 * @return As bp_world_add(). */
BP_API bp_status BP_CALL bp_world_add_boxes(bp_world *world, const uint32_t *ids, const bp_box_array *boxes);

/** Replaces boxes in a world of 3 dimensions. Of a repeated id the last wins. Resending an unchanged box is no edit.
 * Never fails for memory.
 * @return #BP_ERR_ID for an unknown id, #BP_ERR_BOX, #BP_ERR_ARGUMENT or #BP_ERR_LIMIT. */
BP_API bp_status BP_CALL bp_world_move(bp_world *world, const uint32_t *ids, const bp_aabb *boxes, size_t count);

/** Replaces boxes with rows like those of bp_world_add_boxes(), which must have no filters.
 * @return As bp_world_move(); or #BP_ERR_MEMORY, only if a row is empty. */
BP_API bp_status BP_CALL bp_world_move_boxes(bp_world *world, const uint32_t *ids, const bp_box_array *boxes);

/** Replaces filters; NULL restores #BP_FILTER_DEFAULT. Of a repeated id the last wins.
 * @return #BP_ERR_ID for an unknown id, #BP_ERR_ARGUMENT, #BP_ERR_MEMORY or #BP_ERR_LIMIT. */
BP_API bp_status BP_CALL bp_world_set_filters(bp_world *world, const uint32_t *ids, const bp_filter *filters,
                                              size_t count);

/** Removes boxes and their exclusions. Their pairs end at the next update. Never fails for memory.
 * @return #BP_ERR_ID for an unknown id or the same id twice, #BP_ERR_ARGUMENT or #BP_ERR_LIMIT. */
BP_API bp_status BP_CALL bp_world_remove(bp_world *world, const uint32_t *ids, size_t count);

/** Removes every box as bp_world_remove() does. Settings and memory are kept.
 * @return #BP_ERR_ARGUMENT. */
BP_API bp_status BP_CALL bp_world_clear(bp_world *world);

/** Keeps particular pairs of live boxes from pairing, like the two ends of a joint.
 *
 * The ids may be in either order, and a repeat changes nothing. A pair that overlaps ends at the next update.
 * @return #BP_ERR_ID for an unknown id, #BP_ERR_ARGUMENT if a == b, #BP_ERR_MEMORY or #BP_ERR_LIMIT. */
BP_API bp_status BP_CALL bp_world_exclude(bp_world *world, const bp_pair *pairs, size_t count);

/** Undoes bp_world_exclude(). A pair that is not excluded is left alone. Never fails for memory.
 * @return #BP_ERR_ID for an unknown id, #BP_ERR_ARGUMENT if a == b, or #BP_ERR_LIMIT. */
BP_API bp_status BP_CALL bp_world_allow(bp_world *world, const bp_pair *pairs, size_t count);

/** Pairs every box as min - margin .. max + margin, in the world's type, from the next update on. The default is 0.
 * A new margin is an edit of every box.
 * @return #BP_ERR_ARGUMENT for a negative or non-finite margin. */
BP_API bp_status BP_CALL bp_world_set_margin(bp_world *world, float margin);

/** The same setting in double. A world of floats rounds it up.
 * @return #BP_ERR_ARGUMENT for a margin that is negative, NaN or above 1e300; in a world of floats, FLT_MAX. */
BP_API bp_status BP_CALL bp_world_set_margin_double(bp_world *world, double margin);

/** The margin as the world holds it. */
BP_API double BP_CALL bp_world_margin(const bp_world *world);

/** Silences flicker at the price of near misses, from the next update on. The default is 0.
 *
 * Each box is paired as a padded box: itself with its margin, grown by the skin. It is padded afresh only when a move
 * takes one of its faces more than the skin from where it was then; a lesser move is no edit for the update. So no pair
 * is missed, none has a gap above four skins (plus rounding), and trembling causes no events. Pairs then depend on the
 * calls so far, but still not on threads or instruction set. Queries and bp_world_get() see the boxes as given.
 * A new skin, or with a skin a new margin, pads every box afresh.
 * @return #BP_ERR_ARGUMENT for a negative or non-finite skin, or #BP_ERR_MEMORY. */
BP_API bp_status BP_CALL bp_world_set_skin(bp_world *world, float skin);

/** The same setting in double, rounded as by bp_world_set_margin_double(). */
BP_API bp_status BP_CALL bp_world_set_skin_double(bp_world *world, double skin);

/** The skin as the world holds it. */
BP_API double BP_CALL bp_world_skin(const bp_world *world);

/** Makes room for so many boxes and pairs in all, so that growing to them never copies the world.
 *
 * The room for boxes is taken from the system at once, not page by page as it fills. A box that is removed keeps its
 * room until the next update. Spans stay valid. bp_world_trim() undoes it.
 * @return #BP_ERR_ARGUMENT, #BP_ERR_MEMORY, or #BP_ERR_LIMIT above UINT32_MAX boxes or max_pairs. */
BP_API bp_status BP_CALL bp_world_reserve(bp_world *world, size_t boxes, size_t pairs);

/** Gives back the memory that the present content does not need. No result changes; spans become invalid.
 *
 * It costs about as much as adding the boxes afresh, and gives back most right after an update.
 * @return #BP_ERR_ARGUMENT, or #BP_ERR_MEMORY if there is no room for a smaller copy. */
BP_API bp_status BP_CALL bp_world_trim(bp_world *world);

/** Brings the trees that answer queries up to date with the edits, which the first query after an edit would otherwise
 * do. No result changes. It may run beside queries, so a worker can do it while the frame goes on.
 * @return #BP_ERR_ARGUMENT or #BP_ERR_MEMORY. */
BP_API bp_status BP_CALL bp_world_prepare_queries(const bp_world *world);

/** Uses the best kernel that the CPU runs and that is no wider than the given one.
 * @return #BP_ERR_ARGUMENT for an unknown kernel. */
BP_API bp_status BP_CALL bp_world_cap_kernel(bp_world *world, int32_t kernel);

/** The kernel in use, such as #BP_KERNEL_AVX2. */
BP_API int32_t BP_CALL bp_world_kernel(const bp_world *world);

/** Reads boxes and filters as last given, without margin. Either output may be NULL. An empty box is NaN.
 * @return #BP_ERR_ID for an unknown id, #BP_ERR_LIMIT, or #BP_ERR_ARGUMENT, also for boxes from a world of doubles.
 * Nothing is then written. */
BP_API bp_status BP_CALL bp_world_get(const bp_world *world, const uint32_t *ids, bp_aabb *boxes, bp_filter *filters,
                                      size_t count);

/** The same for any world. boxes is NULL, or has a packed row for each id: the minima, then the maxima, in the world's
 * dimensions. */
BP_API bp_status BP_CALL bp_world_get_boxes(const bp_world *world, const uint32_t *ids, double *boxes,
                                            bp_filter *filters, size_t count);

/** Lists the live ids in ascending order. *count is how many there are.
 * @return #BP_ERR_ARGUMENT, or #BP_ERR_LIMIT if *count exceeds capacity. */
BP_API bp_status BP_CALL bp_world_ids(const bp_world *world, uint32_t *ids, size_t capacity, size_t *count);

/** Lists the pairs that bp_world_exclude() keeps apart, sorted, with a < b. *count is how many there are.
 * @return #BP_ERR_ARGUMENT, or #BP_ERR_LIMIT if *count exceeds capacity. */
BP_API bp_status BP_CALL bp_world_exclusions(const bp_world *world, bp_pair *pairs, size_t capacity, size_t *count);

/** How many boxes are live, counting every edit so far. */
BP_API size_t BP_CALL bp_world_box_count(const bp_world *world);

/** How many pairs there were at the latest update. It takes constant time. */
BP_API size_t BP_CALL bp_world_pair_count(const bp_world *world);

/** How many bytes the world holds from its allocator. */
BP_API size_t BP_CALL bp_world_memory(const bp_world *world);

/** Brings the pairs up to date with the edits, and lists those that ended and began.
 *
 * A failed update empties the events and keeps the previous pairs and the pending edits, so it can be tried again.
 * @return #BP_ERR_ARGUMENT, #BP_ERR_MEMORY, or #BP_ERR_LIMIT above max_pairs. */
BP_API bp_status BP_CALL bp_world_update(bp_world *world);

/** The pairs that the latest update ended, sorted. The span stays valid through edits, until the next update.
 *
 * Previous pairs - ended + begun = pairs. Apply ended first: an id removed and added again between updates is a new
 * box, so a pair can be in both. */
BP_API bp_pair_span BP_CALL bp_world_ended(const bp_world *world);

/** The pairs that the latest update began, sorted. The span stays valid through edits, until the next update. */
BP_API bp_pair_span BP_CALL bp_world_begun(const bp_world *world);

/** All pairs as of the latest update, sorted. The span stays valid through edits, until the next update.
 *
 * The list is made on demand: by a merge with the events if it was also read after the update before, else by a
 * search. Callers who read only events never pay for it.
 * @return #BP_ERR_ARGUMENT or #BP_ERR_MEMORY. */
BP_API bp_status BP_CALL bp_world_pairs(bp_world *world, bp_pair_span *out);

/** Writes a world as bytes that any later release loads, on any platform. *size is how many they are.
 *
 * They hold its type, dimensions, boxes, filters, exclusions, margin, skin, pending edits and latest events; not its
 * config, kernel or reserved room. A capacity of 0 accepts NULL bytes, to measure. Spans stay valid.
 * @return #BP_ERR_ARGUMENT, #BP_ERR_MEMORY, or #BP_ERR_LIMIT if *size exceeds capacity. */
BP_API bp_status BP_CALL bp_world_save(bp_world *world, void *bytes, size_t capacity, size_t *size);

/** Creates the world that bp_world_save() wrote. From then on, it answers every call as that world would have.
 * @param config May be NULL.
 * @param bytes Need no alignment, and are not trusted.
 * @param size Exactly as many as were written.
 * @param out NULL on failure.
 * @param error NULL, or where to say why it failed.
 * @return #BP_ERR_ARGUMENT, also for bytes that are damaged, of another kind or of a later release; #BP_ERR_MEMORY, or
 * #BP_ERR_LIMIT above max_pairs. */
BP_API bp_status BP_CALL bp_world_load(const bp_config *config, const void *bytes, size_t size, bp_world **out,
                                       bp_error *error);

/** Why the latest failed call failed. Queries and other calls on a const world leave it alone. */
BP_API bp_error BP_CALL bp_world_error(const bp_world *world);

#ifdef __cplusplus
}
#endif

#endif
