# The target "amalgamation", which writes amalgamation/broadphase.c, .h and .hpp in the build folder.
find_program(BP_PYTHON NAMES python3 python DOC "Python 3.9 or later, for the amalgamation")
mark_as_advanced(BP_PYTHON)
if(BP_PYTHON)
    set(command "${BP_PYTHON}" -B "${CMAKE_CURRENT_LIST_DIR}/amalgamate/amalgamate.py"
                "${PROJECT_BINARY_DIR}/amalgamation")
else()
    set(command "${CMAKE_COMMAND}" -E echo "The amalgamation needs Python 3.9: install it, or set BP_PYTHON."
                COMMAND "${CMAKE_COMMAND}" -E false)
endif()
add_custom_target(amalgamation COMMAND ${command} VERBATIM)
