# The Python package. Its few lines of C need no Python, so they are always built and checked.
add_library(moodflock_python_glue STATIC glue.c)
moodflock_internal(moodflock_python_glue)
target_link_libraries(moodflock_python_glue PUBLIC moodflock_cli)
if(NOT MOODFLOCK_PYTHON)
    return()
endif()

# The target moodflock_python assembles the whole package in python/ of the build folder.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
set(package ${PROJECT_BINARY_DIR}/python/moodflock)
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/include/moodflock/*.h)
add_custom_command(OUTPUT compiled.c
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/generate.py ${CMAKE_C_COMPILER}
        compiled.c ${headers} ${CMAKE_CURRENT_SOURCE_DIR}/glue.h
    DEPENDS generate.py glue.h ${headers} VERBATIM)
Python3_add_library(moodflock_python_module MODULE WITH_SOABI compiled.c)
target_link_libraries(moodflock_python_module PRIVATE moodflock_python_glue)
target_link_options(moodflock_python_module PRIVATE $<$<PLATFORM_ID:Linux>:-Wl,--exclude-libs,ALL>)

# The library looks for its bundle in ../share/moodflock.
set_target_properties(moodflock_python_module PROPERTIES
    OUTPUT_NAME compiled LIBRARY_OUTPUT_DIRECTORY ${package}/_native)
add_custom_target(moodflock_python ALL
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/moodflock ${package}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/data
        ${package}/share/moodflock/data
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/models
        ${package}/share/moodflock/models)
add_dependencies(moodflock_python moodflock_python_module)
