# The targets broadphase::broadphase and broadphase::broadphase_static.
file(GLOB_RECURSE BP_SOURCES CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/src/*.c")
list(FILTER BP_SOURCES EXCLUDE REGEX "^src/(bindings|live)/")
list(TRANSFORM BP_SOURCES PREPEND "${PROJECT_SOURCE_DIR}/")

function(bp_add_library target kind)
    add_library(${target} ${kind} ${ARGN})
    target_include_directories(${target}
        PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
        INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/bindings/bullet>"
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

get_property(platform_has_shared GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(BP_BUILD_SHARED AND platform_has_shared AND NOT EMSCRIPTEN)
    # The libraries share their objects, except those that define public functions: the shared library exports these,
    # and the static one hides them, so that two plug-ins can each hold their own version.
    set(version_script "${CMAKE_CURRENT_LIST_DIR}/broadphase.map")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${version_script}")
    set(inner_sources ${BP_SOURCES})
    set(sources "")
    foreach(source IN LISTS BP_SOURCES)
        file(STRINGS "${source}" public_functions REGEX "BP_CALL( bp_|$)")
        if(public_functions)
            list(APPEND sources "${source}")
        endif()
    endforeach()
    list(REMOVE_ITEM inner_sources ${sources})
    bp_add_library(broadphase_objects OBJECT ${inner_sources})
    set_target_properties(broadphase_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
    list(APPEND sources $<TARGET_OBJECTS:broadphase_objects>)

    bp_add_library(broadphase SHARED ${sources})
    add_library(broadphase::broadphase ALIAS broadphase)
    target_compile_definitions(broadphase INTERFACE BP_SHARED)
    set_target_properties(broadphase PROPERTIES
        DEFINE_SYMBOL BP_BUILDING_SHARED VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        target_link_options(broadphase PRIVATE "LINKER:--version-script=${version_script}")
        set_target_properties(broadphase PROPERTIES LINK_DEPENDS "${version_script}")
    elseif(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
        target_link_options(broadphase PRIVATE -static) # or thread-local storage would need the DLL of libgcc
    endif()
    bp_add_library(broadphase_static STATIC ${sources})
    set(BP_TARGETS broadphase broadphase_static)
else()
    bp_add_library(broadphase_static STATIC ${BP_SOURCES})
    add_library(broadphase::broadphase ALIAS broadphase_static)
    set(BP_TARGETS broadphase_static)
endif()

add_library(broadphase::broadphase_static ALIAS broadphase_static)
set(BP_STATIC_NAME broadphase)
if(CMAKE_STATIC_LIBRARY_SUFFIX STREQUAL CMAKE_IMPORT_LIBRARY_SUFFIX) # broadphase.lib is the DLL's import library
    set(BP_STATIC_NAME broadphase_static)
endif()
set_target_properties(broadphase_static PROPERTIES OUTPUT_NAME ${BP_STATIC_NAME})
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
        bp_add_library(broadphase_checked STATIC ${BP_SOURCES})
        target_compile_definitions(broadphase_checked PRIVATE BP_CHECKED)
        target_compile_options(broadphase_checked PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O1>) # quicker to build
        set_target_properties(broadphase_checked PROPERTIES EXCLUDE_FROM_ALL ON)
        target_link_libraries(broadphase_inside INTERFACE broadphase_checked)
    endif()
endif()
