/* What the commands do. The table in commands.c gives each its name, its keys and its argument. */
#ifndef MF_APP_WORKBENCH_ACTIONS_H
#define MF_APP_WORKBENCH_ACTIONS_H

#include "app/workbench/workbench.h"

typedef struct command_call {
    workbench *w;
    int argument;
    mf_error *error;
} command_call;

/* scene_actions.c */
mf_status file_new(command_call c);
mf_status file_open(command_call c);
mf_status file_save(command_call c);
mf_status file_capture(command_call c);
mf_status file_export(command_call c);
mf_status file_quit(command_call c);
mf_status scene_undo_or_redo(command_call c);
mf_status scene_delete(command_call c);
mf_status scene_copy(command_call c);
mf_status scene_paste(command_call c);
mf_status scene_duplicate(command_call c);
mf_status scene_rename(command_call c);
mf_status scene_select_all(command_call c);
mf_status scene_choose_tool(command_call c);
mf_status scene_toggle_snap(command_call c);

/* play_actions.c */
mf_status play_toggle_zone(command_call c);
mf_status play_hold_ground(command_call c);
mf_status play_choose_emotion(command_call c);
mf_status play_choose_next_own_emotion(command_call c);
mf_status play_choose_predictor(command_call c);
mf_status play_cycle_view_angle(command_call c);
mf_status play_add_agents(command_call c);
mf_status play_remove_agents(command_call c);
mf_status play_toggle_pause(command_call c);
mf_status play_step(command_call c);
mf_status play_change_speed(command_call c);
mf_status play_restart(command_call c);
mf_status play_toggle_pin(command_call c);

/* view_actions.c */
mf_status view_toggle(command_call c);
mf_status view_toggle_editor(command_call c);
mf_status view_back_out(command_call c);
mf_status view_zoom(command_call c);
mf_status view_follow(command_call c);
mf_status view_whole_world(command_call c);
mf_status view_full_screen(command_call c);

#endif
