/* Reads, formats and changes the value of a property. */
#include "app/workbench/model/properties.h"

#include "app/workbench/model/defaults.h"
#include "app/workbench/model/dependent_keys.h"
#include "app/workbench/model/grammar.h"
#include "app/workbench/model/references.h"
#include "app/workbench/model/scene_json.h"

#include <stdlib.h>
#include <string.h>

#define SHOWN_RANGE 360.0 /* a wider range is no guide to the usual values */

static const char *const swatches[] = {"#f5f6fa", "#f0414b", "#ffb060", "#fade8c", "#50d070",
                                       "#7fe8e0", "#4a90ff", "#c080ff", "#a0703c"};

static const char *score_name(const document *d, int score)
{
    return sim_emotion_name(d->sim, mf_emotion_of_score((uint32_t)score));
}

static json_t *whole_value(const document *d, const json_pointer *at)
{
    json_pointer parent = pointer_parent(at);
    json_t *holder =
        full_form(pointer_last_step(&parent).text, pointer_get(document_tree(d), &parent));
    json_t *given = json_deep_copy(json_object_get(holder, pointer_last_step(at).text));
    json_decref(holder);
    return given && !json_is_null(given) ? given : default_value(d, at);
}

/* A score that the scene leaves out of a list or an object has the value that the world gave it. */
static json_t *score_value(const document *d, const property *p, int score)
{
    json_t *all = whole_value(d, &p->at);
    json_t *usual = default_value(d, &p->at);
    json_t *one = json_is_object(all) ? json_object_get(all, score_name(d, score))
                                      : json_array_get(all, (size_t)score);
    if (!one && all && grammar_setting(p->rule)->minimum >= 0)
        one = json_array_get(usual, (size_t)score);
    json_t *value = all ? json_of_number(json_number_value(one)) : NULL;
    json_decref(usual);
    json_decref(all);
    return value;
}

json_t *property_value(const document *d, const property *p)
{
    if (p->is_key)
        return json_string(pointer_last_step(&p->at).text);
    if (pointer_depth(&p->at) == 3 && pointer_step_is(&p->at, 2, "name") && !p->is_given &&
        !pointer_step_is(&p->at, 0, "obstacles") && !pointer_step_is(&p->at, 0, "areas"))
        return json_string(
            grammar_name_of(d->root, pointer_step(&p->at, 0).text, pointer_index(&p->at, 1)).text);
    return p->score == NO_SCORE ? whole_value(d, &p->at) : score_value(d, p, p->score);
}

fixed_string property_name(const document *d, const property *p)
{
    if (p->is_key || p->score != NO_SCORE)
        return formatted("%s", p->is_key ? "name" : score_name(d, p->score));
    json_pointer parent = pointer_parent(&p->at);
    fixed_string name = formatted("%s", pointer_last_step(&p->at).text);
    for (char *c = name.text;
         !json_object_get(grammar_at(&parent), "x-keys") && (c = strchr(c, '_'));)
        *c = ' ';
    return name;
}

/* NOLINTNEXTLINE(misc-no-recursion): only a list of one name */
fixed_string property_format(const json_t *value)
{
    if (json_array_size(value) == 1 && json_is_string(json_array_get(value, 0)))
        return property_format(json_array_get(value, 0));
    if (json_is_string(value) || !value)
        return formatted("%s", value ? json_string_value(value) : "");
    char *json = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    int brackets = json_is_array(value) || json_is_object(value);
    fixed_string text =
        formatted("%.*s", json ? (int)strlen(json) - 2 * brackets : 0, json ? json + brackets : "");
    free(json);
    return text;
}

/* Reads numbers with commas, semicolons or spaces between them. Returns NULL for any other text. */
static json_t *parse_numbers(const char *text, bool wants_list)
{
    json_t *list = json_array();
    for (char *end = NULL; *text; text = end + strspn(end, ",; ")) {
        double number = strtod(text, &end);
        if (end == text || !isfinite(number) || fabs(number) >= 0x1p53) {
            json_decref(list);
            return NULL;
        }
        json_array_append_new(list, number == floor(number) ? json_integer((json_int_t)number)
                                                            : json_real(number));
    }
    json_t *value =
        json_incref(wants_list || json_array_size(list) > 1 ? list : json_array_get(list, 0));
    json_decref(list);
    return value;
}

static json_t *parse_names(const char *text)
{
    json_t *names = json_array();
    for (size_t length = 0; *(text += strspn(text, ", ")); text += length) {
        for (length = strcspn(text, ","); text[length - 1] == ' ';)
            length--;
        json_array_append_new(names, json_stringn(text, length));
    }
    return names;
}

/* A text that is none of the forms stays a text, which the scene then refuses with its reason. */
json_t *property_parse(const property *p, const char *text)
{
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    if (length == 0)
        return NULL;
    if (p->kind == PROPERTY_NAMES && *text != '"' && strchr(text, ','))
        return parse_names(text);
    bool is_list = grammar_allows(p->rule, "array") && p->score == NO_SCORE;
    if (p->is_key || strcmp(grammar_text(p->rule, "type"), "string") == 0 ||
        (p->kind == PROPERTY_NAMES && *text != '"'))
        return json_stringn(text, length);
    json_t *value = parse_numbers(text, is_list && !grammar_allows(p->rule, "number"));
    if (!value && is_list && (!grammar_allows(p->rule, "boolean") || !strchr("tf", *text))) {
        value = json_loads(formatted("[%s]", text).text, 0, NULL);
        /* The user may have typed the outer brackets too. */
        if (json_array_size(value) == 1 && *text == '[' &&
            !grammar_allows(grammar_of_items(p->rule), "array")) {
            json_decref(value);
            value = NULL;
        }
    }
    value = value ? value : json_loads(text, JSON_DECODE_ANY, NULL);
    value = value ? value : json_loads(formatted("{%s}", text).text, 0, NULL);
    return value ? value : json_stringn(text, length);
}

json_t *property_choices(const document *d, const property *p)
{
    const mf_setting *s = grammar_setting(p->rule);
    json_t *choices = json_object_get(p->rule, "x-path") ? usual_paths(d) : json_array();
    for (size_t i = 0; s && s->choices && s->choices[i]; i++)
        json_array_append_new(choices, json_string(s->choices[i]));
    for (size_t i = 0; s && s->type == MF_SETTING_COLOR && i < MF_COUNT_OF(swatches); i++)
        json_array_append_new(choices, json_string(swatches[i]));
    json_t *more = s && s->type == MF_SETTING_LAYERS
                       ? json_pack("[ss]", "true", "false")
                       : grammar_names(document_tree(d), grammar_text(p->rule, "x-names"));
    json_array_extend(more, json_object_get(p->rule, "enum"));
    json_array_extend(more, json_object_get(p->rule, "examples"));
    for (size_t i = 0; i < json_array_size(more); i++)
        if (json_is_string(json_array_get(more, i)))
            json_array_append(choices, json_array_get(more, i));
    json_decref(more);
    return choices;
}

json_t *property_toggle_name(const document *d, const property *p, const char *name)
{
    json_t *names = property_value(d, p);
    names = json_is_array(names) ? names : json_pack("[o*]", names);
    size_t i = 0;
    while (i < json_array_size(names) &&
           strcmp(property_format(json_array_get(names, i)).text, name) != 0)
        i++;
    (void)(i < json_array_size(names) ? json_array_remove(names, i)
                                      : json_array_append_new(names, json_string(name)));
    if (json_array_size(names) > 0)
        return names;
    json_decref(names);
    return NULL;
}

static double limit_of(const property *p, const char *keyword, double otherwise)
{
    const json_t *rule = p->score == NO_SCORE ? p->rule : grammar_of_items(p->rule);
    const json_t *limit = json_object_get(rule, keyword);
    return limit ? json_number_value(limit) : otherwise;
}

double property_slide(const document *d, const property *p, double start, float points)
{
    double low = limit_of(p, "minimum", -1e9);
    double high = limit_of(p, "maximum", 1e9);
    json_t *usual = p->score == NO_SCORE ? default_value(d, &p->at) : json_integer(100);
    double size = json_number_value(usual) > 0 ? json_number_value(usual) : fmin(high, 10);
    json_decref(usual);
    size = low < -SHOWN_RANGE ? fmax(size, 100) : size;
    double step = pow(10, floor(log10(fmax(size, fabs(start)) / 30)));
    step = grammar_allows(p->rule, "integer") ? fmax(step, 1) : step;
    return fmin(fmax(round(start / step + (double)points) * step, low), high) + 0;
}

float property_fraction(const property *p, double value)
{
    double low = limit_of(p, "minimum", 0);
    double range = limit_of(p, "maximum", HUGE_VAL) - low;
    return range <= SHOWN_RANGE ? (float)((value - low) / range) : 0;
}

/* A row of one score changes the whole key. With own emotions, that is written by name. */
static json_t *with_other_scores(const document *d, const property *p, json_t *value)
{
    if (p->score == NO_SCORE || !value)
        return value;
    int count = (int)mf_world_score_count(d->sim->world);
    json_t *all = count > MF_SCORE_COUNT ? json_object() : json_array();
    for (int score = 0; score < count; score++) {
        json_t *one = score == p->score ? value : score_value(d, p, score);
        one = one ? one : json_integer(0);
        (void)(json_is_array(all) ? json_array_append_new(all, one)
                                  : json_object_set_new(all, score_name(d, score), one));
    }
    return all;
}

static mf_status set_in_world(document *d, const property *p, json_t *value, mf_error *error)
{
    char *text = value ? json_dumps(value, JSON_ENCODE_ANY) : NULL;
    json_decref(value);
    mf_status status = sim_require_live(d->sim, error);
    if (status == MF_OK)
        status = mf_world_set_setting_text(d->sim->world, setting_path(d, &p->at).text,
                                           text ? text : "null", error);
    free(text);
    return sim_note_change(d->sim, status);
}

void property_preview(document *d, const property *p, json_t *value)
{
    (void)set_in_world(d, p, with_other_scores(d, p, value), NULL);
}

static mf_status rename_emotion(document *d, const property *p, json_t *name, selection *s,
                                mf_error *error)
{
    json_pointer list = pointer_parent(&p->at);
    json_pointer renamed = pointer_to_key(&list, property_format(name).text);
    json_decref(name);
    edit e = edit_begin(d, error);
    if (!pointer_equals(&renamed, &p->at) && pointer_get(e.root, &renamed))
        EDIT_FAIL(&e, "another emotion has that name");
    references_rename(&e, "emotions", pointer_last_step(&p->at).text,
                      pointer_last_step(&renamed).text);
    MF_TRY(edit_commit(&e));
    selection_set(s, &renamed);
    return MF_OK;
}

mf_status property_commit(document *d, const property *p, json_t *value, selection *s,
                          json_pointer *needed, mf_error *error)
{
    *needed = (json_pointer){""};
    if (p->is_key)
        return rename_emotion(d, p, value, s, error);
    value = with_other_scores(d, p, value);
    if (!d->root)
        return set_in_world(d, p, value, error);
    edit e = edit_begin(d, error);
    json_pointer item = selection_last(s);
    bool is_shared = pointer_is_within(&p->at, &item) && p->shape == FIGURE_NONE &&
                     strcmp(pointer_last_step(&p->at).text, "name") != 0;
    for (size_t i = 0; is_shared && i + 1 < s->count; i++) {
        json_pointer other;
        (void)snprintf(other.text, sizeof other.text, "%.319s%.319s", s->at[i].text,
                       p->at.text + strlen(item.text));
        if (grammar_at(&s->at[i]) == grammar_at(&item))
            edit_set(&e, &other, json_deep_copy(value));
    }
    json_pointer made_up = edit_set(&e, &p->at, value);
    MF_TRY(edit_commit(&e));
    *needed = made_up;
    return MF_OK;
}

mf_status property_add_part(document *d, const property *p, mf_error *error)
{
    edit e = edit_begin(d, error);
    edit_set(&e, &p->at, first_value_of(&e, &p->at));
    return edit_commit(&e);
}

mf_status document_set(document *d, const json_pointer *at, json_t *value, mf_error *error)
{
    edit e = edit_begin(d, error);
    edit_set(&e, at, value);
    return edit_commit(&e);
}

mf_status document_set_file(document *d, const json_pointer *at, const char *path, mf_error *error)
{
    edit e = edit_begin(d, error);
    edit_set_file(&e, at, path);
    return edit_commit(&e);
}
