/* The main window: the header bar, the side panes and the tabs, or without tabs the start page.
 *
 * Its actions are in window-actions.c. It also offers those of its current page as "page.*".
 */
#pragma once

#include "workbench/application.h"

#define ITN_TYPE_WINDOW (itn_window_get_type ())
G_DECLARE_FINAL_TYPE (ItnWindow, itn_window, ITN, WINDOW, AdwApplicationWindow)

/* With a tab for each piece of work that a crash left. */
ItnWindow *itn_window_new (ItnApplication *application);
/* Goes to the file's tab, or makes one. A file that cannot be read gives a toast. */
void itn_window_open (ItnWindow *self, const char *path);
