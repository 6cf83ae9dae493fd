/* Draws the sources, the exits and the counting lines, each with its name and its count. */
#include "app/workbench/render/world.h"

#include <inttypes.h>
#include <math.h>

#define DASH 6.0F

/* The label goes above or below a shape, and moves sideways to stay inside the world. */
static void draw_label(const view *v, box shape, SDL_Color color, const char *name,
                       const mf_tally *tally, bool is_above)
{
    box all = view_world_box(v);
    fixed_string text = formatted("%.40s: %" PRIu64, name, tally->count);
    float half = font_width(v->ui->font, text.text) / 2 + 4;
    point at = {shape.x + shape.width / 2, is_above ? shape.y - 10 : shape.y + shape.height + 10};
    at.x = fmaxf(fminf(at.x, all.x + all.width - half), all.x + half);
    at.y = fmaxf(fminf(at.y, all.y + all.height - 10), all.y + 10);
    if (v->shows[SHOW_BARE])
        return;
    canvas_rounded_box(v->canvas, (box){at.x - half, at.y - 8, 2 * half, 16}, 4, THEME_PANEL);
    font_draw(v->ui->font, at, FONT_CENTER, color, text.text);
}

static box draw_rectangle(const view *v, const float rectangle[4], SDL_Color color)
{
    float right = rectangle[0] + rectangle[2];
    float bottom = rectangle[1] + rectangle[3];
    const float corners[] = {rectangle[0], rectangle[1], right,        rectangle[1],
                             right,        bottom,       rectangle[0], bottom};
    mf_obstacle_def shape;
    mf_obstacle_def_init(&shape, sizeof shape);
    shape.shape = MF_SHAPE_POLYGON;
    shape.points = corners;
    shape.point_count = 4;
    render_shape(v, &shape, faded(color, 0.18F), faded(color, 0.7F));
    point corner = view_position(v, corners);
    return (box){corner.x, corner.y, rectangle[2] * v->camera.zoom, rectangle[3] * v->camera.zoom};
}

static box draw_dashes(const view *v, const float ends[4], SDL_Color color)
{
    point from = view_position(v, ends);
    point to = view_position(v, ends + 2);
    point along = point_sub(to, from);
    int steps = 2 * (int)fminf(point_length(along) / (2 * DASH), 200) + 1;
    for (int step = 0; step < steps; step += 2)
        canvas_line(v->canvas, point_mul_add(from, along, (float)step / (float)steps),
                    point_mul_add(from, along, (float)(step + 1) / (float)steps), 1.5F, color);
    return box_between(from, to);
}

void render_places(const view *v)
{
    const mf_world *world = v->sim->world;
    mf_tally tally = {0};
    mf_source_def source;
    for (mf_source_id s = 0; mf_source_get(world, s, &source, sizeof source, NULL) == MF_OK; s++) {
        SDL_Color color = source.open ? THEME_SOURCE : THEME_DIM;
        (void)mf_source_get_tally(world, s, &tally, sizeof tally, NULL);
        if (source.area[0] != MF_UNSET)
            draw_label(v, draw_rectangle(v, source.area, color), color, source.name, &tally, true);
    }
    mf_exit_def exit;
    for (mf_exit_id e = 0; mf_exit_get(world, e, &exit, sizeof exit, NULL) == MF_OK; e++) {
        SDL_Color color = exit.open ? THEME_EXIT : THEME_DIM;
        (void)mf_exit_get_tally(world, e, &tally, sizeof tally, NULL);
        draw_label(v, draw_rectangle(v, exit.rectangle, color), color, exit.name, &tally, true);
    }
    mf_line_def line;
    for (mf_line_id l = 0; mf_line_get(world, l, &line, sizeof line, NULL) == MF_OK; l++) {
        (void)mf_line_get_tally(world, l, &tally, sizeof tally, NULL);
        draw_label(v, draw_dashes(v, line.points, THEME_ACCENT), THEME_ACCENT, line.name, &tally,
                   false);
    }
}
