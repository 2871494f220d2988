include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER AND NOT CMAKE_CROSSCOMPILING)
    enable_language(CXX)
    find_package(Bullet QUIET)
    find_package(Threads QUIET)
endif()
if(NOT BULLET_FOUND)
    bp_skip_example(bullet "it needs Bullet and a C++ compiler (Debian, Ubuntu: libbullet-dev and g++)")
    return()
endif()

function(bp_add_bullet_program target source)
    add_executable(${target} ${source})
    set_target_properties(${target} PROPERTIES CXX_STANDARD 11)
    target_include_directories(${target} SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
    target_link_libraries(${target} PRIVATE broadphase::broadphase Threads::Threads ${ARGN})
    bp_add_warnings(${target})
endfunction()

bp_add_bullet_program(bullet_benchmark benchmark.cpp ${BULLET_LIBRARIES})
if(NOT BP_BUILD_TESTS)
    return()
endif()

bp_add_bullet_program(test_bullet test.cpp ${BULLET_LIBRARIES})
bp_test_example(bullet test_bullet)

# Debian also ships Bullet in double precision.
find_library(BP_BULLET_DYNAMICS_DOUBLE BulletDynamics-float64)
find_library(BP_BULLET_COLLISION_DOUBLE BulletCollision-float64)
find_library(BP_BULLET_MATH_DOUBLE LinearMath-float64)
if(BP_BULLET_DYNAMICS_DOUBLE AND BP_BULLET_COLLISION_DOUBLE AND BP_BULLET_MATH_DOUBLE)
    bp_add_bullet_program(test_bullet_double test.cpp
                          ${BP_BULLET_DYNAMICS_DOUBLE} ${BP_BULLET_COLLISION_DOUBLE} ${BP_BULLET_MATH_DOUBLE})
    target_compile_definitions(test_bullet_double PRIVATE BT_USE_DOUBLE_PRECISION)
    set_target_properties(test_bullet_double PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # or linters read it twice
    bp_test_example(bullet_double test_bullet_double)
endif()
