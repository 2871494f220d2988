#include "model_queries.h"

#include "require.h"
#include "solids.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#define TOLERANCE 1e-5

/* What a query answered: ids, and for some kinds the distance or the t of each. */
typedef struct answer {
    uint32_t *ids;
    float *keys;
    size_t count, capacity;
} answer;

static answer new_answer(size_t capacity) {
    return (answer){new_array(capacity, sizeof(uint32_t)), new_array(capacity, sizeof(float)), 0, capacity};
}

static uint64_t digest_and_free(answer *found) {
    uint64_t digest = found->count;
    for (size_t i = 0; i < found->count; i++)
        digest = fold(digest, (uint64_t)found->ids[i] << 32 | bits_of_float(found->keys[i]));
    free(found->ids);
    free(found->keys);
    return digest;
}

typedef struct question {
    /* Checks one box. key is NULL if the answer left it out. */
    void (*judge)(const struct question *asked, const bp_aabb *box, const float *key);
    uint64_t mask;
    bp_aabb probe;
    double size;  /* of the question's own coordinates */
    double reach; /* a radius, a distance or a t */
    const float *direction;
    wide_plane planes[MAX_PLANES];
    size_t plane_count;
} question;

/* A box that lies wholly at infinity holds no point, so only a box query has a right answer for it. */
static bool lies_at_infinity(const bp_aabb *box) {
    const bp_aabb finite = cube(-FLT_MAX, FLT_MAX);
    return !overlap(box, &finite);
}

static void judge_box(const question *asked, const bp_aabb *box, const float *key) {
    REQUIRE_EQUAL(key != NULL, overlap(box, &asked->probe));
}

static void judge_answer(const model *m, const question *asked, const answer *found) {
    const float **keys = new_array(m->slot_count, sizeof *keys);
    for (size_t i = 0; i < found->count; i++) {
        REQUIRE(i == 0 || found->keys[i - 1] < found->keys[i] ||
                (found->keys[i - 1] == found->keys[i] && found->ids[i - 1] < found->ids[i]));
        const float **key = &keys[model_slot_of(m, found->ids[i])];
        REQUIRE(*key == NULL);
        *key = &found->keys[i];
    }
    for (size_t i = 0; i < m->slot_count; i++) {
        const slot *s = &m->slots[i];
        if (!s->live || !(s->filter.category & asked->mask))
            REQUIRE(keys[i] == NULL);
        else if (asked->judge == judge_box || !lies_at_infinity(&s->box))
            asked->judge(asked, &s->box, keys[i]);
    }
    free((void *)keys);
}

static uint64_t conclude(const model *m, const question *asked, bp_status status, answer *found) {
    REQUIRE_OK(status);
    judge_answer(m, asked, found);
    return digest_and_free(found);
}

/* Below FLT_MIN, floats have no relative precision to promise. */
static double rounding_error(const question *asked, const bp_aabb *box) {
    return TOLERANCE * fmax(asked->size, coordinate_size(box)) + FLT_MIN;
}

uint64_t check_box_query(const model *m, bp_aabb box, uint64_t mask) {
    answer found = new_answer(m->live_count);
    bp_status status;
    do {
        status = bp_world_query_box(m->world, &box, mask, found.ids, found.capacity, &found.count);
    } while (model_must_retry(m, status));
    return conclude(m, &(question){.judge = judge_box, .mask = mask, .probe = box}, status, &found);
}

static void judge_sphere(const question *asked, const bp_aabb *box, const float *key) {
    const wide_box wide = widen(box, key ? rounding_error(asked, box) : 0);
    const double distance = distance_to_box(asked->probe.min, &wide);
    REQUIRE(key ? distance <= asked->reach : distance > asked->reach);
}

static question question_at(const float point[3], float reach, uint64_t mask) {
    question asked = {.mask = mask, .probe = shifted(cube(0, 0), point), .reach = reach};
    asked.size = fmax(coordinate_size(&asked.probe), isfinite(reach) ? reach : 0);
    return asked;
}

uint64_t check_sphere_query(const model *m, const float center[3], float radius, uint64_t mask) {
    question asked = question_at(center, radius, mask);
    asked.judge = judge_sphere;
    answer found = new_answer(m->live_count);
    bp_status status;
    do {
        status = bp_world_query_sphere(m->world, center, radius, mask, found.ids, found.capacity, &found.count);
    } while (model_must_retry(m, status));
    return conclude(m, &asked, status, &found);
}

static void judge_planes(const question *asked, const bp_aabb *box, const float *key) {
    const double error = rounding_error(asked, box);
    const wide_box whole = widen(box, key ? error : 0);
    wide_box near = whole; /* the part that doubles can resolve */
    const double horizon = 10 * error / TOLERANCE;
    bool bounded = true;
    for (int axis = 0; axis < 3; axis++) {
        bounded = bounded && isfinite(whole.min[axis]) && isfinite(whole.max[axis]);
        if (near.min[axis] < -horizon) near.min[axis] = -horizon;
        if (near.max[axis] > horizon) near.max[axis] = horizon;
    }
    if (!key) REQUIRE(!box_meets_all(&near, asked->planes, asked->plane_count, -error * 1e-5));
    if (key) REQUIRE((bounded ? box_meets_all : box_meets_each)(&whole, asked->planes, asked->plane_count, error));
}

static void add_plane(question *asked, wide_plane plane) {
    const double length = hypot(hypot(plane.normal[0], plane.normal[1]), plane.normal[2]);
    if (length > 0) asked->size = fmax(asked->size, fabs(plane.offset) / length);
    asked->planes[asked->plane_count++] = plane;
}

uint64_t check_planes_query(const model *m, const bp_plane *planes, size_t count, uint64_t mask) {
    question asked = {.judge = judge_planes, .mask = mask};
    for (size_t i = 0; i < count; i++) {
        const bp_plane *p = &planes[i];
        add_plane(&asked, (wide_plane){{p->normal[0], p->normal[1], p->normal[2]}, p->offset});
    }
    answer found = new_answer(m->live_count);
    bp_status status;
    do {
        status = bp_world_query_planes(m->world, planes, count, mask, found.ids, found.capacity, &found.count);
    } while (model_must_retry(m, status));
    return conclude(m, &asked, status, &found);
}

uint64_t check_frustum_query(const model *m, const float matrix[16], uint32_t depth, uint64_t mask) {
    question asked = {.judge = judge_planes, .mask = mask};
    for (int row = 0; row < 3; row++)
        for (int sign = -1; sign <= 1; sign += 2) {
            const double w = row == 2 && sign == 1 && depth == BP_DEPTH_ZERO_TO_ONE ? 0 : 1;
            double terms[4];
            for (int k = 0; k < 4; k++) terms[k] = w * matrix[4 * k + 3] + (double)sign * matrix[4 * k + row];
            add_plane(&asked, (wide_plane){{terms[0], terms[1], terms[2]}, terms[3]});
        }
    answer found = new_answer(m->live_count);
    bp_status status;
    do {
        status = bp_world_query_frustum(m->world, matrix, depth, mask, found.ids, found.capacity, &found.count);
    } while (model_must_retry(m, status));
    return conclude(m, &asked, status, &found);
}

/* Whether a reported float is a fair rounding of some value from low to high. */
static bool rounds_into(float key, double low, double high) {
    return key >= fmin(low, FLT_MAX) * (1 - TOLERANCE) - FLT_MIN &&
           fminf(key, FLT_MAX) <= high * (1 + TOLERANCE) + FLT_MIN;
}

static void judge_nearest(const question *asked, const bp_aabb *box, const float *key) {
    const wide_box exact = widen(box, 0);
    const double distance = distance_to_box(asked->probe.min, &exact);
    const double error = rounding_error(asked, box);
    if (!key) REQUIRE(distance > asked->reach * (1 - TOLERANCE) - error && distance > 0);
    if (key)
        REQUIRE(*key <= asked->reach + error &&
                rounds_into(*key, distance - error, distance > 0 ? distance + error : 0));
}

static answer find_nearest(const model *m, const float point[3], float max_distance, size_t k, uint64_t mask) {
    answer found = new_answer(k);
    bp_status status;
    do {
        status = bp_world_query_nearest(m->world, point, max_distance, mask, found.ids, found.keys, k, &found.count);
    } while (model_must_retry(m, status));
    REQUIRE_OK(status);
    return found;
}

static void require_prefix(answer *part, const answer *whole, size_t count) {
    REQUIRE_EQUAL(part->count, count);
    REQUIRE(same_bytes(part->ids, whole->ids, count * sizeof(uint32_t)));
    REQUIRE(same_bytes(part->keys, whole->keys, count * sizeof(float)));
    digest_and_free(part);
}

uint64_t check_nearest_query(const model *m, const float point[3], float max_distance, size_t k, uint64_t mask) {
    question asked = question_at(point, max_distance, mask);
    asked.judge = judge_nearest;
    answer first_few = find_nearest(m, point, max_distance, k, mask);
    answer all = find_nearest(m, point, max_distance, m->live_count + 1, mask);
    require_prefix(&first_few, &all, k < all.count ? k : all.count);
    return conclude(m, &asked, BP_OK, &all);
}

static void judge_cast(const question *asked, const bp_aabb *box, const float *key) {
    const wide_box exact = widen(box, 0);
    const interval hit = sweep_interval(&asked->probe, asked->direction, &exact);
    if (!key) {
        REQUIRE(hit.enter > hit.leave || hit.enter > asked->reach);
        return;
    }
    const wide_box padded = widen(box, rounding_error(asked, box));
    const interval near = sweep_interval(&asked->probe, asked->direction, &padded);
    REQUIRE(near.enter <= near.leave * (1 + TOLERANCE) + FLT_MIN && *key >= 0 && *key <= asked->reach);
    REQUIRE(rounds_into(*key, near.enter, hit.enter <= hit.leave ? hit.enter : fmax(near.leave, near.enter)));
    REQUIRE(*key == 0 || !overlap(box, &asked->probe));
}

typedef struct cast_log {
    answer hits;
    size_t clip_at; /* the hit whose t becomes the new max_t */
} cast_log;

static float BP_CALL log_hit(void *user, uint32_t id, float t) {
    cast_log *log = user;
    REQUIRE(log->hits.count < log->hits.capacity);
    log->hits.ids[log->hits.count] = id;
    log->hits.keys[log->hits.count] = t;
    return log->hits.count++ == log->clip_at ? t : INFINITY;
}

static answer cast(const model *m, const question *asked, size_t clip_at) {
    cast_log log = {new_answer(m->live_count), clip_at};
    const bp_aabb *mover = &asked->probe;
    const float max_t = (float)asked->reach;
    bp_status status;
    do {
        log.hits.count = 0;
        status = same_bytes(mover->min, mover->max, sizeof mover->min)
                     ? bp_world_cast_ray(m->world, mover->min, asked->direction, max_t, asked->mask, log_hit, &log)
                     : bp_world_cast_box(m->world, mover, asked->direction, max_t, asked->mask, log_hit, &log);
    } while (model_must_retry(m, status));
    REQUIRE_OK(status);
    return log.hits;
}

uint64_t check_cast(const model *m, bp_aabb mover, const float direction[3], float max_t, uint64_t mask) {
    const question asked = {.judge = judge_cast,
                            .mask = mask,
                            .probe = mover,
                            .size = coordinate_size(&mover),
                            .reach = max_t,
                            .direction = direction};
    answer all = cast(m, &asked, SIZE_MAX);
    if (all.count > 0) {
        const size_t clip_at = all.count / 3;
        size_t within = clip_at;
        while (within < all.count && all.keys[within] <= all.keys[clip_at]) within++;
        answer clipped = cast(m, &asked, clip_at);
        require_prefix(&clipped, &all, within);
    }
    return conclude(m, &asked, BP_OK, &all);
}
