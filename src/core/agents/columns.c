#include "agents/columns.h"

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

/* There is one of each of these columns for each score or input. */
/* clang-format off */
#define SIXTEEN(row) row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7), \
                     row(8), row(9), row(10), row(11), row(12), row(13), row(14), row(15)
#define WITH_SCORE(name, s) WITH(name) | MF_FEATURE_OF_SCORE(s)
#define SCORE(s) {AT(agents.scores[s]), WITH_SCORE(SCORES, s), CARRIED("scores[" #s "]"), FLOATS(0, 100)}
#define DOSE(s) {AT(agents.moods.dose[s]), WITH_SCORE(MOODS, s), CARRIED("moods.dose[" #s "]"), FLOATS(0, VAST)}
#define BASELINE(s) {AT(agents.own.values[MF_OWN_BASELINE + (s)]), WITH_SCORE(TEMPERAMENTS, s), CARRIED("own.baseline[" #s "]"), FLOATS(0, 100)}
#define DOSE_SUM(s) {AT(sums.dose[s]), WITH_SCORE(MOODS, s), SCRATCH}
#define GIVER(s) {AT(sums.giver[s]), WITH_SCORE(MOODS, s), SCRATCH}
#define INPUT(i) {AT(agents.inputs[i]), .feature = MF_FEATURE_OF_INPUT(i), CARRIED("inputs[" #i "]"), FLOATS(-VAST, VAST)}

_Static_assert(MF_MAX_EMOTIONS == 16 && MF_MAX_INPUTS == 16, "SIXTEEN makes a row for each");

const mf_column mf_columns[] = {
    {AT(agents.bodies.position.x), CARRIED("position.x"), FLOATS(0, SIDE)},
    {AT(agents.bodies.position.y), CARRIED("position.y"), FLOATS(0, SIDE)},
    {AT(agents.bodies.heading.x), CARRIED("heading.x"), FLOATS(-1.001F, 1.001F)},
    {AT(agents.bodies.heading.y), CARRIED("heading.y"), FLOATS(-1.001F, 1.001F)},
    {AT(agents.bodies.speed), CARRIED("speed"), FLOATS(0, FAST)},
    {AT(agents.bodies.id), CARRIED("id"), WORDS},
    {AT(agents.bodies.archetype), CARRIED("kind"), WORDS},
    {AT(agents.fleeing.direction.x), WITH(FLEEING), CARRIED("flights.direction.x"), FLOATS(-1.001F, 1.001F)},
    {AT(agents.fleeing.direction.y), WITH(FLEEING), CARRIED("flights.direction.y"), FLOATS(-1.001F, 1.001F)},
    {AT(agents.fleeing.seconds_left), WITH(FLEEING), CARRIED("flights.seconds_left"), FLOATS(0, 1)},
    SIXTEEN(SCORE),
    SIXTEEN(INPUT),
    {AT(agents.consulted), WITH(CLASSIFIERS), CARRIED("consulted"), WORDS},
    {AT(agents.motions.velocity.x), WITH(MOTION), CARRIED("velocity.x"), FLOATS(-FAST, FAST)},
    {AT(agents.motions.velocity.y), WITH(MOTION), CARRIED("velocity.y"), FLOATS(-FAST, FAST)},
    {AT(agents.motions.knock.x), WITH(KNOCKS), CARRIED("knock.x"), FLOATS(-VAST, VAST)},
    {AT(agents.motions.knock.y), WITH(KNOCKS), CARRIED("knock.y"), FLOATS(-VAST, VAST)},
    {AT(agents.motions.yield_requests.step.x), WITH(MOTION), CARRIED("claims.step.x"), FLOATS(-VAST, VAST)},
    {AT(agents.motions.yield_requests.step.y), WITH(MOTION), CARRIED("claims.step.y"), FLOATS(-VAST, VAST)},
    {AT(agents.motions.yield_requests.rank), WITH(MOTION), CARRIED("claims.rank"), WORDS},
    {AT(agents.motions.flags), WITH(MOTION), CARRIED("condition"), WORDS},
    {AT(agents.paths.goal.x), WITH(PATHS), CARRIED("goal.x"), FLOATS(-FAR, FAR)},
    {AT(agents.paths.goal.y), WITH(PATHS), CARRIED("goal.y"), FLOATS(-FAR, FAR)},
    {AT(agents.paths.goal_radius), WITH(PATHS), CARRIED("goal_radius"), FLOATS(0, FAR)},
    {AT(agents.paths.waypoint.x), WITH(PATHS), CARRIED("waypoint.x"), FLOATS(-FAR, FAR)},
    {AT(agents.paths.waypoint.y), WITH(PATHS), CARRIED("waypoint.y"), FLOATS(-FAR, FAR)},
    {AT(agents.paths.remaining_length), WITH(PATHS), CARRIED("beyond"), FLOATS(0, INFINITY)},
    {AT(agents.paths.route_next), WITH(PATHS), CARRIED("route_next"), WORDS},
    {AT(agents.paths.route_end), WITH(PATHS), CARRIED("route_end"), WORDS},
    {AT(agents.paths.best_distance), WITH(PATHS), CARRIED("least_left"), FLOATS(0, INFINITY)},
    {AT(agents.paths.stuck_time), WITH(PATHS), CARRIED("stalled"), FLOATS(0, VAST)},
    {AT(agents.moods.state), WITH(MOODS), CARRIED("moods.state"), WORDS},
    {AT(agents.moods.changed), WITH(MOODS), CARRIED("moods.changed"), WORDS},
    {AT(agents.moods.cause.x), WITH(MOODS), CARRIED("moods.cause.x"), FLOATS(MF_UNSET, FAR)},
    {AT(agents.moods.cause.y), WITH(MOODS), CARRIED("moods.cause.y"), FLOATS(MF_UNSET, FAR)},
    {AT(agents.moods.cause_agent), WITH(MOODS), CARRIED("moods.cause_agent"), WORDS},
    {AT(agents.moods.noticed), WITH(MOODS), CARRIED("moods.noticed"), WORDS},
    {AT(agents.moods.salience), WITH(MOODS), CARRIED("moods.salience"), FLOATS(0, 100)},
    {AT(agents.moods.peak), WITH(MOODS), CARRIED("moods.peak"), FLOATS(0, 100)},
    {AT(agents.moods.shown), WITH(MOODS), CARRIED("moods.shown"), FLOATS(0, VAST)},
    SIXTEEN(DOSE),
    {AT(agents.member), WITH(ROLES), CARRIED("actor"), WORDS},
    {AT(agents.user_low), WITH(USER_VALUES), CARRIED("user_low"), WORDS},
    {AT(agents.user_high), WITH(USER_VALUES), CARRIED("user_high"), WORDS},
    {AT(agents.force.x), WITH(FORCES), CARRIED("force.x"), FLOATS(-FAST, FAST)},
    {AT(agents.force.y), WITH(FORCES), CARRIED("force.y"), FLOATS(-FAST, FAST)},
    {AT(agents.has_given_scores), WITH(GIVEN_SCORES), CARRIED("has_given_scores"), WORDS},
    {AT(agents.jams.delay), WITH(SOLIDS), CARRIED("jams.delay"), FLOATS(0, VAST)},
    {AT(agents.jams.pressed), WITH(SOLIDS), CARRIED("jams.pressed"), FLOATS(0, VAST)},
    {AT(agents.jams.since_cornered), WITH(SOLIDS), CARRIED("jams.since_cornered"), FLOATS(0, VAST)},
    {AT(agents.jams.pushed_by), WITH(SOLIDS), CARRIED("jams.pushed_by"), FLOATS(0, VAST)},
    {AT(agents.jams.hops), WITH(SOLIDS), CARRIED("jams.hops"), WORDS},
    {AT(agents.own.given), WITH(TRAITS), CARRIED("own.given"), WORDS},
    {AT(agents.own.values[MF_OWN_SPEED]), WITH(TRAITS), CARRIED("own.speed"), FLOATS(0, 2e6F)},
    {AT(agents.own.values[MF_OWN_RADIUS]), WITH(TRAITS), CARRIED("own.radius"), FLOATS(0, 1e4F)},
    {AT(agents.own.values[MF_OWN_MASS]), WITH(TRAITS), CARRIED("own.mass"), FLOATS(0.001F, 1e6F)},
    SIXTEEN(BASELINE),
    {AT(agents.own.values[MF_OWN_HALF_LIFE]), WITH(TEMPERAMENTS), CARRIED("own.half_life"), FLOATS(0, 1e5F)},
    {AT(agents.own.values[MF_OWN_EXPRESSIVENESS]), WITH(TEMPERAMENTS), CARRIED("own.expressiveness"), FLOATS(0, 1000)},
    {AT(agents.own.values[MF_OWN_SUSCEPTIBILITY]), WITH(TEMPERAMENTS), CARRIED("own.susceptibility"), FLOATS(0, 1000)},
    {AT(agents.own.values[MF_OWN_THRESHOLD]), WITH(TEMPERAMENTS), CARRIED("own.threshold"), FLOATS(0, 100)},
    {AT(agents.own.values[MF_OWN_HYSTERESIS]), WITH(TEMPERAMENTS), CARRIED("own.hysteresis"), FLOATS(0, 0.99F)},
    {AT(agents.own.values[MF_OWN_HOLD]), WITH(TEMPERAMENTS), CARRIED("own.hold"), FLOATS(0, 1e5F)},
    {AT(agents.paths.exit), WITH(EXITS), CARRIED("exit"), WORDS},

    {AT(sums.seen), .lifetime = MF_REPORTED, .name = "seen", WORDS},

    {AT(sums.touching), SCRATCH},
    {AT(sums.center.x), SCRATCH},
    {AT(sums.center.y), SCRATCH},
    {AT(sums.heading.x), SCRATCH},
    {AT(sums.heading.y), SCRATCH},
    {AT(sums.away.x), SCRATCH},
    {AT(sums.away.y), SCRATCH},
    {AT(sums.alarm.x), WITH(FLEEING), SCRATCH},
    {AT(sums.alarm.y), WITH(FLEEING), SCRATCH},
    SIXTEEN(DOSE_SUM),
    SIXTEEN(GIVER),
    {AT(sums.threat), WITH(MOODS), SCRATCH},
    {AT(infections.emotion), WITH(MOODS), SCRATCH},
    {AT(infections.place.x), WITH(MOODS), SCRATCH},
    {AT(infections.place.y), WITH(MOODS), SCRATCH},
    {AT(focus), WITH(ROLES), SCRATCH},
    {AT(stance), WITH(ROLES), SCRATCH},
    {AT(turn), SCRATCH},
    {AT(solver.wanted.x), WITH(MOTION), SCRATCH},
    {AT(solver.wanted.y), WITH(MOTION), SCRATCH},
    {AT(solver.clearance), WITH(MOTION), SCRATCH},
    {AT(solver.solid_radius), WITH(SOLIDS), SCRATCH},
    {AT(before.x), WITH(CONTACTS), SCRATCH},
    {AT(before.y), WITH(CONTACTS), SCRATCH},
    {AT(new_contacts), WITH(CONTACTS), SCRATCH},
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
