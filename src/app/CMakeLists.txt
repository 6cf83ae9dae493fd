add_library(moodflock_app STATIC
    app.c dialog.c input.c keys.c viewpoint.c zoning.c
    badges.c flock.c ground.c scenery.c specks.c
    editor.c help.c hud.c inspector.c picker.c plots.c sliders.c)
moodflock_internal(moodflock_app)
target_link_libraries(moodflock_app PUBLIC moodflock_arcade moodflock_play)

moodflock_program(moodflock main.c)
target_link_libraries(moodflock PRIVATE moodflock_app)
