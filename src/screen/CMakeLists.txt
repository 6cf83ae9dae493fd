# Drawing, widgets and pictures, which scenes and games share.
add_library(moodflock_screen STATIC
    canvas.c film.c font.c palette.c picture.c screen.c sitting.c widgets.c)
moodflock_internal(moodflock_screen)
target_link_libraries(moodflock_screen PUBLIC moodflock_cli SDL2::SDL2
    PRIVATE found::ttf found::fontconfig found::png found::gif)
