# The extension module of the wheel: all of broadphase, and the marshalling of native/.
cmake_minimum_required(VERSION 3.21)
project(broadphase_python LANGUAGES C)

set(core "${CMAKE_CURRENT_SOURCE_DIR}/core")
set(dependencies "${CMAKE_CURRENT_SOURCE_DIR}/dependencies")
if(EXISTS "${core}") # in an sdist, which needs no download
    set(BP_CGLM_INCLUDE_DIR "${dependencies}" CACHE PATH "The folder that holds cglm/")
else()
    set(core "${CMAKE_CURRENT_SOURCE_DIR}/../../..")
endif()
set(BP_BUILD_SHARED OFF)
set(BP_INSTALL OFF)
add_subdirectory("${core}" core EXCLUDE_FROM_ALL)

if(SKBUILD_STATE STREQUAL "sdist")
    file(REMOVE_RECURSE "${dependencies}")
    file(COPY "${CMAKE_CURRENT_BINARY_DIR}/core/dependencies/cglm" DESTINATION "${dependencies}")
    file(COPY_FILE "${core}/cmake/cglm-LICENSE.txt" "${dependencies}/cglm/LICENSE")
    return()
endif()

# Before CMake 3.26, scikit-build-core brings a FindPython that knows the stable ABI.
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module NumPy ${SKBUILD_SABI_COMPONENT})
if(SKBUILD_SABI_VERSION)
    set(stable_abi USE_SABI ${SKBUILD_SABI_VERSION})
endif()
file(GLOB sources CONFIGURE_DEPENDS native/*.c)
python_add_library(_native MODULE WITH_SOABI ${stable_abi} ${sources})
set_target_properties(_native PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden)
target_compile_definitions(_native PRIVATE NPY_TARGET_VERSION=NPY_1_21_API_VERSION)
target_compile_options(_native PRIVATE $<$<C_COMPILER_ID:MSVC>:/experimental:c11atomics>)
target_include_directories(_native PRIVATE "${core}/src")
target_include_directories(_native SYSTEM PRIVATE ${Python_NumPy_INCLUDE_DIRS})
target_link_libraries(_native PRIVATE broadphase_static)
bp_add_warnings(_native)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF") # so that another broadphase in the process cannot stand in for this one
    target_link_options(_native PRIVATE LINKER:-Bsymbolic)
endif()

install(TARGETS _native LIBRARY DESTINATION broadphase)
install(FILES "${core}/cmake/cglm-LICENSE.txt" DESTINATION "${SKBUILD_METADATA_DIR}/licenses")
