include_directories(${CMAKE_CURRENT_SOURCE_DIR})

moodflock_program(moodflock-sim
    sim/main.c sim/result_json.c sim/schema.c sim/simulate.c sim/batch_run.c
    sim/sweep.c)
target_link_libraries(moodflock-sim PRIVATE found::jansson)
moodflock_program(moodflock-train
    train/main.c train/advice.c train/commands.c train/fit.c train/rounding.c train/inputs.c
    train/report.c train/cross_validation.c train/report_json.c train/report_page.c train/charts.c)
target_link_libraries(moodflock-train PRIVATE found::jansson)
moodflock_program(moodflock-bench bench/main.c bench/plain.c bench/trial.c bench/workloads.c)
