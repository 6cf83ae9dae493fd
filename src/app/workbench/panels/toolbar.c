/* Draws the editor's tools, and says how each is used. */
#include "app/workbench/panels/editor.h"

#include "app/gui/menu.h"

#define CHOICE_WIDTH 110.0F

static const struct {
    int tool;
    const char *name, *instruction;
} tools[] = {
    {TOOL_SELECT, "select",
     "Click a thing, or drag a box around several. Drag it to move it, or drag a grip to reshape "
     "it."},
    {ITEM_ZONE, "zone", "Click, or drag from the zone's center to its rim."},
    {ITEM_WALL, "wall", "Drag from end to end. An end joins a corner nearby."},
    {ITEM_POST, "post", "Click, or drag from the post's center to its rim."},
    {ITEM_BOX, "box", "Drag from corner to corner."},
    {ITEM_GOAL, "goal",
     "Click, or drag out its radius, to give a goal to the group that the toolbar names."},
    {ITEM_AGENT, "agent",
     "Click, or drag to give it a heading, to add an agent to the group that the toolbar names."},
    {TOOL_ERASE, "erase", "Click a thing to erase it. A right click does so with any tool."},
    {ITEM_POLYGON, "polygon",
     "Drag out a triangle. Then select it, and drag the dots on its edges for more corners."},
    {ITEM_AREA, "area", "Drag from corner to corner, for ground that is slower or faster."},
    {ITEM_SOURCE, "source",
     "Drag a box in which agents of the group that the toolbar names will appear."},
    {ITEM_EXIT, "exit",
     "Drag a box by which agents leave. A group heads for it if its exits name it, or when it "
     "flees to its refuge."},
    {ITEM_LINE, "line", "Drag a line that counts the agents who cross it."},
    {ITEM_BLAST, "blast",
     "Drag from the center to the rim. The blast frightens at the timeline's present tick."},
    {TOOL_TILES, "tiles", "Drag to paint the kind of tile that the toolbar names."},
};

fixed_string editor_instruction(const editor *e)
{
    json_pointer key = pointer_last_step(&e->request.key);
    if (e->request.shape == FIGURE_POINT || e->request.shape == FIGURE_BOX)
        return formatted("%s the %s in the world. Esc leaves it as it is.",
                         e->request.shape == FIGURE_BOX ? "Drag a box for" : "Click", key.text);
    if (e->request.shape != FIGURE_NONE)
        return formatted("Click the points one after another, and then press Enter. Esc leaves "
                         "them as they are.");
    size_t i = 0;
    while (tools[i].tool != e->tool)
        i++;
    return formatted("%s", tools[i].instruction);
}

static mf_status on_tool(ui_event event)
{
    editor_choose_tool(event.context, event.argument);
    return MF_OK;
}

static mf_status on_group(ui_event event)
{
    editor *e = event.context;
    json_pointer group = pointer_to_index(&(json_pointer){"/groups"}, (size_t)event.argument);
    selection_set(&e->selection, &group);
    return MF_OK;
}

static mf_status on_brush(ui_event event)
{
    editor *e = event.context;
    (void)snprintf(e->brush, sizeof e->brush, "%.*s", event.argument, event.text);
    return MF_OK;
}

static mf_status on_choice(ui_event event)
{
    editor *e = event.context;
    const simulation *sim = e->document->sim;
    menu_begin(event.ui, event.area);
    for (mf_group_id g = 0; e->tool != TOOL_TILES && g < mf_world_group_count(sim->world); g++)
        menu_add(event.ui, sim_group(sim, g).name, "", g == e->group,
                 (ui_target){.handler = on_group, (int)g, .context = e});
    json_t *brushes = e->tool == TOOL_TILES ? tile_brushes(e->document) : NULL;
    const char *brush = NULL;
    json_t *word = NULL;
    json_object_foreach (brushes, brush, word)
        menu_add(event.ui, formatted("%s  %s", brush, json_string_value(word)).text, "",
                 strcmp(brush, e->brush) == 0,
                 (ui_target){.handler = on_brush, (int)strlen(brush), .context = e});
    json_decref(brushes);
    return MF_OK;
}

static void draw_choice(editor *e, ui *u, box area)
{
    json_t *brushes = tile_brushes(e->document);
    const char *word = json_string_value(json_object_get(brushes, e->brush));
    bool paints = e->tool == TOOL_TILES;
    ui_explain(u, area,
               paints ? "The kind of tile to paint."
                      : "The group that gets new agents, goals, roles, squads and sources.");
    ui_drop_down(u, paints ? "brush" : "group",
                 paints && word ? word : sim_group(e->document->sim, (mf_group_id)e->group).name,
                 THEME_TEXT, ui_action(area, on_choice, 0));
    json_decref(brushes);
}

/* A narrow window leaves out the last tools, which the menu still has. */
void toolbar_draw(editor *e, ui *u, box area)
{
    ui_panel(u, area, THEME_DOCK, e);
    box row = ui_inset(area, 3, 1);
    draw_choice(e, u, ui_cut_right(&row, CHOICE_WIDTH));
    box snap = ui_cut_right(&row, 46);
    ui_explain(u, ui_next_button(u, &snap, "snap", e->snaps, (ui_target){.command = "snap"}),
               "Whether points snap to a grid, which gets finer as you zoom in.");
    for (size_t i = 0;
         i < MF_COUNT_OF(tools) && row.width > font_width(u->font, tools[i].name) + 10; i++)
        ui_explain(u,
                   ui_next_button(u, &row, tools[i].name, tools[i].tool == e->tool,
                                  (ui_target){.handler = on_tool, tools[i].tool}),
                   tools[i].instruction);
}
