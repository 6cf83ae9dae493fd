/* Draws a density map as SVG: the cells, the level's walls and places, and a scale. */
#include "sim/density_map.h"

#include "base/error.h"
#include "moodflock/moodflock.h"

#include <math.h>

#define LONG_SIDE 800.0 /* pixels */
#define MARGIN 20.0
#define SCALE_WIDTH 360.0
#define SCALE_STEPS 60

typedef struct picture {
    FILE *file;
    double zoom; /* pixels for each unit */
    double top;  /* the density at the end of the scale */
} picture;

/* The colors run from pale to dark, so the picture also reads in gray. */
static unsigned color_of(double share)
{
    static const double stops[][3] = {
        {255, 255, 250}, {254, 224, 130}, {245, 140, 60}, {200, 40, 50}, {70, 10, 70}};
    double place = fmin(share, 1) * 4;
    int first = (int)fmin(place, 3);
    unsigned color = 0;
    for (int c = 0; c < 3; c++)
        color = color << 8 |
                (unsigned)lround(stops[first][c] +
                                 (stops[first + 1][c] - stops[first][c]) * (place - first));
    return color;
}

static double density_at(const density_map *map, size_t cell)
{
    return map->samples ? map->sums[cell] / (double)map->samples / (map->cell[0] * map->cell[1])
                        : 0;
}

/* Returns the greatest density, rounded up to one or two digits. */
static double top_of_scale(const density_map *map)
{
    double most = 0;
    for (size_t cell = 0; cell < (size_t)map->columns * map->rows; cell++)
        most = fmax(most, density_at(map, cell));
    double step = most > 0 ? pow(10, floor(log10(most / 2))) : 1;
    return fmax(ceil(most / step), 1) * step;
}

static void draw_cells(const picture *p, const density_map *map)
{
    double width = map->cell[0] * p->zoom;
    double height = map->cell[1] * p->zoom;
    for (size_t row = 0; row < map->rows; row++) {
        for (size_t column = 0; column < map->columns; column++) {
            double density = density_at(map, row * map->columns + column);
            if (density > 0)
                (void)fprintf(p->file,
                              "<rect x='%.2f' y='%.2f' width='%.2f' height='%.2f' fill='#%06x'>"
                              "<title>%.3g</title></rect>\n",
                              (double)column * width, (double)row * height, width + 0.02,
                              height + 0.02, color_of(density / p->top), density);
        }
    }
}

static void trace_point(const picture *p, char command, const float point[2])
{
    (void)fprintf(p->file, "%c%.2f %.2f", command, (double)point[0] * p->zoom,
                  (double)point[1] * p->zoom);
}

static void trace_triangle(const mf_mesh_triangle *triangle, void *p)
{
    for (int k = 0; k < 3; k++)
        trace_point(p, k == 0 ? 'M' : 'L', triangle->points[k]);
    (void)fputs("Z\n", ((const picture *)p)->file);
}

static void trace_walls(const mf_mesh_triangle *triangle, void *p)
{
    for (int k = 0; k < 3; k++) {
        if (triangle->widths[k] > 0)
            continue;
        trace_point(p, 'M', triangle->points[k]);
        trace_point(p, 'L', triangle->points[(k + 1) % 3]);
        (void)fputc('\n', ((const picture *)p)->file);
    }
}

/* The navigation mesh knows every kind of obstacle, so all that it does not cover is filled. */
static mf_status draw_level(picture *p, mf_world *world, const double size[2], mf_error *error)
{
    (void)fprintf(p->file, "</g><path fill='#aab0ba' fill-rule='evenodd' d='M0 0H%.2fV%.2fH0Z\n",
                  size[0], size[1]);
    MF_TRY(mf_world_visit_mesh(world, 0, trace_triangle, p, error));
    (void)fputs("'/>\n<path stroke='#30343c' stroke-width='1.5' d='", p->file);
    MF_TRY(mf_world_visit_mesh(world, 0, trace_walls, p, error));
    (void)fputs("'/>\n", p->file);
    return MF_OK;
}

static void draw_places(const picture *p, const mf_world *world)
{
    mf_exit_def exit;
    for (mf_exit_id e = 0; mf_exit_get(world, e, &exit, sizeof exit, NULL) == MF_OK; e++)
        (void)fprintf(p->file,
                      "<rect x='%.2f' y='%.2f' width='%.2f' height='%.2f' fill='none' "
                      "stroke='#1a9850' stroke-width='2'/>\n",
                      (double)exit.rectangle[0] * p->zoom, (double)exit.rectangle[1] * p->zoom,
                      (double)exit.rectangle[2] * p->zoom, (double)exit.rectangle[3] * p->zoom);
    mf_line_def line;
    for (mf_line_id l = 0; mf_line_get(world, l, &line, sizeof line, NULL) == MF_OK; l++) {
        (void)fputs("<path stroke='#2166ac' stroke-width='2' stroke-dasharray='4' d='", p->file);
        trace_point(p, 'M', line.points);
        trace_point(p, 'L', line.points + 2);
        (void)fputs("'/>\n", p->file);
    }
}

static void draw_scale(const picture *p, double y, const mf_world_def *def)
{
    for (int step = 0; step < SCALE_STEPS; step++)
        (void)fprintf(p->file,
                      "<rect x='%.1f' y='%.1f' width='%.1f' height='12' fill='#%06x' "
                      "shape-rendering='crispEdges'/>\n",
                      SCALE_WIDTH * step / SCALE_STEPS, y, SCALE_WIDTH / SCALE_STEPS,
                      color_of((step + 0.5) / SCALE_STEPS));
    for (int mark = 0; mark <= 4; mark++)
        (void)fprintf(p->file, "<text x='%.1f' y='%.1f' text-anchor='middle'>%.3g</text>\n",
                      SCALE_WIDTH * mark / 4, y + 27, p->top * mark / 4);
    (void)fprintf(p->file,
                  "<text y='%.1f'>Mean agents per square unit, in a world of %g by %g</text>\n",
                  y + 46, (double)def->size[0], (double)def->size[1]);
}

mf_status density_map_draw(const density_map *map, mf_world *world, FILE *file, mf_error *error)
{
    mf_world_def def;
    mf_world_get_def(world, &def, sizeof def);
    picture p = {file, LONG_SIDE / fmax((double)def.size[0], (double)def.size[1]),
                 top_of_scale(map)};
    const double size[] = {(double)def.size[0] * p.zoom, (double)def.size[1] * p.zoom};
    (void)fprintf(file,
                  "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f' "
                  "font-family='sans-serif' font-size='13'>\n"
                  "<rect width='100%%' height='100%%' fill='white'/>\n"
                  "<g transform='translate(%g %g)'><g shape-rendering='crispEdges'>\n"
                  "<rect width='%.2f' height='%.2f' fill='#%06x'/>\n",
                  fmax(size[0], SCALE_WIDTH + MARGIN) + 2 * MARGIN, size[1] + 2 * MARGIN + 66,
                  MARGIN, MARGIN, size[0], size[1], color_of(0));
    draw_cells(&p, map);
    MF_TRY(draw_level(&p, world, size, error));
    draw_places(&p, world);
    draw_scale(&p, size[1] + MARGIN, &def);
    (void)fputs("</g></svg>\n", file);
    return MF_OK;
}
