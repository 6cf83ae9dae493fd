/* Draws each chart of the report from rectangles, lines and labels. */
#include "train/charts.h"

#include "base/names.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#define INK "#1f5fae"
#define WRONG "#c8372d"
#define PAPER "#d9820b"
#define RULE "#d9dde3"

/* A map shows at most about this many rows. */
#define MAX_DOTS 400U

void chart_write_escaped(mf_text *page, const char *text)
{
    for (; *text; text++) {
        if (*text == '<' || *text == '>' || *text == '&' || *text == '"' || *text == '\'')
            mf_text_print(page, "&#%d;", *text);
        else
            mf_text_append(page, text, 1);
    }
}

const char *chart_color(const mf_signature *signature, uint32_t index)
{
    static const char *const built_in[] = {"#b8bec8", "#d9453c", "#8a5a2b",
                                           "#58b868", "#3f7fe0", "#e4e6ea"};
    static const char *const own[] = {"#e8b81c", "#b04fe0", "#22bdb8", "#f06fb0",
                                      "#f08a24", "#9cc430", "#7a7af0", "#12806f",
                                      "#e0a880", "#a0245f", "#7fb8e6", "#767f40"};
    uint32_t own_before = 0;
    const char *color = NULL;
    for (uint32_t c = 0; c <= index; c++) {
        color = mf_means_calm(signature->classes[c]) ? built_in[MF_NATURE] : NULL;
        for (mf_emotion e = MF_ANGER; e <= MF_UNDETERMINED; e++)
            color =
                mf_is_same_name(signature->classes[c], mf_emotion_name(e)) ? built_in[e] : color;
        color = color ? color : own[own_before++ % MF_COUNT_OF(own)];
    }
    return color;
}

static void begin(mf_text *page, double width, double height, const char *title)
{
    mf_text_print(page, "<svg viewBox='0 0 %g %g' width='%g' role='img' aria-label='%s'>", width,
                  height, width, title);
}

static void end(mf_text *page)
{
    mf_text_print(page, "</svg>\n");
}

/* `style` lists the page's CSS classes: l, r or c to align, w for white, and d for dim. */
static void label(mf_text *page, double x, double y, const char *style, const char *format, ...)
    MF_PRINTF(5, 6);

static void label(mf_text *page, double x, double y, const char *style, const char *format, ...)
{
    char text[96];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    mf_text_print(page, "<text x='%.1f' y='%.1f' class='%s'>%s</text>", x, y + 4, style, text);
}

/* Labels with a user's name, which is cut short after `most` characters. */
static void name_label(mf_text *page, double x, double y, const char *style, const char *name,
                       size_t most)
{
    size_t length = 0;
    for (size_t characters = 0;
         name[length] && (characters += (name[length] & 0xc0) != 0x80) <= most;)
        length++;
    char shown[MF_MAX_NAME + 2];
    (void)snprintf(shown, sizeof shown, "%.*s%s", (int)length, name, name[length] ? "." : "");
    mf_text_print(page, "<text x='%.1f' y='%.1f' class='%s'>", x, y + 4, style);
    chart_write_escaped(page, shown);
    mf_text_print(page, "</text>");
}

static void line(mf_text *page, double x1, double y1, double x2, double y2)
{
    mf_text_print(page, "<path d='M%.1f %.1fL%.1f %.1f' stroke='" RULE "'/>", x1, y1, x2, y2);
}

static void cell(mf_text *page, double x, double y, double width, double height, const char *color,
                 double opacity)
{
    mf_text_print(page, "<rect x='%g' y='%g' width='%g' height='%g' fill='%s' opacity='%.2f'/>", x,
                  y, width - 1, height - 1, color, opacity);
}

static void percent(mf_text *page, double x, double y, const char *style, double share)
{
    if (isnan(share))
        label(page, x, y, "c d", "-");
    else /* Only a perfect result is shown as 100. */
        label(page, x, y, style, "%.1f", share < 1 ? fmin(100 * share, 99.9) : 100);
}

void chart_accuracy(const cross_validation *cv, mf_text *page)
{
    const double left = 190;
    const double width = 540;
    const double row = 26;
    double lowest = 0.99;
    for (uint32_t i = 0; i < cv->result_count * cv->folds; i++)
        lowest = fmin(lowest, cv_fold_accuracy(cv, &cv->results[i / cv->folds], i % cv->folds));
    int step = lowest < 0.6 ? 10 : 5;
    int first = (int)(lowest * 100) / step * step;
    double scale = width / (100 - first);
    double bottom = row * cv->result_count + 6;

    begin(page, left + width + 24, bottom + 22, "Accuracy of each fold");
    for (int tick = first; tick <= 100; tick += step) {
        line(page, left + (tick - first) * scale, 0, left + (tick - first) * scale, bottom);
        label(page, left + (tick - first) * scale, bottom + 11, "c d", "%d%%", tick);
    }
    for (uint32_t c = 0; c < cv->result_count; c++) {
        const result *r = &cv->results[c];
        double y = row * (c + 0.5) + 3;
        double papers = cv->table ? 0 : r->candidate->papers_accuracy;
        label(page, left - 14, y, "r", "%s", r->candidate->name);
        line(page, left, y, left + width, y);
        if (papers > 0)
            mf_text_print(page, "<path d='M%.1f %.1fv20' stroke='" PAPER "' stroke-width='3'/>",
                          left + (100 * papers - first) * scale, y - 10);
        for (uint32_t fold = 0; fold < cv->folds; fold++)
            mf_text_print(page, "<circle cx='%.1f' cy='%.1f' r='5' fill='" INK "' opacity='.55'/>",
                          left + (100 * cv_fold_accuracy(cv, r, fold) - first) * scale, y);
    }
    end(page);
}

void chart_confusion(const cross_validation *cv, const result *r, mf_text *page)
{
    uint32_t classes = cv->signature->class_count;
    const double left = 92;
    const double top = 20;
    const double width = 54;
    const double height = 26;
    double right = left + classes * width;
    double bottom = top + classes * height;
    begin(page, right + 56, bottom + 24, "Confusion matrix");
    label(page, right + 28, top / 2, "c d", "recall %%");
    label(page, left - 6, bottom + 12, "r d", "precision %%");
    for (uint32_t truth = 0; truth < classes; truth++) {
        double y = top + truth * height;
        double middle = left + (truth + 0.5) * width;
        name_label(page, left - 6, y + height / 2, "r", cv->signature->classes[truth], 13);
        name_label(page, middle, top / 2, "c", cv->signature->classes[truth], 8);
        percent(page, right + 28, y + height / 2, "c", cv_recall(r, truth));
        percent(page, middle, bottom + 12, "c", cv_precision(r, truth));

        double total = 0;
        for (uint32_t answer = 0; answer < classes; answer++)
            total += r->confusion[truth][answer];
        for (uint32_t answer = 0; answer < classes; answer++) {
            uint32_t count = r->confusion[truth][answer];
            double depth = count ? 0.15 + 0.85 * count / total : 0.04;
            const char *ink = depth > 0.6 ? "c w" : "c";
            cell(page, left + answer * width, y, width, height,
                 answer == truth || !count ? INK : WRONG, depth);
            label(page, left + (answer + 0.5) * width, y + height / 2, count ? ink : "c d", "%u",
                  count);
        }
    }
    end(page);
}

void chart_tuning(const cross_validation *cv, mf_text *page)
{
    const double left = 70;
    const double top = 40;
    const double width = 78;
    const double height = 28;
    const mf_tuning *axes = cv_axes(cv);
    double lowest = 1;
    double highest = 0;
    for (uint32_t i = 0; i < MF_TUNING_COSTS * MF_TUNING_GAMMAS; i++) {
        double accuracy = cv_grid_accuracy(cv, i / MF_TUNING_GAMMAS, i % MF_TUNING_GAMMAS);
        lowest = fmin(lowest, accuracy);
        highest = fmax(highest, accuracy);
    }

    begin(page, left + MF_TUNING_GAMMAS * width + 2, top + MF_TUNING_COSTS * height + 2,
          "Accuracy by C and gamma");
    label(page, left + MF_TUNING_GAMMAS * width / 2, 9, "c d", "gamma");
    label(page, 0, top + MF_TUNING_COSTS * height / 2, "l d", "C");
    for (uint32_t g = 0; g < MF_TUNING_GAMMAS; g++)
        label(page, left + (g + 0.5) * width, top - 12, "c", "%.3g", axes->gammas[g]);
    for (uint32_t c = 0; c < MF_TUNING_COSTS; c++) {
        double y = top + c * height;
        label(page, left - 8, y + height / 2, "r", "%g", axes->costs[c]);
        for (uint32_t g = 0; g < MF_TUNING_GAMMAS; g++) {
            /* The steep curve spreads the colors over the best few points, where the choice is. */
            double accuracy = cv_grid_accuracy(cv, c, g);
            double depth = 0.05 + 0.95 * pow(fmax((accuracy - lowest) / (highest - lowest), 0), 5);
            cell(page, left + g * width, y, width, height, INK, depth);
            percent(page, left + (g + 0.5) * width, y + height / 2, depth > 0.6 ? "c w" : "c",
                    accuracy);
        }
    }
    for (uint32_t fold = 0; fold < cv->folds; fold++) {
        const mf_tuning *t = &cv_tuned(cv)->trials[fold].tuning;
        for (uint32_t i = 0; i < t->costs_tried * MF_TUNING_GAMMAS; i++) {
            uint32_t c = i / MF_TUNING_GAMMAS;
            uint32_t g = i % MF_TUNING_GAMMAS;
            if (t->costs[c] == t->cost && t->gammas[g] == t->gamma)
                mf_text_print(page,
                              "<rect x='%g' y='%g' width='%g' height='%g' fill='none' "
                              "stroke='#111' stroke-width='2'/>",
                              left + g * width, top + c * height, width - 1, height - 1);
        }
    }
    end(page);
}

static double decades(double error)
{
    return log10(fmin(fmax(error, 1e-9), 1));
}

void chart_learning(const cross_validation *cv, const result *r, mf_text *page)
{
    const double left = 56;
    const double top = 10;
    const double width = 340;
    const double height = 190;
    double floor_decade = -1;
    double last_epoch = 0;
    for (uint32_t fold = 0; fold < cv->folds; fold++) {
        const curve *c = &r->trials[fold].learning;
        for (uint32_t i = 0; i < c->count; i++) {
            floor_decade = fmin(floor_decade, floor(decades(c->errors[i])));
            last_epoch = fmax(last_epoch, c->epochs[i]);
        }
    }
    if (last_epoch == 0)
        return;
    last_epoch = 100 * ceil(last_epoch / 100);

    mf_text_print(page, "<figure><figcaption>%s</figcaption>", r->candidate->name);
    begin(page, left + width + 22, top + height + 40, "Learning curves");
    for (int decade = 0; decade >= floor_decade; decade--) {
        double y = top + height * decade / floor_decade;
        line(page, left, y, left + width, y);
        label(page, left - 6, y, "r d", "%g", pow(10, decade));
    }
    for (int fifth = 0; fifth <= 5; fifth++)
        label(page, left + width * fifth / 5, top + height + 12, "c d", "%g",
              last_epoch * fifth / 5);
    label(page, left + width / 2, top + height + 30, "c d", "epoch");
    for (uint32_t fold = 0; fold < cv->folds; fold++) {
        const curve *c = &r->trials[fold].learning;
        mf_text_print(page, "<polyline fill='none' stroke='" INK "' opacity='.7' points='");
        for (uint32_t i = 0; i < c->count; i++)
            mf_text_print(page, "%.1f,%.1f ", left + width * c->epochs[i] / last_epoch,
                          top + height * decades(c->errors[i]) / floor_decade);
        mf_text_print(page, "'/>");
    }
    end(page);
    mf_text_print(page, "</figure>\n");
}

/* Draws one SVG path per class, made of the horizontal runs of cells with that answer. A cell is
 * one unit. */
static void draw_regions(const cross_validation *cv, const result *r, uint32_t slice_index,
                         mf_text *page)
{
    for (uint32_t c = 0; c < cv->signature->class_count; c++) {
        mf_text_print(page, "<path fill='%s' d='", chart_color(cv->signature, c));
        for (int up = 0; up < CV_SLICE_STEPS; up++) {
            const uint8_t *row = r->regions[slice_index][up];
            for (int first = 0, last = 0; first < CV_SLICE_STEPS; first = last) {
                while (last < CV_SLICE_STEPS && row[last] == row[first])
                    last++;
                if (row[first] == c + 1)
                    mf_text_print(page, "M%d %dH%dv1H%dz", first, CV_SLICE_STEPS - 1 - up, last,
                                  first);
            }
        }
        mf_text_print(page, "'/>");
    }
}

void chart_regions(const cross_validation *cv, const result *r, uint32_t slice_index, mf_text *page)
{
    mf_text_print(page,
                  "<svg viewBox='0 0 %d %d' width='102' shape-rendering='crispEdges' role='img' "
                  "aria-label='Decision regions'>",
                  CV_SLICE_STEPS, CV_SLICE_STEPS);
    draw_regions(cv, r, slice_index, page);
    end(page);
}

/* Returns how far along its axis a value is, from 0 to 1. */
static double share_of_axis(const cross_validation *cv, uint32_t input, double value)
{
    double low = 0;
    double high = 0;
    cv_axis(cv, input, &low, &high);
    return high > low ? (value - low) / (high - low) : 0.5;
}

/* A row is the fainter, the farther its other inputs are from those of the slice. */
static void draw_taught_rows(const cross_validation *cv, const slice *at, mf_text *page)
{
    const mf_dataset *taught = cv->training[0];
    for (uint32_t row = 0; row < mf_dataset_count(taught);
         row += mf_dataset_count(taught) / MAX_DOTS + 1) {
        const mf_example *example = mf_dataset_at(taught, row);
        double apart = 0;
        for (uint32_t i = 0; i < cv->signature->input_count; i++)
            if (i != at->across && i != at->up)
                apart = fmax(apart, fabs(share_of_axis(cv, i, example->inputs[i]) -
                                         share_of_axis(cv, i, at->inputs[i])));
        double up = at->up == at->across ? 0.5 : share_of_axis(cv, at->up, example->inputs[at->up]);
        mf_text_print(page, "<circle cx='%.2f' cy='%.2f' r='.7' fill='%s' opacity='%.2f'/>",
                      0.5 + (CV_SLICE_STEPS - 1) *
                                share_of_axis(cv, at->across, example->inputs[at->across]),
                      0.5 + (CV_SLICE_STEPS - 1) * (1 - up),
                      chart_color(cv->signature, example->label - 1), fmax(1 - 1.6 * apart, 0.25));
    }
}

void chart_map(const cross_validation *cv, const result *r, uint32_t slice_index, mf_text *page)
{
    const double left = 64;
    const double top = 22;
    const double side = 5 * CV_SLICE_STEPS;
    const slice *at = &cv->slices[slice_index];
    begin(page, left + side + 28, top + side + 40, "Decision map");
    mf_text_print(
        page,
        "<g transform='translate(%g %g) scale(5)'><g opacity='.4' shape-rendering='crispEdges'>",
        left, top);
    draw_regions(cv, r, slice_index, page);
    mf_text_print(page, "</g><g stroke='#1c2128' stroke-width='.15'>");
    draw_taught_rows(cv, at, page);
    mf_text_print(page, "</g></g>");
    double low = 0;
    double high = 0;
    cv_axis(cv, at->across, &low, &high);
    for (int half = 0; half <= 2; half++)
        label(page, left + side * half / 2, top + side + 11, "c d", "%.5g",
              low + (high - low) * half / 2);
    name_label(page, left + side / 2, top + side + 28, "c", cv->signature->inputs[at->across], 40);
    cv_axis(cv, at->up, &low, &high);
    for (int half = 0; at->up != at->across && half <= 2; half++)
        label(page, left - 6, top + side - side * half / 2, "r d", "%.5g",
              low + (high - low) * half / 2);
    if (at->up != at->across)
        name_label(page, left - 30, 7, "l", cv->signature->inputs[at->up], 40);
    end(page);
}
