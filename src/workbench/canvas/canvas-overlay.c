/* What is drawn over the scene and is no part of it: names under the pointer, and drags. */
#include "workbench/canvas/canvas-private.h"

/* How far the name of a port may reach from its module. */
#define NAME_WIDTH 160

void
itn_draw_pin_halo (const ItnBrush *brush, const ItnPin *pin, double strength)
{
  itn_paint_shape (brush->cr, ITN_SHAPE_CIRCLE, itn_pin_get_centre (pin), ITN_PIN_RADIUS * 2.3);
  itn_paint_set_colour (brush->cr, pin->type->colour, strength);
  cairo_fill (brush->cr);
  itn_draw_pin (brush, pin);
}

void
itn_draw_pin_name (const ItnBrush *brush, const ItnPin *pin)
{
  g_autoptr (PangoLayout) layout = itn_paint_new_text (pin->name, 11, PANGO_WEIGHT_NORMAL);
  ItnPoint at = itn_pin_get_centre (pin);
  ItnRect box;

  itn_paint_wrap_text (layout, NAME_WIDTH - 32, 1, PANGO_ALIGN_LEFT);
  box = itn_paint_measure_text (layout);
  box.x = pin->side == ITN_SIDE_OUTPUT ? at.x + 17 : at.x - 17 - box.width;
  box.y = at.y - round (box.height / 2);
  itn_draw_callout (brush, (ItnCaption){ layout, box }, pin->type->colour, 0.5);
}

static void
draw_hover (ItnHit hover, const ItnBrush *brush)
{
  if (hover.pin != NULL)
    itn_draw_pin_halo (brush, hover.pin, 0.35);
  for (guint i = 0; i < hover.figure->pins->len; i++)
    itn_draw_pin_name (brush, hover.figure->pins->pdata[i]);
}

/* Draws in the document's coordinates, on the part of `area` that is in view. Destroy its `cr`. */
static ItnBrush
begin_drawing (ItnCanvas *self, GtkSnapshot *snapshot, const ItnTheme *theme, ItnRect area)
{
  ItnRect view = itn_scroller_get_view (ITN_SCROLLER (self)),
          shown = itn_canvas_to_widget (self, area);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT ((float) shown.x, (float) shown.y,
                                               (float) shown.width, (float) shown.height);
  ItnBrush brush = { NULL, theme, self->zoom };

  graphene_rect_intersection (
      &bounds, &GRAPHENE_RECT_INIT (0, 0, (float) view.width, (float) view.height), &bounds);
  graphene_rect_round_extents (&bounds, &bounds);
  brush.cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  cairo_translate (brush.cr, -view.x, -view.y);
  cairo_scale (brush.cr, self->zoom, self->zoom);
  cairo_set_line_join (brush.cr, CAIRO_LINE_JOIN_ROUND);
  return brush;
}

void
itn_canvas_snapshot_stretched (ItnCanvas *self, GtkSnapshot *snapshot, const ItnTheme *theme)
{
  ItnRect reach = itn_scene_get_layer_reach (self->scene, ITN_LAYER_STRETCHED);
  ItnBrush brush = begin_drawing (self, snapshot, theme, reach);

  itn_draw_layer (&brush, self->scene, ITN_LAYER_STRETCHED);
  cairo_destroy (brush.cr);
}

void
itn_canvas_snapshot_overlay (ItnCanvas *self, GtkSnapshot *snapshot, const ItnTheme *theme)
{
  gboolean dragging = self->drag.moved && self->drag.tool->draw != NULL;
  gboolean hovering = self->hover.figure != NULL && self->zoom >= ITN_LEGIBLE_ZOOM;
  ItnRect view = itn_scroller_get_view (ITN_SCROLLER (self)), area;
  ItnBrush brush = { NULL, theme, self->zoom };

  if (!dragging && !hovering)
    return;
  area = itn_canvas_to_widget (
      self, dragging ? itn_canvas_get_visible (self)
                     : itn_rect_grow (itn_figure_get_plate (self->hover.figure), NAME_WIDTH));
  brush.cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT ((float) floor (area.x), (float) floor (area.y),
                                     (float) ceil (area.width), (float) ceil (area.height)));
  cairo_translate (brush.cr, -view.x, -view.y);
  cairo_scale (brush.cr, self->zoom, self->zoom);
  cairo_set_line_join (brush.cr, CAIRO_LINE_JOIN_ROUND);
  if (dragging)
    self->drag.tool->draw (self, &self->drag, &brush);
  else
    draw_hover (self->hover, &brush);
  cairo_destroy (brush.cr);
}
