# Installs the libraries, the headers, a CMake package and broadphase.pc. The installed tree can be moved.
include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/broadphase")

install(TARGETS ${BP_TARGETS} EXPORT broadphase)
install(DIRECTORY include/bp TYPE INCLUDE)
install(DIRECTORY src/bindings/bullet/ TYPE INCLUDE)
install(FILES cmake/cglm-LICENSE.txt DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/broadphase")
install(EXPORT broadphase NAMESPACE broadphase:: FILE broadphase-targets.cmake DESTINATION "${package_dir}")
write_basic_package_version_file(broadphase-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/broadphase-config.cmake "${PROJECT_BINARY_DIR}/broadphase-config-version.cmake"
        DESTINATION "${package_dir}")

# pkg-config finds the prefix from the file's own place.
set(pc_dir "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY "${pc_dir}" OUTPUT_VARIABLE pc_prefix)
string(REGEX REPLACE "/$" "" pc_prefix "${pc_prefix}")
set(pc_prefix "\${pcfiledir}/${pc_prefix}")
if(CMAKE_INSTALL_PREFIX MATCHES "^/usr/?$") # spelt out, or pkgconf would emit -I and -L for the system's own folders
    set(pc_prefix /usr)
endif()
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE pc_libdir)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}"
           OUTPUT_VARIABLE pc_includedir)
list(JOIN BP_SYSTEM_LIBRARIES " " pc_private_libraries)
set(pc_libraries -lbroadphase)
if(NOT TARGET broadphase)
    set(pc_libraries "-l${BP_STATIC_NAME} ${pc_private_libraries}")
endif()
configure_file(cmake/broadphase.pc.in broadphase.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/broadphase.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
