#include "app/workbench/panels/squad_tool.h"

#include <string.h>

#define DRAG_POINTS 6.0F /* a shorter stroke is a click */

static bool read_selected(const squad_tool *t, const simulation *sim, mf_squad_id id,
                          mf_squad_state *state)
{
    return t->selected[id] && mf_squad_get(sim->world, id, state, sizeof *state, NULL) == MF_OK &&
           state->count > 0;
}

/* Returns how many squads are selected, and writes the middle of them. */
static uint32_t count_selected(const squad_tool *t, const simulation *sim, point *middle)
{
    uint32_t count = 0;
    mf_squad_state state;
    for (mf_squad_id id = 0; id < mf_world_squad_count(sim->world); id++)
        if (read_selected(t, sim, id, &state))
            *middle = point_mul_add(*middle, point_sub(point_of(state.position), *middle),
                                    1 / (float)++count);
    return count;
}

bool squad_tool_press(squad_tool *t, const view *v, Uint8 button, Uint16 modifiers)
{
    point unused = {0, 0};
    bool selects = button == SDL_BUTTON_LEFT && !(modifiers & KMOD_CTRL) &&
                   mf_world_squad_count(v->sim->world) > 0;
    bool orders = button == SDL_BUTTON_RIGHT && count_selected(t, v->sim, &unused) > 0;
    t->button = selects || orders ? button : 0;
    t->from = view_pointer(v);
    return t->button != 0;
}

static bool is_dragged(const squad_tool *t, const view *v)
{
    return point_length(point_sub(view_pointer(v), t->from)) * v->camera.zoom >= DRAG_POINTS;
}

/* Returns whether the selection was and is empty. */
static bool select_squads(squad_tool *t, const view *v, bool adds)
{
    point to = view_pointer(v);
    point unused = {0, 0};
    bool was_empty = count_selected(t, v->sim, &unused) == 0;
    if (!adds)
        memset(t->selected, 0, sizeof t->selected);
    const mf_agent_state *pointed = is_dragged(t, v) ? NULL : view_agent_under_pointer(v);
    if (pointed && pointed->squad != MF_NO_SQUAD)
        t->selected[pointed->squad] = true;
    for (const mf_agent_state *p = v->sim->agents;
         is_dragged(t, v) && p < v->sim->agents + v->sim->agent_count; p++)
        if (p->squad != MF_NO_SQUAD &&
            (p->position[0] - t->from.x) * (p->position[0] - to.x) <= 0 &&
            (p->position[1] - t->from.y) * (p->position[1] - to.y) <= 0)
            t->selected[p->squad] = true;
    return was_empty && count_selected(t, v->sim, &unused) == 0;
}

static bool is_hostile_to(const simulation *sim, mf_squad_id squad, const mf_agent_state *other)
{
    mf_agent_id first = MF_NO_AGENT;
    mf_agent_state member;
    return other && mf_squad_read_agents(sim->world, squad, &first, 1) > 0 &&
           mf_agent_get(sim->world, first, &member, sizeof member, NULL) == MF_OK &&
           mf_group_attitude(sim->world, member.group, other->group) < 0;
}

/* Several squads keep their places relative to each other. */
static mf_status order_squads(const squad_tool *t, const view *v, Uint16 modifiers, mf_error *error)
{
    simulation *sim = v->sim;
    MF_TRY(sim_require_live(sim, error));
    point middle = {0, 0};
    point stroke = point_sub(view_pointer(v), t->from);
    const mf_agent_state *pointed = is_dragged(t, v) ? NULL : view_agent_under_pointer(v);
    mf_squad_state state;
    count_selected(t, sim, &middle);
    for (mf_squad_id id = 0; id < mf_world_squad_count(sim->world); id++) {
        if (!read_selected(t, sim, id, &state))
            continue;
        mf_task_def task;
        mf_task_def_init(&task, sizeof task);
        point place = point_mul_add(t->from, point_sub(point_of(state.position), middle), 1);
        task.kind = is_hostile_to(sim, id, pointed) ? MF_TASK_ATTACK : MF_TASK_ARRIVE;
        task.stance = modifiers & KMOD_CTRL ? MF_STANCE_PASSIVE : MF_STANCE_AGGRESSIVE;
        if (pointed && task.kind == MF_TASK_ATTACK) {
            task.agent = pointed->id;
        } else {
            task.position[0] = clamp(place.x, 0, sim->settings.size[0]);
            task.position[1] = clamp(place.y, 0, sim->settings.size[1]);
        }
        if (is_dragged(t, v))
            task.facing = atan2f(stroke.y, stroke.x) * 360 / FULL_TURN;
        MF_TRY(sim_note_change(sim, (modifiers & KMOD_SHIFT
                                         ? mf_squad_queue_task
                                         : mf_squad_set_task)(sim->world, id, &task, error)));
    }
    return MF_OK;
}

mf_status squad_tool_release(squad_tool *t, const view *v, Uint16 modifiers, bool *is_idle,
                             mf_error *error)
{
    bool orders = t->button == SDL_BUTTON_RIGHT;
    t->button = 0;
    MF_TRY(sim_read_agents(v->sim, error));
    *is_idle = !orders && select_squads(t, v, modifiers & KMOD_SHIFT) && !is_dragged(t, v);
    return orders ? order_squads(t, v, modifiers, error) : MF_OK;
}

mf_status squad_tool_hold(const squad_tool *t, simulation *sim, mf_error *error)
{
    mf_task_def task;
    mf_task_def_init(&task, sizeof task);
    task.kind = MF_TASK_STAND;
    task.hold = true;
    task.stance = MF_STANCE_DEFENSIVE;
    mf_squad_state state;
    for (mf_squad_id id = 0; id < mf_world_squad_count(sim->world); id++)
        if (read_selected(t, sim, id, &state))
            MF_TRY(sim_note_change(sim, mf_squad_set_task(sim->world, id, &task, error)));
    return MF_OK;
}

/* A squad's label says how it fares, and a selected one shows where it is going. */
static void draw_squad(const squad_tool *t, const view *v, mf_squad_id id)
{
    mf_squad_state state;
    if (mf_squad_get(v->sim->world, id, &state, sizeof state, NULL) != MF_OK || state.count == 0)
        return;
    point at = view_position(v, state.position);
    if (t->selected[id] && state.destination[0] != MF_UNSET) {
        point to = view_position(v, state.destination);
        canvas_line(v->canvas, at, to, 1.2F, faded(THEME_ACCENT, 0.5F));
        canvas_ring(v->canvas, to, 5, 1.6F, THEME_ACCENT);
    }
    if (state.morale == MF_STEADY && !t->selected[id])
        return;
    fixed_string label =
        formatted("%s%s%s", state.name, *state.name ? ": " : "", mf_morale_name(state.morale));
    if (state.orders > 1)
        label = formatted("%.100s, %u orders", label.text, state.orders);
    float width = font_width(v->ui->font, label.text) + 8;
    canvas_rounded_box(v->canvas, (box){at.x - width / 2, at.y - 8, width, 16}, 4,
                       faded(THEME_PANEL, 0.8F));
    font_draw(v->ui->font, at, FONT_CENTER, state.morale == MF_ROUTED ? THEME_ERROR : THEME_TEXT,
              label.text);
}

void squad_tool_draw(const squad_tool *t, const view *v)
{
    const simulation *sim = v->sim;
    for (const mf_agent_state *a = sim->agents; a && a < sim->agents + sim->agent_count; a++)
        if (a->squad != MF_NO_SQUAD && t->selected[a->squad])
            canvas_ring(v->canvas, view_agent_position(v, a), a->radius * v->camera.zoom + 2.5F,
                        1.2F, THEME_ACCENT);
    for (mf_squad_id id = 0; id < mf_world_squad_count(sim->world); id++)
        draw_squad(t, v, id);
    if (!t->button || !is_dragged(t, v))
        return;
    point from = camera_to_window(v->camera, t->from);
    point to = v->ui->pointer;
    if (t->button == SDL_BUTTON_RIGHT)
        canvas_line(v->canvas, from, to, 2, THEME_ACCENT);
    else
        canvas_fill(v->canvas, box_between(from, to), faded(THEME_ACCENT, 0.15F));
}
