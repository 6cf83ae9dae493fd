/* What other parts need of a world's tile map (map.c) and its areas (areas.c). */
#ifndef MF_GEOMETRY_TERRAIN_H
#define MF_GEOMETRY_TERRAIN_H

#include "geometry/bounds.h"
#include "geometry/obstacle_set.h"

extern const mf_def_type mf_area_type;

typedef struct mf_terrain {
    float speed, cost;
} mf_terrain;

/* Returns the terrain at a point for a layer, which is a single bit. */
mf_terrain mf_terrain_at(const mf_obstacle_set *obstacles, const mf_obstacle_set *areas,
                         uint32_t layer, mf_vec2d point);

/* Derives the areas' `has_terrain` and `least_cost`, after an area or the map has changed. */
void mf_survey_terrain(const mf_world *world);

/* Gives an area new settings, and notes what that makes stale. */
void mf_change_area(mf_world *world, mf_obstacle *area, const mf_area_def *def);

/* A tile is checked when it is given. It is applied only if the map at that time has it. */
mf_status mf_check_tile(const mf_world *world, uint32_t column, uint32_t row, uint32_t kind,
                        mf_error *error);
void mf_apply_tile(mf_world *world, uint32_t column, uint32_t row, uint32_t kind);

/* Repeats a recorded mf_world_set_map. */
mf_status mf_repeat_set_map(mf_world *world, const mf_call *call, mf_error *error);

void mf_serialize_map(mf_archive *a, mf_world *world);
void mf_serialize_areas(mf_archive *a, mf_world *world);

#endif
