/* Draws the background, the zones and the stimuli, and puts all layers in order. */
#include "app/workbench/render/world.h"

#define RIPPLE_SECONDS 0.6F
#define GRID_SPACING 50.0F

static void draw_background(const view *v, backdrop *picture)
{
    canvas *c = v->canvas;
    box all = view_world_box(v);
    box area = view_visible_box(v);
    canvas_clear(c, THEME_FRAME);
    canvas_clip(c, &area);
    canvas_gradient(c, area, THEME_SKY_TOP, THEME_SKY_BOTTOM);
    backdrop_draw(picture, v);

    /* A faint grid gives the eye something to judge speed by. */
    SDL_Color line = faded(THEME_DIM, 0.05F);
    float left = area.x - fmodf(area.x - all.x, GRID_SPACING);
    float top = area.y - fmodf(area.y - all.y, GRID_SPACING);
    for (int i = 1; (float)(i - 1) * GRID_SPACING < area.width; i++)
        canvas_fill(c, (box){left + (float)i * GRID_SPACING, area.y, 1, area.height}, line);
    for (int i = 1; (float)(i - 1) * GRID_SPACING < area.height; i++)
        canvas_fill(c, (box){area.x, top + (float)i * GRID_SPACING, area.width, 1}, line);
    if (v->sim->settings.edges == MF_EDGES_WRAP)
        return;
    canvas_fill(c, (box){area.x, all.y, area.width, 2}, THEME_DIM);
    canvas_fill(c, (box){area.x, all.y + all.height - 2, area.width, 2}, THEME_DIM);
    canvas_fill(c, (box){all.x, area.y, 2, area.height}, THEME_DIM);
    canvas_fill(c, (box){all.x + all.width - 2, area.y, 2, area.height}, THEME_DIM);
}

/* A zone or a stimulus has the color of the emotion that it raises most. */
static SDL_Color cause_color(const view *v, mf_emotion emotion)
{
    bool is_mixed = emotion == MF_OWN_EMOTION || emotion == MF_UNDETERMINED;
    return is_mixed ? THEME_ACCENT : view_color(v, 0, emotion);
}

static mf_emotion zone_emotion(const simulation *sim, const mf_zone_def *zone)
{
    return zone->adds[0] == MF_UNSET ? zone->emotion : sim_strongest(sim, zone->all_adds);
}

fixed_string zone_label(const simulation *sim, const mf_zone_def *zone)
{
    mf_emotion emotion = zone_emotion(sim, zone);
    if (!zone->open || emotion == MF_OWN_EMOTION)
        return formatted(zone->open ? "own emotion" : "closed");
    return formatted("%s%s", zone->adds[0] == MF_UNSET ? "" : "adds ",
                     emotion == MF_UNDETERMINED ? "to scores" : sim_emotion_name(sim, emotion));
}

static void draw_zone(const view *v, const mf_zone_def *zone, drag_handle handle)
{
    canvas *c = v->canvas;
    point middle = {v->sim->settings.size[0] / 2, v->sim->settings.size[1] / 2};
    point offset = sim_delta(v->sim, middle, point_of(zone->position));
    point center = camera_to_window(v->camera, point_mul_add(middle, offset, 1));
    float radius = fminf(zone->radius * v->camera.zoom, 4 * (c->size.x + c->size.y));
    SDL_Color color = cause_color(v, zone_emotion(v->sim, zone));
    SDL_Color rim = faded(color, handle == HANDLE_NONE ? 0.5F : 0.7F);
    point at[9]; /* its copies in a wrapped world */
    for (int i = view_copies(v, center, radius + 16, at); i-- > 0;) {
        arc halo = {at[i], radius, radius + 14, 0, FULL_TURN};
        canvas_glow(c, at[i], radius, faded(color, 0.02F), faded(color, 0.09F));
        canvas_arc(c, halo, faded(color, 0.1F), faded(color, 0));
        canvas_ring(c, at[i], radius, handle == HANDLE_RIM ? 3 : 1.5F, rim);
        if (radius > 45)
            font_draw(v->ui->font, at[i], FONT_CENTER, faded(THEME_DIM, 0.7F),
                      zone_label(v->sim, zone).text);
    }
}

static void draw_ripple(const view *v, const ripple *r)
{
    float ticks = (float)(mf_world_tick(v->sim->world) - r->tick);
    float opacity = 1 - ticks / v->sim->settings.tick_rate / RIPPLE_SECONDS;
    float radius = fminf(r->stimulus.radius * v->camera.zoom, 4 * v->canvas->size.x);
    SDL_Color color = cause_color(v, sim_strongest(v->sim, r->stimulus.all_amounts));
    point center = view_position(v, r->stimulus.position);
    point at[9]; /* its copies in a wrapped world */
    for (int i = opacity > 0 ? view_copies(v, center, radius + 2, at) : 0; i-- > 0;) {
        canvas_glow(v->canvas, at[i], radius, faded(color, 0.45F * opacity),
                    faded(color, 0.05F * opacity));
        canvas_ring(v->canvas, at[i], radius, 2, faded(color, 0.8F * opacity));
    }
}

void render_world(const view *v, drag_handle handle, SDL_Surface *point_cloud, backdrop *picture)
{
    draw_background(v, picture);
    render_level(v);
    mf_zone_id ids[MF_MAX_ZONES];
    uint32_t count = mf_world_read_zones(v->sim->world, ids, MF_MAX_ZONES);
    for (uint32_t z = 0; z < count; z++) {
        mf_zone_def zone = sim_zone(v->sim, ids[z]);
        if (zone.open || v->shows[SHOW_EDITOR])
            draw_zone(v, &zone, ids[z] == v->sim->zone ? handle : HANDLE_NONE);
    }
    render_obstacles(v);
    render_places(v);
    for (uint32_t i = 0; i < SDL_min(v->sim->ripple_count, SIM_RIPPLES); i++)
        draw_ripple(v, &v->sim->ripples[i]);
    if (point_cloud)
        canvas_image(v->canvas, point_cloud);
    render_agents(v);
    render_roles(v);
}
