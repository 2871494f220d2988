/* Searches of arrays, spheres and meshes, grown from a seed and then given any numbers at all, against brute force. */
#include "base/check.h"
#include "input.h"
#include "support/crew.h"
#include "support/ledger.h"
#include "support/require.h"
#include "support/trials.h"

#include <math.h>

typedef struct fuzz_run {
    input in;
    ledger books;
} fuzz_run;

static double take_double(input *in, double near) {
    const uint32_t way = take_below(in, 4);
    if (way == 0) return nextafter(near, take_byte(in) & 1 ? INFINITY : -INFINITY);
    if (way == 1) return near;
    const double value = take_float(in);
    return way == 2 ? value : ldexp(value, (int)take_below(in, 2200) - 1100);
}

static void tamper(void *user, double *numbers, size_t count) {
    input *in = &((fuzz_run *)user)->in;
    for (uint32_t left = take_below(in, 8); left > 0; left--) {
        const double near = numbers[take_below(in, count)];
        const double value = take_double(in, near);
        numbers[take_below(in, count)] = value;
    }
}

static void relent(void *user) {
    ledger *books = &((fuzz_run *)user)->books;
    REQUIRE(books->refusals > 0 && books->refuse_first > 0);
    ledger_relent(books);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static input_trial *const trials[] = {try_boxes, try_spheres, try_nearest, try_mesh};
    fuzz_run s = {.in = {data, size}};
    const uint32_t options = take_byte(&s.in);
    bp_shrunk = options & 1;
    const bp_allocator allocator = ledger_allocator(&s.books);
    crew team;
    crew_open(&team, options & 2 ? SHUFFLED_3 : ALONE);
    bp_config config = team.config;
    config.allocator = &allocator;
    trial_run run = {
        .sap = new_sap(&config), .pairs = new_pairs(&config), .tamper = tamper, .relent = relent, .user = &s};
    REQUIRE_OK(bp_neighbors_create(&config, &run.neighbors));

    run.most = 2 + take_below(&s.in, 60);
    run.rng.state = take_below(&s.in, 65536);
    if (options & 4) ledger_refuse(&s.books, 1 + take_below(&s.in, 32), 1);
    trials[(options >> 3) % COUNT_OF(trials)](&run);

    bp_neighbors_destroy(run.neighbors);
    bp_pairs_destroy(run.pairs);
    bp_sap_destroy(run.sap);
    crew_close(&team);
    REQUIRE_EQUAL(s.books.bytes, 0);
    return 0;
}
