# The games' rules need no window, and see only the library's public headers.
add_library(moodflock_games STATIC
    games/game.c games/left_alone/emotions.c games/left_alone/guards.c games/left_alone/house.c
    games/left_alone/levels.c games/left_alone/rules.c games/shooting_bird/levels.c
    games/shooting_bird/rules.c)
moodflock_target(moodflock_games)
target_include_directories(moodflock_games PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(moodflock_games PUBLIC moodflock_core)

if(MOODFLOCK_WINDOW)
    add_library(moodflock_app STATIC
        gui/canvas.c gui/capture.c gui/font.c gui/frontend.c gui/gif_recorder.c gui/outputs.c
        gui/picture.c gui/recorder.c gui/widgets.c gui/window.c
        games/best_scores.c games/keys.c games/runner.c games/runner_view.c games/screens.c
        games/sound.c games/left_alone/guard_view.c games/left_alone/light.c games/left_alone/view.c
        games/shooting_bird/view.c workbench/commands.c workbench/input.c workbench/workbench.c)
    set(model  document.c document_file.c history.c overrides.c picking.c plot_history.c
        properties.c property_pages.c scene_json.c scene_objects.c simulation.c)
    set(render agents.c camera_control.c level.c obstacles.c places.c point_cloud.c role_overlay.c view.c
        world.c)
    set(panels decision_map.c dialog.c editor.c hud.c inspector.c plots.c property_panel.c
        scene_list.c squad_tool.c zone_tool.c)
    foreach(folder model render panels)
        list(TRANSFORM ${folder} PREPEND workbench/${folder}/)
        target_sources(moodflock_app PRIVATE ${${folder}})
    endforeach()
    moodflock_internal(moodflock_app)
    target_link_libraries(moodflock_app PUBLIC moodflock_cli moodflock_games SDL2::SDL2
        found::jansson PRIVATE found::ttf found::fontconfig found::png found::gif)
    moodflock_program(moodflock main.c)
    target_link_libraries(moodflock PRIVATE moodflock_app)
endif()
