/* What the files of the window share. */
#pragma once

#include "workbench/shell/tab.h"
#include "workbench/window.h"

struct _ItnWindow
{
  AdwApplicationWindow parent_instance;

  ItnPage *page; /* whose actions it offers; or NULL */
  gboolean closing;

  AdwWindowTitle *title;
  GtkStack *views;
  AdwTabView *tabs;
  GtkWidget *run_button, *resume_button;
  GMenu *recent_menu;
  /* Each is filled when it is first shown, so that the window comes up sooner. */
  AdwBin *start_holder, *resource_holder, *info_holder;
  GtkWidget *editing_tools, *running_tools;
};

/* window.c */
/* Makes the window agree with its current tab. */
void itn_window_update (ItnWindow *self);

/* window-tabs.c */
void itn_window_init_tabs (ItnWindow *self);
/* NULL on the start page. */
ItnTab *itn_window_get_tab (ItnWindow *self);
ItnTab *itn_window_add_empty_tab (ItnWindow *self);
void itn_window_recover (ItnWindow *self);
/* Asks about each tab that needs it, and closes none until the user has agreed to all. */
void itn_window_ask_to_close (ItnWindow *self);

/* window-actions.c */
void itn_window_init_actions (ItnWindow *self);
void itn_window_update_actions (ItnWindow *self);
/* Opens an itinerary; any other file gets its reader on the current canvas, or on a new one. */
void itn_window_take_file (ItnWindow *self, const char *path);
