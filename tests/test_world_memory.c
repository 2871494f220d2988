/* Reserving and trimming, and the bounds on a world's memory that docs/limits.md states. */
#include "support/world_steps.h"

enum { COUNT = 30000, BYTES_PER_PAIR = 32, BYTES_PER_ZONE = 100, BYTES_PER_WORLD = 256 << 10 };

/* ---- Bounds ---- */

enum { FILTERS = 1, REFILTER = 2, SPARSE_IDS = 4, QUERIES = 8, SKIN = 16, CALM = 32, RELOAD = 64, EVERYTHING = 127 };

typedef struct life {
    bp_world *world;
    scene input;
    uint32_t *ids;
    uint32_t habits;
    generator rng;
    double most_per_box;
} life;

static double bytes_per_box(const bp_world *world) {
    const double others = (double)(BYTES_PER_WORLD + BYTES_PER_PAIR * bp_world_pair_count(world));
    return ((double)bp_world_memory(world) - others) / (double)bp_world_box_count(world);
}

static void end_frame(life *l) {
    REQUIRE_OK(bp_world_update(l->world));
    pairs_of(l->world);
    uint8_t found;
    if (l->habits & QUERIES) REQUIRE_OK(bp_world_overlap_any(l->world, l->input.boxes, 1, NULL, 0, &found));
    l->most_per_box = fmax(l->most_per_box, bytes_per_box(l->world));
}

static void add_all(life *l) {
    REQUIRE_OK(bp_world_add(l->world, l->ids, l->input.boxes, l->input.filters, l->input.count));
    end_frame(l);
}

static void move_first(life *l, size_t count, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        for (size_t i = 0; i < count; i++) {
            float offset[3];
            const float speed = l->habits & CALM && i % 200 > 0 ? 0.01F : 0.5F;
            random_vector(&l->rng, -speed, speed, offset);
            l->input.boxes[i] = shifted(l->input.boxes[i], offset);
        }
        REQUIRE_OK(bp_world_move(l->world, l->ids, l->input.boxes, count));
        end_frame(l);
    }
}

/* A load, and then times when all, half and few of the boxes move. */
static life live(rig *r, uint32_t habits) {
    life l = {.world = rig_world(r), .ids = new_sequence(0, COUNT), .habits = habits};
    l.input = make_scene(uniform_shape, habits & FILTERS ? assorted_filter : NULL, COUNT, 1);
    for (size_t i = 0; habits & SPARSE_IDS && i < COUNT; i++) l.ids[i] *= 2654435761U;
    REQUIRE_OK(bp_world_set_skin(l.world, habits & SKIN ? 0.02F : 0));
    add_all(&l);
    move_first(&l, COUNT, 3);
    move_first(&l, COUNT / 100, 2);
    move_first(&l, COUNT / 8, 3);
    move_first(&l, COUNT / 2, 3);
    if (habits & REFILTER) REQUIRE_OK(bp_world_set_filters(l.world, l.ids, NULL, COUNT / 100));
    if (habits & RELOAD) {
        REQUIRE_OK(bp_world_clear(l.world));
        add_all(&l);
    }
    move_first(&l, COUNT / 100, 2);
    return l;
}

static void end_life(life *l) {
    free_scene(&l->input);
    free(l->ids);
}

static double bytes_allowed(uint32_t habits) {
    const double extras[] = {35, 30, 20, 90, 30, 130}; /* in the order of the habits */
    double bytes = 200;
    for (size_t i = 0; i < COUNT_OF(extras); i++) bytes += habits >> i & 1 ? extras[i] : 0;
    return bytes;
}

TEST(a_world_keeps_within_its_bytes_a_box) {
    const uint32_t lives[] = {0, FILTERS, FILTERS | REFILTER, SPARSE_IDS, QUERIES, SKIN, CALM, RELOAD, EVERYTHING};
    for (size_t i = 0; i < COUNT_OF(lives); i++) {
        life l = live(r, lives[i]);
        REQUIRE_OK(bp_world_trim(l.world));
        const double trimmed = (double)bp_world_memory(l.world) / COUNT;
        DESCRIBE("habits %u: %.0f bytes a box, and %.0f when trimmed", lives[i], l.most_per_box, trimmed);
        /* A removed box counts until the next update, unless its id comes back to the same slot. */
        const double for_reloading = !(lives[i] & RELOAD) ? 1 : lives[i] & SPARSE_IDS ? 2 : 1.2;
        REQUIRE(l.most_per_box <= for_reloading * bytes_allowed(lives[i]) + BYTES_PER_ZONE / 2.0);
        REQUIRE(trimmed <= bytes_allowed(lives[i] & (FILTERS | SPARSE_IDS | SKIN)) - 50);
        end_life(&l);
    }
}

/* ---- Trimming ---- */

TEST(a_trimmed_world_is_as_small_as_one_that_never_held_more) {
    enum { LEFT = 500 };
    life l = live(r, EVERYTHING);
    REQUIRE_OK(bp_world_reserve(l.world, 2 * (size_t)COUNT, 2 * (size_t)COUNT));
    for (size_t i = 1; i < COUNT / 4; i++) REQUIRE_OK(bp_world_exclude(l.world, &(bp_pair){l.ids[i - 1], l.ids[i]}, 1));
    REQUIRE_OK(bp_world_remove(l.world, l.ids, COUNT - LEFT));
    REQUIRE_OK(bp_world_update(l.world));
    REQUIRE_OK(bp_world_update(l.world)); /* the events are content too */
    REQUIRE_OK(bp_world_trim(l.world));
    const size_t shrunk = bp_world_memory(l.world);

    bp_world *fresh = rig_world(r);
    const size_t first = COUNT - LEFT;
    REQUIRE_OK(bp_world_set_skin(fresh, 0.02F));
    REQUIRE_OK(bp_world_add(fresh, l.ids + first, l.input.boxes + first, l.input.filters + first, LEFT));
    REQUIRE_OK(bp_world_update(fresh));
    REQUIRE_OK(bp_world_trim(fresh));
    DESCRIBE("%zu bytes against %zu", shrunk, bp_world_memory(fresh));
    REQUIRE(shrunk <= bp_world_memory(fresh) * 11 / 10);
    end_life(&l);
}

typedef enum chore { NO_CHORE, TRIM, RESERVE, TRIM_WITHOUT_MEMORY, CHORE_COUNT } chore;

static void do_chore(rig *r, chore kind, size_t frame) {
    if (kind == TRIM) REQUIRE_OK(bp_world_trim(r->world));
    if (kind == RESERVE) REQUIRE_OK(bp_world_reserve(r->world, 200 * frame, 300 * frame));
    if (kind != TRIM_WITHOUT_MEMORY) return;
    ledger_refuse(&r->books, 1 + frame % 12, 1000);
    const size_t refusals = r->books.refusals;
    const bp_status status = bp_world_trim(r->world);
    REQUIRE_EQUAL(status, r->books.refusals > refusals ? BP_ERR_MEMORY : BP_OK);
    ledger_relent(&r->books);
}

/* Of a world that dwindles, with a chore both among the edits and between an update and the reading of its results. */
static uint64_t digest_of_history(rig *r, chore kind) {
    scene input = make_scene(uniform_shape, assorted_filter, 600, 1);
    bp_world *world = world_of(r, &input);
    uint64_t digest = 0;
    for (uint32_t frame = 0, oldest = 0; frame < 24; frame++) {
        for (int i = 0; i < 20; i++) remove_box(world, oldest++);
        for (uint32_t i = 0; i < 8; i++) move_box(world, 599 - i, input.boxes[(oldest + i) % 600]);
        REQUIRE_OK(bp_world_exclude(world, &(bp_pair){599, oldest + 20}, 1));
        if (frame % 2) do_chore(r, kind, frame);
        REQUIRE_OK(bp_world_update(world));
        if (frame % 3) do_chore(r, kind, frame);
        REQUIRE(bp_world_begun(world).count + bp_world_ended(world).count > 0);
        digest =
            fold_pairs(fold_pairs(fold_pairs(digest, bp_world_ended(world)), bp_world_begun(world)), pairs_of(world));
    }
    free_scene(&input);
    return digest;
}

TEST(trimming_and_reserving_change_no_result) {
    const uint64_t expected = digest_of_history(r, NO_CHORE);
    for (chore kind = TRIM; kind < CHORE_COUNT; kind++) REQUIRE_EQUAL(digest_of_history(r, kind), expected);
    REQUIRE(r->books.refusals > 0);
    REQUIRE_EQUAL(bp_world_trim(NULL), BP_ERR_ARGUMENT);
}

/* ---- Reserving ---- */

TEST(reserved_room_is_used_without_asking_for_more) {
    scene input = make_scene(uniform_shape, NULL, COUNT, 1);
    bp_world *world = rig_world(r);
    REQUIRE_OK(bp_world_reserve(world, COUNT, 2 * (size_t)COUNT));
    const size_t reserved = bp_world_memory(world);
    for (uint32_t id = 0; id < COUNT; id++) {
        const size_t requests = r->books.requests;
        add_box(world, id, input.boxes[id]);
        REQUIRE_EQUAL(r->books.requests, requests);
        if (id % 100 == 0) REQUIRE_OK(bp_world_update(world));
    }
    DESCRIBE("%zu bytes grew to %zu", reserved, bp_world_memory(world));
    REQUIRE(bp_world_memory(world) <= reserved + reserved / 10); /* scratch for the updates */
    free_scene(&input);
}

TEST(reserving_keeps_spans_valid_and_a_refusal_changes_nothing) {
    limit_pairs(r, 100000);
    bp_world *world = world_of(r, SCENE(unit_cube(), unit_cube()));
    REQUIRE_OK(bp_world_update(world));
    const bp_pair_span spans[] = {pairs_of(world), bp_world_begun(world)};
    REQUIRE_EQUAL(bp_world_reserve(NULL, 1, 1), BP_ERR_ARGUMENT);
    REQUIRE_EQUAL(bp_world_reserve(world, 1, 100001), BP_ERR_LIMIT);
    if (SIZE_MAX > UINT32_MAX) REQUIRE_EQUAL(bp_world_reserve(world, SIZE_MAX, 0), BP_ERR_LIMIT);
    r->books.byte_limit = 1 << 20;
    REQUIRE_EQUAL(bp_world_reserve(world, UINT32_MAX, 0), BP_ERR_MEMORY);
    REQUIRE_EQUAL(bp_world_reserve(world, 12000, 0), BP_ERR_MEMORY); /* the slots fit, but not their tree */
    REQUIRE(error_is(bp_world_error(world), "memory", SIZE_MAX));
    REQUIRE_PAIRS(spans[0], {0, 1});
    r->books.byte_limit = 0;
    REQUIRE_OK(bp_world_reserve(world, 5000, 100000));
    REQUIRE_OK(bp_world_reserve(world, 0, 0));
    for (size_t i = 0; i < COUNT_OF(spans); i++) REQUIRE_PAIRS(spans[i], {0, 1});
    remove_box(world, 0);
    REQUIRE(steps_to(world, PAIRS({0, 1}), NO_PAIRS));
}

TEST(a_reservation_that_failed_is_not_asked_for_again) {
    bp_world *world = rig_world(r);
    r->books.byte_limit = 1 << 20;
    REQUIRE_EQUAL(bp_world_reserve(world, 10000, 0), BP_ERR_MEMORY);
    add_box(world, 0, unit_cube());
    add_box(world, 1, unit_cube());
    uint8_t found;
    REQUIRE_OK(bp_world_overlap_any(world, (bp_aabb[]){unit_cube()}, 1, NULL, 0, &found));
    REQUIRE(steps_to(world, NO_PAIRS, PAIRS({0, 1})));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(a_world_keeps_within_its_bytes_a_box),
        CASE(a_trimmed_world_is_as_small_as_one_that_never_held_more),
        CASE(trimming_and_reserving_change_no_result),
        CASE(reserved_room_is_used_without_asking_for_more),
        CASE(reserving_keeps_spans_valid_and_a_refusal_changes_nothing),
        CASE(a_reservation_that_failed_is_not_asked_for_again),
    };
    return RUN_TESTS(tests, argc, argv);
}
