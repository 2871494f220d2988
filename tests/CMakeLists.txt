# Labels: "large" takes hundreds of megabytes or seconds; "portable" needs neither cmocka nor POSIX;
# "inside" links a checked library and may include src/.

# Oracles and generators, in plain C.
file(GLOB sources CONFIGURE_DEPENDS support/*.c scenes/*.c)
list(FILTER sources EXCLUDE REGEX "/(harness|ledger)\\.c$")
add_library(test_support OBJECT ${sources})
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
    file(GLOB sources CONFIGURE_DEPENDS fuzz/fuzz_*.c)
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        add_executable(${name} "${source}" fuzz/input.c support/ledger.c)
        target_compile_definitions(${name} PRIVATE _DEFAULT_SOURCE)
        target_link_libraries(${name} PRIVATE test_support broadphase_inside)
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
        bp_add_warnings(${name})
    endforeach()
    # Tracing the oracles' comparisons would take most of the time and guide the search nowhere.
    target_compile_options(test_support PRIVATE -fno-sanitize=fuzzer-no-link)
endif()
if(NOT BP_BUILD_TESTS)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS tour/*.c)
add_library(test_tour OBJECT ${sources})
target_link_libraries(test_tour PRIVATE test_support)
bp_add_warnings(test_tour)
bp_add_test(portable_float_modes portable/float_modes.c portable test_tour test_support broadphase::broadphase)
bp_add_test(portable_scenes portable/scenes.c portable test_support broadphase::broadphase)

foreach(name layout kernels determinism saved_world)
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

file(GLOB sources CONFIGURE_DEPENDS inside/test_*.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    bp_add_test(${name} "${source}" inside test_harness test_support broadphase_inside)
endforeach()

target_link_libraries(test_small_stack PRIVATE test_tour)
if(BP_CHECKED OR BP_SANITIZE OR NOT CMAKE_BUILD_TYPE MATCHES "Rel") # frames are then larger
    set_tests_properties(test_small_stack PROPERTIES DISABLED ON)
endif()

set_source_files_properties(large/test_cloth.c PROPERTIES COMPILE_DEFINITIONS "CONFIGURED_DATA_DIR=\"${BP_DATA_DIR}\"")
set_tests_properties(test_cloth PROPERTIES SKIP_RETURN_CODE 77)

# These are slow to build, and reach no code of the library that the tests above do not.
if(CMAKE_CXX_COMPILER_LOADED AND NOT BP_COVERAGE AND NOT BP_EMULATE_AVX512 AND NOT BP_SANITIZE MATCHES thread)
    add_subdirectory(cpp)
    if(NOT BP_SANITIZE OR BP_BUILD_FUZZER) # the lint preset has the fuzzer, and must see every file
        add_subdirectory(bullet)
    endif()
endif()
