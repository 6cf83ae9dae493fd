/* The crowd in a snapshot. Columns go by name, so one that is added later is 0 in an older one. */
#include "base/spelling.h"
#include "record/sections.h"
#include "world/acting.h"
#include "world/columns.h"
#include "world/roster.h"

#define SAVED_BITS (MF_IS_FLEEING | MF_IS_CONTAGIOUS | MF_IS_FEARED)
#define BODY_FLAGS (MF_PLACED | MF_PUSHED | MF_CRUSHED | MF_CROWDED)

/* The loops over all agents have no branch, so that the compiler can use vectors. */
static bool is_within(const void *column, uint32_t count, float low, float high)
{
    const float *values = column;
    uint32_t inside = 0;
    for (size_t i = 0; i < count; i++)
        inside += (values[i] >= low) & (values[i] <= high);
    return inside == count;
}

static bool has_sound_bodies(const mf_world *world)
{
    const mf_bodies *bodies = &world->crowd.agents.bodies;
    uint32_t count = world->crowd.count;
    uint32_t faults = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t archetype = bodies->archetype[i];
        uint32_t emotion = archetype % MF_ARCHETYPES_PER_GROUP;
        float squared = bodies->heading.x[i] * bodies->heading.x[i] +
                        bodies->heading.y[i] * bodies->heading.y[i];
        faults |=
            (uint32_t)((archetype & ~SAVED_BITS) >> MF_GROUP_SHIFT >= world->group_count) |
            (emotion > MF_JOY) |
            ((archetype & (MF_IS_CONTAGIOUS | (MF_ARCHETYPES_PER_GROUP - 1))) == MF_IS_CONTAGIOUS) |
            (fabsf(squared - 1) > 0.01F) | (bodies->id[i] >= world->next_agent);
    }
    return !faults && is_within(bodies->position.x, count, 0, world->def.size[0]) &&
           is_within(bodies->position.y, count, 0, world->def.size[1]);
}

/* Unless many agents have come and gone, a bit for each id fits in a column. */
static bool has_distinct_ids(mf_world *world)
{
    mf_crowd *crowd = &world->crowd;
    bool has_bits = world->next_agent / 32 < crowd->capacity;
    if (has_bits)
        memset(crowd->cell, 0, (world->next_agent / 32 + 1) * sizeof *crowd->cell);
    for (uint32_t i = 0; i < crowd->count; i++) {
        uint32_t id = crowd->agents.bodies.id[i];
        uint32_t index = 0;
        if (has_bits ? crowd->cell[id / 32] >> id % 32 & 1
                     : !mf_id_map_find(crowd, id, &index) || index != i)
            return false;
        if (has_bits)
            crowd->cell[id / 32] |= 1U << id % 32;
    }
    return true;
}

static bool has_sound_links(const mf_world *world, uint32_t i)
{
    const mf_agents *agents = &world->crowd.agents;
    const mf_planner *planner = &world->planner;
    uint32_t member = agents->member ? agents->member[i] : 0;
    if (member > world->member_count ||
        (member && world->members[member - 1].id != agents->bodies.id[i]) ||
        (agents->moods.state && !mf_cause_name(mf_cause_in(agents->moods.state[i]))))
        return false;
    if (!agents->paths.route)
        return !agents->motions.flags || !(agents->motions.flags[i] & ~(uint32_t)BODY_FLAGS);
    uint32_t route = agents->paths.route[i];
    uint32_t corner = agents->paths.corner[i];
    const mf_plan *plan =
        planner->slots && route != MF_NO_ROUTE ? &planner->plans[route % planner->slots] : NULL;
    return route <= planner->newest &&
           (!plan || plan->number != route || corner == MF_ROUTE_END || corner < plan->route.count);
}

static uint32_t needed_features(const mf_world *world, uint32_t features)
{
    uint32_t needed =
        (world->zone_count > 0 ? MF_FEATURE_FLEEING : 0U) |
        (mf_is_dynamic(world) || features & MF_FEATURE_MOODS ? MF_DYNAMIC_FEATURES : 0U) |
        (features & MF_FEATURE_PATHS ? MF_FEATURE_MOTION : 0U);
    for (uint32_t g = 0; g < world->group_count; g++)
        needed |= world->groups[g].roles ? mf_features_of_parts(world->groups[g].roles->parts) : 0;
    for (const mf_role_state *a = world->members; a && a < world->members + world->member_count;
         a++)
        needed |= a->task || a->is_driven ? MF_ROLE_FEATURES : MF_FEATURE_ROLES;
    return needed;
}

static void make_room(mf_tape *tape, mf_world *world, mf_crowd *reusable, uint32_t count,
                      uint32_t features)
{
    mf_crowd_free(&world->crowd, &world->allocator);
    world->crowd = (mf_crowd){0};
    bool has_room = true;
    if (reusable && reusable->features == features && reusable->capacity >= count)
        world->crowd = mf_crowd_borrow(reusable, count);
    else
        has_room =
            mf_crowd_reserve(&world->crowd, &world->allocator, count, features, NULL) == MF_OK;
    world->crowd.count = has_room ? count : 0;
    if (has_room && features & MF_FEATURE_MOTION)
        has_room = mf_obstacles_reserve(&world->obstacles, &world->allocator,
                                        world->obstacles.points, world->obstacles.count);
    mf_tape_accept(tape, has_room ? MF_OK : MF_ERROR_MEMORY, NULL);
}

/* They come in the order of the table. */
static void pass_columns(mf_tape *tape, const mf_crowd *crowd)
{
    char name[MF_MAX_WORD] = "";
    if (tape->in)
        mf_tape_get_text(tape, name, sizeof name);
    MF_EACH_COLUMN (column) {
        char *values = mf_lasting_values(crowd, column);
        if (!values)
            continue;
        if (!tape->in) {
            mf_tape_put_text(tape, column->name);
            mf_tape_words(tape, values, crowd->count);
        } else if (strcmp(name, column->name) == 0) {
            mf_tape_words(tape, values, crowd->count);
            mf_tape_expect(tape,
                           !column->is_float ||
                               is_within(values, crowd->count, column->low, column->high),
                           column->name);
            mf_tape_get_text(tape, name, sizeof name);
        } else {
            memset(values, 0, (size_t)crowd->count * MF_VALUE_SIZE);
        }
    }
    if (!tape->in)
        mf_tape_put_text(tape, "");
    else if (name[0] && mf_tape_is_sound(tape))
        mf_error_write(&tape->fault, MF_ERROR_UNSUPPORTED,
                       "from a newer Moodflock: this version's agents have no \"%.80s\"", name);
}

void mf_pass_agents(mf_tape *tape, mf_world *world, mf_crowd *reusable)
{
    uint32_t features = mf_tape_count(tape, world->crowd.features, MF_ALL_FEATURES, 0);
    uint32_t count =
        mf_tape_count(tape, world->crowd.count, MF_MAX_AGENTS, 8 * (size_t)MF_VALUE_SIZE);
    if (tape->in &&
        mf_tape_expect(tape, !(needed_features(world, features) & ~features), "set of columns"))
        make_room(tape, world, reusable, count, features);
    if (mf_tape_is_sound(tape))
        pass_columns(tape, &world->crowd);
    if (!tape->in || !mf_tape_is_sound(tape))
        return;
    bool is_sound = has_sound_bodies(world) && has_distinct_ids(world);
    bool has_links = features & (MF_FEATURE_MOTION | MF_FEATURE_MOODS | MF_FEATURE_ROLES);
    for (uint32_t i = 0; is_sound && has_links && i < count; i++)
        is_sound = has_sound_links(world, i);
    mf_tape_expect(tape, is_sound, "agent");
}
