/* Making squads, filling them, giving them orders and saving them. */
#include "roles/squads.h"

#include "base/spelling.h"
#include "moodflock/schedule.h"
#include "roles/slots.h"

static mf_squad *squad_at(const mf_world *world, mf_squad_id id)
{
    const mf_role_set *set = world->roles;
    return id < set->squads.count && set->squads.at[id].exists ? &set->squads.at[id] : NULL;
}

mf_status mf_check_squad(const mf_world *world, mf_squad_id squad, mf_error *error)
{
    MF_REQUIRE(world, error);
    if (!squad_at(world, squad))
        return MF_FAIL(error, MF_ERROR_NOT_FOUND, "there is no squad %u", squad);
    return MF_OK;
}

mf_status mf_squad_find(const mf_world *world, const char *name, mf_squad_id *squad,
                        mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(name, error);
    MF_REQUIRE(squad, error);
    mf_speller speller = {.typed = name};
    for (mf_squad_id id = 0; id < world->roles->squads.count; id++) {
        const char *known = world->roles->squads.at[id].name;
        if (*known && strcmp(known, name) == 0) {
            *squad = id;
            return MF_OK;
        }
        if (*known && error)
            mf_speller_offer(&speller, known);
    }
    mf_error_write(error, MF_ERROR_NOT_FOUND, "there is no squad \"%.80s\"", name);
    mf_speller_suggest(&speller, error);
    return MF_ERROR_NOT_FOUND;
}

uint32_t mf_world_squad_count(const mf_world *world)
{
    return world ? world->roles->squads.count : 0;
}

static mf_status import_formation(const mf_world *world, const mf_formation_def *given,
                                  mf_formation_def *def, mf_error *error)
{
    mf_formation_def_init(def, sizeof *def);
    def->shape = MF_FORMATION_BLOCK;
    return given ? mf_import_role_def(world, &mf_formation_role, given, def, error) : MF_OK;
}

mf_status mf_squad_add(mf_world *world, const char *name, const mf_formation_def *formation,
                       mf_squad_id *squad, mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_role_set *set = world->roles;
    mf_squad added = {.exists = true, .progress = MF_NO_PROGRESS, .first = MF_NO_MEMBER};
    mf_squad_id id = 0;
    if (name)
        MF_TRY(mf_copy_name(name, added.name, error));
    if (name && mf_squad_find(world, name, &id, NULL) == MF_OK)
        return MF_FAIL(error, MF_ERROR_INVALID, "name is \"%s\", which another squad has", name);
    while (squad_at(world, id))
        id++;
    if (id == MF_MAX_SQUADS)
        return MF_FAIL(error, MF_ERROR_LIMIT, "a world has at most %d squads", MF_MAX_SQUADS);
    MF_TRY(mf_reserve_call(world, 0, error));
    if (!MF_RESERVE(&world->allocator, set->squads, id + 1))
        return MF_FAIL_MEMORY(error);
    MF_TRY(import_formation(world, formation, &added.formation, error));
    set->squads.at[id] = added;
    set->squads.count = mf_max_u32(set->squads.count, id + 1);
    if (squad)
        *squad = id;
    return mf_record_call(world,
                          &(mf_call){"add_squad", .type = &mf_formation_role.def,
                                     .def = &added.formation, .bytes = name ? added.name : NULL,
                                     .size = name ? strlen(added.name) + 1 : 0});
}

mf_status mf_squad_remove(mf_world *world, mf_squad_id squad, mf_error *error)
{
    MF_TRY(mf_check_squad(world, squad, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    mf_role_set *set = world->roles;
    mf_squad *removed = &set->squads.at[squad];
    while (removed->first != MF_NO_MEMBER)
        mf_leave_squad(set, mf_member_at(set, removed->first));
    mf_drop_tasks(world, removed->task);
    mf_release_def_points(&mf_formation_role.def, &removed->formation, &world->allocator);
    *removed = (mf_squad){.first = MF_NO_MEMBER};
    while (set->squads.count > 0 && !set->squads.at[set->squads.count - 1].exists)
        set->squads.count--;
    return mf_record_call(world, &(mf_call){"remove_squad", .id = squad});
}

mf_status mf_squad_set_formation(mf_world *world, mf_squad_id squad,
                                 const mf_formation_def *formation, mf_error *error)
{
    MF_TRY(mf_check_squad(world, squad, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    mf_formation_def def;
    MF_TRY(import_formation(world, formation, &def, error));
    mf_squad *changed = &world->roles->squads.at[squad];
    mf_release_def_points(&mf_formation_role.def, &changed->formation, &world->allocator);
    changed->formation = def;
    changed->redeals = true;
    return mf_record_call(world, &(mf_call){"set_squad_formation", squad,
                                            .type = &mf_formation_role.def, .def = &def});
}

/* The members of removed agents stay in the chain until the next step. */
uint32_t mf_squad_read_agents(const mf_world *world, mf_squad_id squad, mf_agent_id *agents,
                              uint32_t capacity)
{
    uint32_t count = 0;
    uint32_t unused = 0;
    if (mf_check_squad(world, squad, NULL) != MF_OK || !agents)
        return 0;
    MF_EACH_IN_SQUAD (member, world->roles, &world->roles->squads.at[squad])
        if (count < capacity && mf_id_map_find(world->crowd, member->id, &unused))
            agents[count++] = member->id;
    return count;
}

static uint32_t count_members(const mf_world *world, mf_squad_id squad)
{
    mf_agent_id agents[MF_MAX_SQUAD_SIZE];
    return mf_squad_read_agents(world, squad, agents, MF_MAX_SQUAD_SIZE);
}

mf_status mf_squad_get(const mf_world *world, mf_squad_id squad, mf_squad_state *state, size_t size,
                       mf_error *error)
{
    MF_TRY(mf_check_squad(world, squad, error));
    MF_REQUIRE(state, error);
    MF_TRY(mf_check_size("size", size, sizeof *state, error));
    const mf_squad *s = &world->roles->squads.at[squad];
    bool is_going = s->is_placed && !s->has_arrived;
    mf_squad_state found = {
        s->name,
        count_members(world, squad),
        mf_count_tasks(world->roles, s->task),
        {s->anchor.x, s->anchor.y},
        {s->forward.x, s->forward.y},
        {is_going ? s->destination.x : MF_UNSET, is_going ? s->destination.y : MF_UNSET},
        s->has_arrived,
        s->morale};
    mf_export_struct(state, size, &found, sizeof found);
    return MF_OK;
}

void mf_leave_squad(mf_role_set *set, mf_role_state *member)
{
    if (!member->squad)
        return;
    uint32_t *link = &mf_squad_of(set, member)->first;
    while (mf_member_at(set, *link) != member)
        link = &mf_member_at(set, *link)->next_in_squad;
    *link = member->next_in_squad;
    member->squad = member->has_slot = 0;
    member->breaks_off &= member->task != 0;
}

mf_status mf_agent_set_squad(mf_world *world, mf_agent_id agent, mf_squad_id squad, mf_error *error)
{
    uint32_t index = 0;
    MF_TRY(mf_find_agent(world, agent, &index, error));
    mf_role_set *set = world->roles;
    const mf_role_state *known = mf_member_of(world, index);
    if ((known ? known->squad : 0) == squad + 1)
        return MF_OK;
    uint32_t chained = 0;
    if (squad != MF_NO_SQUAD) {
        MF_TRY(mf_check_squad(world, squad, error));
        MF_EACH_IN_SQUAD (member, set, &set->squads.at[squad])
            chained++;
    }
    if (chained >= MF_MAX_SQUAD_SIZE && count_members(world, squad) == MF_MAX_SQUAD_SIZE)
        return MF_FAIL(error, MF_ERROR_LIMIT, "a squad has at most %d members", MF_MAX_SQUAD_SIZE);
    MF_TRY(mf_reserve_call(world, 0, error));
    MF_TRY(mf_reserve_members(world, 1, error));
    MF_TRY(mf_reserve_agents(world, 0, MF_ROLE_FEATURES, error));
    mf_role_state *member = mf_make_member(world, index);
    mf_leave_squad(set, member);
    member->squad = squad + 1;
    if (member->squad) {
        /* The chain is in the order of the members, as mf_link_squads would make it. */
        uint32_t number = world->crowd->agents.member[index] - 1;
        uint32_t *link = &mf_squad_of(set, member)->first;
        while (*link < number)
            link = &mf_member_at(set, *link)->next_in_squad;
        member->next_in_squad = *link;
        *link = number;
    }
    return mf_record_call(world, &(mf_call){"set_squad", agent, .value = squad});
}

void mf_link_squads(mf_role_set *set)
{
    for (uint32_t s = 0; s < set->squads.count; s++)
        set->squads.at[s].first = MF_NO_MEMBER;
    for (uint32_t m = set->count; set->squads.count > 0 && m-- > 0;) {
        mf_role_state *member = mf_member_at(set, m);
        if (!member->squad)
            continue;
        member->next_in_squad = mf_squad_of(set, member)->first;
        mf_squad_of(set, member)->first = m;
    }
}

void mf_order_squad(mf_world *world, mf_order order)
{
    mf_role_set *set = world->roles;
    mf_squad *squad = squad_at(world, order.receiver);
    if (!squad) {
        mf_drop_tasks(world, order.task);
        return;
    }
    if (order.is_queued && squad->task) {
        mf_append_task(set, &squad->task, order.task);
        return;
    }
    if (!order.task || !squad->task ||
        !mf_extends_task(mf_task_at(set, order.task), mf_task_at(set, squad->task)))
        squad->progress = MF_NO_PROGRESS;
    bool retreats = false;
    MF_EACH_IN_SQUAD (member, set, squad)
        retreats |= mf_is_retreat(set, member, squad->task, order.task);
    mf_drop_tasks(world, squad->task);
    squad->task = order.task;
    squad->is_placed = squad->has_arrived = squad->has_post = false;
    uint32_t index = 0;
    MF_EACH_IN_SQUAD (member, set, squad) {
        if (mf_id_map_find(world->crowd, member->id, &index))
            mf_cancel_orders(world, index);
        member->breaks_off = retreats;
    }
}

mf_status mf_squad_set_task(mf_world *world, mf_squad_id squad, const mf_task_def *def,
                            mf_error *error)
{
    return mf_schedule_squad_task(world, mf_world_tick(world), squad, def, false, error);
}

mf_status mf_squad_queue_task(mf_world *world, mf_squad_id squad, const mf_task_def *def,
                              mf_error *error)
{
    return mf_schedule_squad_task(world, mf_world_tick(world), squad, def, true, error);
}

void mf_free_squads(mf_world *world)
{
    mf_role_set *set = world->roles;
    for (uint32_t s = 0; s < set->squads.count; s++)
        mf_release_def_points(&mf_formation_role.def, &set->squads.at[s].formation,
                              &world->allocator);
    mf_release(&world->allocator, set->squads.at);
}

#define SQUAD(member) MF_AT(mf_squad, member)
#define PLACE(member) MF_F32, SQUAD(member), .limit = MF_MAX_WORLD_SIDE

static const mf_field fields[] = {{"task", MF_U32, SQUAD(task)},
                                  {"progress.point", MF_U32, SQUAD(progress.point)},
                                  {"progress.last", MF_U32, SQUAD(progress.last)},
                                  {"progress.visited", MF_U32, SQUAD(progress.visited)},
                                  {"progress.pause", MF_F32, SQUAD(progress.pause)},
                                  {"progress.post", PLACE(progress.post)},
                                  {"is_placed", MF_U32, SQUAD(is_placed)},
                                  {"anchor", PLACE(anchor)},
                                  {"forward", MF_F32, SQUAD(forward), .limit = 1.001},
                                  {"destination", PLACE(destination)},
                                  {"way.points", PLACE(way.points)},
                                  {"way.count", MF_U32, SQUAD(way.count), .limit = MF_WAY_POINTS},
                                  {"way.is_whole", MF_U32, SQUAD(way.is_whole)},
                                  {"wants_way", MF_U32, SQUAD(wants_way)},
                                  {"body_radius", MF_F32, SQUAD(body_radius), .limit = 1e4},
                                  {"layer", MF_U32, SQUAD(layer)},
                                  {"keeps_facing", MF_U32, SQUAD(keeps_facing)},
                                  {"has_arrived", MF_U32, SQUAD(has_arrived)},
                                  {"has_post", MF_U32, SQUAD(has_post)},
                                  {"waited", MF_F32, SQUAD(waited)},
                                  {"slots", MF_U32, SQUAD(slots)},
                                  {"redeals", MF_U32, SQUAD(redeals)},
                                  {"extent", MF_F32, SQUAD(extent)},
                                  {"morale", MF_U32, SQUAD(morale), .limit = MF_ROUTED},
                                  {0}};

static void serialize_squad(mf_archive *a, mf_world *world, mf_squad *squad)
{
    mf_error error;
    const char *name = a->mode == MF_HASHING
                           ? NULL
                           : mf_serialize_text(a, "name", *squad->name ? squad->name : NULL);
    if (name && mf_is_reading(a))
        mf_accept(a, mf_copy_name(name, squad->name, &error), &error);
    squad->exists = mf_serialize_count(a, "exists", squad->exists, 1, 0);
    if (!squad->exists)
        return;
    mf_begin_section(a, "formation", 1);
    mf_serialize_def(a, &mf_formation_role.def, &squad->formation, &world->allocator);
    mf_end_section(a);
    mf_serialize_fields(a, fields, squad, 0, 1);
    mf_expect(a,
              squad->task <= world->roles->task_capacity &&
                  (!squad->wants_way || squad->body_radius > 0),
              "squad");
}

void mf_serialize_squads(mf_archive *a, mf_world *world)
{
    mf_role_set *set = world->roles;
    uint32_t count = mf_begin_list(a, "list", set->squads.count, MF_MAX_SQUADS);
    for (uint32_t s = 0; s < count && mf_is_intact(a); s++) {
        if (mf_is_reading(a) &&
            !mf_accept(
                a, MF_PUSH(&world->allocator, set->squads, (mf_squad){0}) ? MF_OK : MF_ERROR_MEMORY,
                NULL))
            break;
        (void)mf_begin_item(a, "squad");
        serialize_squad(a, world, &set->squads.at[s]);
        mf_end_section(a);
    }
    mf_end_section(a);
    for (uint32_t m = 0; mf_is_reading(a) && m < set->count; m++)
        mf_expect(a,
                  !mf_member_at(set, m)->squad || squad_at(world, mf_member_at(set, m)->squad - 1),
                  "squad");
    if (mf_is_reading(a) && mf_is_intact(a))
        mf_link_squads(set);
}
