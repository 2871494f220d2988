# Adds an adapter to bp_bench for each peer that is installed, and lists those in peers_found.
# -DCMAKE_DISABLE_FIND_PACKAGE_<CGAL, Bullet, fcl, Jolt and so on>=ON leaves one out.
option(BP_BENCH_PEERS "Build the benchmarks with the peers that are installed; OFF builds much faster" ON)
if(NOT BP_BENCH_PEERS)
    foreach(package fcl CGAL Bullet Jolt box2d embree nanoflann Boost)
        set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
    endforeach()
endif()

set(peers_found "")

# Creates the target bp_peer_<name> from its adapter, if found is true.
function(bp_add_peer adapter found description)
    get_filename_component(name ${adapter} NAME_WE)
    string(TOUPPER ${name} macro)
    set(presence MISSING)
    if(found)
        set(presence FOUND)
        add_library(bp_peer_${name} STATIC contenders/${adapter})
        target_include_directories(bp_peer_${name} PRIVATE . ../tests)
        target_link_libraries(bp_peer_${name} PRIVATE broadphase::broadphase ${ARGN})
        target_compile_definitions(bp_peer_${name} PRIVATE NDEBUG)
        target_compile_options(bp_peer_${name} PRIVATE ${native})
        bp_add_warnings(bp_peer_${name})
        target_link_libraries(bp_bench PRIVATE bp_peer_${name})
        string(STRIP "${description}" description)
        set(peers_found ${peers_found} "${description}" PARENT_SCOPE)
        message(STATUS "Benchmarks: with ${description}")
    else()
        message(STATUS "Benchmarks: skipping ${name}, which was not found")
    endif()
    set_property(SOURCE contenders/roster.c APPEND PROPERTY COMPILE_DEFINITIONS WITH_${macro}=${presence})
endfunction()

# Before CGAL, whose own way of finding Eigen would hide the target that FCL needs.
find_package(fcl QUIET)
bp_add_peer(fcl.cpp "${fcl_FOUND}" "FCL ${fcl_VERSION}" fcl)

set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
find_package(CGAL QUIET)
bp_add_peer(cgal.cpp "${CGAL_FOUND}" "CGAL ${CGAL_VERSION}")
if(CGAL_FOUND)
    # Box intersection needs only the headers. The target CGAL::CGAL would slow it with -frounding-math.
    target_include_directories(bp_peer_cgal SYSTEM PRIVATE ${CGAL_INCLUDE_DIRS} ${Boost_INCLUDE_DIRS})
endif()

find_package(Bullet QUIET)
set(bullet_version "")
if(BULLET_FOUND)
    file(STRINGS "${BULLET_INCLUDE_DIR}/LinearMath/btScalar.h" bullet_version REGEX "define BT_BULLET_VERSION")
    string(REGEX REPLACE ".* ([0-9])([0-9]+).*" "\\1.\\2" bullet_version "${bullet_version}")
endif()
bp_add_peer(bullet.cpp "${BULLET_FOUND}" "Bullet ${bullet_version}" ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
if(BULLET_FOUND)
    target_include_directories(bp_peer_bullet SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
endif()

find_package(Jolt QUIET PATHS "${PROJECT_SOURCE_DIR}/build/jolt") # where .ci/jolt puts it
set(jolt_version "")
if(Jolt_FOUND)
    find_file(BP_JOLT_CORE_HEADER Jolt/Core/Core.h HINTS "${Jolt_DIR}/../../../include" REQUIRED)
    file(STRINGS "${BP_JOLT_CORE_HEADER}" jolt_version REGEX "define JPH_VERSION_(MAJOR|MINOR|PATCH) ")
    list(TRANSFORM jolt_version REPLACE ".* " "")
    list(JOIN jolt_version . jolt_version)

    # Jolt's target picks definitions by our build type, but they must be those that its library was built with.
    get_target_property(jolt_build_types Jolt::Jolt IMPORTED_CONFIGURATIONS)
    if(jolt_build_types STREQUAL "DISTRIBUTION")
        get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
        string(GENEX_STRIP "${jolt_definitions}" jolt_definitions)
        set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions}")
    endif()
endif()
bp_add_peer(jolt.cpp "${Jolt_FOUND}" "Jolt ${jolt_version}" Jolt::Jolt)
if(Jolt_FOUND)
    target_compile_options(bp_peer_jolt PRIVATE -fno-rtti -fno-access-control)
endif()

find_package(box2d 2.4 QUIET)
bp_add_peer(box2d.cpp "${box2d_FOUND}" "Box2D ${box2d_VERSION}" box2d::box2d)

find_package(embree 3 QUIET)
bp_add_peer(embree.c "${embree_FOUND}" "Embree ${embree_VERSION}" embree)

find_package(nanoflann 1.4...<1.5 QUIET) # 1.5 renames what the adapter uses
bp_add_peer(nanoflann.cpp "${nanoflann_FOUND}" "nanoflann ${nanoflann_VERSION}" nanoflann::nanoflann)

find_package(Boost QUIET CONFIG)
bp_add_peer(rtree.cpp "${Boost_FOUND}" "Boost ${Boost_VERSION}" Boost::headers)
