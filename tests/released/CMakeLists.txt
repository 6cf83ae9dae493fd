# What each release promises to keep working. 1.0/README.md describes the files.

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

# The caller is linked to the shared libraries, which shows that they export what it calls.
set(libraries moodflock_scene moodflock_learn moodflock_core)
if(TARGET moodflock_core_shared)
    list(TRANSFORM libraries APPEND _shared)
endif()
file(GLOB caller CONFIGURE_DEPENDS 1.0/caller/*.c)
moodflock_released_test(released_caller ${caller})
target_link_libraries(test_released_caller PRIVATE ${libraries})

moodflock_harnessed_test(released_files 1.0/test_files.c)
moodflock_harnessed_test(released_programs 1.0/test_programs.c)
target_compile_definitions(test_released_programs PRIVATE HAS_WINDOW=$<BOOL:${MOODFLOCK_WINDOW}>)
target_link_libraries(test_released_programs PRIVATE found::jansson)
moodflock_harnessed_test(released_records 1.0/test_records.c)
