#include "neighbors/nearest.h"

#include "neighbors/counters.h"

/* The roundings of the homes are within the scene's slack. Those of further steps grow with the distance. */
double bp_distance_in_tree(const bp_site_scene *scene, double distance) {
    const bp_period *period = scene->period;
    if (!period) return distance * BP_BALL_GROWTH;
    return distance * (1 + period->dual_error * period->detour) + 3 * scene->most_slack;
}

uint32_t bp_drop_copies(bp_heap *heap, const bp_scene_side *targets, size_t k, bp_buffer *scratch,
                        bp_indexed_point *homes) {
    typedef struct point_count {
        uint32_t first, copies;
    } point_count;
    const size_t places = (size_t)2 << bp_bit_length(targets->count);
    if (!bp_buffer_reserve(heap, scratch, places, sizeof(point_count), 0)) return 0;
    point_count *table = memset(scratch->data, 0, places * sizeof *table);
    uint32_t count = 0;
    for (uint32_t id = 0; id < targets->count; id++) {
        uint64_t bits[BP_AXES];
        memcpy(bits, targets->balls[id].center, sizeof bits);
        size_t place = (size_t)bp_mix(bp_mix(bp_mix(bits[0]) ^ bits[1]) ^ bits[2]) & (places - 1);
        while (table[place].copies > 0 && memcmp(bits, &targets->balls[table[place].first], sizeof bits) != 0)
            place = (place + 1) & (places - 1);
        table[place].first = id;
        homes[count] = homes[id];
        count += table[place].copies++ <= k; /* one of them may be the asker */
    }
    return count;
}

/* ---- The k best ---- */

static inline bool is_nearer(const bp_near_image *a, const bp_near_image *b) {
    return a->distance != b->distance ? a->distance < b->distance : bp_compare_sites(&a->site, &b->site) < 0;
}

/* In a heap with the farthest on top. */
static void sift_image_down(bp_near_image *heap, size_t count, bp_near_image image) {
    size_t place = 0;
    for (size_t child; (child = 2 * place + 1) < count; place = child) {
        child += child + 1 < count && is_nearer(&heap[child], &heap[child + 1]);
        if (!is_nearer(&image, &heap[child])) break;
        heap[place] = heap[child];
    }
    heap[place] = image;
}

static void sift_image_up(bp_near_image *heap, size_t place, bp_near_image image) {
    for (; place > 0 && is_nearer(&heap[(place - 1) / 2], &image); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = image;
}

static void sort_heap(bp_near_image *heap, size_t count) {
    for (size_t left = count; left-- > 1;) {
        const bp_near_image last = heap[left];
        heap[left] = heap[0];
        sift_image_down(heap, left, last);
    }
}

/* ---- One asker ---- */

typedef struct image_search {
    const bp_nearest_job *job;
    uint32_t asker;
    bp_near_image *best;
    size_t count;
    double reach; /* in the tree, beyond which nothing can be among the best */
    double home[BP_AXES];
    double within[BP_AXES]; /* where the home lies in the cell: 0 to 1 along each basis vector */
    double aloof;           /* the square of a distance that parts it from all targets, across the open directions */
    int32_t steps[BP_AXES]; /* to the cell that is being asked */
    int32_t shift[BP_AXES]; /* the same, less the shift of the asker's home */
    bp_status status;
} image_search;

/* Returns false for the asker itself, and beyond the greatest distance. */
BP_INLINE bool measure_image(const image_search *search, uint32_t target, bp_near_image *image) {
    const bp_site_scene *scene = search->job->scene;
    const bp_scene_side *sides = scene->sides;
    image->site = scene->period ? sides[1].sites[target] : (bp_site){.sphere = target};
    int32_t *shift = image->site.shift;
    for (int k = 0; k < BP_AXES; k++) shift[k] += search->shift[k];
    image->distance =
        bp_image_distance(scene->period, sides[0].balls[search->asker].center, sides[1].balls[target].center, shift);
    const bool is_asker = target == search->asker && scene->pairing != BP_TWO_SETS && !(shift[0] | shift[1] | shift[2]);
    return !is_asker && image->distance <= search->job->max_distance;
}

static BP_NOINLINE void offer_image(image_search *search, uint32_t target) {
    const size_t k = search->job->k;
    bp_near_image image;
    if (!measure_image(search, target, &image)) return;
    if (search->count < k)
        sift_image_up(search->best, search->count++, image);
    else if (is_nearer(&image, search->best))
        sift_image_down(search->best, k, image);
    if (search->count == k) search->reach = bp_distance_in_tree(search->job->scene, search->best->distance);
}

BP_INLINE bool is_within_reach(const image_search *search, double square) {
    return square <= search->reach * search->reach + DBL_MIN;
}

BP_INLINE double square_to_node(const double point[BP_AXES], const bp_point_node *node) {
    double nearest[BP_AXES];
    for (int axis = 0; axis < BP_AXES; axis++)
        nearest[axis] = bp_min_double(bp_max_double(point[axis], node->low[axis]), node->high[axis]);
    return bp_square_between(point, nearest);
}

/* Offers every target within reach of the point, going into the nearer child first. */
static void ask_node(image_search *search, const double point[BP_AXES], /* NOLINT(misc-no-recursion) */
                     const bp_point_node *node) {
    const bp_point_tree *tree = &search->job->tree;
    BP_COUNT(bp_neighbor_counters.measured, node->count > 0 ? node->count : 2);
    for (uint32_t i = 0; i < node->count; i++) {
        const bp_indexed_point *target = &tree->points[node->first + i];
        if (is_within_reach(search, bp_square_between(point, target->at))) offer_image(search, target->id);
    }
    if (node->count > 0) return;
    const bp_point_node *children = &tree->nodes[node->first];
    const double squares[2] = {square_to_node(point, &children[0]), square_to_node(point, &children[1])};
    for (size_t turn = 0, child = squares[1] < squares[0]; turn < 2; turn++, child ^= 1)
        if (is_within_reach(search, squares[child])) ask_node(search, point, &children[child]);
}

static void ask_cell(image_search *search) {
    const bp_period *period = search->job->scene->period;
    const int32_t *own = search->job->scene->sides[0].sites[search->asker].shift;
    int32_t back[BP_AXES];
    for (int j = 0; j < BP_AXES; j++) {
        double shift = -own[j];
        for (int k = 0; k < BP_AXES; k++) shift += (double)search->steps[k] * period->step_shifts[k][j];
        if (fabs(shift) >= BP_LONGEST_SHIFT) search->status = BP_ERR_LIMIT;
        if (search->status != BP_OK) return;
        search->shift[j] = (int32_t)shift;
        back[j] = -search->shift[j] - own[j];
    }
    double point[BP_AXES] = {search->home[0], search->home[1], search->home[2]};
    bp_period_move(period, back, point);
    BP_COUNT(bp_neighbor_counters.cells_asked, 1);
    ask_node(search, point, search->job->tree.nodes);
}

/* Whether the cells so many steps along one vector lie near enough. */
static inline bool may_reach(const image_search *search, int k, int32_t steps) {
    const bp_period *period = search->job->scene->period;
    if (!period->repeats[k]) return false;
    const double cells = steps > 0 ? steps - search->within[k] : search->within[k] - steps - 1;
    const double gap = cells / period->dual_lengths[k];
    return gap <= 0 || gap * gap + search->aloof <= search->reach * search->reach;
}

/* Goes outward along each vector, so that the reach shrinks early. */
static void ask_cells(image_search *search, const int order[BP_AXES], int depth) { /* NOLINT(misc-no-recursion) */
    int32_t *steps = search->steps;
    if (depth == BP_AXES) {
        if (steps[0] | steps[1] | steps[2]) ask_cell(search);
        return;
    }
    const int k = order[depth];
    steps[k] = 0;
    ask_cells(search, order, depth + 1);
    bool goes_on = true;
    for (int32_t away = 1; goes_on && search->status == BP_OK; away++) {
        goes_on = false;
        for (steps[k] = -away; steps[k] <= away; steps[k] += 2 * away) {
            if (!may_reach(search, k, steps[k])) continue;
            goes_on = true;
            ask_cells(search, order, depth + 1);
        }
    }
}

/* Turns the best from sorted into a heap, adds what other cells have, and sorts them again. */
static void search_cells(image_search *search) {
    const double *lengths = search->job->scene->period->basis_lengths;
    int order[BP_AXES]; /* the longest first */
    for (int k = 0, place; k < BP_AXES; order[place] = k++)
        for (place = k; place > 0 && lengths[order[place - 1]] < lengths[k]; place--) order[place] = order[place - 1];
    bp_near_image *best = search->best;
    for (size_t i = 0; i < search->count / 2; i++) {
        const bp_near_image held = best[i];
        best[i] = best[search->count - 1 - i];
        best[search->count - 1 - i] = held;
    }
    ask_cells(search, order, 0);
    sort_heap(best, search->count);
}

/* Rounding and ties leave them only slightly out of order. */
static void take_home_hits(image_search *search, const bp_point_hits *hits) {
    bp_near_image *best = search->best;
    size_t count = 0;
    for (size_t i = 0; i < hits->count; i++) {
        bp_near_image image;
        if (!measure_image(search, hits->hits[i].id, &image)) continue;
        size_t place = count++;
        for (; place > 0 && is_nearer(&image, &best[place - 1]); place--) best[place] = best[place - 1];
        best[place] = image;
    }
    search->count = bp_min_size(count, search->job->k);
}

/* Returns whether they hold all that the home cell has to offer. If not, it forgets them. */
static bool take_if_complete(image_search *search, const bp_point_hits *hits) {
    const bp_nearest_job *job = search->job;
    take_home_hits(search, hits);
    if (search->count == job->k) search->reach = bp_distance_in_tree(job->scene, search->best[job->k - 1].distance);
    if (hits->count < job->asked || hits->hits[hits->count - 1].distance > search->reach) return true;
    search->count = 0;
    return false;
}

/* Given the best of the home cell. */
static void look_beyond_faces(image_search *search) {
    const bp_site_scene *scene = search->job->scene;
    const bp_period *period = scene->period;
    double nearest = search->count > 0 ? search->best->distance : search->job->max_distance;
    if (scene->pairing != BP_TWO_SETS) nearest = 0;
    const double surely = nearest - 2 * (bp_distance_in_tree(scene, nearest) - nearest);
    const double across = period->basis_lengths[0] + period->basis_lengths[1] + period->basis_lengths[2];
    search->aloof = surely > across ? surely * surely - across * across : 0;
    bool reaches_face = false;
    for (int k = 0; k < BP_AXES; k++) {
        search->within[k] = bp_dot(search->home, period->duals[k]);
        reaches_face = reaches_face || may_reach(search, k, -1) || may_reach(search, k, 1);
    }
    if (reaches_face) search_cells(search);
}

bp_status bp_nearest_images(const bp_nearest_job *job, const bp_indexed_point *asker, const bp_point_hits *hits,
                            bp_near_image *best, size_t *count) {
    const bp_site_scene *scene = job->scene;
    image_search search = {.job = job, .asker = asker->id, .best = best};
    search.reach = bp_distance_in_tree(scene, job->max_distance);
    memcpy(search.home, asker->at, sizeof search.home);
    for (int k = 0; scene->period && k < BP_AXES; k++) search.shift[k] = -scene->sides[0].sites[asker->id].shift[k];
    if (!hits || !take_if_complete(&search, hits)) {
        ask_node(&search, search.home, job->tree.nodes);
        sort_heap(best, search.count);
    }
    if (scene->period) look_beyond_faces(&search);
    *count = search.count;
    return search.status;
}
