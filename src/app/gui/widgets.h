/* An immediate-mode user interface: text, buttons and scrolling lists. Every frame draws them anew,
 * and each leaves a target behind, which the pointer can press until the next frame. */
#ifndef MF_APP_GUI_WIDGETS_H
#define MF_APP_GUI_WIDGETS_H

#include "app/gui/fixed_string.h"
#include "app/gui/font.h"
#include "app/gui/theme.h"

#define UI_PADDING 6.0F
#define UI_ROW 18.0F
#define UI_MAX_TARGETS 1024
#define UI_MAX_MENU_ITEMS 128

/* A click on a widget, one step of a drag, a chosen item of a menu or an entered text. */
typedef struct ui_event {
    struct ui *ui;
    void *context; /* the ui's `context` when the widget was drawn */
    int argument;
    box area;
    bool is_first, is_last; /* a click is both the first and the last step */
    bool is_secondary;      /* it is a click with the right button */
    const char *text;       /* the item's label, or what was typed */
    mf_error *error;
} ui_event;

typedef mf_status ui_handler(ui_event e);

/* How far a list is scrolled, and the heights of its content and its box when it was last drawn. */
typedef struct ui_scroll {
    float offset, content, room;
} ui_scroll;

/* A target with neither a handler nor a command only keeps a press from reaching the world. */
typedef struct ui_target {
    box area;
    ui_handler *handler;
    int argument;
    bool drags;
    bool takes_secondary;
    const char *command; /* the name of a command, which the ui's owner runs on a click */
    void *context;
    ui_scroll *scroll; /* the list that the wheel moves here, or NULL */
    char label[48];    /* names the widget for a program that drives the window */
} ui_target;

typedef struct ui_menu_item {
    char label[FONT_MAX_LINE], keys[24];
    bool is_checked;
    ui_target target;
} ui_menu_item;

typedef struct ui_menu {
    box anchor; /* the menu opens under this */
    int count;  /* 0 while no menu is open */
    int current;
    point pointer; /* where it was in the last frame, so that the keys can choose while it rests */
    ui_menu_item items[UI_MAX_MENU_ITEMS];
} ui_menu;

typedef struct ui {
    canvas *canvas;
    font *font;
    mf_status (*run_command)(void *owner, const char *name, mf_error *error);
    void *owner;

    point pointer, pressed_at;
    Uint16
        modifiers;  /* as of the last key event, because SDL's own state runs ahead of the queue */
    ui_target held; /* what is being dragged; its handler is NULL if there is nothing */
    bool has_dragged; /* the pointer has left the place of the last press */
    ui_menu menu;
    struct text_field *field; /* takes the keyboard, unless it is NULL */

    /* These belong to the frame that is being drawn. */
    void *context;
    ui_scroll *scroll;
    box clip;
    bool wants_frame; /* the next one would differ, even with no input */
    char hint[512];   /* explains what the pointer is on */
    int count;
    ui_target targets[UI_MAX_TARGETS];
} ui;

static inline ui_target ui_action(box area, ui_handler *handler, int argument)
{
    return (ui_target){area, handler, .argument = argument};
}

/* These cut a strip off one side of a box, and return the strip. */
box ui_cut_left(box *area, float width);
box ui_cut_right(box *area, float width);
box ui_cut_top(box *area, float height);
box ui_cut_bottom(box *area, float height);
box ui_inset(box area, float across, float down);

void ui_begin_frame(ui *u);

/* Fills a box that presses cannot pass. The widgets that follow get `context`. */
void ui_panel(ui *u, box area, SDL_Color color, void *context);

/* The same, with a border, for what floats above the panels. */
void ui_popup(ui *u, box area, void *context);

/* Returns whether the pointer is free and on the visible part of a box. */
bool ui_is_hovered(const ui *u, box area);

/* Makes a text the hint if the pointer is on the box. */
void ui_explain(ui *u, box area, const char *text);

/* Draws one line, and returns its width. One that does not fit ends in an ellipsis, and is the hint
 * while the pointer is on it. */
float ui_text(ui *u, box area, font_align align, SDL_Color color, const char *text);

/* Draws a name on the left of a row, and its value on the right. */
void ui_pair(ui *u, box row, const char *name, SDL_Color color, const char *value);

/* Wraps text into rows from `row` down, and returns their height. With a transparent color it only
 * measures. */
float ui_paragraph(ui *u, box row, SDL_Color color, const char *text);

void ui_bar(const ui *u, box area, float fraction, SDL_Color color);

/* Draws the triangle of a fold or a drop-down list, which points down if it is open. */
void ui_chevron(const ui *u, box area, bool is_open);

void ui_add_target(ui *u, const char *label, ui_target target);

/* A button whose target does nothing is drawn as disabled. */
void ui_button(ui *u, const char *label, bool is_on, ui_target target);

/* Cuts a button as wide as its label off the left of a row, and returns its box. */
box ui_next_button(ui *u, box *row, const char *label, bool is_on, ui_target target);

/* Shows a value that a click chooses anew. */
void ui_drop_down(ui *u, const char *label, const char *value, SDL_Color color, ui_target target);

/* A row of a list, which lights up under the pointer. The caller draws its text. */
void ui_selectable(ui *u, const char *label, bool is_selected, ui_target target);

/* A list scrolls inside a box. Cut its rows off the top of the box that the first call returns,
 * and give what is left to the second. */
box ui_begin_list(ui *u, box area, ui_scroll *scroll);
void ui_end_list(ui *u, box rest);
bool ui_is_visible(const ui *u, box row);

/* Scrolls the list that is being drawn, so that the next frame shows a row. */
void ui_reveal(ui *u, box row);

static inline void ui_scroll_to(ui_scroll *scroll, float offset)
{
    scroll->offset = clamp(offset, 0, fmaxf(scroll->content - scroll->room, 0));
}

/* Returns the topmost target under the pointer, or NULL. */
const ui_target *ui_find(const ui *u);

/* Calls a target's handler or command, with the rest of the event as given. */
mf_status ui_send(ui *u, const ui_target *target, ui_event e);

mf_status ui_press(ui *u, const ui_target *target, bool is_secondary, mf_error *error);
mf_status ui_drag(ui *u, bool is_last, mf_error *error);

#endif
