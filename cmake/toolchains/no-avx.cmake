# An ordinary x86-64 build, with tests run by QEMU on a CPU that has no AVX, BMI or POPCNT and faults on them.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-x86_64 -cpu qemu64)
