# Sets BP_PRIVATE_INCLUDE_DIRS and BP_SYSTEM_LIBRARIES. They hold paths and flags rather than imported targets, so
# that an installed package has nothing to find.
set(BP_CGLM_URL https://github.com/recp/cglm/archive/refs/tags/v0.9.6.tar.gz CACHE STRING "Where cglm is fetched from")
set(BP_CGLM_SHA256 be5e7d384561eb0fca59724a92b7fb44bf03e588a7eae5123a7d796002928184 CACHE STRING "That archive's hash")
mark_as_advanced(BP_CGLM_URL BP_CGLM_SHA256)
set(BP_PRIVATE_INCLUDE_DIRS "${PROJECT_BINARY_DIR}/dependencies")

# Finds a header-only library. The host's copy serves a cross build too.
function(bp_find_headers variable header)
    find_path(${variable} ${header} HINTS ${ARGN} PATHS /usr/local/include /usr/include /opt/homebrew/include
              CMAKE_FIND_ROOT_PATH_BOTH DOC "The folder that holds ${header}")
endfunction()

# Copies the library's folder, since the one around it may hold another C library than the compiler's.
function(bp_require_headers variable header advice)
    if(NOT EXISTS "${${variable}}/${header}")
        message(FATAL_ERROR "broadphase needs the header ${header} to build.\n${advice}\n"
                            "Or set -D${variable}=<the folder that holds ${header}>.")
    endif()
    cmake_path(GET header PARENT_PATH library)
    string(REGEX REPLACE "/.*" "" library "${library}")
    file(REAL_PATH "${${variable}}/${header}" real_header) # Homebrew links each library's folder
    string(REGEX REPLACE "/${header}$" "/${library}" folder "${real_header}")
    if(NOT BP_COPIED_${library} STREQUAL folder)
        file(REMOVE_RECURSE "${BP_PRIVATE_INCLUDE_DIRS}/${library}")
        set(BP_COPIED_${library} "${folder}" CACHE INTERNAL "")
    endif()
    file(COPY "${folder}" DESTINATION "${BP_PRIVATE_INCLUDE_DIRS}" NO_SOURCE_PERMISSIONS)
endfunction()

# Under a name of its own and without its targets, so that a parent project can still fetch cglm in its own way.
function(bp_fetch_cglm)
    message(STATUS "broadphase: cglm 0.8.3 or later is not installed, so its headers are fetched from "
                   "${BP_CGLM_URL}. To turn that off, set -DBP_FETCH_CGLM=OFF.")
    if(POLICY CMP0135)
        cmake_policy(SET CMP0135 NEW)
    endif()
    include(FetchContent)
    FetchContent_Declare(bp_cglm URL "${BP_CGLM_URL}" URL_HASH "SHA256=${BP_CGLM_SHA256}" SOURCE_SUBDIR include)
    FetchContent_MakeAvailable(bp_cglm)
    set(BP_CGLM_INCLUDE_DIR "${bp_cglm_SOURCE_DIR}/include" PARENT_SCOPE)
endfunction()

set(parents_cglm ${cglm_SOURCE_DIR} ${FETCHCONTENT_SOURCE_DIR_CGLM})
list(TRANSFORM parents_cglm APPEND /include)
set(cglm_header cglm/clipspace/view_rh.h) # which came with 0.8.3
bp_find_headers(BP_CGLM_INCLUDE_DIR ${cglm_header} ${parents_cglm})
if(NOT BP_CGLM_INCLUDE_DIR AND BP_FETCH_CGLM)
    bp_fetch_cglm()
endif()
bp_require_headers(BP_CGLM_INCLUDE_DIR ${cglm_header}
    "It is part of cglm 0.8.3 or later.
  Debian, Ubuntu: sudo apt-get install libcglm-dev
  macOS:          brew install cglm
  Windows:        vcpkg install cglm
  Anywhere:       -DBP_FETCH_CGLM=ON downloads it")

if(BP_EMULATE_AVX512)
    bp_find_headers(BP_SIMDE_INCLUDE_DIR simde/x86/avx512.h)
    bp_require_headers(BP_SIMDE_INCLUDE_DIR simde/x86/avx512.h "  Debian, Ubuntu: sudo apt-get install libsimde-dev")
endif()

set(BP_SYSTEM_LIBRARIES "")
if(NOT WIN32 AND NOT EMSCRIPTEN AND NOT APPLE) # where the C library has mathematics and threads
    set(THREADS_PREFER_PTHREAD_FLAG ON)
    find_package(Threads REQUIRED)
    list(APPEND BP_SYSTEM_LIBRARIES -lm ${CMAKE_THREAD_LIBS_INIT})
endif()
