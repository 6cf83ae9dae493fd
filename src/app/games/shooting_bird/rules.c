/* Plays one tick of Shooting Bird: shots, the flocks' reactions and their attacks. */
#include "app/games/shooting_bird/rules.h"

#include <math.h>
#include <string.h>

enum { GROUND_LAYER, AIR_LAYER };

#define FLOCKS 3
#define WALKING_SPEED 110.0F
#define HAWK_COLOR 0xffc83c
#define HAWK_SPEED 90.0F
#define HAWK_SIGHT 170.0F /* less than the range of the gun */
#define SHOT_RADIUS 2.0F
#define PECKING_RADIUS 14.0F
#define ANGERING_RADIUS 420.0F
#define FRIGHTENING_RADIUS 90.0F

#define HIT_SCORE 100
#define MISS_SCORE 25
#define LIFE_SCORE 200

int shooting_bird_quota(int birds)
{
    int quota = 10 + birds / 20;
    return quota < birds ? quota : birds;
}

static mf_status set_effects(mf_world *world, mf_group_id flock, mf_error *error)
{
    /* Angry birds get a task that pursues the player. A charge would only go to where the shot was.
     */
    mf_effect_def effect;
    GAME_TRY(mf_group_get_effect(world, flock, MF_ANGER, &effect, sizeof effect, error));
    effect.speed = 1.6F;
    effect.reaction = MF_REACTION_NONE;
    GAME_TRY(mf_group_set_effect(world, flock, MF_ANGER, &effect, error));
    GAME_TRY(mf_group_get_effect(world, flock, MF_FEAR, &effect, sizeof effect, error));
    effect.speed = 1.8F;
    return mf_group_set_effect(world, flock, MF_FEAR, &effect, error);
}

static mf_status set_tour(mf_world *world, const bird_level *level, mf_group_id group,
                          mf_error *error)
{
    mf_task_def tour;
    mf_task_def_init(&tour, sizeof tour);
    tour.kind = MF_TASK_TOUR;
    tour.points = level->tour;
    tour.point_count = MEADOW_TOUR_POINTS;
    tour.radius = 50;
    return mf_group_set_task(world, group, &tour, error);
}

static mf_status add_flock(mf_world *world, const bird_level *level, size_t index, int birds,
                           mf_error *error)
{
    mf_group_def group;
    mf_group_def_init(&group, sizeof group);
    group.layer = AIR_LAYER;
    group.speed = level->speed;
    group.personal_space = 0.5F;
    group.half_life = level->half_life;
    group.fading = 0.1F;
    group.hold = 0.3F;
    group.contagion[MF_SCORE_ANGER] = level->anger_contagion;
    mf_spawn_def spawn;
    mf_spawn_def_init(&spawn, sizeof spawn);
    spawn.count = birds;
    memcpy(spawn.area, (const float[]){40 + 340 * (float)index, 20, 240, 160}, sizeof spawn.area);
    mf_leaders_def leaders;
    mf_leaders_def_init(&leaders, sizeof leaders);

    GAME_TRY(mf_group_add(world, &group, &spawn.group, error));
    GAME_TRY(set_effects(world, spawn.group, error));
    GAME_TRY(mf_group_set_leaders(world, spawn.group, &leaders, error));
    GAME_TRY(set_tour(world, level, spawn.group, error));
    return mf_agent_spawn(world, &spawn, NULL, error);
}

/* Hawks fly alone, and the mere sight of the player angers them. */
static mf_status add_hawks(shooting_bird *s, mf_error *error)
{
    mf_group_def group;
    mf_group_def_init(&group, sizeof group);
    group.name = "hawks";
    group.layer = AIR_LAYER;
    group.radius = 7;
    group.speed = HAWK_SPEED;
    group.view_radius = HAWK_SIGHT;
    group.alignment = group.cohesion = 0;
    group.half_life = 1;
    group.susceptibility = 0;
    group.feared[0] = s->game.player.group;
    group.threat[MF_SCORE_ANGER] = 200;
    group.threat[MF_SCORE_FEAR] = 0;
    mf_spawn_def spawn;
    mf_spawn_def_init(&spawn, sizeof spawn);
    spawn.count = s->level->hawks;
    memcpy(spawn.area, (const float[]){40, 20, MEADOW_WIDTH - 80, 160}, sizeof spawn.area);

    mf_world *world = s->game.world;
    GAME_TRY(mf_group_add(world, &group, &s->hawks, error));
    GAME_TRY(set_effects(world, s->hawks, error));
    mf_effect_def calm;
    GAME_TRY(mf_group_get_effect(world, s->hawks, MF_NATURE, &calm, sizeof calm, error));
    calm.color = HAWK_COLOR;
    GAME_TRY(mf_group_set_effect(world, s->hawks, MF_NATURE, &calm, error));
    GAME_TRY(set_tour(world, s->level, s->hawks, error));
    spawn.group = s->hawks;
    return mf_agent_spawn(world, &spawn, NULL, error);
}

/* Where there are hawks, a crown also blocks sight. Otherwise they would wait around it for ever.
 */
static mf_status add_trees(shooting_bird *s, mf_error *error)
{
    int32_t hides = s->level->hawks > 0 ? 1 << AIR_LAYER : 0;
    for (int t = 0; t < s->level->tree_count; t++) {
        GAME_TRY(game_add_obstacle(&s->game, MF_SHAPE_CIRCLE, s->level->trees[t], MEADOW_CROWN,
                                   1 << AIR_LAYER, hides, error));
        GAME_TRY(game_add_obstacle(&s->game, MF_SHAPE_CIRCLE, s->level->trees[t], MEADOW_TRUNK,
                                   1 << GROUND_LAYER, 0, error));
    }
    return MF_OK;
}

mf_status shooting_bird_start(shooting_bird *s, mf_world_def machine, int level, int birds,
                              mf_error *error)
{
    *s = (shooting_bird){.game = {.level = level, .lives = BIRD_LIVES},
                         .level = &bird_levels[level],
                         .hawks = MF_NO_GROUP,
                         .quota = shooting_bird_quota(birds)};
    GAME_TRY(game_begin(&s->game, machine, (const float[]){MEADOW_WIDTH, MEADOW_HEIGHT},
                        s->level->start, WALKING_SPEED, error));
    GAME_TRY(add_trees(s, error));
    for (int f = 0; f < FLOCKS; f++)
        GAME_TRY(add_flock(s->game.world, s->level, (size_t)f, (birds + f) / FLOCKS, error));
    return s->level->hawks > 0 ? add_hawks(s, error) : MF_OK;
}

mf_status shooting_bird_aim(const shooting_bird *s, const float aim[2], mf_ray_hit *hit,
                            mf_error *error)
{
    const float *from = s->game.player.position;
    float length = sqrtf(game_distance_squared(aim, from));
    mf_ray_def ray;
    mf_ray_def_init(&ray, sizeof ray);
    for (int axis = 0; axis < 2; axis++) {
        float direction =
            length > 0 ? (aim[axis] - from[axis]) / length : s->game.player.direction[axis];
        ray.from[axis] = from[axis];
        ray.to[axis] = from[axis] + BIRD_RANGE * direction;
    }
    ray.radius = SHOT_RADIUS;
    ray.layer = AIR_LAYER;
    ray.except = s->game.player.id;
    return mf_world_cast_ray(s->game.world, &ray, hit, sizeof *hit, error);
}

static mf_status stimulate_flocks(const game *g, const float at[2], float radius,
                                  mf_emotion emotion, mf_error *error)
{
    mf_stimulus_def stimulus;
    mf_stimulus_def_init(&stimulus, sizeof stimulus);
    memcpy(stimulus.position, at, sizeof stimulus.position);
    stimulus.radius = radius;
    stimulus.falloff = 0.4F;
    for (uint32_t score = 0; score < MF_SCORE_COUNT; score++)
        stimulus.amounts[score] = MF_ANGER + score == (uint32_t)emotion ? 100 : -100;
    for (mf_group_id flock = 0; flock < FLOCKS; flock++)
        stimulus.groups[flock] = flock + 1;
    return mf_world_stimulate(g->world, &stimulus, error);
}

static mf_status fire(shooting_bird *s, const float aim[2], mf_error *error)
{
    game *g = &s->game;
    mf_ray_hit hit;
    GAME_TRY(shooting_bird_aim(s, aim, &hit, error));
    memcpy(s->shot[0], g->player.position, sizeof s->shot[0]);
    memcpy(s->shot[1], hit.position, sizeof s->shot[1]);
    s->shot_hit = hit.agent != MF_NO_AGENT;
    s->reload_ticks = BIRD_RELOAD_TICKS;
    game_play_cue(g, CUE_SHOT);
    game_play_cue(g, s->shot_hit ? CUE_HIT : CUE_ALARM);
    if (!s->shot_hit) {
        s->misses++;
        g->score -= g->score < MISS_SCORE ? g->score : MISS_SCORE;
        return stimulate_flocks(g, g->player.position, ANGERING_RADIUS, MF_ANGER, error);
    }

    mf_agent_state bird;
    GAME_TRY(mf_agent_get(g->world, hit.agent, &bird, sizeof bird, error));
    GAME_TRY(mf_agent_remove(g->world, hit.agent, error));
    g->score += HIT_SCORE;
    if (++s->hits == s->quota) {
        g->score += LIFE_SCORE * g->lives;
        game_end(g, GAME_WON);
    }
    return stimulate_flocks(g, bird.position, FRIGHTENING_RADIUS, MF_FEAR, error);
}

/* A bird pursues the player for as long as it is angry. */
static mf_status update_attackers(const game *g, mf_error *error)
{
    mf_task_def attack;
    mf_task_def_init(&attack, sizeof attack);
    attack.kind = MF_TASK_PURSUE;
    attack.agent = g->player.id;
    for (mf_event e; mf_world_poll_events(g->world, &e, 1, sizeof e);)
        if (e.type == MF_EVENT_EXCITED || e.type == MF_EVENT_CALMED)
            GAME_TRY(mf_agent_set_task(g->world, e.agent, e.emotion == MF_ANGER ? &attack : NULL,
                                       error));
    return MF_OK;
}

static bool is_under_a_tree(const bird_level *level, const float at[2])
{
    for (int t = 0; t < level->tree_count; t++)
        if (game_distance_squared(at, level->trees[t]) < MEADOW_CROWN * MEADOW_CROWN)
            return true;
    return false;
}

static mf_status peck(game *g, mf_error *error)
{
    mf_agent_id near[64];
    uint32_t limit = sizeof near / sizeof *near;
    uint32_t count = mf_world_agents_in_circle(g->world, MF_NO_GROUP, g->player.position[0],
                                               g->player.position[1], PECKING_RADIUS, near, limit);
    for (uint32_t i = 0; i < count; i++) {
        mf_agent_state bird;
        GAME_TRY(mf_agent_get(g->world, near[i], &bird, sizeof bird, error));
        if (bird.emotion == MF_ANGER)
            game_hurt(g);
    }
    return MF_OK;
}

mf_status shooting_bird_step(shooting_bird *s, const game_input *input, mf_error *error)
{
    if (s->game.outcome != GAME_PLAYING)
        return MF_OK;
    s->reload_ticks -= s->reload_ticks > 0;
    if (input->fires && s->reload_ticks == 0 && !s->is_covered)
        GAME_TRY(fire(s, input->aim, error));
    GAME_TRY(game_step(&s->game, input->move, 1, error));
    GAME_TRY(update_attackers(&s->game, error));
    s->is_covered = is_under_a_tree(s->level, s->game.player.position);
    return s->is_covered ? MF_OK : peck(&s->game, error);
}
