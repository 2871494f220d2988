# Universal macOS binaries, from Clang, LLD and the system headers of the Zig on the PATH. Nothing here can run them.
find_program(BP_ZIG zig REQUIRED NO_CMAKE_FIND_ROOT_PATH)
cmake_path(SET zig_libc NORMALIZE "${BP_ZIG}/../../lib/zig/libc")
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_VERSION 20)
set(CMAKE_OSX_ARCHITECTURES "x86_64;arm64" CACHE STRING "")
set(CMAKE_OSX_SYSROOT "${zig_libc}" CACHE PATH "")
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET x86_64-apple-macos11)
# Clang 14 has no _Float16 on x86, and math.h declares functions with it.
set(CMAKE_C_FLAGS_INIT "-D_Float16=float -nostdlibinc -isystem ${zig_libc}/include/any-macos-any")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -mlinker-version=700 -L${zig_libc}/darwin")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "${CMAKE_EXE_LINKER_FLAGS_INIT}")
