#include "require.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void (*failure_handler)(void);

char *case_description(void) {
    static _Thread_local char description[DESCRIPTION_SIZE];
    return description;
}

void on_failure(void (*handler)(void)) { failure_handler = handler; }

void require_failed(const char *file, int line, const char *text) {
    (void)fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
    if (*case_description()) (void)fprintf(stderr, "in case: %s\n", case_description());
    (void)fflush(NULL);
    if (failure_handler) failure_handler();
    abort();
}

void require_equal(uint64_t actual, uint64_t expected, const char *file, int line, const char *text) {
    if (actual == expected) return;
    (void)fprintf(stderr, "got %" PRIu64 ", expected %" PRIu64 "\n", actual, expected);
    require_failed(file, line, text);
}

void *new_array(size_t count, size_t element_size) {
    void *array = calloc(count > 0 ? count : 1, element_size);
    REQUIRE(array != NULL);
    return array;
}

void *copy_array(const void *array, size_t count, size_t element_size) {
    void *copy = new_array(count, element_size);
    if (count > 0) memcpy(copy, array, count * element_size);
    return copy;
}

uint32_t *new_sequence(uint32_t first, size_t count) {
    uint32_t *values = new_array(count, sizeof *values);
    for (uint32_t i = 0; i < count; i++) values[i] = first + i;
    return values;
}

bool same_bytes(const void *a, const void *b, size_t size) { return size == 0 || memcmp(a, b, size) == 0; }
