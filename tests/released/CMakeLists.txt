# What each release promises to keep working. 1.0/README.md says how to add a release.

include(layout.cmake)

# Tests are built beside the others, where they find the bundle.
function(moodflock_released_test name)
    add_executable(test_${name} ${ARGN})
    moodflock_target(test_${name})
    set_target_properties(test_${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(test_${name} PRIVATE found::cmocka)
    add_dependencies(test_${name} moodflock_bundle)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
    file(MAKE_DIRECTORY ${folder})
    add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${folder})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 LABELS released)
endfunction()

function(moodflock_harnessed_test name)
    moodflock_released_test(${name} ${ARGN})
    target_include_directories(test_${name} PRIVATE
        ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/core)
    target_link_libraries(test_${name} PRIVATE moodflock_harness)
endfunction()

set(static moodflock_scene moodflock_learn moodflock_core)
set(shared ${static})
if(TARGET moodflock_core_shared)
    list(TRANSFORM shared APPEND _shared)
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        moodflock_harnessed_test(released_symbols test_symbols.c)
        target_compile_definitions(test_released_symbols PRIVATE
            NM="${CMAKE_NM}" LIB_DIR="$<TARGET_FILE_DIR:moodflock_core_shared>")
        add_dependencies(test_released_symbols ${shared})
    endif()
endif()

function(moodflock_release release)
    set(name released_${release})
    set(kept ${CMAKE_CURRENT_SOURCE_DIR}/${release}/include)

    # The caller as it was compiled then, and as it compiles now.
    file(GLOB caller CONFIGURE_DEPENDS ${release}/caller/*.c)
    moodflock_released_test(${name}_binary ${caller})
    target_include_directories(test_${name}_binary BEFORE PRIVATE ${kept})
    target_link_libraries(test_${name}_binary PRIVATE ${shared})
    moodflock_released_test(${name}_source ${caller})
    target_link_libraries(test_${name}_source PRIVATE ${static})

    set(lists ${CMAKE_CURRENT_BINARY_DIR}/${name}_layout)
    moodflock_list_layout(${kept} ${lists})
    moodflock_harnessed_test(${name}_layout test_layout.c)
    foreach(side kept live)
        add_library(${name}_${side} OBJECT layout.c)
        moodflock_target(${name}_${side})
        target_include_directories(${name}_${side} SYSTEM PRIVATE ${lists})
        target_compile_definitions(${name}_${side} PRIVATE FACTS=${side}_facts)
        target_link_libraries(test_${name}_layout PRIVATE ${name}_${side})
    endforeach()
    target_include_directories(${name}_kept BEFORE PRIVATE ${kept})

    moodflock_harnessed_test(${name}_files ${release}/test_files.c)
    moodflock_harnessed_test(${name}_programs ${release}/test_programs.c)
    target_compile_definitions(test_${name}_programs PRIVATE
        HAS_WINDOW=$<BOOL:${MOODFLOCK_WINDOW}>)
    target_link_libraries(test_${name}_programs PRIVATE found::jansson)
endfunction()

moodflock_release(1.0)
