/* Panels, text, buttons and sliders. Each is drawn anew in every frame, and leaves a target that
 * the pointer can press until the next. */
#ifndef MF_APP_GUI_WIDGETS_H
#define MF_APP_GUI_WIDGETS_H

#include "app/gui/font.h"
#include "base/compiler.h"

#define UI_MARGIN 10.0F
#define UI_PADDING 10.0F
#define UI_ROW 18.0F
#define UI_MAX_TARGETS 256

typedef struct ui_event {
    int argument;
    float fraction;         /* of the target's width */
    bool is_first, is_last; /* of a drag; a click is both */
} ui_event;

typedef mf_status ui_handler(void *context, ui_event touch, mf_error *error);

typedef struct ui_target {
    box area;
    ui_handler *handler; /* NULL for a panel, which only keeps a press from the world */
    int argument;
    bool drags;
} ui_target;

typedef struct ui {
    canvas *canvas;
    font *font;
    void *context; /* of the actions */
    point pointer;
    int count;
    ui_target targets[UI_MAX_TARGETS];
    ui_target held; /* its action is NULL if none is */
} ui;

static inline bool box_contains(box area, point at)
{
    return at.x >= area.x && at.y >= area.y && at.x < area.x + area.width &&
           at.y < area.y + area.height;
}

/* The size of a panel with rows of this width, and where those lie in one. */
box ui_size_for(float width, uint32_t rows);
box ui_row(box panel, uint32_t row);

box ui_centered(box size, point window_size);

/* The part of a box from one share of its width to another. */
box ui_part(box area, float from, float to);

/* A press goes through the first, and stops at the second. */
void ui_background(const ui *u, box area, SDL_Color color);
void ui_panel(ui *u, box area, SDL_Color color);
float ui_width(const ui *u, const char *text);

/* Where the character before a byte of UTF-8 starts. */
size_t ui_character_before(const char *text, size_t at);

/* A line in a box, cut short with an ellipsis if need be. Returns its width. */
float ui_text(const ui *u, box area, font_align align, SDL_Color color, const char *format, ...)
    MF_PRINTF(5, 6);

/* A name on the left of a row, and its value on the right. */
void ui_pair(const ui *u, box row, const char *name, SDL_Color color, const char *value);

/* Wraps text into at most so many rows from `row` down, and returns how many it takes. With a clear
 * color it only counts them. */
uint32_t ui_paragraph(const ui *u, box row, uint32_t limit, SDL_Color color, const char *text);

void ui_bar(const ui *u, box area, float fraction, SDL_Color color);
void ui_add_target(ui *u, ui_target target);
void ui_button(ui *u, box area, const char *label, bool is_on, ui_handler *handler, int argument);
void ui_slider(ui *u, box area, float fraction, ui_handler *handler, int argument);

/* What is under the pointer, or NULL. */
const ui_target *ui_find(const ui *u);

mf_status ui_press(ui *u, mf_error *error);
mf_status ui_drag(ui *u, bool is_last, mf_error *error);

#endif
