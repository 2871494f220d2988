# Every kernel file is compiled everywhere and guards itself. Only the file of an instruction set gets its flags, so
# the rest of the library runs on any CPU of the architecture.
function(bp_kernel_flags file)
    set(flags ${ARGN})
    if(APPLE AND CMAKE_C_COMPILER_ID MATCHES "Clang")
        list(TRANSFORM flags PREPEND "-Xarch_x86_64 ") # a universal build compiles each file for Arm too
    endif()
    list(JOIN flags " " flags)
    set_source_files_properties(src/kernels/${file} PROPERTIES COMPILE_FLAGS "${flags}")
endfunction()

if(APPLE AND CMAKE_OSX_ARCHITECTURES)
    string(REGEX MATCH "x86_64|ARCHS_STANDARD" BP_TARGETS_X86_64 "${CMAKE_OSX_ARCHITECTURES}")
else()
    bp_check_macros(BP_TARGETS_X86_64 "(defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)")
endif()

if(BP_TARGETS_X86_64)
    if(MSVC)
        set(avx2_flags /arch:AVX2)
        set(avx512_flags /arch:AVX512)
    else()
        set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
        if((MINGW OR CYGWIN) AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
            # GCC on Windows spills wide vectors to a stack that it has not aligned (GCC bug 54412).
            # Link-time optimisation would drop the assembler's flag.
            list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move -fno-lto)
        endif()
        set(avx512_flags ${avx2_flags} -mavx512f -mavx512bw -mavx512dq -mavx512vl)
    endif()
    if(BP_EMULATE_AVX512)
        set(avx512_flags ${avx2_flags} -Wno-psabi)
        set_source_files_properties(src/kernels/avx512.c src/kernels/dispatch.c
                                    PROPERTIES COMPILE_DEFINITIONS BP_EMULATE_AVX512)
    endif()
    bp_kernel_flags(avx2.c ${avx2_flags})
    bp_kernel_flags(avx512.c ${avx512_flags})
elseif(BP_EMULATE_AVX512)
    message(FATAL_ERROR "BP_EMULATE_AVX512 needs an x86-64 target.")
elseif(EMSCRIPTEN)
    bp_kernel_flags(simd128.c -msimd128)
    bp_kernel_flags(dispatch.c -msimd128)
endif()
