add_library(moodflock_cli STATIC common/cli.c common/models.c common/progress.c common/run.c)
moodflock_internal(moodflock_cli)
target_include_directories(moodflock_cli PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(moodflock_cli
    PUBLIC moodflock_scene moodflock_learn moodflock_files PRIVATE found::popt)
add_dependencies(moodflock_cli moodflock_bundle)

function(moodflock_program name)
    add_executable(${name} ${ARGN})
    moodflock_internal(${name})
    target_link_libraries(${name} PRIVATE moodflock_cli)
endfunction()

moodflock_program(moodflock-sim
    sim/main.c sim/line.c sim/schema.c sim/simulate.c sim/study.c
    sim/sweep.c)
target_link_libraries(moodflock-sim PRIVATE found::jansson)
moodflock_program(moodflock-train
    train/main.c train/advice.c train/commands.c train/fit.c train/flock.c train/inputs.c
    train/report.c train/study.c train/report_json.c train/report_page.c train/charts.c)
target_link_libraries(moodflock-train PRIVATE found::jansson)
moodflock_program(moodflock-bench bench/main.c bench/plain.c bench/trial.c bench/workloads.c)
