/* The pages that list the keys. */
#include "app/workbench/commands.h"

#include <math.h>

/* Each page begins with its heading. */
static const char *const pages[HELP_PAGES][22][2] = {
    {{"", "Playing. H again for the workbench"},
     {"Drag", "Move the zone; by its rim, resize it"},
     {"Click", "Open the zone there; with dynamic scores, a stimulus"},
     {"Shift click", "Raise one bird's score to 100"},
     {"Ctrl click", "With dynamic scores, a zone that adds to them"},
     {"Wheel", "Resize the zone"},
     {"Right click, Z", "Close or open the zone"},
     {"1  2  3  4", "Anger, distress, fear or joy, for the zone or the clicks"},
     {"0", "A zone of each bird's own emotion"},
     {"S  N  E", "Predict by SVM, network, exact rule"},
     {"V", "Field of view: wide, limited, narrow"},
     {"Arrows", "Drive the group named player"},
     {"+  -", "More or fewer birds"},
     {"Space", "Pause"},
     {"Comma, period", "One tick back or on"},
     {"[  ]", "Slower, faster"},
     {"R", "Restart"},
     {"Esc", "Close a panel, or quit"},
     {"Q", "Quit"}},
    {{"", "The workbench. H again to close"},
     {"O", "Open a scene or a game; or drop a scene or a model here"},
     {"Tab", "Sliders for the settings"},
     {"I", "Inspect an agent; click to choose another"},
     {"P", "Plots and the timeline"},
     {"D", "Design the scene's start; 1 to 8 choose a tool"},
     {"Right click, Delete", "While designing, erase"},
     {"Ctrl Z, Ctrl Y", "Undo, redo"},
     {"Ctrl S", "Save the scene; with Shift, under a new name"},
     {"Ctrl wheel, Ctrl + -", "Zoom"},
     {"Middle or Alt drag", "Pan"},
     {"C", "Follow an agent"},
     {"Home", "See the whole world"},
     {"K  M  L", "Show trails, marks of the emotions, labels of roles"},
     {"F  T  W", "Show fields of view, feelers, ways"},
     {"B", "Bare: hide the legend, the status and the hints"},
     {"F11", "Full screen"},
     {"F12", "Write a PNG"},
     {"G", "Start or end a GIF"}}};

void command_draw_help(ui *u, int page)
{
    const char *const(*lines)[2] = pages[page % HELP_PAGES];
    uint32_t rows = 1;
    float keys = 0;
    float actions = 0;
    for (; lines[rows][0]; rows++) {
        keys = fmaxf(keys, font_width(u->font, lines[rows][0]) + 2 * UI_PADDING);
        actions = fmaxf(actions, font_width(u->font, lines[rows][1]));
    }
    box panel = ui_centered(ui_panel_box(keys + actions, rows), u->canvas->size);
    ui_panel(u, panel, THEME_POPUP, NULL);
    ui_text(u, ui_row(panel, 0), FONT_CENTER, THEME_DIM, lines[0][1]);
    for (uint32_t row = 1; row < rows; row++) {
        ui_text(u, ui_row(panel, row), FONT_LEFT, THEME_ACCENT, lines[row][0]);
        ui_text(u, ui_part(ui_row(panel, row), keys / (keys + actions), 1), FONT_LEFT, THEME_TEXT,
                lines[row][1]);
    }
}
