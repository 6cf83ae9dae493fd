# The recorder needs no SDL, so that the play library can use it.
add_library(moodflock_recorder STATIC recorder.c)
moodflock_internal(moodflock_recorder)
target_link_libraries(moodflock_recorder PUBLIC moodflock_core)

# Drawing, widgets and pictures, which scenes and games share.
add_library(moodflock_screen STATIC
    canvas.c capture.c film.c font.c interrupt.c outputs.c palette.c picture.c screen.c sitting.c
    widgets.c)
moodflock_internal(moodflock_screen)
target_link_libraries(moodflock_screen PUBLIC moodflock_cli moodflock_recorder SDL2::SDL2
    PRIVATE found::ttf found::fontconfig found::png found::gif)
