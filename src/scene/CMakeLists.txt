add_library(moodflock_scene STATIC
    build.c csv.c edit.c emotions.c json.c keys.c obstacles.c places.c predictors.c roles.c scene.c
    layout.c matching.c snapshot_files.c script.c sides.c spans.c splice.c warnings.c write.c
    levels/boxes.c levels/legend.c levels/level.c levels/shapes.c levels/text_map.c
    levels/tiled_data.c levels/tiled_file.c levels/tiled_map.c levels/tiled_object.c
    levels/tiled_outline.c levels/tiled_place.c levels/tiled_tileset.c levels/tiled_xml.c
    levels/trapezoids.c)
add_library(moodflock::scene ALIAS moodflock_scene)
moodflock_internal(moodflock_scene)
target_link_libraries(moodflock_scene PUBLIC moodflock_core
    PRIVATE moodflock_support found::jansson found::expat found::zlib found::zstd)
