find_package(Bullet QUIET)
if(NOT BULLET_FOUND)
    message(STATUS "Skipping the tests of the Bullet adapter: they need Bullet (Debian, Ubuntu: libbullet-dev)")
    return()
endif()

function(bp_add_bullet_tests suffix)
    foreach(part adapter proxies)
        set(name test_bullet_${part}${suffix})
        bp_add_test(${name} test_${part}.cpp "" broadphase::broadphase Threads::Threads ${ARGN})
        set_target_properties(${name} PROPERTIES CXX_STANDARD 11)
        target_include_directories(${name} SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
        if(suffix STREQUAL _double)
            target_compile_definitions(${name} PRIVATE BT_USE_DOUBLE_PRECISION)
            set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # or linters read it twice
        endif()
    endforeach()
endfunction()

bp_add_bullet_tests("" ${BULLET_LIBRARIES})
target_compile_options(test_bullet_proxies PRIVATE -ffast-math)

# Debian also ships Bullet in double precision.
find_library(BP_BULLET_DYNAMICS_DOUBLE BulletDynamics-float64)
find_library(BP_BULLET_COLLISION_DOUBLE BulletCollision-float64)
find_library(BP_BULLET_MATH_DOUBLE LinearMath-float64)
if(BP_BULLET_DYNAMICS_DOUBLE AND BP_BULLET_COLLISION_DOUBLE AND BP_BULLET_MATH_DOUBLE)
    bp_add_bullet_tests(_double ${BP_BULLET_DYNAMICS_DOUBLE} ${BP_BULLET_COLLISION_DOUBLE} ${BP_BULLET_MATH_DOUBLE})
endif()
