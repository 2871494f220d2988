#include "harness/shim.h"

#include <benchmark/benchmark.h>
#include <chrono>
#include <map>
#include <vector>

struct bench_state {
    benchmark::State &inner;
    std::vector<double> &leastTimes;
    size_t iteration = 0;
};

namespace {

bool anyFailed = false;
std::map<void *, std::vector<double>> leastTimesByArgument;

} // namespace

void bench_initialize(int *argc, char **argv) { benchmark::Initialize(argc, argv); }

#ifndef __clang_analyzer__ // it cannot see that the registry owns the benchmark, and reports a leak
void bench_register(const char *name, bench_function *function, void *argument, uint32_t iterations) {
    auto run = [=](benchmark::State &inner) {
        bench_state state{inner, leastTimesByArgument[argument]};
        function(&state, argument);
    };
    benchmark::RegisterBenchmark(name, run)->Iterations(iterations)->UseManualTime()->Unit(benchmark::kMillisecond);
}
#endif

void bench_describe(const char *key, const char *value) { benchmark::AddCustomContext(key, value); }

bool bench_run_all() {
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return !anyFailed;
}

bool bench_keep_running(bench_state *state) { return state->inner.KeepRunning(); }

void bench_record_time(bench_state *state, double seconds) {
    if (state->iteration == state->leastTimes.size()) state->leastTimes.push_back(seconds);
    double &least = state->leastTimes[state->iteration++];
    if (seconds < least) least = seconds;
    state->inner.SetIterationTime(least);
}

void bench_record_figure(bench_state *state, const char *name, double value) { state->inner.counters[name] = value; }

void bench_fail(bench_state *state, const char *message) {
    anyFailed = true;
    state->inner.SkipWithError(message);
}

double bench_now() {
    using Clock = std::chrono::steady_clock;
    static const Clock::time_point start = Clock::now();
    return std::chrono::duration<double>(Clock::now() - start).count();
}
