#include "neighbors/meeting.h"

#include "base/check.h"

BP_INLINE double squared_distance(const double a[BP_AXES], const double b[BP_AXES]) {
    const double apart[BP_AXES] = {b[0] - a[0], b[1] - a[1], b[2] - a[2]};
    return bp_dot(apart, apart);
}

BP_INLINE double image_distance(const bp_period *period, const bp_image *a, const bp_image *b, int32_t shift[BP_AXES]) {
    double apart[BP_AXES];
    for (int axis = 0; axis < BP_AXES; axis++) {
        apart[axis] = b->center[axis] - a->center[axis];
        shift[axis] = b->shift[axis] - a->shift[axis];
    }
    if (BP_UNLIKELY(shift[0] | shift[1] | shift[2])) bp_period_move(period, shift, apart);
    return sqrt(bp_dot(apart, apart));
}

static BP_NOINLINE bool meets_by_formula(const bp_site_scene *scene, bp_pair pair) {
    const bp_sites *sides = scene->sides;
    double distance;
    if (scene->period) {
        const bp_image *a = &sides[0].images[pair.a];
        const bp_image *b = &sides[1].images[pair.b];
        int32_t shift[BP_AXES];
        distance = image_distance(scene->period, a, b, shift);
        pair = (bp_pair){a->sphere, b->sphere};
    } else {
        distance = sqrt(squared_distance(sides[0].balls[pair.a].center, sides[1].balls[pair.b].center));
    }
    return distance <= bp_spheres_radius(&sides[0].spheres, pair.a) + bp_spheres_radius(&sides[1].spheres, pair.b);
}

/* Spheres whose balls are apart do not meet. A ball's slack is more than all that rounding moves it by, so they do meet
 * if the balls still would, each shrunk by twice its growth and slack. Only the thin shell between needs the formula.
 */
size_t bp_keep_meeting(const void *user, bp_pair *pairs, size_t count) {
    const bp_site_scene *scene = user;
    const bp_ball *of_a = scene->sides[0].balls;
    const bp_ball *of_b = scene->sides[1].balls;
    const double shrinkage = 1 / (BP_BALL_GROWTH * BP_BALL_GROWTH);
    const double slack = 4 * scene->most_slack;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const bp_pair pair = pairs[i];
        const double squared = squared_distance(of_a[pair.a].center, of_b[pair.b].center);
        const double outer = of_a[pair.a].radius + of_b[pair.b].radius;
        const double inner = outer * shrinkage - slack;
        bool meets = squared < inner * fabs(inner);
        if (BP_UNLIKELY(meets != (squared <= outer * outer))) meets = meets_by_formula(scene, pair);
        BP_ASSERT(meets == meets_by_formula(scene, pair));
        pairs[kept] = pair;
        kept += meets;
    }
    return kept;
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

BP_INLINE void describe_images(const bp_site_scene *scene, size_t dimensions, bp_neighbor_arrays arrays, size_t begin,
                               size_t end) {
    const bp_image *of_a = scene->sides[0].images;
    const bp_image *of_b = scene->sides[1].images;
    for (size_t i = begin; i < end; i++) {
        const bp_image *a = &of_a[arrays.pairs[i].a];
        const bp_image *b = &of_b[arrays.pairs[i].b];
        int32_t shift[BP_AXES];
        arrays.distances[i] = image_distance(scene->period, a, b, shift);
        arrays.pairs[i] = (bp_pair){a->sphere, b->sphere};
        for (size_t axis = 0; axis < dimensions; axis++) arrays.shifts[i * dimensions + axis] = shift[axis];
    }
}

BP_NOINLINE void bp_describe_meetings(const bp_site_scene *scene, bp_neighbor_arrays arrays, size_t begin, size_t end) {
    if (!scene->period) {
        const bp_ball *of_a = scene->sides[0].balls;
        const bp_ball *of_b = scene->sides[1].balls;
        for (size_t i = begin; i < end; i++)
            arrays.distances[i] =
                sqrt(squared_distance(of_a[arrays.pairs[i].a].center, of_b[arrays.pairs[i].b].center));
    } else if (scene->sides[0].spheres.dimensions == 2) {
        describe_images(scene, 2, arrays, begin, end);
    } else {
        describe_images(scene, BP_AXES, arrays, begin, end);
    }
}
