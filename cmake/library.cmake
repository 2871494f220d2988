# The targets broadphase::broadphase and broadphase::broadphase_static.
file(GLOB_RECURSE BP_SOURCES CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/*.c")
list(FILTER BP_SOURCES EXCLUDE REGEX "/src/bindings/")

function(bp_add_library target kind)
    add_library(${target} ${kind} ${BP_SOURCES})
    add_library(broadphase::${target} ALIAS ${target})
    target_include_directories(${target}
        PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
        PRIVATE "${PROJECT_SOURCE_DIR}/src")
    target_include_directories(${target} SYSTEM PRIVATE ${BP_PRIVATE_INCLUDE_DIRS})
    target_link_libraries(${target} PRIVATE ${BP_SYSTEM_LIBRARIES})
    # A unity build would merge files that need different instruction sets.
    set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
    if(BP_CHECKED)
        target_compile_definitions(${target} PRIVATE BP_CHECKED)
    endif()
    bp_add_warnings(${target})
endfunction()

bp_add_library(broadphase_static STATIC)
set(BP_TARGETS broadphase_static)
if(NOT MSVC) # where broadphase.lib is the DLL's import library
    set_target_properties(broadphase_static PROPERTIES OUTPUT_NAME broadphase)
endif()
if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE AND NOT EMSCRIPTEN) # so that it can go into a plug-in
    set_target_properties(broadphase_static PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()

# What the tests of the inside and the fuzzers link: a static library with its checks, and its private headers.
if(BP_BUILD_TESTS OR BP_BUILD_FUZZER)
    add_library(broadphase_inside INTERFACE)
    target_include_directories(broadphase_inside INTERFACE "${PROJECT_SOURCE_DIR}/src")
    target_compile_definitions(broadphase_inside INTERFACE BP_CHECKED)
    if(BP_CHECKED)
        target_link_libraries(broadphase_inside INTERFACE broadphase_static)
    else()
        bp_add_library(broadphase_checked STATIC)
        target_compile_definitions(broadphase_checked PRIVATE BP_CHECKED)
        target_compile_options(broadphase_checked PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O1>) # quicker to build
        set_target_properties(broadphase_checked PROPERTIES EXCLUDE_FROM_ALL ON)
        target_link_libraries(broadphase_inside INTERFACE broadphase_checked)
    endif()
endif()

get_property(platform_has_shared GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(NOT BP_BUILD_SHARED OR NOT platform_has_shared OR EMSCRIPTEN)
    add_library(broadphase::broadphase ALIAS broadphase_static)
    return()
endif()

bp_add_library(broadphase SHARED)
list(APPEND BP_TARGETS broadphase)
target_compile_definitions(broadphase INTERFACE BP_SHARED)
set_target_properties(broadphase PROPERTIES
    DEFINE_SYMBOL BP_BUILDING_SHARED VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(version_script "${CMAKE_CURRENT_LIST_DIR}/broadphase.map")
    target_link_options(broadphase PRIVATE "LINKER:--version-script=${version_script}")
    set_target_properties(broadphase PROPERTIES LINK_DEPENDS "${version_script}")
endif()
