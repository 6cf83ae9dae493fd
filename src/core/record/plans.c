/* The planner in a snapshot: its routes, also those that it is still working on. */
#include "record/sections.h"
#include "world/motion.h"

#define CORNER_SIZE 40U
#define MOST_WORK ((int64_t)1 << 50)

/* Room for this many corners is made on a snapshot's word alone. */
#define TRUSTED_ROOM 65536U

static bool is_corner_or_end(const mf_route *route, uint32_t corner)
{
    return corner < route->count || corner == MF_ROUTE_END;
}

static bool has_sound_tables(const mf_route *route)
{
    uint64_t waiting = (uint64_t)route->queue_length + route->reached;
    bool is_sound = waiting <= route->count;
    for (uint32_t c = 0; is_sound && c < route->count; c++) {
        const mf_corner *corner = &route->corners[c];
        waiting += corner->heap_index == MF_CORNER_UNSEEN;
        is_sound = corner->left >= 0 && is_corner_or_end(route, corner->next) &&
                   corner->neighbor > c && is_corner_or_end(route, corner->neighbor) &&
                   is_corner_or_end(route, corner->first) && corner->queued < route->count &&
                   (corner->heap_index >= MF_CORNER_FINAL ||
                    (corner->heap_index < route->queue_length &&
                     route->corners[corner->heap_index].queued == c));
    }
    for (uint32_t heap_index = 0; is_sound && heap_index < route->queue_length; heap_index++)
        is_sound = route->corners[route->corners[heap_index].queued].heap_index == heap_index;
    return is_sound && waiting <= route->count;
}

static bool is_sound_route(const mf_route *route)
{
    uint64_t districts = (uint64_t)route->districts[0] * route->districts[1];
    bool is_spreading = route->phase == MF_ROUTE_FLOODING || route->phase == MF_ROUTE_SEARCHING;
    return (uint32_t)route->phase <= MF_ROUTE_READY && route->radius > 0 && districts >= 1 &&
           districts <= mf_max_u32(route->count, 1) && is_corner_or_end(route, route->current) &&
           (!is_spreading || is_corner_or_end(route, route->cursor)) && has_sound_tables(route);
}

static void pass_corner(mf_tape *tape, mf_corner *corner)
{
    _Static_assert(sizeof *corner == CORNER_SIZE,
                   "it is stored as it is, so a change needs a new format");
    mf_tape_floats(tape, corner, 4, MF_FARTHEST);
    mf_tape_words(tape, (char *)corner + offsetof(mf_corner, left), 6);
}

static void pass_route(mf_tape *tape, mf_route *route)
{
    double *const numbers[] = {&route->goal.x, &route->goal.y, &route->end.x, &route->end.y,
                               &route->best.x, &route->best.y, &route->radius};
    uint32_t *const words[] = {&route->layer,        &route->districts[0], &route->districts[1],
                               &route->queue_length, &route->reached,      &route->current,
                               &route->district,     &route->cursor,       &route->next_unreached,
                               &route->obstacle};
    for (size_t i = 0; i < MF_COUNT_OF(numbers); i++)
        mf_tape_doubles(tape, numbers[i], 1, (double)MF_FARTHEST);
    for (size_t i = 0; i < MF_COUNT_OF(words); i++)
        mf_tape_words(tape, words[i], 1);
    mf_tape_words(tape, &route->phase, 1);
    mf_tape_flag(tape, &route->needs_another_pass);
    route->count = mf_tape_count(tape, route->count, route->capacity, CORNER_SIZE);
    for (uint32_t c = 0; c < route->count; c++)
        pass_corner(tape, &route->corners[c]);
    if (route->count == 0)
        route->corners[0].first = MF_ROUTE_END;
    mf_tape_expect(tape, !tape->in || is_sound_route(route), "route");
}

static void pass_plan(mf_tape *tape, const mf_planner *planner, uint32_t slot)
{
    mf_plan *plan = &planner->plans[slot];
    mf_tape_words(tape, &plan->number, 1);
    if (plan->number == MF_NO_ROUTE)
        return;
    mf_tape_expect(tape, plan->number % planner->slots == slot && plan->number <= planner->newest,
                   "route");
    mf_tape_words(tape, &plan->fallback_for, 1);
    mf_tape_longs(tape, &plan->owner, 1);
    mf_tape_longs(tape, &plan->obstacles_version, 1);
    mf_tape_longs(tape, &plan->tick, 1);
    plan->route.corners = planner->corners + (size_t)slot * planner->corners_each;
    plan->route.capacity = planner->corners_each;
    pass_route(tape, &plan->route);
}

/* Once many obstacles are removed, the next step makes the room smaller and forgets the routes. */
static bool is_outsized(mf_world *world, uint32_t room)
{
    return room > TRUSTED_ROOM && room / 2 >= mf_route_room(mf_count_corners(world));
}

void mf_pass_plans(mf_tape *tape, mf_world *world)
{
    mf_planner *planner = &world->planner;
    mf_tape_words(tape, &planner->newest, 1);
    mf_tape_longs(tape, &planner->work, 1);
    mf_tape_expect(tape,
                   planner->work > -MOST_WORK && planner->work < MOST_WORK &&
                       planner->newest < UINT32_MAX - MF_MAX_AGENTS,
                   "route");
    uint32_t room = is_outsized(world, planner->corners_each) ? 0 : planner->corners_each;
    mf_tape_words(tape, &room, 1);
    if (room == 0 || !mf_tape_expect(tape, !is_outsized(world, room), "route"))
        return;
    if (tape->in &&
        !mf_tape_accept(
            tape, mf_planner_reserve(planner, &world->allocator, room) ? MF_OK : MF_ERROR_MEMORY,
            NULL))
        return;
    mf_tape_expect(tape, planner->corners_each == room, "route");
    mf_tape_longs(tape, &planner->unserved_until, 1);
    for (uint32_t slot = 0; slot < planner->slots && mf_tape_is_sound(tape); slot++)
        pass_plan(tape, planner, slot);
}
