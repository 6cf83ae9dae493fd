#include "app/games/left_alone/guard_view.h"

#include "app/games/left_alone/light.h"
#include "app/gui/sprites.h"
#include "app/gui/theme.h"

/* No emotion has this color, and the player never does. */
#define UNIFORM ((SDL_Color){205, 120, 255, 255})

#define BADGE_OFFSET 14.0F /* from the edge of the body to the middle of the badge, in points */

static bool is_near(const left_alone *l, const mf_agent_state *guard)
{
    return game_distance_squared(guard->position, l->game.player.position) <
           LIGHT_LAMP_RANGE * LIGHT_LAMP_RANGE;
}

static bool is_in_sight(const left_alone *l, const mf_agent_state *guard)
{
    return is_near(l, guard) &&
           mf_world_line_of_sight(l->game.world, l->game.player.position, guard->position, 0);
}

static float opacity_of(const mf_agent_state *guard)
{
    return guard->state == MF_STATE_SPAWN || guard->state == MF_STATE_DESPAWN ? 0.35F : 1;
}

/* The beam is the guard's field of view, as its emotion has changed that. */
static mf_status draw_beam(game_runner *r, const mf_agent_state *guard, mf_error *error)
{
    mf_group_def group;
    MF_TRY(mf_group_get(r->game->world, guard->group, &group, sizeof group, error));
    mf_effect_def effect;
    MF_TRY(mf_group_get_effect(r->game->world, guard->group, guard->emotion, &effect, sizeof effect,
                               error));
    float strength = guard->emotion == MF_NATURE ? 0.3F : 0.5F;
    return light_draw(r, guard, group.view_radius * effect.view_radius,
                      fminf(group.view_angle * effect.view_angle, 360),
                      faded(theme_color(effect.color), strength * opacity_of(guard)), error);
}

mf_status guard_draw_beams(game_runner *r, const left_alone *l, mf_error *error)
{
    for (int g = 0; g < l->guard_count; g++)
        if (is_in_sight(l, &l->guard_states[g]))
            MF_TRY(draw_beam(r, &l->guard_states[g], error));
    return MF_OK;
}

static void draw_hound(game_runner *r, const mf_agent_state *hound, SDL_Color color)
{
    canvas *c = r->canvas;
    point at = runner_agent_position(r, hound);
    point facing = point_of(hound->direction);
    float size = hound->radius * r->camera.zoom;
    SDL_Color dark = theme_blend(color, THEME_FRAME, 0.4F);
    canvas_line(c, at, local_point(at, facing, -2 * size, 0.4F * size), 0.3F * size, dark);
    canvas_line(c, local_point(at, facing, -1.1F * size, 0),
                local_point(at, facing, 0.6F * size, 0), size, color);
    canvas_disc(c, local_point(at, facing, 0.7F * size, 0.55F * size), 0.35F * size, dark);
    canvas_disc(c, local_point(at, facing, 0.7F * size, -0.55F * size), 0.35F * size, dark);
    canvas_disc(c, local_point(at, facing, 1.1F * size, 0), 0.55F * size, color);
}

static void draw_body(game_runner *r, const mf_agent_state *guard, alone_kind kind)
{
    SDL_Color color = faded(UNIFORM, opacity_of(guard));
    if (kind == ALONE_HOUND)
        draw_hound(r, guard, color);
    else
        runner_draw_figure(r, guard, point_of(guard->direction), color);
    if (kind == ALONE_WATCHMAN) /* the brim of a hat */
        canvas_ring(r->canvas, runner_agent_position(r, guard),
                    1.15F * guard->radius * r->camera.zoom, 1.5F, color);
}

static void draw_footsteps(game_runner *r, const mf_agent_state *guard)
{
    float age = (float)((mf_world_tick(r->game->world) + 11 * (uint64_t)guard->id) % 40) / 40;
    canvas_ring(r->canvas, runner_agent_position(r, guard), 3 + 12 * age, 1.5F,
                faded(UNIFORM, opacity_of(guard) * (1 - 0.8F * age)));
}

/* The badge names the guard's emotion. The sign after it is "?" in a hunt, and "!" in a chase. */
static mf_status draw_badge(game_runner *r, const mf_agent_state *guard, mf_error *error)
{
    const char *sign = guard->state == MF_STATE_HUNT ? "?" : "";
    if (guard->state == MF_STATE_CHASE || guard->state == MF_STATE_ATTACK)
        sign = "!";

    /* It goes on the side away from the player, whom it must not cover. */
    point at = runner_agent_position(r, guard);
    float offset = guard->radius * r->camera.zoom + BADGE_OFFSET;
    at.y += guard->position[1] > r->game->player.position[1] + guard->radius ? offset : -offset;
    if (guard->emotion != MF_NATURE)
        return runner_draw_badge(r, at, guard->emotion, sign, error);
    if (*sign)
        font_draw(r->font, at, FONT_CENTER, THEME_TEXT, sign);
    return MF_OK;
}

/* A guard out of sight shows only as footsteps under its badge, and only when it is near. */
mf_status guard_draw_bodies(game_runner *r, const left_alone *l, mf_error *error)
{
    const mf_agent_state *end = l->guard_states + l->guard_count;
    for (const mf_agent_state *guard = l->guard_states; guard < end; guard++)
        if (is_near(l, guard))
            MF_TRY(draw_badge(r, guard, error));
    for (const mf_agent_state *guard = l->guard_states; guard < end; guard++) {
        if (is_in_sight(l, guard))
            draw_body(r, guard, alone_kind_of(l, guard));
        else if (is_near(l, guard))
            draw_footsteps(r, guard);
    }
    return MF_OK;
}
