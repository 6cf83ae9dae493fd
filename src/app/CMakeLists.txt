moodflock_program(moodflock
    main.c canvas.c font.c picture.c screen.c sitting.c
    badges.c ground.c hud.c input.c play.c scenery.c specks.c
    arcade.c arcade_view.c house_view.c meadow_view.c sound.c)
target_link_libraries(moodflock PRIVATE
    moodflock_games SDL2::SDL2 found::ttf found::fontconfig found::png)
