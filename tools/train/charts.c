/* Draws each chart of the report from rectangles, lines and labels. */
#include "train/charts.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#define INK "#1f5fae"
#define WRONG "#c8372d"
#define PAPER "#d9820b"
#define RULE "#d9dde3"

const char *chart_color(mf_emotion label)
{
    static const char *const colors[] = {[MF_ANGER] = "#d9453c",
                                         [MF_DISTRESS] = "#8a5a2b",
                                         [MF_FEAR] = "#58b868",
                                         [MF_JOY] = "#3f7fe0",
                                         [MF_UNDETERMINED] = "#e4e6ea"};
    return colors[label];
}

static const char *class_name(uint32_t index)
{
    return mf_emotion_name((mf_emotion)(MF_ANGER + index));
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

void chart_confusion(const result *r, mf_text *page)
{
    const double left = 92;
    const double top = 20;
    const double width = 54;
    const double height = 26;
    double right = left + MF_CLASS_COUNT * width;
    double bottom = top + MF_CLASS_COUNT * height;
    begin(page, right + 56, bottom + 24, "Confusion matrix");
    label(page, right + 28, top / 2, "c d", "recall %%");
    label(page, left - 6, bottom + 12, "r d", "precision %%");
    for (uint32_t truth = 0; truth < MF_CLASS_COUNT; truth++) {
        double y = top + truth * height;
        double middle = left + (truth + 0.5) * width;
        label(page, left - 6, y + height / 2, "r", "%s", class_name(truth));
        label(page, middle, top / 2, "c", "%s",
              truth + MF_ANGER == MF_UNDETERMINED ? "undet." : class_name(truth));
        percent(page, right + 28, y + height / 2, "c", cv_recall(r, truth));
        percent(page, middle, bottom + 12, "c", cv_precision(r, truth));

        double total = 0;
        for (uint32_t answer = 0; answer < MF_CLASS_COUNT; answer++)
            total += r->confusion[truth][answer];
        for (uint32_t answer = 0; answer < MF_CLASS_COUNT; answer++) {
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

/* Draws one SVG path per class, made of the horizontal runs of cells with that answer. */
void chart_regions(const result *r, uint32_t slice_index, mf_text *page)
{
    mf_text_print(page,
                  "<svg viewBox='0 0 %d %d' width='102' shape-rendering='crispEdges' role='img' "
                  "aria-label='Decision regions'>",
                  CV_SLICE_STEPS, CV_SLICE_STEPS);
    for (mf_emotion answer = MF_ANGER; answer <= MF_UNDETERMINED; answer++) {
        mf_text_print(page, "<path fill='%s' d='", chart_color(answer));
        for (int up = 0; up < CV_SLICE_STEPS; up++) {
            const uint8_t *row = r->regions[slice_index][up];
            for (int first = 0, last = 0; first < CV_SLICE_STEPS; first = last) {
                while (last < CV_SLICE_STEPS && row[last] == row[first])
                    last++;
                if (row[first] == answer)
                    mf_text_print(page, "M%d %dH%dv1H%dz", first, CV_SLICE_STEPS - 1 - up, last,
                                  first);
            }
        }
        mf_text_print(page, "'/>");
    }
    end(page);
}
