/* A growing list of pairs, for expected and for streamed results. */
#ifndef SUPPORT_PAIR_LIST_H
#define SUPPORT_PAIR_LIST_H

#include <bp/core.h>

#include <stdbool.h>

typedef struct pair_list {
    bp_pair *data;
    size_t count, capacity;
} pair_list;

void list_append(pair_list *list, uint32_t a, uint32_t b);
void list_sort(pair_list *list);
void list_free(pair_list *list);
pair_list list_copy(bp_pair_span pairs);
static inline bp_pair_span list_span(const pair_list *list) { return (bp_pair_span){list->data, list->count}; }

/* A bp_pair_visitor that appends to a pair_list. */
int BP_CALL collect_pairs(void *list, const bp_pair *pairs, size_t count);
/* A bp_pair_visitor that adds to a uint64_t. */
int BP_CALL count_pairs(void *total, const bp_pair *pairs, size_t count);

int compare_pairs(const void *left, const void *right);
bool sorted_pairs_contain(bp_pair_span pairs, uint32_t a, uint32_t b);
uint64_t fold_pairs(uint64_t digest, bp_pair_span pairs);

/* Whether both hold the same pairs in the same order. Prints the first difference. */
bool same_pairs(bp_pair_span actual, bp_pair_span expected);
/* The same, but actual may be in any order, and expected is sorted. */
bool same_pairs_unordered(bp_pair_span actual, bp_pair_span expected);

/* PAIRS({0, 1}, {2, 3}) is a span. */
#define PAIRS(...) ((bp_pair_span){(const bp_pair[]){__VA_ARGS__}, sizeof((bp_pair[]){__VA_ARGS__}) / sizeof(bp_pair)})
#define NO_PAIRS ((bp_pair_span){NULL, 0})

#endif
