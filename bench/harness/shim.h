/* Google Benchmark for C. Every benchmark runs a fixed number of iterations and times them itself. */
#ifndef BENCH_SHIM_H
#define BENCH_SHIM_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_state bench_state;
typedef void bench_function(bench_state *state, void *argument);

/* Takes Google Benchmark's own options out of the command line. */
void bench_initialize(int *argc, char **argv);

/* Benchmarks run in the order of registration, and may share a name. */
void bench_register(const char *name, bench_function *function, void *argument, uint32_t iterations);

/* Adds a line to the description of the machine. */
void bench_describe(const char *key, const char *value);

/* Returns false if any benchmark failed. */
bool bench_run_all(void);

/* The condition of the timing loop, whose body calls bench_record_time() once. */
bool bench_keep_running(bench_state *state);

/* Benchmarks with the same argument replay the same work, so each iteration keeps its least time so far. The
 * machine's spikes drop out, and those of the code under test stay. */
void bench_record_time(bench_state *state, double seconds);

void bench_record_figure(bench_state *state, const char *name, double value);
void bench_fail(bench_state *state, const char *message);

/* Seconds on a steady clock. */
double bench_now(void);

#ifdef __cplusplus
}
#endif

#endif
