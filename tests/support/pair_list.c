#include "pair_list.h"

#include "random.h"
#include "require.h"

#include <inttypes.h>
#include <stdlib.h>

void list_append(pair_list *list, uint32_t a, uint32_t b) {
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 64;
        bp_pair *data = realloc(list->data, list->capacity * sizeof *data);
        REQUIRE(data != NULL);
        list->data = data;
    }
    list->data[list->count++] = (bp_pair){a, b};
}

static uint64_t key_of(bp_pair pair) { return (uint64_t)pair.a << 32 | pair.b; }

int compare_pairs(const void *left, const void *right) {
    const uint64_t a = key_of(*(const bp_pair *)left);
    const uint64_t b = key_of(*(const bp_pair *)right);
    return (a > b) - (a < b);
}

/* A radix sort, because qsort would take most of the suite's time. */
void list_sort(pair_list *list) {
    uint64_t used_bits = 0;
    for (size_t i = 0; i < list->count; i++) used_bits |= key_of(list->data[i]);
    for (int shift = 0; shift < 64; shift += 8) {
        if ((uint8_t)(used_bits >> shift) == 0) continue;
        size_t starts[257] = {0};
        for (size_t i = 0; i < list->count; i++) starts[(uint8_t)(key_of(list->data[i]) >> shift) + 1]++;
        for (size_t i = 1; i < COUNT_OF(starts); i++) starts[i] += starts[i - 1];
        bp_pair *sorted = new_array(list->count, sizeof *sorted);
        for (size_t i = 0; i < list->count; i++)
            sorted[starts[(uint8_t)(key_of(list->data[i]) >> shift)]++] = list->data[i];
        free(list->data);
        list->data = sorted;
        list->capacity = list->count;
    }
}

void list_free(pair_list *list) {
    free(list->data);
    *list = (pair_list){0};
}

pair_list list_copy(bp_pair_span pairs) {
    return (pair_list){copy_array(pairs.data, pairs.count, sizeof(bp_pair)), pairs.count, pairs.count};
}

int BP_CALL collect_pairs(void *list, const bp_pair *pairs, size_t count) {
    REQUIRE(count > 0);
    for (size_t i = 0; i < count; i++) list_append(list, pairs[i].a, pairs[i].b);
    return 1;
}

int BP_CALL count_pairs(void *total, const bp_pair *pairs, size_t count) {
    REQUIRE(pairs != NULL && count > 0);
    *(uint64_t *)total += count;
    return 1;
}

bool sorted_pairs_contain(bp_pair_span pairs, uint32_t a, uint32_t b) {
    const bp_pair pair = {a, b};
    return pairs.count > 0 && bsearch(&pair, pairs.data, pairs.count, sizeof pair, compare_pairs) != NULL;
}

uint64_t fold_pairs(uint64_t digest, bp_pair_span pairs) {
    for (size_t i = 0; i < pairs.count; i++) digest = fold(digest, key_of(pairs.data[i]));
    return fold(digest, pairs.count);
}

static void print_pair_at(const char *label, bp_pair_span pairs, size_t index) {
    (void)fprintf(stderr, "%s %" PRIu64 " pairs", label, (uint64_t)pairs.count);
    if (index < pairs.count)
        (void)fprintf(stderr, ", with (%" PRIu32 ", %" PRIu32 ") at %" PRIu64, pairs.data[index].a, pairs.data[index].b,
                      (uint64_t)index);
    (void)fputc('\n', stderr);
}

bool same_pairs(bp_pair_span actual, bp_pair_span expected) {
    size_t i = 0;
    while (i < actual.count && i < expected.count && key_of(actual.data[i]) == key_of(expected.data[i])) i++;
    if (i == actual.count && i == expected.count) return true;
    print_pair_at("got", actual, i);
    print_pair_at("expected", expected, i);
    return false;
}

bool same_pairs_unordered(bp_pair_span actual, bp_pair_span expected) {
    pair_list sorted = list_copy(actual);
    list_sort(&sorted);
    const bool same = same_pairs(list_span(&sorted), expected);
    list_free(&sorted);
    return same;
}
