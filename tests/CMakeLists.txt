add_library(moodflock_harness STATIC harness/check.c harness/shell.c harness/solids.c
    harness/worlds.c)
moodflock_internal(moodflock_harness)
target_include_directories(moodflock_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(moodflock_harness PUBLIC
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
    LIGHTER=$<IF:$<BOOL:${MOODFLOCK_SANITIZE}>,5,1>)
target_link_libraries(moodflock_harness PUBLIC
    moodflock_scene moodflock_learn moodflock_files found::cmocka)
add_dependencies(moodflock_harness moodflock_bundle)

# Beside bin/, so that tests find the bundle as the programs do.
function(moodflock_test folder name)
    add_executable(test_${name} ${folder}/test_${name}.c ${ARGN})
    moodflock_internal(test_${name})
    set_target_properties(test_${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(test_${name} PRIVATE moodflock_harness)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

# AVX-512's width in the instructions of any processor, for those that lack it.
moodflock_kernels(wide 16 -Wno-psabi)

moodflock_test(core agents)
moodflock_test(core bodies)
moodflock_test(core causes)
moodflock_test(core contagion)
moodflock_test(core determinism $<TARGET_OBJECTS:moodflock_kernels_wide>)
moodflock_test(core edges)
moodflock_test(core emotion)
moodflock_test(core flock)
moodflock_test(core goals)
moodflock_test(core metrics)
moodflock_test(core neighbors)
moodflock_test(core obstacles)
moodflock_test(core settings)
moodflock_test(scene crowds)
moodflock_test(scene csv)
moodflock_test(scene figures)
moodflock_test(scene moods)
moodflock_test(scene scenes)
moodflock_test(learn datasets)
moodflock_test(learn models)
moodflock_test(learn validation)
moodflock_test(programs project)
moodflock_test(programs sim)
moodflock_test(programs train)
moodflock_test(programs report)
moodflock_test(programs paper_report)
target_link_libraries(test_report PRIVATE found::jansson)
target_link_libraries(test_paper_report PRIVATE found::jansson)
set_tests_properties(paper_report PROPERTIES RUN_SERIAL ON)
if(MOODFLOCK_SANITIZE)
    # Its time goes to LIBSVM and FANN, which sanitizers do not see; `report` runs the same code.
    set_tests_properties(paper_report PROPERTIES DISABLED ON)
endif()
if(MOODFLOCK_WINDOW)
    moodflock_test(programs offscreen)
    target_link_libraries(test_offscreen PRIVATE found::png)
    moodflock_test(programs window harness/display.c)
endif()

foreach(example first_flock from_scene)
    add_executable(${example} ${PROJECT_SOURCE_DIR}/docs/examples/${example}.c)
    moodflock_target(${example})
    set_target_properties(${example} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME example_${example} COMMAND ${example})
    set_tests_properties(example_${example} PROPERTIES
        PASS_REGULAR_EXPRESSION "bird [0-9]+ feels (anger|distress|fear|joy)")
endforeach()
target_link_libraries(first_flock PRIVATE moodflock::core)
target_link_libraries(from_scene PRIVATE moodflock::scene moodflock::learn)

# Always compiled, and linked for tools/fuzz.
foreach(reader model scene table)
    if(MOODFLOCK_SANITIZE MATCHES "fuzzer")
        add_executable(fuzz_${reader} fuzz/fuzz_${reader}.c)
        target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz_${reader} OBJECT fuzz/fuzz_${reader}.c)
    endif()
    moodflock_target(fuzz_${reader})
    set_target_properties(fuzz_${reader} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(fuzz_${reader} PRIVATE moodflock::scene moodflock::learn)
endforeach()
