# Flags for everything in this project. Directory scope keeps them out of a parent project.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 17)

include(CheckCSourceCompiles)

function(bp_check_macros result condition)
    set(CMAKE_REQUIRED_QUIET ON)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    check_c_source_compiles("#if !(${condition})\n#error\n#endif\nint main(void) { return 0; }" ${result})
endfunction()

# A parent project's build type is not ours to set, but an empty one should not give it a slow library.
if(MSVC)
    add_compile_options("$<$<CONFIG:>:/O2>")
else()
    add_compile_options("$<$<CONFIG:>:-O3>")
endif()

# Results must be bit-identical everywhere and NaN must stay detectable, whatever flags come before these.
if(MSVC AND CMAKE_C_COMPILER_ID MATCHES "Clang")
    add_compile_options("SHELL:/fp:precise /clang:-ffp-contract=off")
elseif(MSVC)
    add_compile_options(/fp:precise) # src/base/strict_float.h stops it from fusing multiply and add
else()
    add_compile_options("SHELL:-fno-fast-math -fno-math-errno -ffp-contract=off")

    # Linked with fast math, a shared library turns on flush-to-zero in every process that loads it.
    add_link_options("SHELL:-fno-fast-math -fno-unsafe-math-optimizations")
    string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
    if("${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}" MATCHES "-Ofast")
        add_link_options(-O3)
    endif()

    bp_check_macros(BP_TARGETS_X86_32 "defined(__i386__)")
    if(BP_TARGETS_X86_32)
        add_compile_options(-msse2 -mfpmath=sse) # the x87 unit rounds differently
    endif()
    bp_check_macros(BP_CLANG_TARGETS_ARM_32 "defined(__clang__) && defined(__arm__)")
    if(BP_CLANG_TARGETS_ARM_32)
        add_compile_options(-fno-vectorize -fno-slp-vectorize) # 32-bit NEON flushes denormals
    endif()
endif()

# Windows finds a DLL beside the program.
if(WIN32 AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_RUNTIME_OUTPUT_DIRECTORY)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endif()

function(bp_add_warnings target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 $<$<BOOL:${BP_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion $<$<BOOL:${BP_WERROR}>:-Werror>)
    endif()
    if(MINGW) # whose isnan and isfinite are macros that pass a double to their unused float branch
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
endfunction()
