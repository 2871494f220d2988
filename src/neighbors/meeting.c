#include "neighbors/meeting.h"

#include "neighbors/counters.h"
#include "sweep/input.h"

#ifdef BP_CHECKED
struct bp_neighbor_counters bp_neighbor_counters;
#endif

enum { SIFT_BATCH = 256, DESCRIBE_BATCH = 64 };
_Static_assert(SIFT_BATCH % BP_SIEVE_STEP == 0, "a batch is whole vectors");

/* ---- Rough balls ----
 *
 * They are measured from a typical centre, in units of a typical reach. If no number in two of them exceeds m, rounding
 * them and computing in float misjudges their gap by less than 20 * 2^-24 * m. A ball so far out or so large that this
 * would leave many pairs in doubt gets a NaN radius instead, and the formula decides its pairs. */

#define ROUGH_LIMIT 8192.0
#define ROUGH_ERROR 0x1p-19

/* These follow each side's rough balls. The first as a and the second as b make a pair that pads a vector. */
enum { STRANGERS = 2 };
static const bp_rough_ball strangers[STRANGERS] = {{{-FLT_MAX, 0, 0}, 0}, {{FLT_MAX, 0, 0}, 0}};

typedef struct rough_frame {
    double origin[BP_AXES], scale;
} rough_frame;

static bp_ball typical_ball(const bp_sites *sites) {
    double numbers[BP_AXES + 1][BP_FRAME_SAMPLE];
    for (size_t i = 0; i < BP_FRAME_SAMPLE; i++) {
        const bp_ball *ball = &sites->balls[bp_frame_sample_index(i, sites->count)];
        for (int axis = 0; axis < BP_AXES; axis++) numbers[axis][i] = ball->center[axis];
        numbers[BP_AXES][i] = ball->radius;
    }
    bp_ball typical = {.radius = bp_finite_median(numbers[BP_AXES], 1)};
    for (int axis = 0; axis < BP_AXES; axis++) typical.center[axis] = bp_finite_median(numbers[axis], 0);
    return typical;
}

/* Returns the greatest size of a number in a ball that counts. */
static float rough_out(const bp_sites *sites, rough_frame frame, bp_rough_ball *out) {
    float greatest = 1;
    for (const bp_ball *ball = sites->balls; ball < sites->balls + sites->count; ball++, out++) {
        const float radius = (float)(ball->radius * frame.scale);
        float size = radius;
        for (int axis = 0; axis < BP_AXES; axis++) {
            out->center[axis] = (float)((ball->center[axis] - frame.origin[axis]) * frame.scale);
            size = bp_max_float(fabsf(out->center[axis]), size);
        }
        out->radius = size <= ROUGH_LIMIT ? radius : NAN;
        if (BP_UNLIKELY(size > greatest) && size <= ROUGH_LIMIT) greatest = size;
    }
    return greatest;
}

bool bp_rough_out_sites(bp_heap *heap, bp_site_scene *scene, bp_site_memory memory[2]) {
    if (scene->sides[0].count == 0 || scene->sides[1].count == 0) return true;
    const bp_ball typical = typical_ball(&scene->sides[0]);
    const rough_frame frame = {{typical.center[0], typical.center[1], typical.center[2]},
                               1 / (typical.radius / 2 + typical_ball(&scene->sides[1]).radius / 2) / 2};
    float greatest = 0;
    for (size_t side = 0; side <= scene->between; side++) {
        bp_buffer *rough = &memory[side].rough_balls;
        if (!bp_buffer_reserve(heap, rough, scene->sides[side].count + (size_t)STRANGERS, sizeof(bp_rough_ball), 0))
            return false;
        memcpy((bp_rough_ball *)rough->data + scene->sides[side].count, strangers, sizeof strangers);
        greatest = bp_max_float(rough_out(&scene->sides[side], frame, rough->data), greatest);
        scene->rough.sides[side] = scene->rough.sides[1] = rough->data;
    }
    /* Each of two balls is larger than its sphere by its slack, and out of place by less. */
    scene->rough.tolerance = (float)(greatest * ROUGH_ERROR + 5 * scene->most_slack * frame.scale);
    return true;
}

/* ---- The formula ---- */

BP_INLINE double image_distance(const bp_period *period, const bp_image *a, const bp_image *b, int32_t shift[BP_AXES]) {
    double apart[BP_AXES];
    for (int axis = 0; axis < BP_AXES; axis++) {
        apart[axis] = b->given.center[axis] - a->given.center[axis];
        shift[axis] = b->shift[axis] - a->shift[axis];
    }
    bp_period_move(period, shift, apart);
    return sqrt(bp_dot(apart, apart));
}

BP_INLINE bool meets_by_formula(const bp_site_scene *scene, bp_pair pair) {
    const bp_sites *sides = scene->sides;
    double distance;
    if (scene->period) {
        const bp_image *a = &sides[0].images[pair.a];
        const bp_image *b = &sides[1].images[pair.b];
        int32_t shift[BP_AXES];
        distance = image_distance(scene->period, a, b, shift);
        pair = (bp_pair){a->sphere, b->sphere};
    } else {
        distance = bp_distance(sides[0].balls[pair.a].center, sides[1].balls[pair.b].center);
    }
    return distance <= bp_spheres_radius(&sides[0].spheres, pair.a) + bp_spheres_radius(&sides[1].spheres, pair.b);
}

/* `kept` may lie at or before `pairs`. */
static size_t keep_by_formula(const bp_site_scene *scene, const bp_pair *pairs, size_t count, bp_pair *kept) {
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        const bp_pair pair = kept[kept_count] = pairs[i];
        kept_count += meets_by_formula(scene, pair);
    }
    return kept_count;
}

/* ---- Sieves ---- */

static size_t sift(const bp_site_scene *scene, const bp_pair *pairs, size_t count, bp_pair *kept) {
    bp_pair doubtful[SIFT_BATCH];
    const bp_sifted sifted = scene->kernel->sift_balls(&scene->rough, pairs, count, kept, doubtful);
    BP_ASSERT(keep_by_formula(scene, kept, sifted.kept, kept) == sifted.kept);
    BP_COUNT(bp_neighbor_counters.sifted, count);
    BP_COUNT(bp_neighbor_counters.doubtful, sifted.doubtful);
    return sifted.kept + keep_by_formula(scene, doubtful, sifted.doubtful, kept + sifted.kept);
}

/* The formula would be simpler for the last few pairs, but its numbers are not in the cache. */
static size_t sift_padded(const bp_site_scene *scene, const bp_pair *pairs, size_t count, bp_pair *kept) {
    bp_pair padded[BP_SIEVE_STEP];
    for (size_t i = 0; i < BP_SIEVE_STEP; i++)
        padded[i] = i < count ? pairs[i] : (bp_pair){scene->sides[0].count, scene->sides[1].count + 1};
    const size_t kept_count = sift(scene, padded, BP_SIEVE_STEP, padded);
    memcpy(kept, padded, kept_count * sizeof *kept);
    return kept_count;
}

size_t bp_keep_meeting(const void *user, bp_pair *pairs, size_t count) {
    const bp_site_scene *scene = user;
    if (bp_max_u32(scene->sides[0].count, scene->sides[1].count) > BP_SIEVE_MOST_ROWS - STRANGERS)
        return keep_by_formula(scene, pairs, count, pairs);
    const size_t whole = count - count % BP_SIEVE_STEP;
    size_t kept = 0;
    for (size_t first = 0; first < whole; first += SIFT_BATCH)
        kept += sift(scene, pairs + first, bp_min_size(SIFT_BATCH, whole - first), pairs + kept);
    return whole < count ? kept + sift_padded(scene, pairs + whole, count - whole, pairs + kept) : kept;
}

/* Sites are numbered by (sphere, shift), so a < b is the form that bp/neighbors.h promises. */
size_t bp_keep_meeting_once(const void *user, bp_pair *pairs, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const bp_pair pair = pairs[kept] = pairs[i];
        kept += pair.a < pair.b;
    }
    return bp_keep_meeting(user, pairs, kept);
}

/* ---- Results ---- */

/* The distances are those without a shift, which is right for most pairs. */
BP_INLINE void describe_images(const bp_site_scene *scene, size_t dimensions, bp_neighbor_arrays arrays, size_t begin,
                               size_t end) {
    const bp_image *of_a = scene->sides[0].images;
    const bp_image *of_b = scene->sides[1].images;
    for (size_t i = begin; i < end; i++) {
        const bp_image *a = &of_a[arrays.pairs[i].a];
        const bp_image *b = &of_b[arrays.pairs[i].b];
        int32_t shift[BP_AXES] = {0, 0, 0};
        if (BP_UNLIKELY(memcmp(a->shift, b->shift, sizeof shift) != 0))
            arrays.distances[i] = image_distance(scene->period, a, b, shift);
        arrays.pairs[i] = (bp_pair){a->sphere, b->sphere};
        memcpy(arrays.shifts + i * dimensions, shift, dimensions * sizeof *shift);
    }
}

/* A loop this short has far more cache misses under way at once than the one that measures. */
BP_INLINE void prefetch_sites(const bp_ball *const sides[2], size_t stride, const bp_pair *pairs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bp_prefetch_after(sides[0], pairs[i].a * stride);
        bp_prefetch_after(sides[1], pairs[i].b * stride);
    }
}

/* `shift_size` is 0 in open space. */
BP_INLINE void describe(const bp_site_scene *scene, size_t shift_size, bp_neighbor_arrays arrays, size_t begin,
                        size_t end) {
    const bp_sites *sides = scene->sides;
    const bp_ball *const given[2] = {shift_size ? &sides[0].images->given : sides[0].balls,
                                     shift_size ? &sides[1].images->given : sides[1].balls};
    const size_t stride = shift_size ? sizeof(bp_image) : sizeof(bp_ball);
    for (size_t first = begin, next; first < end; first = next) {
        next = bp_min_size(first + DESCRIBE_BATCH, end);
        prefetch_sites(given, stride, arrays.pairs + next, bp_min_size(DESCRIBE_BATCH, end - next));
        scene->kernel->measure(given, stride, arrays.pairs + first, next - first, arrays.distances + first);
        if (shift_size) describe_images(scene, shift_size, arrays, first, next);
    }
}

BP_NOINLINE void bp_describe_meetings(const bp_site_scene *scene, bp_neighbor_arrays arrays, size_t begin, size_t end) {
    if (begin == end) return;
    if (!scene->period)
        describe(scene, 0, arrays, begin, end);
    else if (scene->sides[0].spheres.dimensions == 2)
        describe(scene, 2, arrays, begin, end);
    else
        describe(scene, BP_AXES, arrays, begin, end);
}
