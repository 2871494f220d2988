/* Saving and loading a world of floats, and every way in which loading fails. inside/test_world_doubles.c has copies
 * of worlds of doubles. */
#include "support/double_story.h"
#include "support/world_steps.h"

static bp_world *copy_of(rig *r, bp_world *world) {
    size_t size;
    unsigned char *bytes = saved_bytes(world, &size);
    bp_world *copy;
    REQUIRE_OK(bp_world_load(&r->config, bytes, size, &copy, NULL));
    free(bytes);
    return copy;
}

/* The same for any world with the same seed. */
static void play(bp_world *world, const scene *home, uint64_t frame) {
    generator rng = {frame};
    for (uint32_t id = 0; id < home->count; id++) {
        float offset[3];
        random_vector(&rng, -0.2F, 0.2F, offset);
        const bp_aabb box = shifted(home->boxes[id], offset);
        if (one_in(&rng, 30)) {
            REQUIRE_OK(bp_world_remove(world, &id, 1));
            REQUIRE_OK(bp_world_add(world, &id, &box, NULL, 1));
        }
        if (one_in(&rng, 2)) REQUIRE_OK(bp_world_move(world, &id, &box, 1));
    }
    if (frame % 5 == 0) REQUIRE_OK(bp_world_set_skin(world, frame % 15 == 0 ? 0 : 0.01F * (float)frame));
    if (frame % 7 == 0) REQUIRE_OK(bp_world_set_margin(world, 0.003F * (float)frame));
}

TEST(a_copy_goes_on_with_the_same_events) {
    scene home = make_scene(uniform_shape, assorted_filter, 400, 1);
    bp_world *world = world_of(r, &home);
    for (uint64_t frame = 0; frame < 32; frame += 2) {
        DESCRIBE("frame %d", (int)frame);
        play(world, &home, frame);
        bp_world *copy = copy_of(r, world);
        REQUIRE(same_pairs(pairs_of(copy), pairs_of(world)));
        for (int later = 0; later < 2; later++) {
            REQUIRE_OK(bp_world_update(world));
            REQUIRE_OK(bp_world_update(copy));
            REQUIRE(bp_world_begun(world).count > 0);
            REQUIRE(same_pairs(bp_world_begun(copy), bp_world_begun(world)));
            REQUIRE(same_pairs(bp_world_ended(copy), bp_world_ended(world)));
            play(world, &home, frame + 1 + 100 * (uint64_t)later);
            play(copy, &home, frame + 1 + 100 * (uint64_t)later);
        }
        bp_world_destroy(copy);
    }
    free_scene(&home);
}

TEST(an_empty_world_is_copied) {
    bp_world *copy = copy_of(r, rig_world(r));
    REQUIRE(bp_world_box_count(copy) == 0 && bp_world_type(copy) == BP_FLOAT && bp_world_dimensions(copy) == 3);
    bp_world_destroy(copy);
}

static unsigned char *bytes_of_story(rig *r, size_t *size) {
    double_story *story = begin_double_story(&r->config, story_places[1], 2, 5);
    update_double_story(story);
    for (int edit = 0; edit < 30; edit++) edit_double_story(story);
    r->world = story->world;
    story->world = NULL;
    end_double_story(story);
    return saved_bytes(r->world, size);
}

static void require_refusal(rig *r, const void *bytes, size_t size, const char *word) {
    bp_world *copy = r->world;
    bp_error error;
    REQUIRE_EQUAL(bp_world_load(&r->config, bytes, size, &copy, &error), BP_ERR_ARGUMENT);
    REQUIRE(!copy && error_is(error, word, SIZE_MAX));
}

TEST(damaged_and_foreign_bytes_are_refused_with_the_cause) {
    enum { VERSION_AT = 8, CONTENT_AT = 20 };
    size_t size;
    unsigned char *bytes = bytes_of_story(r, &size);
    require_refusal(r, NULL, 1, "NULL");
    require_refusal(r, "{\"boxes\": []}", 13, "not a saved world");
    for (size_t length = 0; length < size; length += 1 + length / 40) {
        void *start = copy_array(bytes, length, 1);
        require_refusal(r, start, length, length < VERSION_AT ? "not a saved world" : "cut short");
        free(start);
    }
    for (size_t at = CONTENT_AT; at < size; at += 1 + at / 100) {
        bytes[at] ^= (unsigned char)(1U << at % 8);
        require_refusal(r, bytes, size, "damaged");
        bytes[at] ^= (unsigned char)(1U << at % 8);
    }
    unsigned char *longer = memcpy(new_array(size + 1, 1), bytes, size);
    require_refusal(r, longer, size + 1, "other bytes follow");
    bytes[VERSION_AT]++;
    require_refusal(r, bytes, size, "later release");
    free(longer);
    free(bytes);
}

TEST(a_full_limit_or_no_memory_loses_and_keeps_nothing) {
    size_t size;
    unsigned char *bytes = bytes_of_story(r, &size);
    size_t needed = 0;
    REQUIRE_EQUAL(bp_world_save(r->world, bytes, size - 1, &needed), BP_ERR_LIMIT);
    REQUIRE_EQUAL(needed, size);
    REQUIRE_EQUAL(bp_world_save(r->world, NULL, size, &needed), BP_ERR_ARGUMENT);
    const size_t held = r->books.bytes;
    ledger_refuse_all(&r->books);
    REQUIRE_EQUAL(bp_world_save(r->world, bytes, size, &needed), BP_ERR_MEMORY);
    bp_world *copy = NULL;
    bp_error error;
    for (size_t refused = 1; !copy; refused++) {
        REQUIRE_EQUAL(r->books.bytes, held);
        ledger_refuse(&r->books, refused, SIZE_MAX / 2);
        const bp_status status = bp_world_load(&r->config, bytes, size, &copy, &error);
        REQUIRE(copy || (status == BP_ERR_MEMORY && error_is(error, "memory", SIZE_MAX)));
    }
    ledger_relent(&r->books);
    bp_world_destroy(copy);
    r->config.max_pairs = 1;
    REQUIRE_EQUAL(bp_world_load(&r->config, bytes, size, &copy, &error), BP_ERR_LIMIT);
    REQUIRE(error_is(error, "max_pairs", SIZE_MAX));
    free(bytes);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(a_copy_goes_on_with_the_same_events),
        CASE(an_empty_world_is_copied),
        CASE(damaged_and_foreign_bytes_are_refused_with_the_cause),
        CASE(a_full_limit_or_no_memory_loses_and_keeps_nothing),
    };
    return RUN_TESTS(tests, argc, argv);
}
