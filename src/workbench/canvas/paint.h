/* Colours, and the small shapes that the canvas and the panels draw with Cairo. */
#pragma once

#include "workbench/canvas/geometry.h"
#include <itinera/module/module.h>
#include <pango/pangocairo.h>

#define ITN_WHITE 0xffffff

/* Colours are 0xRRGGBB. */
typedef struct
{
  guint32 paper;
  guint32 ink;
  guint32 faint_ink;
  guint32 wire;
  guint32 accent;
  guint32 success;
  guint32 warning;
  guint32 failure;
  guint32 note;
} ItnTheme;

const ItnTheme *itn_theme_get (gboolean dark);

/* `amount` of the way from one colour to another. */
guint32 itn_colour_mix (guint32 from, guint32 to, double amount);
void itn_paint_set_colour (cairo_t *cr, guint32 colour, double alpha);

/* These two only add to the path. */
void itn_paint_rounded (cairo_t *cr, ItnRect box, double radius);
void itn_paint_shape (cairo_t *cr, ItnShape shape, ItnPoint centre, double radius);

/* Plain text, never markup, whose measures do not change with the zoom. `size` is in pixels. */
PangoLayout *itn_paint_new_text (const char *text, double size, PangoWeight weight);
/* Wraps it, and cuts it short after `lines`. */
void itn_paint_wrap_text (PangoLayout *layout, int width, int lines, PangoAlignment alignment);
/* Its size, at the origin. */
ItnRect itn_paint_measure_text (PangoLayout *layout);
/* With its top left corner, as measured, at `x` and `y`. */
void itn_paint_text (cairo_t *cr, PangoLayout *layout, double x, double y, guint32 colour);
