# The examples, as a project of their own. They use an installed Moodflock, or with
# -DMOODFLOCK_URL=... fetch the core from a git repository.
cmake_minimum_required(VERSION 3.21)
project(MoodflockExamples C)

if(MOODFLOCK_URL)
    include(FetchContent)
    FetchContent_Declare(moodflock GIT_REPOSITORY ${MOODFLOCK_URL} GIT_TAG main)
    FetchContent_MakeAvailable(moodflock)
else()
    find_package(moodflock 1.0 REQUIRED)
endif()

foreach(example battle first_flock rollback)
    add_executable(${example} ${example}.c)
    target_link_libraries(${example} moodflock::core)
endforeach()

find_package(SDL2 CONFIG QUIET)
if(SDL2_FOUND)
    add_executable(sdl_loop sdl_loop.c)
    target_link_libraries(sdl_loop moodflock::core SDL2::SDL2)
endif()

if(TARGET moodflock::scene)
    add_executable(from_scene from_scene.c)
    target_link_libraries(from_scene moodflock::scene moodflock::learn)
endif()
