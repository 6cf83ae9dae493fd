/* The districts of a route: a coarse grid over the world, with a list of the corners in each. */
#include "navigation/route_search.h"

/* Up to this many corners, a search can afford every leg. */
#define FEW_CORNERS 1024U
#define CORNERS_PER_DISTRICT 12U

static uint32_t most_districts(uint32_t corners)
{
    return corners > FEW_CORNERS ? corners / CORNERS_PER_DISTRICT : 0;
}

uint32_t mf_route_room(uint32_t corners)
{
    return corners + most_districts(corners);
}

static uint32_t district_along(double coordinate, float side, uint32_t count, bool wraps)
{
    if (wraps)
        coordinate = (double)mf_wrap((float)coordinate, side);
    return (uint32_t)mf_dclamp(coordinate / (double)side * count, 0, count - 1);
}

static void locate(const mf_old_route *route, mf_extent extent, mf_vec2d point, uint32_t place[2])
{
    place[0] = district_along(point.x, extent.width, route->districts[0], extent.wraps);
    place[1] = district_along(point.y, extent.height, route->districts[1], extent.wraps);
}

void mf_lay_out_districts(mf_old_route *route, mf_extent extent)
{
    double most =
        mf_dmax(mf_min_u32(most_districts(route->count), route->capacity - route->count), 1);
    uint32_t across =
        (uint32_t)mf_dclamp(sqrt(most * (double)(extent.width / extent.height)), 1, most);
    uint32_t down = (uint32_t)most / across;
    route->districts[0] = across;
    route->districts[1] = down;
    for (uint32_t d = 0; d < across * down && mf_has_districts(route); d++) {
        uint32_t row = d / across;
        mf_vec2d middle = {(d % across + 0.5) * (double)extent.width / across,
                           (row + 0.5) * (double)extent.height / down};
        route->corners[route->count++] = (mf_corner){.position = mf_to_float(middle)};
    }
    for (uint32_t d = 0; d < across * down; d++)
        route->corners[d].first = MF_ROUTE_END;
    for (uint32_t c = route->count; c-- > 0;) {
        uint32_t place[2];
        locate(route, extent, mf_route_point(route, c), place);
        uint32_t *first = &route->corners[place[1] * across + place[0]].first;
        route->corners[c].neighbor = *first;
        *first = c;
    }
}

/* A place along one side, and those beside it. Returns how many. */
static uint32_t beside(uint32_t place, uint32_t count, bool wraps, uint32_t places[3])
{
    uint32_t found = 0;
    places[found++] = place;
    if (place > 0 || (wraps && count > 2))
        places[found++] = (place + count - 1) % count;
    if (place + 1 < count || (wraps && count > 2))
        places[found++] = (place + 1) % count;
    return found;
}

uint32_t mf_districts_near(const mf_old_route *route, mf_extent extent, mf_vec2d point,
                           uint32_t near[MF_NEAR_DISTRICTS])
{
    uint32_t place[2];
    uint32_t columns[3];
    uint32_t rows[3];
    locate(route, extent, point, place);
    uint32_t width = beside(place[0], route->districts[0], extent.wraps, columns);
    uint32_t height = beside(place[1], route->districts[1], extent.wraps, rows);
    uint32_t count = 0;
    for (uint32_t row = 0; row < height; row++)
        for (uint32_t column = 0; column < width; column++)
            near[count++] = rows[row] * route->districts[0] + columns[column];
    return count;
}
