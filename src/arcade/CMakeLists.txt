add_library(moodflock_arcade STATIC arcade.c arcade_view.c house_view.c meadow_view.c sound.c)
moodflock_internal(moodflock_arcade)
target_link_libraries(moodflock_arcade PUBLIC moodflock_games moodflock_screen)
