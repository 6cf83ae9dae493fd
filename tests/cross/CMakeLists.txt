# The core and its hash tests for another system: see tools/cross-check.
cmake_minimum_required(VERSION 3.21)
project(MoodflockCross C)

set(MOODFLOCK_INSTALL ON)
add_subdirectory(../.. moodflock)
set(PROJECT_SOURCE_DIR ${Moodflock_SOURCE_DIR})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${Moodflock_BINARY_DIR}/bin)

moodflock_kernels(wide 16 -Wno-psabi)
set(tests ${CMAKE_SOURCE_DIR}/..)
add_library(harness STATIC ${tests}/harness/check.c ${tests}/harness/host.c ${tests}/harness/roles.c
    ${tests}/harness/solids.c ${tests}/harness/worlds.c $<TARGET_OBJECTS:moodflock_kernels_wide>)
moodflock_internal(harness)
target_include_directories(harness PUBLIC ${tests} ${CMAKE_SOURCE_DIR})
target_compile_definitions(harness PUBLIC LIGHTER=5)
target_link_libraries(harness PUBLIC moodflock::core)

foreach(name determinism snapshots replays)
    add_executable(test_${name} ${tests}/core/test_${name}.c)
    moodflock_internal(test_${name})
    target_link_libraries(test_${name} PRIVATE harness)
endforeach()

add_executable(play play.c)
moodflock_target(play)
target_link_libraries(play PRIVATE moodflock_core_shared)
