/* The signs on modules and wires. Each has a symbol, so that none is told by its colour alone. */
#include "workbench/canvas/draw.h"

#define BADGE_RADIUS 7.5

typedef struct
{
  ItnPoint from, to;
} Line;

static void
draw_sign (const ItnBrush *brush, ItnShape shape, ItnPoint centre, guint32 colour)
{
  itn_paint_shape (brush->cr, shape, centre, BADGE_RADIUS);
  itn_paint_set_colour (brush->cr, brush->theme->paper, 1);
  cairo_set_line_width (brush->cr, 5);
  cairo_stroke_preserve (brush->cr);
  itn_paint_set_colour (brush->cr, colour, 1);
  cairo_set_line_width (brush->cr, 1.5);
  cairo_fill_preserve (brush->cr);
  cairo_stroke (brush->cr);
}

static void
draw_symbol (cairo_t *cr, ItnPoint centre, const Line lines[2], guint32 colour)
{
  cairo_save (cr);
  cairo_translate (cr, centre.x, centre.y);
  for (int i = 0; i < 2; i++)
    {
      cairo_move_to (cr, lines[i].from.x, lines[i].from.y);
      cairo_line_to (cr, lines[i].to.x, lines[i].to.y);
    }
  itn_paint_set_colour (cr, colour, 1);
  cairo_set_line_width (cr, 2);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_stroke (cr);
  cairo_restore (cr);
}

void
itn_draw_warning (const ItnBrush *brush, ItnPoint centre)
{
  static const Line exclamation[] = { { { 0, -4.5 }, { 0, -0.5 } }, { { 0, 2.8 }, { 0, 2.8 } } };

  draw_sign (brush, ITN_SHAPE_TRIANGLE, centre, brush->theme->warning);
  draw_symbol (brush->cr, centre, exclamation, 0x2b1d00);
}

guint32
itn_activity_get_colour (ItnActivity activity, const ItnTheme *theme)
{
  switch (activity)
    {
    case ITN_ACTIVITY_RUNNING:
      return theme->accent;
    case ITN_ACTIVITY_DONE:
      return theme->success;
    case ITN_ACTIVITY_FAILED:
      return theme->failure;
    default:
      return theme->faint_ink;
    }
}

void
itn_draw_badge (const ItnBrush *brush, ItnPoint centre, ItnActivity activity)
{
  static const Line symbols[][2] = {
    [ITN_ACTIVITY_RUNNING] = { { { -1, -3.5 }, { 2.5, 0 } }, { { 2.5, 0 }, { -1, 3.5 } } },
    [ITN_ACTIVITY_PAUSED] = { { { -2, -3 }, { -2, 3 } }, { { 2, -3 }, { 2, 3 } } },
    [ITN_ACTIVITY_DONE] = { { { -3.5, 0.3 }, { -1, 2.8 } }, { { -1, 2.8 }, { 3.5, -2.5 } } },
    [ITN_ACTIVITY_FAILED] = { { { -3, -3 }, { 3, 3 } }, { { -3, 3 }, { 3, -3 } } },
    [ITN_ACTIVITY_STOPPED] = { { { -3.5, 0 }, { 0, 0 } }, { { 0, 0 }, { 3.5, 0 } } },
  };

  if (activity == ITN_ACTIVITY_NONE || activity == ITN_ACTIVITY_WAITING)
    return;
  draw_sign (brush, ITN_SHAPE_CIRCLE, centre, itn_activity_get_colour (activity, brush->theme));
  draw_symbol (brush->cr, centre, symbols[activity], brush->theme->paper);
}

void
itn_draw_stale_sign (const ItnBrush *brush, ItnPoint centre)
{
  static const Line hands[] = { { { 0, -4 }, { 0, 0.3 } }, { { 0, 0.3 }, { 3, 2 } } };

  draw_sign (brush, ITN_SHAPE_CIRCLE, centre, brush->theme->faint_ink);
  draw_symbol (brush->cr, centre, hands, brush->theme->paper);
}

void
itn_draw_properties_sign (const ItnBrush *brush, ItnPoint centre)
{
  cairo_t *cr = brush->cr;

  itn_paint_shape (cr, ITN_SHAPE_CIRCLE, centre, 6.5);
  itn_paint_set_colour (cr, brush->theme->paper, 1);
  cairo_fill_preserve (cr);
  itn_draw_stroke (cr, brush->theme->wire, 0.8, 1);
  cairo_move_to (cr, centre.x - 1.7, centre.y + 3.7);
  cairo_line_to (cr, centre.x - 1.7, centre.y - 3);
  cairo_arc (cr, centre.x + 0.6, centre.y - 1.1, 1.9, -G_PI_2, G_PI_2);
  cairo_line_to (cr, centre.x - 1.7, centre.y + 0.8);
  itn_draw_stroke (cr, brush->theme->faint_ink, 1, 1.3);
}
