cmake_minimum_required(VERSION 3.21)

file(STRINGS src/include/moodflock/base.h version_line REGEX "define MF_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(Moodflock VERSION ${version} LANGUAGES C
        DESCRIPTION "Crowds of game characters that move by how they feel")

include(CMakeDependentOption)
option(MOODFLOCK_CORE_ONLY "Build only the core, which needs no other library" OFF)
option(MOODFLOCK_STRICT "Treat compiler warnings as errors" OFF)
cmake_dependent_option(MOODFLOCK_WINDOW "Build the window" ON "NOT MOODFLOCK_CORE_ONLY" OFF)
find_library(MOODFLOCK_cmocka_LIBRARY cmocka)
set(can_test OFF)
if(PROJECT_IS_TOP_LEVEL AND MOODFLOCK_cmocka_LIBRARY)
    set(can_test ON)
endif()
cmake_dependent_option(MOODFLOCK_TESTS "Build the tests" ${can_test} "NOT MOODFLOCK_CORE_ONLY" OFF)
set(MOODFLOCK_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(tools/cmake/flags.cmake)
add_subdirectory(src/core)

if(NOT MOODFLOCK_CORE_ONLY)
    include(tools/cmake/libraries.cmake)
    include(tools/cmake/bundle.cmake)
    add_subdirectory(src/files)
    add_subdirectory(src/scene)
    add_subdirectory(src/learn)
    add_subdirectory(tools)
endif()
