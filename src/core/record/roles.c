/* Casts, agents' own tasks and actors in a snapshot. Settings that change during a run can make a
 * def that a host could not give, so these are not read by the host's calls. */
#include "record/sections.h"

#define WORDS(type) (sizeof(type) / sizeof(uint32_t))
#define ALL_PARTS ((2U << MF_LAST_OWNER) - (1U << MF_OWNER_TASK))

_Static_assert(WORDS(mf_role_state) == 44 && WORDS(mf_squad) == 11 &&
                   WORDS(mf_colony_state) == 2310,
               "these are stored as they are, so a change to one needs a new format");

static bool are_near(const float *values, size_t count)
{
    bool all = true;
    for (size_t i = 0; i < count; i++)
        all = all && fabsf(values[i]) <= MF_FARTHEST;
    return all;
}

#define ARE_NEAR(...)                                                                              \
    are_near((const float[]){__VA_ARGS__}, MF_COUNT_OF(((const float[]){__VA_ARGS__})))

static bool is_sound_cast(const mf_group_roles *roles)
{
    const mf_colony_state *colony_state = &roles->colony_state;
    bool is_sound = ARE_NEAR(colony_state->known.x, colony_state->known.y, colony_state->course.x,
                             colony_state->course.y, colony_state->since);
    for (const mf_source *s = colony_state->sources; s < colony_state->sources + MF_MAX_SOURCES;
         s++)
        is_sound = is_sound && ARE_NEAR(s->place.x, s->place.y, s->nectar);
    for (const mf_explored_sample *g = colony_state->samples;
         g < colony_state->samples + MF_MAX_SAMPLES; g++)
        is_sound = is_sound && ARE_NEAR(g->from.x, g->from.y, g->heading.x, g->heading.y);
    for (const mf_squad *b = roles->squads; b < roles->squads + roles->squad_count; b++)
        is_sound = is_sound && ARE_NEAR(b->pace, b->middle.x, b->middle.y, b->radius, b->spin) &&
                   mf_length_squared(b->forward) < 2;
    return is_sound && !(MF_HAS(roles, GUARD) ? MF_HAS(roles, PREDATOR) : MF_HAS(roles, COLONY));
}

static void pass_cast(mf_tape *tape, const mf_world *world, mf_group_roles *roles)
{
    mf_tape_words(tape, &roles->parts, 1);
    mf_tape_expect(tape, !(roles->parts & ~ALL_PARTS), "role");
    MF_EACH_PART (owner)
        if (roles->parts >> owner & 1)
            mf_pass_def(tape, world, owner, mf_part_in(roles, owner));
    roles->squad_count = mf_tape_count(tape, roles->squad_count, MF_MAX_LEADERS, sizeof(mf_squad));
    mf_tape_words(tape, roles->squads, roles->squad_count * WORDS(mf_squad));
    mf_tape_words(tape, &roles->colony_state, WORDS(mf_colony_state));
    mf_tape_expect(tape, !tape->in || is_sound_cast(roles), "role");
}

void mf_pass_casts(mf_tape *tape, mf_world *world)
{
    for (uint32_t g = 0; g < world->group_count && mf_tape_is_sound(tape); g++) {
        mf_group *group = &world->groups[g];
        bool has_cast = group->roles != NULL;
        mf_tape_flag(tape, &has_cast);
        if (has_cast && mf_tape_accept(tape, mf_make_group_roles(world, group, NULL), NULL))
            pass_cast(tape, world, group->roles);
    }
}

void mf_pass_tasks(mf_tape *tape, mf_world *world)
{
    uint32_t count = world->task_capacity;
    while (count > 0 && !world->tasks[count - 1].struct_size)
        count--;
    count = mf_tape_count(tape, count, UINT32_MAX / 2, 1);
    for (uint32_t t = 0; t < count && mf_tape_is_sound(tape); t++) {
        mf_task_def *tasks =
            mf_grow(&world->allocator, world->tasks, &world->task_capacity, t + 1, sizeof *tasks);
        if (!mf_tape_accept(tape, tasks ? MF_OK : MF_ERROR_MEMORY, NULL) || !tasks)
            return;
        world->tasks = tasks;
        bool is_used = tasks[t].struct_size != 0;
        mf_tape_flag(tape, &is_used);
        if (is_used)
            mf_pass_def(tape, world, MF_OWNER_TASK, &tasks[t]);
    }
}

static bool is_sound_actor(const mf_world *world, const mf_role_state *a)
{
    return a->task <= world->task_capacity && a->squad < MF_MAX_LEADERS &&
           a->source < MF_MAX_SOURCES && mf_role_name(a->role) && mf_role_name(a->bee) &&
           mf_state_name(a->state) && mf_state_name(a->phase) &&
           (uint32_t)a->leader_status <= MF_RETIRING &&
           (a->phase != MF_STATE_ATTACK || a->tracked != MF_NO_AGENT) &&
           ARE_NEAR(a->request.place.x, a->request.place.y, a->request.speed, a->progress.pause,
                    a->group_progress.pause, a->leader_timer, a->blocked_time, a->clock,
                    a->cooldown, a->spot.x, a->spot.y) &&
           mf_check_vector("", a->drive.x, a->drive.y, NULL) == MF_OK;
}

void mf_pass_actors(mf_tape *tape, mf_world *world)
{
    uint32_t count =
        mf_tape_count(tape, world->member_count, UINT32_MAX / 2, sizeof(mf_role_state));
    if (tape->in && count > 0) {
        world->members = mf_allocate_for(tape, world, count, sizeof(mf_role_state));
        world->member_count = world->member_capacity = world->members ? count : 0;
    }
    mf_tape_words(tape, world->members, world->member_count * WORDS(mf_role_state));
    for (uint32_t a = 0; tape->in && a < world->member_count; a++)
        mf_tape_expect(tape, is_sound_actor(world, &world->members[a]), "role");
}
