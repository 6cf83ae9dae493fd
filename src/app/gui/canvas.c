/* Tessellates shapes into triangles, and sends them to SDL in batches. */
#include "app/gui/canvas.h"

#include "base/system.h"

#define MAX_SEGMENTS 128
#define CORNER_POINTS 7

void canvas_flush(canvas *c)
{
    double start = mf_seconds();
    if (c->index_count > 0)
        SDL_RenderGeometry(c->renderer, NULL, c->vertices, c->vertex_count, c->indices,
                           c->index_count);
    c->vertex_count = c->index_count = 0;
    c->renderer_seconds += mf_seconds() - start;
}

void canvas_clear(canvas *c, SDL_Color color)
{
    SDL_SetRenderDrawColor(c->renderer, color.r, color.g, color.b, color.a);
    SDL_RenderClear(c->renderer);
}

void canvas_image(canvas *c, SDL_Surface *image)
{
    canvas_flush(c);
    double start = mf_seconds();
    SDL_Texture *texture = SDL_CreateTextureFromSurface(c->renderer, image);
    if (texture) {
        SDL_FRect area = {0, 0, (float)image->w * c->density, (float)image->h * c->density};
        SDL_RenderCopyF(c->renderer, texture, NULL, &area);
        SDL_DestroyTexture(texture);
    }
    c->renderer_seconds += mf_seconds() - start;
}

void canvas_clip(canvas *c, const box *clip)
{
    canvas_flush(c);
    SDL_Rect pixels = {0};
    if (clip)
        pixels = (SDL_Rect){(int)lroundf(clip->x * c->density), (int)lroundf(clip->y * c->density),
                            (int)lroundf(clip->width * c->density),
                            (int)lroundf(clip->height * c->density)};
    SDL_RenderSetClipRect(c->renderer, clip ? &pixels : NULL);
}

/* Makes room for more vertices, and returns the index of the first. No shape has more than two
 * triangles for each vertex, so its indices fit too. */
static int reserve(canvas *c, int vertices)
{
    if (c->vertex_count + vertices > CANVAS_VERTICES)
        canvas_flush(c);
    return c->vertex_count;
}

static void add_vertex(canvas *c, point at, SDL_Color color)
{
    c->vertices[c->vertex_count++] =
        (SDL_Vertex){{at.x * c->density, at.y * c->density}, color, {0, 0}};
}

static void add_triangle(canvas *c, int first, int second, int third)
{
    c->indices[c->index_count++] = first;
    c->indices[c->index_count++] = second;
    c->indices[c->index_count++] = third;
}

/* Adds the two triangles between one pair of consecutive vertices and another. */
static void add_quad(canvas *c, int pair, int next_pair)
{
    add_triangle(c, pair, pair + 1, next_pair);
    add_triangle(c, pair + 1, next_pair + 1, next_pair);
}

void canvas_triangle(canvas *c, const point corners[3], const SDL_Color colors[3])
{
    int first = reserve(c, 3);
    for (int i = 0; i < 3; i++)
        add_vertex(c, corners[i], colors[i]);
    add_triangle(c, first, first + 1, first + 2);
}

void canvas_gradient(canvas *c, box area, SDL_Color top, SDL_Color bottom)
{
    int first = reserve(c, 4);
    add_vertex(c, (point){area.x, area.y}, top);
    add_vertex(c, (point){area.x + area.width, area.y}, top);
    add_vertex(c, (point){area.x, area.y + area.height}, bottom);
    add_vertex(c, (point){area.x + area.width, area.y + area.height}, bottom);
    add_quad(c, first, first + 2);
}

void canvas_fill(canvas *c, box area, SDL_Color color)
{
    canvas_gradient(c, area, color, color);
}

static point outward_normal(point from, point to)
{
    float length = fmaxf(hypotf(to.x - from.x, to.y - from.y), 1e-6F);
    return (point){(to.y - from.y) / length, (from.x - to.x) / length};
}

/* Draws a triangle fan. A fringe one pixel wide fades out across the outline, to antialias it. */
void canvas_shape(canvas *c, point center, const point *outline, int count, SDL_Color color)
{
    int middle = reserve(c, 2 * count + 1);
    add_vertex(c, center, color);
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        point before = outward_normal(outline[(i + count - 1) % count], outline[i]);
        point after = outward_normal(outline[i], outline[next]);
        float miter = 0.5F / c->density / fmaxf(1 + before.x * after.x + before.y * after.y, 0.3F);
        point out = {(before.x + after.x) * miter, (before.y + after.y) * miter};
        add_vertex(c, point_sub(outline[i], out), color);
        add_vertex(c, point_mul_add(outline[i], out, 1), faded(color, 0));
        add_triangle(c, middle, middle + 1 + 2 * i, middle + 1 + 2 * next);
        add_quad(c, middle + 1 + 2 * i, middle + 1 + 2 * next);
    }
}

void canvas_line(canvas *c, point from, point to, float width, SDL_Color color)
{
    point out = outward_normal(from, to);
    out = (point){out.x * width / 2, out.y * width / 2};
    const point outline[] = {point_mul_add(from, out, 1), point_mul_add(to, out, 1),
                             point_sub(to, out), point_sub(from, out)};
    canvas_shape(c, (point){(from.x + to.x) / 2, (from.y + to.y) / 2}, outline, 4, color);
}

static point on_circle(point center, float radius, float angle)
{
    return (point){center.x + radius * cosf(angle), center.y + radius * sinf(angle)};
}

void canvas_rounded_box(canvas *c, box area, float radius, SDL_Color color)
{
    point outline[4 * CORNER_POINTS];
    radius = fminf(radius, 0.49F * fminf(area.width, area.height));
    for (int corner = 0; corner < 4; corner++) {
        point pivot = {corner % 3 == 0 ? area.x + area.width - radius : area.x + radius,
                       corner < 2 ? area.y + area.height - radius : area.y + radius};
        for (int i = 0; i < CORNER_POINTS; i++) {
            float quarters = (float)corner + (float)i / (CORNER_POINTS - 1);
            outline[corner * CORNER_POINTS + i] =
                on_circle(pivot, radius, quarters * FULL_TURN / 4);
        }
    }
    canvas_shape(c, (point){area.x + area.width / 2, area.y + area.height / 2}, outline,
                 4 * CORNER_POINTS, color);
}

void canvas_disc(canvas *c, point center, float radius, SDL_Color color)
{
    canvas_rounded_box(c, (box){center.x - radius, center.y - radius, 2 * radius, 2 * radius},
                       radius, color);
}

static int segments_for(float sweep, float radius)
{
    return (int)fminf(4 + 1.2F * sweep * sqrtf(radius), MAX_SEGMENTS);
}

static void add_arc(canvas *c, arc shape, int segments, SDL_Color inner, SDL_Color outer)
{
    int first = reserve(c, 2 * (segments + 1));
    for (int i = 0; i <= segments; i++) {
        float angle = shape.first + shape.sweep * (float)i / (float)segments;
        add_vertex(c, on_circle(shape.center, fmaxf(shape.inner, 0), angle), inner);
        add_vertex(c, on_circle(shape.center, shape.outer, angle), outer);
        if (i > 0)
            add_quad(c, first + 2 * i - 2, first + 2 * i);
    }
}

void canvas_arc(canvas *c, arc shape, SDL_Color inner, SDL_Color outer)
{
    add_arc(c, shape, segments_for(shape.sweep, shape.outer), inner, outer);
}

void canvas_glow(canvas *c, point center, float radius, SDL_Color inner, SDL_Color outer)
{
    canvas_arc(c, (arc){center, 0, radius, 0, FULL_TURN}, inner, outer);
}

void canvas_ring(canvas *c, point center, float radius, float width, SDL_Color color)
{
    float pixel = 1 / c->density;
    float inner = radius - (width - pixel) / 2;
    float outer = radius + (width - pixel) / 2;
    int segments = segments_for(FULL_TURN, radius); /* shared, or gaps would open between bands */
    SDL_Color clear = faded(color, 0);
    add_arc(c, (arc){center, inner - pixel, inner, 0, FULL_TURN}, segments, clear, color);
    add_arc(c, (arc){center, inner, outer, 0, FULL_TURN}, segments, color, color);
    add_arc(c, (arc){center, outer, outer + pixel, 0, FULL_TURN}, segments, color, clear);
}
