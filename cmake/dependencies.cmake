# Sets BP_PRIVATE_INCLUDE_DIRS and BP_SYSTEM_LIBRARIES. They hold paths and flags rather than imported targets, so
# that an installed package has nothing to find.

# Finds a header-only library and adds it to BP_PRIVATE_INCLUDE_DIRS. The host's copy serves a cross build too.
function(bp_require_headers variable header advice)
    find_path(${variable} ${header} HINTS ${ARGN} PATHS /usr/local/include /usr/include /opt/homebrew/include
              CMAKE_FIND_ROOT_PATH_BOTH DOC "The folder that holds ${header}")
    if(NOT EXISTS "${${variable}}/${header}")
        message(FATAL_ERROR "broadphase needs the header ${header} to build.\n${advice}\n"
                            "Or set -D${variable}=<the folder that holds ${header}>.")
    endif()
    set(directory "${${variable}}")
    if(CMAKE_CROSSCOMPILING)
        # The host's folder also holds the host's C library, which a cross compiler must not see.
        string(REGEX REPLACE "/.*" "" library "${header}")
        file(COPY "${directory}/${library}" DESTINATION "${PROJECT_BINARY_DIR}/host-headers")
        set(directory "${PROJECT_BINARY_DIR}/host-headers")
    endif()
    set(BP_PRIVATE_INCLUDE_DIRS ${BP_PRIVATE_INCLUDE_DIRS} "${directory}" PARENT_SCOPE)
endfunction()

set(BP_PRIVATE_INCLUDE_DIRS "")
set(parents_cglm "")
if(cglm_SOURCE_DIR)
    set(parents_cglm "${cglm_SOURCE_DIR}/include")
endif()
bp_require_headers(BP_CGLM_INCLUDE_DIR cglm/cglm.h
    "  Debian, Ubuntu: sudo apt-get install libcglm-dev
  macOS:          brew install cglm
  Windows:        vcpkg install cglm
  Anywhere:       git clone https://github.com/recp/cglm (only its include folder is used)"
    ${parents_cglm})
if(BP_EMULATE_AVX512)
    bp_require_headers(BP_SIMDE_INCLUDE_DIR simde/x86/avx512.h "  Debian, Ubuntu: sudo apt-get install libsimde-dev")
endif()

set(BP_SYSTEM_LIBRARIES "")
if(NOT WIN32 AND NOT EMSCRIPTEN)
    set(THREADS_PREFER_PTHREAD_FLAG ON)
    find_package(Threads REQUIRED)
    list(APPEND BP_SYSTEM_LIBRARIES -lm ${CMAKE_THREAD_LIBS_INIT})
endif()
