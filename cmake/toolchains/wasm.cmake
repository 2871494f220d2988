# WebAssembly, from the Emscripten on the PATH, with tests run by Node.js.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten_root OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
set(CMAKE_CROSSCOMPILING_EMULATOR node)
include("${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake")

# Older Emscripten loads asynchronously with fetch(), which in Node.js 18 and later cannot read a file.
# Linking at -O1 skips the JavaScript minifier, whose modules only Debian's own Node.js finds.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-O1 -sWASM_ASYNC_COMPILATION=0 -sALLOW_MEMORY_GROWTH=1 -sEXIT_RUNTIME=1")
