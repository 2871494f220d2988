/* Streaming: chunks of level come and go around a traveller, each as one batch, in a world that has room reserved. */
#include "../example.h"

enum { CHUNK_BOXES = 2000, CHUNK_SIDE = 100, LOADED = 5, JOURNEY = 40 };

static uint32_t ids[CHUNK_BOXES];
static bp_aabb boxes[CHUNK_BOXES];
static bp_filter filters[CHUNK_BOXES];

/* Stands for reading a chunk from disk. Ids need not be dense, so each can name its chunk. */
static void read_chunk(uint32_t chunk) {
    uint64_t random = chunk + 1;
    for (uint32_t i = 0; i < CHUNK_BOXES; i++) {
        const float x = (float)(chunk * CHUNK_SIDE) + random_between(&random, 1, CHUNK_SIDE - 2);
        const float y = random_between(&random, 0, CHUNK_SIDE);
        ids[i] = chunk << 16 | i;
        boxes[i] = (bp_aabb){{x, y, 0}, {x + 1, y + 1, 1}};
        filters[i] = (bp_filter){1, UINT64_MAX, 0, 0, BP_FILTER_STATIC};
    }
}

static int BP_CALL count_ids(void *user, const uint32_t *found, size_t count) {
    (void)found;
    *(size_t *)user += count;
    return 1;
}

static size_t boxes_in_chunk(const bp_world *world, uint32_t chunk) {
    const float x = (float)(chunk * CHUNK_SIDE);
    size_t count = 0;
    check(bp_world_visit_box(world, &(bp_aabb){{x, 0, 0}, {x + CHUNK_SIDE, CHUNK_SIDE, 1}}, NULL, count_ids, &count));
    return count;
}

int main(void) {
    bp_world *world;
    check(bp_world_create(NULL, &world));
    /* One chunk more than is loaded, since a removed box keeps its room until the next update. */
    check(bp_world_reserve(world, (size_t)(LOADED + 1) * CHUNK_BOXES, 0));

    for (uint32_t chunk = 0; chunk < JOURNEY; chunk++) {
        if (chunk >= LOADED) {
            read_chunk(chunk - LOADED);
            check(bp_world_remove(world, ids, CHUNK_BOXES));
        }
        read_chunk(chunk);
        check(bp_world_add(world, ids, boxes, filters, CHUNK_BOXES));
        check(bp_world_update(world));
        for (uint32_t behind = 0; behind <= chunk; behind++)
            require(boxes_in_chunk(world, chunk - behind) == (behind < LOADED ? CHUNK_BOXES : 0),
                    "the wrong chunks are loaded");
    }

    /* The traveller goes indoors, and the memory of the open world goes back. */
    const size_t outdoors = bp_world_memory(world);
    for (uint32_t chunk = JOURNEY - LOADED; chunk < JOURNEY - 1; chunk++) {
        read_chunk(chunk);
        check(bp_world_remove(world, ids, CHUNK_BOXES));
    }
    check(bp_world_update(world));
    check(bp_world_trim(world));
    require(bp_world_memory(world) < outdoors / 2, "trimming gave too little back");
    require(boxes_in_chunk(world, JOURNEY - 1) == CHUNK_BOXES, "trimming lost boxes");
    printf("%zu KB outdoors, %zu KB indoors\n", outdoors / 1024, bp_world_memory(world) / 1024);
    bp_world_destroy(world);
    return 0;
}
