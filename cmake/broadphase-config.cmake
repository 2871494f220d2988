include("${CMAKE_CURRENT_LIST_DIR}/broadphase-targets.cmake")

# A package built without the shared library still answers to both names.
if(NOT TARGET broadphase::broadphase)
    add_library(broadphase::broadphase INTERFACE IMPORTED)
    set_target_properties(broadphase::broadphase PROPERTIES INTERFACE_LINK_LIBRARIES broadphase::broadphase_static)
endif()
