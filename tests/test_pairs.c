/* The pair set, against a plain array. */
#include "support/harness.h"

enum { MAX_ENTRIES = 4096, ID_COUNT = 48 };

typedef struct entry {
    bp_pair pair;
    uint64_t value;
} entry;

/* A set, and what it should hold, in order. */
typedef struct mirror {
    bp_pairs *set;
    uint32_t kind;
    size_t count;
    entry entries[MAX_ENTRIES];
} mirror;

static entry *find_entry(mirror *m, uint32_t a, uint32_t b) {
    const bp_pair pair = m->kind == BP_PAIRS_WITHIN && a > b ? (bp_pair){b, a} : (bp_pair){a, b};
    entry *found = m->entries;
    m->entries[m->count] = (entry){pair, 0}; /* where an insertion would put it */
    while (found->pair.a != pair.a || found->pair.b != pair.b) found++;
    return found;
}

static bool holds(mirror *m, uint32_t a, uint32_t b) { return find_entry(m, a, b) < m->entries + m->count; }

static void check_content(const mirror *m) {
    const bp_pair_span span = bp_pairs_span(m->set);
    REQUIRE_EQUAL(bp_pairs_kind(m->set), m->kind);
    REQUIRE_EQUAL(span.count, m->count);
    for (size_t i = 0; i < m->count; i++) {
        uint64_t value = 1;
        REQUIRE(compare_pairs(&span.data[i], &m->entries[i].pair) == 0);
        REQUIRE_OK(bp_pairs_get_value(m->set, span.data[i].a, span.data[i].b, &value));
        REQUIRE_EQUAL(value, m->entries[i].value);
    }
}

static uint32_t nth_id(uint32_t n, bool sparse) { return sparse ? UINT32_MAX - ((ID_COUNT - 1 - n) << 26) : n; }

static bp_status check_partners(mirror *m, uint32_t id, uint32_t side, bool sparse) {
    bp_id_span partners;
    const bp_status status = bp_pairs_partners(m->set, id, side, &partners);
    if (status != BP_OK) return status;
    size_t next = 0;
    for (uint32_t n = 0; n < ID_COUNT; n++) {
        const uint32_t other = nth_id(n, sparse);
        if (side == BP_SIDE_FIRST ? holds(m, id, other) : holds(m, other, id))
            REQUIRE(next < partners.count && partners.data[next++] == other);
    }
    REQUIRE_EQUAL(next, partners.count);
    return BP_OK;
}

static bp_status check_edit(mirror *m, uint32_t a, uint32_t b, uint32_t action, uint64_t value) {
    const bool valid = a != b || m->kind == BP_PAIRS_BETWEEN;
    const bool present = holds(m, a, b);
    entry *found = find_entry(m, a, b);
    const bp_status status = action == 0   ? bp_pairs_remove(m->set, a, b)
                             : action == 1 ? bp_pairs_set_value(m->set, a, b, value)
                                           : bp_pairs_insert(m->set, a, b);
    if (status == BP_ERR_MEMORY && action != 0) return status;
    REQUIRE_EQUAL(status, !valid ? BP_ERR_ARGUMENT : action == 1 && !present ? BP_ERR_ID : BP_OK);
    if (action == 0 && present) *found = m->entries[--m->count];
    if (action == 1) found->value = value;
    if (action > 1 && valid && !present) m->count++;
    REQUIRE_EQUAL(bp_pairs_contains(m->set, b, a), holds(m, b, a));
    return BP_OK;
}

static void refill_by_search(rig *r, mirror *m, generator *rng) {
    scene input = make_scene(heap_shape, assorted_filter, ID_COUNT, random_bits(rng));
    input.between = one_in(rng, 2);
    input.split = ID_COUNT / 2;
    REQUIRE_OK(bp_sap_set_flags(r->sap, random_below(rng, 2) * BP_UNORDERED));
    ledger_relent(&r->books);
    REQUIRE_OK(find_scene(r->sap, &input, m->set));
    const bp_pair_span found = bp_pairs_span(m->set);
    m->kind = input.between ? BP_PAIRS_BETWEEN : BP_PAIRS_WITHIN;
    for (m->count = 0; m->count < found.count; m->count++) m->entries[m->count] = (entry){found.data[m->count], 0};
    free_scene(&input);
}

/* Returns BP_ERR_MEMORY if a call ran out, in which case the mirror is as it was. */
static bp_status take_random_step(rig *r, mirror *m, generator *rng, bool sparse) {
    const uint32_t a = nth_id(random_below(rng, ID_COUNT), sparse);
    const uint32_t b = nth_id(random_below(rng, ID_COUNT), sparse);
    const uint32_t action = random_below(rng, 400);
    if (action >= 40) return check_edit(m, a, b, action % 4, random_bits(rng));
    if (action >= 10) return check_partners(m, a, action % 2, sparse);
    if (action >= 4) {
        const bp_status status = bp_pairs_sort(m->set);
        if (status == BP_OK) qsort(m->entries, m->count, sizeof(entry), compare_pairs);
        return status;
    }
    if (action >= 2 && !sparse) refill_by_search(r, m, rng);
    if (action == 0) {
        m->kind = random_below(rng, 2);
        m->count = 0;
        REQUIRE_OK(bp_pairs_clear(m->set, m->kind));
    }
    return BP_OK;
}

static void play(rig *r, uint64_t seed, size_t steps, bool starved) {
    mirror *m = new_array(1, sizeof *m);
    m->set = new_pairs(&r->config);
    generator rng = {seed};
    for (size_t step = 0; step < steps; step++) {
        DESCRIBE("seed %d, step %zu", (int)seed, step);
        if (starved && one_in(&rng, 2)) ledger_refuse(&r->books, 1 + random_below(&rng, 3), 1 + random_below(&rng, 3));
        const size_t refusals = r->books.refusals;
        const bp_status status = take_random_step(r, m, &rng, seed % 2);
        REQUIRE(status == BP_OK || (status == BP_ERR_MEMORY && r->books.refusals > refusals));
        if (status != BP_OK || one_in(&rng, 20)) check_content(m);
        ledger_relent(&r->books);
    }
    check_content(m);
    bp_pairs_destroy(m->set);
    free(m);
}

TEST(random_calls_match_a_plain_array) {
    for (uint64_t seed = 0; seed < 4; seed++) play(r, seed, 10000, false);
}

TEST(random_calls_change_nothing_when_memory_runs_out) {
    for (uint64_t seed = 0; seed < 100; seed++) play(r, seed, 400, true);
    REQUIRE(r->books.refusals > 100);
}

TEST(look_ups_and_removal_need_no_memory) {
    scene input = make_scene(coincident_shape, NULL, 40, 1);
    for (uint32_t flags = 0; flags <= BP_UNORDERED; flags++) {
        uint64_t value = 1;
        REQUIRE_OK(bp_sap_set_flags(r->sap, flags));
        REQUIRE_OK(find_scene(r->sap, &input, r->pairs));
        ledger_refuse_all(&r->books);
        REQUIRE_OK(bp_pairs_remove(r->pairs, 7, 3));
        REQUIRE_OK(bp_pairs_get_value(r->pairs, 38, 39, &value));
        REQUIRE_EQUAL(value, 0);
        for (uint32_t a = 0; a <= 40; a++)
            REQUIRE_EQUAL(bp_pairs_contains(r->pairs, a, 7), a != 3 && a != 7 && a != 40);
        ledger_relent(&r->books);
    }
    free_scene(&input);
}

TEST(a_large_set_sorts_and_lists_partners) {
    pair_list expected = {0};
    generator rng = {1};
    for (uint32_t i = 0; i < 30000; i++) {
        const uint32_t a = random_below(&rng, 1000);
        list_append(&expected, a, 1000 + i * 100003);
        REQUIRE_OK(bp_pairs_insert(r->pairs, expected.data[i].b, a));
        REQUIRE_OK(bp_pairs_set_value(r->pairs, a, expected.data[i].b, ~(uint64_t)expected.data[i].b));
    }
    REQUIRE_OK(bp_pairs_sort(r->pairs));
    list_sort(&expected);
    REQUIRE(same_pairs(bp_pairs_span(r->pairs), list_span(&expected)));
    for (const bp_pair *pair = expected.data; pair < expected.data + expected.count; pair++) {
        bp_id_span partners;
        uint64_t value;
        REQUIRE_OK(bp_pairs_get_value(r->pairs, pair->a, pair->b, &value));
        REQUIRE_OK(bp_pairs_partners(r->pairs, pair->b, BP_SIDE_FIRST, &partners));
        REQUIRE(value == ~(uint64_t)pair->b && partners.count == 1 && partners.data[0] == pair->a);
    }
    list_free(&expected);
}

TEST(a_full_set_still_accepts_repeats) {
    limit_pairs(r, 2);
    REQUIRE_OK(bp_pairs_insert(r->pairs, 5, 4));
    REQUIRE_OK(bp_pairs_insert(r->pairs, 0, 1));
    REQUIRE_EQUAL(bp_pairs_insert(r->pairs, 0, 2), BP_ERR_LIMIT);
    REQUIRE_OK(bp_pairs_insert(r->pairs, 4, 5));
    REQUIRE(error_is(bp_pairs_error(r->pairs), "max_pairs", SIZE_MAX));
    REQUIRE_PAIRS(bp_pairs_span(r->pairs), {4, 5}, {0, 1});
}

TEST(bad_arguments) {
    uint64_t value;
    bp_id_span partners;
    REQUIRE(!*bp_pairs_error(r->pairs).message);
    REQUIRE_OK(bp_pairs_insert(r->pairs, 0, 1));
    REQUIRE_EQUAL(bp_pairs_get_value(r->pairs, 0, 2, &value), BP_ERR_ID);
    REQUIRE_EQUAL(bp_pairs_clear(r->pairs, 2), BP_ERR_ARGUMENT);
    REQUIRE(error_is(bp_pairs_error(r->pairs), "kind", SIZE_MAX));
    const bp_status statuses[] = {
        bp_pairs_get_value(r->pairs, 0, 1, NULL),
        bp_pairs_get_value(r->pairs, 1, 1, &value),
        bp_pairs_partners(r->pairs, 0, 2, &partners),
        bp_pairs_partners(r->pairs, 0, BP_SIDE_FIRST, NULL),
        bp_pairs_clear(NULL, BP_PAIRS_WITHIN),
        bp_pairs_insert(NULL, 0, 1),
        bp_pairs_remove(NULL, 0, 1),
        bp_pairs_sort(NULL),
        bp_pairs_set_value(NULL, 0, 1, 0),
        bp_pairs_get_value(NULL, 0, 1, &value),
        bp_pairs_partners(NULL, 0, BP_SIDE_FIRST, &partners),
    };
    REQUIRE_ALL(statuses, BP_ERR_ARGUMENT);
    REQUIRE_PAIRS(bp_pairs_span(r->pairs), {0, 1});
    REQUIRE(!bp_pairs_contains(NULL, 0, 1) && bp_pairs_span(NULL).count == 0 && bp_pairs_kind(NULL) == 0);
    REQUIRE(!*bp_pairs_error(NULL).message);
    bp_pairs_destroy(NULL);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(random_calls_match_a_plain_array),    CASE(random_calls_change_nothing_when_memory_runs_out),
        CASE(look_ups_and_removal_need_no_memory), CASE(a_large_set_sorts_and_lists_partners),
        CASE(a_full_set_still_accepts_repeats),    CASE(bad_arguments),
    };
    return RUN_TESTS(tests, argc, argv);
}
