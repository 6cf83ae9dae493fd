/* SIGINT, SIGTERM and SIGHUP as a request to stop, which leaves time to save the user's work. */
#ifndef MF_APP_GUI_INTERRUPT_H
#define MF_APP_GUI_INTERRUPT_H

/* Starts to catch them. One that is being ignored, as under nohup, stays ignored. */
void interrupt_catch(void);

/* The signal that has come, or 0. */
int interrupt_signal(void);

/* Ends the process by that signal, so that a shell or make sees the interruption. */
void interrupt_raise(void);

#endif
