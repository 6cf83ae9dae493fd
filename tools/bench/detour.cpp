#include "bench/detour.h"

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <vector>

namespace
{

constexpr float cell = 4;
constexpr int cells_per_tile = 4;
constexpr int mesh_tile = 256; // cells
constexpr int border = 4;
constexpr int most_nodes = 65535;
constexpr int longest_path = 16384;

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

// The level is flat, so its ground goes straight into the heightfield, with no triangles.
bool add_ground(rcContext &context, const level &l, int left, int top, rcHeightfield &field)
{
    for (int z = std::max(top, 0); z < std::min(top + field.height, int(l.rows) * cells_per_tile);
         z++)
        for (int x = std::max(left, 0);
             x < std::min(left + field.width, int(l.columns) * cells_per_tile); x++)
            if (l.walls[z / cells_per_tile * int(l.columns) + x / cells_per_tile] == 0 &&
                !rcAddSpan(&context, field, x - left, z - top, 0, 1, RC_WALKABLE_AREA, 1))
                return false;
    return true;
}

bool add_polygons(dtNavMesh &mesh, int column, int row, rcPolyMesh &polygons)
{
    std::fill(polygons.flags, polygons.flags + polygons.npolys, 1);
    dtNavMeshCreateParams params{};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = polygons.flags;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.tileX = column;
    params.tileY = row;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.walkableHeight = params.walkableRadius = params.cs = cell;
    params.walkableClimb = params.ch = 1;
    params.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&params, &data, &size) &&
           dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr));
}

// These are the steps of Recast's tiled sample, less the detail mesh, which flat ground does not
// need.
bool add_tile(dtNavMesh &mesh, const level &l, int column, int row)
{
    rcContext context(false);
    const owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    const owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(),
                                              rcFreeCompactHeightfield);
    const owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    const int side = mesh_tile + 2 * border;
    const int left = column * mesh_tile - border;
    const int top = row * mesh_tile - border;
    const float low[] = {float(left) * cell, 0, float(top) * cell};
    const float high[] = {low[0] + side * cell, 8, low[2] + side * cell};
    return rcCreateHeightfield(&context, *field, side, side, low, high, cell, 1) &&
           add_ground(context, l, left, top, *field) &&
           rcBuildCompactHeightfield(&context, 3, 1, *field, *compact) &&
           rcErodeWalkableArea(&context, 1, *compact) && rcBuildDistanceField(&context, *compact) &&
           rcBuildRegions(&context, *compact, border, 0, 400) &&
           rcBuildContours(&context, *compact, 1.3F, 0, *contours) &&
           (contours->nconts == 0 ||
            (rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons) &&
             add_polygons(mesh, column, row, *polygons)));
}

} // namespace

struct detour_mesh {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(longest_path);
    std::vector<float> points = std::vector<float>(size_t{3} * longest_path);
};

detour_mesh *detour_build(const level *l)
{
    auto made = std::make_unique<detour_mesh>();
    const int columns = (int(l->columns) * cells_per_tile + mesh_tile - 1) / mesh_tile;
    const int rows = (int(l->rows) * cells_per_tile + mesh_tile - 1) / mesh_tile;
    dtNavMeshParams params{};
    params.tileWidth = params.tileHeight = mesh_tile * cell;
    params.maxTiles = columns * rows;
    params.maxPolys = int((1U << 22) / dtNextPow2(unsigned(params.maxTiles)));
    bool works = dtStatusSucceed(made->mesh.init(&params));
    for (int tile = 0; works && tile < params.maxTiles; tile++)
        works = add_tile(made->mesh, *l, tile % columns, tile / columns);
    return works && dtStatusSucceed(made->query.init(&made->mesh, most_nodes)) ? made.release()
                                                                               : nullptr;
}

void detour_destroy(detour_mesh *mesh)
{
    delete mesh;
}

double detour_query(detour_mesh *mesh, const level_query *query)
{
    const dtQueryFilter filter;
    const float from[] = {query->from[0], 1, query->from[1]};
    const float to[] = {query->to[0], 1, query->to[1]};
    const float extents[] = {cell, cell, cell};
    dtPolyRef first = 0;
    dtPolyRef last = 0;
    int polygons = 0;
    int points = 0;
    mesh->query.findNearestPoly(from, extents, &filter, &first, nullptr);
    mesh->query.findNearestPoly(to, extents, &filter, &last, nullptr);
    mesh->query.findPath(first, last, from, to, &filter, mesh->corridor.data(), &polygons,
                         longest_path);
    if (polygons == 0 || mesh->corridor[size_t(polygons - 1)] != last)
        return -1;
    mesh->query.findStraightPath(from, to, mesh->corridor.data(), polygons, mesh->points.data(),
                                 nullptr, nullptr, &points, longest_path);
    double length = 0;
    for (size_t i = 1; i < size_t(points); i++)
        length += double(dtVdist2D(&mesh->points[3 * i - 3], &mesh->points[3 * i]));
    return length;
}

// The settings are those of Recast's crowd sample, with the library's default for avoidance.
double detour_time_crowd(float side, const float *places, uint32_t agents, uint64_t ticks)
{
    const uint32_t tiles = uint32_t(side / LEVEL_TILE) + 2;
    std::vector<uint8_t> walls(size_t{tiles} * tiles);
    level open{};
    open.columns = open.rows = tiles;
    open.walls = walls.data();
    const owned<detour_mesh> ground(detour_build(&open), detour_destroy);
    const owned<dtCrowd> crowd(dtAllocCrowd(), dtFreeCrowd);
    if (!ground || !crowd->init(int(agents), cell, &ground->mesh))
        return -1;
    dtCrowdAgentParams params{};
    params.radius = cell;
    params.height = 2;
    params.maxSpeed = 120;
    params.maxAcceleration = 20 * params.maxSpeed;
    params.collisionQueryRange = 12 * cell;
    params.pathOptimizationRange = 30 * cell;
    params.separationWeight = 2;
    params.updateFlags =
        DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_SEPARATION;
    for (const float *place = places; place < places + size_t{4} * agents; place += 4) {
        const float start[] = {place[0], 1, place[1]};
        const float goal[] = {place[2], 1, place[3]};
        float nearest[3];
        dtPolyRef polygon = 0;
        ground->query.findNearestPoly(goal, crowd->getQueryExtents(), crowd->getFilter(0), &polygon,
                                      nearest);
        if (!crowd->requestMoveTarget(crowd->addAgent(start, &params), polygon, nearest))
            return -1;
    }
    const auto begin = std::chrono::steady_clock::now();
    for (uint64_t tick = 0; tick < ticks; tick++)
        crowd->update(1.0F / 60, nullptr);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - begin).count();
}
