/* The three levels of Shooting Bird. */
#include "app/games/shooting_bird/rules.h"

/* clang-format off */
const bird_level bird_levels[GAME_LEVELS] = {
    {.title = {"The Meadow", "Only the birds that hear a miss attack."},
     .start = {560, 540},
     .tree_count = 7,
     .trees = {{500, 600}, {150, 420}, {850, 440}, {390, 330}, {640, 270}, {250, 650}, {770, 660}},
     .tour = {150, 160, 850, 170, 520, 460},
     .birds = 100, .speed = 105, .half_life = 2},

    {.title = {"The Orchard", "Trees block your shots, and anger spreads from bird to bird."},
     .start = {500, 560},
     .tree_count = 10,
     .trees = {{200, 290}, {400, 290}, {600, 290}, {800, 290}, {300, 460}, {500, 460}, {700, 460},
               {200, 630}, {800, 630}, {500, 690}},
     .tour = {90, 520, 500, 130, 910, 520},
     .birds = 200, .speed = 125, .half_life = 2.5F, .anger_contagion = 0.8F},

    {.title = {"The Heath", "There is little cover, and hawks attack on sight. Shoot them first."},
     .start = {500, 640},
     .tree_count = 3,
     .trees = {{420, 670}, {130, 330}, {860, 300}},
     .tour = {180, 560, 500, 170, 830, 570},
     .birds = 300, .speed = 140, .half_life = 3, .anger_contagion = 0.8F, .hawks = 5},
};
/* clang-format on */
