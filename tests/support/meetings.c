#include "meetings.h"

#include "require.h"

#include <stdlib.h>
#include <string.h>

void meetings_append(meeting_list *list, meeting one) {
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 64;
        meeting *larger = realloc(list->data, list->capacity * sizeof one);
        REQUIRE(larger);
        list->data = larger;
    }
    list->data[list->count++] = one;
}

int BP_CALL collect_meetings_and_vectors(void *user, const bp_neighbor_span *batch, const double *vectors) {
    meeting_list *list = user;
    REQUIRE(batch->pairs && !batch->shifts == !list->shift_size && !vectors == !list->vector_size);
    REQUIRE(!batch->distances == list->lacks_distances);
    for (size_t i = 0; i < batch->count; i++) {
        meeting one = {{batch->pairs[i].a, batch->pairs[i].b}, batch->distances ? batch->distances[i] : 0, {0}};
        for (size_t k = 0; vectors && k < list->vector_size; k++) one.vector[k] = vectors[i * list->vector_size + k];
        for (size_t k = 0; batch->shifts && k < list->shift_size; k++)
            one.key[2 + k] = batch->shifts[i * list->shift_size + k];
        meetings_append(list, one);
    }
    return 1;
}

int BP_CALL collect_meetings(void *user, const bp_neighbor_span *batch) {
    return collect_meetings_and_vectors(user, batch, NULL);
}

int compare_meetings(const void *left, const void *right) {
    const meeting *a = left;
    const meeting *b = right;
    for (size_t i = 0; i < COUNT_OF(a->key); i++)
        if (a->key[i] != b->key[i]) return a->key[i] < b->key[i] ? -1 : 1;
    return memcmp(left, right, sizeof(meeting)); /* any order will do */
}

void meetings_sort(meeting_list *list) {
    if (list->count > 0) qsort(list->data, list->count, sizeof(meeting), compare_meetings);
}

static void print_meeting(const char *label, const meeting_list *list, size_t index) {
    if (index >= list->count) return;
    const meeting *one = &list->data[index];
    (void)fprintf(stderr, "%s, of %lu: (%ld, %ld) shifted by %ld %ld %ld at %.17g\n", label, (unsigned long)list->count,
                  (long)one->key[0], (long)one->key[1], (long)one->key[2], (long)one->key[3], (long)one->key[4],
                  one->distance);
}

bool same_meetings(const meeting_list *actual, const meeting_list *expected) {
    size_t i = 0;
    while (i < actual->count && i < expected->count &&
           same_bytes(&actual->data[i], &expected->data[i], sizeof(meeting)))
        i++;
    print_meeting("found", actual, i);
    print_meeting("expected", expected, i);
    return i == actual->count && i == expected->count;
}
