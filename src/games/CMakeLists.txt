# The games' rules. They see the public headers and nothing else of the library.
add_library(moodflock_games STATIC game.c house.c left_alone.c shooting_bird.c)
moodflock_target(moodflock_games)
target_include_directories(moodflock_games PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(moodflock_games PUBLIC moodflock_core)
