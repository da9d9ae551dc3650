/* The keys of the main window, and the window that lists them. One table gives both. */
#pragma once

#include <gtk/gtk.h>

/* Those that work wherever the focus is. */
void itn_shortcuts_install (GtkApplication *application);
/* For the main window: those that a text field or a table gets first, such as Undo and Copy. */
GtkEventController *itn_shortcuts_new_controller (void);

void itn_shortcuts_show (GtkWindow *parent);
