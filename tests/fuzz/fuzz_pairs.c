/* A libFuzzer target: arbitrary calls on two pair sets, with failing allocations, against plain arrays. */
#include "input.h"

#include "base/check.h"
#include "support/crew.h"
#include "support/ledger.h"
#include "support/require.h"
#include "support/searches.h"

#include <stdlib.h>

enum { MAX_PAIRS = 200, MAX_CALLS = 64, MAX_BURST = 64 };

typedef struct entry {
    bp_pair pair; /* first, for compare_pairs */
    uint64_t value;
} entry;

/* A set, and what it should hold, in order. */
typedef struct mirror {
    bp_pairs *set;
    size_t count;
    entry entries[MAX_PAIRS];
} mirror;

typedef struct run {
    input in;
    ledger books;
    uint32_t kind;
    uint32_t id_step; /* ids are small multiples of it, so that they are dense, sparse or huge */
    mirror mirrors[2];
    bp_pairs *outputs[2];
} run;

/* Whether the call succeeded. It may fail only for a refused allocation. */
static bool succeeded(run *s, bp_status status) {
    REQUIRE(status == BP_OK || (status == BP_ERR_MEMORY && s->books.refusals > 0));
    if (status != BP_OK) ledger_relent(&s->books);
    return status == BP_OK;
}

static bp_pair make_pair(const run *s, uint32_t first, uint32_t second) {
    const uint32_t a = first * s->id_step;
    const uint32_t b = (second + (first == second && s->kind == BP_PAIRS_WITHIN)) * s->id_step;
    return s->kind == BP_PAIRS_WITHIN && a > b ? (bp_pair){b, a} : (bp_pair){a, b};
}

static size_t position_of(const mirror *m, bp_pair pair) {
    size_t position = 0;
    while (position < m->count && compare_pairs(&m->entries[position].pair, &pair) != 0) position++;
    return position;
}

static void insert(run *s, mirror *m, bp_pair pair) {
    const bool is_new = position_of(m, pair) == m->count;
    const bp_status status = bp_pairs_insert(m->set, pair.a, pair.b);
    if (is_new && m->count == MAX_PAIRS)
        REQUIRE_EQUAL(status, BP_ERR_LIMIT);
    else if (succeeded(s, status) && is_new)
        m->entries[m->count++] = (entry){pair, 0};
}

static void insert_many(run *s, mirror *m) {
    generator rng = {take_byte(&s->in)};
    const uint32_t owners = 1U + take_byte(&s->in);
    for (uint32_t left = take_below(&s->in, MAX_BURST); left > 0; left--) {
        const uint32_t first = random_below(&rng, owners);
        insert(s, m, make_pair(s, first, random_below(&rng, UINT8_MAX)));
    }
}

static void remove_pair(mirror *m, bp_pair pair) {
    const size_t position = position_of(m, pair);
    REQUIRE_EQUAL(bp_pairs_contains(m->set, pair.a, pair.b), position < m->count);
    REQUIRE_OK(bp_pairs_remove(m->set, pair.a, pair.b));
    if (position < m->count) m->entries[position] = m->entries[--m->count];
}

static void set_value(run *s, mirror *m, bp_pair pair) {
    const size_t position = position_of(m, pair);
    const uint64_t value = fold(0, take_byte(&s->in));
    const bp_status status = bp_pairs_set_value(m->set, pair.a, pair.b, value);
    if (position == m->count)
        REQUIRE_EQUAL(status, BP_ERR_ID);
    else if (succeeded(s, status))
        m->entries[position].value = value;
}

static void check_partners(run *s, const mirror *m, uint32_t id, uint32_t side) {
    bp_id_span partners;
    if (!succeeded(s, bp_pairs_partners(m->set, id, side, &partners))) return;
    const bool as_first = s->kind == BP_PAIRS_WITHIN || side == BP_SIDE_FIRST;
    const bool as_second = s->kind == BP_PAIRS_WITHIN || side == BP_SIDE_SECOND;
    size_t expected = 0;
    for (const entry *e = m->entries; e < m->entries + m->count; e++)
        expected += (as_first && e->pair.a == id) || (as_second && e->pair.b == id);
    REQUIRE_EQUAL(partners.count, expected);
    for (size_t i = 0; i < partners.count; i++) {
        REQUIRE(i == 0 || partners.data[i - 1] < partners.data[i]);
        REQUIRE((as_first && position_of(m, (bp_pair){id, partners.data[i]}) < m->count) ||
                (as_second && position_of(m, (bp_pair){partners.data[i], id}) < m->count));
    }
}

static void check_content(const mirror *m) {
    const bp_pair_span span = bp_pairs_span(m->set);
    REQUIRE_EQUAL(span.count, m->count);
    for (size_t i = 0; i < m->count; i++) {
        uint64_t value = 1;
        REQUIRE(compare_pairs(&span.data[i], &m->entries[i].pair) == 0);
        REQUIRE_OK(bp_pairs_get_value(m->set, span.data[i].a, span.data[i].b, &value));
        REQUIRE_EQUAL(value, m->entries[i].value);
    }
}

static void check_difference(const mirror *from, const mirror *without, bp_pairs *actual) {
    mirror expected = {.set = actual};
    for (const entry *e = from->entries; e < from->entries + from->count; e++)
        if (position_of(without, e->pair) == without->count) expected.entries[expected.count++] = *e;
    qsort(expected.entries, expected.count, sizeof(entry), compare_pairs);
    check_content(&expected);
}

static void check_diff(run *s, const mirror *previous, const mirror *current) {
    if (!succeeded(s, bp_pairs_diff(previous->set, current->set, s->outputs[0], s->outputs[1]))) return;
    check_difference(current, previous, s->outputs[0]);
    check_difference(previous, current, s->outputs[1]);
}

/* Half of the time, one that the set holds. */
static bp_pair take_pair(run *s, const mirror *m) {
    const uint32_t first = take_below(&s->in, UINT8_MAX);
    const uint32_t second = take_below(&s->in, UINT8_MAX);
    return first % 2 && m->count > 0 ? m->entries[second % m->count].pair : make_pair(s, first / 2, second);
}

typedef enum call { INSERT, INSERT_MANY, REMOVE, VALUE, SORT, PARTNERS, DIFF, TRIM, CLEAR, REFUSE, CALLS } call;

static void make_call(run *s) {
    const uint32_t code = take_byte(&s->in);
    mirror *m = &s->mirrors[code % 2];
    const bp_pair pair = take_pair(s, m);
    switch ((call)(code / 2 % CALLS)) {
    case INSERT:
        insert(s, m, pair);
        break;
    case INSERT_MANY:
        insert_many(s, m);
        break;
    case REMOVE:
        remove_pair(m, pair);
        break;
    case VALUE:
        set_value(s, m, pair);
        break;
    case SORT:
        if (succeeded(s, bp_pairs_sort(m->set))) qsort(m->entries, m->count, sizeof(entry), compare_pairs);
        break;
    case PARTNERS:
        check_partners(s, m, pair.a, BP_SIDE_FIRST);
        check_partners(s, m, pair.b, BP_SIDE_SECOND);
        break;
    case DIFF:
        check_diff(s, m, &s->mirrors[1 - code % 2]);
        break;
    case TRIM:
        (void)succeeded(s, bp_pairs_trim(m->set));
        break;
    case CLEAR:
        REQUIRE_OK(bp_pairs_clear(m->set, s->kind));
        m->count = 0;
        break;
    default:
        ledger_refuse(&s->books, 1 + take_below(&s->in, 8), 1000);
    }
    REQUIRE_EQUAL(bp_pairs_span(m->set).count, m->count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint32_t id_steps[] = {1, 3, 1U << 12, 0x01010101};
    run s = {.in = {data, size}};
    const uint32_t options = take_byte(&s.in);
    bp_shrunk = options & 1;
    s.kind = options & 2 ? BP_PAIRS_BETWEEN : BP_PAIRS_WITHIN;
    s.id_step = id_steps[options >> 3 & 3];
    const bp_allocator allocator = ledger_allocator(&s.books);
    crew team;
    crew_open(&team, options & 4 ? SHUFFLED_3 : ALONE);
    bp_config config = team.config;
    config.allocator = &allocator;
    config.max_pairs = MAX_PAIRS;
    for (int i = 0; i < 2; i++) {
        s.mirrors[i].set = new_pairs(&config);
        s.outputs[i] = new_pairs(&config);
        REQUIRE_OK(bp_pairs_clear(s.mirrors[i].set, s.kind));
    }

    for (int i = 0; i < MAX_CALLS && s.in.left > 0; i++) make_call(&s);

    for (int i = 0; i < 2; i++) {
        check_content(&s.mirrors[i]);
        bp_pairs_destroy(s.mirrors[i].set);
        bp_pairs_destroy(s.outputs[i]);
    }
    crew_close(&team);
    REQUIRE_EQUAL(s.books.bytes, 0);
    return 0;
}
