#include "navigation/search.h"

#define NO_KEY UINT64_MAX

/* clang-format off */
static inline mf_vec2 vec2_at(mf_point p) { return (mf_vec2){(float)p.x, (float)p.y}; }
static inline mf_vec2 minus(mf_vec2 a, mf_vec2 b) { return (mf_vec2){a.x - b.x, a.y - b.y}; }
static inline float distance(mf_vec2 a, mf_vec2 b) { return sqrtf(mf_length_squared(minus(a, b))); }
/* clang-format on */

/* Positive if `c` is to the right of the line from `a` to `b`. */
static inline float side(mf_vec2 a, mf_vec2 b, mf_vec2 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Of two equal estimates the newer node comes first, since it is usually nearer to the target. */
static inline uint64_t key_of(float estimate, uint32_t node)
{
    uint32_t bits = 0;
    memcpy(&bits, &estimate, sizeof bits);
    return (uint64_t)bits << 32 | (UINT32_MAX - node);
}

static inline void push_key(mf_mesh_search *s, uint64_t key)
{
    uint64_t *heap = s->open.at;
    size_t at = s->open.count++;
    for (; at > 0 && heap[(at - 1) / 2] > key; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = key;
}

/* Returns the least of a key and the heap's keys, and leaves the others in the heap. */
static inline uint64_t exchange_key(mf_mesh_search *s, uint64_t key)
{
    uint64_t *heap = s->open.at;
    if (s->open.count == 0 || key < heap[0])
        return key;
    uint64_t least = heap[0];
    key = key == NO_KEY ? heap[--s->open.count] : key;
    size_t count = s->open.count;
    size_t at = 0;
    heap[count] = NO_KEY;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        child += heap[child + 1] < heap[child];
        if (heap[child] > key)
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = key;
    return least;
}

/* Returns the length from a node's root to a point beyond its edge, round whatever hides the point.
 */
static inline float length_through(const mf_node *n, mf_vec2 point)
{
    if (side(n->root, n->left, point) < 0)
        return distance(n->root, n->left) + distance(n->left, point);
    if (side(n->root, n->right, point) > 0)
        return distance(n->root, n->right) + distance(n->right, point);
    return distance(n->root, point);
}

static inline void bend_at(mf_node *n, mf_vec2 point, float cost)
{
    n->cost += cost * distance(n->root, point);
    n->root = point;
}

/* Narrows a node's view to the next edge, which has a new point on the left or on the right. If
 * none of that edge is in view, the path bends round the point that hides it. */
static inline void narrow(mf_node *n, mf_vec2 left, mf_vec2 right, bool is_right_new, float cost)
{
    mf_vec2 added = is_right_new ? right : left;
    mf_vec2 kept = is_right_new ? left : right;
    mf_vec2 *same = is_right_new ? &n->right : &n->left;
    mf_vec2 other = is_right_new ? n->left : n->right;
    float sign = is_right_new ? 1.0F : -1.0F;
    if (sign * side(n->root, other, added) < 0) {
        bend_at(n, other, cost);
        if (sign * side(n->root, kept, added) < 0)
            bend_at(n, kept, cost);
        n->left = left;
        n->right = right;
    } else if (sign * side(n->root, *same, added) <= 0) {
        *same = added;
    }
}

mf_vec2d mf_best_crossing(mf_vec2d a, mf_vec2d b, mf_vec2d from, double cost_before, mf_vec2d to,
                          double cost_after)
{
    for (int step = 0; step < 12; step++) {
        mf_vec2d thirds[2];
        double costs[2];
        for (int i = 0; i < 2; i++) {
            thirds[i] = mf_mul_add(a, mf_sub(b, a), i ? 0.55 : 0.45);
            costs[i] = cost_before * mf_length(mf_sub(thirds[i], from)) +
                       cost_after * mf_length(mf_sub(to, thirds[i]));
        }
        if (costs[0] < costs[1])
            b = thirds[1];
        else
            a = thirds[0];
    }
    return mf_scale(mf_add(a, b), 0.5);
}

/* Returns the image of the target that is nearest to an edge. */
static inline mf_vec2 target_near(const mf_mesh_search *s, mf_vec2 left, mf_vec2 right)
{
    if (!s->mesh->layout.wraps)
        return s->target;
    mf_vec2d middle = mf_scale(mf_add(mf_to_double(left), mf_to_double(right)), 0.5);
    return mf_to_float(
        mf_add(middle, mf_mesh_delta(&s->mesh->layout, middle, mf_to_double(s->target))));
}

static inline mf_vec2 nearest_on(mf_vec2 left, mf_vec2 right, mf_vec2 point)
{
    return mf_to_float(
        mf_closest_on_segment(mf_to_double(point), mf_to_double(left), mf_to_double(right)));
}

/* The path bends where the terrain changes, so that each stretch has one cost. */
static void cross_terrain(const mf_mesh_search *s, mf_node *n, mf_vec2 left, mf_vec2 right,
                          float before, float after)
{
    mf_vec2 crossing = nearest_on(left, right, n->root);
    if (s->has_target)
        crossing = mf_to_float(mf_best_crossing(
            mf_to_double(left), mf_to_double(right), mf_to_double(n->root), (double)before,
            mf_to_double(target_near(s, left, right)), (double)mf_min(before, after)));
    n->cost += before * length_through(n, crossing);
    n->root = n->left = n->right = crossing;
}

/* The path must cross the edge, so a target on the near side counts as its mirror image. */
static inline float estimate_of(const mf_mesh_search *s, const mf_node *n, mf_vec2 left,
                                mf_vec2 right, float cost)
{
    if (!s->has_target)
        return n->cost + cost * length_through(n, nearest_on(left, right, n->root));
    mf_vec2 target = target_near(s, left, right);
    float height = side(left, right, target);
    if (height > 0) {
        mf_vec2 run = minus(right, left);
        float factor = 2 * height / mf_max(mf_length_squared(run), 1);
        target = (mf_vec2){target.x + factor * run.y, target.y - factor * run.x};
    }
    float estimate = n->cost + s->least_cost * length_through(n, target);
    if (cost > s->least_cost)
        estimate += (cost - s->least_cost) * distance(n->root, nearest_on(left, right, n->root));
    return estimate;
}

/* Adds the node for leaving a triangle by an edge, and returns its key, or NO_KEY if there is none.
 */
MF_ALWAYS_INLINE uint64_t add_node(mf_mesh_search *s, uint32_t parent, uint32_t edge,
                                   bool is_right_new)
{
    const mf_mesh *mesh = s->mesh;
    const mf_triangle *here = mf_triangle_of(mesh, edge);
    uint32_t twin = here->twins[edge % 4];
    if (here->widths[edge % 4] < s->width || s->closed.at[edge] > s->base ||
        (s->has_target && mf_edge_has(mesh, edge, MF_TO_DEAD_END) &&
         mf_triangle_of(mesh, twin)->mark != s->mark))
        return NO_KEY;
    mf_vec2 left = vec2_at(mf_start_of(mesh, edge));
    mf_vec2 right = vec2_at(mf_end_of(mesh, edge));
    mf_node n = s->nodes.at[parent];
    if (parent == MF_FIRST_NODE) {
        n.left = left;
        n.right = right;
    } else {
        narrow(&n, left, right, is_right_new, here->cost);
    }
    if (s->toll && mf_edge_has(mesh, edge, MF_SOLID_POINT) &&
        mf_edge_has(mesh, mf_next_edge(edge), MF_SOLID_POINT))
        n.cost += s->toll(s->toll_context, left, right);
    float cost = mf_triangle_of(mesh, twin)->cost;
    if (cost != here->cost)
        cross_terrain(s, &n, left, right, here->cost, cost);

    /* Dijkstra's order must never go back, or the answer would depend on how far it had gone. */
    n.estimate = mf_max(estimate_of(s, &n, left, right, cost), s->has_target ? 0 : n.estimate);
    if (mf_edge_has(mesh, edge, MF_ACROSS_WRAP)) {
        mf_vec2 shift = mf_to_float(mf_shift_across(mesh, edge));
        n.root = minus(n.root, shift);
        n.left = minus(n.left, shift);
        n.right = minus(n.right, shift);
    }
    n.parent = parent;
    n.edge = twin;
    s->nodes.at[s->nodes.count] = n;
    return key_of(n.estimate, s->nodes.count++);
}

static inline bool make_room(mf_mesh_search *s)
{
    return MF_RESERVE(s->allocator, s->nodes, s->nodes.count + 4ULL) &&
           MF_RESERVE(s->allocator, s->open, s->open.count + 4ULL);
}

/* Closes a node, unless its edge has been crossed already in either direction. Returns the key of
 * its better child, which is not yet in the heap: more often than not, it is the very next node. */
MF_ALWAYS_INLINE uint64_t expand(mf_mesh_search *s, uint32_t node)
{
    uint32_t edge = s->nodes.at[node].edge;
    if (s->closed.at[edge] > s->base)
        return NO_KEY;
    s->closed.at[edge] = s->base + node;
    uint64_t one = add_node(s, node, mf_next_edge(edge), true);
    uint64_t other = add_node(s, node, mf_previous_edge(edge), false);
    uint64_t worse = one < other ? other : one;
    if (worse != NO_KEY)
        push_key(s, worse);
    return one < other ? one : other;
}

static bool begin(mf_mesh_search *s, const mf_allocator *allocator, mf_mesh *mesh, float width,
                  mf_location end)
{
    s->allocator = allocator;
    s->edition = 0;
    s->base += s->nodes.count;
    s->nodes.count = s->open.count = 0;
    if (!make_room(s) || !MF_RESERVE(allocator, s->closed, 4ULL * mesh->triangles.count))
        return false;
    if (s->base > UINT32_MAX / 2) {
        memset(s->closed.at, 0, s->closed.capacity * sizeof *s->closed.at);
        s->base = 0;
    }
    s->mesh = mesh;
    s->edition = mesh->edition;
    s->origin = end;
    s->width = width;
    s->nodes.at[s->nodes.count++] = (mf_node){.root = vec2_at(end.point), .edge = 4 * end.triangle};
    for (uint32_t k = 0; k < 3; k++) {
        uint64_t key = add_node(s, MF_FIRST_NODE, 4 * end.triangle + k, false);
        if (key != NO_KEY)
            push_key(s, key);
    }
    return true;
}

/* Marks the triangles from one in a dead end to the way out, so that the search may enter them. */
static uint32_t mark_way_out(mf_mesh *mesh, uint32_t triangle)
{
    uint32_t mark = mf_new_mark(mesh);
    while (mesh->triangles.at[triangle].mark != mark) {
        const mf_triangle *t = &mesh->triangles.at[triangle];
        mesh->triangles.at[triangle].mark = mark;
        for (int k = 0; k < 3; k++)
            if (t->twins[k] != MF_NO_EDGE && mf_edge_has(mesh, t->twins[k], MF_TO_DEAD_END))
                triangle = t->twins[k] / 4;
    }
    return mark;
}

bool mf_search_one(mf_mesh_search *s, const mf_allocator *allocator, mf_mesh *mesh, float width,
                   mf_location end, mf_location start, float least_cost, uint32_t *node)
{
    s->has_target = true;
    s->target = vec2_at(start.point);
    s->least_cost = least_cost;
    s->mark = mark_way_out(mesh, start.triangle);
    if (!begin(s, allocator, mesh, width, end))
        return false;
    *node = MF_FIRST_NODE;
    for (uint64_t key = NO_KEY; s->nodes.at[*node].edge / 4 != start.triangle;) {
        if (!make_room(s))
            return false;
        key = exchange_key(s, *node == MF_FIRST_NODE ? NO_KEY : expand(s, *node));
        if (key == NO_KEY)
            return false;
        *node = UINT32_MAX - (uint32_t)key;
    }
    return true;
}

/* Returns the least cost to a point by the closed nodes that enter its triangle. */
static float best_entry(const mf_mesh_search *s, mf_location start, uint32_t *node)
{
    float least = INFINITY;
    for (uint32_t e = 4 * start.triangle; e < 4 * start.triangle + 3; e++) {
        if (s->closed.at[e] <= s->base)
            continue;
        const mf_node *n = &s->nodes.at[s->closed.at[e] - s->base];
        float cost = mf_max(n->estimate, n->cost + mf_triangle_of(s->mesh, e)->cost *
                                                       length_through(n, vec2_at(start.point)));
        if (cost < least) {
            least = cost;
            *node = s->closed.at[e] - s->base;
        }
    }
    return least;
}

bool mf_search_shared(mf_mesh_search *s, const mf_allocator *allocator, mf_mesh *mesh, float width,
                      mf_location end, mf_location start, uint32_t *node)
{
    s->allocator = allocator;
    bool goes_on = s->edition == mesh->edition && s->width == width &&
                   mf_same_point(s->origin.point, end.point);
    if (!goes_on && !begin(s, allocator, mesh, width, end))
        return false;
    *node = MF_FIRST_NODE;
    if (start.triangle == end.triangle)
        return true;
    for (float least = best_entry(s, start, node);
         s->open.count > 0 && s->open.at[0] <= key_of(least, 0);) {
        if (!make_room(s))
            return false;
        uint32_t next = UINT32_MAX - (uint32_t)exchange_key(s, NO_KEY);
        uint64_t child = expand(s, next);
        if (child != NO_KEY)
            push_key(s, child);
        if (s->nodes.at[next].edge / 4 == start.triangle)
            least = best_entry(s, start, node);
    }
    return *node != MF_FIRST_NODE;
}

void mf_search_free(mf_mesh_search *search, const mf_allocator *allocator)
{
    mf_release(allocator, search->nodes.at);
    mf_release(allocator, search->open.at);
    mf_release(allocator, search->closed.at);
    *search = (mf_mesh_search){0};
}
