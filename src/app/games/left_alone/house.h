/* A floor plan: rectangular rooms that fill the world, with doors and furniture. */
#ifndef MF_APP_GAMES_LEFT_ALONE_HOUSE_H
#define MF_APP_GAMES_LEFT_ALONE_HOUSE_H

#include "app/games/game.h"

#define HOUSE_WIDTH 1080
#define HOUSE_HEIGHT 720

/* Walls block this layer and furniture does not, so a ray on it goes as far as light does. */
#define HOUSE_LIGHT_LAYER 1

typedef struct house_room {
    const char *name, *about;
    float corners[4]; /* left, top, right, bottom */
} house_room;

typedef struct house_plan {
    const house_room *rooms;
    int room_count;          /* at most 32 */
    const float (*doors)[2]; /* the middle of each doorway */
    int door_count;
    const float (*furniture)[4]; /* left, top, right, bottom; it is low enough to see over */
    int furniture_count;
    const float (*screens)[4]; /* posts and shelves, which also block sight and light */
    int screen_count;
} house_plan;

/* Adds the walls, the furniture and the screens. */
mf_status house_build(game *g, const house_plan *plan, mf_error *error);

int house_room_at(const house_plan *plan, const float at[2]);

#endif
