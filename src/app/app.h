/* The state of the window, and the parts that act on it and draw it. */
#ifndef MF_APP_APP_H
#define MF_APP_APP_H

#include "app/arrows.h"
#include "app/font.h"
#include "app/pacer.h"
#include "app/play.h"
#include "app/screen.h"

#define HOVER_POINTS 16.0F

typedef enum grip { GRIP_NONE, GRIP_INSIDE, GRIP_RIM } grip;

typedef struct app {
    play play;
    screen screen;
    font *font;
    pacer pacer;
    camera camera;
    SDL_Surface *specks; /* a very large crowd as one image; or NULL */
    uint64_t last_tick;  /* at which to quit */
    bool quitting, shows_help, shows_views, shows_feelers, shows_routes, shows_roles;

    arrows arrows;
    Uint16 modifiers; /* as of the event in hand; SDL's own state runs ahead of the queue */
    bool has_pointer;
    point pointer;
    grip hover; /* what a press would take hold of */
    grip held;
    point held_at; /* from the zone's center to the pointer, in world units */

    mf_error trouble; /* of the last key or click, shown until the next */
} app;

/* input.c */
void input_handle(app *a, const SDL_Event *event);

typedef struct key_help {
    const char *keys, *action;
} key_help;

/* Ends with {0}. */
extern const key_help input_help[];

/* scenery.c: the world. */
void scenery_draw(app *a);

/* Where an agent is drawn: between its last two ticks. */
point scenery_place_of(const app *a, const mf_agent_state *agent);

/* NULL if there is none. */
const mf_agent_state *scenery_agent_under_pointer(const app *a);

SDL_Color scenery_color(const app *a, mf_group_id group, mf_emotion emotion);

typedef struct zone_name {
    char text[24];
} zone_name;

/* What a zone does, in a word or two. */
zone_name scenery_zone_name(const mf_zone_def *zone);

/* The places in the window where something of this reach shows: more than one near a wrapped
 * edge. Returns how many. */
int scenery_images_of(const app *a, point at, float reach, point images[9]);

/* specks.c: a crowd that is too large to draw bird by bird. After play_glance, specks_prepare
 * paints the image, and singles out those who are large, notable or under the pointer. */
bool specks_suit(const app *a);
mf_status specks_prepare(app *a, mf_error *error);
void specks_drop(app *a);

/* ground.c: obstacles, goals, routes and feelers. */
void ground_draw(app *a);

/* badges.c: the points of tasks, marks on leaders, and on request roles and states. */
void badges_draw(app *a);

/* hud.c: the panels over it. */
void hud_draw(app *a);

#endif
