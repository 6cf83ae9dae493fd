/* The commands that change what the window shows. */
#include "app/workbench/actions.h"

#define ZOOM_NOTCHES 3

/* A panel that is open but has no room is brought forward, and not closed. */
mf_status view_toggle(command_call c)
{
    workbench *w = c.w;
    bool is_shown = !w->view.shows[c.argument] || w->docks.is_collapsed[c.argument];
    w->scenes.has_focus = c.argument == SHOW_SCENES && is_shown;
    return workbench_show(w, (show)c.argument, is_shown, c.error);
}

/* The editor comes and goes with the panels that designing needs. */
mf_status view_toggle_editor(command_call c)
{
    static const show together[] = {SHOW_EDITOR, SHOW_TIMELINE, SHOW_OUTLINE, SHOW_SLIDERS};
    bool is_shown = !c.w->view.shows[SHOW_EDITOR];
    for (size_t i = 0; i < MF_COUNT_OF(together); i++)
        MF_TRY(workbench_show(c.w, together[i], is_shown, c.error));
    return MF_OK;
}

/* Backs out of one thing: a request, then the panel that was opened last, then the program. */
mf_status view_back_out(command_call c)
{
    workbench *w = c.w;
    if (w->editor.request.shape != FIGURE_NONE) {
        editor_cancel_request(&w->editor);
        return MF_OK;
    }
    if (w->view.shows[SHOW_EDITOR] &&
        (w->editor.tool != TOOL_SELECT || w->editor.selection.count > 0)) {
        w->editor.selection.count = w->editor.tool == TOOL_SELECT ? 0 : w->editor.selection.count;
        w->editor.tool = TOOL_SELECT;
        return MF_OK;
    }
    show last = SHOW_COUNT;
    for (show what = 0; what <= SHOW_EDITOR; what++)
        if (w->view.shows[what] &&
            (last == SHOW_COUNT || w->docks.last_use[what] > w->docks.last_use[last]))
            last = what;
    if (last == SHOW_COUNT)
        return file_quit(c);
    bool is_for_designing = last == SHOW_EDITOR || last == SHOW_TIMELINE || last == SHOW_OUTLINE ||
                            last == SHOW_SLIDERS;
    return w->view.shows[SHOW_EDITOR] && is_for_designing ? view_toggle_editor(c)
                                                          : workbench_show(w, last, false, c.error);
}

mf_status view_zoom(command_call c)
{
    point middle = box_center(c.w->view.viewport);
    camera_control_zoom(&c.w->camera, &c.w->view, (float)(c.argument * ZOOM_NOTCHES), middle);
    return MF_OK;
}

mf_status view_follow(command_call c)
{
    c.w->camera.follows = !c.w->camera.follows;
    c.w->camera.magnification = fmaxf(c.w->camera.magnification, 2);
    view_select(&c.w->view);
    return MF_OK;
}

mf_status view_whole_world(command_call c)
{
    c.w->camera = (camera_control){.magnification = 1};
    return MF_OK;
}

mf_status view_full_screen(command_call c)
{
    window_toggle_full(&c.w->frontend->window);
    return MF_OK;
}
