# Linux on 32-bit x86 with musl, from the Zig on the PATH, which holds a recent Clang.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR i686)
set(CMAKE_C_COMPILER zig cc -target x86-linux-musl)
set(CMAKE_AR ar CACHE FILEPATH "")
set(CMAKE_RANLIB ranlib CACHE FILEPATH "")
set(CMAKE_CROSSCOMPILING_EMULATOR env) # a 64-bit kernel runs them
