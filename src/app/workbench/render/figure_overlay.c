/* Outlines the scene's figures, each in the color of what it is for. */
#include "app/workbench/render/figure_overlay.h"

#include "app/workbench/model/grammar.h"

#define MAX_DRAWN_GRIPS 400U

typedef struct painter {
    const view *view;
    const figure_overlay *overlay;
} painter;

static bool is_kind(const figure *f, const char *kinds)
{
    return strstr(kinds, formatted(" %s ", f->kind).text) != NULL;
}

static void draw_outline(const view *v, const figure *f, float width, SDL_Color color)
{
    point first = camera_to_window(v->camera, figure_corner(f, 0));
    if (f->radius > 0)
        canvas_ring(v->canvas, first, fminf(f->radius * v->camera.zoom, 8 * v->canvas->size.x),
                    width, color);
    if (figure_corner_count(f) == 1)
        canvas_ring(v->canvas, first, f->radius > 0 ? 2 : 7, width, color);
    for (size_t i = 0; i < figure_edge_count(f); i++)
        canvas_line(v->canvas, camera_to_window(v->camera, figure_corner(f, i)),
                    camera_to_window(v->camera, figure_corner(f, i + 1)), width, color);
}

/* A corner is a square, and the grip that adds a corner or sets a radius is a dot. */
static void draw_grips(const view *v, const figure *f)
{
    for (size_t i = f->shape == FIGURE_POINT; i < SDL_min(figure_grip_count(f), MAX_DRAWN_GRIPS);
         i++) {
        point at = camera_to_window(v->camera, figure_grip(f, i));
        if (i < figure_corner_count(f))
            canvas_fill(v->canvas, (box){at.x - 3, at.y - 3, 6, 6}, THEME_ACCENT);
        else
            canvas_disc(v->canvas, at, 2.5F, THEME_TEXT);
    }
}

static void draw_blast_label(const painter *p, const figure *f)
{
    const view *v = p->view;
    const json_t *tick = json_object_get(pointer_get(p->overlay->root, &f->item), "tick");
    point at = camera_to_window(v->camera, figure_corner(f, 0));
    font_draw(v->ui->font, (point){at.x, at.y - 12}, FONT_CENTER, THEME_ERROR,
              tick ? formatted("blast at %.3g s",
                               json_number_value(tick) / (double)v->sim->settings.tick_rate)
                         .text
                   : "blast on a condition");
}

static void draw_figure(const figure *f, void *context)
{
    const painter *p = context;
    const view *v = p->view;
    bool is_blast = is_kind(f, " stimulus ");
    bool is_designing = v->shows[SHOW_EDITOR];
    if (selection_has(p->overlay->selection, &f->item) &&
        (is_designing || v->shows[SHOW_OUTLINE])) {
        draw_outline(v, f, 1.8F, THEME_ACCENT);
        if (is_designing)
            draw_grips(v, f);
    } else if (pointer_equals(&p->overlay->hovered, &f->item)) {
        draw_outline(v, f, 1.8F, faded(THEME_ACCENT, 0.7F));
    } else if (is_blast) {
        draw_outline(v, f, 1.2F, faded(THEME_ERROR, 0.6F));
    } else if (is_designing && !is_kind(f, " obstacle zone area source exit counting_line ")) {
        draw_outline(v, f, 1,
                     faded(is_kind(f, " group agent line ") ? THEME_SOURCE : THEME_GOAL, 0.5F));
    }
    if (is_blast)
        draw_blast_label(p, f);
}

void render_figures(const view *v, const figure_overlay *overlay)
{
    figures_visit(overlay->document, overlay->root, draw_figure, &(painter){v, overlay});
}

void render_stroke(const view *v, figure_shape shape, point from, point to)
{
    from = camera_to_window(v->camera, from);
    to = camera_to_window(v->camera, to);
    const point corners[] = {from, {to.x, from.y}, to, {from.x, to.y}, from};
    if (shape == FIGURE_POINT)
        canvas_ring(v->canvas, from, fmaxf(point_length(point_sub(to, from)), 4), 1.6F,
                    THEME_ACCENT);
    for (int side = 0; shape == FIGURE_BOX && side < 4; side++)
        canvas_line(v->canvas, corners[side], corners[side + 1], 1.6F, THEME_ACCENT);
    if (shape >= FIGURE_PATH)
        canvas_line(v->canvas, from, to, 1.6F, THEME_ACCENT);
}
