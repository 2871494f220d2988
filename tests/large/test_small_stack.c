/* Every call fits the 32 KB stack of a fiber, with room to spare for the caller's own frames. */
#include "support/harness.h"
#include "tour/tour.h"

#include <pthread.h>

enum { AMPLE = 1 << 20, PAGE = 4096, PAINT = 0xA5, ALLOWED = 28 << 10 };

typedef struct trip {
    tour t;
    uintptr_t top; /* of the stack, when the tour begins */
} trip;

static void *travel(void *argument) {
    trip *self = argument;
    volatile char marker = 0;
    self->top = (uintptr_t)&marker;
    tour_run(&self->t);
    return NULL;
}

/* Runs a tour on a painted stack, and finds the lowest byte that has changed. Tasks run on that stack too. */
static size_t stack_used(const named_shape *shape, size_t count, uint32_t threads, int32_t kernel) {
    unsigned char *stack = aligned_alloc(PAGE, AMPLE);
    REQUIRE(stack != NULL);
    memset(stack, PAINT, AMPLE);
    trip self;
    tour_open(&self.t, shape, count, threads);
    self.t.kernel = kernel;

    pthread_attr_t attributes;
    pthread_t thread;
    on_failure(NULL); /* cmocka cannot leave a test from another thread */
    REQUIRE(pthread_attr_init(&attributes) == 0 && pthread_attr_setstack(&attributes, stack, AMPLE) == 0);
    REQUIRE(pthread_create(&thread, &attributes, travel, &self) == 0 && pthread_join(thread, NULL) == 0);
    pthread_attr_destroy(&attributes);

    size_t untouched = 0;
    while (stack[untouched] == PAINT) untouched++;
    const size_t used = self.top - (uintptr_t)&stack[untouched];
    tour_close(&self.t);
    free(stack);
    return used;
}

static size_t note_depth(size_t deepest, const named_shape *shape, size_t count, uint32_t threads, int32_t kernel) {
    const size_t used = stack_used(shape, count, threads, kernel);
    if (used > deepest) printf("%zu boxes of %s, %s: %zu bytes\n", count, shape->name, bp_kernel_name(kernel), used);
    return used > deepest ? used : deepest;
}

PLAIN_TEST(every_call_fits) {
    size_t deepest = 0;
    for (size_t s = 0; s < shape_count; s++) deepest = note_depth(deepest, &shapes[s], 2500, 1, kernel_for_turn(s));
    deepest = note_depth(deepest, &shapes[1], 80000, 2, BP_KERNEL_BEST);
    assert_true(deepest <= ALLOWED);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {CASE(every_call_fits)};
    return RUN_TESTS(tests, argc, argv);
}
