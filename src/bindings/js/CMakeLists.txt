# The library and native/ as one WebAssembly module without Emscripten's JavaScript. `npm run build` runs this.
cmake_minimum_required(VERSION 3.21)
project(broadphase_js LANGUAGES C)

# Every engine that has the 128-bit vectors has the other extensions. With SSE2 the library's baseline is vectors too.
add_compile_options(-msimd128 -msse2 -mnontrapping-fptoint -msign-ext -flto)
# Emscripten would inline only what is forced, which makes most calls a third slower.
add_compile_options(-finline-functions)
include_directories(BEFORE SYSTEM native)
# The module has one thread.
add_compile_definitions(_Thread_local=)
set(BP_INSTALL OFF)
add_subdirectory(../../.. library)

function(set_on_library_files pattern property)
    get_target_property(files broadphase_static SOURCES)
    list(FILTER files INCLUDE REGEX "/(${pattern})\\.c$")
    set_property(SOURCE ${files} TARGET_DIRECTORY broadphase_static APPEND PROPERTY ${property} ${ARGN})
endfunction()

# The package never asks for the plain kernel, which would be a third of the module.
set_on_library_files("kernels/dispatch" COMPILE_DEFINITIONS bp_kernel_plain=bp_kernel_simd128)
set_on_library_files("kernels/(plain|sse2|avx2|avx512|neon)" HEADER_FILE_ONLY ON)

# The build type optimises for size. These need their short loops unrolled: without that, the benchmark's searches take
# a third longer, and building a map's index a fifth. Unrolling the long ones gains nothing.
set(unrolling -mllvm -unroll-runtime=false -mllvm -unroll-allow-partial=false)
set_on_library_files("kernels/simd128" COMPILE_OPTIONS -O2 ${unrolling} -fno-vectorize -fno-slp-vectorize)
set_on_library_files("sort/ids|tree/(build|curve|node|refit|stretch)|world/layer" COMPILE_OPTIONS -O2 ${unrolling})

# What runs seldom, or only passes work on, also does without forced inlining.
set(cold base/.* octgrid.* pairs.* sap.* "neighbors/(batch|images|lists|period|result|structure)" "query/short_.*"
    "sweep/(divide|fallback|plan|search|tags)" "tree/(choose|fit_mapping|graft|mapping|metric|repair|wear)"
    "world/(capacity|index|policy|read|renumber|rules|slot_memory|slot_renumbering|sleep|world)")
list(JOIN cold "|" cold)
set_on_library_files("${cold}" COMPILE_OPTIONS -Oz -Dalways_inline=)

# The module exports what src/native.ts declares.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/native.ts)
file(READ src/native.ts declarations)
string(REGEX MATCHALL "\n  (bp|glue)_[a-z_]+" exports "${declarations}")
list(TRANSFORM exports REPLACE "\n  " "_")
list(JOIN exports "," exports)

add_executable(module native/glue.c native/bytes.c)
# Calls of memcpy appear only after link-time optimisation.
set_source_files_properties(native/bytes.c PROPERTIES COMPILE_OPTIONS "-fno-lto;-fno-builtin;-mbulk-memory")
bp_add_warnings(module)
target_link_libraries(module PRIVATE broadphase::broadphase_static)
set_target_properties(module PROPERTIES OUTPUT_NAME broadphase SUFFIX .wasm)
# Up to 2 GB, every address is positive as the signed number that JavaScript receives.
list(JOIN unrolling "," unrolling)
target_link_options(module PRIVATE -Oz -Wl,${unrolling} --no-entry -sSTANDALONE_WASM -sWASM_BIGINT
                    -sEXPORTED_FUNCTIONS=_malloc,_free,${exports}
                    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=1MB -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=256KB)

add_executable(unpacker native/unpack.c)
bp_add_warnings(unpacker)
set_target_properties(unpacker PROPERTIES SUFFIX .wasm)
target_link_options(unpacker PRIVATE --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=_unpack
                    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=128KB -sTOTAL_STACK=1KB)
