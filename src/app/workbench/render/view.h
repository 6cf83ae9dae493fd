/* What the window shows of a run, and where: the camera, the overlays and panels that are on, and
 * the selected agent. Rendering and the mouse both find positions through the view. */
#ifndef MF_APP_WORKBENCH_RENDER_VIEW_H
#define MF_APP_WORKBENCH_RENDER_VIEW_H

#include "app/gui/widgets.h"
#include "app/workbench/model/simulation.h"

#define HOVER_POINTS 16.0F /* how near the pointer must be to an agent */

typedef enum show {
    SHOW_HELP,
    SHOW_SCENES,
    SHOW_OUTLINE,
    SHOW_SLIDERS,
    SHOW_INSPECTOR,
    SHOW_STORY,
    SHOW_DECISIONS,
    SHOW_PLOTS,
    SHOW_TIMELINE,
    SHOW_EDITOR,
    SHOW_TRAILS,
    SHOW_MARKS,
    SHOW_LABELS,
    SHOW_VIEWS,
    SHOW_FEELERS,
    SHOW_WAYS,
    SHOW_MESH,
    SHOW_BARE,
    SHOW_COUNT
} show;

typedef struct view {
    simulation *sim;
    canvas *canvas;
    ui *ui;
    box viewport; /* the part of the window that the panels leave to the world */
    camera camera;
    bool shows[SHOW_COUNT];
    bool has_pointer;     /* whether the pointer is on the world, and not on a panel */
    bool interpolates;    /* whether moving agents are drawn between their last two ticks */
    mf_agent_id selected; /* the agent to inspect and to follow, or MF_NO_AGENT */
} view;

/* Returns the color of an emotion in a group, as that emotion's effect sets it. */
SDL_Color view_color(const view *v, mf_group_id group, mf_emotion emotion);

/* These return positions in the window. The last takes the short way from the agent to `xy`. */
point view_position(const view *v, const float xy[2]);
point view_agent_position(const view *v, const mf_agent_state *agent);
point view_toward(const view *v, const mf_agent_state *agent, const float xy[2]);

/* Returns the pointer's position in the world. */
point view_pointer(const view *v);

/* Returns the agent under the pointer, or NULL. */
const mf_agent_state *view_agent_under_pointer(const view *v);

/* Selects the agent under the pointer. Failing that, it keeps the selection if that agent still
 * exists, and otherwise selects the one nearest to the middle of the world. */
void view_select(view *v);

/* These return the whole world, and the part of it that is inside the viewport. */
box view_world_box(const view *v);
box view_visible_box(const view *v);

/* Finds the positions at which a shape of this radius is visible, and returns how many there are.
 * A shape near the edge of a wrapped world has copies at the opposite edges. */
int view_copies(const view *v, point at, float radius, point copies[9]);

/* Returns whether a panel is open that is about the selected agent. */
static inline bool view_shows_agent(const view *v)
{
    return v->shows[SHOW_INSPECTOR] || v->shows[SHOW_STORY] || v->shows[SHOW_DECISIONS];
}

#endif
