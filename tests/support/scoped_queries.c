#include "scoped_queries.h"

#include "require.h"

#include <math.h>
#include <stdlib.h>

/* Makes a call until it has the memory. `restart` undoes what an attempt may have visited. */
#define RETRY(m, restart, call)                                                                                        \
    for (bool again = true; again;) {                                                                                  \
        (void)(restart);                                                                                               \
        const bp_status status = (call);                                                                               \
        again = model_must_retry(m, status);                                                                           \
        if (!again) REQUIRE_OK(status);                                                                                \
    }

/* Ids in order, and for some queries the t or the distance of each. */
typedef struct findings {
    uint32_t *ids;
    float *keys;
    size_t count, capacity, calls;
} findings;

static findings new_findings(const model *m) {
    return (findings){new_array(m->live_count, sizeof(uint32_t)), new_array(m->live_count, sizeof(float)), 0,
                      m->live_count, 0};
}

static uint64_t finish(findings *found) {
    uint64_t digest = found->count;
    for (size_t i = 0; i < found->count; i++)
        digest = fold(digest, (uint64_t)found->ids[i] << 32 | bits_of_float(found->keys[i]));
    free(found->ids);
    free(found->keys);
    return digest;
}

static findings within_scope(const model *m, findings all, const bp_scope *scope) {
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++) {
        const bp_filter *filter = &m->slots[model_slot_of(m, all.ids[i])].filter;
        if (scope && !(filter->category & scope->mask)) continue;
        if (scope && scope->group != 0 && filter->group == scope->group) continue;
        if (scope && scope->space != 0 && filter->space != 0 && filter->space != scope->space) continue;
        all.ids[kept] = all.ids[i];
        all.keys[kept++] = all.keys[i];
    }
    all.count = kept;
    return all;
}

/* ---- What the plain queries say ---- */

static findings in_box(const model *m, const bp_aabb *box, const bp_scope *scope) {
    findings all = new_findings(m);
    RETRY(m, 0, bp_world_query_box(m->world, box, UINT64_MAX, all.ids, all.capacity, &all.count))
    return within_scope(m, all, scope);
}

static findings in_sphere(const model *m, const bp_sphere *ball, const bp_scope *scope) {
    findings all = new_findings(m);
    RETRY(m, 0,
          bp_world_query_sphere(m->world, ball->center, ball->radius, UINT64_MAX, all.ids, all.capacity, &all.count))
    return within_scope(m, all, scope);
}

static findings around(const model *m, const float point[3], float reach, const bp_scope *scope) {
    findings all = new_findings(m);
    RETRY(m, 0, bp_world_query_nearest(m->world, point, reach, UINT64_MAX, all.ids, all.keys, all.capacity, &all.count))
    return within_scope(m, all, scope);
}

static float BP_CALL note_hit(void *user, uint32_t id, float t) {
    findings *found = user;
    REQUIRE(found->count < found->capacity);
    found->ids[found->count] = id;
    found->keys[found->count++] = t;
    return INFINITY;
}

static findings on_path(const model *m, const bp_cast *cast, const bp_scope *scope) {
    bp_aabb start;
    for (int axis = 0; axis < 3; axis++) {
        bp_aabb outward;
        REQUIRE_OK(bp_aabb_from_sphere(cast->origin, cast->half_extent[axis], &outward));
        start.min[axis] = outward.min[axis];
        start.max[axis] = outward.max[axis];
    }
    findings all = new_findings(m);
    RETRY(m, all.count = 0,
          bp_world_cast_box(m->world, &start, cast->direction, cast->max_t, UINT64_MAX, note_hit, &all))
    return within_scope(m, all, scope);
}

/* ---- Visits ---- */

static int BP_CALL note_ids(void *user, const uint32_t *ids, size_t count) {
    findings *found = user;
    REQUIRE(count > 0 && count <= found->capacity - found->count);
    memcpy(found->ids + found->count, ids, count * sizeof *ids);
    found->count += count;
    return 1;
}

static int BP_CALL stop_at_once(void *user, const uint32_t *ids, size_t count) {
    REQUIRE(ids && count > 0);
    ((findings *)user)->calls++;
    return 0;
}

static int compare_ids(const void *left, const void *right) {
    return (*(const uint32_t *)left > *(const uint32_t *)right) - (*(const uint32_t *)left < *(const uint32_t *)right);
}

static uint64_t require_same(findings seen, findings expected) {
    REQUIRE_EQUAL(seen.count, expected.count);
    REQUIRE(same_bytes(seen.ids, expected.ids, seen.count * sizeof *seen.ids));
    REQUIRE(same_bytes(seen.keys, expected.keys, seen.count * sizeof *seen.keys));
    finish(&expected);
    return finish(&seen);
}

static uint64_t require_same_set(findings seen, findings expected) {
    qsort(seen.ids, seen.count, sizeof *seen.ids, compare_ids);
    return require_same(seen, expected);
}

uint64_t check_visits(const model *m, const inquiry *asked, const bp_scope *scope) {
    findings seen = new_findings(m);
    RETRY(m, 0, bp_world_visit_box(m->world, &asked->box, scope, note_ids, &seen))
    RETRY(m, 0, bp_world_visit_box(m->world, &asked->box, scope, stop_at_once, &seen))
    REQUIRE_EQUAL(seen.calls, seen.count > 0);
    uint64_t digest = require_same_set(seen, in_box(m, &asked->box, scope));

    seen = new_findings(m);
    RETRY(m, 0, bp_world_visit_sphere(m->world, &asked->sphere, scope, note_ids, &seen))
    digest = fold(digest, require_same_set(seen, in_sphere(m, &asked->sphere, scope)));

    seen = new_findings(m);
    RETRY(m, seen.count = 0, bp_world_visit_cast(m->world, &asked->cast, scope, note_hit, &seen))
    return fold(digest, require_same(seen, on_path(m, &asked->cast, scope)));
}

uint64_t check_convex_visits(const model *m, const bp_plane *planes, size_t count, const float matrix[16],
                             uint32_t depth, const bp_scope *scope) {
    findings seen = new_findings(m);
    findings all = new_findings(m);
    RETRY(m, 0, bp_world_visit_planes(m->world, planes, count, scope, note_ids, &seen))
    RETRY(m, 0, bp_world_query_planes(m->world, planes, count, UINT64_MAX, all.ids, all.capacity, &all.count))
    const uint64_t digest = require_same_set(seen, within_scope(m, all, scope));

    seen = new_findings(m);
    all = new_findings(m);
    RETRY(m, 0, bp_world_visit_frustum(m->world, matrix, depth, scope, note_ids, &seen))
    RETRY(m, 0, bp_world_query_frustum(m->world, matrix, depth, UINT64_MAX, all.ids, all.capacity, &all.count))
    return fold(digest, require_same_set(seen, within_scope(m, all, scope)));
}

/* ---- Batches ---- */

typedef struct batch {
    const inquiry *asked;
    size_t count;
    const bp_scope *scopes;
    size_t scope_count;
} batch;

static const bp_scope *scope_of(const batch *all, size_t i) {
    return all->scope_count == 0 ? NULL : &all->scopes[i % all->scope_count];
}

/* One member of every inquiry, in an array of exactly that size. */
static void *column(const batch *all, size_t offset, size_t size) {
    char *values = new_array(all->count, size);
    for (size_t i = 0; i < all->count; i++) memcpy(values + i * size, (const char *)&all->asked[i] + offset, size);
    return values;
}

static uint64_t require_first_hits(const bp_hit *hits, size_t k, findings expected) {
    for (size_t i = 0; i < k; i++) {
        REQUIRE_EQUAL(hits[i].id, i < expected.count ? expected.ids[i] : BP_NO_ID);
        REQUIRE_EQUAL(bits_of_float(hits[i].distance), bits_of_float(i < expected.count ? expected.keys[i] : INFINITY));
    }
    if (expected.count > k) expected.count = k;
    return finish(&expected);
}

static uint64_t check_cast_batches(const model *m, const batch *all) {
    bp_cast *casts = column(all, offsetof(inquiry, cast), sizeof *casts);
    bp_hit *hits = new_array(all->count, sizeof *hits);
    uint8_t *flags = new_array(all->count, 1);
    memset(flags, 2, all->count);
    RETRY(m, 0, bp_world_cast_any(m->world, casts, all->count, all->scopes, all->scope_count, flags))
    RETRY(m, 0, bp_world_cast_first(m->world, casts, all->count, all->scopes, all->scope_count, hits))
    uint64_t digest = 0;
    for (size_t i = 0; i < all->count; i++) {
        digest = fold(digest, require_first_hits(&hits[i], 1, on_path(m, &casts[i], scope_of(all, i))));
        REQUIRE_EQUAL(flags[i], hits[i].id != BP_NO_ID);
    }
    free(flags);
    free(hits);
    free(casts);
    return digest;
}

static uint64_t check_nearest_batch(const model *m, const batch *all, size_t k) {
    float *points = column(all, offsetof(inquiry, sphere.center), sizeof(float[3]));
    bp_hit *hits = new_array(all->count * k, sizeof *hits);
    const float reach = all->count > 0 ? all->asked[0].sphere.radius : 0;
    RETRY(m, 0, bp_world_nearest(m->world, points, all->count, k, reach, all->scopes, all->scope_count, hits))
    uint64_t digest = 0;
    for (size_t i = 0; i < all->count; i++)
        digest = fold(digest, require_first_hits(hits + i * k, k, around(m, points + 3 * i, reach, scope_of(all, i))));
    free(hits);
    free(points);
    return digest;
}

static void append_row(pair_list *rows, size_t query, findings found) {
    for (size_t i = 0; i < found.count; i++) list_append(rows, (uint32_t)query, found.ids[i]);
    finish(&found);
}

static uint64_t require_rows(const bp_pairs *set, pair_list *rows) {
    REQUIRE(bp_pairs_kind(set) == BP_PAIRS_BETWEEN && same_pairs(bp_pairs_span(set), list_span(rows)));
    rows->count = 0;
    return fold_pairs(0, bp_pairs_span(set));
}

static uint64_t check_overlap_batches(const model *m, const batch *all) {
    bp_aabb *boxes = column(all, offsetof(inquiry, box), sizeof *boxes);
    bp_sphere *spheres = column(all, offsetof(inquiry, sphere), sizeof *spheres);
    uint8_t *flags = new_array(all->count, 1);
    bp_pairs *set = NULL;
    pair_list rows = {0};
    REQUIRE_OK(bp_pairs_create(NULL, &set));
    memset(flags, 2, all->count);
    RETRY(m, 0, bp_world_overlap_any(m->world, boxes, all->count, all->scopes, all->scope_count, flags))
    RETRY(m, 0, bp_world_overlap_boxes(m->world, boxes, all->count, all->scopes, all->scope_count, set))
    for (size_t i = 0; i < all->count; i++) {
        const findings found = in_box(m, &boxes[i], scope_of(all, i));
        REQUIRE_EQUAL(flags[i], found.count > 0);
        append_row(&rows, i, found);
    }
    uint64_t digest = require_rows(set, &rows);
    RETRY(m, 0, bp_world_overlap_spheres(m->world, spheres, all->count, all->scopes, all->scope_count, set))
    for (size_t i = 0; i < all->count; i++) append_row(&rows, i, in_sphere(m, &spheres[i], scope_of(all, i)));
    digest = fold(digest, require_rows(set, &rows));
    list_free(&rows);
    bp_pairs_destroy(set);
    free(flags);
    free(spheres);
    free(boxes);
    return digest;
}

uint64_t check_batches(const model *m, const inquiry *asked, size_t count, const bp_scope *scopes, size_t scope_count,
                       size_t k) {
    const batch all = {asked, count, scopes, scope_count};
    uint64_t digest = check_cast_batches(m, &all);
    digest = fold(digest, check_nearest_batch(m, &all, k));
    return fold(digest, check_overlap_batches(m, &all));
}

/* ---- Partners ---- */

static bool would_pair(const model *m, uint32_t a, uint32_t b) {
    const bp_aabb first = model_pairing_box(m, a);
    const bp_aabb second = model_pairing_box(m, b);
    return overlap(&first, &second) && may_pair(&m->slots[a].filter, &m->slots[b].filter) &&
           !sorted_pairs_contain(list_span(&m->excluded), a < b ? a : b, a < b ? b : a);
}

uint64_t check_partners(const model *m, uint32_t index) {
    const uint32_t id = m->slots[index].id;
    if (!m->slots[index].live) {
        REQUIRE_EQUAL(bp_world_partners(m->world, id, NULL, 0, &(size_t){0}), BP_ERR_ID);
        return 0;
    }
    findings seen = new_findings(m);
    findings expected = new_findings(m);
    RETRY(m, 0, bp_world_partners(m->world, id, seen.ids, seen.capacity, &seen.count))
    for (uint32_t other = 0; other < m->slot_count; other++)
        if (other != index && m->slots[other].live && would_pair(m, index, other))
            expected.ids[expected.count++] = m->slots[other].id;
    return require_same(seen, expected);
}
