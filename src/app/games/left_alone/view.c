/* Describes and draws Left Alone. The player sees the floor plan, but only nearby guards. */
#include "app/games/left_alone/rules.h"
#include "app/games/runner.h"
#include "app/gui/theme.h"

#define RAYS 240 /* rays in a full circle of light */
#define LAMP_RANGE 330.0F
#define FLOOR ((SDL_Color){34, 27, 27, 255})
#define WOOD ((SDL_Color){84, 60, 44, 255})
#define WALL ((SDL_Color){170, 140, 110, 255})
#define LAMP ((SDL_Color){255, 220, 160, 70})
#define WATCHFUL ((SDL_Color){200, 205, 230, 255})
#define HUNTING ((SDL_Color){255, 170, 70, 255})
#define CHASING ((SDL_Color){245, 60, 60, 255})

static left_alone state;

static mf_status start(const game_runner *r, mf_error *error)
{
    return left_alone_start(&state, r->machine, r->level, error);
}

static const game_level_title *level_title(int level)
{
    return &alone_levels[level].title;
}

static mf_status step(const game_input *input, mf_error *error)
{
    return left_alone_step(&state, input, error);
}

static box box_of(const game_runner *r, const float corners[4])
{
    point low = runner_to_window(r, corners);
    point high = runner_to_window(r, corners + 2);
    return (box){low.x, low.y, high.x - low.x, high.y - low.y};
}

/* A room stays dim until the player has entered it. */
static float light_in(int room)
{
    return state.rooms_entered >> room & 1 ? 1 : 0.35F;
}

static void draw_rooms(game_runner *r)
{
    const house_plan *plan = &state.level->plan;
    for (int i = 0; i < plan->room_count; i++) {
        box area = box_of(r, plan->rooms[i].corners);
        canvas_fill(r->canvas, area, faded(FLOOR, light_in(i)));
        if (light_in(i) == 1 && font_width(r->font, plan->rooms[i].name) < area.width - 12)
            font_draw(r->font, (point){area.x + 7, area.y + area.height - 12}, FONT_LEFT,
                      faded(THEME_DIM, 0.7F), plan->rooms[i].name);
    }
    for (int i = 0; i < plan->furniture_count; i++)
        canvas_rounded_box(r->canvas, box_of(r, plan->furniture[i]), 3,
                           faded(WOOD, light_in(house_room_at(plan, plan->furniture[i]))));
}

static mf_status draw_walls(game_runner *r, mf_error *error)
{
    static const float outline[] = {
        0, 0, HOUSE_WIDTH, 0, HOUSE_WIDTH, HOUSE_HEIGHT, 0, HOUSE_HEIGHT, 0, 0};
    for (const float *corner = outline; corner < outline + 8; corner += 2)
        canvas_line(r->canvas, runner_to_window(r, corner), runner_to_window(r, corner + 2), 6,
                    WALL);
    for (mf_obstacle_id id = 0; id < mf_world_obstacle_count(r->game->world); id++) {
        mf_obstacle_def wall;
        MF_TRY(mf_obstacle_get(r->game->world, id, &wall, sizeof wall, error));
        if (wall.shape == MF_SHAPE_WALL)
            canvas_line(r->canvas, runner_to_window(r, wall.points),
                        runner_to_window(r, wall.points + 2), 3, WALL);
        else if (wall.hides)
            canvas_fill(r->canvas, box_of(r, wall.points), theme_blend(WALL, FLOOR, 0.35F));
    }
    return MF_OK;
}

/* Draws a fan of light from an agent, by casting rays that stop at the walls. */
static mf_status draw_light(game_runner *r, const mf_agent_state *agent, float range, float degrees,
                            SDL_Color color, mf_error *error)
{
    mf_ray_def ray;
    mf_ray_def_init(&ray, sizeof ray);
    memcpy(ray.from, agent->position, sizeof ray.from);
    ray.layer = HOUSE_LIGHT_LAYER;
    ray.groups[0] = MF_MAX_GROUPS - 1; /* an empty group, so that no agent casts a shadow */
    point corners[3] = {runner_agent_position(r, agent)};
    SDL_Color colors[3] = {color};
    int rays = (int)(RAYS * degrees / 360);
    for (int i = 0; i <= rays; i++) {
        float angle = (degrees < 360 ? atan2f(agent->direction[1], agent->direction[0]) : 0) +
                      ((float)i - (float)rays / 2) * FULL_TURN / RAYS;
        ray.to[0] = ray.from[0] + range * cosf(angle);
        ray.to[1] = ray.from[1] + range * sinf(angle);
        mf_ray_hit hit;
        MF_TRY(mf_world_cast_ray(r->game->world, &ray, &hit, sizeof hit, error));
        corners[1] = corners[2];
        colors[1] = colors[2];
        corners[2] = runner_to_window(r, hit.position);
        float distance = point_length(point_sub(point_of(hit.position), point_of(ray.from)));
        colors[2] = faded(color, fmaxf(1 - 0.85F * distance / range, 0));
        if (i > 0)
            canvas_triangle(r->canvas, corners, colors);
    }
    return MF_OK;
}

/* A guard out of sight shows only as footsteps, and only when it is near. */
static mf_status draw_guard(game_runner *r, const mf_agent_state *guard, mf_error *error)
{
    const float *player = r->game->player.position;
    float distance = hypotf(guard->position[0] - player[0], guard->position[1] - player[1]);
    SDL_Color color = guard->state == MF_STATE_HUNT ? HUNTING : WATCHFUL;
    if (guard->state == MF_STATE_CHASE || guard->state == MF_STATE_ATTACK)
        color = CHASING;
    if (guard->state == MF_STATE_SPAWN || guard->state == MF_STATE_DESPAWN)
        color = faded(color, 0.35F);
    if (distance < LAMP_RANGE &&
        mf_world_line_of_sight(r->game->world, player, guard->position, 0)) {
        mf_group_def group;
        MF_TRY(mf_group_get(r->game->world, guard->group, &group, sizeof group, error));
        MF_TRY(
            draw_light(r, guard, group.view_radius, group.view_angle, faded(color, 0.35F), error));
        runner_draw_figure(r, guard, point_of(guard->direction), color);
    } else if (distance < LAMP_RANGE) {
        float age = (float)((mf_world_tick(r->game->world) + 11 * (uint64_t)guard->id) % 40) / 40;
        canvas_ring(r->canvas, runner_agent_position(r, guard), 3 + 12 * age, 1.5F,
                    faded(color, 0.7F * (1 - age)));
    }
    return MF_OK;
}

static void draw_objective(game_runner *r)
{
    canvas *c = r->canvas;
    point at = runner_to_window(r, state.level->objectives[state.objective].place);
    float radius = ALONE_NEAR * r->camera.zoom;
    canvas_glow(c, at, radius, faded(THEME_ACCENT, 0.6F), faded(THEME_ACCENT, 0.05F));
    canvas_ring(c, at, radius, 1.2F, THEME_ACCENT);
    float sweep = FULL_TURN * (float)state.dwell_ticks / ALONE_DWELL_TICKS;
    if (sweep > 0)
        canvas_arc(c, (arc){at, radius, radius + 4, -FULL_TURN / 4, sweep}, THEME_ACCENT,
                   THEME_ACCENT);
}

static float keenest_hearing(void)
{
    float hearing = 0;
    for (int p = 0; p < state.level->patrol_count; p++)
        hearing = fmaxf(hearing, alone_guard_kinds[state.level->patrols[p].kind].hearing);
    return hearing;
}

static mf_status draw(game_runner *r, mf_error *error)
{
    const mf_agent_state *player = &r->game->player;
    draw_rooms(r);
    MF_TRY(draw_light(r, player, LAMP_RANGE, 360, LAMP, error));
    if (state.objective < ALONE_OBJECTIVES)
        draw_objective(r);
    for (int g = 0; g < state.guard_count; g++)
        MF_TRY(draw_guard(r, &state.guard_states[g], error));
    MF_TRY(draw_walls(r, error));
    float loudness = hypotf(player->velocity[0], player->velocity[1]) / ALONE_RUNNING;
    if (loudness > 0.1F && r->is_started)
        canvas_ring(r->canvas, runner_agent_position(r, player),
                    loudness * keenest_hearing() * r->camera.zoom, 1, faded(THEME_GOAL, 0.2F));
    runner_draw_player(r, point_of(player->direction));

    fixed_string task = {""};
    if (state.objective < ALONE_OBJECTIVES)
        task = formatted("%d of %d: %s", state.objective + 1, ALONE_OBJECTIVES,
                         state.level->objectives[state.objective].text);
    const house_room *room = &state.level->plan.rooms[state.room];
    fixed_string both = formatted("%s. %s", room->name, room->about);
    bool fits = font_width(r->font, both.text) < r->canvas->size.x;
    runner_write_bars(r, task.text, fits ? both.text : room->about);
    return MF_OK;
}

const game_descriptor left_alone_descriptor = {
    .name = "left-alone",
    .description = "A game: find your way through a house whose guards hunt as a bee colony.",
    .title = "Left Alone",
    .story = {"Night has fallen in the house of Cut Nyak Dhien, who fought",
              "the Dutch in Aceh. Stand in each ring of light in turn, then get out.",
              "Guards see you, hear you run, and hunt together."},
    .controls = {{"Arrows or WASD", "run"},
                 {"Shift", "creep, which is quieter"},
                 {"Space, R, Q", "pause, restart, quit"}},
    .won = "You have seen it all, and got away.",
    .lost = "The guards have caught you.",
    .size = {HOUSE_WIDTH, HOUSE_HEIGHT},
    .lives = ALONE_LIVES,
    .game = &state.game,
    .level_title = level_title,
    .start = start,
    .step = step,
    .draw = draw,
};
