/* The help panel: what the mouse does, and then every command that has a key. */
#include "app/workbench/commands.h"

#define KEYS_WIDTH 78.0F

/* A row with no second text is a heading. */
static const char *const gestures[][2] = {
    {"Playing", NULL},
    {"Drag", "Move the zone; by its rim, resize it"},
    {"Click", "Open the zone there; with dynamic scores, a stimulus"},
    {"Shift click", "Raise one agent's score to 100"},
    {"Ctrl click", "With dynamic scores, a zone that adds to them"},
    {"Wheel", "Resize the zone"},
    {"Right click", "Close or open the zone"},
    {"Arrows", "Drive the group named player"},
    {"Ctrl wheel", "Zoom"},
    {"Alt drag", "Pan; the middle button does too"},
    {"Designing", NULL},
    {"Click", "Select; with Shift, more"},
    {"Drag", "Move a thing or a grip, or select all in a box"},
    {"Right click", "Erase a thing or a corner"},
    {"Wheel", "Zoom"},
    {"Squads", NULL},
    {"Click, drag", "Select squads; with Shift, more"},
    {"Right click", "Go there and fight on the way, or attack a hostile. With Ctrl, go without "
                    "fighting. With Shift, after the other orders"},
    {"Right drag", "Go there, and face that way"},
};

static void draw_entry(ui *u, box *rest, const char *keys, const char *action)
{
    if (!action) {
        ui_text(u, ui_cut_top(rest, UI_ROW + 4), FONT_LEFT, THEME_GOAL, keys);
        return;
    }
    box row = {rest->x, rest->y, rest->width, UI_ROW};
    ui_text(u, ui_cut_left(&row, KEYS_WIDTH), FONT_LEFT, THEME_ACCENT, keys);
    ui_cut_top(rest, ui_paragraph(u, row, THEME_TEXT, action));
}

void help_draw(ui *u, box area, ui_scroll *scroll)
{
    box rest = ui_begin_list(u, area, scroll);
    for (size_t i = 0; i < MF_COUNT_OF(gestures); i++)
        draw_entry(u, &rest, gestures[i][0], gestures[i][1]);
    const command *row = NULL;
    for (size_t i = 0; (row = command_at(i)); i++) {
        const command *next = command_at(i + 1);
        if (row->name ? row->keys[0] != 0 : next && next->name)
            draw_entry(u, &rest, row->name ? command_key_label(row).text : row->label,
                       row->name ? row->label : NULL);
    }
    ui_end_list(u, rest);
}
