/* The settings of a group. */
#include "agents/groups.h"
#include "moodflock/agent.h"

#define DEF mf_group_def
#define OWNER MF_OWNER_GROUP
#include "base/setting_rows.h"

/* clang-format off */
static const mf_setting settings[] = {
    {"radius", "Radius of a body.",
     FIELD(radius), NUMBER(0, 10000), DEFAULT(4), LIVE},
    {"speed", "Speed of an agent that is not excited, per second.",
     FIELD(speed), NUMBER(0, 1000000), DEFAULT(120), LIVE},
    {"solid", "Solid bodies never overlap each other.",
     FIELD(solid), SWITCH, DEFAULT(0), LIVE},
    {"mass", "Divides a knock. A solid body pushes those that are at most half as heavy.",
     FIELD(mass), NUMBER(0.001, 1000000), DEFAULT(1), LIVE},
    {"priority", "A solid body makes way for those with a higher one.",
     FIELD(priority), INTEGER(-MF_MAX_PRIORITY, MF_MAX_PRIORITY), DEFAULT(0), LIVE},
    {"layer", "Decides which obstacles act on the group.",
     FIELD(layer), INTEGER(0, MF_LAYER_COUNT - 1), DEFAULT(0), LIVE},
    {"contacts", "Whether the start of a touch gives an event.",
     FIELD(reports_contacts), SWITCH, DEFAULT(0), LIVE},
    {"goal.position", "Where the group goes. If absent, it roams.",
     FIELD(goal), NUMBERS(2, 0, SIDE), OPTIONAL, LIVE},
    {"goal.radius", "The distance within which an agent has arrived.",
     FIELD(goal_radius), NUMBER(0, SIDE), DEFAULT(40), LIVE},
    {"view.radius", "How far an agent sees.",
     FIELD(view_radius), NUMBER(0.01, 2 * SIDE), DEFAULT(75), LIVE},
    {"view.angle", "The whole field of view, in degrees. A touch is felt from any direction.",
     FIELD(view_angle), NUMBER(0, 360), DEFAULT((double)MF_VIEW_WIDE), LIVE},
    {"view.max_neighbors", "Keeps only so many of the nearest in view, ties by id. 0 keeps all.",
     FIELD(max_neighbors), INTEGER(0, MF_MAX_NEIGHBORS), DEFAULT(0), LIVE},
    {"view.personal_space", "The share of the view radius within which separation acts.",
     FIELD(personal_space), NUMBER(0.01, 1), DEFAULT(0.4), LIVE},
    {"rules.separation", "Weight of keeping apart from everyone.",
     FIELD(separation), NUMBER(0, 1000), DEFAULT(1), LIVE},
    {"rules.alignment", "Weight of heading where the group's neighbors do.",
     FIELD(alignment), NUMBER(0, 1000), DEFAULT(1), LIVE},
    {"rules.cohesion", "Weight of steering to the middle of the group's neighbors.",
     FIELD(cohesion), NUMBER(0, 1000), DEFAULT(1), LIVE},
    {"rules.wander", "Weight of drifting at random.",
     FIELD(wander), NUMBER(0, 1000), DEFAULT(1), LIVE},
    {"limits.acceleration", "The most change of speed a second, in multiples of `speed`.",
     FIELD(acceleration), NUMBER(0.01, 10000), DEFAULT(20), LIVE},
    {"limits.turn_rate", "The fastest turn, in degrees a second. The flock rules get half.",
     FIELD(turn_rate), NUMBER(1, 100000), DEFAULT(360), LIVE},
    {"temperament.baseline", "The scores that agents start with and return to.",
     FIELD(baseline), NUMBERS(4, 0, 100), DEFAULT(0, 0, 0, 0), LIVE},
    {"temperament.half_life", "The seconds in which a score gets halfway back.",
     FIELD(half_life), NUMBER(0.001, 100000), DEFAULT(3), LIVE},
    {"temperament.expressiveness", "Multiplies the doses that an agent gives.",
     FIELD(expressiveness), NUMBER(0, 1000), DEFAULT(1), LIVE},
    {"temperament.susceptibility", "Multiplies the doses that it takes.",
     FIELD(susceptibility), NUMBER(0, 1000), DEFAULT(1), LIVE},
    {"temperament.spread", "The share by which the four settings above may vary among agents.",
     FIELD(spread), NUMBER(0, 0.99), DEFAULT(0), LIVE},
    {"temperament.threshold", "A score above this excites the agent.",
     FIELD(threshold), NUMBER(0, 100), DEFAULT(50), LIVE},
    {"temperament.hysteresis", "How far a score must fall before the agent calms, from 0 (the threshold) to 1 (the baseline).",
     FIELD(hysteresis), NUMBER(0, 0.99), DEFAULT(0.5), LIVE},
    {"temperament.hold", "The least seconds between two changes of emotion.",
     FIELD(hold), NUMBER(0, 100000), DEFAULT(1), LIVE},
    {"contagion.strength", "How catching each emotion is when these agents show it.",
     FIELD(contagion), NUMBERS(4, 0, 1000), DEFAULT(0.6, 0.3, 1, 0.5), LIVE},
    {"contagion.fading", "The share by which a caught score is below the giver's.",
     FIELD(fading), NUMBER(0, 1), DEFAULT(0.02), LIVE},
    {"contagion.rest", "The seconds after calming in which an agent catches nothing.",
     FIELD(rest), NUMBER(0, 100000), DEFAULT(2), LIVE},
    {"causes.feared", "The groups whose sight is a threat.",
     FIELD(feared), GROUPS, LIVE},
    {"causes.threat", "Added each second while a feared group is in view.",
     FIELD(threat), RATES, DEFAULT(0, 0, 400, 0), LIVE},
    {"causes.crowd_size", "The number of neighbors in view that makes a crowd.",
     FIELD(crowd_size), INTEGER(1, MF_MAX_AGENTS), DEFAULT(30), LIVE},
    {"causes.crowded", "Added each second in a crowd.",
     FIELD(crowded), RATES, DEFAULT(0, 0, 0, 0), LIVE},
    {"causes.blocked", "Added each second while a body or an obstacle holds it up.",
     FIELD(blocked), RATES, DEFAULT(0, 0, 0, 0), LIVE},
    {"causes.contact", "Added as a touch begins.",
     FIELD(contact), AMOUNTS, DEFAULT(0, 0, 0, 0), LIVE},
    {"causes.arrival", "Added on reaching the goal.",
     FIELD(arrival), AMOUNTS, DEFAULT(0, 0, 0, 0), LIVE},
};
/* clang-format on */

const mf_def_type mf_group_type = {DEF_TYPE("group", settings), .name_offset = offsetof(DEF, name)};

void mf_group_def_init(mf_group_def *def, size_t size)
{
    mf_def_init(&mf_group_type, def, size);
}
