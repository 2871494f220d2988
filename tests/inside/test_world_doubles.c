/* Worlds of doubles against a model, wherever their boxes lie. */
#include "base/check.h"
#include "support/double_story.h"
#include "support/harness.h"

static void replace_with_copy(double_story *story, const bp_config *config) {
    size_t size;
    unsigned char *bytes = saved_bytes(story->world, &size);
    bp_world *copy;
    REQUIRE_OK(bp_world_load(config, bytes, size, &copy, NULL));
    REQUIRE(same_pairs(bp_world_ended(copy), bp_world_ended(story->world)));
    REQUIRE(same_pairs(bp_world_begun(copy), bp_world_begun(story->world)));
    size_t copy_size;
    unsigned char *copy_bytes = saved_bytes(copy, &copy_size);
    REQUIRE(copy_size == size && same_bytes(copy_bytes, bytes, size));
    REQUIRE_OK(bp_world_cap_kernel(copy, bp_world_kernel(story->world)));
    bp_world_destroy(story->world);
    story->world = copy;
    free(bytes);
    free(copy_bytes);
}

static void tell_story(rig *r, story_place place, int32_t kernel, uint64_t seed) {
    double_story *story = begin_double_story(&r->config, place, 2 + (uint32_t)(seed & 1), seed);
    REQUIRE_OK(bp_world_cap_kernel(story->world, kernel));
    for (int step = 0; step < 80; step++) {
        DESCRIBE("%s, kernel %d, seed %d, step %d", place.name, (int)kernel, (int)seed, step);
        edit_double_story(story);
        if (one_in(&story->rng, 3)) query_double_story(story);
        if (one_in(&story->rng, 12)) replace_with_copy(story, &r->config);
        if (one_in(&story->rng, 6)) read_double_story(story);
        if (!one_in(&story->rng, 3)) update_double_story(story);
    }
    end_double_story(story);
}

PLAIN_TEST(edits_events_queries_and_copies_agree_with_the_model) {
    const char *rounds = getenv("BP_TRIAL_ROUNDS");
    uint64_t seed = 0;
    for (long round = rounds ? strtol(rounds, NULL, 10) : 1; round > 0; round--) {
        for (size_t place = 0; place < STORY_PLACES; place++, seed++) {
            for (int32_t kernel = BP_KERNEL_PLAIN; kernel <= BP_KERNEL_AVX512; kernel++, seed++) {
                bp_shrunk = seed % 3 > 0;
                rig *r = open_rig(seed % 4 == 0 ? SHUFFLED_3 : ALONE);
                tell_story(r, story_places[place], kernel, seed);
                close_rig(r);
            }
        }
    }
    bp_shrunk = false;
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {CASE(edits_events_queries_and_copies_agree_with_the_model)};
    return RUN_TESTS(tests, argc, argv);
}
