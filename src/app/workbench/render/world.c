/* Draws the world: the sky and the zones, and all else in its order. */
#include "app/workbench/workbench.h"

#include <math.h>

#define RIPPLE_SECONDS 0.6F

static bool wraps(const workbench *a)
{
    return a->sim.settings.edges == MF_EDGES_WRAP;
}

static box world_box(const workbench *a)
{
    const float *size = a->sim.settings.size;
    return (box){a->camera.origin.x, a->camera.origin.y, size[0] * a->camera.zoom,
                 size[1] * a->camera.zoom};
}

/* The part of the world that is in the window. */
static box visible_box(const workbench *a)
{
    box all = world_box(a);
    point low = {fmaxf(all.x, 0), fmaxf(all.y, 0)};
    return (box){low.x, low.y, fminf(all.x + all.width, a->window->size.x) - low.x,
                 fminf(all.y + all.height, a->window->size.y) - low.y};
}

int view_copies(const workbench *a, point at, float reach, point images[9])
{
    box all = world_box(a);
    box area = visible_box(a);
    int count = 0;
    int around = wraps(a);
    for (int row = -around; row <= around; row++) {
        for (int column = -around; column <= around; column++) {
            point image = {at.x + (float)column * all.width, at.y + (float)row * all.height};
            if (image.x + reach > area.x && image.x - reach < area.x + area.width &&
                image.y + reach > area.y && image.y - reach < area.y + area.height)
                images[count++] = image;
        }
    }
    return count;
}

static void draw_sky(workbench *a)
{
    canvas *c = a->ui.canvas;
    SDL_Color frame = THEME_FRAME;
    SDL_SetRenderDrawColor(c->renderer, frame.r, frame.g, frame.b, frame.a);
    SDL_RenderClear(c->renderer);
    box all = world_box(a);
    box area = visible_box(a);
    canvas_clip(c, &area);
    canvas_gradient(c, area, THEME_SKY_TOP, THEME_SKY_BOTTOM);

    /* Faint lines give the eye something to judge speed by. */
    const float spacing = 50;
    SDL_Color line = faded(THEME_DIM, 0.05F);
    point first = {area.x - fmodf(area.x - all.x, spacing),
                   area.y - fmodf(area.y - all.y, spacing)};
    for (int i = 1; (float)(i - 1) * spacing < area.width; i++)
        canvas_gradient(c, (box){first.x + (float)i * spacing, area.y, 1, area.height}, line, line);
    for (int i = 1; (float)(i - 1) * spacing < area.height; i++)
        canvas_gradient(c, (box){area.x, first.y + (float)i * spacing, area.width, 1}, line, line);
    if (wraps(a))
        return;
    const box walls[] = {{area.x, all.y, area.width, 2},
                         {area.x, all.y + all.height - 2, area.width, 2},
                         {all.x, area.y, 2, area.height},
                         {all.x + all.width - 2, area.y, 2, area.height}};
    for (size_t i = 0; i < MF_COUNT_OF(walls); i++)
        canvas_gradient(c, walls[i], THEME_DIM, THEME_DIM);
}

SDL_Color view_color(const workbench *a, mf_group_id group, mf_emotion emotion)
{
    return theme_color(sim_color(&a->sim, group, emotion));
}

/* The color of what a zone or stimulus mostly raises. */
static SDL_Color color_of_cause(const workbench *a, mf_emotion emotion)
{
    return emotion == MF_OWN_EMOTION || emotion == MF_UNDETERMINED ? THEME_ACCENT
                                                                   : view_color(a, 0, emotion);
}

static mf_emotion emotion_of_zone(const mf_zone_def *zone)
{
    return zone->adds[0] == MF_UNSET ? zone->emotion : mf_strongest_emotion(zone->adds);
}

zone_label zone_label_of(const mf_zone_def *zone)
{
    mf_emotion emotion = emotion_of_zone(zone);
    zone_label name = {"own emotion"};
    if (!zone->open)
        return (zone_label){"closed"};
    if (emotion != MF_OWN_EMOTION)
        (void)snprintf(name.text, sizeof name.text, "%s%s",
                       zone->adds[0] == MF_UNSET ? "" : "adds ",
                       emotion == MF_UNDETERMINED ? "to scores" : mf_emotion_name(emotion));
    return name;
}

static void draw_zone(workbench *a, const mf_zone_def *zone, bool is_current)
{
    canvas *c = a->ui.canvas;
    const float *size = a->sim.settings.size;
    point middle = {size[0] / 2, size[1] / 2};
    point offset = sim_delta(&a->sim, middle, (point){zone->position[0], zone->position[1]});
    point center = camera_to_window(a->camera, (point){middle.x + offset.x, middle.y + offset.y});
    float radius =
        fminf(zone->radius * a->camera.zoom, 4 * (a->window->size.x + a->window->size.y));
    drag_handle touch = a->held != HANDLE_NONE ? a->held : a->hover;
    if (!is_current)
        touch = HANDLE_NONE;

    SDL_Color color = color_of_cause(a, emotion_of_zone(zone));
    point images[9];
    for (int i = view_copies(a, center, radius + 16, images); i-- > 0;) {
        point at = images[i];
        canvas_arc(c, (arc){at, 0, radius, 0, FULL_TURN}, faded(color, 0.02F), faded(color, 0.09F));
        canvas_arc(c, (arc){at, radius, radius + 14, 0, FULL_TURN}, faded(color, 0.1F),
                   faded(color, 0));
        canvas_ring(c, at, radius, touch == HANDLE_RIM ? 3 : 1.5F,
                    faded(color, touch == HANDLE_NONE ? 0.5F : 0.7F));
        if (radius > 45)
            font_draw(a->ui.font, c, at, FONT_CENTER, faded(THEME_DIM, 0.7F),
                      zone_label_of(zone).text);
    }
}

static void draw_zones(workbench *a)
{
    mf_zone_id zones[MF_MAX_ZONES];
    uint32_t count = mf_world_read_zones(a->sim.world, zones, MF_MAX_ZONES);
    for (uint32_t z = 0; z < count; z++) {
        mf_zone_def zone;
        if (mf_zone_get(a->sim.world, zones[z], &zone, sizeof zone, NULL) == MF_OK &&
            (zone.open || a->shows[SHOW_EDITOR]))
            draw_zone(a, &zone, zones[z] == a->sim.zone);
    }
}

static void draw_ripples(workbench *a)
{
    const simulation *p = &a->sim;
    for (const ripple *r = p->ripples; r < p->ripples + SDL_min(p->ripple_count, SIM_RIPPLES);
         r++) {
        float age =
            (float)(mf_world_tick(p->world) - r->tick) / p->settings.tick_rate / RIPPLE_SECONDS;
        float radius = fminf(r->stimulus.radius * a->camera.zoom, 4 * a->window->size.x);
        SDL_Color color = color_of_cause(a, mf_strongest_emotion(r->stimulus.amounts));
        point at =
            camera_to_window(a->camera, (point){r->stimulus.position[0], r->stimulus.position[1]});
        point images[9];
        for (int i = age < 1 ? view_copies(a, at, radius + 2, images) : 0; i-- > 0;) {
            canvas_arc(a->ui.canvas, (arc){images[i], 0, radius, 0, FULL_TURN},
                       faded(color, 0.45F * (1 - age)), faded(color, 0.05F * (1 - age)));
            canvas_ring(a->ui.canvas, images[i], radius, 2, faded(color, 0.8F * (1 - age)));
        }
    }
}

point view_agent_position(const workbench *a, const mf_agent_state *agent)
{
    bool is_between = a->window->handle && !a->sim.paused && !a->quitting;
    float back = is_between ? (float)(1 - a->timestep.fraction) / a->sim.settings.tick_rate : 0;
    return camera_to_window(a->camera, (point){agent->position[0] - agent->velocity[0] * back,
                                               agent->position[1] - agent->velocity[1] * back});
}

const mf_agent_state *view_agent_under_pointer(const workbench *a)
{
    const mf_agent_state *nearest = NULL;
    float min_distance = HOVER_POINTS * HOVER_POINTS;
    for (uint32_t i = 0; a->has_pointer && i < a->sim.agent_count; i++) {
        point at = view_agent_position(a, &a->sim.agents[i]);
        point gap = {at.x - a->pointer.x, at.y - a->pointer.y};
        if (gap.x * gap.x + gap.y * gap.y < min_distance) {
            min_distance = gap.x * gap.x + gap.y * gap.y;
            nearest = &a->sim.agents[i];
        }
    }
    return nearest;
}

void render_world(workbench *a)
{
    draw_sky(a);
    draw_zones(a);
    render_obstacles(a);
    draw_ripples(a);
    if (a->point_cloud)
        canvas_image(a->ui.canvas, a->point_cloud);
    render_agents(a);
    render_roles(a);
    if (a->shows[SHOW_INSPECTOR])
        inspector_draw_arrows(a);
    canvas_clip(a->ui.canvas, NULL);
    if (a->shows[SHOW_EDITOR])
        editor_draw_stroke(a);
}
