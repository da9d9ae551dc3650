/* The drags that move modules, select with a band, and pan. */
#include "workbench/canvas/canvas-private.h"

static ItnPoint
get_offset (const ItnDrag *drag)
{
  return (ItnPoint){ round (drag->now.x - drag->start.x), round (drag->now.y - drag->start.y) };
}

static void
update_move (ItnCanvas *canvas, ItnDrag *drag)
{
  itn_scene_displace_selection (canvas->scene, get_offset (drag));
}

static void
finish_move (ItnCanvas *canvas, const ItnDrag *drag)
{
  itn_scene_put_back (canvas->scene);
  if (drag->moved)
    itn_canvas_move_selection (canvas, get_offset (drag));
  else if (!drag->extends)
    itn_scene_select_only (canvas->scene, drag->origin);
}

static void
cancel_move (ItnCanvas *canvas)
{
  itn_scene_put_back (canvas->scene);
}

const ItnTool itn_move_tool = {
  .update = update_move,
  .finish = finish_move,
  .cancel = cancel_move,
  .cursor = "grabbing",
};

static void
update_band (ItnCanvas *canvas, ItnDrag *drag)
{
  GPtrArray *figures = itn_scene_get_figures (canvas->scene);
  ItnRect band = itn_rect_between (drag->start, drag->now);

  for (guint i = 0; i < figures->len; i++)
    {
      gboolean inside = itn_rect_meets (band, itn_figure_get_plate (figures->pdata[i]));

      if (inside || !drag->extends)
        itn_scene_select (canvas->scene, (ItnHit){ .figure = figures->pdata[i] }, inside);
    }
}

static void
draw_band (ItnCanvas *canvas, const ItnDrag *drag, const ItnBrush *brush)
{
  ItnRect band = itn_rect_between (drag->start, drag->now);

  cairo_rectangle (brush->cr, band.x, band.y, band.width, band.height);
  itn_paint_set_colour (brush->cr, brush->theme->accent, 0.12);
  cairo_fill_preserve (brush->cr);
  itn_paint_set_colour (brush->cr, brush->theme->accent, 0.8);
  cairo_set_line_width (brush->cr, 1 / brush->zoom);
  cairo_stroke (brush->cr);
}

const ItnTool itn_band_tool = { .update = update_band, .draw = draw_band };

static void
update_pan (ItnCanvas *canvas, ItnDrag *drag)
{
  itn_canvas_pan (canvas, (ItnPoint){ (drag->start.x - drag->now.x) * canvas->zoom,
                                      (drag->start.y - drag->now.y) * canvas->zoom });
}

const ItnTool itn_pan_tool = { .update = update_pan, .cursor = "grabbing" };
