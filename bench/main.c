/* The benchmark program. bench/run builds it, runs it and turns its output into tables. */
#include "harness/must.h"
#include "suites/suites.h"

#include <string.h>

static const char usage[] = "usage: bp_bench [--smoke] [--rounds=N] [--only=CONTENDER,...] [--benchmark_...] "
                            "[SUITE | NAME | SUITE/NAME/BOXES]...";

static const char *option_value(const char *argument, const char *option) {
    return strncmp(argument, option, strlen(option)) == 0 ? argument + strlen(option) : NULL;
}

static void read_argument(const char *argument, race_options *options) {
    const char *rounds = option_value(argument, "--rounds="), *only = option_value(argument, "--only=");
    if (rounds) {
        char *end;
        unsigned long count = strtoul(rounds, &end, 10);
        if (*end || count < 1 || count > 1000) give_up(argument, "rounds must be from 1 to 1000");
        options->rounds = (uint32_t)count;
    } else if (only) {
        options->contenders = only;
    } else if (strcmp(argument, "--smoke") == 0) {
        options->smoke = true;
        options->rounds = 1;
    } else if (argument[0] != '-' && options->selection_count < MOST_SELECTIONS) {
        options->selections[options->selection_count++] = argument;
    } else {
        give_up(argument, usage);
    }
}

int main(int argc, char **argv) {
    bench_initialize(&argc, argv);
    race_options options = {.rounds = 5};
    for (int i = 1; i < argc; i++) read_argument(argv[i], &options);
    race_configure(&options);
    enter_all_races();
    bench_describe("kernel", contender_best_kernel());
    bench_describe("compiler", BENCH_COMPILER);
    bench_describe("peers", BENCH_PEERS);
    return bench_run_all() ? EXIT_SUCCESS : EXIT_FAILURE;
}
