/* Every call gives the results of the default floating-point mode, whatever the caller's and the workers' are. */
#include "support/searches.h"
#include "tour/tour.h"

static const named_shape *shape_called(const char *name) {
    const named_shape *shape = shapes;
    while (strcmp(shape->name, name) != 0) REQUIRE(++shape < shapes + shape_count);
    return shape;
}

static void run_in(tour *t, const char *shape, size_t callers, size_t workers) {
    DESCRIBE("%s, %s; caller: %s, workers: %s", shape, bp_kernel_name(t->kernel), float_modes[callers].name,
             float_modes[workers].name);
    t->callers_mode = float_modes[callers].bits;
    t->workers_mode = float_modes[workers].bits;
    tour_run(t);
}

static void check_callers(const char *shape, size_t turn) {
    tour t;
    tour_open(&t, shape_called(shape), 400, 1);
    t.kernel = kernel_for_turn(turn);
    for (size_t mode = 0; mode < float_mode_count; mode++) run_in(&t, shape, mode, 0);
    tour_close(&t);
}

/* The last mode traps on any arithmetic that is left to it, where the CPU can. The first after the default flushes. */
static void check_workers(const char *shape) {
    tour t;
    tour_open(&t, shape_called(shape), 9000, 2);
    run_in(&t, shape, 0, 0);
    run_in(&t, shape, 0, float_mode_count - 1);
    run_in(&t, shape, float_mode_count - 1, 1 % float_mode_count);
    REQUIRE(t.scheduler_runs > 0);
    tour_close(&t);
}

int main(void) {
    const char *const delicate[] = {"ulp_gaps", "denormals", "full_range", "infinities"};
    for (size_t i = 0; i < COUNT_OF(delicate); i++) check_callers(delicate[i], i);
    check_workers("ulp_gaps");
    print_usable_kernels();
    return 0;
}
