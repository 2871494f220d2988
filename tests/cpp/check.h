// All the framework that the tests in C++ need.
#pragma once

#include <cstdio>
#include <cstdlib>

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define RUN(test) (std::puts(#test), test())

inline void check(bool holds, const char *condition, const char *file, int line) {
    if (holds) return;
    std::fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    std::exit(EXIT_FAILURE);
}
