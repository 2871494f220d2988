# A user's project. .ci/package copies it out of the tree and builds it once for each way of getting the library.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)

if(SUBDIRECTORY)
    add_subdirectory("${SUBDIRECTORY}" broadphase)
elseif(GIT_URL)
    include(FetchContent)
    FetchContent_Declare(broadphase GIT_REPOSITORY "${GIT_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(broadphase)
else()
    find_package(broadphase 1.0 REQUIRED)
endif()

add_executable(with_default consumer.c)
target_link_libraries(with_default PRIVATE broadphase::broadphase)

add_executable(with_static consumer.c)
target_link_libraries(with_static PRIVATE broadphase::broadphase_static)
