# What the window shows and changes, with no SDL.
add_library(moodflock_play STATIC
    actions.c dial_pages.c dials.c document.c document_file.c finding.c history.c overrides.c
    play.c scene_json.c things.c traces.c)
moodflock_internal(moodflock_play)
target_link_libraries(moodflock_play PUBLIC moodflock_cli moodflock_recorder found::jansson)
