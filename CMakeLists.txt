cmake_minimum_required(VERSION 3.21)

include(cmake/version.cmake)

# Before project(), which would choose Debug for the MSVC ABI.
get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR AND NOT multi_config
   AND NOT CMAKE_BUILD_TYPE AND NOT DEFINED ENV{CMAKE_BUILD_TYPE})
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

project(broadphase VERSION ${BP_VERSION} DESCRIPTION "Finds overlapping boxes: exact, deterministic and fast"
        LANGUAGES C)

set(shared_by_default ON)
if(DEFINED BUILD_SHARED_LIBS)
    set(shared_by_default ${BUILD_SHARED_LIBS})
endif()
option(BP_BUILD_SHARED "Build the shared library too; otherwise broadphase::broadphase is the static one"
       ${shared_by_default})
option(BP_BUILD_TESTS "Build the tests (needs cmocka)" OFF)
option(BP_BUILD_EXAMPLES "Build the examples" OFF)
option(BP_BUILD_BENCH "Build the benchmarks (needs a C++ compiler and Google Benchmark)" OFF)
option(BP_FETCH_CGLM "Download the headers of cglm if they are not installed" ON)
option(BP_INSTALL "Add the install rules" ON)
set(BP_DATA_DIR "$ENV{BP_DATA_DIR}" CACHE PATH "The folder of the cloth data; without it the cloth test is skipped")

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/developer.cmake)
include(cmake/dependencies.cmake)
include(cmake/kernels.cmake)
include(cmake/library.cmake)
if(PROJECT_IS_TOP_LEVEL) # a parent may have a target of that name
    include(cmake/amalgamation.cmake)
endif()
if(BP_INSTALL)
    include(cmake/install.cmake)
endif()

if(BP_BUILD_TESTS AND NOT CMAKE_CROSSCOMPILING) # without a C++ compiler, the tests that need one are left out
    include(CheckLanguage)
    check_language(CXX)
    if(CMAKE_CXX_COMPILER)
        enable_language(CXX)
    endif()
endif()

enable_testing()
if(BP_BUILD_TESTS OR BP_BUILD_FUZZER)
    add_subdirectory(tests)
endif()
if(BP_BUILD_EXAMPLES)
    add_subdirectory(docs/examples)
endif()
if(BP_BUILD_BENCH)
    add_subdirectory(bench)
endif()
