#include "navigation/corridor.h"

#define PUSH(c, array, ...) ((c)->failed |= !MF_PUSH((c)->allocator, (c)->array, __VA_ARGS__))

#define MAX_REROUTES 16
#define MAX_FAN 64U
#define REFRACTIONS 4

/* Choosing where to cross an edge of fewer radii than this gains too little for the extra bend. */
#define SHORTEST_REFRACTED 8

static bool is_same(mf_vec2d a, mf_vec2d b)
{
    return a.x == b.x && a.y == b.y;
}

/* Adds an edge, or takes the last one back if this crosses it again. */
static void add_edge(mf_corridor *c, uint32_t edge)
{
    if (c->edges.count > 0 && c->edges.at[c->edges.count - 1] == mf_twin_of(c->mesh, edge))
        c->edges.count--;
    else
        PUSH(c, edges, edge);
}

/* Makes `portals` from `edges`, and returns the shift of the last triangle. */
static mf_vec2d make_portals(mf_corridor *c)
{
    mf_vec2d shift = {0, 0};
    c->failed |= !MF_RESERVE(c->allocator, c->portals, c->edges.count + 1ULL);
    c->portals.count = c->failed ? 0 : c->edges.count;
    for (uint32_t i = 0; i < c->portals.count; i++) {
        uint32_t e = c->edges.at[i];
        c->portals.at[i] = (mf_portal){mf_add(mf_vec2d_at(mf_start_of(c->mesh, e)), shift),
                                       mf_add(mf_vec2d_at(mf_end_of(c->mesh, e)), shift), shift, e};
        shift = mf_add(shift, mf_shift_across(c->mesh, e));
    }
    return shift;
}

static void add_bend(mf_corridor *c, uint32_t passed, int side)
{
    const mf_portal *p = &c->portals.at[passed - 1];
    bool is_fixed = is_same(p->left, p->right);
    uint32_t from = side < 0 ? p->edge : mf_next_edge(p->edge);
    PUSH(c, bends,
         (mf_bend){side < 0 ? p->left : p->right, is_fixed ? 0 : side, passed,
                   .is_solid = !is_fixed && mf_edge_has(c->mesh, from, MF_SOLID_POINT)});
}

/* Narrows the funnel from the last bend until its sides cross. Returns whether it added a bend. */
static bool add_next_bend(mf_corridor *c)
{
    uint32_t count = c->portals.count;
    mf_bend apex = c->bends.at[c->bends.count - 1];
    mf_vec2d sides[2] = {{0, 0}, {0, 0}}; /* of the funnel, from its apex: left and right */
    uint32_t passed[2] = {0, 0};
    for (uint32_t i = apex.passed; i <= count; i++) {
        const mf_portal *p = &c->portals.at[i];
        for (int s = 0, sign = 1; s < 2; s++, sign = -1) {
            mf_vec2d point = mf_sub(s ? p->right : p->left, apex.at);
            if (sign * mf_cross(sides[s], point) < 0)
                continue;
            if (sign * mf_cross(sides[1 - s], point) > 0) {
                add_bend(c, passed[1 - s], sign);
                return true;
            }
            sides[s] = point;
            passed[s] = i + 1;
        }
        if (i < count && is_same(p->left, p->right)) {
            add_bend(c, i + 1, 0);
            return true;
        }
    }
    return false;
}

/* The funnel algorithm, in Mononen's simple form. The end is one more portal. */
static void run_funnel(mf_corridor *c)
{
    uint32_t count = c->portals.count;
    c->bends.count = 0;
    if (c->failed || PUSH(c, bends, (mf_bend){.at = c->start}))
        return;
    c->portals.at[count] = (mf_portal){.left = c->end, .right = c->end};
    for (bool has_bent = true; has_bent && !c->failed;)
        has_bent = add_next_bend(c);
    PUSH(c, bends, (mf_bend){.at = c->end, .passed = count});
}

/* Lists the edges that lead round the other side of a bend's point, in place of the portals in
 * `fan`. Returns how many, or MAX_FAN if that way is closed or dearer. */
static uint32_t other_way_round(const mf_corridor *c, mf_range fan, int side, float width,
                                uint32_t edges[MAX_FAN])
{
    const mf_mesh *mesh = c->mesh;
    uint32_t last = mf_twin_of(mesh, c->portals.at[fan.end - 1].edge) / 4;
    float cost = mesh->triangles.at[last].cost;
    for (uint32_t i = fan.begin; i < fan.end; i++)
        cost = mf_min(cost, mf_triangle_of(mesh, c->portals.at[i].edge)->cost);
    uint32_t count = 0;
    for (uint32_t e = c->portals.at[fan.begin].edge; e / 4 != last && count < MAX_FAN;) {
        e = side < 0 ? mf_previous_edge(e) : mf_next_edge(e);
        if (mf_width_of(mesh, e) < width || mf_triangle_of(mesh, e)->cost > cost)
            return MAX_FAN;
        edges[count++] = e;
        e = mf_twin_of(mesh, e);
    }
    return count;
}

/* The mesh has points in the open, such as the corners of chunks. Where the path bends round one,
 * this leads the corridor round its other side. Returns whether it changed anything. */
static bool reroute(mf_corridor *c, float width)
{
    uint32_t copied = 0;
    c->edges.count = 0;
    for (uint32_t b = 1; b + 1 < c->bends.count; b++) {
        mf_bend bend = c->bends.at[b];
        if (bend.is_solid)
            continue;
        const mf_portal *portals = c->portals.at;
        mf_range fan = {bend.passed - 1, bend.passed};
        while (fan.begin > 0 && is_same(bend.at, bend.side < 0 ? portals[fan.begin - 1].left
                                                               : portals[fan.begin - 1].right))
            fan.begin--;
        uint32_t edges[MAX_FAN];
        uint32_t count =
            fan.begin < copied ? MAX_FAN : other_way_round(c, fan, bend.side, width, edges);
        if (count == MAX_FAN)
            continue;
        for (; copied < fan.begin; copied++)
            add_edge(c, portals[copied].edge);
        for (uint32_t i = 0; i < count; i++)
            add_edge(c, edges[i]);
        copied = fan.end;
    }
    bool has_changed = copied > 0;
    for (; has_changed && copied < c->portals.count; copied++)
        add_edge(c, c->portals.at[copied].edge);
    return has_changed;
}

/* Fixes the point at which the path crosses each change of terrain, between the points before and
 * after it. At first those may lie on yet other terrain, so the path only gets points where it is.
 */
static bool refract(mf_corridor *c, const mf_query_filter *body, bool is_first)
{
    const mf_mesh *mesh = c->mesh;
    double radius = body->radius * mesh->layout.scale;
    bool has_crossings = false;
    for (uint32_t i = 0, b = 0; i < c->portals.count; i++) {
        mf_portal *p = &c->portals.at[i];
        double before = (double)mf_triangle_of(mesh, p->edge)->cost;
        double after = (double)mf_triangle_of(mesh, mf_twin_of(mesh, p->edge))->cost;
        if (before == after)
            continue;
        while (b + 2 < c->bends.count && c->bends.at[b + 1].passed <= i)
            b++;
        mf_bend *next = &c->bends.at[b + 1];
        bool is_fixed = is_same(p->left, p->right);
        mf_vec2d left = mf_add(mf_vec2d_at(mf_start_of(mesh, p->edge)), p->shift);
        mf_vec2d right = mf_add(mf_vec2d_at(mf_end_of(mesh, p->edge)), p->shift);
        mf_vec2d inset = mf_clamp_length(mf_scale(mf_sub(right, left), 0.5), 1.1 * radius);
        mf_vec2d at =
            mf_best_crossing(mf_add(left, inset), mf_sub(right, inset), c->bends.at[b].at,
                             is_first ? 1 : before, next[is_fixed].at, is_first ? 1 : after);
        if (mf_length(mf_sub(right, left)) < SHORTEST_REFRACTED * radius ||
            !mf_is_free(body, mf_scale(at, 1 / mesh->layout.scale)))
            continue;
        p->left = p->right = (mf_vec2d){floor(at.x), floor(at.y)};
        if (is_fixed)
            next->at = p->left;
        has_crossings = true;
    }
    return has_crossings;
}

double mf_pull_taut(mf_corridor *c, const mf_mesh_search *search, uint32_t node, mf_location start,
                    uint32_t limit, const mf_query_filter *body)
{
    const mf_node *nodes = search->nodes.at;
    c->allocator = search->allocator;
    c->mesh = search->mesh;
    c->first = start.triangle;
    c->start = mf_vec2d_at(start.point);
    c->failed = false;
    for (c->edges.count = 0; node != MF_FIRST_NODE && limit > 0; node = nodes[node].parent, limit--)
        add_edge(c, nodes[node].edge);

    /* A part of a corridor ends where its next edge is nearest to the rest of the path. */
    mf_vec2d end = mf_vec2d_at(search->origin.point);
    if (node != MF_FIRST_NODE)
        end = mf_closest_on_segment(mf_to_double(nodes[node].root),
                                    mf_vec2d_at(mf_start_of(c->mesh, nodes[node].edge)),
                                    mf_vec2d_at(mf_end_of(c->mesh, nodes[node].edge)));
    c->end = mf_add((mf_vec2d){floor(end.x), floor(end.y)}, make_portals(c));
    run_funnel(c);
    for (int i = 0; i < MAX_REROUTES && !c->failed && reroute(c, search->width); i++) {
        make_portals(c);
        run_funnel(c);
    }
    for (int i = 0; i < REFRACTIONS && !c->failed && refract(c, body, i == 0); i++)
        run_funnel(c);
    return node == MF_FIRST_NODE ? 0 : mf_dmax((double)nodes[node].estimate, 1);
}

void mf_corridor_free(mf_corridor *c, const mf_allocator *allocator)
{
    void *const blocks[] = {c->edges.at, c->portals.at,   c->bends.at, c->near.at,  c->behind.at,
                            c->ahead.at, c->near_ends.at, c->flood.at, c->points.at};
    for (size_t i = 0; i < MF_COUNT_OF(blocks); i++)
        mf_release(allocator, blocks[i]);
}
