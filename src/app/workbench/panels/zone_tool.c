/* Turns presses and drags on the running world into changes of zones and scores. */
#include "app/workbench/panels/zone_tool.h"

#define RIM_POINTS 8.0F /* a press this near to the rim resizes the zone */
#define MIN_RADIUS_POINTS 16.0F
#define WHEEL_GROWTH 1.1F
#define ZONE_RATE 100.0F /* what a zone from a Ctrl click adds to a score each second */

static mf_status get_or_add_zone(simulation *sim, mf_zone_def *zone, mf_error *error)
{
    if (mf_zone_get(sim->world, sim->zone, zone, sizeof *zone, NULL) != MF_OK) {
        mf_zone_def_init(zone, sizeof *zone);
        zone->radius = fminf(sim->settings.size[0], sim->settings.size[1]) / 6;
        zone->open = false;
        MF_TRY(sim_note_change(sim, mf_zone_add(sim->world, zone, &sim->zone, error)));
    }
    return mf_zone_get(sim->world, sim->zone, zone, sizeof *zone, error);
}

static mf_status set_zone(simulation *sim, const mf_zone_def *zone, mf_error *error)
{
    return sim_note_change(sim, mf_zone_set(sim->world, sim->zone, zone, error));
}

static point center_to_pointer(const view *v, mf_zone_def zone)
{
    return sim_delta(v->sim, point_of(zone.position), view_pointer(v));
}

drag_handle zone_tool_find_handle(const view *v, mf_zone_id *id)
{
    mf_zone_id ids[MF_MAX_ZONES];
    for (uint32_t z = mf_world_read_zones(v->sim->world, ids, MF_MAX_ZONES); z-- > 0;) {
        mf_zone_def zone = sim_zone(v->sim, ids[z]);
        float outside = (point_length(center_to_pointer(v, zone)) - zone.radius) * v->camera.zoom;
        if (zone.open && outside <= RIM_POINTS) {
            *id = ids[z];
            return outside >= -RIM_POINTS ? HANDLE_RIM : HANDLE_INSIDE;
        }
    }
    return HANDLE_NONE;
}

static float clamp_radius(const view *v, float radius)
{
    float diagonal = point_length(point_of(v->sim->settings.size));
    return clamp(radius, MIN_RADIUS_POINTS / v->camera.zoom, diagonal);
}

static point wrap_or_clamp(const simulation *sim, point at)
{
    point size = point_of(sim->settings.size);
    if (sim->settings.edges != MF_EDGES_WRAP)
        return (point){clamp(at.x, 0, size.x), clamp(at.y, 0, size.y)};
    return (point){at.x - size.x * floorf(at.x / size.x), at.y - size.y * floorf(at.y / size.y)};
}

mf_status zone_tool_drag(const zone_tool *t, const view *v, mf_error *error)
{
    mf_zone_def zone;
    MF_TRY(get_or_add_zone(v->sim, &zone, error));
    if (t->held == HANDLE_RIM) {
        zone.radius = clamp_radius(v, point_length(center_to_pointer(v, zone)));
    } else {
        point at = wrap_or_clamp(v->sim, point_sub(view_pointer(v), t->held_at));
        zone.position[0] = at.x;
        zone.position[1] = at.y;
    }
    zone.open = true;
    return set_zone(v->sim, &zone, error);
}

static mf_status stimulate(simulation *sim, point at, mf_error *error)
{
    mf_stimulus_def stimulus;
    mf_stimulus_def_init(&stimulus, sizeof stimulus);
    stimulus.position[0] = at.x;
    stimulus.position[1] = at.y;
    stimulus.radius = fminf(sim->settings.size[0], sim->settings.size[1]) / 10;
    for (uint32_t s = 0; s < MF_MAX_EMOTIONS; s++)
        stimulus.all_amounts[s] = s == mf_score_of(sim->click_emotion) ? 100 : 0;
    MF_TRY(sim_note_change(sim, mf_world_stimulate(sim->world, &stimulus, error)));
    sim_add_ripple(sim, &stimulus);
    return MF_OK;
}

static mf_status grab(zone_tool *t, const view *v, bool with_control, mf_error *error)
{
    simulation *sim = v->sim;
    t->held = zone_tool_find_handle(v, &sim->zone);
    if (sim_is_dynamic(sim) && with_control) {
        mf_zone_def zone;
        MF_TRY(get_or_add_zone(sim, &zone, error));
        for (uint32_t s = 0; s < MF_MAX_EMOTIONS; s++)
            zone.all_adds[s] = s == mf_score_of(sim->click_emotion) ? ZONE_RATE : 0;
        MF_TRY(set_zone(sim, &zone, error));
    } else if (sim_is_dynamic(sim) && t->held == HANDLE_NONE) {
        return stimulate(sim, wrap_or_clamp(sim, view_pointer(v)), error);
    }
    if (t->held != HANDLE_NONE) {
        t->held_at = center_to_pointer(v, sim_zone(sim, sim->zone));
        return MF_OK;
    }
    *t = (zone_tool){.held = HANDLE_INSIDE};
    return zone_tool_drag(t, v, error);
}

mf_status zone_tool_toggle(zone_tool *t, simulation *sim, mf_error *error)
{
    mf_zone_def zone;
    MF_TRY(get_or_add_zone(sim, &zone, error));
    zone.open = !zone.open;
    t->held = HANDLE_NONE;
    return set_zone(sim, &zone, error);
}

mf_status zone_tool_grow(const view *v, float notches, mf_error *error)
{
    mf_zone_def zone;
    MF_TRY(get_or_add_zone(v->sim, &zone, error));
    zone.radius = clamp_radius(v, zone.radius * powf(WHEEL_GROWTH, notches));
    return set_zone(v->sim, &zone, error);
}

mf_status zone_tool_choose_emotion(simulation *sim, mf_emotion emotion, mf_error *error)
{
    if (emotion != MF_OWN_EMOTION)
        sim->click_emotion = emotion;
    if (sim_is_dynamic(sim))
        return MF_OK;
    mf_zone_def zone;
    MF_TRY(get_or_add_zone(sim, &zone, error));
    zone.emotion = emotion;
    zone.open = true;
    return set_zone(sim, &zone, error);
}

mf_status zone_tool_press(zone_tool *t, const view *v, Uint8 button, Uint16 modifiers,
                          mf_error *error)
{
    if (button == SDL_BUTTON_LEFT && modifiers & KMOD_SHIFT) {
        MF_TRY(sim_read_agents(v->sim, error));
        const mf_agent_state *pointed = view_agent_under_pointer(v);
        if (!pointed)
            return MF_OK;
        mf_agent_state a = *pointed;
        a.all_scores[mf_score_of(v->sim->click_emotion)] = 100;
        return sim_note_change(v->sim,
                               mf_agent_set_all_scores(v->sim->world, a.id, a.all_scores,
                                                       mf_world_score_count(v->sim->world), error));
    }
    if (button == SDL_BUTTON_LEFT)
        return grab(t, v, modifiers & KMOD_CTRL, error);
    zone_tool_find_handle(v, &v->sim->zone);
    return button == SDL_BUTTON_RIGHT ? zone_tool_toggle(t, v->sim, error) : MF_OK;
}
