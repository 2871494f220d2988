# The one shared library of the wheel: all of broadphase, and the loops of native/.
cmake_minimum_required(VERSION 3.21)
project(broadphase_python LANGUAGES C)

set(core "${CMAKE_CURRENT_SOURCE_DIR}/core") # in an sdist
if(NOT EXISTS "${core}")
    set(core "${CMAKE_CURRENT_SOURCE_DIR}/../../..")
endif()
set(BP_BUILD_SHARED OFF)
set(BP_INSTALL OFF)
add_subdirectory("${core}" core EXCLUDE_FROM_ALL)
target_compile_definitions(broadphase_static PUBLIC BP_BUILDING_SHARED)

add_library(native MODULE native/chunk.c native/collect.c native/convert.c $<TARGET_OBJECTS:broadphase_static>)
target_compile_features(native PRIVATE c_std_11)
target_link_libraries(native PRIVATE broadphase_static)
bp_add_warnings(native)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF") # so that another broadphase in the process cannot stand in for this one
    target_link_options(native PRIVATE LINKER:-Bsymbolic)
endif()
set_target_properties(native PROPERTIES PREFIX lib OUTPUT_NAME broadphase)
install(TARGETS native LIBRARY DESTINATION broadphase)
