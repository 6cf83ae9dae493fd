/* The state of the window, and the parts that act on it and draw it. */
#ifndef MF_APP_APP_H
#define MF_APP_APP_H

#include "arcade/arcade.h"
#include "play/actions.h"
#include "play/dials.h"
#include "play/things.h"
#include "screen/theme.h"
#include "screen/widgets.h"

#define HOVER_POINTS 16.0F
#define SIDE_PANEL 270.0F
#define BAR_HEIGHT 28.0F
#define MAX_CHOICES 128
#define MAX_TYPED 200

/* What can be shown, each by a key or by --show. */
typedef enum show {
    SHOW_HELP,
    SHOW_SCENES,
    SHOW_SLIDERS,
    SHOW_INSPECTOR,
    SHOW_PLOTS,
    SHOW_EDITOR,
    SHOW_TRAILS,
    SHOW_MARKS,
    SHOW_LABELS,
    SHOW_VIEWS,
    SHOW_FEELERS,
    SHOW_WAYS,
    SHOW_BARE,
    SHOW_COUNT
} show;

typedef enum grip { GRIP_NONE, GRIP_INSIDE, GRIP_RIM } grip;

typedef struct viewpoint {
    float magnification; /* 1 fits the world */
    point offset;        /* from the middle of the world to that of the window */
    bool follows, is_dragged;
} viewpoint;

typedef struct choice {
    char name[MF_MAX_NAME + 1], line[FONT_MAX_LINE];
} choice;

typedef struct picker {
    int count, current, first;
    choice choices[MAX_CHOICES];
} picker;

typedef struct sliders {
    uint32_t subject, page;
    int first; /* row in view */
    dial held;
    live_setting before;
} sliders;

typedef struct editor {
    int tool;
    mf_group_id group;
    bool is_drawing;
    stroke stroke;
    thing taken;
} editor;

typedef enum question {
    QUESTION_NONE,
    QUESTION_UNSAVED,   /* whether to save before leaving */
    QUESTION_NAME,      /* under which to save */
    QUESTION_REPLACE,   /* whether to replace the file of that name */
    QUESTION_OVERWRITE, /* whether to save over changes that were made on disk */
    QUESTION_RELOAD     /* whether to load those changes in place of unsaved edits */
} question;

typedef struct dialog {
    question question;
    bool leaves; /* once it is answered: for `next`, or with NULL for good */
    char *next;
    char typed[MAX_TYPED];
    bool is_fresh; /* so typing replaces it */
} dialog;

typedef struct app {
    sitting *sitting;
    screen *screen; /* the sitting's */
    play play;
    document document;
    ui ui;
    pacer pacer;
    viewpoint viewpoint;
    camera camera;
    SDL_Surface *specks; /* a very large crowd as one image; or NULL */
    uint64_t last_tick;  /* at which to quit */
    bool quitting;
    bool shows[SHOW_COUNT];
    int help_page;
    mf_agent_id chosen;  /* to inspect and to follow, or MF_NO_AGENT */
    const cabinet *game; /* to visit before the next frame, or NULL */

    picker picker;
    sliders sliders;
    editor editor;
    dialog dialog;

    arrows arrows;
    Uint16 modifiers; /* as of the event in hand; SDL's own state runs ahead of the queue */
    bool has_pointer;
    bool is_outdated; /* the last frame, since a key or a click */
    point pointer;
    grip hover; /* what a press would take hold of */
    grip held;
    point held_at; /* from the zone's center to the pointer, in world units */

    mf_error trouble; /* of the last key or click, or with MF_OK news of it; shown until the next */
} app;

/* app.c. End with app_close, also after a failure. */
mf_status app_open(app *a, sitting *s, mf_error *error);
void app_close(app *a);
mf_status app_draw(app *a, mf_error *error);
mf_status app_advance(app *a, uint64_t ticks, mf_error *error);
mf_status app_show(app *a, show what, bool is_shown, mf_error *error);
bool app_needs_reload(const app *a);
void app_reload_if_stale(app *a);
void app_start_afresh(app *a); /* after another scene has come */

/* input.c, and keys.c for the keyboard. */
void input_handle(app *a, const SDL_Event *event);
mf_status keys_press(app *a, SDL_Keycode key, bool repeats, mf_error *error);
mf_status keys_refuse_in_replay(const app *a, mf_error *error);

/* zoning.c: the pointer and the keys on the running world. */
grip zoning_find_grip(const app *a, mf_zone_id *id);
mf_status zoning_press(app *a, Uint8 button, mf_error *error);
mf_status zoning_drag(app *a, mf_error *error);
mf_status zoning_toggle(app *a, mf_error *error);
mf_status zoning_grow(app *a, float notches, mf_error *error);
mf_status zoning_choose_emotion(app *a, mf_emotion emotion, mf_error *error);

/* viewpoint.c */
void viewpoint_aim(app *a); /* sets the camera */
void viewpoint_zoom(app *a, float notches, point about);
void viewpoint_pan(app *a, point by);
void viewpoint_choose(app *a); /* the agent under the pointer, or else any, unless one is chosen */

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

/* flock.c: the agents. */
void flock_draw(app *a);

/* specks.c: a crowd that is too large to draw bird by bird. After play_glance, specks_prepare
 * paints the image, and singles out those who are large, notable or under the pointer. */
bool specks_suit(const app *a);
mf_status specks_prepare(app *a, mf_error *error);
void specks_drop(app *a);

/* ground.c: obstacles, goals, routes and feelers. */
void ground_draw(app *a);
void ground_draw_obstacle(app *a, const mf_obstacle_def *o, SDL_Color line);

/* badges.c: the points of tasks, marks on leaders, and on request roles and states. */
void badges_draw(app *a);

/* hud.c lays out the panels over it. Those along the bottom stand on `floor`, and raise it. */
void hud_draw(app *a);

/* Draws an agent's scores from a row on, and returns the next. */
uint32_t hud_draw_scores(app *a, box panel, uint32_t row, const mf_agent_state *agent);

/* help.c */
#define HELP_PAGES 2
void help_draw(app *a);

/* picker.c */
mf_status picker_open(app *a, mf_error *error);
void picker_draw(app *a, float floor);
mf_status picker_press(app *a, SDL_Keycode key, mf_error *error);
void picker_move(app *a, int rows);

/* sliders.c */
void sliders_draw(app *a, float floor);

/* inspector.c */
void inspector_draw_arrows(app *a);
void inspector_draw(app *a, float floor);

/* plots.c, with the timeline. */
void plots_draw(app *a, float *floor);
ui_action plots_step, plots_change_pace, plots_pause;

/* editor.c */
void editor_draw_stroke(app *a);
void editor_draw(app *a, float *floor);
mf_status editor_press(app *a, Uint8 button, mf_error *error);
mf_status editor_release(app *a, mf_error *error);
void editor_drag(app *a);
ui_action editor_choose_tool, editor_undo; /* or with an argument of 1, redo */
#define EDITOR_TOOLS 8

/* dialog.c: saving, and leaving a scene for another, a game, or with NULL for good. */
mf_status dialog_save(app *a, bool asks_for_name, mf_error *error);
mf_status dialog_leave(app *a, const char *next, mf_error *error);
mf_status dialog_reload(app *a, bool replaces_edits, mf_error *error);
void dialog_draw(app *a);
mf_status dialog_press(app *a, SDL_Keycode key, bool repeats, mf_error *error);
void dialog_type(app *a, const char *text);

/* When the program must end with no chance to ask, this writes unsaved edits to a new file. */
void dialog_rescue_edits(app *a);

#endif
