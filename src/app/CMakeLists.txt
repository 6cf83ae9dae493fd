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
        gui/canvas.c gui/capture.c gui/font.c gui/frontend.c gui/gif_recorder.c gui/image.c
        gui/menu.c gui/outputs.c gui/picture.c gui/recorder.c gui/text_field.c gui/widgets.c
        gui/window.c
        games/best_scores.c games/keys.c games/runner.c games/runner_view.c games/screens.c
        games/sound.c games/left_alone/guard_view.c games/left_alone/light.c games/left_alone/view.c
        games/shooting_bird/view.c
        workbench/commands.c workbench/gif_export.c workbench/help.c workbench/input.c
        workbench/layout.c workbench/menu_bar.c workbench/play_actions.c workbench/scene_actions.c
        workbench/view_actions.c workbench/workbench.c)
    set(model defaults.c dependent_keys.c document.c document_file.c edit.c figures.c grammar.c
        history.c json_pointer.c outline.c overrides.c picking.c plot_history.c properties.c
        property_rows.c recent_scenes.c references.c scene_items.c scene_json.c selection.c
        selection_edits.c simulation.c story.c tiles.c)
    set(render agents.c backdrop.c camera_control.c figure_overlay.c level.c obstacles.c places.c
        point_cloud.c role_overlay.c view.c world.c)
    set(panels add_menus.c decision_map.c dialog.c editor.c file_list.c inspector.c outline_panel.c
        plots.c property_input.c property_panel.c scene_list.c squad_tool.c status_bar.c
        story_panel.c timeline.c toolbar.c zone_tool.c)
    foreach(folder model render panels)
        list(TRANSFORM ${folder} PREPEND workbench/${folder}/)
        target_sources(moodflock_app PRIVATE ${${folder}})
    endforeach()
    moodflock_internal(moodflock_app)
    target_include_directories(moodflock_app SYSTEM PRIVATE ${MOODFLOCK_stb_INCLUDE})
    target_link_libraries(moodflock_app PUBLIC moodflock_cli moodflock_games SDL2::SDL2
        found::jansson PRIVATE found::ttf found::fontconfig found::png found::gif)
    moodflock_program(moodflock main.c)
    target_link_libraries(moodflock PRIVATE moodflock_app)
endif()
