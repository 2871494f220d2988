# Labels: "large" takes hundreds of megabytes or seconds; "portable" needs neither cmocka nor POSIX.

# Oracles and generators, in plain C.
add_library(test_support OBJECT
    support/cloth.c support/crew.c support/filters.c support/model.c support/model_queries.c support/oracle.c
    support/pair_list.c support/random_queries.c support/require.c
    support/scene.c support/searches.c support/shapes.c support/solids.c support/story.c)
target_include_directories(test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
bp_add_warnings(test_support)
if(UNIX)
    target_link_libraries(test_support PUBLIC m)
endif()

# No test reads a clock. The large ones are sized so that quadratic work would overrun this limit.
if(BP_SANITIZE OR BP_COVERAGE OR BP_EMULATE_AVX512 OR CMAKE_CROSSCOMPILING OR NOT CMAKE_BUILD_TYPE MATCHES "^Rel")
    set(timeout 1200)
else()
    set(timeout 120)
endif()

function(bp_add_test name source labels)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${ARGN})
    bp_add_warnings(${name})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES LABELS "${labels}" TIMEOUT ${timeout})
endfunction()

if(BP_BUILD_FUZZER)
    add_executable(fuzz_api fuzz/fuzz_api.c fuzz/input.c support/ledger.c)
    target_compile_definitions(fuzz_api PRIVATE _DEFAULT_SOURCE)
    target_link_libraries(fuzz_api PRIVATE test_support broadphase::broadphase_static)
    target_link_options(fuzz_api PRIVATE -fsanitize=fuzzer)
    bp_add_warnings(fuzz_api)
    # Tracing the oracles' comparisons would take most of the time and guide the search nowhere.
    target_compile_options(test_support PRIVATE -fno-sanitize=fuzzer-no-link)
endif()
if(NOT BP_BUILD_TESTS)
    return()
endif()

foreach(name layout kernels determinism)
    bp_add_test(portable_${name} portable/${name}.c portable test_support broadphase::broadphase)
    if(WIN32 AND TARGET broadphase)
        bp_add_test(portable_${name}_static portable/${name}.c portable test_support broadphase::broadphase_static)
    endif()
endforeach()
if(CMAKE_CROSSCOMPILING OR WIN32)
    return()
endif()

find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
    message(FATAL_ERROR "The tests need cmocka: install libcmocka-dev (Debian, Ubuntu) or cmocka (Homebrew).")
endif()
find_package(Threads REQUIRED)

add_library(test_harness OBJECT support/harness.c support/ledger.c)
target_include_directories(test_harness SYSTEM PUBLIC "${CMOCKA_INCLUDE_DIR}")
target_compile_definitions(test_harness PUBLIC _DEFAULT_SOURCE)
target_link_libraries(test_harness PUBLIC test_support "${CMOCKA_LIBRARY}" Threads::Threads)
bp_add_warnings(test_harness)

file(GLOB sources CONFIGURE_DEPENDS test_*.c large/test_*.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    set(labels "")
    if(source MATCHES "/large/[^/]*$")
        set(labels large)
    endif()
    bp_add_test(${name} "${source}" "${labels}" test_harness test_support broadphase::broadphase)
endforeach()

set_source_files_properties(large/test_cloth.c PROPERTIES COMPILE_DEFINITIONS "CONFIGURED_DATA_DIR=\"${BP_DATA_DIR}\"")
set_tests_properties(test_cloth PROPERTIES SKIP_RETURN_CODE 77)
