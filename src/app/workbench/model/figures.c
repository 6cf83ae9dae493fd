/* Finds the figures in a scene's JSON, and reads and changes their numbers. */
#include "app/workbench/model/figures.h"

#include "app/workbench/model/defaults.h"
#include "app/workbench/model/grammar.h"
#include "app/workbench/model/scene_json.h"

#include <stdlib.h>
#include <string.h>

typedef struct walk {
    const document *document;
    figure_visitor *visit;
    void *context;
    size_t count;
} walk;

figure_shape figure_shape_of(const char *kind, const char *key)
{
    static const struct {
        const char *key;
        figure_shape shape;
    } keys[] = {{"position", FIGURE_POINT}, {"circle", FIGURE_POINT}, {"area", FIGURE_BOX},
                {"rectangle", FIGURE_BOX},  {"wall", FIGURE_PATH},    {"points", FIGURE_PATH},
                {"polygon", FIGURE_LOOP}};
    /* A formation's points are relative to its leader. */
    for (size_t i = 0; i < MF_COUNT_OF(keys) && strcmp(kind, "formation") != 0; i++)
        if (strcmp(key, keys[i].key) == 0)
            return keys[i].shape;
    return FIGURE_NONE;
}

static float radius_of(const walk *w, const figure *f, const json_pointer *holder)
{
    if (strcmp(f->key, "circle") != 0 && strcmp(f->kind, "zone") != 0 &&
        strcmp(f->kind, "stimulus") != 0 && strcmp(f->kind, "goal") != 0)
        return 0;
    json_pointer at = pointer_to_key(holder, "radius");
    json_t *given = json_object_get(f->holder, "radius");
    json_t *radius = given ? json_incref(given) : default_value(w->document, &at);
    float value = (float)json_number_value(radius);
    json_decref(radius);
    return fmaxf(value, 1e-6F);
}

static void emit(walk *w, figure *f, json_t *value, figure_shape shape)
{
    f->value = value;
    f->shape = shape;
    f->number = w->count++;
    w->visit(f, w->context);
}

static void visit_member(walk *w, figure f, const json_pointer *holder, json_t *value)
{
    figure_shape shape = figure_shape_of(f.kind, f.key);
    if (strcmp(f.key, "refuge") == 0) { /* its short forms */
        f.item = pointer_to_key(holder, f.kind = "refuge");
        shape = json_is_array(json_array_get(value, 0)) ? FIGURE_PATH : FIGURE_POINT;
    }
    if (shape == FIGURE_PATH && strcmp(grammar_text(f.holder, "kind"), "patrol") == 0 &&
        json_array_size(value) > 2)
        shape = FIGURE_LOOP;
    f.radius = shape == FIGURE_POINT ? radius_of(w, &f, holder) : 0;
    if (shape != FIGURE_NONE)
        emit(w, &f, value, shape);
    for (size_t i = 0; strcmp(f.key, "holes") == 0 && i < json_array_size(value); i++)
        emit(w, &f, json_array_get(value, i), FIGURE_LOOP);
}

/* A zone or a stimulus with no place of its own is in the middle of the world. */
static bool is_in_the_middle(const figure *f)
{
    return (strcmp(f->kind, "zone") == 0 || strcmp(f->kind, "stimulus") == 0) &&
           !json_is_array(json_object_get(f->holder, "position")) &&
           !json_object_get(f->holder, "source") && !json_object_get(f->holder, "agent");
}

/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
static void visit_object(walk *w, json_t *object, const json_t *rule, const json_pointer *at)
{
    json_pointer last = pointer_last_step(at);
    const char *kind = grammar_text(rule, "x-kind");
    figure f = {pointer_step_is(at, 0, "script") ? pointer_cut(at, 2) : *at,
                *kind ? kind : last.text, object,
                .origin = point_of_json(json_object_get(object, "offset"))};
    json_t *value = NULL;
    json_object_foreach (object, f.key, value) {
        const json_t *inner_rule = grammar_of_key(rule, f.key);
        json_pointer inner = pointer_to_key(at, f.key);
        for (size_t i = 0; json_is_object(json_array_get(value, i)); i++) {
            json_pointer item = pointer_to_index(&inner, i);
            visit_object(w, json_array_get(value, i), grammar_of_items(inner_rule), &item);
        }
        if (json_is_object(value) && inner_rule)
            visit_object(w, value, inner_rule, &inner);
        else if (json_array_size(value) > 0 && inner_rule)
            visit_member(w, f, at, value);
    }
    if (is_in_the_middle(&f)) {
        f.key = "position";
        f.origin = point_mul_add(f.origin, point_of(w->document->sim->settings.size), 0.5F);
        visit_member(w, f, at, NULL);
    }
}

void figures_visit(const document *d, json_t *root, figure_visitor *visit, void *context)
{
    static const json_pointer top = {""};
    if (d->root)
        visit_object(&(walk){d, visit, context, 0}, root, grammar_at(&top), &top);
}

size_t figure_corner_count(const figure *f)
{
    if (f->shape == FIGURE_POINT || f->shape == FIGURE_BOX)
        return f->shape == FIGURE_BOX ? 4 : 1;
    return json_array_size(f->value);
}

point figure_corner(const figure *f, size_t index)
{
    index %= figure_corner_count(f);
    point at = point_of_json(f->shape < FIGURE_PATH ? f->value : json_array_get(f->value, index));
    if (f->shape == FIGURE_BOX && (index == 1 || index == 2))
        at.x += (float)json_number_value(json_array_get(f->value, 2));
    if (f->shape == FIGURE_BOX && index >= 2)
        at.y += (float)json_number_value(json_array_get(f->value, 3));
    return point_mul_add(at, f->origin, 1);
}

size_t figure_edge_count(const figure *f)
{
    return figure_corner_count(f) - (f->shape == FIGURE_POINT || f->shape == FIGURE_PATH);
}

box figure_bounds(const figure *f)
{
    point low = figure_corner(f, 0);
    point high = low;
    for (size_t i = 1; i < figure_corner_count(f); i++) {
        point at = figure_corner(f, i);
        low = (point){fminf(low.x, at.x), fminf(low.y, at.y)};
        high = (point){fmaxf(high.x, at.x), fmaxf(high.y, at.y)};
    }
    return (box){low.x, low.y, high.x - low.x, high.y - low.y};
}

size_t figure_grip_count(const figure *f)
{
    bool grows = f->shape >= FIGURE_PATH && strcmp(f->kind, "counting_line") != 0;
    return figure_corner_count(f) + (grows ? figure_edge_count(f) : f->radius > 0);
}

point figure_grip(const figure *f, size_t index)
{
    point corner = figure_corner(f, index);
    if (index < figure_corner_count(f))
        return corner;
    if (f->shape == FIGURE_POINT)
        return (point){corner.x + f->radius, corner.y};
    return point_mul_add(corner, point_sub(figure_corner(f, index + 1), corner), 0.5F);
}

/* A sum or a difference has no more digits than its terms, though its float may seem to. */
static json_t *json_of_sum(double first, double second)
{
    double scale = pow(10, 5 - floor(log10(fmax(fmax(fabs(first), fabs(second)), 1e-3))));
    return json_of_number(round((first + second) * fmax(scale, 1)) / fmax(scale, 1));
}

json_t *json_of_box(point corner, point opposite)
{
    double x = (double)fminf(corner.x, opposite.x);
    double y = (double)fminf(corner.y, opposite.y);
    return json_pack("[oooo]", json_of_sum(x, 0), json_of_sum(y, 0),
                     json_of_sum((double)fmaxf(corner.x, opposite.x), -x),
                     json_of_sum((double)fmaxf(corner.y, opposite.y), -y));
}

void figure_move_grip(const figure *f, size_t index, point to)
{
    size_t corners = figure_corner_count(f);
    point local = f->value ? point_sub(to, f->origin) : to;
    if (f->shape == FIGURE_BOX) {
        json_object_set_new(f->holder, f->key,
                            json_of_box(local, point_sub(figure_corner(f, index + 2), f->origin)));
    } else if (f->shape == FIGURE_POINT && index == 0) {
        json_object_set_new(f->holder, f->key, json_of_point(local));
    } else if (f->shape == FIGURE_POINT) {
        double radius = (double)point_length(point_sub(to, figure_corner(f, 0)));
        json_object_set_new(f->holder, "radius",
                            json_of_number(strtod(formatted("%.3g", radius).text, NULL)));
    } else if (index < corners) {
        json_array_set_new(f->value, index, json_of_point(local));
    } else {
        json_array_insert_new(f->value, index - corners + 1, json_of_point(local));
    }
}

static void shift_point(json_t *list, point by)
{
    const float axes[] = {by.x, by.y};
    for (size_t i = 0; i < 2; i++)
        if (axes[i] != 0)
            json_array_set_new(
                list, i, json_of_sum(json_number_value(json_array_get(list, i)), (double)axes[i]));
}

void figure_shift(const figure *f, point by)
{
    if (!f->value)
        figure_move_grip(f, 0, point_mul_add(f->origin, by, 1));
    else if (f->shape < FIGURE_PATH)
        shift_point(f->value, by);
    for (size_t i = 0; f->shape >= FIGURE_PATH && i < json_array_size(f->value); i++)
        shift_point(json_array_get(f->value, i), by);
}

/* The inside is by the even-odd rule. */
float figure_distance(const figure *f, point at, bool *is_inside)
{
    float distance = point_length(point_sub(figure_corner(f, 0), at));
    *is_inside = distance < f->radius;
    distance = fminf(distance, fabsf(distance - f->radius));
    for (size_t i = 0; i < figure_edge_count(f); i++) {
        point a = figure_corner(f, i);
        point b = figure_corner(f, i + 1);
        point edge = point_sub(b, a);
        float along = ((at.x - a.x) * edge.x + (at.y - a.y) * edge.y) /
                      fmaxf(edge.x * edge.x + edge.y * edge.y, 1e-12F);
        distance = fminf(distance,
                         point_length(point_sub(point_mul_add(a, edge, clamp(along, 0, 1)), at)));
        if (f->shape != FIGURE_PATH && (a.y > at.y) != (b.y > at.y) &&
            at.x < a.x + edge.x * (at.y - a.y) / edge.y)
            *is_inside = !*is_inside;
    }
    return distance;
}
