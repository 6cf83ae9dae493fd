/* The workbench's commands, their table, and the dispatcher, help and --show that loop over it. */
#include "app/workbench/commands.h"

#define HELP_PAGES 3
#define ZOOM_NOTCHES 3
#define MAX_SPEED_LOG2 4
#define MIN_BATCH 10U /* the fewest agents to add or remove at a time */

/* A key in the table is an SDL_Keycode, plus these bits, which SDL does not use. */
enum { CTRL = 1 << 28, CTRL_SHIFT = CTRL | 1 << 27 };

/* When a command applies. */
enum {
    ALWAYS = 0,
    LIVE = 1,    /* it changes the world, so a replay refuses it */
    EDITING = 2, /* its key works only in the editor */
    PLAYING = 4, /* its key works only outside the editor */
    REPEATS = 8, /* its key repeats while it is held, as keys with Ctrl do by default */
    ONCE = 16,   /* its key does not repeat, even with Ctrl */
    PANEL = 32,  /* it toggles a panel, which Esc closes and --show can name */
    OVERLAY = 64 /* it toggles an overlay, which --show can name */
};

typedef struct command_call {
    workbench *w;
    int argument;
    mf_error *error;
} command_call;

typedef struct command {
    const char *name;
    SDL_Keycode keys[3];
    int when;
    mf_status (*run)(command_call c);
    int argument;
    const char *help[2]; /* its line in the help: the keys, and what they do */
} command;

static mf_status toggle(command_call c)
{
    return workbench_show(c.w, (show)c.argument, !c.w->view.shows[c.argument], c.error);
}

static mf_status turn_help_page(command_call c)
{
    c.w->help_page = c.w->view.shows[SHOW_HELP] ? c.w->help_page + 1 : 0;
    return workbench_show(c.w, SHOW_HELP, c.w->help_page < HELP_PAGES, c.error);
}

static mf_status toggle_zone(command_call c)
{
    return zone_tool_toggle(&c.w->zone_tool, &c.w->sim, c.error);
}

static mf_status hold_ground(command_call c)
{
    return squad_tool_hold(&c.w->squad_tool, &c.w->sim, c.error);
}

static mf_status choose_emotion(command_call c)
{
    return zone_tool_choose_emotion(&c.w->sim, (mf_emotion)c.argument, c.error);
}

static mf_status choose_next_own_emotion(command_call c)
{
    simulation *sim = &c.w->sim;
    uint32_t count = mf_world_score_count(sim->world);
    uint32_t next = mf_score_of(sim->click_emotion) + 1;
    if (count == MF_SCORE_COUNT)
        return MF_FAIL(c.error, MF_ERROR_NOT_FOUND, "this scene has no emotions of its own");
    return zone_tool_choose_emotion(
        sim, mf_emotion_of_score(next > MF_SCORE_COUNT && next < count ? next : MF_SCORE_COUNT),
        c.error);
}

static mf_status choose_predictor(command_call c)
{
    static const char *const names[] = {"svm", "nn", "exact"};
    return sim_choose_predictor(&c.w->sim, names[c.argument], c.error);
}

/* Gives every group the next of the wide, limited and narrow fields of view. */
static mf_status cycle_view_angle(command_call c)
{
    simulation *sim = &c.w->sim;
    float angle = sim_group(sim, 0).view_angle;
    float narrower = angle > MF_VIEW_LIMITED ? MF_VIEW_LIMITED : MF_VIEW_NARROW;
    for (mf_group_id g = 0; g < mf_world_group_count(sim->world); g++) {
        mf_group_def group = sim_group(sim, g);
        group.view_angle =
            angle > MF_VIEW_NARROW && angle <= MF_VIEW_WIDE ? narrower : MF_VIEW_WIDE;
        MF_TRY(sim_note_change(sim, mf_group_set(sim->world, g, &group, c.error)));
    }
    return MF_OK;
}

/* Adds a quarter more agents, to the largest group. Removing a fifth then undoes that. */
static mf_status add_agents(command_call c)
{
    simulation *sim = &c.w->sim;
    MF_TRY(sim_read_agents(sim, c.error));
    uint32_t members[MF_MAX_GROUPS] = {0};
    mf_spawn_def spawn;
    mf_spawn_def_init(&spawn, sizeof spawn);
    for (uint32_t i = 0; i < sim->agent_count; i++)
        if (++members[sim->agents[i].group] > members[spawn.group])
            spawn.group = sim->agents[i].group;
    spawn.count = (int32_t)SDL_max(sim->agent_count / 4, MIN_BATCH);
    return sim_note_change(sim, mf_agent_spawn(sim->world, &spawn, NULL, c.error));
}

static int newest_first(const void *first, const void *second)
{
    mf_agent_id a = ((const mf_agent_state *)first)->id;
    mf_agent_id b = ((const mf_agent_state *)second)->id;
    return (a < b) - (a > b);
}

static mf_status remove_agents(command_call c)
{
    simulation *sim = &c.w->sim;
    MF_TRY(sim_read_agents(sim, c.error));
    if (sim->agent_count > 0)
        qsort(sim->agents, sim->agent_count, sizeof *sim->agents, newest_first);
    for (uint32_t i = 0; i < sim->agent_count && i < SDL_max(sim->agent_count / 5, MIN_BATCH); i++)
        MF_TRY(sim_note_change(sim, mf_agent_remove(sim->world, sim->agents[i].id, c.error)));
    return MF_OK;
}

static mf_status toggle_pause(command_call c)
{
    c.w->sim.paused = !c.w->sim.paused;
    return MF_OK;
}

static mf_status step(command_call c)
{
    uint64_t tick = mf_world_tick(c.w->sim.world);
    c.w->sim.paused = true;
    if (c.argument > 0)
        return sim_step(&c.w->sim, c.error);
    return tick > 0 ? sim_seek(&c.w->sim, tick - 1, c.error) : MF_OK;
}

static mf_status change_speed(command_call c)
{
    int wanted = c.w->sim.speed_log2 + c.argument;
    c.w->sim.speed_log2 = SDL_clamp(wanted, -MAX_SPEED_LOG2, MAX_SPEED_LOG2);
    return MF_OK;
}

static mf_status restart(command_call c)
{
    c.w->zone_tool.held = HANDLE_NONE;
    return sim_restart(&c.w->sim, c.error);
}

static mf_status quit(command_call c)
{
    return workbench_leave(c.w, NULL, c.error);
}

static mf_status close_panel(command_call c);

static mf_status choose_tool(command_call c)
{
    c.w->editor.tool = c.argument;
    return MF_OK;
}

static mf_status erase(command_call c)
{
    return editor_press(&c.w->editor, &c.w->view, SDL_BUTTON_RIGHT, c.error);
}

static mf_status undo_or_redo(command_call c)
{
    c.w->zone_tool.held = HANDLE_NONE;
    return (c.argument < 0 ? document_undo : document_redo)(&c.w->document, c.error);
}

static mf_status save(command_call c)
{
    return dialog_save(&c.w->dialog, c.argument, c.error);
}

static mf_status zoom(command_call c)
{
    point middle = {c.w->ui.canvas->size.x / 2, c.w->ui.canvas->size.y / 2};
    camera_control_zoom(&c.w->camera, &c.w->view, (float)(c.argument * ZOOM_NOTCHES), middle);
    return MF_OK;
}

static mf_status follow(command_call c)
{
    c.w->camera.follows = !c.w->camera.follows;
    c.w->camera.magnification = fmaxf(c.w->camera.magnification, 2);
    view_select(&c.w->view);
    return MF_OK;
}

static mf_status reset_camera(command_call c)
{
    c.w->camera = (camera_control){.magnification = 1};
    return MF_OK;
}

static mf_status full_screen(command_call c)
{
    window_toggle_full(&c.w->frontend->window);
    return MF_OK;
}

/* The argument says whether to start or end a GIF, or else to write a PNG. */
static mf_status capture(command_call c)
{
    MF_TRY(workbench_draw(c.w, c.error));
    return c.argument ? frontend_toggle_gif(c.w->frontend, &c.w->last_error, c.error)
                      : frontend_take_picture(c.w->frontend, &c.w->last_error, c.error);
}

/* The rows are in the order of the help, where one line may cover the several commands below it. A
 * help line with no keys is the heading of a new page. Mouse gestures and the arrow keys have only
 * a help line, because input.c handles them. */
static const command commands[] = {
    {.help = {"", "Playing. H again for the workbench"}},
    {"help", {'h', SDLK_F1}, PANEL, turn_help_page, SHOW_HELP, {0}},
    {.help = {"Drag", "Move the zone; by its rim, resize it"}},
    {.help = {"Click", "Open the zone there; with dynamic scores, a stimulus"}},
    {.help = {"Shift click", "Raise one bird's score to 100"}},
    {.help = {"Ctrl click", "With dynamic scores, a zone that adds to them"}},
    {.help = {"Wheel", "Resize the zone"}},
    {"zone", {'z'}, LIVE, toggle_zone, 0, {"Right click, Z", "Close or open the zone"}},
    {.help = {"1  2  3  4", "Anger, distress, fear or joy, for the zone or the clicks"}},
    {"anger", {'1'}, LIVE | PLAYING, choose_emotion, MF_ANGER, {0}},
    {"distress", {'2'}, LIVE | PLAYING, choose_emotion, MF_DISTRESS, {0}},
    {"fear", {'3'}, LIVE | PLAYING, choose_emotion, MF_FEAR, {0}},
    {"joy", {'4'}, LIVE | PLAYING, choose_emotion, MF_JOY, {0}},
    {"next emotion",
     {'5'},
     LIVE | PLAYING,
     choose_next_own_emotion,
     0,
     {"5", "The next of the scene's own emotions"}},
    {.help = {"0", "A zone of each bird's own emotion"}},
    {"own emotion", {'0'}, LIVE, choose_emotion, MF_OWN_EMOTION, {0}},
    {"svm", {'s'}, LIVE, choose_predictor, 0, {"S  N  E", "Predict by SVM, network, exact rule"}},
    {"network", {'n'}, LIVE, choose_predictor, 1, {0}},
    {"exact", {'e'}, LIVE, choose_predictor, 2, {0}},
    {"view angle", {'v'}, LIVE, cycle_view_angle, 0, {"V", "Field of view: wide, limited, narrow"}},
    {.help = {"Arrows", "Drive the group named player"}},
    {"more", {'+', '=', SDLK_KP_PLUS}, LIVE, add_agents, 0, {"+  -", "More or fewer birds"}},
    {"fewer", {'-', SDLK_KP_MINUS}, LIVE, remove_agents, 0, {0}},
    {"pause", {' '}, ALWAYS, toggle_pause, 0, {"Space", "Pause"}},
    {"back", {','}, REPEATS, step, -1, {"Comma, period", "One tick back or on"}},
    {"step", {'.'}, REPEATS, step, 1, {0}},
    {"slower", {'['}, ALWAYS, change_speed, -1, {"[  ]", "Slower, faster"}},
    {"faster", {']'}, ALWAYS, change_speed, 1, {0}},
    {"restart", {'r'}, ALWAYS, restart, 0, {"R", "Restart"}},
    {"close", {SDLK_ESCAPE}, ALWAYS, close_panel, 0, {"Esc", "Close a panel, or quit"}},
    {"quit", {'q', CTRL | 'q'}, ALWAYS, quit, 0, {"Q", "Quit"}},

    {.help = {"", "The workbench. H again for squads"}},
    {.help = {"O", "Open a scene or a game; or drop a scene or a model here"}},
    {"scenes", {'o', CTRL | 'o'}, PANEL, toggle, SHOW_SCENES, {0}},
    {"sliders", {SDLK_TAB}, PANEL, toggle, SHOW_SLIDERS, {"Tab", "Sliders for the settings"}},
    {.help = {"I", "Inspect an agent; click to choose another"}},
    {"inspector", {'i'}, PANEL, toggle, SHOW_INSPECTOR, {0}},
    {"decisions",
     {'a'},
     PANEL,
     toggle,
     SHOW_DECISIONS,
     {"A", "A map of the answers of that agent's model"}},
    {"plots", {'p'}, PANEL, toggle, SHOW_PLOTS, {"P", "Plots and the timeline"}},
    {.help = {"D", "Design the scene's start; 1 to 8 choose a tool"}},
    {"editor", {'d'}, PANEL, toggle, SHOW_EDITOR, {0}},
    {"move tool", {'1'}, EDITING, choose_tool, TOOL_MOVE, {0}},
    {"zone tool", {'2'}, EDITING, choose_tool, OBJECT_ZONE, {0}},
    {"wall tool", {'3'}, EDITING, choose_tool, OBJECT_WALL, {0}},
    {"post tool", {'4'}, EDITING, choose_tool, OBJECT_POST, {0}},
    {"box tool", {'5'}, EDITING, choose_tool, OBJECT_BOX, {0}},
    {"goal tool", {'6'}, EDITING, choose_tool, OBJECT_GOAL, {0}},
    {"agent tool", {'7'}, EDITING, choose_tool, OBJECT_AGENT, {0}},
    {"erase tool", {'8'}, EDITING, choose_tool, TOOL_ERASE, {0}},
    {.help = {"Right click, Delete", "While designing, erase"}},
    {"erase", {SDLK_DELETE, SDLK_BACKSPACE}, EDITING, erase, 0, {0}},
    {"undo", {CTRL | 'z'}, ALWAYS, undo_or_redo, -1, {"Ctrl Z, Ctrl Y", "Undo, redo"}},
    {"redo", {CTRL | 'y', CTRL_SHIFT | 'z'}, ALWAYS, undo_or_redo, 1, {0}},
    {.help = {"Ctrl S", "Save the scene; with Shift, under a new name"}},
    {"save", {CTRL | 's'}, ONCE, save, false, {0}},
    {"save as", {CTRL_SHIFT | 's'}, ONCE, save, true, {0}},
    {.help = {"Ctrl wheel, Ctrl + -", "Zoom"}},
    {"zoom in", {CTRL | '+', CTRL | '=', CTRL | SDLK_KP_PLUS}, ALWAYS, zoom, 1, {0}},
    {"zoom out", {CTRL | '-', CTRL | SDLK_KP_MINUS}, ALWAYS, zoom, -1, {0}},
    {.help = {"Middle or Alt drag", "Pan"}},
    {"follow", {'c'}, ALWAYS, follow, 0, {"C", "Follow an agent"}},
    {"whole world", {SDLK_HOME}, ALWAYS, reset_camera, 0, {"Home", "See the whole world"}},
    {.help = {"K  M  L", "Show trails, marks of the emotions, labels of roles"}},
    {"trails", {'k'}, OVERLAY, toggle, SHOW_TRAILS, {0}},
    {"marks", {'m'}, OVERLAY, toggle, SHOW_MARKS, {0}},
    {"labels", {'l'}, OVERLAY, toggle, SHOW_LABELS, {0}},
    {.help = {"F  T  W  X", "Show fields of view, feelers, ways, the mesh"}},
    {"views", {'f'}, OVERLAY, toggle, SHOW_VIEWS, {0}},
    {"feelers", {'t'}, OVERLAY, toggle, SHOW_FEELERS, {0}},
    {"ways", {'w'}, OVERLAY, toggle, SHOW_WAYS, {0}},
    {"mesh", {'x'}, OVERLAY, toggle, SHOW_MESH, {0}},
    {.help = {"B", "Bare: hide the legend, the status and the hints"}},
    {"bare", {'b'}, OVERLAY, toggle, SHOW_BARE, {0}},
    {"full screen", {SDLK_F11}, ALWAYS, full_screen, 0, {"F11", "Full screen"}},
    {"screenshot", {SDLK_F12}, ALWAYS, capture, false, {"F12", "Write a PNG"}},
    {"gif", {'g'}, ALWAYS, capture, true, {"G", "Start or end a GIF"}},

    {.help = {"", "Squads. H again to close"}},
    {.help = {"Click, drag", "Select a squad, or all in a box; with Shift, more"}},
    {.help = {"Right click", "Go there and fight on the way; on a hostile, attack it"}},
    {.help = {"Ctrl right click", "Go there without fighting"}},
    {.help = {"Right drag", "Go there, and face that way"}},
    {.help = {"Shift right click", "Do that after the other orders"}},
    {"hold", {'u'}, LIVE, hold_ground, 0, {"U", "Hold this ground"}},
};

#define COMMANDS_END (commands + MF_COUNT_OF(commands))

static mf_status close_panel(command_call c)
{
    for (const command *row = commands; row < COMMANDS_END; row++)
        if (row->when & PANEL && c.w->view.shows[row->argument])
            return workbench_show(c.w, (show)row->argument, false, c.error);
    return quit(c);
}

static mf_status dispatch(workbench *w, const command *row, mf_error *error)
{
    if (row->when & LIVE)
        MF_TRY(sim_require_live(&w->sim, error));
    return row->run((command_call){w, row->argument, error});
}

static const command *find_key(const workbench *w, SDL_Keycode key)
{
    int excluded = w->view.shows[SHOW_EDITOR] ? PLAYING : EDITING;
    for (const command *row = commands; row < COMMANDS_END; row++)
        for (size_t k = 0; k < MF_COUNT_OF(row->keys) && row->keys[k]; k++)
            if (row->keys[k] == key && !(row->when & excluded))
                return row;
    return NULL;
}

mf_status command_run_key(workbench *w, SDL_Keycode key, bool repeats, mf_error *error)
{
    /* What is being dragged must not change under the pointer, and Alt Tab belongs to the desktop.
     */
    if (w->ui.held.handler || w->editor.is_drawing || (w->modifiers & KMOD_ALT && key == SDLK_TAB))
        return MF_OK;
    bool has_control = w->modifiers & (KMOD_CTRL | KMOD_GUI);
    const command *row =
        has_control && w->modifiers & KMOD_SHIFT ? find_key(w, CTRL_SHIFT | key) : NULL;
    row = row ? row : find_key(w, has_control ? CTRL | key : key);
    if (!row || (repeats && (has_control ? row->when & ONCE : !(row->when & REPEATS))))
        return MF_OK;
    return dispatch(w, row, error);
}

mf_status command_run_named(workbench *w, const char *name, mf_error *error)
{
    for (const command *row = commands; row < COMMANDS_END; row++)
        if (row->name && strcmp(row->name, name) == 0)
            return dispatch(w, row, error);
    return MF_FAIL(error, MF_ERROR_NOT_FOUND, "there is no command \"%s\"", name);
}

static show find_show(const cli *args, const char *name)
{
    mf_error known = {0};
    for (const command *row = commands; row < COMMANDS_END; row++) {
        if (!(row->when & (PANEL | OVERLAY)))
            continue;
        if (strcmp(row->name, name) == 0)
            return (show)row->argument;
        mf_error_append(&known, "%s%s", known.message[0] ? ", " : "", row->name);
    }
    cli_bad_usage(args, "--show has \"%s\"; it must list some of %s", name, known.message);
}

void command_read_shows(const cli *args, bool wanted[SHOW_COUNT])
{
    for (const char *list = cli_text(args, "show"); list && *list;) {
        size_t length = strcspn(list, ",");
        wanted[find_show(args, formatted("%.*s", (int)length, list).text)] = true;
        list += length + (list[length] == ',');
    }
}

void command_draw_help(ui *u, int page)
{
    const char *const *lines[MF_COUNT_OF(commands)];
    uint32_t count = 0;
    int headings = 0;
    for (const command *row = commands; row < COMMANDS_END; row++) {
        headings += row->help[0] && !*row->help[0];
        if (row->help[0] && headings == page + 1)
            lines[count++] = row->help;
    }
    float keys = 0;
    float actions = 0;
    for (uint32_t i = 1; i < count; i++) {
        keys = fmaxf(keys, font_width(u->font, lines[i][0]) + 2 * UI_PADDING);
        actions = fmaxf(actions, font_width(u->font, lines[i][1]));
    }
    box panel = ui_centered(ui_panel_box(keys + actions, count), u->canvas->size);
    ui_panel(u, panel, THEME_POPUP, NULL);
    for (uint32_t i = 0; i < count; i++) {
        box row = ui_row(panel, i);
        ui_text(u, row, FONT_LEFT, THEME_ACCENT, lines[i][0]);
        if (i == 0)
            ui_text(u, row, FONT_CENTER, THEME_DIM, lines[i][1]);
        else
            ui_text(u, ui_part(row, keys / (keys + actions), 1), FONT_LEFT, THEME_TEXT,
                    lines[i][1]);
    }
}
