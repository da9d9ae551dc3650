/* Cairo hands each frame to the X server through a pool of shared memory, which it frees as soon as
 * it is empty. Faulting a new one in takes a third of a frame. One small image, kept in a pool that
 * is large enough, makes it last.
 */
#include "workbench/widgets/frame-memory.h"

#ifdef GDK_WINDOWING_X11
#include <cairo-xlib.h>
#include <gdk/x11/gdkx.h>

#define ANCHOR_SIDE 64
#endif

void
itn_display_keep_frame_memory (GdkDisplay *display)
{
#ifdef GDK_WINDOWING_X11
  Screen *screen;
  cairo_surface_t *root, *first;

  if (!GDK_IS_X11_DISPLAY (display))
    return;
  screen = gdk_x11_display_get_xscreen (display);
  root = cairo_xlib_surface_create (DisplayOfScreen (screen), RootWindowOfScreen (screen),
                                    DefaultVisualOfScreen (screen), 1, 1);
  /* A pool serves no image larger than the one that it was made for. */
  first = cairo_surface_create_similar_image (root, CAIRO_FORMAT_RGB24, WidthOfScreen (screen),
                                              HeightOfScreen (screen));
  g_object_set_data (
      G_OBJECT (display), "itn-frame-memory",
      cairo_surface_create_similar_image (root, CAIRO_FORMAT_RGB24, ANCHOR_SIDE, ANCHOR_SIDE));
  cairo_surface_destroy (first);
  cairo_surface_destroy (root);
#endif
}
