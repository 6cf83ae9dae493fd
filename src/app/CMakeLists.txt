moodflock_program(moodflock
    badges.c canvas.c font.c ground.c hud.c input.c main.c picture.c play.c scenery.c screen.c)
target_link_libraries(moodflock PRIVATE SDL2::SDL2 found::ttf found::fontconfig found::png)
