/* Auras: an agent adds to the scores of those near it, as a general steadies his soldiers. */
#include "emotion/emotion.h"

typedef struct aura {
    const mf_emotion_view *emotions;
    const mf_group_table *groups;
    uint32_t bearer;
} aura;

static void feel_span(void *context, mf_range span)
{
    const aura *a = context;
    const mf_bodies *bodies = &a->emotions->bodies;
    mf_group_id group = mf_archetype_group(bodies->archetype[a->bearer]);
    const mf_group_def *def = &a->groups->items[group].def;
    mf_origin origin = {MF_CAUSE_AURA, bodies->id[a->bearer],
                        mf_load_vec2(bodies->position, a->bearer)};
    for (uint32_t agent = span.begin; agent < span.end; agent++) {
        mf_vec2 offset =
            mf_offset(a->emotions->extent, origin.place, mf_load_vec2(bodies->position, agent));
        if (mf_length_squared(offset) < def->aura_radius * def->aura_radius && agent != a->bearer &&
            mf_is_related(a->groups, group, mf_archetype_group(bodies->archetype[agent]),
                          def->aura_reaches))
            mf_add_scores(a->emotions, agent, def->all_aura_adds, a->emotions->seconds, origin);
    }
}

static void feel_auras(mf_world *world)
{
    mf_emotion_view emotions = mf_emotion_view_of(world);
    for (uint32_t i = 0; i < world->crowd->count; i++) {
        const mf_group_def *def = &mf_group_at(world, i)->def;
        if (mf_has_aura(def))
            mf_grid_visit(&world->crowd->grid,
                          (mf_area){mf_load_vec2d(emotions.bodies.position, i),
                                    mf_vec2d_of(def->aura_radius, def->aura_radius)},
                          feel_span, &(aura){&emotions, world->groups, i});
    }
}

static bool has_auras(const mf_world *world)
{
    return mf_is_dynamic(world) && world->groups->has_auras;
}

const mf_stage mf_aura_stage = {"feel_auras", has_auras, .serial = feel_auras};
