# The library and glue.c as one WebAssembly module without Emscripten's JavaScript. `npm run build` runs this.
cmake_minimum_required(VERSION 3.21)
project(broadphase_js LANGUAGES C)

# Every engine that has the 128-bit vectors has the other three.
add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext)
# The module has one thread, and with bulk memory Clang 14 would want atomics for a thread's own variable.
add_compile_definitions(_Thread_local=)
set(BP_INSTALL OFF)
add_subdirectory(../../.. library)
# The package never asks for the plain kernel, which would be a third of the module.
set_property(SOURCE ../../simd/dispatch.c TARGET_DIRECTORY broadphase_static
             APPEND PROPERTY COMPILE_DEFINITIONS bp_kernel_plain=bp_kernel_simd128)

# The module exports what src/native.ts declares.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/native.ts)
file(READ src/native.ts declarations)
string(REGEX MATCHALL "\n  (bp|glue)_[a-z_]+" exports "${declarations}")
list(TRANSFORM exports REPLACE "\n  " "_")
list(JOIN exports "," exports)

add_executable(module glue.c)
bp_add_warnings(module)
target_link_libraries(module PRIVATE broadphase::broadphase_static)
set_target_properties(module PROPERTIES OUTPUT_NAME broadphase SUFFIX .wasm)
# Up to 2 GB, every address is positive as the signed number that JavaScript receives.
target_link_options(module PRIVATE --no-entry -sSTANDALONE_WASM -sWASM_BIGINT
                    -sEXPORTED_FUNCTIONS=_malloc,_free,${exports}
                    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=1MB -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=256KB)
