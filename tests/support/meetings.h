/* Lists of neighbours, to compare. */
#ifndef SUPPORT_MEETINGS_H
#define SUPPORT_MEETINGS_H

#include <bp/neighbors.h>

#include <stdbool.h>

typedef struct meeting {
    int64_t key[5]; /* a, b and the shift */
    double distance;
} meeting;

typedef struct meeting_list {
    meeting *data;
    size_t count, capacity;
    size_t shift_size; /* of the spans that it collects: 0 without a cell */
} meeting_list;

void meetings_append(meeting_list *list, meeting one);

/* A visitor whose user data is a meeting_list. */
int BP_CALL collect_meetings(void *user, const bp_neighbor_span *batch);

void meetings_sort(meeting_list *list);

/* To the bit. Prints the first difference. */
bool same_meetings(const meeting_list *actual, const meeting_list *expected);

#endif
