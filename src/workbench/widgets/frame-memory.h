/* Makes frames cheaper under X11. Main thread only. */
#pragma once

#include <gtk/gtk.h>

/* Call once, when the display is open. Does nothing on other kinds of display. */
void itn_display_keep_frame_memory (GdkDisplay *display);
