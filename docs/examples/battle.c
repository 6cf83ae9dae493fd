/* A battle between two squads a side. The game keeps the hit points, and the library moves the
 * soldiers and keeps their morale. Halfway through, an order arrives late: the game rolls back,
 * applies it and catches up, and ends as if it had come in time. */
#include <moodflock/moodflock.h>
#include <stdio.h>
#include <stdlib.h>

#define SQUAD 24
#define SOLDIERS (4 * SQUAD)
#define ORDER_TICK 200
#define LAST_TICK 1200

/* The game's own state. A rollback must take it back along with the world. */
typedef struct game {
    int health[SOLDIERS]; /* by the agent's id */
} game;

static mf_error error;

static void check(mf_status status)
{
    if (status != MF_OK) {
        puts(error.message);
        exit(1);
    }
}

static mf_task_def attack_move(float x, float y)
{
    mf_task_def task;
    mf_task_def_init(&task, sizeof task);
    task.kind = MF_TASK_ARRIVE;
    task.stance = MF_STANCE_AGGRESSIVE;
    task.position[0] = x;
    task.position[1] = y;
    return task;
}

static void add_squad(mf_world *world, mf_group_id side, float y)
{
    mf_spawn_def spawn;
    mf_spawn_def_init(&spawn, sizeof spawn);
    spawn.group = side;
    spawn.count = SQUAD;
    spawn.position[0] = side ? 650 : 150;
    spawn.position[1] = y;
    mf_agent_id first = 0;
    mf_squad_id squad = 0;
    check(mf_agent_spawn(world, &spawn, &first, &error));
    check(mf_squad_add(world, NULL, NULL, &squad, &error));
    for (mf_agent_id id = first; id < first + SQUAD; id++)
        check(mf_agent_set_squad(world, id, squad, &error));
    mf_task_def order = attack_move(side ? 150 : 650, y);
    check(mf_squad_set_task(world, squad, &order, &error));
}

static mf_world *start(game *state)
{
    mf_world_def settings;
    mf_world_def_init(&settings, sizeof settings);
    settings.edges = MF_EDGES_WALLS;
    settings.score_mode = MF_SCORES_DYNAMIC;
    mf_world *world = NULL;
    check(mf_world_create(&settings, &world, &error));

    /* Harm frightens these soldiers, where by default it would anger them. */
    mf_group_def army;
    mf_group_def_init(&army, sizeof army);
    army.solid = true;
    army.speed = 50;
    army.speed_spread = 0.1F;
    army.susceptibility = 0.1F;
    army.harmed[MF_SCORE_ANGER] = army.friend_harmed[MF_SCORE_ANGER] = 0;
    army.friend_harmed[MF_SCORE_DISTRESS] = army.hostile_harmed[MF_SCORE_JOY] = 0;
    army.harmed[MF_SCORE_FEAR] = 80;
    army.friend_harmed[MF_SCORE_FEAR] = 10;
    for (mf_group_id side = 0; side < 2; side++) {
        check(mf_group_add(world, &army, NULL, &error));
        add_squad(world, side, 200);
        add_squad(world, side, 400);
    }
    check(mf_group_set_attitude(world, 0, 1, -1, &error));
    check(mf_group_set_attitude(world, 1, 0, -1, &error));
    for (int id = 0; id < SOLDIERS; id++)
        state->health[id] = 5;
    return world;
}

/* A blow costs a hit point, and a killing is a worse deed than a wound. */
static void land_blow(mf_world *world, game *state, mf_event blow)
{
    if (state->health[blow.other] == 0)
        return;
    bool kills = --state->health[blow.other] == 0;
    mf_deed_def deed;
    mf_deed_def_init(&deed, sizeof deed);
    deed.by = blow.agent;
    deed.to = blow.other;
    deed.amount = kills ? -1 : -0.15F;
    check(mf_world_do_deed(world, &deed, &error));
    if (kills)
        check(mf_agent_remove(world, blow.other, &error));
}

static void run_until(mf_world *world, game *state, uint64_t tick, bool tells)
{
    while (mf_world_tick(world) < tick) {
        check(mf_world_step(world, &error));
        for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e);) {
            if (e.type == MF_EVENT_ATTACKED)
                land_blow(world, state, e);
            else if (tells && e.type >= MF_EVENT_WAVERED && e.type <= MF_EVENT_RALLIED)
                printf("tick %d: squad %u %s\n", (int)e.tick, e.other, mf_event_name(e.type));
        }
    }
}

/* Runs the battle, with the order coming so many ticks late. Returns the hash of the end. */
static uint64_t fight(uint64_t delay)
{
    game state;
    mf_world *world = start(&state);
    run_until(world, &state, ORDER_TICK, false);

    game saved_state = state;
    size_t size = mf_world_snapshot_size(world);
    void *saved = malloc(size);
    check(mf_world_save(world, saved, size, NULL, &error));
    run_until(world, &state, ORDER_TICK + delay, false);
    if (delay > 0) {
        check(mf_world_restore(world, saved, size, &error));
        state = saved_state;
    }
    free(saved);

    mf_task_def flank = attack_move(450, 400);
    check(mf_squad_set_task(world, 0, &flank, &error));
    run_until(world, &state, LAST_TICK, delay > 0);
    uint64_t hash = mf_world_hash(world);
    if (delay > 0)
        printf("%u of %d soldiers are left\n", mf_world_agent_count(world), SOLDIERS);
    mf_world_destroy(world);
    return hash;
}

int main(void)
{
    bool agree = fight(0) == fight(180);
    printf("with and without the rollback, the battles %s\n", agree ? "agree" : "differ");
    return !agree;
}
