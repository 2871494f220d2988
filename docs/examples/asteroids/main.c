/* Runs every method on the same frames of an asteroid field, compares them, and draws one frame. */
#include "../example.h"
#include "methods.h"
#include "picture.h"

#include <string.h>
#include <time.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

enum { SMALL_FIELD = 3000, PICTURED_FIELD = 4000, PICTURED_FRAME = 40, MAX_OPTION = 10000000 };

/* In each list, the first method is the one that the others are checked against. */
static const pair_method every_method[] = {
    {.name = "brute force", .engine = BRUTE_FORCE},
    {.name = "search", .engine = SEARCH, .axis = BP_AXIS_AUTO},
    {.name = "world", .engine = WORLD},
    {.name = "sweep on x", .engine = SEARCH, .axis = BP_AXIS_X},
    {.name = "sweep on y", .engine = SEARCH, .axis = BP_AXIS_Y},
    {.name = "sweep on z", .engine = SEARCH, .axis = BP_AXIS_Z},
    {.name = "sweep by variance", .engine = SEARCH, .axis = BP_AXIS_VARIANCE},
    {.name = "sweep by variance, candidates", .engine = SEARCH, .axis = BP_AXIS_VARIANCE, .flags = BP_CANDIDATES},
    {.name = "grid", .engine = GRID},
    {.name = "grid, candidates", .engine = GRID, .flags = BP_CANDIDATES},
    {.name = "grid by centre", .engine = GRID, .flags = BP_BY_CENTER},
    {.name = "grid by centre, candidates", .engine = GRID, .flags = BP_BY_CENTER | BP_CANDIDATES},
    {.name = "grid by centre, spheres", .engine = GRID, .flags = BP_BY_CENTER | BP_CANDIDATES, .spheres = true},
};

static const pair_method fast_methods[] = {
    {.name = "search", .engine = SEARCH, .axis = BP_AXIS_AUTO},
    {.name = "world", .engine = WORLD},
    {.name = "sweep by variance", .engine = SEARCH, .axis = BP_AXIS_VARIANCE},
    {.name = "grid", .engine = GRID},
    {.name = "grid by centre", .engine = GRID, .flags = BP_BY_CENTER},
};

typedef struct contestant {
    pair_finder finder;
    double handed_on, missed, seconds; /* over all frames */
} contestant;

static void play_frame(contestant *self, const asteroid_field *field, bp_pairs *truth) {
    const clock_t start = clock();
    const bp_pair_span found = finder_find(&self->finder, field);
    self->seconds += (double)(clock() - start) / CLOCKS_PER_SEC;

    size_t true_pairs = 0;
    for (size_t i = 0; i < found.count; i++) {
        const bp_pair pair = found.data[i];
        true_pairs +=
            boxes_overlap(&field->boxes[pair.a], &field->boxes[pair.b]) && bp_pairs_contains(truth, pair.a, pair.b);
    }
    const size_t expected = bp_pairs_span(truth).count;
    const uint32_t flags = self->finder.method->flags;
    require(flags & BP_BY_CENTER ? true_pairs <= expected : true_pairs == expected, "a pair was missed or repeated");
    require(flags & BP_CANDIDATES || true_pairs == found.count, "a pair was reported that does not collide");
    self->handed_on += (double)found.count;
    self->missed += (double)(expected - true_pairs);
}

static void print_table(const contestant *contestants, size_t count, uint32_t objects, uint32_t frames) {
    const double true_pairs = contestants[0].handed_on;
    printf("%u moving objects, mean of %u frames, checked against %s\n\n", (unsigned)objects, (unsigned)frames,
           contestants[0].finder.method->name);
    printf("  %-30s %15s %19s %14s\n", "method", "pairs handed on", "true pairs missed", "ms per frame");
    for (size_t i = 0; i < count; i++) {
        const contestant *row = &contestants[i];
        char missed[64] = "0";
        if (row->missed > 0)
            snprintf(missed, sizeof missed, "%.1f (%.2f%%)", row->missed / frames, 100 * row->missed / true_pairs);
        printf("  %-30s %15.0f %19s %14.3f\n", row->finder.method->name, row->handed_on / frames, missed,
               1000 * row->seconds / frames);
    }
    printf("\n");
    fflush(stdout);
}

static void compare(const pair_method *methods, size_t count, uint32_t objects, uint32_t frames) {
    asteroid_field field = field_create(objects);
    field_go_to(&field, 0);
    contestant *contestants = allocate(count, sizeof *contestants);
    for (size_t i = 0; i < count; i++) {
        contestants[i].finder = finder_create(&methods[i], &field);
        finder_find(&contestants[i].finder, &field); /* untimed: the first frame allocates */
    }
    for (uint32_t frame = 1; frame <= frames; frame++) {
        field_go_to(&field, frame);
        for (size_t i = 0; i < count; i++) play_frame(&contestants[i], &field, contestants[0].finder.pairs);
    }
    print_table(contestants, count, objects, frames);
    for (size_t i = 0; i < count; i++) finder_destroy(&contestants[i].finder);
    free(contestants);
    field_destroy(&field);
}

static uint32_t parse_count(const char *text) {
    char *end;
    const unsigned long count = strtoul(text, &end, 10);
    require(*end == '\0' && count >= 1 && count <= MAX_OPTION, "a count must be a number from 1 to 10000000");
    return (uint32_t)count;
}

int main(int argc, char **argv) {
    uint32_t objects = 100000;
    uint32_t frames = 20;
    const char *picture = "asteroids.svg";
    for (int i = 1; i < argc; i += 2) {
        const char *option = i + 1 < argc ? argv[i] : "";
        if (strcmp(option, "--objects") == 0) {
            objects = parse_count(argv[i + 1]);
        } else if (strcmp(option, "--frames") == 0) {
            frames = parse_count(argv[i + 1]);
        } else if (strcmp(option, "--picture") == 0) {
            picture = argv[i + 1];
        } else {
            fprintf(stderr, "usage: asteroids [--objects %u] [--frames %u] [--picture %s]\n", (unsigned)objects,
                    (unsigned)frames, picture);
            return strcmp(argv[i], "--help") == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
        }
    }

    /* Brute force and the candidate lists grow with the square of the count, so they get a smaller field. */
    compare(every_method, LENGTH(every_method), objects < SMALL_FIELD ? objects : SMALL_FIELD, frames);
    if (objects > SMALL_FIELD) compare(fast_methods, LENGTH(fast_methods), objects, frames);

    asteroid_field field = field_create(PICTURED_FIELD);
    field_go_to(&field, PICTURED_FRAME);
    const bool drawn = draw_picture(&field, picture);
    field_destroy(&field);
    if (!drawn) {
        perror(picture);
        return EXIT_FAILURE;
    }
    printf("Drew one frame in %s\n", picture);
    return EXIT_SUCCESS;
}
