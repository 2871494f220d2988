/* Checks that work with or without a test framework. */
#ifndef SUPPORT_REQUIRE_H
#define SUPPORT_REQUIRE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

#define REQUIRE(condition) ((condition) ? (void)0 : require_failed(__FILE__, __LINE__, #condition))
#define REQUIRE_EQUAL(actual, expected)                                                                                \
    require_equal((uint64_t)(actual), (uint64_t)(expected), __FILE__, __LINE__, #actual " == " #expected)
#define REQUIRE_OK(call) REQUIRE_EQUAL(call, BP_OK)

/* Names the case that a loop has reached. It is printed only if a check then fails on this thread. */
#define DESCRIBE(...) (void)snprintf(case_description(), DESCRIPTION_SIZE, __VA_ARGS__)
enum { DESCRIPTION_SIZE = 200 };
char *case_description(void);

/* Chooses what a failed check does once it is printed. The default is to abort. */
void on_failure(void (*handler)(void));

_Noreturn void require_failed(const char *file, int line, const char *text);
void require_equal(uint64_t actual, uint64_t expected, const char *file, int line, const char *text);

/* Zeroed memory of exactly this size, or a copy. Never NULL. */
void *new_array(size_t count, size_t element_size);
void *copy_array(const void *array, size_t count, size_t element_size);

/* first, first + 1, and so on. */
uint32_t *new_sequence(uint32_t first, size_t count);

/* Compares bits, so that -0 is not +0 and NaN is itself. */
bool same_bytes(const void *a, const void *b, size_t size);

#endif
