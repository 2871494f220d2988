bp_add_test(test_cpp test_cpp.cpp "" broadphase::broadphase)

bp_add_test(test_cpp_without_exceptions test_cpp.cpp "" broadphase::broadphase)
target_compile_options(test_cpp_without_exceptions PRIVATE -fno-exceptions -fno-rtti -O0) # -O0 is quicker to build
set_target_properties(test_cpp_without_exceptions PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # or linters read it twice

add_library(test_cpp_misuse OBJECT misuse.cpp)
target_link_libraries(test_cpp_misuse PRIVATE broadphase::broadphase)
bp_add_warnings(test_cpp_misuse)
