#include "harness/host.h"

#include "base/classifier_format.h"

#include <inttypes.h>
#include <stdio.h>

#define GROUPS 4U

mf_world *world_to_meddle_with(mf_world_def def)
{
    mf_world *world = NULL;
    mf_group_def group = default_group();
    mf_spawn_def spawn = default_spawn();
    spawn.count = 10;
    RETRYING(mf_world_create(&def, &world, &fault));
    for (uint32_t g = 0; g < GROUPS; g++) {
        RETRYING(mf_group_add(world, &group, &spawn.group, &fault));
        RETRYING(mf_agent_spawn(world, &spawn, NULL, &fault));
    }
    return world;
}

/* Drawn before any call, as C leaves the order of arguments open. */
typedef struct random_choices {
    uint32_t kind, choice, small;
    mf_group_id group;
    mf_agent_id agent;
    uint64_t tick;
    float at[6];
} random_choices;

static mf_status change_role(mf_world *world, const random_choices *w)
{
    mf_task_def task = w->choice % 11 >= MF_TASK_PATH
                           ? task_along((mf_task_kind)(w->choice % 11), w->at, 3)
                           : task_after((mf_task_kind)(w->choice % 11), w->small);
    mf_leaders_def leaders;
    mf_formation_def formation;
    mf_predator_def predator;
    mf_guard_def guard;
    mf_colony_def colony;
    mf_leaders_def_init(&leaders, sizeof leaders);
    mf_formation_def_init(&formation, sizeof formation);
    mf_predator_def_init(&predator, sizeof predator);
    mf_guard_def_init(&guard, sizeof guard);
    mf_colony_def_init(&colony, sizeof colony);
    leaders.kind = (mf_leadership)(w->choice % 2);
    formation.shape = (mf_formation_shape)(w->choice % 5);
    formation.points = w->at;
    formation.point_count = formation.shape == MF_FORMATION_SLOTS ? 3 : 0;
    predator.prey[0] = guard.targets[0] = (w->group + 1) % GROUPS;
    guard.spawn_time = 0.05F;
    bool gives = w->small > 0;
    switch (w->kind) {
    case 0:
        return mf_group_set_task(world, w->group, gives ? &task : NULL, &fault);
    case 1:
        return mf_group_set_leaders(world, w->group, gives ? &leaders : NULL, &fault);
    case 2:
        return mf_group_set_formation(world, w->group, gives ? &formation : NULL, &fault);
    case 3:
        return mf_group_set_predator(world, w->group, gives ? &predator : NULL, &fault);
    case 4:
        return mf_group_set_guard(world, w->group, gives ? &guard : NULL, &fault);
    case 5:
        return mf_group_set_colony(world, w->group, gives ? &colony : NULL, &fault);
    case 6:
        return mf_schedule_task(world, w->tick, w->agent, gives ? &task : NULL, &fault);
    case 7:
        return mf_agent_appoint(world, w->agent, gives, &fault);
    case 8:
        return mf_group_alert(world, w->group, w->at[0], w->at[1], &fault);
    default:
        return mf_agent_drive(world, w->agent, w->at[0] - 300, w->at[1] - 300, &fault);
    }
}

static mf_status change_agent(mf_world *world, const random_choices *w)
{
    mf_spawn_def spawn = default_spawn();
    spawn.group = w->group;
    spawn.count = (int32_t)w->small;
    spawn.user_value = w->choice % 3;
    switch (w->kind) {
    case 0:
        return mf_agent_spawn(world, &spawn, NULL, &fault);
    case 1:
        return mf_schedule_spawn(world, w->tick, &spawn, &fault);
    case 2:
        return w->choice % 2 ? mf_agent_remove(world, w->agent, &fault)
                             : mf_schedule_remove(world, w->tick, w->agent, &fault);
    case 3:
        return mf_schedule_scores(world, w->tick, w->agent,
                                  (const float[]){w->at[0] / 6, w->at[1] / 6, w->at[2] / 6, 0},
                                  &fault);
    case 4:
        return mf_agent_teleport(world, w->agent, w->at[0], w->at[1],
                                 w->small ? w->at[2] : MF_UNSET, &fault);
    case 5:
        return mf_agent_knock(world, w->agent, w->at[0], -w->at[1], &fault);
    case 6:
        return mf_agent_set_steering_force(world, w->agent, -w->at[0], w->at[1], &fault);
    case 7:
        return mf_agent_set_user_value(world, w->agent, (uint64_t)w->choice << 40 | w->small,
                                       &fault);
    case 8:
        return mf_agent_set_goal(world, w->agent, w->at[0], w->at[1], 20, &fault);
    default:
        return mf_agent_clear_goal(world, w->agent, &fault);
    }
}

static mf_status change_objects(mf_world *world, const random_choices *w)
{
    mf_zone_def zone;
    mf_obstacle_def obstacle;
    mf_zone_def_init(&zone, sizeof zone);
    mf_obstacle_def_init(&obstacle, sizeof obstacle);
    memcpy(zone.position, w->at, sizeof zone.position);
    zone.emotion = (mf_emotion)(w->choice % 5);
    obstacle.shape = (mf_shape)(w->choice % 4);
    float points[6];
    for (size_t i = 0; i < MF_COUNT_OF(points); i++)
        points[i] = w->at[i % 2] + w->at[5 - i] / 8;
    obstacle.points = points;
    obstacle.point_count = (const uint32_t[]){1, 3, 3, 2}[obstacle.shape];
    obstacle.name = w->small == 0 ? "door" : NULL;
    obstacle.velocity[0] = w->small == 1 ? 40 : 0;
    mf_stimulus_def stimulus = default_stimulus(w->at[0], w->at[1], 200);
    switch (w->kind) {
    case 0:
        return mf_zone_add(world, &zone, NULL, &fault);
    case 1:
        return mf_zone_set(world, w->small, &zone, &fault);
    case 2:
        return mf_zone_remove(world, w->small, &fault);
    case 3:
    case 4:
        return mf_obstacle_add(world, &obstacle, NULL, &fault);
    case 5:
        return mf_obstacle_set_offset(world, w->small, w->at[0] / 20, w->at[1] / 20, &fault);
    case 6:
        return mf_obstacle_set_open(world, w->small, w->choice % 2, &fault);
    case 7:
        return mf_obstacle_remove(world, w->small, &fault);
    default:
        return mf_schedule_stimulus(world, w->tick, &stimulus, &fault);
    }
}

static mf_status change_level(mf_world *world, const random_choices *w)
{
    static const mf_tile_kind kinds[] = {{false, 1, 1}, {true, 1, 1}, {false, 0.5F, MF_UNSET}};
    uint8_t tiles[12 * 9];
    for (uint32_t i = 0; i < sizeof tiles; i++)
        tiles[i] = (uint8_t)((i * i + w->choice) % 13 < 2 ? 1 + i % 2 : 0);
    mf_map_def map = {sizeof map, 12, 9, {60, 60}, tiles, kinds, 3};
    mf_area_def area;
    mf_area_def_init(&area, sizeof area);
    area.points = w->at;
    area.shape = w->choice % 2 ? MF_SHAPE_POLYGON : MF_SHAPE_CIRCLE;
    area.point_count = w->choice % 2 ? 3 : 1;
    area.name = w->small == 0 ? "mud" : NULL;
    area.speed = 0.5F * (float)(1 + w->small);
    switch (w->kind) {
    case 0:
        return mf_world_set_map(world, w->small ? &map : NULL, &fault);
    case 1:
        return mf_area_add(world, &area, NULL, &fault);
    case 2:
        return mf_area_remove(world, w->small, &fault);
    case 3:
        return mf_schedule_setting(world, w->tick, "areas.mud.radius", &(double){w->choice}, 1,
                                   &fault);
    default:
        return mf_schedule_tile(world, w->tick, w->choice % 13, w->choice % 9, w->small % 3,
                                &fault);
    }
}

static mf_status change_settings(mf_world *world, const random_choices *w)
{
    static const char *const paths[] = {"world.edges",
                                        "emotion.scores",
                                        "groups.group1.solid",
                                        "groups.group2.layer",
                                        "groups.group2.effects.fear.reaction",
                                        "groups.group3.task.kind",
                                        "groups.group3.formation.shape",
                                        "obstacles.door.open",
                                        "zones.zone2.emotion",
                                        "groups.group4.view.max_neighbors",
                                        "emotion.scores"};
    mf_group_def group = default_group();
    group.solid = group.reports_contacts = w->small % 2;
    if (w->small > 1)
        memcpy(group.goal, w->at, sizeof group.goal);
    mf_effect_def effect;
    mf_effect_def_init(&effect, sizeof effect);
    effect.speed = w->at[0] / 300;
    mf_predictor predictor;
    memset(&predictor, (int)(MF_ANGER + w->choice % 5), sizeof predictor);
    switch (w->kind) {
    case 0:
        return w->small ? mf_group_set(world, w->group, &group, &fault)
                        : mf_group_add(world, &group, NULL, &fault);
    case 1:
        return mf_group_set_effect(world, w->group, (mf_emotion)(w->choice % 5), &effect, &fault);
    case 2:
        return w->small == 1
                   ? mf_world_set_predictor(world, &predictor, &fault)
                   : mf_group_set_predictor(world, w->group, w->small ? &predictor : NULL, &fault);
    case 3:
        return mf_world_set_setting(world, "world.route_budget", &(double){1000 + 100 * w->choice},
                                    1, &fault);
    default:
        return mf_schedule_setting(world, w->tick, paths[w->choice % MF_COUNT_OF(paths)],
                                   &(double){w->small % 3}, 1, &fault);
    }
}

/* An SVM with made-up numbers, since the cross builds have no LIBSVM. */
static mf_classifier *some_classifier(uint64_t seed)
{
    static const double header[] = {0, 600, 0, 3, 0, MF_RADIAL, 0, 0.01, 0, 2, 0, 1, 1, 1, 0};
    char text[4096] = MF_CLASSIFIER_MAGIC
        " 1\ninput health\ninput friends_in_view\nclass calm\nclass awe\nnumbers\n";
    size_t size = strlen(text);
    rng d = {seed};
    for (size_t i = 0; i < MF_COUNT_OF(header) + (size_t)2 * 3 * MF_UNIT_BLOCK; i++) {
        double number = i < MF_COUNT_OF(header) ? header[i] : (double)roll_between(&d, -100, 100);
        uint64_t bits = 0;
        memcpy(&bits, &number, sizeof bits);
        size += (size_t)snprintf(text + size, sizeof text - size, "%016" PRIx64 "\n", bits);
    }
    size += (size_t)snprintf(text + size, sizeof text - size, "checksum %016" PRIx64 "\n",
                             mf_text_checksum(text, size));
    mf_classifier *classifier = NULL;
    assert_ok(mf_classifier_decode(text, size, &classifier, &fault));
    return classifier;
}

static mf_status change_character(mf_world *world, const random_choices *w)
{
    mf_emotion_def emotion = {sizeof emotion, w->small ? "awe" : "dread", (mf_emotion)w->small};
    mf_stimulus_def stimulus = default_stimulus(w->at[0], w->at[1], 200);
    stimulus.all_amounts[MF_SCORE_COUNT] = 100;
    mf_spawn_def spawn = default_spawn();
    spawn.has_inputs = true;
    spawn.inputs[0] = w->at[0];
    mf_classifier *classifier = NULL;
    mf_status status = MF_OK;
    switch (w->kind) {
    case 0:
    case 1:
        return mf_emotion_add(world, &emotion, NULL, &fault);
    case 2:
    case 3:
        return mf_group_set_input(world, w->group, w->small ? "health" : "gold", w->at[0], &fault);
    case 4:
        return mf_schedule_input(world, w->tick, w->agent, "health", w->at[0], &fault);
    case 5:
        return mf_schedule_stimulus(world, w->tick, &stimulus, &fault);
    case 6:
        return w->small % 2
                   ? mf_schedule_spawn(world, w->tick, &spawn, &fault)
                   : mf_schedule_all_scores(world, w->tick, w->agent,
                                            (const float[]){0, 0, 0, 0, w->at[0] / 6}, 5, &fault);
    default:
        classifier = w->small ? some_classifier(w->choice) : NULL;
        status = mf_group_set_classifier(world, w->group, classifier, &fault);
        mf_classifier_destroy(classifier);
        return status;
    }
}

static mf_status change_places(mf_world *world, const random_choices *w)
{
    mf_exit_def exit = {sizeof exit, NULL, {w->at[0], w->at[1], 60, 20}, w->choice % 4 > 0};
    mf_line_def line = {sizeof line, NULL, w->at, 2};
    mf_source_def source;
    mf_source_def_init(&source, sizeof source);
    source.group = w->group;
    source.rate = 30;
    source.count = 3;
    mf_refuge_def refuge;
    mf_refuge_def_init(&refuge, sizeof refuge);
    refuge.exits = true;
    mf_task_def task = task_along(MF_TASK_STROLL, w->at, w->choice % 4);
    mf_condition_def condition;
    mf_condition_def_init(&condition, sizeof condition);
    condition.event = (mf_event_type)(w->choice % (MF_EVENT_CROSSED + 1));
    condition.share = w->small ? MF_UNSET : 0.1F;
    condition.repeats = w->choice % 2;
    uint64_t when = 0;
    switch (w->kind) {
    case 0:
        return mf_exit_add(world, &exit, NULL, &fault);
    case 1:
        return w->choice % 2 ? mf_exit_set(world, w->small, &exit, &fault)
                             : mf_line_add(world, &line, NULL, &fault);
    case 2:
        return mf_source_add(world, &source, NULL, &fault);
    case 3:
    case 4:
        return mf_group_set_exits(world, w->group, (const mf_exit_id[]){0, 1, 2, 3}, w->small,
                                  &fault);
    case 5:
        return mf_group_set_refuge(world, w->group, w->small ? &refuge : NULL, &fault);
    case 6:
        return mf_group_set_emotion_task(world, w->group, (mf_emotion)(w->choice % 5),
                                         w->small ? &task : NULL, &fault);
    case 7:
        return mf_world_set_setting(world, "groups.group1.time_gap", &(double){0.1 * w->small}, 1,
                                    &fault);
    default:
        RETRYING(mf_condition_add(world, &condition, &when, &fault));
        RETRYING(w->kind == 8 ? mf_schedule_task(world, when, w->agent, &task, &fault)
                              : mf_schedule_remove(world, when, w->agent, &fault));
        return MF_OK;
    }
}

void meddle(mf_world *world, rng *d)
{
    static mf_status (*const topics[])(mf_world *, const random_choices *) = {
        change_role,     change_agent,     change_objects, change_level,
        change_settings, change_character, change_places};
    uint32_t topic = roll(d, MF_COUNT_OF(topics));
    random_choices w;
    w.kind = roll(d, 10);
    w.choice = roll(d, 220);
    w.small = roll(d, 5);
    w.group = roll(d, GROUPS);
    w.agent = roll(d, 45);
    w.tick = mf_world_tick(world) + roll(d, 2);
    w.tick += w.tick > mf_world_tick(world) ? roll(d, 20) : 0;
    for (size_t i = 0; i < MF_COUNT_OF(w.at); i++)
        w.at[i] = roll_between(d, 0, 600);
    while (topics[topic](world, &w) == MF_ERROR_MEMORY)
        assert_contains(fault.message, "out of memory");
}

void meddle_and_step(mf_world *world, rng *d, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        meddle(world, d);
        meddle(world, d);
        RETRYING(mf_world_step(world, &fault));
    }
}

record snapshot_of(mf_world *world)
{
    record r = {.size = mf_world_snapshot_size(world)};
    r.bytes = must_allocate(r.size, 1);
    assert_ok(mf_world_save(world, r.bytes, r.size, NULL, &fault));
    return r;
}

record recording_of(const mf_world *world)
{
    record r = {.size = mf_world_recording_size(world)};
    r.bytes = must_allocate(r.size, 1);
    assert_ok(mf_world_save_recording(world, r.bytes, r.size, NULL, &fault));
    return r;
}

void assert_same_worlds(mf_world *first, mf_world *second)
{
    record one = snapshot_of(first);
    record other = snapshot_of(second);
    assert_int_equal(mf_world_hash(first), mf_world_hash(second));
    assert_int_equal(one.size, other.size);
    assert_true(memcmp(one.bytes, other.bytes, one.size) == 0);
    free(one.bytes);
    free(other.bytes);
}
