/* Lists of neighbours, to compare. */
#ifndef SUPPORT_MEETINGS_H
#define SUPPORT_MEETINGS_H

#include <bp/neighbors.h>

#include <stdbool.h>

typedef struct meeting {
    int64_t key[5]; /* a, b and the shift */
    double distance, vector[3];
} meeting;

typedef struct meeting_list {
    meeting *data;
    size_t count, capacity;

    /* What the spans that it collects must have. What they lack is stored as 0. */
    size_t shift_size, vector_size;
    bool lacks_distances;
} meeting_list;

void meetings_append(meeting_list *list, meeting one);

/* Visitors whose user data is a meeting_list. */
int BP_CALL collect_meetings(void *user, const bp_neighbor_span *batch);
int BP_CALL collect_meetings_and_vectors(void *user, const bp_neighbor_span *batch, const double *vectors);

/* For qsort: by the key first. */
int compare_meetings(const void *left, const void *right);
void meetings_sort(meeting_list *list);

/* To the bit. Prints the first difference. */
bool same_meetings(const meeting_list *actual, const meeting_list *expected);

#endif
