/* The pointer and the keys on the running world: zones, stimuli and provoking. */
#include "app/workbench/workbench.h"

#include <math.h>

#define RIM_POINTS 8.0F /* how near the rim a press resizes */
#define MIN_RADIUS_POINTS 16.0F
#define WHEEL_GROWTH 1.1F
#define ZONE_RATE 100.0F /* of a score, each second */

static point from_center(const workbench *a, const mf_zone_def *zone)
{
    return sim_delta(&a->sim, (point){zone->position[0], zone->position[1]},
                     camera_to_world(a->camera, a->pointer));
}

/* What is under the pointer, among the open zones, the topmost first. */
drag_handle zone_tool_find_handle(const workbench *a, mf_zone_id *id)
{
    mf_zone_id zones[MF_MAX_ZONES];
    for (uint32_t z = mf_world_read_zones(a->sim.world, zones, MF_MAX_ZONES); z-- > 0;) {
        mf_zone_def zone;
        if (mf_zone_get(a->sim.world, zones[z], &zone, sizeof zone, NULL) != MF_OK || !zone.open)
            continue;
        point offset = from_center(a, &zone);
        float outside = (hypotf(offset.x, offset.y) - zone.radius) * a->camera.zoom;
        if (outside <= RIM_POINTS) {
            *id = zones[z];
            return outside >= -RIM_POINTS ? HANDLE_RIM : HANDLE_INSIDE;
        }
    }
    return HANDLE_NONE;
}

static float bounded_radius(const workbench *a, float radius)
{
    const float *size = a->sim.settings.size;
    return fminf(fmaxf(radius, MIN_RADIUS_POINTS / a->camera.zoom), hypotf(size[0], size[1]));
}

static float bounded_coordinate(const workbench *a, float coordinate, int axis)
{
    float side = a->sim.settings.size[axis];
    if (a->sim.settings.edges == MF_EDGES_WRAP)
        return coordinate - side * floorf(coordinate / side);
    return fminf(fmaxf(coordinate, 0), side);
}

static point pointer_in_world(const workbench *a, point offset)
{
    point at = camera_to_world(a->camera, a->pointer);
    return (point){bounded_coordinate(a, at.x - offset.x, 0),
                   bounded_coordinate(a, at.y - offset.y, 1)};
}

mf_status zone_tool_drag(workbench *a, mf_error *error)
{
    mf_zone_def zone;
    MF_TRY(sim_current_zone(&a->sim, &zone, error));
    if (a->held == HANDLE_RIM) {
        point offset = from_center(a, &zone);
        zone.radius = bounded_radius(a, hypotf(offset.x, offset.y));
    } else {
        point at = pointer_in_world(a, a->held_at);
        zone.position[0] = at.x;
        zone.position[1] = at.y;
    }
    zone.open = true;
    return sim_set_zone(&a->sim, &zone, error);
}

static mf_status make_zone_add(workbench *a, mf_error *error)
{
    mf_zone_def zone;
    MF_TRY(sim_current_zone(&a->sim, &zone, error));
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        zone.adds[s] = MF_ANGER + s == (uint32_t)a->sim.click_emotion ? ZONE_RATE : 0;
    return sim_set_zone(&a->sim, &zone, error);
}

static mf_status take_hold(workbench *a, mf_error *error)
{
    a->held = zone_tool_find_handle(a, &a->sim.zone);
    if (sim_is_dynamic(&a->sim) && a->modifiers & KMOD_CTRL)
        MF_TRY(make_zone_add(a, error));
    else if (sim_is_dynamic(&a->sim) && a->held == HANDLE_NONE)
        return sim_stimulate(&a->sim, pointer_in_world(a, (point){0, 0}), error);
    if (a->held == HANDLE_NONE) {
        a->held = HANDLE_INSIDE;
        a->held_at = (point){0, 0};
        return zone_tool_drag(a, error);
    }
    mf_zone_def zone;
    MF_TRY(sim_current_zone(&a->sim, &zone, error));
    a->held_at = from_center(a, &zone);
    return MF_OK;
}

mf_status zone_tool_toggle(workbench *a, mf_error *error)
{
    mf_zone_def zone;
    MF_TRY(sim_current_zone(&a->sim, &zone, error));
    zone.open = !zone.open;
    a->held = HANDLE_NONE;
    return sim_set_zone(&a->sim, &zone, error);
}

mf_status zone_tool_grow(workbench *a, float notches, mf_error *error)
{
    mf_zone_def zone;
    MF_TRY(sim_current_zone(&a->sim, &zone, error));
    zone.radius = bounded_radius(a, zone.radius * powf(WHEEL_GROWTH, notches));
    return sim_set_zone(&a->sim, &zone, error);
}

mf_status zone_tool_choose_emotion(workbench *a, mf_emotion emotion, mf_error *error)
{
    if (emotion != MF_OWN_EMOTION)
        a->sim.click_emotion = emotion;
    if (sim_is_dynamic(&a->sim))
        return MF_OK;
    mf_zone_def zone;
    MF_TRY(sim_current_zone(&a->sim, &zone, error));
    zone.emotion = emotion;
    zone.open = true;
    return sim_set_zone(&a->sim, &zone, error);
}

mf_status zone_tool_press(workbench *a, Uint8 button, mf_error *error)
{
    if (button == SDL_BUTTON_LEFT && a->modifiers & KMOD_SHIFT) {
        MF_TRY(sim_read_agents(&a->sim, error));
        const mf_agent_state *pointed = view_agent_under_pointer(a);
        return pointed ? sim_raise_score(&a->sim, pointed, error) : MF_OK;
    }
    if (button == SDL_BUTTON_LEFT)
        return take_hold(a, error);
    zone_tool_find_handle(a, &a->sim.zone);
    return button == SDL_BUTTON_RIGHT ? zone_tool_toggle(a, error) : MF_OK;
}
