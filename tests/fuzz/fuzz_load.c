/* The loader, on saved worlds that are damaged and then given a right checksum, so that their content is what is tried.
 * Whatever it accepts must be a sound world. */
#include "input.h"
#include "support/double_story.h"
#include "support/ledger.h"
#include "support/require.h"
#include "world/saved_format.h"
#include "world/validate.h"

#include <stdlib.h>

enum { SIZE_AT = 12, CONTENT_AT = 20, WORD = 8 };

static void write_word(unsigned char *to, uint64_t value) {
    for (int i = 0; i < WORD; i++) to[i] = (unsigned char)(value >> 8 * i);
}

static unsigned char *bytes_of_story(input *in, size_t *size) {
    const story_place place = story_places[take_below(in, STORY_PLACES)];
    const uint32_t seed = take_below(in, 65536);
    double_story *story = begin_double_story(NULL, place, 2 + seed % 2, seed);
    for (int half = 0; half < 2; half++) {
        if (half) REQUIRE_OK(bp_world_update(story->world));
        for (uint32_t edits = take_below(in, 24); edits > 0; edits--) edit_double_story(story);
    }
    unsigned char *bytes = saved_bytes(story->world, size);
    end_double_story(story);
    return bytes;
}

static void damage(input *in, unsigned char *bytes, size_t *size) {
    for (uint32_t left = take_below(in, 4); left > 0 && *size > CONTENT_AT + 2 * WORD; left--) {
        const size_t content = *size - CONTENT_AT - WORD;
        const size_t at = CONTENT_AT + take_below(in, take_byte(in) % 4 ? content : bp_min_size(content, 48));
        const uint32_t way = take_below(in, 8);
        const size_t length = bp_min_size(take_byte(in), *size - WORD - at);
        if (way == 0) {
            memmove(bytes + at, bytes + at + length, *size - at - length);
            *size -= length;
        } else if (way == 1) {
            memmove(bytes + at, bytes + CONTENT_AT + take_below(in, content - length + 1), length);
        } else {
            bytes[at] = take_byte(in);
        }
    }
    write_word(bytes + SIZE_AT, *size);
    write_word(bytes + *size - WORD, bp_saved_checksum(bytes, *size - WORD));
}

static void require_sound(bp_world *world) {
    bp_world_validate(world);
    bp_pair_span pairs;
    REQUIRE_OK(bp_world_pairs(world, &pairs));
    REQUIRE_OK(bp_world_update(world));
    REQUIRE_OK(bp_world_pairs(world, &pairs));
    REQUIRE_EQUAL(pairs.count, bp_world_pair_count(world));
    size_t partners = 0;
    uint32_t ids[2 * STORY_BOXES];
    size_t count;
    REQUIRE_OK(bp_world_ids(world, ids, COUNT_OF(ids), &count));
    for (size_t i = 0; i < count; i++) {
        size_t found;
        bp_world_partners(world, ids[i], NULL, 0, &found);
        partners += found;
    }
    REQUIRE_EQUAL(partners, 2 * pairs.count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t data_size) {
    ledger books = {0};
    const bp_allocator allocator = ledger_allocator(&books);
    const bp_config config = {.size = sizeof config, .allocator = &allocator};
    bp_world *world;
    if (bp_world_load(&config, data, data_size, &world, NULL) == BP_OK) bp_world_destroy(world);

    input in = {data, data_size};
    size_t size;
    unsigned char *bytes = bytes_of_story(&in, &size);
    damage(&in, bytes, &size);
    unsigned char *exact = copy_array(bytes, size, 1);
    bp_error error;
    const bp_status status = bp_world_load(&config, exact, size, &world, &error);
    REQUIRE(status == BP_OK || (status == BP_ERR_ARGUMENT && !world && *error.message));
    if (world) require_sound(world);
    bp_world_destroy(world);
    REQUIRE_EQUAL(books.bytes, 0);
    free(bytes);
    free(exact);
    return 0;
}
