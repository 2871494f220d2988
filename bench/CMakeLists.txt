enable_language(CXX)

find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
    message(FATAL_ERROR "BP_BUILD_BENCH needs Google Benchmark. Debian, Ubuntu: sudo apt-get install libbenchmark-dev")
endif()

add_executable(bp_bench
    main.c
    contenders/brute.c contenders/roster.c contenders/search.c contenders/world.c
    harness/agreement.c harness/race.c harness/shim.cpp
    scenes/builder.c scenes/cloth_edges.c scenes/moving.c scenes/random.c scenes/scene.c scenes/shapes.c
    suites/memory.c suites/queries.c suites/removal.c suites/small.c suites/soak.c suites/spikes.c
    suites/steps.c suites/suites.c
    ../tests/support/cloth.c)
target_include_directories(bp_bench PRIVATE . ../tests)
target_link_libraries(bp_bench PRIVATE broadphase::broadphase benchmark::benchmark ${BP_SYSTEM_LIBRARIES})
bp_add_warnings(bp_bench)

include(peers.cmake)
list(JOIN peers_found ", " peers_text)
set_source_files_properties(main.c PROPERTIES COMPILE_DEFINITIONS
    "BENCH_PEERS=\"${peers_text}\";BENCH_COMPILER=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}\"")

if(BULLET_FOUND)
    target_sources(bp_bench PRIVATE suites/bullet.c suites/bullet_world.cpp)
    target_include_directories(bp_bench PRIVATE ../docs/examples)
    target_include_directories(bp_bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
    target_link_libraries(bp_bench PRIVATE ${BULLET_LIBRARIES})
    set_source_files_properties(suites/suites.c PROPERTIES COMPILE_DEFINITIONS BENCH_BULLET_WORLD)
endif()

add_test(NAME bench_smoke COMMAND bp_bench --smoke)
set_tests_properties(bench_smoke PROPERTIES LABELS bench)
