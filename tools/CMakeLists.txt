include_directories(${CMAKE_CURRENT_SOURCE_DIR})

moodflock_program(moodflock-sim
    sim/main.c sim/result_json.c sim/simulate.c sim/batch_run.c
    sim/sweep.c sim/density_map.c sim/density_picture.c sim/pedpy.c)
target_link_libraries(moodflock-sim PRIVATE found::jansson)
moodflock_program(moodflock-train
    train/main.c train/advice.c train/commands.c train/fit.c train/rounding.c train/inputs.c
    train/report.c train/cross_validation.c train/report_json.c train/report_page.c train/charts.c
    train/slices.c)
target_link_libraries(moodflock-train PRIVATE found::jansson)
moodflock_program(moodflock-bench
    bench/main.c bench/battle.c bench/horde.c bench/learned.c
    bench/level.c bench/plain.c bench/push_apart.c bench/routes.c
    bench/trial.c bench/workloads.c)
target_link_libraries(moodflock-bench PRIVATE found::jansson)

# The benchmark runs Recast and Detour beside Moodflock where they are installed.
find_path(MOODFLOCK_recast_INCLUDE Recast.h PATH_SUFFIXES recastnavigation)
find_library(MOODFLOCK_recast_LIBRARY Recast)
find_library(MOODFLOCK_detour_LIBRARY Detour)
find_library(MOODFLOCK_crowd_LIBRARY DetourCrowd)
if(MOODFLOCK_DETOUR AND MOODFLOCK_recast_INCLUDE AND MOODFLOCK_recast_LIBRARY
   AND MOODFLOCK_detour_LIBRARY AND NOT MOODFLOCK_SANITIZE)
    include(CheckLanguage)
    check_language(CXX)
endif()
if(MOODFLOCK_DETOUR AND CMAKE_CXX_COMPILER AND MOODFLOCK_detour_LIBRARY AND NOT MOODFLOCK_SANITIZE)
    enable_language(CXX)
    add_library(moodflock_detour OBJECT bench/detour.cpp)
    target_compile_features(moodflock_detour PRIVATE cxx_std_14)
    target_compile_options(moodflock_detour PRIVATE
        -Wall -Wextra -Wconversion $<$<BOOL:${MOODFLOCK_STRICT}>:-Werror>)
    target_include_directories(moodflock_detour PRIVATE ${PROJECT_SOURCE_DIR}/src/include)
    target_include_directories(moodflock_detour SYSTEM PRIVATE ${MOODFLOCK_recast_INCLUDE})
    target_compile_definitions(moodflock-bench PRIVATE MF_HAS_DETOUR)
    target_link_libraries(moodflock-bench PRIVATE
        moodflock_detour ${MOODFLOCK_crowd_LIBRARY} ${MOODFLOCK_recast_LIBRARY} ${MOODFLOCK_detour_LIBRARY})
endif()

# The C side of tools/bench-bindings, which links it. It is compiled here to be checked.
add_library(bench_frame OBJECT bench/frame.c)
moodflock_target(bench_frame)
