/* A libFuzzer target for the world and its trees. Every size is shrunk, so that a few dozen boxes reach each route,
 * repair and task, and all the world's rules are asserted after every call. */
#include "input.h"

#include "support/crew.h"
#include "support/ledger.h"
#include "support/model_queries.h"
#include "support/require.h"
#include "world/validate.h"

#include <stdlib.h>

enum { USUAL_SLOTS = 48, MAX_SLOTS = 320 /* enough for several districts */, MAX_PAIRS = 1500, WORK_LIMIT = 1500 };

/* The boxes that move steadily, and so wake and are given zones and a hidden skin. */
typedef struct gait {
    uint32_t way;
    float step;
    uint32_t walkers[MAX_SLOTS];
    size_t count;
} gait;

typedef struct history {
    input in;
    ledger books;
    model m;
    gait pace;
    uint32_t chosen[MAX_SLOTS];
    bp_aabb boxes[MAX_SLOTS];
    bp_filter filters[MAX_SLOTS];
} history;

static void give_memory_again(void *user) {
    history *h = user;
    REQUIRE(h->books.refusals > 0 && h->books.refuse_first > 0);
    bp_world_validate(h->m.world);
    ledger_relent(&h->books);
}

/* Chooses up to `most` of the live or the free slots: those in a row, or a seeded part of them. */
static size_t choose(history *h, bool live, size_t most) {
    const uint32_t way = take_byte(&h->in);
    const size_t first = way & 1 ? take_below(&h->in, h->m.slot_count) : 0;
    generator rng = {way};
    size_t count = 0;
    for (size_t i = 0; i < h->m.slot_count && count < most; i++) {
        h->chosen[count] = (uint32_t)((first + i) % h->m.slot_count);
        count += h->m.slots[h->chosen[count]].live == live && one_in(&rng, (size_t)1 << (way >> 1) % 6);
    }
    return count;
}

static size_t choose_live(history *h) {
    const size_t most = take_byte(&h->in);
    const size_t count = choose(h, true, most == 0 ? MAX_SLOTS : most);
    for (size_t i = 0; i < count; i++) {
        h->boxes[i] = h->m.slots[h->chosen[i]].box;
        h->filters[i] = h->m.slots[h->chosen[i]].filter;
    }
    return count;
}

/* ---- Calls ---- */

static void add_or_replace(history *h, bool replace) {
    scene batch = take_scene(&h->in, h->m.slot_count);
    const size_t count = choose(h, replace, batch.count);
    if (replace)
        model_move(&h->m, h->chosen, batch.boxes, count);
    else
        model_add(&h->m, h->chosen, batch.boxes, batch.filters, count);
    free_scene(&batch);
}

static void add(history *h) { add_or_replace(h, false); }
static void teleport(history *h) { add_or_replace(h, true); }

/* As a convoy or each its own way, and in a batch or one by one. */
static void take_a_step(history *h) {
    const gait *pace = &h->pace;
    generator rng = {pace->way};
    float offset[3] = {pace->step, 0, 0};
    size_t count = 0;
    for (size_t i = 0; i < pace->count; i++) {
        if (pace->way & 1) random_vector(&rng, -pace->step, pace->step, offset);
        h->chosen[count] = pace->walkers[i];
        h->boxes[count] = shifted(h->m.slots[pace->walkers[i]].box, offset);
        count += h->m.slots[pace->walkers[i]].live;
    }
    for (size_t i = 0; pace->way & 2 && i < count; i++) model_move(&h->m, &h->chosen[i], &h->boxes[i], 1);
    if (!(pace->way & 2)) model_move(&h->m, h->chosen, h->boxes, count);
}

static void set_off(history *h) {
    h->pace.way = take_byte(&h->in);
    h->pace.count = choose_live(h);
    h->pace.step = take_float(&h->in) / 32;
    memcpy(h->pace.walkers, h->chosen, h->pace.count * sizeof *h->chosen);
    take_a_step(h);
    if (!(h->pace.way & 4)) return;
    h->pace.step /= 8; /* a creep, which is soon followed by a list of candidates */
    for (int round = 0; round < 2; round++) {
        model_update(&h->m);
        take_a_step(h);
    }
}

static void refilter(history *h) {
    const size_t count = choose_live(h);
    const bp_filter filter = take_filter(&h->in);
    for (size_t i = 0; i < count; i++) h->filters[i] = filter;
    model_set_filters(&h->m, h->chosen, h->filters, count);
}

static void remove_some(history *h) { model_remove(&h->m, h->chosen, choose_live(h)); }

/* Each id comes back where it was, or with the box and filter of the next. */
static void respawn(history *h) {
    const size_t count = choose_live(h);
    const size_t skipped = count > 0 ? take_below(&h->in, 2) : 0;
    model_remove(&h->m, h->chosen, count);
    bp_world_validate(h->m.world);
    model_add(&h->m, h->chosen, h->boxes + skipped, h->filters + skipped, count - skipped);
}

static void exclude(history *h) {
    model *m = &h->m;
    if (m->pairs.count == 0) return;
    const bp_pair ids = m->pairs.data[take_below(&h->in, m->pairs.count)];
    model_exclude(m, &(bp_pair){model_slot_of(m, ids.b), model_slot_of(m, ids.a)}, 1);
}

static void allow(history *h) {
    if (h->m.excluded.count == 0) return;
    const bp_pair slots = h->m.excluded.data[take_below(&h->in, h->m.excluded.count)];
    model_allow(&h->m, &slots, 1);
}

static void query(history *h) {
    const slot *near = &h->m.slots[take_below(&h->in, h->m.slot_count)];
    check_box_query(&h->m, grown(near->box, 1), take_byte(&h->in) & 1 ? near->filter.category : UINT64_MAX);
}

static void read_back(history *h) {
    model_check_pairs(&h->m);
    model_check_content(&h->m);
}

static void reserve(history *h) {
    const size_t count = take_below(&h->in, 2 * (size_t)MAX_SLOTS);
    model_reserve(&h->m, count, count);
}

static void update(history *h) { model_update(&h->m); }
static void clear(history *h) { model_clear(&h->m); }
static void trim(history *h) { model_trim(&h->m); }
static void set_margin(history *h) { model_set_margin(&h->m, take_float(&h->in) / 16); }
static void set_skin(history *h) { model_set_skin(&h->m, take_float(&h->in) / 16); }
static void refuse_memory(history *h) { ledger_refuse(&h->books, 1 + take_below(&h->in, 16), SIZE_MAX / 2); }

/* The top bits of a call's byte add a step, an update and a query, so that a short input is a long history. */
static void make_call(history *h) {
    static void (*const calls[])(history *) = {add,     teleport, set_off,    take_a_step,  refilter, remove_some,
                                               respawn, exclude,  allow,      read_back,    reserve,  clear,
                                               trim,    set_skin, set_margin, refuse_memory};
    const uint32_t code = take_byte(&h->in);
    calls[code % COUNT_OF(calls)](h);
    if (code & 0x40) take_a_step(h);
    bp_world_validate(h->m.world);
    if (code & 0x30) update(h); /* which validates */
    if (!(code & 0x80)) return;
    query(h);
    bp_world_validate(h->m.world);
}

static void fill(history *h) {
    const uint32_t seed = take_byte(&h->in);
    scene all =
        make_scene(shapes[seed / 2 % shape_count].make, seed & 1 ? assorted_filter : NULL, h->m.slot_count, seed);
    model_add_scene(&h->m, &all);
    update(h);
    free_scene(&all);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    history h = {.in = {data, size}};
    const uint32_t options = take_byte(&h.in);
    bp_shrunk = true;
    crew team;
    crew_open(&team, options & 1 ? SHUFFLED_3 : ALONE);
    const bp_allocator allocator = ledger_allocator(&h.books);
    team.config.allocator = &allocator;
    team.config.max_pairs = options & 2 ? 1 + take_byte(&h.in) : MAX_PAIRS;
    bp_world *world = NULL;
    REQUIRE_OK(bp_world_create(&team.config, &world));
    REQUIRE_OK(bp_world_cap_kernel(world, (int32_t)take_below(&h.in, BP_KERNEL_SIMD128 + 1)));
    const bool is_large = options >= 224;
    const size_t slot_count = is_large ? MAX_SLOTS : 1 + take_below(&h.in, USUAL_SLOTS);
    h.m = model_open(world, slot_count, options & 4, team.config.max_pairs);
    h.m.on_no_memory = give_memory_again;
    h.m.user = &h;

    if (is_large || options & 8) fill(&h);
    for (size_t work = 0; h.in.left > 0 && work < WORK_LIMIT; work += 20 + (h.m.live_count + h.m.pairs.count) / 16)
        make_call(&h);
    update(&h);
    read_back(&h);

    model_close(&h.m);
    bp_world_destroy(world);
    crew_close(&team);
    REQUIRE_EQUAL(h.books.bytes, 0);
    return 0;
}
