/* Every setting, described once. Defaults, validation, paths, scene files, the state hash and
 * the reference in docs/scenes.md all come from here. */
#include "base/compiler.h"
#include "moodflock/moodflock.h"

#define IS_WORD(type) (sizeof(type) == sizeof(int32_t))
_Static_assert(IS_WORD(mf_edges) && IS_WORD(mf_score_mode) && IS_WORD(mf_emotion) &&
                   IS_WORD(mf_reaction) && IS_WORD(mf_sense) && IS_WORD(mf_task_kind) &&
                   IS_WORD(mf_leadership) && IS_WORD(mf_formation_shape),
               "choices are stored as int32_t");

static const char *const edges[] = {"wrap", "walls", NULL};
static const char *const score_modes[] = {"random", "fixed", "dynamic", NULL};
static const char *const reactions[] = {"none", "flee", "charge", NULL};
static const char *const senses[] = {"heard", "seen", NULL};
static const char *const tasks[] = {"roam",  "stand",     "seek", "flee",   "arrive", "pursue",
                                    "evade", "intercept", "path", "patrol", "tour",   NULL};
static const char *const leaderships[] = {"appointed", "emergent", NULL};
static const char *const shapes[] = {"v", "circle", "line", "column", "slots", NULL};
static const char *const zone_emotions[] = {"own", "anger", "distress", "fear", "joy", NULL};

#define WORLD(field) .owner = MF_OWNER_WORLD, .offset = offsetof(mf_world_def, field)
#define GROUP(field) .owner = MF_OWNER_GROUP, .offset = offsetof(mf_group_def, field)
#define ZONE(field) .owner = MF_OWNER_ZONE, .offset = offsetof(mf_zone_def, field)
#define SPAWN(field) .owner = MF_OWNER_SPAWN, .offset = offsetof(mf_spawn_def, field)
#define OBSTACLE(field) .owner = MF_OWNER_OBSTACLE, .offset = offsetof(mf_obstacle_def, field)
#define EFFECT(field) .owner = MF_OWNER_EFFECT, .offset = offsetof(mf_effect_def, field)
#define STIMULUS(field) .owner = MF_OWNER_STIMULUS, .offset = offsetof(mf_stimulus_def, field)
#define TASK(field) .owner = MF_OWNER_TASK, .offset = offsetof(mf_task_def, field)
#define LEADERS(field) .owner = MF_OWNER_LEADERS, .offset = offsetof(mf_leaders_def, field)
#define FORMATION(field) .owner = MF_OWNER_FORMATION, .offset = offsetof(mf_formation_def, field)
#define PREDATOR(field) .owner = MF_OWNER_PREDATOR, .offset = offsetof(mf_predator_def, field)
#define GUARD(field) .owner = MF_OWNER_GUARD, .offset = offsetof(mf_guard_def, field)
#define COLONY(field) .owner = MF_OWNER_COLONY, .offset = offsetof(mf_colony_def, field)

#define NUMBERS(n, low, high) .type = MF_SETTING_NUMBER, .count = (n), RANGE(low, high)
#define NUMBER(low, high) NUMBERS(1, low, high)
#define INTEGER(low, high) .type = MF_SETTING_INTEGER, .count = 1, RANGE(low, high)
#define SWITCH .type = MF_SETTING_SWITCH, .count = 1, RANGE(0, 1)
#define LAYERS .type = MF_SETTING_LAYERS, .count = 1, RANGE(0, MF_ALL_LAYERS)
#define COLOR .type = MF_SETTING_COLOR, .count = 1, RANGE(0, 0xffffff)
#define GROUPS                                                                                     \
    .type = MF_SETTING_GROUPS, .count = MF_GROUP_LIST, RANGE(-1, MF_MAX_GROUPS - 1),               \
    DEFAULT(-1, -1, -1, -1)
#define SECONDS NUMBER(0, 100000)
#define AMOUNTS NUMBERS(4, -100, 100)
#define RATES NUMBERS(4, -100000, 100000)
#define CHOICE(names)                                                                              \
    .type = MF_SETTING_CHOICE, .count = 1, .choices = (names), RANGE(0, (int)MF_COUNT_OF(names) - 2)
#define RANGE(low, high) .minimum = (low), .maximum = (high)

#define DEFAULT(...) .initial = {__VA_ARGS__}
#define OPTIONAL DEFAULT(UNSET, UNSET, UNSET, UNSET)
#define UNSET ((double)MF_UNSET)
#define LIVE .live = true
#define SIDE MF_MAX_WORLD_SIDE

/* clang-format off */
static const mf_setting settings[] = {
    {"world.size", "Width and height of the world.",
     WORLD(size), NUMBERS(2, 1, SIDE), DEFAULT(800, 600)},
    {"world.edges", "Whether opposite edges are joined, or agents turn away from them.",
     WORLD(edges), CHOICE(edges), DEFAULT(MF_EDGES_WRAP), LIVE},
    {"world.tick_rate", "Ticks in a second.",
     WORLD(tick_rate), NUMBER(0.1, 10000), DEFAULT(60)},
    {"world.route_budget", "Work on routes in a tick, in corners looked at, for up to 10,000 agents; more get more in proportion.",
     WORLD(route_budget), INTEGER(1000, 1000000000), DEFAULT(200000), LIVE},
    {"emotion.scores", "Whether scores that were not given are drawn anew at each refresh, kept, or follow causes.",
     WORLD(score_mode), CHOICE(score_modes), DEFAULT(MF_SCORES_RANDOM), LIVE},
    {"emotion.refresh_ticks", "Ticks between refreshes, when scores are drawn and ties broken.",
     WORLD(refresh_ticks), INTEGER(1, 1000000000), DEFAULT(120), LIVE},

    {"radius", "Radius of a body.",
     GROUP(radius), NUMBER(0, 10000), DEFAULT(4), LIVE},
    {"speed", "Speed of an agent that is not excited, per second.",
     GROUP(speed), NUMBER(0, 1000000), DEFAULT(120), LIVE},
    {"solid", "Solid bodies never overlap each other.",
     GROUP(solid), SWITCH, DEFAULT(0), LIVE},
    {"layer", "Decides which obstacles act on the group.",
     GROUP(layer), INTEGER(0, MF_LAYER_COUNT - 1), DEFAULT(0), LIVE},
    {"contacts", "Whether the start of a touch gives an event.",
     GROUP(reports_contacts), SWITCH, DEFAULT(0), LIVE},
    {"goal.position", "Where the group goes. If absent, it roams.",
     GROUP(goal), NUMBERS(2, 0, SIDE), OPTIONAL, LIVE},
    {"goal.radius", "How near counts as there.",
     GROUP(goal_radius), NUMBER(0, SIDE), DEFAULT(40), LIVE},
    {"view.radius", "How far an agent sees.",
     GROUP(view_radius), NUMBER(0.01, 2 * SIDE), DEFAULT(75), LIVE},
    {"view.angle", "The whole field of view, in degrees. Touch is felt all round.",
     GROUP(view_angle), NUMBER(0, 360), DEFAULT((double)MF_VIEW_WIDE), LIVE},
    {"view.max_neighbors", "Keeps only so many of the nearest in view, ties by id. 0 keeps all.",
     GROUP(max_neighbors), INTEGER(0, MF_MAX_NEIGHBORS), DEFAULT(0), LIVE},
    {"view.personal_space", "The share of the view radius within which separation acts.",
     GROUP(personal_space), NUMBER(0.01, 1), DEFAULT(0.4), LIVE},
    {"rules.separation", "Weight of keeping apart from everyone.",
     GROUP(separation), NUMBER(0, 1000), DEFAULT(1), LIVE},
    {"rules.alignment", "Weight of heading where the group's neighbors do.",
     GROUP(alignment), NUMBER(0, 1000), DEFAULT(1), LIVE},
    {"rules.cohesion", "Weight of steering to the middle of the group's neighbors.",
     GROUP(cohesion), NUMBER(0, 1000), DEFAULT(1), LIVE},
    {"rules.wander", "Weight of drifting at random.",
     GROUP(wander), NUMBER(0, 1000), DEFAULT(1), LIVE},
    {"limits.acceleration", "The most change of speed a second, in multiples of `speed`.",
     GROUP(acceleration), NUMBER(0.01, 10000), DEFAULT(20), LIVE},
    {"limits.turn_rate", "The fastest turn, in degrees a second. The flock rules get half.",
     GROUP(turn_rate), NUMBER(1, 100000), DEFAULT(360), LIVE},

    {"temperament.baseline", "The scores that agents start with and return to.",
     GROUP(baseline), NUMBERS(4, 0, 100), DEFAULT(0, 0, 0, 0), LIVE},
    {"temperament.half_life", "The seconds in which a score gets halfway back.",
     GROUP(half_life), NUMBER(0.001, 100000), DEFAULT(3), LIVE},
    {"temperament.expressiveness", "Multiplies the doses that an agent gives.",
     GROUP(expressiveness), NUMBER(0, 1000), DEFAULT(1), LIVE},
    {"temperament.susceptibility", "Multiplies the doses that it takes.",
     GROUP(susceptibility), NUMBER(0, 1000), DEFAULT(1), LIVE},
    {"temperament.spread", "The most that the four above differ for one agent, as a share.",
     GROUP(spread), NUMBER(0, 0.99), DEFAULT(0), LIVE},
    {"temperament.threshold", "A score above it excites.",
     GROUP(threshold), NUMBER(0, 100), DEFAULT(50), LIVE},
    {"temperament.hysteresis", "It calms this share of the way from there to the baseline.",
     GROUP(hysteresis), NUMBER(0, 0.99), DEFAULT(0.5), LIVE},
    {"temperament.hold", "The least seconds between two changes of emotion.",
     GROUP(hold), NUMBER(0, 100000), DEFAULT(1), LIVE},
    {"contagion.strength", "How catching each emotion is when these agents show it.",
     GROUP(contagion), NUMBERS(4, 0, 1000), DEFAULT(0.6, 0.3, 1, 0.5), LIVE},
    {"contagion.fading", "The share by which a caught score is below the giver's.",
     GROUP(fading), NUMBER(0, 1), DEFAULT(0.02), LIVE},
    {"contagion.rest", "The seconds after calming in which an agent catches nothing.",
     GROUP(rest), NUMBER(0, 100000), DEFAULT(2), LIVE},
    {"causes.feared", "The groups whose sight is a threat.",
     GROUP(feared), GROUPS, LIVE},
    {"causes.threat", "Added each second while one of those is in view.",
     GROUP(threat), RATES, DEFAULT(0, 0, 400, 0), LIVE},
    {"causes.crowd_size", "So many neighbors in view are a crowd.",
     GROUP(crowd_size), INTEGER(1, MF_MAX_AGENTS), DEFAULT(30), LIVE},
    {"causes.crowded", "Added each second in a crowd.",
     GROUP(crowded), RATES, DEFAULT(0, 0, 0, 0), LIVE},
    {"causes.blocked", "Added each second while a body or an obstacle holds it up.",
     GROUP(blocked), RATES, DEFAULT(0, 0, 0, 0), LIVE},
    {"causes.contact", "Added as a touch begins.",
     GROUP(contact), AMOUNTS, DEFAULT(0, 0, 0, 0), LIVE},
    {"causes.arrival", "Added on reaching the goal.",
     GROUP(arrival), AMOUNTS, DEFAULT(0, 0, 0, 0), LIVE},

    /* These defaults are nature's. effects.c has the other emotions'. */
    {"speed", "Multiplies the group's speed.",
     EFFECT(speed), NUMBER(0, 10), DEFAULT(1), LIVE},
    {"rules.separation", "Multiplies the weight of separation.",
     EFFECT(separation), NUMBER(0, 100), DEFAULT(1), LIVE},
    {"rules.alignment", "Multiplies the weight of alignment.",
     EFFECT(alignment), NUMBER(0, 100), DEFAULT(1), LIVE},
    {"rules.cohesion", "Multiplies the weight of cohesion.",
     EFFECT(cohesion), NUMBER(0, 100), DEFAULT(1), LIVE},
    {"rules.wander", "Multiplies the weight of wander.",
     EFFECT(wander), NUMBER(0, 100), DEFAULT(1), LIVE},
    {"view.personal_space", "Multiplies the radius of separation, up to that of the view.",
     EFFECT(personal_space), NUMBER(0.1, 10), DEFAULT(1), LIVE},
    {"view.radius", "Multiplies the view radius.",
     EFFECT(view_radius), NUMBER(0.1, 10), DEFAULT(1), LIVE},
    {"view.angle", "Multiplies the field of view, up to 360 degrees.",
     EFFECT(view_angle), NUMBER(0, 10), DEFAULT(1), LIVE},
    {"reaction", "What an agent does about the cause.",
     EFFECT(reaction), CHOICE(reactions), DEFAULT(MF_REACTION_NONE), LIVE},
    {"persistence", "With dynamic scores, the seconds that it keeps that up once the cause is gone.",
     EFFECT(persistence), NUMBER(0, 100000), DEFAULT(1.5), LIVE},
    {"color", "How it is drawn.",
     EFFECT(color), COLOR, DEFAULT(0xf5f6fa), LIVE},

    {"position", "Where it happens. If absent, the middle of the world.",
     STIMULUS(position), NUMBERS(2, -SIDE, 2 * SIDE), OPTIONAL},
    {"radius", "How far it carries.",
     STIMULUS(radius), NUMBER(0, 2 * SIDE), DEFAULT(100)},
    {"amounts", "What it adds to the scores at its center. Below 0, it soothes.",
     STIMULUS(amounts), AMOUNTS, DEFAULT(0, 0, 100, 0)},
    {"falloff", "The share of that which is lost from the center to the rim.",
     STIMULUS(falloff), NUMBER(0, 1), DEFAULT(0.5)},
    {"sense", "Whether it is heard all round and through walls, or must be seen.",
     STIMULUS(sense), CHOICE(senses), DEFAULT(MF_SENSE_HEARD)},
    {"groups", "Whom it reaches. With none, everyone.",
     STIMULUS(groups), GROUPS},

    {"position", "The center. If absent, the middle of the world.",
     ZONE(position), NUMBERS(2, -SIDE, 2 * SIDE), OPTIONAL, LIVE},
    {"radius", "Radius of the zone.",
     ZONE(radius), NUMBER(0, 2 * SIDE), DEFAULT(100), LIVE},
    {"emotion", "The score that the predictor is shown as the highest, or each agent's own.",
     ZONE(emotion), CHOICE(zone_emotions), DEFAULT(MF_OWN_EMOTION), LIVE},
    {"open", "A closed zone excites nobody.",
     ZONE(open), SWITCH, DEFAULT(1), LIVE},
    {"adds", "If given, it does not excite, but adds this to dynamic scores each second.",
     ZONE(adds), RATES, OPTIONAL, LIVE},

    {"count", "How many agents.",
     SPAWN(count), INTEGER(0, MF_MAX_AGENTS), DEFAULT(1)},
    {"position", "Where they start. If absent, at random in `area`.",
     SPAWN(position), NUMBERS(2, 0, SIDE), OPTIONAL},
    {"area", "x, y, width and height, inside the world. If absent, the whole world.",
     SPAWN(area), NUMBERS(4, 0, SIDE), OPTIONAL},
    {"heading", "Degrees from +x toward +y. If absent, random.",
     SPAWN(heading), NUMBER(-36000, 36000), OPTIONAL},
    {"scores", "Anger, distress, fear and joy. If absent, random, or if dynamic the baseline.",
     SPAWN(scores), NUMBERS(4, 0, 100), OPTIONAL},
    {"goal.position", "A goal of its own. If absent, the group's.",
     SPAWN(goal), NUMBERS(2, 0, SIDE), OPTIONAL},
    {"goal.radius", "How near counts as there.",
     SPAWN(goal_radius), NUMBER(0, SIDE), DEFAULT(40)},

    {"radius", "Radius of a circle.",
     OBSTACLE(radius), NUMBER(0, SIDE), DEFAULT(30), LIVE},
    {"offset", "Added to every point. A change pushes the agents in the way.",
     OBSTACLE(offset), NUMBERS(2, -SIDE, SIDE), DEFAULT(0, 0), LIVE},
    {"velocity", "Added to the offset each second.",
     OBSTACLE(velocity), NUMBERS(2, -SIDE, SIDE), DEFAULT(0, 0), LIVE},
    {"stops", "The layers that cannot pass it.",
     OBSTACLE(stops), LAYERS, DEFAULT(MF_ALL_LAYERS), LIVE},
    {"hides", "The layers that cannot see past it. In a scene, if absent, those that it stops.",
     OBSTACLE(hides), LAYERS, DEFAULT(MF_ALL_LAYERS), LIVE},
    {"open", "An open door stops and hides nothing.",
     OBSTACLE(open), SWITCH, DEFAULT(0), LIVE},

    {"kind", "What to do.",
     TASK(kind), CHOICE(tasks), DEFAULT(MF_TASK_ROAM), LIVE},
    {"position", "A fixed target.",
     TASK(position), NUMBERS(2, 0, SIDE), OPTIONAL, LIVE},
    {"agent", "The id of an agent as the target, or -1.",
     TASK(agent), INTEGER(-1, INT32_MAX), DEFAULT(-1), LIVE},
    {"groups", "The nearest of these groups as the target.",
     TASK(groups), GROUPS, LIVE},
    {"range", "How near such a one must be, and any target to flee or evade it.",
     TASK(range), NUMBER(0, 2 * SIDE), DEFAULT(300), LIVE},
    {"radius", "How near a point or a target counts as there.",
     TASK(radius), NUMBER(0, SIDE), DEFAULT(20), LIVE},
    {"pace", "Multiplies the speed.",
     TASK(pace), NUMBER(0, 10), DEFAULT(1), LIVE},
    {"pause", "The seconds that it stands at each point.",
     TASK(pause), SECONDS, DEFAULT(0), LIVE},

    {"kind", "Whether leaders stay, or are whoever has nobody in front.",
     LEADERS(kind), CHOICE(leaderships), DEFAULT(MF_LEADERS_APPOINTED), LIVE},
    {"count", "The least number of appointed leaders.",
     LEADERS(count), INTEGER(0, MF_MAX_LEADERS), DEFAULT(1), LIVE},
    {"groups", "Other groups, such as a player's, whose members lead this one.",
     LEADERS(groups), GROUPS, LIVE},
    {"distance", "How far behind their leader the followers aim.",
     LEADERS(distance), NUMBER(0, SIDE), DEFAULT(30), LIVE},
    {"pull", "Weight of following, beside the flock rules.",
     LEADERS(pull), NUMBER(0, 1000), DEFAULT(1), LIVE},
    {"haste", "Multiplies the speed of a follower who catches up.",
     LEADERS(haste), NUMBER(1, 10), DEFAULT(1.5), LIVE},

    {"shape", "A line is side by side, and a column one behind the other.",
     FORMATION(shape), CHOICE(shapes), DEFAULT(MF_FORMATION_V), LIVE},
    {"spacing", "From one slot to the next.",
     FORMATION(spacing), NUMBER(0.01, SIDE), DEFAULT(20), LIVE},
    {"angle", "Between the arms of a V, in degrees.",
     FORMATION(angle), NUMBER(1, 359), DEFAULT(70), LIVE},

    {"prey", "The groups that it hunts.",
     PREDATOR(prey), GROUPS, LIVE},
    {"range", "How far it sees prey, within its angle of view.",
     PREDATOR(range), NUMBER(0, 2 * SIDE), DEFAULT(250), LIVE},
    {"sprint", "Multiplies its speed in a chase.",
     PREDATOR(sprint), NUMBER(0, 10), DEFAULT(1.5), LIVE},
    {"reach", "The gap between the bodies at which it catches.",
     PREDATOR(reach), NUMBER(0, SIDE), DEFAULT(2), LIVE},
    {"stamina", "The seconds after which it gives a chase up.",
     PREDATOR(stamina), SECONDS, DEFAULT(3), LIVE},
    {"rest", "The seconds from one chase to the next.",
     PREDATOR(rest), SECONDS, DEFAULT(2), LIVE},
    {"removes", "Whether what it catches is removed.",
     PREDATOR(removes), SWITCH, DEFAULT(1), LIVE},

    {"targets", "The groups that it watches for.",
     GUARD(targets), GROUPS, LIVE},
    {"hearing", "How far a target at its group's speed is heard, also through walls.",
     GUARD(hearing), NUMBER(0, SIDE), DEFAULT(100), LIVE},
    {"reach", "The gap between the bodies from which it attacks.",
     GUARD(reach), NUMBER(0, SIDE), DEFAULT(6), LIVE},
    {"cooldown", "The seconds from one attack to the next.",
     GUARD(cooldown), SECONDS, DEFAULT(1), LIVE},
    {"sprint", "Multiplies its speed when it chases or hunts.",
     GUARD(sprint), NUMBER(0, 10), DEFAULT(1), LIVE},
    {"spawn_time", "The seconds that it takes to spawn, and to despawn.",
     GUARD(spawn_time), SECONDS, DEFAULT(1), LIVE},
    {"patience", "The seconds with no news after which it gives a hunt up.",
     GUARD(patience), SECONDS, DEFAULT(60), LIVE},
    {"chases", "Whether it runs straight at what it sees, or hunts for that too.",
     GUARD(chases), SWITCH, DEFAULT(1), LIVE},
    {"despawns", "Whether it is removed on giving up, or patrols again.",
     GUARD(despawns), SWITCH, DEFAULT(0), LIVE},

    {"radius", "How far from where the target may be a scout looks at first.",
     COLONY(radius), NUMBER(0.01, 2 * SIDE), DEFAULT(150), LIVE},
    {"nectar", "The seconds that a source keeps its bee.",
     COLONY(nectar), NUMBER(0.001, 1000), DEFAULT(0.25), LIVE},
};
/* clang-format on */

const mf_setting *mf_setting_at(uint32_t index)
{
    return index < MF_COUNT_OF(settings) ? &settings[index] : NULL;
}
