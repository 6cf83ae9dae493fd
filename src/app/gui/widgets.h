/* An immediate-mode user interface: panels, text, buttons and sliders. Every frame draws them anew,
 * and each leaves a target behind, which the pointer can press until the next frame. */
#ifndef MF_APP_GUI_WIDGETS_H
#define MF_APP_GUI_WIDGETS_H

#include "app/gui/fixed_string.h"
#include "app/gui/font.h"
#include "app/gui/theme.h"

#define UI_MARGIN 10.0F
#define UI_PADDING 10.0F
#define UI_ROW 18.0F
#define UI_BAR 28.0F /* the height of a row of buttons */
#define UI_MAX_TARGETS 256

/* A click on a widget, or one step of a drag. */
typedef struct ui_event {
    void *context; /* the state of the widget's panel, as it was given to ui_panel */
    int argument;
    float fraction;         /* where the pointer is along a slider, from 0 to 1 */
    bool is_first, is_last; /* a click is both the first and the last step */
    mf_error *error;
} ui_event;

typedef mf_status ui_handler(ui_event e);

/* A target with neither a handler nor a command only keeps a press from reaching the world. */
typedef struct ui_target {
    box area;
    ui_handler *handler;
    int argument;
    bool drags;
    const char *command; /* the name of a command, which the owner of the ui runs on a click */
    void *context;
} ui_target;

typedef struct ui {
    canvas *canvas;
    font *font;
    void *context; /* the state of the panel that is being drawn */
    point pointer;
    int count;
    ui_target targets[UI_MAX_TARGETS];
    ui_target held; /* the slider that is being dragged; its handler is NULL if there is none */
} ui;

static inline ui_target ui_action(box area, ui_handler *handler, int argument)
{
    return (ui_target){area, handler, .argument = argument};
}

/* Returns a panel in the window's top left corner, with room for `rows` rows of this width. */
box ui_panel_box(float width, uint32_t rows);
box ui_row(box panel, uint32_t row);
box ui_centered(box panel, point area);

/* Returns the part of a box between two fractions of its width. */
box ui_part(box area, float from, float to);

/* A press passes through a background, but stops at a panel. The handlers of the widgets that are
 * drawn after a panel receive its `context`. */
void ui_background(const ui *u, box area, SDL_Color color);
void ui_panel(ui *u, box area, SDL_Color color, void *context);

/* Returns the index of the UTF-8 character that ends just before byte `at`. */
size_t ui_character_before(const char *text, size_t at);

/* Draws one line, shortened with an ellipsis if it does not fit, and returns its width. */
float ui_text(const ui *u, box area, font_align align, SDL_Color color, const char *text);

/* Draws a name on the left of a row, and its value on the right. */
void ui_pair(const ui *u, box row, const char *name, SDL_Color color, const char *value);

/* Wraps text into at most `limit` rows from `row` down, and returns how many it needs. With a
 * transparent color it draws nothing and only counts them. */
uint32_t ui_paragraph(const ui *u, box row, uint32_t limit, SDL_Color color, const char *text);

void ui_bar(const ui *u, box area, float fraction, SDL_Color color);
void ui_add_target(ui *u, ui_target target);
void ui_slider(ui *u, box area, float fraction, ui_handler *handler, int argument);

/* A button whose target does nothing is drawn as disabled. */
void ui_button(ui *u, const char *label, bool is_on, ui_target target);

/* Returns the topmost target under the pointer, or NULL. */
const ui_target *ui_find(const ui *u);

mf_status ui_press(ui *u, const ui_target *target, mf_error *error);
mf_status ui_drag(ui *u, bool is_last, mf_error *error);

#endif
