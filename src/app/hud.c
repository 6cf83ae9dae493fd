/* Draws the panels: the legend, the status, the bird under the pointer, and the help. */
#include "app/app.h"
#include "app/bird.h"
#include "app/theme.h"
#include "base/compiler.h"

#include <inttypes.h>
#include <math.h>

#define MARGIN 10.0F
#define PADDING 10.0F
#define ROW 18.0F
#define CORNER 7.0F

static float write_text(app *a, point at, font_align align, SDL_Color color, const char *format,
                        ...) MF_PRINTF(5, 6);

static float write_text(app *a, point at, font_align align, SDL_Color color, const char *format,
                        ...)
{
    char text[160];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return font_draw(a->font, &a->screen.canvas, at, align, color, text);
}

static float width_of(app *a, const char *text)
{
    return font_width(a->font, &a->screen.canvas, text);
}

static box panel_of(float width, uint32_t rows)
{
    return (box){0, 0, width + 2 * PADDING, (float)rows * ROW + PADDING};
}

static point row_start(box panel, uint32_t row)
{
    return (point){panel.x + PADDING, panel.y + PADDING / 2 + ((float)row + 0.5F) * ROW};
}

static point row_end(box panel, uint32_t row)
{
    return (point){panel.x + panel.width - PADDING, row_start(panel, row).y};
}

static void draw_legend(app *a)
{
    uint32_t counts[MF_EMOTION_COUNT] = {0};
    for (uint32_t i = 0; i < a->play.pose_count; i++)
        counts[a->play.poses[i].emotion]++;
    char widest[32];
    (void)snprintf(widest, sizeof widest, "distress    %u", a->play.pose_count);

    const float indent = 22;
    box panel = panel_of(indent + width_of(a, widest), MF_EMOTION_COUNT);
    panel.x = panel.y = MARGIN;
    canvas_rounded_box(&a->screen.canvas, panel, CORNER, THEME_PANEL);
    for (uint32_t e = 0; e < MF_EMOTION_COUNT; e++) {
        point at = row_start(panel, e);
        SDL_Color ink = counts[e] ? THEME_TEXT : THEME_DIM;
        bird_draw(&a->screen.canvas, (point){at.x + 6, at.y}, (point){1, 0}, 3.4F,
                  scenery_color(a, 0, (mf_emotion)e));
        write_text(a, (point){at.x + indent, at.y}, FONT_LEFT, ink, "%s",
                   mf_emotion_name((mf_emotion)e));
        write_text(a, row_end(panel, e), FONT_RIGHT, ink, "%u", counts[e]);
    }
}

static void draw_status(app *a)
{
    const play *p = &a->play;
    const char *const names[] = {"predictor", "zone", "view",
                                 play_is_dynamic(p) ? "a click" : "new scores"};
    char values[MF_COUNT_OF(names)][40] = {"", "closed", "none", "never"};
    const char *predictor = play_predictor_name(p, 0);
    bool is_shared = true;
    for (mf_group_id g = 1; g < mf_world_group_count(p->world); g++)
        is_shared = is_shared && strcmp(play_predictor_name(p, g), predictor) == 0;
    (void)snprintf(values[0], sizeof values[0], "%s", is_shared ? predictor : "each group's");
    mf_zone_def zone;
    if (mf_zone_get(p->world, p->zone, &zone, sizeof zone, NULL) == MF_OK && zone.open)
        (void)snprintf(values[1], sizeof values[1], "%s", scenery_zone_name(&zone).text);
    mf_group_def group;
    if (mf_group_get(p->world, 0, &group, sizeof group, NULL) == MF_OK)
        (void)snprintf(values[2], sizeof values[2], "%.0f\xc2\xb0", (double)group.view_angle);
    if (play_is_dynamic(p))
        (void)snprintf(values[3], sizeof values[3], "%s", mf_emotion_name(p->provoked));
    uint64_t period = (uint64_t)p->settings.refresh_ticks;
    if (p->settings.score_mode == MF_SCORES_RANDOM)
        (void)snprintf(values[3], sizeof values[3], "in %.1f s",
                       (double)(period - mf_world_tick(p->world) % period) /
                           (double)p->settings.tick_rate);

    float widest =
        fmaxf(width_of(a, "own emotion"), fmaxf(width_of(a, values[0]), width_of(a, values[1])));
    box panel = panel_of(width_of(a, "new scores") + PADDING + widest, MF_COUNT_OF(names));
    panel.x = a->screen.size.x - MARGIN - panel.width;
    panel.y = MARGIN;
    canvas_rounded_box(&a->screen.canvas, panel, CORNER, THEME_PANEL);
    for (uint32_t row = 0; row < MF_COUNT_OF(names); row++) {
        write_text(a, row_start(panel, row), FONT_LEFT, THEME_DIM, "%s", names[row]);
        write_text(a, row_end(panel, row), FONT_RIGHT, THEME_TEXT, "%s", values[row]);
    }
}

static void draw_scores(app *a, const mf_agent_state *agent)
{
    canvas *c = &a->screen.canvas;
    point at = scenery_place_of(a, agent);
    canvas_ring(c, at, HOVER_POINTS - 2, 1.2F, THEME_DIM);

    char title[MF_MAX_NAME + 16];
    mf_group_def group = {.name = ""};
    mf_group_get(a->play.world, agent->group, &group, sizeof group, NULL);
    (void)snprintf(title, sizeof title, "%s #%u", group.name, agent->id);
    float label = width_of(a, "distress") + PADDING;
    float figure = PADDING + width_of(a, "100");
    float bar = fmaxf(70, width_of(a, title) - figure);
    const char *const notes[][2] = {
        {"cause", agent->cause == MF_CAUSE_NONE ? "" : mf_cause_name(agent->cause)},
        {"role", mf_role_name(agent->role)},
        {"state", mf_state_name(agent->state)}};
    uint32_t rows = MF_SCORE_COUNT + 1;
    box panel =
        panel_of(label + bar + figure, rows + !!*notes[0][1] + !!*notes[1][1] + !!*notes[2][1]);
    float gap = HOVER_POINTS + 6;
    bool fits_right = at.x + gap + panel.width + MARGIN < a->screen.size.x;
    panel.x = fits_right ? at.x + gap : at.x - gap - panel.width;
    panel.y = fmaxf(fminf(at.y - ROW, a->screen.size.y - panel.height - MARGIN), MARGIN);
    canvas_rounded_box(c, panel, CORNER, THEME_POPUP);
    write_text(a, row_start(panel, 0), FONT_LEFT, THEME_TEXT, "%s", title);
    write_text(a, row_end(panel, 0), FONT_RIGHT, scenery_color(a, agent->group, agent->emotion),
               "%s", mf_emotion_name(agent->emotion));
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++) {
        mf_emotion emotion = (mf_emotion)(MF_ANGER + s);
        point row = row_start(panel, s + 1);
        box track = {row.x + label, row.y - 3, bar, 6};
        canvas_rounded_box(c, track, 3, faded(THEME_DIM, 0.2F));
        track.width *= agent->scores[s] / 100;
        if (track.width >= 1)
            canvas_rounded_box(c, track, 3, scenery_color(a, agent->group, emotion));
        write_text(a, row, FONT_LEFT, THEME_DIM, "%s", mf_emotion_name(emotion));
        write_text(a, row_end(panel, s + 1), FONT_RIGHT, THEME_TEXT, "%.0f",
                   (double)agent->scores[s]);
    }
    for (size_t n = 0; n < MF_COUNT_OF(notes); n++) {
        if (!*notes[n][1])
            continue;
        write_text(a, row_start(panel, rows), FONT_LEFT, THEME_DIM, "%s", notes[n][0]);
        write_text(a, row_end(panel, rows++), FONT_RIGHT, THEME_TEXT, "%s", notes[n][1]);
    }
}

static void draw_help(app *a)
{
    uint32_t rows = 0;
    float keys = 0;
    float actions = 0;
    for (; input_help[rows].keys; rows++) {
        keys = fmaxf(keys, width_of(a, input_help[rows].keys) + 2 * PADDING);
        actions = fmaxf(actions, width_of(a, input_help[rows].action));
    }
    box panel = panel_of(keys + actions, rows);
    panel.x = (a->screen.size.x - panel.width) / 2;
    panel.y = (a->screen.size.y - panel.height) / 2;
    canvas_rounded_box(&a->screen.canvas, panel, CORNER, THEME_POPUP);
    for (uint32_t row = 0; row < rows; row++) {
        point at = row_start(panel, row);
        write_text(a, at, FONT_LEFT, THEME_ACCENT, "%s", input_help[row].keys);
        write_text(a, (point){at.x + keys, at.y}, FONT_LEFT, THEME_TEXT, "%s",
                   input_help[row].action);
    }
}

/* As many hints as fit, the first of them being the way to all the others. */
static void draw_hints(app *a)
{
    bool is_dynamic = play_is_dynamic(&a->play);
    const key_help hints[] = {{"H", "help"},
                              is_dynamic ? (key_help){"Click", "a stimulus"}
                                         : (key_help){"Drag", "the zone"},
                              {is_dynamic ? "1-4" : "0-4", "its emotion"},
                              {"S N E", "predictor"},
                              {"+ -", "birds"},
                              {"Space", "pause"},
                              {"R", "restart"}};
    const float inner = 6;
    const float between = 20;
    uint32_t count = 0;
    float width = -between;
    for (; count < MF_COUNT_OF(hints); count++) {
        float more =
            between + width_of(a, hints[count].keys) + inner + width_of(a, hints[count].action);
        if (width + more > a->screen.size.x - 2 * (MARGIN + PADDING))
            break;
        width += more;
    }
    box panel = panel_of(width, 1);
    panel.x = (a->screen.size.x - panel.width) / 2;
    panel.y = a->screen.size.y - MARGIN - panel.height;
    canvas_rounded_box(&a->screen.canvas, panel, CORNER, THEME_PANEL);
    point at = row_start(panel, 0);
    for (uint32_t i = 0; i < count; i++) {
        at.x += write_text(a, at, FONT_LEFT, THEME_ACCENT, "%s", hints[i].keys) + inner;
        at.x += write_text(a, at, FONT_LEFT, THEME_DIM, "%s", hints[i].action) + between;
    }
}

static void draw_banner(app *a, float y, const char *text)
{
    box panel = panel_of(width_of(a, text), 1);
    panel.x = fmaxf((a->screen.size.x - panel.width) / 2, 0);
    panel.y = y;
    canvas_rounded_box(&a->screen.canvas, panel, CORNER, THEME_PANEL);
    write_text(a, row_start(panel, 0), FONT_LEFT, THEME_ACCENT, "%s", text);
}

void hud_draw(app *a)
{
    draw_legend(a);
    draw_status(a);
    draw_hints(a);
    float above_hints = a->screen.size.y - 2 * (MARGIN + ROW + PADDING);
    if (a->trouble.status != MF_OK) {
        draw_banner(a, above_hints, a->trouble.message);
    } else if (a->play.paused) {
        char text[48];
        (void)snprintf(text, sizeof text, "paused at tick %" PRIu64, mf_world_tick(a->play.world));
        draw_banner(a, above_hints, text);
    }
    const mf_agent_state *pointed = a->held == GRIP_NONE ? scenery_agent_under_pointer(a) : NULL;
    if (pointed)
        draw_scores(a, pointed);
    if (a->shows_help)
        draw_help(a);
    canvas_flush(&a->screen.canvas);
}
