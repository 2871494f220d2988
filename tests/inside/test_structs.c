/* Structs that begin with their size can grow. */
#include "base/context.h"
#include "support/harness.h"

typedef struct grown_twice {
    uint32_t size, first;
    const char *second;
    const char *third;
} grown_twice;

static const char *read_as(uint32_t size, grown_twice *copy) {
    const grown_twice given = {size, 1, "second", "third"};
    void *exact = new_array(size, 1); /* so that a sanitizer sees any read past it */
    memcpy(exact, &given, size);
    memset(copy, 0xFF, sizeof *copy);
    const char *fault = bp_copy_struct(exact, copy, sizeof *copy, BP_SIZE_THROUGH(grown_twice, first));
    free(exact);
    return fault;
}

PLAIN_TEST(every_released_size_is_read_and_the_rest_is_zero) {
    grown_twice copy;
    REQUIRE(!read_as(offsetof(grown_twice, second), &copy) && copy.first == 1 && !copy.second && !copy.third);
    REQUIRE(!read_as(offsetof(grown_twice, third), &copy) && copy.second && !copy.third);
    REQUIRE(!read_as(sizeof copy, &copy) && copy.second && copy.third);
}

PLAIN_TEST(a_size_below_the_first_or_within_a_field_is_refused) {
    grown_twice copy;
    REQUIRE(read_as(sizeof copy.size, &copy) && read_as(sizeof copy - 1, &copy));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(every_released_size_is_read_and_the_rest_is_zero),
        CASE(a_size_below_the_first_or_within_a_field_is_refused),
    };
    return RUN_TESTS(tests, argc, argv);
}
