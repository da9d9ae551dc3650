/* The main window: the header bar, the palette, and a page. */
#pragma once

#include "workbench/application.h"

#define ITN_TYPE_WINDOW (itn_window_get_type ())
G_DECLARE_FINAL_TYPE (ItnWindow, itn_window, ITN, WINDOW, AdwApplicationWindow)

/* With an empty itinerary. */
ItnWindow *itn_window_new (ItnApplication *application);
/* Opens the file here if nothing has been done here yet, and otherwise in a window of its own.
 * A file that cannot be read gives a toast. */
void itn_window_open (ItnWindow *self, const char *path);
