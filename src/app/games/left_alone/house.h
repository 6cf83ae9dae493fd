/* The house of Cut Nyak Dhien in Lampisang, Aceh, which is now a museum. The rooms and what they
 * hold are as Hassan, Faisal and Arif list them. The plan is our own, and not that of the real
 * house. */
#ifndef MF_APP_GAMES_LEFT_ALONE_HOUSE_H
#define MF_APP_GAMES_LEFT_ALONE_HOUSE_H

#include "app/games/game.h"

#define HOUSE_WIDTH 1080
#define HOUSE_HEIGHT 720
#define HOUSE_ROOMS 13
#define HOUSE_DOORS 17
#define HOUSE_FURNITURE 13

/* Walls block this layer and furniture does not, so a ray on it goes as far as light does. */
#define HOUSE_LIGHT_LAYER 1

typedef struct house_room {
    const char *name, *about;
    float corners[4]; /* left, top, right, bottom */
} house_room;

extern const house_room house_rooms[HOUSE_ROOMS];
extern const float house_doors[HOUSE_DOORS][2];         /* the middle of each doorway */
extern const float house_furniture[HOUSE_FURNITURE][4]; /* left, top, right, bottom */

/* Adds the walls and the furniture. */
mf_status house_build(game *g, mf_error *error);

int house_room_at(const float at[2]);

#endif
