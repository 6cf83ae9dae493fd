/* The workbench's commands, and the ways to find and run one. */
#include "app/workbench/commands.h"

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
    SHOWS = 32   /* it toggles a panel or an overlay, which --show can name */
};

/* The rows are in the order of the menus. */
/* clang-format off */
static const command commands[] = {
    {.label = "File"},
    {"new", "New scene of people", {CTRL | 'n'}, ONCE, file_new, 0},
    {"new flock", "New flock", {CTRL_SHIFT | 'n'}, ONCE, file_new, 1},
    {"open", "Open...", {CTRL | 'o'}, ONCE, file_open, 0},
    {"scenes", "Bundled scenes and games", {'o'}, SHOWS, view_toggle, SHOW_SCENES},
    {"save", "Save", {CTRL | 's'}, ONCE, file_save, false},
    {"save as", "Save as...", {CTRL_SHIFT | 's'}, ONCE, file_save, true},
    {"screenshot", "Write a PNG of the window", {SDLK_F12}, ALWAYS, file_capture, false},
    {"gif", "Start or end a GIF of the window", {'g'}, ALWAYS, file_capture, true},
    {"export", "Export the timeline as a GIF", {CTRL | 'g'}, ONCE, file_export, 0},
    {"quit", "Quit", {'q', CTRL | 'q'}, ALWAYS, file_quit, 0},

    {.label = "Edit"},
    {"editor", "Design the scene", {'d'}, SHOWS, view_toggle_editor, SHOW_EDITOR},
    {"undo", "Undo", {CTRL | 'z'}, ALWAYS, scene_undo_or_redo, -1},
    {"redo", "Redo", {CTRL | 'y', CTRL_SHIFT | 'z'}, ALWAYS, scene_undo_or_redo, 1},
    {"cut", "Cut", {CTRL | 'x'}, ONCE, scene_copy, true},
    {"copy", "Copy", {CTRL | 'c'}, ONCE, scene_copy, false},
    {"paste", "Paste", {CTRL | 'v'}, ONCE, scene_paste, 0},
    {"duplicate", "Duplicate", {CTRL | 'd'}, ONCE, scene_duplicate, 0},
    {"rename", "Rename", {SDLK_F2}, ALWAYS, scene_rename, 0},
    {"delete", "Delete", {SDLK_DELETE, SDLK_BACKSPACE}, ALWAYS, scene_delete, 0},
    {"select all", "Select all", {CTRL | 'a'}, ONCE, scene_select_all, 0},
    {"snap", "Snap to the grid", {0}, ALWAYS, scene_toggle_snap, 0},

    {.label = "Add"},

    {.label = "Tools"},
    {"select tool", "Select", {'1'}, EDITING, scene_choose_tool, TOOL_SELECT},
    {"zone tool", "Zone", {'2'}, EDITING, scene_choose_tool, ITEM_ZONE},
    {"wall tool", "Wall", {'3'}, EDITING, scene_choose_tool, ITEM_WALL},
    {"post tool", "Post", {'4'}, EDITING, scene_choose_tool, ITEM_POST},
    {"box tool", "Box", {'5'}, EDITING, scene_choose_tool, ITEM_BOX},
    {"goal tool", "Goal", {'6'}, EDITING, scene_choose_tool, ITEM_GOAL},
    {"agent tool", "Agent", {'7'}, EDITING, scene_choose_tool, ITEM_AGENT},
    {"erase tool", "Erase", {'8'}, EDITING, scene_choose_tool, TOOL_ERASE},
    {"polygon tool", "Polygon", {0}, EDITING, scene_choose_tool, ITEM_POLYGON},
    {"area tool", "Area", {0}, EDITING, scene_choose_tool, ITEM_AREA},
    {"source tool", "Source", {0}, EDITING, scene_choose_tool, ITEM_SOURCE},
    {"exit tool", "Exit", {0}, EDITING, scene_choose_tool, ITEM_EXIT},
    {"line tool", "Line", {0}, EDITING, scene_choose_tool, ITEM_LINE},
    {"blast tool", "Blast", {0}, EDITING, scene_choose_tool, ITEM_BLAST},
    {"tiles tool", "Tiles", {0}, EDITING, scene_choose_tool, TOOL_TILES},

    {.label = "Script"},

    {.label = "Run"},
    {"pause", "Pause or play", {' '}, ALWAYS, play_toggle_pause, 0},
    {"restart", "Restart", {'r'}, ALWAYS, play_restart, 0},
    {"back", "One tick back", {','}, REPEATS, play_step, -1},
    {"step", "One tick on", {'.'}, REPEATS, play_step, 1},
    {"slower", "Slower", {'['}, ALWAYS, play_change_speed, -1},
    {"faster", "Faster", {']'}, ALWAYS, play_change_speed, 1},
    {"pin", "Pin this run in the plots", {CTRL | 'p'}, ONCE, play_toggle_pin, 0},
    {"zone", "Close or open the zone", {'z'}, LIVE, play_toggle_zone, 0},
    {"anger", "Zone or clicks of anger", {'1'}, LIVE | PLAYING, play_choose_emotion, MF_ANGER},
    {"distress", "Zone or clicks of distress", {'2'}, LIVE | PLAYING, play_choose_emotion, MF_DISTRESS},
    {"fear", "Zone or clicks of fear", {'3'}, LIVE | PLAYING, play_choose_emotion, MF_FEAR},
    {"joy", "Zone or clicks of joy", {'4'}, LIVE | PLAYING, play_choose_emotion, MF_JOY},
    {"next emotion", "The scene's next own emotion", {'5'}, LIVE | PLAYING, play_choose_next_own_emotion, 0},
    {"own emotion", "Zone of each agent's emotion", {'0'}, LIVE, play_choose_emotion, MF_OWN_EMOTION},
    {"svm", "Predict with the SVM", {'s'}, LIVE, play_choose_predictor, 0},
    {"network", "Predict with the network", {'n'}, LIVE, play_choose_predictor, 1},
    {"exact", "Predict the highest score", {'e'}, LIVE, play_choose_predictor, 2},
    {"view angle", "Next field of view", {'v'}, LIVE, play_cycle_view_angle, 0},
    {"more", "More agents", {'+', '=', SDLK_KP_PLUS}, LIVE, play_add_agents, 0},
    {"fewer", "Fewer agents", {'-', SDLK_KP_MINUS}, LIVE, play_remove_agents, 0},
    {"hold", "Squads hold their ground", {'u'}, LIVE, play_hold_ground, 0},

    {.label = "View"},
    {"outline", "Outline", {'j'}, SHOWS, view_toggle, SHOW_OUTLINE},
    {"sliders", "Properties", {SDLK_TAB}, SHOWS, view_toggle, SHOW_SLIDERS},
    {"inspector", "Inspector", {'i'}, SHOWS, view_toggle, SHOW_INSPECTOR},
    {"story", "An agent's story", {'y'}, SHOWS, view_toggle, SHOW_STORY},
    {"decisions", "Map of an agent's model", {'a'}, SHOWS, view_toggle, SHOW_DECISIONS},
    {"plots", "Plots", {'p'}, SHOWS, view_toggle, SHOW_PLOTS},
    {"timeline", "Timeline", {CTRL | 't'}, SHOWS | ONCE, view_toggle, SHOW_TIMELINE},
    {"close", "Deselect, close a panel or quit", {SDLK_ESCAPE}, ALWAYS, view_back_out, 0},
    {"trails", "Trails", {'k'}, SHOWS, view_toggle, SHOW_TRAILS},
    {"marks", "Marks of the emotions", {'m'}, SHOWS, view_toggle, SHOW_MARKS},
    {"labels", "Labels of roles", {'l'}, SHOWS, view_toggle, SHOW_LABELS},
    {"views", "Fields of view", {'f'}, SHOWS, view_toggle, SHOW_VIEWS},
    {"feelers", "Feelers", {'t'}, SHOWS, view_toggle, SHOW_FEELERS},
    {"ways", "Routes", {'w'}, SHOWS, view_toggle, SHOW_WAYS},
    {"mesh", "Navigation mesh", {'x'}, SHOWS, view_toggle, SHOW_MESH},
    {"bare", "Hide the bars", {'b'}, SHOWS, view_toggle, SHOW_BARE},
    {"zoom in", "Zoom in", {CTRL | '+', CTRL | '=', CTRL | SDLK_KP_PLUS}, ALWAYS, view_zoom, 1},
    {"zoom out", "Zoom out", {CTRL | '-', CTRL | SDLK_KP_MINUS}, ALWAYS, view_zoom, -1},
    {"whole world", "Whole world", {SDLK_HOME}, ALWAYS, view_whole_world, 0},
    {"follow", "Follow an agent", {'c'}, ALWAYS, view_follow, 0},
    {"full screen", "Full screen", {SDLK_F11}, ALWAYS, view_full_screen, 0},

    {.label = "Help"},
    {"help", "The mouse and the keys", {'h', SDLK_F1}, SHOWS, view_toggle, SHOW_HELP},
};
/* clang-format on */

#define COMMANDS_END (commands + MF_COUNT_OF(commands))

const command *command_at(size_t index)
{
    return index < MF_COUNT_OF(commands) ? &commands[index] : NULL;
}

fixed_string command_key_label(const command *row)
{
    SDL_Keycode key = row->keys[0];
    return formatted("%s%s%s", key & CTRL ? "Ctrl " : "",
                     (key & CTRL_SHIFT) == CTRL_SHIFT ? "Shift " : "",
                     key ? SDL_GetKeyName(key & ~CTRL_SHIFT) : "");
}

bool command_is_on(const workbench *w, const command *row)
{
    if (row->run == scene_choose_tool)
        return w->view.shows[SHOW_EDITOR] && w->editor.tool == row->argument;
    if (row->run == scene_toggle_snap || row->run == play_toggle_pin)
        return row->run == play_toggle_pin ? w->sim.is_pinned : w->editor.snaps;
    return row->when & SHOWS && w->view.shows[row->argument];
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

const command *command_of_key(const workbench *w, SDL_Keycode key, Uint16 modifiers)
{
    bool has_control = modifiers & (KMOD_CTRL | KMOD_GUI);
    const command *row =
        has_control && modifiers & KMOD_SHIFT ? find_key(w, CTRL_SHIFT | key) : NULL;
    return row ? row : find_key(w, has_control ? CTRL | key : key);
}

mf_status command_run_by_key(workbench *w, const command *row, bool repeats, mf_error *error)
{
    /* What is being dragged must not change under the pointer. */
    if (workbench_is_dragging(w) ||
        (repeats && (row->keys[0] & CTRL ? row->when & ONCE : !(row->when & REPEATS))))
        return MF_OK;
    return dispatch(w, row, error);
}

mf_status command_run_named(void *owner, const char *name, mf_error *error)
{
    for (const command *row = commands; row < COMMANDS_END; row++)
        if (row->name && strcmp(row->name, name) == 0)
            return dispatch(owner, row, error);
    return MF_FAIL(error, MF_ERROR_NOT_FOUND, "there is no command \"%s\"", name);
}

static show find_show(const cli *args, const char *name)
{
    mf_error known = {0};
    for (const command *row = commands; row < COMMANDS_END; row++) {
        if (!(row->when & SHOWS))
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
