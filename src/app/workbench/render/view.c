/* Maps a run to the window: emotions to colors, agents to positions, and the pointer back. */
#include "app/workbench/render/view.h"

SDL_Color view_color(const view *v, mf_group_id group, mf_emotion emotion)
{
    mf_effect_def effect;
    if (mf_group_get_effect(v->sim->world, group, emotion, &effect, sizeof effect, NULL) != MF_OK)
        mf_effect_def_init(&effect, sizeof effect);
    return theme_color(effect.color);
}

point view_position(const view *v, const float xy[2])
{
    return camera_to_window(v->camera, point_of(xy));
}

point view_agent_position(const view *v, const mf_agent_state *agent)
{
    float lag = (float)(1 - v->sim->timestep.fraction) / v->sim->settings.tick_rate;
    lag = v->interpolates && !v->sim->paused ? lag : 0;
    point at = point_mul_add(point_of(agent->position), point_of(agent->velocity), -lag);
    return camera_to_window(v->camera, at);
}

point view_toward(const view *v, const mf_agent_state *agent, const float xy[2])
{
    point delta = sim_delta(v->sim, point_of(agent->position), point_of(xy));
    return point_mul_add(view_agent_position(v, agent), delta, v->camera.zoom);
}

point view_pointer(const view *v)
{
    return camera_to_world(v->camera, v->ui->pointer);
}

const mf_agent_state *view_agent_under_pointer(const view *v)
{
    const mf_agent_state *nearest = NULL;
    float min_squared = HOVER_POINTS * HOVER_POINTS;
    for (uint32_t i = 0; v->has_pointer && i < v->sim->agent_count; i++) {
        point gap = point_sub(view_agent_position(v, &v->sim->agents[i]), v->ui->pointer);
        if (gap.x * gap.x + gap.y * gap.y < min_squared) {
            min_squared = gap.x * gap.x + gap.y * gap.y;
            nearest = &v->sim->agents[i];
        }
    }
    return nearest;
}

void view_select(view *v)
{
    mf_agent_state state;
    const mf_agent_state *pointed = view_agent_under_pointer(v);
    const float *size = v->sim->settings.size;
    if (pointed) {
        v->selected = pointed->id;
    } else if (mf_agent_get(v->sim->world, v->selected, &state, sizeof state, NULL) != MF_OK) {
        v->selected = MF_NO_AGENT;
        mf_world_nearest_agents(v->sim->world, MF_NO_GROUP, size[0] / 2, size[1] / 2, INFINITY,
                                &v->selected, 1);
    }
}

box view_world_box(const view *v)
{
    camera c = v->camera;
    const float *size = v->sim->settings.size;
    return (box){c.origin.x, c.origin.y, size[0] * c.zoom, size[1] * c.zoom};
}

box view_visible_box(const view *v)
{
    return box_intersection(view_world_box(v), v->viewport);
}

int view_copies(const view *v, point at, float radius, point copies[9])
{
    box all = view_world_box(v);
    box area = view_visible_box(v);
    int count = 0;
    int wraps = v->sim->settings.edges == MF_EDGES_WRAP;
    for (int row = -wraps; row <= wraps; row++) {
        for (int column = -wraps; column <= wraps; column++) {
            point copy = {at.x + (float)column * all.width, at.y + (float)row * all.height};
            if (copy.x + radius > area.x && copy.x - radius < area.x + area.width &&
                copy.y + radius > area.y && copy.y - radius < area.y + area.height)
                copies[count++] = copy;
        }
    }
    return count;
}
