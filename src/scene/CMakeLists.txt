add_library(moodflock_scene STATIC
    build.c csv.c edit.c emotions.c json.c keys.c obstacles.c predictors.c roles.c scene.c
    layout.c matching.c snapshot_files.c script.c spans.c splice.c warnings.c write.c)
add_library(moodflock::scene ALIAS moodflock_scene)
moodflock_internal(moodflock_scene)
target_link_libraries(moodflock_scene PUBLIC moodflock_core PRIVATE moodflock_support found::jansson)
