enable_language(CXX)

find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
    message(FATAL_ERROR "BP_BUILD_BENCH needs Google Benchmark. Debian, Ubuntu: sudo apt-get install libbenchmark-dev")
endif()

# Unlike this library, its rivals are tuned for the build machine.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native BP_HAS_MARCH_NATIVE)
set(native $<$<BOOL:${BP_HAS_MARCH_NATIVE}>:-march=native>)

set(hand_written_rivals
    contenders/cell_list.c contenders/cells.c contenders/grid.c contenders/kept_grid.c
    jobs/game_grid.c jobs/interest_grid.c)
set_source_files_properties(${hand_written_rivals} PROPERTIES COMPILE_OPTIONS "${native}")

file(GLOB scene_sources CONFIGURE_DEPENDS ../tests/scenes/*.c)
foreach(name cloth filters require scene shapes)
    list(APPEND scene_sources ../tests/support/${name}.c)
endforeach()

add_executable(bp_bench
    main.c ${hand_written_rivals}
    contenders/brute.c contenders/roster.c contenders/search.c contenders/search_particles.c contenders/world.c
    contenders/world_queries.c
    harness/agreement.c harness/race.c harness/shim.cpp
    jobs/batches.c jobs/cloth.c jobs/game.c jobs/game_world.c jobs/interest.c jobs/particles.c jobs/streaming.c
    suites/calls.c suites/calls_of_searches.c suites/calls_of_worlds.c suites/doubles.c suites/histories.c
    suites/costs.c suites/memory.c suites/removal.c suites/single_queries.c suites/small.c
    suites/hosted.c suites/hosted_times.cpp suites/soak.c suites/spikes.c suites/steps.c suites/suites.c
    ${scene_sources})
target_include_directories(bp_bench PRIVATE . ../tests)
target_link_libraries(bp_bench PRIVATE broadphase::broadphase benchmark::benchmark ${BP_SYSTEM_LIBRARIES})
# A job's scene must round alike in each file that plays it.
target_compile_options(bp_bench PRIVATE $<$<COMPILE_LANG_AND_ID:C,GNU,Clang,AppleClang>:-ffp-contract=off>)
bp_add_warnings(bp_bench)

include(peers.cmake)
list(JOIN peers_found ", " peers_text)
set_source_files_properties(main.c PROPERTIES COMPILE_DEFINITIONS
    "BENCH_PEERS=\"${peers_text}\";BENCH_COMPILER=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}\"")

if(BULLET_FOUND)
    target_sources(bp_bench PRIVATE suites/bullet.c suites/bullet_world.cpp)
    target_include_directories(bp_bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
    target_link_libraries(bp_bench PRIVATE ${BULLET_LIBRARIES})
    set_source_files_properties(suites/suites.c PROPERTIES COMPILE_DEFINITIONS BENCH_BULLET_WORLD)
endif()
