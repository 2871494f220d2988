# Switches for working on the library. CMakePresets.json combines them.
option(BP_WERROR "Treat warnings as errors" OFF)
option(BP_CHECKED "Compile in assertions, validators and counters of work: slow, and a broken rule aborts" OFF)
option(BP_COVERAGE "Count executed lines for gcov" OFF)
option(BP_BUILD_FUZZER "Build the libFuzzer targets (needs Clang)" OFF)
option(BP_EMULATE_AVX512 "Run the AVX-512 kernel on AVX2 through SIMDe: slow, for tests only" OFF)
set(BP_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
mark_as_advanced(BP_WERROR BP_CHECKED BP_COVERAGE BP_BUILD_FUZZER BP_EMULATE_AVX512 BP_SANITIZE)

if(BP_BUILD_FUZZER)
    if(NOT CMAKE_C_COMPILER_ID MATCHES "Clang")
        message(FATAL_ERROR "BP_BUILD_FUZZER needs Clang: configure a new folder with -DCMAKE_C_COMPILER=clang.")
    endif()
    if(NOT BP_SANITIZE)
        set(BP_SANITIZE address,undefined)
    endif()
    add_compile_options(-fsanitize=fuzzer-no-link)
    add_link_options(-fsanitize=fuzzer-no-link)
endif()

if(BP_SANITIZE)
    add_compile_options(-fsanitize=${BP_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${BP_SANITIZE})
endif()

if(BP_COVERAGE)
    add_compile_options(--coverage -fprofile-update=atomic) # or threads corrupt the counts
    add_link_options(--coverage)
endif()
