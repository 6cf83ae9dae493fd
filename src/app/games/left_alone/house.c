/* The floor plan of the house, and the obstacles that are built from it. */
#include "app/games/left_alone/house.h"

#define HALF_DOOR 24.0F

/* clang-format off */
const house_room house_rooms[HOUSE_ROOMS] = {
    {"Manju", "Her maids slept here, with two beds and one cupboard between them.",
     {0, 0, 270, 160}},
    {"Anjong", "Meals were taken here, beside a case of swords, spears and rencong.",
     {270, 0, 840, 160}},
    {"Mon", "The well stands four meters high, so that no soldier could poison it.",
     {840, 0, 1080, 160}},
    {"Seuramoe Likot, left", "A back veranda for women guests, hung with colonial-era photographs.",
     {0, 160, 540, 310}},
    {"Seuramoe Likot, right", "At this table she and her commanders laid their plans.",
     {540, 160, 1080, 310}},
    {"Kama Inong", "The women of the household shared this room; its bed has no net.",
     {0, 310, 330, 470}},
    {"Left passage", "It joins the two verandas to the women's room.",
     {330, 310, 540, 470}},
    {"Right passage", "It joins the two verandas to her own room.",
     {540, 310, 750, 470}},
    {"Cut Nyak Dhien's room", "Five nets hang over her bed; each color meant something to Aceh's nobles.",
     {750, 310, 1080, 470}},
    {"Seuramoe Keu, left", "A front veranda, where photographs tell of the fight against the Dutch.",
     {0, 470, 540, 620}},
    {"Seuramoe Keu, right", "Men who came to call were given a chair here.",
     {540, 470, 1080, 620}},
    {"Seulasa", "This gallery leads from the main stairs to the front verandas.",
     {0, 620, 840, 720}},
    {"Reunyeun", "The main stairs: the way in, and the way out.",
     {840, 620, 1080, 720}},
};

const float house_doors[HOUSE_DOORS][2] = {
    {270, 90}, {840, 90}, {390, 160}, {720, 160}, {540, 235}, {435, 310}, {645, 310}, {330, 390},
    {750, 390}, {435, 470}, {645, 470}, {540, 545}, {200, 620}, {720, 620}, {840, 670}, {110, 310},
    {990, 160},
};

const float house_furniture[HOUSE_FURNITURE][4] = {
    {25, 22, 105, 56}, {25, 104, 105, 138}, {480, 62, 630, 100}, {940, 50, 985, 95},
    {800, 215, 920, 255}, {200, 220, 300, 245}, {25, 400, 125, 445}, {190, 335, 260, 355},
    {935, 350, 1050, 420}, {300, 535, 380, 558}, {820, 525, 850, 555}, {890, 525, 920, 555},
    {960, 525, 990, 555},
};
/* clang-format on */

/* Adds a room's right or bottom wall, with gaps for doors. It runs along `axis`, at `across`. */
static mf_status build_side(game *g, int axis, float across, float from, float to, mf_error *error)
{
    while (from < to) {
        float end = to;
        for (int d = 0; d < HOUSE_DOORS; d++)
            if (house_doors[d][1 - axis] == across && house_doors[d][axis] > from &&
                house_doors[d][axis] - HALF_DOOR < end)
                end = house_doors[d][axis] - HALF_DOOR;
        float wall[4];
        wall[axis] = from;
        wall[2 + axis] = end;
        wall[1 - axis] = wall[3 - axis] = across;
        GAME_TRY(game_add_obstacle(g, MF_SHAPE_WALL, wall, 0, MF_ALL_LAYERS, MF_ALL_LAYERS, error));
        from = end + 2 * HALF_DOOR;
    }
    return MF_OK;
}

mf_status house_build(game *g, mf_error *error)
{
    for (const house_room *room = house_rooms; room < house_rooms + HOUSE_ROOMS; room++) {
        const float *c = room->corners;
        if (c[2] < HOUSE_WIDTH)
            GAME_TRY(build_side(g, 1, c[2], c[1], c[3], error));
        if (c[3] < HOUSE_HEIGHT)
            GAME_TRY(build_side(g, 0, c[3], c[0], c[2], error));
    }
    for (int f = 0; f < HOUSE_FURNITURE; f++)
        GAME_TRY(game_add_obstacle(g, MF_SHAPE_RECTANGLE, house_furniture[f], 0,
                                   MF_ALL_LAYERS & ~(1 << HOUSE_LIGHT_LAYER), 0, error));
    return MF_OK;
}

int house_room_at(const float at[2])
{
    int room = 0;
    while (room < HOUSE_ROOMS - 1 &&
           (at[0] > house_rooms[room].corners[2] || at[1] > house_rooms[room].corners[3]))
        room++;
    return room;
}
