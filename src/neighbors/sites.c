#include "neighbors/sites.h"

#include "base/check.h"

#define LEAST_SLACK 1e-150                  /* the square of a shorter distance may round to 0 */
#define SLACK_PER_LENGTH (32 * DBL_EPSILON) /* outweighs the roundings of a shift, here and in the stated formula */
#define FARTHEST_CELL 536870912.0           /* 2^29, so that the difference of two shifts fits 32 bits */
#define USUAL_IMAGES 27.0                   /* of each sphere, when none reaches beyond the next cell */
#define MOST_FURTHER_IMAGES 16777216.0      /* 2^24 */

void bp_site_memory_free(bp_site_memory *memory, bp_heap *heap) {
    bp_buffer_free(heap, &memory->balls);
    bp_buffer_free(heap, &memory->rough_balls);
    bp_buffer_free(heap, &memory->images);
    bp_buffer_free(heap, &memory->filters);
    bp_buffer_free(heap, &memory->members);
}

static inline double greater(double a, double b) { return a > b ? a : b; }
static inline double lesser(double a, double b) { return a < b ? a : b; }

/* Without SSE4, floor() is a call. */
static inline int32_t floor_to_int(double value) {
    BP_ASSERT(fabs(value) < INT32_MAX);
    const int32_t truncated = (int32_t)value;
    return truncated - (truncated > value);
}

/* ---- Open space ---- */

static bool place_in_the_open(bp_heap *heap, bp_sites *sites, bp_site_memory *memory) {
    const bp_sphere_set spheres = sites->spheres;
    if (!bp_buffer_reserve(heap, &memory->balls, spheres.count, sizeof(bp_ball), 0)) return false;
    bp_ball *balls = memory->balls.data;
    for (size_t id = 0; id < spheres.count; id++) {
        bp_spheres_center(&spheres, id, balls[id].center);
        balls[id].radius = bp_spheres_radius(&spheres, id) * BP_BALL_GROWTH + LEAST_SLACK;
    }
    *sites = (bp_sites){spheres, balls, NULL, spheres.filters, spheres.count};
    return true;
}

/* ---- Homes ---- */

/* How much larger a ball must be for having been shifted. */
BP_INLINE double slack_of(const bp_period *period, const bp_image *image) {
    double length = 0;
    for (int k = 0; k < BP_AXES; k++)
        length += fabs(image->given.center[k]) * period->moves[k] + fabs((double)image->shift[k]) * period->lengths[k];
    return length * SLACK_PER_LENGTH + LEAST_SLACK;
}

/* Returns the ball's slack. */
BP_INLINE double place_ball(const bp_period *period, const bp_image *image, bp_ball *ball) {
    const double slack = slack_of(period, image);
    memcpy(ball->center, image->given.center, sizeof ball->center);
    bp_period_move(period, image->shift, ball->center);
    ball->radius = image->given.radius * BP_BALL_GROWTH + slack;
    return slack;
}

/* Where the homes of the first set lie, in cells along each vector: about 0 to 1. */
typedef struct home_range {
    double low[BP_AXES], high[BP_AXES];
    double greatest_radius;
} home_range;

typedef struct placing {
    bp_context *context;
    bp_period period;
    home_range range;
    double most_slack;
} placing;

static bool reserve_sites(bp_heap *heap, const bp_sites *sites, bp_site_memory *memory, size_t count, size_t kept) {
    return bp_buffer_reserve(heap, &memory->balls, count, sizeof(bp_ball), kept) &&
           bp_buffer_reserve(heap, &memory->images, count, sizeof(bp_image), kept) &&
           (!sites->spheres.filters || bp_buffer_reserve(heap, &memory->filters, count, sizeof(bp_filter), 0));
}

/* Gives each sphere one site, its home. */
static bp_status place_homes(placing *state, bp_sites *sites, bp_site_memory *memory) {
    const bp_sphere_set spheres = sites->spheres;
    const bp_period period = state->period;
    if (!reserve_sites(&state->context->heap, sites, memory, spheres.count, 0)) return bp_fail_memory(state->context);
    bp_ball *balls = memory->balls.data;
    bp_image *images = memory->images.data;
    double most_slack = state->most_slack;
    for (uint32_t id = 0; id < spheres.count; id++) {
        bp_image *image = &images[id];
        image->sphere = id;
        image->given.radius = bp_spheres_radius(&spheres, id);
        bp_spheres_center(&spheres, id, image->given.center);
        for (int k = 0; k < BP_AXES; k++) {
            const double cells = bp_dot(image->given.center, period.duals[k]);
            if (fabs(cells) > FARTHEST_CELL)
                return bp_fail_at(state->context, BP_ERR_LIMIT, "a centre lies more than 2^29 cells from the origin",
                                  spheres.first_index + id);
            image->shift[k] = -floor_to_int(cells);
        }
        most_slack = greater(most_slack, place_ball(&period, image, &balls[id]));
    }
    state->most_slack = most_slack;
    *sites = (bp_sites){spheres, balls, images, spheres.filters, spheres.count};
    return BP_OK;
}

static home_range measure_homes(const bp_period *period, const bp_sites *homes) {
    home_range range = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, 0};
    for (const bp_ball *ball = homes->balls; ball < homes->balls + homes->count; ball++) {
        range.greatest_radius = greater(range.greatest_radius, ball->radius);
        for (int k = 0; k < BP_AXES; k++) {
            const double cells = bp_dot(ball->center, period->duals[k]);
            range.low[k] = lesser(range.low[k], cells);
            range.high[k] = greater(range.high[k], cells);
        }
    }
    return range;
}

/* ---- Ghosts ---- */

/* The steps from a home, along each vector, to the sites of its sphere. */
typedef struct step_range {
    int32_t first[BP_AXES], last[BP_AXES];
} step_range;

/* At least 0, so that the home is always a site. At most so many that the count of sites is over its limit. */
static inline int32_t whole_steps(double cells) { return (int32_t)greater(lesser(cells, 2 * FARTHEST_CELL), 0); }

/* Two points that are `reach` apart differ by at most reach * |dual k| in their dot products with dual k. So an image
 * can meet a home only if it lies within that much of the homes' range, along each vector. Returns how many do. */
BP_INLINE double find_steps(const placing *state, const bp_ball *home, step_range *steps) {
    const bp_period *period = &state->period;
    const double touching = home->radius + state->range.greatest_radius;
    const double reach =
        touching + (touching + period->lengths[0] + period->lengths[1] + period->lengths[2]) * period->dual_error;
    double count = 1;
    for (int k = 0; k < BP_AXES; k++) {
        const double cells = bp_dot(home->center, period->duals[k]);
        const double beyond = period->repeats[k] ? reach * period->dual_lengths[k] : 0;
        steps->first[k] = -whole_steps(cells - state->range.low[k] + beyond);
        steps->last[k] = whole_steps(state->range.high[k] - cells + beyond);
        count *= (double)steps->last[k] - steps->first[k] + 1;
    }
    return count;
}

/* Also marks the spheres that have ghosts. */
static bp_status count_sites(const placing *given, const bp_sites *homes, uint32_t other_count, uint32_t *has_ghosts,
                             uint32_t *count) {
    const placing state = *given;
    double total = 0;
    step_range steps;
    for (size_t id = 0; id < homes->count; id++) {
        const double sites = find_steps(&state, &homes->balls[id], &steps);
        has_ghosts[id] = sites > 1;
        total += sites;
    }
    if (total > USUAL_IMAGES * homes->count + MOST_FURTHER_IMAGES)
        return bp_fail(state.context, BP_ERR_LIMIT,
                       "the spheres reach too far for the cell: they need more than 2^24 images beyond 27 each");
    if (total + greater(total, other_count) > UINT32_MAX)
        return bp_fail(state.context, BP_ERR_LIMIT, "there are too many spheres and images to number in 32 bits");
    *count = (uint32_t)total;
    return BP_OK;
}

/* Where the next site goes. Sites are written from the last to the first, over the homes that they come from. */
typedef struct site_writer {
    bp_ball *balls;
    bp_image *images;
    uint32_t next;
    uint32_t home; /* the site of the latest sphere's home */
} site_writer;

static void write_images(placing *state, site_writer *writer, uint32_t id, const step_range *steps) {
    const bp_image home = writer->images[id]; /* a copy, since an image may land on it */
    int32_t step[BP_AXES];
    for (step[0] = steps->last[0]; step[0] >= steps->first[0]; step[0]--) {
        for (step[1] = steps->last[1]; step[1] >= steps->first[1]; step[1]--) {
            for (step[2] = steps->last[2]; step[2] >= steps->first[2]; step[2]--) {
                const uint32_t site = --writer->next;
                bp_image *image = &writer->images[site];
                *image = home;
                for (int k = 0; k < BP_AXES; k++) image->shift[k] += step[k];
                state->most_slack = greater(state->most_slack, place_ball(&state->period, image, &writer->balls[site]));
                if (!(step[0] | step[1] | step[2])) writer->home = site;
            }
        }
    }
}

/* Every sphere keeps its home, even one that meets nothing, so no site is written over a home yet to be read.
 * `homes` comes in as count_sites marked it, and leaves with the site of each sphere's home. */
static void spread_images(placing *state, uint32_t sphere_count, site_writer writer, uint32_t *homes) {
    for (uint32_t id = sphere_count; id-- > 0;) {
        if (homes[id]) {
            step_range steps;
            find_steps(state, &writer.balls[id], &steps);
            write_images(state, &writer, id, &steps);
        } else {
            writer.home = --writer.next;
            writer.balls[writer.home] = writer.balls[id];
            writer.images[writer.home] = writer.images[id];
        }
        homes[id] = writer.home;
    }
    BP_ASSERT(writer.next == 0);
}

/* If an image of one sphere reaches another's home, the opposite image of that one reaches the first's. So a home
 * without ghosts meets none. */
static bp_members list_border(const bp_sites *sites, const uint32_t *homes, uint32_t *ids) {
    const bp_image *images = sites->images;
    uint32_t count = 0;
    for (uint32_t id = 0; id < sites->spheres.count; id++) {
        const uint32_t home = ids[count] = homes[id];
        count +=
            (home > 0 && images[home - 1].sphere == id) | (home + 1 < sites->count && images[home + 1].sphere == id);
    }
    for (uint32_t id = 0, site = 0; id <= sites->spheres.count; id++, site++)
        for (const uint32_t home = id < sites->spheres.count ? homes[id] : sites->count; site < home; site++)
            ids[count++] = sites->count + site;
    return (bp_members){ids, count};
}

static bp_status add_ghosts(placing *state, bp_site_scene *scene, bp_sites *sites, bp_site_memory *memory) {
    bp_heap *heap = &state->context->heap;
    const bp_sphere_set spheres = sites->spheres;
    uint32_t count = 0;
    if (!bp_buffer_reserve(heap, &memory->members, spheres.count, sizeof(uint32_t), 0))
        return bp_fail_memory(state->context);
    const bp_status status = count_sites(state, sites, scene->sides[0].count, memory->members.data, &count);
    if (status != BP_OK || count == spheres.count) return status;
    if (!reserve_sites(heap, sites, memory, count, spheres.count) ||
        !bp_buffer_reserve(heap, &memory->members, (size_t)spheres.count + count, sizeof(uint32_t), spheres.count))
        return bp_fail_memory(state->context);
    uint32_t *homes = memory->members.data;
    spread_images(state, spheres.count, (site_writer){memory->balls.data, memory->images.data, count, 0}, homes);

    bp_filter *filters = spheres.filters ? memory->filters.data : NULL;
    *sites = (bp_sites){spheres, memory->balls.data, memory->images.data, filters, count};
    for (size_t site = 0; filters && site < count; site++) filters[site] = spheres.filters[sites->images[site].sphere];
    if (scene->between) return BP_OK;
    scene->homes = (bp_members){homes, spheres.count};
    scene->border = list_border(sites, homes, homes + spheres.count);
    return BP_OK;
}

static bp_status place_in_cell(bp_context *context, bp_site_scene *scene, bp_site_memory memory[2]) {
    placing state = {.context = context, .period = *scene->period};
    bp_status status = place_homes(&state, &scene->sides[0], &memory[0]);
    if (status == BP_OK && scene->between) status = place_homes(&state, &scene->sides[1], &memory[1]);
    if (status == BP_OK && scene->sides[0].count > 0) {
        state.range = measure_homes(&state.period, &scene->sides[0]);
        status = add_ghosts(&state, scene, &scene->sides[scene->between], &memory[scene->between]);
    }
    scene->most_slack = state.most_slack;
    return status;
}

bp_status bp_place_sites(bp_context *context, bp_site_scene *scene, bp_site_memory memory[2]) {
    bp_status status = BP_OK;
    scene->most_slack = LEAST_SLACK;
    if (scene->period)
        status = place_in_cell(context, scene, memory);
    else if (!place_in_the_open(&context->heap, &scene->sides[0], &memory[0]) ||
             (scene->between && !place_in_the_open(&context->heap, &scene->sides[1], &memory[1])))
        status = bp_fail_memory(context);
    if (!scene->between) scene->sides[1] = scene->sides[0];
    return status;
}
