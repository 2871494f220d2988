/* Stored pairs come from tiles if those suit, and otherwise from the sweep, which also does all streaming.
 *
 * Where the spheres reach so far that their images would not fit a bounded table, the sweep takes those a block at a
 * time. To store such pairs in order, a first round counts them and notes which images are met; a second searches
 * only those. */
#include "neighbors/structure.h"

#include "base/float_mode.h"
#include "neighbors/sites.h"

enum {
    LEAST_SITE_ROOM = 1 << 18,
    SITES_PER_SPHERE = 32,
    MOST_IDLE_SITES = 1 << 24, /* beyond that room, and made only to be rejected by filters */
    RELAY_BATCH = 64
};

typedef struct structure_search {
    bp_sap *sap;
    const bp_sphere_input *input;
    bp_neighbor_sink *sink;
    bp_period period;
    bp_site_scene scene;
    bp_imaging imaging;
    const bp_neighbor_kernel *kernel;
} structure_search;

static bool is_empty(const bp_site_scene *scene) { return scene->sides[0].count == 0 || scene->sides[1].count == 0; }

static bp_status open_structure(bp_sap *sap, const bp_sphere_input *input, size_t structure, structure_search *search) {
    bp_site_scene *scene = &search->scene;
    search->sap = sap;
    search->input = input;
    const bp_status status =
        bp_read_structure(&sap->context, input, structure, sap->neighbors.spheres, &search->period, scene);
    search->kernel = &bp_search_kernel_for(&sap->search, scene->sides[0].count)->neighbors;
    if (status != BP_OK || !scene->period || is_empty(scene)) return status;
    return bp_plan_images(&sap->context, search->kernel, scene, &search->imaging);
}

bp_status bp_check_structure(bp_sap *sap, const bp_sphere_input *input, size_t structure) {
    structure_search search;
    return open_structure(sap, input, structure, &search);
}

/* ---- Sites that are all there ---- */

/* Stands between the sweep, which streams pairs of sites, and the caller's visitor. */
static int BP_CALL relay_pairs(void *user, const bp_pair *site_pairs, size_t count) {
    const structure_search *search = user;
    bp_neighbor_sink *sink = search->sink;
    const uint32_t flags = search->input->flags;
    bp_pair pairs[RELAY_BATCH];
    int32_t shifts[RELAY_BATCH * BP_AXES];
    double distances[RELAY_BATCH];
    double vectors[RELAY_BATCH * BP_AXES];
    const bp_neighbor_arrays arrays = {pairs, flags & BP_WITH_SHIFTS ? shifts : NULL,
                                       flags & BP_WITH_DISTANCES ? distances : NULL,
                                       flags & BP_WITH_VECTORS ? vectors : NULL};
    for (size_t first = 0; first < count && !sink->stopped; first += RELAY_BATCH) {
        const bool switched = bp_mode_enter(); /* a visitor is called in the caller's mode */
        const size_t size = search->kernel->describe(&search->scene, site_pairs + first,
                                                     bp_min_size(RELAY_BATCH, count - first), &arrays);
        bp_mode_leave(switched);
        sink->stopped =
            !sink->visit(sink->user, &(bp_neighbor_span){pairs, arrays.shifts, arrays.distances, size}, arrays.vectors);
    }
    return !sink->stopped;
}

static bp_status sweep_scene(structure_search *search) {
    bp_sap *sap = search->sap;
    bp_neighbor_sink *sink = search->sink;
    if (!sink->table)
        return bp_sweep_sites(sap, &search->scene, &(bp_sink){NULL, 0, relay_pairs, search}, &sink->stopped);
    const size_t first = sink->table->pairs.count;
    const bp_status status = bp_sweep_sites(
        sap, &search->scene, &(bp_sink){&sink->table->pairs, sink->max_pairs, NULL, NULL}, &sink->stopped);
    if (status != BP_OK || bp_describe_in_place(&sap->context, search->kernel, &search->scene, first, sink->table))
        return status;
    return bp_fail_memory(&sap->context);
}

/* Not inline, so that the sweep does not run on top of its frame. */
static BP_NOINLINE bp_tile_outcome tile_scene(const structure_search *search) {
    bp_sap *sap = search->sap;
    bp_neighbor_table *table = search->sink->table;
    bp_candidates candidates;
    const bp_tile_outcome outcome =
        bp_find_candidates(&sap->context, search->kernel, &search->scene, search->sink->max_pairs - table->pairs.count,
                           &sap->neighbors.tiles, &candidates);
    if (outcome != BP_TILES_DONE || bp_describe_candidates(&sap->context, search->kernel, &search->scene, &candidates,
                                                           &sap->neighbors.chunks, table))
        return outcome;
    return BP_TILES_OUT_OF_MEMORY;
}

static bp_status search_scene(structure_search *search) {
    const bool may_tile = search->sink->table && search->sap->next_axis == BP_AXIS_AUTO;
    const bp_tile_outcome outcome = may_tile ? tile_scene(search) : BP_TILES_DECLINED;
    if (outcome == BP_TILES_OUT_OF_MEMORY) return bp_fail_memory(&search->sap->context);
    return outcome == BP_TILES_DONE ? BP_OK : sweep_scene(search);
}

/* ---- Sites a block at a time ---- */

static void use_sites(bp_scene_side *side, const bp_buffer *sites, size_t count) {
    side->sites = sites->data;
    side->site_count = (uint32_t)count;
}

static bp_status fail_for_images(bp_context *context) {
    return bp_fail(context, BP_ERR_LIMIT,
                   "more pairs of images than max_pairs: are the radii in the units of the cell? If so, raise it");
}

typedef struct site_tally {
    uint8_t *marks; /* for each site of the block, whether it was met */
    size_t pairs, most_pairs;
    bool is_over;
    size_t met_count;
} site_tally;

static int BP_CALL tally_pairs(void *user, const bp_pair *pairs, size_t count) {
    site_tally *tally = user;
    for (size_t i = 0; i < count; i++) tally->marks[pairs[i].b] = 1;
    tally->is_over = count > tally->most_pairs - tally->pairs;
    tally->pairs += count;
    return !tally->is_over;
}

/* Appends the sites of a block that are met to met_sites. */
static bp_status tally_block(structure_search *search, site_tally *tally) {
    bp_context *context = &search->sap->context;
    bp_neighbor_memory *memory = &search->sap->neighbors;
    const bp_scene_side *block = &search->scene.sides[1];
    if (!bp_buffer_reserve(&context->heap, &memory->marks, block->site_count, 1, 0)) return bp_fail_memory(context);
    tally->marks = memset(memory->marks.data, 0, block->site_count);
    const bp_status status =
        bp_sweep_sites(search->sap, &search->scene, &(bp_sink){NULL, 0, tally_pairs, tally}, &tally->is_over);
    if (status != BP_OK) return status;
    if (tally->is_over || !bp_count_fits(tally->met_count + block->site_count)) return fail_for_images(context);
    if (!bp_buffer_reserve(&context->heap, &memory->met_sites, tally->met_count + block->site_count, sizeof(bp_site),
                           tally->met_count))
        return bp_fail_memory(context);
    bp_site *met = memory->met_sites.data;
    for (size_t i = 0; i < block->site_count; i++) {
        met[tally->met_count] = block->sites[i];
        tally->met_count += tally->marks[i];
    }
    return BP_OK;
}

static bp_status search_blocks(structure_search *search, size_t room) {
    bp_neighbor_memory *memory = &search->sap->neighbors;
    bp_neighbor_sink *sink = search->sink;
    bp_scene_side *targets = &search->scene.sides[1];
    if (!bp_buffer_reserve(&search->sap->context.heap, &memory->sites[1], room, sizeof(bp_site), 0))
        return bp_fail_memory(&search->sap->context);
    site_tally tally = {.most_pairs = sink->table ? sink->max_pairs - sink->table->pairs.count : 0};
    bp_image_cursor cursor = {0};
    bp_status status = BP_OK;
    while (status == BP_OK && !sink->stopped && cursor.sphere < targets->count) {
        use_sites(targets, &memory->sites[1], bp_next_sites(&search->imaging, &cursor, memory->sites[1].data, room));
        status = sink->table ? tally_block(search, &tally) : sweep_scene(search);
    }
    if (status != BP_OK || tally.met_count == 0) return status;
    if (search->period.is_reduced) bp_sort_sites(memory->met_sites.data, tally.met_count);
    use_sites(targets, &memory->met_sites, tally.met_count);
    return sweep_scene(search);
}

/* ---- Periodic cells ---- */

static bp_status search_cell(structure_search *search) {
    bp_context *context = &search->sap->context;
    bp_neighbor_memory *memory = &search->sap->neighbors;
    bp_site_scene *scene = &search->scene;
    bp_scene_side *sides = scene->sides;
    const bool has_filters = sides[0].filters || sides[1].filters;
    const bool is_hopeless = search->sink->table && bp_least_pairs(scene) > (double)search->sink->max_pairs;
    if (is_hopeless && !has_filters) return fail_for_images(context);

    const size_t room = (size_t)bp_min_double(
        BP_SHRINKABLE((double)LEAST_SITE_ROOM + (double)SITES_PER_SPHERE * ((double)sides[0].count + sides[1].count),
                      8.0 * sides[1].count),
        INT32_MAX);
    double count;
    if (!bp_make_sites(context, &search->imaging, room, &memory->sites[1], scene->shares_sites ? &memory->homes : NULL,
                       &count))
        return bp_fail_memory(context);
    if (is_hopeless && count > (double)room + (double)MOST_IDLE_SITES) return fail_for_images(context);
    const bool are_all_made = count <= (double)room;
    if (are_all_made) use_sites(&sides[1], &memory->sites[1], (size_t)count);
    if (are_all_made && scene->shares_sites) {
        sides[0] = sides[1];
        scene->homes = memory->homes.data;
    } else {
        scene->shares_sites = false;
        if (!bp_give_homes(context, search->kernel, scene, 0, &memory->sites[0])) return bp_fail_memory(context);
    }
    return are_all_made ? search_scene(search) : search_blocks(search, room);
}

bp_status bp_search_structure(bp_sap *sap, const bp_sphere_input *input, size_t structure, bp_neighbor_sink *sink) {
    structure_search search;
    search.sink = sink;
    const bp_status status = open_structure(sap, input, structure, &search);
    if (status != BP_OK || is_empty(&search.scene)) return status;
    return search.scene.period ? search_cell(&search) : search_scene(&search);
}
