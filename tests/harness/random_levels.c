#include "harness/random_levels.h"

#define TILE 16
#define COLUMNS 30
#define ROWS 20

static void add_map(mf_world *world, rng *r)
{
    static const mf_tile_kind kinds[] = {{false, 1, 1}, {true, 1, 1}, {false, 0.5F, MF_UNSET}};
    uint8_t tiles[COLUMNS * ROWS];
    uint32_t percent = 4 + roll(r, 25);
    uint32_t muddy = roll(r, 2) * 10;
    for (size_t i = 0; i < sizeof tiles; i++)
        tiles[i] = roll(r, 100) < percent ? 1 : roll(r, 100) < muddy ? 2 : 0;
    mf_map_def def = {sizeof def, COLUMNS, ROWS, {TILE, TILE}, tiles, kinds, 3};
    assert_ok(mf_world_set_map(world, &def, &fault));
}

/* Those on a coarse grid touch each other exactly, and the others do not. */
static void add_shape(mf_world *world, rng *r)
{
    bool is_aligned = roll(r, 2);
    float at[6];
    at[0] = is_aligned ? 8 * (float)roll(r, 61) : roll_between(r, 0, LEVEL_WIDTH);
    at[1] = is_aligned ? 8 * (float)roll(r, 41) : roll_between(r, 0, LEVEL_HEIGHT);
    for (int i = 2; i < 6; i++)
        at[i] = at[i - 2] + (is_aligned ? 8 * (float)roll(r, 15) - 52 : roll_between(r, -90, 90));
    float x = at[0];
    float y = at[1];
    const float yard[] = {x,       y,      x + 90, y + 3,  x + 80, y + 70, x - 5,  y + 64, MF_HOLE,
                          MF_HOLE, x + 10, y + 10, x + 70, y + 12, x + 66, y + 60, x + 8,  y + 50};
    mf_obstacle_def def;
    mf_obstacle_def_init(&def, sizeof def);
    def.points = at;
    def.point_count = 1;
    def.radius = roll(r, 4) ? roll_between(r, 0, 25) : 20 * (float)roll(r, 4);
    switch (roll(r, 7)) {
    case 0:
        add_random_obstacle(world, r, LEVEL_WIDTH, LEVEL_HEIGHT);
        break;
    case 1:
        add_obstacle(world, MF_SHAPE_POLYGON, yard, 9);
        break;
    case 2:
        add_obstacle(world, MF_SHAPE_RECTANGLE, at, 2);
        break;
    case 3:
    case 4:
        add_obstacle(world, MF_SHAPE_WALL, at, 3);
        break;
    default:
        assert_ok(mf_obstacle_add(world, &def, NULL, &fault));
    }
}

static void add_area(mf_world *world, rng *r)
{
    mf_area_def def;
    mf_area_def_init(&def, sizeof def);
    float at[4];
    for (int i = 0; i < 4; i++)
        at[i] = roll_between(r, 0, i % 2 ? LEVEL_HEIGHT : LEVEL_WIDTH);
    def.points = at;
    def.point_count = 1 + roll(r, 2);
    def.shape = def.point_count == 1 ? MF_SHAPE_CIRCLE : MF_SHAPE_RECTANGLE;
    def.speed = roll_between(r, 0.3F, 1.5F);
    assert_ok(mf_area_add(world, &def, NULL, &fault));
}

mf_world *random_level(rng *r, mf_edges edges)
{
    mf_world_def def = walled(LEVEL_WIDTH, LEVEL_HEIGHT);
    def.edges = edges;
    mf_group_def group = default_group();
    group.radius = roll(r, 2) ? 4 : 12;
    mf_world *world = world_with(def, group);
    if (roll(r, 2))
        add_map(world, r);
    for (uint32_t n = roll(r, 40); n > 0; n--)
        add_shape(world, r);
    for (uint32_t n = roll(r, 3) ? 0 : 3; n > 0; n--)
        add_area(world, r);
    return world;
}

void edit_level(mf_world *world, rng *r)
{
    mf_obstacle_id ids[256];
    uint32_t count = mf_world_read_obstacles(world, ids, 256);
    uint32_t choice = count > 0 ? roll(r, 9) : 0;
    mf_obstacle_id id = count > 0 ? ids[roll(r, count)] : 0;
    float x = roll_between(r, -30, 30);
    float y = roll_between(r, -30, 30);
    uint32_t tile = roll(r, COLUMNS * ROWS);
    mf_map_def map;
    if (choice < 2)
        add_shape(world, r);
    else if (choice < 4)
        assert_ok(mf_obstacle_remove(world, id, &fault));
    else if (choice == 4)
        assert_ok(mf_obstacle_set_open(world, id, roll(r, 2), &fault));
    else if (choice == 5)
        assert_ok(mf_obstacle_set_offset(world, id, x, y, &fault));
    else if (mf_world_get_map(world, &map, sizeof map, NULL) == MF_OK)
        assert_ok(mf_world_set_tile(world, tile % COLUMNS, tile / COLUMNS, roll(r, 3), &fault));
    else if (choice == 6)
        add_area(world, r);
}

static void add_edge(outlines *o, mf_vec2d a, mf_vec2d b, double radius)
{
    assert_true(o->count < MF_COUNT_OF(o->edges));
    o->edges[o->count++] = (mf_edge){a, b, radius};
}

static void add_square(outlines *o, mf_vec2d low, mf_vec2d high)
{
    const mf_vec2d corners[] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
    for (int i = 0; i < 4; i++)
        add_edge(o, corners[i], corners[i + 1], 0);
}

static void add_outline(outlines *o, const mf_obstacle_def *def)
{
    mf_vec2d offset = mf_vec2d_of(def->offset[0], def->offset[1]);
    const float *first = def->points;
    const float *end = def->points + 2 * (size_t)def->point_count;
    for (const float *p = def->points; p < end; p += 2) {
        bool is_last = p + 2 == end || p[2] == MF_HOLE;
        const float *next = is_last ? first : p + 2;
        if (*p == MF_HOLE)
            first = p + 2;
        else if (!is_last || def->shape != MF_SHAPE_WALL)
            add_edge(o, mf_add(mf_vec2d_of(p[0], p[1]), offset),
                     mf_add(mf_vec2d_of(next[0], next[1]), offset),
                     def->shape == MF_SHAPE_CIRCLE ? (double)def->radius : 0);
    }
}

outlines *outlines_of(const mf_world *world)
{
    outlines *o = must_allocate(1, sizeof *o);
    mf_world_def settings;
    mf_world_get_def(world, &settings, sizeof settings);
    o->wraps = settings.edges == MF_EDGES_WRAP;
    if (!o->wraps)
        add_square(o, (mf_vec2d){0, 0}, mf_vec2d_of(LEVEL_WIDTH, LEVEL_HEIGHT));
    mf_obstacle_id ids[256];
    for (uint32_t i = mf_world_read_obstacles(world, ids, 256); i-- > 0;) {
        mf_obstacle_def def;
        assert_ok(mf_obstacle_get(world, ids[i], &def, sizeof def, &fault));
        if (!def.open)
            add_outline(o, &def);
    }
    mf_map_def map = {0};
    (void)mf_world_get_map(world, &map, sizeof map, NULL);
    for (uint32_t row = 0; row < map.rows; row++)
        for (uint32_t column = 0; column < map.columns; column++)
            if (map.kinds[map.tiles[row * map.columns + column]].wall)
                add_square(o, (mf_vec2d){column * TILE, row * TILE},
                           (mf_vec2d){(column + 1) * TILE, (row + 1) * TILE});
    return o;
}

static bool segments_cross(mf_vec2d a, mf_vec2d b, mf_vec2d c, mf_vec2d d)
{
    return (mf_cross(mf_sub(b, a), mf_sub(c, a)) > 0) !=
               (mf_cross(mf_sub(b, a), mf_sub(d, a)) > 0) &&
           (mf_cross(mf_sub(d, c), mf_sub(a, c)) > 0) != (mf_cross(mf_sub(d, c), mf_sub(b, c)) > 0);
}

/* Returns the gap between two edges, and writes the nearest point of each. Beyond `far` it may only
 * say that the gap is at least that. */
static double gap_between(mf_edge p, mf_edge q, double far, mf_vec2d nearest[2])
{
    double reach = far + p.radius + q.radius;
    if (fmin(p.a.x, p.b.x) - fmax(q.a.x, q.b.x) > reach ||
        fmin(q.a.x, q.b.x) - fmax(p.a.x, p.b.x) > reach ||
        fmin(p.a.y, p.b.y) - fmax(q.a.y, q.b.y) > reach ||
        fmin(q.a.y, q.b.y) - fmax(p.a.y, p.b.y) > reach)
        return far;
    const mf_vec2d pairs[4][2] = {{p.a, mf_closest_on_segment(p.a, q.a, q.b)},
                                  {p.b, mf_closest_on_segment(p.b, q.a, q.b)},
                                  {mf_closest_on_segment(q.a, p.a, p.b), q.a},
                                  {mf_closest_on_segment(q.b, p.a, p.b), q.b}};
    double least = HUGE_VAL;
    for (int i = 0; i < 4; i++) {
        if (mf_length(mf_sub(pairs[i][0], pairs[i][1])) < least) {
            least = mf_length(mf_sub(pairs[i][0], pairs[i][1]));
            memcpy(nearest, pairs[i], sizeof pairs[i]);
        }
    }
    if (least > 1e-9 && segments_cross(p.a, p.b, q.a, q.b)) {
        mf_vec2d run = mf_sub(q.b, q.a);
        double share = mf_cross(run, mf_sub(q.a, p.a)) / mf_cross(run, mf_sub(p.b, p.a));
        nearest[0] = nearest[1] = mf_mul_add(p.a, mf_sub(p.b, p.a), share);
        least = 0;
    }
    return least - p.radius - q.radius;
}

static mf_vec2d image_shift(int column, int row)
{
    return (mf_vec2d){column * (double)LEVEL_WIDTH, row * (double)LEVEL_HEIGHT};
}

static mf_edge shifted(mf_edge edge, mf_vec2d by)
{
    return (mf_edge){mf_add(edge.a, by), mf_add(edge.b, by), edge.radius};
}

double clearance_of(const outlines *o, mf_vec2d a, mf_vec2d b)
{
    double least = 100;
    int images = o->wraps ? 3 : 0;
    mf_vec2d unused[2];
    for (int row = -images; row <= images; row++)
        for (int column = -images; column <= images; column++)
            for (uint32_t e = 0; e < o->count; e++)
                least =
                    fmin(least, gap_between(shifted((mf_edge){a, b, 0}, image_shift(column, row)),
                                            o->edges[e], least, unused));
    return least;
}

/* Edges that are nearer than a body is wide form barriers. A closed chain of barriers separates two
 * places if it crosses the line between them an odd number of times, and does not wind round a
 * wrapped world. Each link has three bits for those parities, and a union-find sums them. */
typedef struct barriers {
    uint32_t parent[4096];
    uint32_t parity[4096]; /* of the chain to the parent */
    uint32_t cycles;       /* a bit for each sum that some set of closed chains has */
} barriers;

static uint32_t root_of(const barriers *b, uint32_t edge, uint32_t *parity)
{
    for (; b->parent[edge] != edge; edge = b->parent[edge])
        *parity ^= b->parity[edge];
    return edge;
}

static void join(barriers *b, uint32_t one, uint32_t other, uint32_t parity)
{
    one = root_of(b, one, &parity);
    other = root_of(b, other, &parity);
    if (one != other) {
        b->parent[one] = other;
        b->parity[one] = parity;
    }
    for (uint32_t sum = 0; one == other && sum < 8; sum++)
        b->cycles |= (b->cycles >> sum & 1) << (sum ^ parity);
}

static uint32_t crossings(const outlines *o, const mf_vec2d chain[4], mf_edge line)
{
    uint32_t odd = 0;
    int images = o->wraps ? 2 : 0;
    for (int row = -images; row <= images; row++) {
        for (int column = -images; column <= images; column++) {
            mf_edge image = shifted(line, image_shift(column, row));
            for (int i = 0; i < 3; i++)
                odd ^= segments_cross(image.a, image.b, chain[i], chain[i + 1]);
        }
    }
    return odd;
}

bool are_connected(const outlines *o, double radius, mf_vec2d from, mf_vec2d to)
{
    static barriers b;
    b.cycles = 1;
    for (uint32_t e = 0; e < o->count; e++)
        b.parent[e] = e;
    for (int image = o->wraps ? 0 : 4; image < (o->wraps ? 9 : 5); image++) {
        int column = image % 3 - 1;
        int row = image / 3 - 1;
        for (uint32_t i = 0; i < o->count; i++) {
            for (uint32_t j = 0; j <= i; j++) {
                mf_edge other = shifted(o->edges[j], image_shift(column, row));
                mf_vec2d chain[4] = {o->edges[i].a, [3] = other.a};
                if (gap_between(o->edges[i], other, 2 * radius, chain + 1) < 2 * radius)
                    join(&b, i, j,
                         crossings(o, chain, (mf_edge){from, to, 0}) | (column ? 2U : 0) |
                             (row ? 4U : 0));
            }
        }
    }
    return !(b.cycles >> 1 & 1);
}
