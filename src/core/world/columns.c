#include "world/columns.h"

#include <string.h>

#define AT(field) .offset = offsetof(mf_crowd, field)
#define WITH(name) .feature = MF_FEATURE_##name
#define CARRIED(text) .lifetime = MF_CARRIED, .name = (text)
#define SCRATCH .lifetime = MF_SCRATCH
#define WORDS .is_float = false
#define FLOATS(least, most) .is_float = true, .low = (least), .high = (most)

#define SIDE ((float)MF_MAX_WORLD_SIDE)
#define FAR 1e8F
#define FAST 1e11F
#define VAST 1e15F

/* clang-format off */
const mf_column mf_columns[] = {
    {AT(agents.bodies.position.x), CARRIED("position.x"), FLOATS(0, SIDE)},
    {AT(agents.bodies.position.y), CARRIED("position.y"), FLOATS(0, SIDE)},
    {AT(agents.bodies.heading.x), CARRIED("heading.x"), FLOATS(-1.001F, 1.001F)},
    {AT(agents.bodies.heading.y), CARRIED("heading.y"), FLOATS(-1.001F, 1.001F)},
    {AT(agents.bodies.speed), CARRIED("speed"), FLOATS(0, FAST)},
    {AT(agents.bodies.id), CARRIED("id"), WORDS},
    {AT(agents.bodies.kind), CARRIED("kind"), WORDS},
    {AT(agents.flights.direction.x), WITH(FLIGHT), CARRIED("flights.direction.x"), FLOATS(-1.001F, 1.001F)},
    {AT(agents.flights.direction.y), WITH(FLIGHT), CARRIED("flights.direction.y"), FLOATS(-1.001F, 1.001F)},
    {AT(agents.flights.seconds_left), WITH(FLIGHT), CARRIED("flights.seconds_left"), FLOATS(0, 1)},
    {AT(agents.scores[0]), WITH(SCORES), CARRIED("scores[0]"), FLOATS(0, 100)},
    {AT(agents.scores[1]), WITH(SCORES), CARRIED("scores[1]"), FLOATS(0, 100)},
    {AT(agents.scores[2]), WITH(SCORES), CARRIED("scores[2]"), FLOATS(0, 100)},
    {AT(agents.scores[3]), WITH(SCORES), CARRIED("scores[3]"), FLOATS(0, 100)},
    {AT(agents.motions.velocity.x), WITH(MOTION), CARRIED("velocity.x"), FLOATS(-FAST, FAST)},
    {AT(agents.motions.velocity.y), WITH(MOTION), CARRIED("velocity.y"), FLOATS(-FAST, FAST)},
    {AT(agents.motions.knock.x), WITH(MOTION), CARRIED("knock.x"), FLOATS(-VAST, VAST)},
    {AT(agents.motions.knock.y), WITH(MOTION), CARRIED("knock.y"), FLOATS(-VAST, VAST)},
    {AT(agents.motions.claims.step.x), WITH(MOTION), CARRIED("claims.step.x"), FLOATS(-VAST, VAST)},
    {AT(agents.motions.claims.step.y), WITH(MOTION), CARRIED("claims.step.y"), FLOATS(-VAST, VAST)},
    {AT(agents.motions.claims.rank), WITH(MOTION), CARRIED("claims.rank"), WORDS},
    {AT(agents.motions.condition), WITH(MOTION), CARRIED("condition"), WORDS},
    {AT(agents.journeys.goal.x), WITH(JOURNEYS), CARRIED("goal.x"), FLOATS(-FAR, FAR)},
    {AT(agents.journeys.goal.y), WITH(JOURNEYS), CARRIED("goal.y"), FLOATS(-FAR, FAR)},
    {AT(agents.journeys.goal_radius), WITH(JOURNEYS), CARRIED("goal_radius"), FLOATS(0, FAR)},
    {AT(agents.journeys.waypoint.x), WITH(JOURNEYS), CARRIED("waypoint.x"), FLOATS(-FAR, FAR)},
    {AT(agents.journeys.waypoint.y), WITH(JOURNEYS), CARRIED("waypoint.y"), FLOATS(-FAR, FAR)},
    {AT(agents.journeys.beyond), WITH(JOURNEYS), CARRIED("beyond"), FLOATS(0, INFINITY)},
    {AT(agents.journeys.route), WITH(JOURNEYS), CARRIED("route"), WORDS},
    {AT(agents.journeys.corner), WITH(JOURNEYS), CARRIED("corner"), WORDS},
    {AT(agents.journeys.least_left), WITH(JOURNEYS), CARRIED("least_left"), FLOATS(0, INFINITY)},
    {AT(agents.journeys.stalled), WITH(JOURNEYS), CARRIED("stalled"), FLOATS(0, VAST)},
    {AT(agents.moods.state), WITH(MOODS), CARRIED("moods.state"), WORDS},
    {AT(agents.moods.changed), WITH(MOODS), CARRIED("moods.changed"), WORDS},
    {AT(agents.moods.cause.x), WITH(MOODS), CARRIED("moods.cause.x"), FLOATS(MF_UNSET, FAR)},
    {AT(agents.moods.cause.y), WITH(MOODS), CARRIED("moods.cause.y"), FLOATS(MF_UNSET, FAR)},
    {AT(agents.moods.cause_agent), WITH(MOODS), CARRIED("moods.cause_agent"), WORDS},
    {AT(agents.moods.noticed), WITH(MOODS), CARRIED("moods.noticed"), WORDS},
    {AT(agents.moods.salience), WITH(MOODS), CARRIED("moods.salience"), FLOATS(0, 100)},
    {AT(agents.moods.peak), WITH(MOODS), CARRIED("moods.peak"), FLOATS(0, 100)},
    {AT(agents.moods.shown), WITH(MOODS), CARRIED("moods.shown"), FLOATS(0, VAST)},
    {AT(agents.moods.dose[0]), WITH(MOODS), CARRIED("moods.dose[0]"), FLOATS(0, VAST)},
    {AT(agents.moods.dose[1]), WITH(MOODS), CARRIED("moods.dose[1]"), FLOATS(0, VAST)},
    {AT(agents.moods.dose[2]), WITH(MOODS), CARRIED("moods.dose[2]"), FLOATS(0, VAST)},
    {AT(agents.moods.dose[3]), WITH(MOODS), CARRIED("moods.dose[3]"), FLOATS(0, VAST)},
    {AT(agents.actor), WITH(ROLES), CARRIED("actor"), WORDS},
    {AT(agents.user_low), WITH(USER_VALUES), CARRIED("user_low"), WORDS},
    {AT(agents.user_high), WITH(USER_VALUES), CARRIED("user_high"), WORDS},
    {AT(agents.force.x), WITH(FORCES), CARRIED("force.x"), FLOATS(-FAST, FAST)},
    {AT(agents.force.y), WITH(FORCES), CARRIED("force.y"), FLOATS(-FAST, FAST)},
    {AT(agents.has_given_scores), WITH(GIVEN_SCORES), CARRIED("has_given_scores"), WORDS},
    {AT(senses.seen), .lifetime = MF_REPORTED, .name = "seen", WORDS},

    {AT(senses.touching), SCRATCH},
    {AT(senses.center.x), SCRATCH},
    {AT(senses.center.y), SCRATCH},
    {AT(senses.heading.x), SCRATCH},
    {AT(senses.heading.y), SCRATCH},
    {AT(senses.away.x), SCRATCH},
    {AT(senses.away.y), SCRATCH},
    {AT(senses.alarm.x), WITH(FLIGHT), SCRATCH},
    {AT(senses.alarm.y), WITH(FLIGHT), SCRATCH},
    {AT(senses.dose[0]), WITH(MOODS), SCRATCH},
    {AT(senses.dose[1]), WITH(MOODS), SCRATCH},
    {AT(senses.dose[2]), WITH(MOODS), SCRATCH},
    {AT(senses.dose[3]), WITH(MOODS), SCRATCH},
    {AT(senses.giver[0]), WITH(MOODS), SCRATCH},
    {AT(senses.giver[1]), WITH(MOODS), SCRATCH},
    {AT(senses.giver[2]), WITH(MOODS), SCRATCH},
    {AT(senses.giver[3]), WITH(MOODS), SCRATCH},
    {AT(senses.threat), WITH(MOODS), SCRATCH},
    {AT(catches.emotion), WITH(MOODS), SCRATCH},
    {AT(catches.place.x), WITH(MOODS), SCRATCH},
    {AT(catches.place.y), WITH(MOODS), SCRATCH},
    {AT(focus), WITH(ROLES), SCRATCH},
    {AT(turn), SCRATCH},
    {AT(outcomes.wanted.x), WITH(MOTION), SCRATCH},
    {AT(outcomes.wanted.y), WITH(MOTION), SCRATCH},
    {AT(outcomes.standings), WITH(MOTION), SCRATCH},
    {AT(outcomes.position.x), WITH(MOTION), SCRATCH},
    {AT(outcomes.position.y), WITH(MOTION), SCRATCH},
    {AT(outcomes.claims.step.x), WITH(MOTION), SCRATCH},
    {AT(outcomes.claims.step.y), WITH(MOTION), SCRATCH},
    {AT(outcomes.claims.rank), WITH(MOTION), SCRATCH},
    {AT(outcomes.condition), WITH(MOTION), SCRATCH},
    {AT(before.x), WITH(CONTACTS), SCRATCH},
    {AT(before.y), WITH(CONTACTS), SCRATCH},
    {AT(new_touches), WITH(CONTACTS), SCRATCH},
    {AT(cell), SCRATCH},
    {AT(order), SCRATCH},
    {0},
};
/* clang-format on */

_Static_assert(MF_COUNT_OF(mf_columns) <= MF_MAX_COLUMNS, "lists of columns need room");

char *mf_values_at(const mf_crowd *crowd, size_t offset)
{
    char *values = NULL;
    memcpy(&values, (const char *)crowd + offset, sizeof values);
    return values;
}

char *mf_lasting_values(const mf_crowd *crowd, const mf_column *column)
{
    return column->lifetime == MF_SCRATCH ? NULL : mf_values_at(crowd, column->offset);
}
