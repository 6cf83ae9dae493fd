/* Builds the obstacles of a floor plan, and finds the room that a point is in. */
#include "app/games/left_alone/house.h"

#define HALF_DOOR 24.0F

/* Adds a room's right or bottom wall, with gaps for doors. It runs along `axis`, at `across`. */
static mf_status build_side(game *g, const house_plan *plan, int axis, float across, float from,
                            float to, mf_error *error)
{
    while (from < to) {
        float end = to;
        for (int d = 0; d < plan->door_count; d++)
            if (plan->doors[d][1 - axis] == across && plan->doors[d][axis] > from &&
                plan->doors[d][axis] - HALF_DOOR < end)
                end = plan->doors[d][axis] - HALF_DOOR;
        float wall[4];
        wall[axis] = from;
        wall[2 + axis] = end;
        wall[1 - axis] = wall[3 - axis] = across;
        GAME_TRY(game_add_obstacle(g, MF_SHAPE_WALL, wall, 0, MF_ALL_LAYERS, MF_ALL_LAYERS, error));
        from = end + 2 * HALF_DOOR;
    }
    return MF_OK;
}

mf_status house_build(game *g, const house_plan *plan, mf_error *error)
{
    for (const house_room *room = plan->rooms; room < plan->rooms + plan->room_count; room++) {
        const float *c = room->corners;
        if (c[2] < HOUSE_WIDTH)
            GAME_TRY(build_side(g, plan, 1, c[2], c[1], c[3], error));
        if (c[3] < HOUSE_HEIGHT)
            GAME_TRY(build_side(g, plan, 0, c[3], c[0], c[2], error));
    }
    for (int f = 0; f < plan->furniture_count; f++)
        GAME_TRY(game_add_obstacle(g, MF_SHAPE_RECTANGLE, plan->furniture[f], 0,
                                   MF_ALL_LAYERS & ~(1 << HOUSE_LIGHT_LAYER), 0, error));
    for (int s = 0; s < plan->screen_count; s++)
        GAME_TRY(game_add_obstacle(g, MF_SHAPE_RECTANGLE, plan->screens[s], 0, MF_ALL_LAYERS,
                                   MF_ALL_LAYERS, error));
    return MF_OK;
}

int house_room_at(const house_plan *plan, const float at[2])
{
    int room = 0;
    for (; room < plan->room_count - 1; room++) {
        const float *c = plan->rooms[room].corners;
        if (at[0] >= c[0] && at[1] >= c[1] && at[0] <= c[2] && at[1] <= c[3])
            break;
    }
    return room;
}
