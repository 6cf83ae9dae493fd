/* Describes and draws Left Alone. The player sees the floor plan, but only nearby guards. */
#include "app/games/left_alone/guard_view.h"
#include "app/games/left_alone/light.h"
#include "app/gui/theme.h"

#define FLOOR ((SDL_Color){34, 27, 27, 255})
#define WOOD ((SDL_Color){84, 60, 44, 255})
#define WALL ((SDL_Color){170, 140, 110, 255})
#define LAMP ((SDL_Color){255, 220, 160, 70})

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
    }
    for (int s = 0; s < state.level->plan.screen_count; s++)
        canvas_fill(r->canvas, box_of(r, state.level->plan.screens[s]),
                    theme_blend(WALL, FLOOR, 0.35F));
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
    MF_TRY(light_draw(r, player, LIGHT_LAMP_RANGE, 360, LAMP, error));
    if (state.objective < ALONE_OBJECTIVES)
        draw_objective(r);
    MF_TRY(guard_draw_beams(r, &state, error));
    MF_TRY(draw_walls(r, error));
    MF_TRY(guard_draw_bodies(r, &state, error));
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
              "The guards, in violet, see you, hear you run, and hunt together."},
    .moving = "run",
    .control = {"Shift", "creep, which is quieter"},
    .legend = {[MF_ANGER] = "has seen you: fast, with a narrow beam",
               [MF_DISTRESS] = "has lost you: slow, with a short beam",
               [MF_FEAR] = "heard a ring completed nearby: runs away",
               [MF_JOY] = "has struck you: dawdles, so run"},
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
