/* The window in which preferences are changed. Each change holds at once. */
#pragma once

#include <gtk/gtk.h>

void itn_preferences_window_show (GtkWindow *parent);
