/* The state of the window, and the parts that act on it and draw it. */
#ifndef MF_APP_WORKBENCH_WORKBENCH_H
#define MF_APP_WORKBENCH_WORKBENCH_H

#include "app/games/runner.h"
#include "app/gui/theme.h"
#include "app/gui/widgets.h"
#include "app/workbench/model/actions.h"
#include "app/workbench/model/properties.h"
#include "app/workbench/model/scene_objects.h"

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

typedef enum drag_handle { HANDLE_NONE, HANDLE_INSIDE, HANDLE_RIM } drag_handle;

typedef struct camera_control {
    float magnification; /* 1 fits the world */
    point offset;        /* from the middle of the world to that of the window */
    bool follows, is_dragged;
} camera_control;

typedef struct choice {
    char name[MF_MAX_NAME + 1], line[FONT_MAX_LINE];
} choice;

typedef struct scene_list {
    int count, current, first;
    choice choices[MAX_CHOICES];
} scene_list;

typedef struct sliders {
    uint32_t subject, page;
    int first; /* row in view */
    property held;
    live_setting before;
} sliders;

typedef struct editor {
    int tool;
    mf_group_id group;
    bool is_drawing;
    stroke stroke;
    scene_object taken;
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

typedef struct workbench {
    frontend *frontend;
    window *window; /* the sitting's */
    simulation sim;
    document document;
    ui ui;
    fixed_timestep timestep;
    camera_control camera_control;
    camera camera;
    SDL_Surface *point_cloud; /* a very large crowd as one image; or NULL */
    uint64_t last_tick;       /* at which to quit */
    bool quitting;
    bool shows[SHOW_COUNT];
    int help_page;
    mf_agent_id chosen;          /* to inspect and to follow, or MF_NO_AGENT */
    const game_descriptor *game; /* to visit before the next frame, or NULL */

    scene_list scene_list;
    sliders sliders;
    editor editor;
    dialog dialog;

    arrows arrows;
    Uint16 modifiers; /* as of the event in hand; SDL's own state runs ahead of the queue */
    bool has_pointer;
    bool is_outdated; /* the last frame, since a key or a click */
    point pointer;
    drag_handle hover; /* what a press would take hold of */
    drag_handle held;
    point held_at; /* from the zone's center to the pointer, in world units */

    mf_error
        last_error; /* of the last key or click, or with MF_OK news of it; shown until the next */
} workbench;

/* app.c. End with app_close, also after a failure. */
mf_status workbench_open(workbench *a, frontend *s, mf_error *error);
void workbench_close(workbench *a);
mf_status workbench_draw(workbench *a, mf_error *error);
mf_status workbench_advance(workbench *a, uint64_t ticks, mf_error *error);
mf_status workbench_show(workbench *a, show what, bool is_shown, mf_error *error);
bool workbench_needs_reload(const workbench *a);
void workbench_reload_if_stale(workbench *a);
void app_start_afresh(workbench *a); /* after another scene has come */

/* input.c, and keys.c for the keyboard. */
void workbench_handle_event(workbench *a, const SDL_Event *event);
mf_status keys_press(workbench *a, SDL_Keycode key, bool repeats, mf_error *error);
mf_status keys_refuse_in_replay(const workbench *a, mf_error *error);

/* zoning.c: the pointer and the keys on the running world. */
drag_handle zone_tool_find_handle(const workbench *a, mf_zone_id *id);
mf_status zone_tool_press(workbench *a, Uint8 button, mf_error *error);
mf_status zone_tool_drag(workbench *a, mf_error *error);
mf_status zone_tool_toggle(workbench *a, mf_error *error);
mf_status zone_tool_grow(workbench *a, float notches, mf_error *error);
mf_status zone_tool_choose_emotion(workbench *a, mf_emotion emotion, mf_error *error);

/* viewpoint.c */
void camera_control_aim(workbench *a); /* sets the camera */
void camera_control_zoom(workbench *a, float notches, point about);
void camera_control_pan(workbench *a, point by);
void camera_control_choose(
    workbench *a); /* the agent under the pointer, or else any, unless one is chosen */

/* scenery.c: the world. */
void render_world(workbench *a);

/* Where an agent is drawn: between its last two ticks. */
point view_agent_position(const workbench *a, const mf_agent_state *agent);

/* NULL if there is none. */
const mf_agent_state *view_agent_under_pointer(const workbench *a);

SDL_Color view_color(const workbench *a, mf_group_id group, mf_emotion emotion);

typedef struct zone_label {
    char text[24];
} zone_label;

/* What a zone does, in a word or two. */
zone_label zone_label_of(const mf_zone_def *zone);

/* The places in the window where something of this reach shows: more than one near a wrapped
 * edge. Returns how many. */
int view_copies(const workbench *a, point at, float reach, point images[9]);

/* flock.c: the agents. */
void render_agents(workbench *a);

/* specks.c: a crowd that is too large to draw bird by bird. After play_glance, specks_prepare
 * paints the image, and singles out those who are large, notable or under the pointer. */
bool point_cloud_is_needed(const workbench *a);
mf_status point_cloud_prepare(workbench *a, mf_error *error);
void point_cloud_free(workbench *a);

/* ground.c: obstacles, goals, routes and feelers. */
void render_obstacles(workbench *a);
void render_obstacle(workbench *a, const mf_obstacle_def *o, SDL_Color line);

/* badges.c: the points of tasks, marks on leaders, and on request roles and states. */
void render_roles(workbench *a);

/* hud.c lays out the panels over it. Those along the bottom stand on `floor`, and raise it. */
void hud_draw(workbench *a);

/* Draws an agent's scores from a row on, and returns the next. */
uint32_t hud_draw_scores(workbench *a, box panel, uint32_t row, const mf_agent_state *agent);

/* help.c */
#define HELP_PAGES 2
void help_draw(workbench *a);

/* picker.c */
mf_status scene_list_open(workbench *a, mf_error *error);
void scene_list_draw(workbench *a, float floor);
mf_status scene_list_press(workbench *a, SDL_Keycode key, mf_error *error);
void scene_list_move(workbench *a, int rows);

/* sliders.c */
void sliders_draw(workbench *a, float floor);

/* inspector.c */
void inspector_draw_arrows(workbench *a);
void inspector_draw(workbench *a, float floor);

/* plots.c, with the timeline. */
void plots_draw(workbench *a, float *floor);
ui_handler plots_step, plots_change_pace, plots_pause;

/* editor.c */
void editor_draw_stroke(workbench *a);
void editor_draw(workbench *a, float *floor);
mf_status editor_press(workbench *a, Uint8 button, mf_error *error);
mf_status editor_release(workbench *a, mf_error *error);
void editor_drag(workbench *a);
ui_handler editor_choose_tool, editor_undo; /* or with an argument of 1, redo */
#define EDITOR_TOOLS 8

/* dialog.c: saving, and leaving a scene for another, a game, or with NULL for good. */
mf_status dialog_save(workbench *a, bool asks_for_name, mf_error *error);
mf_status dialog_leave(workbench *a, const char *next, mf_error *error);
mf_status dialog_reload(workbench *a, bool replaces_edits, mf_error *error);
void dialog_draw(workbench *a);
mf_status dialog_press(workbench *a, SDL_Keycode key, bool repeats, mf_error *error);
void dialog_type(workbench *a, const char *text);

/* When the program must end with no chance to ask, this writes unsaved edits to a new file. */
void dialog_rescue_edits(workbench *a);

#endif
