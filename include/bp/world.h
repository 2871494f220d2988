/** @file
 * Boxes that persist between frames, with events for the pairs that begin and end.
 *
 * The caller chooses each id: any value but UINT32_MAX, dense or sparse. Edits are cheap in batches and one at a
 * time, and a batch that fails changes nothing. Pairs and events change only at bp_world_update(), whose cost follows
 * the edits: boxes at rest cost nothing.
 *
 * A world belongs to one thread at a time. While none edits or updates it, any number may call the functions that
 * take it as const, and one may also call bp_world_pairs(), though not beside bp_world_error(). */
#ifndef BP_WORLD_H
#define BP_WORLD_H

#include <bp/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A persistent set of boxes. */
typedef struct bp_world bp_world;

/** Creates an empty world. config may be NULL.
 * @return #BP_ERR_ARGUMENT or #BP_ERR_MEMORY. */
BP_API bp_status BP_CALL bp_world_create(const bp_config *config, bp_world **out);

/** Frees a world and every span taken from it. */
BP_API void BP_CALL bp_world_destroy(bp_world *world);

/** Adds boxes. filters is NULL, or has one for each box.
 * @return #BP_ERR_ID for a live id, UINT32_MAX or the same id twice; #BP_ERR_BOX, #BP_ERR_ARGUMENT, #BP_ERR_MEMORY or
 * #BP_ERR_LIMIT. */
BP_API bp_status BP_CALL bp_world_add(bp_world *world, const uint32_t *ids, const bp_aabb *boxes,
                                      const bp_filter *filters, size_t count);

/** Replaces boxes. Of a repeated id the last wins. Resending an unchanged box is no edit. Never fails for memory.
 * @return #BP_ERR_ID for an unknown id, #BP_ERR_BOX, #BP_ERR_ARGUMENT or #BP_ERR_LIMIT. */
BP_API bp_status BP_CALL bp_world_move(bp_world *world, const uint32_t *ids, const bp_aabb *boxes, size_t count);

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

/** Pairs every box as min - margin .. max + margin, in float, from the next update on. The default is 0.
 * A new margin is an edit of every box.
 * @return #BP_ERR_ARGUMENT for a negative or non-finite margin. */
BP_API bp_status BP_CALL bp_world_set_margin(bp_world *world, float margin);

/** Trades exactness for calm, from the next update on. The default is 0.
 *
 * Each box is paired as a padded box: itself with its margin, grown by the skin. It is padded afresh only when a move
 * takes one of its faces more than the skin from where it was then; a lesser move is no edit for the update. So no pair
 * is missed, none has a gap above four skins (plus rounding), and trembling causes no events. Pairs then depend on the
 * calls so far, but still not on threads or instruction set. Queries and bp_world_get() see the boxes as given.
 * A new skin, or with a skin a new margin, pads every box afresh.
 * @return #BP_ERR_ARGUMENT for a negative or non-finite skin, or #BP_ERR_MEMORY. */
BP_API bp_status BP_CALL bp_world_set_skin(bp_world *world, float skin);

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

/** Uses the best kernel that the CPU runs and that is no wider than the given one.
 * @return #BP_ERR_ARGUMENT for an unknown kernel. */
BP_API bp_status BP_CALL bp_world_cap_kernel(bp_world *world, int32_t kernel);

/** The kernel in use, such as #BP_KERNEL_AVX2. */
BP_API int32_t BP_CALL bp_world_kernel(const bp_world *world);

/** Reads boxes and filters as last given, without margin. Either output may be NULL.
 * @return #BP_ERR_ID for an unknown id, #BP_ERR_ARGUMENT or #BP_ERR_LIMIT. Nothing is then written. */
BP_API bp_status BP_CALL bp_world_get(const bp_world *world, const uint32_t *ids, bp_aabb *boxes, bp_filter *filters,
                                      size_t count);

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

/** Why the latest failed call failed. Queries and other calls on a const world leave it alone. */
BP_API bp_error BP_CALL bp_world_error(const bp_world *world);

#ifdef __cplusplus
}
#endif

#endif
