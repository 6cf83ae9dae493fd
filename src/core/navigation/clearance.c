/* Turns the taut path of a point into that of a body. Each corner and each round obstacle near the
 * path becomes a disc, which the path must keep on the same side. The path is then a rubber band:
 * tangents from disc to disc. A tangent that cuts a disc is split there, and a disc that the band
 * no longer presses on is let go. Last, the arc round each disc becomes a few points outside it. */
#include "geometry/half_planes.h"
#include "navigation/corridor.h"

#define PUSH(c, array, ...) ((c)->failed |= !MF_PUSH((c)->allocator, (c)->array, __VA_ARGS__))

/* The points round an arc stand off from it by at most this share of the clearance. */
#define STANDOFF 0.085
#define MAX_ARC_POINTS 64U
#define RECENT_CHUNKS 31U

/* Rounding can move a point this many units. */
#define TOLERANCE 8.0

/* One leg of the taut path, and the strip along it in which a disc can matter. */
typedef struct strip {
    mf_corridor *corridor;
    uint32_t leg;
    mf_bend *from, *to;
    mf_vec2d direction;
    double length, half_width, clearance;
} strip;

/* Returns how far a point is along the strip, and how far to its right. */
static mf_vec2d in_strip(const strip *s, mf_vec2d point)
{
    mf_vec2d delta = mf_sub(point, s->from->at);
    return (mf_vec2d){mf_dot(s->direction, delta), mf_cross(s->direction, delta)};
}

static int sign_of(double value)
{
    return (value > 0) - (value < 0);
}

/* For a point right on the leg, only the corridor knows which side it is on. */
static int side_of(const strip *s, mf_vec2d point)
{
    double side = mf_cross(mf_sub(s->to->at, s->from->at), mf_sub(point, s->from->at));
    const mf_portal *portals = s->corridor->portals.at;
    for (uint32_t i = s->from->passed - (s->from->passed > 0); side == 0 && i < s->to->passed; i++)
        side = mf_is_zero(mf_sub(portals[i].right, point)) -
               mf_is_zero(mf_sub(portals[i].left, point));
    return sign_of(side);
}

/* What lies beyond the leg's end belongs to the next leg, unless it is on the outside of the bend.
 */
static void add_near(const strip *s, mf_circle circle)
{
    mf_vec2d place = in_strip(s, circle.center);
    double reach = s->half_width + circle.radius;
    if (fabs(place.y) > reach || place.x < -TOLERANCE || place.x > s->length + reach)
        return;
    int side = -s->to->side;
    if (place.x <= s->length + TOLERANCE)
        side = side_of(s, circle.center);
    else if (side != 0 &&
             mf_dot(mf_sub(circle.center, s->to->at), mf_sub(s->to[1].at, s->to->at)) > 0)
        return;
    if (side != 0)
        PUSH(s->corridor, near,
             (mf_disc){
                 circle.center, side * (circle.radius + s->clearance), side, {s->leg, s->leg}});
}

static bool may_meet(const strip *s, mf_vec2d a, mf_vec2d b)
{
    double reach = s->half_width;
    return mf_dmax(a.x, b.x) >= -reach && mf_dmin(a.x, b.x) <= s->length + reach &&
           mf_dmax(a.y, b.y) >= -reach && mf_dmin(a.y, b.y) <= reach;
}

/* Notes how far a leg's start must move to clear a wall. Only the mesh knows on which side of the
 * wall a point is that all but touches it. */
static void note_wall(const strip *s, mf_vec2d a, mf_vec2d b)
{
    mf_bend *bend = s->from;
    mf_vec2d away = mf_sub(bend->at, mf_closest_on_segment(bend->at, a, b));
    double depth = s->clearance - mf_length(away);
    if (depth <= mf_length(bend->off_wall) || mf_cross(mf_sub(b, a), mf_sub(bend->at, a)) < 0)
        return;
    away = mf_length(away) > TOLERANCE ? away : mf_perp(mf_sub(b, a));
    bend->off_wall = mf_scale(mf_normalize_or(away, away), depth);
}

static mf_flood_item triangle_after(const mf_corridor *c, const mf_bend *bend)
{
    if (bend->passed == 0)
        return (mf_flood_item){c->first, {0, 0}};
    const mf_portal *p = &c->portals.at[bend->passed - 1];
    return (mf_flood_item){mf_twin_of(c->mesh, p->edge) / 4,
                           mf_add(p->shift, mf_shift_across(c->mesh, p->edge))};
}

/* Lists a chunk's circles, unless `recent` shows that they are listed at this shift already. */
static void add_circles(const strip *s, uint32_t index, mf_vec2d shift,
                        uint32_t recent[RECENT_CHUNKS])
{
    const mf_chunk *chunk = &s->corridor->mesh->chunks[index];
    uint32_t copy = mf_is_zero(shift) ? 0 : (uint32_t)(5 + 3 * sign_of(shift.x) + sign_of(shift.y));
    uint32_t key = 1 + index + (copy << 16);
    if (recent[index % RECENT_CHUNKS] == key)
        return;
    recent[index % RECENT_CHUNKS] = key;
    for (uint32_t i = 0; i < chunk->circles.count; i++)
        add_near(s, (mf_circle){mf_add(chunk->circles.at[i].center, shift),
                                chunk->circles.at[i].radius});
}

/* Floods the triangles that meet the strip, and lists their corners and their chunks' circles. */
static void gather_near(const strip *s)
{
    mf_corridor *c = s->corridor;
    mf_mesh *mesh = c->mesh;
    uint32_t mark = mf_new_mark(mesh);
    uint32_t chunks[RECENT_CHUNKS] = {0};
    c->flood.count = 0;
    PUSH(c, flood, triangle_after(c, s->from));
    for (uint32_t next = 0; next < c->flood.count; next++) {
        mf_flood_item item = c->flood.at[next];
        mf_triangle *t = &mesh->triangles.at[item.triangle];
        mf_vec2d places[3];
        t->mark = mark;
        for (int k = 0; k < 3; k++)
            places[k] = in_strip(s, mf_add(mf_vec2d_at(t->points[k]), item.shift));
        for (uint32_t k = 0; k < 3; k++) {
            if (t->widths[k] == 0 && s->from->side != 0 && !s->from->is_solid)
                note_wall(s, mf_add(mf_vec2d_at(t->points[k]), item.shift),
                          mf_add(mf_vec2d_at(t->points[(k + 1) % 3]), item.shift));
            if (t->widths[k] == 0 || !may_meet(s, places[k], places[(k + 1) % 3]))
                continue;
            mf_triangle *other = mf_triangle_of(mesh, t->twins[k]);
            if (other->mark == mark)
                continue;
            other->mark = mark;
            PUSH(c, flood,
                 (mf_flood_item){t->twins[k] / 4,
                                 mf_add(item.shift, mf_shift_across(mesh, 4 * item.triangle + k))});
        }
        for (uint32_t k = 0; k < 3; k++)
            if (t->flags & MF_SOLID_POINT << k && fabs(places[k].y) <= s->half_width)
                add_near(s, (mf_circle){mf_add(mf_vec2d_at(t->points[k]), item.shift), 0});
        add_circles(s, t->chunk, item.shift, chunks);
    }
}

/* A bend in the open is at a corner of terrain. It moves outward, so that a body which strays a
 * little stays on the cheaper ground, and then to where the body fits. */
static void fit_open_bend(const mf_corridor *c, const mf_query_filter *body, const mf_bend *bend,
                          mf_disc *disc)
{
    double scale = c->mesh->layout.scale;
    mf_vec2d none = {0, 0};
    mf_vec2d outward = mf_add(mf_normalize_or(mf_sub(bend->at, bend[-1].at), none),
                              mf_normalize_or(mf_sub(bend[1].at, bend->at), none));
    outward = mf_scale(mf_perp(mf_normalize_or(outward, none)), -bend->side * body->radius * scale);
    mf_vec2d place = mf_scale(
        mf_add(bend->at, mf_is_zero(bend->off_wall) ? outward : bend->off_wall), 1 / scale);
    if (mf_push_out(body, &place))
        disc->center = mf_scale(place, scale);
}

/* A bend in or on a round obstacle is at a point of its polygon, and stands for the whole circle.
 */
static mf_disc disc_of(const mf_corridor *c, const mf_query_filter *body, uint32_t index,
                       double clearance)
{
    const mf_bend *bend = &c->bends.at[index];
    mf_disc disc = {bend->at,
                    bend->is_solid ? bend->side * clearance : 0,
                    bend->side,
                    {index - (index > 0), index}};
    mf_flood_item item = triangle_after(c, bend);
    const mf_chunk *chunk = &c->mesh->chunks[c->mesh->triangles.at[item.triangle].chunk];
    double deepest = -TOLERANCE;
    for (uint32_t i = 0; bend->side != 0 && i < chunk->circles.count; i++) {
        mf_circle circle = chunk->circles.at[i];
        circle.center = mf_add(circle.center, item.shift);
        double depth = circle.radius * (1 + 1e-6) - mf_length(mf_sub(circle.center, bend->at));
        bool is_its_point = bend->is_solid || circle.radius < 8 * TOLERANCE;
        if (is_its_point && depth > deepest) {
            deepest = depth;
            disc.center = circle.center;
            disc.radius = bend->side * (circle.radius + clearance);
        }
    }
    if (disc.side != 0 && disc.radius == 0)
        fit_open_bend(c, body, bend, &disc);
    return disc;
}

typedef struct tangent {
    mf_vec2d from, direction;
    double length;
} tangent;

/* If the discs overlap so that there is no tangent, this gives the nearest thing to one. */
static tangent tangent_between(const mf_disc *a, const mf_disc *b)
{
    mf_vec2d delta = mf_sub(b->center, a->center);
    double distance = mf_dmax(mf_length(delta), 1e-9);
    double sine = mf_dclamp((b->radius - a->radius) / distance, -1, 1);
    double cosine = sqrt(1 - sine * sine);
    mf_vec2d direction = mf_rotate(mf_scale(delta, 1 / distance), (mf_vec2d){cosine, -sine});
    return (tangent){mf_mul_add(a->center, mf_perp(direction), -a->radius), direction,
                     distance * cosine};
}

/* Returns the disc that a tangent cuts deepest, or NULL. One that lies wholly on the wrong side, by
 * more than the path can have moved, belongs to another part of the path. */
static const mf_disc *deepest_cut(const mf_corridor *c, const mf_disc *a, const mf_disc *b,
                                  tangent t, double half_width)
{
    const mf_disc *found = NULL;
    double deepest = TOLERANCE;
    uint32_t first = mf_min_u32(a->legs[1], b->legs[0]);
    uint32_t last = mf_max_u32(a->legs[1], b->legs[0]);
    for (uint32_t i = first > 0 ? c->near_ends.at[first - 1] : 0; i < c->near_ends.at[last]; i++) {
        const mf_disc *disc = &c->near.at[i];
        mf_vec2d delta = mf_sub(disc->center, t.from);
        double depth = disc->side * (disc->radius - mf_cross(t.direction, delta));
        double along = mf_dot(t.direction, delta);
        if (depth > deepest && depth < 2 * half_width && along > TOLERANCE &&
            along < t.length - TOLERANCE) {
            deepest = depth;
            found = disc;
        }
    }
    return found;
}

/* A turn the wrong way is slack. One that also goes back is more than half a turn the right way. */
static bool is_slack(const mf_disc *disc, mf_vec2d in, mf_vec2d out)
{
    return disc->side * mf_cross(in, out) < 0 && mf_dot(in, out) > 0;
}

/* Moves the discs from the stack `ahead` to the stack `behind`. A step can undo another where the
 * path is hemmed in, so their number is limited. Returns whether they sufficed. */
static bool tighten(mf_corridor *c, double half_width, uint64_t steps)
{
    c->behind.count = 0;
    PUSH(c, behind, c->ahead.at[--c->ahead.count]);
    while (c->ahead.count > 0 && !c->failed) {
        mf_disc *a = &c->behind.at[c->behind.count - 1];
        const mf_disc *b = &c->ahead.at[c->ahead.count - 1];
        if (a->side != 0 && a->radius == b->radius && mf_is_zero(mf_sub(a->center, b->center))) {
            a->legs[1] = b->legs[1];
            c->ahead.count--;
            continue;
        }
        tangent t = tangent_between(a, b);
        steps -= steps > 0;
        const mf_disc *cut = steps > 0 ? deepest_cut(c, a, b, t, half_width) : NULL;
        if (cut)
            PUSH(c, ahead, *cut);
        else if (steps > 0 && c->behind.count > 1 &&
                 is_slack(a, tangent_between(a - 1, a).direction, t.direction))
            c->behind.count--;
        else
            PUSH(c, behind, c->ahead.at[--c->ahead.count]);
    }
    return steps > 0;
}

/* Returns the cosine and sine of half a turn that is from 0 to a full one. */
static mf_vec2d halve(mf_vec2d turn)
{
    double cosine = sqrt(mf_dmax(1 + turn.x, 0) / 2);
    return (mf_vec2d){turn.y < 0 ? -cosine : cosine, sqrt(mf_dmax(1 - turn.x, 0) / 2)};
}

static void add_arc(mf_corridor *c, const mf_disc *disc, mf_vec2d in, mf_vec2d out,
                    double clearance)
{
    mf_vec2d turn = {mf_dot(in, out), disc->side * mf_cross(in, out)};
    mf_vec2d half = halve(is_slack(disc, in, out) ? (mf_vec2d){1, 0} : turn);
    double radius = fabs(disc->radius);
    uint32_t count = 1;
    for (; count < MAX_ARC_POINTS && radius > half.x * (radius + STANDOFF * clearance); count *= 2)
        half = halve(half);
    mf_vec2d step = {half.x, disc->side * half.y};
    mf_vec2d outward = mf_scale(mf_perp(in), -disc->radius / half.x);
    for (uint32_t i = 0; i < count; i++) {
        outward = mf_rotate(outward, step);
        PUSH(c, points, mf_add(disc->center, outward));
        outward = mf_rotate(outward, step);
    }
}

void mf_keep_clear(mf_corridor *c, const mf_query_filter *body, double clearance)
{
    double half_width = 2 * clearance + (c->mesh->has_circles ? c->mesh->layout.widest : 0);
    c->near.count = c->near_ends.count = c->ahead.count = c->points.count = 0;
    for (uint32_t leg = 0; leg + 1 < c->bends.count && !c->failed; leg++) {
        mf_bend *from = &c->bends.at[leg];
        mf_vec2d run = mf_sub(from[1].at, from->at);
        gather_near(&(strip){c, leg, from, from + 1, mf_normalize_or(run, (mf_vec2d){1, 0}),
                             mf_length(run), half_width, clearance});
        PUSH(c, near_ends, c->near.count);
    }

    /* If the band does not come to rest, the bends alone are the best that there is. */
    for (int attempt = 0; attempt < 2; attempt++) {
        for (uint32_t b = c->bends.count; !c->failed && b-- > 0;)
            PUSH(c, ahead, disc_of(c, body, b, clearance));
        if (c->failed ||
            tighten(c, half_width, attempt ? 0 : 4ULL * (c->near.count + c->bends.count)))
            break;
    }
    mf_vec2d in = {0, 0};
    for (uint32_t i = 0; i < c->behind.count && !c->failed; i++) {
        const mf_disc *disc = &c->behind.at[i];
        mf_vec2d out = i + 1 < c->behind.count ? tangent_between(disc, disc + 1).direction : in;
        if (disc->radius == 0)
            PUSH(c, points, disc->center);
        else
            add_arc(c, disc, in, out, clearance);
        in = out;
    }
}
