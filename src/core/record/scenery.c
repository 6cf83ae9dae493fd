/* Groups, zones and obstacles in a snapshot. They are read by the calls that a host would make. */
#include "record/sections.h"

static void put_group(mf_tape *tape, const mf_world *world, mf_group_id id)
{
    mf_group_def def;
    (void)mf_group_get(world, id, &def, sizeof def, NULL);
    mf_put_def(tape, MF_OWNER_GROUP, &def);
    for (uint32_t e = 0; e < MF_EMOTION_COUNT; e++)
        mf_put_def(tape, MF_OWNER_EFFECT, &world->groups[id].effects[e]);
    bool has_predictor = world->group_predictors[id] != NULL;
    mf_tape_flag(tape, &has_predictor);
    if (has_predictor)
        mf_tape_bytes(tape, &world->group_predictors[id]->table, MF_PATTERN_COUNT);
}

static void get_group(mf_tape *tape, mf_world *world, mf_group_id id)
{
    mf_parcel parcel;
    mf_error error;
    if (!mf_get_def(tape, MF_OWNER_GROUP, &world->allocator, &parcel) ||
        !mf_tape_accept(tape, mf_group_add(world, &parcel.def.group, NULL, &error), &error))
        return;
    for (uint32_t e = 0; e < MF_EMOTION_COUNT; e++)
        if (mf_get_def(tape, MF_OWNER_EFFECT, &world->allocator, &parcel))
            world->groups[id].effects[e] = parcel.def.effect;
    bool has_predictor = false;
    mf_tape_flag(tape, &has_predictor);
    if (!has_predictor)
        return;
    mf_predictor predictor;
    mf_tape_bytes(tape, &predictor, MF_PATTERN_COUNT);
    mf_tape_accept(tape, mf_group_set_predictor(world, id, &predictor, &error), &error);
}

void mf_pass_groups(mf_tape *tape, mf_world *world)
{
    mf_error error;
    mf_predictor *table = &world->predictor.table;
    mf_tape_bytes(tape, table, MF_PATTERN_COUNT);
    if (tape->in && mf_tape_accept(tape, mf_check_predictor(table, &error), &error))
        world->predictor.taught = mf_taught_emotions(table);
    uint32_t count = mf_tape_count(tape, world->group_count, MF_MAX_GROUPS, 1);
    for (mf_group_id id = 0; id < count && mf_tape_is_sound(tape); id++)
        if (tape->in)
            get_group(tape, world, id);
        else
            put_group(tape, world, id);
}

/* Reads the id that the next thing is to be given. Ids only rise. */
static bool get_next_id(mf_tape *tape, uint32_t *next)
{
    uint32_t least = *next;
    mf_tape_words(tape, next, 1);
    return mf_tape_expect(tape, *next >= least, "id");
}

void mf_pass_zones(mf_tape *tape, mf_world *world)
{
    uint32_t count = mf_tape_count(tape, world->zone_count, MF_MAX_ZONES, 1);
    for (uint32_t z = 0; z < count && mf_tape_is_sound(tape); z++) {
        mf_parcel parcel;
        mf_error error;
        if (!tape->in) {
            parcel.def.zone = world->zones[z].def;
            parcel.def.zone.name = world->zones[z].name;
            mf_tape_words(tape, &world->zones[z].id, 1);
            mf_put_def(tape, MF_OWNER_ZONE, &parcel.def);
        } else if (get_next_id(tape, &world->next_zone) &&
                   mf_get_def(tape, MF_OWNER_ZONE, &world->allocator, &parcel)) {
            mf_tape_accept(tape, mf_zone_add(world, &parcel.def.zone, NULL, &error), &error);
        }
    }
    get_next_id(tape, &world->next_zone);
}

static void pass_outline(mf_tape *tape, mf_world *world, uint32_t index)
{
    mf_parcel parcel;
    mf_error error;
    if (!tape->in) {
        mf_obstacle_id id = world->obstacles.items[index].id;
        (void)mf_obstacle_get(world, id, &parcel.def.obstacle, sizeof parcel.def.obstacle, NULL);
        mf_tape_words(tape, &id, 1);
        mf_put_def(tape, MF_OWNER_OBSTACLE, &parcel.def);
    } else if (get_next_id(tape, &world->next_obstacle) &&
               mf_get_def(tape, MF_OWNER_OBSTACLE, &world->allocator, &parcel)) {
        mf_tape_accept(tape, mf_obstacle_add(world, &parcel.def.obstacle, NULL, &error), &error);
        mf_release(&world->allocator, parcel.points);
    }
}

void mf_pass_obstacles(mf_tape *tape, mf_world *world)
{
    mf_obstacle_set *obstacles = &world->obstacles;
    uint32_t count = mf_tape_count(tape, obstacles->count, MF_MAX_OBSTACLE_POINTS, 1);
    for (uint32_t i = 0; i < count; i++) {
        pass_outline(tape, world, i);
        if (!mf_tape_is_sound(tape))
            return;
        mf_tape_doubles(tape, &obstacles->items[i].travel, 2, (double)MF_FARTHEST);
        mf_tape_flag(tape, &obstacles->items[i].is_mobile);
    }
    get_next_id(tape, &world->next_obstacle);
    mf_tape_longs(tape, &obstacles->version, 1);
    mf_tape_longs(tape, &obstacles->door_tick, 1);
    mf_tape_flag(tape, &world->has_mobile_obstacles);
    mf_tape_flag(tape, &world->is_disturbed);
    mf_tape_floats(tape, &world->disturbed, world->is_disturbed ? 4 : 0, MF_FARTHEST);
    if (tape->in)
        obstacles->is_stale[0] = obstacles->is_stale[1] = true;
}
