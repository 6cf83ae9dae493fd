# What the programs share: flags, messages, progress, and starting a run.
add_library(moodflock_cli STATIC cli.c models.c progress.c run.c schema.c summary.c)
moodflock_internal(moodflock_cli)
target_link_libraries(moodflock_cli
    PUBLIC moodflock_scene moodflock_learn moodflock_support PRIVATE found::popt found::jansson)
add_dependencies(moodflock_cli moodflock_bundle)

function(moodflock_program name)
    add_executable(${name} ${ARGN})
    moodflock_internal(${name})
    target_link_libraries(${name} PRIVATE moodflock_cli)
endfunction()
