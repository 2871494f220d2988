# Sets BP_VERSION from the header, so that the number is written once.
set(version_header "${CMAKE_CURRENT_LIST_DIR}/../include/bp/core.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${version_header}")
file(STRINGS "${version_header}" BP_VERSION REGEX "^#define BP_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM BP_VERSION REPLACE "^#define [A-Z_]+ ([0-9]+).*" "\\1")
list(JOIN BP_VERSION "." BP_VERSION)
