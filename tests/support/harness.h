/* What every cmocka test starts from. */
#ifndef SUPPORT_HARNESS_H
#define SUPPORT_HARNESS_H

#include "crew.h"
#include "ledger.h"
#include "require.h"
#include "searches.h"

#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

/* A search and a set on a ledger and a crew. Closing it checks that nothing leaked. */
typedef struct rig {
    ledger books;
    crew team;
    bp_allocator allocator;
    bp_config config; /* for further objects */
    bp_sap *sap;
    bp_pairs *pairs;
    bp_octgrid *grid; /* NULL until rig_grid() */
    bp_world *world;  /* NULL until rig_world() */
} rig;

rig *open_rig(crew_kind kind);
void close_rig(rig *r);

/* Replace the rig's grid or world with a new one. */
bp_octgrid *rig_grid(rig *r);
bp_world *rig_world(rig *r);

/* Gives the rig a new set with this max_pairs, which also holds for later worlds. */
void limit_pairs(rig *r, uint64_t max_pairs);

/* Defines a test that is handed r, a fresh single-threaded rig. List it with CASE(name). */
#define TEST(name)                                                                                                     \
    static void name(rig *r);                                                                                          \
    static void run_##name(void **state) {                                                                             \
        (void)state;                                                                                                   \
        run_on_rig(name);                                                                                              \
    }                                                                                                                  \
    static void name(rig *r)

/* Defines a test that needs no rig, or opens its own. */
#define PLAIN_TEST(name)                                                                                               \
    static void name(void);                                                                                            \
    static void run_##name(void **state) {                                                                             \
        (void)state;                                                                                                   \
        *case_description() = '\0';                                                                                    \
        name();                                                                                                        \
    }                                                                                                                  \
    static void name(void)

#define CASE(function)                                                                                                 \
    { .name = #function, .test_func = run_##function }

/* Runs the listed tests, or those that match the program's argument, such as "margin*". */
#define RUN_TESTS(tests, argc, argv) (prepare_tests(argc, argv), cmocka_run_group_tests(tests, NULL, NULL))

void run_on_rig(void (*test)(rig *r));
void prepare_tests(int argc, char **argv);

#define REQUIRE_PAIRS(actual, ...) REQUIRE(same_pairs(actual, PAIRS(__VA_ARGS__)))

/* Every status in an array must be the expected one. */
#define REQUIRE_ALL(statuses, expected)                                                                                \
    REQUIRE_EQUAL(first_other_status(statuses, COUNT_OF(statuses), expected), COUNT_OF(statuses))
size_t first_other_status(const bp_status *statuses, size_t count, bp_status expected);

/* Whether the message holds the word and the index is as given. Prints the error if not. */
bool error_is(bp_error error, const char *word, size_t index);

/* The i-th of BAD_BOX_COUNT boxes: NaN in each slot, then inverted by one ulp on each axis, then by infinity. */
enum { BAD_BOX_COUNT = 10 };
bp_aabb bad_box(size_t i);
const char *bad_box_word(size_t i);

extern const float identity_matrix[16];

/* The i-th of BAD_MATRIX_COUNT matrices that are not finite or not affine. */
enum { BAD_MATRIX_COUNT = 20 };
void bad_matrix(size_t i, float out[16]);

/* Values that no margin or jitter may have. */
extern const float bad_lengths[5];

/* Runs job(argument, i) for each i < count, each on a thread of its own. */
void run_on_threads(void (*job)(void *argument, size_t index), void *argument, size_t count);

#endif
